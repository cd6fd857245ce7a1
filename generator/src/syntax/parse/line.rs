//! Parses one line of fields and fixed words.

use super::{MAX_DECIMALS, MAX_RANK, Parsed, Parser, instead_of};
use crate::suggest::did_you_mean;
use crate::syntax::lexer::Kind;
use crate::syntax::{Decimals, Diagnostic, Direction, Domain, Field, Item, Name, Parents, Roots, clip};

const KEYWORDS: [&str; 9] = ["require", "repeat", "oneof", "tree", "graph", "polygon", "line", "let", "discard"];
const MODIFIERS: [&str; 5] = ["distinct", "sorted", "decreasing", "prime", "decimals"];

impl Parser {
    pub(super) fn line(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        while items.is_empty() || self.stream.eat(",") {
            items.push(match self.stream.quoted() {
                Some((words, _)) => Item::Words(words),
                None => Item::Field(Box::new(self.field()?)),
            });
        }
        Ok(items)
    }

    pub(super) fn field_name(&mut self, what: &str) -> Parsed<Name> {
        self.stream.name(what).inspect(|name| self.fields.push(name.text.clone()))
    }

    fn field(&mut self) -> Parsed<Field> {
        let name = self.stream.name("a field, such as `N: 1..10`, or a word in quotes")?;
        let (start, mut dims) = (name.span, Vec::new());
        while self.stream.eat("[") {
            if dims.len() == MAX_RANK {
                return Err(self.stream.since(start).error(format!("an array has at most {MAX_RANK} dimensions")));
            }
            dims.push(self.range()?);
            self.stream.expect("]", "after the length")?;
        }
        let has_place = !dims.is_empty() && self.stream.eat("as");
        let place = has_place.then(|| self.field_name("a name for the place, as in `P[N] as i`")).transpose()?;
        if !self.stream.eat(":") {
            return Err(self.missing_colon(&name));
        }
        let domain = self.domain()?;
        self.fields.push(name.text.clone());
        let mut field = Field {
            name,
            dims,
            place,
            domain,
            prime: false,
            decimals: None,
            distinct: false,
            order: None,
            span: start,
        };
        while self.stream.peek().kind == Kind::Name {
            self.modifier(&mut field)?;
        }
        Ok(Field { span: self.stream.since(start), ..field })
    }

    fn missing_colon(&self, name: &Name) -> Diagnostic {
        let shown = clip(&name.text);
        let advice = did_you_mean(&name.text, KEYWORDS) + &instead_of(&name.text);
        if KEYWORDS.contains(&name.text.as_str()) {
            let advice = "it starts a line of its own, unless `line { ... }` joins several";
            name.span.error(format!("`{shown}` cannot stand here; {advice}"))
        } else if advice.is_empty() {
            self.stream.expected(&format!("`:` and a range after `{shown}`, as in `{shown}: 1..10`"))
        } else {
            name.span.error(format!("unknown statement `{shown}`{advice}"))
        }
    }

    fn domain(&mut self) -> Parsed<Domain> {
        let start = self.stream.peek().span;
        if let Some((letters, span)) = self.stream.quoted() {
            if self.stream.at("..") {
                return Err(self.stream.peek().span.error("write a range of characters inside the quotes, as \"a-z\""));
            }
            Ok(Domain::Alphabet(letters, span))
        } else if let Kind::Pattern(pattern) = self.stream.peek().kind.clone() {
            Ok(Domain::Pattern(pattern, self.stream.take().span))
        } else if self.stream.at("{") {
            Ok(Domain::Set(self.set()?, self.stream.since(start)))
        } else if self.stream.at("[") {
            Err(start.error("write a range as `1..10`, and a set of values as `{1, 2, 4}`"))
        } else if self.stream.eat("perm") {
            Ok(Domain::Permutation(start))
        } else if self.eat_unless_named("brackets") {
            let pairs =
                self.stream.quoted().ok_or_else(|| self.stream.expected("pairs in quotes, such as \"()[]\""))?;
            Ok(Domain::Brackets(pairs.0, pairs.1))
        } else if self.eat_unless_named("parents") {
            Ok(Domain::Parents(self.parents()?, self.stream.since(start)))
        } else if self.eat_unless_named("from") {
            self.bound().map(Domain::From)
        } else {
            self.range().map(Domain::Range)
        }
    }

    fn parents(&mut self) -> Parsed<Parents> {
        let first = i64::from(!self.stream.eat("base0"));
        let roots = if self.stream.eat("root") {
            Roots::One(self.mark_of_root(first)?)
        } else if self.stream.eat("roots") {
            Roots::Many(self.mark_of_root(first)?)
        } else {
            Roots::First
        };
        Ok(Parents { first, roots })
    }

    fn mark_of_root(&mut self, first: i64) -> Parsed<i64> {
        let sign = if self.stream.eat("-") { -1 } else { 1 };
        match self.stream.peek().kind {
            Kind::Int(value) if sign * value < first.into() => {
                self.stream.take();
                Ok((sign * value) as i64)
            }
            _ => Err(self.stream.expected(&format!("what stands for no parent, a number below {first} such as `-1`"))),
        }
    }

    fn modifier(&mut self, field: &mut Field) -> Parsed<()> {
        let word = self.stream.take();
        let shown = clip(&word.text);
        match word.text.as_str() {
            "distinct" => field.distinct = true,
            "sorted" => field.order = Some(Direction::Up),
            _ if self.stream.at(":") || self.stream.at("[") => {
                return Err(word.span.error(format!("expected `,` (same line) or `;` (next line) before `{shown}`")));
            }
            "decreasing" => field.order = Some(Direction::Down),
            "prime" => field.prime = true,
            "decimals" => {
                let least = self.count_of_decimals(0)?;
                let most = if self.stream.eat("..") { self.count_of_decimals(least)? } else { least };
                field.decimals = Some(Decimals { least, most });
            }
            other => {
                let advice = did_you_mean(other, MODIFIERS) + &instead_of(other);
                let expected = format!("`{}` or the end of the field", MODIFIERS.join("`, `"));
                return Err(word.span.error(format!("expected {expected}, found `{shown}`{advice}")));
            }
        }
        Ok(())
    }

    fn count_of_decimals(&mut self, least: u32) -> Parsed<u32> {
        match self.stream.peek().kind {
            Kind::Int(count) if (least.into()..=MAX_DECIMALS.into()).contains(&count) => {
                self.stream.take();
                Ok(count as u32)
            }
            _ => Err(self.stream.expected(&format!("a number from {least} to {MAX_DECIMALS}, as in `decimals 0..6`"))),
        }
    }
}
