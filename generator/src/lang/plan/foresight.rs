//! Tells each field which later conditions it could make impossible, and refuses those that
//! are impossible from the start.

use super::with_dependencies;
use crate::lang::{Check, Description, Expr, Field, FieldId, Graph, Kind, Mistake, Op};

pub(super) fn add(description: &mut Description) -> Result<(), Mistake> {
    let implied = implied_checks(description);
    let Description { fields, checks, quotas, estimates, .. } = description;
    let stated = checks.iter().map(|check| (check, "this can never hold"));
    for (check, complaint) in stated.chain(implied.iter().map(|(check, complaint)| (check, *complaint))) {
        let outcome = estimates.of(fields, &check.condition);
        let can_be_empty = estimates.count(fields, &check.condition).is_some_and(|count| count.lo == 0);
        let is_certain_after = |place: &[FieldId]| {
            let further = check.within.strip_prefix(place);
            further.is_some_and(|blocks| blocks.iter().all(|&rows| estimates.values[rows].lo > 0))
        };
        if outcome.is_false() && !can_be_empty && is_certain_after(&[]) {
            return Err(check.span.mistake(complaint));
        }
        if outcome.lo > 0 || can_be_empty {
            continue;
        }
        for id in with_dependencies(fields, check.condition.reads()) {
            if is_certain_after(&fields[id].within) {
                fields[id].plan.foresight.push(check.condition.clone());
            }
        }
    }
    for (at, quota) in quotas.iter().enumerate() {
        for (level, (rows, cost)) in quota.levels.iter().enumerate() {
            for id in with_dependencies(fields, cost.reads()) {
                if fields[id].within.last() == Some(rows) {
                    fields[id].plan.quotas.push((at, level));
                }
            }
        }
    }
    for id in 0..fields.len() {
        let plan = &fields[id].plan;
        let costs = plan.quotas.iter().map(|&(at, level)| &quotas[at].levels[level].1);
        fields[id].plan.cone = with_dependencies(fields, plan.foresight.iter().chain(costs).flat_map(Expr::reads));
    }
    Ok(())
}

/// The conditions that ranges, `distinct` and graphs imply, each with what to say if it cannot hold.
fn implied_checks(description: &Description) -> Vec<(Check, &'static str)> {
    let mut implied = Vec::new();
    let mut at_most = |field: &Field, small: Expr, large: Expr, complaint| {
        let condition = Expr::binary(Op::Le, small, large);
        implied.push((Check { condition, span: field.span, within: field.within.clone() }, complaint));
    };
    for field in &description.fields {
        let (lo, hi) = (field.range.lo.clone(), field.range.hi.clone());
        for count in field.dims.iter().chain((field.kind == Kind::Tally).then_some(&field.range)) {
            at_most(field, Expr::Int(0), count.hi.clone(), "this count is always negative");
        }
        if field.kind != Kind::Plain {
            continue;
        }
        let cells = field.cells(|dim| &dim.lo);
        let needed = if field.distinct { cells } else { Expr::binary(Op::Min, cells, Expr::Int(1)) };
        let available = Expr::binary(Op::Max, Expr::binary(Op::Sub, hi, lo).plus(1), Expr::Int(0));
        at_most(field, needed, available, "the range has too few values for this");
    }
    description.body.visit_repeats(&mut |repeat| {
        let (Some(graph), rows) = (&repeat.graph, &description.fields[repeat.tally]) else {
            return;
        };
        let edges = &rows.range.hi;
        if graph.flags.tree {
            return;
        }
        if graph.flags.connected {
            at_most(
                rows,
                graph.vertices.clone().plus(-1),
                edges.clone(),
                "there are too few edges to connect this graph",
            );
        }
        if let Some(most) = most_edges(graph) {
            at_most(rows, edges.clone(), most, "there are too many edges for such a graph");
        }
    });
    implied
}

fn most_edges(Graph { vertices, flags, .. }: &Graph) -> Option<Expr> {
    let others = Expr::binary(Op::Max, vertices.clone().plus(-1), Expr::Int(0));
    if flags.is_forest() {
        return Some(others);
    }
    let ways = Expr::Int(if flags.has_both_ways() { 1 } else { 2 });
    flags.simple.then(|| Expr::binary(Op::Div, Expr::binary(Op::Mul, vertices.clone(), others), ways))
}
