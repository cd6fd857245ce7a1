//! A remainder that was not taken.

use super::numbers::{MODULI, constant, number};
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::expression::ARITHMETIC;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::node::Node;

/// What the program takes remainders by, or else what a problem is likely to ask for.
fn moduli<'t>(editor: &Editor<'t>, place: Node<'t>) -> Vec<Code> {
    let is_modulus = |value: Node<'t>| constant(value).is_some_and(|value| value > 1000 && value % 2 == 1);
    let visible = editor.names.visible(place);
    let named = visible.iter().filter(|variable| {
        variable.name.text().to_lowercase().starts_with("mod") || variable.value.is_some_and(is_modulus)
    });
    let divisors = editor.tree.root().walk().filter(|node| matches!(node.sign(), "%" | "%="));
    let written = divisors.filter_map(|node| node.child(Role::Right)).filter(|divisor| {
        is_modulus(*divisor) || visible.iter().any(|variable| variable.name.text() == divisor.text())
    });

    let mut moduli: Vec<Code> = Vec::new();
    for code in named.map(|variable| variable.name).chain(written).map(Code::from) {
        if !moduli.contains(&code) && moduli.len() < 2 {
            moduli.push(code);
        }
    }
    if moduli.is_empty() && editor.hints.has_large_numbers() {
        moduli.extend(MODULI.map(|modulus| number(editor, modulus)));
    }
    moduli
}

pub(super) fn reduce<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_update = node.is(Kind::Assign) && matches!(node.sign(), "+=" | "-=" | "*=");
    let is_result = node.is_printed() || node.parent_is(Kind::Return);
    let is_stored = node.is(Kind::Call) && node.parent_is(Kind::Assign) && !node.walk().any(Node::is_reading);
    let can_grow = is_result || is_stored || node.is_binary(&ARITHMETIC);
    let is_wrapped = node.is_value() && can_grow && constant(node).is_none();
    let number = node.child(Role::Left).filter(|_| is_update).unwrap_or(node);
    if !(is_update || is_wrapped) || !editor.sort(number).may_be_number() {
        return;
    }
    let weight = if editor.hints.has_large_numbers() { 2.0 } else { 0.4 };
    for modulus in moduli(editor, node) {
        match node.sides() {
            Some((target, value)) if is_update => {
                let whole = editor.binary(editor.binary(target, &node.sign()[..1], value), "%", &modulus);
                let statement = editor.assignment(target.text(), "=", &whole.text);
                editor.rewrite(node, statement.trim_end_matches(';'), weight * 0.5);
            }
            // A remainder of a negative number is negative, except in Python.
            Some((_, divisor)) if node.sign() == "%" => {
                if editor.syntax.is_typed && divisor.text() == modulus.text {
                    editor.replace(node, editor.binary(editor.binary(node, "+", &modulus), "%", &modulus), 0.8);
                }
            }
            _ if node.parent().is_some_and(|parent| parent.sign() == "%") => {}
            _ => {
                let share = if node.is_printed() {
                    1.5
                } else if node.role() == Role::Index {
                    0.1
                } else {
                    0.3
                };
                editor.replace(node, editor.binary(node, "%", &modulus), weight * share);
                if is_result && editor.syntax.is_typed {
                    let raised = editor.binary(editor.binary(node, "%", &modulus), "+", &modulus);
                    editor.replace(node, editor.binary(raised, "%", &modulus), weight * 0.5);
                }
            }
        }
    }
}
