//! Draws an array or a grid.

use super::Sampler;
use crate::draw::distribution::{Distribution, DistributionKind};
use crate::draw::fit::Fit;
use crate::draw::lookahead::future_miss;
use crate::draw::mask::{self, Edges, Pattern};
use crate::draw::picker::Picker;
use crate::draw::plan::Copies;
use crate::draw::sequence::{self, Order};
use crate::forms::parents;
use crate::model::{Direction, Expr, FieldId, Form, MAX_VALUES};
use crate::value::Dims;
use crate::walk::{Allowed, Bounds, Env, Request, Violation, Walked};

const TRIES: usize = 6;

impl Sampler<'_> {
    pub(super) fn array(&mut self, request: &Request, env: &mut Env) -> Walked {
        let (id, field) = (request.id, &self.description.fields[request.id]);
        let place = field.within.last().and_then(|&rows| self.rows[rows].first_try());
        if let Some(word) = place.and_then(|place| self.words[id].get_mut(place)).map(std::mem::take) {
            env.column_mut(id).push_array(request.dims_with_length(word.len()), word);
            return Ok(());
        }
        let length = self.length(request, env);
        if length as u64 > MAX_VALUES {
            return Err(Violation::too_large(field.span));
        }
        let dims = request.dims_with_length(length as usize);
        let cells = dims.iter().product();
        env.allow_work_for(cells as u64);
        self.requests[id] = Some(request.clone());
        if field.is_whole_word() {
            return self.word(request, cells, env);
        }
        if let Form::Parents(written) = field.form {
            let form = self.profile.tree(self.rng);
            env.column_mut(id).push_array(dims, parents::draw(self.rng, form, written, cells));
            return Ok(());
        }
        env.column_mut(id).push_array(dims, std::iter::repeat_n(request.range.lo, cells));
        if cells > 0 {
            self.fill(request, dims, env);
        }
        Ok(())
    }

    fn length(&mut self, request: &Request, env: &mut Env) -> i64 {
        let (id, lengths, plan) = (request.id, request.length, &self.plan.conditions);
        if self.description.fields[id].free_length().is_none() {
            return lengths.lo;
        }
        let tail = self.tail(id) as i64;
        // Once the words of every length run short, any length may have one left.
        let first = if tail > lengths.hi { self.rng.within(lengths) } else { self.size(id, lengths).max(tail) };
        self.fitted(
            env,
            (lengths, first),
            |sampler, _, _| sampler.size(id, lengths),
            |estimates, budgets, env, length| future_miss(plan, estimates, budgets, env, id, length),
        )
    }

    /// Draws the latest array again and again, until the conditions on it hold.
    fn fill(&mut self, request: &Request, dims: Dims, env: &mut Env) {
        let (id, field) = (request.id, &self.description.fields[request.id]);
        let cells = dims.iter().product();
        let mut fit = Fit::new(request, &self.plan.conditions, env, &self.budgets);
        let common = fit.common_values(env, cells).filter(|_| !field.distinct && request.allowed == Allowed::All);
        let narrowed = common.map(|common| {
            let parts = common.into_iter().map(|value| Bounds { lo: value, hi: value });
            Request { allowed: Allowed::Parts(parts.collect()), ..request.clone() }
        });
        if let Some(values) = self.copies(request, cells, env) {
            return env.column_mut(id).latest_mut().copy_from_slice(&values);
        }
        for tries in 0..TRIES {
            let picker = match tries {
                1 => Picker::plain(Distribution::plain(DistributionKind::Uniform)),
                // The words of a list mostly look alike.
                0 if field.is_text() && self.rng.percent(80) => self.picker(id),
                _ => self.new_picker(id),
            };
            let values = self.values(narrowed.as_ref().unwrap_or(request), picker, dims, env);
            env.column_mut(id).latest_mut().iter_mut().zip(values).for_each(|(cell, value)| *cell = value);
            fit.apply(self.rng, &picker.distribution, env);
            field.sort(env.column_mut(id).latest_mut());
            let is_done =
                if self.plan.fields[id].is_tangled { self.untangle(request, env) } else { self.is_settled(id, env) };
            if is_done || env.spend(cells as u64).is_err() {
                break;
            }
        }
    }

    /// Each value as often as it has to occur, and in any places that are left the value beside them.
    fn copies(&mut self, request: &Request, cells: usize, env: &Env) -> Option<Vec<i64>> {
        let Copies { values, each } = self.plan.fields[request.id].copies.as_ref()?;
        let [values, each] = [values, each].map(|number| usize::try_from(env.number(number).ok()?).ok());
        let (last, each) = values.zip(each).filter(|&(values, each)| values.saturating_mul(each.max(1)) <= cells)?;
        let mut values: Vec<_> = (1..=last as i64).flat_map(|value| std::iter::repeat_n(value, each)).collect();
        values.resize(cells, if request.range.lo < 1 { 0 } else { last as i64 + 1 });
        self.rng.shuffle(&mut values);
        let order = self.order(request.id);
        sequence::rearrange(self.rng, order, &mut values);
        values.iter().all(|&value| request.allows(env, value)).then_some(values)
    }

    /// Whether the conditions on the latest array hold, but for those on single elements, which are repaired later.
    pub(super) fn is_settled(&self, id: FieldId, env: &Env) -> bool {
        let mut conditions =
            self.description.fields[id].checks.iter().map(|&check| &self.description.checks[check].condition);
        conditions.all(|condition: &Expr| condition.last_element().is_some() || env.first_false(condition) == Ok(None))
    }

    pub(super) fn values(
        &mut self,
        request: &Request,
        picker: Picker,
        [layers, rows, columns]: Dims,
        env: &Env,
    ) -> Vec<i64> {
        let (id, field, count) = (request.id, &self.description.fields[request.id], layers * rows * columns);
        let is_grid = layers * rows > 1 && columns > 1 && !field.distinct;
        let mut values = match if is_grid { self.profile.pattern(self.rng) } else { Pattern::Full } {
            Pattern::Full => {
                let order = self.order(id);
                self.sequence(request, picker, order, count, env)
            }
            pattern => self.grid(request, picker, pattern, [layers * rows, columns], env),
        };
        if let Some(model) = self.model(id, env).filter(|_| !field.distinct && request.allowed == Allowed::All) {
            sequence::imitate(self.rng, model, request.range, &mut values);
        }
        let start = values.len().saturating_sub(self.tail(id));
        if field.distinct {
            self.rng.shuffle(&mut values[start..]);
        } else {
            values[start..].fill_with(|| request.nearest(env, self.rng.within(request.range)));
        }
        values
    }

    /// Now and then, an earlier array for this one to take after: a similar field's, or its own in an earlier row.
    fn model<'e>(&mut self, id: FieldId, env: &'e Env) -> Option<&'e [i64]> {
        if !self.imitates() || self.rng.percent(50) {
            return None;
        }
        let own = env.column(id);
        match self.plan.conditions.fields[id].similar {
            Some(similar) if own.shapes.len() < 2 || self.rng.percent(70) => Some(env.column(similar).latest()),
            _ => own
                .shapes
                .get(self.rng.index(own.shapes.len().checked_sub(1).filter(|&earlier| earlier > 0)?))
                .map(|shape| &own.values[shape.cells()]),
        }
    }

    pub(super) fn order(&mut self, id: FieldId) -> Order {
        match self.plan.fields[id].slope {
            Some(Direction::Up) if self.rng.percent(80) => Order::Increasing,
            Some(_) if self.rng.percent(80) => Order::Decreasing,
            _ => self.profile.order(self.rng),
        }
    }

    pub(super) fn sequence(
        &mut self,
        request: &Request,
        picker: Picker,
        order: Order,
        count: usize,
        env: &Env,
    ) -> Vec<i64> {
        /// Finding a large prime is slow, so a longer array repeats these.
        const MOST_PRIMES: usize = 20_000;
        if self.description.fields[request.id].distinct {
            let mut values = picker.distinct(self.rng, request, env, count);
            sequence::rearrange(self.rng, order, &mut values);
            return values;
        }
        let drawn = if request.allowed == Allowed::Primes { count.min(MOST_PRIMES) } else { count };
        let mut values: Vec<_> = (0..drawn).map(|_| picker.pick(self.rng, request, env)).collect();
        (drawn..count).for_each(|_| values.push(values[self.rng.index(drawn)]));
        if request.allowed == Allowed::All {
            sequence::reshape(self.rng, order, request.range, &mut values);
        } else if !values.is_empty() {
            // Only the values that were drawn are known to be allowed, so their places are reshaped.
            values.sort_unstable();
            let mut places: Vec<_> = self.rng.permutation(count).into_iter().map(|place| place as i64).collect();
            sequence::reshape(self.rng, order, Bounds { lo: 0, hi: count as i64 - 1 }, &mut places);
            values = places.into_iter().map(|place| values[place as usize]).collect();
        }
        values
    }

    /// A pattern of values on a background.
    fn grid(
        &mut self,
        request: &Request,
        picker: Picker,
        pattern: Pattern,
        [rows, columns]: [usize; 2],
        env: &Env,
    ) -> Vec<i64> {
        let (range, anywhere) = (request.range, self.rng.within(request.range));
        // In a wide range the plainest value tends to be the special one; in a narrow one, any can be.
        let plainest = if range.width() > 9 { 16 } else { 2 };
        let background = request.nearest(env, self.rng.weighted(&[(plainest, 0), (1, range.hi), (1, anywhere)]));
        let others = match request.allowed {
            Allowed::All if range.lo < range.hi => Bounds {
                lo: range.lo + i64::from(background == range.lo),
                hi: range.hi - i64::from(background == range.hi),
            },
            _ => range,
        };
        let foreground = Request { range: others, ..request.clone() };
        let edges = if self.rng.percent(50) { Edges::Meet } else { Edges::End };
        // Among few cells, only ties make their places matter.
        let is_tied = matches!(pattern, Pattern::Handful | Pattern::Lines) && self.rng.percent(40);
        let tied = is_tied.then(|| match self.rng.percent(50) {
            true => request.nearest(env, others.hi),
            false => picker.pick(self.rng, &foreground, env),
        });
        let mask = mask::draw(self.rng, pattern, rows, columns, edges);
        mask.into_iter()
            .map(
                |is_set| {
                    if is_set { tied.unwrap_or_else(|| picker.pick(self.rng, &foreground, env)) } else { background }
                },
            )
            .collect()
    }
}
