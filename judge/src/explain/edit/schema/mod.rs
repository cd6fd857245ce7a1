//! A schema: one program with many edits in it, of which a switch picks one for each run.
//!
//! The switch comes with the input, and a prelude takes it off before the program reads. So a schema
//! runs in a warm runner like any other program, and is contained like one. With no warm runner, the switch is a variable.

mod render;
mod sites;

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

pub(super) use self::render::with_switch;
use super::change::Edit;
use super::kind::Kind;
use super::languages::Syntax;
use super::macros::{first_word, words};
use super::tree::Tree;

/// An input with the switch that picks an edit by its place among the schema's, or none, and ends the run after `time`.
pub(crate) fn switched(syntax: &Syntax, input: &[u8], edit: Option<usize>, time: Duration) -> Vec<u8> {
    let switch = format!("{:07} {:07}\n", switch_of(edit), time.as_millis().clamp(1, 9_999_999));
    // A stream cannot be opened again. A file holds just the input, however it is read, once its end is cut off.
    if syntax.reads_a_stream { [switch.as_bytes(), input] } else { [input, switch.as_bytes()] }.concat()
}

/// The variable that picks an edit where a schema is run cold, and its value.
pub(crate) fn switch_variable(edit: Option<usize>) -> (&'static str, String) {
    ("GAVEL_EDIT", switch_of(edit).to_string())
}

fn switch_of(edit: Option<usize>) -> usize {
    edit.map_or(0, |edit| edit + 1)
}

/// How many bytes an edit adds to a schema. `None` if it needs a build of its own, as a change of a
/// global's type or size, or of a macro, does.
pub(crate) fn cost_in_schema(tree: &Tree, edit: &Edit) -> Option<usize> {
    (tree.syntax.cost_in_schema)(tree, edit)
}

pub(super) fn cost_of_sites(tree: &Tree, edit: &Edit) -> Option<usize> {
    Some(sites::of(tree, edit)?.iter().map(|(site, _)| site.range.len() + 24).sum())
}

/// The source of a schema.
#[derive(Debug)]
pub(crate) struct Schema {
    /// What is to be built.
    pub text: String,
    /// The lines that each alternative and each site takes, with the edits that are there.
    pub(super) spans: Vec<(Range<usize>, Vec<usize>)>,
}

impl Schema {
    /// Each edit must have a [cost](cost_in_schema).
    pub(crate) fn new(tree: &Tree, edits: &[&Edit]) -> Schema {
        (tree.syntax.schema)(tree, edits)
    }

    /// The edits that a compiler's messages are about, where it calls the source `name`.
    pub(crate) fn blamed(&self, messages: &str, name: &str) -> BTreeSet<usize> {
        // The linker gives no line, only the function that it cannot find.
        let missing: BTreeSet<&str> = messages.split("undefined reference to `").skip(1).map(first_word).collect();
        let calls_missing = |line: &&str| words(line).any(|(_, word)| missing.contains(word));
        let unlinked = (1..).zip(self.text.lines()).filter(|(_, line)| calls_missing(line)).map(|(number, _)| number);
        let line_of = |message: &str| message.strip_prefix(name)?.strip_prefix(':')?.split(':').next()?.parse().ok();
        let is_fault = |message: &&str| !message.contains(" note: ") || message.contains("macro");
        let innermost = |line: usize| {
            let around = self.spans.iter().filter(|(lines, _)| lines.contains(&line));
            around.min_by_key(|(lines, _)| lines.len()).map(|(_, edits)| edits)
        };
        let blamed: Vec<&Vec<usize>> =
            messages.lines().filter(is_fault).filter_map(line_of).chain(unlinked).filter_map(innermost).collect();
        // A whole site is given up only if no single edit is at fault.
        let is_exact = blamed.iter().any(|edits| edits.len() == 1);
        blamed.into_iter().filter(|edits| edits.len() == 1 || !is_exact).flatten().copied().collect()
    }
}

/// In C and C++, a place after the includes, which may be precompiled, and before every function and variable.
pub(super) fn place_for_declaration(tree: &Tree) -> usize {
    let first = tree
        .root()
        .children()
        .find(|item| item.is(Kind::Declaration) || item.walk().any(|node| node.is(Kind::Function)));
    let before = first.and_then(|first| first.previous_sibling());
    before.map_or(0, |before| before.end() + usize::from(tree.text()[before.end()..].starts_with(';')))
}
