//! Whatever the judge passes over, or could not really compare, it names.

use crate::support::{Folder, SUM, needs};

const WRITES_A_FILE: &str = r#"#include <stdio.h>
int main(void) { int n = 0; freopen("a.in", "r", stdin); freopen("a.out", "w", stdout); scanf("%d", &n); printf("%d", VALUE); }
"#;

#[test]
fn answers_that_are_all_empty_are_named_with_the_flags_that_mend_them() {
    let config =
        "[problems.p]\nreference = 'right.c'\nspec = 'N: 1..9'\ngenerate = [{ group = 'r', seed = 1, count = 2 }]";
    let folder = Folder::with(&[
        ("judge.toml", config),
        ("right.c", &WRITES_A_FILE.replace("VALUE", "n")),
        ("wrong.c", &WRITES_A_FILE.replace("VALUE", "-n")),
    ]);
    let (stress, flags) = ("stress wrong.c -p p --fresh --count 5", "--input-file a.in --output-file a.out");
    folder.judge(&format!("{stress} {flags}")).exits(1).never_says("every answer is empty");
    for command in [stress, "generate", "test", "test wrong.c", "verify"] {
        folder.judge(command).says("every answer is empty").says(flags);
    }
}

#[test]
fn an_answer_with_no_input_is_named() {
    needs!("sh");
    for name in ["2.ans", "big/2.out", "02.a", "output2.txt", "O.2"] {
        let folder = Folder::with(&[("1.in", "1\n"), ("1.ans", "1\n"), (name, "2\n"), ("a.out", "#!/bin/sh\n")]);
        folder.judge("test cmd:cat").exits(2).says(&format!("no input goes with {name};"));
    }
}

#[test]
fn a_filter_does_not_trip_on_a_case_that_it_leaves_out() {
    let folder = Folder::with(&[("1.in", "1\n"), ("1.ans", "1\n"), ("2.in", "2\n")]);
    folder.judge("test cmd:cat --filter 1").exits(0);
    folder.judge("stress cmd:cat --cases . --reference cmd:cat --spec 'N: 1..9' --count 1 --filter 1").exits(0);
}

#[test]
fn every_student_gets_a_row_or_a_reason() {
    let folder = Folder::with(&[
        ("1.in", "1 2\n"),
        ("1.ans", "3\n"),
        ("class/ahn/main.c", SUM),
        ("class/bae/sol.py.txt", ""),
        ("class/cho.zip", ""),
        ("class/doh/main.c", "#include \"part.c\"\nint main(void) { return part(); }"),
        ("class/doh/part.c", "#include <stdio.h>\nint part(void) { return puts(\"3\") < 0; }"),
    ]);
    std::fs::create_dir(folder.path("class/eom")).unwrap();
    let ran = folder.judge("test class --csv marks.csv").exits(1).says("part.c is taken for a part of");
    ran.says("ahn/main.c").says("doh/main.c");
    for name in ["bae", "cho.zip", "eom"] {
        assert!(folder.read("marks.csv").lines().any(|row| row.starts_with(name) && row.contains(",CE,")), "{name}");
    }
}

#[test]
fn the_settings_of_a_polygon_package_are_named() {
    let folder = Folder::with(&[("problem.xml", "<problem/>"), ("tests/01", "1\n"), ("tests/01.a", "1\n")]);
    for command in ["test cmd:cat", "test cmd:cat --cases tests"] {
        folder.judge(command).exits(2).says("problem.xml holds settings");
    }
}

#[test]
fn a_mistyped_folder_is_refused() {
    let config = "[problems.p]\nfolder = 'tset'\nreference = 'cmd:cat'\nspec = 'N: 1..9'";
    Folder::with(&[("judge.toml", config)])
        .judge("stress cmd:cat -p p --count 3")
        .exits(2)
        .says("tset, which does not exist");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn an_integer_that_only_a_tolerance_lets_pass_gets_a_note_and_can_be_rejected() {
    let folder = Folder::with(&[("1.in", "1000000001 0.5000001\n"), ("1.ans", "1000000000 0.5\n")]);
    let test = "test cmd:cat --tolerance 1e-6";
    folder.judge(test).exits(0).says("--exact-integers");
    folder.judge(&format!("{test} --exact-integers")).exits(1);
    folder.write("1.in", "+01000000000 0.5000001\n");
    folder.judge(&format!("{test} --exact-integers")).exits(0).never_says("note");

    let stress = "stress 'cmd:sed s/0$/1/' --reference cmd:cat --spec 'N: 1e9' --count 1 --tolerance 1e-6";
    folder.judge(stress).exits(4).says("--exact-integers");
}
