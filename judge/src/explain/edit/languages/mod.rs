//! The languages that can be edited. Each module has all that sets one apart: its grammar, its spellings, how many
//! edits go into one program, and how long that takes.

use std::fmt;
use std::time::Duration;

use super::change::Edit;
use super::editor::{Code, Editor};
use super::expression::Precedence;
use super::node::Node;
use super::schema::Schema;
use super::tree::Tree;
use crate::base::listed::listed;

listed! { Syntax:
    c::C,
    cpp::CPP,
    java::JAVA,
    python::PYTHON,
}

pub(crate) struct Syntax {
    /// The rows of the table of languages that are written in it.
    rows: &'static [&'static str],
    pub(super) grammar: fn() -> tree_sitter::Language,
    /// Blocks are told by their indent, and a condition needs no parentheses.
    pub(super) is_indented: bool,
    /// Variables are declared, and numbers have a fixed width.
    pub(super) is_typed: bool,
    /// The compiler refuses a variable that may not be set, and a function that may not return. Only numbers have an order.
    pub(super) is_strict: bool,
    /// It has macros, `printf` and undefined behaviour.
    pub is_native: bool,
    /// A function can be called only if its own header is included.
    pub(super) needs_headers: bool,
    /// A variable may be made by a call, and so a global can be set at run time.
    pub(super) has_constructors: bool,
    pub(super) words: Words,
    /// How many bytes an edit adds to a schema. `None` if it needs a build of its own.
    pub(super) cost_in_schema: fn(&Tree, &Edit) -> Option<usize>,
    pub(super) schema: fn(&Tree, &[&Edit]) -> Schema,
    /// The source with a counter on each statement, which writes the counts to stderr as it goes.
    pub(super) counting: fn(&Tree) -> String,
    /// Its warm runner gives a program a stream and not a file, and gives up on what it cannot do faithfully.
    pub reads_a_stream: bool,
    pub pace: Pace,
}

/// How it spells what edits put in.
pub(super) struct Words {
    /// Of a statement.
    pub end: &'static str,
    /// The statement that does nothing.
    pub empty: &'static str,
    pub comment: &'static str,
    /// What parts two statements on one line.
    pub between: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub not: (&'static str, Precedence),
    pub yes: &'static str,
    pub no: &'static str,
    /// A condition that holds.
    pub always: &'static str,
    pub else_if: &'static str,
    /// The sign that divides whole numbers.
    pub quotient: &'static str,
    /// The type of 64 bits, and what ends a number of that type.
    pub long: (&'static str, &'static str),
    /// 10^18, and a number that is greater still.
    pub huge: ([&'static str; 2], Precedence),
    /// What goes before `abs` and `round`.
    pub math: &'static str,
    /// Those that edits may call, and that other languages lack.
    pub own_functions: &'static [&'static str],
    pub precedence: fn(&str) -> Precedence,
    /// A keyword with its condition, as before a block.
    pub head: fn(&str, &str) -> String,
    /// From a condition, the value where it holds, and the other.
    pub choice: fn(&str, &str, &str) -> String,
    pub as_integer: fn(Node<'_>) -> Code,
    /// The `max` or the `min` of two.
    pub extreme: fn(&Editor<'_>, &str, &Code, &Code) -> Code,
    pub size_of: fn(&str) -> Option<String>,
    /// Statements on the list of this name, whose type may be generic.
    pub sort: fn(&Editor<'_>, &str, bool) -> Option<String>,
    pub zero: fn(&str) -> String,
    /// A statement that prints a value and a line end, to where a given one prints.
    pub print_like: fn(Node<'_>, &str) -> String,
}

/// What building and running its edits costs.
pub(crate) struct Pace {
    /// For a brief search.
    pub search: Duration,
    /// For the fresh inputs that one edit has to pass.
    pub attack: Duration,
    /// The likeliest edits mend most programs, so the first wave is as small as is worth a build.
    pub first_wave: usize,
    /// Up to so many edits, it takes longer to find which lines run than to try the edits of those that do not.
    pub uncounted: usize,
    /// What one wave takes on, so that it is built in a second or two.
    pub schema_bytes: usize,
    pub own_builds: usize,
    /// The least weight for which an edit gets one of those in the first wave.
    pub worth_a_build: f32,
    /// What any run may take, however quick the original is.
    pub least_time: Duration,
    /// What a server is given to start.
    pub start_up: Duration,
}

impl Syntax {
    /// That of the language with this name in the table of languages.
    pub(crate) fn of(language: &str) -> Option<&'static Syntax> {
        ALL.iter().copied().find(|syntax| syntax.rows.contains(&language))
    }
}

impl PartialEq for Syntax {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl fmt::Debug for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rows[0])
    }
}
