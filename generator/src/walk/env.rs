//! The values of an input so far, block by block, and the work that they have taken.

use std::cell::Cell;

use super::state::State;
use crate::model::{AllRows, Block, Description, Field, FieldId, MAX_DEPTH, Undefined};
use crate::value::{Column, Cursor, Data, Shape, text_of_block};

/// How many values and arrays a column held at some moment.
#[derive(Clone, Copy, Default)]
struct Mark {
    values: usize,
    shapes: usize,
}

pub(crate) struct Env<'d> {
    pub(crate) description: &'d Description,
    data: Data,
    pub(super) state: State,
    /// For each field and depth, its column when the open block at that depth began.
    marks: Vec<[Mark; MAX_DEPTH + 1]>,
    /// When each column last changed, and when each fold was last worked out, by `clock`.
    changed: Vec<u64>,
    pub(super) folds: Vec<Cell<(u64, i128)>>,
    clock: u64,
    work: Cell<u64>,
    work_limit: u64,
    work_per_value: u64,
}

pub(super) type Evaluated<T> = Result<T, Undefined>;

impl<'d> Env<'d> {
    /// `work_per_value` should be ample for any condition that is linear in the input. It puts an end
    /// to those that are not.
    pub(crate) fn new(description: &'d Description, work_per_value: u64) -> Self {
        const HEAD_START: u64 = 400_000;
        let fields = description.fields.len();
        Env {
            description,
            data: vec![Column::default(); fields],
            state: State::new(description, description.slots),
            marks: vec![Default::default(); fields],
            changed: vec![1; fields],
            folds: vec![Cell::default(); description.slots],
            clock: 1,
            work: Cell::new(0),
            work_limit: work_per_value * HEAD_START,
            work_per_value,
        }
    }

    /// At the end of a whole input, with room to remember so many folds.
    pub(crate) fn after(description: &'d Description, data: Data, slots: usize) -> Self {
        let (state, folds) = (State::new(description, slots), vec![Cell::default(); slots]);
        Env { data, state, folds, work_limit: u64::MAX, ..Env::new(description, 0) }
    }

    pub(crate) fn into_data(self) -> Data {
        self.data
    }

    pub(crate) fn column(&self, id: FieldId) -> &Column {
        &self.data[id]
    }

    pub(crate) fn column_mut(&mut self, id: FieldId) -> &mut Column {
        self.clock += 1;
        self.changed[id] = self.clock;
        &mut self.data[id]
    }

    /// Begins a pass through `block`.
    pub(super) fn enter(&mut self, block: &Block) {
        for id in block.fields.clone() {
            let column = self.column_mut(id);
            self.marks[id][block.depth] = Mark { values: column.values.len(), shapes: column.shapes.len() };
        }
    }

    /// Forgets the pass through `block` that began last.
    pub(super) fn undo(&mut self, block: &Block) {
        for id in block.fields.clone() {
            let mark = self.marks[id][block.depth];
            let column = self.column_mut(id);
            column.values.truncate(mark.values);
            column.shapes.truncate(mark.shapes);
        }
    }

    /// What a field has been given since the open block at `depth` began.
    pub(super) fn since(&self, id: FieldId, depth: usize) -> (&[i64], &[Shape]) {
        let (column, mark) = (&self.data[id], self.marks[id][depth]);
        (&column.values[mark.values..], &column.shapes[mark.shapes..])
    }

    /// The values of a field in its innermost rows so far.
    pub(crate) fn column_so_far(&self, id: FieldId) -> &[i64] {
        let fields = &self.description.fields;
        self.since(id, fields[id].rows(fields).map_or(0, |rows| fields[rows].within.len())).0
    }

    /// The text of the pass through `block` that has just ended.
    pub(super) fn text_of_pass(&self, block: &Block) -> String {
        let taken = |(field, marks): (&Field, &[Mark; MAX_DEPTH + 1])| match field.is_array() {
            true => marks[block.depth].shapes,
            false => marks[block.depth].values,
        };
        let fields = &self.description.fields;
        text_of_block(fields, block, Cursor::at(&self.data, fields.iter().zip(&self.marks).map(taken).collect()))
    }

    pub(super) fn clock(&self) -> u64 {
        self.clock
    }

    pub(super) fn is_unchanged_since(&self, when: u64, fields: &[FieldId]) -> bool {
        when > 0 && fields.iter().all(|&id| self.changed[id] <= when)
    }

    /// Steps taken so far: a measure of time that is the same on every machine.
    pub(crate) fn work(&self) -> u64 {
        self.work.get()
    }

    /// Allows the work that goes with more `values`.
    pub(crate) fn allow_work_for(&mut self, values: u64) {
        self.work_limit = self.work_limit.saturating_add(self.work_per_value.saturating_mul(values));
    }

    pub(crate) fn spend(&self, steps: u64) -> Evaluated<()> {
        self.work.set(self.work.get().saturating_add(steps));
        if self.work.get() > self.work_limit { Err(Undefined::TooSlow) } else { Ok(()) }
    }

    pub(super) fn values(&self, name: &AllRows) -> impl Iterator<Item = (FieldId, &[i64])> {
        name.fields.iter().map(|&id| (id, &self.data[id].values[self.marks[id][name.depth].values..]))
    }

    pub(super) fn shapes(&self, name: &AllRows) -> impl Iterator<Item = &[Shape]> {
        name.fields.iter().map(|&id| &self.data[id].shapes[self.marks[id][name.depth].shapes..])
    }
}
