//! Resolves statements and the blocks that they open.

use super::{MAX_CHECKS, Resolved, Resolver};
use crate::model::{
    Block, Check, Expr, Field, FieldId, Graph, Item, Kind, MAX_DEPTH, OneOf, Op, Range, Repeat, Statement,
};
use crate::syntax::{self, Name, Span};

/// What each row of a block consists of.
pub(super) struct Row {
    statements: Vec<Statement>,
    counter: Option<FieldId>,
    /// The graph that the rows make.
    graph: Option<Graph>,
}

impl Row {
    pub(super) fn of(statements: Vec<Statement>) -> Row {
        Row { statements, counter: None, graph: None }
    }
}

impl Resolver<'_> {
    pub(super) fn statements(&mut self, written: &[syntax::Statement]) -> Resolved<Vec<Statement>> {
        let mut statements = Vec::new();
        for statement in written {
            match (statement, self.open_ended) {
                (syntax::Statement::Require { condition, span }, _) => {
                    let condition = self.expression(condition)?;
                    self.require(condition, *span, &mut statements)?;
                }
                (_, Some(rows)) => return Err(rows.error("rows whose number is not printed must end the input")),
                (syntax::Statement::Line(items), None) => statements.push(self.line(Vec::new(), items)?),
                (syntax::Statement::Repeat(repeat), None) => statements.push(self.repeat(repeat)?),
                (syntax::Statement::Graph(graph), None) => statements.push(self.graph(graph)?),
                (syntax::Statement::OneOf { alternatives, keyword }, None) => {
                    statements.push(self.one_of(alternatives, *keyword)?);
                }
            }
        }
        Ok(statements)
    }

    fn require(&mut self, condition: Expr, span: Span, statements: &mut Vec<Statement>) -> Resolved<()> {
        if let Expr::Binary(Op::And, left, right) = condition {
            self.require(*left, span, statements)?;
            return self.require(*right, span, statements);
        }
        if self.checks.len() == MAX_CHECKS {
            return Err(span.error(format!("a description has at most {MAX_CHECKS} conditions")));
        }
        statements.push(Statement::Require(self.checks.len()));
        self.checks.push(Check { condition, span, within: self.within.clone() });
        Ok(())
    }

    fn repeat(&mut self, written: &syntax::Repeat) -> Resolved<Statement> {
        let count = self.count(&written.count)?;
        let counted = Range::new(Expr::Int(1), count.hi.clone());
        self.rows(count, written.header, |resolver| {
            let declare = |name: &Name| resolver.declare(Field::new(&name.text, name.span, Kind::Counter, counted));
            let counter = written.counter.as_ref().map(declare).transpose()?;
            Ok(Row { counter, ..Row::of(resolver.statements(&written.body)?) })
        })
    }

    pub(super) fn rows(
        &mut self,
        count: Range,
        span: Span,
        row: impl FnOnce(&mut Self) -> Resolved<Row>,
    ) -> Resolved<Statement> {
        let is_open_ended = !count.exact;
        if is_open_ended && !self.within.is_empty() {
            return Err(span.error("rows whose number is not printed cannot stand inside a block"));
        }
        let row_count = self.declare(Field::new("", span, Kind::RowCount, count))?;
        let mut body = self.open_block(row_count)?;
        let Row { statements, counter, graph } = row(self)?;
        self.finish_block(&mut body, statements);
        if is_open_ended {
            self.open_ended = Some(span);
            // Blank rows at the end of an input could not be counted.
            self.ambiguous = Some(span);
        }
        Ok(Statement::Repeat(Box::new(Repeat { row_count, counter, body, graph })))
    }

    fn one_of(&mut self, lines: &[Vec<syntax::Item>], keyword: Span) -> Resolved<Statement> {
        let choice = self.declare(Field::new("", keyword, Kind::Choice, Range::new(Expr::Int(0), Expr::Int(0))))?;
        let mut alternatives = Vec::new();
        for items in lines {
            let mut block = self.open_block(choice)?;
            let line = self.line(Vec::new(), items)?;
            self.finish_block(&mut block, vec![line]);
            alternatives.push(block);
        }
        let mut words: Vec<_> = alternatives.iter().filter_map(Block::first_word).collect();
        words.sort_unstable();
        words.dedup();
        if words.len() < alternatives.len() {
            self.ambiguous = Some(keyword);
        }
        Ok(Statement::OneOf(OneOf { choice, alternatives }))
    }

    fn graph(&mut self, written: &syntax::Graph) -> Resolved<Statement> {
        let (vertices, flags) = (self.bound(&written.vertices)?, written.flags);
        let edges = written.edges.as_ref().map_or_else(|| Ok(vertices.clone().plus(-1)), |edges| self.bound(edges))?;
        let first = i128::from(flags.first_vertex());
        let labels = Range::new(Expr::Int(first), vertices.clone().plus(first - 1));
        self.rows(Range::new(edges.clone(), edges), written.header, |resolver| {
            let mut declare =
                |end: &Name| resolver.declare(Field::new(&end.text, end.span, Kind::Vertex, labels.clone()));
            let ends = [declare(&written.ends[0])?, declare(&written.ends[1])?];
            let line = resolver.line(ends.map(Item::Field).into(), &written.rest)?;
            Ok(Row { graph: Some(Graph { vertices, ends, flags }), ..Row::of(vec![line]) })
        })
    }

    fn open_block(&mut self, owner: FieldId) -> Resolved<Block> {
        if self.within.len() == MAX_DEPTH {
            return Err(syntax::too_deep(self.fields[owner].span));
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
