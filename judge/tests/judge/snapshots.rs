//! `generate`, `test` and `review`: answers change only in the ways that are allowed.

use std::fs::{self, File};

use crate::support::{Folder, Ran, assert_snapshot, needs};

const CONFIG: &str =
    "[problems.double]\nreference = 'double.sh'\ngenerate = [{ group = 'random', seed = 1, count = 4 }]\n";
const RIGHT: &str = "#!/bin/sh\nread n\necho $((2 * n))\n";
const CHANGED: &str = "#!/bin/sh\nread n\necho $((2 * n + 1))\n";
const ANSWER: &str = "cases/double/edge/seven.ans";
const PROPOSAL: &str = "cases/double/edge/seven.ans.new";

fn generated() -> Folder {
    let folder = Folder::with(&[
        ("judge.toml", CONFIG),
        ("double.sh", RIGHT),
        ("cases/double/input.spec", "N: 1..1000\n"),
        ("cases/double/sample/1.in", "2\n"),
        ("cases/double/sample/1.ans", "4\n"),
        ("cases/double/edge/seven.in", "7\n"),
    ]);
    folder.judge("generate").exits(0).says("5 written");
    folder
}

fn random_files(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("cases/double/random")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| format!("cases/double/random/{}", entry.unwrap().file_name().display())).collect();
    names.sort();
    names
}

#[test]
fn generate_writes_right_answers_once() {
    needs!("sh");
    let folder = generated();
    assert_eq!(folder.read(ANSWER), "14\n");
    let number = |name: &str| folder.read(name).trim().parse::<u32>().unwrap();
    let files = random_files(&folder);
    assert_eq!(files.len(), 8);
    for pair in files.chunks(2) {
        assert_eq!(number(&pair[0]), 2 * number(&pair[1]));
    }
    folder.judge("generate").exits(0).says("0 written");
    folder.judge("generate --check").exits(0);
    folder.judge("test").exits(0).says("6 of 6");
}

#[test]
fn check_fails_on_a_changed_missing_or_orphaned_file_and_writes_nothing() {
    needs!("sh");
    let folder = generated();
    let files = random_files(&folder);
    folder.write(&files[0], "0\n");
    folder.write(&files[3], "999\n");
    fs::remove_file(folder.path(&files[4])).unwrap();
    folder.write("cases/double/random/9-000.in", "5\n");
    folder.write("cases/double/random/mine.ans", "5\n");
    assert_snapshot!("generate_check", folder.judge("generate --check").exits(1).text());
    assert!(!folder.has(&files[4]));

    folder.judge("generate").exits(0).says("no input goes with cases/double/random/mine.ans");
    assert!(folder.has(&files[4]) && folder.has("cases/double/random/mine.ans"));
    assert_eq!(folder.read("cases/double/random/9-000.ans"), "10\n");
    assert_eq!(folder.read(&files[0]), "0\n", "the answer to an unchanged input changes only through review");
}

#[test]
fn a_changed_input_is_replaced_together_with_its_answer() {
    needs!("sh");
    let folder = generated();
    folder.write("cases/double/input.spec", "N: 2000..3000\n");
    fs::remove_dir_all(folder.path("cases/double/edge")).unwrap();
    folder.judge("generate").exits(0).says("4 written");
    folder.judge("test --filter random").exits(0).says("4 of 4").never_says("note:");
}

#[test]
fn a_changed_reference_proposes_everywhere_but_on_samples_and_in_ci() {
    needs!("sh");
    let folder = generated();
    folder.write("double.sh", CHANGED);
    Ran::of(folder.command("test").env("CI", "true")).exits(1);
    folder.judge("test double.sh").exits(1);
    assert!(!folder.has(PROPOSAL));

    folder.judge("test").exits(1).says("proposes 5 new answers");
    assert_eq!((folder.read(ANSWER), folder.read(PROPOSAL)), ("14\n".into(), "15\n".into()));
    assert!(!folder.has("cases/double/sample/1.ans.new"));
}

#[test]
fn a_proposal_that_no_longer_applies_is_removed() {
    needs!("sh");
    let folder = generated();
    for (fixed, code) in [(RIGHT, 0), ("#!/bin/sh\necho 99\nexit 1\n", 1)] {
        folder.write("double.sh", CHANGED);
        folder.judge("test").exits(1);
        folder.write("double.sh", fixed);
        folder.judge("test").exits(code);
        assert!(!folder.has(PROPOSAL));
    }
}

#[test]
fn review_steps_through_the_proposals() {
    needs!("sh");
    let folder = generated();
    folder.write("double.sh", CHANGED);
    folder.judge("test").exits(1);
    folder.judge("review").exits(2).says("--accept");
    folder.write("keys", "a\nwhat\nr\ns\nq\n");
    let review = Ran::of(folder.command("review").stdin(File::open(folder.path("keys")).unwrap())).exits(0);
    assert_snapshot!("review", review.text());
    assert_eq!(folder.read(ANSWER), "15\n");
    folder.judge("review --reject").exits(0).says("0 accepted, 3 rejected");
}

#[test]
fn a_reference_that_fails_writes_nothing() {
    needs!("sh");
    let folder = generated();
    folder.write("cases/double/edge/new.in", "8\n");
    folder.write("double.sh", "#!/bin/sh\necho 1\necho oops >&2\nexit 1\n");
    folder.judge("generate").exits(3).says("edge/new").says("oops");
    assert!(!folder.has("cases/double/edge/new.ans"));
}

#[test]
fn a_changed_cargo_solver_turns_the_run_red_until_a_review_accepts_it() {
    needs!("cargo");
    let solver = |answer: u32| format!("fn main() {{ println!(\"{answer}\"); }}\n");
    let folder = Folder::with(&[
        ("Cargo.toml", "[package]\nname = 'solver'\nedition = '2021'\n[workspace]\n"),
        ("src/main.rs", &solver(41)),
        ("judge.toml", "[problems.a]\nreference = { cargo = 'solver' }\n"),
        ("cases/a/1.in", "\n"),
        ("cases/a/1.ans", "41\n"),
    ]);
    let test = || Ran::of(folder.command("test").env("CARGO_TARGET_DIR", folder.path("target")));
    test().exits(0);
    folder.write("src/main.rs", solver(42));
    test().exits(1).says("expected `41`, got `42`");
    folder.judge("review --accept").exits(0).says("1 accepted");
    test().exits(0);
    assert_eq!(folder.read("cases/a/1.ans"), "42\n");
}

#[test]
fn a_proposal_never_replaces_an_answer_that_was_edited_after_it() {
    needs!("sh");
    let folder = generated();
    folder.write(PROPOSAL, "15\n");
    File::open(folder.path(PROPOSAL)).unwrap().set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    folder.judge("review --accept").exits(0).says("older than its case");
    assert_eq!(folder.read(ANSWER), "14\n");
}

#[test]
fn an_output_that_could_never_match_its_own_snapshot_is_not_proposed() {
    needs!("sh");
    let folder = generated();
    folder.write("double.sh", "#!/bin/sh\nprintf 14\n");
    folder.judge("test --compare exact --filter edge").exits(1).says("raw = true");
    assert!(!folder.has(PROPOSAL));
}

#[test]
fn saving_a_find_again_keeps_its_stored_answer() {
    needs!("sh");
    let folder = Folder::new();
    let save = || {
        folder.report("stress cmd:true --reference cmd:cat --spec 'N: 5..9' --save", 1)["runs"][0]["counterexample"]["saved_as"].take()
    };
    let answer = save().as_str().unwrap().replace(".in", ".ans");
    folder.write(&answer, "fixed by hand\n");
    save();
    assert_eq!(folder.read(&answer), "fixed by hand\n");
}
