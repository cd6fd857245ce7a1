//! A wrong operator.

use crate::explain::edit::change::Change;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::expression::{COMPARISONS, UNARY};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

/// What may have been meant for a sign, with the weight of each.
fn others(sign: &str) -> &'static [(&'static str, f32)] {
    match sign {
        "<" => &[("<=", 2.5), (">", 0.5), (">=", 0.25), ("!=", 0.25), ("==", 0.2)],
        "<=" => &[("<", 2.5), (">=", 0.5), ("==", 0.4), (">", 0.25), ("!=", 0.1)],
        ">" => &[(">=", 2.5), ("<", 0.5), ("!=", 0.35), ("<=", 0.25), ("==", 0.25)],
        ">=" => &[(">", 2.5), ("<=", 0.5), ("==", 0.4), ("<", 0.25), ("!=", 0.1)],
        "==" => &[(">=", 0.9), ("<=", 0.9), ("!=", 0.6), (">", 0.3), ("<", 0.3)],
        "!=" => &[("==", 0.6), (">", 0.6), ("<", 0.6), (">=", 0.15), ("<=", 0.15)],
        "+" => &[("-", 0.7), ("*", 0.2), ("|", 0.03)],
        "-" => &[("+", 0.7), ("*", 0.05), ("%", 0.05)],
        "*" => &[("+", 0.3), ("/", 0.15), ("**", 0.1), ("-", 0.05)],
        "/" => &[("//", 2.0), ("%", 0.3), ("*", 0.2)],
        "//" => &[("/", 0.4), ("%", 0.3), ("*", 0.15)],
        "%" => &[("/", 0.3), ("-", 0.1)],
        "**" => &[("*", 0.3)],
        "&&" => &[("||", 1.2)],
        "||" => &[("&&", 1.2)],
        "and" => &[("or", 1.2)],
        "or" => &[("and", 1.2)],
        "&" => &[("|", 0.5), ("^", 0.2), ("&&", 0.4)],
        "|" => &[("&", 0.5), ("^", 0.3), ("||", 0.3)],
        "^" => &[("|", 0.4), ("&", 0.3), ("**", 0.6), ("+", 0.1)],
        "<<" => &[(">>", 0.3)],
        ">>" => &[("<<", 0.3)],
        "in" => &[("not in", 0.5), ("==", 0.2)],
        "not in" => &[("in", 0.5)],
        "is" => &[("==", 1.5)],
        "is not" => &[("!=", 1.5)],
        _ => &[],
    }
}

/// The sign as the source's language writes it in the place of `old`, if it has it.
fn spelled(editor: &Editor<'_>, sign: &'static str, old: &str) -> Option<&'static str> {
    match sign {
        "//" | "**" if editor.syntax.is_typed => None,
        "/" if old != "//" => Some(editor.words.quotient),
        "&&" => Some(editor.words.and),
        "||" => Some(editor.words.or),
        _ => Some(sign),
    }
}

pub(super) fn other_sign<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if !node.is(Kind::Binary) || node.is_stream() {
        return;
    }
    let has_order = node.children().all(|side| editor.sort(side).may_be_number()) || !editor.syntax.is_strict;
    let is_arithmetic = editor.sort(node).may_be_number();
    for old in node.parts().filter(|part| part.is(Kind::Token)) {
        for &(sign, weight) in others(old.text()) {
            let Some(sign) = spelled(editor, sign, old.text()) else { continue };
            let is_comparison = COMPARISONS.contains(&sign);
            if is_comparison && !has_order && !matches!(sign, "==" | "!=") {
                continue;
            }
            if !is_arithmetic && editor.sort(node) != Sort::Boolean {
                continue;
            }
            let keeps_shape = is_comparison || (editor.words.precedence)(sign) == node.precedence();
            if keeps_shape || (node.room() <= 4 && !sign.starts_with(char::is_alphabetic)) {
                editor.rewrite(old, sign, weight);
            }
            if let Some((left, right)) = node.sides().filter(|_| !keeps_shape) {
                editor.replace(node, editor.binary(left, sign, right), weight * 0.9);
            }
        }
    }
    if let Some((left, right)) = node.sides().filter(|_| matches!(node.sign(), "==" | "!=")) {
        if editor.syntax.is_strict && ![left, right].iter().any(|side| side.is(Kind::Number) || side.is(Kind::Char)) {
            let is_boxed = |side: &Node<'t>| !matches!(editor.sort(*side), Sort::Integer | Sort::Real | Sort::Boolean);
            if [left, right].iter().all(|side| is_boxed(side) && side.text() != "null") {
                let not = if node.sign() == "!=" { "!" } else { "" };
                editor.replace(node, Code::atom(format!("{not}{}.equals({})", left.text(), right.text())), 1.5);
            }
        }
        if let Some(sign) = node.operator().filter(|sign| sign.text() == "==" && node.parent_is(Kind::Simple)) {
            editor.rewrite(sign, "=", 5.0);
        }
    }
}

pub(super) fn other_assignment<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let (Some(sign), Some((target, value))) = (node.operator(), node.sides()) else { return };
    if !node.is(Kind::Assign) || target.is(Kind::List) {
        return;
    }
    let is_number = editor.sort(target).may_be_number() && editor.sort(value).may_be_number();
    let others: &[(&str, f32)] = match sign.text() {
        "=" if node.upwards().take(3).any(|outer| outer.tested_by().is_some()) => &[("==", 4.0)],
        "=" if editor.names.lookup(target).is_some_and(|variable| variable.name == target) => &[],
        "=" if is_number => &[("+=", 0.6), ("-=", 0.1), ("*=", 0.08), ("|=", 0.08)],
        "=" if editor.sort(value) == Sort::Boolean => &[("|=", 0.5), ("&=", 0.5)],
        "=" if editor.sort(value) == Sort::Text => &[("+=", 0.3)],
        "+=" if is_number => &[("=", 0.7), ("-=", 0.5), ("*=", 0.15)],
        "-=" => &[("+=", 0.5), ("=", 0.3)],
        "*=" => &[("+=", 0.3), ("=", 0.2)],
        "/=" if !editor.syntax.is_typed => &[("//=", 2.0), ("%=", 0.2)],
        "/=" | "//=" => &[("%=", 0.2), ("-=", 0.1)],
        "%=" => &[("-=", 0.2)],
        "|=" => &[("^=", 0.3), ("&=", 0.3), ("=", 0.3)],
        "^=" | "&=" => &[("|=", 0.4), ("=", 0.3)],
        _ => &[("=", 0.3)],
    };
    for &(other, weight) in others {
        editor.rewrite(sign, other, weight);
    }
    // `x =+ 1`
    if sign.text() == "=" && value.start() == sign.end() && value.text().starts_with(['+', '-']) {
        let turned = format!("{}=", &value.text()[..1]);
        editor.propose(node, vec![Change::new(sign.start()..sign.end() + 1, turned)], 1.5);
    }
}

pub(super) fn other_unary<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if let (Kind::Update, Some(sign), Some(target)) = (node.kind(), node.operator(), node.children().next()) {
        let is_step = node.role() == Role::Step;
        editor.rewrite(sign, if sign.text() == "++" { "--" } else { "++" }, if is_step { 0.1 } else { 0.4 });
        if is_step || node.parent_is(Kind::Simple) {
            let by_two = editor.assignment(target.text(), &format!("{}=", &sign.text()[..1]), "2");
            editor.rewrite(node, by_two.trim_end_matches(';'), 0.1);
            if !is_step {
                editor.rewrite(node, editor.assignment(target.text(), "=", "1").trim_end_matches(';'), 0.15);
            }
        } else {
            let (first, second) = if sign.start() == node.start() { (target, sign) } else { (sign, target) };
            editor.rewrite(node, format!("{}{}", first.text(), second.text()), 0.6);
        }
    }
    let is_plain =
        matches!(node.kind(), Kind::Name | Kind::Index | Kind::Call) || node.integer().is_some_and(|n| n > 0);
    let is_whole = !node.parent_is(Kind::Binary) && !node.parent_is(Kind::Unary) && node.room() < UNARY;
    if is_plain && is_whole && node.is_value() && editor.sort(node).may_be_number() && node.role() != Role::Size {
        editor.replace(node, Code { text: format!("-{}", node.text()), precedence: UNARY }, 0.08);
    }
}
