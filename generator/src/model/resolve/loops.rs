//! Reads a loop of conditions as the `sorted` or `distinct` that it amounts to.
//!
//! `repeat N-1 as i { require x[i] < x[i+1] }` cannot be met by drawing again, and a loop over all
//! pairs cannot even be checked at full size. A loop is shortened only where the meaning stays the same.

use super::{Resolved, Resolver};
use crate::model::{Direction, Expr, FieldId, FoldOp, Key, Kind, Loops, Op, Repeat, Statement};
use crate::syntax;

enum Shortcut {
    Ordered { id: FieldId, direction: Direction, is_strict: bool },
    Distinct(Vec<FieldId>),
}

/// A counter, and how far it counts.
struct Loop {
    counter: Expr,
    count: Expr,
}

/// A comparison between two elements of one field.
struct Pair<'e> {
    id: FieldId,
    op: Op,
    places: [&'e Expr; 2],
}

impl Resolver<'_> {
    pub(super) fn repeat_or_shorten(&mut self, written: &syntax::Repeat) -> Resolved<Vec<Statement>> {
        let (fields, checks) = (self.fields.len(), self.made.checks.len());
        let statements = self.repeat(written)?;
        let found = match &statements[..] {
            [Statement::Repeat(repeat)] if self.loops == Loops::Shortened => self.shortcuts(repeat),
            _ => None,
        };
        let Some(shortcuts) = found.filter(|all| are_compatible(all)) else { return Ok(statements) };
        let count = self.fields[fields].range.hi.clone();
        self.forget_fields(fields);
        self.made.checks.truncate(checks);
        shortcuts.into_iter().for_each(|shortcut| self.take(shortcut, written.header));
        let mut statements = Vec::new();
        if self.estimate(&count).lo < 0 {
            self.require(Expr::binary(Op::Ge, count, Expr::Int(0)), written.header, &mut statements)?;
        }
        Ok(statements)
    }

    fn take(&mut self, shortcut: Shortcut, span: syntax::Span) {
        let fields = match shortcut {
            Shortcut::Distinct(fields) => fields,
            Shortcut::Ordered { id, direction, is_strict } => {
                let is_of_words = self.is_column_of_words(id);
                let field = &mut self.fields[id];
                *if is_of_words { &mut field.word_order } else { &mut field.order } = Some(direction);
                is_strict.then_some(id).into_iter().collect()
            }
        };
        let Some(&first) = fields.first() else { return };
        let is_column = self.fields[first].within != self.within;
        self.fields[first].distinct |= fields.len() == 1 && !self.is_column_of_words(first);
        if is_column {
            let rows = self.fields[first].within[self.within.len()];
            let names: Vec<_> = fields.iter().map(|&id| self.fields[id].name.as_str()).collect();
            let name = Some(names.join(", "));
            self.made.keys.push(Key { name, fields, scope: rows, rows, span });
        }
    }

    fn is_column_of_words(&self, id: FieldId) -> bool {
        self.fields[id].is_array() && self.fields[id].within != self.within
    }

    /// One for each condition inside, if all have one.
    fn shortcuts(&self, repeat: &Repeat) -> Option<Vec<Shortcut>> {
        let (outer, mut all) = (self.as_loop(repeat)?, Vec::new());
        for statement in &repeat.body.statements {
            if let Statement::Repeat(inner) = statement {
                let counts = self.as_loop(inner)?;
                for statement in &inner.body.statements {
                    all.push(self.distinct(&outer, &counts, statement)?);
                }
            } else {
                all.push(self.ordered(&outer, statement)?);
            }
        }
        Some(all)
    }

    fn as_loop(&self, repeat: &Repeat) -> Option<Loop> {
        let count = &self.fields[repeat.row_count].range;
        let counter = Expr::Scalar(repeat.counter.filter(|_| count.exact && !repeat.body.statements.is_empty())?);
        Some(Loop { counter, count: count.hi.clone() })
    }

    /// Splits a `require` at each `or`, into pairs and at most one other condition, which skips places.
    fn split(&self, statement: &Statement) -> Option<(Vec<Pair<'_>>, Option<&Expr>)> {
        let Statement::Require(check) = statement else { return None };
        let (mut pending, mut pairs, mut guard) = (vec![&self.made.checks[*check].condition], Vec::new(), None);
        while let Some(condition) = pending.pop() {
            match (condition, self.pair(condition)) {
                (Expr::Binary(Op::Or, left, right), _) => pending.extend([&**right, &**left]),
                (_, Some(pair)) => pairs.push(pair),
                _ if guard.is_none() => guard = Some(condition),
                _ => return None,
            }
        }
        Some((pairs, guard))
    }

    fn pair<'e>(&self, condition: &'e Expr) -> Option<Pair<'e>> {
        let Expr::Binary(op, left, right) = condition else { return None };
        let [(id, first), (other, second)] = match (&**left, &**right) {
            (Expr::Order(left, right), Expr::Int(0)) => [self.element(left)?, self.element(right)?],
            _ if condition.is_collection() => return None,
            _ => [self.element(left)?, self.element(right)?],
        };
        (id == other && op.is_comparison()).then_some(Pair { id, op: *op, places: [first, second] })
    }

    /// The field and the place, if this is an element of an array here, or of a column of rows here.
    fn element<'e>(&self, expr: &'e Expr) -> Option<(FieldId, &'e Expr)> {
        let field = self.field_behind(expr)?;
        let is_column = matches!(field.within.strip_prefix(&self.within[..]), Some(&[rows]) if self.fields[rows].kind == Kind::RowCount);
        let is_upright =
            field.dims.len() == 1 || field.dims.len() == 2 && field.dims[1].exact && field.dims[1].hi == Expr::Int(1);
        let found = match expr {
            Expr::Row(name, place) if is_column => (name.fields[0], &**place),
            Expr::Element(of, places) => match (&**of, &places[..]) {
                (Expr::Array(id), [place] | [place, Expr::Int(1)]) if is_upright && field.within == self.within => {
                    (*id, place)
                }
                (Expr::Values(name), [place]) if is_column && !field.is_array() => (name.fields[0], place),
                _ => return None,
            },
            _ => return None,
        };
        let is_free = field.form.is_by_value() || matches!(expr, Expr::Row(..));
        (is_free && field.kind != Kind::Vertex && field.is_printed()).then_some(found)
    }

    /// How many elements the array or the column has.
    fn length_of(&self, id: FieldId) -> Expr {
        let field = &self.fields[id];
        match field.within.get(self.within.len()).map_or_else(|| &field.dims[0], |&rows| &self.fields[rows].range) {
            count if count.exact => count.hi.clone(),
            _ => Expr::fold(FoldOp::Len, Expr::Array(id), None),
        }
    }

    /// `a - b`, if that is a constant.
    fn offset(&self, a: &Expr, b: &Expr) -> Option<i128> {
        let (mut pending, mut terms, mut constant) = (vec![(a.clone(), 1), (b.clone(), -1)], Vec::new(), 0_i128);
        while let Some((expr, sign)) = pending.pop() {
            let term = match expr {
                Expr::Int(value) => {
                    constant = constant.checked_add(value.checked_mul(sign)?)?;
                    continue;
                }
                Expr::Binary(op @ (Op::Add | Op::Sub), left, right) => {
                    pending.extend([(*left, sign), (*right, if op == Op::Add { sign } else { -sign })]);
                    continue;
                }
                Expr::Fold(fold) if fold.op == FoldOp::Len => {
                    let any_element = Expr::Element(Box::new(fold.of.clone()), vec![Expr::Int(1)]);
                    match self.length_of(self.element(&any_element)?.0) {
                        Expr::Fold(length) if length.slot.is_none() => Expr::Fold(length),
                        length => {
                            pending.push((length, sign));
                            continue;
                        }
                    }
                }
                other => other,
            };
            terms.push((term, sign));
        }
        let cancels = |(term, _): &(Expr, i128)| {
            terms.iter().filter(|(other, _)| other == term).map(|(_, sign)| sign).sum::<i128>() == 0
        };
        terms.iter().all(cancels).then_some(constant)
    }

    /// The operator, if `guard` compares `a` with `b`.
    fn comparing(&self, guard: &Expr, a: &Expr, b: &Expr) -> Option<Op> {
        let Expr::Binary(op, left, right) = guard else { return None };
        let are = |left, right| self.offset(left, a) == Some(0) && self.offset(right, b) == Some(0);
        are(left, right).then_some(*op).or(are(right, left).then(|| op.mirrored()))
    }

    /// A comparison of each element with the next.
    fn ordered(&self, Loop { counter, count }: &Loop, statement: &Statement) -> Option<Shortcut> {
        let (pairs, guard) = self.split(statement)?;
        let [Pair { id, op, places: [left, right] }] = pairs[..] else { return None };
        let (earlier, op) = match self.offset(right, left)? {
            1 => (left, op),
            -1 => (right, op.mirrored()),
            _ => return None,
        };
        let skips =
            |end: &Expr| i128::from(guard.and_then(|guard| self.comparing(guard, counter, end)) == Some(Op::Eq));
        let (first, last, shift) = (skips(&Expr::Int(1)), skips(count), self.offset(earlier, counter)?);
        let covers_all = first + last == i128::from(guard.is_some())
            && shift == -first
            && self.offset(count, &self.length_of(id))? == last - shift - 1;
        let direction = match op {
            Op::Lt | Op::Le => Direction::Up,
            Op::Gt | Op::Ge => Direction::Down,
            _ => return None,
        };
        let field = &self.fields[id];
        // `sorted` goes by the order of an alphabet, and a comparison by that of the characters' codes.
        let (own, is_alike) = if self.is_column_of_words(id) {
            (field.word_order, true)
        } else {
            (field.order, field.alphabet.is_sorted())
        };
        (covers_all && is_alike && own.is_none_or(|own| own == direction)).then_some(Shortcut::Ordered {
            id,
            direction,
            is_strict: matches!(op, Op::Lt | Op::Gt),
        })
    }

    /// Some field differs, for every two places.
    fn distinct(&self, outer: &Loop, inner: &Loop, statement: &Statement) -> Option<Shortcut> {
        let (pairs, guard) = self.split(statement)?;
        let (i, j, first) = (&outer.counter, &inner.counter, pairs.first()?.id);
        let length = self.length_of(first);
        let is = |a: &Expr, b: &Expr| self.offset(a, b) == Some(0);
        let all_at = |a: &Expr, b: &Expr| {
            pairs
                .iter()
                .all(|&Pair { op, places: [p, q], .. }| op == Op::Ne && (is(p, a) && is(q, b) || is(p, b) && is(q, a)))
        };
        let covers_all = match (self.offset(&outer.count, &length)?, guard) {
            (0, Some(guard)) => {
                let skipped = self.comparing(guard, i, j)?;
                let is_square = is(&inner.count, &length) && matches!(skipped, Op::Eq | Op::Le | Op::Ge);
                all_at(i, j) && (is_square || is(&inner.count, i) && skipped == Op::Eq)
            }
            (0, None) if all_at(i, j) => is(&inner.count, &i.clone().plus(-1)),
            (-1, None) if all_at(&i.clone().plus(1), j) => is(&inner.count, i),
            (0 | -1, None) => {
                all_at(i, &Expr::binary(Op::Add, i.clone(), j.clone()))
                    && is(&inner.count, &Expr::binary(Op::Sub, length.clone(), i.clone()))
            }
            _ => false,
        };
        let mut fields: Vec<_> = pairs.iter().map(|pair| pair.id).collect();
        fields.sort_unstable();
        fields.dedup();
        let rows = &self.fields[first].within;
        let are_in_one_row = *rows != self.within && fields.iter().all(|&id| self.fields[id].within == *rows);
        (covers_all && (fields.len() == 1 || are_in_one_row)).then_some(Shortcut::Distinct(fields))
    }
}

/// Whether no field is to run both up and down.
fn are_compatible(shortcuts: &[Shortcut]) -> bool {
    let orders = shortcuts.iter().filter_map(|shortcut| match shortcut {
        Shortcut::Ordered { id, direction, .. } => Some((id, direction)),
        Shortcut::Distinct(_) => None,
    });
    orders.clone().all(|(id, direction)| orders.clone().all(|(other, way)| other != id || way == direction))
}
