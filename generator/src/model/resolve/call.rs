//! Resolves calls of functions.

use super::expression::combine;
use super::{Resolved, Resolver, Typed};
use crate::model::{Expr, FoldOp, Op};
use crate::syntax::{self, Function, Span};

impl Resolver<'_> {
    pub(super) fn call(&mut self, function: Function, arguments: &[syntax::Expr], span: Span) -> Resolved<Typed> {
        let (first, others) = (&arguments[0], &arguments[1..]);
        let (op, fold) = match function {
            Function::Connected => return self.connected(first, others.first(), span),
            Function::Word => return self.word(first),
            Function::Len => return self.length(first, span),
            Function::Count => return self.count_of(first, span),
            Function::Distinct => return self.pattern_of(function, FoldOp::Distinct, first, span),
            Function::Sorted => return self.pattern_of(function, FoldOp::Sorted, first, span),
            Function::Abs => {
                return self.operand(first).map(|inner| Typed { expr: Expr::Abs(Box::new(inner.expr)), ..inner });
            }
            Function::Min => (Op::Min, FoldOp::Min),
            Function::Max => (Op::Max, FoldOp::Max),
            Function::Gcd => (Op::Gcd, FoldOp::Gcd),
            Function::Sum => (Op::Add, FoldOp::Sum),
        };
        if !others.is_empty() {
            return self.chain(first, others.iter().map(|other| (op, other)), span);
        }
        let all = self.operand(first)?;
        Ok(Typed { expr: self.fold(fold, many(all.expr, function, span)?), ..all })
    }

    pub(super) fn new_slot(&mut self) -> usize {
        self.made.slots += 1;
        self.made.slots - 1
    }

    fn fold(&mut self, op: FoldOp, of: Expr) -> Expr {
        Expr::fold(op, of, Some(self.new_slot()))
    }

    fn length(&mut self, of: &syntax::Expr, span: Span) -> Resolved<Typed> {
        if let Some(bag) = self.bag_named(of) {
            return Ok(Expr::Size(bag).into());
        }
        Ok(Typed::from(match many(self.expression(of)?.expr, Function::Len, span)? {
            Expr::Values(named) if named.fields.iter().all(|&id| self.fields[id].is_array()) => Expr::Lengths(named),
            all => self.fold(FoldOp::Len, all),
        }))
    }

    fn count_of(&mut self, of: &syntax::Expr, span: Span) -> Resolved<Typed> {
        let all = many(self.expression(of)?.expr, Function::Count, span)?;
        Ok(self.fold(FoldOp::Sum, truth(all)).into())
    }

    fn pattern_of(&mut self, function: Function, op: FoldOp, of: &syntax::Expr, span: Span) -> Resolved<Typed> {
        let all = many(self.operand(of)?.expr, function, span)?;
        if matches!(all, Expr::Values(_)) && self.field_behind(&all).is_some_and(|own| own.is_text() && own.is_array())
        {
            let name = function.name();
            return Err(span
                .error(format!("`{name}` takes numbers or one string; for whole words, write it after their field")));
        }
        Ok(self.fold(op, all).into())
    }

    /// It is the comparison around it that takes the word as a whole.
    fn word(&mut self, written: &syntax::Expr) -> Resolved<Typed> {
        let word = self.expression(written)?;
        if self.is_word(&word.expr) {
            return Ok(word);
        }
        Err(written.span.error("`word` needs one string or array; for each of many, use it inside their `repeat`"))
    }

    fn connected(&mut self, open: &syntax::Expr, wanted: Option<&syntax::Expr>, span: Span) -> Resolved<Typed> {
        let mut cells = |written: &syntax::Expr| {
            let condition = self.expression(written)?.expr;
            match condition.first_array() {
                Some(id) if self.fields[id].dims.len() == 2 => Ok(Typed::from(truth(condition))),
                _ => Err(written
                    .span
                    .error("`connected` needs a condition on a grid of exact size, such as `G == \"#\"`")),
            }
        };
        let (open, wanted) = (cells(open)?, cells(wanted.unwrap_or(open))?);
        let both = combine(Op::Add, open, combine(Op::Mul, wanted, Expr::Int(2).into(), span)?, span)?;
        Ok(self.fold(FoldOp::Connected, both.expr).into())
    }
}

fn many(expr: Expr, function: Function, span: Span) -> Resolved<Expr> {
    if expr.is_collection() {
        return Ok(expr);
    }
    let advice = "needs many values: an array, or a name from inside a `repeat` that has ended";
    Err(span.error(format!("`{}` {advice}", function.name())))
}

/// 1 where `expr` is not zero.
fn truth(expr: Expr) -> Expr {
    if expr.is_condition() { expr } else { Expr::binary(Op::Ne, expr, Expr::Int(0)) }
}
