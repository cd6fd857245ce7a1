//! Checks `require`, `distinct` and `sorted`, and says what broke them.

use super::{Env, Violation, Walked};
use crate::model::{Check, Expr, Field, MAX_RANK};
use crate::value::{Column, Dims};

pub(super) fn check(env: &Env, id: usize) -> Walked {
    let Check { condition, span, .. } = &env.description.checks[id];
    let Some(index) = env.first_false(condition).map_err(|cause| Violation::undefined(env, *span, cause))? else {
        return Ok(());
    };
    let mut message = format!("`{}` does not hold", env.description.source.quote(*span));
    if condition.is_collection() {
        message += &format!(" for element {}", index + 1);
    }
    if let Expr::Binary(op, left, right) = condition
        && op.is_comparison()
        && !matches!(**left, Expr::Order(..))
        && !compares_characters(env, condition)
        && let (Ok(left), Ok(right)) = (env.at(left, index), env.at(right, index))
    {
        message += &format!(": here it is {left} {} {right}", op.sign());
    }
    Err(Violation::new(*span, message))
}

fn compares_characters(env: &Env, condition: &Expr) -> bool {
    let named = condition.operands().into_iter().filter(|operand| !matches!(operand, Expr::Fold(_) | Expr::Lengths(_)));
    named.flat_map(Expr::reads).any(|id| env.description.fields[id].is_text())
}

/// Checks `distinct` and `sorted` on the latest array of `column`.
pub(super) fn order(field: &Field, column: &Column) -> Walked {
    let (values, Some(shape)) = (column.latest(), column.shapes.last()) else {
        return Ok(());
    };
    let name = |index| element_name(field, shape.dims, index);
    let broken = |message| Err(Violation::new(field.span, message));
    if field.sorted
        && let Some(at) = values.windows(2).position(|pair| pair[0] > pair[1])
    {
        let (before, after) = (field.show(values[at]), field.show(values[at + 1]));
        return broken(format!("{} must be sorted, but {} is {after}, after {before}", field.name, name(at + 1)));
    }
    if field.distinct {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let places: Vec<_> = (0..values.len()).filter(|&at| values[at] == pair[0]).take(2).map(name).collect();
            return broken(format!(
                "{} must be distinct, but {} are both {}",
                field.name,
                places.join(" and "),
                field.show(pair[0])
            ));
        }
    }
    Ok(())
}

/// `G[2][3]` for the element at `index`, or `N` for a field without brackets.
pub(crate) fn element_name(field: &Field, dims: Dims, index: usize) -> String {
    let [_, rows, length] = dims.map(|dim| dim.max(1));
    let place = if field.dims.len() == 1 {
        [0, 0, index]
    } else {
        [index / length / rows, index / length % rows, index % length]
    };
    let brackets = place[MAX_RANK - field.dims.len()..].iter().map(|at| format!("[{}]", at + 1));
    field.name.clone() + &brackets.collect::<String>()
}
