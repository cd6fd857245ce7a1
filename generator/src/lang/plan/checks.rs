//! Moves each `require` to the earliest place where it can be checked, and finds the quotas.
//!
//! `require N * M <= 1e6` then holds before the grid that N and M size is built, and a validator
//! names the line that broke the condition.

use super::{row_by_row, seen_from};
use crate::lang::{Block, Check, Description, Expr, Field, FoldOp, Op, Quota, Statement};

pub(super) fn place(description: &mut Description) {
    let Description { body, fields, checks, quotas, .. } = description;
    let mut moved = vec![false; checks.len()];
    for (id, check) in checks.iter_mut().enumerate() {
        sink(fields, check);
        let last = check.condition.reads().pop();
        match last.filter(|&last| fields[last].within == check.within && fields[last].is_printed()) {
            Some(last) => {
                fields[last].checks.push(id);
                moved[id] = true;
            }
            None => quotas.extend(quota(fields, check)),
        }
    }
    remove_moved(body, &moved);
}

/// Takes a condition on each row, such as `u != v` after the rows, into the rows.
fn sink(fields: &[Field], check: &mut Check) {
    if let Some(last) = row_by_row(fields, &check.condition).filter(|&last| fields[last].is_printed())
        && fields[last].within.starts_with(&check.within)
        && fields[last].within.len() > check.within.len()
    {
        check.within.clone_from(&fields[last].within);
        check.condition = seen_from(fields, &check.condition, check.within.len());
    }
}

fn quota(fields: &[Field], check: &Check) -> Option<Quota> {
    check.condition.bounds_on_sums().find_map(|(term, op, limit)| {
        let rows = &fields[row_by_row(fields, term)?].within;
        let first = *rows.strip_prefix(&check.within[..])?.first()?;
        let level = |depth: usize| {
            let cost = seen_from(fields, term, depth + 1);
            (rows[depth], if cost.is_collection() { Expr::fold(FoldOp::Sum, cost, None) } else { cost })
        };
        let levels = (check.within.len()..rows.len()).map(level).collect();
        (op != Op::Ne && limit.reads().iter().all(|&id| id < first)).then(|| Quota { op, limit: limit.clone(), levels })
    })
}

fn remove_moved(block: &mut Block, moved: &[bool]) {
    block.statements.retain(|statement| !matches!(statement, Statement::Require(id) if moved[*id]));
    for statement in &mut block.statements {
        if let Statement::Repeat(repeat) = statement {
            remove_moved(&mut repeat.body, moved);
        }
    }
}
