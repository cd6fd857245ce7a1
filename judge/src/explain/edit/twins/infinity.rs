//! A number that stands for infinity, and may be too small for that.

use super::java_integers::takes_long;
use super::native_types::can_widen;
use super::{Difference, named};
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::languages::{C, CPP, JAVA, PYTHON};
use crate::explain::edit::node::Node;

const LEAST: f64 = 1e4;

pub(super) const INFINITY: Difference = Difference {
    languages: &[&C, &CPP, &JAVA, &PYTHON],
    site: |editor, node, task| {
        let value = constant(node).filter(|value| (LEAST..larger(editor).1 / 2.0).contains(value))?;
        let name = owner(node).filter(|_| is_whole(node) && (!editor.syntax.is_native || can_widen(editor.tree)))?;
        let is_given = task.numbers.iter().any(|given| (given.abs() - value).abs() <= value * 1e-3);
        (!is_given && is_infinity(name)).then(|| format!("{} is larger", named(node, node.text())))
    },
    changes: enlarged,
    remedy: Some(enlarged),
    prelude: |_| None,
    changes_types: true,
};

/// In 64 bits, a few of them can still be added.
fn larger(editor: &Editor<'_>) -> (String, f64) {
    match editor.syntax.is_typed {
        true => (format!("1000000000000000000{}", editor.words.long.1), 1e18),
        false => ("10**30".to_owned(), 1e30),
    }
}

/// Whether a twin has printed one of its larger infinities, or a number near that.
pub(crate) fn has_infinity(output: &str) -> bool {
    let is_near = |number: f64| number.abs() >= 9e29 || (number.abs() / 1e18 - 1.0).abs() < 1e-3;
    output.split_whitespace().any(|word| word.parse().is_ok_and(is_near))
}

/// The number changes wherever it is an infinity, or is compared with one.
fn enlarged<'t>(editor: &Editor<'t>, site: Node<'t>, all: &[Node<'t>]) -> Vec<Change> {
    let is_compared = |node: Node<'_>| {
        let outer = node.upwards().skip(1).find(|outer| !outer.is(Kind::Parens) && !outer.is(Kind::Unary));
        outer.is_some_and(|outer| outer.is_binary(&["==", "!=", "<", ">", "<=", ">="]))
    };
    let is_same = |node: &Node<'t>| constant(*node) == constant(site) && is_whole(*node);
    let places = editor.tree.root().walk().filter(is_same).filter(|node| *node == site || is_compared(*node));
    let fits = !editor.syntax.is_strict || takes_long(editor, site, &|declaration| all.contains(&declaration));
    places.filter(|_| fits).map(|node| Change::new(node.range(), larger(editor).0)).collect()
}

fn constant(node: Node<'_>) -> Option<f64> {
    match node.kind() {
        Kind::Parens | Kind::Cast => constant(node.children().last()?),
        Kind::Call if node.calls(&["int"]) => constant(*node.arguments().first()?),
        Kind::Binary => {
            let (left, right) = node.sides().and_then(|(left, right)| constant(left).zip(constant(right)))?;
            match node.sign() {
                "+" => Some(left + right),
                "-" => Some(left - right),
                "*" => Some(left * right),
                "/" | "//" => Some(left / right),
                "**" => Some(left.powf(right)),
                "<<" => Some(left * right.exp2()),
                _ => None,
            }
        }
        Kind::Number => node.integer().map(|value| value as f64).or_else(|| node.text().parse().ok()),
        _ => matches!(node.text(), "INT_MAX" | "Integer.MAX_VALUE").then_some(i32::MAX.into()),
    }
}

fn is_whole(constant_part: Node<'_>) -> bool {
    constant_part.parent().and_then(constant).is_none()
}

/// The variable that starts as this value, or is filled with it.
fn owner(value: Node<'_>) -> Option<Node<'_>> {
    let outer = value.parent()?;
    match outer.kind() {
        Kind::Assign if outer.sign() == "=" && value.role() == Role::Right => Some(outer.child(Role::Left)?.base()),
        Kind::Declarator | Kind::Macro => outer.defined_name(),
        Kind::Unary | Kind::Parens | Kind::List | Kind::Comprehension | Kind::Simple => owner(outer),
        Kind::Other if outer.parent_is(Kind::Macro) => owner(outer),
        Kind::Binary if outer.sign() == "*" && value.is(Kind::List) => owner(outer),
        Kind::Arguments if outer.children().skip(1).last() == Some(value) => match outer.parent()? {
            call if call.calls(&["fill"]) => outer.walk().find(|name| name.is(Kind::Name)),
            call if call.is(Kind::Declarator) => call.defined_name(),
            call => owner(call).filter(|_| call.text().starts_with("vector")),
        },
        _ => None,
    }
}

/// By its name, or because it is replaced by whatever is better.
fn is_infinity(name: Node<'_>) -> bool {
    let uses = || name.tree.named(name.text()).map(Node::with_indices);
    let is_modulus =
        |own: Node<'_>| own.role() == Role::Right && own.parent().is_some_and(|it| it.sign().contains('%'));
    let lower = name.text().to_lowercase();
    let is_called_so = (lower.contains("inf") && !lower.contains("info")) || lower == "oo";
    (is_called_so || uses().any(is_improved) || (!name.tree.syntax.is_typed && uses().any(is_halved)))
        && !uses().any(is_modulus)
}

/// As in `best = min(best, x)`, `chmin(best, x)` and `if (x < best) best = x`.
fn is_improved(target: Node<'_>) -> bool {
    let has_itself = |outer: Node<'_>| outer.children().any(|part| part.text() == target.text());
    let Some(value) = target.parent().filter(|_| target.role() == Role::Left && target.is_target()) else {
        return target.call_around().is_some_and(|call| call.calls(&["chmin", "chmax"]));
    };
    let Some(value) = value.child(Role::Right) else { return false };
    let test = target.enclosing(Kind::If).and_then(Node::condition);
    (value.calls(&["min", "max"]) && value.child(Role::Arguments).is_some_and(has_itself))
        || test.is_some_and(|test| {
            test.is_binary(&["<", ">", "<=", ">="])
                && has_itself(test)
                && test.children().any(|it| it.text() == value.text())
        })
}

/// As the end of a binary search is, in `(low + high) // 2`.
fn is_halved(end: Node<'_>) -> bool {
    let halving = end.parent().filter(|sum| sum.is_binary(&["+"])).and_then(Node::parent).and_then(Node::parent);
    halving.is_some_and(|outer| {
        matches!((outer.sign(), outer.text().chars().last()), ("//", Some('2')) | (">>", Some('1')))
    })
}
