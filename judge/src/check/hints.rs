//! Reading a failed run for what its author will want to be told.

use crate::base::text::{self, clip};
use crate::build::Program;
use crate::model::{Note, Problem};
use crate::sandbox::{Ending, Outcome};

/// How runtimes and libraries report `EACCES` and `EPERM`.
#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "ermission denied", "peration not permitted", "PermissionDenied", "EACCES", "EPERM", "AccessDenied", "Cannot fork",
];

/// Ways to open a file, which fail without a word unless the program passes the error on.
#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "fopen(", "freopen(", "open(", "ifstream ", "ofstream ", "fstream ", "File::open(", "File::create(", "FileReader(",
    "FileWriter(", "FileInputStream(", "FileOutputStream(",
];

/// Other calls that containment refuses as quietly.
#[rustfmt::skip]
const OTHER_CALLS: &[&str] = &[
    "creat(", "mkdir(", "mkstemp(", "tmpfile(", "opendir(", "unlink(", "rename(", "truncate(", "chmod(", "fork(",
    "vfork(", "system(", "popen(", "posix_spawn(", "daemon(", "setsid(", "socket(", "socketpair(", "kill(",
    "prlimit(", "shmget(", "Command::new(",
];

/// A line with one of these uses a standard stream, or only waits for a key.
const HARMLESS: &[&str] = &["open(0", "open(1", "/dev/std", "FileDescriptor.", "system(\"pause"];

const COMMON_FILES: &[&str] = &["input.txt", "output.txt"];

/// The line of stderr that names the exception, panic, assertion or sanitizer's finding.
pub(super) fn cause(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let first_with = |marks: &[&str]| lines.iter().position(|line| marks.iter().any(|mark| line.contains(mark)));
    let is_exception = |line: &&str| {
        let name = line.split([':', ' ']).next().unwrap_or_default();
        name.ends_with("Error") || name.ends_with("Exception") || name == "StopIteration"
    };
    let cause = if let Some(at) = first_with(&["terminate called after", "panicked at"]) {
        lines[at..].iter().take(2).map(|line| line.trim()).collect::<Vec<_>>().join(" ")
    } else {
        let marked =
            first_with(&["SUMMARY: AddressSanitizer", ": runtime error: ", "Exception in thread", "Assertion "]);
        lines[marked.or_else(|| lines.iter().rposition(is_exception))?].trim().to_owned()
    };
    Some(clip(&cause, 240))
}

/// The part of stderr to show: a report from its beginning, and anything else from its end.
pub(super) fn relevant_part(stderr: &str) -> String {
    let marks = ["ERROR: AddressSanitizer", ": runtime error: ", "Exception in thread"];
    let Some(at) = marks.iter().filter_map(|mark| stderr.find(mark)).min() else { return text::tail(stderr, 10) };
    let (before, report) = stderr.split_at(stderr[..at].rfind('\n').map_or(0, |end| end + 1));
    let before = text::tail(before.trim_end_matches(['=', '\n']), 5);
    format!("{before}\n{}", text::head(report, 12)).trim_start().to_owned()
}

/// Notes on a failure that containment, or a habit from local testing, may have caused.
pub(super) fn notes(problem: &Problem, program: &Program, outcome: &Outcome) -> Vec<Note> {
    let live = live_lines(program.source_text());
    let names_file = if problem.uses_files() { None } else { names_file(&live, &outcome.stderr) };
    let refusal =
        refusal(&live, outcome, problem.uses_files() || names_file.is_some()).filter(|_| program.is_contained());
    let recursion = outcome.stderr.contains("\nRecursionError").then_some(Note::RecursionLimit);
    let no_output = problem.files.output.clone().filter(|_| outcome.output.is_empty()).map(Note::OutputBelongsIn);
    [names_file, refusal, recursion, no_output].into_iter().flatten().collect()
}

fn names_file(live: &[Line<'_>], stderr: &str) -> Option<Note> {
    let in_source = first_use(live, COMMON_FILES).map(|(line, name)| Note::NamesFile { name, line: Some(line) });
    let in_stderr = || COMMON_FILES.iter().find(|name| stderr.contains(*name));
    in_source.or_else(|| in_stderr().map(|name| Note::NamesFile { name, line: None }))
}

fn refusal(live: &[Line<'_>], outcome: &Outcome, files_are_explained: bool) -> Option<Note> {
    if outcome.ending == Ending::Signalled(libc::SIGSYS) || DENIALS.iter().any(|words| outcome.stderr.contains(words)) {
        return Some(Note::ContainmentRefused);
    }
    let opening = || first_use(live, OPENINGS).filter(|_| !files_are_explained);
    let (line, call) = first_use(live, OTHER_CALLS).or_else(opening)?;
    Some(Note::ForbiddenCall { line, call: call.trim_end_matches(['(', ' ']) })
}

/// A line of the source, and its number.
type Line<'a> = (usize, &'a str);

/// The first line that has one of `words`, unless that is a function of the program's own.
fn first_use(live: &[Line<'_>], words: &[&'static str]) -> Option<(usize, &'static str)> {
    let is_own = |word: &str| {
        let definitions =
            ["void", "int", "bool", "boolean", "def", "fn", "function"].map(|kind| format!("{kind} {word}"));
        live.iter().any(|(_, line)| definitions.iter().any(|definition| has_word(line, definition)))
    };
    let used = |line: &str| words.iter().copied().find(|word| has_word(line, word) && !is_own(word));
    live.iter().find_map(|&(number, line)| Some((number, used(line)?)))
}

fn has_word(line: &str, word: &str) -> bool {
    line.match_indices(word).any(|(at, _)| !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
}

/// The lines that can run on a judge, less comments and harmless ones.
fn live_lines(source: &str) -> Vec<Line<'_>> {
    // In Python, `#if` is a comment.
    let has_preprocessor = source.contains("#endif");
    let mut blocks: Vec<bool> = Vec::new();
    let mut is_live = |line: &str| {
        let line = line.trim_start();
        if has_preprocessor && line.starts_with("#if") {
            // Of the macros that solutions test, only this one is defined.
            blocks.push(line.contains("ONLINE_JUDGE") != (line.starts_with("#ifndef") || line.contains('!')));
        } else if line.starts_with("#else") {
            blocks.last_mut().into_iter().for_each(|holds| *holds = !*holds);
        } else if line.starts_with("#endif") {
            blocks.pop();
        }
        let is_comment = ["//", "#", "/*", "* "].iter().any(|mark| line.starts_with(mark));
        !blocks.contains(&false) && !is_comment && !HARMLESS.iter().any(|words| line.contains(words))
    };
    (1..).zip(source.lines()).filter(|(_, line)| is_live(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_runs_on_a_judge_earns_a_hint() {
        for (source, line) in [
            ("#ifndef ONLINE_JUDGE\nfopen(a);\n#endif", None),
            ("#ifdef LOCAL\nfopen(a);\n#else\nfopen(b);\n#endif", Some(4)),
            ("#ifdef ONLINE_JUDGE\nfopen(a);\n#endif", Some(2)),
            ("#if x > 0:\nopen(name)", Some(2)),
            ("// fopen(a);\nopen(0).read()", None),
            ("void open(int door) {}\nopen(3);", None),
        ] {
            assert_eq!(first_use(&live_lines(source), OPENINGS).map(|(line, _)| line), line, "{source}");
        }
    }
}
