//! Why neither a pass nor a failure can be claimed.

use std::path::PathBuf;

use super::{Crash, EmptyAnswers, SourceLine};
use crate::base::blob::Blob;

/// Each reads as one line, which says what would settle the matter.
#[derive(Clone, Debug)]
pub enum Unsure {
    // Work that was not done.
    Interrupted,
    /// Some cases lack their answer or their input.
    HalfCases,
    EmptyAnswers(EmptyAnswers),
    /// A library's test names the problem at this address.
    NoData {
        address: String,
        /// It is Library Checker's, and no checkout was given.
        needs_checkout: bool,
    },
    RunByAnotherTool,

    // An output that differs from the answer, and may be right.
    /// With the statement's words.
    SeveralAnswers(String),
    /// Two integers on this line differ, and only a tolerance that no answer bears out lets them match.
    CloseIntegers {
        line: u64,
    },
    /// It is within this error, and nothing says whether that is allowed.
    Precision(f64),

    // A failing input that may not be allowed.
    /// With the question to ask of the statement.
    Input(String),
    BothCrash,
    /// The program needs the lines that the samples have, and the guess has others.
    Layout,

    /// Two answers differ that are the same in many problems, and not in all.
    MayDiffer,

    /// Another program prints something else, and nothing says which is right.
    Disagrees,
    /// All that have not failed print the same.
    OnlyAgrees,
    AllCrash,

    // A reference that cannot be believed.
    /// It does not print the answer of this stored case.
    ReferenceFails(String),
    ReferenceUndefined(Box<Crash>),
    /// It shifts an `int` here, and the failure begins where that overflows.
    ReferenceShifts(SourceLine),

    // A search that compared too little.
    NoReference,
    /// The checker compares with an answer, and nothing gives one.
    CheckerLacksAnswer,
    FewCompared(u64),
    /// Every answer was this one.
    OneAnswer(Blob),
    /// This generator prints only one input.
    OneInput(String),
    /// No statement gave any bound.
    NearSamples,
    /// `--index` may be from a line that an earlier release printed, for another input.
    OtherEdition,
    NoAnswerInTime,
    NoTrustedInput,
    NoValidInput,
    /// By this clause of the description.
    AllDiscarded(String),
    /// The reference gives no answer to this file.
    NoAnswerTo(PathBuf),
}
