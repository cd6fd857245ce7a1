//! `verify` on a package that is not ready for a contest, and on one that it has seen before.

use std::fs;

use super::{ADDS, LEGACY, check, echo_problem, package, script};
use crate::support::{Folder, needs};

const STRICT: (&str, &str) = ("input_validators/v.ctd", "INT(0, 99) SPACE INT(0, 99) NEWLINE");

#[track_caller]
fn only_strict_fails(folder: &Folder, words: &str) {
    folder.judge("verify sum").exits(0).says("warn").says(words);
    folder.judge("verify sum --strict").exits(1).says(words);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn what_is_not_ready_is_a_warning_and_under_strict_a_failure() {
    let folder = package(LEGACY, &[STRICT]);
    assert_eq!(check(&folder.report("verify sum --strict", 0), "ready").0, "passed");
    fs::remove_dir_all(folder.path("sum/data/secret")).unwrap();
    only_strict_fails(&folder, "no secret cases");

    only_strict_fails(&package(LEGACY, &[]), "validator");
    let lax = script("read a b && [ -n \"$b\" ] && exit 42; exit 43");
    only_strict_fails(&package(LEGACY, &[("input_validators/v.sh", &lax)]), "two spaces for one");
    let any_number = script("grep -qxE '[0-9]{1,2}' && exit 42; exit 43");
    only_strict_fails(&package("validation: custom", &[STRICT, ("output_validators/v.sh", &any_number)]), "answer");
}

#[test]
fn a_second_verify_redoes_only_what_an_edit_has_changed() {
    needs!("sh");
    let folder = package(&format!("{LEGACY}validation: custom\n"), &[(".timelimit", "1")]);
    let log = folder.path("log");
    let checker =
        format!("read n; echo \"$n\" >>'{}'; read a <\"$2\"; [ \"$n\" = \"$a\" ] && exit 42; exit 43", log.display());
    folder.write("sum/output_validators/v.sh", script(&checker));
    folder.write("sum/submissions/wrong_answer/a.sh", script("read a b; echo a$a"));
    folder.write("sum/submissions/wrong_answer/b.sh", script("read a b; echo b$a"));
    let runs = |flags: &str, code| {
        folder.write("log", "");
        folder.judge(&format!("verify sum {flags}")).exits(code);
        let log = fs::read(&log).unwrap();
        let log = String::from_utf8_lossy(&log);
        ["a1", "a20", "b1", "b20"].into_iter().filter(|run| log.lines().any(|line| line == *run)).collect::<Vec<_>>()
    };
    assert_eq!(runs("", 0).len(), 4);
    assert_eq!(runs("", 0), [""; 0]);
    folder.write("sum/submissions/wrong_answer/b.sh", script("read a b; echo \"b$a\""));
    assert_eq!(runs("", 0), ["b1", "b20"]);
    folder.write("sum/data/secret/1.in", "20 23\n");
    folder.write("sum/data/secret/1.ans", "43\n");
    assert_eq!(runs("", 0), ["a20", "b20"]);
    assert_eq!(runs("--fresh", 0).len(), 4);
    folder.write("sum/submissions/wrong_answer/b.sh", ADDS);
    assert_eq!(runs("", 1), [""; 0]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_file_that_a_checker_reads_counts_as_part_of_it() {
    let folder = echo_problem("checker = \"check\"\nreference = \"right\"");
    folder.write("check", script(r#"cmp -s "$2" "$3" && ! grep -qxf banned.txt "$2""#));
    folder.write("right", script("exec cat"));
    folder.write("banned.txt", "7\n");
    folder.judge("verify").exits(0);
    folder.judge("verify").exits(0).says("unchanged since");
    folder.write("banned.txt", "30\n");
    folder.judge("verify").says("FAIL  answers");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn so_does_one_that_it_only_looks_for_or_that_lies_elsewhere() {
    let outside = Folder::new();
    for (pattern, file) in [("rules/*".into(), "rules/new".into()), (outside.path("ban"), outside.path("ban"))] {
        let folder = echo_problem("checker = \"check\"\nreference = \"right\"");
        folder.write("check", script(&format!(r#"cmp -s "$2" "$3" && ! cat {} | grep -qxf "$2""#, pattern.display())));
        folder.write("right", script("exec cat"));
        folder.judge("verify").exits(0);
        folder.write(file.to_str().unwrap(), "30\n");
        folder.judge("verify").says("FAIL  answers");
    }
}

#[test]
fn under_strict_a_program_that_is_left_out_leaves_it_unsure() {
    needs!("sh");
    let folder = package(LEGACY, &[STRICT, ("input_validators/v.viva", "")]);
    folder.judge("verify sum").exits(0);
    assert_eq!(check(&folder.report("verify sum --strict", 4), "programs").0, "unsure");
}
