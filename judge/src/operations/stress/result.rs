//! What `stress` and `shrink` come back with.

use std::path::PathBuf;

use crate::base::blob::Blob;
use crate::base::error::Error;
use crate::explain::condition::When;
use crate::explain::diagnose::Diagnosis;
use crate::model::{Crash, HelperFailure, Note, QuotedLine, RunResult, Unsure, Verdict, WrongTest};
use crate::search::oracles::Cause;
use crate::search::{Counterexample, MOST_SHOWN, Printed, SearchStats};

pub(crate) struct StressResult {
    /// The verdict on all that was tried, with the stored cases up to the first failure.
    pub run: RunResult,
    /// There are none if no fresh input was asked for.
    pub stats: Option<SearchStats>,
    pub notes: Vec<SearchNote>,
    /// One for each distinct failure, the most important first. Where none is firm, the one that is UNSURE.
    pub failures: Vec<FailureReport>,
    /// Where nothing judges answers and nothing has failed: tiny inputs for the user to judge.
    pub by_hand: Vec<Printed>,
    /// The smallest input whose output could not be judged.
    pub(super) undecided: Option<FailureReport>,
    /// An interruption, or an error that came after the counterexample and takes nothing from it.
    pub stopped_by: Option<Error>,
}

impl StressResult {
    pub(super) fn new(run: RunResult) -> Self {
        let (stats, notes, failures, by_hand, undecided, stopped_by) = Default::default();
        Self { run, stats, notes, failures, by_hand, undecided, stopped_by }
    }

    /// Takes the verdict from the failures. One that is in doubt counts only if there is no other.
    pub(super) fn conclude(&mut self) {
        self.failures.splice(..0, self.undecided.take());
        self.failures.sort_by_key(|failure| failure.doubt.is_some());
        self.failures.truncate(self.failures.iter().filter(|failure| failure.doubt.is_none()).count().max(1));
        let Some(FailureReport { counterexample, doubt, cause, .. }) = self.failures.first_mut() else { return };
        if counterexample.is_question && !self.by_hand.is_empty() {
            // If the answer to the question is no, one of these is wrong.
            let other =
                cause.as_ref().and_then(|cause| cause.other_input.clone()).zip(counterexample.data.answer.clone());
            let both =
                [(counterexample.data.input.clone(), counterexample.judgement.output.clone())].into_iter().chain(other);
            let both: Vec<_> = both.map(|(input, output)| Printed { input, output }).filter(Printed::is_tiny).collect();
            self.by_hand.retain(|known| !both.iter().any(|own| own.input.is_same_as(&known.input)));
            self.by_hand.splice(..0, both);
            self.by_hand.truncate(MOST_SHOWN);
        }
        self.run.obstacle = None;
        match doubt {
            Some(doubt) => {
                (counterexample.judgement.verdict, self.run.verdict) = (Verdict::Unsure, None);
                self.run.doubt(doubt.clone());
            }
            None => self.run.verdict = Some(counterexample.judgement.verdict),
        }
    }
}

/// A counterexample, and all that was learnt about it.
pub(crate) struct FailureReport {
    pub counterexample: Counterexample,
    /// The stored case or the file that it came from, if it did.
    pub case: Option<String>,
    /// The test of that case that it came from, if the case has many.
    pub test: Option<WrongTest>,
    /// Whether a student may see it.
    pub is_public: bool,
    /// Why it may be no failure.
    pub doubt: Option<Unsure>,
    /// The name of what showed it wrong.
    pub oracle: &'static str,
    /// Set where that was another run of the program itself.
    pub cause: Option<Cause>,
    /// A second run on this input ended differently.
    pub unstable: bool,
    pub shrinking: Option<Shrinking>,
    pub diagnosis: Diagnosis,
    /// Only of the first failure.
    pub when: When,
    /// Where it crashes, or spends its time.
    pub place: Option<QuotedLine>,
    /// What the input holds, if it is too long to read.
    pub pattern: Option<String>,
    /// What the problem's `explain` program printed.
    pub explanation: Option<Blob>,
    /// The SVG that its `picture` program printed.
    pub picture: Option<Blob>,
    pub saved_as: Option<PathBuf>,
}

impl FailureReport {
    pub(super) fn new(counterexample: Counterexample, case: Option<String>) -> Self {
        Self {
            oracle: counterexample.oracle.name,
            cause: None,
            counterexample,
            case,
            test: None,
            is_public: false,
            doubt: None,
            unstable: false,
            shrinking: None,
            diagnosis: Diagnosis::default(),
            when: When::default(),
            place: None,
            pattern: None,
            explanation: None,
            picture: None,
            saved_as: None,
        }
    }
}

/// How a counterexample came from a larger one.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Shrinking {
    /// The sizes that the input had.
    pub from: String,
    pub runs: usize,
    /// False if time ran out first, or the user stopped it.
    pub finished: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum SearchNote {
    /// On so many inputs the submission ran alone, because the reference was too slow.
    Uncompared(u64),
    /// The same, because they are beyond `--reference-up-to`.
    Untrusted(u64),
    /// The same, because the reference crashed. It did so on an input of these sizes, in this way.
    ReferenceCrashed {
        inputs: u64,
        summary: String,
        failure: HelperFailure,
    },
    /// So many inputs of a guessed description did not run, because the reference crashed as it did on one of these sizes.
    Rejected {
        inputs: u64,
        summary: String,
        failure: HelperFailure,
    },
    /// The user's own case fails, but there is this question about what it has shrunk to.
    CheckInput(String),
    /// The pass says nothing of inputs beyond these parts of a guessed description, which no statement gave.
    NearSamples(Vec<String>),
    /// On so many inputs the answers differed, but the reference had undefined behaviour like this.
    ReferenceUndefined {
        inputs: u64,
        crash: Crash,
    },
    /// The reference crashes on the counterexample too.
    BothCrash,
    UnreachedBounds(Vec<String>),
    UnreachedLines(PathBuf, Vec<u32>),
    /// A validator refused so many inputs that the description allows.
    Refused(u64),
    /// A `discard` clause, the first of which is this, ruled out so many inputs.
    Discarded {
        inputs: u64,
        clause: String,
    },
    /// So many inputs did not run, because the reference was too slow to show that they are valid.
    Unproven(u64),
    /// The input that was to be shrunk is no counterexample.
    PassesOn(PathBuf),
    VerdictChanges {
        first: Verdict,
        second: Verdict,
    },
    OutputChanges,
    /// Something that casts doubt on a pass.
    OnPass(Note),
    /// This program's warm runner never worked.
    RanCold(String),
    /// With no description and no validator, only other seeds were tried.
    CannotValidate,
    /// The counterexample is in doubt, or has no answer to be saved with.
    NotSaved,
}
