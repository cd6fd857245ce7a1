//! Verdicts, their reasons and the notes on them.

use crate::sandbox::Ending;
use std::fmt::{self, Display, Formatter};

use crate::base::files::shown;
use crate::base::text::{clip, escaped};
use crate::base::units::show_duration;
use crate::model::{Crash, ExpectedVerdict, Leniency, Mismatch, Note, Obstacle, Reason, Score, Verdict, rounded};

const RAW_ADVICE: &str = "if they are part of the case, pass --raw";

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JuryError => "JE",
            Self::Unsure => "UNSURE",
        })
    }
}

impl Display for ExpectedVerdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::RuntimeError => "RE",
        })
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mismatch(mismatch) => mismatch.fmt(f),
            Self::Message(words) => f.write_str(words),
            Self::Rejected(role) => write!(f, "the {role} rejected it"),
            Self::PartlyScored(role) => write!(f, "the {role} gave it part of the score"),
            Self::OutOfTime(limit) => write!(f, "used more than {} of CPU time", show_duration(*limit)),
            Self::Idle(limit) => write!(f, "idle: still asleep or waiting after {}", show_duration(*limit)),
            Self::OutOfMemory(limit) => write!(f, "needed more than {limit} of memory"),
            Self::TooMuchOutput(limit) => write!(f, "printed more than {limit}"),
            Self::Crash(crash) => crash.fmt(f),
            Self::Helper(failure) => failure.fmt(f),
            Self::Unsure(why) => why.fmt(f),
            Self::InvalidInput(invalid) => invalid.fmt(f),
            Self::BlankLines(path) => write!(
                f,
                "{} has blank lines, and passes only without them. Remove them; or, {RAW_ADVICE}",
                shown(path)
            ),
        }
    }
}

impl Display for Crash {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (&self.cause, &self.place) {
            (Some(cause), Some(own)) if self.is_finding => {
                let what = if self.is_undefined_behaviour { "undefined behaviour: " } else { "" };
                write!(f, "{}:{}: {what}{cause}", shown(&own.file), own.line)?;
                if let Ending::Signalled(_) = self.ending { write!(f, "; {}", self.ending) } else { Ok(()) }
            }
            (Some(cause), _) => write!(f, "{}: {cause}", self.ending),
            (None, _) => self.ending.fmt(f),
        }
    }
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoOutput => f.write_str("printed nothing"),
            Self::Spacing { line } => write!(f, "line {line}: only the white space differs"),
            Self::Words { line, expected, actual } => {
                write!(f, "line {line}: expected {}, got {}", quoted(expected, actual), quoted(actual, expected))
            }
            Self::Unpaired { missing, extra } => {
                let sides = [(missing, "is missing"), (extra, "is one too many")].into_iter();
                let sides =
                    sides.filter_map(|(line, fault)| Some(format!("the line {} {fault}", quoted(line.as_ref()?, b""))));
                f.write_str(&sides.collect::<Vec<_>>().join(", and "))
            }
        }
    }
}

/// A word, or of a long one the part in which it differs from `other`.
fn quoted(word: &[u8], other: &[u8]) -> String {
    if word.is_empty() {
        return "nothing more".to_owned();
    }
    let common = word.iter().zip(other).take_while(|(a, b)| a == b).count();
    let skipped = if word.len().max(other.len()) > 40 { common.saturating_sub(10) } else { 0 };
    format!("`{}{}`", if skipped > 0 { "..." } else { "" }, clip(&escaped(&word[skipped..]), 40))
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::LineBreaks { line } => write!(
                f,
                "the words are right, but the lines break differently from line {line} on; some judges mind that"
            ),
            Self::Hint(hint) => hint.fmt(f),
            Self::CloseIntegers { line } => write!(
                f,
                "an integer on line {line} is not the answer's, and only the tolerance lets it pass; --exact-integers rejects that"
            ),
            Self::Cut(cut) => {
                write!(f, "it is cut off, so only the first {} of its {} tests were run", cut.whole, cut.count)
            }
            Self::PassesAlone => f.write_str("this test passes alone, so something is left over from an earlier one"),
            Self::WouldPass(leniency) => leniency.fmt(f),
            Self::InvalidInput(invalid) => invalid.fmt(f),
            Self::VerdictOnInvalidInput(verdict) => {
                write!(f, "the submission got {verdict} on it, which says nothing about the submission")
            }
            Self::StrayWhitespace(path) => write!(
                f,
                "{} has stray tabs or trailing white space, and passes only without them; {RAW_ADVICE}",
                shown(path)
            ),
            Self::KattisExitCodes => f.write_str("in the Kattis convention it must exit with 42 or 43"),
            Self::CmsScore => f.write_str("in the CMS convention it must print a score, such as 0 or 1"),
            Self::KattisVerdict => f.write_str("that is a Kattis verdict; pass --protocol kattis"),
            Self::NotProposed(error) => error.fmt(f),
        }
    }
}

impl Display for Leniency {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let parts = [
            self.any_case.then(|| ("the case of letters".to_owned(), "--ignore-case".to_owned())),
            self.tolerance.map(|bound| (format!("errors of at most {bound:e}"), format!("--tolerance {bound:e}"))),
            self.any_order.then(|| ("the order of the lines".to_owned(), "--compare unordered".to_owned())),
        ];
        let (differences, flags): (Vec<_>, Vec<_>) = parts.into_iter().flatten().unzip();
        write!(
            f,
            "it is right but for {}; if the statement allows that, pass {}",
            differences.join(" and "),
            flags.join(" ")
        )
    }
}

impl Display for Obstacle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::CompileError(words) => f.write_str(words),
            Self::Error(error) => error.fmt(f),
            Self::Unsure(why) => why.fmt(f),
        }
    }
}

/// "50 of 100".
impl Display for Score {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", rounded(self.points))?;
        self.best
            .filter(|best| rounded(*best) >= rounded(self.points))
            .map_or(Ok(()), |best| write!(f, " of {}", rounded(best)))
    }
}
