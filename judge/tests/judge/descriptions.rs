//! What the judge does with editions, with `discard`, and with a description that stays small.

use crate::support::{Folder, needs};

/// Prints `10 / x`, and asserts what the statement promises.
const RIGHT: &str = "x = int(input())\nassert x != 0\nprint(-1 if x < 0 else 10 // x)\n";
const PROMISES: &str = "x: -9..9\ndiscard if assertion fails\ndiscard if answer == \"-1\"\n";

fn with_program(mine: &str) -> Folder {
    Folder::with(&[("right.py", RIGHT), ("mine.py", mine), ("input.spec", PROMISES)])
}

#[test]
fn a_seed_picks_no_other_search_and_a_replay_names_the_saved_input() {
    needs!("python3");
    let folder = Folder::with(&[("right.py", "print(input())"), ("mine.py", "print(int(input()) % 1000)")]);
    let search = "stress mine.py --reference right.py --spec 'x: 1..1e9' --no-shrink --no-fix";
    for seed in ["", "--seed 1"] {
        let run = folder.report(&format!("{search} {seed}"), 1)["runs"][0].take();
        let replay = run["counterexample"]["replay"].as_str().unwrap();
        assert!(run["edition"] == 3 && run["counterexample"]["found_by"].is_string(), "{run}");
        assert!(replay.starts_with("judge shrink mine.py .judge/mine/"), "{replay}");
        let again = folder.report(replay.strip_prefix("judge ").unwrap(), 1)["runs"][0].take();
        assert_eq!(again["counterexample"]["input"], run["counterexample"]["input"]);
    }
}

#[test]
fn a_replay_line_of_an_earlier_release_is_never_a_pass() {
    let replay = |flags| {
        Folder::new().judge(&format!("stress cmd:cat --reference cmd:cat --spec 'x: 1..9' --seed 1 --index 3 {flags}"))
    };
    replay("").exits(4).says("a seed of an earlier release gave another input");
    replay("--edition 2").exits(2).says("draws only edition 3");
    replay("--edition 3").exits(0);
}

#[test]
fn no_program_is_blamed_for_a_discarded_input() {
    needs!("python3");
    let folder = with_program("print(10 // int(input()))");
    for flags in ["", "--cold"] {
        let run = folder
            .report(&format!("stress mine.py --reference right.py --spec input.spec --seed 1 --count 40 {flags}"), 0);
        assert!(run["runs"][0]["notes"].to_string().contains("ruled out"), "{run}");
        assert!((1..40).contains(&run["runs"][0]["tried"].as_u64().unwrap()));
    }
}

#[test]
fn shrinking_stops_short_of_discarded_inputs() {
    needs!("python3");
    for mine in ["print(7777)", "raise SystemExit(3)"] {
        let folder = with_program(mine);
        folder.write("big.txt", "9\n");
        let run = folder.report("shrink mine.py big.txt --reference right.py --spec input.spec", 1);
        assert_eq!(run["runs"][0]["counterexample"]["input"], "1\n");
        folder.write("big.txt", "-4\n");
        folder.judge("shrink mine.py big.txt --reference right.py --spec input.spec").exits(2).says("rules it out");
    }
}

#[test]
fn a_search_that_discards_every_input_is_no_pass() {
    needs!("python3");
    let search = "stress mine.py --reference right.py --spec input.spec --set x=-9..-1 --count 9";
    with_program("print(0)").judge(search).exits(4).says("ruled out every input");
}

#[test]
fn generate_skips_discarded_inputs_and_verify_refuses_them() {
    needs!("python3");
    let config =
        "version = 1\n[problems.ten]\nreference = 'right.py'\ngenerate = [{ group = 'random', seed = 1, count = 5 }]\n";
    let folder = Folder::with(&[("right.py", RIGHT), ("judge.toml", config), ("cases/ten/input.spec", PROMISES)]);
    folder.judge("generate").exits(0);
    let cases = std::fs::read_dir(folder.path("cases/ten/random")).unwrap().map(|entry| entry.unwrap().path());
    let inputs = cases.filter(|path| path.extension().is_some_and(|extension| extension == "in"));
    let values: Vec<i32> = inputs.map(|path| std::fs::read_to_string(path).unwrap().trim().parse().unwrap()).collect();
    assert!(values.len() == 5 && values.iter().all(|&x| x > 0), "{values:?}");
    folder.judge("generate --check").exits(0);

    folder.write("cases/ten/hand/negative.in", "-4\n");
    folder.write("cases/ten/hand/negative.ans", "-1\n");
    folder.judge("verify").exits(1).says("negative.in: `discard if answer == \"-1\"`");
}

#[test]
fn reals_are_compared_within_the_tolerance() {
    needs!("python3");
    let folder =
        Folder::with(&[("right.py", "print(float(input()) / 3)"), ("mine.py", "print('%.7f' % (float(input()) / 3))")]);
    let search = "stress mine.py --reference right.py --spec 'x: -5.00..5.00' --seed 1 --count 20";
    folder.judge(search).exits(1);
    folder.judge(&format!("{search} --tolerance 1e-6")).exits(0);
}

#[test]
fn a_description_whose_large_inputs_are_out_of_reach_gets_a_warning() {
    needs!("python3");
    let folder = Folder::with(&[("one.py", "print(1)")]);
    let description = "N: 1..999; A[N]: 1..1e9; require sum(A % 7 * A) % 99991 == 5 or N < 9";
    let ran = folder.judge(&format!("stress one.py --reference one.py --spec '{description}' --count 10"));
    ran.exits(0).says("warning: --spec:1:26: no large input was found");
}
