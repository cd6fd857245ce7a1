//! A folder that holds a whole round, and inputs that have no answer yet.

use crate::support::{Folder, SUM, needs};

fn round() -> Folder {
    Folder::with(&[
        ("a.c", SUM),
        ("a1.in", "1 2\n"),
        ("a1.ans", "3\n"),
        ("a2.in", "2 2\n"),
        ("a2.ans", "4\n"),
        ("B.c", &SUM.replace("a + b", "a * b")),
        ("b1.in", "5 6\n"),
        ("b1.ans", "30\n"),
        ("c1.in", "no answer yet\n"),
    ])
}

#[test]
fn each_program_gets_its_own_cases_and_the_first_line_says_which() {
    let folder = round();
    folder.write("a-slow.c", SUM);
    for args in ["a.c", "./a-slow.c", "a.c -p A"] {
        let said = folder.judge(&format!("test {args}")).exits(0).stdout;
        assert_eq!(said.lines().next(), Some("a (its cases here: a1, a2): 2 cases"));
    }
    let report = folder.report("test .", 0);
    let runs = report["runs"].as_array().unwrap().iter().map(|run| format!("{} {}", run["problem"], run["passed"]));
    assert_eq!(runs.collect::<Vec<_>>(), ["\"b\" 1", "\"a\" 2", "\"a\" 2"]);
    folder.judge("test a.c -p b").exits(1).says("b1  WA");
    folder.judge("test a.c --cases .").exits(2).says("b1  WA").says("c1.in has no answer");
}

#[test]
fn a_program_with_no_cases_of_its_own_is_told_how_to_name_them() {
    let folder = round();
    folder.write("d.c", SUM);
    folder.judge("test d.c").exits(2).says("add d1.in beside d1.ans");
}

#[test]
fn a_saved_case_stays_with_its_program() {
    let folder = round();
    folder.judge("run a.c b1.in --save").exits(0).says("saved found/a-");
    let stress = "stress a.c --reference a-other.c --spec 'A: 1..9, B: 1..9' --save";
    folder.write("a-other.c", SUM.replace("a + b", "a < 9 ? a + b : 0"));
    folder.judge("test a.c").exits(0).says("3 of 3");
    folder.judge(stress).exits(1).says("3 stored cases, then").says("saved   found/a-");
    folder.judge("test B.c").exits(0).says("1 of 1");
}

#[test]
fn an_input_with_no_answer_is_exit_2_but_its_output_and_the_other_cases_are_shown() {
    let folder = round();
    folder.write("a3.in", "400 17\n");
    folder
        .judge("test a.c")
        .exits(2)
        .says("2 of 2 cases passed")
        .says("a3  no answer")
        .says("printed   417")
        .says("a3.ans");
    let report = folder.report("test a.c --filter a3", 2);
    assert_eq!((&report["complete"], report["runs"].as_array().unwrap().len()), (&false.into(), 0));
    folder.write("a3.in", "words\n");
    folder.judge("test a.c").exits(2).says("a3  RE");
    folder.write("a.c", "not C");
    folder.judge("test a.c --filter a3").exits(2).says("a.c  CE");
}

#[test]
fn the_cases_of_a_subfolder_with_its_own_programs_are_not_run() {
    needs!("gcc");
    let folder = Folder::with(&[
        ("a.c", SUM),
        ("big/gen.c", SUM),
        ("old/abc/x.c", SUM),
        ("old/abc/1.in", "1 1\n"),
        ("old/abc/1.ans", "9\n"),
    ]);
    for case in ["a1", "big/1"] {
        folder.write(&format!("{case}.in"), "1 2\n");
        folder.write(&format!("{case}.ans"), "3\n");
    }
    folder.judge("test a.c").exits(0).says("2 of 2").says("not those of the programs in old");
    folder.judge("test a.c --cases .").exits(1).says("2 of 3");

    let folder = Folder::with(&[("sol.c", SUM), ("b/main.c", SUM), ("b/1.in", "1 1\n"), ("b/1.ans", "9\n")]);
    folder.judge("test sol.c").exits(1).says("0 of 1");
    for case in ["1", "secret/1"] {
        folder.write(&format!("{case}.in"), "1 2\n");
        folder.write(&format!("{case}.ans"), "3\n");
    }
    folder.write("secret/model.c", SUM);
    folder.judge("test sol.c").exits(0).says("2 of 2").says("not those of the programs in b");
}
