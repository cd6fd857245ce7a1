//! A recursive-descent parser that resolves names as it goes.

mod expression;
mod field;
mod names;
mod setting;
mod statement;
mod stream;

use self::names::Name;
use self::setting::Setting;
use self::stream::Stream;
use super::{Check, Description, Estimates, Field, FieldId, Mistake, Source, Span};
use crate::SpecError;

const MAX_BYTES: usize = 64 * 1024;
const MAX_FIELDS: usize = 200;
const MAX_CHECKS: usize = 200;
pub(crate) const MAX_DEPTH: usize = 8;
const MAX_PARENTHESES: usize = 32;
const MAX_TERMS: usize = 200;

type Parsed<T> = Result<T, Mistake>;

struct Parser {
    stream: Stream,
    fields: Vec<Field>,
    estimates: Estimates,
    checks: Vec<Check>,
    names: Vec<Name>,
    /// The tally or choice of each open block.
    within: Vec<FieldId>,
    parentheses: usize,
    fold_slots: usize,
    ambiguous: Option<Span>,
    /// Rows whose number is not printed, which nothing may follow.
    open_ended: Option<Span>,
    settings: Vec<Setting>,
    /// The setting being parsed, which is then the text that a mistake points into.
    in_setting: Option<usize>,
}

pub(super) fn description(source: Source, settings: Vec<String>) -> Result<Description, SpecError> {
    let mut parser = Parser {
        stream: Stream::new(&source.text).map_err(|mistake| source.reject(&mistake))?,
        fields: Vec::new(),
        estimates: Estimates::default(),
        checks: Vec::new(),
        names: Vec::new(),
        within: Vec::new(),
        parentheses: 0,
        fold_slots: 0,
        ambiguous: None,
        open_ended: None,
        settings: settings.iter().map(|text| Setting::parse(text)).collect::<Result<_, _>>()?,
        in_setting: None,
    };
    let body = parser.top_level().map_err(|mistake| match parser.in_setting {
        Some(setting) => parser.settings[setting].source.reject(&mistake),
        None => source.reject(&mistake),
    })?;
    parser.refuse_unused_settings()?;
    let Parser { fields, estimates, checks, fold_slots, ambiguous, .. } = parser;
    Ok(Description {
        source,
        settings,
        body,
        fields,
        checks,
        fold_slots,
        quotas: Vec::new(),
        estimates,
        oversized: None,
        ambiguous,
    })
}
