//! A description as Python: a [`stub`] for people to fill in, and a validator for judges that do not have Gavel.
//!
//! The validator is an interpreter, which is the same for all, and then each description as nested constructors.
//! It follows `walk` and the strict reader, rule for rule.

mod expressions;
mod statements;
pub(crate) mod stub;

use crate::model::Description;

const INTERPRETER: [&str; 4] = [
    include_str!("validator_forms.py"),
    include_str!("validator_values.py"),
    include_str!("validator_fields.py"),
    include_str!("validator_steps.py"),
];

/// Each description has a name, by which `--bounds NAME` picks it. That of the first is empty.
pub(crate) fn program(descriptions: &[(&str, &Description)]) -> String {
    let mut text = String::from(
        "#!/usr/bin/env python3\n# An input validator for Python 3.9 or later, written by Gavel from this description:\n#\n",
    );
    text.extend(descriptions.iter().take(1).map(|(_, whole)| quoted_source(whole)));
    text += "#\n# It reads an input on stdin, and exits with 42 if that is valid, or else with 43.\n\n";
    text += "from __future__ import annotations\n";
    for module in INTERPRETER {
        text += "\n\n";
        text.extend(without_own_imports(module).flat_map(|line| [line, "\n"]));
    }
    for (number, (_, description)) in descriptions.iter().enumerate() {
        let (columns, body) = (description.fields.len(), Writer(description).whole());
        text += &format!("\n\ndef description_{number}():\n    c = [Column() for _ in range({columns})]\n{body}\n");
    }
    let names =
        descriptions.iter().enumerate().map(|(number, (name, _))| format!("{}: description_{number}", quote(name)));
    text + &format!("\n\nif __name__ == \"__main__\":\n    main({{{}}})\n", names.collect::<Vec<_>>().join(", "))
}

/// A description's text, as a comment.
fn quoted_source(description: &Description) -> String {
    description.source.text.lines().map(|line| format!("#     {}\n", line.replace(char::is_control, " "))).collect()
}

/// The lines of a module that is to share a file with the others.
fn without_own_imports(module: &str) -> impl Iterator<Item = &str> {
    module
        .lines()
        .filter(|line| !["from validator_", "from stub_", "from __future__"].iter().any(|own| line.starts_with(own)))
}

/// Writes the parts of one description. Field `n` has the column `c[n]`.
struct Writer<'d>(&'d Description);

/// Any text as a Python string, in ASCII.
fn quote(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        ' '..='~' => letter.to_string(),
        _ => format!("\\U{:08x}", u32::from(letter)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn columns<'a>(fields: impl IntoIterator<Item = &'a usize>) -> String {
    list(fields.into_iter().map(|id| format!("c[{id}]")))
}

fn boolean(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}
