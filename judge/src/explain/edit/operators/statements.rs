//! A statement too many, and one that is missing.

use super::numbers::constant;
use super::variables::near;
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::hints::Symptom;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

/// Whether it is a statement that does nothing but print, such as a loop of prints.
fn only_prints(statement: Node<'_>) -> bool {
    let mut simple = statement.walk().filter(|inner| inner.is(Kind::Simple) || inner.kind().is_jump()).peekable();
    simple.peek().is_some() && simple.all(|inner| inner.children().next().is_some_and(Node::is_printing))
}

pub(super) fn delete<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_branch = matches!(node.kind(), Kind::Else | Kind::ElseIf);
    if is_branch {
        editor.rewrite(node, "", 0.3);
    }
    let is_removable = node.is_statement() && !matches!(node.kind(), Kind::Block | Kind::Declaration);
    if !is_removable || node.enclosing(Kind::Macro).is_some() || (editor.syntax.is_strict && ends_function(node)) {
        return;
    }
    let is_long = editor.hints.printed.len() > editor.hints.expected.len();
    let weight = match node.kind() {
        _ if node.text().starts_with("freopen") || node.text().starts_with("sys.stdin = open") => 10.0,
        _ if only_prints(node) && is_long => 6.0,
        Kind::Simple if node.walk().any(Node::is_reading) => 0.1,
        Kind::Break | Kind::Continue => 1.2,
        Kind::Simple | Kind::If => 0.7,
        _ => 0.25,
    };
    editor.propose(node, vec![editor.removal(node)], weight);

    // An `if` whose body should always run.
    let body = node.child(Role::Body).filter(|_| node.is(Kind::If) && node.child(Role::Alternative).is_none());
    if let Some(body) = body {
        let inner: Vec<Node<'t>> = if body.is(Kind::Block) { body.children().collect() } else { vec![body] };
        match inner[..] {
            [only] if !only.text().contains('\n') && !only.kind().is_jump() => editor.rewrite(node, only.text(), 0.4),
            _ => node.condition().into_iter().for_each(|test| editor.rewrite(test, editor.words.always, 0.2)),
        }
    }
}

/// Whether a function that returns a value may end in it, so that Java will not do without it.
fn ends_function(statement: Node<'_>) -> bool {
    let gives_value = statement.walk().any(|inner| inner.is(Kind::Return) && inner.children().next().is_some());
    let mut within = statement.upwards().take_while(|outer| !matches!(outer.kind(), Kind::Function | Kind::Lambda));
    gives_value && within.all(|outer| !outer.is_in_sequence() || outer.next_sibling().is_none())
}

/// Prints that were left in for debugging, all taken out at once.
pub(super) fn delete_debugging<'t>(editor: &mut Editor<'t>, root: Node<'t>) {
    if root.parent().is_some() || editor.hints.printed.len() <= editor.hints.expected.len() {
        return;
    }
    let is_print = |statement: &Node<'_>| statement.is(Kind::Simple) && only_prints(*statement);
    let prints: Vec<Node<'_>> = editor.tree.root().walk().filter(is_print).take(8).collect();
    for (first, &print) in prints.iter().enumerate() {
        for last in first + 1..prints.len() {
            let all = prints[first..=last].iter().map(|print| editor.removal(*print)).collect();
            editor.propose(print, all, 1.0);
        }
    }
}

/// What ends the program or the function that `place` is in.
fn way_out(editor: &Editor<'_>, place: Node<'_>) -> Option<&'static str> {
    let Some(function) = place.function() else { return (!editor.syntax.is_typed).then_some("exit()") };
    match (function.child(Role::Type).map(Node::text), function.defined_name().map(Node::text)) {
        _ if !editor.syntax.is_typed => Some("return"),
        (Some("void"), _) => Some("return;"),
        (_, Some("main")) => Some("return 0;"),
        _ => None,
    }
}

fn jumps(editor: &Editor<'_>, place: Node<'_>) -> Vec<String> {
    let in_loop = ["break", "continue"].into_iter().filter(|_| place.loops().next().is_some());
    in_loop.map(|jump| editor.statement(jump)).chain(way_out(editor, place).map(String::from)).collect()
}

pub(super) fn other_jump<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let exits = node.is(Kind::Simple) && node.children().next().is_some_and(|call| call.calls(&["exit", "quit"]));
    let is_bare =
        node.kind().is_jump() && (node.children().next().is_none() || way_out(editor, node) == Some(node.text()));
    if exits || is_bare || node.text() == "pass" && node.is_statement() {
        for jump in jumps(editor, node) {
            editor.rewrite(node, jump, 1.0);
        }
    }
}

/// A branch that should end the loop or the program.
pub(super) fn add_jump<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_last = (node.is_in_sequence() && node.next_sibling().is_none()) || node.is_lone_body();
    if !is_last || !node.is(Kind::Simple) {
        return;
    }
    let owner = node.upwards().skip(1).find(|owner| !owner.is(Kind::Block));
    if node.parent_is(Kind::Case) {
        editor.propose(node, vec![editor.after(node, "break;")], 2.0);
    } else if owner.is_some_and(|owner| matches!(owner.kind(), Kind::If | Kind::ElseIf | Kind::Else)) {
        for jump in jumps(editor, node) {
            let is_likely = only_prints(node) != jump.starts_with(['b', 'c']);
            editor.propose(node, vec![editor.after(node, &jump)], if is_likely { 0.6 } else { 0.15 });
        }
    }
}

/// A variable that keeps its value from one round of a loop, or one test's call, to the next; or a step that a branch lacks.
pub(super) fn add_reset<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_called_in_loop = |function: &Node<'t>| {
        let mut calls = function.defined_name().into_iter().flat_map(|name| editor.tree.named(name.text()));
        editor.syntax.is_typed && calls.any(|call| !function.holds(call) && call.loops().next().is_some())
    };
    let around = node.is_in_sequence().then(|| node.loops().next().or(node.function().filter(is_called_in_loop)));
    let Some(around) = around.flatten() else { return };
    let (is_first, is_last) = (node.previous_sibling().is_none(), node.next_sibling().is_none());
    let starts_round = is_first && node.parent().and_then(Node::parent) == Some(around);
    let ends_branch =
        is_last && around.kind().is_loop() && !node.kind().is_jump() && (node.is(Kind::Simple) || node.starts_line());
    if !starts_round && !ends_branch && !node.kind().is_loop() {
        return;
    }
    let visible = editor.names.visible(node);
    let mut statements: Vec<(String, f32)> = Vec::new();
    for variable in visible.iter().filter(|variable| !around.holds(variable.name)) {
        // A container is often filled in passing, as in `if (seen.insert(x).second)`.
        let is_filled = |name: Node<'t>| {
            let is_receiver = |call: Node<'t>| call.receiver() == Some(name) && call.calls(&["insert", "add", "put"]);
            variable.sort == Sort::Collection
                && (name.with_indices().is_target() || name.upwards().take(3).any(is_receiver))
        };
        if !variable.uses().any(|name| around.holds(name) && (name.is_changed() || is_filled(name))) {
            continue;
        }
        let name = variable.name.text();
        let start = variable.value.filter(|value| constant(*value).is_some() || value.kind().is_literal());
        match variable.sort {
            Sort::Collection if !editor.syntax.is_typed => {
                let fresh = variable.value.filter(|value| !value.walk().any(Node::is_reading));
                statements.extend(fresh.map(|value| (editor.assignment(name, "=", value.text()), 0.5)));
            }
            Sort::Collection if variable.declared.is_some_and(|written| written.text().contains('<')) => {
                statements.push((format!("{name}.clear();"), 0.7));
            }
            Sort::Collection => statements.push(((editor.words.zero)(name), 0.5)),
            Sort::Object => {}
            sort => {
                statements.extend(start.map(|value| (editor.assignment(name, "=", value.text()), 1.0)));
                if sort.may_be_number() {
                    statements.push((editor.assignment(name, "=", "0"), 0.7));
                    statements.extend([(editor.assignment(name, "+=", "1"), 0.25)].into_iter().filter(|_| ends_branch));
                }
            }
        }
    }
    // What the other branches of the loop do.
    let is_step =
        |other: &Node<'t>| other.is(Kind::Simple) && other.parent() != node.parent() && !other.text().contains('\n');
    let steps = around.walk().filter(is_step).filter(|step| ends_branch && !step.walk().any(Node::is_reading));
    let is_in_scope = |step: &Node<'t>| {
        let mut variables = step.walk().filter_map(|name| editor.names.lookup(name));
        variables.all(|used| visible.iter().any(|variable| variable.name == used.name))
    };
    statements.extend(steps.filter(is_in_scope).take(6).map(|step| (step.text().to_owned(), 0.25)));

    for (statement, weight) in statements {
        if starts_round || node.kind().is_loop() {
            editor.propose(node, vec![editor.before(node, &statement)], weight);
        }
        if ends_branch {
            editor.propose(node, vec![editor.after(node, &statement)], 0.5 * weight);
        }
    }
}

/// A list that is used as if it were sorted.
pub(super) fn add_sort<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if !node.is_in_sequence() || node.loops().count() > 1 {
        return;
    }
    for list in near(editor, node, |sort| sort == Sort::Collection) {
        let is_named = |statement: Node<'t>| statement.walk().any(|name| name.text() == list.name.text());
        let earlier = node.parent().into_iter().flat_map(Node::children).take_while(|other| *other != node);
        let fills = |statement: Node<'t>| {
            statement.holds(list.name)
                || statement.walk().any(|part| part.is_reading() || part.calls(&["append", "add", "push_back"]))
        };
        if !is_named(node) || !earlier.filter(|other| is_named(*other)).last().is_some_and(fills) {
            continue;
        }
        let (name, is_generic) = (list.name.text(), list.declared.is_some_and(|written| written.text().contains('<')));
        if let Some(sort) = (editor.words.sort)(editor, name, is_generic) {
            editor.propose(node, vec![editor.before(node, &sort)], 1.0);
        }
    }
}

/// C's `main` that ends with whatever status happens to be there.
pub(super) fn add_return<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_main = node.is(Kind::Function) && node.defined_name().is_some_and(|name| name.text() == "main");
    if !is_main || editor.hints.symptom != Symptom::Crash {
        return;
    }
    let last = node.child(Role::Body).and_then(|body| body.children().last());
    if let Some(last) = last.filter(|last| !last.is(Kind::Return)) {
        let as_int = node.child(Role::Type).map(|written| Change::new(written.range(), "int"));
        editor.propose(last, as_int.into_iter().chain([editor.after(last, "return 0;")]).collect(), 1.0);
    }
}

/// The `;` in `for (…);`, which leaves the next statement out of the loop.
pub(super) fn drop_semicolon<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let body = node.child(Role::Body).filter(|body| body.text() == ";" && body.end() == node.end());
    if let Some((body, next)) = body.zip(node.next_sibling()) {
        // The change reaches over the next statement, as the two become one.
        let rest = &editor.tree.text()[body.end()..next.end()];
        editor.propose(node, vec![Change::new(body.start()..next.end(), rest)], 1.0);
    }
}
