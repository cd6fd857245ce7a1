//! Checktestdata, the language of the `.ctd` validators of problem packages.

mod input;
mod parse;
mod pattern;
mod run;
mod table;
mod value;

#[cfg(test)]
mod tests;

use std::path::Path;

use self::value::Value;
use crate::base::error::{Error, Result};

/// A validator that is ready to run.
#[derive(Debug)]
pub struct Script {
    /// What reports call it.
    pub name: String,
    commands: Vec<Line>,
    /// The names of its variables, by their numbers.
    names: Vec<String>,
}

/// Why a script stopped before its end.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The input does not match.
    Refuses(String),
    /// The script is at fault.
    Fails(String),
}

#[derive(Debug)]
struct Line {
    number: usize,
    command: Command,
}

#[derive(Debug)]
enum Command {
    /// `SPACE`, `NEWLINE` and `STRING`.
    Text(Expr),
    End,
    Integer {
        ends: [Expr; 2],
        into: Option<Variable>,
    },
    Real {
        ends: [Expr; 2],
        decimals: Option<[Expr; 2]>,
        into: Option<Variable>,
        is_scientific: Option<bool>,
    },
    Pattern {
        pattern: Expr,
        into: Option<Variable>,
    },
    Assert(Expr),
    Set(Vec<(Variable, Expr)>),
    Unset(Vec<usize>),
    Loop {
        counter: Option<Variable>,
        rounds: Rounds,
        separator: Option<Box<Line>>,
        body: Vec<Line>,
    },
    If {
        test: Expr,
        then: Vec<Line>,
        otherwise: Vec<Line>,
    },
}

#[derive(Debug)]
enum Rounds {
    Count(Expr),
    While(Expr),
}

#[derive(Debug)]
struct Variable {
    name: usize,
    indices: Vec<Expr>,
}

/// A value, or a test.
#[derive(Debug)]
enum Expr {
    Constant(Value),
    Variable(Variable),
    Not(Box<Expr>),
    Binary(&'static str, Box<[Expr; 2]>),
    Length(Box<Expr>),
    NextIsIn(Box<Expr>),
    IsAtEnd,
    Unique(Vec<usize>),
    InArray(Box<Expr>, usize),
}

impl Script {
    /// `text` is what the file at `path` holds.
    pub(crate) fn parse(name: String, path: &Path, text: &str) -> Result<Self> {
        let (commands, names) = parse::script(text).map_err(|(line, cause)| Error::at_line(path, line, cause))?;
        Ok(Self { name, commands, names })
    }

    /// Holds an input to it.
    pub(crate) fn check(&self, input: &[u8]) -> std::result::Result<(), Stop> {
        run::whole(self, &input::by_bytes(input))
    }
}
