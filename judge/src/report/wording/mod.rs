//! How results read in English. Every sentence about a result is made here or in a report's
//! renderer, so no operation depends on one.

mod checks;
mod edits;
mod events;
mod export;
mod failures;
mod guess;
mod hints;
mod judgements;
mod search;
mod unsure;

pub(crate) use self::events::origin;
pub(crate) use self::guess::answer_rule_in_a_file;
pub(crate) use self::search::input_found_by;

/// "AC or WA".
pub(crate) fn either(verdicts: &[crate::model::ExpectedVerdict]) -> String {
    verdicts.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}

/// Its text, or an empty one.
fn or_empty(value: &Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}
