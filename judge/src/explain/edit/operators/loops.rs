//! A branch for a loop, an `else` too many or too few, and a loop over the wrong range.

use crate::explain::edit::change::Change;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::node::Node;

pub(super) fn other_keyword<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some(keyword) = node.parts().next().filter(|keyword| keyword.is(Kind::Token)) else { return };
    let has_else = |node: Node<'t>| node.child(Role::Alternative).is_some();
    let jumps = || node.walk().any(|inner| inner.kind().is_jump());
    match node.kind() {
        Kind::While if !node.condition().is_some_and(|test| test.is(Kind::Boolean)) && !jumps() => {
            editor.rewrite(keyword, "if", 0.15);
        }
        Kind::If if !has_else(node) && !jumps() => editor.rewrite(keyword, "while", 0.3),
        Kind::ElseIf => editor.rewrite(keyword, "if", 0.8),
        _ => {}
    }
    // A loop that only its own `break` should end.
    if let Some(test) = node.condition().filter(|_| node.kind().is_loop() && jumps()) {
        editor.rewrite(test, editor.words.always, 0.1);
    }
    if !node.is(Kind::If) {
        return;
    }
    let last_branch = |node: Node<'t>| {
        let next = |branch: &Node<'t>| {
            let last = branch.children().last().filter(|last| last.role() == Role::Alternative)?;
            last.child(Role::Body).filter(|_| last.is(Kind::Else) && !editor.syntax.is_indented).or(Some(last))
        };
        std::iter::successors(Some(node), next).last()
    };
    let before = node.previous_sibling().filter(|before| before.is(Kind::If) && node.is_in_sequence());
    if let Some(before) = before.filter(|before| last_branch(*before).is_some_and(|last| last.condition().is_some())) {
        // The change reaches back to the statement before, as the two become one.
        let between = &editor.tree.text()[before.end() - 1..keyword.start()];
        let joined = format!("{between}{}", editor.words.else_if);
        editor.propose(node, vec![Change::new(before.end() - 1..keyword.end(), joined)], 0.8);
    }
    let otherwise =
        node.walk().find(|word| word.text() == "else" && word.upwards().find(|n| n.is(Kind::If)) == Some(node));
    if let Some(otherwise) = otherwise.filter(|_| !editor.syntax.is_indented && node.is_in_sequence()) {
        let rest = &editor.tree.text()[otherwise.end()..];
        let blanks = rest.len() - rest.trim_start_matches(' ').len();
        editor.propose(otherwise, vec![Change::new(otherwise.start()..otherwise.end() + blanks, "")], 0.6);
    }
}

pub(super) fn other_range<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if node.calls(&["range"]) {
        let arguments = node.arguments();
        let more = |bound: Node<'t>| editor.binary(bound, "+", "1").text;
        let ranges: Vec<(Code, f32)> = match arguments[..] {
            [end] => {
                vec![(editor.call("range", &["1", end.text()]), 0.6), (editor.call("range", &["1", &more(end)]), 0.6)]
            }
            [start, end] => vec![(editor.call("range", &[&more(start), &more(end)]), 0.2)],
            _ => Vec::new(),
        };
        ranges.into_iter().for_each(|(range, weight)| editor.replace(node, range, weight));
    }
    // `for (i = 0; i < n; …)` for `for (i = 1; i <= n; …)`, and the other way round.
    let start = node.child(Role::Start).and_then(|start| start.walk().filter(|part| part.is(Kind::Number)).last());
    let sign = node.condition().filter(|_| node.is(Kind::For)).and_then(Node::operator);
    if let (Some(start), Some(sign)) = (start, sign) {
        let (first, bound) = match (start.text(), sign.text()) {
            ("0", "<") => ("1", "<="),
            ("1", "<=") => ("0", "<"),
            _ => return,
        };
        editor.propose(sign, vec![Change::new(start.range(), first), Change::new(sign.range(), bound)], 0.5);
    }
}
