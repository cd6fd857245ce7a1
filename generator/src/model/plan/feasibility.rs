//! Refuses conditions that can never hold, whether they are stated or implied.

use crate::model::{Check, Description, Expr, Field, FieldId, Graph, Kind, Op};
use crate::syntax::Diagnostic;

pub(super) fn check(description: &Description) -> Result<(), Diagnostic> {
    let implied = implied_checks(description);
    let stated = description.checks.iter().map(|check| (check, "this can never hold"));
    for (check, message) in stated.chain(implied.iter().map(|(check, message)| (check, *message))) {
        let is_false = description.estimates.of(&description.fields, &check.condition).is_false();
        if is_false && !description.can_be_vacuous(check) && description.is_reached_from(&[], check) {
            return Err(check.span.error(message));
        }
    }
    Ok(())
}

impl Description {
    /// The conditions that ranges, `distinct` and graphs imply.
    pub(crate) fn implied_checks(&self) -> Vec<Check> {
        implied_checks(self).into_iter().map(|(check, _)| check).collect()
    }

    /// Whether `check` is about each element of a collection that can be empty.
    pub(crate) fn can_be_vacuous(&self, check: &Check) -> bool {
        self.estimates.count(&self.fields, &check.condition).is_some_and(|count| count.lo == 0)
    }

    /// Whether every input that enters the blocks `place` goes on to `check`.
    pub(crate) fn is_reached_from(&self, place: &[FieldId], check: &Check) -> bool {
        let further = check.within.strip_prefix(place);
        further.is_some_and(|blocks| blocks.iter().all(|&rows| self.estimates.values[rows].lo > 0))
    }
}

/// Each implied condition, with what to say if it cannot hold.
fn implied_checks(description: &Description) -> Vec<(Check, &'static str)> {
    let mut implied = Vec::new();
    let mut at_most = |field: &Field, small: Expr, large: Expr, message| {
        let condition = Expr::binary(Op::Le, small, large);
        implied.push((Check { condition, span: field.span, within: field.within.clone() }, message));
    };
    for field in &description.fields {
        let (lo, hi) = (field.range.lo.clone(), field.range.hi.clone());
        for count in field.dims.iter().chain((field.kind == Kind::RowCount).then_some(&field.range)) {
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
        let (Some(graph), rows) = (&repeat.graph, &description.fields[repeat.row_count]) else {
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
