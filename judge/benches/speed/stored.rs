//! `judge test`: trivial cases, many cases, and a huge output.

use std::fs;

use crate::lab::Lab;
use crate::{WORKERS, compile, interleaved, row};

const SUM: &str =
    "#include <iostream>\nint main() { long long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n";

fn write_cases(lab: &Lab, folder: &str, count: usize) {
    for case in 0..count {
        lab.write(&format!("{folder}/{case}.in"), &format!("{case} 1\n"));
        lab.write(&format!("{folder}/{case}.out"), &format!("{}\n", case + 1));
    }
}

pub(crate) fn test(lab: &Lab) {
    const CASES: usize = 300;
    compile(lab, "sum.cpp", SUM);
    compile(lab, "bare.c", include_str!("../programs/bare.c"));
    write_cases(lab, "test", CASES);
    let judge = || lab.time(&format!("judge test sum.cpp --cases test -j{WORKERS}"), 0);
    let bare = || lab.time(&format!("./bare ./sum test {CASES} {WORKERS}"), 0);
    judge();
    let oj = || lab.time(&format!("oj test -c ./sum -j{WORKERS}"), 0);
    let shell =
        || lab.time(r#"bash -c 'for f in test/*.in; do ./sum < $f | cmp -s - ${f%.in}.out || exit 1; done'"#, 0);
    let [beside_tools, oj, shell] = interleaved(5, [&judge, &oj, &shell]);
    let [judge, bare] = interleaved(41, [&judge, &bare]);
    println!("{CASES} trivial C++ cases on {WORKERS} workers, start-up included");
    row("judge test", judge * 1e3, "ms", "");
    row(
        "bare spawns",
        bare * 1e3,
        "ms",
        &format!("the judge takes {:.2} times as long (target: at most 1.3)", judge / bare),
    );
    row("oj test", oj * 1e3, "ms", &format!("the judge is {:.1} times as fast (target: 15)", oj / beside_tools));
    row("a shell loop", shell * 1e3, "ms", &format!("the judge is {:.1} times as fast", shell / beside_tools));
}

pub(crate) fn scale(lab: &Lab) {
    lab.write("sum.cpp", SUM);
    let per_case = |count: usize| {
        write_cases(lab, &count.to_string(), count);
        move || lab.time(&format!("judge test sum.cpp --cases {count} -j{WORKERS}"), 0) / count as f64
    };
    let (small, large) = (per_case(3000), per_case(30_000));
    small();
    let [small, large] = interleaved(3, [&small, &large]);
    println!("The cost of one case");
    row("in a folder of 3,000", small * 1e6, "us", "");
    row(
        "in a folder of 30,000",
        large * 1e6,
        "us",
        &format!("{:.2} times as much (target: at most 1.2)", large / small),
    );
}

pub(crate) fn output(lab: &Lab) {
    const FLOOD: &str = include_str!("../programs/flood.c");
    println!("A 50 MiB output");
    for (name, source, code) in [("right", FLOOD.to_owned(), 0), ("wrong", format!("#define WRONG\n{FLOOD}"), 1)] {
        compile(lab, &format!("{name}.c"), &source);
        lab.write("cases/big.in", "\n");
        lab.time(&format!("sh -c './right > cases/big.ans; ./{name} > printed'"), 0);
        let line = format!("judge test {name}.c --cases cases");
        lab.time(&line, code);
        let forget_kept_output = || drop(fs::remove_dir_all(lab.path(".judge")));
        let judge = || {
            forget_kept_output();
            lab.time(&line, code)
        };
        let beyond_the_run = || {
            forget_kept_output();
            let (seconds, run) = lab.report(&line);
            seconds - run["cases"][0]["wall_ms"].as_f64().unwrap() / 1e3
        };
        let [judge, own, cmp] =
            interleaved(11, [&judge, &beyond_the_run, &|| lab.time("cmp printed cases/big.ans", code)]);
        row(&format!("{name}: cmp"), cmp * 1e3, "ms", "");
        row(
            &format!("{name}: judge test, less the program's run"),
            own * 1e3,
            "ms",
            &format!("{:.1} times cmp (target: at most 3)", own / cmp),
        );
        row(&format!("{name}: judge test, all of it"), judge * 1e3, "ms", &format!("{:.1} times cmp", judge / cmp));
        row(&format!("{name}: the judge's peak memory"), peak_mib(lab, &line), "MiB", "(target: under 64)");
    }
}

/// The last high-water mark that the process shows before it ends.
fn peak_mib(lab: &Lab, line: &str) -> f64 {
    let (mut child, mut peak) = (lab.command(line).spawn().unwrap(), f64::NAN);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
        peak = kib.map_or(peak, |kib| kib / 1024.0);
    }
    peak
}
