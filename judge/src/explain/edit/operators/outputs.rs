//! An answer that is never printed, as when nothing was found.

use super::texts::is_plain;
use super::variables::near;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

/// What the right answer has after all that the program printed, as a string of the language.
fn missing_text(editor: &Editor<'_>) -> Option<String> {
    let rest = editor.hints.expected.strip_prefix(&editor.hints.printed[..])?;
    ((1..=4).contains(&rest.len()) && rest.iter().all(|word| is_plain(word))).then(|| format!("\"{}\"", rest.join(" ")))
}

/// A branch or a loop prints in some cases, and nothing is printed in the others.
pub(super) fn add_output<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_compound = node.is(Kind::If) || node.is(Kind::ElseIf) || node.kind().is_loop();
    let Some(model) = node.walk().find(|part| is_compound && part.is_printing()) else { return };
    let Some(text) = missing_text(editor) else { return };
    let print = (editor.words.print_like)(model, &text);

    let is_last_branch = node.child(Role::Alternative).is_none() && node.next_sibling().is_none_or(Node::is_statement);
    if (!node.kind().is_loop() || editor.syntax.is_indented) && is_last_branch {
        let indent = node.indent();
        let inner = model.statement().filter(|own| own.starts_line()).map(Node::indent);
        let body = inner.filter(|_| !node.kind().is_loop()).map_or(" ".into(), |inner| format!("\n{inner}"));
        let otherwise = format!("{}\n{indent}{}{body}{print}", node.text(), (editor.words.head)("else", ""));
        editor.rewrite(node, otherwise, 1.0);
    }
    if !node.is_in_sequence() {
        return;
    }
    editor.propose(node, vec![editor.after(node, &print)], 1.0);
    let is_set_here = |name: Node<'t>| node.holds(name) && name.is_changed();
    let place = node.next_sibling().unwrap_or(node);
    for flag in near(editor, place, |sort| sort == Sort::Boolean || sort.may_be_number()) {
        let name = Code::from(flag.name);
        let tests = match (flag.sort, flag.value) {
            _ if !flag.uses().any(is_set_here) => Vec::new(),
            (Sort::Boolean, _) => vec![editor.not(&name), name],
            (_, Some(first)) if first.kind().is_literal() => vec![editor.binary(&name, "==", first)],
            _ => vec![editor.binary(&name, "==", "0")],
        };
        for test in tests {
            editor.propose(node, vec![editor.after(node, &editor.branch(&test, &print))], 0.5);
        }
    }
}
