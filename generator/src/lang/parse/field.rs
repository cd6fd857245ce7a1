//! Parses one line of fields.

use super::{Parsed, Parser};
use crate::lang::lexer::{self, Token};
use crate::lang::{Expr, Field, Item, Kind, MAX_RANK, Mistake, Range, Span, Statement, clip};
use crate::suggest::did_you_mean;

const KEYWORDS: [&str; 5] = ["require", "repeat", "oneof", "tree", "graph"];

impl Parser {
    /// A line, or the lines of an array with several dimensions.
    pub(super) fn line(&mut self, mut items: Vec<Item>) -> Parsed<Statement> {
        let mut is_first = items.is_empty();
        while is_first || self.stream.eat(",") {
            if let Some(&Item::Field(previous)) = items.last() {
                self.make_room_after(previous)?;
            }
            if let lexer::Kind::Quoted(text) = &self.stream.peek().kind {
                items.extend(text.split_whitespace().map(|word| Item::Word(word.to_owned())));
                self.stream.take();
            } else {
                let field = self.field()?;
                if field.dims.len() > 1 {
                    if !is_first || self.stream.at(",") {
                        return Err(field
                            .span
                            .mistake("a grid takes lines of its own; end the line before and after it with `;`"));
                    }
                    return self.grid(field);
                }
                items.push(Item::Field(self.declare(field)?));
            }
            is_first = false;
        }
        Ok(Statement::Line(items))
    }

    /// Makes sure that a reader can tell where a field ends when more follows on its line.
    fn make_room_after(&mut self, id: usize) -> Parsed<()> {
        let field = &mut self.fields[id];
        if field.free_length().is_none() {
            return Ok(());
        }
        if !field.is_text() {
            return Err(field.span.mistake("numbers whose count is not printed must end their line"));
        }
        if self.estimates.lengths[id].lo == 0 {
            return Err(field.span.mistake("a string that can be empty must end its line"));
        }
        Ok(())
    }

    /// A grid with a range for a dimension is rows, each with a length of its own.
    fn grid(&mut self, mut field: Field) -> Parsed<Statement> {
        if field.dims.len() == 1 || field.dims.iter().all(|dim| dim.exact) {
            return Ok(Statement::Line(vec![Item::Field(self.declare(field)?)]));
        }
        if field.distinct || field.sorted {
            return Err(field
                .span
                .mistake("`distinct` and `sorted` need a grid of exact size; for each row alone, use `repeat`"));
        }
        let count = field.dims.remove(0);
        self.rows(count, field.span, |parser| Ok((vec![parser.grid(field)?], None, None)))
    }

    fn field(&mut self) -> Parsed<Field> {
        let name = self.stream.name("a field, such as `N: 1..10`, or a word in quotes")?;
        let mut field = Field::new(&name.text, name.span, Kind::Plain, Range::new(Expr::Int(0), Expr::Int(0)));
        while self.stream.eat("[") {
            if field.dims.len() == MAX_RANK {
                return Err(self
                    .stream
                    .since(name.span)
                    .mistake(format!("an array has at most {MAX_RANK} dimensions")));
            }
            field.dims.push(self.count()?);
            self.stream.expect("]", "after the length")?;
        }
        if !self.stream.eat(":") {
            return Err(self.missing_colon(&name));
        }
        self.domain(&mut field)?;
        while self.stream.peek().kind == lexer::Kind::Name {
            self.modifier(&mut field)?;
        }
        field.span = self.stream.since(name.span);
        self.narrow(&mut field)?;
        Ok(field)
    }

    /// A length or a number of rows.
    pub(super) fn count(&mut self) -> Parsed<Range> {
        let start = self.stream.peek().span;
        let count = self.range()?;
        if self.estimates.of(&self.fields, &count.hi).hi < 0 {
            return Err(self.stream.since(start).mistake("a count cannot be negative"));
        }
        Ok(count)
    }

    fn missing_colon(&self, name: &Token) -> Mistake {
        let shown = clip(&name.text);
        let advice = did_you_mean(&name.text, KEYWORDS);
        if KEYWORDS.contains(&name.text.as_str()) {
            name.span.mistake(format!("`{shown}` cannot stand here; it starts a line of its own"))
        } else if advice.is_empty() {
            self.stream.expected(&format!("`:` and a range after `{shown}`, as in `{shown}: 1..10`"))
        } else {
            name.span.mistake(format!("unknown statement `{shown}`{advice}"))
        }
    }

    fn domain(&mut self, field: &mut Field) -> Parsed<()> {
        let token = self.stream.peek().clone();
        if let lexer::Kind::Quoted(text) = &token.kind {
            self.stream.take();
            if self.stream.at("..") {
                return Err(self
                    .stream
                    .peek()
                    .span
                    .mistake("write a range of characters inside the quotes, as \"a-z\""));
            }
            set_alphabet(field, alphabet(text, token.span)?);
        } else if self.stream.eat("perm") {
            if !field.is_array() || !field.dims.iter().all(|dim| dim.exact) {
                return Err(token.span.mistake("`perm` needs an array of exact length, as in `P[N]: perm`"));
            }
            field.range = Range::new(Expr::Int(1), field.cells(|dim| &dim.hi));
            (field.kind, field.distinct) = (Kind::Permutation, true);
        } else if token.kind == lexer::Kind::Name && token.text.starts_with("perm") && self.resolve(&token).is_err() {
            return Err(token.span.mistake(format!("unknown name `{}`; did you mean `perm`?", clip(&token.text))));
        } else {
            field.range = self.range()?;
            let is_dashed = field.range.written[0].contains('-') && matches!(token.kind, lexer::Kind::Int(_));
            if field.range.exact && is_dashed && self.estimates.of(&self.fields, &field.range.hi).hi <= 0 {
                return Err(self.stream.since(token.span).mistake("write a range with two dots, as in `1..10`"));
            }
        }
        Ok(())
    }

    fn modifier(&mut self, field: &mut Field) -> Parsed<()> {
        let word = self.stream.take();
        let shown = clip(&word.text);
        match word.text.as_str() {
            "distinct" => field.distinct = true,
            "sorted" => field.sorted = true,
            _ if self.stream.at(":") || self.stream.at("[") => {
                return Err(word.span.mistake(format!("expected `,` (same line) or `;` (next line) before `{shown}`")));
            }
            other => {
                let advice = did_you_mean(other, ["distinct", "sorted"]);
                return Err(word.span.mistake(format!(
                    "expected `distinct`, `sorted` or the end of the field, found `{shown}`{advice}"
                )));
            }
        }
        if !field.is_array() {
            return Err(word.span.mistake(format!("`{shown}` needs an array; for one value a line, write `A[N][1]`")));
        }
        Ok(())
    }
}

pub(super) fn set_alphabet(field: &mut Field, alphabet: Vec<char>) {
    field.range = Range::new(Expr::Int(0), Expr::Int(alphabet.len() as i128 - 1));
    field.alphabet = alphabet;
}

/// The characters of an alphabet in the order written, each once.
pub(super) fn alphabet(text: &str, span: Span) -> Parsed<Vec<char>> {
    const MAX_LETTERS: usize = 256;
    let mut letters = Vec::new();
    let mut rest = &text.chars().collect::<Vec<_>>()[..];
    while let [first, tail @ ..] = rest {
        let (last, tail) = match tail {
            ['-', last, tail @ ..] if makes_range(*first, *last) => (last, tail),
            _ => (first, tail),
        };
        if first > last || first.is_lowercase() != last.is_lowercase() {
            return Err(span
                .mistake(format!("`{first}-{last}` is not a range; write it upward and in one case, as \"a-zA-Z\"")));
        }
        for letter in *first..=*last {
            if letter.is_whitespace() {
                return Err(span.mistake("an alphabet cannot hold a space, which separates fields"));
            }
            if !letters.contains(&letter) {
                letters.push(letter);
            }
            if letters.len() > MAX_LETTERS {
                return Err(span.mistake(format!("an alphabet has at most {MAX_LETTERS} characters")));
            }
        }
        rest = tail;
    }
    if letters.is_empty() {
        return Err(span.mistake("an alphabet needs at least one character"));
    }
    Ok(letters)
}

fn makes_range(first: char, last: char) -> bool {
    first.is_alphabetic() && last.is_alphabetic() || first.is_ascii_digit() && last.is_ascii_digit()
}
