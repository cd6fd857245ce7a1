//! What an export could not carry over, and what stops one.

use std::fmt::{self, Display, Formatter};

use super::or_empty;
use crate::base::text::{count, head, quoting};
use crate::base::units::show_duration;
use crate::model::{ExportFault, ExportGap, rounded};

impl Display for ExportGap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortName(name) => {
                write!(f, "Kattis wants only a to z and digits in a package's name, which `{name}` has not")
            }
            Self::NoStatement => {
                f.write_str("there is no statement.md or statement.tex, so the statement has only a title")
            }
            Self::NoValidator => {
                f.write_str("there is no input.spec and no validator, and Kattis wants an input validator")
            }
            Self::ScriptsNotRun => f.write_str(
                "the package was not tried, as Windows cannot run its scripts; run `judge verify` on it under Linux or WSL. \
                 Only an archive keeps them executable",
            ),
            Self::NoAcceptedSubmission => f.write_str("no accepted solution has a source, and Kattis wants one"),
            Self::Grader => f.write_str(
                "the grader is under include/, which not every judge uses, so try a submission there; \
                 one in Python has to be called solution.py",
            ),
            Self::OneLimit(time, memory) => {
                write!(
                    f,
                    "a package has the same limits for all languages, so it gets the greatest: {} and {memory}",
                    show_duration(*time)
                )
            }
            Self::UnscoredCases(cases) => write!(f, "left out, as they are in no subtask: {}", count(*cases, "case")),
            Self::Submission(name) => {
                write!(f, "{name} is left out: it has no source, or no folder of the format fits it")
            }
            Self::NotJudged(name) => write!(f, "{name} is left out: it cannot be judged here"),
            Self::Subtasks => f.write_str("DOMjudge 9.0 and earlier have no subtasks: there, every case has to pass"),
        }
    }
}

impl Display for ExportFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale(files) => {
                let lines: Vec<String> = files.iter().map(ToString::to_string).collect();
                f.write_str(&quoting("the cases are out of date; run `judge generate`", &head(&lines.join("\n"), 6)))
            }
            Self::EmptySubtask(name) => write!(f, "the subtask {name} has no cases of its own"),
            Self::Unsound(name, breach) => write!(f, "`judge verify` fails, as {name} {breach}"),
            Self::Misfiled(name, breach) => write!(f, "in the package, {name} {breach}"),
            Self::Lost(name) => write!(f, "{name} cannot be judged in the package"),
            Self::Invalid(input) => write!(f, "in the package, {input}"),
            Self::OtherVerdict { what, case, here, there } => {
                let sentence = format!("on {case}, {what} gets {here} here, and {} in the package", there.verdict);
                f.write_str(&quoting(&sentence, &head(&or_empty(&there.reason), 6)))
            }
            Self::OtherScore { what, here, there } => {
                write!(f, "{what} scores {} here, and {} in the package", rounded(*here), rounded(*there))
            }
        }
    }
}
