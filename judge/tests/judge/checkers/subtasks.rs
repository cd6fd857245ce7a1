//! Subtasks in judge.toml, and their scores in every report. The scores are worked out by hand.

use serde_json::json;

use super::{TWO_SUBTASKS, check, each, echo_problem, failing_on, script};
use crate::support::{Folder, needs};

/// It is right in the subtask `small`.
const FIRST_DIGIT: &str = "print(input()[0])";

#[track_caller]
fn score(folder: &Folder, program: String) -> f64 {
    folder.write("mine", program);
    let ran = folder.judge("test mine -p echo --json -");
    ran.json()["runs"][0]["score"].as_f64().unwrap_or_else(|| panic!("{}", ran.text()))
}

#[test]
fn a_subtask_needs_the_cases_that_it_includes_and_each_runs_once() {
    needs!("sh");
    let folder = echo_problem(TWO_SUBTASKS);
    for (cases, points) in [("none", 100.0), ("0", 100.0), ("40", 30.0), ("2", 0.0)] {
        assert_eq!(score(&folder, failing_on(cases)), points, "failing on {cases}");
    }
    assert_eq!(folder.report("test mine -p echo", 1)["runs"][0]["total"], 5);
}

#[test]
fn a_checkers_points_are_summed_or_the_least_counts() {
    needs!("sh");
    let folder = echo_problem(
        r#"checker = "check"
        full-points = 10
        subtasks = [{ group = "small", points = 30, score = "sum" }, { group = "large", points = 70, score = "min" }]"#,
    );
    folder.write("check", script(r#"read n <"$2"; echo "points $n" >&2; exit 7"#));
    let gives = |table: &str| script(&format!("read n; case $n in {table} *) echo 10;; esac"));
    assert_eq!(score(&folder, gives("")), 100.0);
    folder.judge("test mine -p echo").exits(0);
    assert_eq!(score(&folder, gives("1) echo 4;; 30) echo 5;; 40) echo 8;;")), 6.0 + 15.0 + 35.0);
    assert_eq!(score(&folder, gives("2|40) exit 1;;")), 15.0);
    folder.write("mine", gives("1) echo 11;;"));
    folder.judge("test mine -p echo").exits(3);
}

#[test]
fn verify_holds_cases_to_their_bounds_and_submissions_to_their_scores() {
    needs!("python3");
    let folder = echo_problem(TWO_SUBTASKS);
    let stating = |score: &str| format!("# score: {score}\n{FIRST_DIGIT}");
    folder.write("p/submissions/accepted/echo.py", "print(input())");
    folder.write("p/submissions/partially_accepted/some.py", stating("20..30"));
    folder.judge("verify").exits(0).says("2 subtasks").says("30/100");
    for score in ["70", "70/100", "40-70", "40 .. 70 points"] {
        folder.write("p/submissions/partially_accepted/some.py", stating(score));
        folder.judge("verify").exits(1).says("scores 30").says("70");
    }

    folder.write("p/submissions/partially_accepted/some.py", stating("30"));
    for (case, text) in [("small/10", "10\n"), ("spare/5", "5\n")] {
        ["in", "ans"].iter().for_each(|extension| folder.write(&format!("p/{case}.{extension}"), text));
    }
    let report = folder.report("verify", 1);
    let (result, details) = check(&report, "subtasks");
    assert_eq!(result, "failed");
    assert!(details.contains("10.in is outside small") && details.contains("spare is in no subtask"), "{details}");
}

#[test]
fn a_mistake_is_rejected_only_where_that_costs_it_points() {
    needs!("python3");
    for (wrong_on, home) in [("0", "small"), ("17", "large")] {
        let folder = echo_problem(&format!("reference = \"cmd:cat\"\n{TWO_SUBTASKS}"));
        let wrong = "p/submissions/wrong_answer/w.py";
        folder.write(wrong, format!("n = input()\nprint(99 if n == '{wrong_on}' else n)"));
        assert_eq!(check(&folder.report("verify", 1), "strength").0, "failed");
        folder.judge("verify --strengthen").exits(0).says(&format!("p/{home}/"));
        folder.judge("verify --strict").exits(0);
        let points = folder.report(&format!("test {wrong}"), 1)["runs"][0]["score"].clone();
        assert_eq!(points, if home == "small" { 0.0 } else { 30.0 });
    }
}

#[test]
fn no_constant_may_win_a_subtask_under_strict() {
    needs!("sh");
    let folder = echo_problem(&format!("reference = \"right\"\n{TWO_SUBTASKS}"));
    folder.write("right", failing_on("1|2"));
    ["1", "2"].iter().for_each(|case| folder.write(&format!("p/small/{case}.ans"), "wrong\n"));
    folder.judge("verify --strict").exits(1).says("`wrong` wins the subtask small").never_says("subtask large");
    ["in", "ans"].iter().for_each(|side| folder.write(&format!("p/small/3.{side}"), "3\n"));
    folder.judge("verify --strict").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs a sh that starts quickly")]
fn stress_keeps_to_one_subtask_and_saves_into_it() {
    let folder = echo_problem(&format!("reference = \"right\"\n{TWO_SUBTASKS}"));
    folder.write("right", failing_on("none"));
    folder.write("mine", failing_on("1?|2?"));
    folder.judge("stress mine -p echo --seed 1 --subtask small").exits(0);
    folder.judge("stress mine -p echo --seed 1 --subtask large").exits(1);
    folder.write("mine", failing_on("5|6|7"));
    let report = folder.report("stress mine -p echo --seed 1 --subtask small --save", 1);
    assert!(report["runs"][0]["counterexample"]["saved_as"].as_str().unwrap().contains("small/"), "{report:#}");
    folder.judge("stress mine -p echo --subtask tiny").exits(2).says("there are small, large");
}

#[test]
fn every_report_has_the_scores_as_numbers_also_from_shards() {
    needs!("python3");
    let folder = echo_problem(TWO_SUBTASKS);
    folder.write("class/ann.py", "print(input())");
    folder.write("class/bo.py", FIRST_DIGIT);
    let whole = folder.report("test class -p echo --csv r.csv --junit r.xml --html r.html", 1);
    let groups = json!([
        { "name": "small", "verdict": "AC", "score": 30.0, "max_score": 30.0 },
        { "name": "large", "verdict": "WA", "score": 0.0, "max_score": 70.0 },
    ]);
    assert_eq!(whole["runs"][1]["groups"], groups);
    let csv = folder.read("r.csv");
    let ends = [",score,max_score,score_small,score_large", ",100,100,30,70", ",30,100,30,0"];
    assert!(csv.lines().zip(ends).all(|(line, end)| line.ends_with(end)), "{csv}");
    assert!(folder.read("r.xml").contains(r#"<property name="score" value="30"/>"#));
    assert!(folder.read("r.html").contains("30/100"));
    folder.judge("test class -p echo").says("100/100").says("30/100");

    for shard in [1, 2] {
        folder.judge(&format!("test class -p echo --shard {shard}/2 --json {shard}.json"));
    }
    let merged = folder.report("report 1.json 2.json", 1);
    assert_eq!((&merged["runs"][1]["score"], &merged["runs"][1]["groups"]), (&json!(30.0), &groups));
}

#[test]
fn a_students_page_has_no_one_elses_work_and_no_secret_case() {
    needs!("python3");
    let folder = echo_problem(&TWO_SUBTASKS.replace(r#", set = ["N=0..9"]"#, ""));
    folder.write("p/large/samples/tricky-overflow.in", "47\n");
    folder.write("p/large/samples/tricky-overflow.ans", "hidden-answer\n");
    folder.write(
        "class/annika.py",
        "import sys\nn = input()\nprint(f'leak-{n}-out')\nprint(f'leak-{n}-err', file=sys.stderr)",
    );
    folder.write("class/bogdan.py", "print(input())");
    folder.judge("test class -p echo --feedback pages").exits(1).says("2 feedback pages");
    let page = folder.read("pages/annika.py.html");
    assert!(page.contains("leak-0-out") && page.contains("0/100"), "{page}");
    for secret in ["bogdan", "tricky", "hidden-answer", "leak-47", "leak-1", "leak-30"] {
        assert!(!page.contains(secret), "{secret}");
    }
    assert!(folder.read("pages/bogdan.py.html").contains("30/100"));
}

#[test]
fn a_wrong_subtask_is_refused_with_its_line() {
    for (subtasks, words) in [
        (r#"{ group = "small", points = -1 }"#, "a number from 0"),
        (r#"{ group = "small", points = 1, include = ["large"] }, { group = "large", points = 1 }"#, "before it"),
        (r#"{ group = "small", points = 1 }, { group = "large", points = 1, include = ["smal"] }"#, "mean `small`"),
        (r#"{ group = "small", points = 1, set = ["M=1"] }"#, "`M`"),
        (r#"{ group = "small", points = 1 }, { group = "small", points = 1 }"#, "another subtask"),
    ] {
        echo_problem(&format!("subtasks = [{subtasks}]")).judge("verify").exits(2).says("judge.toml:5").says(words);
    }
}

#[test]
fn a_subtask_may_have_its_own_description_and_gives_no_score_until_it_has_cases() {
    let folder = echo_problem(
        r#"reference = "cmd:cat"
        generate = [{ group = "odd", seed = 1, count = 3 }]
        subtasks = [{ group = "odd", points = 9, spec = "N: 10..20 prime", require = ["N != 13"], include = ["small"] }]"#,
    );
    let ran = folder.judge("test cmd:cat -p echo --json -").exits(0).says("have no cases: odd");
    assert!(ran.json()["runs"][0]["score"].is_null());
    folder.judge("verify --strict").exits(1).says("odd/1-000");
    folder.judge("generate").exits(0);
    let report = folder.report("test cmd:cat -p echo", 0);
    let names = each(&report, "name");
    let mut inputs: Vec<String> = names[1..4].iter().map(|name| folder.read(&format!("p/{name}.in"))).collect();
    inputs.sort();
    assert_eq!((names[0], inputs.concat()), ("sample/0", "11\n17\n19\n".into()));
    folder.judge("verify").exits(1).says("1.in is outside odd");
    folder.write("p/statement.md", "# Echo");
    folder.judge("show echo").exits(0).says("Points: odd 9.");
}
