//! Edits that know nothing about the programs.

use super::draft::{Draft, Place, is_number};
use super::{plainest, widest};
use crate::model::Kind;

impl Draft<'_> {
    pub(super) fn change_at_random(&mut self) -> Option<()> {
        let edits = self.rng.pick(&[1, 1, 1, 2, 2, 4]);
        let edit = |draft: &mut Self| match draft.rng.index(10) {
            0..=4 => draft.change_value(),
            5 | 6 => draft.change_stretch(),
            7 => draft.move_row(),
            8 => draft.change_alternative().or_else(|| draft.change_value()),
            _ => None,
        };
        let has_changed = (0..edits).filter_map(|_| edit(self)).count() > 0;
        // Last, since the other edits take the columns to fit their sizes.
        if !has_changed || self.rng.percent(20) {
            self.resize_a_little().or(has_changed.then_some(()))
        } else {
            Some(())
        }
    }

    /// A value that a field could hold, of any magnitude.
    fn some_value(&mut self, place: Place) -> i128 {
        let (range, origin) = (widest(self.description, place.id), plainest(self.description, place.id));
        let sign = if range.lo < origin && self.rng.percent(50) { -1 } else { 1 };
        match self.rng.index(7) {
            0 => i128::from(range.lo) + self.rng.pick(&[0, 0, 1]),
            1 => i128::from(range.hi) - self.rng.pick(&[0, 0, 1]),
            2 => i128::from(origin) + sign * self.rng.pick(&[0, 0, 1, 2, 3]),
            3 => i128::from(origin) + sign * i128::from(self.rng.any_scale(range.width())),
            4 => self.rng.within(range).into(),
            _ => {
                let other = self.place_in(place.id);
                self.get(other)
            }
        }
    }

    fn change_value(&mut self) -> Option<()> {
        let place = self.place(|_| true)?;
        let old = self.get(place);
        let new = match self.rng.index(8) {
            0..=2 => old + self.rng.pick(&[-1, 1, -1, 1, -2, 2, -3, 3]),
            3 => self.rng.pick(&[2 * old, old / 2, -old, 10 * old, old / 10]),
            _ => self.some_value(place),
        };
        self.set(place, new);
        Some(())
    }

    fn change_stretch(&mut self) -> Option<()> {
        let place = self.place(|field| field.is_array() || !field.within.is_empty())?;
        let stretch = self.stretch_around(place);
        self.rework(place, stretch);
        Some(())
    }

    /// Changes all the values of a field, or sends a lone number to an end of its range.
    pub(super) fn sweep(&mut self) -> Option<()> {
        let place = self.place(|field| field.kind != Kind::Vertex)?;
        match self.data[place.id].values.len() {
            1 => {
                let value = self.some_value(place);
                self.set(place, value);
            }
            count => self.rework(place, 0..count),
        }
        Some(())
    }

    fn rework(&mut self, place: Place, stretch: std::ops::Range<usize>) {
        let range = widest(self.description, place.id);
        let two = [(); 2].map(|()| range.nearest(self.some_value(place)));
        // The last makes a progression from one of the two values toward the other.
        let steps = [1, -1, 2, (i128::from(two[1]) - i128::from(two[0])) / stretch.len().max(1) as i128];
        let step = if is_number(&self.description.fields[place.id]) { self.rng.pick(&steps) } else { 1 };
        let (rng, values) = (&mut self.rng, &mut self.data[place.id].values[stretch]);
        let count = values.len();
        match rng.index(11) {
            0 => values.sort_unstable(),
            1 => values.sort_unstable_by(|a, b| b.cmp(a)),
            2 => values.reverse(),
            3 => values.rotate_left(rng.index(count)),
            4 => rng.shuffle(values),
            5 => values.fill(two[0]),
            6 => values.fill_with(|| rng.pick(&two)),
            7 => (count / 2..count).for_each(|at| values[at] = values[count - 1 - at]),
            8 => {
                let period = 1 + rng.any_scale(count as u64 / 2) as usize;
                (period..count).for_each(|at| values[at] = values[at - period]);
            }
            9 => (0..count).for_each(|at| values[at] = range.nearest(i128::from(two[0]) + step * at as i128)),
            _ => {
                values.fill(two[0]);
                let anywhere = rng.index(count);
                values[rng.pick(&[0, count - 1, anywhere])] = two[1];
            }
        }
    }

    /// Swaps two rows, or copies one over another.
    fn move_row(&mut self) -> Option<()> {
        let from = self.place(|_| true)?;
        let (to, is_copy) = (self.place_in(from.id).at, self.rng.percent(50));
        for id in self.beside(from.id) {
            let values = &mut self.data[id].values;
            if is_copy { values[to] = values[from.at] } else { values.swap(from.at, to) }
        }
        (from.at != to).then_some(())
    }

    fn change_alternative(&mut self) -> Option<()> {
        let fields = &self.description.fields;
        let is_choice = |&id: &usize| fields[id].kind == Kind::Choice && !self.data[id].values.is_empty();
        let id = self.pick(&(0..fields.len()).filter(is_choice).collect::<Vec<_>>())?;
        let [to, from] = [(); 2].map(|()| self.place_in(id).at);
        self.data[id].values[to] = self.data[id].values[from];
        Some(())
    }
}
