//! Java. Its schema needs more than its sites, to compile whatever an edit does and to share one JVM.

use std::time::Duration;

use super::{C, Pace, Syntax, Words};
use crate::explain::edit::change::{Change, apply};
use crate::explain::edit::counting::with_counters;
use crate::explain::edit::editor::Code;
use crate::explain::edit::expression::ATOM;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::node::Node;
use crate::explain::edit::schema::{Schema, with_switch};
use crate::explain::edit::tree::Tree;

pub(crate) const JAVA: Syntax = Syntax {
    rows: &["java"],
    grammar: || tree_sitter_java::LANGUAGE.into(),
    is_strict: true,
    is_native: false,
    needs_headers: false,
    words: Words {
        always: "true",
        long: ("long", "L"),
        huge: (["1000000000000000000L", "Long.MAX_VALUE"], ATOM),
        math: "Math.",
        own_functions: &["println", "print", "nextLine", "next", "contains"],
        as_integer: |value| Code::cast("long", value),
        extreme: |editor, which, one, other| editor.call(&format!("Math.{which}"), &[&one.text, &other.text]),
        size_of: |list| Some(format!("{list}.length")),
        sort: |editor, name, is_generic| {
            let package = if editor.tree.text().contains("java.util.*") { "" } else { "java.util." };
            Some(format!("{package}{}.sort({name});", if is_generic { "Collections" } else { "Arrays" }))
        },
        zero: |name| format!("java.util.Arrays.fill({name}, 0);"),
        print_like: |model, value| format!("{}.println({value});", model.receiver().map_or("System.out", Node::text)),
        ..C.words
    },
    schema: |tree, edits| {
        let schema = with_switch(tree, edits, "GavelSwitch.EDIT");
        Schema { text: made_safe(&schema.text) + include_str!("../preludes/GavelSwitch.java"), ..schema }
    },
    counting: |tree| with_counters(tree, "GavelCount.count", include_str!("../preludes/GavelCount.java")),
    reads_a_stream: true,
    pace: Pace {
        search: Duration::from_secs(7),
        attack: Duration::from_millis(1200),
        first_wave: 700,
        uncounted: 0,
        // A method may have 64 KiB of code.
        schema_bytes: 70_000,
        own_builds: 2,
        worth_a_build: 0.0,
        least_time: Duration::from_millis(50),
        start_up: Duration::from_millis(1400),
    },
    ..C
};

/// What would reach past a warm runner, or read the switch as input.
const REDIRECTED: [(&str, &str); 4] = [
    ("System.in", "GavelSwitch.in()"),
    ("System.exit", "GavelSwitch.exit"),
    ("new FileInputStream(FileDescriptor.in)", "GavelSwitch.in()"),
    ("new FileOutputStream(FileDescriptor.out)", "System.out"),
];

/// The schema with a tick in each loop, and with nothing left for javac's flow analysis to object
/// to: every local variable is set, and every method ends in a `throw`. Its lines stay where they are.
fn made_safe(schema: &str) -> String {
    let tree = Tree::parse(&JAVA, schema);
    let insert = |at: usize, text: &str| Change::new(at..at, text);
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    for node in tree.root().walk() {
        let gives_value =
            node.is(Kind::Function) && node.child(Role::Type).is_some_and(|written| written.text() != "void");
        match node.child(Role::Body) {
            Some(body) if node.kind().is_loop() => {
                openings.push(insert(body.start(), "{ GavelSwitch.tick();"));
                closings.push(insert(body.end(), "}"));
            }
            Some(body) if gives_value => {
                openings.push(insert(body.start(), "{ GavelSwitch.tick(); if (true) "));
                closings.push(insert(body.end(), " throw new Error(); }"));
            }
            _ => closings.extend(first_value(node).map(|value| insert(node.end(), value))),
        }
    }
    // Of two that close at one place, the inner one comes first.
    closings.reverse();
    let mut changes = [closings, openings].concat();
    changes.sort_by_key(|change| change.range.start);
    let text = apply(schema, 0..schema.len(), &changes);
    REDIRECTED.iter().fold(text, |text, (old, new)| redirected(&text, old, new))
}

fn redirected(text: &str, old: &str, new: &str) -> String {
    let mut parts = text.split(old);
    let first = parts.next().unwrap_or("").to_owned();
    parts.fold(first, |text, rest| {
        let is_whole = !rest.starts_with(char::is_alphanumeric) && !text.ends_with('.');
        text + if is_whole { new } else { old } + rest
    })
}

/// What to set a local variable to, if it is declared with no value.
fn first_value(declarator: Node<'_>) -> Option<&'static str> {
    let declaration = declarator.parent().filter(|owner| owner.is(Kind::Declaration) && owner.is_in_sequence())?;
    let is_unset = declarator.is(Kind::Declarator) && declarator.child(Role::Value).is_none();
    let value = match declaration.child(Role::Type)?.text() {
        _ if declarator.text().contains('[') => " = null",
        "int" | "long" | "short" | "byte" | "char" | "double" | "float" => " = 0",
        "boolean" => " = false",
        _ => " = null",
    };
    (is_unset && !declaration.text().starts_with("final")).then_some(value)
}
