//! Whole numbers that are worked out in floating point: powers, roots, and Python's `/`.

use super::{Difference, insertion, named, wrapped};
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::languages::{C, CPP, JAVA, PYTHON};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;
use crate::explain::edit::tree::Tree;

pub(super) const NATIVE_POWER: Difference = Difference {
    languages: &[&C, &CPP],
    site: |editor, node, _| (node.calls(&["pow", "sqrt"]) && becomes_whole(editor, node)).then(|| is_exact(node)),
    changes: in_long_double,
    remedy: Some(in_long_double),
    prelude: |_| None,
    changes_types: false,
};

pub(super) const JAVA_POWER: Difference = Difference {
    languages: &[&JAVA],
    site: |_, node, _| {
        let is_power = node.calls(&["pow", "sqrt"]) && node.receiver().is_some_and(|owner| owner.text() == "Math");
        let cast = node.parent().filter(|cast| is_power && cast.is(Kind::Cast))?;
        (cast.child(Role::Type)?.text() == "long").then(|| is_exact(node))
    },
    changes: |_, call, _| Vec::from_iter(call.receiver().map(|owner| Change::new(owner.range(), "GavelExact"))),
    remedy: None,
    prelude: |tree| Some(insertion(tree.text().len(), concat!("\n", include_str!("../preludes/GavelExact.java")))),
    changes_types: false,
};

pub(super) const PYTHON_POWER: Difference = Difference {
    languages: &[&PYTHON],
    site: |editor, node, _| {
        let is_root = node.is_binary(&["**"]) && node.sides().is_some_and(|(_, power)| power.text().ends_with(".5"));
        let is_power = node.calls(&["sqrt"]) || (node.calls(&["pow"]) && node.receiver().is_some());
        ((is_root || is_power) && becomes_whole(editor, node)).then(|| is_exact(node))
    },
    changes: |_, node, _| match (node.sides(), node.child(Role::Function)) {
        (Some((base, _)), _) => wrapped(base, "GavelBase(", ")"),
        (None, function) => {
            let name = if node.calls(&["sqrt"]) { "gavel_root" } else { "gavel_power" };
            Vec::from_iter(function.map(|function| Change::new(function.range(), name)))
        }
    },
    remedy: None,
    prelude: python_prelude,
    changes_types: false,
};

/// Where answers have fractions, exact ones would grow too long.
pub(super) const QUOTIENT: Difference = Difference {
    languages: &[&PYTHON],
    site: |_, node, task| (matches!(node.sign(), "/" | "/=") && !task.is_real).then(|| is_exact(node)),
    changes: |_, node, _| node.child(Role::Right).map_or(Vec::new(), |divisor| wrapped(divisor, "gavel_exact(", ")")),
    remedy: None,
    prelude: python_prelude,
    changes_types: false,
};

fn is_exact(node: Node<'_>) -> String {
    format!("{} is exact", named(node, node.text()))
}

/// A `long double` holds every number of 64 bits, where it is wider than a `double` at all.
fn in_long_double<'t>(_: &Editor<'t>, call: Node<'t>, _: &[Node<'t>]) -> Vec<Change> {
    Vec::from_iter(call.callee().map(|name| insertion(name.end(), "l")))
}

/// Whether a real is cut to an integer, after some more arithmetic at most.
fn becomes_whole<'t>(editor: &Editor<'t>, real: Node<'t>) -> bool {
    let Some(outer) = real.parent() else { return false };
    match outer.kind() {
        Kind::Parens | Kind::Binary if editor.sort(outer) != Sort::Boolean => becomes_whole(editor, outer),
        Kind::Cast => editor.sort(outer) == Sort::Integer,
        Kind::Assign | Kind::Declarator if editor.syntax.is_typed => {
            outer.child(Role::Left).or(outer.defined_name()).is_some_and(|name| editor.sort(name) == Sort::Integer)
        }
        _ => real.call_around().is_some_and(|call| !editor.syntax.is_typed && call.calls(&["int", "floor", "ceil"])),
    }
}

fn python_prelude(tree: &Tree) -> Option<Change> {
    let first = tree.root().children().find(|own| !own.is(Kind::Import) && own.starts_line())?;
    Some(insertion(first.start(), include_str!("../preludes/exact.py")))
}
