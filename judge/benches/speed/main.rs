//! Gavel beside its baselines, interleaved, with containment on. Prints ratios of medians.
//!
//! Parts: `edit`, `test`, `stress`, `forked`, `warm`, `scale`, `output`, `class`, `repository`.
//! `oj` of online-judge-tools must be on PATH.

mod edit;
#[path = "../lab.rs"]
mod lab;
mod many;
mod stored;
mod stress;

use crate::lab::{Lab, is_wanted, median};

const WORKERS: usize = 2;

type Part = fn(&Lab);

fn main() {
    let parts: [(&str, Part); 9] = [
        ("edit", edit::to_verdict),
        ("test", stored::test),
        ("stress", stress::native),
        ("forked", stress::forked),
        ("warm", stress::warm),
        ("scale", stored::scale),
        ("output", stored::output),
        ("class", many::class),
        ("repository", many::repository),
    ];
    for (_, part) in parts.into_iter().filter(|(name, _)| is_wanted(name)) {
        part(&Lab::new());
    }
}

/// Takes each measurement in turn, round after round, and returns their medians.
fn interleaved<const N: usize>(rounds: usize, measurements: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| measurements.map(|measure| measure())).collect();
    std::array::from_fn(|which| median(rounds.iter().map(|round| round[which]).collect()))
}

fn row(what: &str, figure: f64, unit: &str, remark: &str) {
    println!("  {what:44}{figure:10.1} {unit:8} {remark}");
}

/// Compiles a program for the baselines as the judge would.
fn compile(lab: &Lab, file: &str, source: &str) {
    lab.write(file, source);
    let (name, extension) = file.split_once('.').unwrap();
    let compiler = if extension == "c" { "gcc" } else { "g++ -std=gnu++20" };
    lab.time(&format!("{compiler} -O2 -static {file} -o {name}"), 0);
}
