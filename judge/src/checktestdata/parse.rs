//! A script's text into commands.

use super::value::Value;
use super::{Command, Expr, Line, Rounds, Variable, input};
use crate::base::text::clip;

/// The line and the cause of an error.
type Parsed<T> = Result<T, (usize, String)>;

/// From the loosest to the tightest.
const SIGNS: [&[&str]; 5] = [&["||", "&&"], &["<=", ">=", "==", "!=", "<", ">"], &["+", "-"], &["*", "/", "%"], &["^"]];
const DEEPEST: usize = 400;

/// Also gives the names of the variables.
pub(super) fn script(text: &str) -> Parsed<(Vec<Line>, Vec<String>)> {
    let mut parser = Parser { rest: text, line: 1, names: Vec::new(), depth: 0 };
    parser.skip(0);
    let commands = parser.block()?;
    if parser.rest.is_empty() { Ok((commands, parser.names)) } else { parser.expected("a command") }
}

struct Parser<'t> {
    /// It starts at a token.
    rest: &'t str,
    line: usize,
    names: Vec<String>,
    depth: usize,
}

impl<'t> Parser<'t> {
    /// Passes over so many bytes, and then any blanks and comments.
    fn skip(&mut self, length: usize) {
        let mut rest = self.rest[length..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, later)| later.trim_start());
        }
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
    }

    fn word(&self) -> &'t str {
        &self.rest[..self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count()]
    }

    fn take(&mut self, token: &str) -> bool {
        let is_word = token.starts_with(char::is_alphabetic);
        let is_next = if is_word { self.word() == token } else { self.rest.starts_with(token) };
        self.skip(if is_next { token.len() } else { 0 });
        is_next
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.take(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found =
            self.rest.split_whitespace().next().map_or("the end".into(), |word| format!("`{}`", clip(word, 30)));
        Err((self.line, format!("expected {what}, found {found}")))
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEEPEST { Err((self.line, "this is nested too deeply".into())) } else { Ok(()) }
    }

    /// What `part` reads after a comma, if one comes.
    fn optional<T>(&mut self, part: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.take(",").then(|| part(self)).transpose()
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while let Some(next) = self.optional(&item)? {
            items.push(next);
        }
        Ok(items)
    }

    fn enclosed<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect("(")?;
        let inside = inside(self)?;
        self.expect(")").map(|()| inside)
    }

    fn block(&mut self) -> Parsed<Vec<Line>> {
        let mut lines = Vec::new();
        while !self.rest.is_empty() && !["END", "ELSE"].contains(&self.word()) {
            lines.push(self.line()?);
        }
        Ok(lines)
    }

    fn line(&mut self) -> Parsed<Line> {
        let (number, word, unknown, depth) = (self.line, self.word(), self.expected("a command"), self.depth);
        self.deeper()?;
        self.skip(word.len());
        let text = |text: &str| Command::Text(Expr::Constant(text.into()));
        let command = match word {
            "SPACE" => text(" "),
            "NEWLINE" => text("\n"),
            "EOF" => Command::End,
            "STRING" => Command::Text(self.enclosed(Self::expr)?),
            "ASSERT" => Command::Assert(self.enclosed(Self::expr)?),
            "INT" => {
                self.enclosed(|own| Ok(Command::Integer { ends: own.pair()?, into: own.optional(Self::variable)? }))?
            }
            "FLOAT" | "FLOATP" => self.enclosed(|own| own.real(word == "FLOATP"))?,
            "REGEX" => {
                self.enclosed(|own| Ok(Command::Pattern { pattern: own.expr()?, into: own.optional(Self::variable)? }))?
            }
            "SET" => Command::Set(self.enclosed(|own| own.list(Self::assignment))?),
            "UNSET" => Command::Unset(self.enclosed(|own| own.list(Self::name))?),
            "REP" | "REPI" | "WHILE" | "WHILEI" => self.repetition(word)?,
            "IF" => {
                let (test, then) = (self.enclosed(Self::expr)?, self.block()?);
                let otherwise = if self.take("ELSE") { self.block()? } else { Vec::new() };
                self.expect("END").map(|()| Command::If { test, then, otherwise })?
            }
            _ => return unknown,
        };
        self.depth = depth;
        Ok(Line { number, command })
    }

    fn real(&mut self, has_decimals: bool) -> Parsed<Command> {
        let ends = self.pair()?;
        let decimals = has_decimals.then(|| self.expect(",").and_then(|()| self.pair())).transpose()?;
        let notation =
            |own: &mut Self| if own.take("FIXED") { Ok(false) } else { own.expect("SCIENTIFIC").map(|()| true) };
        Ok(Command::Real {
            ends,
            decimals,
            into: self.optional(Self::variable)?,
            is_scientific: self.optional(notation)?,
        })
    }

    fn repetition(&mut self, word: &str) -> Parsed<Command> {
        self.expect("(")?;
        let counter = word.ends_with('I').then(|| self.variable()).transpose()?;
        if counter.is_some() {
            self.expect(",")?;
        }
        let rounds = if word.starts_with("REP") { Rounds::Count } else { Rounds::While }(self.expr()?);
        let separator = self.optional(Self::line)?.map(Box::new);
        self.expect(")")?;
        let body = self.block()?;
        self.expect("END").map(|()| Command::Loop { counter, rounds, separator, body })
    }

    fn assignment(&mut self) -> Parsed<(Variable, Expr)> {
        let variable = self.variable()?;
        self.expect("=")?;
        Ok((variable, self.expr()?))
    }

    fn pair(&mut self) -> Parsed<[Expr; 2]> {
        let first = self.expr()?;
        self.expect(",")?;
        Ok([first, self.expr()?])
    }

    fn name(&mut self) -> Parsed<usize> {
        let word = self.word();
        if !word.starts_with(char::is_lowercase) {
            return self.expected("a variable");
        }
        self.skip(word.len());
        Ok(self.names.iter().position(|name| name == word).unwrap_or_else(|| {
            self.names.push(word.to_owned());
            self.names.len() - 1
        }))
    }

    fn variable(&mut self) -> Parsed<Variable> {
        let name = self.name()?;
        if !self.take("[") {
            return Ok(Variable { name, indices: Vec::new() });
        }
        let indices = self.list(Self::expr)?;
        self.expect("]").map(|()| Variable { name, indices })
    }

    fn expr(&mut self) -> Parsed<Expr> {
        self.chain(0)
    }

    /// Operands that the signs of this rank join.
    fn chain(&mut self, rank: usize) -> Parsed<Expr> {
        let Some(signs) = SIGNS.get(rank) else { return self.operand() };
        let depth = self.depth;
        self.deeper()?;
        let mut left = self.chain(rank + 1)?;
        while let Some(sign) = signs.iter().find(|sign| self.take(sign)) {
            self.deeper()?;
            left = Expr::Binary(sign, Box::new([left, self.chain(rank + 1)?]));
        }
        self.depth = depth;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let (constant, length) = match self.rest.chars().next() {
            Some('"') => {
                input::string(&self.rest[1..]).map(|(text, length)| (Value::Text(text.into()), length + 1)).unzip()
            }
            Some('0'..='9') => {
                let length = input::Real::in_script(self.rest).len();
                (Value::number(&self.rest[..length]), Some(length))
            }
            Some('a'..='z') => return self.variable().map(Expr::Variable),
            Some('(') => return self.enclosed(Self::expr),
            _ => return self.function(),
        };
        let Some((constant, length)) = constant.zip(length) else { return self.expected("a number or a whole string") };
        self.skip(length);
        Ok(Expr::Constant(constant))
    }

    fn function(&mut self) -> Parsed<Expr> {
        let Some(token) =
            ["-", "!", "ISEOF", "STRLEN", "MATCH", "UNIQUE", "INARRAY"].into_iter().find(|own| self.take(own))
        else {
            return self.expected("a value");
        };
        Ok(match token {
            "-" => Expr::Binary("-", Box::new([Expr::Constant(Value::Small(0)), self.chain(SIGNS.len() - 1)?])),
            // The language's grammar gives it no rank, so it takes all that follows: `!a && b` is `!(a && b)`.
            "!" => Expr::Not(self.expr()?.into()),
            "ISEOF" => Expr::IsAtEnd,
            "STRLEN" => Expr::Length(self.enclosed(Self::expr)?.into()),
            "MATCH" => Expr::NextIsIn(self.enclosed(Self::expr)?.into()),
            "UNIQUE" => Expr::Unique(self.enclosed(|own| own.list(Self::name))?),
            _ => self.enclosed(|own| {
                let item = own.expr()?;
                own.expect(",")?;
                Ok(Expr::InArray(item.into(), own.name()?))
            })?,
        })
    }
}
