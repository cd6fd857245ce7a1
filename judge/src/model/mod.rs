//! What is judged and what comes of it, as data. Nothing here reads a file or makes a sentence.

mod case;
mod check;
mod comparison;
mod edits;
mod expectation;
mod failure;
mod guess;
mod judgement;
mod limits;
mod problem;
mod run;
mod scoring;
mod search;

pub use self::case::{Case, CaseData, CaseOptions, ValidatorArgs, ValidatorTest};
pub use self::check::{
    Breach, Check, CheckResult, CheckerLapse, Finding, GarbledOutput, MarginFault, Misjudged, Remedy, Skipped,
    StaleFile,
};
pub use self::comparison::{Comparison, Leniency, Mode, Tolerance};
pub use self::edits::{Fix, Hole, MutantTally, PartialFix, Patch, QuotedLine, Uneditable};
pub use self::expectation::{Example, ExpectedScore, ExpectedVerdict, Rule, TimeBound};
pub use self::failure::{HelperFailure, HelperFault, InvalidInput, JuryFailure, Objection, Occasion};
pub use self::guess::{Guessed, StatementSource};
pub use self::judgement::{
    Crash, EmptyAnswers, Excerpt, Excerpts, FileNames, Judgement, Mismatch, Note, Reason, SourceLine, Verdict,
};
pub use self::limits::{LimitTable, PartialLimits, TimeMargins};
pub use self::problem::{
    Batch, CaseSource, Examples, Origin, OriginKind, Owner, Problem, Protocol, RoundPart, RuleScope, VerifyRules,
};
pub use self::run::{CaseResult, Evidence, Obstacle, RunResult, Shard, Streams};
pub(crate) use self::scoring::ROUNDING;
pub use self::scoring::{Accepts, Combine, GroupScores, Member, Score, Scoring, ScoringError, TestGroup};
pub use self::search::{KnownMistake, SearchBudget, Technique};
