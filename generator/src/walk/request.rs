//! What a field may hold at one place in an input.

use std::borrow::Cow;

use super::{Bounds, Env, Violation, Walked, bound};
use crate::forms::primes;
use crate::model::{Direction, Field, FieldId, Form, MAX_RANK, MAX_VALUES, Range};
use crate::syntax::Span;
use crate::value::Dims;

#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) id: FieldId,
    /// Empty only where the field may hold no values.
    pub(crate) range: Bounds,
    pub(crate) allowed: Allowed,
    /// The dimensions, with the last at its least.
    pub(crate) dims: Dims,
    /// The lengths that the last dimension may have.
    pub(crate) length: Bounds,
}

/// Which values of its range a field may take.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Allowed {
    All,
    /// In order, and apart from each other.
    Parts(Vec<Bounds>),
    Primes,
    /// Those in the field's source.
    Members,
}

impl Request {
    pub(crate) fn new(env: &Env, id: FieldId) -> Walked<Request> {
        let field = &env.description.fields[id];
        let mut dims = [1; MAX_RANK];
        let mut length = Bounds { lo: 1, hi: 1 };
        let (mut extent, mut cells) = (1_i64, 1);
        for (dim, range) in dims[MAX_RANK - field.dims.len()..].iter_mut().zip(&field.dims) {
            length = count(env, range, field.span)?;
            // Lines without values count toward the limit too.
            extent = extent.saturating_mul(length.lo.max(1));
            if extent as u64 > MAX_VALUES {
                return Err(Violation::too_large(field.span));
            }
            (*dim, cells) = (length.lo as usize, cells * length.lo);
        }
        let range = bounds(env, &field.range, field.span)?;
        let mut request = Request { id, range, allowed: allowed(env, field, range)?, dims, length };
        if range.lo > range.hi || field.distinct || request.allowed != Allowed::All {
            let available = request.choices(env);
            if i128::from(if field.distinct { cells } else { cells.min(1) }) > available {
                return Err(request.too_few(field, cells, available));
            }
            if field.distinct || available == 0 {
                request.length.hi = length.nearest(available);
            }
        }
        Ok(request)
    }

    fn too_few(&self, field: &Field, cells: i64, available: i128) -> Violation {
        let what = if field.distinct && cells > 1 { format!("{cells} distinct values") } else { "a value".to_owned() };
        let cause = match self.allowed {
            Allowed::All if !field.is_text() => {
                format!("its range is {}..{}", field.show(self.range.lo), field.show(self.range.hi))
            }
            Allowed::Members if available == 0 => "there is nothing to pick from here".to_owned(),
            _ => format!("has {available} to choose from"),
        };
        Violation::new(field.span, format!("{} needs {what}, but {cause}", field.name))
    }

    /// For a sorted column, the part that follows its last value, unless nothing is left.
    pub(crate) fn in_order(&self, env: &Env) -> Option<Cow<'_, Request>> {
        let field = &env.description.fields[self.id];
        let Some((direction, &last)) = field.order.and_then(|order| Some((order, env.column_so_far(self.id).last()?)))
        else {
            return Some(Cow::Borrowed(self));
        };
        let range = match direction {
            Direction::Up => Bounds { lo: self.at_least(last.checked_add(field.distinct.into())?)?, ..self.range },
            Direction::Down => Bounds { hi: self.at_most(last.checked_sub(field.distinct.into())?)?, ..self.range },
        };
        Some(Cow::Owned(Request { range, ..self.clone() }))
    }

    pub(crate) fn dims_with_length(&self, length: usize) -> Dims {
        [self.dims[0], self.dims[1], length]
    }

    /// How many values are allowed; for large primes, at least that many.
    pub(crate) fn choices(&self, env: &Env) -> i128 {
        let size = |range: &Bounds| (i128::from(range.hi) - i128::from(range.lo) + 1).max(0);
        match (&self.allowed, &env.description.fields[self.id].form) {
            (Allowed::Parts(parts), _) => parts.iter().map(size).sum(),
            (Allowed::Primes, _) => match primes::between(self.range.lo, self.range.hi) {
                Some(all) => all.len() as i128,
                // Below 2^63, primes are never more than 1,510 apart.
                None if size(&self.range) <= 1_600 => {
                    (self.range.lo..=self.range.hi).filter(|&n| primes::is_prime(n)).count() as i128
                }
                None => size(&self.range),
            },
            (Allowed::Members, Form::From(source)) => env.look_in(source, |bag| bag.different() as i128).unwrap_or(0),
            _ => size(&self.range),
        }
    }

    pub(crate) fn allows(&self, env: &Env, value: i64) -> bool {
        let field = &env.description.fields[self.id];
        self.range.contains(value)
            && match (&self.allowed, &field.form) {
                (Allowed::Parts(parts), _) => {
                    parts.get(parts.partition_point(|part| part.hi < value)).is_some_and(|part| part.contains(value))
                }
                (Allowed::Primes, _) => primes::is_prime(value),
                (Allowed::Members, Form::From(source)) => {
                    env.look_in(source, |bag| bag.contains(&[field.meaning(value) as i64])) == Ok(true)
                }
                _ => true,
            }
    }

    /// The allowed value at one place, counted from 0. Large primes are not listed.
    pub(crate) fn nth(&self, env: &Env, mut place: u64) -> Option<i64> {
        match &self.allowed {
            Allowed::All => self.range.lo.checked_add_unsigned(place),
            Allowed::Primes => Some((*primes::between(self.range.lo, self.range.hi)?.get(place as usize)?).into()),
            Allowed::Members => self.member(env, place as usize),
            Allowed::Parts(parts) => parts.iter().find_map(|part| {
                let found = (place <= part.width()).then(|| part.lo.wrapping_add_unsigned(place));
                place = place.saturating_sub(part.width().saturating_add(1));
                found
            }),
        }
    }

    /// The value at one place of the field's source.
    fn member(&self, env: &Env, place: usize) -> Option<i64> {
        let field = &env.description.fields[self.id];
        let Form::From(source) = &field.form else { return None };
        field.held(env.look_in(source, |bag| bag.member(place)?.first().copied()).ok()??)
    }

    /// The least allowed value from `value` up. Members have no order, and so no next one.
    pub(crate) fn at_least(&self, value: i64) -> Option<i64> {
        let Bounds { lo, hi } = Bounds { lo: value.max(self.range.lo), ..self.range };
        let found = match &self.allowed {
            Allowed::Parts(parts) => parts.iter().find(|part| part.hi >= lo)?.lo.max(lo),
            Allowed::Primes => (lo.max(2)..=hi).find(|&number| primes::is_prime(number))?,
            Allowed::All | Allowed::Members => lo,
        };
        (found <= hi).then_some(found)
    }

    /// The greatest allowed value from `value` down.
    pub(crate) fn at_most(&self, value: i64) -> Option<i64> {
        let Bounds { lo, hi } = Bounds { hi: value.min(self.range.hi), ..self.range };
        let found = match &self.allowed {
            Allowed::Parts(parts) => parts.iter().rfind(|part| part.lo <= hi)?.hi.min(hi),
            Allowed::Primes => (lo.max(2)..=hi).rfind(|&number| primes::is_prime(number))?,
            Allowed::All | Allowed::Members => hi,
        };
        (found >= lo).then_some(found)
    }

    /// `value` if it is allowed, and otherwise the next that is, toward zero if there is one there.
    pub(crate) fn nearest(&self, env: &Env, value: i64) -> i64 {
        let value = self.range.nearest(value);
        let found = match self.allowed {
            Allowed::All => None,
            Allowed::Members => (!self.allows(env, value)).then(|| self.member(env, 0)).flatten(),
            _ if value < 0 => self.at_least(value).or_else(|| self.at_most(value)),
            _ => self.at_most(value).or_else(|| self.at_least(value)),
        };
        found.unwrap_or(value)
    }
}

fn allowed(env: &Env, field: &Field, range: Bounds) -> Walked<Allowed> {
    let written = match &field.form {
        Form::Set(parts) => parts,
        Form::Prime => return Ok(Allowed::Primes),
        Form::From(_) if !field.is_whole_word() => return Ok(Allowed::Members),
        Form::Any | Form::From(_) | Form::Parents(_) | Form::Brackets | Form::Pattern(_) | Form::Big(_) => {
            return Ok(Allowed::All);
        }
    };
    let mut parts = Vec::with_capacity(written.len());
    for part in written {
        let Bounds { lo, hi } = bounds(env, part, field.span)?;
        parts.extend(Some(Bounds { lo: lo.max(range.lo), hi: hi.min(range.hi) }).filter(|part| part.lo <= part.hi));
    }
    parts.sort_unstable_by_key(|part| part.lo);
    parts.dedup_by(|later, earlier| {
        let overlaps = later.lo <= earlier.hi;
        earlier.hi = if overlaps { earlier.hi.max(later.hi) } else { earlier.hi };
        overlaps
    });
    Ok(Allowed::Parts(parts))
}

/// The lengths or the numbers of rows that `range` allows.
pub(super) fn count(env: &Env, range: &Range, span: Span) -> Walked<Bounds> {
    let Bounds { lo, hi } = bounds(env, range, span)?;
    if hi < lo.max(0) {
        let count = if range.exact { hi.to_string() } else { format!("{lo}..{hi}") };
        let clause = env.description.source.quote(span);
        return Err(Violation::new(span, format!("`{clause}` has the impossible count {count}")));
    }
    Ok(Bounds { lo: lo.max(0), hi })
}

fn bounds(env: &Env, range: &Range, span: Span) -> Walked<Bounds> {
    Ok(Bounds { lo: bound(env, &range.lo, span)?, hi: bound(env, &range.hi, span)? })
}
