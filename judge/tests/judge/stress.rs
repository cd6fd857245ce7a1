//! `judge stress` and `judge shrink`, on problems given by flags.

use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::{Folder, Ran, needs};

const SPEC: &str = "--reference right.c --spec 'N: 1..300; A[N]: -99..99'";

/// Sums an array, and runs `slip` on each element `x` at position `i` of `n`.
fn summing(slip: &str) -> String {
    let includes = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";
    format!(
        "{includes}int main(void) {{ int n, x; long sum = 0; if (scanf(\"%d\", &n) != 1) return 1;\nfor (int i = 0; i < n; i++) {{ if (scanf(\"%d\", &x) != 1) return 1; {slip}; sum += x; }}\nprintf(\"%ld\\n\", sum); }}\n"
    )
}

fn with_slip(slip: &str) -> Folder {
    Folder::with(&[("right.c", &summing("")), ("mine.c", &summing(slip))])
}

fn counterexample(folder: &Folder, args: &str) -> Value {
    folder.report(&format!("stress mine.c --seed 1 {args}"), 1)["runs"][0]["counterexample"].take()
}

#[test]
fn a_wrong_answer_is_shrunk_to_the_least_input_and_replays_at_any_number_of_jobs() {
    needs!("gcc");
    let folder = with_slip("if (i == 2 && x >= 40) x--");
    let found = counterexample(&folder, &format!("{SPEC} --count 5000 -j4"));
    assert_eq!([&found["input"], &found["expected"], &found["actual"]], ["3\n0 0 40\n", "40\n", "39\n"]);
    assert_eq!(folder.read(".judge/mine/counterexample.in"), found["input"]);
    assert_eq!(counterexample(&folder, &format!("{SPEC} --count 5000 -j1"))["index"], found["index"]);

    let replayed = folder.report(found["replay"].as_str().unwrap().strip_prefix("judge ").unwrap(), 1);
    assert_eq!(replayed["runs"][0]["counterexample"]["input"], found["input"]);
}

#[test]
fn crashes_hangs_and_greed_are_finds_too() {
    needs!("gcc");
    for (verdict, slip) in [
        ("RE", "abort()"),
        ("TLE", "for (volatile long k = 0; k < 30000000000; k++)"),
        ("MLE", "{ volatile char *p = malloc(64 << 20); for (int k = 0; k < 64 << 20; k += 4096) p[k] = 1; }"),
    ] {
        let found = counterexample(
            &with_slip(&format!("if (i == 1 && x > 0) {slip}")),
            &format!("{SPEC} --time-limit 200ms --memory-limit 32m"),
        );
        assert_eq!([&found["result"]["verdict"], &found["input"], &found["expected"]], [verdict, "2\n0 1\n", "1\n"]);
    }
}

#[test]
fn a_clean_run_says_how_much_it_tried() {
    needs!("gcc");
    let folder = with_slip("");
    let run = &folder.report("stress mine.c --reference right.c --spec 'N: 1..1; A[N]: 1..3' --count 60", 0)["runs"][0];
    assert_eq!([&run["tried"], &run["distinct"], &run["counterexample"]], [&60.into(), &3.into(), &Value::Null]);
    folder
        .judge(&format!("stress mine.c {SPEC} --seed 1 --count 300"))
        .exits(0)
        .says("300 fresh cases")
        .says("the largest with N=300");
    folder.judge(&format!("stress mine.c {SPEC} --for 1ms")).exits(4).says("could be compared");
}

#[test]
fn a_slow_reference_is_mentioned_and_the_submission_still_meets_large_inputs() {
    needs!("gcc");
    let folder = with_slip("if (n == 300) abort()");
    folder.write("right.c", summing("if (n > 250) for (volatile long k = 0; k < 30000000000; k++)"));
    let args = format!("stress mine.c {SPEC} --seed 1 --count 400 --time-limit 200ms --no-shrink");
    folder.judge(&args).exits(1).says("RE").never_says("note:");
    folder.write("mine.c", summing(""));
    folder.judge(&args).exits(0).says("too slow");
    folder.judge(&args.replace("1..300", "299..299").replace("400", "2")).exits(4).says("answered no input in time");
}

#[test]
fn a_reference_that_crashes_is_je_with_its_input() {
    needs!("gcc");
    let folder = with_slip("");
    folder.write("right.c", summing("if (n == 2) abort()"));
    let run = &folder.report(&format!("stress mine.c {SPEC} --seed 1"), 3)["runs"][0];
    assert_eq!([&run["verdict"], &run["counterexample"]], [&"JE".into(), &Value::Null]);
    assert!(
        run["message"].as_str().unwrap().contains(if cfg!(windows) { "code 3" } else { "SIGABRT" })
            && run["message"].as_str().unwrap().contains("on this input:\n  2\n"),
        "{run}"
    );
}

#[test]
fn a_program_that_answers_differently_is_reported_as_such() {
    needs!("gcc");
    with_slip("if (!i) x += getpid()").judge(&format!("stress mine.c {SPEC}")).exits(1).says("answers differently");
}

#[test]
fn with_a_checker_the_checker_decides() {
    needs!("sh", "gcc");
    let folder = with_slip("x *= 3");
    folder.write("same-parity.sh", "#!/bin/sh\nread a <$2; read b <$3; exit $(( (a + b) & 1 ))\n");
    folder.judge(&format!("stress mine.c {SPEC} --checker same-parity.sh --count 20")).exits(0);
    folder.write("mine.c", summing("x *= 2"));
    assert_eq!(counterexample(&folder, &format!("{SPEC} --checker same-parity.sh"))["input"], "1\n1\n");
}

/// Seed s gives the numbers from 50 up, and fewer of them as s nears a multiple of 7.
const GENERATOR: &str = "#!/bin/sh\nn=$((9 - $1 % 7))\necho $n\nrow=50 i=1\nwhile [ $i -lt $n ]; do row=\"$row $((50 + i))\" i=$((i + 1)); done\necho $row\n";

#[test]
fn a_generators_find_is_shrunk_as_far_as_validity_is_known() {
    needs!("sh", "gcc");
    let folder = with_slip("if (x >= 40) x--");
    folder.write("gen.sh", GENERATOR);
    folder.write(
        "valid.sh",
        "#!/bin/sh\nread n || exit 3\nread row\nset -- $row\n[ \"$n\" -ge 2 ] && [ $# = \"$n\" ] || exit 3\n",
    );
    assert_eq!(counterexample(&folder, &format!("{SPEC} --generator gen.sh"))["input"], "1\n40\n");

    let validated =
        counterexample(&folder, "--reference right.c --generator gen.sh --validator valid.sh")["input"].take();
    assert!(validated == "2\n0 40\n" || validated == "2\n40 0\n", "{validated}");

    let shortest = counterexample(&folder, "--reference right.c --generator gen.sh");
    assert_eq!([&shortest["input"], &shortest["index"]], [&Value::from("3\n50 51 52\n"), &5.into()]);
}

#[test]
fn a_generator_that_misbehaves_is_never_the_submissions_fault() {
    needs!("sh", "gcc");
    let folder = with_slip("x--");
    folder.write("gen.sh", GENERATOR);
    folder
        .judge("stress mine.c --reference right.c --generator gen.sh --spec 'N: 1..2; A[N]: 0..99'")
        .exits(3)
        .says("invalid input");
    folder
        .judge("stress mine.c --reference right.c --generator gen.sh --validator cmd:false")
        .exits(3)
        .says("invalid input");
    folder.judge("stress mine.c --reference right.c --generator cmd:false").exits(3).says("the generator");
    folder.write("same.sh", "#!/bin/sh\necho 1 1\n");
    folder.judge("stress right.c --reference right.c --generator same.sh --count 9").exits(4).says("the same input");
}

#[test]
fn stored_cases_come_first_and_a_find_can_be_saved_among_them() {
    needs!("gcc");
    let folder = with_slip("if (x >= 40) x--");
    folder.write("judge.toml", "[problems.sum]\nreference = 'right.c'\nspec = 'N: 1..300; A[N]: -99..99'\n");
    folder.write("cases/sum/1.in", "3\n1 77 2\n");
    folder.write("cases/sum/1.ans", "80\n");
    let found = counterexample(&folder, "--save");
    assert_eq!([&found["case"], &found["index"], &found["input"]], [&"1".into(), &Value::Null, &"1\n40\n".into()]);
    assert_eq!(counterexample(&folder, "--fresh --save")["saved_as"], found["saved_as"]);
    assert!(found["saved_as"].as_str().unwrap().starts_with("cases/sum/found/"));
    folder.judge("test").exits(0).says("2 of 2");
}

#[test]
fn shrink_takes_a_pasted_input() {
    needs!("gcc");
    let folder = with_slip("if (x >= 40) x--");
    folder.write("pasted.txt", "\u{feff}4\r\n\r\n1\t77  2 3 ");
    folder
        .judge(&format!("shrink mine.c pasted.txt {SPEC} --save"))
        .exits(1)
        .says("shrunk from N=4")
        .says("saved   found/");
    assert_eq!(folder.read(".judge/mine/counterexample.in"), "1\n40\n");
    folder.judge(&format!("shrink right.c pasted.txt {SPEC}")).exits(0).says("nothing to shrink");
}

#[test]
#[cfg_attr(windows, ignore = "needs SIGINT")]
fn ctrl_c_while_shrinking_gives_the_best_so_far() {
    needs!("gcc");
    let folder = with_slip("x--");
    // The reference stalls, once, when the input has first shrunk and is about to shrink again.
    folder.write("right.sh", "#!/bin/sh\nread n; read row\ncd \"$(dirname \"$0\")\"\n[ $n -lt 8 ] && [ -e shrunk ] && mkdir stalled 2>/dev/null && sleep 20\n[ $n -lt 8 ] && touch shrunk\necho $(( $(echo $row | tr ' ' +) ))\n");
    folder.write("big.txt", "8\n1 2 3 4 5 6 7 8\n");
    let mut command =
        folder.command("shrink mine.c big.txt --reference right.sh --spec 'N: 1..8; A[N]: 0..9' -j1 --json -");
    let mut judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !folder.has("stalled") && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    crate::support::interrupt(&mut judge);
    let report = Ran::from(judge.wait_with_output().unwrap()).exits(130).json();
    let found = &report["runs"][0]["counterexample"];
    assert_eq!([&report["complete"], &found["shrunk"]["finished"]], [false, false]);
    assert!(found["input"].as_str().unwrap().len() < folder.read("big.txt").len(), "{found}");
}

#[test]
fn shrinking_keeps_the_kind_and_the_place_of_a_crash() {
    needs!("sh", "python3");
    let reads = "n = int(input()); a = list(map(int, input().split()))\n";
    for crashes in ["0 // (n - 1) + {0: 0}[max(a) // 500]", "assert n > 1\nassert max(a) < 500"] {
        let folder = Folder::with(&[("mine.py", &format!("{reads}{crashes}")), ("big.txt", "4\n7 900 3 2\n")]);
        let report = folder.report("shrink mine.py big.txt --reference cmd:true --spec 'N: 1..9; A[N]: 1..999'", 1);
        assert_eq!(report["runs"][0]["counterexample"]["input"], "2\n1 500\n", "{crashes}");
    }
}

#[cfg(unix)]
#[test]
fn a_replay_survives_line_breaks_and_names_that_are_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let (folder, name) = (Folder::with(&[("mine", "#!/bin/sh\necho 0")]), std::ffi::OsStr::from_bytes(b"caf\xe9 %s"));
    std::fs::rename(folder.path("mine"), folder.path("").join(name)).unwrap();
    let mut command = folder.command("stress --reference cmd:cat --spec 'A: 3..9 # first\nB: 4..9' --json -");
    let found = Ran::of(command.arg(name)).exits(1).json()["runs"][0]["counterexample"].take();
    let again =
        crate::tools::script_in(&folder, &["sh"], &format!("{} --json -", found["replay"].as_str().unwrap())).exits(1);
    assert_eq!(again.json()["runs"][0]["counterexample"]["input"], "3\n4\n");
}

#[test]
fn diagnosis_keeps_to_the_inputs_that_were_allowed() {
    needs!("python3");
    let folder = Folder::with(&[
        ("input.spec", "N: 1..1000"),
        ("submissions/wrong_answer/zero.py", "print(0)"),
        ("mine.py", "print(0 if int(input()) <= 50 else 1)"),
    ]);
    let diagnosis = |flags: &str| {
        let command = format!("stress mine.py --cases . --reference cmd:cat --seed 1 {flags}");
        folder.report(&command, 1)["runs"][0]["counterexample"]["diagnosis"].take()
    };
    assert_eq!([diagnosis("--set N=1..50"), diagnosis("")], [serde_json::json!("zero"), serde_json::Value::Null]);
}

#[test]
fn a_testlib_generator_gets_its_seed_before_a_last_flag() {
    needs!("sh");
    let source =
        "// testlib.h\n#include <stdio.h>\nint main(int n, char **word) { while (*++word) printf(\"%s \", *word); }";
    let config = "[problems.p]\nreference = 'cmd:cat'\ngenerator = { file = 'gen.c', args = ['-n', '5', '-sorted'] }";
    let report =
        Folder::with(&[("gen.c", source), ("judge.toml", config)]).report("stress cmd:true -p p --seed 7 --index 0", 1);
    assert_eq!(report["runs"][0]["counterexample"]["input"], "-n 5 7 -sorted ");
}
