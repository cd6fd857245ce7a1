//! The judge changes only files that it can show are its own.

use std::fs;

use crate::support::{Folder, needs};
use crate::tools::script_in;

const DOUBLES: &str = "#!/bin/sh\nread n\necho $((2 * n))\n";

fn with_batches(batches: &str) -> Folder {
    let folder = Folder::with(&[("double.sh", DOUBLES), ("cases/p/input.spec", "N: 1..1000000\n")]);
    list(&folder, batches);
    folder.judge("generate").exits(0);
    folder
}

fn list(folder: &Folder, batches: &str) {
    folder.write("judge.toml", format!("[problems.p]\nreference = 'double.sh'\ngenerate = [{batches}]\n"));
}

fn proposals(folder: &Folder) -> usize {
    let entries = walkdir::WalkDir::new(folder.path("cases")).into_iter().flatten();
    entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "new")).count()
}

#[test]
fn a_group_may_mix_written_and_generated_cases() {
    needs!("sh");
    let folder = with_batches("{ group = 'r', seed = 1, count = 2 }");
    let names = ["max-1000-1000", "bug-2024-001", "1-007", "hand/1"];
    for (name, number) in names.iter().zip(11..) {
        folder.write(&format!("cases/p/r/{name}.in"), format!("{number}\n"));
    }
    folder.judge("generate").exits(0).says("does not list cases/p/r/1-007.in").says("0 files removed");
    assert_eq!(names.map(|name| folder.read(&format!("cases/p/r/{name}.ans"))), ["22\n", "24\n", "26\n", "28\n"]);
    folder.judge("generate --check").exits(0);
}

#[test]
fn a_group_that_is_no_longer_listed_is_orphaned_and_removed_by_name_unless_it_was_edited() {
    needs!("sh");
    for has_record in [true, false] {
        let folder = with_batches("{ group = 'r', seed = 1, count = 1 }, { group = 'old', seed = 2, count = 9 }");
        let mut old: Vec<_> = fs::read_dir(folder.path("cases/p/old")).unwrap().map(|it| it.unwrap().path()).collect();
        old.sort();
        fs::write(&old[1], "123\n").unwrap();
        if !has_record {
            fs::remove_file(folder.path("cases/p/.generated")).unwrap();
        }
        list(&folder, "{ group = 'r', seed = 1, count = 1 }");
        let last = old[17].file_name().unwrap().to_str().unwrap();
        folder.judge("generate --check").exits(1).says(&format!("old/{last} is orphaned"));
        folder.judge("generate").exits(0).says(&format!("removed cases/p/old/{last}"));
        assert_eq!(old.iter().filter(|path| path.exists()).collect::<Vec<_>>(), [&old[0], &old[1]]);
    }
}

#[test]
fn an_edited_case_that_a_listed_one_replaces_is_moved_aside() {
    needs!("sh");
    let folder = with_batches("{ group = 'r', seed = 1, count = 1 }");
    let generated = folder.read("cases/p/r/1-000.in");
    folder.write("cases/p/r/1-000.in", "123\n");
    folder.judge("generate").exits(0).says("is now in cases/p/.replaced");
    assert_eq!(folder.read("cases/p/r/1-000.in"), generated);
    let kept = fs::read_dir(folder.path("cases/p/.replaced/r")).unwrap();
    assert!(kept.flatten().any(|file| fs::read(file.path()).unwrap() == b"123\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn generating_needs_no_descriptor_for_each_large_answer() {
    let folder = with_batches("{ group = 'r', seed = 1, count = 1 }");
    folder.write("double.sh", "#!/bin/sh\nseq 60000\n");
    list(&folder, "{ group = 'r', seed = 1, count = 100 }");
    script_in(&folder, &["sh"], "ulimit -n 64; judge generate -j 2").exits(0).says("99 written");
}

#[test]
fn saving_a_counterexample_keeps_an_edited_case_of_the_same_name() {
    needs!("sh");
    let folder = Folder::new();
    let save = || {
        let report = folder.report("stress cmd:true --reference cmd:cat --spec 'N: 5..9' --save", 1);
        report["runs"][0]["counterexample"]["saved_as"].as_str().unwrap().to_owned()
    };
    let first = save();
    folder.write(&first, "7\n");
    let second = save();
    assert_eq!([folder.read(&first), folder.read(&second)], ["7\n", "5\n"]);
}

#[test]
fn a_report_replaces_only_a_report() {
    let folder = Folder::with(&[("1.in", "1\n"), ("1.ans", "1\n")]);
    for (flag, name) in [("html", "statement.html"), ("csv", "notes.txt"), ("json", "my.json"), ("junit", "out")] {
        let command = format!("test cmd:cat --{flag} {name}");
        folder.judge(&command).exits(0);
        folder.judge(&command).exits(0);
        folder.write(name, "<!DOCTYPE html> mine");
        folder.judge(&command).exits(2).says(name);
        assert_eq!(folder.read(name), "<!DOCTYPE html> mine");
    }
}

#[test]
fn a_proposal_holds_only_for_the_reference_that_made_it() {
    needs!("sh");
    let folder = with_batches("{ group = 'r', seed = 1, count = 3 }");
    let (answer, zero) = (folder.read("cases/p/r/1-000.ans"), "#!/bin/sh\necho 0\n");
    folder.write("other.sh", zero);
    for (reference, command) in [(zero, "test"), (DOUBLES, "test -p p --reference other.sh")] {
        folder.write("double.sh", reference);
        folder.judge(command).exits(1);
        assert_eq!(proposals(&folder), 3);
        folder.write("double.sh", DOUBLES);
        folder.judge("review --accept").exits(0).says("is not what the reference prints now");
        assert_eq!((proposals(&folder), folder.read("cases/p/r/1-000.ans")), (0, answer.clone()));
    }
}

#[test]
fn only_a_case_that_is_reported_gets_a_proposal() {
    needs!("sh");
    let folder = with_batches("{ group = 'r', seed = 1, count = 8 }");
    folder.write("double.sh", "#!/bin/sh\necho 0\n");
    folder.judge("test --fail-fast -j 8").exits(1).says("7 not run");
    assert_eq!(proposals(&folder), 1);
}
