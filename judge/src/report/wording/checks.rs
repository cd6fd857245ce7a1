//! The checks of `verify` and `generate --check`: a name, a summary, and a line for each fault.

use std::fmt::{self, Display, Formatter};

use super::{edits, either, or_empty};
use crate::base::files::shown;
use crate::base::glob::Glob;
use crate::base::text::{count, head, quoting};
use crate::base::units::show_duration;
use crate::model::{
    Breach, CheckResult, CheckerLapse, Damage, ExpectedScore, Finding, GarbledOutput, KnownMistake, MarginFault,
    Misjudged, Remedy, Skipped, StaleFile, SubtaskFault, Unready, rounded,
};

const NEEDS_CHECKER: &str = "several answers may be right, and a checker would settle it";

impl Finding {
    /// JSON reports hold these names, so none may change.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Generated { .. } => "generated",
            Self::Inputs { .. } | Self::Skipped(Skipped::Inputs) => "inputs",
            Self::Duplicates { .. } => "duplicates",
            Self::Bounds { .. } => "bounds",
            Self::Subtasks { .. } => "subtasks",
            Self::Ready { .. } => "ready",
            Self::Answers { .. } | Self::Skipped(Skipped::Answers) => "answers",
            Self::Reference { .. } => "reference",
            Self::Skipped(Skipped::Programs) => "programs",
            Self::Checker { .. } => "checker",
            Self::Validators { .. } => "validators",
            Self::Submissions { .. } | Self::Skipped(Skipped::Submissions) => "submissions",
            Self::TimeLimit { .. } => "time limit",
            Self::Strength { .. } | Self::Skipped(Skipped::Strength) => "strength",
            Self::Fragile { .. } => "fragile",
            Self::Mutants { .. } | Self::NotMutated { .. } | Self::Skipped(Skipped::Mutants) => "mutants",
        }
    }

    pub fn summary(&self) -> String {
        let holds = self.result() == CheckResult::Passed;
        match self {
            Self::Generated { .. } if holds => "every file is as judge.toml says".into(),
            Self::Generated { stale } => {
                format!("{} out of date; `judge generate` fixes all but answers", count(stale.len(), "file"))
            }
            Self::Inputs { .. } if holds => "all are valid".into(),
            Self::Inputs { invalid } => format!("{} invalid", invalid.len()),
            Self::Duplicates { .. } if holds => "none".into(),
            Self::Duplicates { repeats, .. } => format!("{} repeated", count(repeats.len(), "input")),
            Self::Bounds { .. } if holds => "some case reaches each".into(),
            Self::Bounds { .. } => "no case reaches these".into(),
            Self::Subtasks { count: number, points, .. } if holds => {
                format!(
                    "{}, of {} points in all, and every case keeps to their bounds",
                    count(*number, "subtask"),
                    rounded(*points)
                )
            }
            Self::Subtasks { .. } if self.result() == CheckResult::Warning => "some cases give no points".into(),
            Self::Subtasks { .. } => "their cases do not fit them".into(),
            Self::Ready { .. } if holds => "no sign of unfinished work".into(),
            Self::Ready { .. } => "not for a contest yet".into(),
            Self::Answers { .. } if holds => "all are the reference's".into(),
            Self::Answers { wrong, is_undecided: true } => {
                format!("the reference differs from {}; {NEEDS_CHECKER}", wrong.len())
            }
            Self::Answers { wrong, .. } => format!("the reference disagrees with {}", wrong.len()),
            Self::Reference { .. } if holds => "is accepted as a submission".into(),
            Self::Reference { .. } => "is not accepted as a submission".into(),
            Self::Checker { .. } if holds => "rejects empty and garbled output".into(),
            Self::Checker { .. } => "does not reject all empty and garbled output".into(),
            Self::Validators { tests, .. } if holds => {
                format!("right about {} known to be valid or invalid", count(*tests, "file"))
            }
            Self::Validators { misjudged, .. } if self.result() == CheckResult::Unsure => {
                format!("cannot tell about {}", count(misjudged.len(), "file"))
            }
            Self::Validators { misjudged, .. } => format!("wrong about {}", count(misjudged.len(), "file")),
            Self::Submissions { total, deferred: 0, .. } if holds => {
                format!("all {total} get the verdicts of their folders")
            }
            Self::Submissions { total, deferred, .. } if holds => {
                format!("{} get the verdicts of their folders; {deferred} left to --strengthen", total - deferred)
            }
            Self::Submissions { total, breaches, severity: CheckResult::Warning, .. } => {
                format!("all {total} get the verdicts of their folders, though {} not in every respect", breaches.len())
            }
            Self::Submissions { total, breaches, severity: CheckResult::Unsure, .. } => {
                format!("{} of {total} could not be judged to the end", breaches.len())
            }
            Self::Submissions { total, breaches, .. } => {
                format!("{} of {total} with another verdict than the folder's", breaches.len())
            }
            Self::TimeLimit { fast_share, slow_factor, .. } if holds => {
                let slow = slow_factor.map(|factor| format!(", and slow ones more than {:.0}%", factor * 100.0));
                format!("accepted submissions use at most {}% of it{}", (fast_share * 100.0).ceil(), or_empty(&slow))
            }
            Self::TimeLimit { .. } => "its margins are too small".into(),
            Self::Strength { mistakes, fewest, survivors, is_undecided, remedy } => {
                let rejected =
                    format!("the cases reject {} of {}", mistakes - survivors.len(), count(*mistakes, "known mistake"));
                match remedy {
                    _ if holds => format!("{rejected}, each by at least {}", count(*fewest, "case")),
                    _ if *is_undecided => format!("{rejected}; for the rest, {NEEDS_CHECKER}"),
                    Remedy::Strengthen => format!("{rejected}; --strengthen adds cases for the rest"),
                    Remedy::Stress => format!("{rejected}; `judge stress` finds cases for the rest"),
                    Remedy::Exhausted => format!("{rejected}; no failing input was found for the rest"),
                }
            }
            Self::Fragile { mistakes } => format!("{} rejected by a single case", count(mistakes.len(), "mistake")),
            Self::Mutants { solution, tally, holes, remedy } => edits::summary(solution, tally, holes.len(), *remedy),
            Self::NotMutated { solution, why } => format!("{solution} is not edited: {why}"),
            Self::Skipped(_) => "not checked".into(),
        }
    }

    pub fn details(&self) -> Vec<String> {
        fn each<T>(faults: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
            faults.iter().map(line).collect()
        }
        match self {
            Self::Generated { stale } => each(stale, ToString::to_string),
            Self::Inputs { invalid } => each(invalid, |input| format!("{}: {}", shown(&input.path), input.objection)),
            Self::Duplicates { repeats, .. } => {
                each(repeats, |(case, first)| format!("{case} is a duplicate of {first}"))
            }
            Self::Bounds { unreached } => unreached.clone(),
            Self::Subtasks { faults, .. } => each(faults, ToString::to_string),
            Self::Ready { faults } => each(faults, ToString::to_string),
            Self::Answers { wrong, .. } => {
                each(wrong, |(path, reason)| format!("{}: {}", shown(path), or_empty(reason)))
            }
            Self::Reference { name, breach } => each(breach.as_slice(), |breach| format!("{name} {breach}")),
            Self::Checker { lapses, .. } => each(lapses, ToString::to_string),
            Self::Validators { misjudged, .. } => each(misjudged, ToString::to_string),
            Self::Submissions { breaches, .. } => each(breaches, |(name, breach)| format!("{name} {breach}")),
            Self::TimeLimit { faults, .. } => each(faults, |(name, fault)| format!("{name} {fault}")),
            Self::Strength { survivors, .. } => each(survivors, |KnownMistake { name, description }| {
                format!("{name} survives: {description}").trim_end_matches([':', ' ']).to_owned()
            }),
            Self::Fragile { mistakes } => each(mistakes, |(name, case)| format!("{name} is rejected only by {case}")),
            Self::Mutants { .. } if self.result() == CheckResult::Unsure => {
                vec!["a longer time would settle it, such as --for 10m".into()]
            }
            Self::NotMutated { .. } if self.result() == CheckResult::Unsure => {
                vec!["a solution that passes every case on every run would settle it".into()]
            }
            Self::Mutants { holes, .. } => edits::by_line(holes),
            Self::NotMutated { .. } => Vec::new(),
            Self::Skipped(skipped) => vec![skipped.to_string()],
        }
    }
}

impl Display for Skipped {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Inputs => "the problem has no input.spec, and no validator that runs here",
            Self::Answers => "the problem has no reference",
            Self::Submissions => {
                "there are none under submissions/accepted/, wrong_answer/, time_limit_exceeded/ or run_time_error/"
            }
            Self::Strength => "the problem has no `mistakes` program, and nothing under submissions/wrong_answer/",
            Self::Mutants => {
                "that takes a reference or an accepted solution in C, C++, Java or Python, and an input.spec or a generator"
            }
            Self::Programs => "the warnings name what is left out; add its language to judge.toml, or remove it",
        })
    }
}

impl Display for SubtaskFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCases(name) => {
                write!(f, "{name} has no cases of its own; put some in {name}/, or run `judge generate`")
            }
            Self::OutOfBounds { subtask, input } => {
                write!(f, "{} is outside {subtask}: {}", shown(&input.path), input.objection)
            }
            Self::Unscored(name) => write!(f, "{name} is in no subtask; move it into one, or `include` it"),
        }
    }
}

impl Display for Unready {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let damaged = |damage: &Damage| match damage {
            Damage::Empty => "an empty file",
            Damage::Binary => "bytes that are not text",
            Damage::TwoSpaces => "two spaces for one",
            Damage::BlankLine => "a blank line",
            Damage::LeadingZero => "a leading zero",
            Damage::HugeNumber => "a negative number of 60 digits",
            Damage::MoreWords => "words after the end",
        };
        match self {
            Self::NoSecretCases => f.write_str("there are no secret cases, only samples"),
            Self::AcceptsDamage(kinds) => {
                write!(
                    f,
                    "no validator refuses damaged inputs: {}",
                    kinds.iter().map(damaged).collect::<Vec<_>>().join("; ")
                )
            }
            Self::NoSolution => f.write_str("there is no reference, and no accepted submission"),
            Self::ConstantAnswer { subtask, output } => {
                let prize =
                    subtask.as_ref().map_or("passes every case".into(), |name| format!("wins the subtask {name}"));
                write!(f, "the constant answer `{output}` {prize}; add a case with another answer")
            }
            Self::IgnoresAnswers => f.write_str("the checker ignores the answer: it accepts those of other cases"),
        }
    }
}

impl Display for StaleFile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (path, state) = match self {
            Self::Changed(path) => (path, "has changed"),
            Self::Missing(path) => (path, "is missing"),
            Self::WrongAnswer(path) => (path, "is not the reference's answer; see `judge test` and `judge review`"),
            Self::Orphaned(path) => (path, "is orphaned: judge.toml does not list it"),
        };
        write!(f, "{} {state}", shown(path))
    }
}

impl Display for CheckerLapse {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let output = match self.output {
            GarbledOutput::Empty => "an empty output",
            GarbledOutput::Words => "words that mean nothing",
            GarbledOutput::Binary => "bytes that are not text",
            GarbledOutput::HugeNumber => "a number of 60 digits",
        };
        match &self.failure {
            None => write!(f, "on {}, it accepts {output}", self.case),
            Some(reason) => write!(f, "on {}, it fails on {output}: {reason}", self.case),
        }
    }
}

impl Display for Misjudged {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::InputAccepted(path) => write!(f, "{} passes as valid", shown(path)),
            Self::InputRejected(invalid) => invalid.fmt(f),
            Self::Undecided(path) => write!(f, "{} differs from the answer; {NEEDS_CHECKER}", shown(path)),
            Self::OutputAccepted(path) => write!(f, "{} is accepted", shown(path)),
            Self::OutputRejected(path, reason) => {
                f.write_str(&quoting(&format!("{} is rejected", shown(path)), &or_empty(reason)))
            }
        }
    }
}

/// What follows the submission's name.
impl Display for Breach {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let with_words = |sentence: String, words: String| quoting(&sentence, &head(&words, 6));
        let place = |within: &Option<Glob>| or_empty(&within.as_ref().map(|glob| format!(" in {glob}")));
        f.write_str(&match self {
            Self::Stopped { verdict: None, obstacle } => with_words("was not judged".into(), or_empty(obstacle)),
            Self::Stopped { verdict: Some(verdict), obstacle } => {
                with_words(format!("gets {verdict}"), or_empty(obstacle))
            }
            Self::Forbidden { case, wanted } => with_words(
                format!("gets {} on {}, not {}", case.verdict, case.name, either(wanted)),
                or_empty(&case.reason),
            ),
            Self::Missing { got: Some(got), wanted, within } => {
                format!("gets {got}{}, not {}", place(within), either(wanted))
            }
            Self::Missing { got: None, wanted, within } => {
                format!("must get {}{}, where there are no cases", either(wanted), place(within))
            }
            Self::NoMessage { words, within } => format!("never gets the message `{words}`{}", place(within)),
            Self::Undecided(case) => format!("differs from the answer on {case}; {NEEDS_CHECKER}"),
            Self::FullScore => "gets all the points: the cases that it fails give none".into(),
            Self::Unscorable(error) => format!("cannot be scored: {error}"),
            Self::NoSuchGroup(glob) => format!("must have a score in {glob}, which is no group that has one"),
            Self::WrongScore { group, score, wanted } if group.is_empty() => format!("scores {score}, not {wanted}"),
            Self::WrongScore { group, score, wanted } => format!("scores {score} in {group}, not {wanted}"),
        })
    }
}

impl Display for ExpectedScore {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Within(range) if range.start() == range.end() => range.start().fmt(f),
            Self::Within(range) => write!(f, "{} to {}", range.start(), range.end()),
            Self::Full => f.write_str("the full score"),
            Self::Partial => f.write_str("part of the score"),
        }
    }
}

/// What follows the submission's name.
impl Display for MarginFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooSlow { took, limit, allowed_share } => {
                let (took, limit) = (show_duration(took), show_duration(limit));
                write!(f, "takes {took}, more than {:.0}% of {limit}", 100.0 * allowed_share)
            }
            Self::TooFast { took, needed } => {
                write!(f, "takes only {}; a slow one should pass {}", show_duration(took), show_duration(needed))
            }
        }
    }
}
