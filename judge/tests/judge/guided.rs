//! A timed search: what it finds beyond the seed's cases, and whom it does not blame.
//!
//! Each search that has to find something gets far more time than it needs, and ends when it has.

use serde_json::Value;

use crate::support::{Folder, needs};

const LONG_ENOUGH: &str = "--seed 1 --for 120s";

/// A C program that reads `a` and `b`, and then does this on its third line.
fn c(body: &str) -> String {
    format!(
        "#include <assert.h>\n#include <stdio.h>\nint main(void) {{ long long a = 0, b = 0; scanf(\"%lld %lld\", &a, &b); {body} }}\n"
    )
}

fn print(value: &str) -> String {
    c(&format!("printf(\"%lld\\n\", (long long)({value}));"))
}

fn run(folder: &Folder, arguments: &str, code: i32) -> Value {
    folder.report(&format!("stress {arguments}"), code)["runs"][0].take()
}

#[test]
fn a_constant_of_the_source_is_tried_and_its_counterexample_replays() {
    needs!("gcc");
    let folder = Folder::with(&[("mine.c", &print("a == 987654321 ? 0 : a")), ("right.c", &print("a"))]);
    let found =
        &run(&folder, &format!("mine.c --reference right.c --spec 'a: 1..1e18' {LONG_ENOUGH}"), 1)["counterexample"];
    assert_eq!(found["input"], "987654321\n");
    let replay = found["replay"].as_str().unwrap().strip_prefix("judge ").unwrap();
    assert_eq!(folder.report(replay, 1)["runs"][0]["counterexample"]["input"], "987654321\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a traced build")]
fn a_comparison_is_followed_to_a_number_that_no_source_spells() {
    needs!("gcc", "python3");
    let folder = Folder::with(&[
        ("mine.c", &c("long long key = 1; for (int i = 0; i < 20; i++) key *= 7; printf(\"%d\\n\", a == key);")),
        ("mine.py", "key = 1\nfor i in range(20): key *= 7\nprint(int(int(input()) == key))"),
        ("right.c", &print("0")),
    ]);
    for program in ["mine.c", "mine.py"] {
        let run = run(&folder, &format!("{program} --reference right.c --spec 'a: 1..1e18' {LONG_ENOUGH}"), 1);
        // Only the comparison leads there, though another technique may take the last step from a neighbour.
        assert_eq!(run["counterexample"]["input"], format!("{}\n", 7_i64.pow(20)));
    }
}

#[test]
fn undefined_behaviour_that_passes_by_luck_is_reported_with_its_line() {
    needs!("gcc");
    let mine = c("static volatile char table[9];\nprintf(\"%lld\\n\", a + 0 * table[a]);");
    let folder = Folder::with(&[("mine.c", &mine), ("right.c", &print("a"))]);
    let found =
        &run(&folder, &format!("mine.c --reference right.c --spec 'a: 0..9' {LONG_ENOUGH}"), 1)["counterexample"];
    assert_eq!(found["input"], "9\n");
    assert_eq!((&found["crash"]["kind"], &found["crash"]["line"]), (&"undefined-behaviour".into(), &4.into()));
}

#[test]
fn a_reference_that_is_only_good_for_small_inputs_convicts_no_one() {
    needs!("gcc");
    let folder = Folder::with(&[
        ("mine.c", &print("1LL << a")),
        ("shifts.c", &print("(unsigned)1 << a")),
        ("asserts.c", &c("assert(a <= 20); printf(\"%d\\n\", 1 << a);")),
        ("wraps.c", &print("(unsigned)(1LL << a)")),
    ]);
    let stress = |flags| folder.judge(&format!("stress mine.c --spec 'a: 0..60' --seed 1 --count 200 {flags}"));
    stress("--reference shifts.c").exits(0).says("the reference cannot be believed").says("shifts.c:3");
    stress("--reference asserts.c").exits(0).says("seem too large for it");
    stress("--reference wraps.c").exits(1);
    stress("--reference wraps.c --reference-up-to a=31").exits(0).says("beyond --reference-up-to");
    stress("--reference wraps.c --reference-up-to a=32").exits(1);
}

#[test]
fn with_no_reference_crashes_are_found_and_a_pass_is_inconclusive() {
    needs!("gcc");
    let folder = Folder::with(&[("divides.c", &print("a / (a - b)")), ("adds.c", &print("a + b"))]);
    let spec = "--spec 'a: 1..1e9, b: 1..1e9'";
    let crashed = run(&folder, &format!("divides.c {spec} {LONG_ENOUGH}"), 1);
    assert_eq!((&crashed["verdict"], &crashed["counterexample"]["input"]), (&"RE".into(), &"1 1\n".into()));
    assert_eq!(crashed["counterexample"]["crash"]["line"], 3);
    assert_eq!(run(&folder, &format!("adds.c {spec} --count 50"), 4)["inconclusive"], true);
    folder.judge(&format!("stress adds.c {spec} --count 50")).says("nothing says that its answers are right");
}

#[test]
fn a_count_that_was_fully_compared_is_a_pass_and_a_timed_search_on_one_answer_is_not() {
    let same = "'cmd:echo No' --reference 'cmd:echo No' --spec 'a: 1..1e9' --seed 1";
    assert_eq!(run(&Folder::new(), &format!("{same} --count 9"), 0)["verdict"], "AC");
    assert_eq!(run(&Folder::new(), &format!("{same} --for 1s"), 4)["inconclusive"], true);
}

#[test]
fn a_timeout_does_not_hide_a_wrong_answer() {
    needs!("gcc");
    let mine = c("for (volatile int i = a < 5; i;); printf(\"%lld\\n\", a == 987654321 ? 0 : a);");
    let folder = Folder::with(&[("mine.c", &mine), ("right.c", &print("a"))]);
    let run =
        run(&folder, &format!("mine.c --reference right.c --spec 'a: 1..1e9' --time-limit 200ms -j1 {LONG_ENOUGH}"), 1);
    assert_eq!((&run["verdict"], &run["counterexample"]["input"]), (&"WA".into(), &"987654321\n".into()));
    assert_eq!(run["other_counterexamples"][0]["result"]["verdict"], "TLE");
}

#[test]
fn crashes_at_two_lines_are_each_reported_once() {
    needs!("python3");
    let folder = Folder::with(&[("mine.py", "a = int(input())\nassert a != 1\nassert a != 2\nprint(a)")]);
    let run = run(&folder, &format!("mine.py --reference cmd:cat --spec 'a: 1..2' {LONG_ENOUGH} -j2"), 1);
    let all = std::iter::once(&run["counterexample"]).chain(run["other_counterexamples"].as_array().unwrap());
    let mut lines = Vec::from_iter(all.map(|found| found["crash"]["line"].as_u64().unwrap()));
    lines.sort_unstable();
    assert_eq!(lines, [2, 3]);
}

#[test]
fn a_large_counterexample_is_shown_by_its_pattern() {
    needs!("gcc");
    let folder = Folder::with(&[("mine.c", &print("a > 500 ? 0 : a")), ("right.c", &print("a"))]);
    let stress = format!("stress mine.c --reference right.c --spec 'N: 1..900; A[N]: 1..9' {LONG_ENOUGH}");
    folder.judge(&stress).exits(1).says("N = 501, every A = 1");
}

#[test]
fn the_slowest_input_is_kept_and_one_past_the_limit_fails() {
    needs!("gcc");
    let folder = Folder::with(&[("mine.c", &c("for (volatile long long i = a > 900 ? b : 0; i--;);"))]);
    let stress = |bound| format!("mine.c --spec 'a: 1..1000, b: {bound}' --slowest --seed 1 --time-limit 500ms --for");
    let slowest = &run(&folder, &format!("{} 3s", stress("3e7")), 0)["slowest"];
    let input = folder.read(slowest["input_file"].as_str().unwrap());
    assert!(input.split(' ').next().unwrap().parse::<u32>().unwrap() > 900, "{input}");
    assert_eq!(run(&folder, &format!("{} 4s", stress("1e18")), 1)["verdict"], "TLE");
}
