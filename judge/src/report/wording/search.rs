//! What a search did, and what it could not do.

use std::fmt::{self, Display, Formatter};

use gavel_generator::Stub;

use super::events::some_of;
use crate::base::files::shown;
use crate::base::text::count;
use crate::model::{Crash, HelperFailure, HelperFault};
use crate::operations::stress::SearchNote;
use crate::search::{oracles, techniques};

/// What the technique or the oracle of this name comes upon, as in "on a tiny case".
pub(crate) fn input_found_by(name: &str) -> &'static str {
    let techniques = techniques::ALL.iter().map(|own| (own.name, own.phrase));
    let mut all = techniques.chain(oracles::ALL.iter().map(|own| (own.name, own.phrase)));
    all.find(|(own, _)| *own == name).map_or("a fresh case", |(_, phrase)| phrase)
}

impl Crash {
    /// As in the JSON report: the exception or the sanitizer's finding, or else how the program ended.
    pub fn kind_name(&self) -> String {
        match self.kind.as_deref().filter(|kind| !["", "ABRT"].contains(kind)) {
            _ if self.is_undefined_behaviour => "undefined-behaviour".to_owned(),
            Some(kind) => kind.to_owned(),
            None if self.cause.as_ref().is_some_and(|cause| cause.to_lowercase().contains("assertion")) => {
                "assertion".to_owned()
            }
            None => self.ending.to_string(),
        }
    }
}

impl Display for SearchNote {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const CAUSES: &str =
            "look for uninitialised memory, the order of a hash table, the clock or unseeded randomness";
        match self {
            Self::Uncompared(inputs) => write!(
                f,
                "the reference was too slow for {}; there the submission was only checked against itself",
                count(*inputs as usize, "large input")
            ),
            Self::Untrusted(inputs) => write!(
                f,
                "on {} beyond --reference-up-to, the submission was only checked against itself",
                count(*inputs as usize, "input")
            ),
            Self::ReferenceCrashed { inputs, failure, .. } | Self::Rejected { inputs, failure, .. }
                if is_meant(failure) =>
            {
                write!(f, "an assert in {} ruled out {}", failure.name, count(*inputs as usize, "input"))
            }
            Self::ReferenceCrashed { inputs, summary, failure } => write!(
                f,
                "the reference crashed on {} that seem too large for it, so the submission ran alone there; \
                 --reference-up-to says how far it is good. With {summary}, {}",
                count(*inputs as usize, "input"),
                first_line(failure)
            ),
            Self::Rejected { inputs, summary, failure } => write!(
                f,
                "the {} crashed on {}, which the guess may be wrong to allow, so those did not run. \
                 With {summary}, {}",
                failure.role,
                count(*inputs as usize, "input"),
                first_line(failure)
            ),
            Self::CheckInput(question) => {
                write!(f, "your case fails for certain, but this is a shrunk one: {question}")
            }
            Self::NearSamples(parts) => write!(
                f,
                "no statement gave these, so the inputs stayed near the samples: {}. \
                 To try more, run `judge spec --write` and edit input.spec",
                some_of(parts.iter().cloned(), 4)
            ),
            Self::ReferenceUndefined { inputs, crash } => write!(
                f,
                "the answers differed on {} on which the reference cannot be believed, so those do not count; \
                 --reference-up-to says how far it is good\n{crash}",
                count(*inputs as usize, "input")
            ),
            Self::BothCrash => {
                f.write_str("the reference crashes on this input too, so check that the statement allows it")
            }
            Self::UnreachedBounds(bounds) => write!(f, "no compared input had {}", some_of(bounds.iter().cloned(), 6)),
            Self::UnreachedLines(file, lines) => {
                let noun = if lines.len() == 1 { "line" } else { "lines" };
                write!(f, "no traced input reached {noun} {} of {}", ranges(lines), shown(file))
            }
            Self::Discarded { inputs, clause } => {
                write!(f, "`{clause}` ruled out {}, which did not run", count(*inputs as usize, "input"))
            }
            Self::Unproven(inputs) => write!(
                f,
                "{} did not run, because the reference gave no answer to say whether to discard them",
                count(*inputs as usize, "large input")
            ),
            Self::Refused(inputs) => {
                write!(f, "the validator refused {}, which did not run", count(*inputs as usize, "input"))
            }
            Self::PassesOn(path) => write!(f, "it passes on {}, so there is nothing to shrink", shown(path)),
            Self::VerdictChanges { first, second } => write!(
                f,
                "it answers differently on the same input, {first} and then {second}, so this was not shrunk; {CAUSES}"
            ),
            Self::OnPass(note) => write!(f, "on an input that passed, {note}"),
            Self::RanCold(program) => {
                write!(f, "{program} could not use a warm runner, so each input started a process, which is slower")
            }
            Self::OutputChanges => write!(f, "it answers differently each time on the same input; {CAUSES}"),
            Self::CannotValidate => f.write_str("with --spec or --validator, this would be shrunk further"),
            Self::NotSaved => f.write_str("it was not saved, because its answer is not certain"),
        }
    }
}

/// Whether it is an assertion in Python, as the author of a stub is told to write.
fn is_meant(failure: &HelperFailure) -> bool {
    matches!(&failure.fault, HelperFault::Ended(ended) if ["AssertionError", Stub::REJECTS_INPUT].iter().any(|words| ended.stderr.contains(words)))
}

fn first_line(failure: &HelperFailure) -> String {
    failure.to_string().lines().next().unwrap_or_default().trim_end_matches(':').to_owned()
}

/// Such as `4, 7-9`.
fn ranges(lines: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    some_of(lines.chunk_by(|a, b| a + 1 == *b).map(range), 8)
}
