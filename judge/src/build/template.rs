//! Fills in the `{placeholders}` of the language table. What is filled in is never read again.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use crate::base::text::suggestion;

/// The placeholders that have a value in every part of a row, and those that only some parts have.
const ANYWHERE: &[&str] = &["flags", "source", "dir", "out", "define", "defines"];
pub(super) const IN_BUILD: &[&str] = &["deps", "cache"];
pub(super) const IN_RUN: &[&str] = &["main", "memory-mib", "heap-mib", "jvm-heap-mib", "dotnet-heap-hex", "stack-kib"];
pub(super) const IN_WARM: &[&str] = &["runner", "runner-out"];

/// What placeholders stand for. One that is a whole word may stand for several words, or none.
#[derive(Clone, Debug, Default)]
pub(super) struct Placeholders(BTreeMap<&'static str, Vec<OsString>>);

impl Placeholders {
    pub(super) fn with(self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.with_all(name, [value])
    }

    pub(super) fn with_all(mut self, name: &'static str, values: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.0.insert(name, values.into_iter().map(|value| value.as_ref().to_owned()).collect());
        self
    }

    pub(super) fn words(&self, template: &[String]) -> Vec<OsString> {
        let spliced = |word: &String| match split(word) {
            Some(("", name, "")) if self.0.contains_key(name) => self.0[name].clone(),
            _ => vec![self.word(word)],
        };
        template.iter().flat_map(spliced).collect()
    }

    pub(super) fn word(&self, mut template: &str) -> OsString {
        let mut word = OsString::new();
        while let Some((before, name, after)) = split(template) {
            word.push(before);
            word.push(self.0.get(name).map(|values| values.join(OsStr::new(" "))).unwrap_or_default());
            template = after;
        }
        word.push(template);
        word
    }
}

/// Refuses a placeholder that does not exist, or that has no value under `key`.
pub(super) fn check(mut template: &str, key: &str, own: &[&str]) -> Result<(), String> {
    let all = [ANYWHERE, IN_BUILD, IN_RUN, IN_WARM].concat();
    while let Some((_, name, after)) = split(template) {
        if !all.contains(&name) {
            return Err(format!("uses {{{name}}}, which is no placeholder.{}", suggestion(name, all)));
        }
        if !ANYWHERE.contains(&name) && !own.contains(&name) {
            return Err(format!("uses {{{name}}} in `{key}`, where it has no value"));
        }
        template = after;
    }
    Ok(())
}

/// The text before the first placeholder, its name, and the text after it.
fn split(template: &str) -> Option<(&str, &str, &str)> {
    template.match_indices('{').find_map(|(start, _)| {
        let (name, after) = template[start + 1..].split_once('}')?;
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        is_name.then_some((&template[..start], name, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_looks_like_a_placeholder_stays_a_path() {
        let values =
            Placeholders::default().with("source", "{out} x.c").with("out", "/b").with_all("flags", ["-a", "-b"]);
        let template = ["{flags}", "{source}", "-o{out}/main", "{}"].map(String::from);
        assert_eq!(values.words(&template), ["-a", "-b", "{out} x.c", "-o/b/main", "{}"]);
    }
}
