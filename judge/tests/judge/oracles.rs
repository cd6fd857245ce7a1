//! A program against itself: what each oracle finds, what it leaves alone, and the inputs to check by hand.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, needs};

const TESTS: &str = "T: 1..50; repeat T { N: 1..50; A[N]: 1..9 }";
const LIST: &str = "N: 1..1e5; A[N]: 1..1e9";
const READ_LIST: &str = "input()\na = list(map(int, input().split()))\n";

/// A problem with this description, these samples and one program.
fn problem(spec: &str, samples: &[[&str; 2]], (name, source): (&str, &str)) -> Folder {
    let folder = Folder::with(&[("input.spec", spec), (name, source)]);
    for (number, [input, answer]) in samples.iter().enumerate() {
        folder.write(&format!("sample/{number}.in"), format!("{input}\n"));
        folder.write(&format!("sample/{number}.ans"), format!("{answer}\n"));
    }
    folder
}

fn with_task(folder: Folder, task: &str) -> Folder {
    folder.write("statement.md", format!("## Input\n\nThe input is given as usual.\n\n## Output\n\n{task}\n"));
    folder
}

fn found(folder: &Folder, args: &str, code: i32) -> Value {
    folder.report(&format!("stress {args} --seed 1 --count 60 --time-limit 20s"), code)["runs"][0]["counterexample"]
        .take()
}

/// It has to get through with no failure and no question.
fn passes(folder: &Folder, program: &str) {
    assert_eq!(found(folder, program, 4), Value::Null);
}

#[test]
fn what_is_left_over_from_an_earlier_test_is_found_in_any_language() {
    needs!("python3");
    let kinds = |reset: &str| {
        format!(
            "seen = set()\nfor _ in range(int(input())):\n    input()\n    {reset}new = set(input().split()) - seen\n    seen |= new\n    print(len(new))\n"
        )
    };
    let folder = problem(TESTS, &[["2\n2\n1 2\n1\n3", "2\n1"]], ("mine.py", &kinds("")));
    let python = if cfg!(windows) { "python" } else { "python3" };
    let alone = found(&folder, &format!("'cmd:{python} mine.py' --no-sandbox"), 1);
    assert_eq!([&alone["oracle"], &alone["input"], &alone["expected"]], ["alone", "2\n1\n1\n1\n1\n", "1\n1\n"]);
    assert_eq!(alone["cause"]["message"], "test 2 of this input gets another answer when it is run alone");
    let replayed = folder.report(alone["replay"].as_str().unwrap().strip_prefix("judge ").unwrap(), 1);
    assert_eq!(replayed["runs"][0]["counterexample"]["oracle"], "alone");

    folder.write("mine.py", kinds("seen.clear(); "));
    passes(&folder, "mine.py");
}

#[test]
fn rows_that_depend_on_each_other_are_not_taken_for_tests() {
    needs!("python3");
    let running = "s = 0\nfor _ in range(int(input())):\n    s = max(s, int(input()))\n    print(s)\n";
    passes(&problem("Q: 1..50; repeat Q { x: 1..99 }", &[["3\n1\n5\n7", "1\n5\n7"]], ("mine.py", running)), "mine.py");
}

#[test]
fn a_program_that_counts_on_the_blank_lines_of_the_samples_is_not_blamed() {
    needs!("python3");
    let reading = "t = int(input())\nfor left in reversed(range(t)):\n    print(sum(map(int, input().split())))\n    left and input()\n";
    let folder = Folder::with(&[("1.in", "3\n1 2\n\n3 4\n\n5 9\n"), ("1.ans", "3\n7\n14\n"), ("mine.py", reading)]);
    folder.judge("stress mine.py --seed 1 --count 60").exits(4).says("break their lines in another way");
}

fn java(body: &str) -> String {
    let reading = "java.util.Scanner in = new java.util.Scanner(System.in);\nint a = in.nextInt(), b = in.nextInt();";
    format!("public class Main {{ public static void main(String[] words) {{\n{reading}\n{body}\n}} }}\n")
}

#[test]
fn an_overflow_in_java_is_named_and_mended_and_a_hash_is_left_alone() {
    needs!("javac");
    let spec = "a: 1..1e6, b: 1..1e6";
    let folder = problem(
        spec,
        &[["2 3", "8"]],
        (
            "Main.java",
            &java("int sum = 0;\nfor (int i = 0; i < 9999; i++) sum += a;\nSystem.out.println(sum / 9999 + 2 * b);"),
        ),
    );
    let wider = found(&folder, "Main.java --fix-for 1min", 1);
    assert_eq!(wider["cause"]["message"], "the answer changes when `sum` on line 4 is 64-bit");
    assert!(wider["fix"]["patch"].as_str().unwrap().contains("+long sum = 0;"), "{wider}");

    let hashing = "int h = a * 1000003 + b;\nint other = b * 1000003 + a;\nSystem.out.println(h == other ? 1 : 0);";
    passes(&problem("a: 1..1e6, b: 1..9", &[["2 3", "0"]], ("Main.java", &java(hashing))), "Main.java");
}

#[test]
fn a_twin_looks_at_the_inputs_that_are_beyond_the_reference() {
    needs!("python3");
    let folder = problem("n: 1..1e18", &[["6", "3"]], ("mine.py", "print(int(int(input()) / 2))\n"));
    folder.write("brute.py", "print(len(range(1, int(input()), 2)))\n");
    let run = folder.report("stress mine.py --reference brute.py --reference-up-to n=1000 --for 120s --fix-for 5s", 1);
    let wider = &run["runs"][0]["counterexample"];
    assert_eq!(wider["cause"]["message"], "the answer changes when `int(input()) / 2` on line 1 is exact");
    assert!(wider["fix"]["patch"].as_str().unwrap().contains("// 2"), "{wider}");
}

#[test]
fn a_total_that_is_narrowed_with_no_undefined_behaviour_is_found() {
    needs!("g++");
    let source = "#include <iostream>\n#include <numeric>\n#include <vector>\nint main() { int n; std::cin >> n;\n\
                  std::vector<long long> a(n); for (auto &x : a) std::cin >> x;\n\
                  std::cout << std::accumulate(a.begin(), a.end(), 0); }\n";
    let wider = found(&problem(LIST, &[["2\n1 2", "3"]], ("mine.cpp", source)), "mine.cpp --fix-for 5s", 1);
    assert_eq!(
        [&wider["oracle"], &wider["cause"]["line"], &wider["expected"]],
        [&json!("wider"), &json!(6), &json!("2147483648")]
    );
    assert!(wider["fix"]["patch"].as_str().unwrap().contains("0LL"), "{wider}");
}

#[test]
fn a_small_infinity_is_found_unless_the_statement_asks_for_it() {
    needs!("python3");
    let least = format!("{READ_LIST}best = 10**6\nfor x in a:\n    best = min(best, x)\nprint(best)\n");
    let folder = problem(LIST, &[["2\n7 3", "3"]], ("mine.py", &least));
    assert_eq!(found(&folder, "mine.py", 1)["input"], "1\n1000001\n");
    passes(&with_task(folder, "Print the least value, or $10^6$ if that is less."), "mine.py");
}

#[test]
fn too_few_digits_for_the_tolerance_are_found() {
    needs!("python3");
    let folder = problem("n: 1..1000", &[["4", "0.25"]], ("mine.py", "print('%.3f' % (1 / int(input())))\n"));
    let wider = found(&folder, "mine.py --tolerance 1e-6", 1);
    assert_eq!(
        [&wider["input"], &wider["cause"]["message"]],
        ["3\n", "the answer changes when line 1 prints more digits"]
    );
}

#[test]
fn a_variable_that_is_only_zero_by_luck_is_found() {
    needs!("gcc");
    let source = "#include <stdio.h>\nint main(void) { int n,\nodd;\nif (scanf(\"%d\", &n) != 1) return 1;\n\
                  if (n % 2) odd = 1;\nputs(odd > 1000 ? \"?\" : n % 2 ? \"odd\" : \"even\"); }\n";
    let unset = found(&problem("n: 1..99", &[["3", "odd"]], ("mine.c", source)), "mine.c --fix-for 5s", 1);
    assert_eq!([&unset["oracle"], &unset["input"], &unset["cause"]["text"]], ["unset", "2\n", "odd;"]);
    assert!(unset["fix"]["patch"].as_str().unwrap().contains("+odd = 0;"), "{unset}");
}

#[test]
fn an_output_of_the_wrong_shape_is_found() {
    needs!("python3");
    let samples = [["2\n7 3", "10"], ["1\n4", "4"]];
    for (task, print, words) in [
        ("Print the total modulo $998244353$.", "print(sum(a))", "but answers are modulo 998244353"),
        (
            "Print the number of coins.",
            "print(sum(a) if len(a) != 3 else -7)",
            "it prints `-7`, but the statement asks for a count",
        ),
        (
            "Print the total.",
            "print(sum(a) if len(a) != 3 else 2.0)",
            "it prints `2.0`, but the samples' answers are integers",
        ),
        ("Print the total.", "print(sum(a) if len(a) != 3 else None)", "it prints `None`"),
        (
            "Print the total.",
            "len(a) == 3 or print(sum(a))",
            "it prints nothing, but by the samples this input needs 1 value",
        ),
    ] {
        let folder = with_task(problem(LIST, &samples, ("mine.py", &format!("{READ_LIST}{print}\n"))), task);
        let shape = found(&folder, "mine.py --no-fix", 1);
        assert!(shape["oracle"] == "shape" && shape["cause"]["message"].as_str().unwrap().contains(words), "{shape}");
    }
}

#[test]
fn a_word_of_the_statement_and_a_list_of_any_length_have_the_right_shape() {
    needs!("python3");
    let samples = [["2\n7 3", "1"], ["1\n4", "1"]];
    let none = format!("{READ_LIST}print(1 if len(a) != 3 else -1)\n");
    passes(&with_task(problem(LIST, &samples, ("mine.py", &none)), "Print the number of coins, or $-1$."), "mine.py");
    let places = format!("{READ_LIST}print(*(at + 1 for at, x in enumerate(a) if x != 3))\n");
    passes(&with_task(problem(LIST, &samples, ("mine.py", &places)), "Print the places."), "mine.py");
}

#[test]
fn a_symmetry_that_nearly_always_holds_is_a_question_and_another_is_not() {
    needs!("python3");
    let (spec, samples) = ("N: 3..9; A[N]: 1..6", [["4\n2 5 3 4", "14"]]);
    let rare = format!("{READ_LIST}print(sum(a) - (a[0] == 6 and a[-1] < 3))\n");
    let folder = problem(spec, &samples, ("mine.py", &rare));
    let run = folder.report("stress mine.py --seed 1 --count 300", 4)["runs"][0].take();
    let asked = &run["counterexample"];
    assert_eq!([&asked["oracle"], &asked["fix"]], [&json!("symmetry"), &Value::Null]);
    assert_eq!(
        [&run["check_by_hand"][0]["input"], &run["check_by_hand"][1]["input"]],
        [&asked["input"], &asked["cause"]["other_input"]]
    );

    let ordered = format!("{READ_LIST}print(sum(x * at for at, x in enumerate(a)))\n");
    passes(&problem(spec, &[["4\n2 5 3 4", "23"]], ("mine.py", &ordered)), "mine.py");
}

const SIGN: &str = "n = int(input())\nif n > 0:\n    print(1)\nelif n < -1:\n    print(-1)\nelse:\n    print(0)\n";

#[test]
fn the_inputs_to_check_by_hand_are_tiny_and_have_the_programs_outputs() {
    needs!("python3");
    let folder = problem("n: -1e9..1e9", &[["5", "1"]], ("mine.py", SIGN));
    let list = folder.report("stress mine.py --seed 1 --count 300 --html r.html", 4)["runs"][0]["check_by_hand"].take();
    let list = list.as_array().unwrap();
    assert!(list.len() <= 8 && list.contains(&json!({ "input": "-1\n", "output": "0\n" })), "{list:?}");
    assert!(!list.iter().any(|own| own["input"] == "5\n") && folder.read("r.html").contains("Check these by hand"));
}

#[test]
fn ask_keeps_the_answers_and_goes_on_from_a_wrong_one_to_the_edit() {
    needs!("python3");
    let folder = problem("n: -1e9..1e9", &[["5", "1"]], ("mine.py", SIGN));
    let args = "stress mine.py --seed 1 --count 300";
    let list = folder.report(args, 4)["runs"][0]["check_by_hand"].take();
    let before = list.as_array().unwrap().iter().position(|own| own["input"] == "-1\n").unwrap();
    let reply = |replies: String| {
        folder.write("replies", replies);
        Ran::of(
            folder.command(&format!("{args} --ask --fix-for 5s")).stdin(File::open(folder.path("replies")).unwrap()),
        )
    };
    reply("/s\n/q\n".into()).exits(4).says("2 of ");
    assert!(!folder.has("found"));
    reply("\n".repeat(before) + "-1\n").exits(1).says("WA  on found/").says("With this edit it passes");
    folder.judge("test mine.py").exits(1).says(&format!("{} of {} cases passed", before + 1, before + 2));
}
