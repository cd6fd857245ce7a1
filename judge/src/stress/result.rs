//! What `stress` and `shrink` come back with.

use std::path::PathBuf;

use gavel_generator::Doubt;

use crate::base::blob::Blob;
use crate::base::error::Error;
use crate::diagnose::Diagnosis;
use crate::model::{Crash, EmptyAnswers, HelperFailure, Note, QuotedLine, RunResult, Verdict};
use crate::search::{Counterexample, SearchStats};

pub struct StressResult {
    /// The verdict on all that was tried, with the stored cases up to the first failure.
    pub run: RunResult,
    /// There are none if no fresh input was asked for.
    pub stats: Option<SearchStats>,
    pub notes: Vec<SearchNote>,
    /// One for each distinct failure, the most important first.
    pub failures: Vec<FailureReport>,
    /// An interruption, or an error that came after the counterexample and takes nothing from it.
    pub stopped_by: Option<Error>,
}

impl StressResult {
    pub(super) fn new(run: RunResult) -> Self {
        Self { run, stats: None, notes: Vec::new(), failures: Vec::new(), stopped_by: None }
    }

    /// Whether it passed, but on too little to mean much.
    pub fn is_inconclusive(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, SearchNote::Inconclusive(_) | SearchNote::EmptyAnswers(_)))
    }
}

/// A counterexample, and all that was learnt about it.
pub struct FailureReport {
    pub counterexample: Counterexample,
    /// The stored case or the file that it came from, if it did.
    pub case: Option<String>,
    /// A second run on this input ended differently.
    pub unstable: bool,
    pub shrinking: Option<Shrinking>,
    pub diagnosis: Diagnosis,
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

pub struct Shrinking {
    /// The sizes that the input had.
    pub from: String,
    pub runs: usize,
    /// False if time ran out first, or the user stopped it.
    pub finished: bool,
}

#[derive(Clone, Debug)]
pub enum SearchNote {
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
    /// The counterexample comes from a guessed description.
    CheckInput {
        /// What all samples have in common, and it lacks.
        departures: Vec<String>,
        doubts: Vec<Doubt>,
        /// The parts of the description that no statement gave.
        from_samples: Vec<String>,
    },
    /// The pass says nothing of inputs beyond these parts of a guessed description, which no statement gave.
    NearSamples(Vec<String>),
    /// The statement accepts any right answer, and there is no checker.
    MayBeRightToo,
    /// The reference's answer is not that of this sample.
    ReferenceFails(String),
    /// On so many inputs the answers differed, but the reference had undefined behaviour like this.
    ReferenceUndefined {
        inputs: u64,
        crash: Crash,
    },
    /// The reference has this undefined behaviour on the counterexample, and on the tiniest inputs too.
    ReferenceAlwaysUndefined(Crash),
    /// The reference crashes on the counterexample too.
    BothCrash,
    /// There is no reference, so the expected output is that of another run.
    ComparedWithItself,
    Inconclusive(Inconclusive),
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
    EmptyAnswers(EmptyAnswers),
    /// Something that casts doubt on a pass.
    OnPass(Note),
    /// This program's warm runner never worked.
    RanCold(String),
    /// With no description and no validator, only other seeds were tried.
    CannotValidate,
    /// The counterexample has no answer to be saved with.
    NotSaved,
}

/// Why a pass means little.
#[derive(Clone, Debug)]
pub enum Inconclusive {
    NoReference,
    FewCompared(u64),
    /// Every answer was this one.
    OneAnswer(Blob),
    /// On most inputs the answers differed, and the reference had undefined behaviour.
    MostlyExcused,
}

/// Why a search that met no failure proves nothing.
#[derive(Clone, Debug)]
pub enum NothingCompared {
    NoAnswerInTime,
    NoValidInput,
    NoTrustedInput,
    /// By this clause of the description.
    AllDiscarded(String),
    NoAnswerTo(PathBuf),
    UntrustedOn(PathBuf),
    /// The reference has this undefined behaviour on the given input.
    UndefinedOn(PathBuf, Crash),
}

impl std::error::Error for NothingCompared {}
