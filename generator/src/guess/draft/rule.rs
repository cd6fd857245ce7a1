//! The things that can be said of a layout's fields.

use crate::guess::layout::{BlockId, Expr, Field, FieldId, Layout, Ref};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::guess) enum Source {
    Statement,
    Samples,
    /// A usual limit on a size that nothing else bounds.
    Limits,
}

#[derive(Clone, Debug)]
pub(in crate::guess) struct Fact {
    pub(in crate::guess) rule: Rule,
    pub(in crate::guess) source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) enum Rule {
    /// It becomes a bound where it can, and else a condition.
    Compare(Expr, Op, Expr),
    /// A condition that stands inside so many of the repeats around its last field.
    Require {
        condition: Expr,
        depth: usize,
    },
    /// A condition on the elements of a field, for each index from 1 to `count`.
    ForEach {
        count: Expr,
        condition: Expr,
    },
    /// Conditions in the description language, which stand inside so many of the repeats around this field.
    Written {
        after: FieldId,
        depth: usize,
        text: String,
    },
    Symmetric(FieldId),
    Diagonal(FieldId, Expr),
    Marked(FieldId, Mark),
    DistinctRows(BlockId, Vec<FieldId>),
    Graph(Edges, Shape),
    /// With its flags.
    Polygon(BlockId, &'static str),
    Domain(FieldId, Domain),
    /// This tagged line has the form with this tag at least once.
    HasForm(usize, String),
    /// A value that the field may have outside its bounds.
    Also(FieldId, i128),
    Decimals(FieldId, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::guess) enum Mark {
    Distinct,
    Sorted,
    Decreasing,
    Prime,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) enum Domain {
    Numbers(Vec<Expr>),
    Alphabet(Vec<char>),
    Words(Vec<String>),
    Pattern(String),
    Brackets(String),
    /// One of the values of an earlier list or column.
    From(FieldId),
    /// With the words that follow `parents`.
    Parents(String),
}

/// Rows whose first two fields are vertices.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Edges {
    pub(in crate::guess) block: BlockId,
    pub(in crate::guess) ends: [FieldId; 2],
    pub(in crate::guess) vertices: Expr,
    /// The number of the first vertex.
    pub(in crate::guess) base: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::guess) enum Shape {
    Tree,
    Connected,
    NoLoops,
    NoRepeatedEdges,
    Directed,
    Acyclic,
    /// A path leads from the first vertex to the last.
    Route,
}

impl Mark {
    pub(in crate::guess) fn word(self) -> &'static str {
        match self {
            Mark::Distinct => "distinct",
            Mark::Sorted => "sorted",
            Mark::Decreasing => "decreasing",
            Mark::Prime => "prime",
        }
    }
}

impl Shape {
    /// What the edges make.
    pub(in crate::guess) fn in_words(self) -> &'static str {
        match self {
            Shape::Tree => "a tree",
            Shape::Connected => "a connected graph",
            Shape::NoLoops => "a graph without loops",
            Shape::NoRepeatedEdges => "a graph without repeated edges",
            Shape::Directed => "a directed graph",
            Shape::Acyclic => "a graph without cycles",
            Shape::Route => "a path from the first vertex to the last",
        }
    }
}

impl Rule {
    /// A condition on each value, or row, of its last field.
    pub(in crate::guess) fn on_each(layout: &Layout, condition: Expr) -> Option<Rule> {
        Some(Rule::Require { depth: last_field(layout, &condition)?.blocks.len(), condition })
    }

    /// A condition on the whole list, column or grid of its last field.
    pub(in crate::guess) fn on_whole(layout: &Layout, condition: Expr) -> Option<Rule> {
        Some(Rule::Require { depth: whole_depth(last_field(layout, &condition)?), condition })
    }

    /// `id % 2 == remainder`.
    pub(in crate::guess) fn parity(layout: &Layout, of: Expr, remainder: i128) -> Option<Rule> {
        Rule::on_each(layout, Term::binary(Op::Eq, Term::binary(Op::Rem, of, Term::Int(2)), Term::Int(remainder)))
    }

    pub(in crate::guess) fn no_leading_zero(layout: &Layout, id: FieldId) -> Option<Rule> {
        let first = Term::Leaf(Ref::Element(id, vec![Term::Int(1)]));
        Rule::on_each(layout, Term::binary(Op::Ne, first, Term::Text("0".to_owned())))
    }

    /// How often a character is in a string or a grid.
    pub(in crate::guess) fn occurs(layout: &Layout, id: FieldId, letter: char, op: Op, count: Expr) -> Option<Rule> {
        let found = Term::Call(Function::Count, vec![Term::binary(Op::Eq, id.value(), Term::Text(letter.to_string()))]);
        Rule::on_whole(layout, Term::binary(op, found, count))
    }
}

pub(in crate::guess) fn last_field<'a>(layout: &'a Layout, expr: &Expr) -> Option<&'a Field> {
    expr.leaves().into_iter().filter_map(Ref::field).max().map(|id| layout.field(id))
}

/// How many repeats are around the whole of a list, a column or a grid.
pub(in crate::guess) fn whole_depth(field: &Field) -> usize {
    field.blocks.len() - usize::from(field.rows().is_some())
}
