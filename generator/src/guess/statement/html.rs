//! HTML, on its own or inside Markdown, as blocks of plain text.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::markup::{Block, CODE_END, CODE_START};

/// What a line break in the source means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Newlines {
    AreSpaces,
    EndLines,
}

pub(super) fn blocks(source: &str, newlines: Newlines) -> Vec<Block> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page { newlines, blocks: Vec::new(), text: String::new(), open: Vec::new(), formula: None };
    for token in Tokenizer::new_with_emitter(escape_comparisons(source).as_str(), emitter).flatten() {
        match token {
            Token::StartTag(tag) => page.start(&tag),
            Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) if page.is_in_mathml() => {
                page.write(&String::from_utf8_lossy(&text).trim().replace('{', "\\{").replace('}', "\\}"));
            }
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.end_line(Block::Line);
    page.blocks
}

/// Statements write `a<b` without an escape, so a `<` starts a tag only if the rest looks like one.
fn escape_comparisons(source: &str) -> String {
    let mut pieces = source.split('<');
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        escaped.push_str(if starts_a_tag(piece) { "<" } else { "&lt;" });
        escaped.push_str(piece);
    }
    escaped
}

fn starts_a_tag(text: &str) -> bool {
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || "-:".contains(letter);
    let body = text.strip_prefix('/').unwrap_or(text);
    let (name, rest) = body.split_at(body.find(|letter| !is_name(letter)).unwrap_or(body.len()));
    let is_known = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && (name.len() > 1 || "abipqsuABIPU".contains(name));
    let after_words = rest.trim_start_matches(|letter: char| is_name(letter) || letter.is_whitespace());
    let has_attribute = after_words.starts_with('=') && rest.contains('>') && after_words.len() + 1 < rest.len();
    let is_bare = rest.trim_start().trim_start_matches('/').starts_with('>');
    let has_flags = name.len() > 2 && after_words.starts_with('>');
    text.starts_with("!--")
        || text.starts_with("!D")
        || text.starts_with("!d")
        || is_known && (is_bare || has_attribute || has_flags)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Hidden,
    Heading,
    Paragraph,
    Preformatted,
    Math,
    Code,
    Subscript,
    Superscript,
    /// The TeX of the formula that was just given as MathML.
    Source,
    /// A part of a MathML script or fraction, with what stands before and after it in TeX.
    Part([&'static str; 2]),
    Inline,
}

impl Role {
    fn of(tag: &StartTag<()>, name: &str) -> Role {
        let attribute = |key: &str| tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let class = attribute("class").unwrap_or_default();
        let has_class = |wanted: &[&str]| class.split_whitespace().any(|class| wanted.contains(&class));
        // A saved page has each formula both as it is drawn and as its source.
        let drawn = ["katex-html", "MathJax", "MathJax_Preview", "MathJax_Display", "MathJax_SVG", "MathJax_CHTML"];
        match name {
            "script" if attribute("type").is_some_and(|kind| kind.starts_with("math/tex")) => Role::Math,
            "math" | "var" => Role::Math,
            "annotation" => Role::Source,
            "mjx-container" => Role::Inline,
            "script" | "style" | "title" | "nav" | "button" | "select" | "textarea" | "mjx-math" | "svg" => {
                Role::Hidden
            }
            _ if has_class(&drawn) || has_class(&["lang-ja", "btn-copy", "input-output-copier", "sidebar"]) => {
                Role::Hidden
            }
            _ if has_class(&["mjx-copytext"]) => Role::Source,
            _ if has_class(&["tex-span"]) || name == "span" && has_class(&["math"]) => Role::Math,
            _ if attribute("mathvariant").is_some_and(|font| font == "monospace") => Role::Code,
            _ if has_class(&["tex-font-style-tt"]) => Role::Code,
            _ if has_class(&["section-title"]) => Role::Heading,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading,
            "pre" => Role::Preformatted,
            "code" | "tt" | "kbd" => Role::Code,
            "sub" => Role::Subscript,
            "sup" => Role::Superscript,
            "p" | "div" | "li" | "ul" | "ol" | "tr" | "th" | "td" | "section" | "blockquote" => Role::Paragraph,
            _ => Role::Inline,
        }
    }
}

/// How TeX writes each child of a MathML element.
fn parts(element: &str) -> &'static [[&'static str; 2]] {
    match element {
        "msub" | "munder" => &[["", ""], ["_{", "}"]],
        "msup" => &[["", ""], ["^{", "}"]],
        "msubsup" | "munderover" => &[["", ""], ["_{", "}"], ["^{", "}"]],
        "mfrac" => &[["\\frac{", "}"], ["{", "}"]],
        _ => &[],
    }
}

struct Element {
    name: String,
    role: Role,
    children: usize,
}

struct Page {
    newlines: Newlines,
    blocks: Vec<Block>,
    text: String,
    open: Vec<Element>,
    /// Where the MathML of the last formula starts in `text`.
    formula: Option<usize>,
}

impl Page {
    /// Tags that are never closed must not pile up.
    const DEEPEST: usize = 100;

    fn is_within(&self, role: Role) -> bool {
        self.open.iter().any(|open| open.role == role)
    }

    fn is_in_mathml(&self) -> bool {
        self.open.iter().any(|open| open.name == "math") && !self.is_within(Role::Source)
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        match name.as_str() {
            "br" | "hr" => self.break_line(),
            "img" | "input" | "meta" | "link" => {}
            _ if tag.self_closing || self.open.len() == Self::DEEPEST => {}
            _ => {
                let part = self.open.last_mut().and_then(|parent| {
                    parent.children += 1;
                    parts(&parent.name).get(parent.children - 1)
                });
                let role = part.map_or_else(|| Role::of(tag, &name), |part| Role::Part(*part));
                // An annotation stands within its formula, and other sources after it.
                let start = self.formula.filter(|_| role == Role::Source && !self.is_within(Role::Hidden));
                if let Some(start) = start.filter(|&start| self.text.is_char_boundary(start)) {
                    self.text.truncate(if name == "annotation" {
                        start
                    } else {
                        self.text.floor_char_boundary(start - 1)
                    });
                    self.formula = None;
                }
                match role {
                    Role::Part([before, _]) => self.write(before),
                    Role::Preformatted | Role::Heading => self.end_line(Block::Line),
                    Role::Paragraph if !self.is_within(Role::Preformatted) => self.end_line(Block::Line),
                    _ => self.mark(role, ["$", "_{", "^{"], CODE_START),
                }
                if name == "math" || name == "mjx-container" {
                    self.formula = (name == "math" && self.text.ends_with('$')).then_some(self.text.len());
                }
                self.open.push(Element { name, role, children: 0 });
            }
        }
    }

    fn end(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|open| open.name == name) else { return };
        for Element { role, .. } in self.open.split_off(depth).into_iter().rev() {
            match role {
                Role::Part([_, after]) => self.write(after),
                Role::Heading => self.end_line(Block::Heading),
                Role::Preformatted => self.end_line(Block::Code),
                Role::Paragraph => self.break_line(),
                _ => self.mark(role, ["$", "}", "}"], CODE_END),
            }
        }
    }

    fn mark(&mut self, role: Role, [math, subscript, superscript]: [&str; 3], code: char) {
        match role {
            Role::Math if !self.is_within(Role::Math) => self.write(math),
            Role::Code if !self.is_within(Role::Preformatted) => self.write(&code.to_string()),
            Role::Subscript => self.write(subscript),
            Role::Superscript => self.write(superscript),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if self.is_within(Role::Hidden) {
            return;
        }
        if self.is_within(Role::Preformatted) {
            return self.text.push_str(text);
        }
        for (index, line) in text.split('\n').enumerate() {
            match self.newlines {
                _ if index == 0 => {}
                Newlines::AreSpaces => self.text.push(' '),
                Newlines::EndLines => self.blocks.push(Block::Line(std::mem::take(&mut self.text))),
            }
            self.text.push_str(line);
        }
    }

    fn break_line(&mut self) {
        if self.is_within(Role::Preformatted) { self.write("\n") } else { self.end_line(Block::Line) }
    }

    fn end_line(&mut self, block: fn(String) -> Block) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.blocks.push(block(text));
        }
    }
}
