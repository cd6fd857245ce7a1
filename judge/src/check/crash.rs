//! Reading a crash's kind and place from what its runtime printed.

use crate::base::text::{self, clip};
use crate::model::Crash;
use crate::sandbox::Outcome;

pub(super) fn of(outcome: &Outcome) -> Crash {
    let cause = cause(&outcome.stderr);
    Crash { ending: outcome.ending, kind: cause.as_deref().map(kind), place: place(&outcome.stderr), cause }
}

/// The line of stderr that names the exception, panic, assertion or sanitizer's finding.
fn cause(stderr: &str) -> Option<String> {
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

/// The part of a cause that is the same on every input.
fn kind(cause: &str) -> String {
    let words = || cause.split([' ', ':', '\'']);
    let exception =
        words().find(|word| (word.ends_with("Error") || word.ends_with("Exception")) && *word != "Exception");
    let thrown = || words().skip_while(|word| *word != "std").nth(2).filter(|_| cause.starts_with("terminate"));
    let finding = || words().skip_while(|word| *word != "AddressSanitizer").nth(2);
    // Any other finding quotes the values that it is about, and its place says enough.
    exception.or_else(thrown).or_else(finding).unwrap_or_default().to_owned()
}

/// The innermost line: the last of a Python traceback, and the first `FILE:LINE` of any other report.
fn place(stderr: &str) -> Option<String> {
    if let Some(frame) = stderr.lines().rev().find_map(|line| line.trim_start().strip_prefix("File \"")) {
        return frame.split(", in ").next().map(str::to_owned);
    }
    let file_and_line = |word: &str| {
        let mut parts = word.split(':');
        let (file, line) = (parts.next()?, parts.next()?.parse::<u32>().ok()?);
        file.rsplit_once('.').filter(|(_, extension)| extension.starts_with(char::is_alphabetic))?;
        Some(format!("{file}:{line}"))
    };
    stderr.split([' ', '\n', '(', ')']).find_map(file_and_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_and_places_leave_out_the_values() {
        for (stderr, expected_kind, expected_place) in [
            (
                "Traceback:\n  File \"a.py\", line 9, in <module>\n  File \"a.py\", line 2, in f\nKeyError: 17",
                "KeyError",
                Some("a.py\", line 2"),
            ),
            (
                "Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat A.f(A.java:7)",
                "java.lang.ArithmeticException",
                Some("A.java:7"),
            ),
            (
                "terminate called after throwing an instance of 'std::out_of_range'\n  what(): 5 >= 3",
                "out_of_range",
                None,
            ),
            ("thread 'main' panicked at a.rs:4:9:\nindex out of bounds: the len is 3", "", Some("a.rs:4")),
            ("a.c:3:5: runtime error: signed integer overflow: 2147483647 + 1", "", Some("a.c:3")),
            ("SUMMARY: AddressSanitizer: heap-buffer-overflow a.c:8 in main", "heap-buffer-overflow", Some("a.c:8")),
        ] {
            assert_eq!(
                (kind(&cause(stderr).unwrap()).as_str(), place(stderr).as_deref()),
                (expected_kind, expected_place)
            );
        }
    }
}
