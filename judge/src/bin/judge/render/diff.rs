//! Lining up the excerpts of an answer and an output.

use similar::{Algorithm, ChangeTag};

use gavel_judge::report::Excerpts;

pub(super) struct Row<'a> {
    pub side: Side,
    pub line: u64,
    pub text: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Both,
    Expected,
    Actual,
}

pub(super) fn rows(excerpts: &Excerpts) -> Vec<Row<'_>> {
    let Excerpts { expected, actual } = excerpts;
    let (old, new) = (&expected.lines, &actual.lines);
    let operations = similar::capture_diff_slices(Algorithm::Myers, old, new);
    let mut rows = Vec::new();
    for change in operations.iter().flat_map(|operation| operation.iter_changes(old, new)) {
        let (side, excerpt, index) = match change.tag() {
            ChangeTag::Equal => (Side::Both, actual, change.new_index()),
            ChangeTag::Delete => (Side::Expected, expected, change.old_index()),
            ChangeTag::Insert => (Side::Actual, actual, change.new_index()),
        };
        rows.extend(index.map(|index| Row {
            side,
            line: excerpt.first_line.saturating_add(index as u64),
            text: &excerpt.lines[index],
        }));
    }
    // Where both texts go on, lines left over at the end are only cut off on the other side.
    if expected.more
        && actual.more
        && let Some(last_shared) = rows.iter().rposition(|row| row.side == Side::Both)
        && rows[..last_shared].iter().any(|row| row.side != Side::Both)
    {
        rows.truncate(last_shared + 1);
    }
    rows
}
