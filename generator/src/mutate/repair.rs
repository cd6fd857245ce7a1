//! Repairs a draft: moves values to the nearest that are allowed, mends each form, trims what has
//! grown too long, and drops the rows that a change has left impossible.

use crate::model::{Description, Field, FieldId, Form, OneOf, Repeat};
use crate::syntax::Span;
use crate::value::{Cursor, Data};
use crate::walk::{self, Allowed, Bounds, Env, Remedy, Request, RowFailure, Supplier, Violation, Walked};

/// What to do where a draft has fewer values or rows than its sizes ask for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Growth {
    /// Give up.
    None,
    /// Go through those that it has again.
    Repeat,
}

/// The valid input nearest to `draft`, if there is one, and the work that it took.
pub(crate) fn repair(description: &Description, draft: &Data, growth: Growth) -> (Option<Data>, u64) {
    /// Lowering a count for the rows that were dropped can leave further rows impossible.
    const ROUNDS: usize = 3;
    let (mut lowered, mut work) = (None, 0);
    for _ in 0..ROUNDS {
        let mut env = Env::new(description, walk::CHECKING_WORK_PER_VALUE);
        let mut repairer = Repairer::new(description, lowered.as_ref().unwrap_or(draft), growth);
        let walked = walk::walk(&mut env, &mut repairer);
        let shortages = repairer.shortages;
        work += env.work();
        let mut data = env.into_data();
        if walked.is_err() || shortages.is_empty() {
            return (walked.ok().map(|()| data), work);
        }
        for Shortage { size, instance, by } in shortages {
            data[size].values.get_mut(instance).into_iter().for_each(|count| *count = count.saturating_sub(by));
        }
        lowered = Some(data);
    }
    (None, work)
}

/// One value of a size that counts more rows than are left.
struct Shortage {
    size: FieldId,
    instance: usize,
    by: i64,
}

struct Repairer<'d> {
    description: &'d Description,
    cursor: Cursor<'d>,
    growth: Growth,
    /// By row count, the draft's rows that are still to come.
    rows_left: Vec<i64>,
    /// By row count, where the present row began.
    row_starts: Vec<Option<Cursor<'d>>>,
    /// By field, where to look for a value that no row has taken.
    next_free: Vec<Option<i64>>,
    /// The coordinates of the rectilinear polygon being repaired.
    rectilinear: Option<[FieldId; 2]>,
    shortages: Vec<Shortage>,
}

fn impossible() -> Violation {
    Violation::new(Span::default(), String::new())
}

impl<'d> Repairer<'d> {
    fn new(description: &'d Description, draft: &'d Data, growth: Growth) -> Self {
        let fields = draft.len();
        Repairer {
            description,
            cursor: Cursor::new(draft),
            growth,
            rows_left: vec![0; fields],
            row_starts: vec![None; fields],
            next_free: vec![None; fields],
            rectilinear: None,
            shortages: Vec::new(),
        }
    }

    fn scalar(&mut self, request: &Request, value: i64, env: &mut Env) -> Walked {
        let (id, request) = (request.id, request.in_order(env).ok_or_else(impossible)?);
        let value = request.nearest(env, self.aligned(id, value, env));
        env.column_mut(id).values.push(value);
        let Some(key) = self.description.keys.iter().position(|key| key.fields == [id]) else { return Ok(()) };
        while request.allowed != Allowed::Members && env.repeats(key) {
            let from = self.next_free[id].unwrap_or(request.range.nearest(0));
            let free = request.at_least(from).ok_or_else(impossible)?;
            (env.column_mut(id).latest_mut()[0], self.next_free[id]) =
                (free, Some(free.checked_add(1).ok_or_else(impossible)?));
        }
        Ok(())
    }

    /// Keeps a side of a rectilinear polygon at a right angle to the one before it.
    fn aligned(&self, id: FieldId, value: i64, env: &Env) -> i64 {
        let Some([x, y]) = self.rectilinear.filter(|pair| pair.contains(&id)) else { return value };
        let (row, xs, ys) = (env.column_so_far(id).len(), env.column_so_far(x), env.column_so_far(y));
        match row.checked_sub(2) {
            Some(before) if (xs[before] == xs[before + 1]) == (id == y) => {
                if id == y {
                    ys[row - 1]
                } else {
                    xs[row - 1]
                }
            }
            _ => value,
        }
    }
}

impl Supplier for Repairer<'_> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        let field = &env.description.fields[request.id];
        let (had, values) = self.cursor.next(request.id);
        if !field.is_array() {
            return self.scalar(request, values[0], env);
        }
        if field.is_whole_word() {
            let word =
                mended_word(field, request, values, env).filter(|word| request.length.contains(word.len() as i64));
            let word = word.ok_or_else(impossible)?;
            env.column_mut(request.id).push_array(request.dims_with_length(word.len()), word);
            return Ok(());
        }
        let dims = request.dims_with_length(request.length.nearest(had[2] as i64) as usize);
        let is_short = dims.iter().zip(had).any(|(&wanted, had)| wanted > had);
        if is_short && (self.growth == Growth::None || values.is_empty()) {
            return Err(impossible());
        }
        let rows = (0..dims[0]).flat_map(|layer| (0..dims[1]).map(move |row| layer % had[0] * had[1] + row % had[1]));
        let row_values = |row: usize| values[row * had[2]..][..had[2]].iter().cycle().take(dims[2]);
        let mut kept: Vec<_> = rows.flat_map(row_values).copied().collect();
        if field.distinct && request.allowed != Allowed::Members {
            spread(&mut kept, request, env);
        } else if field.form.is_by_value() || request.allowed == Allowed::Members {
            kept.iter_mut().for_each(|value| *value = request.nearest(env, *value));
        } else {
            kept = field.form.mended(kept, dims[2], request.length).ok_or_else(impossible)?;
        }
        field.sort(&mut kept);
        env.column_mut(request.id).push_array(dims, kept);
        Ok(())
    }

    fn begin_rows(&mut self, repeat: &Repeat, count: Bounds, _env: &Env) -> Walked {
        // Rows that print nothing are gone through as often as they now have to be, whatever the draft had.
        let rows = if repeat.body.only_checks() { count.lo } else { self.cursor.next_count(repeat.row_count) as i64 };
        let rows = if self.growth == Growth::Repeat { rows.max(count.lo) } else { rows };
        self.rows_left[repeat.row_count] = rows;
        self.next_free[repeat.body.fields.clone()].fill(None);
        if let Some(polygon) = &repeat.polygon {
            self.rectilinear =
                Some(polygon.coordinates).filter(|_| polygon.flags.rectilinear && !polygon.flags.collinear);
        }
        if rows < count.lo { Err(impossible()) } else { Ok(()) }
    }

    fn another_row(&mut self, repeat: &Repeat, done: i64, count: Bounds, env: &Env) -> bool {
        let (id, left) = (repeat.row_count, self.rows_left[repeat.row_count]);
        if done == count.hi || left == 0 {
            (0..left).filter(|_| !repeat.body.only_checks()).for_each(|_| self.cursor.skip(&repeat.body));
            if let Some(size) = self.description.fields[id].range.lo.linear().filter(|_| done < count.lo) {
                let instance = env.column(size.field).values.len().saturating_sub(1);
                self.shortages.push(Shortage {
                    size: size.field,
                    instance,
                    by: (count.lo - done + size.scale - 1) / size.scale,
                });
            }
            return false;
        }
        self.rows_left[id] -= 1;
        if !repeat.body.only_checks() {
            self.row_starts[id] = Some(self.cursor.clone());
        }
        true
    }

    fn row_failed(&mut self, repeat: &Repeat, _failure: &RowFailure) -> Remedy {
        let Some(start) = self.row_starts[repeat.row_count].take() else {
            return Remedy::GiveUp;
        };
        self.cursor = start;
        self.cursor.skip(&repeat.body);
        Remedy::Drop
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, _env: &Env) -> Option<usize> {
        (failures == 0).then(|| self.cursor.next_count(one_of.choice))
    }
}

/// The string of the field's form that is most like `values`, and no longer where that can be.
pub(crate) fn mended_word(field: &Field, request: &Request, values: &[i64], env: &Env) -> Option<Vec<i64>> {
    let word: Vec<_> = values.iter().map(|&letter| request.range.nearest(letter)).collect();
    let Form::From(source) = &field.form else {
        return field.form.mended(word, request.length.nearest(values.len() as i64) as usize, request.length);
    };
    let letters: Vec<_> = word.iter().map(|&letter| field.meaning(letter) as i64).collect();
    let own_or_first =
        |bag: &walk::Bag| if bag.contains(&letters) { Some(&letters[..]) } else { bag.member(0) }.map(<[_]>::to_vec);
    env.look_in(source, own_or_first).ok()??.into_iter().map(|letter| field.held(letter)).collect()
}

/// Makes values distinct among those allowed, keeping their order by size. For what is left of a
/// permutation, that ranks it afresh.
fn spread(values: &mut [i64], request: &Request, env: &Env) {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_by_key(|&at| values[at]);
    let mut least = request.range.lo;
    for &at in &order {
        values[at] = request.at_least(request.nearest(env, values[at]).max(least)).unwrap_or(request.range.hi);
        least = values[at].saturating_add(1);
    }
    let mut most = request.range.hi;
    for &at in order.iter().rev() {
        values[at] = request.at_most(values[at].min(most)).unwrap_or(values[at]);
        most = values[at].saturating_sub(1);
    }
}
