//! Python, for CPython or PyPy.

use std::time::Duration;

use super::{Pace, Syntax, Words};
use crate::explain::edit::change::Edit;
use crate::explain::edit::editor::Code;
use crate::explain::edit::expression::{UNARY, shared_precedence};
use crate::explain::edit::kind::Kind;
use crate::explain::edit::schema::Schema;
use crate::explain::edit::tree::Tree;

pub(crate) const PYTHON: Syntax = Syntax {
    rows: &["python", "pypy"],
    grammar: || tree_sitter_python::LANGUAGE.into(),
    is_indented: true,
    is_typed: false,
    is_strict: false,
    is_native: false,
    needs_headers: false,
    has_constructors: false,
    words: Words {
        end: "",
        empty: "pass",
        comment: "#",
        between: "; ",
        and: "and",
        or: "or",
        not: ("not ", 6),
        yes: "True",
        no: "False",
        always: "True",
        else_if: "elif",
        quotient: "//",
        long: ("", ""),
        huge: (["10**18", "10**30"], UNARY),
        math: "",
        own_functions: &["isqrt", "discard", "sorted", "list"],
        precedence: |sign| match sign {
            "|" => 8,
            "^" => 9,
            "&" => 10,
            _ => shared_precedence(sign).unwrap_or(7),
        },
        head: |keyword, test| if test.is_empty() { format!("{keyword}:") } else { format!("{keyword} {test}:") },
        choice: |test, yes, no| format!("{yes} if {test} else {no}"),
        as_integer: |value| Code::atom(format!("int({})", value.text())),
        extreme: |editor, which, one, other| editor.call(which, &[&one.text, &other.text]),
        size_of: |list| Some(format!("len({list})")),
        sort: |_, name, _| Some(format!("{name}.sort()")),
        zero: |name| format!("{name}.clear()"),
        print_like: |_, value| format!("print({value})"),
    },
    cost_in_schema: |_, _| Some(0),
    schema: |tree, edits| Schema { text: schema(tree, edits), spans: Vec::new() },
    counting: |tree| {
        format!("{}\nexec(gavel_program(\"{}\"))\n", include_str!("../preludes/count.py"), hex(tree.text()))
    },
    reads_a_stream: false,
    pace: Pace {
        search: Duration::from_secs(4),
        attack: Duration::from_millis(450),
        first_wave: 250,
        uncounted: 0,
        schema_bytes: usize::MAX,
        own_builds: 60,
        worth_a_build: 0.0,
        least_time: Duration::from_millis(6),
        start_up: Duration::from_millis(1400),
    },
};

fn hex(text: &str) -> String {
    text.bytes().map(|byte| format!("{byte:02x}")).collect()
}

fn schema(tree: &Tree, edits: &[&Edit]) -> String {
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
    let cuts: String = cuts_of(tree).iter().map(|cut| format!("{cut},")).collect();
    format!(
        "{prelude}\nif not __name__: ({modules})\n\
         for gavel_part in gavel_program(\"{source}\", ({cuts}), ({table})): exec(gavel_part)\n"
    )
}

/// Where the source falls into parts of a few lines that compile by themselves.
fn cuts_of(tree: &Tree) -> Vec<usize> {
    let is_whole = tree.text().contains("__future__");
    let starts = tree.root().children().filter(|part| !is_whole && part.starts_line() && part.indent().is_empty());
    let mut cuts: Vec<usize> = starts.map(|statement| statement.start()).collect();
    cuts.dedup_by(|later, earlier| *later - *earlier < 150);
    cuts
}
