//! A line of a statement as words, names, numbers, quoted texts and signs.

use super::markup::{CODE_END, CODE_START};
use super::tex::{SET_BRACES, THIN_SPACE};
use crate::guess::term::Term;
use crate::syntax::Op;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Word(String),
    /// What may be a variable.
    Name(String),
    Number(String),
    /// What is quoted or set as code. A range of characters, such as a-z, is one too.
    Literal(String),
    Sign(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// Whether a space, or the edge of a formula, comes before it.
    pub(super) is_spaced: bool,
    pub(super) is_math: bool,
    /// The character of the line at which it starts.
    pub(super) start: usize,
}

/// Whether the statement marks its formulas. If not, a lone letter in its prose is a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Formulas {
    Marked,
    Unmarked,
}

pub(super) fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

pub(super) fn tokens(line: &[char], formulas: Formulas) -> Vec<Token> {
    let is_korean = line.iter().copied().any(is_hangul);
    let mut lexer = Lexer { line, at: 0, is_math: false, is_spaced: true, is_korean, formulas, tokens: Vec::new() };
    while let Some(&letter) = line.get(lexer.at) {
        lexer.step(letter);
    }
    lexer.tokens
}

/// The value of a [`Kind::Number`], which has no separators and may have an exponent.
pub(super) fn number<V>(text: &str) -> Option<Term<V>> {
    match text.split_once('e') {
        Some((digits, power)) => Some(Term::binary(
            Op::Mul,
            Term::number(digits)?,
            Term::binary(Op::Pow, Term::Int(10), Term::number(power)?),
        )),
        None => Term::number(text),
    }
}

struct Lexer<'a> {
    line: &'a [char],
    at: usize,
    is_math: bool,
    is_spaced: bool,
    is_korean: bool,
    formulas: Formulas,
    tokens: Vec<Token>,
}

impl Lexer<'_> {
    /// The character so many places on, or a space.
    fn peek(&self, ahead: usize) -> char {
        self.line.get(self.at + ahead).copied().unwrap_or(' ')
    }

    fn run(&self, from: usize, belongs: impl Fn(char) -> bool) -> String {
        self.line.iter().skip(self.at + from).take_while(|&&letter| belongs(letter)).collect()
    }

    fn push(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Token { kind, is_spaced: self.is_spaced, is_math: self.is_math, start: self.at });
        self.is_spaced = false;
        self.at += length;
    }

    fn skip(&mut self, length: usize) {
        self.is_spaced = true;
        self.at += length;
    }

    fn follows(&self, signs: &str) -> bool {
        self.tokens.last().is_some_and(|token| matches!(token.kind, Kind::Sign(sign) if signs.contains(sign)))
    }

    fn follows_dots(&self) -> bool {
        let mut before = self.tokens.iter().rev().map(|token| &token.kind).filter(|kind| **kind != Kind::Sign(','));
        before.next() == Some(&Kind::Sign('…'))
    }

    fn step(&mut self, letter: char) {
        let range = [letter, self.peek(1), self.peek(2)];
        match letter {
            '$' => self.dollars(),
            CODE_START => {
                let code = self.run(1, |letter| letter != CODE_END);
                self.literal(&code, code.chars().count() + 2);
            }
            '~' if self.is_korean && !self.is_math => self.push(Kind::Sign('∼'), 1),
            '~' => self.skip(1),
            _ if letter.is_whitespace() => self.skip(1),
            '"' | '\'' | '“' | '‘' | '«' if !self.is_math || self.is_spaced => self.quotation(letter),
            _ if matches!(range, ['a', '-' | '~' | '…', 'z'] | ['A', '-' | '~' | '…', 'Z'])
                && !self.peek(3).is_ascii_alphabetic() =>
            {
                self.push(Kind::Literal(format!("{letter}-{}", range[2])), 3);
            }
            '0'..='9' => self.number(),
            _ if letter.is_ascii_alphabetic() => self.latin(),
            _ if letter.is_alphabetic() => {
                let word = self.run(0, |letter| letter.is_alphabetic() && !letter.is_ascii());
                self.push(Kind::Word(word.clone()), word.chars().count());
            }
            '{' if !self.is_math && !self.follows("_^") => self.push(Kind::Sign(SET_BRACES[0]), 1),
            _ => self.push(Kind::Sign(letter), 1),
        }
    }

    /// `$$` starts or ends a displayed formula, but is also where one formula touches the next.
    fn dollars(&mut self) {
        let is_double = self.peek(1) == '$';
        let goes_on = is_double && self.is_math && (self.peek(2).is_ascii_alphanumeric() || self.peek(2) == '…');
        let is_closed = self.line.iter().skip(self.at + 1).any(|&letter| letter == '$');
        self.is_math = goes_on || !self.is_math && is_closed;
        self.skip(1 + usize::from(is_double));
    }

    fn quotation(&mut self, opening: char) {
        let is_closing = |letter| "\"'”’»".contains(letter);
        let rest = self.line.iter().skip(self.at + 1).take(60);
        let inside: String =
            rest.enumerate().take_while(|&(at, &letter)| at == 0 || !is_closing(letter)).map(|(_, c)| c).collect();
        let length = inside.chars().count();
        let is_apostrophe = opening == '\'' && self.at > 0 && self.line[self.at - 1].is_ascii_alphanumeric();
        if is_apostrophe || !is_closing(self.peek(length + 1)) {
            return self.push(Kind::Sign('\''), 1);
        }
        self.literal(&inside.replace([CODE_START, CODE_END], ""), length + 2);
    }

    /// A text such as `1 l r` is the form of a line, and is read as its parts.
    fn literal(&mut self, text: &str, length: usize) {
        let bare = text.trim_matches(['‘', '’', '“', '”']);
        let bare = bare.strip_suffix('\'').filter(|rest| !rest.is_empty()).unwrap_or(bare);
        let bare = if bare.chars().count() > 1 { bare.replace('$', "") } else { bare.to_owned() };
        let (tag, rest) = bare.trim().split_once([' ', '\u{a0}', '~', THIN_SPACE]).unwrap_or((&bare, ""));
        let is_name = |word: &str| word.starts_with(char::is_alphabetic) && (word.len() <= 3 || word.contains('_'));
        if rest.is_empty() || !rest.split_whitespace().all(is_name) {
            return self.push(Kind::Literal(bare.clone()), length);
        }
        let starts_with_name = tag.len() == 1 && tag.starts_with(char::is_lowercase) || tag.contains('_');
        if !starts_with_name {
            self.push(Kind::Literal(tag.to_owned()), 0);
        }
        let names: Vec<char> = format!("${}$", if starts_with_name { &bare } else { rest }).chars().collect();
        let start = self.at;
        self.tokens.extend(tokens(&names, self.formulas).into_iter().map(|token| Token { start, ..token }));
        self.skip(length);
    }

    fn number(&mut self) {
        let digits = |lexer: &Self, from| lexer.run(from, |letter| letter.is_ascii_digit());
        let mut text = digits(self, 0);
        let mut length = text.len();
        let has_groups = length <= 3 && !self.follows("_^");
        loop {
            let gap = self.run(length, |letter| ", {}\u{a0}~$".contains(letter) || letter == THIN_SPACE);
            let group = digits(self, length + gap.chars().count());
            let is_bound = group == "000" || self.is_math && self.follows("≤<=") && !gap.contains('$');
            let is_tight = !gap.contains([' ', '$'])
                || is_bound && !gap.contains(", ") && gap.matches('$').count().is_multiple_of(2);
            if !has_groups || gap.is_empty() || group.len() != 3 || !is_tight || gap.starts_with('}') {
                break;
            }
            length += gap.chars().count() + 3;
            text.push_str(&group);
        }
        for mark in ['.', 'e'] {
            let more = digits(self, length + 1);
            if self.peek(length) == mark && !more.is_empty() {
                length += 1 + more.len();
                text = format!("{text}{mark}{more}");
            }
        }
        if let Some((_, power)) = [('천', 3), ('만', 4), ('억', 8)].into_iter().find(|unit| unit.0 == self.peek(length))
        {
            length += 1;
            text = format!("{text}e{power}");
        }
        self.push(Kind::Number(text), length);
    }

    fn latin(&mut self) {
        let letters = self.run(0, |letter| letter.is_ascii_alphabetic());
        if self.follows("_^") && !self.is_spaced {
            return self.push(Kind::Name(letters[..1].to_owned()), 1);
        }
        let digits = self.run(letters.len(), |letter| letter.is_ascii_digit());
        if self.is_name(&letters, !digits.is_empty()) {
            // Copied text has `a1` and `ai` for `a_1` and `a_i`.
            let is_flat = !self.is_math && letters.len() == 2 && (letters.ends_with(['i', 'j']) || self.follows_dots());
            let name = if is_flat { &letters[..1] } else { &letters };
            self.push(Kind::Name(name.to_owned()), name.len());
            if is_flat || digits.len() == 1 {
                self.push(Kind::Sign('_'), 0);
            }
            if is_flat && "+-".contains(self.peek(1)) && self.peek(2) == '1' && !self.peek(3).is_ascii_digit() {
                self.push(Kind::Sign('{'), 0);
                self.push(Kind::Name(letters[1..].to_owned()), 1);
                self.push(Kind::Sign(self.peek(0)), 1);
                self.push(Kind::Number("1".to_owned()), 1);
                self.push(Kind::Sign('}'), 0);
            }
            return;
        }
        let mut length = letters.len();
        while "-'’".contains(self.peek(length)) && self.peek(length + 1).is_ascii_alphabetic() {
            length += 1 + self.run(length + 1, |letter| letter.is_ascii_alphabetic()).len();
        }
        let word: String = self.line[self.at..self.at + length].iter().collect();
        self.push(Kind::Word(word.replace('’', "'")), length);
    }

    fn is_name(&self, letters: &str, has_digits: bool) -> bool {
        const WORDS: [&str; 14] =
            ["and", "or", "for", "if", "is", "are", "th", "st", "nd", "rd", "the", "of", "all", "where"];
        if WORDS.contains(&letters) {
            return false;
        }
        let gap = self.run(letters.len(), char::is_whitespace).chars().count();
        let next = self.peek(letters.len() + gap);
        let is_short = letters.len() <= 3;
        let is_in_formula = "≤<≥>≠".contains(next) || self.follows("≤<≥>≠|") || gap == 0 && "_[".contains(next);
        let ends_run = letters.len() == 2 && self.formulas == Formulas::Unmarked && self.follows_dots();
        if self.is_math || ends_run || is_short && (self.is_korean || is_in_formula) || gap == 0 && next == '_' {
            return true;
        }
        let next_word = self.run(letters.len() + gap, |letter| letter.is_ascii_alphabetic());
        let is_article =
            ["a", "A", "I"].contains(&letters) && next_word.len() > 1 && !WORDS.contains(&next_word.as_str());
        let is_flat = letters.len() == 2 && letters.ends_with(['i', 'j']) && letters != "Hi";
        let is_abbreviation = ["i", "e"].contains(&letters) && next == '.' && self.peek(3) == '.';
        self.formulas == Formulas::Unmarked
            && (letters.len() == 1 && !is_article && !is_abbreviation || is_flat || is_short && has_digits)
    }
}
