//! How small are the counterexamples that `judge stress` ends with, and how soon do they come?
//!
//! Parts: `turret`, `classics`. Times are from start to exit with the build cached.

mod lab;

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::lab::{Lab, is_wanted, median};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=9;

const TURRET_MISTAKES: [&str; 16] = [
    "last-turret",
    "shell-hits-attacker",
    "sentinel-5000",
    "rows-columns-mixed",
    "laser-direction-order",
    "column-tiebreak",
    "repair-heals-damaged",
    "recency-not-a-timestamp",
    "negative-power-standing",
    "shell-centred-on-attacker",
    "repair-stale-marks",
    "shell-corner-wrap",
    "diagonal-tiebreak",
    "shell-target-hit-twice",
    "attacker-targets-itself",
    "all-equal-pair",
];

#[derive(Deserialize)]
struct Classic {
    bug: String,
    spec: String,
    smallest: String,
    main: String,
}

struct Found {
    seconds: f64,
    tokens: Vec<String>,
    diagnosis: Option<String>,
}

fn main() {
    let lab = Lab::new();
    if is_wanted("turret") {
        turret(&lab);
    }
    if is_wanted("classics") {
        classics(&lab);
    }
}

/// One counterexample per seed, from fresh cases alone; a seed that finds nothing in ten seconds has none.
fn counterexamples(lab: &Lab, arguments: &str) -> Vec<Found> {
    lab.report(&format!("judge stress {arguments} --fresh --count 1 --no-shrink"));
    let search = |seed| {
        let (seconds, run) = lab.report(&format!("judge stress {arguments} --fresh --edition 2 --seed {seed}"));
        let tokens = run["counterexample"]["input"].as_str()?.split_whitespace().map(String::from).collect();
        Some(Found { seconds, tokens, diagnosis: run["counterexample"]["diagnosis"].as_str().map(String::from) })
    };
    SEEDS.filter_map(search).collect()
}

fn middle(all: &[Found], measure: impl Fn(&Found) -> f64) -> f64 {
    if all.is_empty() { f64::NAN } else { median(all.iter().map(measure).collect()) }
}

fn turret(lab: &Lab) {
    println!(
        "Turret in C++: medians over {} seeds. Target: at most 20 cells, 6 turrets, K of 5, and 3 s.",
        SEEDS.count()
    );
    println!("{:28}found  cells  turrets    K  seconds  named as", "mistake");
    for mistake in TURRET_MISTAKES {
        lab.write("wrong.cpp", &lab::turret(mistake));
        let all = counterexamples(lab, "wrong.cpp -p turret");
        let cells = middle(&all, |found| found.tokens[3..].len() as f64);
        let turrets = middle(&all, |found| found.tokens[3..].iter().filter(|power| *power != "0").count() as f64);
        let (turns, seconds) =
            (middle(&all, |found| found.tokens[2].parse().unwrap()), middle(&all, |found| found.seconds));
        let mut names: BTreeMap<&str, usize> = BTreeMap::new();
        for found in &all {
            *names.entry(found.diagnosis.as_deref().unwrap_or("nothing")).or_default() += 1;
        }
        let names: Vec<String> = names.iter().map(|(name, times)| format!("{name} x{times}")).collect();
        println!("{mistake:28}{:5}{cells:7}{turrets:9}{turns:5}{seconds:9.2}  {}", all.len(), names.join(", "));
    }
}

fn classics(lab: &Lab) {
    println!("\nClassic problems with a one-line --spec, over {} seeds: tokens in the counterexample.", SEEDS.count());
    println!("{:24}found  least  median  worst  seconds  bug", "problem");
    let classics: BTreeMap<String, Classic> = toml::from_str(include_str!("programs/classics.toml")).unwrap();
    for (name, Classic { bug, spec, smallest, main }) in classics {
        for (file, has_bug) in [("right.cpp", 0), ("wrong.cpp", 1)] {
            lab.write(
                file,
                &format!("#define BUG {has_bug}\n{}int main() {{\n{main}\n}}\n", include_str!("programs/prelude.h")),
            );
        }
        let arguments = format!("wrong.cpp --reference right.cpp --spec {}", shlex::try_quote(&spec).unwrap());
        lab.write("smallest.txt", &smallest);
        lab.time(&format!("judge shrink {arguments} smallest.txt --no-shrink"), 1);
        let all = counterexamples(lab, &arguments);
        let (least, worst) =
            (smallest.split_whitespace().count(), all.iter().map(|found| found.tokens.len()).max().unwrap_or(0));
        let (tokens, seconds) = (middle(&all, |found| found.tokens.len() as f64), middle(&all, |found| found.seconds));
        println!("{name:24}{:5}{least:7}{tokens:8}{worst:7}{seconds:9.2}  {bug}", all.len());
    }
}
