//! `judge init`.

use std::fs;

use crate::support::{Folder, Ran, needs};

#[test]
fn every_command_that_it_suggests_works() {
    let folder = Folder::new();
    let said = folder.judge("init sums").exits(0).stdout;
    folder.judge("test").exits(0).says("3 of 3 cases passed");

    let commands: Vec<&str> = said.lines().filter_map(|line| line.strip_prefix("  judge ")).collect();
    let [generate, test, verify, stress] = commands[..] else { panic!("{said}") };
    folder.judge(generate).exits(0).says("20 written");
    folder.judge(test).exits(0).says("23 of 23 cases passed");
    folder.judge(verify).exits(0).never_says("warn");
    // The least list whose best run is below zero.
    assert_eq!(folder.report(stress, 1)["runs"][0]["counterexample"]["input"], "1\n-1\n");
}

#[test]
fn each_kind_of_problem_starts_sound() {
    needs!("python3");
    for (flags, wrong, smallest) in [
        ("--checker --subtasks", "empty-run.c", "1\n-1\n"),
        ("--interactive", "counts-up.c", "12 11\n"),
        ("--interactive --subtasks --language python", "counts-up.py", "12 11\n"),
    ] {
        let folder = Folder::new();
        folder.judge(&format!("init p {flags}")).exits(0);
        folder.judge("generate").exits(0);
        let verified = folder.judge("verify").exits(0).never_says("warn");
        assert_eq!(verified.stdout.contains("of 100 points"), flags.contains("--subtasks"));
        let found = folder.report(&format!("stress cases/p/submissions/wrong_answer/{wrong} --no-fix"), 1);
        assert_eq!(found["runs"][0]["counterexample"]["input"], smallest);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn with_no_c_compiler_it_is_in_python() {
    needs!("python3");
    let folder = Folder::new();
    let python = Ran::of(std::process::Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    fs::create_dir(folder.path("bin")).unwrap();
    crate::support::symlink(python.stdout.trim(), folder.path("bin/python3")).unwrap();
    Ran::of(folder.command("init sums").env("PATH", folder.path("bin"))).exits(0).says("reference.py");
    folder.judge("verify").exits(0).says("all 2 get the verdicts of their folders");
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn judge_toml_keeps_every_byte_however_it_was_saved() {
    let text = "# 내 문제\n[problems.old]   # mine\nlimits = {time='3s'}";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [text.into(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into_bytes(), utf16] {
        let folder = Folder::new();
        folder.write("real.toml", &saved);
        crate::support::symlink("real.toml", folder.path("judge.toml")).unwrap();
        folder.judge("init 합.2 --language c").exits(0);
        let now = fs::read(folder.path("real.toml")).unwrap();
        assert!(now.starts_with(&saved));
        let count = |byte: u8| now.iter().filter(|own| **own == byte).count();
        assert_eq!(count(b'\r'), if saved.contains(&b'\r') { count(b'\n') } else { 0 });
        folder.judge("show 합.2").exits(0).says("# The best run");
    }
}

#[test]
fn from_a_subfolder_it_adds_to_the_judge_toml_above() {
    let folder = Folder::with(&[("judge.toml", "version = 1\n"), ("notes/a.txt", "")]);
    Ran::of(folder.command("init sums --language c").current_dir(folder.path("notes"))).exits(0);
    assert!(folder.has("cases/sums/input.spec") && !folder.has("notes/judge.toml"));
}

#[test]
fn a_refusal_changes_nothing() {
    for (config, name, message) in [
        ("[problems.sums]\n", "sums", "has a problem `sums` already"),
        ("version = 1\n", "mine", "cases/mine exists already"),
        ("problems = { old = {} }\n", "sums", "cannot add [problems.sums]"),
        ("verison = 1\n", "sums", "judge.toml:1"),
        ("", "../up", "cannot name a problem"),
        ("", "'a\"b'", "cannot name a problem"),
        ("", "''", "cannot name a problem"),
    ] {
        let folder = Folder::with(&[("judge.toml", config), ("cases/mine/statement.md", "Mine")]);
        folder.judge(&format!("init {name} --language c")).exits(2).says(message);
        assert_eq!([folder.read("judge.toml"), folder.read("cases/mine/statement.md")], [config, "Mine"]);
        assert_eq!(walkdir::WalkDir::new(folder.path("")).min_depth(1).into_iter().count(), 4);
    }
}
