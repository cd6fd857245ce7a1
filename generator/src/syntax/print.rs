//! Prints a syntax tree as text that parses to the same tree.
//!
//! `{}` gives one line, and `{:#}` a line for each statement.

use std::fmt::{self, Display, Formatter};

use super::{
    Decimals, Discard, Document, Domain, Expr, ExprKind, Field, Flags, Graph, Item, Name, Op, Parents, Polygon, Range,
    Repeat, Roots, Statement,
};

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
                writeln!(f, "{:indent$}}}{}", "", footer(repeat))?;
            }
            _ => writeln!(f, "{:indent$}{statement}", "")?,
        }
    }
    Ok(())
}

fn header(Repeat { count, counter, keys, .. }: &Repeat) -> String {
    let mut text = format!("repeat {count}");
    text.extend(counter.iter().map(|counter| format!(" as {counter}")));
    text.extend(keys.iter().map(|key| match &key.names[..] {
        [] => " distinct".to_owned(),
        names => format!(" distinct({})", Joined(names, ", ")),
    }));
    text
}

fn footer(repeat: &Repeat) -> String {
    repeat.until.as_ref().map(|(text, _)| format!(" until {}", Quoted(text))).unwrap_or_default()
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(items) => Joined(items, ", ").fmt(f),
            Self::Require { condition, .. } => write!(f, "require {condition}"),
            Self::Repeat(repeat) => {
                write!(f, "{} {{ {} }}{}", header(repeat), Joined(&repeat.body, "; "), footer(repeat))
            }
            Self::OneOf { alternatives, .. } => {
                let each: Vec<_> = alternatives.iter().map(|statements| Joined(statements, "; ")).collect();
                write!(f, "oneof {{ {} }}", Joined(&each, " | "))
            }
            Self::Graph(graph) => graph.fmt(f),
            Self::Polygon(polygon) => polygon.fmt(f),
            Self::Joined(body) => write!(f, "line {{ {} }}", Joined(body, "; ")),
            Self::Let { name, value } => write!(f, "let {name} = {value}"),
            Self::Change { name, op, value, .. } => write!(f, "{name} {} {value}", op.sign()),
            Self::Discard { reason: Discard::Answer(op, limit), .. } => {
                write!(f, "discard if answer {} {limit}", op.sign())
            }
            Self::Discard { reason: Discard::AssertionFails, .. } => f.write_str("discard if assertion fails"),
        }
    }
}

impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { vertices, flags, ends: [from, to], .. } = self;
        match &self.edges {
            Some(edges) => write!(f, "graph {vertices}, {edges}")?,
            None => write!(f, "tree {vertices}")?,
        }
        write_flags(f, &Flags { connected: flags.connected && !flags.tree, ..*flags }.by_name())?;
        if !self.reach.is_empty() {
            write!(f, " reach({})", Joined(&self.reach, ", "))?;
        }
        write!(f, " {{ {from}, {to}")?;
        self.rest.iter().try_for_each(|item| write!(f, ", {item}"))?;
        f.write_str(" }")
    }
}

impl Display for Polygon {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "polygon {}", self.vertices)?;
        write_flags(f, &{ self.flags }.by_name())?;
        write!(f, " {{ {} }}", Joined(&self.line, ", "))
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => Quoted(words).fmt(f),
            Self::Field(field) => field.fmt(f),
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.text)?;
        self.dims.iter().try_for_each(|dim| write!(f, "[{dim}]"))?;
        self.place.iter().try_for_each(|place| write!(f, " as {place}"))?;
        write!(f, ": {}", self.domain)?;
        match self.decimals {
            Some(Decimals { least, most }) if least == most => write!(f, " decimals {most}")?,
            Some(Decimals { least, most }) => write!(f, " decimals {least}..{most}")?,
            None => {}
        }
        let words =
            [self.prime.then_some("prime"), self.distinct.then_some("distinct"), self.order.map(|order| order.word())];
        words.iter().flatten().try_for_each(|word| write!(f, " {word}"))
    }
}

impl Display for Domain {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(range) => range.fmt(f),
            Self::Alphabet(letters, _) => Quoted(letters).fmt(f),
            Self::Permutation(_) => f.write_str("perm"),
            Self::Set(members, _) => write!(f, "{{{}}}", Joined(members, ", ")),
            Self::Pattern(pattern, _) => write!(f, "/{pattern}/"),
            Self::Brackets(pairs, _) => write!(f, "brackets {}", Quoted(pairs)),
            Self::From(source) => write!(f, "from {source}"),
            Self::Parents(Parents { first, roots }, _) => {
                f.write_str(if *first == 0 { "parents base0" } else { "parents" })?;
                match roots {
                    Roots::First => Ok(()),
                    Roots::One(mark) => write!(f, " root {mark}"),
                    Roots::Many(mark) => write!(f, " roots {mark}"),
                }
            }
        }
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
            ExprKind::Int(_, spelling) | ExprKind::Real(.., spelling) | ExprKind::Big(_, spelling) => {
                f.write_str(spelling)
            }
            ExprKind::Quoted(text) => Quoted(text).fmt(f),
            ExprKind::Pattern(pattern) => write!(f, "/{pattern}/"),
            ExprKind::Set(members) => write!(f, "{{{}}}", Joined(members, ", ")),
            ExprKind::In { item, is_negated, set } => {
                write!(f, "{item} {}in {set}", if *is_negated { "not " } else { "" })
            }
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

fn write_flags(f: &mut Formatter<'_>, flags: &[(&str, &mut bool)]) -> fmt::Result {
    flags.iter().filter(|(_, is_set)| **is_set).try_for_each(|(word, _)| write!(f, " {word}"))
}

struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0.replace('\\', r"\\").replace('"', "\\\""))
    }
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
