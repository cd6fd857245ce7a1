//! Parses statements and the blocks that they open.

use super::{MAX_DEPTH, Parsed, Parser, too_deep};
use crate::suggest::did_you_mean;
use crate::syntax::lexer::Kind;
use crate::syntax::{Flags, Graph, Name, Repeat, Span, Statement, clip};

const FLAGS: [&str; 5] = ["simple", "connected", "directed", "acyclic", "base0"];

impl Parser {
    pub(super) fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            self.stream.skip_breaks();
            if self.stream.at_end() || self.stream.at("}") {
                return Ok(statements);
            }
            statements.push(self.statement()?);
            if !matches!(self.stream.peek().kind, Kind::Break | Kind::End) && !self.stream.at("}") {
                return Err(self.stream.expected("the end of the line"));
            }
        }
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let start = self.stream.peek().span;
        // A keyword is free to name a field, as in `graph[N][N]: 0..1`.
        if matches!(self.stream.ahead(1).text.as_str(), ":" | "[") {
            self.line().map(Statement::Line)
        } else if self.stream.eat("require") {
            Ok(Statement::Require { condition: self.expression()?, span: self.stream.since(start) })
        } else if self.stream.eat("repeat") {
            self.repeat(start)
        } else if self.stream.eat("oneof") {
            self.one_of(start)
        } else if self.stream.at("tree") || self.stream.at("graph") {
            self.graph(start)
        } else {
            self.line().map(Statement::Line)
        }
    }

    fn repeat(&mut self, start: Span) -> Parsed<Statement> {
        let count = self.range()?;
        let counter = if self.stream.eat("as") { Some(self.stream.name("a name for the counter")?) } else { None };
        let header = self.stream.since(start);
        if self.blocks == MAX_DEPTH {
            return Err(too_deep(header));
        }
        self.blocks += 1;
        let body = self.braced(Parser::statements)?;
        self.blocks -= 1;
        Ok(Statement::Repeat(Box::new(Repeat { count, counter, body, header })))
    }

    fn one_of(&mut self, keyword: Span) -> Parsed<Statement> {
        self.braced(|parser| {
            let mut alternatives = Vec::new();
            while alternatives.is_empty() || parser.stream.eat("|") {
                parser.stream.skip_breaks();
                alternatives.push(parser.line()?);
                parser.stream.skip_breaks();
            }
            Ok(Statement::OneOf { alternatives, keyword })
        })
    }

    fn graph(&mut self, start: Span) -> Parsed<Statement> {
        let tree = self.stream.take().text == "tree";
        let vertices = self.bound()?;
        let edges = if tree {
            None
        } else {
            self.stream.expect(",", "and the number of edges, as in `graph N, M { u, v }`")?;
            Some(self.bound()?)
        };
        let (flags, header) = (self.flags(tree)?, self.stream.since(start));
        self.braced(|parser| {
            let from = parser.vertex()?;
            parser.stream.expect(",", "between the ends of an edge, as in `{ u, v }`")?;
            let ends = [from, parser.vertex()?];
            let rest = if parser.stream.eat(",") { parser.line()? } else { Vec::new() };
            Ok(Statement::Graph(Box::new(Graph { vertices, edges, flags, ends, rest, header })))
        })
    }

    fn flags(&mut self, tree: bool) -> Parsed<Flags> {
        let mut flags = Flags { tree, connected: tree, ..Flags::default() };
        while self.stream.peek().kind == Kind::Name {
            let word = self.stream.take();
            *match word.text.as_str() {
                "simple" => &mut flags.simple,
                "connected" => &mut flags.connected,
                "directed" => &mut flags.directed,
                "acyclic" => &mut flags.acyclic,
                "base0" => &mut flags.base0,
                other => {
                    let advice = if other == "undirected" {
                        "; that is the default".to_owned()
                    } else {
                        did_you_mean(other, FLAGS)
                    };
                    return Err(word.span.error(format!(
                        "`{}` is not one of the flags {}{advice}",
                        clip(other),
                        FLAGS.join(", ")
                    )));
                }
            } = true;
        }
        Ok(flags)
    }

    fn vertex(&mut self) -> Parsed<Name> {
        let name = self.stream.name("a name for an end of the edge")?;
        if self.stream.at(":") {
            return Err(self.stream.peek().span.error("the ends of an edge take no range: they are vertices"));
        }
        Ok(name)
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
