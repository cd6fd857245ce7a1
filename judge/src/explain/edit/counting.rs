//! A build that counts how often each line runs: what did not run needs no edit, and what runs most is where time goes.

use std::cmp::Reverse;

use super::change::{Change, apply};
use super::kind::Kind;
use super::node::Node;
use super::reach::Counts;
use super::schema::place_for_declaration;
use super::tree::Tree;

/// A line that ran less often is not where the time went, even if none ran more.
const OFTEN: u64 = 1024;

/// The source with a counter on each statement. It writes the counts to stderr as it goes.
pub(crate) fn counting_source(tree: &Tree) -> String {
    (tree.syntax.counting)(tree)
}

/// With a `call` before each statement, of the function that `prelude` defines.
pub(super) fn with_counters(tree: &Tree, call: &str, prelude: &str) -> String {
    let insert = |at: usize, text: String| Change::new(at..at, text);
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    if tree.syntax.is_native {
        openings.push(insert(place_for_declaration(tree), "\nvoid gavel_count(unsigned);\n".into()));
    }
    for statement in tree.root().walk().filter(|node| node.is_counted()) {
        let brace = if statement.is_lone_body() { "{" } else { "" };
        openings.push(insert(statement.start(), format!("{brace}{call}({});", statement.line())));
        closings.extend(statement.is_lone_body().then(|| insert(statement.end(), "}".into())));
    }
    let mut changes = [closings, openings].concat();
    changes.sort_by_key(|change| change.range.start);
    let lines = tree.line_at(tree.text().len()) + 1;
    let prelude = prelude.replace("GAVEL_LINES", &lines.to_string());
    format!("{}\n{prelude}", apply(tree.text(), 0..tree.text().len(), &changes))
}

/// The counts in what a counting build wrote to stderr.
pub(crate) fn read_counts(stderr: &str) -> Counts {
    let count = |line: &str| {
        let (line, count) = line.rsplit_once("@gavel ")?.1.split_once(' ')?;
        Some((line.parse().ok()?, count.trim_end().parse().ok()?))
    };
    stderr.lines().filter_map(count).collect()
}

/// The head of the innermost loop around what ran most often. Where no loop explains that, as in a
/// recursion, it is that line itself. What was not parsed was not counted, and then nothing is known.
pub(crate) fn hot_line(tree: &Tree, counts: &Counts) -> Option<usize> {
    let hottest = counts.iter().max_by_key(|&(line, count)| (count, Reverse(line)));
    let (&hottest, &most) = hottest.filter(|_| tree.unread_line().is_none())?;
    let own_count = |node: Node<'_>| {
        // Python counts a loop's head in every round; the others count it once.
        let is_own = |inner: &Node<'_>| {
            if *inner == node { tree.syntax.is_indented } else { inner.loops().next() == Some(node) }
        };
        let own = node.walk().filter(|inner| inner.is_counted() || *inner == node).filter(is_own);
        own.filter_map(|inner| counts.get(&inner.line())).max().copied().unwrap_or(0)
    };
    let loops = tree.root().walk().filter(|node| node.kind().is_loop() || node.is(Kind::Comprehension));
    // Of equal counts the last is taken, which is the inner one.
    match loops.map(|node| (own_count(node), node.line())).max() {
        Some((count, line)) if count * 64 >= most => Some(line),
        _ => (most >= OFTEN).then_some(hottest),
    }
}
