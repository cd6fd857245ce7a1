//! How an input is laid out in lines, and which of its numbers count what.

mod counts;
mod fields;
mod oddness;
mod read;
mod search;
mod shapes;

pub(super) use counts::Template;
pub(super) use fields::{BlockId, Field, Layout};
pub(super) use read::{Sample, Word};
pub(super) use search::{layouts, layouts_of_tests};

use super::term::Term;

/// Fields sort in the order in which they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FieldId {
    /// The line of the layout.
    pub(super) line: usize,
    /// Which form of a tagged line, from 1. It is 0 on any other line.
    pub(super) form: usize,
    /// How many words come before it on its line.
    pub(super) place: usize,
}

/// Something that has a value where a field is read.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ref {
    Value(FieldId),
    /// The length of a string.
    Length(FieldId),
    /// The number of the row, or the place in a list that is not in rows, from 1.
    Index,
    /// One value of a list, a column or a string.
    Element(FieldId, Vec<Expr>),
}

pub(super) type Expr = Term<Ref>;

impl Ref {
    pub(super) fn field(&self) -> Option<FieldId> {
        match self {
            Ref::Value(id) | Ref::Length(id) | Ref::Element(id, _) => Some(*id),
            Ref::Index => None,
        }
    }
}

impl FieldId {
    pub(super) fn value(self) -> Expr {
        Term::Leaf(Ref::Value(self))
    }

    pub(super) fn length(self) -> Expr {
        Term::Leaf(Ref::Length(self))
    }
}

/// How many values a list has, or how many rows a repeat.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Count {
    Given(Expr),
    /// All that are left of the line, or of the input.
    Rest,
    /// Those before this line.
    Until(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counted {
    Lines,
    Values,
}

impl Count {
    pub(super) fn given(&self) -> Option<&Expr> {
        match self {
            Count::Given(count) => Some(count),
            Count::Rest | Count::Until(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    /// Single values, and then perhaps a list.
    Line {
        line: usize,
        values: usize,
        list: Option<Count>,
    },
    /// A line whose first word tells its form.
    Tagged {
        line: usize,
    },
    Repeat {
        count: Count,
        body: Vec<Node>,
    },
}

impl Node {
    /// The same for layouts that differ only in their counts.
    fn outline(nodes: &[Node]) -> String {
        let of = |node: &Node| match node {
            Node::Line { values, list, .. } => format!("{values}{}", if list.is_some() { "+" } else { "," }),
            Node::Tagged { .. } => "?".to_owned(),
            Node::Repeat { body, .. } => format!("({})", Node::outline(body)),
        };
        nodes.iter().map(of).collect()
    }

    pub(super) fn first_line(&self) -> usize {
        match self {
            Node::Line { line, .. } | Node::Tagged { line } => *line,
            Node::Repeat { body, .. } => body[0].first_line(),
        }
    }

    pub(super) fn last_line(&self) -> usize {
        match self {
            Node::Line { line, .. } | Node::Tagged { line } => *line,
            Node::Repeat { body, .. } => body[body.len() - 1].last_line(),
        }
    }
}
