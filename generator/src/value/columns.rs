//! An input as parsed values: one column for each field.

use crate::model::{Block, FieldId, Item, MAX_RANK, Statement};

/// The lengths of an array's dimensions, padded in front with ones.
pub(crate) type Dims = [usize; MAX_RANK];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) start: usize,
    pub(crate) dims: Dims,
}

impl Shape {
    pub(crate) fn cells(&self) -> std::ops::Range<usize> {
        self.start..self.start + self.dims.iter().product::<usize>()
    }
}

/// Everything that one field holds, in the order of the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub(crate) values: Vec<i64>,
    /// One for each array; none for a field without brackets.
    pub(crate) shapes: Vec<Shape>,
}

impl Column {
    pub(crate) fn push_array(&mut self, dims: Dims, values: impl IntoIterator<Item = i64>) {
        self.shapes.push(Shape { start: self.values.len(), dims });
        self.values.extend(values);
    }

    /// Puts one line of values in place of the latest array.
    pub(crate) fn replace_latest(&mut self, values: Vec<i64>) {
        self.values.truncate(self.latest_start());
        self.shapes.pop();
        self.push_array([1, 1, values.len()], values);
    }

    /// Puts one line of values in place of any array.
    pub(crate) fn replace(&mut self, instance: usize, values: Vec<i64>) {
        let (old, length) = (self.shapes[instance].cells(), values.len());
        self.values.splice(old.clone(), values);
        self.shapes[instance].dims = [1, 1, length];
        self.shapes[instance + 1..].iter_mut().for_each(|shape| shape.start = shape.start + length - old.len());
    }

    /// The latest array, or the latest value.
    pub(crate) fn latest(&self) -> &[i64] {
        &self.values[self.latest_start()..]
    }

    pub(crate) fn latest_mut(&mut self) -> &mut [i64] {
        let start = self.latest_start();
        &mut self.values[start..]
    }

    fn latest_start(&self) -> usize {
        self.shapes.last().map_or(self.values.len().saturating_sub(1), |shape| shape.start)
    }
}

pub(crate) type Data = Vec<Column>;

/// Goes through data in the order of the input.
#[derive(Clone)]
pub(crate) struct Cursor<'d> {
    data: &'d Data,
    taken: Vec<usize>,
}

impl<'d> Cursor<'d> {
    pub(crate) fn new(data: &'d Data) -> Self {
        Cursor::at(data, vec![0; data.len()])
    }

    /// With so many of each field's arrays or values gone by.
    pub(crate) fn at(data: &'d Data, taken: Vec<usize>) -> Self {
        Cursor { data, taken }
    }

    /// The field's next array, or its next value as an array of one. After the last comes the first again.
    pub(crate) fn next(&mut self, id: FieldId) -> (Dims, &'d [i64]) {
        let (column, at) = (&self.data[id], self.taken[id]);
        self.taken[id] += 1;
        let wrapped = |count: usize| if at < count { at } else { at % count };
        match (column.shapes.len(), column.values.len()) {
            (0, 0) => ([1; MAX_RANK], &[0]),
            (0, count) => ([1; MAX_RANK], std::slice::from_ref(&column.values[wrapped(count)])),
            (count, _) => (column.shapes[wrapped(count)].dims, &column.values[column.shapes[wrapped(count)].cells()]),
        }
    }

    /// How many of the field's arrays or values have gone by.
    pub(crate) fn taken(&self, id: FieldId) -> usize {
        self.taken[id]
    }

    /// The next value of a row count, or the next alternative of a choice.
    pub(crate) fn next_count(&mut self, id: FieldId) -> usize {
        self.next(id).1[0] as usize
    }

    /// Goes through one pass of `block`, and shows `visit` each array or value on the way.
    pub(super) fn visit(&mut self, block: &Block, visit: &mut impl FnMut(FieldId, Dims, &'d [i64])) {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) | Statement::Part(items) => {
                    for item in items {
                        if let &Item::Field(id) = item {
                            let (dims, values) = self.next(id);
                            visit(id, dims, values);
                        }
                    }
                }
                Statement::Require(_) | Statement::Change(_) => {}
                Statement::Repeat(repeat) => {
                    (0..self.next_count(repeat.row_count)).for_each(|_| self.visit(&repeat.body, visit));
                }
                Statement::OneOf(one_of) => {
                    let chosen = self.next_count(one_of.choice);
                    self.visit(&one_of.alternatives[chosen], visit);
                }
            }
        }
    }

    /// Goes past one pass of `block`.
    pub(crate) fn skip(&mut self, block: &Block) {
        self.visit(block, &mut |_, _, _| {});
    }
}
