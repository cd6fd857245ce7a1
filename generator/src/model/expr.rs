//! Expressions, with their names resolved to fields.

use super::{FieldId, Op, Source};

/// An expression is one number or a collection; operators work on each element of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Int(i128),
    /// The latest value of a field without brackets.
    Scalar(FieldId),
    /// The latest values of a field with brackets.
    Array(FieldId),
    /// All the values of a name, seen from outside its `repeat`.
    Values(AllRows),
    /// The length of each array of a name, seen from outside its `repeat`.
    Lengths(AllRows),
    /// One element of a collection, counted from 1.
    Element(Box<Expr>, Vec<Expr>),
    /// One of the arrays of a name, counted from 1: a word of a list of words.
    Row(AllRows, Box<Expr>),
    /// -1, 0 or 1 as one collection comes before another in a dictionary, equals it, or comes after it.
    Order(Box<Expr>, Box<Expr>),
    /// The characters of a word in quotes.
    Text(Vec<char>),
    /// How many values a bag holds.
    Size(FieldId),
    /// Whether a number is in a source; for a collection, whether each element is.
    In(Box<Expr>, Source),
    /// Whether a collection of characters is in a source, as a whole.
    WordIn(Box<Expr>, Source),
    Abs(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    Fold(Box<Fold>),
}

/// What the fields of one name have held since the open block at `depth` began.
/// There are several fields when alternatives of a `oneof` share the name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AllRows {
    pub(crate) fields: Vec<FieldId>,
    pub(crate) depth: usize,
}

/// A collection reduced to one number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fold {
    pub(crate) op: FoldOp,
    pub(crate) of: Expr,
    /// Where the result is remembered until one of `reads` changes, so that `max(A)` in a bound
    /// costs one pass over A, not one for each row.
    pub(crate) slot: Option<usize>,
    pub(crate) reads: Vec<FieldId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FoldOp {
    Sum,
    Len,
    Min,
    Max,
    Gcd,
    /// Whether a way through a grid's odd cells joins all those that are 2 or more.
    Connected,
    /// Whether no value occurs twice.
    Distinct,
    /// Whether no value is less than the one before it.
    Sorted,
}

impl Expr {
    pub(crate) fn binary(op: Op, left: Expr, right: Expr) -> Expr {
        if let (Expr::Int(a), Expr::Int(b)) = (&left, &right)
            && let Ok(value) = op.apply(*a, *b)
        {
            return Expr::Int(value);
        }
        Expr::Binary(op, Box::new(left), Box::new(right))
    }

    pub(crate) fn plus(self, amount: i128) -> Expr {
        Expr::binary(Op::Add, self, Expr::Int(amount))
    }

    pub(crate) fn fold(op: FoldOp, of: Expr, slot: Option<usize>) -> Expr {
        let reads = of.reads();
        Expr::Fold(Box::new(Fold { op, of, slot, reads }))
    }

    pub(crate) fn is_collection(&self) -> bool {
        match self {
            Expr::Array(_) | Expr::Values(_) | Expr::Lengths(_) | Expr::Row(..) | Expr::Text(_) => true,
            Expr::Abs(inner) | Expr::In(inner, _) => inner.is_collection(),
            Expr::Binary(_, left, right) => left.is_collection() || right.is_collection(),
            Expr::Int(_) | Expr::Scalar(_) | Expr::Element(..) | Expr::Order(..) | Expr::Fold(_) => false,
            Expr::Size(_) | Expr::WordIn(..) => false,
        }
    }

    pub(crate) fn is_condition(&self) -> bool {
        matches!(self, Expr::Binary(op, ..) if op.is_comparison() || matches!(op, Op::And | Op::Or))
    }

    /// Calls `visit` on this expression and on each one inside it.
    pub(crate) fn visit<'e>(&'e self, visit: &mut impl FnMut(&'e Expr)) {
        visit(self);
        match self {
            Expr::Element(of, indices) => {
                of.visit(visit);
                indices.iter().for_each(|index| index.visit(visit));
            }
            Expr::Abs(inner) | Expr::Row(_, inner) | Expr::In(inner, _) | Expr::WordIn(inner, _) => inner.visit(visit),
            Expr::Binary(_, left, right) | Expr::Order(left, right) => {
                left.visit(visit);
                right.visit(visit);
            }
            Expr::Fold(fold) => fold.of.visit(visit),
            _ => {}
        }
    }

    /// The fields mentioned, in the order of their declarations.
    pub(crate) fn reads(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.visit(&mut |expr| match expr {
            Expr::Scalar(field) | Expr::Array(field) | Expr::Size(field) => fields.push(*field),
            Expr::In(_, source) | Expr::WordIn(_, source) => fields.extend(source.reads()),
            Expr::Values(name) | Expr::Lengths(name) | Expr::Row(name, _) => fields.extend(&name.fields),
            _ => {}
        });
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// The operands of the element-by-element operators at the top of this expression.
    pub(crate) fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Abs(inner) => inner.operands(),
            Expr::Binary(_, left, right) => [left.operands(), right.operands()].concat(),
            _ => vec![self],
        }
    }

    /// This expression with each of its [`operands`](Self::operands) replaced.
    pub(crate) fn map_operands(&self, replace: &impl Fn(&Expr) -> Expr) -> Expr {
        match self {
            Expr::Abs(inner) => Expr::Abs(Box::new(inner.map_operands(replace))),
            Expr::Binary(op, left, right) => Expr::binary(*op, left.map_operands(replace), right.map_operands(replace)),
            _ => replace(self),
        }
    }

    /// The array and the indices of the last single element that this condition names.
    pub(crate) fn last_element(&self) -> Option<(FieldId, &[Expr])> {
        match self {
            Expr::Element(of, indices) => match **of {
                Expr::Array(id) => Some((id, indices)),
                _ => None,
            },
            Expr::Abs(inner) => inner.last_element(),
            Expr::Binary(_, left, right) if !self.is_collection() => {
                right.last_element().or_else(|| left.last_element())
            }
            _ => None,
        }
    }

    /// The fold, if this is `connected(...)`.
    pub(crate) fn as_connected(&self) -> Option<&Fold> {
        match self {
            Expr::Fold(fold) if fold.op == FoldOp::Connected => Some(fold),
            _ => None,
        }
    }

    /// The first array that this works through element by element.
    pub(crate) fn first_array(&self) -> Option<FieldId> {
        self.operands().into_iter().find_map(|operand| match *operand {
            Expr::Array(id) => Some(id),
            _ => None,
        })
    }

    /// Each way to read this as `sum(term) op limit`.
    pub(crate) fn bounds_on_sums(&self) -> impl Iterator<Item = (&Expr, Op, &Expr)> {
        let readings = match self {
            Expr::Binary(op, left, right) if op.is_comparison() => {
                Some([(left, *op, right), (right, op.mirrored(), left)])
            }
            _ => None,
        };
        readings.into_iter().flatten().filter_map(|(sum, op, limit)| match &**sum {
            Expr::Fold(fold) if fold.op == FoldOp::Sum && !limit.is_collection() => Some((&fold.of, op, &**limit)),
            _ => None,
        })
    }

    /// The field and the two numbers, if this is `scale * field + offset`.
    pub(crate) fn linear(&self) -> Option<Linear> {
        let Expr::Binary(op, left, right) = self else {
            let Expr::Scalar(field) = *self else {
                return None;
            };
            return Some(Linear { field, scale: 1, offset: 0 });
        };
        let (inner, number) = match (op, &**left, &**right) {
            (_, inner, &Expr::Int(number)) | (Op::Add | Op::Mul, &Expr::Int(number), inner) => (inner, number),
            _ => return None,
        };
        let Linear { field, scale, offset } = inner.linear()?;
        let number = i64::try_from(number).ok()?;
        let (scale, offset) = match op {
            Op::Add => (scale, offset.checked_add(number)?),
            Op::Sub => (scale, offset.checked_sub(number)?),
            Op::Mul if number > 0 => (scale.checked_mul(number)?, offset.checked_mul(number)?),
            _ => return None,
        };
        Some(Linear { field, scale, offset })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Linear {
    pub(crate) field: FieldId,
    pub(crate) scale: i64,
    pub(crate) offset: i64,
}
