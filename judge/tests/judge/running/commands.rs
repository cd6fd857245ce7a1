//! Executables, scripts and `cmd:` commands.

use std::process::Command;

use super::user::{Judged, User, needs_containment};
use crate::support::{Ran, SUM, needs};

const ADD: &str = "#!/bin/sh\nread a b\necho $((a + b))\n";

#[test]
fn an_executable_runs_even_if_it_is_named_like_an_answer() {
    let user = User::new();
    user.compile(SUM, "a.out", &[]);
    user.gets("AC", "a.out");
    user.gets("AC", "cmd:./a.out");
}

#[test]
fn a_script_runs_by_its_first_line() {
    let user = User::new();
    user.write("내 풀이", ADD);
    user.gets("AC", "'내 풀이'");
    user.write("windows.sh", ADD.replace('\n', "\r\n"));
    user.judge("test windows.sh").exits(2).says("#! line");
}

#[test]
fn a_scripts_first_line_opens_no_file() {
    needs_containment!();
    let user = User::new();
    user.write("private/canary", "3");
    user.write("script", format!("#!/bin/cat {}\n", user.path("private/canary").display()));
    user.gets("RE", "script").says("Permission denied");
}

#[test]
fn a_command_may_have_relative_paths_pipes_and_variables() {
    let user = User::new();
    user.write("my tools/add.sh", ADD);
    user.write("add.sh", ADD);
    for command in ["./add.sh", "sh add.sh", r#"sh "my tools/add.sh""#, "cat | ./add.sh | cat", "A=3 printenv A"] {
        user.gets("AC", &format!("'cmd:{command}'"));
    }
    user.gets("AC", "'cmd:echo $((ONLINE_JUDGE + 2))' --no-sandbox");
    user.judge("test 'cmd:no-such-tool x'").exits(2).says("`no-such-tool` was not found");
    user.judge("test 'sh add.sh'").exits(2).says("'cmd:sh add.sh'");
}

#[test]
fn a_version_managers_shim_is_asked_once_and_then_passed_by() {
    needs!("python3");
    let user = User::new();
    let real = Ran::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).stdout;
    let (real, log) = (real.trim(), user.path(".manager/log"));
    // Like pyenv's, it works only with files that a submission cannot reach.
    let shim = format!("#!/bin/sh\nprintf x >>{log:?} && exec {real:?} \"$@\"\n");
    user.write(".manager/shims/python3", &shim);
    user.write("2.in", "");
    user.write("2.ans", "3");
    user.write("main.py", "print(3)");
    user.write("by-env", "#!/usr/bin/env python3\nprint(3)\n");
    user.write("by-shell", "#!/bin/sh\npython3 -c 'print(3)'\n");
    let mut programs = ["main.py", "by-env", "by-shell", "'cmd:python3 main.py'", "'cmd:cat | python3 main.py'"]
        .map(String::from)
        .to_vec();
    // The same interpreter under its other name, such as python3.12.
    let other = gavel_judge::session::Real::real(std::path::Path::new(&real))
        .unwrap()
        .file_name()
        .unwrap()
        .to_str()
        .unwrap()
        .to_owned();
    user.write(&format!(".manager/shims/{other}"), &shim);
    programs.push(format!("'cmd:{other} main.py'"));

    let path = format!("{}:{}", user.path(".manager/shims").display(), std::env::var("PATH").unwrap());
    for program in programs {
        user.write(".manager/log", "");
        Ran::of(user.command(&format!("test {program} --json -")).env("PATH", &path)).has_verdict("AC");
        assert_eq!(user.read(".manager/log"), "x", "{program}");
    }
}
