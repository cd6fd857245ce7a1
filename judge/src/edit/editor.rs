//! Collects the edits that the operators propose, and writes them in the source's own style.

use std::collections::HashMap;

use super::change::{Change, Edit};
use super::expression::{ATOM, Precedence, precedence_of};
use super::hints::Hints;
use super::kind::Kind;
use super::names::{Names, Sort};
use super::node::Node;
use super::syntax::{Syntax, Tree};

/// The text of an expression, and how tightly it binds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Code {
    pub(super) text: String,
    pub(super) precedence: Precedence,
}

impl Code {
    pub(super) fn atom(text: impl Into<String>) -> Code {
        Code { text: text.into(), precedence: ATOM }
    }

    pub(super) fn text_for(&self, room: Precedence) -> String {
        if self.precedence < room { format!("({})", self.text) } else { self.text.clone() }
    }
}

impl From<Node<'_>> for Code {
    fn from(node: Node<'_>) -> Code {
        Code { text: node.text().to_owned(), precedence: node.precedence() }
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Code {
        Code::atom(text)
    }
}

impl From<&Code> for Code {
    fn from(code: &Code) -> Code {
        code.clone()
    }
}

pub(super) struct Editor<'t> {
    pub(super) tree: &'t Tree,
    pub(super) names: &'t Names<'t>,
    pub(super) hints: &'t Hints,
    pub(super) edits: Vec<Edit>,
    /// What the weights of the next edits are multiplied by, for the place that they are in.
    pub(super) scale: f32,
    known: HashMap<Vec<Change>, usize>,
    /// What the source puts on each side of a sign.
    blank: &'static str,
    has_crlf: bool,
    /// What the names of C++'s library need before them in this source.
    pub(super) namespace: &'static str,
}

impl<'t> Editor<'t> {
    pub(super) fn new(tree: &'t Tree, names: &'t Names<'t>, hints: &'t Hints) -> Editor<'t> {
        let signs = tree.root().walk().filter(|node| node.is(Kind::Binary)).filter_map(Node::operator);
        let lean: i32 = signs.map(|sign| if tree.text()[sign.end()..].starts_with(' ') { 1 } else { -1 }).sum();
        let blank = if lean >= 0 { " " } else { "" };
        let has_crlf = tree.text().contains("\r\n");
        let namespace = if tree.text().contains("using namespace std") { "" } else { "std::" };
        Editor { tree, names, hints, edits: Vec::new(), scale: 1.0, known: HashMap::new(), blank, has_crlf, namespace }
    }

    pub(super) fn is_python(&self) -> bool {
        self.tree.is_python()
    }

    pub(super) fn is_java(&self) -> bool {
        self.tree.syntax() == Syntax::Java
    }

    /// Whether the functions of one of C's headers can be called. The other languages have theirs at hand.
    pub(super) fn has_header(&self, header: &str) -> bool {
        let mut includes = self.tree.root().children().filter(|item| item.is(Kind::Import));
        self.tree.syntax() != Syntax::C || includes.any(|include| include.text().contains(header))
    }

    pub(super) fn sort(&self, node: Node<'t>) -> Sort {
        self.names.sort(node)
    }

    /// Whichever of the three is written in the source's language.
    pub(super) fn pick<T>(&self, c: T, java: T, python: T) -> T {
        match self.tree.syntax() {
            Syntax::C | Syntax::Cpp => c,
            Syntax::Java => java,
            Syntax::Python => python,
        }
    }

    pub(super) fn binary(&self, left: impl Into<Code>, sign: &str, right: impl Into<Code>) -> Code {
        let precedence = precedence_of(sign, self.is_python());
        let (left, right) = (left.into().text_for(precedence), right.into().text_for(precedence + 1));
        let needs_blank = sign.starts_with(char::is_alphabetic) || right.starts_with(['-', '+', '*', '&']);
        let blank = if needs_blank { " " } else { self.blank };
        Code { text: format!("{left}{blank}{sign}{blank}{right}"), precedence }
    }

    pub(super) fn call(&self, function: &str, arguments: &[&str]) -> Code {
        Code::atom(format!("{function}({})", arguments.join(&format!(",{}", self.blank))))
    }

    /// An expression as a statement.
    pub(super) fn statement(&self, expression: &str) -> String {
        format!("{expression}{}", self.pick(";", ";", ""))
    }

    pub(super) fn assignment(&self, target: &str, sign: &str, value: &str) -> String {
        self.statement(&format!("{target}{0}{sign}{0}{value}", self.blank))
    }

    /// Proposes changes that find fault with the line of `blamed`.
    pub(super) fn propose(&mut self, blamed: Node<'t>, mut changes: Vec<Change>, weight: f32) {
        let source = self.tree.text();
        changes.retain(|change| source[change.range.clone()] != change.text);
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        if changes.is_empty() || changes.windows(2).any(|pair| pair[0].range.end > pair[1].range.start) {
            return;
        }
        if self.has_crlf {
            changes.iter_mut().for_each(|change| change.text = change.text.replace("\r\n", "\n").replace('\n', "\r\n"));
        }
        let weight = weight * self.scale;
        match self.known.get(&changes) {
            Some(&index) => self.edits[index].weight = self.edits[index].weight.max(weight),
            None => {
                self.known.insert(changes.clone(), self.edits.len());
                self.edits.push(Edit { changes, line: blamed.line(), weight, moves_flow: blamed.is_statement() });
            }
        }
    }

    /// Proposes `text` in the place of a node, exactly as it is.
    pub(super) fn rewrite(&mut self, node: Node<'t>, text: impl Into<String>, weight: f32) {
        self.propose(node, vec![Change::new(node.range(), text)], weight);
    }

    /// Proposes an expression in the place of another, in parentheses if it needs them there.
    pub(super) fn replace(&mut self, node: Node<'t>, code: impl Into<Code>, weight: f32) {
        let change = self.replacement(node, code);
        self.propose(node, vec![change], weight);
    }

    pub(super) fn replacement(&self, node: Node<'t>, code: impl Into<Code>) -> Change {
        let text = code.into().text_for(node.room());
        let last = self.tree.text()[..node.start()].chars().next_back().zip(text.chars().next());
        let would_join = last.is_some_and(|(last, first)| {
            (last == first && matches!(last, '-' | '+')) || (last.is_alphanumeric() && first.is_alphanumeric())
        });
        Change::new(node.range(), if would_join { format!(" {text}") } else { text })
    }

    /// What takes a statement out. Where one must stand, an empty one is left.
    pub(super) fn removal(&self, statement: Node<'t>) -> Change {
        let is_needed = match self.is_python() {
            true => !statement.starts_line() || statement.parent().is_some_and(|block| block.children().count() == 1),
            false => !statement.is_in_sequence(),
        };
        Change::new(statement.range(), if is_needed { self.pick("{}", "{}", "pass") } else { "" })
    }

    /// What puts a new statement before one that is there.
    pub(super) fn before(&self, statement: Node<'t>, text: &str) -> Change {
        if statement.is_lone_body() {
            return Change::new(statement.range(), format!("{{ {text} {} }}", statement.text()));
        }
        Change::new(statement.start()..statement.start(), format!("{text}{}", self.separator(statement)))
    }

    /// What puts a new statement after one that is there.
    pub(super) fn after(&self, statement: Node<'t>, text: &str) -> Change {
        if statement.is_lone_body() {
            return Change::new(statement.range(), format!("{{ {} {text} }}", statement.text()));
        }
        // A comment at the end of the line stays with the statement that it is about.
        let line = self.tree.line_at(statement.end());
        let line_end = self.tree.line_range(line).start + self.tree.line(line).len();
        let rest = self.tree.text().get(statement.end()..line_end).unwrap_or("").trim_start();
        let ends_line = rest.is_empty() || rest.starts_with(self.pick("//", "//", "#"));
        let at = if ends_line && statement.starts_line() { line_end.max(statement.end()) } else { statement.end() };
        Change::new(at..at, format!("{}{text}", self.separator(statement)))
    }

    fn separator(&self, statement: Node<'t>) -> String {
        if statement.starts_line() { format!("\n{}", statement.indent()) } else { self.pick(" ", " ", "; ").to_owned() }
    }
}
