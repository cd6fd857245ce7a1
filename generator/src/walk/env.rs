//! The values of an input so far, and the values of expressions over them.

use std::cell::Cell;

use super::overflow;
use crate::model::{AllRows, Block, Description, Expr, FieldId, Fold, FoldOp, MAX_DEPTH, MAX_RANK, Op, Undefined};
use crate::value::{Column, Data, Shape};

/// How many values and arrays a column held at some moment.
#[derive(Clone, Copy, Default)]
struct Mark {
    values: usize,
    shapes: usize,
}

pub(crate) struct Env<'d> {
    pub(crate) description: &'d Description,
    data: Data,
    /// For each field and depth, its column when the open block at that depth began.
    marks: Vec<[Mark; MAX_DEPTH + 1]>,
    /// When each column last changed, and when each fold was last worked out, by `clock`.
    changed: Vec<u64>,
    folds: Vec<Cell<(u64, i128)>>,
    clock: u64,
    work: Cell<u64>,
    work_limit: u64,
    work_per_value: u64,
}

type Evaluated<T> = Result<T, Undefined>;

impl<'d> Env<'d> {
    /// `work_per_value` should be ample for any condition that is linear in the input. It puts an end
    /// to those that are not.
    pub(crate) fn new(description: &'d Description, work_per_value: u64) -> Self {
        const HEAD_START: u64 = 400_000;
        let fields = description.fields.len();
        Env {
            description,
            data: vec![Column::default(); fields],
            marks: vec![Default::default(); fields],
            changed: vec![1; fields],
            folds: vec![Cell::default(); description.fold_slots],
            clock: 1,
            work: Cell::new(0),
            work_limit: work_per_value * HEAD_START,
            work_per_value,
        }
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

    pub(crate) fn number(&self, expr: &Expr) -> Evaluated<i128> {
        self.at(expr, 0)
    }

    /// The first element of `condition` that is false.
    pub(crate) fn first_false(&self, condition: &Expr) -> Evaluated<Option<usize>> {
        for index in 0..self.length(condition)?.unwrap_or(1) {
            self.spend(1)?;
            if self.at(condition, index)? == 0 {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// How many elements `expr` has, if it is a collection.
    pub(crate) fn length(&self, expr: &Expr) -> Evaluated<Option<usize>> {
        Ok(match expr {
            Expr::Array(id) => Some(self.data[*id].latest().len()),
            Expr::Values(name) => Some(self.values(name).map(|(_, values)| values.len()).sum()),
            Expr::Lengths(name) => Some(self.shapes(name).map(<[_]>::len).sum()),
            Expr::Row(name, index) => Some(self.row(name, index)?.1.len()),
            Expr::Abs(inner) => self.length(inner)?,
            Expr::Binary(_, left, right) => match (self.length(left)?, self.length(right)?) {
                (Some(left), Some(right)) if left != right => {
                    return Err(Undefined::Unpaired(left, right));
                }
                (left, right) => left.or(right),
            },
            _ => None,
        })
    }

    /// Element `index` of a collection; a single number is the same at every index.
    pub(crate) fn at(&self, expr: &Expr, index: usize) -> Evaluated<i128> {
        let fields = &self.description.fields;
        let missing = Undefined::Empty;
        match expr {
            Expr::Int(value) => Ok(*value),
            Expr::Scalar(id) => self.data[*id].values.last().map(|&held| fields[*id].meaning(held)).ok_or(missing),
            Expr::Array(id) => self.data[*id].latest().get(index).map(|&held| fields[*id].meaning(held)).ok_or(missing),
            Expr::Values(name) => {
                nth(self.values(name), index).map(|(id, &held)| fields[id].meaning(held)).ok_or(missing)
            }
            Expr::Lengths(name) => {
                nth(self.shapes(name).enumerate(), index).map(|(_, shape)| shape.cells().len() as i128).ok_or(missing)
            }
            Expr::Element(of, indices) => self.at(of, self.place(of, indices)?),
            Expr::Abs(inner) => self.at(inner, index)?.checked_abs().ok_or(Undefined::Overflow),
            Expr::Row(name, row) => {
                let (id, values) = self.row(name, row)?;
                values.get(index).map(|&held| fields[id].meaning(held)).ok_or(missing)
            }
            Expr::Order(left, right) => self.order(left, right),
            Expr::Binary(op, left, right) => {
                let result = match (op, self.at(left, index)) {
                    (Op::And, Ok(0)) => Ok(0),
                    (Op::Or, Ok(left)) if left != 0 => Ok(1),
                    (_, left) => left.and_then(|left| op.apply(left, self.at(right, index)?)),
                };
                match result {
                    Err(Undefined::Overflow) => overflow::despite(*op, left, right, &|operand| self.at(operand, index)),
                    result => result,
                }
            }
            Expr::Fold(fold) => self.remembered(fold),
        }
    }

    /// The field and the values of one of the arrays of `name`.
    fn row(&self, name: &AllRows, index: &Expr) -> Evaluated<(FieldId, &[i64])> {
        let (index, length) = (self.number(index)?, self.shapes(name).map(<[_]>::len).sum());
        let place = usize::try_from(index).ok().and_then(|index| index.checked_sub(1));
        let found = place.and_then(|place| nth(name.fields.iter().copied().zip(self.shapes(name)), place));
        found
            .map(|(id, shape)| (id, &self.data[id].values[shape.cells()]))
            .ok_or(Undefined::NoElement { index, length })
    }

    fn order(&self, left: &Expr, right: &Expr) -> Evaluated<i128> {
        let lengths = [self.length(left)?.unwrap_or(1), self.length(right)?.unwrap_or(1)];
        for index in 0..lengths[0].min(lengths[1]) {
            self.spend(1)?;
            let order = self.at(left, index)?.cmp(&self.at(right, index)?);
            if order.is_ne() {
                return Ok(order as i128);
            }
        }
        Ok(lengths[0].cmp(&lengths[1]) as i128)
    }

    fn values(&self, name: &AllRows) -> impl Iterator<Item = (FieldId, &[i64])> {
        name.fields.iter().map(|&id| (id, &self.data[id].values[self.marks[id][name.depth].values..]))
    }

    fn shapes(&self, name: &AllRows) -> impl Iterator<Item = &[Shape]> {
        name.fields.iter().map(|&id| &self.data[id].shapes[self.marks[id][name.depth].shapes..])
    }

    /// Where in the collection `of` the element with these `indices` lies.
    pub(crate) fn place(&self, of: &Expr, indices: &[Expr]) -> Evaluated<usize> {
        let dims = match of {
            Expr::Array(id) => self.data[*id].shapes.last().ok_or(Undefined::Empty)?.dims,
            _ => [1, 1, self.length(of)?.unwrap_or(1)],
        };
        let mut place = 0;
        for (index, &length) in indices.iter().zip(&dims[MAX_RANK - indices.len()..]) {
            let index = self.number(index)?;
            if index < 1 || index > length as i128 {
                return Err(Undefined::NoElement { index, length });
            }
            place = place * length + index as usize - 1;
        }
        Ok(place)
    }

    fn remembered(&self, fold: &Fold) -> Evaluated<i128> {
        let Some(slot) = fold.slot.map(|slot| &self.folds[slot]) else {
            return self.fold(fold);
        };
        let (when, value) = slot.get();
        if fold.reads.iter().all(|&id| self.changed[id] <= when) {
            return Ok(value);
        }
        let value = self.fold(fold)?;
        slot.set((self.clock, value));
        Ok(value)
    }

    fn fold(&self, fold: &Fold) -> Evaluated<i128> {
        let length = self.length(&fold.of)?.unwrap_or(1);
        let op = match fold.op {
            FoldOp::Len => return Ok(length as i128),
            FoldOp::Sum if length == 0 => return Ok(0),
            _ if length == 0 => return Err(Undefined::Empty),
            FoldOp::Sum => Op::Add,
            FoldOp::Min => Op::Min,
            FoldOp::Max => Op::Max,
        };
        self.spend(length as u64)?;
        (1..length).try_fold(self.at(&fold.of, 0)?, |so_far, index| op.apply(so_far, self.at(&fold.of, index)?))
    }
}

/// Element `index` of several slices laid end to end, with the label of its slice.
fn nth<'s, T>(slices: impl Iterator<Item = (usize, &'s [T])>, mut index: usize) -> Option<(usize, &'s T)> {
    for (label, slice) in slices {
        match slice.get(index) {
            Some(element) => return Some((label, element)),
            None => index -= slice.len(),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::SourceText;

    #[test]
    fn checking_a_whole_array_for_each_of_its_values_runs_out_of_work() {
        let source = SourceText { origin: "test".into(), text: "A[1000]: 0..1; require A < 2".into() };
        let description = Description::new(source, Vec::new()).unwrap();
        let mut env = Env::new(&description, 1);
        env.column_mut(0).push_array([1, 1, 1_000], [0; 1_000]);
        let mut outcomes = (0..1_000).map(|_| env.first_false(&description.checks[0].condition));
        assert_eq!(outcomes.next(), Some(Ok(None)));
        assert!(outcomes.any(|outcome| outcome == Err(Undefined::TooSlow)));
    }
}
