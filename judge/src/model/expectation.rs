//! A problem's own submissions, and what is expected of each.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

use super::{CheckResult, Verdict};
use crate::base::glob::Glob;
use crate::build::{Assembly, ProgramSpec};

/// How a case can end, as far as expectations tell endings apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ExpectedVerdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    /// Also for too much memory or output.
    #[serde(rename = "RTE")]
    RuntimeError,
}

impl ExpectedVerdict {
    pub(crate) const ANY: [Self; 4] = [Self::Accepted, Self::WrongAnswer, Self::TimeLimit, Self::RuntimeError];

    /// There is none for what is no verdict on a run of the submission's.
    pub(crate) fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(Self::Accepted),
            Verdict::WrongAnswer => Some(Self::WrongAnswer),
            Verdict::TimeLimit => Some(Self::TimeLimit),
            Verdict::RuntimeError | Verdict::MemoryLimit | Verdict::OutputLimit => Some(Self::RuntimeError),
            Verdict::CompileError | Verdict::JuryError | Verdict::Unsure => None,
        }
    }
}

/// The side from which a submission's times bound the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeBound {
    Lower,
    Upper,
}

/// What a submission must do on some of the cases.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Matches cases, or groups of them. `None` is all.
    pub cases: Option<Glob>,
    /// Every case must end in one of these.
    pub permitted: Vec<ExpectedVerdict>,
    /// Some case must end in one of these.
    pub required: Vec<ExpectedVerdict>,
    /// The checker must say this on some case.
    pub message: Option<String>,
    pub score: Option<ExpectedScore>,
    pub bound: Option<TimeBound>,
}

#[derive(Clone, Debug)]
pub enum ExpectedScore {
    Within(RangeInclusive<f64>),
    /// Accepted as a whole, but short of the best score.
    Partial,
    Full,
}

impl Rule {
    pub fn new(permitted: &[ExpectedVerdict], required: &[ExpectedVerdict], bound: Option<TimeBound>) -> Self {
        Self { cases: None, permitted: permitted.into(), required: required.into(), message: None, score: None, bound }
    }

    /// What a folder under submissions/ asks for, if its name is a verdict.
    pub(crate) fn of_folder(name: &str) -> Option<Self> {
        let (verdict, bound) = match name {
            "accepted" => {
                return Some(Self::new(&[ExpectedVerdict::Accepted], &ExpectedVerdict::ANY, Some(TimeBound::Lower)));
            }
            "wrong_answer" => (ExpectedVerdict::WrongAnswer, None),
            "time_limit_exceeded" => (ExpectedVerdict::TimeLimit, Some(TimeBound::Upper)),
            "run_time_error" => (ExpectedVerdict::RuntimeError, None),
            _ => return None,
        };
        Some(Self::new(&[ExpectedVerdict::Accepted, verdict], &[verdict], bound))
    }

    pub(crate) fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|glob| glob.covers(case))
    }
}

/// A submission that comes with a problem.
#[derive(Clone, Debug)]
pub struct Example {
    /// Named by its path from submissions/.
    pub spec: ProgramSpec,
    /// There are none in a folder whose name means nothing to the judge.
    pub rules: Vec<Rule>,
}

impl Example {
    /// The endings that would meet all that is asked of it on the cases as a whole.
    pub fn expected(&self) -> Vec<ExpectedVerdict> {
        let general = || self.rules.iter().filter(|rule| rule.cases.is_none());
        let suits = |verdict: &ExpectedVerdict| {
            general().all(|rule| rule.permitted.contains(verdict) && rule.required.contains(verdict))
        };
        ExpectedVerdict::ANY.into_iter().filter(suits).collect()
    }

    pub(crate) fn is_known_mistake(&self) -> bool {
        self.expected() == [ExpectedVerdict::WrongAnswer]
    }

    pub fn bounds(&self, side: TimeBound) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.bound == Some(side))
    }
}

/// A problem's own submissions.
#[derive(Clone, Debug, Default)]
pub enum Examples {
    /// Under `submissions/`, in folders that are named after verdicts.
    #[default]
    Discovered,
    /// The loader has listed them. Any other submission is built like them: it may be a folder, and
    /// it is joined by the files that `template` includes.
    Listed { examples: Arc<[Example]>, template: Box<Assembly> },
}

/// Where formats differ on what makes a problem sound.
#[derive(Clone, Copy, Debug)]
pub struct VerifyRules {
    /// What repeated inputs make of the check.
    pub duplicates: CheckResult,
    /// What a checker that accepts garbled output makes of the check.
    pub lenient_checker: CheckResult,
    pub scope: RuleScope,
    /// The reference is one of the examples, and is judged with them. It need not print the stored answers.
    pub reference_is_an_example: bool,
    /// One input may be in several groups, since the format has no other way to share a case.
    pub groups_repeat_inputs: bool,
    /// No points at all do not count as a part of the score.
    pub partial_needs_points: bool,
    /// How many of its programs the loader could not take.
    pub left_out: usize,
}

impl VerifyRules {
    pub(crate) fn of_package(scope: RuleScope, left_out: usize) -> Self {
        Self {
            // Groups often share cases on purpose.
            duplicates: CheckResult::Warning,
            lenient_checker: CheckResult::Warning,
            scope,
            reference_is_an_example: true,
            groups_repeat_inputs: true,
            partial_needs_points: false,
            left_out,
        }
    }
}

impl Default for VerifyRules {
    fn default() -> Self {
        Self {
            duplicates: CheckResult::Failed,
            lenient_checker: CheckResult::Failed,
            scope: RuleScope::UpToFirstFailure,
            reference_is_an_example: false,
            groups_repeat_inputs: false,
            partial_needs_points: true,
            left_out: 0,
        }
    }
}

/// The cases of a run to which an example's rules apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleScope {
    UpToFirstFailure,
    EveryCase,
    /// Every case, but where the verdict of the run as a whole is right, a breach is only a warning.
    WholeVerdict,
}
