//! Parses a source into a [`Tree`]. Nothing else knows of tree-sitter.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::{Language, Parser, TreeCursor};

use super::kind::{Kind, Role};
use super::macros;
use super::node::Node;

/// What lies deeper is left unread, so that the code that walks a tree can recurse.
const DEEPEST: usize = 150;

/// A language whose programs can be edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// C.
    C,
    /// C++.
    Cpp,
    /// Java.
    Java,
    /// Python, for CPython or PyPy.
    Python,
}

impl Syntax {
    /// The syntax of the language with this name in the table of languages.
    pub(crate) fn of(language: &str) -> Option<Syntax> {
        match language {
            "c" => Some(Syntax::C),
            "cpp" => Some(Syntax::Cpp),
            "java" => Some(Syntax::Java),
            "python" | "pypy" => Some(Syntax::Python),
            _ => None,
        }
    }

    /// Whether it is C or C++.
    pub(crate) fn is_c(self) -> bool {
        matches!(self, Syntax::C | Syntax::Cpp)
    }

    fn parse(self, text: &str) -> tree_sitter::Tree {
        let grammar: Language = match self {
            Syntax::C => tree_sitter_c::LANGUAGE.into(),
            Syntax::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Syntax::Java => tree_sitter_java::LANGUAGE.into(),
            Syntax::Python => tree_sitter_python::LANGUAGE.into(),
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar).expect("the grammars are built for this tree-sitter");
        parser.parse(text, None).expect("a parser with a language and no time limit gives a tree")
    }
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) kind: Kind,
    pub(super) role: Role,
    pub(super) range: Range<usize>,
    pub(super) parent: Option<usize>,
    /// The index after that of its last descendant.
    pub(super) end: usize,
}

/// A parsed source. What could not be parsed is in it too, and is never edited.
#[derive(Debug)]
pub(crate) struct Tree {
    syntax: Syntax,
    text: String,
    line_starts: Vec<usize>,
    /// Each node before its children.
    pub(super) entries: Vec<Entry>,
    /// The entries of each name, in order.
    names: HashMap<String, Vec<usize>>,
}

impl Tree {
    /// Parses `text`.
    pub(crate) fn parse(syntax: Syntax, text: &str) -> Tree {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut tree = Tree { syntax, text: text.to_owned(), line_starts, entries: Vec::new(), names: HashMap::new() };
        let masked = if syntax.is_c() { macros::mask_loops(text) } else { text.to_owned() };
        let whole = Place { from: 0, within: 0..text.len() };
        tree.add(&mut syntax.parse(&masked).walk(), &whole, None, 0);
        tree.entries[0].range = 0..text.len();
        for (index, entry) in tree.entries.iter().enumerate().filter(|(_, entry)| entry.kind == Kind::Name) {
            tree.names.entry(text[entry.range.clone()].to_owned()).or_default().push(index);
        }
        tree
    }

    /// Its language.
    pub(crate) fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The source.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The number, from 1, of the line that a byte is on.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// A line without its end. It is empty if there is no such line.
    pub(crate) fn line(&self, number: usize) -> &str {
        self.text[self.line_range(number)].trim_end_matches(['\n', '\r'])
    }

    /// A line's bytes, with its end.
    pub(super) fn line_range(&self, number: usize) -> Range<usize> {
        let start = |number: usize| self.line_starts.get(number.wrapping_sub(1)).copied().unwrap_or(self.text.len());
        start(number)..start(number + 1).max(start(number))
    }

    pub(super) fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node::new(self, 0)
    }

    /// Every place where a name stands.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = Node<'_>> + use<'_> {
        self.names.get(name).into_iter().flatten().map(|&index| Node::new(self, index))
    }

    /// Adds the node under the cursor, with all that is in it.
    fn add(&mut self, cursor: &mut TreeCursor<'_>, place: &Place, parent: Option<usize>, depth: usize) {
        let node = cursor.node();
        let range = place.in_source(node.byte_range());
        if parent.is_some() && (range.is_empty() || (node.is_extra() && !node.is_error())) {
            return;
        }
        let parent_kind = parent.map_or(Kind::Other, |parent| self.entries[parent].kind);
        if node.kind() == "subscript_argument_list" {
            return self.add_children(cursor, place, parent, depth);
        }
        let kind = self.kind_of(node, &range, parent);
        let role = match cursor.field_name() {
            Some(field) => Role::named(field, parent_kind),
            None if parent_kind == Kind::Index && node.is_named() => Role::Index,
            None if parent_kind == Kind::Else && node.is_named() => Role::Body,
            None => Role::None,
        };

        let index = self.entries.len();
        self.entries.push(Entry { kind, role, range: range.clone(), parent, end: index + 1 });
        if node.kind() == "preproc_arg" && parent_kind == Kind::Macro {
            self.add_macro_body(range, index, depth);
        } else if depth < DEEPEST && !node.is_error() && !matches!(kind, Kind::Name | Kind::Type | Kind::Char) {
            self.add_children(cursor, place, Some(index), depth + 1);
        }
        self.entries[index].end = self.entries.len();
    }

    fn add_children(&mut self, cursor: &mut TreeCursor<'_>, place: &Place, parent: Option<usize>, depth: usize) {
        if cursor.goto_first_child() {
            self.add(cursor, place, parent, depth);
            while cursor.goto_next_sibling() {
                self.add(cursor, place, parent, depth);
            }
            cursor.goto_parent();
        }
    }

    /// The grammar leaves a macro's body as text, so it is parsed once more, as a statement.
    fn add_macro_body(&mut self, range: Range<usize>, parent: usize, depth: usize) {
        const BEFORE: &str = "void f() {";
        let parsed = self.syntax.parse(&format!("{BEFORE}{}\n;}}", &self.text[range.clone()]));
        let body = parsed.root_node().child(0).and_then(|function| function.child_by_field_name("body"));
        if let Some(body) = body.filter(|_| !parsed.root_node().has_error()) {
            self.add_children(&mut body.walk(), &Place { from: BEFORE.len(), within: range }, Some(parent), depth + 1);
        }
    }

    fn kind_of(&self, node: tree_sitter::Node<'_>, range: &Range<usize>, parent: Option<usize>) -> Kind {
        let parent = parent.map(|parent| &self.entries[parent]);
        let parent_kind = parent.map(|parent| parent.kind);
        let is_local = || {
            let owner = parent.and_then(|parent| parent.parent).map(|owner| self.entries[owner].kind);
            parent_kind == Some(Kind::Declaration) && owner == Some(Kind::Block)
        };
        let text = &self.text[range.clone()];
        match node.kind() {
            _ if !node.is_named() => Kind::Token,
            "if_statement" if self.syntax.is_c() && macros::first_word(text) != "if" => Kind::MacroLoop,
            // In a function, `vector<int> a(n)` declares a variable, though it reads as a function's type.
            "function_declarator" if self.syntax == Syntax::Cpp && is_local() => Kind::Declarator,
            "parameter_list" if parent_kind == Some(Kind::Declarator) => Kind::Arguments,
            "parameter_declaration" if parent_kind == Some(Kind::Arguments) && macros::first_word(text) == text => {
                Kind::Name
            }
            name => Kind::named(name, self.is_python()),
        }
    }
}

/// Where a parsed text lies in the source: its byte `from` is the start of `within`.
struct Place {
    from: usize,
    within: Range<usize>,
}

impl Place {
    fn in_source(&self, range: Range<usize>) -> Range<usize> {
        let moved = |at: usize| (at.saturating_sub(self.from) + self.within.start).min(self.within.end);
        moved(range.start)..moved(range.end)
    }
}
