//! A description with its names resolved: its statements, its fields and its conditions.

use std::ops;

use super::{Change, Discard, Estimates, Expr, Field, Flags, Loops, PolygonFlags};
use crate::syntax::{Diagnostic, Document, SourceText, Span};

/// The most values and rows that one input may hold.
pub(crate) const MAX_VALUES: u64 = 30_000_000;

/// A place in [`Description::fields`], which is in the order of declaration.
pub(crate) type FieldId = usize;

/// A setting as it was typed.
#[derive(Clone, Debug)]
pub(crate) enum Narrowing {
    /// `K=5` means that K is 5.
    Exactly(String),
    /// `K=5` means that K is at most 5 from zero.
    UpTo(String),
}

#[derive(Debug)]
pub(crate) struct Description {
    pub(crate) source: SourceText,
    pub(crate) syntax: Document,
    pub(crate) settings: Vec<Narrowing>,
    pub(crate) loops: Loops,
    pub(crate) body: Block,
    pub(crate) fields: Vec<Field>,
    pub(crate) checks: Vec<Check>,
    pub(crate) keys: Vec<Key>,
    pub(crate) discards: Vec<Discard>,
    /// How many folds and sources are remembered while an input is built.
    pub(crate) slots: usize,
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
    /// Whether it prints nothing, and so is no part of the input.
    pub(crate) fn only_checks(&self) -> bool {
        self.statements.iter().all(Statement::only_checks)
    }

    /// What the block's first line starts with, unless it starts with rows or a choice.
    pub(crate) fn first_item(&self) -> Option<&Item> {
        match self.statements.iter().find(|statement| !statement.only_checks())? {
            Statement::Line(items) | Statement::Part(items) => items.first(),
            _ => None,
        }
    }

    /// The fixed word that the block starts with, if it has one.
    pub(crate) fn first_word(&self) -> Option<&str> {
        let Item::Word(word) = self.first_item()? else { return None };
        Some(word)
    }

    /// Calls `visit` on each statement inside, at any depth.
    pub(crate) fn visit<'b>(&'b self, visit: &mut impl FnMut(&'b Statement)) {
        for statement in &self.statements {
            visit(statement);
            match statement {
                Statement::Repeat(repeat) => repeat.body.visit(visit),
                Statement::OneOf(one_of) => one_of.alternatives.iter().for_each(|block| block.visit(visit)),
                _ => {}
            }
        }
    }

    /// Calls `visit` on each block of rows inside.
    pub(crate) fn visit_repeats<'b>(&'b self, visit: &mut impl FnMut(&'b Repeat)) {
        self.visit(&mut |statement| {
            if let Statement::Repeat(repeat) = statement {
                visit(repeat);
            }
        });
    }
}

#[derive(Debug)]
pub(crate) enum Statement {
    Line(Vec<Item>),
    /// Items after which the line goes on.
    Part(Vec<Item>),
    /// A check that is not made earlier, at a field.
    Require(usize),
    Change(Box<Change>),
    Repeat(Box<Repeat>),
    OneOf(OneOf),
}

impl Statement {
    pub(crate) fn only_checks(&self) -> bool {
        match self {
            Statement::Require(_) | Statement::Change(_) => true,
            Statement::Repeat(repeat) => repeat.body.only_checks(),
            Statement::OneOf(one_of) => one_of.only_checks(),
            Statement::Line(_) | Statement::Part(_) => false,
        }
    }
}

#[derive(Debug)]
pub(crate) enum Item {
    Word(String),
    Field(FieldId),
}

/// Rows: those of a `repeat`, the edges of a `tree` or `graph`, or the vertices of a `polygon`.
#[derive(Debug)]
pub(crate) struct Repeat {
    /// The unprinted field that holds the number of rows.
    pub(crate) row_count: FieldId,
    pub(crate) counter: Option<FieldId>,
    pub(crate) body: Block,
    pub(crate) graph: Option<Graph>,
    pub(crate) polygon: Option<Polygon>,
    /// The words that follow the last row, and that no row starts with.
    pub(crate) until: Vec<String>,
    /// Whether all the rows are on one line.
    pub(crate) is_inline: bool,
}

#[derive(Debug)]
pub(crate) struct OneOf {
    /// The unprinted field that holds the alternative taken.
    pub(crate) choice: FieldId,
    pub(crate) alternatives: Vec<Block>,
}

impl OneOf {
    pub(crate) fn only_checks(&self) -> bool {
        self.alternatives.iter().all(Block::only_checks)
    }
}

#[derive(Debug)]
pub(crate) struct Polygon {
    pub(crate) coordinates: [FieldId; 2],
    pub(crate) flags: PolygonFlags,
}

/// Fields that no two rows agree on.
#[derive(Debug)]
pub(crate) struct Key {
    pub(crate) fields: Vec<FieldId>,
    /// The row count of the block within which they differ.
    pub(crate) scope: FieldId,
    /// The row count or choice of the block whose every pass is one row.
    pub(crate) rows: FieldId,
    /// What to call them; nothing for a whole row.
    pub(crate) name: Option<String>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Graph {
    pub(crate) vertices: Expr,
    pub(crate) ends: [FieldId; 2],
    pub(crate) flags: Flags,
    /// Nothing, a vertex that reaches all, or a vertex and one that it reaches.
    pub(crate) reach: Vec<Expr>,
}

/// Both ends, each included.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// One `require`, or one side of an `and` in it.
#[derive(Debug)]
pub(crate) struct Check {
    pub(crate) condition: Expr,
    pub(crate) span: Span,
    pub(crate) within: Vec<FieldId>,
    /// The first field at which it may be checked; before that, what it reads may yet change.
    pub(crate) earliest: FieldId,
}
