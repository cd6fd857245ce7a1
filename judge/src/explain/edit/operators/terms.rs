//! A term too many or too few, terms in the wrong order, and parentheses in the wrong place.

use super::numbers::constant;
use super::variables::near;
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::expression::{ARITHMETIC, BITWISE, COMPARISONS, LOGICAL, PRODUCT};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

pub(super) fn drop_part<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    match node.kind() {
        Kind::Binary if node.is_stream() => {
            if let Some((left, right)) = node.sides().filter(|_| node.sign() == "<<") {
                editor.propose(right, vec![Change::new(left.end()..right.end(), "")], 0.4);
            }
        }
        Kind::Binary if !node.is_binary(&COMPARISONS) => {
            let Some((left, right)) = node.sides() else { return };
            let weight = if node.is_binary(&LOGICAL) { 1.0 } else { 0.5 };
            // The one that is left sheds parentheses that it no longer needs.
            editor.replace(node, left.bare(), if right.is(Kind::Number) { 1.2 } else { weight });
            editor.replace(node, right.bare(), if node.is_binary(&LOGICAL) { weight } else { 0.25 });
        }
        Kind::Unary | Kind::Cast => {
            node.children().last().into_iter().for_each(|inner| editor.replace(node, inner.bare(), 0.6));
        }
        Kind::Choice => {
            for branch in node.children().filter(|child| Some(*child) != node.condition()) {
                editor.replace(node, branch, 0.3);
            }
        }
        Kind::Index if node.is_value() => {
            let is_slice = node.child(Role::Index).is_some_and(|index| index.is(Kind::Slice));
            let role = if is_slice { Role::Operand } else { Role::Index };
            let weight = if is_slice { 0.4 } else { 0.08 };
            node.child(role).into_iter().for_each(|part| editor.replace(node, part, weight));
        }
        Kind::Slice => node.children().for_each(|bound| editor.rewrite(bound, "", 0.25)),
        Kind::IfClause => editor.rewrite(node, "", 0.5),
        _ => {}
    }
}

fn swap<'t>(editor: &mut Editor<'t>, one: Node<'t>, other: Node<'t>, weight: f32) {
    let changes = vec![editor.replacement(one, other), editor.replacement(other, one)];
    editor.propose(one, changes, weight);
}

pub(super) fn swap_parts<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let parts: Vec<Node<'t>> = match node.kind() {
        Kind::Binary if node.is_binary(&["-", "/", "//", "%", "**", "<<"]) && !node.is_stream() => {
            node.children().collect()
        }
        Kind::Binary if node.sign() == "+" && editor.sort(node) == Sort::Text => node.children().collect(),
        // The second may be what makes the first safe.
        Kind::Binary if node.is_binary(&LOGICAL) && node.walk().any(|part| part.is(Kind::Index)) => {
            node.children().collect()
        }
        Kind::Choice => node.children().filter(|child| Some(*child) != node.condition()).collect(),
        Kind::Arguments if !node.parent().is_some_and(|call| call.calls(&["min", "max", "gcd", "map"])) => {
            node.children().collect()
        }
        Kind::List => node.children().collect(),
        Kind::Index => {
            let inner = node.child(Role::Operand).filter(|inner| inner.is(Kind::Index));
            [inner, Some(node)].into_iter().flatten().filter_map(|index| index.child(Role::Index)).collect()
        }
        _ => return,
    };
    for (at, &one) in parts.iter().enumerate().take(12) {
        for &other in parts[at + 1..].iter().take(if parts.len() <= 4 { 3 } else { 1 }) {
            if one.is_target() || editor.sort(one).goes_with(editor.sort(other)) {
                swap(editor, one, other, 0.35);
            }
        }
    }
    // Two variables that have changed places across one statement.
    if node.is(Kind::Arguments) || node.is(Kind::List) {
        return;
    }
    let names: Vec<Node<'t>> = node.walk().filter(|name| name.is(Kind::Name) && name.is_value()).collect();
    if let [one, other] = names[..] {
        swap(editor, one, other, 0.1);
    }
}

pub(super) fn regroup<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_operation = |node: &Node<'t>| node.is(Kind::Binary) && !node.is_stream();
    if node.is(Kind::Parens) && node.is_value() && node.bare().precedence() < node.room() {
        editor.rewrite(node, node.bare().text(), 0.4);
    }
    let Some((left, right)) = node.sides().filter(|_| is_operation(&node)) else { return };
    let family = |node: Node<'t>| {
        let is_bitwise = node.is_binary(&BITWISE) || (node.is_binary(&COMPARISONS) && !editor.syntax.is_strict);
        (node.is_binary(&LOGICAL), is_bitwise || node.is_binary(&ARITHMETIC))
    };
    let is_trap = |inner: Node<'t>| inner.is_binary(&BITWISE) || node.is_binary(&BITWISE) || node.is_binary(&LOGICAL);
    let is_free = |inner: Node<'t>| inner.sign() == node.sign() && !matches!(node.sign(), "-" | "/" | "//");
    let is_open = |inner: &Node<'t>| {
        let is_plain_comparison = node.is_binary(&COMPARISONS) && !is_trap(*inner);
        is_operation(inner) && family(*inner) == family(node) && !is_free(*inner) && !is_plain_comparison
    };
    let mut regrouped: Vec<(Code, f32)> = Vec::new();
    if let Some((first, middle)) = Some(left.bare()).filter(is_open).and_then(Node::sides) {
        let inner = editor.binary(middle, node.sign(), right);
        regrouped.push((editor.binary(first, left.bare().sign(), inner), if is_trap(left) { 0.9 } else { 0.4 }));
        if left.precedence() == PRODUCT && node.precedence() == PRODUCT {
            // `a / b * c` loses what `a * c / b` keeps.
            regrouped.push((editor.binary(editor.binary(first, node.sign(), right), left.sign(), middle), 0.5));
        }
    }
    if let Some((middle, last)) = Some(right.bare()).filter(is_open).and_then(Node::sides) {
        let inner = editor.binary(left, node.sign(), middle);
        regrouped.push((editor.binary(inner, right.bare().sign(), last), if is_trap(right) { 0.9 } else { 0.5 }));
    }
    // `a || b || c || d` for `(a || b) && (c || d)`.
    if let Some(sign) = LOGICAL.iter().position(|sign| *sign == node.sign())
        && let Some((pair, third)) = left.sides().filter(|(pair, _)| [left.sign(), pair.sign()] == [node.sign(); 2])
    {
        regrouped.push((editor.binary(pair, LOGICAL[sign ^ 1], editor.binary(third, node.sign(), right)), 0.4));
    }
    for (code, weight) in regrouped {
        editor.replace(node, code, weight);
    }
}

/// A variable or a factor that was left out of a whole expression.
pub(super) fn add_term<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_whole = node.parent().is_some_and(|parent| !parent.is_binary(&ARITHMETIC) && !parent.is(Kind::Parens));
    let is_part = matches!(node.role(), Role::Operand | Role::Size) || node.walk().any(Node::is_reading);
    if !node.is_value() || !is_whole || is_part || !editor.sort(node).may_be_number() || constant(node).is_some() {
        return;
    }
    let (weight, divide) = (if node.is_printed() { 3.0 } else { 1.0 }, editor.words.quotient);
    editor.replace(node, editor.binary(node, "*", "2"), 0.05 * weight);
    editor.replace(node, editor.binary(node, divide, "2"), 0.03 * weight);
    editor.replace(node, editor.binary(node, "+", "2"), 0.02 * weight);
    for other in near(editor, node, Sort::may_be_number).into_iter().take(6) {
        for (sign, share) in [("+", 0.025), ("-", 0.025), ("%", 0.015), ("*", 0.01), (divide, 0.008)] {
            editor.replace(node, editor.binary(node, sign, other.name), share * weight);
        }
        editor.replace(node, editor.binary(other.name, "-", node), 0.012 * weight);
    }
}
