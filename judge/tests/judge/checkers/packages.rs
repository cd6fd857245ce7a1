//! Kattis packages: finding them, their limits and flags, and the verdicts that they expect.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{ADDS, LEGACY, MODERN, check, each, package, script};
use crate::support::{Folder, Ran, needs};

const QUICK: &str = "--time-limit 200ms";
const SPINS: &str = "while :; do :; done";

/// A submission that does one thing on the sample and another on the secret case.
fn on_each(sample: &str, secret: &str) -> String {
    script(&format!("read a b; if [ $a = 1 ]; then {sample}; else {secret}; fi"))
}

fn files_under(folder: &Folder, name: &str) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = walkdir::WalkDir::new(folder.path(name)).into_iter().map(|entry| entry.unwrap().into_path());
    entries.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs `run` scripts")]
fn a_package_is_found_from_inside_or_by_its_submission_and_is_never_written_to() {
    let validator = [("input_validators/v/build", "#!/bin/sh\necho 'touch ran; exit 42' >run; chmod +x run\n")];
    let folder = package(LEGACY, &validator);
    folder.write("long", script("seq 1000"));
    let before = files_under(&folder, "sum");
    let inside = |command: &str| Ran::of(folder.command(command).current_dir(folder.path("sum/data/secret")));
    inside("test ../../../adds").exits(0).says("sum (Kattis package, legacy").says("2 of 2");
    inside("test ../../../long").exits(1).says("kept/.judge/long/");
    inside("stress ../../../long --spec 'A: 1..9, B: 1..9'").exits(1);
    inside("verify").exits(0);
    inside("test").exits(0);
    inside("verify --strengthen").exits(2).says("never changes");
    folder.judge("test sum/submissions/accepted/adds.sh").exits(0).says("Kattis package");
    folder.judge("test sum/submissions").exits(0).says("accepted/adds.sh");
    folder.judge("test adds --cases sum/data/secret").exits(0).says("Kattis package").says("1 of 1");
    folder.judge("verify .").exits(0).says("sum (Kattis package");
    assert_eq!(files_under(&folder, "sum"), before);
}

#[test]
fn limits_come_from_the_package_unless_they_are_typed_or_in_judge_toml() {
    needs!("sh");
    let folder = package(&format!("{MODERN}limits: {{time_limit: 2.5, memory: 100}}\n"), &[]);
    let limits = |command: &str| {
        let report = folder.report(command, 0);
        (report["runs"][0]["time_limit_ms"].as_f64().unwrap(), report["runs"][0]["memory_limit_kib"].as_u64().unwrap())
    };
    assert_eq!(limits("test adds --cases sum"), (2500.0, 100 * 1024));
    assert_eq!(limits("test adds --cases sum --time-limit 3s"), (3000.0, 100 * 1024));
    folder.write("judge.toml", "[problems.sum]\nfolder = 'sum'\nlimits = { time = '4s' }\n");
    assert_eq!(limits("test adds -p sum"), (4000.0, 100 * 1024));
}

#[test]
#[cfg_attr(windows, ignore = "needs `clock` to be CPU time")]
fn a_missing_time_limit_is_a_multiple_of_the_slowest_accepted_run() {
    let busy = "#include <stdio.h>\n#include <time.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b);
        while (a == 1 && clock() < CLOCKS_PER_SEC / 1000 * 210) {} printf(\"%d\\n\", a + b); }\n";
    for (yaml, limit) in [
        (LEGACY.to_owned(), 2000.0),
        (format!("{LEGACY}limits: {{time_multiplier: 10}}"), 3000.0),
        (format!("{MODERN}limits: {{time_resolution: 0.4}}"), 800.0),
    ] {
        let folder = package(&yaml, &[("submissions/accepted/busy.c", busy)]);
        assert_eq!(folder.report("test adds --cases sum/data/secret", 0)["runs"][0]["time_limit_ms"], limit, "{yaml}");
    }
    let folder = package(LEGACY, &[]);
    std::fs::remove_dir_all(folder.path("sum/submissions")).unwrap();
    folder.judge("test adds --cases sum").exits(2).says("pass --time-limit");
}

#[test]
#[cfg_attr(windows, ignore = "needs a CR in an output")]
fn the_default_validator_takes_its_flags_from_the_group_and_the_case() {
    let table = [
        ("", "Yes 1\n", "yES\t1", "AC"),
        ("", "1.0\n", "1.00\n", "WA"),
        ("case_sensitive", "Yes\n", "yes\n", "WA"),
        ("space_change_sensitive", "a b\n", "A b\n", "AC"),
        ("space_change_sensitive", "a b\n", "a b\r\n", "WA"),
        ("float_absolute_tolerance, 0.5", "100\n", "100.4\n", "AC"),
        ("float_absolute_tolerance, 0.5", "100\n", "101\n", "WA"),
        ("float_relative_tolerance, 0.5", "100\n", "1.4e2\n", "AC"),
        ("float_relative_tolerance, 0.5", "0\n", "0.1\n", "WA"),
        ("float_tolerance, 1E-1", "0 100\n", "0.05 105\n", "AC"),
        ("", "a\n", "\u{feff}a\n", "WA"),
    ];
    let group =
        [("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 1]"), ("data/secret/1.in", "42.5")];
    let folder = package(MODERN, &group);
    for (number, (flags, answer, output, _)) in table.iter().enumerate() {
        let case = format!("sum/data/secret/x{number:02}");
        folder.write(&format!("{case}.in"), output);
        folder.write(&format!("{case}.ans"), answer);
        folder.write(&format!("{case}.yaml"), format!("output_validator_args: [{flags}]\n"));
    }
    let command = "test cmd:cat --cases sum --filter secret --time-limit 1s";
    let wanted: Vec<&str> = ["AC"].into_iter().chain(table.map(|(.., verdict)| verdict)).collect();
    assert_eq!(each(&folder.report(command, 1), "verdict"), wanted);
    assert_eq!(each(&folder.report(&format!("{command} --tolerance 0.1"), 1), "verdict")[6..8], ["AC", "AC"]);
}

#[test]
fn legacy_flags_are_inherited_and_follow_those_of_problem_yaml() {
    needs!("sh");
    let folder = package(
        &format!("{LEGACY}validation: custom\nvalidator_flags: a b\n"),
        &[
            ("data/testdata.yaml", "output_validator_flags: c\ninput_validator_flags: 100\n"),
            ("data/secret/testdata.yaml", "input_validator_flags: {name: below, flags: '10'}\n"),
            ("output_validators/says.sh", &script("dir=$3; shift 3; echo $@ >${dir}judgemessage.txt; exit 42")),
            ("input_format_validators/below.sh", &script("read a b; [ $a -lt $1 ] && exit 42")),
            ("input_format_validators/other.sh", &script("[ \"$1\" != 10 ] && exit 42")),
        ],
    );
    assert_eq!(each(&folder.report("test adds --cases sum", 0), "message"), ["a b c", "a b c"]);
    let (_, faults) = check(&folder.report("verify sum", 1), "inputs");
    assert_eq!(faults, "sum/data/secret/1.in: the validator input_format_validators/below.sh refuses it");
}

#[test]
fn a_case_s_arguments_reach_the_submission_and_the_input_validator() {
    needs!("sh");
    let folder = package(
        MODERN,
        &[
            ("data/secret/1.yaml", "args: [42]\ninput_validator_args: {v: [x]}\n"),
            ("input_validators/v.sh", &script("read a b; [ $a = 1 ] || [ \"$*\" = 'x 42' ] && exit 42")),
            ("submissions/accepted/told.sh", &script("echo ${1:-3}")),
        ],
    );
    folder.judge("verify sum").exits(0);
}

#[test]
fn each_version_has_its_own_idea_of_a_slow_or_a_crashing_submission() {
    needs!("sh");
    let files = [
        ("submissions/time_limit_exceeded/also-wrong.sh", &*on_each("echo 0", SPINS)),
        ("submissions/run_time_error/also-wrong.sh", &on_each("echo 0", "exit 1")),
        ("submissions/wrong_answer/also-crashes.sh", &on_each("echo 0", "exit 1")),
        ("submissions/rejected/right.sh", ADDS),
        ("submissions/brute_force/crashes.sh", &on_each("echo 3", "exit 1")),
    ];
    let legacy = package(LEGACY, &files).judge(&format!("verify sum {QUICK} --json -")).exits(0);
    let faults = check(&legacy.says("`rejected` is no standard folder").json(), "submissions").1;
    assert_eq!(faults, "wrong_answer/also-crashes.sh gets RE on secret/1, not WA:\n  exited with code 1");

    let faults = check(&package(MODERN, &files).report(&format!("verify sum {QUICK}"), 1), "submissions").1;
    assert_eq!(
        faults.lines().filter(|line| !line.starts_with(' ')).collect::<Vec<_>>(),
        [
            "rejected/right.sh gets AC, not WA or TLE or RE",
            "run_time_error/also-wrong.sh gets WA on sample/1, not RE:",
            "time_limit_exceeded/also-wrong.sh gets WA on sample/1, not TLE:",
            "wrong_answer/also-crashes.sh gets RE on secret/1, not WA:",
        ]
    );
}

#[test]
fn submissions_yaml_replaces_a_folder_s_rule_or_adds_to_it() {
    needs!("sh");
    let mixed = on_each("echo 0", "exit 1");
    let folder = package(MODERN, &[("submissions/wrong_answer/mixed.sh", &mixed), ("submissions/own/a.sh", &mixed)]);
    let loose = "wrong_answer: {permitted: [WA, RTE]}\n";
    for (yaml, fault) in [
        (loose.to_owned(), ""),
        ("wrong_answer/*: {permitted: [WA, RTE]}".to_owned(), "wrong_answer/mixed.sh gets RE on secret/1, not WA"),
        (format!("{loose}own/{{a,b}}.sh: {{sample: {{permitted: [WA]}}, secret/*: {{required: [RTE]}}}}"), ""),
        (format!("{loose}own: {{secret: {{required: [WA]}}}}"), "own/a.sh gets RE in secret, not WA"),
        (format!("{loose}own: {{secert: {{required: [WA]}}}}"), "own/a.sh must get WA in secert, where there are no"),
        (format!("{loose}own: {{message: expected}}"), ""),
        (format!("{loose}own: {{message: hello}}"), "own/a.sh never gets the message `hello`"),
        (format!("{loose}own: {{use_for_time_limit: upper}}"), "own/a.sh gets WA, not TLE"),
    ] {
        folder.write("sum/submissions/submissions.yaml", &yaml);
        let report = folder.report("verify sum --time-limit 1s", i32::from(!fault.is_empty()));
        assert!(check(&report, "submissions").1.starts_with(fault), "{yaml}: {report:#}");
    }
}

#[test]
fn the_validators_are_held_to_the_package_s_valid_and_invalid_files() {
    needs!("sh");
    let mut files = vec![("input_validators/v.sh", "#!/bin/sh\nread a b; [ $a -gt 0 ] && exit 42\n")];
    files.extend([("data/invalid_input/1.in", "0 1\n"), ("data/valid_output/1.in", "1 1\n")]);
    files.extend([("data/valid_output/1.ans", "two\n"), ("data/valid_output/1.out", "TWO\n")]);
    files.extend([("data/invalid_output/1.in", "1 1\n"), ("data/invalid_output/1.ans", "2\n")]);
    files.push(("data/invalid_output/1.out", "3\n"));
    let folder = package(MODERN, &files);
    let report = folder.report("verify sum", 0);
    assert_eq!((check(&report, "validators").0, each(&report, "name").len()), ("passed", 2));

    folder.write("sum/data/invalid_input/1.in", "1 1\n");
    folder.write("sum/data/invalid_output/1.out", "2\n");
    folder.write("sum/data/valid_output/1.out", "three\n");
    let ran = folder.judge("verify sum").exits(1).says("invalid_input/1.in passes as valid");
    ran.says("invalid_output/1.out is accepted").says("/valid_output/1.out is rejected");
}

#[test]
#[cfg_attr(windows, ignore = "needs `run` scripts")]
fn an_interactive_package_is_judged_by_its_output_validator() {
    let talks = script("read a <$1; echo $a; read sum; read b <$2; [ \"$sum$4\" = $b! ] && exit 42; exit 43");
    let zero = ("submissions/wrong_answer/zero.sh", "#!/bin/sh\necho 0\n");
    let yaml = format!("{LEGACY}validation: custom interactive\nvalidator_flags: '!'\n");
    package(&yaml, &[("output_validators/talks.sh", &talks), zero]).judge("verify sum").exits(0);
    let flags = ("data/test_group.yaml", "output_validator_args: ['!']\n");
    let folder = package(&format!("{MODERN}type: interactive\n"), &[("output_validator/run", &talks), zero, flags]);
    folder.judge("verify sum").exits(0).says("all 2 get");
}

#[test]
fn stress_takes_an_accepted_submission_as_the_reference_and_asks_the_validators() {
    needs!("sh");
    let folder = package(LEGACY, &[("input_validators/v.sh", &script("read a b; [ $a -ne 50 ] && exit 42"))]);
    folder.write("mine", script("read a b; [ $a -lt 50 ] && echo $((a + b)) || echo 0"));
    let report = folder.report("stress mine --cases sum --spec 'A: 1..99, B: 1..99' --seed 1", 1);
    let found = &report["runs"][0]["counterexample"];
    assert_eq!((found["input"].as_str(), found["expected"].as_str()), (Some("51 1\n"), Some("52\n")));
}
