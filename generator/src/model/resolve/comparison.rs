//! Resolves comparisons: of numbers, element by element, and of whole words.

use super::expression::combine;
use super::{Resolved, Resolver, Typed, big};
use crate::model::{Expr, Field, Form, Op};
use crate::syntax::{self, ExprKind, Function, Span, clip};

/// One side of a comparison. A literal has no meaning until the other side is known.
struct Side<'e> {
    written: &'e syntax::Expr,
    value: Resolved<Typed>,
}

impl Side<'_> {
    fn expr(&self) -> Option<&Expr> {
        self.value.as_ref().ok().map(|typed| &typed.expr)
    }

    fn says_word(&self) -> bool {
        matches!(self.written.kind, ExprKind::Call(Function::Word, _))
    }
}

impl Resolver<'_> {
    /// `a < b <= c` means `a < b and b <= c`.
    pub(super) fn comparison(&mut self, first: &syntax::Expr, rest: &[(Op, syntax::Expr)]) -> Resolved<Typed> {
        let mut left = self.side(first);
        let mut all = None;
        for (op, written) in rest {
            let (right, span) = (self.side(written), first.span.to(written.span));
            let link = self.link(*op, &left, &right, span)?;
            all = Some(match all {
                Some(earlier) => combine(Op::And, earlier, link, span)?,
                None => link,
            });
            left = right;
        }
        all.map_or(left.value, Ok)
    }

    /// `x in {1, 3..5}` means `x == 1 or 3 <= x <= 5`.
    pub(super) fn is_among(&mut self, item: &syntax::Expr, members: &[syntax::Range], span: Span) -> Resolved<Typed> {
        let mut any = None;
        for syntax::Range { lo, hi } in members {
            let one = match hi {
                Some(hi) => self.comparison(lo, &[(Op::Le, item.clone()), (Op::Le, hi.clone())])?,
                None => self.comparison(item, &[(Op::Eq, lo.clone())])?,
            };
            any = Some(match any {
                Some(earlier) => combine(Op::Or, earlier, one, span)?,
                None => one,
            });
        }
        any.ok_or_else(|| span.error("this set is empty"))
    }

    fn side<'e>(&mut self, written: &'e syntax::Expr) -> Side<'e> {
        Side { written, value: self.expression(written) }
    }

    fn link(&self, op: Op, left: &Side, right: &Side, span: Span) -> Resolved<Typed> {
        let (a, b) = (self.meaning(op, left, right)?, self.meaning(op, right, left)?);
        let is_whole = |side: &Side, expr: &Expr| {
            matches!(expr, Expr::Row(..) | Expr::Text(_))
                || side.says_word()
                || self.field_behind(expr).is_some_and(Field::is_whole_word)
        };
        if self.is_word(&a.expr) && self.is_word(&b.expr) && (is_whole(left, &a.expr) || is_whole(right, &b.expr)) {
            if a.decimals != b.decimals {
                return Err(span.error("whole arrays compare only if they have the same decimals"));
            }
            return combine(op, Expr::Order(Box::new(a.expr), Box::new(b.expr)).into(), Expr::Int(0).into(), span);
        }
        let words = |typed: &Typed| self.field_behind(&typed.expr).map(|field| &field.words);
        if words(&a).zip(words(&b)).is_some_and(|(a, b)| a != b) {
            return Err(span.error("a word of a set compares only with a word of the same set"));
        }
        if [&a, &b].iter().any(|side| self.is_big(&side.expr)) || left.says_word() || right.says_word() {
            return Err(span.error("a word or a big integer compares only with one other, or with a constant"));
        }
        combine(op, a, b, span)
    }

    /// What `side` stands for when it is compared with `other`.
    fn meaning(&self, op: Op, side: &Side, other: &Side) -> Resolved<Typed> {
        let Some((named, field)) = other.expr().and_then(|named| Some((named, self.field_behind(named)?))) else {
            return side.value.clone();
        };
        match &side.written.kind {
            ExprKind::Quoted(text) if !field.words.is_empty() => {
                let place = field.words.iter().position(|word| word == text).filter(|_| matches!(op, Op::Eq | Op::Ne));
                let advice = || format!("compare {} with one of its words, by `==` or `!=`", clip(&field.name));
                place.map(|at| Expr::Int(at as i128).into()).ok_or_else(|| side.written.span.error(advice()))
            }
            ExprKind::Quoted(text)
                if field.is_text() && self.is_word(named) && (other.says_word() || side.value.is_err()) =>
            {
                Ok(Expr::Text(text.chars().collect()).into())
            }
            _ => match big::constant(side.written).filter(|_| self.is_big(named)) {
                Some(digits) => Ok(Expr::Text(digits.into_iter().map(char::from).collect()).into()),
                None => side.value.clone().and_then(|value| self.refuse_mismatch(op, field, side).map(|()| value)),
            },
        }
    }

    /// Refuses to compare characters with a number, numbers with a character, or characters
    /// with one that they can never be.
    fn refuse_mismatch(&self, op: Op, field: &Field, side: &Side) -> Resolved<()> {
        let (Some(Expr::Int(_)), literal) = (side.expr(), side.written.leftmost()) else {
            return Ok(());
        };
        let (name, text) = (clip(&field.name), clip(self.source.quote(literal.span)));
        // A setting may have taken the character out of the alphabet.
        let must_be_known = matches!(op, Op::Eq | Op::Ne) && self.settings.is_empty();
        Err(literal.span.error(match &literal.kind {
            ExprKind::Int(..) if field.is_text() => format!("{name} holds characters; write \"{text}\" in quotes"),
            _ if !field.words.is_empty() => format!("{name} holds words; write one of them in quotes"),
            ExprKind::Quoted(_) if !field.is_text() => format!("{name} holds numbers, but {text} is a character"),
            ExprKind::Quoted(letter) if must_be_known && !letter.contains(&field.alphabet[..]) => {
                format!("{text} is not in the alphabet of {name}")
            }
            _ => return Ok(()),
        }))
    }

    /// Whether it is one line of values, which can be compared as a whole.
    pub(super) fn is_word(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Row(..) | Expr::Text(_))
            || matches!(expr, Expr::Array(id) if self.fields[*id].dims.len() == 1)
    }

    pub(super) fn is_big(&self, expr: &Expr) -> bool {
        expr.is_collection() && self.field_behind(expr).is_some_and(|field| matches!(field.form, Form::Big(_)))
    }
}
