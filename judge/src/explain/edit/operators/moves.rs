//! A statement in the wrong place: too early, too late, in the wrong block, or in only one of two.

use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::node::Node;

/// The text of a statement, with its later lines indented to stand beside `neighbour`.
fn beside(statement: Node<'_>, neighbour: Node<'_>) -> String {
    statement.text().replace(&format!("\n{}", statement.indent()), &format!("\n{}", neighbour.indent()))
}

/// Whether the order of two statements can matter: one sets what the other names, or jumps, or both print.
fn depend(one: Node<'_>, other: Node<'_>) -> bool {
    let affects = |one: Node<'_>, other: Node<'_>| {
        let mut changed = one.walk().filter_map(|part| if part.is_target() { Some(part) } else { part.receiver() });
        one.walk().any(|part| part.kind().is_jump())
            || changed.any(|target| other.walk().any(|name| name.text() == target.base().text()))
    };
    affects(one, other) || affects(other, one) || [one, other].iter().all(|node| node.walk().any(Node::is_printing))
}

fn is_movable(statement: Node<'_>) -> bool {
    let is_short = statement.is(Kind::If) && statement.text().lines().count() <= 5;
    let stands_alone = statement.is_in_sequence() && (statement.starts_line() || !statement.tree.syntax.is_indented);
    stands_alone && (statement.is(Kind::Simple) || is_short) && !statement.walk().any(Node::is_reading)
}

/// Whether a statement uses a variable that ends with `outer`.
fn is_local_to<'t>(editor: &Editor<'t>, statement: Node<'t>, outer: Node<'t>) -> bool {
    statement.walk().filter_map(|name| editor.names.lookup(name)).any(|variable| outer.holds(variable.scope))
}

pub(super) fn move_statement<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_jump = node.kind().is_jump() && node.is_in_sequence();
    if !is_movable(node) && !is_jump {
        return;
    }
    let mut moves: Vec<(Change, f32)> = Vec::new();
    let put_after = |other: Node<'t>| editor.after(other, &beside(node, other));
    let put_before = |other: Node<'t>| editor.before(other, &beside(node, other));
    let can_pass = |other: &Node<'t>| other.is_in_sequence() && !other.is(Kind::Declaration) && !node.kind().is_jump();

    let later = std::iter::successors(node.next_sibling(), |other| other.next_sibling()).take_while(can_pass);
    let later = later.take_while(|other| !other.kind().is_jump());
    moves.extend(later.take(4).filter(|other| depend(node, *other)).take(2).map(|other| (put_after(other), 0.3)));
    let earlier = std::iter::successors(node.previous_sibling(), |other| other.previous_sibling()).take_while(can_pass);
    moves.extend(earlier.take(4).filter(|other| depend(node, *other)).take(2).map(|other| (put_before(other), 0.25)));

    // Out of the branch or the loop that it starts or ends.
    let outer =
        node.upwards().skip(1).take_while(|outer| !outer.is(Kind::Function)).find(|outer| outer.is_in_sequence());
    let can_leave = |outer: &Node<'t>| !editor.syntax.is_typed || !(is_jump || is_local_to(editor, node, *outer));
    if let Some(outer) = outer.filter(can_leave) {
        moves.extend(node.next_sibling().is_none().then(|| (put_after(outer), 0.45)));
        moves.extend(node.previous_sibling().is_none().then(|| (put_before(outer), 0.15)));
    }
    // Into the one that it stands next to.
    let blocks = |other: Node<'t>| {
        let branches = other.children().filter(|branch| branch.role() == Role::Alternative).chain([other]);
        branches.filter_map(|branch| branch.child(Role::Body)).filter(|body| body.is(Kind::Block))
    };
    let is_open = |other: &Node<'t>| other.is_statement() && (other.starts_line() || !editor.syntax.is_indented);
    for block in node.previous_sibling().filter(is_open).into_iter().flat_map(blocks) {
        let last = block.children().last().filter(|last| is_open(last) && !last.kind().is_jump());
        moves.extend(last.map(|last| (put_after(last), 0.3)));
    }
    for block in node.next_sibling().filter(is_open).into_iter().flat_map(blocks).filter(|_| !node.kind().is_jump()) {
        moves.extend(block.children().next().filter(is_open).map(|first| (put_before(first), 0.3)));
    }

    for (insertion, weight) in moves {
        editor.propose(node, vec![editor.removal(node), insertion], weight);
    }
}

/// A loop that deals with each run when the next one starts, and so leaves out the last.
pub(super) fn repeat_after_loop<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some(around) = node.loops().next().filter(|around| around.is_in_sequence() && is_movable(node)) else { return };
    let is_in_branch = node.upwards().skip(1).take_while(|outer| *outer != around).any(|outer| outer.is(Kind::If));
    let is_local = is_local_to(editor, node, around);
    let is_reset = node
        .walk()
        .any(|set| set.sign() == "=" && set.child(Role::Right).is_some_and(|value| value.kind().is_literal()));
    if is_in_branch && !is_local && !is_reset && !node.walk().any(|part| part.kind().is_jump()) {
        editor.propose(around.next_sibling().unwrap_or(node), vec![editor.after(around, &beside(node, around))], 1.0);
    }
}
