//! The syntax tree: what a description says, as it was written, less comments and spacing.

use super::{Op, Span};

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) statements: Vec<Statement>,
    /// The names that a statement gives a new value.
    pub(crate) changed: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line(Vec<Item>),
    Require {
        condition: Expr,
        span: Span,
    },
    Repeat(Box<Repeat>),
    OneOf {
        alternatives: Vec<Vec<Statement>>,
        keyword: Span,
    },
    Graph(Box<Graph>),
    Polygon(Box<Polygon>),
    /// `line { ... }`, whose statements share one line.
    Joined(Vec<Statement>),
    Let {
        name: Name,
        value: Expr,
    },
    Change {
        name: Name,
        op: ChangeOp,
        value: Expr,
        span: Span,
    },
    Discard {
        reason: Discard,
        span: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChangeOp {
    Set,
    Add,
    Remove,
}

impl ChangeOp {
    pub(super) const ALL: [ChangeOp; 3] = [Self::Set, Self::Add, Self::Remove];

    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Set => "=",
            Self::Add => "+=",
            Self::Remove => "-=",
        }
    }
}

/// What follows `discard if`.
#[derive(Clone, Debug)]
pub(crate) enum Discard {
    /// A comparison with a number, a text or a pattern.
    Answer(Op, Expr),
    AssertionFails,
}

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) count: Range,
    pub(crate) counter: Option<Name>,
    pub(crate) keys: Vec<Key>,
    pub(crate) body: Vec<Statement>,
    /// The text that follows the last row.
    pub(crate) until: Option<(String, Span)>,
    /// All that comes before the braces.
    pub(crate) header: Span,
}

/// `distinct(a, b)`, or with no names `distinct`, which is about whole rows.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub(crate) names: Vec<Name>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    pub(crate) vertices: Expr,
    pub(crate) flags: PolygonFlags,
    /// The two coordinates, and whatever else is on a vertex's line.
    pub(crate) line: Vec<Item>,
    /// All that comes before the braces.
    pub(crate) header: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PolygonFlags {
    pub(crate) convex: bool,
    pub(crate) rectilinear: bool,
    /// Whether a vertex may lie in line with its neighbours.
    pub(crate) collinear: bool,
    pub(crate) clockwise: bool,
    pub(crate) counterclockwise: bool,
}

impl PolygonFlags {
    pub(crate) fn by_name(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("convex", &mut self.convex),
            ("rectilinear", &mut self.rectilinear),
            ("collinear", &mut self.collinear),
            ("clockwise", &mut self.clockwise),
            ("counterclockwise", &mut self.counterclockwise),
        ]
    }
}

/// A `graph` or a `tree`.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) vertices: Expr,
    /// A tree does not state this.
    pub(crate) edges: Option<Expr>,
    pub(crate) flags: Flags,
    /// What `reach` names: nothing, a vertex that reaches all, or a vertex and one that it reaches.
    pub(crate) reach: Vec<Expr>,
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
    /// No edge twice, though there may be loops.
    pub(crate) distinct: bool,
    pub(crate) connected: bool,
    pub(crate) directed: bool,
    pub(crate) acyclic: bool,
    pub(crate) base0: bool,
}

impl Flags {
    pub(crate) fn by_name(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("simple", &mut self.simple),
            ("distinct", &mut self.distinct),
            ("connected", &mut self.connected),
            ("directed", &mut self.directed),
            ("acyclic", &mut self.acyclic),
            ("base0", &mut self.base0),
        ]
    }

    pub(crate) fn allows_loops(self) -> bool {
        !(self.simple || self.acyclic || self.tree)
    }

    pub(crate) fn allows_repeats(self) -> bool {
        !(self.simple || self.distinct || self.is_forest())
    }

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
    /// The `i` of `P[N] as i`.
    pub(crate) place: Option<Name>,
    pub(crate) domain: Domain,
    pub(crate) prime: bool,
    pub(crate) decimals: Option<Decimals>,
    pub(crate) distinct: bool,
    pub(crate) order: Option<Direction>,
    pub(crate) span: Span,
}

/// The fewest and the most digits after the point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decimals {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
}

impl Direction {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Up => "sorted",
            Self::Down => "decreasing",
        }
    }
}

/// What a field's values are taken from.
#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Range(Range),
    /// The text between the quotes, such as `a-z`.
    Alphabet(String, Span),
    Permutation(Span),
    /// Numbers and ranges, or words.
    Set(Vec<Range>, Span),
    Pattern(String, Span),
    Brackets(String, Span),
    Parents(Parents, Span),
    From(Expr),
}

/// How the parents of a tree's vertices are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parents {
    /// The number of the first vertex.
    pub(crate) first: i64,
    pub(crate) roots: Roots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roots {
    /// The first vertex is the root, and is left out.
    First,
    /// One vertex has this in place of a parent.
    One(i64),
    /// Any number have.
    Many(i64),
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
    /// Its digits as a whole number, how many of them are decimals, and its spelling.
    Real(i128, u32, String),
    /// The digits of an integer beyond 64 bits, and its spelling.
    Big(String, String),
    Quoted(String),
    Pattern(String),
    Set(Vec<Range>),
    /// A name, and the indices in brackets after it.
    Name(Name, Vec<Expr>),
    Call(Function, Vec<Expr>),
    Parenthesized(Box<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    /// `item in set`, or `item not in set`.
    In {
        item: Box<Expr>,
        is_negated: bool,
        set: Box<Expr>,
    },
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
    Gcd,
    Word,
    Connected,
    Distinct,
    Sorted,
}

impl Function {
    pub(super) const ALL: [Function; 11] = [
        Self::Min,
        Self::Max,
        Self::Abs,
        Self::Len,
        Self::Sum,
        Self::Count,
        Self::Gcd,
        Self::Word,
        Self::Connected,
        Self::Distinct,
        Self::Sorted,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
            Self::Len => "len",
            Self::Sum => "sum",
            Self::Count => "count",
            Self::Gcd => "gcd",
            Self::Word => "word",
            Self::Connected => "connected",
            Self::Distinct => "distinct",
            Self::Sorted => "sorted",
        }
    }
}
