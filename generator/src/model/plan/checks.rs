//! Moves each `require` to the earliest place where it can be checked.
//!
//! `require N * M <= 1e6` then holds before the grid that N and M size is built, and a validator
//! names the line that broke the condition.

use super::{row_by_row, seen_from};
use crate::model::{Block, Check, Description, Field, Statement};

pub(super) fn place(description: &mut Description) {
    let Description { body, fields, checks, .. } = description;
    let mut moved = vec![false; checks.len()];
    for (id, check) in checks.iter_mut().enumerate() {
        sink(fields, check);
        let last = check.condition.reads().pop();
        if let Some(last) = last.filter(|&last| fields[last].within == check.within && fields[last].is_printed()) {
            fields[last].checks.push(id);
            moved[id] = true;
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

fn remove_moved(block: &mut Block, moved: &[bool]) {
    block.statements.retain(|statement| !matches!(statement, Statement::Require(id) if moved[*id]));
    for statement in &mut block.statements {
        if let Statement::Repeat(repeat) = statement {
            remove_moved(&mut repeat.body, moved);
        }
    }
}
