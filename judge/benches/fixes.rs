//! For how many slips does `judge stress` offer a right edit, and how soon?
//!
//! Parts: `contest`, `turret`. An edit is right if a search of another seed finds no fault with it.

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod lab;

use std::collections::BTreeMap;
use std::fs::{self, File};

use serde::Deserialize;

use crate::lab::{Lab, is_wanted, median};

/// In the accepted solution `bfs.cpp`: what is there, and the slip that takes its place.
const TURRET_SLIPS: [(&str, &str); 8] = [
    ("return a.c > b.c;", "return a.r > b.r;"),
    ("r != from.r || c != from.c) hit", "r != from.r && c != from.c) hit"),
    ("(to.c + dc[d] + M) % M", "(to.c + dc[d] + M) % N"),
    ("lastAttack[from.r][from.c] = turn;", "lastAttack[from.r][from.c] = 1;"),
    ("turn <= K", "turn < K"),
    ("count < 2", "count < 1"),
    ("max(0, power[r][c] - damage)", "power[r][c] - damage"),
    ("{1, 0, -1, 0, 1, -1, 1, -1}", "{1, 0, -1, 0, 1, -1, 1, 1}"),
];

#[derive(Deserialize)]
struct Slips {
    spec: String,
    program: String,
}

struct Outcome {
    /// `None` if no edit was offered.
    is_right: Option<bool>,
    has_line: bool,
    seconds: f64,
}

fn main() {
    let (lab, mut outcomes) = (Lab::new(), Vec::new());
    lab.write(".config.toml", "fix = true\n");
    println!("{:16}{:>5}  {:6}{:>5}{:>9}  slip", "program", "line", "edit", "rank", "seconds");
    if is_wanted("contest") {
        let all: BTreeMap<String, Slips> = toml::from_str(include_str!("programs/slips.toml")).unwrap();
        for (name, Slips { spec, program }) in all {
            let right = with_slip(&program, None);
            let problem = format!("--reference right.cpp --spec {} --time-limit 1s", shlex::try_quote(&spec).unwrap());
            for slip in 0..program.matches('«').count() {
                outcomes.extend(attempt(&lab, &name, &problem, &with_slip(&program, Some(slip)), &right));
            }
        }
    }
    if is_wanted("turret") {
        let right =
            fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../cases/turret/submissions/accepted/bfs.cpp"))
                .unwrap();
        for (old, slip) in TURRET_SLIPS {
            outcomes.extend(attempt(&lab, "turret", "-p turret", &right.replacen(old, slip, 1), &right));
        }
    }
    let with = |edit| outcomes.iter().filter(|outcome| outcome.is_right == Some(edit)).count();
    println!(
        "\nOf {} slips: {} right edits and {} wrong ones; the line among the first three for {}; median {:.1} s.",
        outcomes.len(),
        with(true),
        with(false),
        outcomes.iter().filter(|outcome| outcome.has_line).count(),
        median(outcomes.iter().map(|outcome| outcome.seconds).collect()),
    );
}

fn with_slip(program: &str, slip: Option<usize>) -> String {
    let parts = program.split(['«', '»']).enumerate();
    let side = |at: usize| usize::from(at % 2 == 1 && Some(at / 2) != slip);
    parts.fold(include_str!("programs/contest.h").to_owned(), |text, (at, part)| {
        text + part.split('¦').nth(side(at)).unwrap()
    })
}

/// `None` if the search does not come upon the slip.
fn attempt(lab: &Lab, name: &str, problem: &str, wrong: &str, right: &str) -> Option<Outcome> {
    lab.write("wrong.cpp", wrong);
    lab.write("right.cpp", right);
    let (at, (slip, _)) =
        wrong.lines().zip(right.lines()).enumerate().find(|(_, (wrong, right))| wrong != right).unwrap();
    let (_, run) = lab.report(&format!("judge stress wrong.cpp {problem} --seed 1"));
    let found = &run["counterexample"];
    let Some(seconds) = found["edit_search"]["wall_ms"].as_f64().map(|millis| millis / 1000.0) else {
        println!("{name:16}{:5}  no counterexample     {}", at + 1, slip.trim());
        return None;
    };
    let is_right = found["fix"]["patch"].as_str().map(|patch| {
        lab.write("edit.patch", patch);
        assert!(
            lab.command("patch -p0").stdin(File::open(lab.path("edit.patch")).unwrap()).status().unwrap().success()
        );
        lab.report(&format!("judge stress wrong.cpp {problem} --seed 99 --for 2s --no-fix")).1["verdict"] == "AC"
    });
    // A missing statement belongs between two lines, and either will do.
    let first = if wrong.lines().count() < right.lines().count() { at } else { at + 1 };
    let is_slip = |line: &serde_json::Value| (first..=at + 1).any(|own| line == own);
    let rank = found["suspects"].as_array().and_then(|lines| lines.iter().position(is_slip));
    let edit = is_right.map_or("none", |is_right| if is_right { "right" } else { "wrong" });
    let shown_rank = rank.map_or("-".into(), |rank| (rank + 1).to_string());
    println!("{name:16}{:5}  {edit:6}{shown_rank:>5}{seconds:9.1}  {}", at + 1, slip.trim());
    Some(Outcome { is_right, has_line: rank.is_some_and(|rank| rank < 3), seconds })
}
