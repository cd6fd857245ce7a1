//! Parses the statements that have braces.

use super::{MAX_DEPTH, Parsed, Parser, instead_of, too_deep};
use crate::suggest::did_you_mean;
use crate::syntax::lexer::Kind;
use crate::syntax::{Expr, Flags, Graph, Key, Name, Polygon, PolygonFlags, Repeat, Span, Statement, clip};

impl Parser {
    pub(super) fn repeat(&mut self, start: Span) -> Parsed<Statement> {
        let count = self.range()?;
        let (mut counter, mut keys) = (None, Vec::new());
        loop {
            let keyword = self.stream.peek().span;
            if counter.is_none() && self.stream.eat("as") {
                counter = Some(self.field_name("a name for the counter")?);
            } else if self.stream.eat("distinct") {
                let name = |parser: &mut Parser| parser.stream.name("the name of a field of the rows");
                let names = if self.stream.at("(") { self.arguments(name)? } else { Vec::new() };
                keys.push(Key { names, span: self.stream.since(keyword) });
            } else {
                break;
            }
        }
        let header = self.stream.since(start);
        let body = self.block(header, Parser::statements)?;
        let until = if self.stream.eat("until") {
            Some(self.stream.quoted().ok_or_else(|| self.stream.expected("the last line in quotes, such as \"0 0\""))?)
        } else {
            None
        };
        Ok(Statement::Repeat(Box::new(Repeat { count, counter, keys, body, until, header })))
    }

    pub(super) fn one_of(&mut self, keyword: Span) -> Parsed<Statement> {
        self.block(keyword, |parser| {
            let mut alternatives = Vec::new();
            while alternatives.is_empty() || parser.stream.eat("|") {
                let statements = parser.statements()?;
                if statements.is_empty() {
                    return Err(parser.stream.expected("a field, such as `N: 1..10`, or a word in quotes"));
                }
                alternatives.push(statements);
            }
            Ok(Statement::OneOf { alternatives, keyword })
        })
    }

    pub(super) fn joined(&mut self, keyword: Span) -> Parsed<Statement> {
        self.block(keyword, Parser::statements).map(Statement::Joined)
    }

    pub(super) fn graph(&mut self, start: Span) -> Parsed<Statement> {
        let tree = self.stream.take().text == "tree";
        let vertices = self.bound()?;
        let edges = if tree {
            None
        } else {
            self.stream.expect(",", "and the number of edges, as in `graph N, M { u, v }`")?;
            Some(self.bound()?)
        };
        let (mut flags, mut reach) = (Flags { tree, connected: tree, ..Flags::default() }, Vec::new());
        while self.stream.peek().kind == Kind::Name {
            if self.stream.eat("reach") { reach = self.reach()? } else { self.flag(&mut flags.by_name())? }
        }
        let header = self.stream.since(start);
        self.braced(|parser| {
            let from = parser.vertex()?;
            parser.stream.expect(",", "between the ends of an edge, as in `{ u, v }`")?;
            let ends = [from, parser.vertex()?];
            let rest = if parser.stream.eat(",") { parser.line()? } else { Vec::new() };
            Ok(Statement::Graph(Box::new(Graph { vertices, edges, flags, reach, ends, rest, header })))
        })
    }

    fn reach(&mut self) -> Parsed<Vec<Expr>> {
        let vertices = self.arguments(Parser::bound)?;
        match vertices.get(2) {
            Some(third) => Err(third.span.error("`reach` takes a start, and perhaps one vertex that it reaches")),
            None => Ok(vertices),
        }
    }

    fn vertex(&mut self) -> Parsed<Name> {
        let name = self.field_name("a name for an end of the edge")?;
        if self.stream.at(":") {
            return Err(self.stream.peek().span.error("the ends of an edge take no range: they are vertices"));
        }
        Ok(name)
    }

    pub(super) fn polygon(&mut self, start: Span) -> Parsed<Statement> {
        let (vertices, mut flags) = (self.bound()?, PolygonFlags::default());
        while self.stream.peek().kind == Kind::Name {
            self.flag(&mut flags.by_name())?;
        }
        let header = self.stream.since(start);
        let line = self.braced(Parser::line)?;
        Ok(Statement::Polygon(Box::new(Polygon { vertices, flags, line, header })))
    }

    /// Takes a word, and sets the one of `flags` that it names.
    fn flag(&mut self, flags: &mut [(&str, &mut bool)]) -> Parsed<()> {
        let word = self.stream.take();
        if let Some((_, flag)) = flags.iter_mut().find(|(name, _)| *name == word.text) {
            **flag = true;
            return Ok(());
        }
        let names: Vec<_> = flags.iter().map(|&(name, _)| name).collect();
        let advice = match word.text.as_str() {
            "undirected" | "simple" => "; that is the default".to_owned(),
            other => did_you_mean(other, names.iter().copied()) + &instead_of(other),
        };
        Err(word.span.error(format!("`{}` is not one of the flags {}{advice}", clip(&word.text), names.join(", "))))
    }

    /// One or more things between parentheses.
    fn arguments<T>(&mut self, one: impl Fn(&mut Parser) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.stream.expect("(", "to open a list")?;
        let mut all = Vec::new();
        while all.is_empty() || self.stream.eat(",") {
            all.push(one(self)?);
        }
        self.stream.expect(")", "to close the list").map(|()| all)
    }

    /// Braces that may hold further ones.
    fn block<T>(&mut self, header: Span, inside: impl FnOnce(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        if self.blocks == MAX_DEPTH {
            return Err(too_deep(header));
        }
        self.blocks += 1;
        let parsed = self.braced(inside)?;
        self.blocks -= 1;
        Ok(parsed)
    }

    fn braced<T>(&mut self, inside: impl FnOnce(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        self.stream.skip_breaks();
        let brace = self.stream.peek().span;
        self.stream.expect("{", "to open the block")?;
        self.stream.skip_breaks();
        let parsed = inside(self)?;
        self.stream.skip_breaks();
        if self.stream.at_end() {
            return Err(brace.error("this `{` is never closed"));
        }
        self.stream.expect("}", "to close the block")?;
        Ok(parsed)
    }
}
