//! What both the user's configuration file and a judge.toml can set. The judge.toml outranks the other, key by key.

use std::path::PathBuf;

use toml::{Spanned, Value};

use super::limits::as_typed;
use super::{Config, helpful, unknown_word};
use crate::base::error::Result;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::build::Languages;

#[derive(Clone, Debug)]
pub(crate) struct Preferences {
    pub languages: Languages,
    /// The files that each new problem's solution starts from.
    pub templates: Vec<PathBuf>,
    /// The disk that precompiled headers may take. With none, nothing is precompiled.
    pub precompile_cap: Option<ByteSize>,
    /// Whether `stress` goes on to look for an edit.
    pub fixes: bool,
    /// Each key that is in force and not the default, such as `languages.cpp.flags`, with its value and its file.
    pub changes: Vec<(String, String, PathBuf)>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            languages: Languages::built_in(),
            templates: Vec::new(),
            precompile_cap: Some(ByteSize::mib(1024)),
            fixes: true,
            changes: Vec::new(),
        }
    }
}

impl Config {
    pub(super) fn read_preferences(&mut self) -> Result<()> {
        let folder = self.folder().to_owned();
        // Of two rows that name one extension, the one that is laid last takes it.
        for (name, row) in self.document.languages.clone().into_iter().rev() {
            row.iter().for_each(|(key, value)| self.note_change(format!("languages.{name}.{key}"), value));
            self.preferences.languages.customise(name.get_ref(), row, &folder).map_err(|cause| {
                let key = unknown_word(&cause).and_then(|key| self.text[name.span().end..].find(key));
                let at = key.map_or(name.span().start, |offset| name.span().end + offset);
                let cause = helpful(&cause).replace("unknown key", "has an unknown key");
                self.error_at(at..at, &format!("the language {name} {cause}"))
            })?;
        }
        if let Some(template) = self.document.template.clone() {
            self.note_change("template".into(), template.get_ref());
            self.preferences.templates = self.checked(&template, |value| {
                let paths = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter();
                let paths = paths.map(|path| Some(files::typed_in(&folder, path.as_str()?)));
                paths.collect::<Option<_>>().ok_or("a template is a path in quotes, or a list of them".into())
            })?;
        }
        if let Some(cap) = self.document.precompile.clone() {
            self.note_change("precompile".into(), cap.get_ref());
            self.preferences.precompile_cap = self.checked(&cap, |value| match value {
                Value::Boolean(is_on) => Ok(Preferences::default().precompile_cap.filter(|_| *is_on)),
                size => as_typed(size).parse().map(Some),
            })?;
        }
        if let Some(fixes) = self.document.fix.clone().map(Spanned::into_inner) {
            self.note_change("fix".into(), &fixes.into());
            self.preferences.fixes = fixes;
        }
        Ok(())
    }

    fn note_change(&mut self, key: String, value: &Value) {
        self.preferences.changes.retain(|(other, ..)| *other != key);
        self.preferences.changes.push((key, value.to_string(), self.path.clone()));
    }
}
