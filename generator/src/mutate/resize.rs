//! Edits that change how much input there is.

use super::draft::Draft;
use super::{Constants, Cut, extent, targets, widest};
use crate::model::{Field, FieldId, Kind};

impl Draft<'_> {
    /// A size, which of its values, and what that is now.
    fn some_size(&mut self) -> Option<(FieldId, usize, usize)> {
        let target = self.pick(&targets(self.description))?;
        let column = &self.data[target];
        let count = if self.description.fields[target].is_array() { column.shapes.len() } else { column.values.len() };
        let instance = self.rng.index(count);
        Some((target, instance, extent(self.description, &self.data, target, instance)?.0))
    }

    pub(super) fn greatest(&self, target: FieldId) -> usize {
        let most = match self.description.fields[target].is_array() {
            true => self.description.estimates.lengths[target].hi,
            false => widest(self.description, target).hi.into(),
        };
        usize::try_from(most).unwrap_or(0)
    }

    pub(super) fn resize_a_little(&mut self) -> Option<()> {
        let (target, instance, length) = self.some_size()?;
        if length > 1 && self.rng.percent(40) {
            let index = self.rng.index(length);
            let cut = Cut { target, instance, indices: index..index + 1, follow: true };
            self.data = cut.apply(self.description, &self.data);
            return Some(());
        }
        let more = self.rng.pick(&[1, 1, 1, 2, length.clamp(1, 16)]);
        self.resize(target, instance, length.saturating_add(more).min(self.greatest(target)));
        // What is new lies at the end, and repeats the beginning, until it is moved or changed.
        if let Some(place) = self.place(|field| field.is_array() || !field.within.is_empty())
            && self.description.fields[target].is_array()
            && place.id == target
        {
            let end = self.array_around(place).end;
            self.data[target].values[place.at..end].rotate_right(1);
        }
        Some(())
    }

    pub(super) fn enlarge(&mut self, constants: &Constants) -> Option<()> {
        let (target, instance, length) = self.some_size()?;
        let most = self.greatest(target);
        let within = |number: &i64| usize::try_from(*number).ok().filter(|number| (length + 1..=most).contains(number));
        let named = self.pick(&constants.numbers.iter().filter_map(within).collect::<Vec<_>>());
        let anywhere = length.saturating_add(self.rng.any_scale(most.saturating_sub(length) as u64) as usize);
        let beside = self.near_miss() as isize;
        let wanted =
            self.rng.pick(&[most, anywhere, named.map_or(anywhere, |size| size.saturating_add_signed(beside))]);
        let wanted = wanted.min(most);
        if self.rng.percent(50) {
            self.stretch(target, length, wanted);
        }
        self.resize(target, instance, wanted);
        Some(())
    }

    /// Each value of what `target` sizes becomes a long run. Counts of pairs and triples are then at their greatest.
    fn stretch(&mut self, target: FieldId, length: usize, wanted: usize) {
        let fields = &self.description.fields;
        let is_sized = |field: &Field| match (&field.dims[..], &field.within[..]) {
            ([dim], []) => dim.hi.reads() == [target] || std::ptr::eq(field, &fields[target]),
            ([], &[rows]) => fields[rows].range.hi.reads() == [target],
            _ => false,
        };
        for id in self.fields(|field| is_sized(field) && field.kind == Kind::Plain && !field.distinct) {
            let column = &mut self.data[id];
            if column.values.len() == length {
                let runs = (0..wanted).map(|at| column.values[at * length / wanted]).collect();
                if fields[id].is_array() { column.replace(0, runs) } else { column.values = runs }
            }
        }
    }

    /// Repairing then repeats the values that there are. New vertices have to be joined here.
    pub(super) fn resize(&mut self, target: FieldId, instance: usize, length: usize) {
        let column = &mut self.data[target];
        if let Some(shape) = column.shapes.get(instance) {
            let values = column.values[shape.cells()].iter().copied().chain([0]).take(shape.cells().len().max(1));
            return column.replace(instance, values.cycle().take(length).collect());
        }
        let old = std::mem::replace(&mut column.values[instance], length as i64);
        let description = self.description;
        description.body.visit_repeats(&mut |repeat| {
            let Some(graph) = repeat.graph.as_ref().filter(|graph| graph.flags.tree) else { return };
            if graph.vertices.reads() != [target] || !description.fields[target].within.is_empty() {
                return;
            }
            let (first, reach) = (graph.flags.first_vertex(), self.rng.pick(&[0, 2, u64::MAX]));
            for count in old.max(1)..length as i64 {
                let parent = count - 1 - self.rng.up_to(reach.min(count as u64 - 1)) as i64;
                self.data[graph.ends[0]].values.push(first + parent);
                self.data[graph.ends[1]].values.push(first + count);
            }
        });
    }
}
