//! Which problem a command is about, and the set-ups that must never give a green run.

use crate::support::{Folder, SUM, assert_snapshot, needs};

const TWO_PROBLEMS: &str = "[problems.one]\nreference = \"cmd:echo 1\"\n[problems.two]\nreference = \"cmd:echo 2\"\n";

fn two_problems(default: &str) -> Folder {
    Folder::with(&[
        ("judge.toml", &format!("{default}\n{TWO_PROBLEMS}")),
        ("cases/one/a.in", "\n"),
        ("cases/one/a.ans", "1\n"),
        ("cases/two/a.in", "\n"),
        ("cases/two/a.ans", "2\n"),
        ("cases/two/mine.sh", "#!/bin/sh\necho 2\n"),
        ("mine.sh", "#!/bin/sh\necho 1\n"),
        ("other/a.in", "\n"),
        ("other/a.ans", "3\n"),
    ])
}

fn chosen(folder: &Folder, args: &str) -> Vec<String> {
    let report = folder.judge(&format!("{args} --json -")).json();
    report["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| format!("{} {}", run["problem"], run["verdict"]).replace('"', ""))
        .collect()
}

#[test]
fn the_flag_comes_first_then_the_cases_then_the_folder_then_the_default() {
    needs!("sh");
    let folder = two_problems("default-problem = \"one\"");
    assert_eq!(chosen(&folder, "test cases/two/mine.sh -p one"), ["one WA"]);
    assert_eq!(chosen(&folder, "test cases/two/mine.sh --cases other"), ["two WA"]);
    assert_eq!(chosen(&folder, "test cases/two/mine.sh"), ["two AC"]);
    assert_eq!(chosen(&folder, "test mine.sh"), ["one AC"]);
    assert_eq!(chosen(&folder, "test mine.sh cases/two/mine.sh"), ["one AC", "two AC"]);
    assert_eq!(chosen(&folder, "test"), ["one AC", "two AC"]);
    assert_eq!(chosen(&folder, "test -p two --cases other"), ["two WA"]);
}

#[test]
fn the_nearest_judge_toml_is_found_from_a_subfolder() {
    needs!("sh");
    let folder = two_problems("");
    assert!(folder.command("test").current_dir(folder.path("cases/one")).output().unwrap().status.success());
}

#[test]
fn the_cases_of_several_problems_are_never_mixed() {
    needs!("sh");
    two_problems("").judge("test mine.sh").exits(2).says("-p").says("one, two");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn cases_run_in_natural_order_at_any_number_of_jobs() {
    let folder = Folder::new();
    let names = ["1", "2", "10", "a/9", "a/11", "b2/1", "b10/1"];
    for name in names {
        // The early cases take the longest.
        folder.write(&format!("{name}.in"), if name == "1" { "1000000\n" } else { "1\n" });
        folder.write(&format!("{name}.ans"), "1\n");
    }
    for jobs in [1, 4] {
        let report = folder.report(&format!("test 'cmd:xargs seq | sed -n 1p' -j{jobs}"), 0);
        let order: Vec<_> =
            report["runs"][0]["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap()).collect();
        assert_eq!(order, names);
    }
}

#[test]
fn fail_fast_and_filter_narrow_the_run() {
    let folder = Folder::with(&[
        ("a/1.in", "1\n"),
        ("a/1.ans", "1\n"),
        ("b/1.in", "2\n"),
        ("b/1.ans", "0\n"),
        ("b/2.in", "3\n"),
        ("b/2.ans", "0\n"),
    ]);
    assert_eq!(folder.report("test cmd:cat --fail-fast -j4", 1)["runs"][0]["cases"].as_array().unwrap().len(), 2);
    assert_eq!(folder.report("test cmd:cat --filter 'a/*'", 0)["runs"][0]["total"], 1);
}

#[test]
fn a_wrong_call_exits_2_and_says_what_to_do() {
    needs!("sh");
    let folder = Folder::with(&[
        ("mine.sh", "#!/bin/sh\nexec cat\n"),
        ("notes.txt", ""),
        ("empty/README", ""),
        ("half/1.in", "1\n"),
        ("whole/1.in", "1\n"),
        ("whole/1.ans", "1\n"),
    ]);
    let calls = [
        "test",
        "test mine.sh --cases empty",
        "test mine.sh --cases half",
        "test mine.sh --cases nowhere",
        "test mine.sh --cases whole --filter x",
        "test mine.sh -p turet",
        "test mien.sh --cases whole",
        "test 'sh mine.sh' --cases whole",
        "test notes.txt --cases whole",
        "test cmd:no-such-command --cases whole",
        "test empty --cases whole",
        "test --cases whole",
        "test mine.sh --cases whole --time-limit soon",
        "test mine.sh --cases whole --shard 3/2",
        "stress mine.sh --cases empty --reference mine.sh",
        "stress mine.sh --reference mine.sh --spec 'N: 1..5; A[M]: 1..N'",
        "stress mine.sh --reference mine.sh --spec missing.spec",
        "stress mine.sh -p turret --shard 1/2",
        "shrink mine.sh notes.txt --cases empty --reference mine.sh",
        "spec notes.txt",
        "spec -p turret --write",
        "shrink mine.sh whole/1.in -p turret",
        "generate --check --cases whole",
        "show",
    ];
    let transcript = calls.map(|call| format!("$ judge {call}\n{}", folder.judge(call).exits(2).stderr));
    assert_snapshot!("wrong_calls", transcript.join("\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_broken_link_in_a_class_costs_only_its_own_row() {
    needs!("gcc");
    let folder = Folder::with(&[("class/kim/sum.c", SUM), ("cases/1.in", "1 2\n"), ("cases/1.ans", "3\n")]);
    for (link, target) in [("class/lee.c", "nowhere"), ("class/notes.txt", "nowhere"), ("class/kim/again", "..")] {
        crate::support::symlink(target, folder.path(link)).unwrap();
    }
    let report = folder.report("test class --cases cases", 2);
    let rows = report["runs"].as_array().unwrap().iter().map(|run| format!("{} {}", run["submission"], run["verdict"]));
    assert_eq!(rows.collect::<Vec<_>>(), [r#""kim/sum.c" "AC""#, r#""lee.c" null"#]);
}

#[test]
fn a_word_in_a_comment_is_no_import() {
    needs!("python3");
    let folder = Folder::with(&[
        ("class/a.py", "print(3)"),
        ("class/b.py", "# read from a list\nprint(3)"),
        ("cases/1.in", "\n"),
        ("cases/1.ans", "3\n"),
    ]);
    assert_eq!(folder.report("test class --cases cases", 0)["runs"].as_array().unwrap().len(), 2);
}

#[test]
fn a_filter_cannot_drop_a_named_submission() {
    needs!("sh");
    let folder = two_problems("default-problem = \"one\"");
    folder.write("cases/one/b.in", "\n");
    folder.write("cases/one/b.ans", "1\n");
    folder.judge("test mine.sh cases/two/mine.sh --filter b").exits(2).says("no case matches");
}

#[test]
fn verify_is_not_green_when_it_could_check_nothing() {
    needs!("sh");
    let folder = two_problems("");
    folder.judge("verify other").exits(2).says("nothing to verify");
    folder.judge("verify cases/one -p two").exits(2).says("no problem `two`");
    folder.write("broken.sh", "#!/bin/sh\n[ $1 = --list-mistakes ] && echo slip\n");
    folder.write("judge.toml", "[problems.one]\nreference = 'cmd:echo 1'\nmistakes = 'broken.sh'\n");
    folder.judge("verify").exits(3).says("--mistake slip");
}
