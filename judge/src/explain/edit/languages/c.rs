//! C, from which C++ and Java take most of their spellings.

use std::time::Duration;

use super::{Pace, Syntax, Words};
use crate::explain::edit::counting::with_counters;
use crate::explain::edit::editor::Code;
use crate::explain::edit::expression::{ATOM, CHOICE, UNARY, shared_precedence};
use crate::explain::edit::schema::{Schema, cost_of_sites, with_switch};

pub(crate) const C: Syntax = Syntax {
    rows: &["c"],
    grammar: || tree_sitter_c::LANGUAGE.into(),
    is_indented: false,
    is_typed: true,
    is_strict: false,
    is_native: true,
    needs_headers: true,
    has_constructors: false,
    words: Words {
        end: ";",
        empty: "{}",
        comment: "//",
        between: " ",
        and: "&&",
        or: "||",
        not: ("!", UNARY),
        yes: "true",
        no: "false",
        always: "1",
        else_if: "else if",
        quotient: "/",
        long: ("long long", "LL"),
        huge: (["1000000000000000000LL", "4000000000000000000LL"], ATOM),
        math: "",
        own_functions: &["llabs", "fabs", "sqrtl"],
        precedence: |sign| match sign {
            "|" => 6,
            "^" => 7,
            "&" => 8,
            "==" | "!=" => 9,
            _ => shared_precedence(sign).unwrap_or(10),
        },
        head: |keyword, test| if test.is_empty() { keyword.to_owned() } else { format!("{keyword} ({test})") },
        choice: |test, yes, no| format!("{test} ? {yes} : {no}"),
        as_integer: |value| Code::cast("long long", value),
        extreme: |editor, which, one, other| {
            let test = editor.binary(one, if which == "max" { ">" } else { "<" }, other);
            editor.choice(&test, &one.text_for(CHOICE + 1), &other.text_for(CHOICE + 1))
        },
        size_of: |_| None,
        sort: |_, _, _| None,
        zero: |name| format!("memset({name}, 0, sizeof {name});"),
        print_like: |model, value| match model.walk().filter(|part| part.is_stream()).last() {
            Some(stream) => format!("{} << {value} << '\\n';", stream.text()),
            None => format!("puts({value});"),
        },
    },
    cost_in_schema: cost_of_sites,
    schema: |tree, edits| {
        let schema = with_switch(tree, edits, "gavel_edit");
        Schema { text: schema.text + include_str!("../preludes/switch.c"), ..schema }
    },
    counting: |tree| with_counters(tree, "gavel_count", include_str!("../preludes/count.c")),
    reads_a_stream: false,
    pace: Pace {
        search: Duration::from_secs(6),
        attack: Duration::from_secs(1),
        first_wave: 1200,
        uncounted: 0,
        schema_bytes: 200_000,
        own_builds: 10,
        worth_a_build: 0.0,
        least_time: Duration::from_millis(10),
        start_up: Duration::from_millis(100),
    },
};
