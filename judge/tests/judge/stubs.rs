//! Helpers that are started by `judge stub`, and found by their names.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Folder, Ran, needs};

const STATEMENT: &str = "# Parts\n\n## Input\n\nThe first line has $t$ ($1 \\le t \\le 100$), the number of test cases.\n\n\
                         Each test case has one integer $n$ ($2 \\le n \\le 1000$).\n\n## Output\n\n";

/// Writes the body of a stub's function.
fn fill(folder: &Folder, file: &str, body: &str) {
    let stub = folder.read(file);
    assert_eq!(stub.matches("    raise NotImplementedError").count(), 1);
    folder.write(file, stub.replace("raise NotImplementedError", &body.replace('\n', "\n    ")));
}

fn for_each_test(body: &str) -> String {
    format!("for _ in range(int(input())):\n    n = int(input())\n    {body}\n")
}

#[test]
fn from_unsure_to_a_counterexample_takes_one_function() {
    needs!("python3");
    let folder = Folder::with(&[
        ("statement.md", &format!("{STATEMENT}For each test case, print the number of divisors of $n$.")),
        ("a1.in", "3\n2\n6\n10\n"),
        ("a1.ans", "2\n4\n4\n"),
        ("a.py", &for_each_test("print(sum(2 for d in range(1, n + 1) if n % d == 0 and d * d <= n))")),
    ]);
    let unsure = folder.report("stress a.py --count 5", 4);
    assert!(unsure["runs"][0]["message"].as_str().unwrap().ends_with(": judge stub brute a.py"));
    folder.judge("stub brute a.py").exits(0).says("a-brute.py:").says("Then: judge stress a.py\n");
    assert!(folder.read("a-brute.py").contains("def solve(n):\n"));
    folder.judge("stress a.py").exits(2).says("solve() is not written yet");
    folder.judge("test a.py").exits(0);

    fill(&folder, "a-brute.py", "return sum(n % d == 0 for d in range(1, n + 1))");
    let written = folder.read("a-brute.py");
    folder.judge("stub brute a.py").exits(2).says("left as it is");
    assert_eq!(folder.read("a-brute.py"), written);
    let ran = folder.judge("stress a.py --no-fix").exits(1).says("\n  1\n  4\n").says("expected  3");
    assert!(ran.stdout.lines().next().unwrap().contains("with a-brute.py"), "{}", ran.stdout);
    assert!(ran.stdout.lines().count() <= 20, "{}", ran.stdout);
}

#[test]
fn a_checker_need_not_read_all_of_the_answer_and_claims_no_pass_without_one() {
    needs!("python3");
    let output =
        "For each test case, print 2 and then two positive numbers whose sum is $n$. If there are several, print any.";
    let folder = Folder::with(&[
        ("statement.md", &format!("{STATEMENT}{output}")),
        ("a1.in", "3\n2\n6\n10\n"),
        ("a1.ans", "2\n1 1\n2\n3 3\n2\n5 5\n"),
        ("a.py", &for_each_test("print(2, 1, n - 1)")),
        ("a-odd.py", &for_each_test("print(2, n // 2, n // 2)")),
        ("a-late.py", &for_each_test("print(2, 1, min(n, 9) - 1)")),
    ]);
    folder.judge("test a.py").exits(4).says("judge stub checker a.py");
    folder.judge("stub checker a.py").exits(0);
    folder.judge("test a.py").exits(2).says("check() is not written yet");
    fill(&folder, "a-check.py", "assert out.int() == ans.int()\nparts = out.ints(2)\nassert sum(parts) == n");

    folder.judge("test a.py").exits(0).says("with a-check.py");
    let late = folder.report("test a-late.py", 1);
    let case = &late["runs"][0]["cases"][0];
    assert_eq!(case["message"], "test 3: `assert sum(parts) == n` fails");
    assert_eq!((&case["test"]["input"], &case["test"]["actual"]), (&"1\n10\n".into(), &"2 1 8".into()));
    folder.judge("stress a.py --count 5").exits(4).says("judge stub brute a.py");
    assert_eq!(folder.report("stress a-odd.py --no-fix", 1)["runs"][0]["counterexample"]["input"], "1\n3\n");

    folder.write(
        "a-check.py",
        folder
            .read("a-check.py")
            .replace("    assert out.int() == ans", "    assert n % 2 == 0\n    assert out.int() == ans"),
    );
    folder.judge("stress a-odd.py --count 30 --seed 1").exits(4).says("an assert in a-check.py ruled out");

    folder.write("a-check.py", folder.read("a-check.py").replace("== n\n", "== n + 1\n"));
    folder.judge("test a.py").exits(3).says("it rejects the answer itself");
}

#[test]
fn an_interactive_problem_takes_one_line_and_one_function() {
    needs!("python3");
    let search = "low, high = 1, int(input())\nwhile low < high:\n    middle = (low + high + 1) // 2\n    print('?', middle, flush=True)\n    \
                  low, high = (low, middle - 1) if input() == '<' else (middle, high)\nprint('!', low)\n";
    let folder = Folder::with(&[
        ("a1.in", "8\n<\n>=\n>=\n"),
        ("a1.ans", "? 5\n? 3\n? 4\n! 4\n"),
        ("b1.in", "1\n"),
        ("b1.ans", "1\n"),
        ("a.py", search),
        ("a-low.py", &search.replace("= 1, int", "= 2, int")),
        ("b.py", "print(1)\n"),
    ]);
    folder.judge("stub interactor a.py").exits(2).says("--spec");
    folder.judge("stub interactor a.py --spec 'N: 2..1000; X: 1..N'").exits(0).says("Then: judge stress a.py\n");
    let stub = folder.read("a-interactor.py");
    let example: Vec<_> = stub
        .lines()
        .skip_while(|line| !line.contains("out.tell"))
        .map_while(|line| line.strip_prefix("#     "))
        .collect();
    fill(&folder, "a-interactor.py", &example.join("\n"));

    let mut run =
        folder.command("run a.py").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    run.stdin.take().unwrap().write_all(b"4\n3\n").unwrap();
    Ran::from(run.wait_with_output().unwrap())
        .exits(0)
        .says("< 4\n> ? 3\n< >=\n> ? 4\n< <\n> ! 3\n")
        .says("queries in a test: 2");
    folder.judge("stress a.py --count 5").exits(0).says("without the example exchange in a1");
    assert_eq!(folder.report("stress a-low.py --no-fix", 1)["runs"][0]["counterexample"]["input"], "2\n1\n");
    folder.judge("test b.py").exits(0);
}

#[test]
fn a_student_does_not_bring_a_checker_along() {
    let check = "#include <stdio.h>\nint main(int c, char **v) { int x = 0; return fscanf(fopen(v[2], \"r\"), \"%d\", &x) != 1 || x != 7; }\n";
    let seven = "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n";
    let folder = Folder::with(&[
        ("tests/1.in", "1 2\n"),
        ("tests/1.ans", "3\n"),
        ("class/kim/sol.c", seven),
        ("class/kim/sol-check.c", check),
    ]);
    folder.write("class/kim/.cph/.sol.c_0.prob", r#"{"tests": [{"input": "1 2", "output": "7"}]}"#);
    for command in ["test class/kim/sol.c --cases tests", "test class --cases tests", "test class"] {
        let report = folder.report(command, 1);
        let own = report["runs"]
            .as_array()
            .unwrap()
            .iter()
            .find(|run| !run["submission"].as_str().unwrap().contains("check"));
        assert_eq!(own.unwrap()["verdict"], "WA", "{command}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs containment")]
fn a_helper_that_nobody_named_is_contained() {
    needs!("python3");
    let folder = Folder::with(&[("a.py", "print(input())\n"), ("a.spec", "N: 1..9")]);
    let canary = folder.path("canary");
    let brute =
        format!("try:\n    open({:?}, 'w')\nexcept OSError:\n    pass\nprint(input())\n", canary.display().to_string());
    folder.write("a-brute.py", brute);
    folder.judge("stress a.py --count 3").exits(0).says("with a-brute.py, a.spec");
    assert!(!canary.exists());
    folder.judge("stress a.py --count 3 --reference a-brute.py").exits(0).never_says("with a-brute.py");
    assert!(canary.exists());
}
