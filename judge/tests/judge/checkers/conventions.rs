//! Checkers and validators in the testlib, Kattis and CMS conventions.

use serde_json::{Value, json};

use super::{ADDS, LEGACY, check, package, script};
use crate::support::{Folder, needs};

fn one_case() -> Folder {
    Folder::with(&[("cases/1.in", "1 2\n"), ("cases/1.ans", "three\n"), ("adds", ADDS)])
}

/// Holds each checker to its verdict, its score and a part of its message.
#[track_caller]
fn rulings(protocol: &str, table: &[(&str, &str, Value, &str)]) {
    let folder = one_case();
    // A checker is believed only if it rejects rubbish.
    let wary = match protocol {
        "testlib" => "read c <$3; case $b in *98765*) exit 1;; esac",
        "kattis" => "read c; case $c in *98765*) exit 43;; esac",
        _ => "read c <$3; case $c in *98765*) echo 0; exit;; esac",
    };
    for (body, verdict, score, words) in table {
        folder.write("checker", script(&format!("read a <$1; read b <$2; {wary}\n{body}")));
        let code = [("AC", 0), ("WA", 1), ("JE", 3)].into_iter().find(|(name, _)| name == verdict).unwrap().1;
        let report = folder.report(&format!("test adds --cases cases --checker checker --protocol {protocol}"), code);
        let case = &report["runs"][0]["cases"][0];
        assert_eq!((&case["verdict"], &case["score"]), (&json!(verdict), score), "{body}");
        assert!(case["message"].as_str().unwrap_or_default().contains(words), "{body}: {case}");
    }
}

#[test]
fn a_testlib_checker_speaks_by_exit_code_and_stderr() {
    needs!("sh");
    rulings(
        "testlib",
        &[
            ("echo ok $a / $b / $c >&2", "AC", Value::Null, "ok 1 2 / 3 / three"),
            ("echo wrong answer too big >&2; exit 1", "WA", Value::Null, "too big"),
            ("exit 2", "WA", Value::Null, "the checker rejected it"),
            ("echo FAIL jury is wrong >&2; exit 3", "JE", Value::Null, "jury is wrong"),
            ("echo points 0.5 half >&2; exit 7", "WA", json!(0.5), "half"),
            ("echo 'partially correct (3) some' >&2; exit 3", "WA", json!(3.0), "some"),
            ("echo 'partially correct (0) none' >&2; exit 0", "WA", json!(0.0), "none"),
            ("echo 'Traceback (most recent call last):' >&2; exit 1", "JE", Value::Null, "Traceback"),
            #[cfg(unix)]
            ("kill -SEGV $$", "JE", Value::Null, "SIGSEGV"),
        ],
    );
}

#[test]
fn a_kattis_validator_speaks_by_42_or_43_and_its_feedback_folder() {
    needs!("sh");
    rulings(
        "kattis",
        &[
            ("echo $a / $b / $c >$3judgemessage.txt; exit 42", "AC", Value::Null, "1 2 / three / 3"),
            ("echo try again >$3teammessage.txt; exit 43", "WA", Value::Null, "try again"),
            ("echo 17 >$3score.txt; exit 42", "AC", json!(17.0), ""),
            ("echo 0.25 >$3score_multiplier.txt; exit 42", "WA", json!(0.25), "part of the score"),
            ("echo 1.5 >$3score_multiplier.txt; exit 42", "JE", Value::Null, "`1.5`"),
            ("echo lots >$3score.txt; exit 42", "JE", Value::Null, "`lots`"),
            ("exit 0", "JE", Value::Null, "exited with code 0"),
            ("exit 1", "JE", Value::Null, "exited with code 1"),
        ],
    );
}

#[test]
fn a_cms_checker_prints_its_score() {
    needs!("sh");
    rulings(
        "cms",
        &[
            ("echo 1.0; echo $a / $b / $c >&2", "AC", json!(1.0), "1 2 / three / 3"),
            ("echo 0; echo translate:wrong >&2; echo ADMIN_MESSAGE: why >&2", "WA", json!(0.0), "not correct"),
            ("echo 0.4; echo translate:partial >&2", "WA", json!(0.4), "partially correct"),
            ("echo 2.5", "AC", json!(2.5), ""),
            ("echo -1", "JE", Value::Null, "the checker"),
            ("echo fine", "JE", Value::Null, "the checker"),
            ("echo 1; exit 1", "JE", Value::Null, "exited with code 1"),
        ],
    );
}

#[test]
fn feedback_on_one_case_does_not_reach_the_next() {
    needs!("sh");
    let folder = one_case();
    folder.write("cases/2.in", "2 2\n");
    folder.write("cases/2.ans", "4\n");
    folder
        .write("checker", script("read answer <$2; [ $answer = three ] && echo 0.5 >$3score_multiplier.txt; exit 42"));
    let report = folder.report("test adds --cases cases --checker checker --protocol kattis -j 1", 1);
    assert_eq!(super::each(&report, "verdict"), ["WA", "AC"]);
}

#[test]
fn a_checker_of_another_convention_is_pointed_out() {
    needs!("sh");
    one_case().judge("test adds --cases cases --checker 'cmd:exit 42;'").exits(3).says("pass --protocol kattis");
}

#[test]
fn a_source_checker_finds_the_header_beside_it_or_is_a_jury_error() {
    needs!("sh");
    let folder = one_case();
    folder.write("jury/check.c", "#include \"testlib.h\"\nint main(void) { return VERDICT; }\n");
    folder.judge("test adds --cases cases --checker jury/check.c").exits(3).says("does not compile");
    folder.write("jury/testlib.h", "#define VERDICT 0\n");
    folder.write("cases/1.ans", "3\n");
    folder.judge("test adds --cases cases --checker jury/check.c").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_checker_that_hangs_is_a_jury_error() {
    let yaml = format!("{LEGACY}validation: custom\nlimits: {{validation_time: 0.1}}\n");
    for (body, words) in [("sleep 30", "sat idle"), ("while :; do :; done", "ran out of time")] {
        let folder = package(&yaml, &[("output_validators/hangs.sh", &script(body))]);
        folder.judge("test adds --cases sum --time-limit 1s --filter sample").exits(3).says(words);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn validators_say_valid_in_their_own_convention() {
    let folder = one_case();
    for (protocol, code, result) in
        [("testlib", 0, "passed"), ("testlib", 3, "failed"), ("kattis", 42, "passed"), ("kattis", 0, "failed")]
    {
        folder.write("validator", script(&format!("read a b; [ $b = 2 ] && exit {code}; kill -SEGV $$")));
        let command = format!("verify cases --validator validator --protocol {protocol}");
        assert_eq!(check(&folder.report(&command, i32::from(result == "failed")), "inputs").0, result);
    }
    folder.write("cases/1.in", "1 3\n");
    folder.judge("verify cases --validator validator").exits(3).says("SIGSEGV");
}
