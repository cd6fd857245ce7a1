//! How programs end badly, and how the judge's side fails.

use std::fmt::{self, Display, Formatter};

use super::or_empty;
use crate::base::files::shown;
use crate::base::text::{head, lossless, quoting};
use crate::build::Role;
use crate::model::{HelperFailure, HelperFault, InvalidInput, JuryFailure, Objection, Occasion, ScoringError};
use crate::platform::{Fault, signal_name};
use crate::sandbox::{Ending, Failure, MOST_TASKS};

impl Display for Ending {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(signal) => {
                let cause = match Fault::of(signal) {
                    Fault::BadAccess => " (bad memory access)",
                    Fault::Arithmetic => " (integer division by zero, or its overflow)",
                    Fault::Abort => " (failed assertion or uncaught exception)",
                    Fault::Trap => " (trap, often a missing return)",
                    Fault::Refused | Fault::Other => "",
                };
                write!(f, "was killed by {}{cause}", signal_name(signal))
            }
            Self::OutOfTime => f.write_str("ran out of time"),
            Self::Idle => f.write_str("sat idle until it was stopped"),
            Self::OutOfMemory => f.write_str("ran out of memory"),
            Self::TooMuchOutput => f.write_str("printed more than the output limit"),
            Self::TooManyTasks => write!(f, "started more than {MOST_TASKS} threads or processes"),
            Self::Cancelled => f.write_str("was stopped"),
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&quoting(&self.ending.to_string(), &self.stderr))
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Submission => "submission",
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Scorer => "grader",
            Self::Mistakes => "mistakes program",
            Self::Explanation => "explain program",
            Self::Picture => "picture program",
        })
    }
}

impl Display for HelperFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.role, self.name)?;
        self.seed.map_or(Ok(()), |seed| write!(f, ", given the seed {seed},"))?;
        match &self.fault {
            HelperFault::Ended(failure) => write!(f, " {failure}"),
            HelperFault::NoListing(failure) => write!(f, " --list-mistakes {failure}"),
            HelperFault::ExitedLikeKattis => {
                f.write_str(" exited with 42, as Kattis validators do; pass --protocol kattis")
            }
            HelperFault::AcceptsRubbish => f.write_str(
                " accepts rubbish too. It has to reject a wrong output by its exit code, \
                 or --protocol has to name its convention",
            ),
            HelperFault::TwoScores => f.write_str(" wrote both score.txt and score_multiplier.txt"),
            HelperFault::ImpossibleScore(written) => {
                write!(f, " gave `{written}`, which is no score that the case can have")
            }
            HelperFault::OutsideFullPoints(points, full) => {
                write!(
                    f,
                    " gave {points} points, where a case has from 0 to {full}; `full-points` in judge.toml sets the most"
                )
            }
            HelperFault::NoGrade(printed) => write!(f, " printed `{printed}`, and not a verdict and a score"),
            HelperFault::TooManyPasses(most) => write!(f, " asks for more than the limit of {most} passes"),
            HelperFault::NextPassAfterRejection => f.write_str(" wrote nextpass.in, though it rejected the output"),
            HelperFault::Script(cause) => write!(f, " fails: {cause}"),
            HelperFault::PrintedNothing => f.write_str(" printed nothing; it has to print one input on stdout"),
            HelperFault::PrintedInvalidInput(objection) => write!(f, " printed an invalid input: {objection}"),
        }
    }
}

impl Display for JuryFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let reason = or_empty(&self.reason);
        match &self.occasion {
            Occasion::Case(name) => write!(f, "on {name}, {reason}"),
            Occasion::EveryCase { mistake } => write!(f, "with --mistake {mistake}, on every case, {reason}"),
            Occasion::Input(input) => {
                writeln!(f, "{reason}")?;
                self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
                let start = lossless(&input.slice(0, 64 * 1024).unwrap_or_default());
                f.write_str(&quoting("on this input", &head(&start, 15)))
            }
        }
    }
}

impl Display for Objection {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Description(error) => error.fmt(f),
            Self::Discarded(clause) => write!(f, "`{clause}` rules it out"),
            Self::Validator { name, said } => f.write_str(&quoting(&format!("the validator {name} refuses it"), said)),
            Self::ValidatorExitedZero { name } => {
                write!(f, "the validator {name} exited with 0, and only 42 means valid")
            }
        }
    }
}

impl Display for InvalidInput {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { path, objection } = self;
        match objection {
            Objection::Description(_) | Objection::Discarded(_) => {
                write!(f, "{} breaks the problem's description: {objection}", shown(path))
            }
            Objection::Validator { .. } | Objection::ValidatorExitedZero { .. } => {
                write!(f, "{}: {objection}", shown(path))
            }
        }
    }
}

impl Display for ScoringError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCaseScore { group } => write!(f, "data/{group} needs a score.txt for each case"),
            Self::Scorer(words) => f.write_str(words),
            Self::OutOfRange { group, points, range: (low, high) } => {
                write!(f, "data/{group} scores {points}, outside its range from {low} to {high}")
            }
        }
    }
}
