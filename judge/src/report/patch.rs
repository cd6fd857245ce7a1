//! An edit as a unified diff, and the lines of such a diff that a person is shown.

use similar::TextDiff;

use crate::base::files::shown;
use crate::base::text::one_line;
use crate::model::Patch;

/// What `patch -p0` and `git apply -p0` take.
pub(super) fn unified(patch: &Patch) -> String {
    let name = one_line(&shown(&patch.file));
    // A tab tells where a name with blanks ends.
    let name = if name.contains(' ') { name + "\t" } else { name };
    TextDiff::from_lines(&patch.before, &patch.after).unified_diff().header(&name, &name).to_string()
}

/// Changed lines that lie close together.
#[derive(Debug, PartialEq, Eq)]
pub struct Block<'a> {
    /// The number, in the old source, of the first of them.
    pub line: usize,
    /// Each after its mark: `-`, `+` or a blank.
    pub rows: Vec<(char, &'a str)>,
}

/// The changes in a unified diff. Only a new line has the line before it for company, as nothing else would show where it goes.
pub fn blocks(diff: &str) -> Vec<Block<'_>> {
    let mut rows: Vec<(usize, char, &str)> = Vec::new();
    let mut line = 0;
    for text in diff.lines().skip(2) {
        if let Some(header) = text.strip_prefix("@@ -") {
            line = header.split([',', ' ']).next().and_then(|start| start.parse().ok()).unwrap_or(0);
        } else if let Some(mark @ (' ' | '-' | '+')) = text.chars().next() {
            rows.push((line, mark, text[1..].trim_end()));
            line = line.saturating_add(usize::from(mark != '+'));
        }
    }
    let mark = |at: Option<usize>| rows.get(at?).map(|row| row.1);
    let is_changed = |at: Option<usize>| mark(at).is_some_and(|mark| mark != ' ');
    let is_shown = |&at: &usize| {
        let (before, after) = (at.checked_sub(1), Some(at + 1));
        is_changed(Some(at)) || mark(after) == Some('+') || (is_changed(before) && is_changed(after))
    };
    let shown: Vec<usize> = (0..rows.len()).filter(is_shown).collect();
    let block =
        |run: &[usize]| Block { line: rows[run[0]].0, rows: run.iter().map(|&at| (rows[at].1, rows[at].2)).collect() };
    shown.chunk_by(|&one, &next| one + 1 == next && rows[next].0 <= rows[one].0.saturating_add(1)).map(block).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diff(before: &str, after: &str) -> String {
        unified(&Patch {
            file: "a.py".into(),
            before: before.into(),
            after: after.into(),
            line: 1,
            operator: "",
            edits: 1,
        })
    }

    #[test]
    fn a_diff_is_as_diff_itself_writes_it() {
        let expected = "--- a.py\n+++ a.py\n@@ -1,2 +1,2 @@\n a\n-b\n\\ No newline at end of file\n+c\n\\ No newline at end of file\n";
        assert_eq!(diff("a\nb", "a\nc"), expected);
    }

    #[test]
    fn a_changed_line_stands_alone_and_a_new_one_after_its_neighbour() {
        let diff = diff("1\n2\n3\n4\n5\n6\n", "1\ntwo\n3\n4\n5\nnew\n6\n");
        let expected = [
            Block { line: 2, rows: vec![('-', "2"), ('+', "two")] },
            Block { line: 5, rows: vec![(' ', "5"), ('+', "new")] },
        ];
        assert_eq!(blocks(&diff), expected);
    }
}
