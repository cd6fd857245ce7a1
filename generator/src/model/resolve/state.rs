//! Resolves `let`, the changes to what it declares, and the sources of `from` and `in`.

use super::alphabet::set_alphabet;
use super::expression::{combine, with_at_most};
use super::names::Alias;
use super::{Resolved, Resolver, Typed};
use crate::model::{
    Change, ChangeOp, Decimals, Expr, Field, FieldId, Form, Interval, Kind, Members, NewValue, Op, Range, Source,
    Statement,
};
use crate::syntax::{self, ExprKind, Name, Span, clip};

/// What some members look like, so that a field can be one of them.
#[derive(Clone)]
pub(super) struct MemberType {
    alphabet: Vec<char>,
    words: Vec<String>,
    decimals: Decimals,
    values: Interval,
    /// For strings.
    pub(super) lengths: Option<Interval>,
}

const ANY_NUMBER: Interval = Interval { lo: i64::MIN as i128, hi: i64::MAX as i128 };

impl MemberType {
    fn numbers(values: Interval, decimals: Decimals) -> MemberType {
        MemberType { alphabet: Vec::new(), words: Vec::new(), decimals, values, lengths: None }
    }

    /// Whether members of the two can be told equal.
    fn is_like(&self, other: &MemberType) -> bool {
        let kind = |of: &MemberType| (of.alphabet.is_empty(), of.lengths.is_some(), of.decimals.most);
        kind(self) == kind(other) && self.words == other.words
    }

    fn covers(&self, other: &MemberType) -> bool {
        let lengths = self.lengths.zip(other.lengths);
        self.is_like(other)
            && other.alphabet.iter().all(|letter| self.alphabet.contains(letter))
            && lengths.is_none_or(|(own, other)| own.lo <= other.lo && other.hi <= own.hi)
    }
}

fn constant(Interval { lo, hi }: Interval) -> Range {
    Range { exact: false, ..Range::new(Expr::Int(lo.max(ANY_NUMBER.lo)), Expr::Int(hi.min(ANY_NUMBER.hi))) }
}

impl Resolver<'_> {
    pub(super) fn declaration(&mut self, name: &Name, value: &syntax::Expr) -> Resolved<Option<Statement>> {
        let mut field = Field::new(&name.text, name.span, Kind::Bag, constant(ANY_NUMBER));
        if !matches!(value.kind, ExprKind::Set(_)) {
            let first = self.expression(value)?;
            if !self.document.changed.contains(&name.text) && !self.reads_state(&first.expr) {
                self.check_name_is_free(&name.text, name.span)?;
                self.aliases.push(Alias { name: name.text.clone(), value: first, depth: self.within.len() });
                return Ok(None);
            }
            if !first.expr.is_collection() {
                (field.kind, field.decimals.most) = (Kind::Variable, first.decimals);
            }
        }
        // The name is not known within its own first value.
        let value = self.new_value(&field, self.fields.len(), ChangeOp::Set, value)?;
        let target = self.declare(field)?;
        Ok(Some(self.changed(target, value, name.span)))
    }

    pub(super) fn change(
        &mut self,
        name: &Name,
        op: ChangeOp,
        value: &syntax::Expr,
        span: Span,
    ) -> Resolved<Statement> {
        let Some(target) = self.state_named(&name.text) else {
            let shown = clip(&name.text);
            return Err(name
                .span
                .error(format!("`{shown}` cannot change; declare it with `let {shown} = 0` or `let {shown} = {{}}`")));
        };
        let Field { kind, decimals, .. } = self.fields[target];
        let like = Field { decimals, ..Field::new(&name.text, name.span, kind, constant(ANY_NUMBER)) };
        let value = self.new_value(&like, target, op, value)?;
        Ok(self.changed(target, value, span))
    }

    fn changed(&mut self, target: FieldId, value: NewValue, span: Span) -> Statement {
        self.changed_at = self.fields.len();
        Statement::Change(Box::new(Change { target, value, span }))
    }

    fn new_value(&mut self, target: &Field, id: FieldId, op: ChangeOp, value: &syntax::Expr) -> Resolved<NewValue> {
        if target.kind == Kind::Variable {
            let (old, given) = (Typed::real(Expr::Scalar(id), target.decimals.most), self.single(value)?);
            let new = match op {
                ChangeOp::Set => given,
                ChangeOp::Add => combine(Op::Add, old, given, value.span)?,
                ChangeOp::Remove => combine(Op::Sub, old, given, value.span)?,
            };
            return with_at_most(new, target.decimals.most, value.span).map(NewValue::Number);
        }
        let (members, given) = self.members(value, Strings::AreWords)?;
        match (self.member_types.get(&id), given) {
            (Some(known), Some(given)) if !known.covers(&given) => {
                return Err(value.span.error(format!("this is unlike what {} was first given", clip(&target.name))));
            }
            (None, Some(given)) => _ = self.member_types.insert(id, MemberType { values: ANY_NUMBER, ..given }),
            _ => {}
        }
        Ok(NewValue::Members(op, members))
    }

    pub(super) fn reads_state(&self, expr: &Expr) -> bool {
        expr.reads().into_iter().any(|id| self.fields[id].is_state())
    }

    pub(super) fn bag_named(&self, written: &syntax::Expr) -> Option<FieldId> {
        let ExprKind::Name(name, indices) = &written.kind else { return None };
        self.state_named(&name.text).filter(|&id| indices.is_empty() && self.fields[id].kind == Kind::Bag)
    }

    /// An empty set has no type.
    fn members(&mut self, written: &syntax::Expr, strings: Strings) -> Resolved<(Members, Option<MemberType>)> {
        if let ExprKind::Set(parts) = &written.kind {
            if let Some(word) = parts.iter().find(|part| matches!(part.lo.kind, ExprKind::Quoted(_))) {
                return Err(word.span().error("a set in a `let` starts with numbers, or empty"));
            }
            let ranges = parts.iter().map(|part| self.range(part)).collect::<Resolved<_>>()?;
            let kind = (!parts.is_empty()).then(|| MemberType::numbers(ANY_NUMBER, Decimals::default()));
            return Ok((Members::Ranges(ranges), kind));
        }
        let Typed { expr, decimals } = self.expression(written)?;
        let mut kind = MemberType::numbers(self.estimate(&expr), Decimals { least: decimals, most: decimals });
        let Some(field) = self.field_behind(&expr) else {
            if matches!(&expr, Expr::Values(name) if name.fields.iter().any(|&id| !self.fields[id].is_integer())) {
                return Err(written.span.error("this name is in several alternatives; gather it in a set with `let`"));
            }
            return Ok((Members::Numbers(expr), Some(kind)));
        };
        (kind.alphabet, kind.words, kind.decimals) = (field.alphabet.clone(), field.words.clone(), field.decimals);
        let members = match expr {
            _ if !field.is_text() || field.dims.len() != 1 => Members::Numbers(expr),
            Expr::Values(name) => Members::Words(name),
            _ if strings == Strings::AreWords && self.is_word(&expr) => Members::Word(expr),
            _ => Members::Numbers(expr),
        };
        kind.lengths = (!matches!(members, Members::Numbers(_))).then(|| Interval {
            lo: self.estimate(&field.dims[0].lo).lo.max(0),
            hi: self.estimate(&field.dims[0].hi).hi,
        });
        Ok((members, Some(kind)))
    }

    /// A bag that has been given nothing yet has no type.
    pub(super) fn source(&mut self, written: &syntax::Expr) -> Resolved<(Source, Option<MemberType>)> {
        if let Some(bag) = self.bag_named(written) {
            return Ok((Source::Bag(bag), self.member_types.get(&bag).cloned()));
        }
        let (members, kind) = self.members(written, Strings::AreCharacters)?;
        if matches!(&members, Members::Numbers(expr) if !expr.is_collection()) {
            let advice = "for the values of earlier rows, write `let S = {}` before them and `S += x` in them";
            return Err(written.span.error(format!("this is one value, but many are needed; {advice}")));
        }
        Ok((Source::Earlier { reads: members.reads(), members: Box::new(members), slot: self.new_slot() }, kind))
    }

    /// Makes `field` one of the members of a source.
    pub(super) fn pick(&mut self, field: &mut Field, written: &syntax::Expr) -> Resolved<()> {
        let (source, Some(kind)) = self.source(written)? else {
            return Err(written.span.error("nothing has been added to this set yet; put the line that adds first"));
        };
        field.range = constant(kind.values);
        if !kind.alphabet.is_empty() {
            set_alphabet(field, kind.alphabet);
        } else if !kind.words.is_empty() {
            field.range = constant(Interval { lo: 0, hi: kind.words.len() as i128 - 1 });
        }
        field.dims.extend(kind.lengths.map(constant));
        (field.words, field.decimals, field.form) = (kind.words, kind.decimals, Form::From(source));
        Ok(())
    }

    pub(super) fn is_in(&mut self, item: &syntax::Expr, set: &syntax::Expr, span: Span) -> Resolved<Typed> {
        if let ExprKind::Set(members) = &set.kind {
            return self.is_among(item, members, span);
        }
        let (source, kind) = self.source(set)?;
        let has_characters = kind.as_ref().is_some_and(|kind| kind.lengths.is_none());
        let (members, own) =
            self.members(item, if has_characters { Strings::AreCharacters } else { Strings::AreWords })?;
        let is_literal = matches!(item.kind, ExprKind::Quoted(_));
        match members {
            _ if !is_literal && kind.zip(own).is_some_and(|(kind, own)| !kind.is_like(&own)) => {
                Err(span.error("these two hold different kinds of values"))
            }
            Members::Numbers(item) => Ok(Expr::In(Box::new(item), source).into()),
            Members::Word(item) => Ok(Expr::WordIn(Box::new(item), source).into()),
            _ => Err(item.span.error("`in` takes one word; for each of many, use it inside their `repeat`")),
        }
    }
}

/// How one string counts among members.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strings {
    AreWords,
    AreCharacters,
}
