//! When a program fails: the condition, "on most inputs", and the nearest input that it gets right.

use serde_json::{Value, json};

use crate::support::{Folder, needs};

/// The time is ample, so that a busy machine changes nothing. A search ends at its first wrong answer anyway.
const AMPLE: &str = "--for 4min --seed 1";
const AREA: &str = "--reference right.c --spec 'H: 1..1000, W: 1..1000'";

/// Prints `answer` for the numbers `h` and `w`.
fn program(answer: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n    long long h, w;\n    scanf(\"%lld %lld\", &h, &w);\n    printf(\"%lld\\n\", (long long)({answer}));\n}}\n"
    )
}

fn against_area(answer: &str) -> Folder {
    Folder::with(&[("right.c", &program("h * w")), ("mine.c", &program(answer))])
}

fn counterexample(folder: &Folder, args: &str) -> Value {
    folder.report(&format!("stress mine.c {args} {AMPLE}"), 1)["runs"][0]["counterexample"].take()
}

#[test]
fn a_forgotten_case_is_named_in_every_report_with_the_nearest_input_that_passes() {
    needs!("gcc");
    let folder = against_area("h == w ? 0 : h * w");
    folder
        .judge(&format!("stress mine.c {AREA} {AMPLE} --json r.json --html r.html"))
        .exits(1)
        .says("It fails only when H = W: on ")
        .says("That suggests a forgotten case.\nThe nearest input that it gets right is  2 1  (it prints 2)\n");
    let report: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    let found = &report["runs"][0]["counterexample"];
    assert_eq!(
        [&found["when"], &found["nearest_pass"]],
        [&json!("H == W"), &json!({"input": "2 1\n", "output": "2\n"})]
    );
    assert_eq!([&found["survey"]["outside"]["failing"], &found["survey"]["fails_on_most"]], [&json!(0), &json!(false)]);
    let page = folder.read("r.html");
    assert!(page.contains("It fails only when H = W") && page.contains("The nearest input that it gets right"));
}

#[test]
fn an_overflow_is_told_by_the_number_from_which_it_fails() {
    needs!("gcc");
    let folder = Folder::with(&[("right.c", &program("h + w")), ("mine.c", &program("(int)h + w"))]);
    let found = counterexample(&folder, "--reference right.c --spec 'H: 1..1e18, W: 1..9'");
    assert_eq!(found["when"], "H > 2147483647");
    assert!(found["survey"]["message"].as_str().unwrap().ends_with("too small or too coarse."));
}

#[test]
fn a_wrong_method_fails_on_most_inputs() {
    needs!("gcc");
    let found = counterexample(&against_area("h + w"), AREA);
    assert_eq!(found["survey"]["fails_on_most"], true);
    assert!(found["survey"]["message"].as_str().unwrap().contains("the method is wrong"));
}

#[test]
fn nothing_is_said_of_a_rare_failure_that_no_simple_condition_describes() {
    needs!("gcc");
    let found = counterexample(&against_area("h * w + ((h * 7919 + w * 104729) % 1009 % 11 == 3)"), AREA);
    assert_eq!([&found["when"], &found["survey"]], [&Value::Null; 2]);
    assert!(found["nearest_pass"].is_object());
}

#[test]
fn a_condition_on_the_answer_is_said_where_none_on_the_input_fits() {
    needs!("gcc");
    let scattered = "(h * 7919 + w * 104729) % 1009 % 5";
    let folder = Folder::with(&[("right.c", &program(scattered)), ("mine.c", &program(&format!("{scattered} % 4")))]);
    let found = counterexample(&folder, AREA);
    assert!(found["survey"]["message"].as_str().unwrap().starts_with("It fails only when the answer is 4:"));
    assert_eq!(found["when"], Value::Null);
}

#[test]
fn a_crash_has_a_condition_with_no_reference_and_no_output_is_called_right() {
    needs!("gcc");
    let folder = Folder::with(&[("mine.c", &program("h / (w - 1)"))]);
    folder
        .judge(&format!("stress mine.c --spec 'H: 1..1000, W: 1..1000' {AMPLE}"))
        .exits(1)
        .says("It fails only when W = 1")
        .says("The nearest input that does not show this is  1 2");
}

#[test]
fn in_a_file_of_tests_it_is_about_one_test() {
    needs!("gcc");
    let each = |answer: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int t, n; scanf(\"%d\", &t); while (t--) {{ scanf(\"%d\", &n); printf(\"%d\\n\", {answer}); }} }}\n"
        )
    };
    let folder = Folder::with(&[("right.c", &each("n")), ("mine.c", &each("n == 2 ? 0 : n"))]);
    let found = counterexample(&folder, "--reference right.c --spec 'T: 1..100; repeat T { N: 1..50 }'");
    assert_eq!([&found["when"], &found["survey"]["fails_on_most"]], [&json!("count(N == 2) > 0"), &json!(false)]);
    assert!(found["survey"]["message"].as_str().unwrap().starts_with("It fails only in a test where N = 2:"));
}

#[test]
fn no_line_is_named_for_a_method_that_no_edit_comes_close_to_mending() {
    needs!("gcc");
    let folder =
        Folder::with(&[("right.c", &program("(h * 7919 + w * 104729) % 1009")), ("mine.c", &program("h * w"))]);
    folder
        .judge(&format!("stress mine.c {AREA} {AMPLE} --fix-for 3min"))
        .exits(1)
        .says("tried mends it, and no line stands out.")
        .never_says("likeliest");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn an_edit_that_too_few_inputs_could_be_run_on_is_not_offered() {
    needs!("gcc", "sh");
    let folder = against_area("h * w + 1");
    folder.write("gen.sh", "#!/bin/sh\nsleep 0.4\necho $(($1 % 997 + 2)) 3\n");
    let found = counterexample(&folder, "--reference right.c --generator gen.sh --no-shrink --fix-for 5s -j 1");
    assert_eq!(found["fix"], Value::Null);
    assert!(found["edit_search"]["message"].as_str().unwrap().contains("too slow to try it on enough inputs"));
}
