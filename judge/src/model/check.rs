//! What `verify` and `generate --check` find out about a problem.

use std::path::PathBuf;
use std::time::Duration;

use super::{
    CaseResult, ExpectedScore, ExpectedVerdict, Hole, InvalidInput, KnownMistake, MutantTally, Obstacle, Reason, Score,
    ScoringError, Uneditable, Verdict,
};
use crate::base::glob::Glob;

#[derive(Clone, Debug)]
pub struct Check {
    pub problem: String,
    pub finding: Finding,
    /// Whether a sign that the problem is not ready fails it.
    pub is_strict: bool,
}

impl Check {
    pub fn result(&self) -> CheckResult {
        let is_unready =
            matches!(self.finding, Finding::Ready { .. } | Finding::Checker { .. } | Finding::Skipped(Skipped::Inputs));
        match self.finding.result() {
            CheckResult::Warning if self.is_strict && is_unready => CheckResult::Failed,
            result => result,
        }
    }
}

/// How a check came out, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckResult {
    /// Nothing is wrong.
    Passed,
    /// Something deserves a look, or the check could not be made.
    Warning,
    /// Nothing wrong was found, but the check did not get to its end.
    Unsure,
    /// The problem is not sound.
    Failed,
}

/// One thing that was looked into, with its faults. It holds if there are none.
#[derive(Clone, Debug)]
pub enum Finding {
    Generated {
        stale: Vec<StaleFile>,
    },
    Inputs {
        invalid: Vec<InvalidInput>,
    },
    /// Each case that repeats an input, with the first case that has it.
    Duplicates {
        repeats: Vec<(String, String)>,
        severity: CheckResult,
    },
    /// The description's bounds that no case reaches, such as `K = 1000`.
    Bounds {
        unreached: Vec<String>,
    },
    Subtasks {
        count: usize,
        points: f64,
        faults: Vec<SubtaskFault>,
    },
    Ready {
        faults: Vec<Unready>,
    },
    /// The answers that the reference does not give.
    Answers {
        wrong: Vec<(PathBuf, Option<Reason>)>,
        /// Each differs from the reference's, and might be right too.
        is_undecided: bool,
    },
    /// How the reference does as an accepted submission.
    Reference {
        name: String,
        breach: Option<Breach>,
    },
    Checker {
        lapses: Vec<CheckerLapse>,
        severity: CheckResult,
    },
    Validators {
        tests: usize,
        misjudged: Vec<Misjudged>,
    },
    /// `deferred` of them pass though they should not, and are left for strengthening.
    Submissions {
        total: usize,
        deferred: usize,
        breaches: Vec<(String, Breach)>,
        severity: CheckResult,
    },
    TimeLimit {
        /// The largest share of the limit that a submission takes where it has to be fast.
        fast_share: f64,
        /// The factor by which the slow submissions have to pass the limit, if there are any.
        slow_factor: Option<f64>,
        faults: Vec<(String, MarginFault)>,
        severity: CheckResult,
    },
    /// `fewest` is the least number of cases that reject any one of the known mistakes.
    Strength {
        mistakes: usize,
        fewest: usize,
        survivors: Vec<KnownMistake>,
        /// Each survivor has an output that differs from an answer, and might be right too.
        is_undecided: bool,
        remedy: Remedy,
    },
    /// Each mistake that only one case rejects, with that case.
    Fragile {
        mistakes: Vec<(String, String)>,
    },
    /// How the cases do on the edits of one right solution.
    Mutants {
        solution: String,
        tally: MutantTally,
        holes: Vec<Hole>,
        remedy: Remedy,
    },
    NotMutated {
        solution: String,
        why: Uneditable,
    },
    Skipped(Skipped),
}

impl Finding {
    pub fn result(&self) -> CheckResult {
        let failed_unless = |is_undecided| if is_undecided { CheckResult::Unsure } else { CheckResult::Failed };
        let (holds, severity) = match self {
            Self::Generated { stale } => (stale.is_empty(), CheckResult::Failed),
            Self::Inputs { invalid } => (invalid.is_empty(), CheckResult::Failed),
            Self::Duplicates { repeats, severity } => (repeats.is_empty(), *severity),
            Self::Bounds { unreached } => (unreached.is_empty(), CheckResult::Warning),
            Self::Subtasks { faults, .. } => {
                let is_slight = faults.iter().all(|fault| matches!(fault, SubtaskFault::Unscored(_)));
                (faults.is_empty(), if is_slight { CheckResult::Warning } else { CheckResult::Failed })
            }
            Self::Ready { faults } => (faults.is_empty(), CheckResult::Warning),
            Self::Answers { wrong, is_undecided } => (wrong.is_empty(), failed_unless(*is_undecided)),
            Self::Reference { breach, .. } => return breach.as_ref().map_or(CheckResult::Passed, Breach::result),
            Self::Checker { lapses, severity } => (lapses.is_empty(), *severity),
            Self::Validators { misjudged, .. } => (
                misjudged.is_empty(),
                failed_unless(misjudged.iter().all(|own| matches!(own, Misjudged::Undecided(_)))),
            ),
            Self::Submissions { breaches, severity, .. } => (breaches.is_empty(), *severity),
            Self::TimeLimit { faults, severity, .. } => (faults.is_empty(), *severity),
            Self::Strength { survivors, is_undecided, .. } => (survivors.is_empty(), failed_unless(*is_undecided)),
            Self::Fragile { mistakes } => (mistakes.is_empty(), CheckResult::Warning),
            Self::Mutants { holes, tally, .. } => {
                (holes.is_empty() && tally.unfinished == 0, failed_unless(holes.is_empty()))
            }
            Self::NotMutated { why: Uneditable::Unstable, .. }
            | Self::Skipped(Skipped::Mutants | Skipped::Programs) => (false, CheckResult::Unsure),
            Self::NotMutated { .. } | Self::Skipped(_) => (false, CheckResult::Warning),
        };
        if holds { CheckResult::Passed } else { severity }
    }
}

#[derive(Clone, Debug)]
pub enum SubtaskFault {
    /// The subtask of this name has none of its own.
    NoCases(String),
    OutOfBounds {
        subtask: String,
        input: InvalidInput,
    },
    /// A folder of cases, or one case, that no subtask has.
    Unscored(String),
}

/// A sign that a problem is not ready for a contest.
#[derive(Clone, Debug)]
pub enum Unready {
    NoSecretCases,
    AcceptsDamage(Vec<Damage>),
    /// The checker accepts the answers to other cases.
    IgnoresAnswers,
    /// No program is known to be right.
    NoSolution,
    /// One output is right for every case of this subtask, or with none, of the problem.
    ConstantAnswer {
        subtask: Option<String>,
        output: String,
    },
}

/// What makes a valid input into one that a validator should refuse.
#[derive(Clone, Copy, Debug)]
pub enum Damage {
    Empty,
    Binary,
    TwoSpaces,
    BlankLine,
    LeadingZero,
    HugeNumber,
    MoreWords,
}

/// A check for which the problem lacks the means.
#[derive(Clone, Copy, Debug)]
pub enum Skipped {
    Inputs,
    Answers,
    Submissions,
    Strength,
    Mutants,
    /// Some of a package's validators or submissions.
    Programs,
}

/// A file that is not what judge.toml would generate.
#[derive(Clone, Debug)]
pub enum StaleFile {
    Changed(PathBuf),
    Missing(PathBuf),
    WrongAnswer(PathBuf),
    Orphaned(PathBuf),
}

/// A checker did not reject an output that cannot be right.
#[derive(Clone, Debug)]
pub struct CheckerLapse {
    pub case: String,
    pub output: GarbledOutput,
    /// Why it failed. With none, it accepted the output.
    pub failure: Option<Reason>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GarbledOutput {
    Empty,
    Words,
    Binary,
    HugeNumber,
}

/// A validator test that came out the wrong way.
#[derive(Clone, Debug)]
pub enum Misjudged {
    InputAccepted(PathBuf),
    InputRejected(InvalidInput),
    OutputAccepted(PathBuf),
    OutputRejected(PathBuf, Option<Reason>),
    /// The output differs from the answer, and might be right too.
    Undecided(PathBuf),
}

/// How a submission breaks one of its rules. `within` is the rule's pattern of cases, if it has one.
#[derive(Clone, Debug)]
pub enum Breach {
    /// It did not run to the end.
    Stopped {
        verdict: Option<Verdict>,
        obstacle: Option<Obstacle>,
    },
    Forbidden {
        case: Box<CaseResult>,
        wanted: Vec<ExpectedVerdict>,
    },
    /// No case has a wanted verdict. `got` is `None` if there are no such cases at all.
    Missing {
        got: Option<Verdict>,
        wanted: Vec<ExpectedVerdict>,
        within: Option<Glob>,
    },
    NoMessage {
        words: String,
        within: Option<Glob>,
    },
    /// Its output on this case differs from the answer, and might be right too.
    Undecided(String),
    /// It fails as it should, but only on cases that give no points.
    FullScore,
    Unscorable(ScoringError),
    NoSuchGroup(Glob),
    /// The submission as a whole is the group with the empty name.
    WrongScore {
        group: String,
        score: Score,
        wanted: ExpectedScore,
    },
}

impl Breach {
    pub(crate) fn result(&self) -> CheckResult {
        match self {
            Self::Undecided(_) | Self::Stopped { verdict: None, .. } => CheckResult::Unsure,
            _ => CheckResult::Failed,
        }
    }
}

/// A submission's time is too near to the limit.
#[derive(Clone, Debug)]
pub enum MarginFault {
    TooSlow { took: Duration, limit: Duration, allowed_share: f64 },
    TooFast { took: Duration, needed: Duration },
}

/// What can be done about a mistake that no case rejects.
#[derive(Clone, Copy, Debug)]
pub enum Remedy {
    Strengthen,
    /// The problem cannot be changed, so the user has to add the cases.
    Stress,
    /// Strengthening has been tried.
    Exhausted,
}
