//! Resolves statements, and opens and closes blocks.

use super::{MAX_CHECKS, Resolved, Resolver};
use crate::model::{Block, Check, Expr, Field, FieldId, Kind, MAX_DEPTH, OneOf, Op, Range, Statement};
use crate::syntax::{self, Span};

impl Resolver<'_> {
    pub(super) fn statements(&mut self, written: &[syntax::Statement]) -> Resolved<Vec<Statement>> {
        use syntax::Statement as Written;
        let mut statements = Vec::new();
        for statement in written {
            match (statement, self.open_ended) {
                (Written::Require { condition, span }, _) => {
                    let condition = self.expression(condition)?.expr;
                    self.require(condition, *span, &mut statements)?;
                }
                (Written::Let { name, value }, _) => statements.extend(self.declaration(name, value)?),
                (Written::Change { name, op, value, span }, _) => {
                    statements.push(self.change(name, *op, value, *span)?)
                }
                (Written::Discard { reason, span }, _) => self.discard(reason, *span)?,
                (_, Some(rows)) => {
                    let advice = "or else end with a line of their own, as in `until \"0\"`";
                    return Err(rows.error(format!("rows whose number is not printed must end the input, {advice}")));
                }
                (Written::Line(items), None) => statements.extend(self.line(Vec::new(), items)?),
                (Written::Repeat(repeat), None) => statements.extend(self.repeat_or_shorten(repeat)?),
                (Written::Graph(graph), None) => statements.extend(self.graph(graph)?),
                (Written::Polygon(polygon), None) => statements.extend(self.polygon(polygon)?),
                (Written::OneOf { alternatives, keyword }, None) => {
                    statements.push(self.one_of(alternatives, *keyword)?)
                }
                (Written::Joined(body), None) => {
                    statements.extend(self.inline_if(true, |resolver| resolver.statements(body))?);
                    statements.push(self.end_line(Vec::new()));
                }
            }
        }
        Ok(statements)
    }

    pub(super) fn require(&mut self, condition: Expr, span: Span, statements: &mut Vec<Statement>) -> Resolved<()> {
        if let Expr::Binary(Op::And, left, right) = condition {
            self.require(*left, span, statements)?;
            return self.require(*right, span, statements);
        }
        if self.made.checks.len() == MAX_CHECKS {
            return Err(span.error(format!("a description has at most {MAX_CHECKS} conditions")));
        }
        statements.push(Statement::Require(self.made.checks.len()));
        let earliest = if self.reads_state(&condition) { self.changed_at } else { 0 };
        self.made.checks.push(Check { condition, span, within: self.within.clone(), earliest });
        Ok(())
    }

    fn one_of(&mut self, written: &[Vec<syntax::Statement>], keyword: Span) -> Resolved<Statement> {
        let choice = self.declare(Field::new("", keyword, Kind::Choice, Range::new(Expr::Int(0), Expr::Int(0))))?;
        let (before, mut after) = (self.line_is_full.clone(), None);
        let mut alternatives = Vec::new();
        for statements in written {
            let mut block = self.open_block(choice)?;
            self.line_is_full.clone_from(&before);
            let statements = self.statements(statements)?;
            after = after.or(self.line_is_full.take());
            self.finish_block(&mut block, statements);
            alternatives.push(block);
        }
        self.line_is_full = after;
        let mut words: Vec<_> = alternatives.iter().filter_map(Block::first_word).collect();
        words.sort_unstable();
        words.dedup();
        let is_told_by_word = words.len() == alternatives.len();
        let one_of = OneOf { choice, alternatives };
        if !is_told_by_word && !one_of.only_checks() {
            self.made.ambiguous = Some(keyword);
        }
        Ok(Statement::OneOf(one_of))
    }

    pub(super) fn open_block(&mut self, owner: FieldId) -> Resolved<Block> {
        if self.within.len() == MAX_DEPTH {
            return Err(syntax::too_deep(self.fields[owner].span));
        }
        self.within.push(owner);
        let first = self.fields.len();
        Ok(Block { statements: Vec::new(), fields: first..first, depth: self.within.len() })
    }

    pub(super) fn finish_block(&mut self, block: &mut Block, statements: Vec<Statement>) {
        block.statements = statements;
        block.fields.end = self.fields.len();
        self.close_block();
    }
}
