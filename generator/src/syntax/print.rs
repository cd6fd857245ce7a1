//! Prints a syntax tree as text that parses to the same tree.
//!
//! `{}` gives one line, and `{:#}` a line for each statement.

use std::fmt::{self, Display, Formatter};

use super::{Document, Domain, Expr, ExprKind, Field, Flags, Graph, Item, Op, Range, Repeat, Statement};

const INDENT: usize = 4;

impl Display for Document {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if f.alternate() { write_lines(f, &self.statements, 0) } else { Joined(&self.statements, "; ").fmt(f) }
    }
}

/// A `repeat` of several statements opens a block of lines. Anything else takes one line.
fn write_lines(f: &mut Formatter<'_>, statements: &[Statement], indent: usize) -> fmt::Result {
    for statement in statements {
        match statement {
            Statement::Repeat(repeat) if repeat.body.len() > 1 => {
                writeln!(f, "{:indent$}{} {{", "", header(repeat))?;
                write_lines(f, &repeat.body, indent + INDENT)?;
                writeln!(f, "{:indent$}}}", "")?;
            }
            _ => writeln!(f, "{:indent$}{statement}", "")?,
        }
    }
    Ok(())
}

fn header(Repeat { count, counter, .. }: &Repeat) -> String {
    match counter {
        Some(counter) => format!("repeat {count} as {}", counter.text),
        None => format!("repeat {count}"),
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(items) => Joined(items, ", ").fmt(f),
            Self::Require { condition, .. } => write!(f, "require {condition}"),
            Self::Repeat(repeat) => write!(f, "{} {{ {} }}", header(repeat), Joined(&repeat.body, "; ")),
            Self::OneOf { alternatives, .. } => {
                let lines: Vec<_> = alternatives.iter().map(|items| Joined(items, ", ")).collect();
                write!(f, "oneof {{ {} }}", Joined(&lines, " | "))
            }
            Self::Graph(graph) => graph.fmt(f),
        }
    }
}

impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { vertices, ends: [from, to], .. } = self;
        match &self.edges {
            Some(edges) => write!(f, "graph {vertices}, {edges}")?,
            None => write!(f, "tree {vertices}")?,
        }
        let Flags { tree, simple, connected, directed, acyclic, base0 } = self.flags;
        let connected = connected && !tree;
        let flags = [
            ("simple", simple),
            ("connected", connected),
            ("directed", directed),
            ("acyclic", acyclic),
            ("base0", base0),
        ];
        write_flags(f, &flags)?;
        write!(f, " {{ {}, {}", from.text, to.text)?;
        self.rest.iter().try_for_each(|item| write!(f, ", {item}"))?;
        f.write_str(" }")
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => write_quoted(f, words),
            Self::Field(field) => field.fmt(f),
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.text)?;
        self.dims.iter().try_for_each(|dim| write!(f, "[{dim}]"))?;
        f.write_str(": ")?;
        match &self.domain {
            Domain::Range(range) => range.fmt(f)?,
            Domain::Alphabet(letters, _) => write_quoted(f, letters)?,
            Domain::Permutation(_) => f.write_str("perm")?,
        }
        write_flags(f, &[("distinct", self.distinct), ("sorted", self.sorted)])
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.lo.fmt(f)?;
        self.hi.iter().try_for_each(|hi| write!(f, "..{hi}"))
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            ExprKind::Int(_, spelling) => f.write_str(spelling),
            ExprKind::Char(letter) => write_quoted(f, &letter.to_string()),
            ExprKind::Name(name, indices) => {
                f.write_str(&name.text)?;
                indices.iter().try_for_each(|index| write!(f, "[{index}]"))
            }
            ExprKind::Call(function, arguments) => write!(f, "{}({})", function.name(), Joined(arguments, ", ")),
            ExprKind::Parenthesized(inner) => write!(f, "({inner})"),
            ExprKind::Negative(inner) => write!(f, "-{inner}"),
            ExprKind::Not(inner) => write!(f, "not {inner}"),
            ExprKind::Chain(first, rest) => {
                first.fmt(f)?;
                rest.iter().try_for_each(|(op, operand)| {
                    let space = if op.is_comparison() || matches!(op, Op::And | Op::Or) { " " } else { "" };
                    write!(f, "{space}{}{space}{operand}", op.sign())
                })
            }
        }
    }
}

fn write_flags(f: &mut Formatter<'_>, flags: &[(&str, bool)]) -> fmt::Result {
    flags.iter().filter(|(_, is_set)| *is_set).try_for_each(|(word, _)| write!(f, " {word}"))
}

fn write_quoted(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    write!(f, "\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// Things with a separator between them.
struct Joined<'a, T>(&'a [T], &'static str);

impl<T: Display> Display for Joined<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Joined(things, separator) = self;
        for (position, thing) in things.iter().enumerate() {
            write!(f, "{}{thing}", if position > 0 { separator } else { "" })?;
        }
        Ok(())
    }
}
