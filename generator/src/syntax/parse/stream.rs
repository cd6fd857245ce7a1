//! A cursor over tokens.

use super::{MAX_BYTES, Parsed};
use crate::syntax::lexer::{self, Kind, Token};
use crate::syntax::{Diagnostic, Name, Span, clip};

pub(super) struct Stream {
    tokens: Vec<Token>,
    next: usize,
}

impl Stream {
    pub(super) fn new(text: &str) -> Parsed<Stream> {
        if text.len() > MAX_BYTES {
            let message = format!("a description is at most {} KiB; is this an input instead?", MAX_BYTES / 1024);
            return Err(Span::default().error(message));
        }
        Ok(Stream { tokens: lexer::tokens(text)?, next: 0 })
    }

    pub(super) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, steps: usize) -> &Token {
        &self.tokens[(self.next + steps).min(self.tokens.len() - 1)]
    }

    pub(super) fn take(&mut self) -> Token {
        let token = self.peek().clone();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    /// Whether the next token is this symbol or word.
    pub(super) fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub(super) fn at_end(&self) -> bool {
        self.peek().kind == Kind::End
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.next += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str, purpose: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}` {purpose}"))) }
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<Name> {
        if self.peek().kind != Kind::Name {
            return Err(self.expected(what));
        }
        let Token { text, span, .. } = self.take();
        Ok(Name { text, span })
    }

    /// Takes a quoted text, if that is next.
    pub(super) fn quoted(&mut self) -> Option<(String, Span)> {
        let Kind::Quoted(text) = self.peek().kind.clone() else { return None };
        Some((text, self.take().span))
    }

    pub(super) fn skip_breaks(&mut self) {
        while self.peek().kind == Kind::Break {
            self.next += 1;
        }
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next.saturating_sub(1)].span)
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let token = self.peek();
        let found = match token.kind {
            Kind::End => "nothing more".to_owned(),
            Kind::Break => "the end of the line".to_owned(),
            _ => format!("`{}`", clip(&token.text)),
        };
        token.span.error(format!("expected {what}, found {found}"))
    }
}
