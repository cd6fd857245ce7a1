//! `judge verify` on a problem of a judge.toml: each check, holding and not.

use super::{ADDS, check, script};
use crate::support::{Folder, needs};

const CONFIG: &str = "[problems.sum]\nfolder = 'sum'\nreference = 'adds'\n";
const SPINS: &str = "#!/bin/sh\nwhile :; do :; done\n";

/// Makes two mistakes, of which the stored cases reject only the first.
const MISTAKES: &str = r#"#!/bin/sh
[ "$1" = --list-mistakes ] && printf 'subtracts  takes B away\nunlucky  is lost if A is 7\n' && exit
read a b
case $2$a in subtracts*) echo $((a - b));; unlucky7) echo 0;; *) echo $((a + b));; esac
"#;

fn problem(more_config: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("judge.toml", &format!("{CONFIG}{more_config}")),
        ("adds", ADDS),
        ("sum/input.spec", "A: 1..9, B: 1..9\n"),
        ("sum/low.in", "1 1\n"),
        ("sum/low.ans", "2\n"),
        ("sum/high.in", "9 9\n"),
        ("sum/high.ans", "18\n"),
    ]);
    // Only a file in a language counts as a submission.
    folder.write(
        "judge.toml",
        folder.read("judge.toml") + "\n[languages.sh]\nextensions = ['sh']\nrun = ['sh', '{source}']\n",
    );
    files.iter().for_each(|(name, contents)| folder.write(name, contents));
    folder
}

#[track_caller]
fn fails(folder: &Folder, name: &str, words: &str) {
    let report = folder.judge("verify --json -").json();
    let (result, details) = check(&report, name);
    assert!(result == "failed" && details.contains(words) && report["exit_code"] != 0, "{name} {result}: {details}");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_sound_problem_passes_every_check() {
    let folder = problem(
        "checker = 'cmd:cmp -s $2 $3;'\nlimits = { time = '200ms' }\n",
        &[
            ("sum/submissions/accepted/adds.sh", ADDS),
            ("sum/submissions/wrong_answer/zero.sh", "echo 0"),
            ("sum/submissions/time_limit_exceeded/spins.sh", SPINS),
            ("sum/submissions/run_time_error/exits.sh", "exit 1"),
        ],
    );
    let report = folder.report("verify", 0);
    for name in ["inputs", "duplicates", "bounds", "answers", "checker", "submissions", "time limit", "strength"] {
        assert_eq!(check(&report, name).0, "passed", "{name}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn faulty_cases_fail_their_checks() {
    fails(&problem("", &[("sum/big.in", "10 1\n"), ("sum/big.ans", "11\n")]), "inputs", "sum/big.in");
    fails(&problem("validator = 'cmd:grep -q 1'\n", &[]), "inputs", "sum/high.in");
    fails(
        &problem("", &[("sum/twin.in", "1 1\n"), ("sum/twin.ans", "2\n")]),
        "duplicates",
        "twin is a duplicate of low",
    );
    fails(&problem("", &[("sum/high.ans", "19\n")]), "answers", "sum/high.ans");
}

#[test]
fn the_reference_is_judged_as_an_accepted_submission() {
    needs!("sh");
    let talks = script(r#"read a <"$1"; echo $a; read sum; read b <"$3"; [ "$sum" = "$b" ]"#);
    let folder = problem("interactor = 'talks'\n", &[("talks", &talks)]);
    assert_eq!(check(&folder.report("verify", 0), "reference").0, "passed");
    folder.write("adds", script("read a b; echo 2"));
    fails(&folder, "reference", "adds gets WA on high, not AC");
}

#[test]
fn invalid_inputs_and_outputs_have_to_be_refused() {
    needs!("sh");
    let files = [
        ("sum/invalid_input/range.in", "1 10\n"),
        ("sum/invalid_input/no-newline.in", "1 1"),
        ("sum/invalid_output/far.in", "1 1\n"),
        ("sum/invalid_output/far.ans", "2\n"),
        ("sum/invalid_output/far.out", "2.5\n"),
    ];
    let folder = problem("", &files);
    folder.judge("verify").exits(0).says("right about 3 files");
    folder.judge("export --to kattis --format-version 2025-09 out").exits(0);
    assert!(folder.has("out/data/invalid_output/3-far.out"));
    fails(&problem("tolerance = 0.9\n", &files), "validators", "far.out is accepted");
    folder.write("sum/invalid_input/range.in", "1 9\n");
    fails(&folder, "validators", "range.in passes as valid");
    std::fs::remove_file(folder.path("sum/invalid_output/far.ans")).unwrap();
    folder.judge("verify").exits(2).says("far.ans is missing");
}

#[test]
fn mutants_that_were_not_made_or_not_run_leave_it_unsure() {
    needs!("sh", "python3");
    let folder = problem("", &[]);
    folder.judge("verify --mutate").exits(4).says("in C, C++, Java or Python");
    folder.write("sum/submissions/accepted/adds.py", "a, b = map(int, input().split())\nprint(a + b)\n");
    folder.judge("verify --mutate --for 1ms").exits(4).says("time ran out").says("--for");
}

#[test]
fn a_reference_that_crashes_is_a_jury_error() {
    needs!("sh");
    problem("", &[("adds", &script("exit 9"))]).judge("verify").exits(3).says("exited with code 9");
}

#[test]
fn bounds_that_no_case_reaches_and_checks_that_cannot_be_made_only_warn() {
    needs!("sh");
    let report = problem("", &[("sum/high.in", "9 8\n"), ("sum/high.ans", "17\n")]).report("verify", 0);
    let (result, details) = check(&report, "bounds");
    assert!(result == "warning" && details.contains('B') && !details.contains('A'), "{details}");
    assert_eq!([check(&report, "submissions").0, check(&report, "strength").0], ["warning"; 2]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_checker_has_to_reject_garbage_without_failing() {
    fails(&problem("checker = 'cmd:true'\n", &[]), "checker", "accepts an empty output");
    fails(&problem("checker = 'cmd:cmp -s $2 $3 || exit 3;'\n", &[]), "checker", "fails on words that mean nothing");
}

#[test]
fn a_submission_has_to_get_the_verdict_of_its_folder() {
    needs!("sh");
    for (name, source, words) in [
        ("accepted/a.sh", "echo 18", "gets WA on low, not AC"),
        ("accepted/a.c", "int main(", "gets CE"),
        ("wrong_answer/a.sh", "exit 1", "gets RE on high, not WA"),
        ("time_limit_exceeded/a.sh", ADDS, "gets AC, not TLE"),
        ("run_time_error/a.sh", "echo 0", "gets WA on high, not RE"),
    ] {
        fails(&problem("", &[(&format!("sum/submissions/{name}"), source)]), "submissions", words);
    }
    problem("", &[("sum/submissions/misc/a.sh", ADDS)]).judge("verify").exits(0).says("misc/a.sh is in no folder");
}

#[test]
#[cfg_attr(windows, ignore = "needs `clock` to be CPU time")]
fn the_time_limit_needs_room_on_both_sides() {
    let busy = "#include <stdio.h>\n#include <time.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b);
        while (a == 1 && clock() < CLOCKS_PER_SEC / 10 * 3) {} printf(\"%d\\n\", a + b); }\n";
    for (verdict, limit, words) in [("accepted", 500, "more than 50%"), ("time_limit_exceeded", 280, "takes only")] {
        let file = format!("sum/submissions/{verdict}/busy.c");
        let report = problem(&format!("limits = {{ time = '{limit}ms' }}\n"), &[(&file, busy)]).report("verify", 1);
        assert_eq!(check(&report, "submissions").0, "passed");
        assert!(check(&report, "time limit").1.contains(words), "{report:#}");
    }
}

#[test]
fn survivors_fail_the_run_until_strengthen_saves_a_case_for_each() {
    needs!("sh");
    let odd = "# Is lost if B is 4.\nread a b; [ $b = 4 ] && echo 0 || echo $((a + b))\n";
    let folder =
        problem("mistakes = 'mistakes'\n", &[("mistakes", MISTAKES), ("sum/submissions/wrong_answer/four.sh", odd)]);
    let report = folder.report("verify", 1);
    let survivors = "unlucky survives: is lost if A is 7\nwrong_answer/four.sh survives: Is lost if B is 4";
    assert_eq!(check(&report, "strength"), ("failed", survivors.to_owned()));
    assert!(!folder.has("sum/found"));

    folder.judge("verify --strengthen").exits(0).says("the cases reject 3 of 3");
    let mut found: Vec<_> =
        std::fs::read_dir(folder.path("sum/found")).unwrap().map(|file| file.unwrap().path()).collect();
    found.sort();
    let contents: Vec<String> = found.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert_eq!(contents, ["8\n", "7 1\n", "5\n", "1 4\n"]);
    let report = folder.report("verify", 0);
    assert!(check(&report, "fragile").1.contains("unlucky is rejected only by found/unlucky-"));
}

#[test]
fn strengthen_says_what_it_lacks() {
    needs!("sh");
    let folder = problem("mistakes = 'mistakes'\n", &[("mistakes", MISTAKES)]);
    std::fs::remove_file(folder.path("sum/input.spec")).unwrap();
    folder.judge("verify --strengthen").exits(1).says("needs a reference, and an input.spec or a generator");
}
