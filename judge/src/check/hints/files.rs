//! The files that a source opens, and the flags that would give it those.

use std::path::Path;

use super::source::{Line, first_use, has_word};
use crate::model::{FileNames, Hint};
use crate::problem::formats::check_file_name;
use crate::problem::store::is_case_file;

/// Ways to open a file, which fail without a word unless the program passes the error on.
#[rustfmt::skip]
pub(super) const OPENINGS: &[&str] = &[
    "fopen(", "freopen(", "open(", "ifstream ", "ofstream ", "fstream ", "File::open(", "File::create(", "FileReader(",
    "FileWriter(", "FileInputStream(", "FileOutputStream(", "File(", "PrintWriter(\"", "readFileSync(",
    "writeFileSync(", "read_to_string(\"", "os.Open(", "os.Create(", "StreamReader(", "StreamWriter(", "OpenText(", "CreateText(",
];

/// A statement with one of these opens its file for writing.
#[rustfmt::skip]
const WRITING: &[&str] = &[
    "\"w", "'w", "\"a\"", "'a'", "stdout", "ofstream", "Writer", "OutputStream", "create(", "writeFile",
    "O_WRONLY", "O_CREAT", "Create", "write",
];

/// A file that a source opens by a name in quotes.
pub(super) struct Opened {
    line: usize,
    pub name: String,
    writes: bool,
    /// It takes the place of a standard stream.
    redirects: bool,
}

impl Opened {
    pub(super) fn is_users_data(&self) -> bool {
        let path = Path::new(&self.name);
        !self.writes && path.is_relative() && path.is_file() && !self.redirects && !is_case_file(path)
    }
}

pub(super) fn opened_files(live: &[Line<'_>]) -> Vec<Opened> {
    let statements = live.iter().flat_map(|&(line, text)| text.split(';').map(move |statement| (line, statement)));
    let mut opened = Vec::new();
    for (line, statement) in statements {
        let calls = opening_calls(statement);
        for call in &calls {
            let Some((before, quoted)) = first_string(call) else { continue };
            let Some(name) = whole_name(before, quoted, live) else { continue };
            let context = if calls.len() == 1 { statement } else { call }.replace(quoted, "");
            let has = |words: &[&str]| words.iter().any(|word| context.contains(word));
            let redirects = has(&["stdin", "stdout", "setIn", "setOut"]);
            opened.push(Opened { line, name, writes: has(WRITING), redirects });
        }
    }
    opened
}

/// The parts of a statement that each begin with an opening, and hold a string.
fn opening_calls(mut statement: &str) -> Vec<&str> {
    let next =
        |text: &str| OPENINGS.iter().filter(|word| has_word(text, word)).filter_map(|word| text.find(word)).min();
    let mut calls = Vec::new();
    while let Some(call) = next(statement).map(|start| &statement[start..])
        && let Some(quote) = call.find(['"', '\''])
    {
        let end = next(&call[quote..]).map_or(call.len(), |next| quote + next);
        calls.push(&call[..end]);
        statement = &call[end..];
    }
    calls
}

/// What comes before the first string, and the string.
fn first_string(text: &str) -> Option<(&str, &str)> {
    let (before, rest) = text.split_once(['"', '\''])?;
    Some((before, rest.split(['"', '\'']).next()?))
}

/// The file's name, where `quoted` may be only its extension: `TASK ".in"`, or `name + ".in"` in a
/// function that is called as in `setIO("cow")`.
fn whole_name(before: &str, quoted: &str, live: &[Line<'_>]) -> Option<String> {
    // In `fopen(name, "r")`, the first quotes hold no name.
    if before.contains(',') {
        return None;
    }
    if !quoted.starts_with('.') || quoted.contains('/') {
        return Some(quoted.to_owned());
    }
    let last_word = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').rfind(|word| !word.is_empty()).map(str::to_owned)
    };
    let variable = last_word(before)?;
    let takes_it = |line: &&str| line.split_once('(').is_some_and(|(_, parameters)| has_word(parameters, &variable));
    let headings = live
        .iter()
        .map(|(_, line)| line.trim_start())
        .filter(|line| ["void ", "def ", "static "].iter().any(|word| line.starts_with(word)));
    let function = headings.filter(takes_it).find_map(|line| last_word(line.split('(').next()?));
    let value_after = |name: &str| {
        let mut strings =
            live.iter().flat_map(|(_, line)| line.split(';')).filter_map(|statement| first_string(statement));
        strings.find(|(before, value)| {
            !value.is_empty() && !value.starts_with('.') && last_word(before).as_deref() == Some(name)
        })
    };
    let (_, stem) = function.as_deref().and_then(value_after).or_else(|| value_after(&variable))?;
    Some(format!("{stem}{quoted}"))
}

/// The files that a program seems to use in place of stdin and stdout, if flags can give it those.
pub(super) fn names_file(live: &[Line<'_>], opened: &[Opened], stderr: &str) -> Option<Hint> {
    let plain = |writes| opened.iter().filter(move |file| file.writes == writes && check_file_name(&file.name).is_ok());
    let input = plain(false).find(|file| !file.is_users_data());
    let is_output = |file: &&Opened| file.redirects || is_case_file(Path::new(&file.name));
    let output = plain(true).find(is_output).or_else(|| input.and(plain(true).next()));
    let named = |file: Option<&Opened>, usual: &'static str| {
        let as_usual =
            || first_use(live, &[usual]).map(|(line, _)| Some(line)).or(stderr.contains(usual).then_some(None));
        file.map(|file| (file.name.clone(), Some(file.line))).or_else(|| Some((usual.to_owned(), as_usual()?)))
    };
    let (input, output) = (named(input, "input.txt"), named(output, "output.txt"));
    let line = input.as_ref().or(output.as_ref())?.1;
    Some(Hint::NamesFile {
        names: FileNames { input: input.map(|(name, _)| name), output: output.map(|(name, _)| name) },
        line,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::hints::source::live_lines;

    #[test]
    fn the_usual_ways_to_open_cow_in_and_cow_out_are_read() {
        for source in [
            r#"freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout);"#,
            "sys.stdin, sys.stdout = open('cow.in'), open('cow.out', 'w')",
            "Scanner in = new Scanner(new File(\"cow.in\"));\nPrintWriter out = new PrintWriter(new File(\"cow.out\"));",
            "#define TASK \"cow\"\nfreopen(TASK\".in\", \"r\", stdin);\nfreopen(TASK \".out\", \"w\", stdout);",
            "const string name = \"cow\";\nifstream in(name + \".in\");\nofstream out(name + \".out\");",
            "void setIO(string s = \"\") {\nfreopen((s + \".in\").c_str(), \"r\", stdin);\n\
             freopen((s + \".out\").c_str(), \"w\", stdout);\n}\nint main() { setIO(\"cow\"); }",
            "in, _ := os.Open(\"cow.in\")\nout, _ := os.Create(\"cow.out\")",
        ] {
            let live = live_lines(source, &[]);
            let Some(Hint::NamesFile { names, .. }) = names_file(&live, &opened_files(&live), "") else {
                panic!("{source}")
            };
            assert_eq!([names.input, names.output], ["cow.in", "cow.out"].map(|name| Some(name.into())), "{source}");
        }
    }
}
