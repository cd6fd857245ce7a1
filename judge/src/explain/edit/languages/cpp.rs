//! C++.

use std::time::Duration;

use super::{C, Pace, Syntax, Words};
use crate::explain::edit::editor::Editor;

pub(crate) const CPP: Syntax = Syntax {
    rows: &["cpp"],
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    needs_headers: false,
    has_constructors: true,
    words: Words {
        // `std::max` wants both of one type.
        extreme: |editor, which, one, other| {
            editor.call(&format!("{}{which}<long long>", namespace(editor)), &[&one.text, &other.text])
        },
        sort: |editor, name, is_generic| {
            is_generic.then(|| format!("{}sort({name}.begin(), {name}.end());", namespace(editor)))
        },
        ..C.words
    },
    pace: Pace {
        search: Duration::from_secs(8),
        uncounted: 4000,
        schema_bytes: 120_000,
        own_builds: 3,
        worth_a_build: 0.9,
        ..C.pace
    },
    ..C
};

/// What the names of the library need before them in this source.
fn namespace(editor: &Editor<'_>) -> &'static str {
    if editor.tree.text().contains("using namespace std") { "" } else { "std::" }
}
