//! Resolves arithmetic and ranges, works out constants, and refuses what can have no value.

use super::{MAX_TERMS, Resolved, Resolver};
use crate::model::{Expr, Field, FieldId, Op, Range, Undefined};
use crate::syntax::{self, ExprKind, MAX_DECIMALS, Name, Span, clip};

/// An expression whose value counts its last decimal place: 1.50 is 150 with two decimals.
#[derive(Clone)]
pub(super) struct Typed {
    pub(super) expr: Expr,
    pub(super) decimals: u32,
}

impl Typed {
    pub(super) fn real(expr: Expr, decimals: u32) -> Typed {
        Typed { expr, decimals }
    }

    /// The same number with `decimals`, which are at least as many as it has.
    pub(super) fn with_decimals(self, decimals: u32) -> Expr {
        match decimals - self.decimals {
            0 => self.expr,
            more => Expr::binary(Op::Mul, self.expr, Expr::Int(10_i128.pow(more))),
        }
    }
}

impl From<Expr> for Typed {
    fn from(expr: Expr) -> Typed {
        Typed::real(expr, 0)
    }
}

impl Resolver<'_> {
    /// A range of whole numbers.
    pub(super) fn range(&mut self, written: &syntax::Range) -> Resolved<Range> {
        self.range_with_decimals(written, 0)
    }

    /// The most decimals that an end of these ranges has.
    pub(super) fn decimals_of(&mut self, ranges: &[syntax::Range]) -> Resolved<u32> {
        let mut ends = ranges.iter().flat_map(|range| [&range.lo].into_iter().chain(&range.hi));
        ends.try_fold(0, |most, end| Ok(most.max(self.single(end)?.decimals)))
    }

    pub(super) fn range_with_decimals(&mut self, written: &syntax::Range, decimals: u32) -> Resolved<Range> {
        let lo = self.number(&written.lo, decimals)?;
        let hi = written.hi.as_ref().map_or_else(|| Ok(lo.clone()), |hi| self.number(hi, decimals))?;
        let (least, most) = (self.estimate(&lo).lo, self.estimate(&hi).hi);
        if least > most {
            return Err(written.span().error(match (&lo, &hi) {
                _ if decimals > 0 => "this range is empty: it starts above its end".to_owned(),
                (Expr::Int(_), Expr::Int(_)) => format!("this range is empty: {least} is greater than {most}"),
                _ => format!("this range is empty: it starts at {least} or above and ends at {most} or below"),
            }));
        }
        Ok(Range { lo, hi, written: self.ends_as_written(written), exact: written.hi.is_none() })
    }

    pub(super) fn ends_as_written(&self, range: &syntax::Range) -> [String; 2] {
        let text = |end: &syntax::Expr| self.source.quote(end.span).split_whitespace().collect::<Vec<_>>().join(" ");
        [&range.lo, range.hi.as_ref().unwrap_or(&range.lo)].map(text)
    }

    /// An expression that is one whole number of 64 bits.
    pub(super) fn bound(&mut self, written: &syntax::Expr) -> Resolved<Expr> {
        self.number(written, 0)
    }

    /// An expression that is one number, and fits in 64 bits with so many `decimals`.
    pub(super) fn number(&mut self, written: &syntax::Expr, decimals: u32) -> Resolved<Expr> {
        let expr = with_at_most(self.single(written)?, decimals, written.span)?;
        let estimate = self.estimate(&expr);
        if estimate.lo > i64::MAX.into() || estimate.hi < i64::MIN.into() {
            let cause = if decimals > 0 { format!(" with {decimals} decimals") } else { String::new() };
            return Err(written.span.error(format!("this {}{cause}", Undefined::Overflow)));
        }
        Ok(expr)
    }

    /// An expression that is no collection.
    pub(super) fn single(&mut self, written: &syntax::Expr) -> Resolved<Typed> {
        let typed = self.expression(written)?;
        if !typed.expr.is_collection() {
            return Ok(typed);
        }
        Err(written.span.error(match self.is_big(&typed.expr) {
            true => "a big integer can only be compared, as in `require A <= B`",
            false => "this stands for many values, but one is needed; use min, max, sum, len or an index",
        }))
    }

    pub(super) fn expression(&mut self, &syntax::Expr { ref kind, span }: &syntax::Expr) -> Resolved<Typed> {
        let zero = || Expr::Int(0).into();
        match kind {
            ExprKind::Int(value, _) => Ok(Expr::Int(*value).into()),
            ExprKind::Real(digits, decimals, _) => Ok(Typed::real(Expr::Int(*digits), *decimals)),
            ExprKind::Big(_, spelling) => Err(span.error(format!("`{}` does not fit in 64 bits", clip(spelling)))),
            ExprKind::Quoted(text) => match text.parse::<char>() {
                Ok(letter) => Ok(Expr::Int(u32::from(letter).into()).into()),
                Err(_) => Err(span.error("quotes hold one character here; a word can only be compared with a word")),
            },
            ExprKind::Pattern(_) => Err(span.error("a pattern stands after a field's colon, as in `S: /[ab]{3}/`")),
            ExprKind::Set(_) => Err(span.error("a set stands after a field's colon, after `in` or in a `let`")),
            ExprKind::Name(name, indices) => limit_terms(self.indexed(name, indices, span)?, span),
            ExprKind::Call(function, arguments) => limit_terms(self.call(*function, arguments, span)?, span),
            ExprKind::Parenthesized(inner) => self.expression(inner),
            ExprKind::Negative(inner) => combine(Op::Sub, zero(), self.operand(inner)?, span),
            ExprKind::Not(inner) => combine(Op::Eq, self.expression(inner)?, zero(), span),
            ExprKind::In { item, is_negated: true, set } => combine(Op::Eq, self.is_in(item, set, span)?, zero(), span),
            ExprKind::In { item, set, .. } => limit_terms(self.is_in(item, set, span)?, span),
            ExprKind::Chain(first, rest) if rest.iter().any(|(op, _)| op.is_comparison()) => {
                self.comparison(first, rest)
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest.iter().map(|(op, operand)| (*op, operand)), span),
        }
    }

    /// An expression to do arithmetic with.
    pub(super) fn operand(&mut self, written: &syntax::Expr) -> Resolved<Typed> {
        let typed = self.expression(written)?;
        if self.is_big(&typed.expr) || self.field_behind(&typed.expr).is_some_and(|field| !field.words.is_empty()) {
            return Err(written.span.error("this can only be compared, as in `require A != B`"));
        }
        Ok(typed)
    }

    /// Applies operators from left to right. Errors point from the beginning of `whole`.
    pub(super) fn chain<'e>(
        &mut self,
        first: &syntax::Expr,
        mut rest: impl Iterator<Item = (Op, &'e syntax::Expr)>,
        whole: Span,
    ) -> Resolved<Typed> {
        let first = self.operand(first)?;
        rest.try_fold(first, |left, (op, right)| combine(op, left, self.operand(right)?, whole.to(right.span)))
    }

    /// The one field whose values `expr` stands for.
    pub(super) fn field_behind(&self, expr: &Expr) -> Option<&Field> {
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

    fn indexed(&mut self, name: &Name, written: &[syntax::Expr], span: Span) -> Resolved<Typed> {
        let Typed { expr: named, decimals } = self.look_up(name)?;
        let mut indices = Vec::new();
        for written in written {
            let index = with_at_most(self.single(written)?, 0, written.span)?;
            if self.estimate(&index).hi < 1 {
                return Err(written.span.error("elements count from 1"));
            }
            indices.push(index);
        }
        if let (Expr::Values(rows), 1 | 2) = (&named, indices.len())
            && rows.fields.iter().all(|&id| self.is_indexed_by_row(id, indices.len()))
        {
            let row = Expr::Row(rows.clone(), Box::new(indices.remove(0)));
            return Ok(Typed::real(
                if indices.is_empty() { row } else { Expr::Element(Box::new(row), indices) },
                decimals,
            ));
        }
        let rank = match named {
            Expr::Array(id) => self.fields[id].dims.len(),
            _ => usize::from(named.is_collection()),
        };
        match indices.len() {
            0 => Ok(Typed::real(named, decimals)),
            given if given == rank => Ok(Typed::real(Expr::Element(Box::new(named), indices), decimals)),
            given => {
                let noun = if rank == 1 { "index" } else { "indices" };
                Err(span.error(format!("`{}` takes {rank} {noun} here, not {given}", clip(&name.text))))
            }
        }
    }
}

/// The number with exactly `decimals`, unless it has more.
pub(super) fn with_at_most(number: Typed, decimals: u32, span: Span) -> Resolved<Expr> {
    match decimals {
        _ if number.decimals <= decimals => Ok(number.with_decimals(decimals)),
        0 => Err(span.error("this has decimals, but a whole number is needed")),
        _ => Err(span.error(format!("this has {} decimals, but there is room for {decimals}", number.decimals))),
    }
}

pub(super) fn combine(op: Op, left: Typed, right: Typed, span: Span) -> Resolved<Typed> {
    let most = left.decimals.max(right.decimals);
    let decimals = match (op, &right.expr) {
        _ if most == 0 || op.is_comparison() || matches!(op, Op::And | Op::Or) => 0,
        (Op::Mul, _) => left.decimals + right.decimals,
        (Op::Pow, &Expr::Int(power @ 0..100)) if right.decimals == 0 => left.decimals * power as u32,
        (Op::Pow | Op::Gcd, _) => return Err(span.error("this needs whole numbers")),
        _ => most,
    };
    if decimals > MAX_DECIMALS {
        return Err(span.error(format!("this has more than {MAX_DECIMALS} decimals")));
    }
    let (left, right) = match op {
        Op::Mul | Op::Pow => (left.expr, right.expr),
        Op::Div => (left.with_decimals(most + right.decimals), right.expr),
        _ => (left.with_decimals(most), right.with_decimals(most)),
    };
    let undefined = match (&left, &right) {
        (Expr::Int(a), Expr::Int(b)) => op.apply(*a, *b).err(),
        (_, Expr::Int(0)) => op.apply(0, 0).err(),
        _ => None,
    };
    if let Some(cause) = undefined {
        return Err(span.error(format!("this {cause}")));
    }
    limit_terms(Typed::real(Expr::binary(op, left, right), decimals), span)
}

fn limit_terms(typed: Typed, span: Span) -> Resolved<Typed> {
    let mut terms = 0;
    typed.expr.visit(&mut |_| terms += 1);
    if terms > MAX_TERMS {
        return Err(span.error(format!("an expression has at most {MAX_TERMS} terms and operators")));
    }
    Ok(typed)
}
