//! Reading a failed run for what its author will want to be told.

mod files;
mod source;

use std::path::Path;

use self::files::{OPENINGS, Opened, names_file, opened_files};
use self::source::{Line, first_use, live_lines};
use crate::build::{Program, text_of};
use crate::model::{EmptyAnswers, FileNames, Hint, Problem};
use crate::sandbox::{Ending, Outcome};

/// How runtimes and libraries report `EACCES` and `EPERM`.
#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "ermission denied", "peration not permitted", "PermissionDenied", "EACCES", "EPERM", "AccessDenied", "Cannot fork",
    "No usable temporary directory", "error while loading shared libraries", "cannot open shared object file",
    "UnauthorizedAccessException",
];

/// How they report `ENOENT`.
const MISSING_FILE: &[&str] = &["No such file or directory", "NoSuchFile", "ENOENT"];

/// Other calls that containment refuses as quietly.
#[rustfmt::skip]
const OTHER_CALLS: &[&str] = &[
    "creat(", "mkdir(", "mkstemp(", "tmpfile(", "opendir(", "unlink(", "rename(", "truncate(", "chmod(", "fork(",
    "vfork(", "system(", "popen(", "posix_spawn(", "daemon(", "setsid(", "socket(", "socketpair(", "kill(",
    "prlimit(", "shmget(", "Command::new(", "mkdtemp(", "tmpnam(", "tempfile.", "createTempFile(", "temp_dir(",
];

/// Notes on a failure that containment, or a habit from local testing, may have caused.
pub(super) fn notes(problem: &Problem, program: &Program, outcome: &Outcome) -> Vec<Hint> {
    let live = live_lines(program.source_text(), &program.macros);
    let opened = opened_files(&live);
    let names_file = if problem.uses_files() { None } else { names_file(&live, &opened, &outcome.stderr) };
    let is_explained = problem.uses_files() || names_file.is_some();
    let misses_file = opened.iter().any(Opened::is_users_data)
        || (!is_explained
            && MISSING_FILE.iter().any(|words| outcome.stderr.contains(words))
            && opened.iter().all(|file| Path::new(&file.name).is_relative()));
    let empty_folder = (misses_file && program.runs_in_empty_folder()).then_some(Hint::EmptyFolder);
    let refusal = refusal(&live, outcome, is_explained || empty_folder.is_some()).filter(|_| program.is_contained());
    let recursion = outcome.stderr.contains("\nRecursionError").then_some(Hint::RecursionLimit);
    let no_output = problem.files.output.clone().filter(|_| outcome.output.is_empty()).map(Hint::OutputBelongsIn);
    let memory = problem.limits.of(program.language.as_deref()).memory;
    let static_data = (outcome.ending == Ending::Signalled(libc::SIGSEGV)).then(|| program.static_size()).flatten();
    let static_data = static_data.filter(|size| *size > memory).map(Hint::StaticData);
    [names_file, empty_folder, refusal, recursion, no_output, static_data].into_iter().flatten().collect()
}

/// For a run that printed nothing, and is not compared with anything.
pub(crate) fn files_in_place_of_streams(problem: &Problem, program: &Program) -> Option<Hint> {
    let live = live_lines(program.source_text(), &program.macros);
    names_file(&live, &opened_files(&live), "").filter(|_| !problem.uses_files())
}

/// What to say where every answer is empty. A checker or an interactor may well need none.
pub(crate) fn empty_answers(problem: &Problem) -> Option<EmptyAnswers> {
    let source = problem.reference.as_ref().and_then(|spec| spec.path()).map(text_of).unwrap_or_default();
    let live = live_lines(&source, &["ONLINE_JUDGE".into()]);
    let names = match names_file(&live, &opened_files(&live), "") {
        Some(Hint::NamesFile { names, .. }) => names,
        _ => FileNames::default(),
    };
    (problem.checker.is_none() && problem.interactor.is_none()).then_some(EmptyAnswers(names))
}

fn refusal(live: &[Line<'_>], outcome: &Outcome, files_are_explained: bool) -> Option<Hint> {
    if outcome.ending == Ending::Signalled(libc::SIGSYS) || DENIALS.iter().any(|words| outcome.stderr.contains(words)) {
        return Some(Hint::ContainmentRefused);
    }
    let opening = || first_use(live, OPENINGS).filter(|_| !files_are_explained);
    let (line, call) = first_use(live, OTHER_CALLS).or_else(opening)?;
    Some(Hint::ForbiddenCall { line, call: call.trim_end_matches(['(', ' ', '"', '.']) })
}
