//! What the terminal, JSON, JUnit and CSV reports say, and where they may go.

use std::process::Stdio;

use crate::support::{Folder, Ran, assert_snapshot, needs};

/// `mine.sh` passes the first case, and fails each of the others in its own way.
fn mixed() -> Folder {
    let long: String = (1..=40).map(|line| format!("{line}\n")).collect();
    Folder::with(&[
        (
            "mine.sh",
            "#!/bin/sh\nread kind\ncase $kind in\nright) echo 1;;\nwrong) echo debugging >&2; printf '<\\033[2J\\377>\\n';;\nlong) i=0; while [ $((i += 1)) -le 40 ]; do [ $i = 20 ] && echo twenty || echo $i; done;;\ncrash) echo 1; exit 3;;\nesac\n",
        ),
        ("1.in", "right\n"),
        ("1.ans", "1\n"),
        ("2.in", "wrong\n"),
        ("2.ans", "1\n"),
        ("3.in", "long\n"),
        ("3.ans", &long),
        ("4.in", "crash\n"),
        ("4.ans", "1\n"),
    ])
}

#[test]
fn one_run_feeds_every_report() {
    needs!("sh");
    let folder = mixed();
    assert_snapshot!("terminal", folder.judge("test mine.sh --json r.json --junit r.xml").exits(1).text());
    assert_snapshot!("json", folder.read("r.json"));
    assert_snapshot!("junit", folder.read("r.xml"));
}

#[test]
fn a_long_wrong_output_is_kept_whole() {
    needs!("sh");
    let folder = mixed();
    folder.judge("test mine.sh --filter 3").exits(1).says(".judge/mine/3.out");
    assert_eq!(folder.read(".judge/mine/3.out"), folder.read("3.ans").replace("20", "twenty"));
}

#[test]
fn colour_is_for_terminals_and_honours_no_color() {
    needs!("sh");
    let folder = mixed();
    let has_colour = |variables: &[(&str, &str)]| {
        Ran::of(folder.command("test mine.sh").envs(variables.to_vec())).stdout.contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_report_on_stdout_has_it_to_itself_even_after_an_error() {
    needs!("sh");
    let report = Folder::new().report("test cmd:cat", 2);
    assert_eq!((&report["version"], &report["complete"], &report["exit_code"]), (&1.into(), &false.into(), &2.into()));
    mixed().judge("test mine.sh --json - --junit -").exits(2).says("two reports");
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_report_never_replaces_a_source_or_a_case() {
    let folder = mixed();
    folder.write("other.cpp", "// mine\n");
    folder.write("judge.toml", "version = 1\n");
    crate::support::symlink("1.ans", folder.path("link.json")).unwrap();
    for target in ["mine.sh", "other.cpp", "1.in", "1.ans", "judge.toml", "link.json"] {
        let before = folder.read(target);
        folder.judge(&format!("test mine.sh --json {target}")).exits(2).says("will not write");
        assert_eq!(folder.read(target), before);
    }
    for _ in 0..2 {
        folder.judge("test mine.sh --json out/latest").exits(1);
    }
}

#[test]
fn a_reader_who_leaves_does_not_change_the_exit_code() {
    needs!("sh");
    let folder = mixed();
    for (args, code) in
        [("test mine.sh -v", 1), ("test mine.sh --filter 1 --json -", 0), ("list", 0), ("completions bash", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(folder.command(args).stdout(writer).stderr(Stdio::piped()))
            .exits(code)
            .never_says("panicked")
            .never_says("error:");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_not_a_green_run() {
    let folder = mixed();
    folder.judge("test mine.sh --filter 1 --json /dev/full").exits(2).says("No space left");
    Ran::of(folder.command("test mine.sh --filter 1").stdout(std::fs::File::create("/dev/full").unwrap()))
        .exits(2)
        .says("No space left");
}
