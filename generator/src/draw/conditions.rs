//! What is worked out about a description's conditions once, before any case is drawn.

use crate::model::{
    Check, Description, Expr, Field, FieldId, FoldOp, Kind, Op, Role, row_by_row, seen_from, with_dependencies,
};

#[derive(Debug)]
pub(crate) struct Conditions {
    /// One for each field of the description.
    pub(crate) fields: Vec<FieldConditions>,
    pub(crate) sum_bounds: Vec<SumBound>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FieldConditions {
    /// Whether it is a size that multiplies with another, as the side of a grid does.
    pub(crate) nested: bool,
    /// The latest field before it that has the same range, and that it may resemble.
    pub(crate) similar: Option<FieldId>,
    /// Conditions on later fields that this one could make impossible.
    pub(crate) lookahead: Vec<Expr>,
    /// The bounded sums that this field adds to, each with the level that it lies in.
    pub(crate) sum_bounds: Vec<(usize, usize)>,
    /// The fields that `lookahead` and `sum_bounds` depend on, in order.
    pub(crate) dependencies: Vec<FieldId>,
}

/// A bound on a sum over rows, such as `sum(N) <= 2e5`, which the rows share out.
#[derive(Debug)]
pub(crate) struct SumBound {
    pub(crate) op: Op,
    pub(crate) limit: Expr,
    /// For each block from the `require` down to the summed fields: its row count or choice, and
    /// what one pass through it adds to the sum.
    pub(crate) levels: Vec<(FieldId, Expr)>,
}

impl Conditions {
    pub(crate) fn new(description: &Description) -> Conditions {
        let fields = &description.fields;
        let is_on_field = |id: usize| fields.iter().any(|field| field.checks.contains(&id));
        let loose = description.checks.iter().enumerate().filter(|&(id, _)| !is_on_field(id));
        let sum_bounds = loose.filter_map(|(_, check)| sum_bound(fields, check)).collect();
        let mut plan = Conditions { fields: vec![FieldConditions::default(); fields.len()], sum_bounds };
        plan.add_lookahead(description);
        plan.add_sum_bounds(fields);
        for id in 0..fields.len() {
            let (sizes, counts) = description.sizes_of(id);
            sizes.into_iter().for_each(|size| plan.fields[size].nested |= counts > 1);
            let own = &mut plan.fields[id];
            own.similar = (0..id).rfind(|&earlier| is_similar(&fields[earlier], &fields[id]));
            let costs = own.sum_bounds.iter().map(|&(at, level)| &plan.sum_bounds[at].levels[level].1);
            own.dependencies = with_dependencies(fields, own.lookahead.iter().chain(costs).flat_map(Expr::reads));
        }
        plan
    }

    fn add_lookahead(&mut self, description: &Description) {
        let fields = &description.fields;
        for check in description.checks.iter().chain(&description.implied_checks()) {
            if description.estimates.of(fields, &check.condition).lo > 0 || description.can_be_vacuous(check) {
                continue;
            }
            for id in with_dependencies(fields, check.condition.reads()) {
                if description.is_reached_from(&fields[id].within, check) {
                    self.fields[id].lookahead.push(check.condition.clone());
                }
            }
        }
    }

    fn add_sum_bounds(&mut self, fields: &[Field]) {
        for (at, bound) in self.sum_bounds.iter().enumerate() {
            for (level, (rows, cost)) in bound.levels.iter().enumerate() {
                for id in with_dependencies(fields, cost.reads()) {
                    if fields[id].within.last() == Some(rows) {
                        self.fields[id].sum_bounds.push((at, level));
                    }
                }
            }
        }
    }
}

fn sum_bound(fields: &[Field], check: &Check) -> Option<SumBound> {
    check.condition.bounds_on_sums().find_map(|(term, op, limit)| {
        let rows = &fields[row_by_row(fields, term)?].within;
        let first = *rows.strip_prefix(&check.within[..])?.first()?;
        let level = |depth: usize| {
            let cost = seen_from(fields, term, depth + 1);
            (rows[depth], if cost.is_collection() { Expr::fold(FoldOp::Sum, cost, None) } else { cost })
        };
        let levels = (check.within.len()..rows.len()).map(level).collect();
        (op != Op::Ne && limit.reads().iter().all(|&id| id < first)).then(|| SumBound {
            op,
            limit: limit.clone(),
            levels,
        })
    })
}

fn is_similar(earlier: &Field, field: &Field) -> bool {
    let same_range = (&earlier.range.lo, &earlier.range.hi, &earlier.alphabet)
        == (&field.range.lo, &field.range.hi, &field.alphabet);
    same_range && earlier.kind == Kind::Plain && earlier.role == Role::Value
}
