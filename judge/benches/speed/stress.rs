//! `judge stress`: beside other tools on the same inputs, and warm beside cold.

use std::fs;
use std::os::unix::process::CommandExt;
use std::time::{Duration, Instant};

use gavel_generator::{Options, Spec};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::lab::{self, Lab, beside_judge};
use crate::{WORKERS, compile, interleaved, row};

const SPEC: &str = include_str!("../../../cases/turret/input.spec");
const SEED: u64 = 1;
const CASES: u64 = 1000;

/// Of the mistakes that people really make, the one that takes the most cases to show.
const RARE_MISTAKE: &str = "sentinel-5000";

pub(crate) fn native(lab: &Lab) {
    compile(lab, "right.cpp", &lab::turret(""));
    compile(lab, "wrong.cpp", &lab::turret(RARE_MISTAKE));
    compile(lab, "next.c", include_str!("../programs/next.c"));
    // Static linking is one of the judge's tricks; people give other tools what plain `g++ -O2` makes.
    for name in ["right", "wrong"] {
        lab.time(&format!("mv {name} {name}-static"), 0);
        lab.time(&format!("g++ -std=gnu++20 -O2 {name}.cpp -o {name}"), 0);
    }
    lab.write("own.cpp", &lab::turret(""));
    lab.write("turret.spec", SPEC);
    fs::copy(beside_judge("solver"), lab.path("solver")).unwrap();
    let (spec, mut options) = (Spec::parse("turret", SPEC).unwrap(), Options::default());
    options.growing = true;
    for index in 0..2 * CASES {
        lab.write(&format!("inputs/{index}.in"), spec.generate(&options, SEED, index).unwrap().text());
    }

    for (title, flags, reference, targets) in [
        ("the bundled reference", "-p turret", "./solver", [" (target: 12)", "", " (target: 10)"]),
        ("a C++ reference and --spec", "--reference own.cpp --spec turret.spec", "./right", [" (target: 7)", "", ""]),
    ] {
        let judge = |name: &str| {
            format!("judge stress {name}.cpp {flags} --fresh --seed {SEED} --count {CASES} -j{WORKERS} --no-shrink")
        };
        let oj = |name: &str, jobs: &str| {
            format!("oj generate-input {jobs} -d hacks --hack-expected {reference} --hack ./{name} ./next 1")
        };
        let shell = |name: &str| {
            format!(
                "bash -c 'while ./next > in; do ./{name} < in > got; {reference} < in > expected; cmp -s got expected || break; done'"
            )
        };
        let rate = |seconds: f64| CASES as f64 / seconds;
        let baseline = |line: String| move || until_done(lab, &line);
        lab.time(&judge("right"), 0);
        lab.time(&judge("wrong"), 1);

        let jobs = format!("-j{WORKERS}");
        let baselines =
            [oj("right", ""), oj("right", &jobs).replace("./right", "./right-static"), shell("right")].map(baseline);
        let [own, others @ ..] =
            interleaved(3, [&|| lab.time(&judge("right"), 0), &baselines[0], &baselines[1], &baselines[2]]);
        println!("{CASES} cases of turret, a correct C++ solution against {title}");
        row("judge stress", rate(own), "cases/s", "");
        let names = ["oj generate-input --hack", &format!("the same with {jobs} and static binaries"), "a shell loop"];
        for ((name, other), target) in names.into_iter().zip(others).zip(targets) {
            row(name, rate(other), "cases/s", &format!("the judge is {:.1} times as fast{target}", other / own));
        }

        let [own, by_oj, by_shell] =
            interleaved(3, [&|| lab.time(&judge("wrong"), 1), &baseline(oj("wrong", "")), &baseline(shell("wrong"))]);
        let index = &lab.report(&judge("wrong")).1["counterexample"]["index"];
        let remark = format!("oj {:.0} ms, a shell loop {:.0} ms", by_oj * 1e3, by_shell * 1e3);
        row(&format!("to the first bug, at case {index}"), own * 1e3, "ms", &remark);
    }
}

/// The seconds until another tool stops by itself, or has taken all of its cases.
fn until_done(lab: &Lab, line: &str) -> f64 {
    lab.write("count", "");
    let _ = fs::remove_dir_all(lab.path("hacks"));
    let started = Instant::now();
    let mut tool = lab.command(line).process_group(0).spawn().unwrap();
    let taken = || lab.path("count").metadata().unwrap().len();
    while taken() <= CASES && tool.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let seconds = started.elapsed().as_secs_f64();
    if tool.try_wait().unwrap().is_none() {
        kill_process_group(Pid::from_child(&tool), Signal::KILL).unwrap();
    }
    tool.wait().unwrap();
    assert!(taken() > 0, "{line} did not run");
    seconds
}

/// Small inputs, on which starting the programs is nearly all the work.
pub(crate) fn forked(lab: &Lab) {
    const COUNT: u32 = 5000;
    const SUM: &str = "#include <iostream>
        int main() { long long n, a, sum = 0; for (std::cin >> n; std::cin >> a;) sum += a; std::cout << sum; }";
    ["sum.cpp", "sum-too.cpp"].iter().for_each(|name| lab.write(name, SUM));
    let stress = format!(
        "judge stress sum.cpp --reference sum-too.cpp --spec 'N: 1..9; A[N]: 1..1e9' --seed {SEED} --count {COUNT} -j{WORKERS}"
    );
    lab.time(&stress, 0);
    let [warm, cold] = interleaved(5, [&|| lab.time(&stress, 0), &|| lab.time(&format!("{stress} --cold"), 0)]);
    println!("A sum of a few numbers in C++, against a C++ reference");
    row("stress, warm", f64::from(COUNT) / warm, "cases/s", &format!("{:.1} times cold's (target: 2)", cold / warm));
}

pub(crate) fn warm(lab: &Lab) {
    const JAVA: &str = include_str!("../../../cases/turret/submissions/accepted/Main.java");
    const PYTHON: &str = include_str!("../../../cases/turret/submissions/accepted/paths.py");
    const WRONG_PYTHON: &str =
        include_str!("../../../cases/turret/submissions/wrong_answer/recency-not-a-timestamp.py");
    let wrong_java = JAVA.replace("t != target && t != attacker", "t != target");
    assert_ne!(wrong_java, JAVA);
    lab.write("turret.spec", SPEC);
    for (language, extension, right, wrong, target) in
        [("Python", "py", PYTHON, WRONG_PYTHON, 3), ("Java", "java", JAVA, &wrong_java, 20)]
    {
        lab.write(&format!("right.{extension}"), right);
        lab.write(&format!("{extension}/wrong.{extension}"), wrong);
        let rate = |mode: &str| {
            let (seconds, run) = lab.report(&format!("judge stress right.{extension} -p turret --fresh --seed {SEED} --set K=1..10 --for 5s -j{WORKERS} {mode}"));
            run["tried"].as_f64().unwrap() / seconds
        };
        let find = |flags: &str| {
            let times = (1..=3).map(|seed| {
                lab.time(
                    &format!("judge stress {extension}/wrong.{extension} -p turret --fresh --seed {seed} {flags}"),
                    1,
                )
            });
            times.sum::<f64>() / 3.0
        };
        lab.report(&format!("judge stress right.{extension} -p turret --fresh --count 1"));
        let [warm, cold] = interleaved(3, [&|| rate(""), &|| rate("--cold")]);
        println!("Turret in {language}");
        row(
            "stress with K up to 10, warm",
            warm,
            "cases/s",
            &format!("{:.1} times cold's {cold:.1} (target: {target})", warm / cold),
        );
        let [warm, cold] = interleaved(1, [&|| find(""), &|| find("--cold")]);
        row(
            "find, shrink and name a mistake, warm",
            warm,
            "s",
            &format!("{:.1} times as fast as cold's {cold:.1} s (target: under 10 s)", cold / warm),
        );
    }
}
