//! A type that is too narrow, and a variable that is never set.

use super::texts::conversions;
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::hints::Symptom;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::{Sort, Variable};
use crate::explain::edit::node::Node;

/// The wider type for a narrow one, as the program would write it.
fn wider<'t>(editor: &Editor<'t>, written: &str) -> Option<&'t str> {
    let long = editor.names.own_name_for(editor.words.long.0);
    match written {
        "int" | "short" => Some(long),
        "long" | "long int" | "unsigned" | "unsigned int" if !editor.syntax.is_strict => Some(long),
        "Integer" => Some("Long"),
        "float" => Some("double"),
        "double" if !editor.syntax.is_strict => Some("long double"),
        _ => None,
    }
}

/// What has to change along with the type of a variable: how it is read, printed and made.
pub(in crate::explain::edit) fn along_with<'t>(editor: &Editor<'t>, variable: Variable<'t>) -> Vec<Change> {
    let mut changes = Vec::new();
    let set_to = variable.uses().filter_map(|name| {
        let whole = name.with_indices();
        whole.parent().filter(|set| set.is(Kind::Assign) && whole.is_target())?.child(Role::Right)
    });
    for part in variable.value.into_iter().chain(set_to).flat_map(Node::walk).filter(|_| editor.syntax.is_strict) {
        let is_made = part.role() == Role::Type && part.text() == "int";
        let new = match part.text() {
            "int" if is_made => "long",
            "nextInt" => "nextLong",
            "parseInt" => "parseLong",
            "ni" => "nl",
            "Integer" => "Long",
            _ => continue,
        };
        changes.extend(matches!(part.kind(), Kind::Name | Kind::Type).then(|| Change::new(part.range(), new)));
    }
    for name in variable.uses().filter(|_| editor.syntax.is_native) {
        let mut within = name.upwards().take_while(|outer| outer.role() != Role::Index);
        let Some(argument) = within.find(|outer| outer.call_around().is_some()) else { continue };
        let Some(call) = argument.call_around().filter(|call| call.calls(&["scanf", "printf"])) else { continue };
        let arguments = call.arguments();
        let place = arguments.iter().position(|other| *other == argument).and_then(|place| place.checked_sub(1));
        let Some((range, old)) = place.and_then(|place| conversions(arguments[0]).into_iter().nth(place)) else {
            continue;
        };
        let width = old.trim_end_matches(char::is_alphabetic);
        let is_long = variable.declared.is_some_and(|written| written.text() == "double");
        match old.chars().next_back() {
            Some('d' | 'i' | 'u') if !old.contains("I64") => changes.push(Change::new(range, format!("{width}lld"))),
            Some('f') => changes.push(Change::new(range, format!("{width}{}f", if is_long { "L" } else { "l" }))),
            _ => {}
        }
    }
    changes
}

/// The changes that widen `types`, which are written in declarations.
fn widening<'t>(editor: &Editor<'t>, types: &[Node<'t>]) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for &written in types {
        changes.extend(wider(editor, written.text()).map(|wide| Change::new(written.range(), wide)));
        let is_declared = |variable: &&Variable<'t>| variable.declared.is_some_and(|whole| whole.holds(written));
        for variable in editor.names.variables.iter().filter(is_declared) {
            changes.extend(along_with(editor, *variable));
        }
    }
    changes.sort_by_key(|change| change.range.start);
    changes.dedup_by(|one, other| one.range == other.range);
    changes
}

/// Whether it is a type that a variable, a parameter or a function other than `main` is declared with.
fn is_declared_type(node: Node<'_>) -> bool {
    if !node.is(Kind::Type) {
        return false;
    }
    // It may stand deep in another, as in `vector<pair<int, int>>`.
    let within =
        node.upwards().take_while(|outer| !outer.is_statement() && !outer.is_value() && !outer.is(Kind::Function));
    let within = within.take_while(|outer| !matches!(outer.kind(), Kind::Declaration | Kind::Parameter | Kind::Alias));
    let owner = within.filter(|outer| outer.role() == Role::Type).last().and_then(Node::parent);
    let in_main_head = node.function().is_some_and(|function| {
        let is_main = function.defined_name().is_some_and(|name| name.text() == "main");
        is_main && !function.child(Role::Body).is_some_and(|body| body.holds(node))
    });
    !in_main_head
        && owner.is_some_and(|owner| {
            matches!(owner.kind(), Kind::Declaration | Kind::Parameter | Kind::Function | Kind::ForEach | Kind::Alias)
        })
}

fn overflow_weight(editor: &Editor<'_>) -> f32 {
    if editor.hints.has_large_numbers() || editor.hints.overflows { 3.0 } else { 0.4 }
}

pub(super) fn widen<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if !is_declared_type(node) || wider(editor, node.text()).is_none() {
        return;
    }
    let is_counter = node.parent().is_some_and(|declaration| declaration.role() == Role::Start);
    let weight = overflow_weight(editor) * if is_counter { 0.2 } else { 1.0 };
    editor.propose(node, widening(editor, &[node]), weight);
}

/// The slip itself, for a right program: a variable of C or C++ that is too narrow for its values.
pub(super) fn narrow<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if editor.hints.symptom != Symptom::None || !is_declared_type(node) {
        return;
    }
    let is_long = [editor.names.own_name_for("long long"), "long long", "long long int", "long", "int64_t"]
        .contains(&node.text());
    // `scanf` would write past the end of the narrower one.
    let mut declared =
        editor.names.variables.iter().filter(|variable| variable.declared.is_some_and(|whole| whole.holds(node)));
    if is_long && declared.all(|variable| along_with(editor, *variable).is_empty()) {
        editor.rewrite(node, "int", 1.0);
    }
}

/// Every `int` at once. Java has no arrays with `long` indices, so there the counters and sizes stay.
pub(super) fn widen_all<'t>(editor: &mut Editor<'t>, root: Node<'t>) {
    if root.parent().is_some() {
        return;
    }
    let is_narrow = |node: &Node<'_>| is_declared_type(*node) && matches!(node.text(), "int" | "long int" | "float");
    let mut types: Vec<Node<'_>> = editor.tree.root().walk().filter(is_narrow).collect();
    types.retain(|written| {
        let mut declared = editor
            .names
            .variables
            .iter()
            .filter(|variable| variable.declared.is_some_and(|whole| whole.holds(*written)));
        let is_index = |name: Node<'_>| {
            let outer = name.upwards().take_while(|outer| outer.base() == name || outer.is(Kind::Binary)).last();
            outer.is_some_and(|outer| outer.role() == Role::Index || outer.parent_is(Kind::Size))
        };
        let in_main =
            written.function().and_then(Node::defined_name).is_some_and(|name| matches!(name.text(), "main" | "solve"));
        let is_counter = written.parent().is_some_and(|declaration| declaration.role() == Role::Start);
        !is_counter
            && (!editor.syntax.is_strict || (in_main && !declared.any(|variable| variable.uses().any(is_index))))
    });
    if let [first, _, ..] = types[..] {
        editor.propose(first, widening(editor, &types), overflow_weight(editor));
    }
}

/// A product that overflows, or a quotient that is cut off, before it is stored in a wider type.
pub(super) fn widen_arithmetic<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some((left, _)) = node.sides().filter(|_| node.is(Kind::Binary)) else { return };
    if node.is_stream() || left.is(Kind::Binary) || !matches!(editor.sort(node), Sort::Integer | Sort::Unknown) {
        return;
    }
    let cast = |to: &str| Code::cast(to, left);
    let long = match left.integer() {
        Some(value) => Code::atom(format!("{value}{}", editor.words.long.1)),
        None => cast(wider(editor, "int").unwrap_or("long")),
    };
    match node.sign() {
        "*" | "<<" => editor.replace(left, long, overflow_weight(editor)),
        "+" | "-" => editor.replace(left, long, overflow_weight(editor) * 0.1),
        "/" => editor.replace(left, cast("double"), 0.5),
        _ => {}
    }
}

/// A local variable of C or C++ that is read before it is set.
pub(super) fn initialise<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_local = node.function().is_some() && node.parent_is(Kind::Declaration);
    if !is_local || node.role() != Role::Declarator {
        return;
    }
    let Some(variable) = node.defined_name().and_then(|name| editor.names.lookup(name)) else { return };
    let is_read_first = variable
        .uses()
        .next()
        .is_some_and(|name| name.statement().is_some_and(|first| first.walk().any(Node::is_reading)));
    let values: &[(&str, f32)] = match node.kind() {
        Kind::Name if variable.sort.may_be_number() && !is_read_first => &[("0", 1.0), ("1", 0.25), ("-1", 0.1)],
        Kind::Name if variable.sort == Sort::Boolean => &[("false", 1.0), ("true", 0.5)],
        Kind::ArrayDeclarator => &[("{0}", 0.8)],
        _ => &[],
    };
    for (value, weight) in values {
        editor.rewrite(node, editor.assignment(node.text(), "=", value).trim_end_matches(';'), *weight);
    }
}
