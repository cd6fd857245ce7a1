//! Sites: the smallest parts of a C, C++ or Java source that a switch can choose between.

use std::ops::Range;

use crate::explain::edit::change::{Change, Edit, apply};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::macros::words;
use crate::explain::edit::node::Node;
use crate::explain::edit::tree::Tree;

/// In elements.
const LARGE_ARRAY: f64 = 2e6;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    /// A place between two statements.
    Gap,
    Statement,
    /// An expression. Each alternative goes after this cast, so that all have one type.
    Value(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Site {
    pub(super) range: Range<usize>,
    pub(super) slot: Slot,
}

impl Site {
    pub(super) fn holds(&self, other: &Range<usize>) -> bool {
        match other.is_empty() {
            true => self.range == *other || (self.range.start < other.start && other.start < self.range.end),
            false => self.range.start <= other.start && other.end <= self.range.end,
        }
    }
}

/// The sites of an edit, each with the text that it has under the edit.
pub(super) fn of(tree: &Tree, edit: &Edit) -> Option<Vec<(Site, String)>> {
    if edit.changes.iter().any(|change| fills_the_stack(tree, edit, change)) {
        return None;
    }
    let mut sites: Vec<Site> = edit.changes.iter().map(|change| around(tree, change)).collect::<Option<_>>()?;
    sites.dedup();
    let is_outermost = |site: &&Site| sites.iter().all(|other| other == *site || !other.holds(&site.range));
    let mut outermost: Vec<&Site> = sites.iter().filter(is_outermost).collect();
    outermost.dedup();
    let edited = |site: &Site| {
        let changes = edit.changes.iter().filter(|change| site.holds(&change.range));
        (site.clone(), apply(tree.text(), site.range.clone(), changes))
    };
    Some(outermost.into_iter().map(edited).collect())
}

/// Whether a change makes a large array. A function's frame has room for those of all its alternatives.
fn fills_the_stack(tree: &Tree, edit: &Edit, change: &Change) -> bool {
    let arrays = tree.root().covering(&change.range).upwards().filter(|outer| outer.is(Kind::ArrayDeclarator));
    arrays.last().is_some_and(|array| {
        let within =
            edit.changes.iter().filter(|change| array.start() <= change.range.start && change.range.end <= array.end());
        let text = apply(tree.text(), array.range(), within);
        let sizes = text.split(|letter: char| !letter.is_alphanumeric()).filter_map(|size| size.parse::<f64>().ok());
        sizes.product::<f64>() > LARGE_ARRAY
    })
}

fn around(tree: &Tree, change: &Change) -> Option<Site> {
    let node = tree.root().covering(&change.range);
    let is_in_global = || !change.range.is_empty() && node.enclosing(Kind::Declarator).is_some_and(is_set_at_run_time);
    if tree.syntax.is_native && !node.is_run_time_code() && !is_in_global() {
        return None;
    }
    if change.range.is_empty() {
        return Some(Site { range: change.range.clone(), slot: Slot::Gap });
    }
    node.upwards().find_map(|node| Some(Site { range: node.range(), slot: slot_of(node)? }))
}

/// Whether it declares a global of C++ whose value the compiler does not need, as it does that of an array's size.
fn is_set_at_run_time(declarator: Node<'_>) -> bool {
    let (tree, Some(name), Some(declaration)) = (declarator.tree, declarator.defined_name(), declarator.parent())
    else {
        return false;
    };
    let is_compiled_in = |outer: Node<'_>| {
        let is_label = outer.role() == Role::Value && outer.parent_is(Kind::Case);
        is_label
            || matches!(outer.role(), Role::Size | Role::Type)
            || outer.text().starts_with('<')
            || outer.text().starts_with("constexpr")
    };
    let is_free = |used: Node<'_>| used == name || (used.is_run_time_code() && !used.upwards().any(is_compiled_in));
    let is_global = tree.syntax.has_constructors && declaration.parent() == Some(tree.root());
    is_global && !declaration.text().contains("constexpr") && tree.named(name.text()).all(is_free)
}

fn slot_of(node: Node<'_>) -> Option<Slot> {
    let is_strict = node.tree.syntax.is_strict;
    if node.is_statement() && !node.is(Kind::Declaration) {
        let is_switch_body = node.children().any(|child| child.is(Kind::Case));
        let first = node.children().next().map_or("", Node::text);
        let calls_constructor = node.is(Kind::Block) && (first.starts_with("super(") || first.starts_with("this("));
        return (!is_switch_body && !calls_constructor).then_some(Slot::Statement);
    }
    let is_tested = node.tested_by().is_some_and(|owner| owner.is_statement());
    if is_tested && !matches!(node.kind(), Kind::Boolean | Kind::Declaration) {
        return Some(Slot::Value(if is_strict { "" } else { "!!" }.into()));
    }
    let is_expression = node.is_value() || (is_strict && node.role() == Role::Value && !node.is(Kind::List));
    if !is_expression || node.is(Kind::Text) {
        return None;
    }
    if node.statement().is_some_and(|head| head.is(Kind::MacroLoop) && head.arguments().contains(&node)) {
        return Some(Slot::Value(String::new()));
    }

    let owner = node.upwards().skip(1).find(|owner| !owner.is(Kind::List)).filter(|_| node.function().is_none());
    let declarator = node.call_around().or(owner).or(node.parent()).filter(|owner| owner.is(Kind::Declarator))?;
    let declaration = declarator.parent()?;
    let head = &node.tree.text()[declaration.start()..declaration.child(Role::Declarator)?.start()];
    let is_constant = words(head).any(|(_, word)| matches!(word, "const" | "constexpr" | "static"));
    if !is_strict && is_constant && !is_set_at_run_time(declarator) {
        return None;
    }
    let written = declaration.child(Role::Type)?;
    let is_plain =
        declarator.child(Role::Declarator)?.is(Kind::Name) && !declarator.text().split('=').next()?.contains('[');
    let is_primitive =
        written.is(Kind::Type) && written.text().starts_with(char::is_lowercase) && written.text() != "var";
    let is_cast = is_plain && is_primitive && node.role() == Role::Value;
    Some(Slot::Value(if is_cast { format!("({})", written.text()) } else { String::new() }))
}
