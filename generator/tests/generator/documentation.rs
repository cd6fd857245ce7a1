//! The examples in the language's reference are true.

use tempfile::tempdir;

use crate::command::run;
use crate::streams::style_names;
use crate::{small_cases, spec};

const LANGUAGE: &str = include_str!("../../../docs/input-language.md");
const COMMAND: &str = include_str!("../../../docs/generator.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = [LANGUAGE, COMMAND].into_iter().flat_map(|page| page.split("```").skip(1).step_by(2));
    let blocks: Vec<_> = fenced.filter_map(|block| block.strip_prefix(language)).collect();
    assert!(!blocks.is_empty());
    blocks
}

/// Splits at spaces outside single quotes.
fn arguments(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts.flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }).collect()
}

#[test]
fn descriptions_generate_valid_inputs() {
    let table = LANGUAGE.split("## Fields").nth(1).unwrap().split("## Statements").next().unwrap();
    let fields = table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let with_sizes =
        |field: &str| format!("{}{field}", if field.starts_with("N:") { "" } else { "N: 0..9, M: 1..9; " });
    for description in blocks("spec").into_iter().map(str::to_owned).chain(fields.map(with_sizes)) {
        let spec = spec(&description);
        for input in small_cases(&spec).take(5) {
            spec.validate(input.text()).unwrap();
        }
    }
}

#[test]
fn each_phrase_has_a_spelling_that_generates_valid_inputs() {
    let table = LANGUAGE.split("| The statement says |").nth(1).unwrap().lines().skip(2);
    let spellings: Vec<_> = table.map_while(|row| row.rsplit_once(" | `")?.1.split('`').next()).collect();
    assert!(spellings.len() > 25);
    for spelling in spellings {
        let spec = spec(&format!("N: 1..9, M: 1..9; {}", spelling.replace(r"\|", "|")));
        small_cases(&spec).take(9).for_each(|input| _ = spec.validate(input.text()).unwrap());
    }
}

#[test]
fn commands_print_what_is_shown() {
    for session in blocks("console") {
        let folder = tempdir().unwrap();
        for example in session.split("$ generator ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap();
            let outcome = run(folder.path(), &arguments(command));
            assert_eq!(outcome.stderr + &outcome.stdout, shown, "{command}");
        }
    }
}

#[test]
fn every_style_is_listed() {
    for name in style_names() {
        assert!(COMMAND.contains(&format!("`{name}`")), "{name}");
    }
}
