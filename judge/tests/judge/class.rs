//! Many programs in one search. The problem is to print the greatest of N numbers.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, needs};

const RIGHT: [&str; 3] = ["print(max(a))", "print(sorted(a)[-1])", "print(-min(-x for x in a))"];
/// Wrong where all are negative.
const FROM_ZERO: [&str; 2] = ["print(max([0] + a))", "print(max(0, *a))"];
/// Wrong where only the last is the greatest.
const SKIPS_LAST: &str = "print(max(a[:-1] or a))";

fn program(body: &str) -> String {
    format!("n = int(input())\na = list(map(int, input().split()))\n{body}\n")
}

fn class(programs: &[(&str, &str)]) -> Folder {
    let folder =
        Folder::with(&[("input.spec", "N: 1..6; A[N]: -9..9"), ("sample/1.in", "3\n4 7 1\n"), ("sample/1.ans", "7\n")]);
    programs.iter().for_each(|(name, body)| folder.write(&format!("class/{name}.py"), program(body)));
    folder.write("right.py", program(RIGHT[0]));
    folder.write("buggy.py", program(FROM_ZERO[0]));
    folder
}

fn mixed() -> Folder {
    class(&[("ann", RIGHT[0]), ("bob", FROM_ZERO[0]), ("cy", RIGHT[1]), ("di", FROM_ZERO[1]), ("ed", SKIPS_LAST)])
}

fn each(report: &Value, field: &str) -> Value {
    report["runs"].as_array().unwrap().iter().map(|run| run.pointer(field).cloned().unwrap_or_default()).collect()
}

fn answering(folder: &Folder, args: &str, replies: &str) -> Ran {
    let mut command = folder.command(args);
    command.args((!cfg!(target_os = "linux")).then_some("--no-sandbox"));
    let mut judge = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    judge.stdin.take().unwrap().write_all(replies.as_bytes()).unwrap();
    judge.wait_with_output().unwrap().into()
}

#[test]
fn with_a_reference_each_wrong_program_gets_its_smallest_input_and_those_alike_share_a_cluster() {
    needs!("python3");
    let folder = mixed();
    let ran =
        folder.judge("stress class --reference right.py --seed 1 --count 120 --json r.json --html r.html").exits(1);
    let report: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    assert_eq!(each(&report, "/verdict"), json!(["AC", "WA", "AC", "WA", "WA"]));
    assert_eq!(each(&report, "/cluster"), json!([1, 2, 1, 2, 3]));
    assert_eq!(each(&report, "/counterexample/input"), json!([null, "1\n-1\n", null, "1\n-1\n", "2\n0 1\n"]));
    ran.says("WA  2 programs:  bob.py  di.py\n    on 1 / -1    expected -1, got 0\n").never_says("Check the");
    let page = folder.read("r.html");
    assert!(page.contains("<b>bob.py, di.py</b>") && !page.contains("class=\"chart\""), "{page}");
    folder.judge(report["runs"][3]["counterexample"]["replay"].as_str().unwrap().trim_start_matches("judge ")).exits(1);
    folder.judge("report r.json").exits(1).says("2 programs:  bob.py  di.py");
}

#[test]
fn with_none_a_majority_convicts_nobody_until_the_user_has_ruled() {
    needs!("python3");
    let folder = class(&[("ann", RIGHT[0]), ("bob", FROM_ZERO[0]), ("di", FROM_ZERO[1])]);
    let report = folder.report("stress class --seed 1 --count 120", 1);
    assert_eq!(each(&report, "/verdict"), json!(["UNSURE", "UNSURE", "UNSURE"]));
    assert_eq!(each(&report, "/cluster"), json!([2, 1, 1]));
    let split = &report["splits"][0];
    let own = split["input"].as_str().unwrap().strip_prefix("1\n-").map(|rest| format!("-{rest}")).unwrap();
    let sides =
        json!([{"output": "0\n", "submissions": ["bob.py", "di.py"]}, {"output": own, "submissions": ["ann.py"]}]);
    assert_eq!((&split["sides"], report["splits"].as_array().unwrap().len()), (&sides, 1));

    // Enter chooses no side.
    let ran = answering(&folder, "stress class --seed 1 --count 120 --ask", "\n/9\n/2\n")
        .exits(1)
        .says("Kept as found/ruled-");
    ran.says("WA  2 programs:  bob.py  di.py").says("UNSURE  ann.py").never_says("They disagree");
    assert_eq!(each(&folder.report("test class", 1), "/verdict"), json!(["AC", "WA", "WA"]));
}

#[test]
fn programs_that_only_agree_are_unsure() {
    needs!("python3");
    let folder = class(&[("ann", RIGHT[0]), ("cy", RIGHT[1])]);
    folder.judge("stress class/ann.py class/cy.py --for 1s").exits(4).says("programs that agree can all be wrong");
    folder.judge("stress class --slowest").exits(2).says("one program at a time");
    folder.judge("stress class --write").exits(2).says("--write changes one source");
}

#[test]
fn several_that_agree_against_the_reference_are_told_first_and_a_ruling_sets_it_aside() {
    needs!("python3");
    let folder = class(&[("ann", RIGHT[0]), ("bob", FROM_ZERO[1]), ("cy", RIGHT[1]), ("di", RIGHT[2])]);
    let search = "stress class --reference buggy.py --seed 1 --count 120";
    let ran = folder.judge(search).exits(1);
    let at = |words: &str| ran.stdout.find(words).unwrap_or_else(|| panic!("{words}: {}", ran.stdout));
    assert!(at("Check the reference: 3 programs agree against it") < at("AC  bob.py"));

    let ran =
        answering(&folder, &format!("{search} --ask"), "/1\n").exits(1).says("the reference is wrong on found/ruled-");
    ran.says("WA  bob.py").says("UNSURE  3 programs:  ann.py  cy.py  di.py");
}

#[test]
fn test_doubts_a_stored_answer_too_but_not_for_programs_that_fail_most_cases() {
    needs!("python3");
    let folder = class(&[("ann", RIGHT[0]), ("bob", FROM_ZERO[1]), ("cy", RIGHT[1]), ("di", RIGHT[2])]);
    folder.write("secret/negative.in", "2\n-3 -5\n");
    folder.write("secret/negative.ans", "0\n");
    let ran = folder.judge("test class --json r.json").exits(1);
    let at = |words: &str| ran.stdout.find(words).unwrap_or_else(|| panic!("{words}: {}", ran.stdout));
    assert!(at("Check the answer of secret/negative: 3 programs agree") < at("submission  verdict"));
    let report: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    assert_eq!(report["splits"][0]["sides"][0], json!({"output": "-3\n", "submissions": ["ann.py", "cy.py", "di.py"]}));

    ["ann", "cy", "di"].iter().for_each(|name| folder.write(&format!("class/{name}.py"), "print(1)\n"));
    folder.judge("test class").exits(1).never_says("Check the");
}

#[test]
fn a_feedback_page_has_the_students_own_input_which_is_no_secret_case_and_an_edit_only_on_request() {
    needs!("python3");
    let folder = class(&[("ann", RIGHT[0]), ("bob", FROM_ZERO[0]), ("ed", "print(min(a))")]);
    folder.write("secret/smallest.in", "1\n-1\n");
    folder.write("secret/smallest.ans", "-1\n");
    let search = "stress class --reference right.py --seed 1 --count 120 --feedback pages";
    let report = folder.report(search, 1);
    let (page, input) = (folder.read("pages/bob.py.html"), &report["runs"][1]["counterexample"]["input"]);
    assert!(
        input != "1\n-1\n" && page.contains(&format!("<samp>{}</samp>", input.as_str().unwrap().trim_end())),
        "{page}"
    );
    assert!(page.contains("only when every A &#60;"), "{page}");
    assert!(
        ["ann", "ed.py", "right.py", "smallest", ".judge"]
            .iter()
            .all(|word| !page.replace("cannot", "").contains(word))
    );
    assert!(!folder.read("pages/ed.py.html").contains("With this edit"));

    std::fs::remove_file(folder.path("class/bob.py")).unwrap();
    folder.judge(&format!("{search} --show-edits")).exits(1);
    assert!(folder.read("pages/ed.py.html").contains("+ print(max(a))"));
}

#[test]
fn a_program_that_hangs_floods_crashes_or_does_not_build_costs_only_its_own_row() {
    needs!("python3");
    let folder = class(&[
        ("a", RIGHT[0]),
        ("b", "while True: pass"),
        ("c", "while True: print('x' * 999)"),
        ("d", "print(max(a) + 0 * a[1])"),
        ("e", "print("),
    ]);
    let limits = "--time-limit 500ms --output-limit 1MiB";
    let report = folder.report(&format!("stress class --reference right.py --seed 1 --count 60 {limits}"), 1);
    assert_eq!(each(&report, "/verdict"), json!(["AC", "TLE", "OLE", "RE", "CE"]));
    assert_eq!(
        (&report["runs"][3]["counterexample"]["input"], &report["runs"][4]["cluster"]),
        (&json!("1\n0\n"), &Value::Null)
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGINT")]
fn ctrl_c_keeps_the_failures_that_are_known_and_passes_nobody() {
    needs!("python3");
    let folder = class(&[("ann", RIGHT[0]), ("bob", "print(0)")]);
    // The generator is first asked when the sample has been judged.
    folder.write("gen.sh", "#!/bin/sh\ntouch asked; echo 1; echo $(($1 % 9))\n");
    let mut command = folder.command("stress class --reference right.py --generator gen.sh --for 60s --json -");
    let mut judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(
        (0..6000).any(|_| folder.has("asked") || (std::thread::sleep(std::time::Duration::from_millis(10)), false).1)
    );
    crate::support::interrupt(&mut judge);
    let report = Ran::from(judge.wait_with_output().unwrap()).exits(130).json();
    assert_eq!(each(&report, "/verdict"), json!(["UNSURE", "WA"]));
}
