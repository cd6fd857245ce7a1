//! What is judged and what comes of it, as data. Nothing here reads a file or makes a sentence.

mod case;
mod check;
mod comparison;
mod edits;
mod expectation;
mod export;
mod failure;
mod guess;
mod judgement;
mod limits;
mod problem;
mod run;
mod scoring;
mod search;
mod subtask;

pub use self::case::{Case, CaseData, CaseOptions, ValidatorArgs, ValidatorTest};
pub use self::check::{
    Breach, Check, CheckResult, CheckerLapse, Damage, Finding, GarbledOutput, MarginFault, Misjudged, Remedy, Skipped,
    StaleFile, SubtaskFault, Unready,
};
pub use self::comparison::{Comparison, Leniency, Mode, Tolerance};
pub use self::edits::{Fix, Hole, MutantTally, PartialFix, Patch, QuotedLine, Uneditable};
pub use self::expectation::{Example, ExpectedScore, ExpectedVerdict, Rule, TimeBound};
pub use self::export::ExportGap;
pub use self::failure::{HelperFailure, HelperFault, InvalidInput, JuryFailure, Objection, Occasion};
pub use self::guess::{Guessed, StatementSource};
pub use self::judgement::{
    Crash, EmptyAnswers, Excerpt, Excerpts, FileNames, Judgement, Mismatch, Note, Reason, SourceLine, Verdict,
};
pub use self::limits::{LimitTable, PartialLimits, TimeMargins};
pub use self::problem::{
    Batch, BatchInputs, CaseSource, Examples, Origin, OriginKind, Owner, Problem, Protocol, RoundPart, RuleScope,
    TexStatement, VerifyRules,
};
pub use self::run::{CaseResult, Evidence, Obstacle, RunResult, Shard, Streams};
pub(crate) use self::scoring::ROUNDING;
pub use self::scoring::{
    Accepts, Combine, Grade, GroupScore, Member, Outcomes, Score, Scorer, Scores, Scoring, ScoringError, TestGroup,
    rounded,
};
pub use self::search::{KnownMistake, SearchBudget, Technique};
pub use self::subtask::{ChosenSubtask, Subtask};
