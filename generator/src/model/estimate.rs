//! Interval arithmetic: what an expression can be before all of its fields are known.

use super::{AllRows, Expr, Field, FieldId, Fold, FoldOp, Kind, MAX_VALUES, Op};

/// The numbers from `lo` to `hi`; arithmetic saturates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) lo: i128,
    pub(crate) hi: i128,
}

impl Interval {
    pub(crate) const ANY: Interval = Interval { lo: -i128::MAX, hi: i128::MAX };

    pub(crate) fn point(value: i128) -> Interval {
        Interval { lo: value, hi: value }
    }

    /// The numbers `x` for which `x op limit` holds; for `!=`, any.
    pub(crate) fn satisfying(op: Op, limit: i128) -> Interval {
        let Interval { lo, hi } = Interval::ANY;
        match op {
            Op::Eq => Interval::point(limit),
            Op::Le => Interval { lo, hi: limit },
            Op::Lt => Interval { lo, hi: limit.saturating_sub(1) },
            Op::Ge => Interval { lo: limit, hi },
            Op::Gt => Interval { lo: limit.saturating_add(1), hi },
            _ => Interval::ANY,
        }
    }

    /// How far this lies above (positive) or below (negative) `wanted`; zero if they meet.
    pub(crate) fn gap(self, wanted: Interval) -> i128 {
        if self.lo > wanted.hi { self.lo.saturating_sub(wanted.hi) } else { self.hi.saturating_sub(wanted.lo).min(0) }
    }

    pub(crate) fn is_false(self) -> bool {
        self == Interval::point(0)
    }

    fn is_true(self) -> bool {
        self.lo > 0 || self.hi < 0
    }

    fn truth(always: bool, never: bool) -> Interval {
        Interval { lo: (always && !never).into(), hi: (!never).into() }
    }

    fn union(self, other: Interval) -> Interval {
        Interval { lo: self.lo.min(other.lo), hi: self.hi.max(other.hi) }
    }

    pub(crate) fn magnitude(self) -> Interval {
        let Interval { lo, hi } = self;
        Interval { lo: lo.max(hi.saturating_neg()).max(0), hi: hi.max(lo.saturating_neg()) }
    }

    fn counted(self) -> Interval {
        Interval { lo: self.lo.max(0), hi: self.hi.max(0) }
    }

    /// The span of `f` over the four corners, for an `f` that is monotonic in each argument.
    fn corners(self, other: Interval, f: impl Fn(i128, i128) -> i128) -> Interval {
        let edge = |a| Interval::point(f(a, other.lo)).union(Interval::point(f(a, other.hi)));
        edge(self.lo).union(edge(self.hi))
    }

    pub(crate) fn apply(self, op: Op, other: Interval) -> Interval {
        let (a, b) = (self, other);
        if a.lo == a.hi
            && b.lo == b.hi
            && let Ok(value) = op.apply(a.lo, b.lo)
        {
            return Interval::point(value);
        }
        let apart = a.hi < b.lo || b.hi < a.lo;
        match op {
            Op::Add => a.corners(b, i128::saturating_add),
            Op::Sub => a.corners(b, i128::saturating_sub),
            Op::Mul => a.corners(b, i128::saturating_mul),
            Op::Div if b.lo > 0 => a.corners(b, i128::div_euclid),
            Op::Rem if b.lo > 0 => Interval { lo: 0, hi: b.hi - 1 },
            Op::Pow if a.lo > 0 => a.corners(b, |base, power| base.saturating_pow(power.clamp(0, 127) as u32)),
            Op::Div | Op::Rem | Op::Pow => Interval::ANY,
            Op::Min => a.corners(b, i128::min),
            Op::Max => a.corners(b, i128::max),
            Op::Gcd => Interval { lo: 0, hi: a.magnitude().hi.max(b.magnitude().hi) },
            Op::Eq => Interval::truth(false, apart),
            Op::Ne => Interval::truth(apart, false),
            Op::Lt => Interval::truth(a.hi < b.lo, a.lo >= b.hi),
            Op::Le => Interval::truth(a.hi <= b.lo, a.lo > b.hi),
            Op::Gt | Op::Ge => b.apply(op.mirrored(), a),
            Op::And => Interval::truth(a.is_true() && b.is_true(), a.is_false() || b.is_false()),
            Op::Or => Interval::truth(a.is_true() || b.is_true(), a.is_false() && b.is_false()),
        }
    }
}

/// For each field, the values that it can hold and how many it holds at a time.
/// The value of a choice is how often one alternative is taken, and that of a bag its size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Estimates {
    pub(crate) values: Vec<Interval>,
    pub(crate) lengths: Vec<Interval>,
}

impl Estimates {
    /// Adds the estimate of the last of `fields`.
    pub(crate) fn extend(&mut self, fields: &[Field]) {
        self.values.push(Interval::ANY);
        self.lengths.push(Interval::ANY);
        self.update(fields, fields.len() - 1);
    }

    /// Estimates a field from the estimates of those before it.
    pub(crate) fn update(&mut self, fields: &[Field], id: FieldId) {
        let field = &fields[id];
        let between = |lo, hi| {
            let fit = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into());
            let lo = fit(self.of(fields, lo).lo);
            Interval { lo, hi: fit(self.of(fields, hi).hi).max(lo) }
        };
        let dims = field.dims.iter().map(|dim| between(&dim.lo, &dim.hi).counted());
        let length = dims.fold(Interval::point(1), |cells, dim| cells.apply(Op::Mul, dim));
        let letters = field.alphabet.iter().map(|&letter| Interval::point(u32::from(letter).into()));
        let value = match field.kind {
            Kind::Choice => Interval { lo: 0, hi: 1 },
            Kind::Bag => Interval { lo: 0, hi: MAX_VALUES.into() },
            Kind::RowCount => between(&field.range.lo, &field.range.hi).counted(),
            _ => letters.reduce(Interval::union).unwrap_or_else(|| between(&field.range.lo, &field.range.hi)),
        };
        (self.values[id], self.lengths[id]) = (value, length);
    }

    /// What `expr`, or each of its elements, can be.
    pub(crate) fn of(&self, fields: &[Field], expr: &Expr) -> Interval {
        let any_of = |table: &[Interval], name: &AllRows| {
            name.fields.iter().map(|&id| table[id]).reduce(Interval::union).unwrap_or(Interval::ANY)
        };
        match expr {
            Expr::Int(value) => Interval::point(*value),
            Expr::Scalar(id) | Expr::Array(id) => self.values[*id],
            Expr::Values(name) | Expr::Row(name, _) => any_of(&self.values, name),
            Expr::Order(..) => Interval { lo: -1, hi: 1 },
            Expr::Lengths(name) => any_of(&self.lengths, name),
            Expr::Element(of, _) => self.of(fields, of),
            Expr::Abs(inner) => self.of(fields, inner).magnitude(),
            Expr::Text(_) => Interval::ANY,
            Expr::Size(id) => self.values[*id],
            Expr::In(..) | Expr::WordIn(..) => Interval { lo: 0, hi: 1 },
            Expr::Binary(op, left, right) => self.of(fields, left).apply(*op, self.of(fields, right)),
            Expr::Fold(fold) => self.fold(fields, fold),
        }
    }

    fn fold(&self, fields: &[Field], fold: &Fold) -> Interval {
        let count = || self.count(fields, &fold.of).unwrap_or(Interval::point(1));
        match fold.op {
            FoldOp::Len => count(),
            FoldOp::Sum => count().apply(Op::Mul, self.of(fields, &fold.of)),
            FoldOp::Min | FoldOp::Max => self.of(fields, &fold.of),
            FoldOp::Gcd => Interval { lo: 0, ..self.of(fields, &fold.of).magnitude() },
            FoldOp::Connected | FoldOp::Distinct | FoldOp::Sorted => Interval { lo: 0, hi: 1 },
        }
    }

    /// How many elements `expr` can have, if it is a collection.
    pub(crate) fn count(&self, fields: &[Field], expr: &Expr) -> Option<Interval> {
        let total = |name: &AllRows, each: &dyn Fn(FieldId) -> Interval| {
            let of_field = |&id: &FieldId| {
                let blocks = fields[id].within.iter().skip(name.depth);
                blocks.fold(each(id), |count, &rows| count.apply(Op::Mul, self.values[rows]))
            };
            name.fields.iter().map(of_field).reduce(|sum, count| sum.apply(Op::Add, count))
        };
        match expr {
            Expr::Array(id) => Some(self.lengths[*id]),
            Expr::Values(name) => total(name, &|id| self.lengths[id]),
            Expr::Row(name, _) => name.fields.iter().map(|&id| self.lengths[id]).reduce(Interval::union),
            Expr::Lengths(name) => total(name, &|_| Interval::point(1)),
            Expr::Text(letters) => Some(Interval::point(letters.len() as i128)),
            Expr::Abs(inner) | Expr::In(inner, _) => self.count(fields, inner),
            Expr::Binary(_, left, right) => self.count(fields, left).or_else(|| self.count(fields, right)),
            _ => None,
        }
    }
}
