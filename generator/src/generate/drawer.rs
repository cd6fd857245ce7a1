//! The supplier that draws each field of a case.

use super::fit::Fit;
use super::foresight::foreseen_miss;
use super::mood::Extent;
use super::palette::{Palette, Tone, around};
use super::quota::Ledger;
use super::{Dice, Mood, array, graph, grid, pin, solve};
use crate::lang::{Description, Estimates, Expr, FieldId, Interval, Kind, MAX_VALUES, OneOf, Repeat, Role};
use crate::walk::{self, Bounds, Env, Fault, Request, Supplier, Walked};

const REDRAWS: usize = 3;
const ARRAY_TRIES: usize = 6;
const ROW_TRIES: usize = 30;
/// The work that failed rows may waste in one attempt at a case, beyond a little for each row.
const WASTE: u64 = 500_000;

/// What is remembered about a field from one row to the next.
#[derive(Clone, Default)]
struct Habit {
    palette: Option<Palette>,
    size: Option<(Extent, u64)>,
    kinds: Vec<(u64, usize)>,
    /// The range of the latest array.
    range: Option<Bounds>,
    /// For a tally, the rows planned; for the end of an edge, its next value.
    planned: i64,
}

pub(super) struct Drawer<'a> {
    description: &'a Description,
    dice: &'a mut Dice,
    mood: Mood,
    /// For some parameters, a magnitude not to go beyond unless a condition demands it.
    ceilings: &'a [Option<i64>],
    habits: Vec<Habit>,
    ledger: Ledger,
    estimates: Estimates,
    edges: std::vec::IntoIter<[i64; 2]>,
    may_waste: u64,
}

impl<'a> Drawer<'a> {
    pub(super) fn new(
        description: &'a Description,
        dice: &'a mut Dice,
        mood: Mood,
        ceilings: &'a [Option<i64>],
    ) -> Self {
        Drawer {
            description,
            dice,
            mood,
            ceilings,
            habits: vec![Habit::default(); description.fields.len()],
            ledger: Ledger::new(description),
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
            *self.habits[id].size.get_or_insert_with(|| self.mood.size(self.dice, self.description, id));
        let window = around(range, range.lo, reach);
        match extent {
            Extent::Least => window.lo,
            Extent::Greatest => window.hi,
            Extent::Small => window.lo.wrapping_add_unsigned(self.dice.any_scale(window.width())),
            Extent::Root => window.lo.wrapping_add_unsigned(window.width().isqrt()),
            Extent::Anywhere => self.dice.within(window),
        }
    }

    fn new_palette(&mut self, id: FieldId) -> Palette {
        let fields = &self.description.fields;
        let is_place = fields[id].range.hi.linear().is_some_and(|bound| {
            fields[bound.field].plan.role == Role::Size || fields[bound.field].kind == Kind::Counter
        });
        let inherited = fields[id].plan.model.and_then(|model| self.habits[model].palette);
        let palette = match (inherited.filter(|_| self.mood.imitates(self.dice)), fields[id].plan.role) {
            (Some(palette), _) => palette,
            _ if is_place => self.mood.place_palette(self.dice),
            (_, Role::Parameter) => self.mood.parameter(self.dice, self.description),
            _ if fields[id].is_text() => self.mood.letters(self.dice),
            _ => self.mood.palette(self.dice),
        };
        *self.habits[id].palette.insert(palette)
    }

    fn draw_scalar(&mut self, id: FieldId, range: Bounds) -> i64 {
        if self.description.fields[id].plan.role == Role::Size {
            return self.draw_size(id, range);
        }
        let palette = self.habits[id].palette.unwrap_or_else(|| self.new_palette(id));

        palette.draw(self.dice, self.under_ceiling(id, range))
    }

    /// Draws a value or a length that `miss` accepts, or else the one that comes nearest.
    fn settle(
        &mut self,
        range: Bounds,
        draw: impl Fn(&mut Self) -> i64,
        mut miss: impl FnMut(&mut Estimates, &Ledger, i64) -> i128,
    ) -> i64 {
        let mut value = 0;
        for _ in 0..REDRAWS {
            value = draw(self);
            if miss(&mut self.estimates, &self.ledger, value) == 0 {
                return value;
            }
        }
        let mut miss = |value| miss(&mut self.estimates, &self.ledger, value);
        let solved = solve::solve(self.dice, range, value, &mut miss);
        solved
            .or_else(|| [value, range.lo, range.hi].into_iter().min_by_key(|&value| miss(value).unsigned_abs()))
            .unwrap_or(value)
    }

    fn scalar(&mut self, &Request { id, range, .. }: &Request, env: &mut Env) {
        let description = self.description;
        let field = &description.fields[id];
        env.column_mut(id).values.push(self.habits[id].planned);
        if field.kind == Kind::Vertex {
            return;
        }
        let value = self.settle(
            range,
            |drawer| drawer.draw_scalar(id, range),
            |estimates, ledger, value| {
                env.column_mut(id).latest_mut()[0] = value;
                let mut misses =
                    field.checks.iter().map(|&check| &description.checks[check].condition).map(|condition| {
                        if condition.is_collection() {
                            return (env.first_false(condition) != Ok(None)).into();
                        }
                        solve::miss(condition, |expr| env.number(expr).ok().map(Interval::point))
                    });
                misses.find(|&miss| miss != 0).unwrap_or_else(|| foreseen_miss(estimates, ledger, env, id, 1))
            },
        );
        env.column_mut(id).latest_mut()[0] = value;
    }

    fn array(&mut self, request: &Request, env: &mut Env) -> Walked {
        let Request { id, range, length, .. } = *request;
        let field = &self.description.fields[id];
        let length = match field.free_length() {
            Some(_) => self.settle(
                length,
                |drawer| drawer.draw_size(id, length),
                |estimates, ledger, length| foreseen_miss(estimates, ledger, env, id, length),
            ),
            None => length.lo,
        };
        if length as u64 > MAX_VALUES {
            return Err(Fault::too_large(field.span));
        }
        let dims = request.dims_with_length(length as usize);
        let cells = dims.iter().product();
        env.column_mut(id).push_array(dims, std::iter::repeat_n(range.lo, cells));
        if cells == 0 {
            return Ok(());
        }
        env.earn(cells as u64);
        self.habits[id].range = Some(range);
        let mut fit = Fit::new(id, range, env, &self.ledger);
        let common = fit.common_values(env, cells).filter(|_| !field.distinct);
        for tries in 0..ARRAY_TRIES {
            let palette = if tries == 1 { Palette::plain(Tone::Uniform) } else { self.new_palette(id) };
            let mut values = self.paint(id, &palette, common.as_deref(), range, dims);
            if let Some(model) = field.plan.model.filter(|_| !field.distinct)
                && self.mood.imitates(self.dice)
                && self.dice.percent(50)
            {
                array::quote(self.dice, env.column(model).latest(), range, &mut values);
            }
            env.column_mut(id).latest_mut().copy_from_slice(&values);
            fit.apply(self.dice, &palette, env);
            if field.sorted {
                env.column_mut(id).latest_mut().sort_unstable();
            }
            let mut conditions = field.checks.iter().map(|&check| &self.description.checks[check].condition);
            let is_settled =
                |condition: &Expr| condition.last_element().is_some() || env.first_false(condition) == Ok(None);
            if conditions.all(is_settled) || env.spend(cells as u64).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn paint(
        &mut self,
        id: FieldId,
        palette: &Palette,
        common: Option<&[i64]>,
        range: Bounds,
        [layers, rows, columns]: walk::Dims,
    ) -> Vec<i64> {
        let field = &self.description.fields[id];
        let range = common.map_or(range, |common| Bounds { lo: 0, hi: common.len() as i64 - 1 });
        let cells = layers * rows * columns;
        let mut values = if field.distinct {
            array::distinct(self.dice, &self.mood, palette, range, cells)
        } else if layers * rows > 1 && columns > 1 {
            grid::paint(self.dice, &self.mood, palette, range, layers * rows, columns)
        } else {
            array::any(self.dice, &self.mood, palette, range, cells)
        };
        if let Some(common) = common {
            values.iter_mut().for_each(|value| *value = common[*value as usize]);
        }
        values
    }

    fn forget_habits(&mut self, repeat: &Repeat) {
        for habit in &mut self.habits[repeat.body.fields.clone()] {
            *habit = Habit { planned: habit.planned, ..Habit::default() };
        }
    }
}

impl Supplier for Drawer<'_> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        if self.description.fields[request.id].is_array() {
            return self.array(request, env);
        }
        self.scalar(request, env);
        let field = &self.description.fields[request.id];
        let is_optional = field.within.last().is_some_and(|&owner| self.description.fields[owner].kind == Kind::Choice);
        if is_optional
            && !field.plan.quotas.is_empty()
            && foreseen_miss(&mut self.estimates, &self.ledger, env, request.id, 1) > 0
        {
            return Err(Fault::new(field.span, format!("no sum had room for {}", field.name)));
        }
        Ok(())
    }

    fn begin_rows(&mut self, repeat: &Repeat, count: Bounds, env: &Env) -> Walked {
        let span = self.description.fields[repeat.tally].span;
        let rows = if count.lo == count.hi { count.lo } else { self.draw_size(repeat.tally, count) };
        self.habits[repeat.tally].planned = rows;
        self.forget_habits(repeat);
        self.ledger.open(self.dice, repeat.tally, env);
        if let Some(graph) = &repeat.graph {
            let vertices = walk::bound(env, &graph.vertices, span)?;
            let form = self.mood.form(self.dice);
            let edges = graph::edges(self.dice, form, graph.flags, vertices, rows as usize);
            let impossible =
                || Fault::new(span, format!("there was no such graph (vertices: {vertices}, edges: {rows})"));
            self.edges = edges.ok_or_else(impossible)?.into_iter();
            _ = env.spend(rows as u64);
        }
        Ok(())
    }

    fn another_row(&mut self, repeat: &Repeat, done: i64, _count: Bounds, env: &Env) -> bool {
        let later = self.habits[repeat.tally].planned - done - 1;
        if later < 0 {
            return false;
        }
        if done > 0 {
            self.ledger.charge(repeat.tally, env);
            self.may_waste += 20;
        }
        self.ledger.allow(self.dice, repeat.tally, later, self.description);
        if let Some(graph) = &repeat.graph {
            for (id, vertex) in graph.ends.into_iter().zip(self.edges.next().unwrap_or_default()) {
                self.habits[id].planned = vertex;
            }
        }
        true
    }

    fn retry_row(&mut self, repeat: &Repeat, failures: usize, work: u64) -> bool {
        self.may_waste = self.may_waste.saturating_sub(work + 1);
        if let Some(graph) = repeat.graph.as_ref().filter(|graph| !graph.flags.directed) {
            // Turning the edge round is all that `require u < v` needs.
            self.habits.swap(graph.ends[0], graph.ends[1]);
        }
        if failures > 1 {
            self.forget_habits(repeat);
        }
        failures < ROW_TRIES && self.may_waste > 0
    }

    fn mend(&mut self, condition: &Expr, env: &mut Env) -> bool {
        pin::mend(self.dice, condition, env, |id| self.habits[id].range).is_some()
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, env: &Env) -> Option<usize> {
        let count = one_of.alternatives.len();
        let habit = &mut self.habits[one_of.choice];
        if habit.kinds.is_empty() {
            habit.kinds = self.mood.kinds(self.dice, count);
        }
        if failures == 0 {
            habit.planned = self.dice.weighted(&habit.kinds) as i64;
            self.ledger.open(self.dice, one_of.choice, env);
        }
        (failures < count).then_some((habit.planned as usize + failures) % count)
    }
}
