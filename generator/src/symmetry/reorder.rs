//! Puts all that one count counts in another order: the elements of arrays, rows, and the values that name places.

use crate::model::{Block, Description, Expr, Field, FieldId, Item, Kind, MAX_RANK, Role, Statement};
use crate::rng::Rng;
use crate::value::{Column, Cursor, Data};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Shuffled,
    Reversed,
    /// Shuffled, and values that name places follow them. The first and the last stay, as a start and a goal do.
    Renamed,
}

#[derive(Clone)]
pub(super) struct Reorder {
    pub(super) count: Expr,
    pub(super) order: Order,
}

/// What the description counts things by, each once.
pub(super) fn counts(description: &Description) -> Vec<&Expr> {
    let mut counts = Vec::new();
    for field in &description.fields {
        let of_rows = (field.kind == Kind::RowCount || field.kind == Kind::Vertex).then_some(&field.range.hi);
        for count in field.dims.iter().filter(|_| field.is_printed()).map(|dim| &dim.hi).chain(of_rows) {
            if !counts.contains(&count) {
                counts.push(count);
            }
        }
    }
    counts
}

/// The fields whose values change places.
pub(super) fn moved(description: &Description, count: &Expr) -> Vec<FieldId> {
    let fields = &description.fields;
    let counts_rows = |&block: &FieldId| fields[block].kind == Kind::RowCount && fields[block].range.hi == *count;
    let moves = |field: &Field| field.dims.iter().any(|dim| dim.hi == *count) || field.within.iter().any(counts_rows);
    (0..fields.len()).filter(|&id| fields[id].is_printed() && moves(&fields[id])).collect()
}

/// The fields that name places among the things counted.
pub(super) fn places(description: &Description, count: &Expr) -> Vec<FieldId> {
    (0..description.fields.len()).filter(|&id| first_place(&description.fields[id], count).is_some()).collect()
}

/// The number that `field` has for the first place, if it names places.
fn first_place(field: &Field, count: &Expr) -> Option<i64> {
    let (&Expr::Scalar(size), Some(last)) = (count, field.range.hi.linear()) else { return None };
    let is_many = field.is_printed() && field.role != Role::Size && (field.is_array() || !field.within.is_empty());
    (is_many && (last.field, last.scale) == (size, 1) && (-1..=0).contains(&last.offset)).then_some(last.offset + 1)
}

impl Reorder {
    pub(super) fn apply(&self, description: &Description, data: &Data, seed: u64) -> Data {
        let draft = vec![Column::default(); data.len()];
        let mut mover = Mover { fields: &description.fields, reorder: self, seed, draft, places: Vec::new() };
        mover.block(&description.body, &mut Cursor::new(data));
        mover.draft
    }
}

struct Mover<'m> {
    fields: &'m [Field],
    reorder: &'m Reorder,
    seed: u64,
    draft: Data,
    /// Where each of the things counted goes, since the count was last given.
    places: Vec<usize>,
}

impl Mover<'_> {
    /// More places than this are not renamed: no array or row need stand behind their number.
    const MOST_PLACES: usize = 1 << 21;

    /// Where each of `length` things comes from, if `count` counts them. It is the same for the same length.
    fn sources(&self, count: &Expr, length: usize) -> Vec<usize> {
        let mut sources: Vec<usize> = (0..length).collect();
        let moving = match self.reorder.order {
            _ if *count != self.reorder.count => return sources,
            Order::Reversed => return sources.into_iter().rev().collect(),
            Order::Shuffled => &mut sources[..],
            Order::Renamed => sources.get_mut(1..length.saturating_sub(1)).unwrap_or_default(),
        };
        Rng::new(self.seed, length as u64).shuffle(moving);
        if moving.is_sorted() {
            moving.reverse();
        }
        sources
    }

    fn block(&mut self, block: &Block, cursor: &mut Cursor<'_>) {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) | Statement::Part(items) => {
                    for item in items {
                        if let Item::Field(id) = item {
                            self.field(*id, cursor);
                        }
                    }
                }
                Statement::Require(_) | Statement::Change(_) => {}
                Statement::Repeat(repeat) => {
                    let count = cursor.next_count(repeat.row_count);
                    self.draft[repeat.row_count].values.push(count as i64);
                    let start = |_| {
                        let start = cursor.clone();
                        cursor.skip(&repeat.body);
                        start
                    };
                    let mut rows: Vec<_> = (0..count).map(start).collect();
                    for row in self.sources(&self.fields[repeat.row_count].range.hi, count) {
                        self.block(&repeat.body, &mut rows[row]);
                    }
                }
                Statement::OneOf(one_of) => {
                    let chosen = cursor.next_count(one_of.choice);
                    self.draft[one_of.choice].values.push(chosen as i64);
                    self.block(&one_of.alternatives[chosen], cursor);
                }
            }
        }
    }

    fn field(&mut self, id: FieldId, cursor: &mut Cursor<'_>) {
        let (field, count, (dims, values)) = (&self.fields[id], &self.reorder.count, cursor.next(id));
        if self.reorder.order == Order::Renamed && *count == Expr::Scalar(id) {
            let length = usize::try_from(values[0]).ok().filter(|&length| length <= Self::MOST_PLACES);
            let sources = self.sources(count, length.unwrap_or(0));
            self.places = (0..sources.len()).collect();
            self.places.sort_unstable_by_key(|&place| sources[place]);
        }
        let first = first_place(field, count);
        let renamed = |value: i64| {
            let place = first.and_then(|first| self.places.get(usize::try_from(value - first).ok()?));
            place.zip(first).map_or(value, |(&place, first)| place as i64 + first)
        };
        if !field.is_array() {
            return self.draft[id].values.push(renamed(values[0]));
        }
        let mut axes = [vec![0], vec![0], vec![0]];
        for (axis, dim) in (MAX_RANK - field.dims.len()..).zip(&field.dims) {
            axes[axis] = self.sources(&dim.hi, dims[axis]);
        }
        let source = |at: usize| {
            (axes[0][at / dims[2] / dims[1]] * dims[1] + axes[1][at / dims[2] % dims[1]]) * dims[2]
                + axes[2][at % dims[2]]
        };
        self.draft[id].push_array(dims, (0..values.len()).map(|at| renamed(values[source(at)])));
    }
}
