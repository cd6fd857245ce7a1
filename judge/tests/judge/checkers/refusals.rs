//! What a Kattis package may have that is not supported, or is broken: it is named, never misjudged.

use super::{LEGACY, MODERN, package};
use crate::support::{Ran, needs};

#[test]
fn what_would_change_verdicts_is_refused_by_name() {
    needs!("sh");
    let modern = |more: &str| format!("{MODERN}{more}\n");
    let two = [("output_validators/a.sh", ""), ("output_validators/b.sh", "")];
    let table = [
        (modern("type: submit-answer"), &[][..], "`submit-answer`"),
        (modern("allow_file_writing: true"), &[], "`allow_file_writing`"),
        ("problem_format_version: 2099-01".into(), &[], "version `2099-01`"),
        (modern(""), &[("static_validator/run", "")], "static validators"),
        (modern(""), &[("data/secret/1.files/x", "")], "NAME.files"),
        ("type: scoring".into(), &[("data/testdata.yaml", "grading: custom")], "graders/"),
        ("validation: custom".into(), &two, "several output validators"),
        ("validation: custom".into(), &[], "needs an output validator"),
        ("validation: custom".into(), &[("output_validators/v.hs", "")], "v.hs is in no language"),
        ("validator_flags: float_tolerence 1".into(), &[], "no flag `float_tolerence`"),
        (modern(""), &[("data/secret/1.yaml", "output_validator_arg: []")], "Did you mean `output_validator_args`?"),
        (modern("limits: {memory: -1}"), &[], "problem.yaml: `-1` is not a size"),
        (modern("limits: [1"), &[], "line 3"),
        (modern(""), &[("submissions/submissions.yaml", "accepted: {permitted: [OK]}")], "submissions.yaml: "),
    ];
    for (yaml, files, words) in table {
        package(&yaml, files).judge("test adds --cases sum").exits(2).says(words);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_submission_in_a_rare_language_is_left_out_where_that_is_not_installed() {
    let folder = package(LEGACY, &[("submissions/accepted/a.kt", "")]);
    let mut verify = folder.command("test adds --cases sum --time-limit 1s");
    Ran::of(verify.env("PATH", "")).exits(0).says("a.kt is in kotlin, which is not installed");
}

#[test]
fn what_can_be_done_without_is_named_and_left_out() {
    needs!("sh");
    let files = [
        ("input_validators/v.viva", ""),
        ("submissions/accepted/a.hs", ""),
        ("submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1\n"),
        ("submissions/slow_accepted/b.sh", ""),
        ("data/extra/1.in", ""),
        ("data/secret/my case.in", ""),
    ];
    let ran = package(&format!("{LEGACY}limts: {{}}\n"), &files).judge("verify sum").exits(0).says("all 1 get");
    let words = ["VIVA", "a.hs is in no", "python2", "`slow_accepted`", "data/extra", "my case.in"];
    words.into_iter().fold(ran, |ran, words| ran.says(words)).says("Did you mean `limits`?");
}

#[test]
fn yaml_that_explodes_or_nests_without_end_is_refused() {
    needs!("sh");
    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{}, ", n - 1).repeat(9));
    let bomb = format!("k0: &k0 [x]\n{}", (1..30).map(level).collect::<String>());
    let nested = ["[", "{a: ", "- "].map(|opening| format!("keywords:\n  {}", opening.repeat(100_000)));
    for yaml in nested.into_iter().chain([bomb]) {
        package(&yaml, &[]).judge("verify sum").exits(2).says("problem.yaml: ");
    }
}
