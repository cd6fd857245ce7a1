//! What is worked out about a description once, before any case is drawn.

use std::sync::OnceLock;

use super::Conditions;
use super::largest::{self, Turn};
use crate::model::{
    Block, ChangeOp, Description, Direction, Expr, Field, FieldId, Form, Graph, Kind, Members, NewValue, Op, Repeat,
    Statement, with_dependencies,
};

pub(crate) struct Plan {
    pub(super) conditions: Conditions,
    /// One for each field of the description.
    pub(super) fields: Vec<FieldPlan>,
    pub(super) goals: Vec<Goal>,
    /// The bounded sums that add up sizes.
    pub(super) sums_of_sizes: Vec<usize>,
    largest: OnceLock<Vec<Turn>>,
}

#[derive(Clone, Default)]
pub(super) struct FieldPlan {
    pub(super) is_size: bool,
    /// Whether its bounds or conditions depend on what `let` keeps.
    pub(super) follows_state: bool,
    /// Whether it holds places in something that a size counts.
    pub(super) is_place: bool,
    /// Whether its whole column can be drawn before the rows.
    pub(super) is_free_column: bool,
    /// The way in which conditions between its elements need them to run.
    pub(super) slope: Option<Direction>,
    /// Whether conditions with `or` tie its elements together, so that none can be repaired alone.
    pub(super) is_tangled: bool,
    pub(super) copies: Option<Copies>,
    /// The first key that it is part of.
    pub(super) key: Option<usize>,
}

/// From `repeat N as k { require count(A == k) == 2 }`: each value from 1 to `values` occurs `each` times.
#[derive(Clone)]
pub(super) struct Copies {
    pub(super) values: Expr,
    pub(super) each: Expr,
}

/// A condition on what `let` keeps, which has to hold once some rows have ended.
pub(super) struct Goal {
    pub(super) check: usize,
    /// The row count of those rows.
    pub(super) rows: FieldId,
    /// The rows, and the `oneof` in them that makes their last change.
    pub(super) owners: Vec<FieldId>,
    /// The most that one row can change.
    pub(super) step: i128,
}

/// What conditions on the ends of an edge ask of a graph.
#[derive(Default)]
pub(super) struct EdgeRules {
    pub(super) has_no_loops: bool,
    pub(super) order: Option<Direction>,
    /// A vertex that no edge enters.
    pub(super) root: Option<i64>,
}

impl Plan {
    pub(crate) fn new(description: &Description) -> Plan {
        let (conditions, fields, sizes) =
            (Conditions::new(description), &description.fields, largest::sizes(description));
        let adds_sizes = |&at: &usize| {
            conditions.sum_bounds[at].levels.iter().flat_map(|(_, cost)| cost.reads()).any(|id| sizes.contains(&id))
        };
        let sums_of_sizes = (0..conditions.sum_bounds.len()).filter(adds_sizes).collect();
        let own = fields.iter().enumerate().map(|(id, field)| FieldPlan {
            is_size: sizes.contains(&id),
            follows_state: follows_state(description, id),
            is_place: field
                .range
                .hi
                .linear()
                .is_some_and(|bound| sizes.contains(&bound.field) || fields[bound.field].kind == Kind::Counter),
            is_free_column: is_free_column(fields, field),
            slope: slope(description, id),
            is_tangled: field.is_array()
                && field.checks.iter().any(|&check| is_choice(&description.checks[check].condition)),
            copies: description.checks.iter().find_map(|check| copies(fields, id, &check.condition)),
            key: description.keys.iter().position(|key| key.fields.contains(&id)),
        });
        let mut goals = Vec::new();
        add_goals(description, &description.body, &mut goals);
        Plan { fields: own.collect(), conditions, goals, sums_of_sizes, largest: OnceLock::new() }
    }

    pub(super) fn largest(&self, description: &Description) -> &[Turn] {
        self.largest.get_or_init(|| largest::largest(description))
    }
}

fn follows_state(description: &Description, id: FieldId) -> bool {
    let fields = &description.fields;
    with_dependencies(fields, [id]).into_iter().any(|id| fields[id].is_state())
}

fn is_free_column(fields: &[Field], field: &Field) -> bool {
    let Some(&rows) = field.within.last().filter(|&&rows| fields[rows].kind == Kind::RowCount) else { return false };
    let mut reads = field.range.reads();
    match &field.form {
        Form::Set(parts) => reads.extend(parts.iter().flat_map(|part| part.reads())),
        Form::From(source) => reads.extend(source.reads()),
        Form::Any | Form::Prime | Form::Parents(_) | Form::Brackets | Form::Pattern(_) | Form::Big(_) => {}
    }
    field.kind == Kind::Plain && !field.is_array() && reads.into_iter().all(|id| id < rows && !fields[id].is_state())
}

fn is_choice(condition: &Expr) -> bool {
    matches!(condition, Expr::Binary(Op::Or, ..)) && !condition.is_collection()
}

fn copies(fields: &[Field], id: FieldId, condition: &Expr) -> Option<Copies> {
    let (Expr::Binary(Op::Eq, array, counter), Op::Eq, each) = condition.bounds_on_sums().next()? else { return None };
    let (Expr::Array(own), &Expr::Scalar(counter)) = (&**array, &**counter) else { return None };
    let copies = Copies { values: fields[counter].range.hi.clone(), each: each.clone() };
    let is_known = [copies.values.reads(), each.reads()].concat().into_iter().all(|other| other < id);
    (*own == id && fields[counter].kind == Kind::Counter && fields[id].is_integer() && is_known).then_some(copies)
}

/// From a condition such as `x[i] + 2 <= x[i+1]`, whose later element is taken to be on the right.
fn slope(description: &Description, id: FieldId) -> Option<Direction> {
    let has_element = |side: &Expr| {
        let is_own =
            |operand: &&Expr| matches!(operand, Expr::Element(of, places) if places.len() == 1 && of.reads() == [id]);
        side.operands().iter().any(is_own)
    };
    description.checks.iter().find_map(|check| match &check.condition {
        Expr::Binary(op, left, right) if has_element(left) && has_element(right) => direction(*op),
        _ => None,
    })
}

fn direction(op: Op) -> Option<Direction> {
    match op {
        Op::Lt | Op::Le => Some(Direction::Up),
        Op::Gt | Op::Ge => Some(Direction::Down),
        _ => None,
    }
}

pub(super) fn edge_rules(description: &Description, graph: &Graph) -> EdgeRules {
    let ([from, to], mut rules) = (graph.ends.map(Expr::Scalar), EdgeRules::default());
    for &check in &description.fields[graph.ends[1]].checks {
        let Expr::Binary(op, left, right) = &description.checks[check].condition else { continue };
        let op = match (&**left, &**right) {
            (left, right) if (left, right) == (&from, &to) => *op,
            (left, right) if (left, right) == (&to, &from) => op.mirrored(),
            (end, &Expr::Int(root)) if *end == to && matches!(op, Op::Ne | Op::Gt) && graph.flags.directed => {
                rules.root = i64::try_from(root).ok();
                continue;
            }
            _ => continue,
        };
        rules.has_no_loops |= matches!(op, Op::Ne | Op::Lt | Op::Gt);
        rules.order = rules.order.or(direction(op));
    }
    rules
}

fn add_goals(description: &Description, block: &Block, goals: &mut Vec<Goal>) {
    let mut latest: Option<&Repeat> = None;
    for statement in &block.statements {
        match statement {
            Statement::Require(check) => goals.extend(latest.and_then(|repeat| goal(description, repeat, *check))),
            Statement::Repeat(repeat) => {
                add_goals(description, &repeat.body, goals);
                latest = Some(&**repeat).filter(|repeat| changes_anything(&repeat.body)).or(latest);
            }
            Statement::OneOf(one_of) => {
                one_of.alternatives.iter().for_each(|block| add_goals(description, block, goals))
            }
            Statement::Change(_) => latest = None,
            Statement::Line(_) | Statement::Part(_) => {}
        }
    }
}

fn changes_anything(block: &Block) -> bool {
    let mut found = false;
    block.visit(&mut |statement| found |= matches!(statement, Statement::Change(_)));
    found
}

fn goal(description: &Description, repeat: &Repeat, check: usize) -> Option<Goal> {
    let (condition, rows) = (&description.checks[check].condition, repeat.row_count);
    let (state, others): (Vec<_>, Vec<_>) =
        condition.reads().into_iter().partition(|&id| description.fields[id].is_state());
    let is_steerable =
        matches!(condition, Expr::Binary(op, ..) if op.is_comparison()) && others.iter().all(|&id| id < rows);
    let step = most_change(description, &repeat.body, &state).filter(|&step| step > 0 && is_steerable)?;
    let last_change = repeat.body.statements.iter().rev().find_map(|statement| match statement {
        Statement::OneOf(one_of) if one_of.alternatives.iter().any(changes_anything) => Some(Some(one_of.choice)),
        Statement::Change(_) => Some(None),
        _ => None,
    });
    Some(Goal { check, rows, owners: [rows].into_iter().chain(last_change.flatten()).collect(), step })
}

/// How far one pass through `block` can move the values or the sizes of `state`, if that is known.
fn most_change(description: &Description, block: &Block, state: &[FieldId]) -> Option<i128> {
    let Description { fields, estimates, .. } = description;
    let of_statement = |statement: &Statement| match statement {
        Statement::Change(change) if state.contains(&change.target) => match &change.value {
            NewValue::Number(Expr::Binary(Op::Add | Op::Sub, old, step)) if **old == Expr::Scalar(change.target) => {
                Some(estimates.of(fields, step).magnitude().hi)
            }
            NewValue::Members(ChangeOp::Add | ChangeOp::Remove, Members::Word(_)) => Some(1),
            NewValue::Members(ChangeOp::Add | ChangeOp::Remove, Members::Numbers(numbers))
                if !numbers.is_collection() =>
            {
                Some(1)
            }
            _ => None,
        },
        Statement::OneOf(one_of) => one_of
            .alternatives
            .iter()
            .try_fold(0, |most, block| Some(most_change(description, block, state)?.max(most))),
        Statement::Repeat(repeat) => {
            Some(most_change(description, &repeat.body, state)?.saturating_mul(estimates.values[repeat.row_count].hi))
        }
        _ => Some(0),
    };
    block.statements.iter().try_fold(0, |sum: i128, statement| Some(sum.saturating_add(of_statement(statement)?)))
}
