//! A description with its names resolved: its statements, its fields and its conditions.

use std::ops;

use super::{Estimates, Expr, Op};
use crate::syntax::{Diagnostic, Document, Flags, SourceText, Span};

/// The most values and rows that one input may hold.
pub(crate) const MAX_VALUES: u64 = 30_000_000;

/// A place in [`Description::fields`], which is in the order of declaration.
pub(crate) type FieldId = usize;

#[derive(Debug)]
pub(crate) struct Description {
    pub(crate) source: SourceText,
    pub(crate) syntax: Document,
    pub(crate) settings: Vec<String>,
    pub(crate) body: Block,
    pub(crate) fields: Vec<Field>,
    pub(crate) checks: Vec<Check>,
    pub(crate) fold_slots: usize,
    /// What each field can hold in any input.
    pub(crate) estimates: Estimates,
    /// Why inputs may be too large to generate; they can still be read.
    pub(crate) oversized: Option<Diagnostic>,
    /// A block whose printed lines could be read in more than one way.
    pub(crate) ambiguous: Option<Span>,
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(crate) statements: Vec<Statement>,
    /// The fields declared inside, at any depth.
    pub(crate) fields: ops::Range<FieldId>,
    pub(crate) depth: usize,
}

impl Block {
    /// Whether it holds conditions and nothing else, and so is no part of the input.
    pub(crate) fn only_checks(&self) -> bool {
        self.statements.iter().all(|statement| match statement {
            Statement::Require(_) => true,
            Statement::Repeat(repeat) => repeat.body.only_checks(),
            Statement::Line(_) | Statement::OneOf(_) => false,
        })
    }

    /// The fixed word that the block starts with, if it has one.
    pub(crate) fn first_word(&self) -> Option<&str> {
        let Statement::Line(items) = self.statements.first()? else {
            return None;
        };
        let Item::Word(word) = items.first()? else {
            return None;
        };
        Some(word)
    }

    /// Calls `visit` on each `repeat`, `tree` and `graph` inside.
    pub(crate) fn visit_repeats<'b>(&'b self, visit: &mut impl FnMut(&'b Repeat)) {
        for statement in &self.statements {
            if let Statement::Repeat(repeat) = statement {
                visit(repeat);
                repeat.body.visit_repeats(visit);
            }
        }
    }
}

#[derive(Debug)]
pub(crate) enum Statement {
    Line(Vec<Item>),
    /// A check that is not made earlier, at a field.
    Require(usize),
    Repeat(Box<Repeat>),
    OneOf(OneOf),
}

#[derive(Debug)]
pub(crate) enum Item {
    Word(String),
    Field(FieldId),
}

/// Rows: those of a `repeat`, or the edges of a `tree` or `graph`.
#[derive(Debug)]
pub(crate) struct Repeat {
    /// The unprinted field that holds the number of rows.
    pub(crate) row_count: FieldId,
    pub(crate) counter: Option<FieldId>,
    pub(crate) body: Block,
    pub(crate) graph: Option<Graph>,
}

#[derive(Debug)]
pub(crate) struct OneOf {
    /// The unprinted field that holds the alternative taken.
    pub(crate) choice: FieldId,
    pub(crate) alternatives: Vec<Block>,
}

#[derive(Debug)]
pub(crate) struct Graph {
    pub(crate) vertices: Expr,
    pub(crate) ends: [FieldId; 2],
    pub(crate) flags: Flags,
}

/// Both ends, each included.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub(crate) lo: Expr,
    pub(crate) hi: Expr,
    /// The ends as they were written.
    pub(crate) written: [String; 2],
    /// Whether it was written as one number, which is then both ends.
    pub(crate) exact: bool,
}

impl Range {
    pub(crate) fn new(lo: Expr, hi: Expr) -> Range {
        Range { exact: lo == hi, lo, hi, written: Default::default() }
    }

    pub(crate) fn reads(&self) -> Vec<FieldId> {
        [self.lo.reads(), self.hi.reads()].concat()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Declared with a range or an alphabet.
    Plain,
    Permutation,
    /// One end of an edge.
    Vertex,
    /// The `i` of `repeat N as i`.
    Counter,
    /// The number of rows of a block. It is not printed.
    RowCount,
    /// The alternative that a `oneof` takes. It is not printed.
    Choice,
}

/// What a field means to a solution, which decides how it is drawn and how it is shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It decides how much input follows.
    Size,
    /// A lone number that sizes nothing, such as a number of turns.
    Parameter,
    Value,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) kind: Kind,
    pub(crate) dims: Vec<Range>,
    /// A character is held as its place in `alphabet`, so every field has a range.
    pub(crate) range: Range,
    pub(crate) alphabet: Vec<char>,
    pub(crate) distinct: bool,
    pub(crate) sorted: bool,
    /// The row count or choice of each block around the field, outermost first.
    pub(crate) within: Vec<FieldId>,
    /// The checks that can be made once this field is known.
    pub(crate) checks: Vec<usize>,
    pub(crate) role: Role,
}

impl Field {
    pub(crate) fn new(name: &str, span: Span, kind: Kind, range: Range) -> Field {
        Field {
            name: name.to_owned(),
            span,
            kind,
            dims: Vec::new(),
            range,
            alphabet: Vec::new(),
            distinct: false,
            sorted: false,
            within: Vec::new(),
            checks: Vec::new(),
            role: Role::Value,
        }
    }

    pub(crate) fn is_array(&self) -> bool {
        !self.dims.is_empty()
    }

    pub(crate) fn is_text(&self) -> bool {
        !self.alphabet.is_empty()
    }

    pub(crate) fn is_printed(&self) -> bool {
        matches!(self.kind, Kind::Plain | Kind::Permutation | Kind::Vertex)
    }

    /// The range of an array's length, where that length is not printed.
    pub(crate) fn free_length(&self) -> Option<&Range> {
        self.dims.last().filter(|dim| !dim.exact)
    }

    /// The number of values in one array, at the given end of each dimension.
    pub(crate) fn cells(&self, end: impl Fn(&Range) -> &Expr) -> Expr {
        let dims = self.dims.iter().map(|dim| end(dim).clone());
        dims.reduce(|cells, dim| Expr::binary(Op::Mul, cells, dim)).unwrap_or(Expr::Int(1))
    }

    /// What a held value is in an expression: a character's code, or the number itself.
    pub(crate) fn meaning(&self, held: i64) -> i128 {
        match self.alphabet.get(held as usize) {
            Some(&letter) => u32::from(letter).into(),
            None => held.into(),
        }
    }

    /// A held value as it is printed.
    pub(crate) fn show(&self, held: i64) -> String {
        self.alphabet.get(held as usize).map_or_else(|| held.to_string(), |letter| format!("`{letter}`"))
    }
}

/// One `require`, or one side of an `and` in it.
#[derive(Debug)]
pub(crate) struct Check {
    pub(crate) condition: Expr,
    pub(crate) span: Span,
    pub(crate) within: Vec<FieldId>,
}
