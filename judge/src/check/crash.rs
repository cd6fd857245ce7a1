//! Reading a crash's kind and place from what its runtime printed.

use crate::base::files;
use std::path::{Path, PathBuf};

use crate::base::text::{self, clip};
use crate::build::RENAMED;
use crate::build::context::StderrShown;
use crate::model::{Crash, SourceLine};
use crate::sandbox::Outcome;

/// So much of a long stderr is read, and shown under [`StderrShown::Whole`].
const LONGEST_READ: u64 = 1 << 20;

/// What begins a report whose first lines are the ones that matter.
const REPORTS: [&str; 5] = [
    "ERROR: AddressSanitizer",
    "AddressSanitizer:DEADLYSIGNAL",
    ": runtime error: ",
    "Exception in thread",
    "Unhandled Exception:",
];

/// A checked container begins its report with its own place.
const LIBRARY_HEADERS: &str = "/include/c++/";

/// `files` are the program's own.
pub(super) fn of(outcome: &Outcome, files: &[PathBuf]) -> Crash {
    let stderr = &end_of_stderr(outcome);
    let (cause, finding) = (cause(stderr), finding(stderr, files));
    let (kind, is_finding) = (cause.as_deref().map(kind), finding.is_some());
    let (cause, place) = finding.map_or_else(|| (cause, place(stderr, files)), |(words, own)| (Some(words), Some(own)));
    Crash { ending: outcome.ending, cause, kind, place, is_undefined_behaviour: false, is_finding }
}

/// Whether a checked build's crash says anything of the real build. Its own frames and blocks are larger.
pub(super) fn shows_undefined_behaviour(crash: &Crash) -> bool {
    const OF_THE_CHECKS: [&str; 3] = ["stack-overflow", "out-of-memory", "allocator is out of memory"];
    let says = |words: &str| crash.cause.as_ref().is_some_and(|cause| cause.contains(words));
    let is_rust_overflow = says("panicked at") && says("with overflow");
    is_rust_overflow || (crash.is_finding && !OF_THE_CHECKS.into_iter().any(says))
}

fn end_of_stderr(Outcome { stderr, whole_stderr: whole, .. }: &Outcome) -> String {
    let end = whole.slice(whole.len().saturating_sub(LONGEST_READ), usize::MAX).ok().filter(|end| !end.is_empty());
    end.map_or_else(|| stderr.clone(), |end| text::escaped(&end))
}

/// What a sanitizer or a checked container found, and the innermost of the program's lines in the stack.
fn finding(stderr: &str, files: &[PathBuf]) -> Option<(String, SourceLine)> {
    let (words, report) = match stderr.rsplit_once("ERROR: AddressSanitizer: ") {
        Some((before, report)) => (describe_address_error(before, report), report),
        None => {
            let at = stderr.rfind(": runtime error: ").filter(|&at| !stderr[..at].ends_with("panic"))?;
            let report = &stderr[stderr[..at].rfind('\n').map_or(0, |end| end + 1)..];
            let words = report.lines().next()?.split_once(": runtime error: ")?.1;
            (
                if words == "aborted" { why_aborted(&stderr[..stderr.len() - report.len()]) } else { words.to_owned() },
                report,
            )
        }
    };
    let own_line = |frame: &str, file: &PathBuf| {
        let renamed = || frame.rsplit_once(&format!("{RENAMED}.{}:", files::extension(file)));
        let (before, after) = frame.rsplit_once(&format!("{}:", file.file_name()?.display())).or_else(renamed)?;
        let line = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        (before.is_empty() || before.ends_with(['/', '\\', ' '])).then(|| SourceLine { file: file.clone(), line })
    };
    let own = report.lines().find_map(|frame| files.iter().find_map(|file| own_line(frame, file)))?;
    Some((clip(&words, 240), own))
}

/// For an abort, what was printed `before` the report says why.
fn describe_address_error(before: &str, report: &str) -> String {
    let kind = report.split([' ', '\n']).next().unwrap_or_default();
    let access =
        report.lines().nth(1).and_then(|line| line.split(" at 0x").next()).filter(|line| line.contains(" of size "));
    match kind {
        "ABRT" => why_aborted(before),
        "SEGV" if report.contains("zero page") => "SEGV: use of a null pointer".into(),
        "SEGV" => "SEGV: bad memory access".into(),
        "FPE" => "FPE: integer division by zero, or its overflow".into(),
        "attempting" | "requested" => {
            report.lines().next().and_then(|line| line.split(" on 0x").next()).unwrap_or(kind).into()
        }
        _ => access.map_or(kind.into(), |access| format!("{kind}: {access}")),
    }
}

fn why_aborted(before: &str) -> String {
    let on_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    // Before GCC 6, a checked container says it in lower case.
    let container = || {
        Some(on_one_line(before.rsplit_once("\nError: ").or(before.rsplit_once(" error: "))?.1.split("\n\n").next()?))
    };
    let assertion = || Some(format!("assertion {}", before.rsplit_once("Assertion ")?.1.lines().next()?));
    container().or_else(assertion).or_else(|| cause(before)).unwrap_or("aborted".into())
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
        let marked = first_with(&[
            "SUMMARY: AddressSanitizer",
            ": runtime error: ",
            "Exception in thread",
            "Assertion ",
            "Unhandled exception. ",
        ]);
        let go_panic =
            || lines.iter().position(|line| line.starts_with("panic: ") || line.starts_with("fatal error: "));
        lines[marked.or_else(go_panic).or_else(|| lines.iter().rposition(is_exception))?].trim().to_owned()
    };
    Some(clip(&cause, 240))
}

/// The part of stderr to show, and whether that leaves anything out. A report is shown from its
/// beginning, and anything else from its end. One whose finding is told with its line is left out.
pub(super) fn shown_part(outcome: &Outcome, wanted: StderrShown, is_told: bool) -> (String, bool) {
    let stderr = end_of_stderr(outcome);
    let marks = REPORTS.iter().chain(is_told.then_some(&LIBRARY_HEADERS));
    let report_start = marks.filter_map(|mark| stderr.find(mark)).min();
    let (before, report) =
        stderr.split_at(report_start.map_or(stderr.len(), |at| stderr[..at].rfind('\n').map_or(0, |end| end + 1)));
    let before = if report.is_empty() { before } else { before.trim_end_matches(['=', '\n']) };
    let shown = match wanted {
        StderrShown::Whole if is_told => before.to_owned(),
        StderrShown::Whole => stderr.clone(),
        _ if report.is_empty() || is_told => text::tail(before, 10),
        _ => format!("{}\n{}", text::tail(before, 5), text::head(report, 12)),
    };
    let shown = shown.trim_start_matches('\n').trim_end().to_owned();
    let is_cut = outcome.whole_stderr.len() > LONGEST_READ || shown != stderr.trim_start_matches('\n').trim_end();
    (shown, is_cut)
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

/// The innermost line of one of `files`, or else of any file. Python's comes last, and any other first.
fn place(stderr: &str, files: &[PathBuf]) -> Option<SourceLine> {
    let in_traceback = |frame: &str| {
        let (file, rest) = frame.trim_start().strip_prefix("File \"")?.rsplit_once("\", line ")?;
        Some(SourceLine { file: file.into(), line: rest.split(',').next()?.parse().ok()? })
    };
    let in_word = |word: &str| {
        let mut parts = word.split(':');
        let (file, line) = (parts.next()?, parts.next()?.parse().ok()?);
        file.rsplit_once('.').filter(|(_, extension)| extension.starts_with(char::is_alphabetic))?;
        Some(SourceLine { file: file.into(), line })
    };
    let frames =
        stderr.lines().rev().filter_map(in_traceback).chain(stderr.split([' ', '\n', '(', ')']).filter_map(in_word));
    let own = |SourceLine { file, line }: SourceLine| {
        // Java names a source after its public class, whatever the user's file is called.
        let is_renamed = |own: &&PathBuf| files::extension(own) == "java" && files::extension(&file) == "java";
        let same = files.iter().find(|own| own.file_name() == file.file_name());
        let renamed = || files.first().filter(is_renamed).filter(|_| is_in_unnamed_package(stderr, &file));
        Some(SourceLine { file: same.or_else(renamed)?.clone(), line })
    };
    frames.clone().find_map(own).or_else(|| frames.clone().next())
}

/// Whether the frames of a Java stack trace that are in `file` are of a class like `Main`, not `java.util.List`.
fn is_in_unnamed_package(stderr: &str, file: &Path) -> bool {
    let frame = stderr.lines().find_map(|frame| Some(frame.split_once(&format!("({}:", file.display()))?.0));
    frame.is_some_and(|method| method.matches('.').count() == 1)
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
                Some("a.py:2"),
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
            let place = place(stderr, &[]).map(|place| format!("{}:{}", place.file.display(), place.line));
            assert_eq!((kind(&cause(stderr).unwrap()).as_str(), place.as_deref()), (expected_kind, expected_place));
        }
    }

    #[test]
    fn a_crash_in_a_library_is_placed_at_the_call() {
        let python =
            "  File \"/x/a.py\", line 4, in <module>\n  File \"/lib/random.py\", line 300, in choice\nIndexError";
        let java = "\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\tat Main.main(Main.java:4)";
        for (stderr, own) in [(python, "/x/a.py"), (java, "/x/mine.java")] {
            assert_eq!(place(stderr, &[own.into()]), Some(SourceLine { file: own.into(), line: 4 }));
        }
    }
}
