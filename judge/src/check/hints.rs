//! Reading a failed run for what its author will want to be told.

use crate::base::text::clip;
use crate::base::units::ByteSize;
use crate::base::{files, text};
use crate::program::Program;
use crate::run::{Ending, Outcome};

/// How runtimes and libraries report `EACCES` and `EPERM`.
const DENIALS: &[&str] =
    &["Permission denied", "Operation not permitted", "PermissionDenied", "EACCES", "EPERM", "AccessDenied"];

/// Calls that fail without a word under containment, in languages that have no exceptions.
const SILENT_CALLS: &[&str] = &[
    "fopen(",
    "freopen(",
    "ifstream ",
    "ofstream ",
    "fstream ",
    "open(",
    "fork(",
    "system(",
    "popen(",
    "socket(",
    "kill(",
];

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
pub(super) fn telling_part(stderr: &str) -> String {
    let marks = ["ERROR: AddressSanitizer", ": runtime error: ", "Exception in thread"];
    let Some(at) = marks.iter().filter_map(|mark| stderr.find(mark)).min() else { return text::tail(stderr, 10) };
    let (before, report) = stderr.split_at(stderr[..at].rfind('\n').map_or(0, |end| end + 1));
    let before = text::tail(before.trim_end_matches(['=', '\n']), 5);
    format!("{before}\n{}", text::head(report, 12)).trim_start().to_owned()
}

/// Notes on a failure that containment, or a habit from local testing, may have caused.
pub(super) fn notes(program: &Program, outcome: &Outcome, uses_files: bool) -> Vec<String> {
    let source = program.source.as_ref().and_then(|path| files::read(path, ByteSize::mib(1)).ok()).unwrap_or_default();
    let source = String::from_utf8_lossy(&source);
    let live = live_lines(&source);
    let mention = |words: &'static [&'static str]| {
        live.iter().find_map(|(number, line)| Some((number, *words.iter().find(|word| has_word(line, word))?)))
    };
    let mut notes = Vec::new();
    if !uses_files && let Some((line, name)) = mention(COMMON_FILES) {
        notes.push(format!(
            "line {line} names {name}, but this problem uses stdin and stdout; for one that uses files, \
             pass --input-file and --output-file"
        ));
    }
    if !program.is_contained() {
        return notes;
    }
    let rule = "a submission cannot use other files, the network or other processes";
    if outcome.ending == Ending::Signalled(libc::SIGSYS) || DENIALS.iter().any(|words| outcome.stderr.contains(words)) {
        notes.push(format!("containment refused something: {rule}. If you trust it, pass --no-sandbox"));
    } else if !uses_files
        && notes.is_empty()
        && let Some((line, call)) = mention(SILENT_CALLS)
    {
        notes.push(format!(
            "line {line} uses {}, and {rule}. If that is why it failed, pass --no-sandbox",
            call.trim_end_matches(['(', ' '])
        ));
    }
    notes
}

fn has_word(line: &str, word: &str) -> bool {
    line.match_indices(word).any(|(at, _)| !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
}

/// Numbered lines, less comments, conditional blocks, and those that only open a standard stream.
fn live_lines(source: &str) -> Vec<(usize, &str)> {
    let mut depth = 0_usize;
    let mut is_live = |line: &str| {
        let line = line.trim_start();
        if line.starts_with("#if") {
            depth += 1;
        } else if line.starts_with("#endif") {
            depth = depth.saturating_sub(1);
        }
        let is_comment = ["//", "#", "/*", "* "].iter().any(|mark| line.starts_with(mark));
        depth == 0 && !is_comment && !["open(0", "open(1", "/dev/std"].iter().any(|stream| line.contains(stream))
    };
    (1..).zip(source.lines()).filter(|(_, line)| is_live(line)).collect()
}
