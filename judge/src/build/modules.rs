//! Telling programs from the modules and other parts that lie beside them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::source::{has_one_of, text_of};
use super::{Language, Languages};
use crate::base::files;

/// For each of `paths` that is no program of its own, a program that it is part of.
pub(super) fn owners<'a>(paths: impl Iterator<Item = &'a Path>, languages: &Languages) -> BTreeMap<PathBuf, PathBuf> {
    let texts: BTreeMap<&Path, String> = paths.map(|path| (path, text_of(path))).collect();
    // Who could mean whom is looked up by name, since there may be thousands of files in one folder.
    let mut by_name: HashMap<(&Path, String), Vec<&Path>> = HashMap::new();
    for &path in texts.keys() {
        for inner in path.ancestors().filter(|inner| inner.parent().is_some()) {
            by_name.entry((files::folder_of(inner), files::stem(inner))).or_default().push(path);
        }
    }
    let imports = |importer: &Path, module: &Path| {
        let language =
            languages.of(module).filter(|_| importer != module && importer.extension() == module.extension());
        let inside = module.strip_prefix(importer.parent().unwrap_or(importer)).ok();
        language
            .zip(inside)
            .is_some_and(|((_, language), inside)| is_import(&texts[importer], inside, &texts[module], language))
    };
    let mut owners = linked_parts(&texts, languages);
    for (&importer, text) in &texts {
        let words: HashSet<&str> = text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).collect();
        let named = words.into_iter().filter_map(|word| by_name.get(&(files::folder_of(importer), word.to_owned())));
        // Of two files that import each other, either could be the program.
        for &module in named.flatten().filter(|module| imports(importer, module) && !imports(module, importer)) {
            owners.entry(module.to_owned()).or_insert_with(|| importer.to_owned());
        }
    }
    owners
}

/// The sources beside `source` that are to be linked with it.
pub(super) fn parts_of(source: &Path, languages: &Languages) -> Vec<PathBuf> {
    let neighbours = files::entries(files::folder_of(source));
    let sources = neighbours.iter().filter(|path| is_linked(path, languages));
    let parts = linked_parts(&sources.map(|path| (path.as_path(), text_of(path))).collect(), languages);
    let text = text_of(source);
    let is_included =
        |part: &Path| text.contains(&format!("#include \"{}\"", part.file_name().unwrap_or_default().display()));
    parts.into_iter().filter(|(part, owner)| owner == source && !is_included(part)).map(|(part, _)| part).collect()
}

/// Whether its language links sources that do not name each other, as C does.
fn is_linked(path: &Path, languages: &Languages) -> bool {
    languages.of(path).is_some_and(|(_, language)| language.links_sources)
}

/// A source with no `main` is part of the only one in its folder that has one, or else of one that includes its header.
fn linked_parts(texts: &BTreeMap<&Path, String>, languages: &Languages) -> BTreeMap<PathBuf, PathBuf> {
    let has_main = |text: &str| {
        text.match_indices("main").any(|(at, _)| {
            !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && text[at + 4..].trim_start().starts_with('(')
        })
    };
    let (programs, others): (Vec<_>, Vec<_>) =
        texts.iter().filter(|(path, _)| is_linked(path, languages)).partition(|(_, text)| has_main(text));
    let mut by_folder: HashMap<&Path, Vec<_>> = HashMap::new();
    programs.into_iter().for_each(|program| by_folder.entry(files::folder_of(program.0)).or_default().push(program));
    let owner = |part: &Path| match &by_folder.get(files::folder_of(part))?[..] {
        [(only, _)] => Some(only.to_path_buf()),
        several => {
            let header = format!("#include \"{}.h", files::stem(part));
            several.iter().find(|(_, text)| text.contains(&header)).map(|(path, _)| path.to_path_buf())
        }
    };
    others.into_iter().filter_map(|(part, _)| Some((part.to_path_buf(), owner(part)?))).collect()
}

/// Whether `importer` takes in the file at `path`, which starts from the importer's folder.
fn is_import(importer: &str, path: &Path, module: &str, language: &Language) -> bool {
    if language.named_after_class {
        let name = files::stem(path);
        return mentions(importer, &name) && !mentions(importer, &format!("class {name}")) && !module.contains("main");
    }
    if !has_one_of(&language.siblings, path) {
        return importer.contains(&format!("#include \"{}\"", path.display())) && !mentions(module, " main");
    }
    let name = path.iter().next().map(|first| files::stem(first.as_ref())).unwrap_or_default();
    let takes_it = |line: &str| {
        let names_it = |start: &str| mentions(line, &format!("{start}{name}"));
        match line.trim_start().trim_start_matches("pub ").split_once(' ') {
            Some((word @ ("import" | "from" | "mod"), rest)) if rest.starts_with(&name) => {
                names_it(&format!("{word} "))
            }
            _ => !line.trim_start().starts_with(['#', '/', '*']) && (names_it("'./") || names_it("\"./")),
        }
    };
    importer.lines().any(takes_it)
}

fn mentions(text: &str, phrase: &str) -> bool {
    text.match_indices(phrase)
        .any(|(at, _)| !text[at + phrase.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}
