//! The tests or the queries that an input ends with, and inputs that have only some of them.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{Description, Expr, FieldId, Repeat, Statement};
use crate::mutate::{Cut, checked};
use crate::{Input, Tests, read};

/// The rows that every input ends with. They may be tests or queries.
///
/// ```
/// let spec = gavel_generator::Spec::parse("--spec", "T: 1..9; repeat T { N: 1..9; A[N]: 0..9 }")?;
/// let (tests, input) = (spec.last_rows().unwrap(), spec.read("3  1 7  2 8 8  1 9")?);
/// assert_eq!(tests.count(&input), 3);
/// assert_eq!(tests.only(&input, 1..2).unwrap().text(), "1\n2\n8 8\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rows {
    description: Arc<Description>,
    row_count: FieldId,
    /// The field that gives their number, or else the same.
    size: FieldId,
}

pub(crate) fn last_repeat(description: &Description) -> Option<&Repeat> {
    let last = description.body.statements.iter().rfind(|statement| !statement.only_checks())?;
    let Statement::Repeat(repeat) = last else { return None };
    Some(repeat)
}

impl Rows {
    pub(crate) fn last_in(description: &Arc<Description>) -> Option<Rows> {
        let repeat = last_repeat(description)?;
        let size = match &description.fields[repeat.row_count].range {
            _ if repeat.graph.is_some() || repeat.polygon.is_some() => return None,
            count if !count.exact => repeat.row_count,
            count => match count.hi {
                Expr::Scalar(size) => size,
                _ => return None,
            },
        };
        Some(Rows { description: Arc::clone(description), row_count: repeat.row_count, size })
    }

    /// The name of their number. It is empty where the input does not give that.
    pub fn name(&self) -> &str {
        if self.size == self.row_count { "" } else { &self.description.fields[self.size].name }
    }

    /// Whether an input holds nothing else, as a file of tests does.
    pub fn are_all(&self) -> bool {
        let mut outside = self.description.fields.iter().enumerate().filter(|(_, field)| field.within.is_empty());
        outside.all(|(id, field)| id == self.size || !field.is_printed())
    }

    /// How many of them an input has.
    pub fn count(&self, input: &Input) -> usize {
        let count =
            read::data_of(&self.description, input).and_then(|data| data[self.row_count].values.first().copied());
        count.unwrap_or(0) as usize
    }

    /// Takes a text apart where they [are all](Rows::are_all) that it has. It need not keep to the bounds, nor be whole.
    ///
    /// ```
    /// let spec = gavel_generator::Spec::parse("--spec", "T: 1..9; repeat T { N: 1..9; A[N]: 0..9 }")?;
    /// let tests = spec.last_rows().unwrap().split("50\n1\n77\n2\n8 8\n3\n1");
    /// assert_eq!((tests.count, &tests.texts[..]), (50, &["1\n77\n", "2\n8 8\n"][..]));
    /// assert_eq!(tests.input([1]), "1\n2\n8 8\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split<'t>(&self, text: &'t str) -> Tests<'t> {
        read::tests(&self.description, Some(self.row_count), text)
    }

    /// The input with only these of them, counted from 0, if that is valid.
    pub fn only(&self, input: &Input, rows: Range<usize>) -> Option<Input> {
        let data = read::data_of(&self.description, input)?;
        let cut = |indices| Cut { target: self.size, instance: 0, indices, follow: false };
        let beginning = cut(rows.end..self.count(input).max(rows.end)).apply(&self.description, &data);
        checked(&self.description, cut(0..rows.start.min(rows.end)).apply(&self.description, &beginning))
    }
}
