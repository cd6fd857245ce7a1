//! Resolves expressions and ranges, works out constants, and refuses what can have no value.

use super::{MAX_TERMS, Resolved, Resolver};
use crate::model::{Expr, Field, FieldId, FoldOp, Op, Range, Undefined};
use crate::syntax::{self, ExprKind, Function, Name, Span, clip};

impl Resolver<'_> {
    pub(super) fn range(&mut self, written: &syntax::Range) -> Resolved<Range> {
        let lo = self.bound(&written.lo)?;
        let hi = written.hi.as_ref().map_or_else(|| Ok(lo.clone()), |hi| self.bound(hi))?;
        let (least, most) = (self.estimates.of(&self.fields, &lo).lo, self.estimates.of(&self.fields, &hi).hi);
        if least > most {
            return Err(written.span().error(match (&lo, &hi) {
                (Expr::Int(_), Expr::Int(_)) => format!("this range is empty: {least} is greater than {most}"),
                _ => format!("this range is empty: it starts at {least} or above and ends at {most} or below"),
            }));
        }
        let ends = [&written.lo, written.hi.as_ref().unwrap_or(&written.lo)];
        let text = |end: &syntax::Expr| self.source.quote(end.span).split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Range { lo, hi, written: ends.map(text), exact: written.hi.is_none() })
    }

    /// An expression that is one 64-bit number.
    pub(super) fn bound(&mut self, written: &syntax::Expr) -> Resolved<Expr> {
        let expr = self.single(written)?;
        let estimate = self.estimates.of(&self.fields, &expr);
        if estimate.lo > i64::MAX.into() || estimate.hi < i64::MIN.into() {
            return Err(written.span.error(format!("this {}", Undefined::Overflow)));
        }
        Ok(expr)
    }

    /// An expression that is no collection.
    fn single(&mut self, written: &syntax::Expr) -> Resolved<Expr> {
        let expr = self.expression(written)?;
        if expr.is_collection() {
            let message = "this stands for many values, but one is needed; use min, max, sum, len or an index";
            return Err(written.span.error(message));
        }
        Ok(expr)
    }

    pub(super) fn expression(&mut self, &syntax::Expr { ref kind, span }: &syntax::Expr) -> Resolved<Expr> {
        match kind {
            ExprKind::Int(value, _) => Ok(Expr::Int(*value)),
            ExprKind::Char(letter) => Ok(Expr::Int(u32::from(*letter).into())),
            ExprKind::Name(name, indices) => limit_terms(self.indexed(name, indices, span)?, span),
            ExprKind::Call(function, arguments) => limit_terms(self.call(*function, arguments, span)?, span),
            ExprKind::Parenthesized(inner) => self.expression(inner),
            ExprKind::Negative(inner) => combine(Op::Sub, Expr::Int(0), self.expression(inner)?, span),
            ExprKind::Not(inner) => combine(Op::Eq, self.expression(inner)?, Expr::Int(0), span),
            ExprKind::Chain(first, rest) if rest.iter().any(|(op, _)| op.is_comparison()) => {
                self.comparison(first, rest)
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest.iter().map(|(op, operand)| (*op, operand)), span),
        }
    }

    /// Applies operators from left to right. Errors point from the beginning of `whole`.
    fn chain<'e>(
        &mut self,
        first: &syntax::Expr,
        mut rest: impl Iterator<Item = (Op, &'e syntax::Expr)>,
        whole: Span,
    ) -> Resolved<Expr> {
        let first = self.expression(first)?;
        rest.try_fold(first, |left, (op, right)| combine(op, left, self.expression(right)?, whole.to(right.span)))
    }

    /// `a < b <= c` means `a < b and b <= c`.
    fn comparison(&mut self, first: &syntax::Expr, rest: &[(Op, syntax::Expr)]) -> Resolved<Expr> {
        let mut left = (first, self.expression(first)?);
        let mut all = None;
        for (op, written) in rest {
            let (right, span) = ((written, self.expression(written)?), first.span.to(written.span));
            self.refuse_mismatch(*op, &left.1, &right)?;
            self.refuse_mismatch(*op, &right.1, &left)?;
            let link = match (left.1, right.1.clone()) {
                (a, b)
                    if self.is_word(&a)
                        && self.is_word(&b)
                        && [&a, &b].iter().any(|side| matches!(side, Expr::Row(..))) =>
                {
                    combine(*op, Expr::Order(Box::new(a), Box::new(b)), Expr::Int(0), span)?
                }
                (a, b) => combine(*op, a, b, span)?,
            };
            all = Some(match all {
                Some(earlier) => combine(Op::And, earlier, link, span)?,
                None => link,
            });
            left = right;
        }
        Ok(all.unwrap_or(left.1))
    }

    /// Refuses to compare characters with a number, numbers with a character, or characters
    /// with one that they can never be.
    fn refuse_mismatch(&self, op: Op, named: &Expr, (written, other): &(&syntax::Expr, Expr)) -> Resolved<()> {
        let (Some(field), Expr::Int(_)) = (self.field_behind(named), other) else {
            return Ok(());
        };
        let literal = written.leftmost();
        let (name, text) = (clip(&field.name), clip(self.source.quote(literal.span)));
        let is_equality = matches!(op, Op::Eq | Op::Ne);
        Err(literal.span.error(match &literal.kind {
            ExprKind::Int(..) if field.is_text() => format!("{name} holds characters; write \"{text}\" in quotes"),
            ExprKind::Char(_) if !field.is_text() => format!("{name} holds numbers, but {text} is a character"),
            // A setting may have taken the character out of the alphabet.
            ExprKind::Char(letter) if is_equality && self.settings.is_empty() && !field.alphabet.contains(letter) => {
                format!("{text} is not in the alphabet of {name}")
            }
            _ => return Ok(()),
        }))
    }

    /// The one field whose values `expr` stands for.
    fn field_behind(&self, expr: &Expr) -> Option<&Field> {
        match expr {
            Expr::Scalar(id) | Expr::Array(id) => Some(&self.fields[*id]),
            Expr::Values(name) | Expr::Row(name, _) if name.fields.len() == 1 => Some(&self.fields[name.fields[0]]),
            Expr::Element(of, _) => self.field_behind(of),
            _ => None,
        }
    }

    /// Whether the first of `given` indices picks one of the field's arrays. A single index into
    /// numbers that a written `repeat` holds counts through all of them instead.
    fn is_indexed_by_row(&self, id: FieldId, given: usize) -> bool {
        let field = &self.fields[id];
        let is_grid = field.within.last().is_some_and(|&rows| self.fields[rows].span == field.span);
        field.dims.len() == 1 && (given == 2 || is_grid || field.is_text())
    }

    /// Whether it is one line of values, which can be compared with a row as a whole.
    fn is_word(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Row(..)) || matches!(expr, Expr::Array(id) if self.fields[*id].dims.len() == 1)
    }

    fn indexed(&mut self, name: &Name, written: &[syntax::Expr], span: Span) -> Resolved<Expr> {
        let named = self.look_up(name)?;
        let mut indices = Vec::new();
        for written in written {
            let index = self.single(written)?;
            if self.estimates.of(&self.fields, &index).hi < 1 {
                return Err(written.span.error("elements count from 1"));
            }
            indices.push(index);
        }
        if let (Expr::Values(rows), 1 | 2) = (&named, indices.len())
            && rows.fields.iter().all(|&id| self.is_indexed_by_row(id, indices.len()))
        {
            let row = Expr::Row(rows.clone(), Box::new(indices.remove(0)));
            return Ok(if indices.is_empty() { row } else { Expr::Element(Box::new(row), indices) });
        }
        let rank = match named {
            Expr::Array(id) => self.fields[id].dims.len(),
            _ => usize::from(named.is_collection()),
        };
        match indices.len() {
            0 => Ok(named),
            given if given == rank => Ok(Expr::Element(Box::new(named), indices)),
            given => {
                let noun = if rank == 1 { "index" } else { "indices" };
                Err(span.error(format!("`{}` takes {rank} {noun} here, not {given}", clip(&name.text))))
            }
        }
    }

    fn call(&mut self, function: Function, arguments: &[syntax::Expr], span: Span) -> Resolved<Expr> {
        let (first, others) = (&arguments[0], &arguments[1..]);
        if !others.is_empty() {
            let op = if function == Function::Min { Op::Min } else { Op::Max };
            return self.chain(first, others.iter().map(|other| (op, other)), span);
        }
        let (op, of) = match (function, self.expression(first)?) {
            (Function::Abs, argument) => return Ok(Expr::Abs(Box::new(argument))),
            (_, argument) if !argument.is_collection() => {
                let advice = "needs many values: an array, or a name from inside a `repeat` that has ended";
                return Err(span.error(format!("`{}` {advice}", function.name())));
            }
            (Function::Len, Expr::Values(named)) if named.fields.iter().all(|&id| self.fields[id].is_array()) => {
                return Ok(Expr::Lengths(named));
            }
            (Function::Len, argument) => (FoldOp::Len, argument),
            (Function::Min, argument) => (FoldOp::Min, argument),
            (Function::Max, argument) => (FoldOp::Max, argument),
            (Function::Count, argument) if !argument.is_condition() => {
                (FoldOp::Sum, Expr::binary(Op::Ne, argument, Expr::Int(0)))
            }
            (Function::Count | Function::Sum, argument) => (FoldOp::Sum, argument),
        };
        self.fold_slots += 1;
        Ok(Expr::fold(op, of, Some(self.fold_slots - 1)))
    }
}

fn combine(op: Op, left: Expr, right: Expr, span: Span) -> Resolved<Expr> {
    let undefined = match (&left, &right) {
        (Expr::Int(a), Expr::Int(b)) => op.apply(*a, *b).err(),
        (_, Expr::Int(0)) => op.apply(0, 0).err(),
        _ => None,
    };
    if let Some(cause) = undefined {
        return Err(span.error(format!("this {cause}")));
    }
    limit_terms(Expr::binary(op, left, right), span)
}

fn limit_terms(expr: Expr, span: Span) -> Resolved<Expr> {
    let mut terms = 0;
    expr.visit(&mut |_| terms += 1);
    if terms > MAX_TERMS {
        return Err(span.error(format!("an expression has at most {MAX_TERMS} terms and operators")));
    }
    Ok(expr)
}
