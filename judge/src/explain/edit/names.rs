//! The program's variables: where each can be used, and roughly what it holds.

use std::collections::HashMap;

use super::expression::{ARITHMETIC, BITWISE};
use super::kind::{Kind, Role};
use super::macros::{first_word, words};
use super::node::Node;
use super::tree::Tree;

/// What a value is, as far as that tells which edits make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Integer,
    Real,
    Boolean,
    Text,
    Collection,
    /// A stream, a function, or an object of some class.
    Object,
    Unknown,
}

impl Sort {
    pub(super) fn may_be_number(self) -> bool {
        matches!(self, Sort::Integer | Sort::Real | Sort::Unknown)
    }

    /// Whether a value of the one sort could stand for one of the other.
    pub(super) fn goes_with(self, other: Sort) -> bool {
        let is_open = |one: Sort, other: Sort| one == Sort::Unknown && other != Sort::Object;
        self == other || (self.may_be_number() && other.may_be_number()) || is_open(self, other) || is_open(other, self)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Variable<'t> {
    /// Its name, where it is declared or first set.
    pub(super) name: Node<'t>,
    pub(super) scope: Node<'t>,
    /// The type that it is declared with.
    pub(super) declared: Option<Node<'t>>,
    /// The value that it is given there.
    pub(super) value: Option<Node<'t>>,
    pub(super) sort: Sort,
}

pub(super) struct Names<'t> {
    pub(super) variables: Vec<Variable<'t>>,
    /// The text that each `typedef`, `using` or macro gives a name to.
    aliases: HashMap<&'t str, &'t str>,
}

impl<'t> Names<'t> {
    pub(super) fn of(tree: &'t Tree) -> Names<'t> {
        let mut names = Names { variables: Vec::new(), aliases: HashMap::new() };
        for node in tree.root().walk() {
            if tree.syntax.is_typed { names.add_declared_by(node) } else { names.add_set_by(node) }
        }
        names
    }

    /// The variables that can be used at `place`, each name once.
    pub(super) fn visible(&self, place: Node<'t>) -> Vec<Variable<'t>> {
        let mut found: Vec<Variable<'t>> = Vec::new();
        for variable in self.variables.iter().rev().filter(|variable| variable.is_visible(place)) {
            if found.iter().all(|inner| inner.name.text() != variable.name.text()) {
                found.push(*variable);
            }
        }
        found
    }

    /// The variable that a name stands for.
    pub(super) fn lookup(&self, name: Node<'t>) -> Option<Variable<'t>> {
        let mut namesakes = self.variables.iter().rev().filter(|variable| variable.name.text() == name.text());
        namesakes.find(|variable| variable.name == name || variable.is_visible(name)).copied()
    }

    /// The name that the program itself has for a type, or else the type.
    pub(super) fn own_name_for(&self, written: &'t str) -> &'t str {
        let names = self.aliases.iter().filter(|(_, text)| text.trim_end_matches(" int") == written);
        names.map(|(name, _)| *name).filter(|name| *name != "int").min().unwrap_or(written)
    }

    pub(super) fn sort(&self, node: Node<'t>) -> Sort {
        let of = |child: Option<Node<'t>>| child.map_or(Sort::Unknown, |child| self.sort(child));
        match node.kind() {
            Kind::Number if node.text().contains(['.', 'e']) => Sort::Real,
            Kind::Number | Kind::Char | Kind::Update => Sort::Integer,
            Kind::Text => Sort::Text,
            Kind::Boolean => Sort::Boolean,
            Kind::List | Kind::Comprehension => Sort::Collection,
            Kind::Name => self.lookup(node).map_or(Sort::Object, |variable| variable.sort),
            Kind::Parens | Kind::Choice => of(node.children().last()),
            Kind::Unary if matches!(node.sign(), "!" | "not") => Sort::Boolean,
            Kind::Unary => of(node.children().last()),
            Kind::Cast => node.child(Role::Type).map_or(Sort::Unknown, |written| self.sort_of_type(written.text())),
            Kind::Binary if node.is_binary(&ARITHMETIC) || node.is_binary(&BITWISE) => {
                let sides = [of(node.children().next()), of(node.children().last())];
                let winners = [Sort::Text, Sort::Collection, Sort::Real, Sort::Integer];
                winners.into_iter().find(|sort| sides.contains(sort)).unwrap_or(Sort::Unknown)
            }
            Kind::Binary => Sort::Boolean,
            Kind::Index if node.child(Role::Index).is_some_and(|index| index.is(Kind::Slice)) => {
                of(node.child(Role::Operand))
            }
            Kind::Index => self.sort_of_element(node),
            Kind::Call => sort_of_call(node),
            Kind::Member if matches!(node.base().text(), "System.out" | "System.in" | "sys.stdin") => Sort::Object,
            Kind::Member => Sort::Unknown,
            _ => Sort::Object,
        }
    }

    fn sort_of_element(&self, element: Node<'t>) -> Sort {
        if element.role() == Role::Operand && element.parent_is(Kind::Index) {
            return Sort::Collection;
        }
        let declared = self.lookup(element.base()).and_then(|variable| variable.declared);
        let innermost = declared.and_then(|written| words(written.text()).last());
        match innermost.map(|(_, word)| self.sort_of_type(word)) {
            Some(sort @ (Sort::Integer | Sort::Real | Sort::Boolean)) => sort,
            _ => Sort::Unknown,
        }
    }

    pub(super) fn sort_of_type(&self, written: &str) -> Sort {
        let written = self.aliases.get(written).copied().unwrap_or(written).trim_start_matches("std::");
        let has = |names: &[&str]| words(written).any(|(_, word)| names.contains(&word));
        match first_word(written) {
            _ if written.contains(['<', '[', '*']) => Sort::Collection,
            _ if has(&["double", "float", "Double"]) => Sort::Real,
            "int" | "long" | "short" | "char" | "unsigned" | "signed" | "byte" | "size_t" | "Integer" | "Long"
            | "int64_t" | "uint64_t" | "int32_t" | "__int128" | "__int64" => Sort::Integer,
            "bool" | "boolean" => Sort::Boolean,
            "string" | "String" | "StringBuilder" => Sort::Text,
            "auto" | "var" => Sort::Unknown,
            _ => Sort::Object,
        }
    }

    /// C, C++ and Java.
    fn add_declared_by(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::Alias => {
                let name = node.child(Role::Name).or(node.child(Role::Declarator));
                self.aliases.extend(name.map(Node::text).zip(node.child(Role::Type).map(Node::text)));
            }
            Kind::Macro => {
                let (Some(name), Some(body)) = (node.child(Role::Name), node.child(Role::Value)) else { return };
                let value = body.children().next().and_then(|statement| statement.children().next());
                if node.children().count() == 2 && value.is_some_and(|value| self.sort(value).may_be_number()) {
                    let scope = node.tree.root();
                    self.variables.push(Variable { name, scope, declared: None, value, sort: Sort::Integer });
                } else {
                    self.aliases.insert(name.text(), body.text().trim());
                }
            }
            Kind::Name if node.is_macro_counter() => {
                let scope = node.enclosing(Kind::MacroLoop).unwrap_or(node);
                self.variables.push(Variable { name: node, scope, declared: None, value: None, sort: Sort::Integer });
            }
            Kind::Declaration | Kind::Parameter | Kind::ForEach => {
                let scope = match node.kind() {
                    Kind::Declaration => node.parent(),
                    Kind::Parameter => {
                        node.upwards().find(|owner| matches!(owner.kind(), Kind::Function | Kind::Lambda))
                    }
                    _ => Some(node),
                };
                let (Some(scope), Some(written)) = (scope, node.child(Role::Type)) else { return };
                for declarator in node.children().filter(|child| child.role() == Role::Declarator) {
                    self.add_declared(declarator, written, scope);
                }
            }
            _ => {}
        }
    }

    fn add_declared(&mut self, declarator: Node<'t>, written: Node<'t>, scope: Node<'t>) {
        if let Some(list) = declarator.walk().take(4).find(|list| list.is(Kind::Bindings)) {
            let part = |name| Variable { name, scope, declared: Some(written), value: None, sort: Sort::Unknown };
            return self.variables.extend(list.children().map(part));
        }
        let Some(name) = declarator.defined_name() else { return };
        let shape = declarator.text().split(['=', '(', '{']).next().unwrap_or("");
        let value = declarator.child(Role::Value);
        let sort = match self.sort_of_type(written.text()) {
            _ if shape.contains(['[', '*']) => Sort::Collection,
            Sort::Unknown if value.is_some_and(|value| value.is(Kind::Lambda)) => Sort::Object,
            _ if declarator.is(Kind::Other) && declarator.text().ends_with(')') => Sort::Object,
            sort => sort,
        };
        self.variables.push(Variable { name, scope, declared: Some(written), value, sort });
    }

    /// Python, where a variable is made by setting it, and only its uses tell what it holds.
    fn add_set_by(&mut self, name: Node<'t>) {
        let is_parameter = name.role() != Role::Value && name.upwards().take(3).any(|node| node.is(Kind::Parameter));
        if !name.is(Kind::Name) || !(name.is_target() || is_parameter) || name.text() == "_" {
            return;
        }
        let is_scope = |node: &Node<'t>| matches!(node.kind(), Kind::Function | Kind::Lambda | Kind::Comprehension);
        let scope = name.upwards().find(is_scope).unwrap_or(name.tree.root());
        if self.variables.iter().any(|known| known.scope == scope && known.name.text() == name.text()) {
            return;
        }
        let value = name.parent().filter(|parent| parent.is(Kind::Assign)).and_then(|set| set.child(Role::Right));
        let sort = match value.map_or(Sort::Unknown, |value| self.sort(value)) {
            Sort::Unknown | Sort::Object => {
                let mut uses = name.tree.named(name.text()).filter(|node| scope.holds(*node));
                uses.find_map(sort_shown_by).unwrap_or(Sort::Unknown)
            }
            sort => sort,
        };
        self.variables.push(Variable { name, scope, declared: None, value, sort });
    }
}

impl<'t> Variable<'t> {
    fn is_visible(&self, place: Node<'t>) -> bool {
        let is_set_in_time = || match self.scope.kind() {
            Kind::Comprehension => true,
            // A class's fields, and Python's globals in a function, may be declared further down.
            _ if self.scope.parent_is(Kind::Class) && place.tree.syntax.is_typed => true,
            _ if !place.tree.syntax.is_typed && place.function() != self.name.function() => true,
            _ => self.name.end() <= place.start() && self.value.is_none_or(|value| !value.holds(place)),
        };
        self.scope.holds(place) && is_set_in_time()
    }

    /// The places where it is named, other than where it is declared.
    pub(super) fn uses(self) -> impl Iterator<Item = Node<'t>> {
        self.name.tree.named(self.name.text()).filter(move |node| self.scope.holds(*node) && *node != self.name)
    }
}

/// What a use of a Python variable shows it to be.
fn sort_shown_by(name: Node<'_>) -> Option<Sort> {
    let parent = name.parent()?;
    match (parent.kind(), name.role()) {
        (Kind::Call, Role::Function) => Some(Sort::Object),
        (Kind::Index | Kind::Member, Role::Operand) | (Kind::ForEach | Kind::ForClause, Role::Right) => {
            Some(Sort::Collection)
        }
        (Kind::ForEach | Kind::ForClause, _) if parent.child(Role::Right)?.calls(&["range"]) => Some(Sort::Integer),
        (Kind::Binary, _) if matches!(parent.sign(), "-" | "//" | "%" | "**") => Some(Sort::Integer),
        _ if name.call_around()?.calls(&["range"]) => Some(Sort::Integer),
        _ => name.call_around()?.calls(&["len", "sorted", "sum"]).then_some(Sort::Collection),
    }
}

fn sort_of_call(call: Node<'_>) -> Sort {
    match call.callee().map_or("", Node::text) {
        "int" | "len" | "ord" | "size" | "length" | "strlen" | "count" | "nextInt" | "nextLong" | "parseInt"
        | "parseLong" | "charAt" => Sort::Integer,
        "float" | "sqrt" | "nextDouble" => Sort::Real,
        "str" | "input" | "join" | "chr" | "strip" | "rstrip" | "next" | "nextLine" | "readLine" | "substr"
        | "substring" | "toString" | "format" | "replace" | "lower" | "upper" => Sort::Text,
        "list" | "set" | "dict" | "tuple" | "sorted" | "reversed" | "range" | "map" | "zip" | "enumerate" | "split"
        | "deque" | "defaultdict" | "Counter" | "items" | "keys" | "values" | "toCharArray" => Sort::Collection,
        "equals" | "contains" | "containsKey" | "isEmpty" | "empty" | "all" | "any" | "startswith" | "startsWith" => {
            Sort::Boolean
        }
        _ if call.is_printing() => Sort::Object,
        _ => Sort::Unknown,
    }
}
