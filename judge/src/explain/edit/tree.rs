//! Parses a source into a [`Tree`]. Nothing else uses tree-sitter.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::{Parser, TreeCursor};

use super::kind::{Kind, Role};
use super::languages::Syntax;
use super::macros::{self, Macros, Masked};
use super::node::Node;

/// What lies deeper is left unread, so that the code that walks a tree can recurse.
const DEEPEST: usize = 150;

impl Syntax {
    fn parse(&self, text: &str) -> tree_sitter::Tree {
        let mut parser = Parser::new();
        parser.set_language(&(self.grammar)()).expect("the grammars are built for this tree-sitter");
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
    pub syntax: &'static Syntax,
    text: String,
    line_starts: Vec<usize>,
    /// Each node before its children.
    pub(super) entries: Vec<Entry>,
    /// The entries of each name, in order.
    names: HashMap<String, Vec<usize>>,
    macros: Macros,
    /// Where each part starts that was not understood, with the entry that holds it.
    pub(super) unread: Vec<(usize, usize)>,
}

impl Tree {
    /// In bytes. A longer source was not written by hand, or is mostly a library.
    pub(crate) const LONGEST: usize = 256 * 1024;

    /// Parses `text`.
    pub(crate) fn parse(syntax: &'static Syntax, text: &str) -> Tree {
        Tree::with_headers(syntax, text, [])
    }

    /// Parses `text`, which may use the macros of these headers.
    pub(crate) fn with_headers<'a>(
        syntax: &'static Syntax,
        text: &'a str,
        headers: impl IntoIterator<Item = &'a str>,
    ) -> Tree {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let all: Vec<&str> = [text].into_iter().chain(headers).filter(|_| syntax.is_native).collect();
        let macros = Macros::defined_in(&all.join("\n"));
        let whole = Place { from: 0, masked: macros.mask(text), within: 0..text.len() };
        let (entries, names, unread) = Default::default();
        let mut tree = Tree { syntax, text: text.to_owned(), line_starts, entries, names, macros, unread };
        tree.add(&mut syntax.parse(&whole.masked.text).walk(), &whole, None, 0);
        tree.entries[0].range = 0..text.len();
        for (index, entry) in tree.entries.iter().enumerate().filter(|(_, entry)| entry.kind == Kind::Name) {
            tree.names.entry(text[entry.range.clone()].to_owned()).or_default().push(index);
        }
        tree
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
        let parent_kind = parent.map_or(Kind::Other, |parent| self.entries[parent].kind);
        if node.is_error() || node.is_missing() || depth == DEEPEST || self.is_unknown_head(node, parent_kind) {
            self.unread.push((range.start, parent.unwrap_or(0)));
        }
        if parent.is_some() && (range.is_empty() || (node.is_extra() && !node.is_error())) {
            return;
        }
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

    /// Whether it is something like `each(v) { }` among statements, which the grammar takes for a function.
    fn is_unknown_head(&self, node: tree_sitter::Node<'_>, parent: Kind) -> bool {
        let has_type = || node.child_by_field_name("type").is_some_and(|own| own.kind() != "macro_type_specifier");
        let has_parameters = || {
            node.child_by_field_name("declarator")
                .is_some_and(|own| own.child_count() > 0 && own.kind() != "parenthesized_declarator")
        };
        self.syntax.is_native
            && parent == Kind::Block
            && node.kind() == "function_definition"
            && !(has_type() && has_parameters())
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
        let masked = self.macros.mask(&self.text[range.clone()].replace("##", "__").replace('#', " "));
        let parsed = self.syntax.parse(&format!("{BEFORE}{}\n;}}", masked.text));
        let body = parsed.root_node().child(0).and_then(|function| function.child_by_field_name("body"));
        if let Some(body) = body.filter(|_| !parsed.root_node().has_error()) {
            let place = Place { from: BEFORE.len(), masked, within: range };
            self.add_children(&mut body.walk(), &place, Some(parent), depth + 1);
        } else if masked.text.contains([';', '=']) && !masked.text.starts_with("<<") {
            // Others are types, the ends of output lines, and the like.
            self.unread.push((range.start, parent));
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
            "while_statement" if self.syntax.is_native && macros::first_word(text) != "while" => Kind::MacroLoop,
            // In a function, `vector<int> a(n)` declares a variable, though it reads as a function's type.
            "function_declarator" if self.syntax.has_constructors && is_local() => Kind::Declarator,
            "parameter_list" if parent_kind == Some(Kind::Declarator) => Kind::Arguments,
            "parameter_declaration" if parent_kind == Some(Kind::Arguments) && macros::first_word(text) == text => {
                Kind::Name
            }
            "for_statement" if node.child_by_field_name("right").is_some() => Kind::ForEach,
            name => Kind::named(name),
        }
    }
}

/// Where a parsed text lies in the source: from its byte `from` on it is `masked`, which is made from `within`.
struct Place {
    from: usize,
    masked: Masked,
    within: Range<usize>,
}

impl Place {
    fn in_source(&self, range: Range<usize>) -> Range<usize> {
        let moved =
            |at: usize| (self.masked.unmasked(at.saturating_sub(self.from)) + self.within.start).min(self.within.end);
        moved(range.start)..moved(range.end)
    }
}
