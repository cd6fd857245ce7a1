//! A call that was left out around a value.

use super::numbers::constant;
use super::variables::near;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::expression::{ARITHMETIC, ATOM, COMPARISONS};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

fn absolute(editor: &Editor<'_>, value: Node<'_>) -> Code {
    if editor.has_header("stdlib.h") {
        return editor.call(&format!("{}abs", editor.words.math), &[value.bare().text()]);
    }
    let own = value.text_for(ATOM);
    editor.choice(&editor.binary(value, "<", "0"), &format!("-{own}"), &own)
}

/// Numbers that are compared where their sizes should be: in one comparison, or first in each of two.
pub(super) fn compare_sizes<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some((left, right)) = node.sides() else { return };
    let first_side = |test: Node<'t>| Some(test.sides().filter(|_| test.is_binary(&COMPARISONS))?.0);
    let both = match node.is_binary(&COMPARISONS) {
        true => Some((left, right)),
        false => first_side(left).zip(first_side(right)),
    };
    let is_open =
        |side: &Node<'t>| editor.sort(*side).may_be_number() && constant(*side).is_none() && !side.calls(&["abs"]);
    if let Some(sides) = both.map(<[Node<'t>; 2]>::from).filter(|sides| sides.iter().all(is_open)) {
        editor.propose(node, sides.map(|side| editor.replacement(side, absolute(editor, side))).into(), 1.0);
    }
}

pub(super) fn wrap_number<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_operand = node.role() == Role::Operand && node.room() == ATOM;
    let is_fixed = constant(node).is_some() || node.is(Kind::Parens) || node.role() == Role::Size;
    if !node.is_value()
        || is_operand
        || is_fixed
        || !editor.sort(node).may_be_number()
        || node.walk().any(Node::is_reading)
    {
        return;
    }
    let outer = node.parent().filter(|parent| parent.is(Kind::Parens) && parent.is_value()).unwrap_or(node);
    let is_difference = node.sign() == "-";
    let is_whole =
        !outer.parent().is_some_and(|parent| parent.is_binary(&ARITHMETIC) || parent.is_binary(&COMPARISONS));
    if is_difference || node.is_printed() || (is_whole && !node.is(Kind::Name)) {
        let weight = if is_difference {
            0.4
        } else if node.is_printed() {
            0.3
        } else {
            0.04
        };
        editor.replace(outer, absolute(editor, node), weight);
        editor.replace(outer, editor.extreme("max", "0", node), weight);
        editor.replace(outer, editor.extreme("max", "1", node), weight / 3.0);
    }
    if outer.parent().is_some_and(|parent| parent.is_binary(&COMPARISONS)) {
        editor.replace(outer, absolute(editor, node), 0.06);
    }
    if is_whole {
        let weight = if node.is_printed() { 0.12 } else { 0.025 };
        for other in near(editor, node, Sort::may_be_number).into_iter().take(6) {
            editor.replace(outer, editor.extreme("min", node, other.name), weight);
            editor.replace(outer, editor.extreme("max", node, other.name), weight * 0.7);
        }
    }
    if let Some((left, right)) = node.sides().filter(|_| node.is_binary(&["/", "//"])) {
        let whole = editor.words.quotient;
        let raised = match right.integer() {
            Some(divisor) => editor.binary(left.bare(), "+", Code::atom((divisor - 1).to_string())),
            None => editor.binary(editor.binary(left.bare(), "+", right), "-", "1"),
        };
        let rounded_up = editor.binary(raised, whole, right);
        editor.replace(node, &rounded_up, 0.6);
        // Reals lose the last digits of large numbers.
        if let Some(call) = node.call_around().filter(|call| call.calls(&["ceil", "floor", "int"])) {
            let exact = if call.calls(&["ceil"]) { rounded_up } else { editor.binary(left, whole, right) };
            editor.replace(call, exact, 2.0);
        }
    }
    if editor.sort(node) != Sort::Integer || !editor.syntax.is_typed && node.text().contains('/') {
        let as_integer = (editor.words.as_integer)(node);
        let is_real = editor.sort(node) == Sort::Real || node.text().contains('/');
        if is_real || node.is_printed() {
            editor.replace(node, as_integer, if node.is_printed() { 0.6 } else { 0.15 });
        }
        if (is_real || node.is_printed()) && editor.has_header("math.h") {
            editor.replace(node, editor.call(&format!("{}round", editor.words.math), &[node.text()]), 0.15);
        }
    }
}

/// Python's collections and strings, which are printed, ordered and copied by a call.
pub(super) fn wrap_collection<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_value = node.is_value() || matches!(node.kind(), Kind::List | Kind::Comprehension) && !node.is_target();
    let sort = editor.sort(node);
    if !is_value || node.is(Kind::Text) || !matches!(sort, Sort::Collection | Sort::Text | Sort::Unknown) {
        return;
    }
    let (text, atom) = (node.text(), node.text_for(ATOM));
    if node.is_printed() {
        let weight = if sort == Sort::Collection { 1.5 } else { 0.3 };
        editor.rewrite(node, format!("*{atom}"), weight);
        editor.rewrite(node, format!("\"\".join({text})"), weight * 0.7);
        editor.rewrite(node, format!("len({text})"), weight * 0.1);
        editor.rewrite(node, format!("int({text})"), 0.2);
    }
    let is_taken_whole = node.role() == Role::Right || node.parent_is(Kind::Arguments) || text.starts_with('*');
    let is_spread = node.parent().is_some_and(|parent| parent.text().starts_with('*'));
    if sort == Sort::Unknown || !(is_taken_whole || is_spread) || node.parent_is(Kind::Binary) {
        return;
    }
    let is_range = node.calls(&["range"]);
    if !is_range && !node.calls(&["sorted"]) {
        editor.rewrite(node, format!("sorted({text})"), 0.4);
        editor.rewrite(node, format!("set({text})"), 0.15);
        editor.rewrite(node, format!("sorted(set({text}))"), 0.08);
    }
    editor.rewrite(node, if is_range { format!("reversed({text})") } else { format!("{atom}[::-1]") }, 0.2);
    if matches!(node.kind(), Kind::Name | Kind::Index) {
        for slice in ["[:]", "[1:]", "[:-1]"] {
            editor.rewrite(node, format!("{atom}{slice}"), 0.12);
        }
    }
    if node.is_reading() {
        editor.rewrite(node, format!("{atom}.strip()"), 0.3);
        editor.rewrite(node, format!("int({text})"), 0.5);
    }
}

/// `best = x` where `best = max(best, x)` belongs.
pub(super) fn keep_best<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some((target, value)) = node.sides().filter(|_| node.is(Kind::Assign) && node.sign() == "=") else { return };
    let is_number = editor.sort(target).may_be_number() && editor.sort(value).may_be_number();
    let is_first = editor.names.lookup(target).is_some_and(|variable| variable.name == target);
    if is_number && !is_first && !value.walk().any(Node::is_reading) && !value.calls(&["min", "max"]) {
        let weight = if constant(value).is_some() { 0.125 } else { 1.0 };
        for which in ["max", "min"] {
            editor.replace(value, editor.extreme(which, target, value), weight);
        }
    }
}
