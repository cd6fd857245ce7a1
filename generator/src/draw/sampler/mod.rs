//! The supplier that draws each field of a case.

mod array;
mod keys;
mod repair;
mod rows;
mod scalar;
mod search;
mod text;

use self::keys::KeyState;
use self::rows::{Kinds, Rows};
use super::Plan;
use super::picker::Picker;
use super::profile::{Extent, Profile};
use crate::draw::solve;
use crate::draw::sums::SumBudgets;
use crate::model::{Description, Estimates, Expr, FieldId, Form, OneOf, Repeat, Role};
use crate::rng::Rng;
use crate::syntax::Span;
use crate::walk::{Bounds, Env, Remedy, Request, RowFailure, Supplier, Walked};

/// The work that failed rows may waste in one attempt at a case, beyond a little for each row.
const WASTE: u64 = 500_000;

/// How a field is being drawn, which stays the same from one row to the next.
#[derive(Clone, Default)]
struct Habit {
    picker: Option<Picker>,
    extent: Option<Extent>,
    /// Whether a size of a full-size case has been let off its target.
    is_released: bool,
    kinds: Option<Kinds>,
}

pub(super) struct Sampler<'a> {
    description: &'a Description,
    plan: &'a Plan,
    rng: &'a mut Rng,
    profile: Profile<'a>,
    /// For some parameters, a magnitude not to go beyond unless a condition demands it.
    ceilings: &'a [Option<i64>],
    habits: Vec<Habit>,
    /// By row count.
    rows: Vec<Rows>,
    /// By field, the values that were drawn for it before its rows began.
    columns: Vec<Vec<i64>>,
    /// The same for a sorted column of words.
    words: Vec<Vec<Vec<i64>>>,
    /// By field, what its latest array was allowed.
    requests: Vec<Option<Request>>,
    keys: Vec<KeyState>,
    budgets: SumBudgets<'a>,
    estimates: Estimates,
    may_waste: u64,
    /// A field that was changed after rules about it had been checked.
    pub(super) repaired: Option<Span>,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(
        description: &'a Description,
        plan: &'a Plan,
        rng: &'a mut Rng,
        profile: Profile<'a>,
        ceilings: &'a [Option<i64>],
    ) -> Self {
        let (fields, mut budgets) = (description.fields.len(), SumBudgets::new(&plan.conditions));
        if profile.targets().is_some() {
            budgets.unshared.clone_from(&plan.sums_of_sizes);
        }
        Sampler {
            description,
            plan,
            rng,
            profile,
            ceilings,
            habits: vec![Habit::default(); fields],
            rows: vec![Rows::default(); fields],
            columns: vec![Vec::new(); fields],
            words: vec![Vec::new(); fields],
            requests: vec![None; fields],
            keys: vec![KeyState::default(); description.keys.len()],
            budgets,
            estimates: description.estimates.clone(),
            may_waste: if profile.is_large() { WASTE } else { WASTE / 25 },
            repaired: None,
        }
    }

    /// A size, or the length of an array.
    fn size(&mut self, id: FieldId, range: Bounds) -> i64 {
        let is_nested = self.plan.conditions.fields[id].nested || !self.description.fields[id].within.is_empty();
        let (window, habit) = (self.profile.window(range, id, is_nested), &mut self.habits[id]);
        if self.profile.targets().is_some() && !habit.is_released {
            return window.hi;
        }
        match *habit.extent.get_or_insert_with(|| self.profile.extent(self.rng, self.description, id)) {
            Extent::Least => window.lo,
            Extent::Greatest => window.hi,
            Extent::Small => window.lo.wrapping_add_unsigned(self.rng.any_scale(window.width())),
            Extent::Anywhere => self.rng.within(window),
        }
    }

    fn picker(&mut self, id: FieldId) -> Picker {
        self.habits[id].picker.unwrap_or_else(|| self.new_picker(id))
    }

    fn new_picker(&mut self, id: FieldId) -> Picker {
        let (field, profile) = (&self.description.fields[id], self.profile);
        let inherited = self.plan.conditions.fields[id].similar.and_then(|similar| self.habits[similar].picker);
        let picker = inherited.filter(|_| self.imitates()).unwrap_or_else(|| {
            let distribution = match field.form {
                Form::From(_) => profile.places(self.rng),
                _ if self.plan.fields[id].is_place => profile.places(self.rng),
                _ if field.role == Role::Parameter => profile.parameter(self.rng, self.description),
                _ if field.is_text() || !field.words.is_empty() => profile.letters(self.rng),
                _ => profile.values(self.rng),
            };
            if profile.fixes_values() {
                Picker::plain(distribution)
            } else {
                Picker::new(self.rng, distribution, field)
            }
        });
        *self.habits[id].picker.insert(picker)
    }

    /// Whether a field resembles an earlier one with the same range, as a pattern resembles
    /// its text, or a query the array that it searches.
    fn imitates(&mut self) -> bool {
        !self.profile.fixes_values() && self.rng.percent(50)
    }

    /// A value or a length that `miss` accepts, or else the one that comes nearest. `first` is tried before any `draw`,
    /// which is told how many have come before it.
    fn fitted(
        &mut self,
        env: &mut Env,
        (range, first): (Bounds, i64),
        draw: impl Fn(&mut Self, &Env, usize) -> i64,
        miss: impl Fn(&mut Estimates, &SumBudgets, &mut Env, i64) -> i128,
    ) -> i64 {
        const REDRAWS: usize = 2;
        let mut value = first;
        for redraws in 0..=REDRAWS {
            if miss(&mut self.estimates, &self.budgets, env, value) == 0 {
                return value;
            }
            value = if redraws < REDRAWS { draw(self, env, redraws) } else { value };
        }
        let mut miss = |value| miss(&mut self.estimates, &self.budgets, env, value);
        let nearest = |miss: &mut dyn FnMut(i64) -> i128| {
            [value, range.lo, range.hi].into_iter().min_by_key(|&value| miss(value).unsigned_abs())
        };
        solve::solve(self.rng, range, value, &mut miss).or_else(|| nearest(&mut miss)).unwrap_or(value)
    }
}

impl Supplier for Sampler<'_> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        if self.description.fields[request.id].is_array() {
            self.array(request, env)
        } else {
            self.scalar(request, env)
        }
    }

    fn begin_rows(&mut self, repeat: &Repeat, count: Bounds, env: &Env) -> Walked {
        self.plan_rows(repeat, count, env)
    }

    fn another_row(&mut self, repeat: &Repeat, done: i64, _count: Bounds, env: &Env) -> bool {
        self.next_row(repeat, done, env)
    }

    fn row_failed(&mut self, repeat: &Repeat, failure: &RowFailure) -> Remedy {
        self.after_failure(repeat, failure)
    }

    fn end_pass(&mut self, owner: FieldId, env: &Env) -> Walked {
        self.keep_goals_in_reach(owner, env)
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, env: &Env) -> Option<usize> {
        self.choose(one_of, failures, env)
    }

    fn repair(&mut self, condition: &Expr, env: &mut Env) -> bool {
        let changed = match condition.as_connected() {
            Some(connected) => self.join_cells(connected, env),
            None => self.set_element(condition, env),
        };
        self.repaired = changed.map(|id| self.description.fields[id].span).or(self.repaired);
        changed.is_some()
    }
}
