//! Plans rows before they begin, and deals with those that fail.

use super::{Habit, Sampler};
use crate::draw::distribution::around;
use crate::draw::plan::edge_rules;
use crate::draw::sequence::Order;
use crate::draw::shapes::Mix;
use crate::draw::solve;
use crate::forms::graph::{Reach, Wanted};
use crate::forms::polygon;
use crate::model::{FieldId, Graph, Interval, OneOf, Polygon, Repeat};
use crate::walk::{self, Bounds, Env, Remedy, Request, RowFailure, Violation, Walked};

const ROW_TRIES: usize = 30;
/// The work that each row may waste, enough to find one of the last free keys.
const WASTE_PER_ROW: u64 = 120;

#[derive(Clone, Default)]
pub(super) struct Rows {
    planned: i64,
    done: i64,
    /// How often this row has failed.
    failures: usize,
    /// The ends of a graph's edges, or a polygon's coordinates, which no row may change.
    structure: Option<[FieldId; 2]>,
}

impl Rows {
    pub(super) fn later(&self) -> i64 {
        self.planned - self.done - 1
    }

    /// The place of this row, unless it has failed.
    pub(super) fn first_try(&self) -> Option<usize> {
        (self.failures == 0).then_some(self.done as usize)
    }

    pub(super) fn has_structure(&self, id: FieldId) -> bool {
        self.structure.is_some_and(|fields| fields.contains(&id))
    }
}

/// How the alternatives of one `oneof` are being taken.
#[derive(Clone)]
pub(super) struct Kinds {
    weights: Vec<(u64, usize)>,
    has_phases: bool,
    /// The one that was tried first this time.
    first: usize,
}

impl Sampler<'_> {
    pub(super) fn plan_rows(&mut self, repeat: &Repeat, count: Bounds, env: &Env) -> Walked {
        let id = repeat.row_count;
        let planned = if count.lo == count.hi { count.lo } else { self.size(id, count) };
        let structure = repeat
            .graph
            .as_ref()
            .map(|graph| graph.ends)
            .or(repeat.polygon.as_ref().map(|polygon| polygon.coordinates));
        self.rows[id] = Rows { planned, structure, ..Rows::default() };
        self.habits[repeat.body.fields.clone()].fill(Habit::default());
        self.budgets.open(self.rng, id, env);
        self.open_keys(id);
        for field in
            repeat.body.fields.clone().filter(|&field| self.description.fields[field].within.last() == Some(&id))
        {
            self.columns[field] = self.column(field, planned as usize, env).unwrap_or_default();
            self.words[field] = self.sorted_words(field, planned as usize, env).unwrap_or_default();
        }
        let pairs = match (&repeat.graph, &repeat.polygon) {
            (Some(graph), _) => self.edges(graph, id, env)?,
            (_, Some(polygon)) => self.vertices(polygon, id, env)?,
            _ => return Ok(()),
        };
        for (side, field) in structure.into_iter().flatten().enumerate() {
            self.columns[field] = pairs.iter().map(|pair| pair[side]).collect();
        }
        _ = env.spend(planned as u64);
        Ok(())
    }

    /// A whole column, drawn as an array is, if it can be and that is needed or makes a shape.
    fn column(&mut self, id: FieldId, count: usize, env: &Env) -> Option<Vec<i64>> {
        let (field, plan) = (&self.description.fields[id], &self.plan.fields[id]);
        if !plan.is_free_column || count < 2 {
            return None;
        }
        let order = self.order(id);
        let is_needed = field.distinct || field.order.is_some() || plan.slope.is_some();
        let is_unconstrained =
            !plan.is_size && plan.key.is_none() && self.plan.conditions.fields[id].sum_bounds.is_empty();
        let request = Request::new(env, id).ok().filter(|_| is_needed || is_unconstrained && order != Order::Random)?;
        if field.distinct && request.choices(env) < count as i128 {
            return None;
        }
        let picker = self.picker(id);
        let mut values = self.sequence(&request, picker, order, count, env);
        field.sort(&mut values);
        Some(values)
    }

    /// The value that was drawn for this row before the rows began, unless it has been found wanting.
    pub(super) fn in_advance(&self, id: FieldId, rows: FieldId) -> Option<i64> {
        let rows = &self.rows[rows];
        let still_holds = rows.failures == 0
            || rows.has_structure(id)
            || self.description.fields[id].order.is_some() && rows.failures < 4;
        self.columns[id].get(rows.done as usize).copied().filter(|_| still_holds)
    }

    fn edges(&mut self, graph: &Graph, id: FieldId, env: &Env) -> Walked<Vec<[i64; 2]>> {
        let (span, rules) = (self.description.fields[id].span, edge_rules(self.description, graph));
        let (vertices, edges) = (walk::bound(env, &graph.vertices, span)?, self.rows[id].planned);
        let named: Vec<i64> = graph.reach.iter().map(|vertex| walk::bound(env, vertex, span)).collect::<Walked<_>>()?;
        let reach = match named[..] {
            [_] => Reach::All,
            [start, goal] if start != goal => Reach::Vertex(goal),
            _ => Reach::Anything,
        };
        let (flags, root) = (graph.flags, named.first().copied().or(rules.root));
        let has_loops = flags.allows_loops() && !rules.has_no_loops;
        let wanted = Wanted { flags, vertices, edges: edges as usize, has_loops, order: rules.order, root, reach };
        let form = self.profile.tree(self.rng);
        let impossible =
            || Violation::new(span, format!("there was no such graph (vertices: {vertices}, edges: {edges})"));
        wanted.draw(self.rng, form).ok_or_else(impossible)
    }

    /// Tries the part of the plane that the case's values favour, and then ever more of it.
    fn vertices(&mut self, shape: &Polygon, id: FieldId, env: &Env) -> Walked<Vec<[i64; 2]>> {
        let [x, y] = shape.coordinates.map(|id| Request::new(env, id).map(|request| request.range));
        let (ranges, count) = ([x?, y?], self.rows[id].planned as u64);
        let favoured = self.picker(shape.coordinates[0]).distribution;
        let least = if self.profile.fixes_values() { u64::MAX } else { count };
        let mut widths = [least, count.saturating_mul(count).max(least), u64::MAX, u64::MAX].into_iter();
        let found = widths.find_map(|width| {
            _ = env.spend(count);
            let windows = ranges.map(|range| {
                around(range, favoured.window(range, 0).nearest(0), favoured.window(range, 0).width().max(width))
            });
            polygon::draw(self.rng, shape.flags, count as usize, windows)
        });
        let span = self.description.fields[id].span;
        found.ok_or_else(|| {
            Violation::new(span, format!("no such polygon of {count} vertices was found within the ranges"))
        })
    }

    pub(super) fn next_row(&mut self, repeat: &Repeat, done: i64, env: &Env) -> bool {
        let id = repeat.row_count;
        (self.rows[id].done, self.rows[id].failures) = (done, 0);
        if done > 0 {
            self.settle_keys(id);
            self.may_waste += WASTE_PER_ROW;
        }
        let later = self.rows[id].later();
        if later >= 0 {
            if done > 0 {
                self.budgets.charge(id, env);
            }
            self.budgets.allow(self.rng, id, later, self.description);
        }
        later >= 0
    }

    pub(super) fn after_failure(
        &mut self,
        repeat: &Repeat,
        &RowFailure { violation, count, work }: &RowFailure,
    ) -> Remedy {
        let id = repeat.row_count;
        self.may_waste = self.may_waste.saturating_sub(work + 1);
        self.rows[id].failures = count;
        let has_keys_left = violation.repeats.is_some_and(|(key, _)| self.collide(key));
        if let Some(graph) = repeat.graph.as_ref().filter(|graph| !graph.flags.directed) {
            let (at, [from, to]) = (self.rows[id].done as usize, graph.ends);
            (self.columns[from][at], self.columns[to][at]) = (self.columns[to][at], self.columns[from][at]);
        }
        if count > 1 && (violation.repeats.is_none() || count.is_multiple_of(8)) {
            for field in repeat.body.fields.clone() {
                // A full-size case keeps its sizes, so that it fails rather than shrinks in silence.
                let is_released = self.habits[field].is_released
                    || self.plan.fields[field].follows_state
                    || violation.repeats.is_some();
                self.habits[field] = Habit { is_released, ..Habit::default() };
            }
        }
        let is_worth_it = count < ROW_TRIES || has_keys_left || violation.repeats.is_none() && self.is_scanning();
        if is_worth_it && self.may_waste > 0 { Remedy::TryAgain } else { Remedy::GiveUp }
    }

    /// Refuses a row after which the rows that are left could not meet a condition on what `let` keeps.
    pub(super) fn keep_goals_in_reach(&self, owner: FieldId, env: &Env) -> Walked {
        for goal in self.plan.goals.iter().filter(|goal| goal.owners.contains(&owner)) {
            let check = &self.description.checks[goal.check];
            let miss = solve::miss(&check.condition, |expr| env.number(expr).ok().map(Interval::point));
            if miss.saturating_abs() > goal.step.saturating_mul(self.rows[goal.rows].later().into()) {
                return Err(Violation::new(check.span, "too few rows were left to meet it".into()));
            }
        }
        Ok(())
    }

    pub(super) fn choose(&mut self, one_of: &OneOf, failures: usize, env: &Env) -> Option<usize> {
        let (count, fields) = (one_of.alternatives.len(), &self.description.fields);
        let kinds = self.habits[one_of.choice].kinds.get_or_insert_with(|| {
            let (mix, favourite) = (self.profile.mix(self.rng), self.rng.index(count));
            let weight = |kind| match mix {
                Mix::Even | Mix::Phases => 1,
                _ if kind == favourite => 4,
                Mix::OneKind => 0,
                Mix::Uneven => self.rng.pick(&[0, 1, 1, 4]),
            };
            Kinds { weights: (0..count).map(weight).zip(0..).collect(), has_phases: mix == Mix::Phases, first: 0 }
        });
        if failures == 0 {
            kinds.first = match fields[one_of.choice].rows(fields).map(|rows| &self.rows[rows]) {
                Some(rows) if kinds.has_phases => (rows.done * count as i64 / rows.planned) as usize,
                _ => self.rng.weighted(&kinds.weights),
            };
            self.budgets.open(self.rng, one_of.choice, env);
        }
        (failures < count).then_some((kinds.first + failures) % count)
    }
}
