//! Folders of cases, as each tool names them, and the odd files that may lie among them.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{ADDS, LEGACY, each, package};
use crate::support::{Folder, needs};

#[test]
fn each_naming_is_found_with_no_configuration() {
    needs!("sh");
    for (input, answer, name) in [
        ("test/sample-#.in", "test/sample-#.out", "test/sample-#"),
        ("data/secret/group/#.in", "data/secret/group/#.ans", "data/secret/group/#"),
        ("tests/0#", "tests/0#.a", "tests/0#"),
        ("input#.txt", "output#.txt", "input#"),
        ("input/input0#.txt", "output/output0#.txt", "input/input0#"),
        ("in/small#.txt", "out/small#.txt", "in/small#"),
        ("I.#", "O.#", "I.#"),
        ("a_input#.txt", "a_output#.txt", "a_input#"),
        ("cow.in.#", "cow.out.#", "cow.in.#"),
        ("test#.inp", "test#.out", "test#"),
        ("#.in.txt", "#.out.txt", "#.in"),
        ("Case#.IN", "case#.OUT", "Case#"),
    ] {
        let folder = Folder::with(&[("adds", ADDS), ("notes.txt", "no case\n")]);
        for (number, sum) in [("1", "2\n"), ("2", "5\n")] {
            folder.write(&input.replace('#', number), format!("{number} {number}\n"));
            folder.write(&answer.replace('#', number), sum);
        }
        let report = folder.report("test adds", 1);
        assert_eq!(each(&report, "name"), ["1", "2"].map(|number| name.replace('#', number)));
        assert_eq!(each(&report, "verdict"), ["AC", "WA"], "{input}");
    }
}

#[test]
fn numbers_in_names_are_in_natural_order_but_a_package_is_in_its_own() {
    needs!("sh");
    let files = ["2", "10"].map(|number| [format!("data/secret/{number}.in"), format!("data/secret/{number}.ans")]);
    let files: Vec<_> = files.iter().flat_map(|[input, answer]| [(&**input, "1 1\n"), (&**answer, "2\n")]).collect();
    let folder = package(LEGACY, &files);
    let names = |command| each(&folder.report(command, 0), "name").join(" ");
    assert_eq!(names("test adds --cases sum --time-limit 1s"), "sample/1 secret/1 secret/10 secret/2");
    fs::remove_file(folder.path("sum/problem.yaml")).unwrap();
    assert_eq!(names("test adds --cases sum/data"), "sample/1 secret/1 secret/2 secret/10");
}

/// Spoils the secret cases of a package, and of the same files as a plain folder. Both must be refused.
#[track_caller]
fn is_refused(name: &str, spoil: impl Fn(&Folder, &str)) {
    let folder = package(LEGACY, &[]);
    spoil(&folder, &format!("sum/data/secret/{name}"));
    let command = "test adds --cases sum --time-limit 1s";
    folder.judge(command).exits(2).says(name);
    fs::remove_file(folder.path("sum/problem.yaml")).unwrap();
    folder.judge(command).exits(2).says(name);
}

#[test]
fn an_input_with_no_answer_is_refused() {
    needs!("sh");
    is_refused("lone.in", |folder, path| folder.write(path, "1 1\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn links_that_loop_or_dangle_are_refused() {
    for (name, target) in [("again", ".."), ("self.in", "self.in"), ("gone.in", "nowhere"), ("group", "nowhere")] {
        is_refused(name, |folder, path| crate::support::symlink(target, folder.path(path)).unwrap());
    }
    is_refused("1.ans", |folder, path| {
        fs::remove_file(folder.path(path)).unwrap();
        crate::support::symlink("nowhere", folder.path(path)).unwrap();
    });
}

#[test]
#[cfg_attr(windows, ignore = "needs a FIFO")]
fn a_fifo_is_refused_and_not_waited_for() {
    for name in ["1.in", "1.ans"] {
        is_refused(name, |folder, path| {
            fs::remove_file(folder.path(path)).unwrap();
            assert!(Command::new("mkfifo").arg(folder.path(path)).status().unwrap().success());
        });
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_read_is_refused() {
    is_refused("1.in", |folder, path| {
        let path = folder.path(path);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o000)).unwrap();
        // Permissions do not stop root, but the limit on a file's size does.
        if let Ok(file) = fs::File::options().write(true).open(&path) {
            file.set_len(2 << 30).unwrap();
        }
    });
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn links_to_cases_are_followed_and_other_litter_is_passed_over() {
    let folder =
        Folder::with(&[("adds", ADDS), ("common/1.in", "1 1\n"), ("common/1.ans", "2\n"), ("cases/.x.in", "")]);
    crate::support::symlink("../common", folder.path("cases/linked")).unwrap();
    crate::support::symlink("nowhere", folder.path("cases/notes.md")).unwrap();
    assert_eq!(each(&folder.report("test adds --cases cases", 0), "name"), ["linked/1"]);
}
