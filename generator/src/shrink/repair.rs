//! Repairs a draft: clamps values to their ranges, trims what has grown too long, and re-ranks.

use crate::model::{Description, OneOf, Repeat};
use crate::syntax::Span;
use crate::value::{Cursor, Data};
use crate::walk::{self, Bounds, Env, Request, Supplier, Violation, Walked};

/// The valid input nearest to `draft`, if there is one, and the work that it took.
pub(super) fn repair(description: &Description, draft: &Data) -> (Option<Data>, u64) {
    let mut env = Env::new(description, walk::CHECKING_WORK_PER_VALUE);
    let walked = walk::walk(&mut env, &mut Repairer { cursor: Cursor::new(draft), rows: vec![0; draft.len()] });
    let work = env.work();
    (walked.ok().map(|()| env.into_data()), work)
}

struct Repairer<'d> {
    cursor: Cursor<'d>,
    /// For each row count, the rows that the draft has there.
    rows: Vec<i64>,
}

fn too_short() -> Violation {
    Violation::new(Span::default(), String::new())
}

impl Supplier for Repairer<'_> {
    fn field(&mut self, request: &Request, env: &mut Env) -> Walked {
        let field = &env.description.fields[request.id];
        let (had, values) = self.cursor.next(request.id);
        let column = env.column_mut(request.id);
        if !field.is_array() {
            column.values.push(request.range.nearest(values[0]));
            return Ok(());
        }
        let dims = request.dims_with_length(request.length.nearest(had[2] as i64) as usize);
        if dims.iter().zip(had).any(|(&wanted, had)| wanted > had) {
            return Err(too_short());
        }
        let rows = (0..dims[0]).flat_map(|layer| (0..dims[1]).map(move |row| layer * had[1] + row));
        column.push_array(dims, rows.flat_map(|row| &values[row * had[2]..][..dims[2]]).copied());
        let kept = column.latest_mut();
        if field.distinct {
            spread(kept, request.range);
        } else {
            kept.iter_mut().for_each(|value| *value = request.range.nearest(*value));
        }
        if field.sorted {
            kept.sort_unstable();
        }
        Ok(())
    }

    fn begin_rows(&mut self, repeat: &Repeat, count: Bounds, _env: &Env) -> Walked {
        self.rows[repeat.row_count] = self.cursor.next_count(repeat.row_count) as i64;
        if self.rows[repeat.row_count] < count.lo { Err(too_short()) } else { Ok(()) }
    }

    fn another_row(&mut self, repeat: &Repeat, done: i64, count: Bounds, _env: &Env) -> bool {
        let rows = self.rows[repeat.row_count];
        if done == count.hi {
            (done..rows).for_each(|_| self.cursor.skip(&repeat.body));
        }
        done < rows.min(count.hi)
    }

    fn alternative(&mut self, one_of: &OneOf, failures: usize, _env: &Env) -> Option<usize> {
        (failures == 0).then(|| self.cursor.next_count(one_of.choice))
    }
}

/// Makes values distinct within `range`, keeping their order by size. For what is left of a
/// permutation, that ranks it afresh.
fn spread(values: &mut [i64], range: Bounds) {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_by_key(|&at| values[at]);
    let mut least = range.lo;
    for (rank, &at) in order.iter().enumerate() {
        let most = range.hi - (order.len() - 1 - rank) as i64;
        values[at] = values[at].min(most).max(least);
        least = values[at].saturating_add(1);
    }
}
