//! Short ways to call the solver, and the stored cases.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use gavel_solver::{Problem, Task};

pub(crate) const SAMPLE_1: &str = "4 4 1\n0 1 4 4\n8 0 10 13\n8 0 11 26\n0 0 0 0\n";
pub(crate) const SAMPLE_2: &str = "4 4 3\n6 8 0 1\n0 0 0 0\n0 0 0 0\n0 0 8 0\n";

/// What the library writes, or its error.
pub(crate) fn attempt(
    problem: &str,
    task: &Task,
    input: impl AsRef<[u8]>,
) -> Result<String, String> {
    let mut out = Vec::new();
    Problem::named(problem)
        .unwrap()
        .run(task, input.as_ref(), &mut out)
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

/// The right answer, without its last line end.
pub(crate) fn answer(problem: &str, input: &str) -> String {
    attempt(problem, &Task::Answer, input)
        .unwrap()
        .trim_end()
        .to_owned()
}

/// The answer under a mistake, without its last line end.
pub(crate) fn mistaken(problem: &str, mistake: &str, input: &str) -> String {
    let mistake = Problem::named(problem).unwrap().mistake(mistake).unwrap();
    attempt(problem, &Task::Mistaken(mistake), input)
        .unwrap()
        .trim_end()
        .to_owned()
}

/// The case of hanoi-distance or hanoi-path between two words of letters.
pub(crate) fn journey(start: &str, goal: &str) -> String {
    format!("{}\n{start}\n{goal}\n", start.len())
}

/// The binary, ready to run with `input` on its standard input.
pub(crate) fn command(args: &[&str], input: impl AsRef<[u8]>) -> Command {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
    command
        .args(args)
        .stdin(stdin)
        .env("COLUMNS", "100")
        .env("NO_COLOR", "1");
    command
}

/// The binary's exit code, standard output and standard error.
pub(crate) fn solver(args: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command(args, input).output().unwrap();
    (
        status.code().unwrap(),
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
    )
}

pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) input: String,
    /// Without its last line end.
    pub(crate) answer: String,
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A problem's samples and edge cases, from the shortest input.
pub(crate) fn stored_cases(problem: &str) -> Vec<Case> {
    let folder = repository().join("cases").join(problem);
    let files = ["sample", "edge"]
        .into_iter()
        .flat_map(|group| fs::read_dir(folder.join(group)).unwrap());
    let mut cases: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| Case {
            name: path.file_stem().unwrap().to_string_lossy().into_owned(),
            input: fs::read_to_string(&path).unwrap(),
            answer: fs::read_to_string(path.with_extension("ans"))
                .unwrap()
                .trim_end()
                .to_owned(),
        })
        .collect();
    cases.sort_by_key(|case| (case.input.len(), case.name.clone()));
    assert!(!cases.is_empty());
    cases
}
