//! Milder comparisons, and the notes that name them.

use crate::support::Folder;

fn printing(output: &str, answer: &str) -> Folder {
    Folder::with(&[("cases/p/1.in", output), ("cases/p/1.ans", answer)])
}

#[test]
fn a_wrong_answer_names_the_flags_that_would_pass_it_and_they_do() {
    for (output, answer, flags, keys) in [
        ("Yes\nNO\n", "YES\nNO\n", "--ignore-case", "ignore-case = true"),
        ("2 1\n1  2\n\n2 1\n", "1 2\n2 1\n2 1\n", "--compare unordered", "compare = 'unordered'"),
        ("0.333333 7\n", "0.333333333333 7\n", "--tolerance 1e-6", "tolerance = 1e-6"),
        ("3.1416\n", "3.14159265\n", "--tolerance 1e-5", "tolerance = 1e-5"),
        ("b\nA\n", "a\nB\n", "--ignore-case --compare unordered", "ignore-case = true\ncompare = 'unordered'"),
    ] {
        let folder = printing(output, answer);
        folder.judge("test cmd:cat").exits(1).says(&format!("pass {flags}\n"));
        folder.judge(&format!("test cmd:cat {flags}")).exits(0);
        folder.write("judge.toml", format!("[problems.p]\n{keys}"));
        folder.judge("test cmd:cat").exits(0);
    }
}

#[test]
fn an_answer_that_is_really_wrong_gets_no_such_note() {
    for (output, answer) in
        [("yes\nno\n", "YES\nYES\n"), ("1000000001\n", "1000000000\n"), ("2 1\n", "1 2\n"), ("0.5\n", "0.6\n")]
    {
        printing(output, answer).judge("test cmd:cat").exits(1).never_says("note");
    }
}

#[test]
fn in_any_order_each_line_still_counts_and_the_odd_ones_are_named() {
    for (output, answer, words) in [
        ("b\na\na\n", "a\nb\nb\n", "the line `b` is missing, and the line `a` is one too many"),
        ("b\n", "a\nb\n", "the line `a` is missing\n"),
        ("1\n2\n", "1 2\n", "the line `1 2` is missing"),
    ] {
        printing(output, answer).judge("test cmd:cat --compare unordered").exits(1).says(words);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn stress_compares_in_the_same_ways() {
    let (folder, stress) =
        (Folder::new(), "stress cmd:tac --reference cmd:cat --spec 'A: 1..9; B: 1..9' --seed 1 --count 30");
    folder.judge(stress).exits(1).says("--compare unordered");
    folder.judge(&format!("{stress} --compare unordered")).exits(0);
}
