//! The grammar of a statement's formulas: terms, and chains of comparisons.

use super::lexer::{self, Kind, Token};
use super::tex::SET_BRACES;
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

/// A variable as it is written, as `A_{i,j}`.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Symbol {
    pub(in crate::guess) name: String,
    pub(in crate::guess) indices: Vec<Formula>,
}

pub(in crate::guess) type Formula = Term<Symbol>;

impl Symbol {
    pub(in crate::guess) fn bare(name: &str) -> Symbol {
        Symbol { name: name.to_owned(), indices: Vec::new() }
    }

    /// Any of the values that have this name.
    pub(in crate::guess) fn any(&self) -> Symbol {
        Symbol { name: self.name.clone(), indices: vec![Term::Leaf(Symbol::bare("i"))] }
    }
}

/// `1 ≤ a, b < N`: each side has one or more terms. `x ∈ {1, 2}` is an equality with a set.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Chain {
    pub(in crate::guess) sides: Vec<Vec<Formula>>,
    pub(in crate::guess) ops: Vec<Op>,
    /// Whether it leaves terms out, as `a_1 < … < a_n` does.
    pub(in crate::guess) has_dots: bool,
}

impl Chain {
    pub(in crate::guess) fn symbols(&self) -> Vec<&Symbol> {
        self.sides.iter().flatten().flat_map(Term::leaves).collect()
    }

    pub(in crate::guess) fn bounds_on_both_sides(&self, symbol: &Symbol) -> bool {
        self.sides.iter().skip(1).rev().skip(1).flatten().any(|term| term.leaf() == Some(symbol))
    }

    /// Each comparison of two neighbouring terms.
    pub(in crate::guess) fn comparisons(&self) -> Vec<(&Formula, Op, &Formula)> {
        let links = self.sides.windows(2).zip(&self.ops);
        links
            .flat_map(|(pair, &op)| pair[0].iter().flat_map(move |a| pair[1].iter().map(move |b| (a, op, b))))
            .collect()
    }
}

pub(super) struct Parser<'a> {
    tokens: &'a [Token],
    pub(super) at: usize,
    /// How many more terms may be tried, which bounds both the depth and the time.
    fuel: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(tokens: &'a [Token], at: usize) -> Self {
        Parser { tokens, at, fuel: 80 }
    }

    fn sign(&self) -> Option<char> {
        match self.tokens.get(self.at)?.kind {
            Kind::Sign(sign) => Some(sign),
            _ => None,
        }
    }

    fn eat(&mut self, signs: &str) -> Option<char> {
        let sign = self.sign().filter(|&sign| signs.contains(sign))?;
        self.at += 1;
        Some(sign)
    }

    fn is_glued(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|token| !token.is_spaced)
    }

    /// Goes back to where it was if `rule` fails.
    fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = rule(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn comparison(&mut self) -> Option<Op> {
        Some(match self.eat("≤<≥>≠=∈")? {
            '≤' => Op::Le,
            '<' => Op::Lt,
            '≥' => Op::Ge,
            '>' => Op::Gt,
            '≠' => Op::Ne,
            _ => Op::Eq,
        })
    }

    pub(super) fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain { sides: Vec::new(), ops: Vec::new(), has_dots: false };
        let first = self.side(&mut chain.has_dots)?;
        if first.len() > 1 && first.iter().any(|(term, _)| term.is_constant()) {
            return None;
        }
        chain.sides.push(first.into_iter().map(|(term, _)| term).collect());
        while let Some((op, mut side)) = self.attempt(|parser| parser.link(&mut chain.has_dots)) {
            // A comma either shares a bound, as in `1 ≤ a, b ≤ 9`, or starts the next chain, as in `a ≤ 9, b ≤ 9`.
            let is_shared = chain.ops.is_empty()
                && !matches!(op, Op::Eq | Op::Ne)
                && (chain.has_dots || chain.sides[0].iter().all(|term| term.leaf().is_none()))
                && side.iter().all(|(term, _)| !term.is_constant());
            if op == Op::Eq && side.len() > 1 && !chain.has_dots && side.iter().all(|(term, _)| term.is_constant()) {
                side = vec![(Term::Call(Function::Set, side.into_iter().map(|(term, _)| term).collect()), self.at)];
            }
            let is_last = side.len() > 1 && !is_shared;
            if is_last {
                side.truncate(1);
                self.at = side[0].1;
            }
            chain.ops.push(op);
            chain.sides.push(side.into_iter().map(|(term, _)| term).collect());
            if is_last {
                break;
            }
        }
        // In `A < P = 13`, P only names the number.
        if let ([.., Op::Le | Op::Lt, Op::Eq], [.., _, value]) = (chain.ops.as_slice(), chain.sides.as_slice())
            && value[0].is_constant()
        {
            chain.ops.pop();
            chain.sides.swap_remove(chain.sides.len() - 2);
        }
        (!chain.ops.is_empty()).then_some(chain)
    }

    fn link(&mut self, has_dots: &mut bool) -> Option<(Op, Vec<(Formula, usize)>)> {
        let op = self.comparison()?;
        if self.eat("…").is_some() {
            *has_dots = true;
            self.comparison();
        }
        Some((op, self.side(has_dots)?))
    }

    /// Terms between commas, each with the place where it ends.
    fn side(&mut self, has_dots: &mut bool) -> Option<Vec<(Formula, usize)>> {
        let mut terms = vec![(self.term()?, self.at)];
        while let Some((term, follows_dots)) = self.attempt(|parser| {
            parser.eat(",")?;
            let follows_dots = parser.eat("…").is_some();
            parser.eat(",");
            Some((parser.term()?, follows_dots))
        }) {
            *has_dots |= follows_dots;
            terms.push((term, self.at));
        }
        Some(terms)
    }

    pub(super) fn term(&mut self) -> Option<Formula> {
        let mut sum = self.attempt(|parser| match parser.eat("-") {
            Some(_) => parser.product().map(Term::negated),
            None => parser.product(),
        })?;
        let first = sum.clone();
        loop {
            if self
                .attempt(|parser| parser.eat("+").and(parser.eat("…")).and(parser.eat("+")).and(parser.product()))
                .is_some()
            {
                return Some(Term::Call(
                    Function::Sum,
                    vec![first.replace(&mut |symbol| Some(Term::Leaf(symbol.any())))?],
                ));
            }
            let Some((sign, right)) = self.attempt(|parser| Some((parser.eat("+-")?, parser.product()?))) else {
                return Some(sum);
            };
            sum = Term::binary(if sign == '+' { Op::Add } else { Op::Sub }, sum, right);
        }
    }

    fn product(&mut self) -> Option<Formula> {
        let mut product = self.power()?;
        while let Some((op, right)) = self.attempt(|parser| {
            let is_factor = |token: &Token| matches!(token.kind, Kind::Name(_) | Kind::Sign('('));
            // `A_1A_2` is two cells of a row, and `2N` a product.
            let has_index = product.leaf().is_some_and(|symbol| !symbol.indices.is_empty());
            let op = match parser.eat("×*/%") {
                Some('/') => Op::Div,
                Some('%') => Op::Rem,
                Some(_) => Op::Mul,
                None if parser.is_glued() && !has_index && is_factor(&parser.tokens[parser.at]) => Op::Mul,
                None => return None,
            };
            Some((op, parser.power()?))
        }) {
            product = Term::binary(op, product, right);
        }
        Some(product)
    }

    fn power(&mut self) -> Option<Formula> {
        let base = self.primary()?;
        Some(match self.attempt(|parser| parser.eat("^").and_then(|_| parser.script())) {
            Some(mut exponent) if exponent.len() == 1 => Term::binary(Op::Pow, base, exponent.remove(0)),
            _ => base,
        })
    }

    /// What follows `_` or `^`.
    fn script(&mut self) -> Option<Vec<Formula>> {
        if self.eat("{").is_some() {
            return self.list("}");
        }
        self.at += 1;
        match &self.tokens.get(self.at - 1)?.kind {
            Kind::Name(name) => Some(vec![Term::Leaf(Symbol::bare(name))]),
            Kind::Number(text) => Some(vec![lexer::number(text)?]),
            _ => None,
        }
    }

    fn list(&mut self, closing: &str) -> Option<Vec<Formula>> {
        let mut terms = vec![self.term()?];
        while self.eat(closing).is_none() {
            self.eat(",");
            terms.push(self.term()?);
        }
        Some(terms)
    }

    fn primary(&mut self) -> Option<Formula> {
        self.fuel = self.fuel.checked_sub(1)?;
        let follows_comparison = self.at > 0 && matches!(self.tokens[self.at - 1].kind, Kind::Sign('=' | '≠' | '⦃'));
        self.at += 1;
        let one_or_tuple =
            |mut terms: Vec<_>| if terms.len() == 1 { terms.remove(0) } else { Term::Call(Function::Tuple, terms) };
        match &self.tokens.get(self.at - 1)?.kind {
            Kind::Number(text) => lexer::number(text),
            Kind::Literal(text) if follows_comparison => Some(Term::Text(text.clone())),
            Kind::Name(name) => self.named(name),
            Kind::Sign('(') => self.list(")").map(one_or_tuple),
            Kind::Sign('{') => self.list("}").map(one_or_tuple),
            Kind::Sign('|') => {
                let inner = self.term()?;
                self.eat("|").map(|_| Term::Call(Function::Abs, vec![inner]))
            }
            Kind::Sign('∑') => {
                self.skip_limits();
                Some(Term::Call(Function::Sum, vec![self.product()?]))
            }
            Kind::Sign(sign) if *sign == SET_BRACES[0] => Some(Term::Call(Function::Set, self.list("⦄}")?)),
            _ => None,
        }
    }

    /// A sum is taken to run over all that there is.
    fn skip_limits(&mut self) {
        while self.eat("_^").is_some() {
            let is_group = self.sign() == Some('{');
            let closing = self.tokens[self.at..].iter().position(|token| token.kind == Kind::Sign('}'));
            self.at = (self.at + 1 + closing.filter(|_| is_group).unwrap_or(0)).min(self.tokens.len());
        }
    }

    fn named(&mut self, name: &str) -> Option<Formula> {
        let function = match name {
            "min" => Some(Function::Min),
            "max" => Some(Function::Max),
            "gcd" | "GCD" => Some(Function::Gcd),
            "abs" | "len" | "length" => Some(Function::Abs),
            _ => None,
        };
        if let Some(function) = function
            && self.eat("(⦃").is_some()
        {
            return Some(Term::Call(function, self.list(")⦄")?));
        }
        let mut symbol = Symbol::bare(name);
        while self.is_glued() {
            let is_prime = self.tokens[self.at].is_math && self.eat("'").is_some();
            let indices =
                self.attempt(|parser| if parser.eat("_[")? == '_' { parser.script() } else { parser.list("]") });
            match indices {
                Some(indices) => symbol.indices.extend(indices.into_iter().flat_map(split_pair)),
                None if is_prime => {}
                None => break,
            }
            symbol.name.extend(is_prime.then_some('\''));
        }
        // Korean has "S의 길이" for |S|, in the middle of a formula.
        let words = self.tokens[self.at..]
            .iter()
            .map(|token| if let Kind::Word(word) = &token.kind { word.as_str() } else { "" });
        if words.take(2).eq(["의", "길이"]) {
            self.at += 2;
            return Some(Term::Call(Function::Length, vec![Term::Leaf(symbol)]));
        }
        Some(Term::Leaf(symbol))
    }
}

/// `A_{ij}` has two indices.
fn split_pair(index: Formula) -> Vec<Formula> {
    match index.leaf() {
        Some(symbol) if ["ij", "ji", "ii", "HW", "NM", "NN", "nm", "nn"].contains(&symbol.name.as_str()) => {
            symbol.name.chars().map(|letter| Term::Leaf(Symbol::bare(&letter.to_string()))).collect()
        }
        _ => vec![index],
    }
}
