//! What a search did, and what it could not do.

use std::fmt::{self, Display, Formatter};

use super::events::some_of;
use super::guess::check_input;
use crate::base::files::shown;
use crate::base::text::{clip, count, lossless, one_line};
use crate::model::{Crash, HelperFailure, Technique};
use crate::stress::{Inconclusive, NothingCompared, SearchNote};

impl Technique {
    /// As in the JSON report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::FullSize => "full-size",
            Self::Trusted => "trusted",
            Self::Tiny => "tiny",
            Self::Constants => "constants",
            Self::Derived => "derived",
            Self::Answers => "answers",
            Self::Coverage => "coverage",
            Self::Enlarged => "enlarged",
            Self::Climbing => "climbing",
            Self::Checked => "checked",
        }
    }
}

/// What the technique of this name makes, as in "found on ...".
pub fn input_of_technique(name: &str) -> &'static str {
    match name {
        "tiny" => "a tiny case",
        "constants" => "a case with a constant of the sources",
        "derived" => "a case whose values depend on each other",
        "answers" => "a case near one with a rare answer",
        "coverage" => "a case led by the programs' branches",
        "enlarged" => "a small case made large",
        "climbing" => "a case made to be hard",
        "checked" => "a case that passes by luck",
        _ => "a fresh case",
    }
}

impl Crash {
    /// As in the JSON report: the exception or the sanitizer's finding, or else how the program ended.
    pub fn kind_name(&self) -> String {
        match self.kind.as_deref().filter(|kind| !["", "ABRT"].contains(kind)) {
            _ if self.is_undefined_behaviour => "undefined-behaviour".to_owned(),
            Some(kind) => kind.to_owned(),
            None if self.cause.as_ref().is_some_and(|cause| cause.to_lowercase().contains("assertion")) => {
                "assertion".to_owned()
            }
            None => self.ending.to_string(),
        }
    }
}

impl Display for SearchNote {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const CAUSES: &str =
            "look for uninitialised memory, the order of a hash table, the clock or unseeded randomness";
        match self {
            Self::Uncompared(inputs) => write!(
                f,
                "the reference was too slow for {}; there the submission ran alone, \
                 and only crashes and limits were checked",
                count(*inputs as usize, "large input")
            ),
            Self::Untrusted(inputs) => write!(
                f,
                "the submission ran alone on {} beyond --reference-up-to, where only crashes and limits were checked",
                count(*inputs as usize, "input")
            ),
            Self::ReferenceCrashed { inputs, summary, failure } => write!(
                f,
                "the reference crashed on {} that seem too large for it, so the submission ran alone there; \
                 --reference-up-to says how far it is good. With {summary}, {}",
                count(*inputs as usize, "input"),
                first_line(failure)
            ),
            Self::Rejected { inputs, summary, failure } => write!(
                f,
                "the reference crashed on {}, which the guess may be wrong to allow, so those did not run. \
                 With {summary}, {}",
                count(*inputs as usize, "input"),
                first_line(failure)
            ),
            Self::CheckInput { departures, doubts, from_samples } => {
                f.write_str(&check_input(departures, doubts, from_samples))
            }
            Self::NearSamples(parts) => write!(
                f,
                "no statement gave these, so the inputs stayed near the samples: {}. \
                 To try more, run `judge spec --write` and edit input.spec",
                some_of(parts.iter().cloned(), 4)
            ),
            Self::ReferenceFails(sample) => write!(
                f,
                "the reference does not print the answer of {sample} either. It is wrong, or the problem has several \
                 right answers; then pass --checker"
            ),
            Self::MayBeRightToo => f.write_str(
                "the statement accepts any right answer, so this one may be right too; check it, or pass --checker",
            ),
            Self::ReferenceUndefined { inputs, crash } => write!(
                f,
                "the answers differed on {} on which the reference cannot be believed, so those do not count; \
                 --reference-up-to says how far it is good\n{crash}",
                count(*inputs as usize, "input")
            ),
            Self::ReferenceAlwaysUndefined(crash) => {
                write!(
                    f,
                    "the reference has a fault of its own, on the tiniest inputs too, so check its answer\n{crash}"
                )
            }
            Self::BothCrash => {
                f.write_str("the reference crashes on this input too, so check that the statement allows it")
            }
            Self::ComparedWithItself => {
                f.write_str("there is no reference, so what is expected is another run's output")
            }
            Self::Inconclusive(why) => why.fmt(f),
            Self::UnreachedBounds(bounds) => write!(f, "no compared input had {}", some_of(bounds.iter().cloned(), 6)),
            Self::UnreachedLines(file, lines) => {
                let noun = if lines.len() == 1 { "line" } else { "lines" };
                write!(f, "no traced input reached {noun} {} of {}", ranges(lines), shown(file))
            }
            Self::Discarded { inputs, clause } => {
                write!(f, "`{clause}` ruled out {}, which did not run", count(*inputs as usize, "input"))
            }
            Self::Unproven(inputs) => write!(
                f,
                "{} did not run, because the reference gave no answer to say whether to discard them",
                count(*inputs as usize, "large input")
            ),
            Self::Refused(inputs) => {
                write!(f, "the validator refused {}, which did not run", count(*inputs as usize, "input"))
            }
            Self::PassesOn(path) => write!(f, "it passes on {}, so there is nothing to shrink", shown(path)),
            Self::VerdictChanges { first, second } => write!(
                f,
                "it answers differently on the same input, {first} and then {second}, so this was not shrunk; {CAUSES}"
            ),
            Self::EmptyAnswers(empty) => empty.fmt(f),
            Self::OnPass(note) => write!(f, "on an input that passed, {note}"),
            Self::RanCold(program) => {
                write!(f, "{program} could not use a warm runner, so each input started a process, which is slower")
            }
            Self::OutputChanges => write!(f, "it answers differently each time on the same input; {CAUSES}"),
            Self::CannotValidate => f.write_str("with --spec or --validator, this would be shrunk further"),
            Self::NotSaved => f.write_str("it was not saved, because the reference gives no answer to it"),
        }
    }
}

impl Display for Inconclusive {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoReference => f.write_str(
                "answers were not checked, only crashes, limits and that two runs agree. \
                 Pass --reference with a solution that you trust, such as a brute force",
            ),
            Self::FewCompared(inputs) => {
                write!(
                    f,
                    "only {} could be compared; give it longer with --for or --count",
                    count(*inputs as usize, "input")
                )
            }
            Self::OneAnswer(answer) => {
                let answer = lossless(&answer.slice(0, 200).unwrap_or_default());
                write!(
                    f,
                    "every answer was `{}`; narrow the inputs to those with other answers",
                    clip(&one_line(answer.trim()), 40)
                )
            }
            Self::MostlyExcused => f.write_str("the reference could not be believed on most inputs"),
        }
    }
}

impl Display for NothingCompared {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAnswerInTime => f.write_str("the reference answered no input in time")?,
            Self::NoValidInput => f.write_str("the validator refused every input that the description gave")?,
            Self::NoTrustedInput => f.write_str("every input was beyond --reference-up-to")?,
            Self::UntrustedOn(path) => write!(f, "{} is beyond --reference-up-to", shown(path))?,
            Self::UndefinedOn(path, crash) => {
                write!(f, "the reference cannot be believed on {} ({crash})", shown(path))?
            }
            Self::AllDiscarded(clause) => write!(f, "`{clause}` ruled out every input")?,
            Self::NoAnswerTo(path) => write!(f, "the reference is too slow for {}", shown(path))?,
        }
        f.write_str(", so nothing was compared")
    }
}

fn first_line(failure: &HelperFailure) -> String {
    failure.to_string().lines().next().unwrap_or_default().trim_end_matches(':').to_owned()
}

/// Such as `4, 7-9`.
fn ranges(lines: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    some_of(lines.chunk_by(|a, b| a + 1 == *b).map(range), 8)
}
