//! Files of many tests.

use serde_json::{Value, json};

use crate::support::{Folder, needs};

/// Runs `body` on each test, which is an `n` and so many numbers `a`. `kept` lasts from test to test.
fn program(body: &str) -> String {
    format!(
        "kept = []\nfor _ in range(int(input())):\n    n = int(input())\n    a = list(map(int, input().split()))\n    {body}\n"
    )
}

/// Test `k` has the numbers from 1 to `k % 5 + 1`, times `k`.
fn numbers(test: usize) -> Vec<usize> {
    (1..=test % 5 + 1).map(|own| own * test).collect()
}

fn input(count: usize) -> String {
    let test = |test| {
        format!(
            "{}\n{}\n",
            numbers(test).len(),
            numbers(test).iter().map(|own| own.to_string()).collect::<Vec<_>>().join(" ")
        )
    };
    format!("{count}\n{}", (1..=count).map(test).collect::<String>())
}

fn sums(count: usize) -> String {
    (1..=count).map(|test| format!("{}\n", numbers(test).iter().sum::<usize>())).collect()
}

fn with_sums() -> Folder {
    Folder::with(&[
        ("sample/1.in", &input(4)),
        ("sample/1.ans", &sums(4)),
        ("big.in", &input(5000)),
        ("big.ans", &sums(5000)),
    ])
}

fn failed(folder: &Folder, body: &str) -> Value {
    folder.write("a.py", program(body));
    let report = folder.report("test a.py", 1);
    report["runs"][0]["cases"].as_array().unwrap().iter().find(|case| case["name"] == "big").unwrap().clone()
}

#[test]
fn the_first_wrong_test_is_shown_alone() {
    needs!("python3");
    let folder = with_sums();
    let test = |actual: &str| json!({"number": 4217, "count": 5000, "input": "1\n3\n4217 8434 12651\n", "expected": "25302", "actual": actual});
    assert_eq!(failed(&folder, "print(sum(a) * (a[0] < 4217))")["test"], test("0"));
    let ran =
        folder.judge("test a.py").exits(1).says("test 4217 of 5000\n").says("4217 8434 12651").never_says("line 4217");
    assert!(ran.stdout.lines().count() <= 20, "{}", ran.stdout);
    assert_eq!(failed(&folder, "print(sum(a), *['\\n9'] * (a[0] == 4217), sep='')")["test"], test("25302\n9"));
    assert_eq!(failed(&folder, "a[0] == 4217 or print(sum(a))")["test"], test(""));
    assert_eq!(failed(&folder, "print(sum(a) + 0 // (a[0] - 4217))")["test"], test(""));

    let left_over = failed(&folder, "kept.append(n); print(sum(a) + len(kept) // 4217)");
    assert_eq!(left_over["test"], test("25303"));
    assert!(left_over["notes"][0].as_str().unwrap().contains("passes alone"));
}

#[test]
fn where_tests_have_several_lines_the_program_shows_where_each_begins() {
    needs!("python3");
    let each = |count| (1..=count).flat_map(numbers).map(|own| format!("{own}\n")).collect::<String>();
    let folder = Folder::with(&[
        ("input.spec", "T: 1..99; repeat T { n: 1..9; a[n]: 1..999 }"),
        ("big.in", &input(50)),
        ("big.ans", &each(50)),
    ]);
    let test = &failed(&folder, "for x in a: print(x + (a[0] == 17 and x == 34))")["test"];
    assert_eq!(
        (&test["number"], &test["expected"], &test["actual"]),
        (&17.into(), &"17\n34\n51".into(), &"17\n35\n51".into())
    );
    // The next test is not blamed for a line that this one leaves out.
    assert_eq!(failed(&folder, "for x in a[:len(a) - (a[0] == 17)]: print(x)")["test"], Value::Null);
}

#[test]
fn an_input_that_is_cut_off_gives_its_whole_tests() {
    needs!("python3");
    let folder = with_sums();
    folder.write("big.in", format!("{}...", &input(5000)[..511]));
    folder.write("big.ans", format!("{}...", &sums(5000)[..511]));
    folder.write("a.py", program("print(sum(a))"));
    folder.judge("test a.py").exits(0).says("of its 5000 tests were run");
    let test = &failed(&folder, "print(sum(a) + (a[0] == 30))")["test"];
    assert_eq!((&test["number"], &test["count"], &test["expected"]), (&30.into(), &5000.into(), &"30".into()));
    let found = folder.report("stress a.py --no-fix", 1);
    assert_eq!(found["runs"][0]["counterexample"]["input"], "1\n1\n30\n");

    folder.write("big.in", format!("1\n9000\n{}...", "12345 ".repeat(80)));
    folder.judge("test a.py").exits(2).says("cut off");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_grid_may_end_in_dots() {
    let folder = Folder::with(&[
        ("1.in", "2 3\n#..\n..#\n"),
        ("1.ans", "2\n"),
        ("2.in", "3 4\n.#..\n....\n#...\n"),
        ("2.ans", "2\n"),
    ]);
    folder.write("a.sh", "#!/bin/sh\ntr -cd '#' | wc -c\n");
    folder.judge("test a.sh").exits(0).never_says("cut off");
}

#[test]
fn a_brute_force_that_is_slow_on_one_test_answers_the_others() {
    needs!("python3");
    let folder = Folder::with(&[
        ("sample/1.in", "3\n1\n2\n3\n"),
        ("sample/1.ans", "1\n3\n6\n"),
        ("a.py", "for _ in range(int(input())):\n    n = int(input())\n    print(n * (n + 1) // 2 - (n == 7))\n"),
        ("a-brute.py", "for _ in range(int(input())):\n    print(sum(range(int(input()) + 1)))\n"),
        ("a-gen.py", "import sys\nprint(3, 10 ** 12, int(sys.argv[1]) % 9, 1, sep='\\n')\n"),
    ]);
    let found = folder.report("stress a.py --seed 1 --count 9 --no-fix --no-shrink --time-limit 1s", 1);
    assert_eq!(found["runs"][0]["counterexample"]["input"], "2\n7\n1\n");
}
