//! A package's constants, which are filled in wherever its programs and settings name them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::text::lossless;

/// What `{{name}}` stands for.
#[derive(Clone, Debug, Default)]
pub struct Constants(Arc<BTreeMap<String, String>>);

impl Constants {
    pub fn new(values: BTreeMap<String, String>) -> Self {
        Self(Arc::new(values))
    }

    /// Braces around anything else stay as they are.
    pub(crate) fn fill(&self, mut text: &[u8]) -> Vec<u8> {
        let mut filled = Vec::with_capacity(text.len());
        while let Some(start) = memchr::memmem::find(text, b"{{") {
            let rest = &text[start + 2..];
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte)).count();
            let value = self.0.get(&lossless(&rest[..length])).filter(|_| rest[length..].starts_with(b"}}"));
            filled.extend(text[..start].iter().chain(value.map_or(&b"{"[..], |value| value.as_bytes())));
            text = if value.is_some() { &rest[length + 2..] } else { &text[start + 1..] };
        }
        filled.extend(text);
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_defined_constants_are_filled_in() {
        let constants = Constants::new([("n", "5"), ("n.tex", "{{n}}")].map(|(a, b)| (a.into(), b.into())).into());
        assert_eq!(
            constants.fill(b"a[1][1] = {{{n}}}; {{m}} {{n.tex}} {{n} {{"),
            b"a[1][1] = {5}; {{m}} {{n}} {{n} {{"
        );
    }
}
