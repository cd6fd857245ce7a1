//! The ways in which people and tools name an input and its answer.

use std::path::{Path, PathBuf};

use crate::base::files;
use crate::base::text::lossless;

/// In order of preference.
const ANSWER_EXTENSIONS: [&str; 5] = ["ans", "out", "a", "sol", "expected"];

/// A word in an input's path, and those that can stand in its place in the answer's.
const WORDS: [(&str, &[&str]); 4] = [
    ("input", &["output", "answer", "expected"]),
    ("in", &["out", "ans"]),
    ("inputs", &["outputs", "answers", "expected"]),
    ("inp", &["out", "ans"]),
];

/// What a file's name says, if it could be an input.
pub(super) struct InputName {
    /// The case's name.
    pub name: String,
    /// Where its answer could be, the likeliest first.
    pub answers: Vec<PathBuf>,
    /// Whether it is an input even if none of those exists.
    pub is_certain: bool,
}

/// Whether a file is named like an input, an answer, or a proposed one.
pub(crate) fn is_case_file(path: &Path) -> bool {
    let last_two: PathBuf = files::folder_of(path).file_name().into_iter().chain(path.file_name()).collect();
    let is_word = |part: &&str| WORDS.iter().any(|(input, answers)| input == part || answers.contains(part));
    has_case_extension(path)
        || (is_plain_data(path) && parts(&folded(&last_two)).iter().any(is_word))
        || is_numbered(path)
        || usaco_number(path, &["i", "o"]).is_some()
}

pub(crate) fn has_case_extension(path: &Path) -> bool {
    let extension = files::extension(path);
    ["in", "inp", "new"].iter().chain(&ANSWER_EXTENSIONS).any(|own| *own == extension)
}

/// Whether a file that is no case's answer was surely meant to be one. `a.out` and `libm.a` were not.
pub(super) fn is_surely_answer(path: &Path) -> bool {
    let (extension, stem) = (files::extension(path), files::stem(path).to_lowercase());
    let is_numbered_answer = |word: &&str| number_after(&stem, word).is_some_and(|number| !number.is_empty());
    match extension.as_str() {
        "ans" | "expected" => true,
        "out" => !files::is_executable(path),
        "a" | "sol" => is_numbered(&path.with_extension("")),
        "txt" => WORDS.iter().flat_map(|(_, answers)| *answers).any(is_numbered_answer),
        _ => {
            let is_numbered_answer = stem.ends_with(".out") && extension.starts_with(|c: char| c.is_ascii_digit());
            is_numbered_answer || usaco_number(path, &["o"]).is_some()
        }
    }
}

/// `path` starts from the folder of cases.
pub(super) fn as_input(path: &Path) -> Option<InputName> {
    let (extension, stem) = (files::extension(path), files::stem(path).to_lowercase());
    let beside = |extensions: &[&str]| extensions.iter().map(|answer| path.with_extension(answer)).collect();
    let (mut answers, is_certain): (Vec<PathBuf>, _) = if extension == "in" {
        (beside(&ANSWER_EXTENSIONS), true)
    } else if is_numbered(path) {
        (beside(&["a"]), true)
    } else if let Some(number) = usaco_number(path, &["i"]) {
        (vec![path.with_file_name(format!("O.{number}"))], false)
    } else if let Some(name) = stem.strip_suffix(".in").filter(|_| extension == "txt") {
        // What Windows makes of `1.in` when it hides extensions.
        (ANSWER_EXTENSIONS.map(|answer| path.with_file_name(format!("{name}.{answer}.txt"))).into(), true)
    } else if let Some((answers, number)) =
        WORDS[..2].iter().find_map(|(word, answers)| Some((answers, number_after(&stem, word)?)))
        && extension == "txt"
    {
        // A lone input.txt is somebody's scratch file.
        (
            answers.iter().map(|answer| path.with_file_name(format!("{answer}{number}.txt"))).collect(),
            !number.is_empty(),
        )
    } else if is_plain_data(path) || is_marked_as_input(&stem, &extension) {
        (Vec::new(), false)
    } else {
        return None;
    };
    answers.extend(with_answer_words(path));
    let has_mere_extension = ["in", "inp", "txt"].contains(&extension.as_str());
    let name = if has_mere_extension { path.with_extension("") } else { path.to_owned() };
    (!answers.is_empty()).then(|| InputName { name: spelled(&name), answers, is_certain })
}

/// Whether a word between dots says so, as in `a.input` and `a.in.first`. A backup is no input.
fn is_marked_as_input(stem: &str, extension: &str) -> bool {
    let is_word = |part: &str| WORDS.iter().any(|(input, _)| *input == part);
    let is_backup = ["bak", "orig", "old", "tmp", "new"].contains(&extension) || extension.ends_with('~');
    is_word(extension) || (!is_backup && stem.split('.').skip(1).any(is_word))
}

/// What the inputs of one series share: their folder, and their word for an input with or without a number.
pub(super) fn pattern(path: &Path) -> String {
    let (folder, name) = (folded(path.parent().unwrap_or(path)), folded(path.file_name().unwrap_or_default().as_ref()));
    let word = parts(&name).into_iter().find(|part| WORDS.iter().any(|(input, _)| input == part));
    match word {
        Some(word) => format!("{folder}/{word} {}", name.contains(|c: char| c.is_ascii_digit())),
        None => format!("{folder}/{}", files::extension(path)),
    }
}

/// A path in a form in which case does not matter.
pub(super) fn folded(path: &Path) -> String {
    spelled(path).to_lowercase()
}

fn spelled(path: &Path) -> String {
    lossless(path.as_os_str().as_encoded_bytes()).replace(std::path::MAIN_SEPARATOR, "/")
}

/// `path` with an answer's word for each input's word in its name, in its folder's, or in both:
/// `in/a.txt` and `out/a.txt`, `a_input1.txt` and `a_output1.txt`, `a.in.1` and `a.out.1`.
fn with_answer_words(path: &Path) -> Vec<PathBuf> {
    let spellings = |name: &Path| {
        let name = folded(name);
        let mut all = vec![name.clone()];
        for (input, answers) in WORDS.iter().filter(|(input, _)| parts(&name).contains(input)) {
            let swapped = |answer| parts(&name).iter().map(|part| if part == input { answer } else { *part }).collect();
            all.extend(answers.iter().copied().map(swapped));
        }
        all
    };
    let (folder, own) =
        (path.parent().unwrap_or(path), |path: &Path| spellings(path.file_name().unwrap_or_default().as_ref()));
    let (folders, names) = (own(folder), own(path));
    let pairs =
        folders.iter().flat_map(|renamed| names.iter().map(move |name| folder.with_file_name(renamed).join(name)));
    pairs.skip(1).collect()
}

/// The runs of letters, and what lies between them.
fn parts(name: &str) -> Vec<&str> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

/// Whether its extension is none, `txt`, or a case's number, and so is no program's.
fn is_plain_data(path: &Path) -> bool {
    let extension = files::extension(path);
    let word = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_number = extension.starts_with(|c: char| c.is_ascii_digit());
    extension == "txt" || word.is_empty() || is_number || (word != extension && ["in", "out", "ans"].contains(&word))
}

/// The `_1` of `input_1`.
fn number_after<'a>(stem: &'a str, word: &str) -> Option<&'a str> {
    stem.strip_prefix(word).filter(|rest| {
        rest.is_empty() || rest.trim_start_matches(['-', '_', '.', ' ']).starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Polygon's `01`.
pub(super) fn is_numbered(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit))
}

/// The 1 of USACO's `I.1`.
fn usaco_number(path: &Path, letters: &[&str]) -> Option<u32> {
    files::extension(path).parse().ok().filter(|_| letters.contains(&files::stem(path).to_lowercase().as_str()))
}
