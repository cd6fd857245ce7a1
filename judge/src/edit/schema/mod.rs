//! A schema: one program with many edits in it, of which a switch picks one for each run.
//!
//! The switch comes with the input, and a prelude takes it off before the program reads. So a schema
//! runs in a warm runner like any other program, and is contained like one.

mod java;
mod render;
mod sites;

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::change::Edit;
use super::kind::Kind;
use super::macros::{first_word, words};
use super::syntax::{Syntax, Tree};

/// An input with the switch that picks an edit by its place among the schema's, or none, and ends the run after `time`.
pub(crate) fn switched(syntax: Syntax, input: &[u8], edit: Option<usize>, time: Duration) -> Vec<u8> {
    let switch = format!("{:0>7} {:07}\n", switch_argument(edit), time.as_millis().clamp(1, 9_999_999));
    match syntax {
        // Its warm runner gives it a stream, which cannot be opened again.
        Syntax::Java => [switch.as_bytes(), input].concat(),
        // Theirs give them a file. Once the switch is cut off its end, it holds just the input, however it is read.
        Syntax::C | Syntax::Cpp | Syntax::Python => [input, switch.as_bytes()].concat(),
    }
}

/// What picks an edit where a Java schema is run cold.
pub(crate) fn switch_argument(edit: Option<usize>) -> String {
    edit.map_or(0, |edit| edit + 1).to_string()
}

/// How many bytes an edit adds to a schema. `None` if it needs a build of its own, as a change of a
/// global's type or size, or of a macro, does.
pub(crate) fn cost_in_schema(tree: &Tree, edit: &Edit) -> Option<usize> {
    if tree.is_python() {
        return Some(0);
    }
    Some(sites::of(tree, edit)?.iter().map(|(site, _)| site.range.len() + 24).sum())
}

/// The source of a schema.
#[derive(Debug)]
pub(crate) struct Schema {
    /// What is to be built.
    pub text: String,
    /// The lines that each alternative and each site takes, with the edits that are there.
    spans: Vec<(Range<usize>, Vec<usize>)>,
}

impl Schema {
    /// Each edit must have a [cost](cost_in_schema).
    pub(crate) fn new(tree: &Tree, edits: &[&Edit]) -> Schema {
        match tree.syntax() {
            Syntax::Python => Schema { text: python(tree, edits), spans: Vec::new() },
            Syntax::Java => {
                let schema = render::with_switch(tree, edits, "GavelSwitch.EDIT");
                Schema { text: java::made_safe(&schema.text) + include_str!("../preludes/GavelSwitch.java"), ..schema }
            }
            Syntax::C | Syntax::Cpp => {
                let schema = render::with_switch(tree, edits, "gavel_edit");
                Schema { text: schema.text + include_str!("../preludes/switch.c"), ..schema }
            }
        }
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

pub(super) fn hex(text: &str) -> String {
    text.bytes().map(|byte| format!("{byte:02x}")).collect()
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

fn python(tree: &Tree, edits: &[&Edit]) -> String {
    let mut table = String::from("(),");
    for edit in edits {
        let changes = edit
            .changes
            .iter()
            .map(|change| format!("({},{},\"{}\"),", change.range.start, change.range.end, hex(&change.text)));
        table += &format!("({}),\n", changes.collect::<String>());
    }
    // A warm runner loads the modules that a program names before it forks.
    let imports = tree.root().walk().filter(|node| node.is(Kind::Import));
    let modules: String = imports
        .flat_map(|import| import.walk())
        .filter(|name| name.is(Kind::Name))
        .map(|name| format!("{},", name.text()))
        .collect();
    let (prelude, source) = (include_str!("../preludes/switch.py"), hex(tree.text()));
    let cuts: String = python_cuts(tree).iter().map(|cut| format!("{cut},")).collect();
    format!(
        "{prelude}\nif not __name__: ({modules})\n\
         for gavel_part in gavel_program(\"{source}\", ({cuts}), ({table})): exec(gavel_part)\n"
    )
}

/// Where the source falls into parts of a few lines that compile by themselves.
fn python_cuts(tree: &Tree) -> Vec<usize> {
    let is_whole = tree.text().contains("__future__");
    let starts = tree.root().children().filter(|part| !is_whole && part.starts_line() && part.indent().is_empty());
    let mut cuts: Vec<usize> = starts.map(|statement| statement.start()).collect();
    cuts.dedup_by(|later, earlier| *later - *earlier < 150);
    cuts
}
