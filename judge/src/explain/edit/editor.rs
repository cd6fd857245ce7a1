//! Collects the edits that the operators propose, and writes them in the source's own style.

use std::collections::HashMap;

use super::change::{Change, Edit};
use super::expression::{ATOM, CHOICE, Precedence, UNARY};
use super::hints::Hints;
use super::kind::Kind;
use super::languages::{Syntax, Words};
use super::names::{Names, Sort};
use super::node::Node;
use super::tree::Tree;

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

    pub(super) fn cast(to: &str, value: Node<'_>) -> Code {
        Code { text: format!("({to}){}", value.text_for(UNARY)), precedence: UNARY }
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
    pub(super) syntax: &'static Syntax,
    pub(super) words: &'static Words,
    pub(super) names: &'t Names<'t>,
    pub(super) hints: &'t Hints,
    pub(super) edits: Vec<Edit>,
    /// The name of the one that is at work.
    pub(super) operator: &'static str,
    /// What the weights of the next edits are multiplied by, for their operator and the place that they are in.
    pub(super) scale: f32,
    known: HashMap<Vec<Change>, usize>,
    /// What the source puts on each side of a sign.
    blank: &'static str,
    has_crlf: bool,
}

impl<'t> Editor<'t> {
    pub(super) fn new(tree: &'t Tree, names: &'t Names<'t>, hints: &'t Hints) -> Editor<'t> {
        let signs = tree.root().walk().filter(|node| node.is(Kind::Binary)).filter_map(Node::operator);
        let lean: i32 = signs.map(|sign| if tree.text()[sign.end()..].starts_with(' ') { 1 } else { -1 }).sum();
        let blank = if lean >= 0 { " " } else { "" };
        let has_crlf = tree.text().contains("\r\n");
        let (syntax, (edits, operator, known)) = (tree.syntax, Default::default());
        Editor { tree, syntax, words: &syntax.words, names, hints, edits, operator, scale: 1.0, known, blank, has_crlf }
    }

    /// Whether the functions of one of C's headers can be called. The other languages have theirs at hand.
    pub(super) fn has_header(&self, header: &str) -> bool {
        let mut includes = self.tree.root().children().filter(|item| item.is(Kind::Import));
        !self.syntax.needs_headers || includes.any(|include| include.text().contains(header))
    }

    pub(super) fn sort(&self, node: Node<'t>) -> Sort {
        self.names.sort(node)
    }

    pub(super) fn not(&self, code: &Code) -> Code {
        let (sign, precedence) = self.words.not;
        Code { text: format!("{sign}{}", code.text_for(precedence)), precedence }
    }

    /// `body` under an `if`, on one line.
    pub(super) fn branch(&self, test: &Code, body: &str) -> String {
        format!("{} {body}", (self.words.head)("if", &test.text))
    }

    pub(super) fn choice(&self, test: &Code, yes: &str, no: &str) -> Code {
        Code { text: (self.words.choice)(&test.text, yes, no), precedence: CHOICE }
    }

    /// The greater or the lesser of two, as `which` is `max` or `min`.
    pub(super) fn extreme(&self, which: &str, one: impl Into<Code>, other: impl Into<Code>) -> Code {
        (self.words.extreme)(self, which, &one.into(), &other.into())
    }

    pub(super) fn binary(&self, left: impl Into<Code>, sign: &str, right: impl Into<Code>) -> Code {
        let precedence = (self.words.precedence)(sign);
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
        format!("{expression}{}", self.words.end)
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
        let (weight, operator) = (weight * self.scale, self.operator);
        match self.known.get(&changes) {
            Some(&index) if self.edits[index].weight >= weight => {}
            Some(&index) => (self.edits[index].weight, self.edits[index].operator) = (weight, operator),
            None => {
                self.known.insert(changes.clone(), self.edits.len());
                self.edits.push(Edit {
                    changes,
                    line: blamed.line(),
                    operator,
                    weight,
                    moves_flow: blamed.is_statement(),
                });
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
        let is_needed = match self.syntax.is_indented {
            true => !statement.starts_line() || statement.parent().is_some_and(|block| block.children().count() == 1),
            false => !statement.is_in_sequence(),
        };
        Change::new(statement.range(), if is_needed { self.words.empty } else { "" })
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
        let ends_line = rest.is_empty() || rest.starts_with(self.words.comment);
        let at = if ends_line && statement.starts_line() { line_end.max(statement.end()) } else { statement.end() };
        Change::new(at..at, format!("{}{text}", self.separator(statement)))
    }

    fn separator(&self, statement: Node<'t>) -> String {
        if statement.starts_line() { format!("\n{}", statement.indent()) } else { self.words.between.to_owned() }
    }
}
