//! Taking a file of tests apart by its layout alone, since a judge's own tests exceed the bounds that samples suggest.

use super::{Layout, Reader};
use crate::model::{Description, FieldId};
use crate::walk::{self, Env};

/// The tests of one input, as text.
#[derive(Clone, Debug, Default)]
pub struct Tests<'t> {
    /// How many the input says that it has, or else how many were read.
    pub count: usize,
    /// Those that were read to their end.
    pub texts: Vec<&'t str>,
    /// Whether the input has them all, and nothing more.
    pub is_whole: bool,
    /// Whether the text ends where more is expected.
    pub is_short: bool,
    has_count: bool,
}

impl Tests<'_> {
    /// An input that has only these of them, counted from 0.
    pub fn input(&self, which: impl IntoIterator<Item = usize>) -> String {
        let texts: Vec<&str> = which.into_iter().map(|number| self.texts[number].trim()).collect();
        let count = self.has_count.then(|| texts.len().to_string());
        count.as_deref().into_iter().chain(texts).flat_map(|text| [text, "\n"]).collect()
    }
}

/// What a reader notes of the rows that `rows` counts.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) rows: Option<FieldId>,
    pub(super) count: Option<usize>,
    /// Where each row starts, and where the last whole one ends.
    pub(super) offsets: Vec<usize>,
}

pub(crate) fn tests<'t>(description: &Description, rows: Option<FieldId>, text: &'t str) -> Tests<'t> {
    let mut reader = Reader::new(text, Layout::Lenient, |_: &_, _: &_| {});
    reader.marks = Some(Marks { rows, ..Marks::default() });
    let is_read = walk::walk(&mut Env::new(description, walk::CHECKING_WORK_PER_VALUE), &mut reader).is_ok();
    let (Marks { count, offsets, .. }, is_at_end) = (reader.marks.unwrap_or_default(), reader.scanner.at_end());
    let texts: Vec<&str> = offsets.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect();
    Tests {
        count: count.unwrap_or(texts.len()),
        texts,
        is_whole: is_read && is_at_end,
        is_short: !is_read && is_at_end,
        has_count: count.is_some(),
    }
}
