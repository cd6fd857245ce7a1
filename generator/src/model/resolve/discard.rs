//! Resolves `discard if`.

use super::{MAX_CHECKS, Resolved, Resolver, Typed, big};
use crate::forms::pattern::Automaton;
use crate::model::{Discard, Expr, Op, Trigger};
use crate::syntax::{self, ExprKind, Span};

impl Resolver<'_> {
    pub(super) fn discard(&mut self, reason: &syntax::Discard, span: Span) -> Resolved<()> {
        if !self.within.is_empty() {
            return Err(span.error("`discard` is about the whole answer, and stands outside every block"));
        }
        if self.made.discards.len() == MAX_CHECKS {
            return Err(span.error(format!("a description has at most {MAX_CHECKS} conditions")));
        }
        let trigger = match reason {
            syntax::Discard::AssertionFails => Trigger::AssertionFails,
            syntax::Discard::Answer(op, limit) => self.trigger(*op, limit)?,
        };
        self.made.discards.push(Discard { trigger, span });
        Ok(())
    }

    fn trigger(&mut self, op: Op, limit: &syntax::Expr) -> Resolved<Trigger> {
        match (&limit.kind, op) {
            (ExprKind::Quoted(text), Op::Eq | Op::Ne) => Ok(Trigger::Text(op, text.trim().to_owned())),
            (ExprKind::Pattern(pattern), Op::Eq | Op::Ne) => Automaton::new(pattern)
                .map(|pattern| Trigger::Pattern(op, pattern))
                .map_err(|cause| limit.span.error(cause)),
            (ExprKind::Quoted(_), _) => {
                Err(limit.span.error("compare a text by `==` or `!=`; a number needs no quotes"))
            }
            _ => big::constant(limit)
                .map_or_else(|| self.number_trigger(op, limit), |digits| Ok(Trigger::Integer(op, digits))),
        }
    }

    fn number_trigger(&mut self, op: Op, limit: &syntax::Expr) -> Resolved<Trigger> {
        match self.single(limit)? {
            Typed { expr: Expr::Int(value), decimals: 0 } => Ok(Trigger::Integer(op, value.to_string().into())),
            Typed { expr: Expr::Int(value), decimals } => {
                Ok(Trigger::Real(op, value as f64 / 10_f64.powi(decimals as i32)))
            }
            _ => Err(limit.span.error("the answer compares with a constant; for more, assert it in the reference")),
        }
    }
}
