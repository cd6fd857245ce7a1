//! Parses expressions and ranges.

use super::{MAX_PARENTHESES, Parsed, Parser, instead_of};
use crate::suggest::did_you_mean;
use crate::syntax::lexer::Kind;
use crate::syntax::{Expr, ExprKind, Function, Name, Op, Range, Span, clip};

type Rule = fn(&mut Parser) -> Parsed<Expr>;

impl Parser {
    pub(super) fn range(&mut self) -> Parsed<Range> {
        let lo = self.bound()?;
        Ok(Range { lo, hi: if self.stream.eat("..") { Some(self.bound()?) } else { None } })
    }

    /// An arithmetic expression.
    pub(super) fn bound(&mut self) -> Parsed<Expr> {
        if matches!(self.stream.peek().kind, Kind::Quoted(_)) {
            return Err(self.stream.expected("a number"));
        }
        self.additive()
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.chain(&[Op::Or], |parser| parser.chain(&[Op::And], Parser::negation))
    }

    pub(super) fn set_or_expression(&mut self) -> Parsed<Expr> {
        self.set_or(Parser::expression)
    }

    fn set_or(&mut self, rule: Rule) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        if !self.stream.at("{") {
            return rule(self);
        }
        let members = self.set()?;
        Ok(self.finish(start, ExprKind::Set(members)))
    }

    /// Numbers, ranges or words between braces.
    pub(super) fn set(&mut self) -> Parsed<Vec<Range>> {
        self.stream.eat("{");
        let mut members = Vec::new();
        self.stream.skip_breaks();
        while !self.stream.eat("}") {
            let lo = self.nested(Parser::additive)?;
            members.push(Range { lo, hi: self.stream.eat("..").then(|| self.nested(Parser::additive)).transpose()? });
            self.stream.skip_breaks();
            if !self.stream.at("}") {
                self.stream.expect(",", "or `}` in the set")?;
                self.stream.skip_breaks();
            }
        }
        Ok(members)
    }

    /// An expression from `start` to the last token taken.
    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.stream.since(start) }
    }

    fn chain(&mut self, operators: &[Op], operand: Rule) -> Parsed<Expr> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(&op) = operators.iter().find(|op| self.stream.eat(op.sign())) {
            rest.push((op, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(first.span, ExprKind::Chain(Box::new(first), rest)) })
    }

    fn nested(&mut self, rule: Rule) -> Parsed<Expr> {
        if self.parentheses == MAX_PARENTHESES {
            return Err(self.stream.peek().span.error(format!("an expression nests at most {MAX_PARENTHESES} deep")));
        }
        self.parentheses += 1;
        let expr = rule(self);
        self.parentheses -= 1;
        expr
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        if self.stream.eat("not") {
            let inner = self.nested(Parser::negation)?;
            return Ok(self.finish(start, ExprKind::Not(Box::new(inner))));
        }
        let comparison = self.chain(&Op::COMPARISONS, Parser::additive)?;
        if self.stream.at("=") {
            return Err(self.stream.peek().span.error("compare with `==`"));
        }
        let is_negated = self.stream.ahead(1).text == "in" && self.stream.eat("not");
        if !self.stream.eat("in") {
            return Ok(comparison);
        }
        let (item, set) = (Box::new(comparison), Box::new(self.set_or(Parser::additive)?));
        Ok(self.finish(start, ExprKind::In { item, is_negated, set }))
    }

    pub(super) fn additive(&mut self) -> Parsed<Expr> {
        self.chain(&[Op::Add, Op::Sub], |parser| parser.chain(&[Op::Mul, Op::Div, Op::Rem], Parser::signed))
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        let kind = if self.stream.eat("-") {
            ExprKind::Negative(Box::new(self.nested(Parser::signed)?))
        } else {
            let base = self.atom()?;
            if !self.stream.eat("^") {
                return Ok(base);
            }
            ExprKind::Chain(Box::new(base), vec![(Op::Pow, self.nested(Parser::signed)?)])
        };
        Ok(self.finish(start, kind))
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        let kind = if self.stream.eat("(") {
            let inner = self.nested(Parser::expression)?;
            self.stream.expect(")", "to close the parenthesis")?;
            ExprKind::Parenthesized(Box::new(inner))
        } else if let Some(literal) = self.literal() {
            literal
        } else {
            let name = self.stream.name("a number or a name")?;
            if self.stream.eat("(") { self.call(&name)? } else { self.indexed(name)? }
        };
        Ok(self.finish(start, kind))
    }

    fn literal(&mut self) -> Option<ExprKind> {
        let token = self.stream.peek().clone();
        let literal = match token.kind {
            Kind::Int(value) => ExprKind::Int(value, token.text),
            Kind::Real(digits, decimals) => ExprKind::Real(digits, decimals, token.text),
            Kind::Big(digits) => ExprKind::Big(digits, token.text),
            Kind::Quoted(text) => ExprKind::Quoted(text),
            Kind::Pattern(text) => ExprKind::Pattern(text),
            Kind::Name | Kind::Symbol | Kind::Break | Kind::End => return None,
        };
        self.stream.take();
        Some(literal)
    }

    fn indexed(&mut self, name: Name) -> Parsed<ExprKind> {
        let mut indices = Vec::new();
        while self.stream.eat("[") {
            indices.push(self.nested(Parser::additive)?);
            self.stream.expect("]", "after the index")?;
        }
        Ok(ExprKind::Name(name, indices))
    }

    fn call(&mut self, name: &Name) -> Parsed<ExprKind> {
        let Some(function) = Function::ALL.into_iter().find(|function| function.name() == name.text) else {
            let known = Function::ALL.map(Function::name);
            let mut advice = did_you_mean(&name.text, known) + &instead_of(&name.text);
            if advice.is_empty() {
                advice = format!("; the functions are {}", known.join(", "));
            }
            return Err(name.span.error(format!("unknown function `{}`{advice}", clip(&name.text))));
        };
        let mut arguments = vec![self.nested(Parser::expression)?];
        let most = match function {
            Function::Min | Function::Max | Function::Gcd => usize::MAX,
            Function::Connected => 2,
            _ => 1,
        };
        while arguments.len() < most && self.stream.eat(",") {
            arguments.push(self.nested(Parser::expression)?);
        }
        self.stream.expect(")", &format!("to close `{}(`", name.text))?;
        Ok(ExprKind::Call(function, arguments))
    }
}
