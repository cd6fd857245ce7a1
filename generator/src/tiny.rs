//! Goes through the tiny inputs in order, over a few letters and the values around zero.
//!
//! An input is a series of choices. Its rarity is the product of how many options each choice had, so it says
//! among how many like it the input is one. Each round goes through the inputs up to some rarity, once for each
//! width, which is how many values a field may choose from. So a few letters get long strings, and a lone number
//! gets many values.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;

use crate::Input;
use crate::model::{Description, Field, Form, Kind, OneOf, Repeat, Role};
use crate::mutate::{checked, mended_word};
use crate::syntax::Span;
use crate::walk::{self, Allowed, Bounds, Env, Request, Supplier, Violation, Walked};

const WIDTHS: [u64; 10] = [2, 3, 5, 7, 12, 32, 128, 1_024, 16_384, 262_144];
const FIRST_RARITY: u64 = 16;
const LAST_RARITY: u64 = 1 << 24;
/// It ends once this much work has brought nothing new.
const MOST_IDLE_WORK: u64 = 3_000_000;
const WORK_PER_VALUE: u64 = 10;

/// The tiny inputs of a description, each once, the plainest first. See [`Spec::tiny_inputs`](crate::Spec::tiny_inputs).
pub struct TinyInputs {
    description: Arc<Description>,
    rarity: u64,
    /// A place in [`WIDTHS`].
    width: usize,
    /// Whether any field has had more values than this width lets it choose from.
    is_too_narrow: bool,
    choices: Vec<Choice>,
    seen: HashSet<u64>,
}

#[derive(Clone, Copy)]
struct Choice {
    taken: u64,
    options: u64,
}

impl TinyInputs {
    pub(crate) fn new(description: &Arc<Description>) -> Self {
        let (description, choices, seen) = (Arc::clone(description), Vec::new(), HashSet::new());
        Self { description, rarity: FIRST_RARITY, width: 0, is_too_narrow: false, choices, seen }
    }

    /// The input that the present choices lead to, if they lead to one, and the work that it took.
    fn attempt(&mut self) -> (Option<Input>, u64) {
        let mut env = Env::new(&self.description, WORK_PER_VALUE);
        let (room, width) = (self.rarity, WIDTHS[self.width]);
        let mut chooser =
            Chooser { choices: &mut self.choices, made: 0, room, width, is_too_narrow: false, rows: Vec::new() };
        let walked = walk::walk(&mut env, &mut chooser);
        self.is_too_narrow |= chooser.is_too_narrow;
        let work = env.work() + 30;
        (walked.ok().and_then(|()| checked(&self.description, env.into_data())), work)
    }

    /// Counts on like an odometer. After the last choices comes the next width, and then the next round.
    fn advance(&mut self) {
        while let Some(Choice { taken, options }) = self.choices.pop() {
            if taken + 1 < options {
                return self.choices.push(Choice { taken: taken + 1, options });
            }
        }
        let is_worth_widening = std::mem::take(&mut self.is_too_narrow) && WIDTHS[self.width] < self.rarity;
        self.width += 1;
        if !is_worth_widening || self.width == WIDTHS.len() {
            (self.width, self.rarity) = (0, self.rarity * 4);
        }
    }
}

impl Iterator for TinyInputs {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let mut idle_work = 0;
        while self.rarity <= LAST_RARITY && idle_work < MOST_IDLE_WORK {
            let (input, work) = self.attempt();
            self.advance();
            if let Some(input) = input.filter(|input| self.seen.insert(FixedState::default().hash_one(input.text()))) {
                return Some(input);
            }
            idle_work += work;
        }
        self.rarity = u64::MAX;
        None
    }
}

/// Supplies the values that a series of choices stands for, and takes the first option once it runs out.
struct Chooser<'c> {
    choices: &'c mut Vec<Choice>,
    made: usize,
    /// By how much the rarity may still be multiplied.
    room: u64,
    width: u64,
    is_too_narrow: bool,
    /// How many rows each block that is open is to have.
    rows: Vec<i64>,
}

fn too_rare() -> Violation {
    Violation { fatal: true, ..Violation::new(Span::default(), String::new()) }
}

impl Chooser<'_> {
    fn take(&mut self, options: u64) -> u64 {
        if self.made == self.choices.len() {
            self.choices.push(Choice { taken: 0, options });
        }
        self.made += 1;
        self.choices[self.made - 1].taken
    }

    fn spend(&mut self, factor: u64) -> Walked {
        self.room /= factor.max(1);
        if self.room == 0 { Err(too_rare()) } else { Ok(()) }
    }

    fn choose(&mut self, options: u64) -> Walked<u64> {
        self.spend(options).map(|()| self.take(options))
    }

    /// A size is as rare as it is far above its least. What it sizes will cost more.
    fn size(&mut self, range: Bounds) -> Walked<i64> {
        const MOST: u64 = 24;
        let above = self.take(range.width().min(MOST) + 1);
        self.spend(above / 2 + 1).map(|()| range.lo + above as i64)
    }

    /// The first `count` values that a field may take, the plainest first.
    fn options(&mut self, field: &Field, request: &Request, env: &Env, count: u64) -> Vec<i64> {
        self.is_too_narrow |= request.choices(env) > count.into();
        if field.is_text() && request.allowed == Allowed::All {
            return letters(&field.alphabet).into_iter().take(count as usize).collect();
        }
        if request.allowed == Allowed::Members {
            return (0..count).map_while(|place| request.nth(env, place)).collect();
        }
        let up = std::iter::successors(request.at_least(0), |last| request.at_least(last.checked_add(1)?));
        let down = std::iter::successors(request.at_most(-1), |last| request.at_most(last.checked_sub(1)?));
        let mut values: Vec<_> = up.take(count as usize).chain(down.take(count as usize)).collect();
        values.sort_by_key(|value| value.unsigned_abs());
        values.truncate(count as usize);
        values
    }

    fn values(&mut self, field: &Field, request: &Request, env: &Env, cells: usize) -> Walked<Vec<i64>> {
        // Vertices, and values that have to differ, need all the choice that a tiny input can use.
        let is_label = field.kind == Kind::Vertex || matches!(field.form, Form::Parents(_));
        let earlier = if field.is_array() { cells.saturating_sub(1) } else { env.column_so_far(request.id).len() };
        let width =
            if is_label { self.width.max(12) } else { self.width + if field.distinct { earlier as u64 } else { 0 } };
        let count = request.choices(env).min(width.into()) as u64;
        if count > self.room && cells > 0 {
            return Err(too_rare());
        }
        let mut options = self.options(field, request, env, width);
        let mut value = |_| {
            let at = self.choose(options.len() as u64)? as usize;
            let value = *options.get(at).ok_or_else(too_rare)?;
            options.retain(|&other| other != value || !field.distinct);
            Ok(value)
        };
        (0..cells).map(&mut value).collect()
    }
}

/// The places of an alphabet's letters, with one of each kind before a second of any: `a`, `(`, `)`, `b`.
fn letters(alphabet: &[char]) -> Vec<i64> {
    let follows = |pair: &[char]| pair[1].is_alphanumeric() && u32::from(pair[0]) + 1 == u32::from(pair[1]);
    let rank = |at: usize| alphabet[..=at].windows(2).rev().take_while(|pair| follows(pair)).count();
    let mut places: Vec<_> = (0..alphabet.len()).collect();
    places.sort_by_cached_key(|&at| rank(at));
    places.into_iter().map(|at| at as i64).collect()
}

impl Supplier for Chooser<'_> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        let field = &env.description.fields[request.id];
        if !field.is_array() {
            let request = request.in_order(env).ok_or_else(too_rare)?;
            let value = match field.role {
                Role::Size => request.nearest(env, self.size(request.range)?),
                _ => self.values(field, &request, env, 1)?[0],
            };
            env.column_mut(request.id).values.push(value);
            return Ok(());
        }
        let length = if field.free_length().is_some() { self.size(request.length)? } else { request.length.lo };
        let mut dims = request.dims_with_length(length as usize);
        let mut values = self.values(field, request, env, dims.iter().product())?;
        if field.is_whole_word() {
            values = mended_word(field, request, &values, env).ok_or_else(too_rare)?;
            dims = request.dims_with_length(values.len());
        }
        field.sort(&mut values);
        env.column_mut(request.id).push_array(dims, values);
        Ok(())
    }

    fn begin_rows(&mut self, _repeat: &Repeat, count: Bounds, _env: &Env) -> Walked {
        let rows = if count.width() == 0 { count.lo } else { self.size(count)? };
        self.rows.push(rows);
        Ok(())
    }

    fn another_row(&mut self, _repeat: &Repeat, done: i64, _count: Bounds, _env: &Env) -> bool {
        self.rows.pop_if(|rows| done >= *rows).is_none()
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, _env: &Env) -> Option<usize> {
        (failures == 0).then(|| self.choose(one_of.alternatives.len() as u64).ok())?.map(|chosen| chosen as usize)
    }
}
