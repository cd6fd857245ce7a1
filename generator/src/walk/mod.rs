//! The one interpreter of descriptions.
//!
//! It goes through the statements, asks a [`Supplier`] for each field, and enforces every rule.
//! The generator, the reader and the shrinker are suppliers, so they agree on what is valid.

mod bag;
mod env;
mod evaluate;
mod graph;
mod overflow;
mod request;
mod rules;
mod state;
mod supplier;

pub(crate) use crate::bounds::Bounds;
pub(crate) use bag::Bag;
pub(crate) use env::Env;
pub(crate) use graph::Components;
pub(crate) use request::{Allowed, Request};
pub(crate) use rules::element_name;
pub(crate) use supplier::{Remedy, RowFailure, Supplier, Violation, Walked};

use std::collections::BTreeSet;

use crate::model::{Block, Description, Expr, FieldId, Item, Kind, MAX_VALUES, OneOf, Repeat, Statement, Undefined};
use crate::syntax::Span;

/// The work allowed for checking values that are given. It is several times the generator's, so that
/// whatever is generated can be read.
pub(crate) const CHECKING_WORK_PER_VALUE: u64 = 125;

/// Builds one whole input in `env`.
pub(crate) fn walk(env: &mut Env, supplier: &mut impl Supplier) -> Walked {
    let body = &env.description.body;
    Walker { env, supplier, size: 0, check_rows: 0, may_repair: true }.statements(body)
}

struct Walker<'w, 'd, S> {
    env: &'w mut Env<'d>,
    supplier: &'w mut S,
    size: u64,
    /// The rows so far of loops that only hold conditions.
    check_rows: u64,
    may_repair: bool,
}

impl<S: Supplier> Walker<'_, '_, S> {
    /// One pass through `block`, which is forgotten if it fails. `walk` goes through its statements.
    fn pass(&mut self, block: &Block, owner: FieldId, walk: impl FnOnce(&mut Self) -> Walked) -> Walked {
        let (size, state, is_checked) = (self.size, self.env.state.now(), self.supplier.is_checked());
        self.env.enter(block);
        let walked = walk(self)
            .and_then(|()| if is_checked { rules::keys(self.env, owner, self.supplier.position()) } else { Ok(()) })
            .and_then(|()| self.supplier.end_pass(owner, self.env));
        if walked.is_err() {
            self.env.rewind(state);
            self.env.undo(block);
            self.size = size;
        }
        walked
    }

    fn statements(&mut self, block: &Block) -> Walked {
        // The conditions that an alternative starts with may be all that tells it from another.
        let Description { fields, checks, .. } = self.env.description;
        let is_in_choice =
            |check: usize| checks[check].within.last().is_some_and(|&own| fields[own].kind == Kind::Choice);
        let is_needed = |statement: &&Statement| match statement {
            Statement::Require(check) => is_in_choice(*check),
            Statement::Change(_) => true,
            other => !other.only_checks(),
        };
        let is_checked = self.supplier.is_checked();
        block.statements.iter().filter(|own| is_checked || is_needed(own)).try_for_each(|statement| match statement {
            Statement::Line(items) => self.items(items).and_then(|()| self.supplier.end_line()),
            Statement::Part(items) => self.items(items),
            Statement::Require(check) => self.check(*check),
            Statement::Change(change) => self.env.change(change),
            Statement::Repeat(repeat) => self.repeat(repeat),
            Statement::OneOf(one_of) if one_of.only_checks() && self.may_repair => self.one_of_conditions(one_of),
            Statement::OneOf(one_of) => self.one_of(one_of),
        })
    }

    fn items(&mut self, items: &[Item]) -> Walked {
        items.iter().try_for_each(|item| match item {
            Item::Word(word) => self.supplier.word(word),
            Item::Field(id) => self.field(*id),
        })
    }

    fn field(&mut self, id: FieldId) -> Walked {
        let field = &self.env.description.fields[id];
        let request = Request::new(self.env, id)?;
        self.supplier.field(&request, self.env)?;
        self.grow(self.env.column(id).latest().len() as u64, field.span)?;
        if !self.supplier.is_checked() {
            return Ok(());
        }
        rules::field(self.env, &request)?;
        field.checks.iter().try_for_each(|&check| self.check(check))
    }

    fn check(&mut self, id: usize) -> Walked {
        rules::check(self.env, id).or_else(|violation| {
            let condition = &self.env.description.checks[id].condition;
            if self.may_repair && self.supplier.repair(condition, self.env) {
                rules::check(self.env, id)
            } else {
                Err(violation)
            }
        })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Walked {
        let rows = &self.env.description.fields[repeat.row_count];
        let count = request::count(self.env, &rows.range, rows.span)?;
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
            let size = self.size;
            if !self.row(repeat, done + 1)? {
                continue;
            }
            done += 1;
            self.grow(u64::from(self.size == size), rows.span)?;
            if only_checks {
                self.size = size;
            }
            if repeat.graph.is_some() || repeat.polygon.is_some() {
                positions.push(self.supplier.position());
            }
        }
        self.env.column_mut(repeat.row_count).values.push(done);
        match (&repeat.graph, &repeat.polygon) {
            _ if !self.supplier.is_checked() => Ok(()),
            (Some(rules), _) => graph::check(self.env, rules, rows.span, &positions),
            (_, Some(polygon)) => rules::polygon(self.env, polygon, rows.span, &positions),
            _ => Ok(()),
        }
    }

    /// Whether the row is there, and not dropped.
    fn row(&mut self, repeat: &Repeat, row: i64) -> Walked<bool> {
        let mut count = 0;
        loop {
            let before = self.env.work();
            let walked = self.pass(&repeat.body, repeat.row_count, |walker| {
                repeat.counter.into_iter().for_each(|id| walker.env.column_mut(id).values.push(row));
                walker.statements(&repeat.body).and_then(|()| rules::not_last(walker.env, repeat))
            });
            let Err(violation) = walked else { return Ok(true) };
            count += 1;
            let failure = RowFailure { violation: &violation, count, work: self.env.work() - before };
            match if violation.fatal { Remedy::GiveUp } else { self.supplier.row_failed(repeat, &failure) } {
                Remedy::TryAgain => {}
                Remedy::Drop => return Ok(false),
                Remedy::GiveUp => return Err(violation),
            }
        }
    }

    /// Values are repaired only if no alternative holds as they stand.
    fn one_of_conditions(&mut self, one_of: &OneOf) -> Walked {
        self.may_repair = false;
        let walked = self.one_of(one_of);
        self.may_repair = true;
        walked.or_else(|_| self.one_of(one_of))
    }

    /// Takes the first alternative that works, or reports the one that came furthest.
    fn one_of(&mut self, one_of: &OneOf) -> Walked {
        let mut furthest: Option<Violation> = None;
        let mut failures = 0;
        // What prints nothing is no choice of the supplier's.
        let in_turn = one_of.only_checks().then_some(one_of.alternatives.len());
        while let Some(chosen) = match in_turn {
            Some(count) => (failures < count).then_some(failures),
            None => self.supplier.alternative(one_of, failures, self.env),
        } {
            let block = &one_of.alternatives[chosen];
            let Err(mut violation) = self.pass(block, one_of.choice, |walker| walker.statements(block)) else {
                self.env.column_mut(one_of.choice).values.push(chosen as i64);
                return Ok(());
            };
            violation.position.get_or_insert(self.supplier.position());
            if violation.fatal {
                return Err(violation);
            }
            furthest = furthest.filter(|earlier| earlier.position >= violation.position).or(Some(violation));
            failures += 1;
            let span = self.env.description.fields[one_of.choice].span;
            self.env.spend(1).map_err(|cause| Violation::undefined(self.env, span, cause))?;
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
}

/// The value of a bound, which must fit in 64 bits.
pub(crate) fn bound(env: &Env, expr: &Expr, span: Span) -> Walked<i64> {
    let value = env.number(expr).and_then(|value| i64::try_from(value).map_err(|_| Undefined::Overflow));
    value.map_err(|cause| Violation::undefined(env, span, cause))
}
