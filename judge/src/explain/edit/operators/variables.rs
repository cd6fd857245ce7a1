//! One variable or term in the place of another.

use super::numbers::{constant, is_size, number};
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::expression::{ATOM, COMPARISONS};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::{Sort, Variable};
use crate::explain::edit::node::Node;

/// How many variables are tried in one place.
const CANDIDATES: usize = 14;

/// Names that come in sets, of which people take the wrong one.
const FAMILIES: [&[&str]; 10] = [
    &["i", "j", "k"],
    &["n", "m", "k", "q"],
    &["h", "w", "n"],
    &["x", "y", "z"],
    &["a", "b", "c", "d"],
    &["l", "r", "m", "mid"],
    &["u", "v"],
    &["s", "t"],
    &["r", "c"],
    &["left", "right", "lo", "hi", "low", "high", "ok", "ng", "mid"],
];

fn are_alike(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    let differences = one.chars().zip(other.chars()).filter(|(one, other)| one != other).count();
    FAMILIES.iter().any(|family| family.contains(&one.as_str()) && family.contains(&other.as_str()))
        || differences == 0
        || (one.len() == other.len() && one.len() > 1 && differences == 1)
}

/// How many lines from `place` the nearest use of a variable is.
fn distance<'t>(variable: Variable<'t>, place: Node<'t>) -> usize {
    variable.uses().chain([variable.name]).map(|name| name.line().abs_diff(place.line())).min().unwrap_or(0)
}

/// The variables that could stand at `place`, those that are used nearest to it first.
pub(super) fn near<'t>(editor: &Editor<'t>, place: Node<'t>, fits: impl Fn(Sort) -> bool) -> Vec<Variable<'t>> {
    let mut variables = editor.names.visible(place);
    variables.retain(|variable| fits(variable.sort) && variable.name.text() != place.text());
    // Java does not let a variable be read where it may not have been set.
    variables.retain(|variable| {
        let is_local = variable.name.function().is_some() && variable.name.enclosing(Kind::Declaration).is_some();
        let is_set = || variable.uses().any(|name| name.is_target() && name.end() < place.start());
        !editor.syntax.is_strict || !is_local || variable.value.is_some() || is_set()
    });
    variables.sort_by_cached_key(|variable| distance(*variable, place));
    variables.truncate(CANDIDATES);
    variables
}

fn depth(variable: Variable<'_>) -> usize {
    let indices = |name: Node<'_>| name.upwards().take_while(|node| node.base() == name).count();
    variable.uses().map(indices).max().unwrap_or(1)
}

pub(super) fn other_variable<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_use = node.is_value() || (node.is_target() && !node.parent_is(Kind::ForEach));
    if !node.is(Kind::Name) || !is_use {
        return;
    }
    let Some(own) = editor.names.lookup(node) else {
        // A name that is not there was mistyped.
        let is_typo = !editor.syntax.is_typed && node.role() != Role::Operand;
        for other in
            near(editor, node, |_| is_typo).into_iter().filter(|other| are_alike(other.name.text(), node.text()))
        {
            editor.rewrite(node, other.name.text(), 0.5);
        }
        return;
    };
    if own.name == node || (own.sort == Sort::Object && !editor.syntax.is_typed) {
        return;
    }
    let type_of = |variable: Variable<'t>| variable.declared.map(Node::text);
    for (rank, other) in near(editor, node, |sort| sort.goes_with(own.sort)).into_iter().enumerate() {
        let is_same_type = type_of(other) == type_of(own);
        let is_compound = matches!(own.sort, Sort::Collection | Sort::Object);
        if is_compound && editor.syntax.is_typed && (!is_same_type || depth(other) != depth(own)) {
            continue;
        }
        let factors = [
            (are_alike(own.name.text(), other.name.text()), 3.0),
            (other.uses().all(Node::is_target), 4.0),
            (!is_same_type || other.sort != own.sort, 0.6),
            (node.is_target(), 0.5),
        ];
        let likeness: f32 = factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        editor.rewrite(node, other.name.text(), 0.35 * likeness / (1.0 + 0.15 * rank as f32));
        if rank < 4 && node.role() == Role::Index && own.sort.may_be_number() {
            for sign in ["-", "+"] {
                editor.replace(node, editor.binary(other.name, sign, "1"), 0.025 * likeness);
            }
        }
    }
    if node.is_value() && own.sort.may_be_number() {
        editor.rewrite(node, "0", 0.1);
        editor.rewrite(node, "1", 0.1);
        editor.rewrite(node, "2", 0.03);
        for &bound in editor.hints.bounds.iter().filter(|&&bound| bound > 2 && bound <= 1_000_000).take(3) {
            let is_limit = node.parent().is_some_and(|parent| parent.is_binary(&COMPARISONS))
                || node.call_around().is_some_and(|call| call.calls(&["range"]));
            if is_limit || is_size(node) {
                editor.replace(node, number(editor, bound + 1), 0.1);
            }
        }
        for answer in editor.hints.missing_numbers().into_iter().filter(|_| node.is_printed()) {
            editor.replace(node, number(editor, answer), 0.3);
        }
    }
}

/// A number that holds only for the sample, where a variable belongs.
pub(super) fn variable_for_number<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some(value) = node.integer().filter(|_| node.role() != Role::Size) else { return };
    let weight = if value > 2 { 0.35 } else { 0.15 };
    for (rank, other) in near(editor, node, Sort::may_be_number).into_iter().enumerate() {
        editor.rewrite(node, other.name.text(), weight / (1.0 + 0.2 * rank as f32));
    }
}

/// The numeric terms such as `a[i]` or `len(s)` that the program has elsewhere, and that could stand at `place`.
pub(super) fn terms_near<'t>(editor: &Editor<'t>, place: Node<'t>) -> Vec<Node<'t>> {
    let visible = editor.names.visible(place);
    let is_usable = |term: Node<'t>| {
        let mut names = term.walk().filter(|name| name.is(Kind::Name) && editor.names.lookup(*name).is_some());
        names.all(|name| visible.iter().any(|variable| variable.name.text() == name.text()))
    };
    let is_term = |term: &Node<'t>| {
        let is_whole = term.role() != Role::Operand && term.text().len() <= 24 && term.text() != place.text();
        let is_size = term.calls(&["len", "size", "length", "strlen"]) || term.text().ends_with(".length");
        is_whole && (is_size || (term.is(Kind::Index) && editor.sort(*term).may_be_number()))
    };
    let mut terms: Vec<Node<'t>> = place.function().unwrap_or(editor.tree.root()).walk().filter(is_term).collect();
    terms.sort_by_key(|term| term.line().abs_diff(place.line()));
    let mut kept: Vec<Node<'t>> = Vec::new();
    for term in terms.into_iter().take(40) {
        if kept.len() < 6 && kept.iter().all(|other| other.text() != term.text()) && is_usable(term) {
            kept.push(term);
        }
    }
    kept
}

pub(super) fn other_term<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_operand = node.role() == Role::Operand && node.room() == ATOM;
    if !node.is_value() || is_operand || !editor.sort(node).may_be_number() || node.role() == Role::Size {
        return;
    }
    let is_plain = matches!(node.kind(), Kind::Name | Kind::Number);
    let is_term = matches!(node.kind(), Kind::Index | Kind::Call | Kind::Member) && !node.walk().any(Node::is_reading);
    if is_plain || is_term {
        for term in terms_near(editor, node) {
            editor.replace(node, term, if is_term { 0.1 } else { 0.05 });
        }
    }
    if is_term || (node.is(Kind::Binary) && constant(node).is_none()) {
        for other in near(editor, node, Sort::may_be_number).into_iter().take(8) {
            editor.replace(node, other.name, if is_term { 0.1 } else { 0.04 });
        }
        editor.replace(node, "0", 0.06);
        editor.replace(node, "1", 0.06);
    }
}

/// An index where its element belongs, and a collection's size in the place of a variable.
pub(super) fn other_element<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if !node.is(Kind::Name) || !node.is_value() || !matches!(editor.sort(node), Sort::Integer | Sort::Unknown) {
        return;
    }
    let is_sequence = |sort: Sort| sort == Sort::Collection || (sort == Sort::Text && !editor.syntax.is_typed);
    for list in near(editor, node, is_sequence).into_iter().take(4) {
        let name = list.name.text();
        if list.uses().any(|used| used.parent_is(Kind::Index)) {
            editor.replace(node, Code::atom(format!("{name}[{}]", node.text())), 0.04);
        }
        if !editor.syntax.is_typed {
            editor.replace(node, editor.call("len", &[name]), 0.05);
        }
    }
}
