//! Splitting a run between machines, and putting it together again.

use crate::support::{Folder, SUM};

/// Five cases, of which `cat` fails the fourth.
fn suite() -> Folder {
    let folder = Folder::new();
    for case in 1..=5 {
        folder.write(&format!("{case}.in"), format!("{case}\n"));
        folder.write(&format!("{case}.ans"), if case == 4 { "0\n".into() } else { format!("{case}\n") });
    }
    folder
}

fn verdicts(report: &serde_json::Value) -> Vec<String> {
    report["runs"][0]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| format!("{} {}", case["name"], case["verdict"]))
        .collect()
}

#[test]
fn merged_shards_are_the_whole_run() {
    let folder = suite();
    for (shard, code) in [(1, 1), (2, 0), (3, 0)] {
        folder.judge(&format!("test cmd:cat --shard {shard}/3 --json {shard}.json")).exits(code);
    }
    let (merged, whole) = (folder.report("report 3.json 1.json 2.json", 1), folder.report("test cmd:cat", 1));
    assert_eq!(verdicts(&merged), verdicts(&whole));
    for field in ["verdict", "passed", "total"] {
        assert_eq!(merged["runs"][0][field], whole["runs"][0][field]);
    }
}

#[test]
fn an_empty_shard_of_a_suite_with_cases_passes() {
    suite().judge("test cmd:cat --shard 7/9").exits(0);
    Folder::new().judge("test cmd:cat --shard 7/9").exits(2);
}

#[test]
fn anything_but_a_complete_set_is_refused() {
    let folder = suite();
    folder.judge("test cmd:cat --shard 1/2 --json a.json");
    folder.judge("test cmd:cat --shard 2/2 --json b.json");
    folder.judge("test cmd:tac --shard 2/2 --json other-program.json");
    folder.judge("test cmd:cat --shard 2/2 --filter '[1-3]' --json other-cases.json");
    folder.write("cut.json", folder.read("b.json").replace("\"complete\": true", "\"complete\": false"));
    for (files, cause) in [
        ("a.json", "no report is given for shard 2/2"),
        ("a.json a.json b.json", "given twice"),
        ("a.json other-program.json", "not shards of one run"),
        ("a.json other-cases.json", "not shards of one run"),
        ("a.json cut.json", "incomplete"),
        ("a.json 1.in", "not a JSON report"),
    ] {
        folder.judge(&format!("report {files}")).exits(2).says(cause);
    }
}

#[test]
fn shards_with_other_limits_comparison_or_source_are_refused() {
    let folder = suite();
    folder.write("mine.c", SUM);
    folder.judge("test mine.c --shard 1/2 --json 1.json");
    for (flags, edit) in [("--time-limit 9s", ""), ("--memory-limit 1g", ""), ("--tolerance 5", ""), ("", "// edited")]
    {
        folder.write("mine.c", format!("{SUM}{edit}"));
        folder.judge(&format!("test mine.c --shard 2/2 --json 2.json {flags}"));
        folder.judge("report 1.json 2.json").exits(2).says("not shards of one run");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn stress_shards_split_the_indices_exactly() {
    let folder = Folder::with(&[("gen.sh", "#!/bin/sh\necho $1 | tee -a seeds\n")]);
    for shard in 1..=3 {
        folder.judge(&format!("stress cmd:cat --reference cmd:cat --generator gen.sh --seed 100 --count 10 --shard {shard}/3 --json {shard}.json")).exits(0);
    }
    let mut seeds: Vec<u64> = folder.read("seeds").lines().map(|seed| seed.parse().unwrap()).collect();
    seeds.sort();
    assert_eq!(seeds, Vec::from_iter(100..110));
    assert_eq!(folder.report("report 1.json 2.json 3.json", 0)["runs"][0]["tried"], 10);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_merged_find_is_the_one_with_the_lowest_index() {
    let folder = Folder::new();
    let stress = "stress 'cmd:sed s/[58]/x/' --reference cmd:cat --generator cmd:echo --seed 0 --count 10 --no-shrink";
    for shard in 1..=2 {
        folder.judge(&format!("{stress} --shard {shard}/2 --json {shard}.json")).exits(1);
    }
    assert_eq!(folder.report("report 1.json 2.json", 1)["runs"][0]["counterexample"]["index"], 5);
}
