//! Executables, scripts and `cmd:` commands.

use std::process::Command;

use super::desk::{Desk, Judged, needs_containment};
use crate::support::{Ran, SUM, needs};

const ADD: &str = "#!/bin/sh\nread a b\necho $((a + b))\n";

#[test]
fn an_executable_runs_even_if_it_is_named_like_an_answer() {
    let desk = Desk::new();
    desk.compile(SUM, "a.out", &[]);
    desk.gets("AC", "a.out");
    desk.gets("AC", "cmd:./a.out");
}

#[test]
fn a_script_runs_by_its_first_line() {
    let desk = Desk::new();
    desk.write("내 풀이", ADD);
    desk.gets("AC", "'내 풀이'");
    desk.write("windows.sh", ADD.replace('\n', "\r\n"));
    desk.judge("test windows.sh").exits(2).says("#! line");
}

#[test]
fn a_scripts_first_line_opens_no_file() {
    needs_containment!();
    let desk = Desk::new();
    desk.write("private/canary", "3");
    desk.write("script", format!("#!/bin/cat {}\n", desk.path("private/canary").display()));
    desk.gets("RE", "script").says("Permission denied");
}

#[test]
fn a_command_may_have_relative_paths_pipes_and_variables() {
    let desk = Desk::new();
    desk.write("my tools/add.sh", ADD);
    desk.write("add.sh", ADD);
    for command in ["./add.sh", "sh add.sh", r#"sh "my tools/add.sh""#, "cat | ./add.sh | cat", "A=3 printenv A"] {
        desk.gets("AC", &format!("'cmd:{command}'"));
    }
    desk.gets("AC", "'cmd:echo $((ONLINE_JUDGE + 2))' --no-sandbox");
    desk.judge("test 'cmd:no-such-tool x'").exits(2).says("`no-such-tool` was not found");
    desk.judge("test 'sh add.sh'").exits(2).says("'cmd:sh add.sh'");
}

#[test]
fn a_version_managers_shim_is_asked_once_and_then_passed_by() {
    needs!("python3");
    let desk = Desk::new();
    let real = Ran::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).stdout;
    let (real, log) = (real.trim(), desk.path(".manager/log"));
    // Like pyenv's, it works only with files that a submission cannot reach.
    let shim = format!("#!/bin/sh\nprintf x >>{log:?} && exec {real:?} \"$@\"\n");
    desk.write(".manager/shims/python3", &shim);
    desk.write("2.in", "");
    desk.write("2.ans", "3");
    desk.write("main.py", "print(3)");
    desk.write("by-env", "#!/usr/bin/env python3\nprint(3)\n");
    desk.write("by-shell", "#!/bin/sh\npython3 -c 'print(3)'\n");
    let mut programs = ["main.py", "by-env", "by-shell", "'cmd:python3 main.py'", "'cmd:cat | python3 main.py'"]
        .map(String::from)
        .to_vec();
    // The same interpreter under its other name, such as python3.12.
    let other = std::fs::canonicalize(real).unwrap().file_name().unwrap().to_str().unwrap().to_owned();
    desk.write(&format!(".manager/shims/{other}"), &shim);
    programs.push(format!("'cmd:{other} main.py'"));

    let path = format!("{}:{}", desk.path(".manager/shims").display(), std::env::var("PATH").unwrap());
    for program in programs {
        desk.write(".manager/log", "");
        Ran::of(desk.command(&format!("test {program} --json -")).env("PATH", &path)).has_verdict("AC");
        assert_eq!(desk.read(".manager/log"), "x", "{program}");
    }
}
