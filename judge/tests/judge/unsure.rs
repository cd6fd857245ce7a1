//! UNSURE: wherever neither a pass nor a failure is known, in every report.

use serde_json::Value;

use crate::support::{Folder, SUM, needs};

const SPEC: &str = "--spec 'A: 1..1000, B: 1..1000'";
const ONE_NUMBER: &str = "## Input\nOne integer $n$ ($1 \\le n \\le 100$).\n## Output\n";

fn sum(value: &str) -> String {
    SUM.replace("a + b", value)
}

fn run(folder: &Folder, args: &str, code: i32) -> Value {
    folder.report(args, code)["runs"][0].take()
}

/// Any two positive numbers with the sum `n`, after YES.
fn pairs(mine: &str) -> Folder {
    let output =
        "Print NO, or YES and two positive integers whose sum is $n$. If there are several, print any of them.";
    Folder::with(&[
        ("statement.md", &format!("{ONE_NUMBER}{output}")),
        ("sample/1.in", "5\n"),
        ("sample/1.ans", "YES\n1 4\n"),
        ("right.py", "n = int(input())\nprint(f'YES\\n1 {n - 1}' if n > 1 else 'NO')"),
        ("mine.py", &format!("n = int(input())\nprint({mine})")),
    ])
}

#[test]
fn a_search_that_checked_no_answer_is_unsure_in_every_report() {
    needs!("gcc");
    let folder = Folder::with(&[("mine.c", &sum("a - b"))]);
    let reports = "--junit r.xml --csv r.csv --html r.html --json r.json";
    folder.judge(&format!("stress mine.c {SPEC} --count 5 {reports}")).exits(4).says("UNSURE").says("--reference");
    assert!(folder.read("r.xml").contains("type=\"UNSURE\""));
    assert!(folder.read("r.csv").contains(",UNSURE,"));
    assert!(folder.read("r.html").contains(">Unsure<") && !folder.read("r.html").contains("Passed</span>"));
    folder.judge("report r.json").exits(4).says("nothing says that its answers are right");
}

#[test]
fn a_failure_outranks_it() {
    needs!("python3");
    let folder = pairs("f'YES\\n{n - 1} 1'");
    folder.write("silent.py", "pass");
    let report = folder.report("test mine.py silent.py right.py", 1);
    let verdicts: Vec<_> = report["runs"].as_array().unwrap().iter().map(|run| run["verdict"].clone()).collect();
    assert_eq!(verdicts, ["UNSURE", "WA", "AC"]);
    folder.judge("test mine.py right.py").exits(4).says("print any of them").says("--checker");
}

#[test]
fn of_several_right_answers_only_what_is_fixed_fails() {
    needs!("python3");
    let stress = "stress mine.py --reference right.py --seed 1 --count 200";
    let folder = pairs("f'YES\\n{n - 1} 1' if n > 1 else 'NO'");
    let unsure = run(&folder, &format!("{stress} --save --write"), 4);
    assert!(unsure["counterexample"]["fix"].is_null() && unsure["counterexample"]["suspects"].is_null());
    assert!(!folder.has("found") && !folder.has("mine.py.orig"));
    folder.judge("test mine.py --compare tokens").exits(1);

    let wrong = run(&pairs("f'YES\\n{n - 1} 1' if n > 2 else 'NO'"), stress, 1);
    assert_eq!((&wrong["verdict"], &wrong["counterexample"]["input"]), (&"WA".into(), &"2\n".into()));
}

#[test]
fn an_input_that_may_break_a_promise_is_put_as_a_question_and_so_is_its_replay() {
    needs!("gcc");
    let statement = "## Input\nTwo integers $a$ and $b$ ($1 \\le a, b \\le 30$).\n\n\
                     It is guaranteed that the clock does not strike at their sum.\n";
    let folder = Folder::with(&[
        ("statement.md", statement),
        ("sample/1.in", "4 6\n"),
        ("sample/1.ans", "10\n"),
        ("right.c", SUM),
        ("mine.c", &sum("(a + b) % 12 ? a + b : -1")),
    ]);
    let unsure = run(&folder, "stress mine.c --reference right.c --for 60s", 4);
    assert!(unsure["message"].as_str().unwrap().contains("the clock does not strike"), "{unsure}");
    let replay = unsure["counterexample"]["replay"].as_str().unwrap().strip_prefix("judge ").unwrap();
    assert_eq!(run(&folder, replay, 4)["counterexample"]["input"], unsure["counterexample"]["input"]);

    folder.write("mine.c", sum("a * b"));
    assert_eq!(run(&folder, "stress mine.c --reference right.c --no-fix", 1)["verdict"], "WA");
}

#[test]
fn a_brute_force_whose_shift_overflows_convicts_no_one() {
    needs!("gcc", "g++");
    let program = |body: &str| format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n);\n{body} }}\n");
    let brute = program("int any = 0; for (int m = 0; m < (1 << n) && !any; m++) any = n; printf(\"%d\\n\", any);");
    let folder = Folder::with(&[("mine.c", &program("printf(\"%d\\n\", n);")), ("b.c", &brute), ("b.cpp", &brute)]);
    for reference in ["b.c", "b.cpp"] {
        let stress = format!("stress mine.c --reference {reference} --spec 'N: {{1..8, 31}}' --seed 1 --count 99");
        folder.judge(&stress).exits(4).says(&format!("{reference}:3"));
    }
}

#[test]
fn a_reference_is_checked_on_the_smallest_input_too() {
    needs!("gcc");
    let reference = "#include <stdio.h>\n\nint main(void) { int n; scanf(\"%d\", &n);\n\
                     volatile int own[9] = {0}; printf(\"%d\\n\", n > 1 ? n : 5 + 0 * own[n - 2]); }\n";
    let folder = Folder::with(&[("right.c", reference)]);
    folder.judge("stress cmd:cat --reference right.c --spec 'N: 1..9' --seed 1 --count 40").exits(4).says("right.c:4");
}

#[test]
fn a_slow_run_that_was_put_off_is_finished() {
    needs!("gcc");
    let folder = Folder::with(&[("mine.c", &sum("({ for (volatile long long i = a > 99; i;); 0LL; })"))]);
    let stress = "stress mine.c --spec 'A: 1..1e18, B: 1' --time-limit 2s --for 1500ms --no-fix --no-shrink";
    assert_eq!(run(&folder, stress, 1)["verdict"], "TLE");
}

#[test]
fn shrink_goes_by_the_answer_beside_its_file() {
    needs!("gcc");
    let folder = Folder::with(&[("mine.c", &sum("(a + b) % 1000")), ("big.in", "900 900\n"), ("big.ans", "1800\n")]);
    assert_eq!(run(&folder, &format!("shrink mine.c big.in {SPEC}"), 1)["counterexample"]["expected"], "1800\n");
    folder.write("alone.txt", "900 900\n");
    folder.judge(&format!("shrink mine.c alone.txt {SPEC}")).exits(4).says("nothing says that its answers are right");
}

#[test]
fn a_tolerance_excuses_a_wrong_integer_only_where_the_answers_have_fractions() {
    let folder = Folder::with(&[("1.in", "1000000001\n"), ("1.ans", "1000000000\n")]);
    folder.judge("test cmd:cat --tolerance 1e-6").exits(4).says("--exact-integers");
    folder.judge("test cmd:cat --tolerance 1e-6 --exact-integers").exits(1);
    folder.write("2.in", "0.5\n");
    folder.write("2.ans", "0.5\n");
    folder.judge("test cmd:cat --tolerance 1e-6").exits(0);
}

#[test]
fn a_real_number_that_is_nearly_right_is_no_firm_failure_where_the_statement_is_silent() {
    let folder = Folder::with(&[
        ("statement.md", "# Thirds\nDivide by three."),
        ("1.in", "0.33333334\n"),
        ("1.ans", "0.3333333\n"),
    ]);
    folder.judge("test cmd:cat").exits(4).says("--tolerance 1e-6");
    folder.judge("test cmd:cat --compare tokens").exits(1);
}

#[test]
fn a_checker_that_accepts_anything_is_found_out() {
    needs!("python3");
    let compare = "import sys\nis_right = int(open(sys.argv[2]).read()) % 2 == 0\n";
    let folder = Folder::with(&[
        ("t/1.in", "7\n"),
        ("t/1.ans", "2\n"),
        ("prints.py", &format!("{compare}print('fine' if is_right else 'bad')")),
        ("exits.py", &format!("{compare}sys.exit(not is_right)")),
    ]);
    folder.judge("test cmd:cat --cases t --checker prints.py").exits(3).says("accepts rubbish");
    folder.judge("test cmd:cat --cases t --checker exits.py").exits(1);
    folder.judge("test 'cmd:echo 4' --cases t --checker exits.py").exits(0);
    let stress = "stress cmd:cat --spec 'N: 1..9' --seed 1 --count 30 --checker";
    folder.judge(&format!("{stress} prints.py")).exits(3);
    folder.judge(&format!("{stress} exits.py")).exits(1).says("got       1").never_says("expected");
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGINT")]
fn a_student_who_is_judged_in_part_has_not_passed() {
    let folder = Folder::with(&[
        ("t/1.in", "1\n"),
        ("t/1.ans", "1\n"),
        ("t/2.in", "2\n"),
        ("t/2.ans", "2\n"),
        // On the second case it interrupts the judge, whose process id the test leaves for it.
        (
            "kim.sh",
            "#!/bin/sh\nread n\n[ $n = 1 ] || { for i in $(seq 99); do [ -s $PID ] || sleep 0.1; done; kill -INT $(cat $PID); sleep 9; }\necho $n\n",
        ),
    ]);
    folder.write("kim.sh", folder.read("kim.sh").replace("$PID", folder.path("pid").to_str().unwrap()));
    let mut judge =
        folder.command("test kim.sh --cases t -j1 --no-sandbox --time-limit 20s --csv m.csv --feedback pages");
    let child = judge.stdout(std::process::Stdio::null()).spawn().unwrap();
    folder.write("pid", child.id().to_string());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(folder.read("m.csv").contains("kim.sh,t,UNSURE,1,2"), "{}", folder.read("m.csv"));
    assert!(!folder.read("pages/kim.sh.html").contains("Passed</span>"));

    folder.judge("test kim.sh --cases t --shard 1/2 --feedback half").exits(0);
    assert!(folder.read("half/kim.sh.html").contains("Unsure"));
}

#[test]
fn a_replay_works_where_the_current_folder_takes_no_files() {
    needs!("gcc");
    let folder = Folder::with(&[("right.c", SUM), ("mine.c", &sum("a + b + (a == 123457)")), (".judge", "")]);
    let found = run(&folder, "stress mine.c --reference right.c --spec 'A: 1..1e9, B: 1..1e9' --for 99s --no-fix", 1);
    let replay = found["counterexample"]["replay"].as_str().unwrap().strip_prefix("judge ").unwrap();
    assert_eq!(run(&folder, replay, 1)["counterexample"]["input"], "123457 1\n");
}
