//! Edits that make values from other values, so that coincidences occur which chance would never bring.

use super::draft::{Draft, Place, is_number};
use super::widest;
use crate::forms::primes;
use crate::model::Field;

impl Draft<'_> {
    pub(super) fn derive(&mut self) -> Option<()> {
        let edit = |draft: &mut Self| match draft.rng.index(16) {
            0..=3 => draft.combine(),
            4..=6 => draft.aggregate(),
            7 => draft.balance(),
            8 | 9 => draft.move_far(),
            10 => draft.scale(),
            11 | 12 => draft.notable_number(),
            _ => draft.echo(),
        };
        let edits = self.rng.pick(&[1, 1, 1, 2, 3]);
        ((0..12).filter_map(|_| edit(self)).take(edits).count() > 0).then_some(())
    }

    /// One value from two others.
    fn combine(&mut self) -> Option<()> {
        let (place, a, b) = (self.place(is_number)?, self.any_number()?, self.any_number()?);
        let (quotient, small) = (a.checked_div(b).unwrap_or(a), self.rng.pick(&[2, 2, 3, 5]));
        let made = [a, a, a, -a, a + b, a - b, a * b, a * a, a ^ b, a * small, a / small, quotient, quotient * b];
        let made = self.rng.pick(&made) + self.near_miss();
        self.set_exactly(place, made)
    }

    /// One value from many of an array: a target that some of them reach exactly.
    fn aggregate(&mut self) -> Option<()> {
        let (place, source) = (self.place(is_number)?, self.place(is_number)?);
        let (stretch, keeps_all) = (self.stretch_around(source), self.rng.percent(60));
        let values = self.data[source.id].values[stretch].iter().map(|&value| i128::from(value));
        let values: Vec<_> = values.filter(|_| keeps_all || self.rng.percent(50)).collect();
        let (sum, least, most) = (values.iter().sum::<i128>(), *values.iter().min()?, *values.iter().max()?);
        let product = values.iter().fold(1_i128, |product, &value| product.saturating_mul(value));
        let xor = values.iter().fold(0, |xor, value| xor ^ value);
        let made = [sum, sum, sum, sum, sum / 2, sum / values.len() as i128, least, most, most - least, product, xor];
        let made = self.rng.pick(&made).saturating_add(self.near_miss());
        self.set_exactly(place, made)
    }

    /// The sum of some values becomes another number of the input, or the sum of others, or zero.
    fn balance(&mut self) -> Option<()> {
        let (place, other) = (self.place(is_number)?, self.place(is_number)?);
        let (stretch, others) = (self.stretch_around(place), self.stretch_around(other));
        let choices = [self.any_number()?, self.sum(other.id, others), 0];
        let wanted = self.rng.pick(&choices) + self.near_miss();
        self.make_sum(place.id, stretch, wanted);
        Some(())
    }

    /// The fields that have the range of the one that `place` is in, as coordinates do; or that one alone.
    fn alike(&mut self, place: Place) -> Vec<usize> {
        let (description, range) = (self.description, widest(self.description, place.id));
        let (mut ids, takes_all) = (self.fields(is_number), self.rng.percent(70));
        ids.retain(|&id| id == place.id || takes_all && widest(description, id).hi == range.hi);
        ids
    }

    fn values_of(&self, ids: &[usize]) -> impl Iterator<Item = i128> {
        ids.iter().flat_map(|&id| &self.data[id].values).map(|&value| value.into())
    }

    fn map_values(&mut self, ids: &[usize], map: impl Fn(&mut Self, i128) -> i128) {
        for &id in ids {
            for at in 0..self.data[id].values.len() {
                let value = map(self, self.get(Place { id, at }));
                self.set(Place { id, at }, value);
            }
        }
    }

    /// Moves values together to an end of their range, where doubles round and sums overflow.
    fn move_far(&mut self) -> Option<()> {
        let place = self.place(is_number)?;
        let (range, ids) = (widest(self.description, place.id), self.alike(place));
        let (up, down) =
            (i128::from(range.hi) - self.values_of(&ids).max()?, i128::from(range.lo) - self.values_of(&ids).min()?);
        let part = i128::from(self.rng.up_to(up.max(0) as u64));
        let offset = self.rng.pick(&[up, up, down, part]);
        self.map_values(&ids, |_, value| value + offset);
        (offset != 0).then_some(())
    }

    /// Multiplies values together, which keeps their ties and their ratios. Some then miss by one.
    fn scale(&mut self) -> Option<()> {
        let place = self.place(is_number)?;
        let ids = if self.rng.percent(50) { self.alike(place) } else { self.fields(is_number) };
        let most = self.values_of(&ids).map(i128::abs).max()?;
        let room = u64::try_from(i128::from(widest(self.description, place.id).hi).checked_div(most)?).ok()?;
        let choices = [room, self.rng.any_scale(room), 1 << self.rng.up_to(room.max(1).ilog2().into())];
        let (factor, is_exact) = (self.rng.pick(&choices), self.rng.percent(50));
        self.map_values(&ids, |draft, value| value * i128::from(factor) + if is_exact { 0 } else { draft.near_miss() });
        (factor > 1).then_some(())
    }

    /// A square, a cube, a power, a triangular number, a product of primes or a run of one digit.
    fn notable_number(&mut self) -> Option<()> {
        let place = self.place(is_number)?;
        let most = u64::try_from(widest(self.description, place.id).hi).ok()?;
        let choices = [most - self.rng.any_scale(most), self.rng.up_to(most), self.rng.any_scale(most)];
        let limit = self.rng.pick(&choices).max(4);
        let (root, cube_root) = (i128::from(limit.isqrt()), (limit as f64).cbrt() as i128);
        let prime_below = |number: i128| (2..=number as i64).rfind(|&n| primes::is_prime(n)).map_or(2, i128::from);
        let (base, digit) = (self.rng.pick(&[2, 2, 3, 10, 10]), self.rng.pick(&[1, 9, 9, 5]));
        let made = match self.rng.index(9) {
            0 | 1 => root * root,
            2 => cube_root.pow(3),
            3 => root * (root + 1) / self.rng.pick(&[1, 2]),
            4 | 5 => i128::from(base).pow(limit.ilog(base)),
            6 => prime_below(root) * prime_below(root - self.rng.pick(&[0, 0, root / 2])),
            7 => prime_below(cube_root).pow(2) * prime_below(cube_root - self.rng.pick(&[0, 2, 20])),
            _ => 10_i128.pow(limit.ilog10()) / 9 * digit,
        };
        let made = made + self.near_miss();
        self.set_exactly(place, made)
    }

    /// Part of one array or string occurs again, in it or in another, perhaps reversed, turned or with one slip.
    fn echo(&mut self) -> Option<()> {
        let from = self.place(|field| field.is_array() || !field.within.is_empty())?;
        let source = &self.description.fields[from.id];
        let to = self.place(|field: &Field| field.is_text() == source.is_text() && field.words == source.words)?;
        let (stretch, target) = (self.stretch_around(from), &self.description.fields[to.id]);
        let held = |&value: &i64| target.held(source.meaning(value) as i64);
        let mut values: Vec<_> = self.data[from.id].values[stretch].iter().filter_map(held).collect();
        let [a, b] = [(); 2].map(|()| self.rng.index(values.len()));
        match self.rng.index(8) {
            _ if values.is_empty() => return None,
            0 => values.reverse(),
            1 => values.rotate_left(a),
            2 => values.swap(a, b),
            3 => values.insert(a, values[b]),
            4 if values.len() > 1 => _ = values.remove(a),
            _ => {}
        }
        self.write_over(to, &values);
        Some(())
    }
}
