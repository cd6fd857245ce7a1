//! The `generator` command, through its real binary.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use gavel_generator::Options;
use insta::assert_snapshot;
use tempfile::tempdir;

use crate::text::utf16;
use crate::{TURRET, case, growing, spec, styled};

pub(crate) struct Outcome {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_generator"));
    command.current_dir(folder).args(arguments).env("NO_COLOR", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn fed(folder: &Path, arguments: &[&str], stdin: &[u8]) -> Outcome {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub(crate) fn run(folder: &Path, arguments: &[&str]) -> Outcome {
    fed(folder, arguments, b"")
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn prints_the_case_that_the_library_generates() {
    let (folder, turret) = (tempdir().unwrap(), spec(TURRET));
    for (arguments, expected) in [
        (&["--seed", "42"][..], case(&turret, &Options::default(), 42, 0)),
        (&["turret", "--seed", "1", "--index", "9", "--growing", "--edition", "3"], case(&turret, &growing(), 1, 9)),
        (
            &["--seed", "2", "--style", "rim", "--set", "K=3"],
            case(&turret.narrowed("K=3").unwrap(), &styled("rim"), 2, 0),
        ),
    ] {
        let outcome = run(folder.path(), arguments);
        assert_eq!((outcome.code, outcome.stdout.as_str(), outcome.stderr.as_str()), (0, expected.text(), ""));
    }
}

#[test]
fn without_a_seed_it_tells_the_one_it_chose() {
    let folder = tempdir().unwrap();
    let first = run(folder.path(), &[]);
    let seed = first.stderr.trim().strip_prefix("using --seed ").unwrap();
    assert_eq!(run(folder.path(), &["--seed", seed]).stdout, first.stdout);
}

#[test]
fn every_bundled_problem_is_built_in() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases");
    let empty = tempdir().unwrap();
    for name in names_in(&cases).iter().filter(|name| cases.join(name).join("input.spec").exists()) {
        let from_file = run(&cases, &[&format!("{name}/input.spec"), "--seed", "3"]);
        assert_eq!((from_file.code, from_file.stdout), (0, run(empty.path(), &[name, "--seed", "3"]).stdout));
    }
}

#[test]
fn writes_a_folder_of_numbered_cases() {
    let folder = tempdir().unwrap();
    assert_eq!(run(folder.path(), &["--seed", "5", "--index", "9", "--count", "2", "--out", "새 cases/a"]).code, 0);
    let out = folder.path().join("새 cases/a");
    assert_eq!(names_in(&out), ["009.in", "010.in"]);
    assert_eq!(fs::read_to_string(out.join("010.in")).unwrap(), case(&spec(TURRET), &Options::default(), 5, 10).text());
    assert_eq!(run(&out, &["--validate", "009.in", "010.in"]).stdout, "2 of 2 valid\n");
}

#[test]
fn a_changed_input_is_not_left_beside_its_old_answer() {
    let folder = tempdir().unwrap();
    let write = |seed| run(folder.path(), &["--seed", seed, "--out", "."]);
    write("1");
    fs::write(folder.path().join("000.ans"), "9\n").unwrap();
    let before = fs::read(folder.path().join("000.in")).unwrap();
    assert_eq!((write("1").code, write("2").code), (0, 2));
    assert_eq!(fs::read(folder.path().join("000.in")).unwrap(), before);
}

#[test]
fn takes_files_as_people_save_them() {
    let folder = tempdir().unwrap();
    let save = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    save("내 문제.SPEC", &utf16("\u{feff}N:\u{a0}1..3\r\nA[N]:\t1..9 \r\n\r\n", u16::to_le_bytes));
    save("shell.in", &utf16("\u{feff}2\r\n1 2\r\n", u16::to_le_bytes));
    save("web.in", "\u{feff}2\n1\u{a0}2".as_bytes());
    let outcome = fed(folder.path(), &["내 문제.SPEC", "--validate", "shell.in", "web.in", "-"], b"1\r\n5");
    assert_eq!((outcome.code, outcome.stdout.as_str(), outcome.stderr.as_str()), (0, "3 of 3 valid\n", ""));
}

#[test]
fn reports_every_invalid_file() {
    let folder = tempdir().unwrap();
    let files = [
        ("good", &b"1 2\n"[..]),
        ("tab", b"1\t2\n"),
        ("space", b"1 2 \n"),
        ("blank", b"1 2\n\n"),
        ("range", b"1 10\n"),
        ("binary", b"\xff1\n"),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let arguments = [&["--spec", "a: 1..9, b: 1..9", "--validate"], &files.map(|(name, _)| name)[..]].concat();
    let outcome = run(folder.path(), &arguments);
    assert_eq!(outcome.code, 1);
    assert_snapshot!(outcome.stderr + &outcome.stdout);
}

#[test]
#[cfg(unix)]
fn wrong_calls_exit_with_2() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let calls = [
        &["turet"][..],
        &["missing.spec"],
        &["--spec", "missing.spec"],
        &["N: 1..9"],
        &["--spec", "N: 1..M"],
        &["--count", "2"],
        &["--edition", "2"],
        &["--set", "K=0"],
        &["--index", "18446744073709551615", "--count", "2", "--out", "o"],
        &["--seed", "1", "--out", "file/cases"],
        &["--validate", "missing.in", "."],
    ];
    let entry = |arguments: &[&str]| {
        let outcome = run(folder.path(), arguments);
        assert_eq!(outcome.code, 2, "{arguments:?}");
        // The list of problems is not this test's to pin.
        let lines = outcome.stderr.lines().filter(|line| !line.starts_with("the built-in problems are"));
        format!("$ generator {}\n{}\n\n", arguments.join(" "), lines.collect::<Vec<_>>().join("\n"))
    };
    assert_snapshot!(calls.map(entry).concat());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = tempdir().unwrap();
    let mut child = command(folder.path(), &["--spec", "A[1e5]: 1e9", "--seed", "1"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_ends_it_with_a_message() {
    let folder = tempdir().unwrap();
    let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let output = command(folder.path(), &["--seed", "1"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: cannot write to stdout: No space left"));
}
