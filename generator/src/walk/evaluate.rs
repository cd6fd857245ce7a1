//! The values of expressions over an input so far.

use super::env::Evaluated;
use super::{Env, overflow};
use crate::forms::big;
use crate::forms::cells::Board;
use crate::model::{AllRows, Expr, FieldId, Fold, FoldOp, Form, MAX_RANK, Op, Undefined};

impl Env<'_> {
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
            Expr::Array(id) => Some(self.column(*id).latest().len()),
            Expr::Values(name) => Some(self.values(name).map(|(_, values)| values.len()).sum()),
            Expr::Lengths(name) => Some(self.shapes(name).map(<[_]>::len).sum()),
            Expr::Row(name, index) => Some(self.row(name, index)?.1.len()),
            Expr::Text(letters) => Some(letters.len()),
            Expr::Abs(inner) | Expr::In(inner, _) => self.length(inner)?,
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
            Expr::Scalar(id) => self.column(*id).values.last().map(|&held| fields[*id].meaning(held)).ok_or(missing),
            Expr::Array(id) => {
                self.column(*id).latest().get(index).map(|&held| fields[*id].meaning(held)).ok_or(missing)
            }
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
            Expr::Text(letters) => letters.get(index).map(|&letter| u32::from(letter).into()).ok_or(missing),
            Expr::Size(id) => Ok(self.state.bag(*id).size() as i128),
            Expr::In(item, source) => {
                let item = i64::try_from(self.at(item, index)?);
                self.look_in(source, |bag| item.is_ok_and(|item| bag.contains(&[item])).into())
            }
            Expr::WordIn(word, source) => {
                let word = self.elements(word)?;
                self.look_in(source, |bag| bag.contains(&word).into())
            }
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
            .map(|(id, shape)| (id, &self.column(id).values[shape.cells()]))
            .ok_or(Undefined::NoElement { index, length })
    }

    fn order(&self, left: &Expr, right: &Expr) -> Evaluated<i128> {
        let is_big = |side: &Expr| match side {
            Expr::Array(id) => matches!(self.description.fields[*id].form, Form::Big(_)),
            Expr::Row(name, _) => matches!(self.description.fields[name.fields[0]].form, Form::Big(_)),
            _ => false,
        };
        if is_big(left) || is_big(right) {
            let digits =
                |side| self.elements(side).map(|codes| Vec::from_iter(codes.into_iter().map(|code| code as u8)));
            return Ok(big::compare(&digits(left)?, &digits(right)?) as i128);
        }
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

    /// Where in the collection `of` the element with these `indices` lies.
    pub(crate) fn place(&self, of: &Expr, indices: &[Expr]) -> Evaluated<usize> {
        let dims = match of {
            Expr::Array(id) => self.column(*id).shapes.last().ok_or(Undefined::Empty)?.dims,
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

    /// The field, and the place in its column, of the one element that `expr` names.
    pub(crate) fn locate(&self, expr: &Expr) -> Option<(FieldId, usize)> {
        let Expr::Element(of, indices) = expr else { return None };
        let (id, from_end) = match &**of {
            Expr::Array(id) => (*id, self.column(*id).latest().len()),
            Expr::Values(name) if name.fields.len() == 1 => (name.fields[0], self.length(of).ok()??),
            Expr::Row(name, row) if name.fields.len() == 1 => {
                let shape = self.shapes(name).next()?.get(usize::try_from(self.number(row).ok()? - 1).ok()?)?;
                (name.fields[0], self.column(name.fields[0]).values.len() - shape.start)
            }
            _ => return None,
        };
        Some((id, self.column(id).values.len() - from_end + self.place(of, indices).ok()?))
    }

    fn remembered(&self, fold: &Fold) -> Evaluated<i128> {
        let Some(slot) = fold.slot.map(|slot| &self.folds[slot]) else {
            return self.fold(fold);
        };
        let (when, value) = slot.get();
        if self.is_unchanged_since(when, &fold.reads) {
            return Ok(value);
        }
        let value = self.fold(fold)?;
        slot.set((self.clock(), value));
        Ok(value)
    }

    fn fold(&self, fold: &Fold) -> Evaluated<i128> {
        let length = self.length(&fold.of)?.unwrap_or(1);
        let op = match fold.op {
            FoldOp::Len => return Ok(length as i128),
            FoldOp::Connected => return Ok(self.cells_apart(fold)?.is_none().into()),
            FoldOp::Distinct | FoldOp::Sorted => {
                self.spend(length as u64)?;
                let mut values = (0..length).map(|index| self.at(&fold.of, index)).collect::<Evaluated<Vec<_>>>()?;
                if fold.op == FoldOp::Sorted {
                    return Ok(values.is_sorted().into());
                }
                values.sort_unstable();
                return Ok(values.is_sorted_by(|a, b| a < b).into());
            }
            FoldOp::Sum | FoldOp::Gcd if length == 0 => return Ok(0),
            _ if length == 0 => return Err(Undefined::Empty),
            FoldOp::Sum => Op::Add,
            FoldOp::Min => Op::Min,
            FoldOp::Max => Op::Max,
            FoldOp::Gcd => Op::Gcd,
        };
        self.spend(length as u64)?;
        let first = self.at(&fold.of, 0)?;
        (usize::from(op != Op::Gcd)..length)
            .try_fold(first, |so_far, index| op.apply(so_far, self.at(&fold.of, index)?))
    }

    /// The board of a `connected`, which of its cells are open, and which must be joined.
    pub(crate) fn cells(&self, connected: &Fold) -> Evaluated<(Board, Vec<bool>, Vec<bool>)> {
        let shape = connected.of.first_array().and_then(|id| self.column(id).shapes.last());
        let [_, rows, columns] = shape.ok_or(Undefined::Empty)?.dims;
        let (is_open, is_wanted) =
            self.elements(&connected.of)?.into_iter().map(|cell| (cell % 2 == 1, cell >= 2)).unzip();
        Ok((Board { rows, columns }, is_open, is_wanted))
    }

    pub(super) fn cells_apart(&self, connected: &Fold) -> Evaluated<Option<[usize; 2]>> {
        self.cells(connected).map(|(board, is_open, is_wanted)| board.apart(&is_open, &is_wanted))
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
    use crate::model::{Description, Loops};
    use crate::syntax::SourceText;

    #[test]
    fn checking_a_whole_array_for_each_of_its_values_runs_out_of_work() {
        let source = SourceText { origin: "test".into(), text: "A[1000]: 0..1; require A < 2".into() };
        let description = Description::new(source, Vec::new(), Loops::AsWritten).unwrap();
        let mut env = Env::new(&description, 1);
        env.column_mut(0).push_array([1, 1, 1_000], [0; 1_000]);
        let mut outcomes = (0..1_000).map(|_| env.first_false(&description.checks[0].condition));
        assert_eq!(outcomes.next(), Some(Ok(None)));
        assert!(outcomes.any(|outcome| outcome == Err(Undefined::TooSlow)));
    }
}
