//! The command line, and the action that it asks for.

use std::ops::RangeInclusive;

use clap::{ArgGroup, Parser};
use gavel_solver::{Error, Problem, Task};

/// Solves one case of a problem that comes with Gavel: the case on standard input, its answer on standard output.
#[derive(Parser)]
#[command(name = "solver", version, after_help = after_help())]
#[command(group = ArgGroup::new("show").conflicts_with_all(["mistake", "serve"]))]
pub(crate) struct Cli {
    /// The problem to solve
    #[arg(default_value = "turret")]
    problem: String,

    /// Tell how the answer comes about
    #[arg(long, group = "show")]
    explain: bool,

    /// Draw how the answer comes about, as SVG (turret and hanoi-path)
    #[arg(long, group = "show")]
    svg: bool,

    /// Explain or draw only these turns of turret: 7, 3..9, 990.. or ..5
    #[arg(long, value_name = "A..B", requires = "show", value_parser = parse_turns)]
    turns: Option<RangeInclusive<u16>>,

    /// List the known ways to get the problem wrong: a name, a tab, a description
    #[arg(long, conflicts_with_all = ["show", "mistake", "serve"])]
    list_mistakes: bool,

    /// Answer as a program with this mistake would
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,

    /// Answer many cases in one process, each sent as its length in bytes, a line feed, and its bytes
    #[arg(long)]
    serve: bool,
}

/// What the user asked for.
pub(crate) enum Action {
    ListMistakes(&'static Problem),
    Solve(&'static Problem, Task),
    Serve(&'static Problem, Task),
}

impl Cli {
    pub(crate) fn action(self) -> Result<Action, Error> {
        let problem = Problem::named(&self.problem)?;
        if self.list_mistakes {
            return Ok(Action::ListMistakes(problem));
        }
        let task = match &self.mistake {
            Some(name) => Task::Mistaken(problem.mistake(name)?),
            None if self.explain => Task::Explain(self.turns),
            None if self.svg => Task::Draw(self.turns),
            None => Task::Answer,
        };
        Ok(if self.serve {
            Action::Serve(problem, task)
        } else {
            Action::Solve(problem, task)
        })
    }
}

fn parse_turns(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, open| match text.trim() {
        "" => Ok(open),
        number => number
            .parse()
            .map_err(|_| "write a turn or a range of turns, such as 7 or 3..9"),
    };
    match (
        bound(first, 1)?,
        bound(last.trim_start_matches('='), u16::MAX)?,
    ) {
        (0, _) => Err("turns are counted from 1"),
        (first, last) if first > last => Err("the first turn comes after the last"),
        (first, last) => Ok(first..=last),
    }
}

fn after_help() -> String {
    let problems: String = Problem::all()
        .iter()
        .map(|problem| format!("  {:<16}{}\n", problem.name(), problem.summary()))
        .collect();
    format!(
        "Problems:\n{problems}\nExamples:\n  \
         generator --seed 42 | solver\n  \
         solver turret --explain --turns 1..3 < case.in\n  \
         solver hanoi-path --from '1,2 // x // 3' --to BBB"
    )
}
