//! The syntax tree: what a description says, as it was written, less comments and spacing.

use super::{Op, Span};

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line(Vec<Item>),
    Require { condition: Expr, span: Span },
    Repeat(Box<Repeat>),
    OneOf { alternatives: Vec<Vec<Item>>, keyword: Span },
    Graph(Box<Graph>),
}

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) count: Range,
    pub(crate) counter: Option<Name>,
    pub(crate) body: Vec<Statement>,
    /// All that comes before the braces.
    pub(crate) header: Span,
}

/// A `graph` or a `tree`.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) vertices: Expr,
    /// A tree does not state this.
    pub(crate) edges: Option<Expr>,
    pub(crate) flags: Flags,
    pub(crate) ends: [Name; 2],
    /// What follows the ends on an edge's line.
    pub(crate) rest: Vec<Item>,
    /// All that comes before the braces.
    pub(crate) header: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    pub(crate) tree: bool,
    pub(crate) simple: bool,
    pub(crate) connected: bool,
    pub(crate) directed: bool,
    pub(crate) acyclic: bool,
    pub(crate) base0: bool,
}

impl Flags {
    pub(crate) fn first_vertex(self) -> i64 {
        i64::from(!self.base0)
    }

    /// Whether there is no cycle even when directions are ignored.
    pub(crate) fn is_forest(self) -> bool {
        self.tree || self.acyclic && !self.directed
    }

    /// Whether `u v` and `v u` can both be edges of a simple graph.
    pub(crate) fn has_both_ways(self) -> bool {
        self.directed && !self.acyclic && !self.tree
    }
}

/// One part of a line.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    /// Fixed text, of any number of words.
    Words(String),
    Field(Box<Field>),
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Name,
    pub(crate) dims: Vec<Range>,
    pub(crate) domain: Domain,
    pub(crate) distinct: bool,
    pub(crate) sorted: bool,
    pub(crate) span: Span,
}

/// What a field's values are taken from.
#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Range(Range),
    /// The text between the quotes, such as `a-z`.
    Alphabet(String, Span),
    Permutation(Span),
}

/// `K=1..10`, `S="ab"` or `len(S)=5`.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) name: Name,
    pub(crate) of_length: bool,
    pub(crate) value: SettingValue,
}

#[derive(Clone, Debug)]
pub(crate) enum SettingValue {
    Range(Range),
    Alphabet(String, Span),
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

/// `lo..hi`, or one number, which is both ends.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub(crate) lo: Expr,
    pub(crate) hi: Option<Expr>,
}

impl Range {
    pub(crate) fn span(&self) -> Span {
        self.lo.span.to(self.hi.as_ref().unwrap_or(&self.lo).span)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// A number, and its spelling, such as `2e5`.
    Int(i128, String),
    Char(char),
    /// A name, and the indices in brackets after it.
    Name(Name, Vec<Expr>),
    Call(Function, Vec<Expr>),
    Parenthesized(Box<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    /// Operands with operators of one precedence between them. A list keeps long sums shallow.
    Chain(Box<Expr>, Vec<(Op, Expr)>),
}

impl Expr {
    /// The operand that it starts with.
    pub(crate) fn leftmost(&self) -> &Expr {
        match &self.kind {
            ExprKind::Chain(first, _) => first.leftmost(),
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Len,
    Sum,
    Count,
}

impl Function {
    pub(super) const ALL: [Function; 6] = [Self::Min, Self::Max, Self::Abs, Self::Len, Self::Sum, Self::Count];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
            Self::Len => "len",
            Self::Sum => "sum",
            Self::Count => "count",
        }
    }
}
