//! A real that is printed with too few digits for the tolerance.

use std::ops::Range;

use regex_lite::Regex;

use super::{Difference, insertion};
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::languages::{C, CPP, JAVA, PYTHON};
use crate::explain::edit::node::Node;

const ENOUGH: usize = 15;

pub(super) const DIGITS: Difference = Difference {
    languages: &[&C, &CPP, &JAVA, &PYTHON],
    site: |editor, node, task| {
        let place = if node.is(Kind::Function) { "`cout`".to_owned() } else { format!("line {}", node.line()) };
        (task.has_tolerance && !more_digits(editor, node, &[]).is_empty())
            .then(|| format!("{place} prints more digits"))
    },
    changes: more_digits,
    remedy: Some(more_digits),
    prelude: |_| None,
    changes_types: false,
};

fn more_digits<'t>(editor: &Editor<'t>, node: Node<'t>, _: &[Node<'t>]) -> Vec<Change> {
    let is_few = |digits: &&Node<'_>| digits.integer().is_some_and(|digits| digits < ENOUGH as i128);
    let has = |name| editor.tree.named(name).next().is_some();
    match node.kind() {
        Kind::Text if !node.call_around().is_some_and(Node::is_reading) => {
            precisions(node).into_iter().map(|range| Change::new(range, format!(".{ENOUGH}"))).collect()
        }
        Kind::Call if node.calls(&["setprecision", "precision"]) || (node.calls(&["round"]) && node.is_printed()) => {
            let arguments = node.arguments();
            Vec::from_iter(
                arguments.last().filter(is_few).map(|digits| Change::new(digits.range(), ENOUGH.to_string())),
            )
        }
        Kind::Function if has("cout") && !has("setprecision") && !has("precision") => {
            let body = node.child(Role::Body).filter(|_| node.defined_name().is_some_and(|own| own.text() == "main"));
            let setting = |first: Node<'_>| {
                insertion(first.start(), editor.before(first, &format!("std::cout.precision({ENOUGH});")).text)
            };
            Vec::from_iter(body.and_then(|body| body.children().next()).map(setting))
        }
        _ => Vec::new(),
    }
}

/// Where a format gives few digits: the `.6` of `%.6f` and of `{:.6f}`, or the place for one in `%f`.
fn precisions(format: Node<'_>) -> Vec<Range<usize>> {
    let Ok(pattern) = Regex::new(r"[%:](|\.1[0-4]|\.\d)[lL]?f(?:[^a-z]|$)") else { return Vec::new() };
    let found = pattern.captures_iter(format.text()).filter_map(|found| found.get(1));
    found.map(|digits| format.start() + digits.start()..format.start() + digits.end()).collect()
}
