//! An edit of a source: what it changes, and how likely a person is to have needed it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tree::Tree;

/// Text that takes the place of a range of bytes. An empty range is a new statement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

impl Change {
    pub(super) fn new(range: Range<usize>, text: impl Into<String>) -> Change {
        Change { range, text: text.into() }
    }

    fn touches(&self, other: &Change) -> bool {
        self.range.start <= other.range.end && other.range.start <= self.range.end
    }
}

/// One small edit.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    /// In the order of the text, and apart from each other.
    pub(super) changes: Vec<Change>,
    /// The line that it finds fault with.
    pub line: usize,
    /// The name of the operator that proposed it.
    pub operator: &'static str,
    /// How likely it is beside the program's other edits. A common one has about 1.
    pub weight: f32,
    /// Whether it adds, moves or deletes a statement, which a compiler may object to somewhere else.
    pub moves_flow: bool,
}

impl Edit {
    /// `source` with the edit made. A line that it leaves blank is taken out.
    pub(crate) fn apply(&self, source: &str) -> String {
        let tidied = self.changes.iter().map(|change| with_its_line(change, source));
        let mut changes: Vec<Change> = tidied.collect();
        if changes.windows(2).any(|pair| pair[0].range.end > pair[1].range.start) {
            changes.clone_from(&self.changes);
        }
        apply(source, 0..source.len(), &changes)
    }

    /// Both edits as one, if they keep out of each other's way.
    pub(crate) fn and(&self, other: &Edit) -> Option<Edit> {
        if self.changes.iter().any(|change| other.changes.iter().any(|other| change.touches(other))) {
            return None;
        }
        let mut changes = [self.changes.clone(), other.changes.clone()].concat();
        changes.sort_by_key(|change| change.range.start);
        let moves_flow = self.moves_flow || other.moves_flow;
        Some(Edit { changes, weight: self.weight * other.weight, moves_flow, ..*self })
    }

    /// How much it says of each line, if it is right: its own, those that it adds to, and less so the others that it changes.
    pub(crate) fn blame(&self, tree: &Tree) -> BTreeMap<usize, f32> {
        let mut lines = BTreeMap::from([(self.line, 1.0)]);
        for Change { range, .. } in &self.changes {
            lines.entry(tree.line_at(range.start)).or_insert(if range.is_empty() { 1.0 } else { 0.5 });
        }
        lines
    }

    /// In how many places it changes the source.
    pub(crate) fn places(&self) -> usize {
        self.changes.len()
    }

    /// The byte at which it starts.
    pub(crate) fn start(&self) -> usize {
        self.changes[0].range.start
    }
}

/// The part of `source` in `range`, with changes that all lie in it.
pub(super) fn apply<'c>(source: &str, range: Range<usize>, changes: impl IntoIterator<Item = &'c Change>) -> String {
    let mut text = String::new();
    let mut from = range.start;
    for change in changes {
        text.push_str(&source[from..change.range.start]);
        text.push_str(&change.text);
        from = change.range.end;
    }
    text + &source[from..range.end]
}

/// A deletion widened to its whole line if nothing else is on it, or else to the blanks before it.
fn with_its_line(change: &Change, source: &str) -> Change {
    let before = source[..change.range.start].trim_end_matches([' ', '\t']);
    let after = source[change.range.end..].trim_start_matches([' ', '\t']);
    let ends_line = after.is_empty() || after.starts_with(['\r', '\n']);
    let end = source.len() - after.len();
    let range = match before.strip_suffix('\n') {
        _ if !change.text.is_empty() || !ends_line => change.range.clone(),
        Some(earlier) => earlier.trim_end_matches('\r').len()..end,
        None if before.is_empty() => 0..after.find('\n').map_or(end, |at| end + at + 1),
        None => before.len()..end,
    };
    Change::new(range, change.text.clone())
}
