//! `judge run`.

use super::running::script_in;
use crate::support::{Folder, SUM};

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn stdout_is_the_programs_alone_and_the_rest_goes_to_stderr() {
    let folder =
        Folder::with(&[("mine", "#!/bin/sh\necho thinking >&2; cat; printf '\\033[1m'"), ("in.txt", "1 2\r\n")]);
    for script in [
        "judge run mine in.txt",
        "judge run mine <in.txt",
        "cat in.txt | judge run mine /dev/stdin",
        "judge run mine - <in.txt",
    ] {
        let ran = script_in(&folder, &["sh"], script).exits(0);
        assert_eq!(ran.stdout, "1 2\n\x1b[1m");
        assert!(ran.stderr.starts_with("thinking\nmine  ok  ") && ran.stderr.contains(" CPU, "), "{}", ran.stderr);
    }
    folder.judge("run mine missing.txt").exits(2).says("cannot read missing.txt");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn every_bad_ending_is_exit_1() {
    let folder = Folder::with(&[("bad.c", "not C")]);
    for (args, verdict) in [
        ("bad.c", "CE"),
        ("'cmd:echo partial; exit 3'", "RE"),
        ("'cmd:seq 1e12 1e13 >/dev/null' --time-limit 50ms", "TLE"),
        ("'cmd:seq 1000000' --output-limit 1k", "OLE"),
        ("'cmd:head -c 99m /dev/zero | tail -c 99m' --memory-limit 30m", "MLE"),
    ] {
        let ran = folder.judge(&format!("run {args}")).exits(1);
        assert!(ran.stderr.contains(&format!("  {verdict}")), "{}", ran.stderr);
        assert_eq!(ran.stdout == "partial\n", verdict == "RE");
    }
}

#[test]
fn it_has_the_problems_limits_where_there_is_one_and_needs_none() {
    let config = "[problems.a]\nlimits = { output = '2b' }\ninteractor = 'not-written-yet.cpp'\n[problems.b]";
    let folder = Folder::with(&[("judge.toml", config), ("cases/a/1.in", ""), ("cases/b/1.in", "")]);
    folder.judge("run 'cmd:echo long' -p a").exits(1).says("OLE");
    folder.judge("run 'cmd:echo long'").exits(0);
    folder.judge("run 'cmd:echo long' --save").exits(2).says("choose a problem");
}

#[test]
fn saving_adds_a_case_or_a_missing_answer_and_replaces_nothing() {
    let folder = Folder::with(&[("sum.c", SUM), ("mine.txt", "1 2\n"), ("1.in", "5 5\n"), ("bad.txt", "x\n")]);
    folder.judge("run sum.c mine.txt --save").exits(0).says("with this output as its answer");
    folder.judge("run sum.c 1.in --save").exits(0);
    folder.judge("run 'cmd:echo 0' 1.in --save").exits(0).says("keeps its answer");
    assert_eq!(folder.read("1.ans"), "10\n");
    folder.judge("test sum.c").exits(0).says("2 of 2");
    folder.judge("run sum.c bad.txt --save").exits(1).says("write its answer to found/");
    folder.judge("test sum.c").exits(2).says("input     x");
}

#[test]
fn a_program_with_its_own_files_is_told_the_flags() {
    let source = SUM.replace("long long a, b;", r#"freopen("a.out", "w", stdout); long long a, b;"#);
    let folder = Folder::with(&[("sum.c", &source), ("1.in", "1 2\n")]);
    folder.judge("run sum.c 1.in").says("--output-file a.out");
    assert_eq!(folder.judge("run sum.c 1.in --output-file a.out").exits(0).stdout, "3\n");
}

#[cfg(unix)]
#[test]
fn what_is_typed_is_answered_line_by_line_and_can_be_saved() {
    use std::fs::File;
    use std::io::Write;

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    use super::running::Running;

    let folder = Folder::with(&[("mine", "#!/bin/sh\nwhile read n; do echo saw $n >&2; echo got $n; done")]);
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let terminal = File::open(ptsname(&keyboard, Vec::new()).unwrap().to_str().unwrap()).unwrap();
    let (judge, mut keyboard) = (Running::of(folder.command("run mine --save").stdin(terminal)), File::from(keyboard));
    judge.until("Ctrl-D");
    for number in 1..=2 {
        writeln!(keyboard, "{number}").unwrap();
        assert_eq!(judge.until("got"), format!("saw {number}\ngot {number}\n"));
    }
    keyboard.write_all(b"\x04").unwrap();
    let (code, said) = judge.end();
    let saved = said.split([' ', ',']).find(|word| word.starts_with("found/")).unwrap();
    assert_eq!((code, folder.read(saved)), (Some(0), "1\n2\n".into()));
    assert_eq!(folder.read(&saved.replace(".in", ".ans")), "got 1\ngot 2\n");
}
