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

/// Those of `paths` that others of them take in, and that are no programs themselves.
pub(crate) fn modules_among<'a>(paths: impl Iterator<Item = &'a Path>, languages: &Languages) -> HashSet<PathBuf> {
    let parts = owners(paths, languages).into_iter();
    parts.filter(|(part, owner)| !stands_alone(part, owner, languages)).map(|(part, _)| part).collect()
}

/// Whether what [`owners`] takes for a `part` of `owner` is rather a program, or an attempt at one.
pub(crate) fn stands_alone(part: &Path, owner: &Path, languages: &Languages) -> bool {
    let text = text_of(part);
    if !is_linked(part, languages) {
        return is_program(&text);
    }
    // Nothing has to name a source that is linked, so it is a part only if something there is used.
    let name_in = |line: &'_ str| {
        let (before, _) = line.split_once(['(', '=', '['])?;
        before.rsplit(|c: char| !is_in_name(c)).find(|word| !word.is_empty()).map(str::to_owned)
    };
    let is_definition = |line: &&str| line.starts_with(is_in_name) && !line.starts_with("using ");
    let defined: Vec<String> = text.lines().filter(is_definition).filter_map(name_in).collect();
    let (stem, owner) = (files::stem(part), text_of(owner));
    let has_header = ["h", "hpp"].iter().any(|extension| part.with_extension(extension).exists());
    !has_header && !owner.contains(&format!("\"{stem}.")) && !defined.iter().any(|name| has_word(&owner, name))
}

/// Whether a source does something when it is started, and does not only define things.
pub(crate) fn is_program(text: &str) -> bool {
    const STARTS: [&str; 7] = ["for ", "for(", "while ", "while(", "with ", "if __name__", "(function"];
    const STREAMS: [&str; 9] = [
        "input(",
        "print(",
        "open(0",
        "stdin.read(",
        "stdin.readline(",
        "buffer.read(",
        "stdout.write(",
        "readFileSync(",
        "console.log(",
    ];
    let is_call = |line: &str| {
        let callee = line.split_once('(').map_or("", |(callee, _)| callee);
        ["main", "solve", "run"].contains(&callee) || callee.ends_with(".on")
    };
    let is_definition = |line: &str| ["def ", "function ", "lambda", "=>"].iter().any(|word| line.contains(word));
    let acts = |line: &str| {
        STARTS.iter().any(|start| line.starts_with(start))
            || is_call(line)
            || (!is_definition(line) && STREAMS.iter().any(|call| has_word_start(line, call)))
    };
    let defines_main =
        |line: &str| !line.trim_start().starts_with(['/', '*', '#']) && !is_definition(line) && has_main(line);
    text.lines().any(|line| defines_main(line) || (line.starts_with(|c| is_in_name(c) || c == '(') && acts(line)))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn has_word_start(text: &str, start: &str) -> bool {
    text.match_indices(start).any(|(at, _)| !text[..at].ends_with(is_in_name))
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c| !is_in_name(c)).any(|own| own == word)
}

fn has_main(text: &str) -> bool {
    let is_it = |(at, _)| !text[..at].ends_with(is_in_name) && text[at + 4..].trim_start().starts_with('(');
    text.match_indices("main").any(is_it)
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
            Some(("import", rest))
                if rest.split(',').any(|item| item.split([' ', '.']).find(|word| !word.is_empty()) == Some(&name)) =>
            {
                true
            }
            Some((word @ ("import" | "from" | "mod"), rest)) if rest.starts_with(&name) => {
                names_it(&format!("{word} "))
            }
            _ => !line.trim_start().starts_with(['#', '/', '*']) && (names_it("'./") || names_it("\"./")),
        }
    };
    importer.lines().any(takes_it)
}

fn mentions(text: &str, phrase: &str) -> bool {
    text.match_indices(phrase).any(|(at, _)| !text[at + phrase.len()..].starts_with(is_in_name))
}
