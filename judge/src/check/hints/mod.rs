//! Reading a failed run for what its author will want to be told.
//!
//! A hint needs a sign in the run itself. The source only adds the line and the file's name.

mod files;
mod source;

use std::path::Path;

use self::files::{OPENINGS, Opened, names_file, opened_files};
use self::source::{Line, first_use, live_lines};
use crate::build::{Program, text_of};
use crate::model::{EmptyAnswers, FileNames, Hint, Problem};
use crate::platform::Fault;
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

/// How interpreters say that they found no module of some name.
const MISSING_MODULE: &[&str] = &["ModuleNotFoundError", "Cannot find module"];

/// Where a call that fails only returns a number, which few programs look at.
const QUIET_LANGUAGES: [&str; 2] = ["c", "cpp"];

/// Their other calls that containment refuses.
#[rustfmt::skip]
const OTHER_CALLS: &[&str] = &[
    "creat(", "mkdir(", "mkstemp(", "tmpfile(", "opendir(", "unlink(", "rename(", "truncate(", "chmod(", "fork(",
    "vfork(", "system(", "popen(", "posix_spawn(", "daemon(", "setsid(", "socket(", "socketpair(", "kill(",
    "prlimit(", "shmget(", "mkdtemp(",
];

/// Notes on a failure that containment, or a habit from local testing, may have caused.
pub(super) fn notes(problem: &Problem, program: &Program, outcome: &Outcome) -> Vec<Hint> {
    let live = live_lines(program.source_text(), &program.macros);
    let says = |marks: &[&str]| marks.iter().any(|words| outcome.stderr.contains(words));
    let is_refused = outcome.ending.is(Fault::Refused) || says(DENIALS);
    let is_mute = outcome.output.is_empty() && matches!(outcome.ending, Ending::Exited(_));
    let is_deaf = !outcome.has_read && problem.interactor.is_none();
    // One that read its input, and then printed something or crashed, was not looking for files.
    let may_want_files = is_refused || says(MISSING_FILE) || is_deaf || (is_mute && outcome.succeeded());
    let opened = if may_want_files { opened_files(&live) } else { Vec::new() };
    let names_file = (may_want_files && !problem.uses_files()).then(|| names_file(&live, &opened, &outcome.stderr));
    let names_file = names_file.flatten();
    let is_explained = problem.uses_files() || names_file.is_some();
    let misses_file = opened.iter().any(Opened::is_users_data)
        || (!is_explained && says(MISSING_FILE) && opened.iter().all(|file| Path::new(&file.name).is_relative()));
    let empty_folder = (misses_file && program.runs_in_empty_folder()).then_some(Hint::EmptyFolder);
    let is_quiet = program.language.as_deref().is_some_and(|language| QUIET_LANGUAGES.contains(&language));
    let refusal = if is_refused {
        Some(Hint::ContainmentRefused)
    } else if says(MISSING_MODULE) {
        Some(Hint::MissingModule)
    } else {
        forbidden_call(&live, is_explained || empty_folder.is_some()).filter(|_| is_quiet && (is_mute || is_deaf))
    };
    let refusal = refusal.filter(|_| program.is_contained());
    let recursion = outcome.stderr.contains("\nRecursionError").then_some(Hint::RecursionLimit);
    let no_output = problem.files.output.clone().filter(|_| outcome.output.is_empty()).map(Hint::OutputBelongsIn);
    let memory = problem.limits.of(program.language.as_deref()).memory;
    let static_data = outcome.ending.is(Fault::BadAccess).then(|| program.static_size()).flatten();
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

fn forbidden_call(live: &[Line<'_>], files_are_explained: bool) -> Option<Hint> {
    let opening = || first_use(live, OPENINGS).filter(|_| !files_are_explained);
    let (line, call) = first_use(live, OTHER_CALLS).or_else(opening)?;
    Some(Hint::ForbiddenCall { line, call: call.trim_end_matches(['(', ' ', '"', '.']) })
}
