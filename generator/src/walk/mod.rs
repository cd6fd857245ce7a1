//! The one interpreter of descriptions.
//!
//! It goes through the statements, asks a [`Supplier`] for each field, and enforces every rule.
//! The generator, the reader and the shrinker are suppliers, so they agree on what is valid.

mod env;
mod graph;
mod overflow;
mod rules;
mod supplier;

pub(crate) use env::Env;
pub(crate) use graph::Components;
pub(crate) use rules::element_name;
pub(crate) use supplier::{Bounds, Request, Supplier, Violation, Walked};

use std::collections::BTreeSet;

use crate::model::{Block, Expr, FieldId, Item, MAX_RANK, MAX_VALUES, OneOf, Range, Repeat, Statement, Undefined};
use crate::syntax::Span;

/// The work allowed for checking values that are given. It is several times the generator's, so that
/// whatever is generated can be read.
pub(crate) const CHECKING_WORK_PER_VALUE: u64 = 125;

/// Builds one whole input in `env`.
pub(crate) fn walk(env: &mut Env, supplier: &mut impl Supplier) -> Walked {
    let body = &env.description.body;
    Walker { env, supplier, size: 0, check_rows: 0 }.block(body, None)
}

struct Walker<'w, 'd, S> {
    env: &'w mut Env<'d>,
    supplier: &'w mut S,
    size: u64,
    /// The rows so far of loops that only hold conditions.
    check_rows: u64,
}

impl<S: Supplier> Walker<'_, '_, S> {
    /// One pass through `block`, which is forgotten if it fails.
    fn block(&mut self, block: &Block, counter: Option<(FieldId, i64)>) -> Walked {
        let size = self.size;
        self.env.enter(block);
        if let Some((id, row)) = counter {
            self.env.column_mut(id).values.push(row);
        }
        let walked = block.statements.iter().try_for_each(|statement| match statement {
            Statement::Line(items) => self.line(items),
            Statement::Require(check) => self.check(*check),
            Statement::Repeat(repeat) => self.repeat(repeat),
            Statement::OneOf(one_of) => self.one_of(one_of),
        });
        if walked.is_err() {
            self.env.undo(block);
            self.size = size;
        }
        walked
    }

    fn line(&mut self, items: &[Item]) -> Walked {
        for item in items {
            match item {
                Item::Word(word) => self.supplier.word(word)?,
                Item::Field(id) => self.field(*id)?,
            }
        }
        self.supplier.end_line()
    }

    fn field(&mut self, id: FieldId) -> Walked {
        let field = &self.env.description.fields[id];
        let request = self.request(id)?;
        self.supplier.field(&request, self.env)?;
        self.grow(self.env.column(id).latest().len() as u64, field.span)?;
        if field.distinct || field.sorted {
            rules::order(field, self.env.column(id))?;
        }
        field.checks.iter().try_for_each(|&check| self.check(check))
    }

    fn check(&mut self, id: usize) -> Walked {
        rules::check(self.env, id).or_else(|violation| {
            let condition = &self.env.description.checks[id].condition;
            if self.supplier.repair(condition, self.env) { rules::check(self.env, id) } else { Err(violation) }
        })
    }

    fn request(&self, id: FieldId) -> Walked<Request> {
        let field = &self.env.description.fields[id];
        let mut dims = [1; MAX_RANK];
        let mut length = Bounds { lo: 1, hi: 1 };
        let (mut extent, mut cells) = (1_i64, 1);
        for (dim, range) in dims[MAX_RANK - field.dims.len()..].iter_mut().zip(&field.dims) {
            length = self.count(range, field.span)?;
            // Lines without values count toward the limit too.
            extent = extent.saturating_mul(length.lo.max(1));
            if extent as u64 > MAX_VALUES {
                return Err(Violation::too_large(field.span));
            }
            (*dim, cells) = (length.lo as usize, cells * length.lo);
        }
        let range = self.bounds(&field.range, field.span)?;
        let available = i128::from(range.hi) - i128::from(range.lo) + 1;
        if available < 1 || field.distinct {
            let Bounds { lo, hi } = range;
            if i128::from(cells) > available.max(0) {
                let what = if field.distinct { format!("{cells} distinct values") } else { "a value".to_owned() };
                return Err(Violation::new(
                    field.span,
                    format!("{} needs {what}, but its range is {lo}..{hi}", field.name),
                ));
            }
            length.hi = length.nearest(available);
        }
        Ok(Request { id, range, dims, length })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Walked {
        let rows = &self.env.description.fields[repeat.row_count];
        let count = self.count(&rows.range, rows.span)?;
        let only_checks = repeat.body.only_checks();
        if only_checks {
            self.check_rows = self.check_rows.saturating_add(count.lo as u64);
            if self.check_rows > MAX_VALUES {
                return Err(Violation::undefined(self.env, rows.span, Undefined::TooSlow));
            }
        } else if count.lo as u64 > MAX_VALUES {
            return Err(Violation::too_large(rows.span));
        }
        self.supplier.begin_rows(repeat, count, self.env)?;
        let mut positions = Vec::new();
        let mut done = 0;
        while self.supplier.another_row(repeat, done, count, self.env) {
            done += 1;
            let size = self.size;
            self.row(repeat, done)?;
            self.grow(u64::from(self.size == size), rows.span)?;
            if only_checks {
                self.size = size;
            }
            if repeat.graph.is_some() {
                positions.push(self.supplier.position());
            }
        }
        self.env.column_mut(repeat.row_count).values.push(done);
        match &repeat.graph {
            Some(rules) => graph::check(self.env, rules, rows.span, &positions),
            None => Ok(()),
        }
    }

    fn row(&mut self, repeat: &Repeat, row: i64) -> Walked {
        let mut failures = 0;
        loop {
            let work = self.env.work();
            let Err(violation) = self.block(&repeat.body, repeat.counter.map(|id| (id, row))) else {
                return Ok(());
            };
            failures += 1;
            if violation.fatal || !self.supplier.retry_row(repeat, failures, self.env.work() - work) {
                return Err(violation);
            }
        }
    }

    /// Takes the first alternative that works, or reports the one that came furthest.
    fn one_of(&mut self, one_of: &OneOf) -> Walked {
        let mut furthest: Option<Violation> = None;
        let mut failures = 0;
        while let Some(chosen) = self.supplier.alternative(one_of, failures, self.env) {
            let Err(mut violation) = self.block(&one_of.alternatives[chosen], None) else {
                self.env.column_mut(one_of.choice).values.push(chosen as i64);
                return Ok(());
            };
            violation.position.get_or_insert(self.supplier.position());
            if violation.fatal {
                return Err(violation);
            }
            furthest = furthest.filter(|earlier| earlier.position >= violation.position).or(Some(violation));
            failures += 1;
        }
        Err(furthest.unwrap_or_else(|| {
            let words: BTreeSet<_> = one_of.alternatives.iter().filter_map(Block::first_word).collect();
            let span = self.env.description.fields[one_of.choice].span;
            Violation::new(span, format!("expected a line that starts with `{}`", Vec::from_iter(words).join("` or `")))
        }))
    }

    fn grow(&mut self, values: u64, span: Span) -> Walked {
        self.size += values;
        if self.size > MAX_VALUES {
            // A `require` still to come may rule this input out anyway.
            return Err(Violation { fatal: false, ..Violation::too_large(span) });
        }
        self.env.allow_work_for(values);
        self.env.spend(values + 1).map_err(|cause| Violation::undefined(self.env, span, cause))
    }

    fn count(&self, range: &Range, span: Span) -> Walked<Bounds> {
        let Bounds { lo, hi } = self.bounds(range, span)?;
        if hi < lo.max(0) {
            let count = if range.exact { hi.to_string() } else { format!("{lo}..{hi}") };
            let clause = self.env.description.source.quote(span);
            return Err(Violation::new(span, format!("`{clause}` has the impossible count {count}")));
        }
        Ok(Bounds { lo: lo.max(0), hi })
    }

    fn bounds(&self, range: &Range, span: Span) -> Walked<Bounds> {
        Ok(Bounds { lo: bound(self.env, &range.lo, span)?, hi: bound(self.env, &range.hi, span)? })
    }
}

/// The value of a bound, which must fit in 64 bits.
pub(crate) fn bound(env: &Env, expr: &Expr, span: Span) -> Walked<i64> {
    let value = env.number(expr).and_then(|value| i64::try_from(value).map_err(|_| Undefined::Overflow));
    value.map_err(|cause| Violation::undefined(env, span, cause))
}
