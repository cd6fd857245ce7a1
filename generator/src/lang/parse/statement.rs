//! Parses statements and the blocks that they open.

use super::{MAX_CHECKS, MAX_DEPTH, Parsed, Parser};
use crate::lang::lexer::Kind as TokenKind;
use crate::lang::{
    Block, Check, Expr, Field, FieldId, Flags, Graph, Item, Kind, OneOf, Op, Range, Repeat, Span, Statement, clip,
};
use crate::suggest::did_you_mean;

const FLAGS: [&str; 5] = ["simple", "connected", "directed", "acyclic", "base0"];

/// The statements of one row, its counter, and the graph that the rows make.
type Row = (Vec<Statement>, Option<FieldId>, Option<Graph>);

impl Parser {
    pub(super) fn top_level(&mut self) -> Parsed<Block> {
        let statements = self.statements()?;
        if !self.stream.at_end() {
            return Err(self.stream.peek().span.mistake("this `}` closes nothing"));
        }
        if statements.iter().all(|statement| matches!(statement, Statement::Require(_))) {
            return Err(self.stream.expected("a line of input, such as `N: 1..10`"));
        }
        Ok(Block { statements, fields: 0..self.fields.len(), depth: 0 })
    }

    fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            self.stream.skip_breaks();
            if self.stream.at_end() || self.stream.at("}") {
                return Ok(statements);
            }
            self.statement(&mut statements)?;
            if !matches!(self.stream.peek().kind, TokenKind::Break | TokenKind::End) && !self.stream.at("}") {
                return Err(self.stream.expected("the end of the line"));
            }
        }
    }

    fn statement(&mut self, statements: &mut Vec<Statement>) -> Parsed<()> {
        let start = self.stream.peek().span;
        // A keyword is free to name a field, as in `graph[N][N]: 0..1`.
        let is_field = matches!(self.stream.ahead(1).text.as_str(), ":" | "[");
        if !is_field && self.stream.eat("require") {
            let condition = self.expression()?;
            return self.require(condition, self.stream.since(start), statements);
        }
        if let Some(rows) = self.open_ended {
            return Err(rows.mistake("rows whose number is not printed must end the input"));
        }
        statements.push(if is_field {
            self.line(Vec::new())?
        } else if self.stream.eat("repeat") {
            self.repeat(start)?
        } else if self.stream.eat("oneof") {
            self.one_of(start)?
        } else if self.stream.at("tree") || self.stream.at("graph") {
            self.graph(start)?
        } else {
            self.line(Vec::new())?
        });
        Ok(())
    }

    fn require(&mut self, condition: Expr, span: Span, statements: &mut Vec<Statement>) -> Parsed<()> {
        if let Expr::Binary(Op::And, left, right) = condition {
            self.require(*left, span, statements)?;
            return self.require(*right, span, statements);
        }
        if self.checks.len() == MAX_CHECKS {
            return Err(span.mistake(format!("a description has at most {MAX_CHECKS} conditions")));
        }
        statements.push(Statement::Require(self.checks.len()));
        self.checks.push(Check { condition, span, within: self.within.clone() });
        Ok(())
    }

    fn repeat(&mut self, start: Span) -> Parsed<Statement> {
        let count = self.count()?;
        let counter = if self.stream.eat("as") { Some(self.stream.name("a name for the counter")?) } else { None };
        let counted = Range::new(Expr::Int(1), count.hi.clone());
        self.rows(count, self.stream.since(start), |parser| {
            let counter = counter.map(|name| parser.declare(Field::new(&name.text, name.span, Kind::Counter, counted)));
            let counter = counter.transpose()?;
            Ok((parser.braced(Parser::statements)?, counter, None))
        })
    }

    pub(super) fn rows(
        &mut self,
        count: Range,
        span: Span,
        row: impl FnOnce(&mut Parser) -> Parsed<Row>,
    ) -> Parsed<Statement> {
        let is_open_ended = !count.exact;
        if is_open_ended && !self.within.is_empty() {
            return Err(span.mistake("rows whose number is not printed cannot stand inside a block"));
        }
        let tally = self.declare(Field::new("", span, Kind::Tally, count))?;
        let mut body = self.open_block(tally)?;
        let (statements, counter, graph) = row(self)?;
        self.finish_block(&mut body, statements);
        if is_open_ended {
            self.open_ended = Some(span);
            // Blank rows at the end of an input could not be counted.
            self.ambiguous = Some(span);
        }
        Ok(Statement::Repeat(Box::new(Repeat { tally, counter, body, graph })))
    }

    fn one_of(&mut self, start: Span) -> Parsed<Statement> {
        let choice = self.declare(Field::new("", start, Kind::Choice, Range::new(Expr::Int(0), Expr::Int(0))))?;
        let alternatives = self.braced(|parser| {
            let mut alternatives = Vec::new();
            while alternatives.is_empty() || parser.stream.eat("|") {
                parser.stream.skip_breaks();
                let mut block = parser.open_block(choice)?;
                let line = parser.line(Vec::new())?;
                parser.finish_block(&mut block, vec![line]);
                alternatives.push(block);
                parser.stream.skip_breaks();
            }
            Ok(alternatives)
        })?;
        let mut words: Vec<_> = alternatives.iter().filter_map(Block::first_word).collect();
        words.sort_unstable();
        words.dedup();
        if words.len() < alternatives.len() {
            self.ambiguous = Some(start);
        }
        Ok(Statement::OneOf(OneOf { choice, alternatives }))
    }

    fn graph(&mut self, start: Span) -> Parsed<Statement> {
        let tree = self.stream.take().text == "tree";
        let (vertices, _) = self.bound()?;
        let edges = if tree {
            vertices.clone().plus(-1)
        } else {
            self.stream.expect(",", "and the number of edges, as in `graph N, M { u, v }`")?;
            self.bound()?.0
        };
        let flags = self.flags(tree)?;
        let first = i128::from(flags.first_vertex());
        let labels = Range::new(Expr::Int(first), vertices.clone().plus(first - 1));
        self.rows(Range::new(edges.clone(), edges), self.stream.since(start), |parser| {
            parser.braced(|parser| {
                let from = parser.vertex(&labels)?;
                parser.stream.expect(",", "between the ends of an edge, as in `{ u, v }`")?;
                let ends = [from, parser.vertex(&labels)?];
                let line = parser.line(ends.map(Item::Field).into())?;
                Ok((vec![line], None, Some(Graph { vertices, ends, flags })))
            })
        })
    }

    fn flags(&mut self, tree: bool) -> Parsed<Flags> {
        let mut flags = Flags { tree, connected: tree, ..Flags::default() };
        while self.stream.peek().kind == TokenKind::Name {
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
                    return Err(word.span.mistake(format!(
                        "`{}` is not one of the flags {}{advice}",
                        clip(other),
                        FLAGS.join(", ")
                    )));
                }
            } = true;
        }
        Ok(flags)
    }

    fn vertex(&mut self, labels: &Range) -> Parsed<FieldId> {
        let name = self.stream.name("a name for an end of the edge")?;
        if self.stream.at(":") {
            return Err(self.stream.peek().span.mistake("the ends of an edge take no range: they are vertices"));
        }
        self.declare(Field::new(&name.text, name.span, Kind::Vertex, labels.clone()))
    }

    fn braced<T>(&mut self, inside: impl FnOnce(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        self.stream.skip_breaks();
        let brace = self.stream.peek().span;
        self.stream.expect("{", "to open the block")?;
        self.stream.skip_breaks();
        let parsed = inside(self)?;
        self.stream.skip_breaks();
        if self.stream.at_end() {
            return Err(brace.mistake("this `{` is never closed"));
        }
        self.stream.expect("}", "to close the block")?;
        Ok(parsed)
    }

    fn open_block(&mut self, owner: FieldId) -> Parsed<Block> {
        if self.within.len() == MAX_DEPTH {
            return Err(self.fields[owner].span.mistake(format!("blocks nest at most {MAX_DEPTH} deep")));
        }
        self.within.push(owner);
        let first = self.fields.len();
        Ok(Block { statements: Vec::new(), fields: first..first, depth: self.within.len() })
    }

    fn finish_block(&mut self, block: &mut Block, statements: Vec<Statement>) {
        block.statements = statements;
        block.fields.end = self.fields.len();
        self.close_block();
    }
}
