//! How does the judge do on a folder of problems, given only their statements and samples?
//!
//! A problem is a folder, at any depth, with `statement.md` or `statement.html`, `sample/N.in` and `N.ans`,
//! `right/NAME.EXT`, and perhaps `wrong/NAME.EXT` and its true description as `input.spec`.

mod class;
mod conditions;
mod figures;
mod guessing;
#[expect(dead_code, reason = "each benchmark uses a part of it")]
#[path = "../lab.rs"]
mod lab;
mod problem;
mod search;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use serde::Serialize;

use crate::class::Class;
use crate::guessing::Guess;
use crate::lab::{Lab, beside_judge};
use crate::problem::{Pair, Problem};
use crate::search::Search;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Right,
    Wrong,
    Guessing,
    /// Of the wrong programs, which are then searched too
    Edits,
    /// The same
    Conditions,
    /// All programs of a problem together, with no reference
    Classes,
}

/// Measure finding, shrinking, guessing, conditions and edits on a folder of problems
#[derive(Parser)]
struct Options {
    /// [default: the example of a statement]
    dir: Option<PathBuf>,
    /// The binary to measure [default: the one that was built]
    #[arg(long, value_name = "PATH")]
    judge: Option<PathBuf>,
    #[arg(long, value_delimiter = ',', default_value = "right,wrong,guessing,conditions,edits")]
    parts: Vec<Part>,
    /// Give the judge no reference. The right programs then judge the inputs that it shows
    #[arg(long)]
    no_reference: bool,
    /// How long each search may take
    #[arg(long = "for", value_name = "TIME", default_value = "10s")]
    time: String,
    /// How long an edited program is searched
    #[arg(long, value_name = "TIME", default_value = "2s")]
    recheck_for: String,
    /// At most this many right programs for each problem, besides the reference [default: all]
    #[arg(long, value_name = "N")]
    right: Option<usize>,
    /// At most this many wrong programs for each problem [default: all]
    #[arg(long, value_name = "N")]
    wrong: Option<usize>,
    /// The judge's -j
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// How many judges run at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    at_once: usize,
    /// Write a line of JSON for each program and each guess, as it ends
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn has(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }
}

enum Task<'a> {
    Class,
    Guess,
    Right(Pair<'a>),
    Wrong(Pair<'a>),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Measured {
    Class(Class),
    Guess(Guess),
    Right(Search),
    Wrong(Search),
}

#[derive(Serialize)]
struct Record<'a> {
    group: &'a str,
    problem: &'a str,
    #[serde(flatten)]
    measured: Measured,
}

fn main() {
    let (options, started) = (Options::parse(), Instant::now());
    let lab = Lab::with_judge(options.judge.as_deref().map_or_else(|| beside_judge("judge"), as_typed));
    lab.write(".config.toml", "fix = true\n");
    let root = options.dir.as_deref().map_or_else(|| problem::example(&lab), as_typed);
    let problems = Problem::all_in(&root);
    assert!(!problems.is_empty(), "no folder in {} has both sample/ and right/", root.display());

    let queue = Mutex::new(problems.iter().flat_map(|problem| tasks(problem, &options)));
    let log = options.log.as_deref().map(|path| File::create(as_typed(path)).unwrap());
    let records = Mutex::new(Vec::new());
    let next = || queue.lock().unwrap().next();
    let work = || {
        while let Some((problem, task)) = next() {
            let measured = match task {
                Task::Class => Measured::Class(Class::of(&lab, problem)),
                Task::Guess => Measured::Guess(Guess::of(&lab, problem)),
                Task::Right(pair) => Measured::Right(Search::of(&lab, problem, pair, &options, false)),
                Task::Wrong(pair) => {
                    Measured::Wrong(Search::of(&lab, problem, pair, &options, options.has(Part::Edits)))
                }
            };
            let record = Record { group: &problem.group, problem: &problem.name, measured };
            let mut records = records.lock().unwrap();
            if let Some(mut log) = log.as_ref() {
                writeln!(log, "{}", serde_json::to_string(&record).unwrap()).unwrap();
            }
            records.push(record);
        }
    };
    std::thread::scope(|scope| (0..options.at_once).for_each(|_| drop(scope.spawn(work))));

    let mut records = records.into_inner().unwrap();
    records.sort_by_key(|record| record.problem);
    figures::print(&records);
    println!("\nIt took {:.0} s.", started.elapsed().as_secs_f64());
}

/// Cargo starts a benchmark in its package's folder, and `PWD` still says where the command was typed.
fn as_typed(path: &Path) -> PathBuf {
    std::path::absolute(PathBuf::from(std::env::var_os("PWD").unwrap_or_default()).join(path)).unwrap()
}

fn tasks<'a>(problem: &'a Problem, options: &Options) -> Vec<(&'a Problem, Task<'a>)> {
    let most = |is_wanted: bool, most: Option<usize>| if is_wanted { most.unwrap_or(usize::MAX) } else { 0 };
    let right = problem.right_pairs(options.no_reference).take(most(options.has(Part::Right), options.right));
    let wants_wrong = [Part::Wrong, Part::Conditions, Part::Edits].into_iter().any(|part| options.has(part));
    let wrong = problem.wrong_pairs().take(most(wants_wrong, options.wrong));
    let guess = options.has(Part::Guessing).then_some(Task::Guess);
    let class = options.has(Part::Classes).then_some(Task::Class);
    guess
        .into_iter()
        .chain(class)
        .chain(right.map(Task::Right))
        .chain(wrong.map(Task::Wrong))
        .map(|task| (problem, task))
        .collect()
}
