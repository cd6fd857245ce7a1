//! The supplier that draws each field of a case.

use super::distribution::{Distribution, DistributionKind, around};
use super::fit::Fit;
use super::lookahead::future_miss;
use super::profile::Extent;
use super::sums::SumBudgets;
use super::{CaseProfile, Plan, array, element, graph, grid, solve};
use crate::model::{Description, Estimates, Expr, FieldId, Interval, Kind, MAX_VALUES, OneOf, Repeat, Role};
use crate::rng::Rng;
use crate::value::Dims;
use crate::walk::{self, Bounds, Env, Remedy, Request, RowFailure, Supplier, Violation, Walked};

const REDRAWS: usize = 3;
const ARRAY_TRIES: usize = 6;
const ROW_TRIES: usize = 30;
/// The work that failed rows may waste in one attempt at a case, beyond a little for each row.
const WASTE: u64 = 500_000;

/// What is remembered about a field from one row to the next.
#[derive(Clone, Default)]
struct FieldState {
    distribution: Option<Distribution>,
    size: Option<(Extent, u64)>,
    kinds: Vec<(u64, usize)>,
    /// The range of the latest array.
    range: Option<Bounds>,
    /// For a row count, the rows planned; for the end of an edge, its next value.
    planned: i64,
}

pub(super) struct Sampler<'a> {
    description: &'a Description,
    plan: &'a Plan,
    rng: &'a mut Rng,
    profile: CaseProfile,
    /// For some parameters, a magnitude not to go beyond unless a condition demands it.
    ceilings: &'a [Option<i64>],
    states: Vec<FieldState>,
    budgets: SumBudgets<'a>,
    estimates: Estimates,
    edges: std::vec::IntoIter<[i64; 2]>,
    may_waste: u64,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(
        description: &'a Description,
        plan: &'a Plan,
        rng: &'a mut Rng,
        profile: CaseProfile,
        ceilings: &'a [Option<i64>],
    ) -> Self {
        Sampler {
            description,
            plan,
            rng,
            profile,
            ceilings,
            states: vec![FieldState::default(); description.fields.len()],
            budgets: SumBudgets::new(plan),
            estimates: description.estimates.clone(),
            edges: Vec::new().into_iter(),
            may_waste: WASTE,
        }
    }

    fn under_ceiling(&self, id: FieldId, range: Bounds) -> Bounds {
        match self.ceilings.get(id) {
            Some(&Some(ceiling)) => Bounds { lo: range.nearest(ceiling.saturating_neg()), hi: range.nearest(ceiling) },
            _ => range,
        }
    }

    fn draw_size(&mut self, id: FieldId, range: Bounds) -> i64 {
        let (extent, reach) =
            *self.states[id].size.get_or_insert_with(|| self.profile.size(self.rng, self.description, self.plan, id));
        let window = around(range, range.lo, reach);
        match extent {
            Extent::Least => window.lo,
            Extent::Greatest => window.hi,
            Extent::Small => window.lo.wrapping_add_unsigned(self.rng.any_scale(window.width())),
            Extent::Root => window.lo.wrapping_add_unsigned(window.width().isqrt()),
            Extent::Anywhere => self.rng.within(window),
        }
    }

    fn new_distribution(&mut self, id: FieldId) -> Distribution {
        let fields = &self.description.fields;
        let is_index =
            fields[id].range.hi.linear().is_some_and(|bound| {
                fields[bound.field].role == Role::Size || fields[bound.field].kind == Kind::Counter
            });
        let inherited = self.plan.fields[id].similar.and_then(|similar| self.states[similar].distribution);
        let distribution = match (inherited.filter(|_| self.profile.imitates(self.rng)), fields[id].role) {
            (Some(distribution), _) => distribution,
            _ if is_index => self.profile.index_distribution(self.rng),
            (_, Role::Parameter) => self.profile.parameter(self.rng, self.description),
            _ if fields[id].is_text() => self.profile.letters(self.rng),
            _ => self.profile.distribution(self.rng),
        };
        *self.states[id].distribution.insert(distribution)
    }

    fn draw_scalar(&mut self, id: FieldId, range: Bounds) -> i64 {
        if self.description.fields[id].role == Role::Size {
            return self.draw_size(id, range);
        }
        let distribution = self.states[id].distribution.unwrap_or_else(|| self.new_distribution(id));

        distribution.draw(self.rng, self.under_ceiling(id, range))
    }

    /// Draws a value or a length that `miss` accepts, or else the one that comes nearest.
    fn draw_until_fit(
        &mut self,
        range: Bounds,
        draw: impl Fn(&mut Self) -> i64,
        mut miss: impl FnMut(&mut Estimates, &SumBudgets, i64) -> i128,
    ) -> i64 {
        let mut value = 0;
        for _ in 0..REDRAWS {
            value = draw(self);
            if miss(&mut self.estimates, &self.budgets, value) == 0 {
                return value;
            }
        }
        let mut miss = |value| miss(&mut self.estimates, &self.budgets, value);
        let solved = solve::solve(self.rng, range, value, &mut miss);
        solved
            .or_else(|| [value, range.lo, range.hi].into_iter().min_by_key(|&value| miss(value).unsigned_abs()))
            .unwrap_or(value)
    }

    fn scalar(&mut self, &Request { id, range, .. }: &Request, env: &mut Env) {
        let (description, plan) = (self.description, self.plan);
        let field = &description.fields[id];
        env.column_mut(id).values.push(self.states[id].planned);
        if field.kind == Kind::Vertex {
            return;
        }
        let value = self.draw_until_fit(
            range,
            |sampler| sampler.draw_scalar(id, range),
            |estimates, budgets, value| {
                env.column_mut(id).latest_mut()[0] = value;
                let mut misses =
                    field.checks.iter().map(|&check| &description.checks[check].condition).map(|condition| {
                        if condition.is_collection() {
                            return (env.first_false(condition) != Ok(None)).into();
                        }
                        solve::miss(condition, |expr| env.number(expr).ok().map(Interval::point))
                    });
                misses.find(|&miss| miss != 0).unwrap_or_else(|| future_miss(plan, estimates, budgets, env, id, 1))
            },
        );
        env.column_mut(id).latest_mut()[0] = value;
    }

    fn array(&mut self, request: &Request, env: &mut Env) -> Walked {
        let Request { id, range, length, .. } = *request;
        let (field, plan) = (&self.description.fields[id], self.plan);
        let length = match field.free_length() {
            Some(_) => self.draw_until_fit(
                length,
                |sampler| sampler.draw_size(id, length),
                |estimates, budgets, length| future_miss(plan, estimates, budgets, env, id, length),
            ),
            None => length.lo,
        };
        if length as u64 > MAX_VALUES {
            return Err(Violation::too_large(field.span));
        }
        let dims = request.dims_with_length(length as usize);
        let cells = dims.iter().product();
        env.column_mut(id).push_array(dims, std::iter::repeat_n(range.lo, cells));
        if cells == 0 {
            return Ok(());
        }
        env.allow_work_for(cells as u64);
        self.states[id].range = Some(range);
        let mut fit = Fit::new(request, plan, env, &self.budgets);
        let common = fit.common_values(env, cells).filter(|_| !field.distinct);
        for tries in 0..ARRAY_TRIES {
            let distribution =
                if tries == 1 { Distribution::plain(DistributionKind::Uniform) } else { self.new_distribution(id) };
            let mut values = self.draw_values(id, &distribution, common.as_deref(), range, dims);
            if let Some(similar) = self.plan.fields[id].similar.filter(|_| !field.distinct)
                && self.profile.imitates(self.rng)
                && self.rng.percent(50)
            {
                array::copy_part(self.rng, env.column(similar).latest(), range, &mut values);
            }
            env.column_mut(id).latest_mut().copy_from_slice(&values);
            fit.apply(self.rng, &distribution, env);
            field.sort(env.column_mut(id).latest_mut());
            let mut conditions = field.checks.iter().map(|&check| &self.description.checks[check].condition);
            let is_settled =
                |condition: &Expr| condition.last_element().is_some() || env.first_false(condition) == Ok(None);
            if conditions.all(is_settled) || env.spend(cells as u64).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn draw_values(
        &mut self,
        id: FieldId,
        distribution: &Distribution,
        common: Option<&[i64]>,
        range: Bounds,
        [layers, rows, columns]: Dims,
    ) -> Vec<i64> {
        let field = &self.description.fields[id];
        let range = common.map_or(range, |common| Bounds { lo: 0, hi: common.len() as i64 - 1 });
        let cells = layers * rows * columns;
        let mut values = if field.distinct {
            array::distinct(self.rng, &self.profile, distribution, range, cells)
        } else if layers * rows > 1 && columns > 1 {
            grid::draw(self.rng, &self.profile, distribution, range, layers * rows, columns)
        } else {
            array::any(self.rng, &self.profile, distribution, range, cells)
        };
        if let Some(common) = common {
            values.iter_mut().for_each(|value| *value = common[*value as usize]);
        }
        values
    }

    fn reset_states(&mut self, repeat: &Repeat) {
        for state in &mut self.states[repeat.body.fields.clone()] {
            *state = FieldState { planned: state.planned, ..FieldState::default() };
        }
    }
}

impl Supplier for Sampler<'_> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        if self.description.fields[request.id].is_array() {
            return self.array(request, env);
        }
        self.scalar(request, env);
        let field = &self.description.fields[request.id];
        let is_optional = field.within.last().is_some_and(|&owner| self.description.fields[owner].kind == Kind::Choice);
        if is_optional
            && !self.plan.fields[request.id].sum_bounds.is_empty()
            && future_miss(self.plan, &mut self.estimates, &self.budgets, env, request.id, 1) > 0
        {
            return Err(Violation::new(field.span, format!("no sum had room for {}", field.name)));
        }
        Ok(())
    }

    fn begin_rows(&mut self, repeat: &Repeat, count: Bounds, env: &Env) -> Walked {
        let span = self.description.fields[repeat.row_count].span;
        let rows = if count.lo == count.hi { count.lo } else { self.draw_size(repeat.row_count, count) };
        self.states[repeat.row_count].planned = rows;
        self.reset_states(repeat);
        self.budgets.open(self.rng, repeat.row_count, env);
        if let Some(graph) = &repeat.graph {
            let vertices = walk::bound(env, &graph.vertices, span)?;
            let form = self.profile.form(self.rng);
            let edges = graph::edges(self.rng, form, graph.flags, vertices, rows as usize);
            let impossible =
                || Violation::new(span, format!("there was no such graph (vertices: {vertices}, edges: {rows})"));
            self.edges = edges.ok_or_else(impossible)?.into_iter();
            _ = env.spend(rows as u64);
        }
        Ok(())
    }

    fn another_row(&mut self, repeat: &Repeat, done: i64, _count: Bounds, env: &Env) -> bool {
        let later = self.states[repeat.row_count].planned - done - 1;
        if later < 0 {
            return false;
        }
        if done > 0 {
            self.budgets.charge(repeat.row_count, env);
            self.may_waste += 20;
        }
        self.budgets.allow(self.rng, repeat.row_count, later, self.description);
        if let Some(graph) = &repeat.graph {
            for (id, vertex) in graph.ends.into_iter().zip(self.edges.next().unwrap_or_default()) {
                self.states[id].planned = vertex;
            }
        }
        true
    }

    fn row_failed(&mut self, repeat: &Repeat, &RowFailure { count: failures, work, .. }: &RowFailure) -> Remedy {
        self.may_waste = self.may_waste.saturating_sub(work + 1);
        if let Some(graph) = repeat.graph.as_ref().filter(|graph| !graph.flags.directed) {
            // Turning the edge round is all that `require u < v` needs.
            self.states.swap(graph.ends[0], graph.ends[1]);
        }
        if failures > 1 {
            self.reset_states(repeat);
        }
        if failures < ROW_TRIES && self.may_waste > 0 { Remedy::TryAgain } else { Remedy::GiveUp }
    }

    fn repair(&mut self, condition: &Expr, env: &mut Env) -> bool {
        element::repair(self.rng, condition, env, |id| self.states[id].range).is_some()
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, env: &Env) -> Option<usize> {
        let count = one_of.alternatives.len();
        let state = &mut self.states[one_of.choice];
        if state.kinds.is_empty() {
            state.kinds = self.profile.kinds(self.rng, count);
        }
        if failures == 0 {
            state.planned = self.rng.weighted(&state.kinds) as i64;
            self.budgets.open(self.rng, one_of.choice, env);
        }
        (failures < count).then_some((state.planned as usize + failures) % count)
    }
}
