//! A field: what it can hold, and how that is written.

use std::cmp::Ordering;

use super::{Decimals, Direction, Expr, FieldId, Form, Op, Range};
use crate::forms::{big, decimal};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Declared with a range or an alphabet.
    Plain,
    Permutation,
    /// One end of an edge.
    Vertex,
    /// The `i` of `repeat N as i`.
    Counter,
    /// The number of rows of a block. It is not printed.
    RowCount,
    /// The alternative that a `oneof` takes. It is not printed.
    Choice,
    /// A number that `let` declares.
    Variable,
    /// A set that `let` declares. It can hold a value several times.
    Bag,
}

/// What a field means to a solution, which decides how it is drawn and how it is shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It decides how much input follows.
    Size,
    /// A lone number that sizes nothing, such as a number of turns.
    Parameter,
    Value,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) kind: Kind,
    pub(crate) dims: Vec<Range>,
    /// Every field has one: a character is held as its place in `alphabet`, a word as its place in
    /// `words`, and a real as a count of its last decimal place.
    pub(crate) range: Range,
    pub(crate) alphabet: Vec<char>,
    pub(crate) words: Vec<String>,
    pub(crate) decimals: Decimals,
    pub(crate) form: Form,
    /// These two are about an array's elements, or else about the column.
    pub(crate) distinct: bool,
    pub(crate) order: Option<Direction>,
    /// How whole words run down their column.
    pub(crate) word_order: Option<Direction>,
    /// The row count or choice of each block around the field, outermost first.
    pub(crate) within: Vec<FieldId>,
    /// The checks that can be made once this field is known.
    pub(crate) checks: Vec<usize>,
    pub(crate) role: Role,
}

impl Field {
    pub(crate) fn new(name: &str, span: Span, kind: Kind, range: Range) -> Field {
        Field {
            name: name.to_owned(),
            span,
            kind,
            dims: Vec::new(),
            range,
            alphabet: Vec::new(),
            words: Vec::new(),
            decimals: Decimals::default(),
            form: Form::Any,
            distinct: false,
            order: None,
            word_order: None,
            within: Vec::new(),
            checks: Vec::new(),
            role: Role::Value,
        }
    }

    pub(crate) fn is_array(&self) -> bool {
        !self.dims.is_empty()
    }

    pub(crate) fn is_text(&self) -> bool {
        !self.alphabet.is_empty()
    }

    pub(crate) fn is_integer(&self) -> bool {
        !self.is_text() && self.words.is_empty() && self.decimals.most == 0
    }

    /// Whether its characters only make sense together, so that it compares as a whole.
    pub(crate) fn is_whole_word(&self) -> bool {
        self.is_text() && self.is_array() && !matches!(self.form, Form::Any)
    }

    pub(crate) fn has_spaces(&self) -> bool {
        self.alphabet.contains(&' ')
    }

    pub(crate) fn is_state(&self) -> bool {
        matches!(self.kind, Kind::Variable | Kind::Bag)
    }

    /// The row count of the innermost rows that it stands in.
    pub(crate) fn rows(&self, fields: &[Field]) -> Option<FieldId> {
        self.within.iter().copied().rfind(|&block| fields[block].kind == Kind::RowCount)
    }

    /// Puts the values of an array in its order, if it has one.
    pub(crate) fn sort(&self, values: &mut [i64]) {
        match self.order {
            Some(Direction::Up) => values.sort_unstable(),
            Some(Direction::Down) => values.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
    }

    /// Compares two of its strings as in a dictionary, or as numbers if that is what they are.
    pub(crate) fn compare_words(&self, a: &[i64], b: &[i64]) -> Ordering {
        match self.form {
            Form::Big(_) => big::compare(&big::spelled(a), &big::spelled(b)),
            _ => a.iter().map(|&held| self.meaning(held)).cmp(b.iter().map(|&held| self.meaning(held))),
        }
    }

    pub(crate) fn is_printed(&self) -> bool {
        matches!(self.kind, Kind::Plain | Kind::Permutation | Kind::Vertex)
    }

    /// The range of an array's length, where that length is not printed.
    pub(crate) fn free_length(&self) -> Option<&Range> {
        self.dims.last().filter(|dim| !dim.exact)
    }

    /// The number of values in one array, at the given end of each dimension.
    pub(crate) fn cells(&self, end: impl Fn(&Range) -> &Expr) -> Expr {
        let dims = self.dims.iter().map(|dim| end(dim).clone());
        dims.reduce(|cells, dim| Expr::binary(Op::Mul, cells, dim)).unwrap_or(Expr::Int(1))
    }

    /// What a held value is in an expression: a character's code, or the number itself.
    pub(crate) fn meaning(&self, held: i64) -> i128 {
        match self.alphabet.get(held as usize) {
            Some(&letter) => u32::from(letter).into(),
            None => held.into(),
        }
    }

    /// The held value that has this [`meaning`](Self::meaning).
    pub(crate) fn held(&self, meaning: i64) -> Option<i64> {
        if !self.is_text() {
            return Some(meaning);
        }
        self.alphabet.iter().position(|&letter| i64::from(u32::from(letter)) == meaning).map(|at| at as i64)
    }

    /// Appends a held value as it is printed.
    pub(crate) fn write(&self, text: &mut String, held: i64) {
        if let Some(&letter) = self.alphabet.get(held as usize) {
            text.push(letter);
        } else if let Some(word) = self.words.get(held as usize) {
            text.push_str(word);
        } else if self.decimals.most > 0 {
            decimal::write(text, held, self.decimals);
        } else {
            text.push_str(itoa::Buffer::new().format(held));
        }
    }

    pub(crate) fn spell(&self, held: &[i64]) -> String {
        let mut text = String::new();
        held.iter().for_each(|&held| self.write(&mut text, held));
        text
    }

    /// A held value as it stands in a message.
    pub(crate) fn show(&self, held: i64) -> String {
        if self.is_text() || !self.words.is_empty() {
            format!("`{}`", self.spell(&[held]))
        } else {
            self.spell(&[held])
        }
    }
}
