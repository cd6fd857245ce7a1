//! What an operation tells its caller while it runs. Its results are what it returns.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gavel_generator::Spec;

use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::base::units::ByteSize;
use crate::build::{NotSubmission, Role};
use crate::model::{
    CaseResult, Check, EmptyAnswers, ExportGap, Guessed, Problem, Ruling, RunResult, SearchBudget, Shard, Split,
    StatementSource, Streams, Verdict,
};
use crate::sandbox::Containment;

pub(crate) trait EventSink: Send {
    fn emit(&mut self, event: Event<'_>);

    /// Asks the user for the right answer.
    fn rule(&mut self, _split: &Split) -> Result<Ruling> {
        Ok(Ruling::Quit)
    }

    fn warn(&mut self, warning: Warning) {
        self.emit(Event::Warning(warning));
    }

    fn activity(&mut self, activity: Activity) {
        self.emit(Event::Activity(activity));
    }
}

impl<F: FnMut(Event<'_>) + Send> EventSink for F {
    fn emit(&mut self, event: Event<'_>) {
        self(event);
    }
}

pub(crate) enum Event<'a> {
    /// The problem that is about to start has no description but this.
    InputGuessed(&'a Guessed),
    /// The problem that the following runs and checks are about.
    ProblemStarted {
        problem: &'a Problem,
        work: Work<'a>,
    },
    /// How many cases are about to be judged, and in how many runs.
    RunsPlanned {
        runs: usize,
        cases: usize,
    },
    RunStarted(&'a RunResult),
    /// A run that goes on to look for a counterexample. It ends when its operation returns.
    SearchStarted {
        run: &'a RunResult,
        seed: Option<u64>,
        /// The generator's, where inputs come from a description.
        edition: Option<u32>,
        description: Option<&'a Spec>,
        is_guessed: bool,
    },
    /// The next case of the run that was started last.
    CaseJudged {
        case: &'a CaseResult,
        streams: &'a Streams,
    },
    /// What a submission did on an input that has no answer.
    Unanswered {
        submission: &'a str,
        case: &'a CaseResult,
        output: &'a Blob,
    },
    /// A program has started, and reads what is typed.
    AwaitingInput,
    RunFinished(&'a RunResult),
    /// Several of the planned runs agree against a stored answer.
    Disputed(&'a Split),
    /// The user's ruling has been kept as this case.
    Ruled(&'a Path),
    /// The planned runs are over.
    RunsFinished,
    Checked(&'a Check),
    /// So many results of an earlier `verify` took the place of runs.
    Remembered(usize),
    /// A new case that rejects a known mistake.
    CaseSaved {
        path: &'a Path,
        mistake: &'a str,
    },
    Activity(Activity),
    Warning(Warning),
}

/// What is about to be done with a problem.
pub(crate) enum Work<'a> {
    Judging { cases: usize, shard: Option<Shard> },
    Generating { cases: usize },
    Exporting { cases: usize },
    Searching { stored: usize, budget: &'a SearchBudget, is_on_its_own: bool },
    Comparing { programs: usize, stored: usize, budget: &'a SearchBudget, is_on_its_own: bool },
    Shrinking(&'a Path),
}

/// What is going on until the next event.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Activity {
    MakingCases,
    DerivingTimeLimit,
    Building,
    BuildingSubmissions,
    Generating,
    Exporting,
    ScoringSubmissions,
    Validating,
    CheckingAnswers,
    RunningMistakes,
    Searching { passed: u64, elapsed: Duration },
    Comparing { inputs: u64, clusters: usize },
    ShrinkingMany { left: usize },
    Confirming,
    Shrinking { size: ByteSize, runs: usize },
    TryingOtherSeeds,
    CheckingReference,
    Explaining,
    Diagnosing,
    Surveying,
    AwaitingAnswer,
    Editing { tried: usize },
    TryingEdit,
    RunningMutants { left: usize },
    ClosingHoles,
}

#[derive(Clone, Debug)]
pub(crate) enum Warning {
    /// One of [`Problem::warnings`].
    FromLoader(String),
    /// The statement is not about the samples.
    ForeignStatement(StatementSource),
    /// No bound or promise could be read in it.
    UnreadStatement(StatementSource),
    WeakContainment(Containment),
    /// The system caps the stack at this, which is below the memory limit.
    SmallStack(ByteSize),
    NoReference {
        problem: String,
    },
    /// In a repository.
    UnusedCases(Vec<PathBuf>),
    /// It does not print the answer that the user gave for this case, so it is not used.
    ReferenceOverruled(String),
    GeneratorRepeats {
        generator: String,
        distinct: u64,
        runs: u64,
    },
    /// It prints different inputs for one seed.
    GeneratorIsRandom {
        generator: String,
    },
    /// The program that explains or draws an input failed.
    NotIllustrated {
        role: Role,
        error: Error,
    },
    /// The generator's words on a case that it could not make as large as it was to be.
    Shortfall(String),
    ShortBatch {
        group: String,
        label: String,
        made: usize,
        wanted: usize,
    },
    /// Answers that belong to no input.
    UnusedAnswers(Vec<PathBuf>),
    NotExported(ExportGap),
    /// These subtasks have no cases, so no score is given.
    EmptySubtasks(Vec<String>),
    EmptyAnswers(EmptyAnswers),
    /// Inputs that are named like generated ones, are not listed, and could not be drawn again.
    Lookalikes(Vec<PathBuf>),
    /// Cases that have made way for listed ones and could not be drawn again, and the folder that has them now.
    MovedAside {
        inputs: Vec<PathBuf>,
        to: PathBuf,
    },
    /// Things in a folder of submissions that get no row.
    NotSubmissions(Vec<(PathBuf, NotSubmission)>),
    /// A source that is not UTF-8 was read in this encoding.
    AssumedEncoding {
        program: String,
        encoding: &'static str,
    },
    /// The present reference does not print it.
    ForeignProposal(PathBuf),
    ProposalForSample(PathBuf),
    StaleProposal(PathBuf),
    /// A file under submissions/ whose folder names no verdict.
    StraySubmission(String),
    CannotStrengthen {
        problem: String,
    },
    /// A submission that should get WA got this on a fresh case.
    UnexpectedVerdict {
        mistake: String,
        verdict: Verdict,
    },
    UnstableMistake {
        mistake: String,
    },
}
