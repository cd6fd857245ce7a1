//! `judge spec`, and searches under a guessed description.

use std::fs::File;

use serde_json::json;

use crate::support::{Folder, Ran, needs};

const INPUT: &str = "# Sums\n## Input\nThe first line has $n$ ($1 \\le n \\le 300$).\nThe second has $n$ integers $a_i$ ($-99 \\le a_i \\le 99$).\n";
const GUESS: &str = "n: 1..300; a[n]: -99..99";
const SAMPLE: &str = "3\n5 -1 9\n";

/// Prints `answer`, after it has read `n` and the list `a`.
fn printing(answer: &str) -> String {
    format!("n = int(input())\na = list(map(int, input().split()))\nprint({answer})\n")
}

fn problem(statement: &str, right: &str, mine: &str) -> Folder {
    let (right, mine) = (printing(right), printing(mine));
    let files = [("statement.md", statement), ("sample/1.in", SAMPLE), ("sample/1.ans", "13\n")];
    Folder::with(&[&files[..], &[("right.py", &right), ("mine.py", &mine)]].concat())
}

fn piping(folder: &Folder, args: &str, text: &str) -> Ran {
    folder.write("pasted", text);
    Ran::of(folder.command(args).stdin(File::open(folder.path("pasted")).unwrap()))
}

/// A description without its comments, on one line.
fn plain(printed: &str) -> String {
    gavel_generator::Spec::parse("stdout", printed).unwrap().to_string()
}

#[test]
fn spec_prints_only_a_description_and_finds_a_statement_of_any_kind() {
    let page = "<h3>Input</h3><p>First <var>n</var> (<var>1 \\le n \\le 300</var>), then <var>n</var> integers <var>a_i</var> (<var>|a_i| \\le 99</var>).</p>";
    let tex = INPUT.replace("# Sums\n## Input", "\\section*{Input}");
    let text = "Input\nThe first line has n (1 ≤ n ≤ 300).\nThe second has n integers ai (-99 ≤ ai ≤ 99).\n";
    for (name, statement) in [
        ("statement.md", INPUT),
        ("statement.html", page),
        ("statement.tex", &tex),
        ("statement.txt", text),
        ("A - Sums.html", page),
    ] {
        let folder = Folder::with(&[(&format!("p/{name}"), statement), ("p/sample/1.in", SAMPLE)]);
        let ran = folder.judge("spec p").exits(0).says(&format!("{name} and 1 sample"));
        assert_eq!((plain(&ran.stdout).as_str(), ran.stderr.as_str()), (GUESS, ""), "{name}");
    }
}

#[test]
fn a_statement_can_be_named_or_pasted_and_has_its_own_samples() {
    let whole = format!("{INPUT}## Sample Input 1\n```\n{SAMPLE}```\n");
    let folder = Folder::with(&[("saved.md", &whole)]);
    assert_eq!(plain(&folder.judge("spec --statement saved.md").exits(0).stdout), GUESS);
    for args in ["spec", "spec --statement -"] {
        assert_eq!(plain(&piping(&folder, args, &whole).exits(0).says("the pasted text and 1 sample").stdout), GUESS);
    }
    folder.judge("spec").exits(2).says("there is no sample input to guess from");
    folder.judge("spec --statement none.md").exits(2).says("none.md");
}

#[test]
fn write_makes_a_description_that_is_then_used_and_never_replaced() {
    needs!("python3");
    let folder = problem(INPUT, "sum(a)", "sum(a)");
    let printed = folder.judge("spec --write").exits(0).says("wrote input.spec").stdout;
    assert_eq!(folder.read("input.spec"), printed);
    folder.write("input.spec", "n: 3; a[n]: -9..9");
    folder.judge("spec --write").exits(2).says("input.spec exists");
    let run = &folder.report("stress mine.py --reference right.py --count 30", 0)["runs"][0];
    assert_eq!([&run["spec"], &run["guessed"]], [&json!("n: 3; a[n]: -9..9"), &json!(false)]);
}

#[test]
fn a_statement_that_is_of_no_use_is_named_and_the_samples_are_used() {
    let other = "## Input\nA line with a string $s$ ($1 \\le |s| \\le 9$).\n## Sample Input 1\n```\nabc\n```\n";
    let long = "many words ".repeat(300_000);
    for (statement, cause) in [
        ("", "it has no text"),
        (&long, "more than 100 kB"),
        (other, "does not match the samples"),
        ("## Input\nSome numbers.", "no bound could be read"),
    ] {
        let ran = problem(statement, "0", "0").judge("spec").exits(0).says("Guessed from 1 sample.");
        assert!(ran.stderr.contains("statement.md") && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn an_interactive_problem_and_samples_without_a_layout_are_refused() {
    let folder = problem(&format!("This is an interactive problem.\n{INPUT}"), "0", "0");
    for args in ["spec", "stress mine.py --reference right.py"] {
        folder.judge(args).exits(2).says("the problem is interactive");
    }
    let ragged = [
        ("1.in", "900 800\n1 2 3\n7\n4 5 6 7 8\n2 2\n9 9 9 9\n"),
        ("2.in", "700 600\n1 2 3\n5 5\n6\n1 1 1 1 1 1 1\n8\n3 3\n4\n5 6 7\n"),
    ];
    let folder = Folder::with(&ragged);
    assert!(plain(&folder.judge("spec --write").exits(2).says("no layout fits").stdout).contains("700..900"));
    assert!(!folder.has("input.spec"));
}

#[test]
fn stress_shows_the_guess_and_its_counterexample_replays() {
    needs!("python3");
    let folder = problem(INPUT, "sum(a)", "max(0, sum(a))");
    let ran = folder.judge("stress mine.py --reference right.py --seed 1").exits(1);
    assert_eq!(ran.stdout.lines().nth(1).unwrap(), format!("input guessed from statement.md and 1 sample:  {GUESS}"));
    let run = folder.report("stress mine.py --reference right.py", 1)["runs"][0].take();
    assert_eq!(
        [&run["spec"], &run["guessed"], &run["counterexample"]["input"]],
        [&json!(GUESS), &json!(true), &json!("1\n-1\n")]
    );
    let replay = run["counterexample"]["replay"].as_str().unwrap().strip_prefix("judge ").unwrap();
    assert_eq!(folder.report(replay, 1)["runs"][0]["counterexample"]["input"], "1\n-1\n");
}

#[test]
fn shrink_takes_an_input_far_beyond_the_samples() {
    needs!("python3");
    let folder = problem("", "sum(a)", "sum(x for x in a if x != 4321)");
    folder.write("big.txt", format!("3000\n{} 4321\n", (1..3000).map(|x| x.to_string()).collect::<Vec<_>>().join(" ")));
    let found = folder.report("shrink mine.py big.txt --reference right.py", 1)["runs"][0]["counterexample"].take();
    let input = found["input"].as_str().unwrap();
    assert!(input.contains("4321") && input.len() < 20, "{input}");
}

#[test]
fn shrink_needs_nothing_but_the_failing_input() {
    needs!("python3");
    let big =
        format!("20000\n{} 77777\n", (1..20_000).map(|x| (x * 7 % 20_011).to_string()).collect::<Vec<_>>().join(" "));
    let folder =
        Folder::with(&[("big.in", &big), ("right.py", &printing("max(a)")), ("mine.py", &printing("max(a) % 77777"))]);
    folder.judge("shrink mine.py big.in --reference right.py").exits(1).says("input guessed from the failing input");
    assert_eq!(folder.read(".judge/mine/counterexample.in"), "1\n77777\n");
}

#[test]
fn shrink_refuses_an_input_that_breaks_the_statement() {
    let folder = problem(INPUT, "0", "0");
    folder.write("big.txt", "4\n1 2 500 3\n");
    folder.judge("shrink mine.py big.txt --reference right.py").exits(2).says("big.txt breaks the statement: line 2");
}

#[test]
fn of_several_saved_pages_none_is_picked() {
    let page = "<h2>Input</h2><p>One integer.</p>";
    let folder = Folder::with(&[("a.html", page), ("b.html", page), ("sample/1.in", SAMPLE)]);
    folder.judge("spec").exits(0).says("any of a.html, b.html could be the statement");
}

#[test]
fn a_stored_case_beyond_the_guess_is_judged_as_it_is() {
    needs!("python3");
    let folder = problem(INPUT, "sum(a)", "sum(x for x in a if x < 500)");
    folder.write("own/1.in", "2\n700 1\n");
    folder.write("own/1.ans", "701\n");
    assert_eq!(
        folder.report("stress mine.py --reference right.py", 1)["runs"][0]["counterexample"]["input"],
        "2\n700 1\n"
    );
}

#[test]
fn an_input_on_which_the_reference_crashes_is_not_held_against_a_program() {
    needs!("python3");
    let folder = problem(INPUT, "sum(a) + 0 // (n - 1)", "sum(a) + 0 * a[1]");
    folder
        .judge("stress mine.py --reference right.py --seed 1 --count 60")
        .exits(0)
        .says("which the guess may be wrong to allow");
    folder.write("right.py", printing("1 // 0"));
    folder.judge("stress mine.py --reference right.py --seed 1 --count 5").exits(3).says("ZeroDivisionError");
}

#[test]
fn a_counterexample_like_the_samples_is_preferred_and_else_the_difference_is_named() {
    needs!("python3");
    let with_sorted_sample = |mine: &str, code: i32| {
        let folder = problem(INPUT, "max(a)", mine);
        folder.write("sample/1.in", "7\n-8 -3 -3 0 14 20 71\n");
        folder.write("sample/1.ans", "71\n");
        folder.report("stress mine.py --reference right.py --seed 1 --count 300", code)["runs"][0].take()
    };
    let run = with_sorted_sample("a[-1] if n != 5 else 100", 1);
    assert_eq!(run["counterexample"]["input"], "5\n0 0 0 0 0\n");
    let run = with_sorted_sample("a[-1]", 4);
    assert!(run["message"].to_string().contains("in every sample, a is sorted"), "{}", run["message"]);
}

#[test]
fn the_report_quotes_what_was_not_understood_as_text() {
    needs!("python3");
    let promise = "It is guaranteed that &lt;script&gt; \u{1b}[2J is never red.";
    let folder = problem(&format!("{INPUT}{promise}"), "sum(a)", "max(0, sum(a))");
    let ran = folder.judge("stress mine.py --reference right.py --seed 1 --count 50 --html out/report.html").exits(4);
    ran.says("keep to \"It is guaranteed that <script>").never_says("\u{1b}");
    assert!(
        folder.read("out/report.html").contains("is never red")
            && !folder.read("out/report.html").contains("that <script>")
    );
}

#[test]
fn what_the_statement_allows_in_answers_is_said_first() {
    needs!("python3");
    let stress = |output: &str, right: &str, mine: &str, flags: &str| {
        let folder = problem(&format!("{INPUT}## Output\n{output}"), right, mine);
        std::fs::remove_file(folder.path("sample/1.ans")).unwrap();
        folder.judge(&format!("stress mine.py --reference right.py --fresh --seed 1 --count 30 {flags}"))
    };
    let close = "An absolute error of $10^{-3}$ is allowed.";
    stress(close, "sum(a) / 7", "round(sum(a) / 7, 4)", "").exits(0).says("numbers may differ by 1e-3");
    stress(close, "sum(a) / 7", "round(sum(a) / 7, 4)", "--tolerance 1e-9").exits(1).never_says("may differ");
    let [yes, capitals] = ["['no', 'yes'][n % 2]", "['NO', 'YES'][n % 2]"];
    stress("Print the letters in any case.", yes, capitals, "").exits(0).says("the case of letters is ignored");
    stress("Print any of the numbers.", "a[0]", "a[-1]", "")
        .exits(4)
        .says("Print any of the numbers")
        .says("--checker");
}

#[test]
fn the_statements_limits_apply_and_the_judges_own_report_is_no_statement() {
    needs!("python3");
    let folder = problem(&format!("time limit per test: 3 seconds\n\n{INPUT}"), "sum(a)", "0");
    assert_eq!(folder.report("test mine.py --html r.html", 1)["runs"][0]["time_limit_ms"], 3000.0);
    std::fs::remove_file(folder.path("statement.md")).unwrap();
    folder.judge("spec").exits(0).never_says("r.html");
}

#[test]
fn a_reference_that_fails_a_sample_is_doubted() {
    needs!("python3");
    let stress = |right: &str| problem(INPUT, right, "min(a)").judge("stress mine.py --reference right.py --seed 1");
    stress("max(a)").exits(4).says("the reference does not print the answer of sample/1 either");
    stress("sum(a)").exits(1).never_says("either");
}

#[test]
fn a_pass_from_samples_alone_says_how_to_try_more() {
    needs!("python3");
    let folder = problem("", "sum(a)", "sum(x for x in a if x < 50)");
    folder.judge("stress mine.py --reference right.py --seed 1 --count 30").exits(0).says("`judge spec --write`");
    folder.judge("spec --write").exits(0);
    folder.write("input.spec", folder.read("input.spec").replace("..9", "..99"));
    folder.judge("stress mine.py --reference right.py --seed 1 --count 30").exits(1);
}
