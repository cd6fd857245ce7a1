//! A node of a [`Tree`], and the ways from it to its neighbours.

use std::iter;
use std::ops::Range;

use super::kind::{Kind, Role};
use super::tree::{Entry, Tree};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node<'t> {
    pub(super) tree: &'t Tree,
    pub(super) index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    pub(super) fn new(tree: &'t Tree, index: usize) -> Node<'t> {
        Node { tree, index }
    }

    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index]
    }

    pub(super) fn kind(self) -> Kind {
        self.entry().kind
    }

    pub(super) fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub(super) fn role(self) -> Role {
        self.entry().role
    }

    pub(super) fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub(super) fn start(self) -> usize {
        self.entry().range.start
    }

    pub(super) fn end(self) -> usize {
        self.entry().range.end
    }

    pub(super) fn text(self) -> &'t str {
        &self.tree.text()[self.range()]
    }

    /// The line on which it starts.
    pub(super) fn line(self) -> usize {
        self.tree.line_at(self.start())
    }

    /// Whether `other` is this node or lies in it.
    pub(super) fn holds(self, other: Node<'_>) -> bool {
        (self.index..self.entry().end).contains(&other.index)
    }

    pub(super) fn parent(self) -> Option<Node<'t>> {
        self.entry().parent.map(|parent| Node::new(self.tree, parent))
    }

    pub(super) fn parent_is(self, kind: Kind) -> bool {
        self.parent().is_some_and(|parent| parent.is(kind))
    }

    /// The node itself, then its parent, and so on up.
    pub(super) fn upwards(self) -> impl Iterator<Item = Node<'t>> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// The nearest node of this kind that holds it.
    pub(super) fn enclosing(self, kind: Kind) -> Option<Node<'t>> {
        self.upwards().find(|node| node.is(kind))
    }

    /// The node itself and all that is in it, in the order of the text.
    pub(super) fn walk(self) -> impl Iterator<Item = Node<'t>> {
        (self.index..self.entry().end).map(move |index| Node::new(self.tree, index))
    }

    /// Its children, with keywords and signs.
    pub(super) fn parts(self) -> impl Iterator<Item = Node<'t>> {
        let at = move |index: usize| (index < self.entry().end).then(|| Node::new(self.tree, index));
        iter::successors(at(self.index + 1), move |part| at(part.entry().end))
    }

    /// Its children, without keywords and signs.
    pub(super) fn children(self) -> impl Iterator<Item = Node<'t>> {
        self.parts().filter(|part| !part.is(Kind::Token))
    }

    pub(super) fn child(self, role: Role) -> Option<Node<'t>> {
        self.parts().find(|part| part.role() == role)
    }

    pub(super) fn next_sibling(self) -> Option<Node<'t>> {
        self.parent()?.children().find(|sibling| sibling.index > self.index)
    }

    pub(super) fn previous_sibling(self) -> Option<Node<'t>> {
        self.parent()?.children().take_while(|sibling| sibling.index < self.index).last()
    }

    /// The innermost statement that holds it.
    pub(super) fn statement(self) -> Option<Node<'t>> {
        self.upwards().find(|node| node.is_statement())
    }

    /// Whether it is a statement of its own, as the declaration in the head of a `for` is not.
    pub(super) fn is_statement(self) -> bool {
        self.kind().is_statement() && self.role() != Role::Start
    }

    /// Whether it is a statement among others, so that one more can stand beside it.
    pub(super) fn is_in_sequence(self) -> bool {
        self.is_statement() && (self.parent_is(Kind::Block) || self.parent_is(Kind::Case))
    }

    /// The function that it is in.
    pub(super) fn function(self) -> Option<Node<'t>> {
        self.enclosing(Kind::Function)
    }

    /// The loops around it in its own function, the innermost first.
    pub(super) fn loops(self) -> impl Iterator<Item = Node<'t>> {
        let within = self.upwards().skip(1).take_while(|node| !matches!(node.kind(), Kind::Function | Kind::Lambda));
        within.filter(|node| node.kind().is_loop())
    }

    /// The name that a function, a class, a macro or a declarator defines.
    pub(super) fn defined_name(self) -> Option<Node<'t>> {
        if self.is(Kind::Name) {
            return Some(self);
        }
        match self.child(Role::Name) {
            Some(name) => Some(name),
            // C++'s `&x` has no field for the name.
            None => self.child(Role::Declarator).or_else(|| self.children().next())?.defined_name(),
        }
    }

    /// The smallest node in this one that holds all of `range`.
    pub(super) fn covering(self, range: &Range<usize>) -> Node<'t> {
        let holds = |part: &Node<'t>| part.start() <= range.start && range.end <= part.end();
        iter::successors(Some(self), |node| node.parts().find(holds)).last().unwrap_or(self)
    }

    /// The blanks at the start of its first line.
    pub(super) fn indent(self) -> &'t str {
        let line = self.tree.line(self.line());
        &line[..line.len() - line.trim_start().len()]
    }

    pub(super) fn starts_line(self) -> bool {
        self.tree.line_range(self.line()).start + self.indent().len() == self.start()
    }
}
