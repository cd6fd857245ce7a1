//! A macro for one call, as `-D` gives it.

use std::str::FromStr;

use super::Language;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Define {
    pub(super) name: String,
    value: Option<String>,
}

impl FromStr for Define {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let (name, value) = typed.split_once('=').map_or((typed, None), |(name, value)| (name, Some(value)));
        let is_name =
            name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let define = is_name.then(|| Self { name: name.to_owned(), value: value.map(str::to_owned) });
        define.ok_or("write NAME or NAME=VALUE, with only letters, digits and _ in the name")
    }
}

impl Define {
    /// Its value as an environment variable.
    pub(super) fn value(&self) -> &str {
        self.value.as_deref().unwrap_or("1")
    }

    /// The flag that defines it, in a language that has such flags.
    pub(super) fn flag(&self, language: &Language) -> Option<String> {
        let form = language.define_flags.get(usize::from(self.value.is_some()))?;
        Some(form.replace("{name}", &self.name).replace("{value}", self.value()))
    }
}
