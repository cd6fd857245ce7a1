//! The binary: its flags, its exit codes, and the examples in its manual.

#[cfg(unix)]
use std::{fs, path::Path, process::Command};

use crate::support::{SAMPLE_1, SAMPLE_2, command, solver};

#[test]
fn turret_is_the_default() {
    assert_eq!(solver(&[], SAMPLE_1), (0, "17\n".into(), "".into()));
    assert_eq!(solver(&["turret"], SAMPLE_2), (0, "12\n".into(), "".into()));
}

/// Scripts and reports refer to mistakes by name, so a name may never change.
#[test]
fn mistakes_are_listed() {
    let lists = gavel_solver::Problem::all()
        .iter()
        .map(|problem| format!("# {}\n{}", problem.name(), solver(&[problem.name(), "--list-mistakes"], "").1));
    insta::assert_snapshot!(lists.collect::<String>());
}

#[test]
fn help() {
    insta::assert_snapshot!(solver(&["--help"], "").1);
}

#[test]
fn bad_calls_exit_2_with_a_message_and_no_output() {
    let calls = [
        ("", "4 4\n"),
        ("turet", ""),
        ("case.in", ""),
        ("--mistake shell-hit-attacker --serve", ""),
        ("--explain --svg", SAMPLE_1),
        ("--explain --mistake last-turret", SAMPLE_1),
        ("--turns 1..2", SAMPLE_1),
        ("--explain --turns 0..2", SAMPLE_1),
        ("--explain --turns 3..2", SAMPLE_1),
        ("--explain --turns 1-2", SAMPLE_1),
        ("hanoi-count --explain --turns 1", "3"),
        ("hanoi-count --svg", "3"),
        ("hanoi-path --svg --from AAAAAAAA --to BBBBBBBB", ""),
        ("hanoi-path --from A", ""),
        ("--from A --to B", ""),
        ("--check a b c", ""),
    ];
    let messages = calls.map(|(call, input)| {
        let (code, stdout, stderr) = solver(&call.split_whitespace().collect::<Vec<_>>(), input);
        assert_eq!((code, stdout.as_str()), (2, ""), "{call}");
        let message = stderr.split("\n\n").next().unwrap().trim_end().to_owned();
        format!("{}\n{message}\n", format!("$ solver {call}").trim_end())
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["hanoi-moves"], "20").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command(&[], SAMPLE_1).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: cannot write the output: No space left"));
}

#[cfg(unix)]
#[test]
fn the_manual_shows_what_its_commands_print() {
    let manual = fs::read_to_string(crate::support::repository().join("docs/problems.md")).unwrap();
    let blocks = manual.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    let binaries = Path::new(env!("CARGO_BIN_EXE_solver")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap();
        let output = Command::new("sh")
            .args(["-c", line])
            .env("PATH", &path)
            .current_dir(crate::support::repository())
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), shown, "{line}");
    }
}
