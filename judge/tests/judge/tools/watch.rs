//! `--watch`.

use std::fs;

use super::running::Running;
use crate::support::{Folder, needs};

const ECHO: &str = "#!/bin/sh\nread word; echo $word\n";
const SILENT: &str = "#!/bin/sh\n";

/// Waits for the next round, which has to say all of these.
#[track_caller]
fn round(judge: &Running, words: &[&str]) {
    let said = judge.until("Watching for changes");
    assert!(words.iter().all(|words| said.contains(words)), "{words:?} are not all in:\n{said}");
}

/// Saves a file as careful editors do.
fn save(folder: &Folder, name: &str, contents: &str) {
    folder.write(".swap", contents);
    fs::rename(folder.path(".swap"), folder.path(name)).unwrap();
}

#[test]
fn it_follows_the_source_and_its_headers_through_a_compile_error() {
    let source = "#include <stdio.h>\n#include \"../lib/number.h\"\nint main(void) { printf(\"%d\\n\", NUMBER); }\n";
    let folder = Folder::with(&[("1.in", "\n"), ("1.ans", "7\n"), ("a/a.c", source), ("lib/other.h", "")]);
    let judge = Running::start(&folder, "test a/a.c --watch");
    round(&judge, &["CE"]);
    save(&folder, "lib/number.h", "#define NUMBER 6\n");
    round(&judge, &["lib/number.h changed", "WA"]);
    save(&folder, "a/a.c", &source.replace("NUMBER", "NUMBER + 1"));
    round(&judge, &["a/a.c changed", "AC"]);
    assert_eq!(judge.interrupt().0, Some(if cfg!(windows) { 1 } else { 130 }));
}

#[test]
fn it_follows_imported_modules() {
    needs!("python3");
    let source = "from lib.number import NUMBER\nprint(NUMBER)\n";
    let folder =
        Folder::with(&[("t/1.in", "\n"), ("t/1.ans", "7\n"), ("a.py", source), ("lib/number.py", "NUMBER = 6")]);
    let judge = Running::start(&folder, "test a.py --cases t --watch");
    round(&judge, &["WA"]);
    save(&folder, "lib/number.py", "NUMBER = 7");
    round(&judge, &["lib/number.py changed", "AC"]);
}

#[test]
fn it_follows_the_cases_and_the_set_up_through_errors() {
    needs!("sh");
    let folder = Folder::with(&[("judge.toml", "[problems.p"), ("cases/p/1.in", "5\n"), ("cases/p/1.ans", "5\n")]);
    let judge = Running::start(&folder, "test echo.sh --watch");
    round(&judge, &["error: judge.toml:1"]);
    save(&folder, "judge.toml", "[problems.p]\n");
    round(&judge, &["there is no file echo.sh"]);
    save(&folder, "echo.sh", ECHO);
    round(&judge, &["1 of 1"]);
    save(&folder, "cases/p/2.in", "6\n");
    round(&judge, &["2.in has no answer"]);
    save(&folder, "cases/p/2.ans", "6\n");
    round(&judge, &["2 of 2"]);
    save(&folder, "cases/p/input.spec", "N: 1..");
    round(&judge, &["error:", "input.spec"]);
    save(&folder, "cases/p/input.spec", "N: 1..9");
    round(&judge, &["2 of 2"]);
    fs::remove_file(folder.path("cases/p/1.in")).unwrap();
    round(&judge, &["no input goes with"]);
    fs::remove_file(folder.path("cases/p/1.ans")).unwrap();
    round(&judge, &["1 of 1"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn its_own_writes_and_mere_reads_start_no_round() {
    let config = "[problems.p]\nfolder = '.'\nreference = 'long.sh'\n";
    let long = "#!/bin/sh\nseq 100\n";
    let folder = Folder::with(&[("judge.toml", config), ("1.in", "5\n"), ("1.ans", "5\n"), ("long.sh", long)]);
    let judge = Running::start(&folder, "test --watch --json r.json --html r.html");
    round(&judge, &["WA"]);
    assert!(["1.ans.new", "r.json", "r.html", ".judge"].iter().all(|name| folder.has(name)));
    assert_eq!(folder.read("long.sh"), long);
    for unrelated in ["target/debug/1.in", "notes.md", "other.c", ".long.sh.swp"] {
        folder.write(unrelated, "x");
    }
    // A round for any of those would come first, or name more files.
    folder.write("long.sh", ECHO);
    round(&judge, &["--- long.sh changed ---", "AC"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGINT")]
fn a_save_during_a_round_is_not_lost_and_ctrl_c_ends_a_round() {
    let folder = Folder::with(&[("1.in", "5\n"), ("1.ans", "5\n")]);
    // Each round lasts until it has taken this file.
    folder.write("a.sh", format!("#!/bin/sh\nuntil rm {} 2>/dev/null; do :; done\n", folder.path(".go").display()));
    let judge = Running::start(&folder, "test a.sh --watch --time-limit 30s --no-sandbox");
    judge.until("1 case");
    save(&folder, "1.in", "6\n");
    folder.write(".go", "");
    round(&judge, &["WA"]);
    judge.until("1.in changed");
    let (code, said) = judge.interrupt();
    assert_eq!((code, said.matches("interrupted").count()), (Some(130), 1), "{said}");
}

#[test]
fn stress_follows_the_reference_and_verify_the_submissions() {
    needs!("sh");
    let accepted = "submissions/accepted/a.c";
    let five = "#include <stdio.h>\nint main(void) { puts(\"5\"); }";
    let folder =
        Folder::with(&[("1.in", "5\n"), ("1.ans", "5\n"), ("a.sh", ECHO), ("brute.sh", SILENT), (accepted, five)]);
    let judge = Running::start(&folder, "stress a.sh --reference brute.sh --spec 'N: 1..3' --count 3 --watch");
    round(&judge, &["WA"]);
    save(&folder, "brute.sh", ECHO);
    round(&judge, &["brute.sh changed", "AC"]);

    let judge = Running::start(&folder, "verify . --watch");
    round(&judge, &["get the verdicts of their folders"]);
    save(&folder, accepted, &five.replace('5', "6"));
    round(&judge, &["gets WA on 1"]);
}

#[test]
fn flags_that_no_save_can_fix_end_it_at_once() {
    let folder = Folder::with(&[("a.c", "")]);
    folder.judge("test a.c --watch --json a.c").exits(2).says("will not write a report over a.c");
    folder.judge("stress a.c --watch --save").exits(2).says("cannot be used with");
    folder.judge("verify --watch --strengthen").exits(2).says("cannot be used with");
}
