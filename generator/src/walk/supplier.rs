//! What the interpreter asks of a source of values, and what it answers when a rule breaks.

use super::{Env, Request};
use crate::bounds::Bounds;
use crate::model::{Expr, FieldId, MAX_VALUES, OneOf, Repeat, Undefined};
use crate::syntax::Span;

/// A broken rule.
#[derive(Debug)]
pub(crate) struct Violation {
    pub(crate) message: String,
    /// The part of the description that states the rule.
    pub(crate) span: Span,
    /// Where in the input it broke, if not where the supplier stands now.
    pub(crate) position: Option<usize>,
    /// The array and the element at fault, which may be on any of a grid's lines.
    pub(crate) element: Option<(FieldId, usize)>,
    /// The key that a row repeats, and where the earlier row with it lies.
    pub(crate) repeats: Option<(usize, usize)>,
    /// The description is at fault, so other values are not worth trying.
    pub(crate) fatal: bool,
}

pub(crate) type Walked<T = ()> = Result<T, Violation>;

impl Violation {
    pub(crate) fn new(span: Span, message: String) -> Violation {
        Violation { message, span, position: None, element: None, repeats: None, fatal: false }
    }

    pub(crate) fn too_large(span: Span) -> Violation {
        let message = format!("the input would pass the limit of {MAX_VALUES} values");
        Violation { fatal: true, ..Violation::new(span, message) }
    }

    pub(super) fn undefined(env: &Env, span: Span, cause: Undefined) -> Violation {
        let message = format!("`{}` {cause}", env.description.source.quote(span));
        Violation { fatal: cause == Undefined::Overflow, ..Violation::new(span, message) }
    }
}

pub(crate) struct RowFailure<'v> {
    pub(crate) violation: &'v Violation,
    /// How often this row has now failed.
    pub(crate) count: usize,
    /// What this try took.
    pub(crate) work: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remedy {
    TryAgain,
    /// Go on without the row.
    Drop,
    GiveUp,
}

/// Where the values of an input come from.
pub(crate) trait Supplier {
    /// Appends one value, or one array, within the request to the field's column.
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked;

    fn begin_rows(&mut self, _repeat: &Repeat, _count: Bounds, _env: &Env) -> Walked {
        Ok(())
    }

    /// Whether a row follows the `done` that are complete.
    fn another_row(&mut self, repeat: &Repeat, done: i64, count: Bounds, env: &Env) -> bool;

    /// What to do about a row that has just failed.
    fn row_failed(&mut self, _repeat: &Repeat, _failure: &RowFailure) -> Remedy {
        Remedy::GiveUp
    }

    /// May refuse a row or an alternative of the block that `owner` counts, though it breaks no rule yet.
    fn end_pass(&mut self, _owner: FieldId, _env: &Env) -> Walked {
        Ok(())
    }

    /// The alternative to try after `failures` have failed, if any.
    fn alternative(&mut self, one_of: &OneOf, failures: usize, env: &Env) -> Option<usize>;

    /// Whether it has changed something so that `condition` may now hold.
    fn repair(&mut self, _condition: &Expr, _env: &mut Env) -> bool {
        false
    }

    fn word(&mut self, _word: &str) -> Walked {
        Ok(())
    }

    fn end_line(&mut self) -> Walked {
        Ok(())
    }

    /// Whether its values are held to the rules, and not only counted.
    fn is_checked(&self) -> bool {
        true
    }

    /// How far into its text the supplier has come.
    fn position(&self) -> usize {
        0
    }
}
