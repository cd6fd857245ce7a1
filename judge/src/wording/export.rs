//! What an export could not carry over.

use std::fmt::{self, Display, Formatter};

use crate::base::text::count;
use crate::base::units::show_duration;
use crate::model::ExportGap;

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
            Self::Stopped(name, Some(verdict)) => write!(f, "{name} is left out: it gets {verdict}"),
            Self::Stopped(name, None) => {
                write!(f, "{name} is left out: it cannot be judged here, so its score is not known")
            }
        }
    }
}
