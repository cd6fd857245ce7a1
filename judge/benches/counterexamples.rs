//! How small are the counterexamples that `judge stress` ends with, and how soon do they come?
//!
//! Parts: `turret`, `classics`, `rare`. Times are from start to exit with the build cached.

mod lab;

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::lab::{Lab, is_wanted, median};

const SEEDS: std::ops::RangeInclusive<u64> = 1..=9;

/// Each of these searches can take its whole time.
const RARE_SEEDS: std::ops::RangeInclusive<u64> = 1..=3;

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

#[derive(Deserialize)]
struct Rare {
    bug: String,
    spec: String,
    verdict: String,
    main: String,
}

struct Found {
    seconds: f64,
    verdict: String,
    technique: String,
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
    if is_wanted("rare") {
        rare(&lab);
    }
}

/// One counterexample per seed, from fresh cases alone; a seed that finds nothing in ten seconds has none.
fn counterexamples(lab: &Lab, arguments: &str, seeds: impl Iterator<Item = u64>) -> Vec<Found> {
    lab.report(&format!("judge stress {arguments} --fresh --count 1"));
    let search = |seed| {
        let (seconds, run) = lab.report(&format!("judge stress {arguments} --fresh --seed {seed}"));
        let text = |field: &str| run["counterexample"][field].as_str().map(String::from);
        Some(Found {
            seconds,
            verdict: run["verdict"].as_str()?.to_owned(),
            technique: text("found_by").unwrap_or_default(),
            tokens: text("input")?.split_whitespace().map(String::from).collect(),
            diagnosis: text("diagnosis"),
        })
    };
    seeds.filter_map(search).collect()
}

/// Such as `small x2, tiny x1`.
fn tally<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    Vec::from_iter(counts.iter().map(|(name, times)| format!("{name} x{times}"))).join(", ")
}

/// Writes a program with and without its bug, and returns the arguments that compare the two.
fn write_pair(lab: &Lab, main: &str, spec: &str) -> String {
    for (file, has_bug) in [("right.cpp", 0), ("wrong.cpp", 1)] {
        lab.write(
            file,
            &format!("#define BUG {has_bug}\n{}int main() {{\n{main}\n}}\n", include_str!("programs/prelude.h")),
        );
    }
    format!("wrong.cpp --reference right.cpp --spec {}", shlex::try_quote(spec).unwrap())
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
        let all = counterexamples(lab, "wrong.cpp -p turret", SEEDS);
        let cells = middle(&all, |found| found.tokens[3..].len() as f64);
        let turrets = middle(&all, |found| found.tokens[3..].iter().filter(|power| *power != "0").count() as f64);
        let (turns, seconds) =
            (middle(&all, |found| found.tokens[2].parse().unwrap()), middle(&all, |found| found.seconds));
        let names = tally(all.iter().map(|found| found.diagnosis.as_deref().unwrap_or("nothing")));
        println!("{mistake:28}{:5}{cells:7}{turrets:9}{turns:5}{seconds:9.2}  {names}", all.len());
    }
}

fn classics(lab: &Lab) {
    println!("\nClassic problems with a one-line --spec, over {} seeds: tokens in the counterexample.", SEEDS.count());
    println!("{:24}found  least  median  worst  seconds  bug", "problem");
    let classics: BTreeMap<String, Classic> = toml::from_str(include_str!("programs/classics.toml")).unwrap();
    for (name, Classic { bug, spec, smallest, main }) in classics {
        let arguments = write_pair(lab, &main, &spec);
        lab.write("smallest.txt", &smallest);
        lab.time(&format!("judge shrink {arguments} smallest.txt --no-shrink"), 1);
        let all = counterexamples(lab, &arguments, SEEDS);
        let (least, worst) =
            (smallest.split_whitespace().count(), all.iter().map(|found| found.tokens.len()).max().unwrap_or(0));
        let (tokens, seconds) = (middle(&all, |found| found.tokens.len() as f64), middle(&all, |found| found.seconds));
        println!("{name:24}{:5}{least:7}{tokens:8}{worst:7}{seconds:9.2}  {bug}", all.len());
    }
}

fn rare(lab: &Lab) {
    println!("\nRare bugs, over {} seeds: how many searches find each.", RARE_SEEDS.count());
    println!("{:24}found  seconds  {:28}bug", "problem", "by");
    let all: BTreeMap<String, Rare> = toml::from_str(include_str!("programs/rare.toml")).unwrap();
    for (name, Rare { bug, spec, verdict, main }) in all {
        let arguments = write_pair(lab, &main, &spec) + " --time-limit 1s";
        let mut all = counterexamples(lab, &format!("{arguments} --no-shrink"), RARE_SEEDS);
        all.retain(|found| found.verdict == verdict);
        let seconds = middle(&all, |found| found.seconds);
        let by = tally(all.iter().map(|found| &*found.technique));
        println!("{name:24}{:5}{seconds:9.2}  {by:28}{bug}", all.len());
    }
}
