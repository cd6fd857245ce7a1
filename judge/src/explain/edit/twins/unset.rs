//! A local variable of C or C++ that is declared with no value.

use super::{Difference, insertion, named};
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::languages::{C, CPP};
use crate::explain::edit::names::{Sort, Variable};
use crate::explain::edit::node::Node;

/// Its sites are declarators.
pub(super) const UNSET: Difference = Difference {
    languages: &[&C, &CPP],
    site: |editor, node, _| {
        let variable = unset(editor, node).filter(|variable| !is_set_first(*variable))?;
        Some(format!("{} starts with other rubbish in it", named(node, variable.name.text())))
    },
    changes: |editor, node, _| {
        let Some((variable, declaration)) = unset(editor, node).zip(node.parent()) else { return Vec::new() };
        let byte = if element(editor, variable) == Sort::Boolean { 1 } else { 91 };
        vec![insertion(
            declaration.end(),
            format!(" __builtin_memset(&{0}, {byte}, sizeof {0});", variable.name.text()),
        )]
    },
    remedy: Some(|editor, node, _| {
        let value = if node.is(Kind::Name) { "0" } else { "{0}" };
        vec![insertion(node.end(), editor.assignment("", "=", value).trim_end_matches(';'))]
    }),
    prelude: |_| None,
    changes_types: false,
};

fn element<'t>(editor: &Editor<'t>, variable: Variable<'t>) -> Sort {
    variable.declared.map_or(Sort::Unknown, |written| editor.names.sort_of_type(written.text()))
}

/// The number or the array of numbers that a declarator leaves as it finds it.
fn unset<'t>(editor: &Editor<'t>, declarator: Node<'t>) -> Option<Variable<'t>> {
    let is_bare =
        declarator.role() == Role::Declarator && matches!(declarator.kind(), Kind::Name | Kind::ArrayDeclarator);
    let declaration = declarator.parent().filter(|own| is_bare && own.is(Kind::Declaration) && own.is_in_sequence())?;
    let variable = editor.names.lookup(declarator.defined_name()?)?;
    let is_local = declaration.function().is_some() && declaration.enclosing(Kind::Macro).is_none();
    let is_cleared =
        ["static", "extern", "register", "thread_local"].iter().any(|word| declaration.text().contains(word));
    (is_local && !is_cleared && matches!(element(editor, variable), Sort::Integer | Sort::Real | Sort::Boolean))
        .then_some(variable)
}

/// Whether it is a number that is read from the input or assigned to, before anything can use it.
fn is_set_first(variable: Variable<'_>) -> bool {
    let Some(first) = variable.uses().find(|name| name.start() > variable.name.start()) else { return true };
    let is_sure = |statement: Node<'_>| {
        let is_assigned = first.role() == Role::Left && first.parent().is_some_and(|set| set.sign() == "=");
        statement.walk().any(Node::is_reading) || (is_assigned && statement.parent() == Some(variable.scope))
    };
    variable.sort != Sort::Collection && first.statement().is_some_and(is_sure)
}
