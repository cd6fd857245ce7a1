//! An input's values while they are being edited, and random choices among them.

use std::ops::Range;

use super::widest;
use crate::model::{Description, Field, FieldId, Kind, Role};
use crate::rng::Rng;
use crate::value::Data;

/// Each edit returns `None` if the draft has nothing that it applies to.
pub(super) struct Draft<'d> {
    pub(super) description: &'d Description,
    pub(super) data: Data,
    pub(super) rng: Rng,
}

/// One value of one field.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) id: FieldId,
    pub(super) at: usize,
}

/// Whether a field holds amounts, as against letters, words or vertices.
pub(super) fn is_number(field: &Field) -> bool {
    field.kind == Kind::Plain && !field.is_text() && field.words.is_empty()
}

impl Draft<'_> {
    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.rng.pick(choices))
    }

    /// The printed fields that hold values, and that size nothing.
    pub(super) fn fields(&self, is_wanted: impl Fn(&Field) -> bool) -> Vec<FieldId> {
        let is_free = |field: &Field| field.is_printed() && (field.role != Role::Size || field.is_array());
        let fields = &self.description.fields;
        (0..fields.len())
            .filter(|&id| is_free(&fields[id]) && is_wanted(&fields[id]) && !self.data[id].values.is_empty())
            .collect()
    }

    /// Every field is as likely as any other, however many values it has.
    pub(super) fn place(&mut self, is_wanted: impl Fn(&Field) -> bool) -> Option<Place> {
        let id = self.pick(&self.fields(is_wanted))?;
        Some(self.place_in(id))
    }

    pub(super) fn place_in(&mut self, id: FieldId) -> Place {
        Place { id, at: self.rng.index(self.data[id].values.len()) }
    }

    /// Any number of the input, sizes included.
    pub(super) fn any_number(&mut self) -> Option<i128> {
        let fields = &self.description.fields;
        let ids: Vec<_> =
            (0..fields.len()).filter(|&id| is_number(&fields[id]) && !self.data[id].values.is_empty()).collect();
        let id = self.pick(&ids)?;
        let place = self.place_in(id);
        Some(self.get(place))
    }

    /// The array that a place lies in, or else its whole column.
    pub(super) fn array_around(&self, Place { id, at }: Place) -> Range<usize> {
        let column = &self.data[id];
        let instance = column.shapes.partition_point(|shape| shape.start <= at).checked_sub(1);
        instance.map_or(0..column.values.len(), |instance| column.shapes[instance].cells())
    }

    /// A part of that array which holds the place, and is often all of it.
    pub(super) fn stretch_around(&mut self, place: Place) -> Range<usize> {
        let whole = self.array_around(place);
        if self.rng.percent(40) {
            return whole;
        }
        place.at - self.rng.index(place.at - whole.start + 1)..place.at + 1 + self.rng.index(whole.end - place.at)
    }

    /// The fields that have a value in each row that `id` has one in.
    pub(super) fn beside(&self, id: FieldId) -> Vec<FieldId> {
        let mut ids = self.fields(|field| field.within == self.description.fields[id].within);
        ids.retain(|&other| self.data[other].values.len() == self.data[id].values.len());
        ids
    }

    pub(super) fn get(&self, place: Place) -> i128 {
        self.data[place.id].values[place.at].into()
    }

    pub(super) fn sum(&self, id: FieldId, stretch: Range<usize>) -> i128 {
        self.data[id].values[stretch].iter().map(|&value| i128::from(value)).sum()
    }

    pub(super) fn set(&mut self, place: Place, value: i128) {
        self.data[place.id].values[place.at] = widest(self.description, place.id).nearest(value);
    }

    /// Sets a value only if the field could hold it.
    pub(super) fn set_exactly(&mut self, place: Place, value: i128) -> Option<()> {
        self.fits(place.id, value).then(|| self.set(place, value))
    }

    pub(super) fn fits(&self, id: FieldId, value: i128) -> bool {
        i64::try_from(value).is_ok_and(|value| widest(self.description, id).contains(value))
    }

    /// Changes values of a stretch until their sum is `wanted`, as far as their range lets it be.
    pub(super) fn make_sum(&mut self, id: FieldId, stretch: Range<usize>, wanted: i128) {
        let mut lacking = wanted.saturating_sub(self.sum(id, stretch.clone()));
        let first = self.rng.index(stretch.len());
        for step in 0..stretch.len() {
            let place = Place { id, at: stretch.start + (first + step) % stretch.len() };
            let old = self.get(place);
            self.set(place, old.saturating_add(lacking));
            lacking -= self.get(place) - old;
        }
    }

    /// Mostly 0, and otherwise 1 or -1: a coincidence is as often missed by one as it is met.
    pub(super) fn near_miss(&mut self) -> i128 {
        self.rng.pick(&[0, 0, 0, 1, -1])
    }
}
