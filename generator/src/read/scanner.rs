//! Finds the tokens and line ends of an input, strictly or leniently.

use crate::syntax::clip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Exactly the canonical layout.
    Strict,
    /// Any white space between tokens.
    Lenient,
}

/// Why there is no token where one was expected.
pub(super) enum Gap {
    /// Completes "expected X, but ...".
    Missing(&'static str),
    /// A whole message.
    Spacing(String),
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'t> {
    text: &'t str,
    pub(super) layout: Layout,
    pub(super) next: usize,
    /// Where the latest token or error lies.
    pub(super) position: usize,
    line_has_token: bool,
    /// Whether a lenient scanner must keep to the line that it has begun, and use it up.
    pub(super) keeps_to_line: bool,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(text: &'t str, layout: Layout) -> Self {
        let skipped =
            if layout == Layout::Lenient { text.len() - text.trim_start_matches('\u{feff}').len() } else { 0 };
        Scanner { text, layout, next: skipped, position: 0, line_has_token: false, keeps_to_line: false }
    }

    fn rest(&self) -> &'t str {
        &self.text[self.next..]
    }

    /// What is left of this line, and of the text, without the spaces in front.
    fn after_spaces(&self) -> &'t str {
        self.rest().trim_start_matches(|letter: char| letter.is_whitespace() && letter != '\n')
    }

    pub(super) fn at_line_end(&self) -> bool {
        matches!(self.after_spaces().bytes().next(), None | Some(b'\n'))
    }

    pub(super) fn has_begun_line(&self) -> bool {
        self.line_has_token
    }

    pub(super) fn at_end(&self) -> bool {
        self.rest().trim_start().is_empty()
    }

    pub(super) fn token(&mut self) -> Result<&'t str, Gap> {
        let rest = self.rest();
        let stays = self.layout == Layout::Strict || self.keeps_to_line && self.line_has_token;
        let found = if stays { self.after_spaces() } else { rest.trim_start() };
        let spaces = &rest[..rest.len() - found.len()];
        if matches!(found.bytes().next(), None | Some(b'\n')) {
            self.position = self.next;
            return Err(Gap::Missing(match self.line_has_token {
                _ if self.at_end() && (self.layout == Layout::Lenient || !self.line_has_token) => "the input ends",
                true => "the line ends",
                false => "the line is blank",
            }));
        }
        self.position = self.next + spaces.len();
        if self.layout == Layout::Strict && spaces != if self.line_has_token { " " } else { "" } {
            let usual =
                if self.line_has_token { "more than one space between values" } else { "the line starts with a space" };
            return Err(Gap::Spacing(odd_space(spaces).unwrap_or_else(|| usual.to_owned())));
        }
        let token = &found[..found.find(char::is_whitespace).unwrap_or(found.len())];
        self.next = self.position + token.len();
        self.line_has_token = true;
        Ok(token)
    }

    /// The next token, wherever it is, without taking it.
    pub(super) fn peek(&self) -> Option<&'t str> {
        self.rest().split_whitespace().next()
    }

    /// Whether `words` come next. Unless the line `may_go_on`, nothing follows them there.
    pub(super) fn is_at(&self, words: &[String], may_go_on: bool) -> bool {
        let mut ahead = Scanner { layout: Layout::Lenient, keeps_to_line: false, ..*self };
        if self.layout == Layout::Strict && self.at_line_end() {
            return false;
        }
        let is_next = |word: &String| {
            let found = ahead.token().is_ok_and(|token| token == word);
            ahead.keeps_to_line = self.layout == Layout::Strict;
            found
        };
        words.iter().all(is_next) && (may_go_on || ahead.at_line_end())
    }

    /// What is left of the line, spaces and all.
    pub(super) fn rest_of_line(&mut self) -> &'t str {
        let rest = self.rest();
        let line = &rest[..rest.find('\n').unwrap_or(rest.len())];
        let text = if self.line_has_token { line.strip_prefix(' ').unwrap_or(line) } else { line };
        self.position = self.next;
        // A space before nothing is left for the end of the line to refuse.
        if !text.is_empty() {
            (self.next, self.line_has_token) = (self.next + line.len(), true);
        }
        text
    }

    /// Goes on to the next line. A lenient scanner stays where it is if this line holds more.
    pub(super) fn end_line(&mut self) -> Result<(), String> {
        let (rest, found) = (self.rest(), self.after_spaces());
        let spaces = &rest[..rest.len() - found.len()];
        if self.keeps_to_line && !self.at_line_end() || self.layout == Layout::Strict && !rest.starts_with('\n') {
            self.position = self.next;
            return Err(if !self.at_line_end() {
                self.surplus("line")
            } else if !spaces.is_empty() {
                odd_space(spaces).unwrap_or_else(|| "the line ends with a space".to_owned())
            } else if self.line_has_token {
                "the last line has no newline".to_owned()
            } else {
                "expected an empty line, but the input ends".to_owned()
            });
        }
        if found.starts_with('\n') {
            self.next += spaces.len() + 1;
        }
        (self.line_has_token, self.keeps_to_line) = (false, false);
        Ok(())
    }

    pub(super) fn end_input(&mut self) -> Result<(), String> {
        let rest = self.rest();
        if !self.at_end() {
            self.position = self.text.len() - rest.trim_start().len();
            return Err(self.surplus("input"));
        }
        if self.layout == Layout::Strict && !rest.is_empty() {
            self.position = self.next;
            return Err("a blank line follows the end of the input".to_owned());
        }
        Ok(())
    }

    fn surplus(&self, what: &str) -> String {
        format!("expected the end of the {what}, found `{}`", clip(self.peek().unwrap_or_default()))
    }
}

fn odd_space(spaces: &str) -> Option<String> {
    Some(match spaces.chars().find(|&letter| letter != ' ')? {
        '\t' => "the line holds a tab; separate values with single spaces".to_owned(),
        '\r' => "the line holds a carriage return; end lines with LF alone".to_owned(),
        other => format!("the line holds the space character U+{:04X}; use plain spaces", u32::from(other)),
    })
}
