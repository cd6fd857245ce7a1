//! Which parts of a source are worth editing: most of many sources is a template that never runs.

use std::collections::{BTreeMap, HashSet};

use super::change::Edit;
use super::kind::{Kind, Role};
use super::macros::words;
use super::node::Node;
use super::tree::Tree;

/// How often the statements of each line ran, rounded down to a power of two.
pub(crate) type Counts = BTreeMap<usize, u64>;

/// The parts of a source that its `main` can come to, going by names.
pub(super) struct Reach<'t> {
    /// The functions and macros that nothing in use names.
    unused: Vec<Node<'t>>,
}

impl<'t> Reach<'t> {
    pub(super) fn of(tree: &'t Tree) -> Reach<'t> {
        let is_definition = |node: &Node<'t>| matches!(node.kind(), Kind::Function | Kind::Macro);
        let mut unused: Vec<Node<'t>> = tree.root().walk().filter(is_definition).collect();
        loop {
            let named = words_outside(tree, &unused);
            let before = unused.len();
            unused.retain(|definition| !is_used(*definition, &named));
            if unused.len() == before {
                return Reach { unused };
            }
        }
    }

    pub(super) fn includes(&self, node: Node<'t>) -> bool {
        !node.upwards().any(|outer| outer.is(Kind::Import) || self.unused.contains(&outer))
    }
}

impl Tree {
    /// The first line in use of which a part was not understood, and so gets no edit.
    pub(crate) fn unread_line(&self) -> Option<usize> {
        let reach = Reach::of(self);
        let in_use = self.unread.iter().filter(|(_, holder)| reach.includes(Node::new(self, *holder)));
        in_use.map(|(at, _)| self.line_at(*at)).min()
    }

    /// Whether it uses a function or a class of another file, which has this stem and this text.
    pub(crate) fn borrows_from(&self, stem: &str, text: &str) -> bool {
        let (reach, own) = (Reach::of(self), defined_names(self));
        let is_imported = self.syntax.is_typed || self.named(stem).any(|name| name.enclosing(Kind::Import).is_some());
        let named = words_outside(self, &reach.unused);
        is_imported && defined_names(&Tree::parse(self.syntax, text)).difference(&own).any(|name| named.contains(name))
    }
}

fn defined_names(tree: &Tree) -> HashSet<&str> {
    let definitions = tree.root().walk().filter(|node| matches!(node.kind(), Kind::Function | Kind::Class));
    definitions.filter_map(Node::defined_name).map(Node::text).collect()
}

impl Edit {
    /// Whether it changes anything that ran. If not, it cannot change how that run ends.
    pub(crate) fn is_reached(&self, tree: &Tree, counts: &Counts) -> bool {
        let ran = |statement: Node<'_>| {
            let body = statement.child(Role::Body).filter(|_| !statement.is(Kind::Function));
            let last = tree.line_at(body.map_or(statement.end(), Node::start));
            counts.range(statement.line()..=last).next().is_some()
        };
        self.changes.iter().any(|change| {
            let mut around = tree.root().covering(&change.range).upwards();
            around.find(|outer| outer.is_counted() || outer.is(Kind::Function)).is_none_or(ran)
        })
    }
}

fn words_outside<'t>(tree: &'t Tree, definitions: &[Node<'t>]) -> HashSet<&'t str> {
    let mut named = HashSet::new();
    let mut from = 0;
    for definition in definitions {
        named.extend(words(&tree.text()[from..definition.start().max(from)]).map(|(_, word)| word));
        from = definition.end().max(from);
    }
    named.extend(words(&tree.text()[from..]).map(|(_, word)| word));
    named
}

fn is_used(definition: Node<'_>, named: &HashSet<&str>) -> bool {
    let Some(name) = definition.defined_name().filter(|name| name.is(Kind::Name)).map(Node::text) else {
        return true;
    };
    let is_called_unseen =
        matches!(name, "main" | "run" | "compare" | "compareTo" | "equals" | "hashCode" | "toString");
    is_called_unseen || name.starts_with("__") || named.contains(name)
}

impl Node<'_> {
    /// Whether it is a statement whose runs the counting build counts.
    pub(super) fn is_counted(self) -> bool {
        let is_placed = self.is_in_sequence() || self.is_lone_body();
        let is_code = !self.tree.syntax.is_typed || self.is_run_time_code();
        is_placed && is_code && !self.is(Kind::Block)
    }

    /// Whether it is in a function, and in nothing that the compiler may have to work out by itself.
    pub(super) fn is_run_time_code(self) -> bool {
        let is_constant = |function: Node<'_>| function.children().any(|word| word.text() == "constexpr");
        self.function().is_some_and(|function| !is_constant(function)) && self.enclosing(Kind::Macro).is_none()
    }

    /// Whether it is the body of a branch or a loop, and has no braces around it.
    pub(super) fn is_lone_body(self) -> bool {
        let has_body = |owner: Node<'_>| owner.kind().is_loop() || matches!(owner.kind(), Kind::If | Kind::Else);
        self.is_statement() && !self.is(Kind::Block) && self.parent().is_some_and(has_body)
    }
}
