//! The command line, and the action that it asks for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{ArgAction, ArgGroup, Parser};
use gavel_solver::{Error, Problem, Task};

/// Solves one case of a problem that comes with Gavel: the case on standard input, its answer on standard output.
#[derive(Parser)]
#[command(name = "solver", bin_name = "solver", version, after_help = after_help())]
#[command(group = ArgGroup::new("show").conflicts_with_all(["mistake", "serve"]))]
pub(crate) struct Cli {
    /// The problem to solve
    #[arg(default_value = "turret")]
    problem: String,

    /// The Hanoi start, in place of standard input: aacbcb, '1,2 // 4,6 // 3,5' or '{{1,2},{4,6},{3,5}}'
    #[arg(long, value_name = "POS", requires = "to", conflicts_with_all = ["serve", "list_mistakes"])]
    from: Option<String>,

    /// The Hanoi goal, written in any of the same ways; x is an empty peg
    #[arg(long, value_name = "POS", requires = "from")]
    to: Option<String>,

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

    /// Check an output of hanoi-path. Exit 0: accepted, 1: wrong, 2: malformed, 3: cannot be judged
    #[arg(long, num_args = 3, value_names = ["INPUT", "OUTPUT", "ANSWER"], action = ArgAction::Set)]
    #[arg(conflicts_with_all = ["show", "mistake", "serve", "list_mistakes", "from"])]
    check: Vec<PathBuf>,
}

/// What the user asked for.
pub(crate) enum Action {
    ListMistakes(&'static Problem),
    Check([PathBuf; 3]),
    /// The case is on standard input, unless it is given here.
    Solve(&'static Problem, Task, Option<String>),
    Serve(&'static Problem, Task),
}

impl Cli {
    pub(crate) fn action(self) -> Result<Action, Error> {
        let problem = Problem::named(&self.problem)?;
        if self.list_mistakes {
            return Ok(Action::ListMistakes(problem));
        }
        if let Ok(files) = self.check.try_into() {
            return match problem.name() {
                "hanoi-path" => Ok(Action::Check(files)),
                name => Err(Error::Refused(format!(
                    "{name} has one right answer, and so no checker; --check is for hanoi-path"
                ))),
            };
        }
        let case = self.from.zip(self.to).map(|(from, to)| problem.case_between(&from, &to)).transpose()?;
        let task = match &self.mistake {
            Some(name) => Task::Mistaken(problem.mistake(name)?),
            None if self.explain => Task::Explain(self.turns),
            None if self.svg => Task::Draw(self.turns),
            None => Task::Answer,
        };
        Ok(if self.serve { Action::Serve(problem, task) } else { Action::Solve(problem, task, case) })
    }
}

fn parse_turns(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, open| match text.trim() {
        "" => Ok(open),
        number => number.parse().map_err(|_| "write a turn or a range of turns, such as 7 or 3..9"),
    };
    match (bound(first, 1)?, bound(last.trim_start_matches('='), u16::MAX)?) {
        (0, _) => Err("turns are counted from 1"),
        (first, last) if first > last => Err("the first turn comes after the last"),
        (first, last) => Ok(first..=last),
    }
}

fn after_help() -> String {
    let problems: String =
        Problem::all().iter().map(|problem| format!("  {:<16}{}\n", problem.name(), problem.summary())).collect();
    format!(
        "Problems:\n{problems}\nExamples:\n  \
         generator --seed 42 | solver\n  \
         solver turret --explain --turns 1..3 < case.in\n  \
         solver hanoi-path --from '1,2 // x // 3' --to BBB"
    )
}
