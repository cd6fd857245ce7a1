//! The one interpreter of descriptions.
//!
//! It goes through the statements, asks a [`Supplier`] for each field, and enforces every rule.
//! The generator, the reader and the shrinker are suppliers, so they agree on what is valid.

mod data;
mod env;
mod graph;
mod rules;

pub(crate) use data::{Column, Cursor, Data, Dims, Shape};
pub(crate) use env::Env;
pub(crate) use graph::Components;
pub(crate) use rules::element_name;

use std::collections::BTreeSet;

use crate::lang::{
    Block, Expr, FieldId, Item, MAX_RANK, MAX_VALUES, OneOf, Range, Repeat, Span, Statement,
    Undefined,
};

/// An evaluated range, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) lo: i64,
    pub(crate) hi: i64,
}

impl Bounds {
    /// The distance between the ends.
    pub(crate) fn width(self) -> u64 {
        self.hi.abs_diff(self.lo)
    }

    pub(crate) fn contains(self, value: i64) -> bool {
        self.lo <= value && value <= self.hi
    }

    /// The allowed value nearest to `value`.
    pub(crate) fn nearest(self, value: impl Into<i128>) -> i64 {
        value.into().min(self.hi.into()).max(self.lo.into()) as i64
    }
}

/// What a field may hold at one place in the input.
pub(crate) struct Request {
    pub(crate) id: FieldId,
    /// Empty only where the field may hold no values.
    pub(crate) range: Bounds,
    /// The dimensions, with the last at its least.
    pub(crate) dims: Dims,
    /// The lengths that the last dimension may have.
    pub(crate) length: Bounds,
}

impl Request {
    pub(crate) fn dims_with_length(&self, length: usize) -> Dims {
        [self.dims[0], self.dims[1], length]
    }
}

/// A broken rule.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) message: String,
    /// The part of the description that states the rule.
    pub(crate) span: Span,
    /// Where in the input it broke, if not where the supplier stands now.
    pub(crate) position: Option<usize>,
    /// The description is at fault, so other values are not worth trying.
    pub(crate) fatal: bool,
}

pub(crate) type Walked<T = ()> = Result<T, Fault>;

impl Fault {
    pub(crate) fn new(span: Span, message: String) -> Fault {
        Fault {
            message,
            span,
            position: None,
            fatal: false,
        }
    }

    pub(crate) fn too_large(span: Span) -> Fault {
        let message = format!("the input would pass the limit of {MAX_VALUES} values");
        Fault {
            fatal: true,
            ..Fault::new(span, message)
        }
    }

    fn undefined(env: &Env, span: Span, cause: Undefined) -> Fault {
        let message = format!("`{}` {cause}", env.description.source.quote(span));
        Fault {
            fatal: matches!(cause, Undefined::Overflow | Undefined::TooSlow),
            ..Fault::new(span, message)
        }
    }
}

/// Where the values of an input come from.
pub(crate) trait Supplier {
    /// Appends one value, or one array, within the request to the field's column.
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked;

    fn begin_rows(&mut self, _repeat: &Repeat, _count: Bounds, _env: &Env) -> Walked {
        Ok(())
    }

    /// Whether a row follows the `done` that are complete.
    fn another_row(&mut self, repeat: &Repeat, done: i64, count: Bounds, env: &Env) -> bool;

    /// Whether to try a row again that took `work` and has now failed `failures` times.
    fn retry_row(&mut self, _repeat: &Repeat, _failures: usize, _work: u64) -> bool {
        false
    }

    /// The alternative to try after `failures` have failed, if any.
    fn alternative(&mut self, one_of: &OneOf, failures: usize, env: &Env) -> Option<usize>;

    /// Whether it has changed something so that `condition` may now hold.
    fn mend(&mut self, _condition: &Expr, _env: &mut Env) -> bool {
        false
    }

    fn word(&mut self, _word: &str) -> Walked {
        Ok(())
    }

    fn end_line(&mut self) -> Walked {
        Ok(())
    }

    /// How far into its text the supplier has come.
    fn position(&self) -> usize {
        0
    }
}

/// Builds one whole input in `env`.
pub(crate) fn walk(env: &mut Env, supplier: &mut impl Supplier) -> Walked {
    let body = &env.description.body;
    Walker {
        env,
        supplier,
        size: 0,
    }
    .block(body, None)
}

struct Walker<'w, 'd, S> {
    env: &'w mut Env<'d>,
    supplier: &'w mut S,
    size: u64,
}

impl<S: Supplier> Walker<'_, '_, S> {
    /// One pass through `block`, which is forgotten if it fails.
    fn block(&mut self, block: &Block, counter: Option<(FieldId, i64)>) -> Walked {
        let size = self.size;
        self.env.enter(block);
        if let Some((id, row)) = counter {
            self.env.column_mut(id).values.push(row);
        }
        let walked = block
            .statements
            .iter()
            .try_for_each(|statement| match statement {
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
        rules::check(self.env, id).or_else(|fault| {
            let condition = &self.env.description.checks[id].condition;
            if self.supplier.mend(condition, self.env) {
                rules::check(self.env, id)
            } else {
                Err(fault)
            }
        })
    }

    fn request(&self, id: FieldId) -> Walked<Request> {
        let field = &self.env.description.fields[id];
        let mut dims = [1; MAX_RANK];
        let mut length = Bounds { lo: 1, hi: 1 };
        let (mut extent, mut cells) = (1_i64, 1);
        for (dim, range) in dims[MAX_RANK - field.dims.len()..]
            .iter_mut()
            .zip(&field.dims)
        {
            length = self.count(range, field.span)?;
            // Lines without values count toward the limit too.
            extent = extent.saturating_mul(length.lo.max(1));
            if extent as u64 > MAX_VALUES {
                return Err(Fault::too_large(field.span));
            }
            (*dim, cells) = (length.lo as usize, cells * length.lo);
        }
        let range = self.bounds(&field.range, field.span)?;
        let available = i128::from(range.hi) - i128::from(range.lo) + 1;
        if available < 1 || field.distinct {
            let Bounds { lo, hi } = range;
            if i128::from(cells) > available.max(0) {
                let what = if field.distinct {
                    format!("{cells} distinct values")
                } else {
                    "a value".to_owned()
                };
                return Err(Fault::new(
                    field.span,
                    format!("{} needs {what}, but its range is {lo}..{hi}", field.name),
                ));
            }
            length.hi = length.nearest(available);
        }
        Ok(Request {
            id,
            range,
            dims,
            length,
        })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Walked {
        let tally = &self.env.description.fields[repeat.tally];
        let count = self.count(&tally.range, tally.span)?;
        if count.lo as u64 > MAX_VALUES {
            return Err(Fault::too_large(tally.span));
        }
        self.supplier.begin_rows(repeat, count, self.env)?;
        let mut positions = Vec::new();
        let mut done = 0;
        while self.supplier.another_row(repeat, done, count, self.env) {
            done += 1;
            let size = self.size;
            self.row(repeat, done)?;
            self.grow(u64::from(self.size == size), tally.span)?;
            if repeat.graph.is_some() {
                positions.push(self.supplier.position());
            }
        }
        self.env.column_mut(repeat.tally).values.push(done);
        match &repeat.graph {
            Some(rules) => graph::check(self.env, rules, tally.span, &positions),
            None => Ok(()),
        }
    }

    fn row(&mut self, repeat: &Repeat, row: i64) -> Walked {
        let mut failures = 0;
        loop {
            let work = self.env.work();
            let Err(fault) = self.block(&repeat.body, repeat.counter.map(|id| (id, row))) else {
                return Ok(());
            };
            failures += 1;
            if fault.fatal
                || !self
                    .supplier
                    .retry_row(repeat, failures, self.env.work() - work)
            {
                return Err(fault);
            }
        }
    }

    /// Takes the first alternative that works, or reports the one that came furthest.
    fn one_of(&mut self, one_of: &OneOf) -> Walked {
        let mut furthest: Option<Fault> = None;
        let mut failures = 0;
        while let Some(chosen) = self.supplier.alternative(one_of, failures, self.env) {
            let Err(mut fault) = self.block(&one_of.alternatives[chosen], None) else {
                self.env
                    .column_mut(one_of.choice)
                    .values
                    .push(chosen as i64);
                return Ok(());
            };
            fault.position.get_or_insert(self.supplier.position());
            if fault.fatal {
                return Err(fault);
            }
            furthest = furthest
                .filter(|earlier| earlier.position >= fault.position)
                .or(Some(fault));
            failures += 1;
        }
        Err(furthest.unwrap_or_else(|| {
            let words: BTreeSet<_> = one_of
                .alternatives
                .iter()
                .filter_map(Block::first_word)
                .collect();
            let span = self.env.description.fields[one_of.choice].span;
            Fault::new(
                span,
                format!(
                    "expected a line that starts with `{}`",
                    Vec::from_iter(words).join("` or `")
                ),
            )
        }))
    }

    fn grow(&mut self, values: u64, span: Span) -> Walked {
        self.size += values;
        if self.size > MAX_VALUES {
            // A `require` still to come may rule this input out anyway.
            return Err(Fault {
                fatal: false,
                ..Fault::too_large(span)
            });
        }
        self.env
            .spend(values + 1)
            .map_err(|cause| Fault::undefined(self.env, span, cause))
    }

    fn count(&self, range: &Range, span: Span) -> Walked<Bounds> {
        let Bounds { lo, hi } = self.bounds(range, span)?;
        if hi < lo.max(0) {
            let count = if range.exact {
                hi.to_string()
            } else {
                format!("{lo}..{hi}")
            };
            let clause = self.env.description.source.quote(span);
            return Err(Fault::new(
                span,
                format!("`{clause}` has the impossible count {count}"),
            ));
        }
        Ok(Bounds { lo: lo.max(0), hi })
    }

    fn bounds(&self, range: &Range, span: Span) -> Walked<Bounds> {
        Ok(Bounds {
            lo: bound(self.env, &range.lo, span)?,
            hi: bound(self.env, &range.hi, span)?,
        })
    }
}

/// The value of a bound, which must fit in 64 bits.
pub(crate) fn bound(env: &Env, expr: &Expr, span: Span) -> Walked<i64> {
    let value = env
        .number(expr)
        .and_then(|value| i64::try_from(value).map_err(|_| Undefined::Overflow));
    value.map_err(|cause| Fault::undefined(env, span, cause))
}
