//! Works out, once for each description, what reading, generating and shrinking need to know.

mod checks;
mod feasibility;
mod implied;
mod roles;
mod size;

use super::{AllRows, Description, Expr, Field, FieldId, FoldOp};
use crate::syntax::Diagnostic;

pub(super) fn complete(description: &mut Description) -> Result<(), Diagnostic> {
    checks::place(description);
    feasibility::check(description)?;
    roles::assign(description);
    description.oversized = size::excess(description);
    Ok(())
}

/// The names at the top of `expr` that are seen from outside their blocks.
fn all_rows(expr: &Expr) -> Vec<&AllRows> {
    let names = expr.operands().into_iter().filter_map(|operand| match operand {
        Expr::Values(name) | Expr::Lengths(name) => Some(name),
        _ => None,
    });
    names.collect()
}

/// The last field of the rows that `expr` works through one at a time, if it does no more than that.
pub(crate) fn row_by_row(fields: &[Field], expr: &Expr) -> Option<FieldId> {
    let names = all_rows(expr);
    let last = names.iter().flat_map(|name| &name.fields).copied().max()?;
    let rows = &fields[last].within;
    let depth = names.iter().map(|name| name.depth).max()?;
    // Fields of different alternatives are not in the same row, and neither are values and arrays.
    let in_one_row = |name: &&AllRows| matches!(name.fields[..], [id] if fields[id].within == *rows);
    let holds_arrays = |operand: &&Expr| matches!(operand, Expr::Values(name) if fields[name.fields[0]].is_array());
    let (collections, others): (Vec<_>, Vec<_>) =
        expr.operands().into_iter().partition(|operand| operand.is_collection());
    let alike = collections.iter().all(|operand| *operand == collections[0])
        || !collections.iter().any(holds_arrays) && fields[rows[rows.len() - 1]].kind == super::Kind::RowCount;
    let known_before = others.iter().flat_map(|operand| operand.reads()).all(|id| id < rows[depth]);
    (names.len() == collections.len() && names.iter().all(in_one_row) && alike && known_before).then_some(last)
}

/// A [`row_by_row`] expression as it reads inside the block at `depth`.
pub(crate) fn seen_from(fields: &[Field], expr: &Expr, depth: usize) -> Expr {
    expr.map_operands(&|operand| {
        let (Expr::Values(name) | Expr::Lengths(name)) = operand else {
            return operand.clone();
        };
        let id = name.fields[0];
        let deeper = AllRows { fields: vec![id], depth };
        match (operand, depth < fields[id].within.len()) {
            (Expr::Values(_), true) => Expr::Values(deeper),
            (_, true) => Expr::Lengths(deeper),
            (Expr::Values(_), false) if fields[id].is_array() => Expr::Array(id),
            (Expr::Values(_), false) => Expr::Scalar(id),
            (_, false) => Expr::fold(FoldOp::Len, Expr::Array(id), None),
        }
    })
}

/// `start` and every field that their ranges, lengths and numbers of rows depend on, in order.
pub(crate) fn with_dependencies(fields: &[Field], start: impl IntoIterator<Item = FieldId>) -> Vec<FieldId> {
    let mut needed = vec![false; fields.len()];
    start.into_iter().for_each(|id| needed[id] = true);
    for (id, field) in fields.iter().enumerate().rev() {
        if needed[id] {
            let read = field.dims.iter().chain([&field.range]).flat_map(|range| range.reads());
            read.chain(field.within.iter().copied()).for_each(|other| needed[other] = true);
        }
    }
    (0..fields.len()).filter(|&id| needed[id]).collect()
}
