//! The table of languages: the built-in rows, with those of the user's files laid over them.

use std::collections::BTreeMap;
use std::env::consts::OS;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::Language;
use crate::base::error::{Result, refuse};
use crate::base::files;
use crate::base::text::suggestion;

const BUILT_IN: &str = include_str!("languages.toml");
const BY_SYSTEM: &str = include_str!("systems.toml");

/// Few machines have these. A user's row of such a name may also be a whole language of their own.
const OPTIONAL: [&str; 4] = ["csharp", "go", "kotlin", "pypy"];

#[derive(Clone, Debug)]
pub struct Languages {
    rows: BTreeMap<String, Language>,
    /// The rows that users changed, as they wrote them, each with the folder that its `flags` start from.
    written: BTreeMap<String, (Table, PathBuf)>,
    /// Rows that get first pick of their extensions, the strongest first.
    preferred: Vec<String>,
}

impl Languages {
    pub fn built_in() -> Self {
        let row = |(name, table): (String, Table)| {
            let mut language: Language = table.try_into().expect("the built-in table is tested");
            language.inherit_search_paths();
            (name, language)
        };
        Self {
            rows: built_in_tables(OS).into_iter().map(row).collect(),
            written: BTreeMap::new(),
            preferred: Vec::new(),
        }
    }

    /// Lays a row of a file in `folder` over the one of that name, if there is one.
    pub(crate) fn customise(
        &mut self,
        name: &str,
        mut changes: Table,
        folder: &Path,
    ) -> std::result::Result<(), String> {
        let below = self.written.remove(name).or_else(|| Some((built_in_tables(OS).remove(name)?, folder.to_owned())));
        let is_whole = OPTIONAL.contains(&name) && changes.contains_key("extensions") && changes.contains_key("run");
        let (mut row, mut flags_folder) = below.filter(|_| !is_whole).unwrap_or_default();
        if changes.contains_key("extensions") {
            self.preferred.insert(0, name.to_owned());
        } else if row.is_empty() {
            return Err("is new, so it needs `extensions`".into());
        }
        // These would no longer stand for the command that they shorten.
        for (command, shortcut) in [
            ("run", "warm"),
            ("run", "linked-runner"),
            ("build", "linked-runner"),
            ("build", "checked-flags"),
            ("build", "precompile"),
            ("build", "linkers"),
            ("build", "system-flags"),
            ("build", "linked-checks"),
            (if row.contains_key("links-sources") { "build" } else { "run" }, "places"),
            ("flags", "older-standards"),
        ] {
            if changes.contains_key(command) {
                row.remove(shortcut);
            }
        }
        if changes.contains_key("flags") {
            flags_folder = folder.to_owned();
        }
        for key in ["read", "include"] {
            for path in changes.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten() {
                *path = path
                    .as_str()
                    .map_or(path.clone(), |typed| files::typed_in(folder, typed).display().to_string().into());
            }
        }
        row.entry("title").or_insert(name.into());
        if let (Some(Value::Table(env)), Some(Value::Table(more))) = (row.get("env"), changes.get_mut("env")) {
            *more = env.clone().into_iter().chain(std::mem::take(more)).collect();
        }
        row.extend(changes);
        let mut language: Language =
            row.clone().try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;
        language.check()?;
        language.anchor(&flags_folder);
        language.inherit_search_paths();
        self.rows.insert(name.to_owned(), language);
        self.written.insert(name.to_owned(), (row, flags_folder));
        Ok(())
    }

    /// Gives a row all the files that it can take, as PyPy can take CPython's.
    pub(crate) fn prefer(&mut self, name: &str) -> Result<()> {
        let Some(row) = self.rows.get_mut(name) else {
            let (names, near) = (
                Vec::from_iter(self.rows.keys().map(String::as_str)),
                suggestion(name, self.rows.keys().map(String::as_str)),
            );
            refuse!("there is no language `{name}`.{near} There are {}.", names.join(", "));
        };
        row.extensions.append(&mut row.on_request);
        self.preferred.insert(0, name.to_owned());
        Ok(())
    }

    /// The same, where a source finds only the system's headers.
    pub(crate) fn without_search_paths(mut self) -> Self {
        self.rows.values_mut().filter(|row| row.links_sources).for_each(Language::drop_search_paths);
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Language)> {
        self.rows.iter().map(|(name, language)| (name.as_str(), language))
    }

    pub(super) fn named(&self, name: &str) -> Option<&Language> {
        self.rows.get(name)
    }

    /// Whether a package can do without its programs in this language, and has to.
    pub(super) fn is_optional_and_missing(&self, name: &str) -> bool {
        OPTIONAL.contains(&name) && !self.written.contains_key(name) && !self.rows[name].tools().all(is_installed)
    }

    /// The language of a source file. The extension's case matters only if that tells two apart.
    pub fn of(&self, source: &Path) -> Option<(&str, &Language)> {
        let preferred = self.preferred.iter().map(|name| (name.as_str(), &self.rows[name]));
        let rows: Vec<_> = preferred.chain(self.iter()).collect();
        [source.extension()?.to_string_lossy().into_owned(), files::extension(source)].iter().find_map(|extension| {
            let has =
                |language: &Language| language.extensions.iter().any(|own| own.trim_start_matches('.') == extension);
            rows.iter().copied().find(|(_, language)| has(language))
        })
    }
}

/// A row's `otherwise` takes the place of its keys where only that one's runtime is installed.
fn built_in_tables(system: &str) -> BTreeMap<String, Table> {
    let mut tables: BTreeMap<String, Table> = toml::from_str(BUILT_IN).expect("the built-in table is tested");
    if system != "linux" {
        let mut all: BTreeMap<String, BTreeMap<String, Table>> = toml::from_str(BY_SYSTEM).expect("it is tested");
        for (name, changes) in all.remove(system).unwrap_or_default() {
            tables.entry(name).or_default().extend(changes);
        }
    }
    let can_run = |row: &Table| row.get("run").and_then(|run| run.get(0)?.as_str()).is_some_and(is_installed);
    for row in tables.values_mut() {
        if let Some(Value::Table(other)) = row.remove("otherwise")
            && !can_run(row)
            && can_run(&other)
        {
            row.extend(other);
        }
    }
    tables
}

fn is_installed(tool: &str) -> bool {
    which::which(tool).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name_of(languages: &Languages, file: &str) -> Option<String> {
        languages.of(Path::new(file)).map(|(name, _)| name.to_owned())
    }

    #[test]
    fn every_built_in_row_is_sound() {
        for (name, row) in ["linux", "macos", "windows"].into_iter().flat_map(built_in_tables) {
            assert_eq!(row.try_into::<Language>().unwrap().check(), Ok(()), "{name}");
        }
    }

    #[test]
    fn extensions_match_in_any_case_but_capital_c_is_cpp() {
        let languages = Languages::built_in();
        let names = ["A.PY", "a.c", "a.C", "a.CPP", "a.txt"].map(|file| name_of(&languages, file).unwrap_or_default());
        assert_eq!(names, ["python", "c", "cpp", "cpp", ""]);
    }

    #[test]
    fn a_whole_row_for_an_optional_language_takes_nothing_from_the_built_in_one() {
        let mut languages = Languages::built_in();
        let row = "extensions = ['go']\nrun = ['go', 'run', '{source}']".parse().unwrap();
        languages.customise("go", row, Path::new(".")).unwrap();
        assert!(languages.rows["go"].build.is_empty() && languages.rows["go"].locate.is_none());
    }
}
