//! From a syntax tree to a [`Description`]: declares fields, resolves names and checks types.

mod alphabet;
mod expression;
mod field;
mod names;
mod setting;
mod statement;

use self::names::Declaration;
use self::setting::Setting;
use super::{Block, Check, Description, Estimates, Field, FieldId};
use crate::SpecError;
use crate::syntax::{Diagnostic, Document, SourceText, Span};

const MAX_FIELDS: usize = 200;
const MAX_CHECKS: usize = 200;
const MAX_TERMS: usize = 200;

type Resolved<T> = Result<T, Diagnostic>;

struct Resolver<'a> {
    /// The text that spans point into: the description's, or that of the setting being applied.
    source: &'a SourceText,
    settings: &'a [Setting],
    fields: Vec<Field>,
    estimates: Estimates,
    checks: Vec<Check>,
    declarations: Vec<Declaration>,
    /// The row count or choice of each open block.
    within: Vec<FieldId>,
    fold_slots: usize,
    ambiguous: Option<Span>,
    /// Rows whose number is not printed, which nothing may follow.
    open_ended: Option<Span>,
}

pub(super) fn description(
    source: SourceText,
    syntax: Document,
    settings: Vec<String>,
) -> Result<Description, SpecError> {
    let parsed: Vec<Setting> = settings.iter().map(|text| Setting::parse(text)).collect::<Result<_, _>>()?;
    let mut resolver = Resolver {
        source: &source,
        settings: &parsed,
        fields: Vec::new(),
        estimates: Estimates::default(),
        checks: Vec::new(),
        declarations: Vec::new(),
        within: Vec::new(),
        fold_slots: 0,
        ambiguous: None,
        open_ended: None,
    };
    let statements = resolver.statements(&syntax.statements).map_err(|error| resolver.source.reject(&error))?;
    resolver.refuse_unused_settings()?;
    let Resolver { fields, estimates, checks, fold_slots, ambiguous, .. } = resolver;
    let body = Block { statements, fields: 0..fields.len(), depth: 0 };
    Ok(Description {
        source,
        syntax,
        settings,
        body,
        fields,
        checks,
        fold_slots,
        estimates,
        oversized: None,
        ambiguous,
    })
}
