//! The rules that are written as conditions, and where each has to stand.

use super::Line;
use crate::guess::draft::bounds::Side;
use crate::guess::draft::rule::{Edges, Fact, Rule, Shape, last_field, whole_depth};
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::{Expr, Field, FieldId, Ref};
use crate::guess::term::Term;
use crate::syntax::Op;

/// A condition, and where it stands: after this field's line, inside so many repeats.
pub(super) struct Condition {
    pub(super) after: FieldId,
    pub(super) depth: usize,
    pub(super) line: Line,
}

impl Draft<'_> {
    pub(super) fn conditions(&self) -> Vec<Condition> {
        let condition = |fact: &Fact| {
            let (field, depth, text) = self.condition(&fact.rule)?;
            let has_index = |side: &Expr| side.leaves().contains(&&Ref::Index);
            let uses_row = matches!(&fact.rule, Rule::Compare(a, _, b) if has_index(a) || has_index(b));
            // The rows of a graph or a polygon hold nothing but fields, and what is true of each is true of its columns.
            let is_in_graph =
                field.rows().is_some_and(|rows| self.graph(rows.id).is_some() || self.polygon(rows.id).is_some());
            let depth = if is_in_graph { depth.min(whole_depth(field)) } else { depth };
            let parts = vec![(format!("`{}`", text.trim_start_matches("require ")), fact.source)];
            Some(Condition { after: field.id, depth, line: Line { text, parts, uses_row } })
        };
        self.facts.iter().filter_map(condition).collect()
    }

    /// The statement that a rule takes, if it takes one, with the field that it follows and its depth.
    pub(in crate::guess::draft) fn condition(&self, rule: &Rule) -> Option<(&Field, usize, String)> {
        let [i, j] = [0, 1].map(|which| self.index_name(which));
        let grid = |id: &FieldId| {
            let field = self.layout.field(*id);
            Some((field, &self.names[id], self.show(field.rows()?.count.given()?)))
        };
        Some(match rule {
            Rule::Compare(left, op, right) if !self.is_said_elsewhere(left, *op, right) => {
                let condition = Term::binary(*op, left.clone(), right.clone());
                let field = last_field(self.layout, &condition)?;
                let has_element =
                    condition.leaves().iter().any(|leaf| matches!(leaf, Ref::Element(id, _) if *id == field.id));
                let is_whole = has_element
                    && (field.list.is_none() && self.kind(field.id) != Kind::Text
                        || condition
                            .leaves()
                            .iter()
                            .any(|leaf| matches!(leaf, Ref::Element(_, indices) if indices.len() > 1)));
                (
                    field,
                    if is_whole { whole_depth(field) } else { field.blocks.len() },
                    format!("require {}", self.show(&condition)),
                )
            }
            Rule::Require { condition, depth } => {
                (last_field(self.layout, condition)?, *depth, format!("require {}", self.show(condition)))
            }
            Rule::ForEach { count, condition } => {
                let field = last_field(self.layout, condition)?;
                let is_cell =
                    condition.leaves().iter().any(|leaf| matches!(leaf, Ref::Element(_, indices) if indices.len() > 1));
                let depth = if !is_cell && (field.list.is_some() || self.kind(field.id) == Kind::Text) {
                    field.blocks.len()
                } else {
                    whole_depth(field)
                };
                (field, depth, format!("repeat {} as {i} {{ require {} }}", self.show(count), self.show(condition)))
            }
            Rule::Written { after, depth, text } => (self.layout.field(*after), *depth, text.clone()),
            Rule::Symmetric(id) => {
                let (field, name, size) = grid(id)?;
                let inner = format!("repeat {size} as {j} {{ require {name}[{i}][{j}] == {name}[{j}][{i}] }}");
                (field, whole_depth(field), format!("repeat {size} as {i} {{ {inner} }}"))
            }
            Rule::Diagonal(id, value) => {
                let (field, name, size) = grid(id)?;
                (
                    field,
                    whole_depth(field),
                    format!("repeat {size} as {i} {{ require {name}[{i}][{i}] == {} }}", self.show(value)),
                )
            }
            Rule::Graph(edges, Shape::NoLoops)
                if !self.has(edges.block, Shape::Tree) && !self.has(edges.block, Shape::NoRepeatedEdges) =>
            {
                let [u, v] = edges.ends.map(FieldId::value);
                return self.condition(&Rule::Compare(u, Op::Ne, v));
            }
            _ => return None,
        })
    }

    fn holds_of_every_vertex(&self, edges: &Edges, op: Op, limit: &Expr) -> bool {
        let last = edges.vertices.plus(edges.base - 1);
        let limit = limit.plus(i128::from(op == Op::Gt) - i128::from(op == Op::Lt));
        match op {
            Op::Ge | Op::Gt => limit.constant().is_some_and(|least| least <= edges.base as f64),
            Op::Le | Op::Lt if limit.is_constant() && self.loosely_bounded.contains(&edges.ends[0]) => true,
            Op::Le | Op::Lt => self.implies(&last, &limit, Side::High, 2),
            _ => false,
        }
    }

    /// Whether a bound, or the kind of a graph, makes a condition of this comparison needless.
    fn is_said_elsewhere(&self, left: &Expr, op: Op, right: &Expr) -> bool {
        let graph_of = |side: &Expr| {
            let id = side.leaf().and_then(Ref::field)?;
            self.graph(self.layout.field(id).rows()?.id).filter(|edges| edges.ends.contains(&id))
        };
        let is_ordered = |a: &Expr, b: &Expr| {
            self.rules().any(|rule| match rule {
                Rule::Compare(x, Op::Lt | Op::Gt, y) => (x, y) == (a, b) || (x, y) == (b, a),
                _ => false,
            })
        };
        match (graph_of(left), graph_of(right)) {
            _ if op == Op::Ne && is_ordered(left, right) => true,
            (Some(edges), Some(_)) => {
                let is_simple = self.has(edges.block, Shape::NoLoops) && self.has(edges.block, Shape::NoRepeatedEdges);
                op == Op::Ne && (is_simple || self.has(edges.block, Shape::Tree))
            }
            (Some(edges), None) | (None, Some(edges)) => {
                let (op, limit) = if graph_of(left).is_some() { (op, right) } else { (op.mirrored(), left) };
                let is_later = last_field(self.layout, limit).is_some_and(|field| field.id > edges.ends[1]);
                self.holds_of_every_vertex(edges, op, limit) || is_later && self.is_bound(left, op, right)
            }
            (None, None) => self.is_bound(left, op, right),
        }
    }
}
