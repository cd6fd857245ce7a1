//! What people have already: the saved page of a round, and their editor's cases.

use serde_json::json;

use crate::support::{Folder, SUM};

const NEGATE: &str =
    "#include <stdio.h>\nint main(void) { int n; if (scanf(\"%d\", &n) != 1) return 1; printf(\"%d\\n\", -n); }\n";

/// Each title, time limit, sentence on the input, sample and answer.
const ROUND: [[&str; 5]; 2] = [
    ["A. Both", "1", "Two integers $$$a$$$ and $$$b$$$ ($$$1 \\le a, b \\le 77$$$).", "3 4", "7"],
    ["B. Other side", "3", "One integer $$$n$$$ ($$$5 \\le n \\le 555$$$).", "9", "-9"],
];

fn problem_set() -> String {
    let problem = |[title, seconds, input, sample, answer]: [&str; 5]| {
        format!(
            r#"<div class="problem-statement"><div class="header"><div class="title">{title}</div>
            <div class="time-limit"><div class="property-title">time limit per test</div>{seconds} seconds</div></div>
            <div><p>Work it out.</p></div><div><div class="section-title">Input</div><p>{input}</p></div>
            <div><div class="section-title">Output</div><p>One integer.</p></div>
            <div class="sample-tests"><div class="section-title">Example</div><div class="input"><div class="title">Input</div>
            <pre>{sample}</pre></div><div class="output"><div class="title">Output</div><pre>{answer}</pre></div></div></div>"#
        )
    };
    format!("<!DOCTYPE html><html><body>{}</body></html>", ROUND.map(problem).concat())
}

fn page_for_printing() -> String {
    let problem = |[title, seconds, input, sample, answer]: [&str; 5]| {
        format!(
            r#"<div><span class="h2">{}</span><hr/><p>Time Limit: {seconds} sec / Memory Limit: 1024 MB</p>
            <span class="lang-ja"><h3>入力</h3><p>整数</p><h3>入力例 1</h3><pre>{sample}</pre></span>
            <span class="lang-en"><h3>Problem Statement</h3><p>Work it out.</p><h3>Input</h3><p>{}</p><h3>Output</h3><p>One integer.</p>
            <h3>Sample Input 1</h3><pre>{sample}</pre><h3>Sample Output 1</h3><pre>{answer}</pre></span></div>"#,
            title.replacen('.', " -", 1),
            input.replace("$$$", "$")
        )
    };
    format!("<!DOCTYPE html><html><body>{}</body></html>", ROUND.map(problem).concat())
}

#[test]
fn one_page_gives_each_program_its_samples_limits_and_bounds() {
    for page in [problem_set(), page_for_printing()] {
        let folder = Folder::with(&[("Problems.html", &page), ("a.c", SUM), ("b.c", NEGATE), ("c.c", SUM)]);
        let report = folder.report("test a.c b.c", 0);
        let limits: Vec<_> = report["runs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|run| (run["time_limit_ms"].clone(), run["passed"].clone()))
            .collect();
        assert_eq!(limits, [(json!(1000.0), json!(1)), (json!(3000.0), json!(1))]);
        folder.judge("stress b.c --count 3").exits(4).says("problem B of Problems.html").says("n: 5..555");
        folder.judge("test c.c").exits(2).says("no cases");

        // What is saved for one problem is no case of another.
        folder.write("typed", "5 6\n");
        folder.judge("run a.c typed --save").exits(0);
        assert_eq!(
            [folder.report("test a.c", 0), folder.report("test b.c", 0)].map(|own| own["runs"][0]["total"].clone()),
            [2, 1]
        );
        folder.judge("spec a.c --write").exits(0).says("wrote a.spec");
        folder.judge("stress b.c --count 3").exits(4).says("n: 5..555");
    }
}

#[test]
fn a_received_problem_finds_its_part_by_its_samples() {
    let table = "[problems.b-other-side]\nfolder = \"b-other-side\"\n[problems.a-older]\nfolder = \"a-older\"\n";
    let folder = Folder::with(&[("judge.toml", table), ("round.html", &problem_set()), ("a.c", SUM), ("b.c", NEGATE)]);
    for (problem, input, answer) in [("b-other-side", "9\n", "-9\n"), ("a-older", "10 20\n", "30\n")] {
        folder.write(&format!("{problem}/statement.md"), "# A title\n");
        folder.write(&format!("{problem}/sample/1.in"), input);
        folder.write(&format!("{problem}/sample/1.ans"), answer);
    }
    folder.judge("stress b.c --count 3").exits(4).says("n: 5..555");
    folder.judge("stress a.c --count 3").exits(4).says("there is no statement").never_says("77");
}

#[test]
fn cphs_cases_and_limits_are_each_sources_own_and_stay_as_they_are() {
    let kept = |tests| {
        json!({"name": "x", "timeLimit": 1500, "memoryLimit": 128, "srcPath": "C:\\old\\x.c", "tests": tests})
            .to_string()
    };
    let sums = kept(json!([{"id": 1, "input": "1 2\r\n", "output": "3"}, {"id": 2, "input": "", "output": ""}]));
    let file = "cf/.cph/.Two_Sum.c_0123456789abcdef0123456789abcdef.prob";
    let folder = Folder::with(&[(file, &sums), ("cf/Two_Sum.c", SUM), ("cf/Other Side.c", NEGATE)]);
    folder.write(
        "cf/.cph/.Other Side.c_fedcba9876543210fedcba9876543210.prob",
        kept(json!([{"id": 1, "input": "4", "output": "4"}])),
    );

    let report = folder.report("test cf/Two_Sum.c 'cf/Other Side.c'", 1);
    let run = |number: usize| {
        ["verdict", "total", "time_limit_ms", "memory_limit_kib"].map(|field| report["runs"][number][field].clone())
    };
    assert_eq!(run(0), [json!("AC"), json!(1), json!(1500.0), json!(128 * 1024)]);
    assert_eq!(run(1)[0], "WA");

    // A scratch pair is neither's, and what is saved is its own program's.
    let here = |args: &str| crate::support::Ran::of(folder.command(args).current_dir(folder.path("cf")));
    folder.write("cf/input.txt", "5 6\n");
    folder.write("cf/output.txt", "0\n");
    here("run Two_Sum.c input.txt --save").exits(0);
    here("test Two_Sum.c").exits(0).says("cph's cases").says("2 of 2");
    here("test 'Other Side.c'").exits(1).says("0 of 1");
    assert_eq!(folder.read(file), sums);

    folder.write(file, sums.replacen('{', r#"{"customCheckerPath": "/home/me/check.py", "#, 1));
    here("test Two_Sum.c").exits(2).says("check.py");
    folder.write(file, &sums[..40]);
    here("test Two_Sum.c").exits(2).says("its cases cannot be read");
}

#[test]
fn competitests_cases_are_read_in_both_of_its_forms() {
    let folder = Folder::with(&[
        ("a.c", SUM),
        ("b.c", NEGATE),
        ("c.c", NEGATE),
        ("a_input0.txt", "1 2\n"),
        ("a_output0.txt", "3\n"),
    ]);
    // In MessagePack: {0: {input: "4", output: "-4"}}, and a list of the same.
    let test = b"\x82\xa5input\xa14\xa6output\xa2-4";
    folder.write("b.testcases", [b"\x81\x00", &test[..]].concat());
    folder.write("c.testcases", [b"\x92", &test[..], test].concat());
    let report = folder.report("test a.c b.c c.c", 0);
    assert_eq!([0, 1, 2].map(|run| report["runs"][run]["passed"].clone()), [1, 1, 2]);
}
