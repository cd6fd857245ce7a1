//! A description as a Python program that validates inputs, for judges that do not have Gavel.
//!
//! The program is an interpreter, which is the same for all, and then each description as nested constructors.
//! It follows `walk` and the strict reader, rule for rule.

mod expressions;
mod statements;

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
    let quoted = descriptions.iter().take(1).flat_map(|(_, whole)| whole.source.text.lines());
    quoted.for_each(|line| text += &format!("#     {}\n", line.replace(char::is_control, " ")));
    text += "#\n# It reads an input on stdin, and exits with 42 if that is valid, or else with 43.\n\n";
    text += "from __future__ import annotations\n";
    for module in INTERPRETER {
        let is_own_import = |line: &&str| line.starts_with("from validator_") || line.starts_with("from __future__");
        text += "\n\n";
        module.lines().filter(|line| !is_own_import(line)).for_each(|line| text += &format!("{line}\n"));
    }
    for (number, (_, description)) in descriptions.iter().enumerate() {
        let (columns, body) = (description.fields.len(), Writer(description).whole());
        text += &format!("\n\ndef description_{number}():\n    c = [Column() for _ in range({columns})]\n{body}\n");
    }
    let names =
        descriptions.iter().enumerate().map(|(number, (name, _))| format!("{}: description_{number}", quote(name)));
    text + &format!("\n\nif __name__ == \"__main__\":\n    main({{{}}})\n", names.collect::<Vec<_>>().join(", "))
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
