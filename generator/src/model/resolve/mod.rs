//! From a syntax tree to a [`Description`]: declares fields, resolves names and checks types.

mod alphabet;
mod big;
mod call;
mod comparison;
mod discard;
mod domain;
mod expression;
mod field;
mod loops;
mod names;
mod rows;
mod setting;
mod state;
mod statement;

use super::Narrowing;
use std::collections::HashMap;

use self::expression::Typed;
use self::names::{Alias, Declaration};
use self::setting::Setting;
use self::state::MemberType;
use super::{Block, Check, Description, Discard, Estimates, Expr, Field, FieldId, Key, Loops};
use crate::SpecError;
use crate::syntax::{self, Diagnostic, Document, SourceText, Span};

const MAX_FIELDS: usize = 200;
const MAX_CHECKS: usize = 200;
const MAX_TERMS: usize = 200;

type Resolved<T> = Result<T, Diagnostic>;

struct Resolver<'a> {
    /// The text that spans point into: the description's, or that of the setting being applied.
    source: &'a SourceText,
    document: &'a Document,
    settings: &'a [Setting],
    loops: Loops,
    fields: Vec<Field>,
    made: Made,
    declarations: Vec<Declaration>,
    aliases: Vec<Alias>,
    member_types: HashMap<FieldId, MemberType>,
    /// The row count or choice of each open block.
    within: Vec<FieldId>,
    /// How many fields there were at the latest change to what `let` declared.
    changed_at: FieldId,
    /// Whether lines are being joined into one.
    is_inline: bool,
    /// Why nothing more may stand on this line, if that is so.
    line_is_full: Option<Diagnostic>,
    /// Rows whose number is not printed, which nothing may follow.
    open_ended: Option<Span>,
}

/// The other parts of the description so far.
#[derive(Default)]
struct Made {
    estimates: Estimates,
    checks: Vec<Check>,
    keys: Vec<Key>,
    discards: Vec<Discard>,
    slots: usize,
    ambiguous: Option<Span>,
}

impl<'a> Resolver<'a> {
    fn new(source: &'a SourceText, document: &'a Document, settings: &'a [Setting], loops: Loops) -> Self {
        Resolver {
            source,
            document,
            settings,
            loops,
            fields: Vec::new(),
            made: Made::default(),
            declarations: Vec::new(),
            aliases: Vec::new(),
            member_types: HashMap::new(),
            within: Vec::new(),
            changed_at: 0,
            is_inline: false,
            line_is_full: None,
            open_ended: None,
        }
    }
}

/// What each text would mean in a `require` at the end of `description`, if anything, and how many slots they all need.
pub(crate) fn expressions<'t>(
    description: &Description,
    texts: impl Iterator<Item = &'t str>,
) -> Option<(Vec<Option<Expr>>, usize)> {
    let sources: Vec<_> = texts.map(|text| SourceText { origin: String::new(), text: text.to_owned() }).collect();
    let settings: Vec<Setting> = description.settings.iter().map(Setting::parse).collect::<Result<_, _>>().ok()?;
    let mut resolver = Resolver::new(&description.source, &description.syntax, &settings, description.loops);
    resolver.statements(&description.syntax.statements).ok()?;
    let resolved = sources.iter().map(|source| {
        resolver.source = source;
        resolver
            .expression(&syntax::expression(&source.text)?)
            .ok()
            .filter(|typed| typed.decimals == 0)
            .map(|typed| typed.expr)
    });
    Some((resolved.collect(), resolver.made.slots))
}

pub(super) fn description(
    source: SourceText,
    syntax: Document,
    settings: Vec<Narrowing>,
    loops: Loops,
) -> Result<Description, SpecError> {
    let parsed: Vec<Setting> = settings.iter().map(Setting::parse).collect::<Result<_, _>>()?;
    let mut resolver = Resolver::new(&source, &syntax, &parsed, loops);
    let statements = resolver.statements(&syntax.statements).map_err(|error| resolver.source.reject(&error))?;
    resolver.refuse_unused_settings()?;
    let Resolver { fields, made, .. } = resolver;
    let Made { estimates, checks, keys, discards, slots, ambiguous } = made;
    let body = Block { statements, fields: 0..fields.len(), depth: 0 };
    Ok(Description {
        source,
        syntax,
        settings,
        loops,
        body,
        fields,
        checks,
        keys,
        discards,
        slots,
        estimates,
        oversized: None,
        ambiguous,
    })
}
