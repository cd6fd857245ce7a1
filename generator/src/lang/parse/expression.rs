//! Parses expressions and ranges.

use super::{MAX_PARENTHESES, MAX_TERMS, Parsed, Parser};
use crate::lang::lexer::{Kind, Token};
use crate::lang::{Expr, Field, FoldOp, Op, Range, Span, Undefined, clip};
use crate::suggest::did_you_mean;

const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "len", "sum", "count"];

type Rule = fn(&mut Parser) -> Parsed<Expr>;

impl Parser {
    /// `lo..hi`, or one number, which is both ends.
    pub(super) fn range(&mut self) -> Parsed<Range> {
        let start = self.stream.peek().span;
        let (lo, lo_text) = self.bound()?;
        let exact = !self.stream.eat("..");
        let (hi, hi_text) = if exact { (lo.clone(), lo_text.clone()) } else { self.bound()? };
        let (least, most) = (self.estimates.of(&self.fields, &lo).lo, self.estimates.of(&self.fields, &hi).hi);
        if least > most {
            let message = format!("this range is empty: it starts at {least} or above and ends at {most} or below");
            let plain = format!("this range is empty: {least} is greater than {most}");
            let constant = matches!((&lo, &hi), (Expr::Int(_), Expr::Int(_)));
            return Err(self.stream.since(start).mistake(if constant { plain } else { message }));
        }
        Ok(Range { lo, hi, written: [lo_text, hi_text], exact })
    }

    /// An expression that is one 64-bit number, and its text.
    pub(super) fn bound(&mut self) -> Parsed<(Expr, String)> {
        if matches!(self.stream.peek().kind, Kind::Quoted(_)) {
            return Err(self.stream.expected("a number"));
        }
        let start = self.stream.peek().span;
        let expr = self.additive()?;
        let span = self.stream.since(start);
        self.refuse_collection(&expr, span)?;
        let estimate = self.estimates.of(&self.fields, &expr);
        if estimate.lo > i64::MAX.into() || estimate.hi < i64::MIN.into() {
            return Err(span.mistake(format!("this {}", Undefined::Overflow)));
        }
        Ok((expr, self.stream.text_since(start)))
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.chain(&[("or", Op::Or)], |parser| parser.chain(&[("and", Op::And)], Parser::negation))
    }

    fn refuse_collection(&self, expr: &Expr, span: Span) -> Parsed<()> {
        if expr.is_collection() {
            return Err(
                span.mistake("this stands for many values, but one is needed; use min, max, sum, len or an index")
            );
        }
        Ok(())
    }

    fn chain(&mut self, operators: &[(&str, Op)], operand: Rule) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        let mut left = operand(self)?;
        while let Some(op) = self.operator(operators) {
            let right = operand(self)?;
            left = self.combine(op, left, right, start)?;
        }
        Ok(left)
    }

    fn operator(&mut self, operators: &[(&str, Op)]) -> Option<Op> {
        operators.iter().find(|(sign, _)| self.stream.eat(sign)).map(|&(_, op)| op)
    }

    fn combine(&self, op: Op, left: Expr, right: Expr, start: Span) -> Parsed<Expr> {
        let span = self.stream.since(start);
        let undefined = match (&left, &right) {
            (Expr::Int(a), Expr::Int(b)) => op.apply(*a, *b).err(),
            (_, Expr::Int(0)) => op.apply(0, 0).err(),
            _ => None,
        };
        if let Some(cause) = undefined {
            return Err(span.mistake(format!("this {cause}")));
        }
        limit_terms(Expr::binary(op, left, right), span)
    }

    fn nested(&mut self, rule: Rule) -> Parsed<Expr> {
        if self.parentheses == MAX_PARENTHESES {
            return Err(self.stream.peek().span.mistake(format!("an expression nests at most {MAX_PARENTHESES} deep")));
        }
        self.parentheses += 1;
        let expr = rule(self);
        self.parentheses -= 1;
        expr
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        if !self.stream.eat("not") {
            return self.comparison();
        }
        let inner = self.nested(Parser::negation)?;
        self.combine(Op::Eq, inner, Expr::Int(0), start)
    }

    /// `a < b <= c` means `a < b and b <= c`.
    fn comparison(&mut self) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        let mut left = (self.stream.peek().clone(), self.additive()?);
        let mut all = None;
        while let Some(op) = self.operator(&Op::COMPARISONS) {
            let right = (self.stream.peek().clone(), self.additive()?);
            self.refuse_mismatch(op, &left.1, &right)?;
            self.refuse_mismatch(op, &right.1, &left)?;
            let link = self.combine(op, left.1, right.1.clone(), start)?;
            all = Some(match all {
                Some(earlier) => self.combine(Op::And, earlier, link, start)?,
                None => link,
            });
            left = right;
        }
        if self.stream.at("=") {
            return Err(self.stream.peek().span.mistake("compare with `==`"));
        }
        Ok(all.unwrap_or(left.1))
    }

    /// Refuses to compare characters with a number, numbers with a character, or characters
    /// with one that they can never be.
    fn refuse_mismatch(&self, op: Op, named: &Expr, (token, other): &(Token, Expr)) -> Parsed<()> {
        let (Some(field), Expr::Int(_)) = (self.field_behind(named), other) else {
            return Ok(());
        };
        let (name, written) = (clip(&field.name), clip(&token.text));
        let message = match &token.kind {
            Kind::Int(_) if field.is_text() => {
                format!("{name} holds characters; write \"{written}\" in quotes")
            }
            Kind::Quoted(_) if !field.is_text() => {
                format!("{name} holds numbers, but {written} is a character")
            }
            Kind::Quoted(letter)
                if matches!(op, Op::Eq | Op::Ne)
                    && self.settings.is_empty()
                    && !letter.contains(&field.alphabet[..]) =>
            {
                format!("{written} is not in the alphabet of {name}")
            }
            _ => return Ok(()),
        };
        Err(token.span.mistake(message))
    }

    /// The one field whose values `expr` stands for.
    fn field_behind(&self, expr: &Expr) -> Option<&Field> {
        match expr {
            Expr::Scalar(id) | Expr::Array(id) => Some(&self.fields[*id]),
            Expr::Values(name) if name.fields.len() == 1 => Some(&self.fields[name.fields[0]]),
            Expr::Element(of, _) => self.field_behind(of),
            _ => None,
        }
    }

    fn additive(&mut self) -> Parsed<Expr> {
        self.chain(&[("+", Op::Add), ("-", Op::Sub)], |parser| {
            parser.chain(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], Parser::signed)
        })
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.stream.peek().span;
        let (op, left) = if self.stream.eat("-") {
            (Op::Sub, Expr::Int(0))
        } else {
            let base = self.atom()?;
            if !self.stream.eat("^") {
                return Ok(base);
            }
            (Op::Pow, base)
        };
        let right = self.nested(Parser::signed)?;
        self.combine(op, left, right, start)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.stream.eat("(") {
            let inner = self.nested(Parser::expression)?;
            self.stream.expect(")", "to close the parenthesis")?;
            return Ok(inner);
        }
        if matches!(self.stream.peek().kind, Kind::Symbol | Kind::Break | Kind::End) {
            return Err(self.stream.expected("a number or a name"));
        }
        let token = self.stream.take();
        let expr = match &token.kind {
            Kind::Int(value) => Expr::Int(*value),
            Kind::Quoted(text) => match text.parse::<char>() {
                Ok(letter) => Expr::Int(u32::from(letter).into()),
                Err(_) => {
                    return Err(token.span.mistake("in an expression, quotes hold exactly one character"));
                }
            },
            _ if self.stream.eat("(") => self.call(&token)?,
            _ => self.indexed(&token)?,
        };
        limit_terms(expr, self.stream.since(token.span))
    }

    fn indexed(&mut self, name: &Token) -> Parsed<Expr> {
        let named = self.resolve(name)?;
        let mut indices = Vec::new();
        while self.stream.eat("[") {
            let start = self.stream.peek().span;
            let index = self.nested(Parser::additive)?;
            self.refuse_collection(&index, self.stream.since(start))?;
            if self.estimates.of(&self.fields, &index).hi < 1 {
                return Err(self.stream.since(start).mistake("elements count from 1"));
            }
            indices.push(index);
            self.stream.expect("]", "after the index")?;
        }
        let rank = match named {
            Expr::Array(id) => self.fields[id].dims.len(),
            _ => usize::from(named.is_collection()),
        };
        match indices.len() {
            0 => Ok(named),
            given if given == rank => Ok(Expr::Element(Box::new(named), indices)),
            given => {
                let message = format!("`{}` takes {rank} indices here, not {given}", clip(&name.text));
                Err(self.stream.since(name.span).mistake(message.replace(" 1 indices", " 1 index")))
            }
        }
    }

    fn call(&mut self, function: &Token) -> Parsed<Expr> {
        let name = function.text.as_str();
        if !FUNCTIONS.contains(&name) {
            let mut advice = did_you_mean(name, FUNCTIONS);
            if advice.is_empty() {
                advice = format!("; the functions are {}", FUNCTIONS.join(", "));
            }
            return Err(function.span.mistake(format!("unknown function `{}`{advice}", clip(name))));
        }
        let mut argument = self.nested(Parser::expression)?;
        let pairwise = matches!(name, "min" | "max") && self.stream.at(",");
        while pairwise && self.stream.eat(",") {
            let next = self.nested(Parser::expression)?;
            argument = self.combine(if name == "min" { Op::Min } else { Op::Max }, argument, next, function.span)?;
        }
        self.stream.expect(")", &format!("to close `{name}(`"))?;
        let (op, of) = match (name, argument) {
            (_, argument) if pairwise => return Ok(argument),
            ("abs", argument) => return Ok(Expr::Abs(Box::new(argument))),
            (_, argument) if !argument.is_collection() => {
                let message =
                    format!("`{name}` needs many values: an array, or a name from inside a `repeat` that has ended");
                return Err(self.stream.since(function.span).mistake(message));
            }
            ("len", Expr::Values(named)) if named.fields.iter().all(|&id| self.fields[id].is_array()) => {
                return Ok(Expr::Lengths(named));
            }
            ("len", argument) => (FoldOp::Len, argument),
            ("min", argument) => (FoldOp::Min, argument),
            ("max", argument) => (FoldOp::Max, argument),
            ("count", argument) if !argument.is_condition() => {
                (FoldOp::Sum, Expr::binary(Op::Ne, argument, Expr::Int(0)))
            }
            (_, argument) => (FoldOp::Sum, argument),
        };
        self.fold_slots += 1;
        Ok(Expr::fold(op, of, Some(self.fold_slots - 1)))
    }
}

fn limit_terms(expr: Expr, span: Span) -> Parsed<Expr> {
    let mut terms = 0;
    expr.visit(&mut |_| terms += 1);
    if terms > MAX_TERMS {
        return Err(span.mistake(format!("an expression has at most {MAX_TERMS} terms and operators")));
    }
    Ok(expr)
}
