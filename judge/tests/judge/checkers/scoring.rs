//! Scoring problems, under each version's default rules. The scores are worked out by hand.

use super::{MODERN, check, each, failing_on, package, script};
use crate::support::{Folder, needs};

/// Groups `a` and `b` of two cases each, whose inputs are 1 to 4 and whose answers are the inputs.
fn subtasks(problem_yaml: &str, files: &[(&str, &str)]) -> Folder {
    let folder = package(problem_yaml, files);
    for name in ["data/sample/1.in", "data/sample/1.ans"] {
        folder.write(&format!("sum/{name}"), "0\n");
    }
    for name in ["data/secret/1.in", "data/secret/1.ans", "submissions/accepted/adds.sh"] {
        std::fs::remove_file(folder.path(&format!("sum/{name}"))).unwrap();
    }
    for (number, group) in (1..).zip(["a", "a", "b", "b"]) {
        for extension in ["in", "ans"] {
            folder.write(&format!("sum/data/secret/{group}/{number}.{extension}"), format!("{number}\n"));
        }
    }
    folder.write("sum/submissions/accepted/echo.sh", failing_on("none"));
    folder
}

#[track_caller]
fn scores(folder: &Folder, table: &[(&str, &str)]) {
    for (cases, score) in table {
        folder.write("mine", failing_on(cases));
        let report = folder.judge("test mine --cases sum --time-limit 1s --json -").json();
        assert_eq!(report["runs"][0]["notes"][0], format!("score {score}"), "failing on {cases}");
    }
}

const LEGACY_GROUPS: [(&str, &str); 4] = [
    ("data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n"),
    ("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\n"),
    ("data/secret/a/testdata.yaml", "on_reject: break\naccept_score: 30\ngrader_flags: min\n"),
    ("data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: avg always_accept\n"),
];

#[test]
fn the_legacy_grader_combines_groups_by_their_flags() {
    needs!("sh");
    let folder = subtasks("type: scoring\n", &LEGACY_GROUPS);
    scores(&folder, &[("none", "100 of 100"), ("0", "100 of 100"), ("2", "70 of 100"), ("3", "65 of 100")]);
    folder
        .write("sum/data/secret/b/testdata.yaml", "on_reject: break\naccept_score: 35\ngrader_flags: always_accept\n");
    scores(&folder, &[("4", "65 of 100"), ("3", "30 of 100")]);
    folder.write("sum/data/secret/b/testdata.yaml", "accept_score: 36\nrange: 0 70\n");
    folder.judge("test mine --cases sum --time-limit 1s").exits(1);
    folder.judge("test sum/submissions/accepted").exits(3).says("data/secret/b scores 72, outside its range");
}

#[test]
fn a_partially_accepted_submission_gets_some_of_the_score_but_not_all() {
    needs!("sh");
    let folder = subtasks("type: scoring\n", &LEGACY_GROUPS);
    folder.write("sum/submissions/partially_accepted/some.sh", failing_on("1"));
    folder.judge("verify sum").exits(0);
    folder.write("sum/submissions/partially_accepted/some.sh", failing_on("0"));
    folder
        .judge("verify sum")
        .exits(0)
        .says("warn  submissions")
        .says("some.sh scores 100 of 100, not part of the score");
}

#[test]
fn groups_of_2025_09_are_summed_and_may_need_each_other() {
    needs!("sh");
    let groups = [
        ("data/secret/a/test_group.yaml", "max_score: 40\n"),
        ("data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: sum\n"),
    ];
    let folder = subtasks(&format!("{MODERN}type: scoring\n"), &groups);
    scores(&folder, &[("0", "100 of 100"), ("1", "60 of 100"), ("4", "70 of 100"), ("*", "0 of 100")]);
    folder
        .write("sum/data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: min\nrequire_pass: secret/a\n");
    scores(&folder, &[("1", "0 of 100"), ("4", "40 of 100")]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn an_output_validator_s_scores_count_and_submissions_yaml_can_ask_for_them() {
    let halves = script(
        "read n; [ \"$n\" = wrong ] && echo 0.5 >$3score_multiplier.txt && exit 42; read a <$2; [ \"$n\" = $a ] && exit 42; exit 43",
    );
    let folder = subtasks(&format!("{MODERN}type: scoring\n"), &[("output_validator/run", &halves)]);
    scores(&folder, &[("1", "87.5 of 100")]);

    folder.write("sum/submissions/half/a.sh", failing_on("1|2"));
    for (rule, fault) in [
        ("{score: 75, permitted: [AC]}", ""),
        ("{secret: {score: [70, 80]}}", ""),
        ("{score: [0, 50]}", "half/a.sh scores 75 of 100, not 0 to 50"),
    ] {
        folder.write("sum/submissions/submissions.yaml", format!("half: {rule}\n"));
        assert_eq!(
            check(&folder.report("verify sum --time-limit 1s", i32::from(!fault.is_empty())), "submissions").1,
            fault
        );
    }
}

#[test]
fn merged_shards_have_the_score() {
    needs!("sh");
    let folder = subtasks("type: scoring\n", &LEGACY_GROUPS);
    folder.write("mine", failing_on("3"));
    for shard in 1..=2 {
        folder.judge(&format!("test mine --cases sum --time-limit 1s --shard {shard}/2 --json {shard}.json"));
    }
    assert_eq!(folder.report("report 1.json 2.json", 1)["runs"][0]["notes"][0], "score 65 of 100");
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_rejection_stops_its_group_and_a_linked_case_runs_once() {
    let folder = subtasks("type: scoring\n", &LEGACY_GROUPS);
    for extension in ["in", "ans"] {
        let link = folder.path(&format!("sum/data/secret/b/5.{extension}"));
        crate::support::symlink(format!("../a/1.{extension}"), link).unwrap();
    }
    folder.write("mine", script(&format!("tee -a {:?} | sed s/1/wrong/", folder.path("log"))));
    let report = folder.report("test mine --cases sum --time-limit 1s --no-sandbox -j 1", 1);
    assert_eq!(folder.read("log"), "0\n1\n3\n4\n");
    assert_eq!(each(&report, "verdict"), ["AC", "WA", "AC", "AC", "WA"]);
}

#[test]
fn a_legacy_accepted_submission_with_part_of_the_score_is_only_a_warning() {
    needs!("sh");
    let folder = subtasks("type: scoring\n", &LEGACY_GROUPS);
    folder.write("sum/submissions/accepted/half.sh", failing_on("1"));
    assert_eq!(check(&folder.report("verify sum", 0), "submissions").0, "warning");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_custom_grader_gets_its_flags_and_the_grades_of_its_group() {
    let multiplies = script(r#"awk -v by="$1" '$1 == "AC" { n += $2 } END { print "AC", n * by }'"#);
    let files = [
        ("data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n"),
        ("data/secret/testdata.yaml", "grader_flags: sum\n"),
        ("data/secret/a/testdata.yaml", "grading: custom\ngrader_flags: 10\n"),
        ("data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 40\n"),
        ("graders/times.sh", &multiplies),
    ];
    let folder = subtasks("type: scoring\n", &files);
    scores(&folder, &[("none", "100 of 100"), ("2", "90 of 100"), ("1|3", "50 of 100")]);
    folder.write("sum/graders/times.sh", script("echo full marks"));
    folder.judge("test mine --cases sum --time-limit 1s").exits(3).says("full marks");
}

#[test]
fn the_drafts_way_to_give_points_is_read() {
    needs!("sh");
    let files = [
        ("data/secret/testdata.yaml", "scoring: {aggregation: sum}"),
        ("data/secret/a/testdata.yaml", "scoring: {score: 30, aggregation: min}"),
        ("data/secret/b/testdata.yaml", "scoring: {score: 70, aggregation: min}"),
    ];
    let folder = subtasks(&format!("{MODERN}type: scoring\n"), &files);
    scores(&folder, &[("none", "100 of 100"), ("2", "70 of 100")]);
    folder.write("sum/data/secret/a/testdata.yaml", "scoring: {score: 15}");
    folder.judge("verify sum").exits(2).says("use `max_score`");
}
