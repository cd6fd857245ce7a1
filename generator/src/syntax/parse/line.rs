//! Parses one line of fields and fixed words.

use super::{MAX_RANK, Parsed, Parser};
use crate::suggest::did_you_mean;
use crate::syntax::lexer::Kind;
use crate::syntax::{Diagnostic, Domain, Field, Item, Name, clip};

const KEYWORDS: [&str; 5] = ["require", "repeat", "oneof", "tree", "graph"];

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
        if !self.stream.eat(":") {
            return Err(self.missing_colon(&name));
        }
        let mut field = Field { name, dims, domain: self.domain()?, distinct: false, sorted: false, span: start };
        while self.stream.peek().kind == Kind::Name {
            self.modifier(&mut field)?;
        }
        Ok(Field { span: self.stream.since(start), ..field })
    }

    fn missing_colon(&self, name: &Name) -> Diagnostic {
        let shown = clip(&name.text);
        let advice = did_you_mean(&name.text, KEYWORDS);
        if KEYWORDS.contains(&name.text.as_str()) {
            name.span.error(format!("`{shown}` cannot stand here; it starts a line of its own"))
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
        } else if self.stream.eat("perm") {
            Ok(Domain::Permutation(start))
        } else {
            self.range().map(Domain::Range)
        }
    }

    fn modifier(&mut self, field: &mut Field) -> Parsed<()> {
        let word = self.stream.take();
        let shown = clip(&word.text);
        match word.text.as_str() {
            "distinct" => field.distinct = true,
            "sorted" => field.sorted = true,
            _ if self.stream.at(":") || self.stream.at("[") => {
                return Err(word.span.error(format!("expected `,` (same line) or `;` (next line) before `{shown}`")));
            }
            other => {
                let advice = did_you_mean(other, ["distinct", "sorted"]);
                return Err(word
                    .span
                    .error(format!("expected `distinct`, `sorted` or the end of the field, found `{shown}`{advice}")));
            }
        }
        if field.dims.is_empty() {
            return Err(word.span.error(format!("`{shown}` needs an array; for one value a line, write `A[N][1]`")));
        }
        Ok(())
    }
}
