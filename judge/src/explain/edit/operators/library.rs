//! The traps of C++'s library: a sum that starts from an `int`, a power that is a real, and the wrong container.

use crate::explain::edit::change::Change;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::kind::Role;
use crate::explain::edit::node::Node;

/// `accumulate(..., 0)` adds up in the type of its start.
pub(super) fn widen_start<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let arguments = node.arguments();
    let start = arguments.get(if node.calls(&["inner_product"]) { 3 } else { 2 });
    let Some(&start) = start.filter(|_| node.calls(&["accumulate", "reduce", "inner_product"])) else { return };
    if let Some(value) = start.integer() {
        editor.rewrite(start, format!("{value}LL"), 1.0);
        editor.rewrite(start, format!("{value}.0"), 0.2);
    }
}

/// `pow` gives a real of 53 bits, which is printed as `1e+06`.
pub(super) fn exact_power<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let [base, power] = node.arguments()[..] else { return };
    if !node.calls(&["pow"]) {
        return;
    }
    if base.integer() == Some(2) {
        editor.replace(node, editor.binary("1LL", "<<", Code::cast("int", power)), 0.9);
        editor.replace(node, editor.binary("1LL", "<<", power), 1.0);
    }
    if power.integer() == Some(2) {
        editor.replace(node, editor.binary(Code::cast("long long", base), "*", base), 1.0);
    }
    // A `long double` has 64 bits.
    let long = editor.call("powl", &[base.text(), power.text()]);
    editor.replace(node, editor.call("llroundl", &[&long.text]), 0.8);
}

/// A heap with the wrong end on top, and a queue where the order matters.
pub(super) fn other_container<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some((name, rest)) = node.text().split_once('<').filter(|_| node.role() == Role::Type) else { return };
    let (Some(inner), name) = (rest.strip_suffix('>'), name.trim()) else { return };
    let (space, name) = name.split_at(name.rfind(':').map_or(0, |at| at + 1));
    let least_first = format!("{space}priority_queue<{inner}, {space}vector<{inner}>, {space}greater<{inner}>>");
    match name {
        "priority_queue" if !inner.contains("greater") => editor.rewrite(node, least_first, 1.0),
        "multiset" => editor.rewrite(node, format!("{space}set<{inner}>"), 0.5),
        "queue" => {
            let declared =
                editor.names.variables.iter().filter(|own| own.declared.is_some_and(|written| written.holds(node)));
            let uses = declared.flat_map(|variable| variable.uses());
            let calls = uses.filter_map(|name| name.upwards().take(3).find(|call| call.calls(&["front"]))?.callee());
            let tops: Vec<Change> = calls.map(|front| Change::new(front.range(), "top")).collect();
            editor.propose(node, [vec![Change::new(node.range(), least_first)], tops].concat(), 0.6);
        }
        _ => {}
    }
}

/// A key that stays in a map when its count is zero, and an `erase` that takes all copies.
pub(super) fn other_lookup<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let (Some(container), &[key]) = (node.receiver(), &node.arguments()[..]) else { return };
    let declared = editor.names.lookup(container.base()).and_then(|variable| variable.declared).map_or("", Node::text);
    let (container, key_text) = (container.text(), key.text());
    if node.calls(&["count", "contains"]) && declared.contains("map") {
        editor.replace(node, Code::atom(format!("{container}[{key_text}]")), 1.0);
    }
    if node.calls(&["erase"]) && declared.contains("multi") && !key.calls(&["find", "begin", "prev", "lower_bound"]) {
        editor.rewrite(key, format!("{container}.find({key_text})"), 2.0);
    }
}
