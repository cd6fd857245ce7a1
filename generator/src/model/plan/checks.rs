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
        // Joining a grid's cells comes after the conditions on single cells, which could part them again.
        if check.condition.as_connected().is_some() {
            continue;
        }
        if check.earliest == 0 {
            sink(fields, check);
        }
        let last = check.condition.reads().pop().filter(|&last| last >= check.earliest);
        if let Some(last) = last.filter(|&last| fields[last].within == check.within && fields[last].is_printed()) {
            fields[last].checks.push(id);
            moved[id] = true;
        }
    }
    tidy(body, checks, &moved);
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

/// Takes out the checks that have moved, and puts each `connected` after the other checks beside it.
fn tidy(block: &mut Block, checks: &[Check], moved: &[bool]) {
    block.statements.retain(|statement| !matches!(statement, Statement::Require(id) if moved[*id]));
    let is_condition = |statement: &Statement| statement.only_checks() && !matches!(statement, Statement::Change(_));
    for run in block.statements.chunk_by_mut(|a, b| is_condition(a) && is_condition(b)) {
        run.sort_by_key(|statement| match statement {
            Statement::Require(id) => checks[*id].earliest == 0 && checks[*id].condition.as_connected().is_some(),
            _ => false,
        });
    }
    for statement in &mut block.statements {
        match statement {
            Statement::Repeat(repeat) => tidy(&mut repeat.body, checks, moved),
            Statement::OneOf(one_of) => one_of.alternatives.iter_mut().for_each(|block| tidy(block, checks, moved)),
            _ => {}
        }
    }
}
