//! A valid input, as typed values and as text.

mod columns;
mod pattern;
mod print;

use std::fmt;
use std::sync::Arc;

pub(crate) use columns::{Column, Cursor, Data, Dims, Shape};
pub(crate) use print::text_of_block;

use crate::model::{Description, Field, Form, MAX_RANK};

/// An input that satisfies its description.
#[derive(Clone)]
pub struct Input {
    description: Arc<Description>,
    data: Data,
    text: String,
    shortfall: Option<String>,
}

/// What a field holds at one place in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// An integer.
    Int(i64),
    /// A real or a big integer, as it is printed.
    Number(String),
    /// A string, a word of a set, or a single character.
    Text(String),
    /// The elements of an array, or the rows of a grid.
    List(Vec<Value>),
}

impl Input {
    pub(crate) fn new(description: &Arc<Description>, data: Data) -> Input {
        Input { text: print::text(description, &data), description: Arc::clone(description), data, shortfall: None }
    }

    /// `text` is valid as it stands, though a real may have more decimals there than it needs.
    pub(crate) fn as_written(description: &Arc<Description>, data: Data, text: String) -> Input {
        Input { text, description: Arc::clone(description), data, shortfall: None }
    }

    pub(crate) fn with_shortfall(self, shortfall: String) -> Input {
        Input { shortfall: Some(shortfall), ..self }
    }

    /// For a case that was to be large and is not, a whole warning that shows the clause at fault.
    pub fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }

    /// The input in canonical layout: single spaces, LF, no trailing space, a final newline.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same text, without a copy.
    pub fn into_text(self) -> String {
        self.text
    }

    /// Its sizes and parameters in a few words, such as `N=9, M=7, K=640`. May be empty.
    pub fn summary(&self) -> String {
        print::summary(&self.description, &self.data)
    }

    /// What each field holds, in a few words, for an input that is too long to read.
    ///
    /// ```
    /// let spec = gavel_generator::Spec::parse("--spec", "N: 1..99, K: 1..9; A[N]: 1..9; B[N]: 1..99")?;
    /// let input = spec.read("8 5  1 1 1 1 1 1 1 1  2 4 6 8 10 12 14 16")?;
    /// assert_eq!(input.pattern(), "N = 8, K = 5, every A = 1, B = 2 4 6 ... 16");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pattern(&self) -> String {
        pattern::pattern(&self.description, &self.data).join(", ")
    }

    /// How large it is in each respect. For each printed field, these are the count of its values,
    /// the greatest of their magnitudes, and the sum of those. Letters and words have no magnitude.
    pub fn magnitudes(&self) -> Vec<u64> {
        let of_field = |(field, Column { values, .. }): (&Field, &Column)| {
            let numbers = if field.is_text() || !field.words.is_empty() { &[] } else { &values[..] };
            let magnitudes = numbers.iter().map(|value| value.unsigned_abs());
            [values.len() as u64, magnitudes.clone().max().unwrap_or(0), magnitudes.fold(0, u64::saturating_add)]
        };
        self.description
            .fields
            .iter()
            .zip(&self.data)
            .filter(|(field, _)| field.is_printed())
            .flat_map(of_field)
            .collect()
    }

    /// What the field `name` holds each time that it occurs, in the order of the input.
    ///
    /// A field inside a `repeat` occurs once in each row, and so does a grid whose size is a range.
    /// An array with `as` occurs once for each element.
    ///
    /// ```
    /// use gavel_generator::{Spec, Value};
    ///
    /// let spec = Spec::parse("--spec", r#"N: 1..9; repeat N { S[1..5]: "a-z", A[2]: 0..9 }"#)?;
    /// let input = spec.read("2  hi 1 2  you 3 4")?;
    /// assert_eq!(input.values("N"), [Value::Int(2)]);
    /// assert_eq!(input.values("S"), [Value::Text("hi".into()), Value::Text("you".into())]);
    /// assert_eq!(input.values("A")[1], Value::List(vec![Value::Int(3), Value::Int(4)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn values(&self, name: &str) -> Vec<Value> {
        let mut found = Vec::new();
        Cursor::new(&self.data).visit(&self.description.body, &mut |id, dims, held| {
            let field = &self.description.fields[id];
            if field.name == name {
                found.push(Value::of(field, &dims[MAX_RANK - field.dims.len()..], held));
            }
        });
        found
    }

    pub(crate) fn is_of(&self, description: &Arc<Description>) -> bool {
        Arc::ptr_eq(&self.description, description)
    }

    pub(crate) fn data(&self) -> &Data {
        &self.data
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Input").field("text", &self.text).field("summary", &self.summary()).finish()
    }
}

impl Value {
    fn of(field: &Field, dims: &[usize], held: &[i64]) -> Value {
        match dims {
            [_] if matches!(field.form, Form::Big(_)) => Value::Number(field.spell(held)),
            [] | [_] if field.is_text() => Value::Text(field.spell(held)),
            [] if field.is_integer() => Value::Int(held[0]),
            [] if field.words.is_empty() => Value::Number(field.spell(held)),
            [] => Value::Text(field.spell(held)),
            [count, inner @ ..] => {
                let size: usize = inner.iter().product();
                Value::List((0..*count).map(|at| Value::of(field, inner, &held[at * size..][..size])).collect())
            }
        }
    }
}
