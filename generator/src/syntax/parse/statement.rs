//! Parses statements, but for the blocks that they open.

use super::{Parsed, Parser};
use crate::syntax::lexer::Kind;
use crate::syntax::{ChangeOp, Discard, Op, Span, Statement};

impl Parser {
    pub(super) fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        let is_over = |parser: &Parser| parser.stream.at_end() || parser.stream.at("}") || parser.stream.at("|");
        loop {
            self.stream.skip_breaks();
            if is_over(self) {
                return Ok(statements);
            }
            statements.push(self.statement()?);
            if self.stream.peek().kind != Kind::Break && !is_over(self) {
                return Err(self.stream.expected("the end of the line"));
            }
        }
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let start = self.stream.peek().span;
        // A keyword is free to name a field, as in `graph[N][N]: 0..1`.
        if matches!(self.stream.ahead(1).text.as_str(), ":" | "[") {
            self.line().map(Statement::Line)
        } else if let Some(op) = self.change_ahead() {
            self.change(op, start)
        } else if self.stream.eat("require") {
            Ok(Statement::Require { condition: self.expression()?, span: self.stream.since(start) })
        } else if self.stream.eat("repeat") {
            self.repeat(start)
        } else if self.stream.eat("oneof") {
            self.one_of(start)
        } else if self.stream.at("tree") || self.stream.at("graph") {
            self.graph(start)
        } else if self.stream.eat("polygon") {
            self.polygon(start)
        } else if self.stream.eat("line") {
            self.joined(start)
        } else if self.stream.eat("let") {
            self.declaration()
        } else if self.stream.eat("discard") {
            Ok(Statement::Discard { reason: self.discard()?, span: self.stream.since(start) })
        } else {
            self.line().map(Statement::Line)
        }
    }

    fn declaration(&mut self) -> Parsed<Statement> {
        let name = self.stream.name("a name, as in `let size = 0`")?;
        self.stream.expect("=", "and a first value, as in `let size = 0` or `let S = {}`")?;
        self.variables.push(name.text.clone());
        Ok(Statement::Let { name, value: self.set_or_expression()? })
    }

    /// `N = 1..9` is a slip for `N: 1..9`, unless `let` has declared N.
    fn change_ahead(&self) -> Option<ChangeOp> {
        let op = ChangeOp::ALL.into_iter().find(|op| op.sign() == self.stream.ahead(1).text)?;
        (op != ChangeOp::Set || self.variables.contains(&self.stream.peek().text)).then_some(op)
    }

    fn change(&mut self, op: ChangeOp, start: Span) -> Parsed<Statement> {
        let name = self.stream.name("a name that `let` has declared")?;
        self.stream.take();
        self.changed.push(name.text.clone());
        Ok(Statement::Change { name, op, value: self.set_or_expression()?, span: self.stream.since(start) })
    }

    fn discard(&mut self) -> Parsed<Discard> {
        const EXAMPLES: &str = "as in `discard if answer > 1e9` or `discard if assertion fails`";
        self.stream.expect("if", EXAMPLES)?;
        if self.stream.eat("assertion") {
            return self.stream.expect("fails", EXAMPLES).map(|()| Discard::AssertionFails);
        }
        self.stream.expect("answer", &format!("or `assertion`, {EXAMPLES}"))?;
        match Op::COMPARISONS.into_iter().find(|op| self.stream.eat(op.sign())) {
            Some(op) => Ok(Discard::Answer(op, self.additive()?)),
            None => Err(self.stream.expected(&format!("a comparison, {EXAMPLES}"))),
        }
    }
}
