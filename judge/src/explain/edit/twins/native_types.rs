//! The narrow types of C and C++. Overflow is for the checked build; these also lose digits with no undefined behaviour.

use super::{Difference, insertion, named};
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::languages::{C, CPP};
use crate::explain::edit::names::Variable;
use crate::explain::edit::node::Node;
use crate::explain::edit::operators::along_with;
use crate::explain::edit::tree::Tree;

pub(super) const TYPE: Difference = Difference {
    languages: &[&C, &CPP],
    site: |editor, node, _| {
        let wide = wider(node).filter(|_| !is_fixed(node) && can_widen(editor.tree))?;
        let name = declared_by(editor, node).next().map_or(node.text(), |variable| variable.name.text());
        Some(format!("{} is {}", named(node, name), if wide == "double" { "a `double`" } else { "64-bit" }))
    },
    changes: widened,
    remedy: Some(widened),
    prelude: mixed_extremes,
    changes_types: true,
};

/// `accumulate` adds in the type of its last argument.
pub(super) const TOTAL: Difference = Difference {
    languages: &[&CPP],
    site: |_, node, _| {
        let call = node.call_around().filter(|call| call.calls(&["accumulate", "reduce", "inner_product"]))?;
        let is_narrow = node.is(Kind::Number) && node.text().bytes().all(|digit| digit.is_ascii_digit());
        is_narrow.then(|| format!("{} adds in 64 bits", named(call, call.callee().map_or("", Node::text))))
    },
    changes: long_literal,
    remedy: Some(long_literal),
    prelude: |_| None,
    changes_types: false,
};

fn long_literal<'t>(_: &Editor<'t>, node: Node<'t>, _: &[Node<'t>]) -> Vec<Change> {
    vec![insertion(node.end(), "LL")]
}

fn wider(node: Node<'_>) -> Option<&'static str> {
    match node.text() {
        _ if !node.is(Kind::Type) && !node.is(Kind::Name) => None,
        "int" | "short" | "short int" | "int32_t" => Some("long long"),
        "float" => Some("double"),
        _ => None,
    }
}

/// Whether the language wants just this type here.
fn is_fixed(written: Node<'_>) -> bool {
    let (before, after) = (&written.tree.text()[..written.start()], &written.tree.text()[written.end()..]);
    let is_in_head = |function: Node<'_>| {
        function.defined_name().is_some_and(|name| name.text() == "main")
            && !function.child(Role::Body).is_some_and(|body| body.holds(written))
    };
    written.function().is_some_and(is_in_head)
        || written.role() == Role::Name
        || after.trim_start().starts_with('(')
        || ["numeric_limits<", "++(", "--("].iter().any(|start| before.ends_with(start))
}

/// Whether nothing in the source counts on the bytes of an `int`, as `memset(d, 0x3f, sizeof d)` does.
pub(super) fn can_widen(tree: &Tree) -> bool {
    tree.named("memset").filter_map(|name| name.parent()).all(|call| match call.arguments()[..] {
        [_, byte, size] => matches!(byte.text(), "0" | "-1" | "false" | "'\\0'") && size.text().contains("sizeof"),
        _ => true,
    })
}

fn declared_by<'t>(editor: &Editor<'t>, written: Node<'t>) -> impl Iterator<Item = Variable<'t>> {
    editor.names.variables.iter().copied().filter(move |own| own.declared.is_some_and(|whole| whole.holds(written)))
}

fn widened<'t>(editor: &Editor<'t>, written: Node<'t>, _: &[Node<'t>]) -> Vec<Change> {
    let formats = declared_by(editor, written).flat_map(|variable| {
        // A member is named outside its class too.
        let scope = if variable.scope.parent_is(Kind::Class) { editor.tree.root() } else { variable.scope };
        along_with(editor, Variable { scope, ..variable })
    });
    formats.chain(wider(written).map(|wide| Change::new(written.range(), wide))).collect()
}

/// `max(0, x)` does not compile once `x` is wide.
fn mixed_extremes(tree: &Tree) -> Option<Change> {
    const USING: &str = "using namespace std;";
    let overloads = |(name, sign)| {
        let is_own = tree.named(name).any(|own| own.role() == Role::Declarator || own.parent_is(Kind::Macro));
        let overload = |types| format!(" constexpr long long {name}({types} b) {{ return a {sign} b ? a : b; }}");
        if is_own { String::new() } else { ["long long a, int", "int a, long long"].map(overload).concat() }
    };
    Some(insertion(tree.text().find(USING)? + USING.len(), [("max", '>'), ("min", '<')].map(overloads).concat()))
}
