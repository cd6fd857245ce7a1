//! Keeps rows distinct, in linear time even when they use up every key there is.
//!
//! A row that repeats an earlier one is drawn again, first from anywhere. If that repeats too, the keys
//! are gone through in order like an odometer, which goes on from where it last stopped. A word has
//! its last few letters drawn from anywhere instead, and more of them as the words run out.

use super::Sampler;
use crate::model::{FieldId, Form, Kind};
use crate::walk::{Request, Violation, Walked};

#[derive(Clone, Default)]
pub(super) struct KeyState {
    /// How often this row has repeated an earlier one.
    collisions: usize,
    /// How many rows are complete.
    rows: usize,
    /// How many rows running have done so.
    streak: usize,
    /// It grows while more than a third of the rows end up at the odometer.
    misses: usize,
    /// Whether to go to the odometer at once, which packs keys side by side.
    is_packed: bool,
    /// For each field of the key, its next value; none stands for its least.
    odometer: Vec<Option<i64>>,
    laps: usize,
    /// How many last values of an array are drawn from anywhere.
    tail: usize,
}

impl KeyState {
    /// After so many rows that repeated, the field's own way of drawing is no longer tried.
    const HOPELESS: usize = 20;

    fn pressure(&self) -> usize {
        let own = self.collisions + usize::from(self.streak >= Self::HOPELESS);
        if own > 0 { own + usize::from(self.is_packed) } else { 0 }
    }
}

impl Sampler<'_> {
    /// Starts afresh the keys of the rows that `scope` counts.
    pub(super) fn open_keys(&mut self, scope: FieldId) {
        for (state, key) in self.keys.iter_mut().zip(&self.description.keys).filter(|(_, key)| key.scope == scope) {
            *state = KeyState {
                is_packed: self.rng.percent(40),
                odometer: vec![None; key.fields.len()],
                ..KeyState::default()
            };
        }
    }

    /// Notes that a row of the rows that `rows` counts is complete.
    pub(super) fn settle_keys(&mut self, rows: FieldId) {
        let fields = &self.description.fields;
        for (state, key) in self.keys.iter_mut().zip(&self.description.keys) {
            if key.rows == rows
                || fields[key.rows].within.last() == Some(&rows) && fields[key.rows].kind == Kind::Choice
            {
                state.rows += 1;
                state.misses = if state.pressure() > 1 { state.misses + 2 } else { state.misses.saturating_sub(1) };
                state.is_packed |= state.misses > KeyState::HOPELESS;
                let goes_on = std::mem::take(&mut state.collisions) > 0 || state.streak >= KeyState::HOPELESS;
                state.streak = if goes_on { state.streak + 1 } else { 0 };
            }
        }
    }

    /// Notes that a row has repeated `key`, and says whether any key is left to try.
    pub(super) fn collide(&mut self, key: usize) -> bool {
        let state = &mut self.keys[key];
        state.collisions += 1;
        state.tail += usize::from(state.tail == 0 || state.collisions.is_multiple_of(3));
        // The last free word among n is found after some n tries, if there is one.
        state.laps < 3 && state.collisions < 60 * (state.rows + 1)
    }

    /// Whether some key is being gone through in order, and has not come to its end.
    pub(super) fn is_scanning(&self) -> bool {
        self.keys
            .iter()
            .any(|state| state.pressure() > 1 && state.odometer.iter().any(Option::is_some) && state.laps < 3)
    }

    pub(super) fn has_collided(&self, id: FieldId) -> bool {
        self.plan.fields[id].key.is_some_and(|key| self.keys[key].pressure() > 0)
    }

    /// How many of an array's last values to draw from anywhere.
    pub(super) fn tail(&self, id: FieldId) -> usize {
        self.plan.fields[id].key.filter(|_| self.has_collided(id)).map_or(0, |key| self.keys[key].tail)
    }

    /// The odometer's value for a field, if its key has come to that.
    pub(super) fn next_unseen(&mut self, request: &Request) -> Walked<Option<i64>> {
        let fields = &self.description.fields;
        let Some(key) = self.plan.fields[request.id].key.filter(|&key| self.keys[key].pressure() > 1) else {
            return Ok(None);
        };
        let (parts, state) = (&self.description.keys[key].fields, &mut self.keys[key]);
        let counts_up = |&id: &FieldId| {
            let field = &fields[id];
            field.kind == Kind::Plain
                && !field.is_array()
                && field.order.is_none()
                && !matches!(field.form, Form::From(_))
        };
        let is_one_row =
            fields[parts[0]].within.last().is_some_and(|&rows| fields[rows].kind == Kind::RowCount) || parts.len() == 1;
        let Some(place) =
            parts.iter().position(|&id| id == request.id).filter(|_| is_one_row && parts.iter().all(counts_up))
        else {
            return Ok(None);
        };
        // It starts near zero, so that a small case keeps small values.
        let start = if state.laps == 0 && request.range.width() > 1_000_000 {
            request.range.nearest(0)
        } else {
            request.range.lo
        };
        let mut value = request.at_least(state.odometer[place].unwrap_or(start));
        if value.is_none() {
            state.odometer[place..].fill(None);
            if let Some(before) = state.odometer[..place].last_mut() {
                *before = before.map(|value| value.saturating_add(1));
                return Err(Violation::new(self.description.keys[key].span, "the rows ran out of keys".into()));
            }
            state.laps += 1;
            value = request.at_least(request.range.lo);
        }
        state.odometer[place] = value.map(|value| value.saturating_add((place + 1 == parts.len()).into()));
        Ok(value)
    }
}
