//! A 64-bit number that `printf` cuts to 32 bits.

use std::ops::Range;

use super::{Difference, named, wrapped};
use crate::explain::edit::change::Change;
use crate::explain::edit::kind::Kind;
use crate::explain::edit::languages::{C, CPP};
use crate::explain::edit::node::Node;
use crate::explain::edit::operators::conversions;

/// Its sites are arguments.
pub(super) const FORMAT: Difference = Difference {
    languages: &[&C, &CPP],
    site: |_, node, _| narrow_format(node).map(|_| format!("{} is printed with `%lld`", named(node, node.text()))),
    changes: |_, node, _| [wide_format(node), wrapped(node, "(long long)(", ")")].concat(),
    remedy: Some(|_, node, _| wide_format(node)),
    prelude: |_| None,
    changes_types: false,
};

/// Where the `%d` is that prints this argument.
fn narrow_format(argument: Node<'_>) -> Option<Range<usize>> {
    let is_value = !argument.is(Kind::Token) && !argument.kind().is_literal() && !argument.text().contains("unsigned");
    let arguments = argument.call_around().filter(|call| is_value && call.calls(&["printf"]))?.arguments();
    let place = arguments.iter().position(|other| *other == argument)?.checked_sub(1)?;
    let all = Some(conversions(arguments[0])).filter(|all| all.len() + 1 == arguments.len())?;
    all.into_iter().nth(place).filter(|(_, written)| *written == "%d").map(|(range, _)| range)
}

fn wide_format(argument: Node<'_>) -> Vec<Change> {
    Vec::from_iter(narrow_format(argument).map(|range| Change::new(range, "%lld")))
}
