//! `--html`.

use serde_json::{Value, json};

use crate::support::{Folder, bundled, needs};

const ATTACK: &str = "\"'><script>alert(1)</script>\u{1b}\u{202e}";

/// The page for runs that are given as JSON.
fn page_of(runs: Vec<Value>, checks: Value) -> String {
    let report = json!({ "version": 1, "complete": true, "runs": runs, "checks": checks });
    Folder::with(&[("r.json", &report.to_string())]).judge("report r.json --html -").stdout
}

fn case(name: &str, verdict: &str, cpu_ms: f64) -> Value {
    json!({ "name": name, "verdict": verdict, "cpu_ms": cpu_ms, "wall_ms": cpu_ms, "memory_kib": 1024 })
}

fn run(submission: &str, verdict: &str, cases: Vec<Value>) -> Value {
    json!({ "problem": "p", "submission": submission, "verdict": verdict, "passed": 0, "total": cases.len(),
            "time_limit_ms": 1000.0, "memory_limit_kib": 2048, "cases": cases })
}

/// The classes of the grid's cells, row by row.
fn grid(page: &str) -> Vec<Vec<&str>> {
    let rows = page.split("<td><div class=\"cells\">").skip(1).map(|row| row.split_once("</div>").unwrap().0);
    rows.map(|row| row.split("<i class=\"").skip(1).map(|cell| cell.split_once('"').unwrap().0).collect()).collect()
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "`{part}` is not in:\n{page}");
    }
}

#[test]
fn a_class_gets_a_grid_and_diffs() {
    needs!("sh");
    let folder = Folder::with(&[
        ("1.in", "1\n"),
        ("1.ans", "1\n"),
        ("2.in", "2\n"),
        ("2.ans", "2\n"),
        ("echo.sh", "#!/bin/sh\nread n; echo $n\n"),
        ("one.sh", "#!/bin/sh\necho 1\n"),
        ("crash.sh", "#!/bin/sh\necho my last words >&2; exit 3\n"),
        ("broken.c", "int main( {"),
    ]);
    folder.judge("test echo.sh one.sh crash.sh broken.c --html r.html").exits(1);
    let page = folder.read("r.html");
    assert_eq!(grid(&page), [["ac", "ac"], ["ac", "wa"], ["re", "re"], ["none", "none"]]);
    let diff = [r#"class="wanted" data-line="1">2<"#, r#"class="unwanted" data-line="1">1<"#];
    assert_has(&page, &[diff[0], diff[1], "1 of 4 submissions accepted", "my last words", "broken.c:1:"]);
}

#[test]
fn times_are_drawn_against_the_limit() {
    let page = page_of(vec![run("a", "AC", vec![case("1", "AC", 250.0), case("2", "AC", 750.0)])], json!([]));
    // The gauges end at the limit, and the chart at 125% of it.
    assert_has(&page, &["width:75%", "width:50%", "height:20%", "height:60%", "limit 1 s"]);
}

#[test]
fn a_find_has_its_diagnosis_explanation_picture_and_replay() {
    let folder = Folder::new();
    folder.write("mine.c", std::fs::read(bundled("turret/submissions/wrong_answer/last-turret.c")).unwrap());
    let page = folder.judge("stress mine.c -p turret --fresh --seed 1 --count 500 --html -").exits(1).stdout;
    let replay = "judge shrink mine.c .judge/mine/";
    assert_has(
        &page,
        &["it behaves like", "The greatest power is", "src=\"data:image/svg+xml;charset=utf-8,%3C", replay],
    );
    assert!(!page.contains("<svg"));
}

#[test]
fn verify_gets_its_checks_and_a_set_up_error_its_message() {
    let folder = Folder::with(&[("1.in", "12\n"), ("1.ans", "1\n"), ("input.spec", "N: 1..9")]);
    let page = folder.judge("verify . --html -").exits(1).stdout;
    assert_has(&page, &[">Failed<", "<span class=\"badge wa\">fail</span>", ">inputs<", "1.in"]);
    assert_has(&folder.judge("test absent.c --html -").exits(2).stdout, &["Set-up error", "there is no file absent.c"]);
}

#[test]
fn all_that_others_wrote_stays_text() {
    let page = |text: &str| {
        let excerpt = json!({ "first_line": 1, "lines": [text], "more": true });
        let mut failure = case(&format!("{text}/{}", text.replace('/', "")), "WA", 1.0);
        failure["message"] = json!(text);
        failure["notes"] = json!([text]);
        failure["evidence"] = json!({ "input": text, "input_file": text, "output_file": text, "stderr": text,
            "exchange": text, "excerpts": { "expected": excerpt, "actual": excerpt } });
        let mut plain = run(text, "WA", vec![failure.clone()]);
        for key in ["problem", "message", "expected", "largest"] {
            plain[key] = json!(text);
        }
        let mut found = plain.clone();
        found["notes"] = json!([text]);
        found["counterexample"] = json!({ "case": text, "input": text, "replay": text, "explanation": text,
            "picture": text, "saved_as": text, "result": failure, "candidates": [{ "name": text, "description": text }],
            "shrunk": { "from": text, "runs": 1, "finished": true } });
        let check = json!({ "problem": text, "name": text, "result": "failed", "summary": text, "details": [text] });
        page_of(vec![plain, found], json!([check]))
    };
    let (hostile, harmless) = (page(ATTACK), page("word"));
    let markup = |page: &str| page.matches(['<', '>', '"']).collect::<String>();
    assert_eq!(markup(&hostile), markup(&harmless));
    assert!(!hostile.contains(['\u{1b}', '\u{202e}']));
    assert_has(&hostile, &["\\x1b\\u{202e}", "content=\"default-src 'none';"]);
    assert!(["<script", "<link", "url(", "//"].iter().all(|way_out| !harmless.contains(way_out)));
}

#[test]
fn one_failure_among_thirty_thousand_cases_shows_on_a_small_page() {
    let cases = (0..30_000).map(|number| case(&number.to_string(), if number == 12_345 { "TLE" } else { "AC" }, 1.0));
    let page = page_of(vec![run("a", "TLE", cases.collect())], json!([]));
    assert!(page.len() < 100_000, "{}", page.len());
    let mut cells = vec!["ac"; 120];
    cells[12_345 / 250] = "tle";
    assert_eq!(grid(&page), [cells]);
}

#[test]
fn of_too_many_submissions_the_failing_ones_are_kept() {
    let entry = |number: usize| {
        let verdict = if number == 599 { "WA" } else { "AC" };
        run(&format!("student-{number}"), verdict, vec![case("1", verdict, 1.0)])
    };
    let page = page_of((0..600).map(entry).collect(), json!([]));
    assert_eq!(grid(&page).len(), 500);
    assert_has(&page, &["student-599", "leaves out 100 more runs", "599 of 600 submissions accepted"]);
}

#[test]
fn it_is_never_written_over_a_source() {
    let folder = Folder::with(&[("mine.c", "mine")]);
    folder.judge("test -p turret --html mine.c").exits(2).says("report.html");
    assert_eq!(folder.read("mine.c"), "mine");
}
