//! Macros that stand for a piece of syntax, such as `rep(i, n)`, which no grammar reads unaided.

use std::collections::HashMap;
use std::ops::Range;

use regex_lite::{Captures, Regex};

const COMMENT_OR_LITERAL: &str = r#"//[^\n]*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#;
/// Of a definition, it captures the name, the parameters and the body.
const DIRECTIVE: &str = r"(?m)^[ \t]*#[ \t]*(?:define[ \t]+(\w+)(\([^)]*\))?)?((?:\\\r?\n|[^\n])*)";

const KEYWORDS: [&str; 7] = ["break", "continue", "else", "for", "if", "return", "while"];

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn first_word(text: &str) -> &str {
    text.split(|letter| !is_in_word(letter)).next().unwrap_or("")
}

/// Each word of `text`, with the byte at which it starts.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let start = text.as_ptr().addr();
    let words = text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - start, word))
}

/// `text` with each match blotted out. A literal leaves a mark that is no word.
fn blanked(text: &str, pattern: &Regex) -> String {
    let blot = |found: &Captures<'_>| if found[0].starts_with(['"', '\'']) { "~" } else { " " }.repeat(found[0].len());
    pattern.replace_all(text, blot).into_owned()
}

/// How long the parentheses at the start of `text` are, with all that is in them.
fn arguments_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ')' && depth == 0
    };
    text.trim_start().starts_with('(').then(|| text.find(closes)).flatten().map(|last| last + 1)
}

#[derive(Clone, Copy, Debug)]
enum Meaning {
    /// The head of a loop.
    Loop { has_arguments: bool },
    /// A statement that needs no `;` after it.
    Statement { has_arguments: bool },
    /// What it is to the grammar: a keyword or a sign, or nothing.
    Token(&'static str),
}

/// What those of a program's macros mean that are no expression.
#[derive(Debug)]
pub(super) struct Macros {
    meanings: HashMap<String, Meaning>,
    comment_or_literal: Regex,
    directive: Regex,
}

impl Macros {
    /// Those that `text` defines, by themselves or through others.
    pub(super) fn defined_in(text: &str) -> Macros {
        let [comment_or_literal, directive] =
            [COMMENT_OR_LITERAL, DIRECTIVE].map(|pattern| Regex::new(pattern).expect("the pattern is valid"));
        let code = blanked(text, &comment_or_literal);
        let definitions: Vec<Captures<'_>> = directive.captures_iter(&code).collect();
        let mut macros = Macros { meanings: HashMap::new(), comment_or_literal, directive };
        loop {
            let known = macros.meanings.len();
            for definition in &definitions {
                if let Some(name) = definition.get(1).filter(|name| !macros.meanings.contains_key(name.as_str()))
                    && let Some(meaning) = macros.meaning_of(definition[3].trim(), definition.get(2).is_some())
                {
                    macros.meanings.insert(name.as_str().to_owned(), meaning);
                }
            }
            if macros.meanings.len() == known {
                return macros;
            }
        }
    }

    fn meaning_of(&self, body: &str, has_arguments: bool) -> Option<Meaning> {
        let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == body).map(Meaning::Token);
        if let Some(same) = keyword.or(self.meanings.get(body).copied()).filter(|_| !has_arguments) {
            return Some(same);
        }
        // As in `cout << x nl;`.
        if body.starts_with("<<") && !has_arguments {
            return Some(Meaning::Token(["<<", ";"].into_iter().find(|last| body.ends_with(last)).unwrap_or("")));
        }
        let is_loop = |(_, word): (usize, &str)| {
            matches!(word, "for" | "while") || matches!(self.meanings.get(word), Some(Meaning::Loop { .. }))
        };
        let masked = self.mask(body).text;
        match masked.chars().next_back()? {
            ';' | '}' if masked.contains(';') => Some(Meaning::Statement { has_arguments }),
            ')' if !body.contains('{') && words(body).any(is_loop) => Some(Meaning::Loop { has_arguments }),
            _ => None,
        }
    }

    /// `text` with plain syntax where the macros are used: `rep(i, n) YES` becomes `while(i, n) YES;`.
    pub(super) fn mask(&self, text: &str) -> Masked {
        let code = match words(text).any(|(_, word)| self.meanings.contains_key(word)) {
            true => blanked(&blanked(text, &self.comment_or_literal), &self.directive),
            false => String::new(),
        };
        let change = |(at, word): (usize, &str)| {
            let name = at..at + word.len();
            let call_end = || arguments_length(&code[name.end..]).map(|length| name.end + length);
            match *self.meanings.get(word)? {
                Meaning::Token(token) => Some((name, token)),
                Meaning::Loop { has_arguments: true } => call_end().map(|_| (name, "while")),
                Meaning::Loop { has_arguments: false } => Some((name, "while(1)")),
                Meaning::Statement { has_arguments } => {
                    let end = if has_arguments { call_end()? } else { name.end };
                    (!code[end..].trim_start().starts_with(';')).then_some((end..end, ";"))
                }
            }
        };
        let mut changes: Vec<(Range<usize>, &str)> = words(&code).filter_map(change).collect();
        changes.sort_by_key(|(old, _)| (old.start, old.end));

        let (mut masked, mut from) = (Masked::default(), 0);
        for (old, new) in changes {
            masked.text += &text[from..old.start];
            masked.changes.push((masked.text.len()..masked.text.len() + new.len(), old.clone()));
            masked.text += new;
            from = old.end;
        }
        masked.text += &text[from..];
        masked
    }
}

/// A text for the grammar to read, and the way back to the one that it was made from.
#[derive(Default)]
pub(super) struct Masked {
    pub(super) text: String,
    /// Where each new part is, and where that which it replaces was.
    changes: Vec<(Range<usize>, Range<usize>)>,
}

impl Masked {
    /// A new part's first token stands for all that it replaces, and the others for nothing.
    pub(super) fn unmasked(&self, at: usize) -> usize {
        let earlier = &self.changes[..self.changes.partition_point(|(new, _)| new.start < at)];
        earlier.last().map_or(at, |(new, old)| old.end + at.saturating_sub(new.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MACROS: &str = "#define FOR(i,a,b) for (int i = a; i < b; \\\n i++) // up\n#define f(i,n) FOR(i,0,n)\n\
                          #define all(v) v.begin(), v.end()\n#define show(v) for (int x : v) { g(x); }\n\
                          #define YES puts(\"YES\");\n#define OK YES\n#define TESTS int t; cin >> t; while (t--)\n\
                          #define rt return\n#define DIRS {1, -1}\n";

    #[test]
    fn macros_that_are_syntax_are_masked_and_others_are_not() {
        let macros = Macros::defined_in(MACROS);
        for (text, masked) in [
            ("f(i, n) FOR (j, i, n) g(all(v)); int f;", "while(i, n) while (j, i, n) g(all(v)); int f;"),
            ("if (c) OK else show(g(v)) YES;", "if (c) OK; else show(g(v)); YES;"),
            ("TESTS rt 0;", "while(1) return 0;"),
            ("int d[] = DIRS; g(\"YES\"); // YES", "int d[] = DIRS; g(\"YES\"); // YES"),
            (MACROS, MACROS),
        ] {
            assert_eq!(macros.mask(text).text, masked);
        }
    }

    #[test]
    fn places_lead_back_to_the_source() {
        let source = "f(i, n) YES x++;";
        let masked = Macros::defined_in(MACROS).mask(source);
        for (part, own) in [("while", "f"), ("n)", "n)"), ("YES;", "YES"), ("x++", "x++")] {
            let at = masked.text.find(part).unwrap();
            assert_eq!(&source[masked.unmasked(at)..masked.unmasked(at + part.len())], own);
        }
    }
}
