//! Java's `int`, which wraps around in silence. A `long` takes its place, and is cast back wherever an `int` is wanted.

use super::{Difference, insertion, named, wrapped};
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::languages::JAVA;
use crate::explain::edit::names::{Sort, Variable};
use crate::explain::edit::node::Node;

const ARITHMETIC_SIGNS: [&str; 5] = ["+", "-", "*", "/", "%"];
const COMPARISONS: [&str; 6] = ["<", ">", "<=", ">=", "==", "!="];

/// Its sites are declarations.
pub(super) const VARIABLE: Difference = Difference {
    languages: &[&JAVA],
    site: |editor, node, _| {
        let first = declared_in(editor, node).next().filter(|_| is_widenable(editor, node))?;
        Some(format!("{} is 64-bit", named(node, first.name.text())))
    },
    changes: widened,
    remedy: Some(widened),
    prelude: |_| None,
    changes_types: true,
};

pub(super) const ARITHMETIC: Difference = Difference {
    languages: &[&JAVA],
    site: |editor, node, _| {
        let (left, right) = node.sides().filter(|_| node.is(Kind::Binary))?;
        let is_amount = |side: Node<'_>| editor.sort(side) == Sort::Integer && !side.kind().is_literal();
        let may_overflow = match node.sign() {
            "*" => !left.is_binary(&["*"]),
            "+" | "-" => !left.is_binary(&["*", "+", "-"]) && is_amount(left) && is_amount(right),
            "<<" => left.is(Kind::Number),
            _ => false,
        };
        let is_narrow = !is_wide(editor, left) && (node.sign() == "<<" || !is_wide(editor, right));
        let is_kept = || takes_long(editor, node, &|declaration| is_widenable(editor, declaration));
        (may_overflow && is_narrow && is_kept()).then(|| format!("{} is done in 64 bits", named(node, node.text())))
    },
    changes: in_64_bits,
    remedy: Some(in_64_bits),
    prelude: |_| None,
    changes_types: false,
};

fn in_64_bits<'t>(editor: &Editor<'t>, node: Node<'t>, all: &[Node<'t>]) -> Vec<Change> {
    let change = match node.sides() {
        Some((left, _)) if left.integer().is_some() => insertion(left.end(), "L"),
        _ => insertion(node.start(), "1L * "),
    };
    Vec::from_iter(takes_long(editor, node, &|declaration| all.contains(&declaration)).then_some(change))
}

fn has_wide_type(written: Node<'_>) -> bool {
    matches!(written.text().trim_end_matches(['[', ']', ' ']), "long" | "double")
}

fn is_wide<'t>(editor: &Editor<'t>, value: Node<'t>) -> bool {
    match value.kind() {
        Kind::Number => value.text().ends_with(['l', 'L']) || editor.sort(value) == Sort::Real,
        Kind::Cast => value.child(Role::Type).is_some_and(has_wide_type),
        Kind::Parens | Kind::Binary | Kind::Unary => value.children().any(|part| is_wide(editor, part)),
        _ => editor.names.lookup(value.base()).and_then(|variable| variable.declared).is_some_and(has_wide_type),
    }
}

fn declared_in<'t>(editor: &Editor<'t>, declaration: Node<'t>) -> impl Iterator<Item = Variable<'t>> {
    let is_own = move |own: &Variable<'t>| own.declared.and_then(Node::parent) == Some(declaration);
    editor.names.variables.iter().copied().filter(is_own)
}

/// The names that stand for a variable, and not for a namesake or a method.
fn uses<'t>(editor: &Editor<'t>, variable: Variable<'t>) -> impl Iterator<Item = Node<'t>> {
    let is_own = move |name: &Node<'t>| editor.names.lookup(*name).is_some_and(|own| own.name == variable.name);
    variable.uses().filter(|name| name.role() != Role::Name).filter(is_own)
}

/// How many indices it takes to get a number.
fn rank(variable: Variable<'_>) -> usize {
    let declarator = variable.name.parent().map_or("", |own| own.text().split('=').next().unwrap_or_default());
    declarator.matches('[').count() + variable.declared.map_or(0, |written| written.text().matches('[').count())
}

fn is_number<'t>(name: Node<'t>, variable: Variable<'t>) -> bool {
    name.upwards().take_while(|outer| outer.base() == name).count() == rank(variable) + 1
}

/// The `int` of the `new int[n]` that is the whole of `value`.
fn new_array(value: Node<'_>) -> Option<Node<'_>> {
    value.child(Role::Type).filter(|written| written.text() == "int" && value.text().starts_with("new"))
}

/// The value that is assigned to the whole of an array here.
fn assigned(name: Node<'_>) -> Option<Node<'_>> {
    name.parent().filter(|set| set.is(Kind::Assign) && name.role() == Role::Left)?.child(Role::Right)
}

/// A local or static `int`, or an array of them that nothing else gets to see.
fn is_widenable<'t>(editor: &Editor<'t>, declaration: Node<'t>) -> bool {
    let is_int = |written: Node<'_>| written.text().trim_end_matches(['[', ']', ' ']) == "int";
    let is_static = || declaration.children().next().is_some_and(|words| words.text().contains("static"));
    let is_plain = |variable: Variable<'t>, name: Node<'t>| {
        let whole = name.with_indices();
        let outer = whole.parent().unwrap_or(whole);
        // Random generators and hashes shift bits out on purpose.
        let is_shifted = outer.is(Kind::Assign) && outer.sign().contains(['<', '>', '^']);
        (is_number(name, variable) && !is_shifted)
            || outer.text().ends_with(".length")
            || assigned(name).and_then(new_array).is_some()
            || whole
                .call_around()
                .is_some_and(|call| call.text().starts_with("Arrays.") && call.calls(&["sort", "fill"]))
    };
    declaration.is(Kind::Declaration)
        && declaration.child(Role::Type).is_some_and(is_int)
        && (declaration.is_in_sequence() || is_static())
        && declared_in(editor, declaration).all(|variable| {
            (rank(variable) == 0 || variable.value.is_none_or(|value| new_array(value).is_some()))
                && uses(editor, variable).all(|name| is_plain(variable, name))
        })
}

fn widened<'t>(editor: &Editor<'t>, declaration: Node<'t>, all: &[Node<'t>]) -> Vec<Change> {
    let long = |written: Node<'t>| Change::new(written.start()..written.start() + "int".len(), "long");
    let mut changes = Vec::from_iter(declaration.child(Role::Type).map(long));
    for variable in declared_in(editor, declaration) {
        let values = variable.value.into_iter().chain(uses(editor, variable).filter_map(assigned));
        changes.extend(values.filter_map(new_array).map(long));
        for number in uses(editor, variable).filter(|name| is_number(*name, variable)).map(Node::with_indices) {
            let value = number.parent().filter(|_| number.is_target()).unwrap_or(number);
            if !takes_long(editor, value, &|declaration| all.contains(&declaration)) {
                changes.extend(if value.is(Kind::Assign) { wrapped(value, "(int) (", ")") } else { cast(value) });
            }
        }
    }
    changes
}

fn cast(value: Node<'_>) -> Vec<Change> {
    vec![insertion(value.start(), "(int) ")]
}

/// Whether a `long` means the same as an `int` in the place of `value`. `is_widened` is asked about declarations.
pub(super) fn takes_long<'t>(editor: &Editor<'t>, value: Node<'t>, is_widened: &dyn Fn(Node<'t>) -> bool) -> bool {
    let Some(outer) = value.parent() else { return false };
    let passes_on = |outer| takes_long(editor, outer, is_widened);
    let holds_long = |name: Node<'t>| {
        let written = editor.names.lookup(name.base()).and_then(|variable| variable.declared);
        written.is_some_and(|written| has_wide_type(written) || written.parent().is_some_and(is_widened))
    };
    match (outer.kind(), outer.parent().filter(|_| outer.is(Kind::Arguments))) {
        (Kind::Simple | Kind::For, _) => true,
        (Kind::Cast, _) => {
            outer.child(Role::Type).is_some_and(|written| written.text().starts_with(char::is_lowercase))
        }
        (Kind::Parens | Kind::Choice, _) => passes_on(outer),
        (Kind::Unary, _) => outer.sign() != "~" && passes_on(outer),
        (Kind::Binary, _) if outer.is_binary(&ARITHMETIC_SIGNS) => editor.sort(outer) == Sort::Text || passes_on(outer),
        (Kind::Binary, _) => outer.is_binary(&COMPARISONS),
        (Kind::Assign, _) => {
            ["+=", "-=", "*=", "/=", "%="].contains(&outer.sign()) || outer.child(Role::Left).is_some_and(holds_long)
        }
        (Kind::Declarator, _) => outer.defined_name().is_some_and(holds_long),
        (Kind::Return, _) => {
            let function = outer.upwards().find(|own| own.is(Kind::Function) || own.is(Kind::Lambda));
            function.and_then(|own| own.child(Role::Type)).is_some_and(has_wide_type)
        }
        (_, Some(call)) if call.text().starts_with("Math.") && call.calls(&["max", "min", "abs"]) => passes_on(call),
        (_, Some(call)) if call.text().starts_with("Arrays.fill") => {
            matches!(call.arguments()[..], [array, last] if last == value && holds_long(array))
        }
        (_, Some(call)) => call.receiver().is_some() && call.calls(&["print", "println", "append"]),
        _ => false,
    }
}
