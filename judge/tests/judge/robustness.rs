//! Kills, rivals and load: nothing is lost, and verdicts stay the same.

use std::fs;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, Ran, SUM, needs};

fn rounds() -> u32 {
    std::env::var("GAVEL_TEST_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap())
}

fn start(folder: &Folder, args: &str) -> Child {
    folder.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Times one whole run, then kills later runs at moments that are spread over that time.
fn kill_repeatedly(mut start: impl FnMut(u32) -> Child, check: impl Fn()) {
    let (whole, started) = (start(0), Instant::now());
    whole.wait_with_output().unwrap();
    let duration: Duration = started.elapsed();
    for round in 1..=rounds() {
        let mut judge = start(round);
        // Squared, because the writes come at the end.
        std::thread::sleep(duration.mul_f64(1.0 - (f64::from(round) * 0.618).fract().powi(2)));
        judge.kill().unwrap();
        judge.wait().unwrap();
        check();
    }
}

/// A problem whose answer is its input.
fn echo_problem(reference: &str) -> Folder {
    let config =
        format!("[problems.a]\nreference = '{reference}'\ngenerate = [{{ group = 'random', seed = 1, count = 30 }}]\n");
    Folder::with(&[("judge.toml", &config), ("cases/a/input.spec", "A[50]: 1..1e9\n")])
}

/// Each input of a folder, with its answer, which has to exist.
fn pairs(folder: &Folder, group: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder.path(group)).into_iter().flatten().map(|entry| entry.unwrap().path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs
        .map(|path| (fs::read_to_string(&path).unwrap(), fs::read_to_string(path.with_extension("ans")).unwrap()))
        .collect()
}

#[test]
fn a_killed_generate_leaves_no_input_beside_a_wrong_answer() {
    let folder = echo_problem("cmd:cat");
    let begin = |round: u32| {
        folder.write("cases/a/input.spec", format!("A[{}]: 1..1e9\n", 50 + round));
        start(&folder, "generate")
    };
    kill_repeatedly(begin, || {
        pairs(&folder, "cases/a/random").iter().for_each(|(input, answer)| assert_eq!(input, answer))
    });
    folder.judge("generate").exits(0);
    folder.judge("generate --check").exits(0);
}

#[test]
fn a_killed_review_leaves_each_answer_old_or_new() {
    let folder = echo_problem("cmd:cat");
    let (old, new) = ("old\n".repeat(999), "new\n".repeat(999));
    let begin = |_| {
        for case in 0..100 {
            for (extension, text) in [("in", &new), ("ans", &old), ("ans.new", &new)] {
                folder.write(&format!("cases/a/{case}.{extension}"), text);
            }
        }
        start(&folder, "review --accept")
    };
    kill_repeatedly(begin, || {
        for case in 0..100 {
            let is_pending = folder.has(&format!("cases/a/{case}.ans.new"));
            assert_eq!(&folder.read(&format!("cases/a/{case}.ans")), if is_pending { &old } else { &new });
        }
    });
}

#[test]
fn a_killed_save_leaves_a_whole_pair_or_no_input() {
    needs!("sh");
    let folder = echo_problem("cmd:cat");
    let begin = |round| start(&folder, &format!("stress cmd:true --fresh --no-shrink --save --seed {round}"));
    kill_repeatedly(begin, || {
        pairs(&folder, "cases/a/found").iter().for_each(|(input, answer)| assert_eq!(input, answer))
    });
    assert!(!pairs(&folder, "cases/a/found").is_empty());
}

#[test]
fn a_killed_build_leaves_no_half_entry() {
    needs!("gcc");
    let folder = Folder::with(&[("1.in", "1 2\n"), ("1.ans", "3\n")]);
    let begin = |round| {
        folder.write("sum.c", format!("// {round} {:?}\n{SUM}", folder.path("")));
        start(&folder, "test sum.c")
    };
    kill_repeatedly(begin, || drop(folder.judge("test sum.c").exits(0)));
}

#[test]
fn two_judges_at_once_both_end_well() {
    let folder = echo_problem("cmd:cat");
    for round in 0..rounds().div_ceil(4) {
        folder.write("cases/a/input.spec", format!("A[{}]: 1..1e9\n", 50 + round));
        for judge in [start(&folder, "generate"), start(&folder, "generate")] {
            Ran::from(judge.wait_with_output().unwrap()).exits(0);
        }
        folder.judge("generate --check").exits(0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_written_costs_only_the_files() {
    // Not even root can write there.
    let in_proc = |args: &str| Ran::of(Folder::new().command(args).current_dir("/proc/sys"));
    let stress = "stress cmd:true --reference cmd:cat --spec 'N: 5..9'";
    in_proc(stress).exits(1).says("\n  5\n").says("kept/.judge/command/");
    in_proc(&format!("{stress} --save")).exits(2).says("\n  5\n").says("cannot create found");
    in_proc(&format!("{stress} --json r.json")).exits(2).never_says("WA");
}

#[test]
fn a_crowded_machine_gives_the_same_verdicts() {
    needs!("gcc");
    let program = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            int kind = getchar();
            if (kind == 'T') for (volatile long i = 0; i < 30000000000; i++);
            if (kind == 'M') for (volatile char *p = malloc(32 << 20), *end = p + (32 << 20); p < end; p += 4096) *p = 1;
            if (kind == 'O') for (int i = 0; i < 1 << 17; i++) putchar('x');
            if (kind == 'R') abort();
            putchar(kind);
        }"#;
    let folder = Folder::with(&[("mine.c", program)]);
    let verdicts = ["AC", "MLE", "OLE", "RE", "TLE", "WA"];
    for verdict in verdicts {
        folder.write(&format!("{verdict}.in"), verdict);
        folder.write(&format!("{verdict}.ans"), "A");
    }
    for _ in 0..rounds() {
        let report = folder.report("test mine.c -j16 --time-limit 100ms --memory-limit 24m --output-limit 64k", 1);
        let cases = report["runs"][0]["cases"].as_array().unwrap();
        assert_eq!(cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect::<Vec<_>>(), verdicts);
    }
}
