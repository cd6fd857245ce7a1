//! A sentence in a form that patterns can match: its words in lower case, one space apart, with a single
//! private-use character in the place of each name, number, formula and quoted text.

use std::ops::Range;

use super::formula::{Chain, Formula, Parser, Symbol};
use super::lexer::{self, Formulas, Kind, Token};
use super::markup::{CODE_END, CODE_START};
use super::sections::Section;
use super::tex;
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) enum Piece {
    Word(String),
    Sign(char),
    Literal(String),
    /// One variable, or a run of them from `first` to `last`, as in `a_1, …, a_n`.
    Name {
        first: Symbol,
        last: Option<Symbol>,
    },
    Term(Formula),
    Chain(Chain),
}

/// The kinds of placeholder. Each has a block of characters, in which a piece's place gives its own.
#[derive(Clone, Copy)]
pub(in crate::guess) enum Placeholder {
    Name,
    Number,
    Term,
    Chain,
    Literal,
}

impl Placeholder {
    const FIRST: u32 = 0xF0000;
    const BLOCK: u32 = 0x1000;

    fn letter(self, place: u32) -> char {
        char::from_u32(Self::FIRST + self as u32 * Self::BLOCK + place).expect("a private-use character")
    }

    /// Its characters, for use in the brackets of a pattern.
    pub(in crate::guess) fn class(self) -> String {
        format!("{}-{}", self.letter(0), self.letter(Self::BLOCK - 1))
    }
}

#[derive(Debug)]
pub(in crate::guess) struct Sentence {
    pub(in crate::guess) section: Section,
    pub(in crate::guess) pieces: Vec<Piece>,
    pub(in crate::guess) text: String,
    /// As a reader would see it.
    pub(in crate::guess) quote: String,
    pub(in crate::guess) is_korean: bool,
}

const NUMBER_WORDS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

const KOREAN_NUMBER_WORDS: [&str; 11] = ["영", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"];

impl Sentence {
    /// No sentence has more tokens. A longer one is cut.
    const LONGEST: usize = 400;

    pub(super) fn all_in(line: &str, section: Section, formulas: Formulas) -> Vec<Sentence> {
        let letters: Vec<char> = tex::plain(line).chars().collect();
        let tokens = lexer::tokens(&letters, formulas);
        let mut sentences = Vec::new();
        let mut start = 0;
        for end in 1..=tokens.len() {
            if end == tokens.len() || end - start == Self::LONGEST || ends_sentence(&tokens[..end], &tokens[end]) {
                let from = if start == 0 { 0 } else { tokens[start - 1].start + 1 };
                let to = if end == tokens.len() { letters.len() } else { tokens[end - 1].start + 1 };
                let pieces = join_runs(pieces(&tokens[start..end]));
                let (text, quote) = (text(&pieces), quote(&letters[from..to.max(from)]));
                let is_korean = text.contains(lexer::is_hangul);
                sentences.push(Sentence { section, pieces, text, quote, is_korean });
                start = end;
            }
        }
        sentences
    }

    /// The pieces whose placeholders are in this part of the text.
    pub(in crate::guess) fn pieces_in<'a>(&'a self, part: &'a str) -> impl DoubleEndedIterator<Item = &'a Piece> {
        let places = part.chars().filter_map(|letter| u32::from(letter).checked_sub(Placeholder::FIRST));
        places.filter_map(|place| self.pieces.get((place % Placeholder::BLOCK) as usize))
    }

    /// The variables that stand on their own in this part of the text. A run stands for any of its values.
    pub(in crate::guess) fn names_in(&self, part: &str) -> Vec<Symbol> {
        let names = self.pieces_in(part).flat_map(|piece| match piece {
            Piece::Name { first, last: None } => vec![first.clone()],
            Piece::Name { first, .. } => vec![first.any()],
            Piece::Term(term @ Term::Call(Function::Tuple, _)) => term.leaves().into_iter().cloned().collect(),
            _ => Vec::new(),
        });
        names.collect()
    }

    /// The first number, name or term in this part of the text.
    pub(in crate::guess) fn term_in(&self, part: &str) -> Option<Formula> {
        let written = self.pieces_in(part).find_map(|piece| match piece {
            Piece::Name { first, .. } => Some(Term::Leaf(first.clone())),
            Piece::Term(term) => Some(term.clone()),
            Piece::Literal(text) => Term::number(text),
            _ => None,
        });
        let in_words = [&NUMBER_WORDS[..], &KOREAN_NUMBER_WORDS]
            .into_iter()
            .find_map(|words| words.iter().position(|&word| word == part));
        written.or(in_words.map(|value| Term::Int(value as i128)))
    }

    /// Where each piece is in the text.
    pub(in crate::guess) fn spans(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let span = |part: &str| {
            start += part.len() + 1;
            start - part.len() - 1..start - 1
        };
        self.text.split(' ').map(span).collect()
    }

    pub(in crate::guess) fn has_number(&self, number: i128) -> bool {
        self.pieces.iter().any(|piece| match piece {
            Piece::Term(term) => *term == Term::Int(number),
            Piece::Literal(text) => *text == number.to_string(),
            Piece::Chain(chain) => chain.ops == [Op::Eq] && chain.sides[1] == [Term::Int(number)],
            _ => false,
        })
    }

    pub(in crate::guess) fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.pieces.iter().filter_map(|piece| if let Piece::Chain(chain) = piece { Some(chain) } else { None })
    }

    /// Whether it has a formula such as `a_1 < … < a_n`.
    pub(in crate::guess) fn has_run_of_comparisons(&self) -> bool {
        self.chains().any(|chain| chain.has_dots && chain.ops.len() > 1)
    }

    /// Whether it is a row of a picture of the input, with names and dots and no words.
    pub(in crate::guess) fn is_format(&self) -> bool {
        let is_cell = |piece: &Piece| match piece {
            Piece::Sign(sign) => !",()".contains(*sign),
            Piece::Word(_) | Piece::Chain(_) => false,
            _ => true,
        };
        self.section == Section::Input && self.pieces.iter().all(is_cell)
    }
}

fn ends_sentence(tokens: &[Token], next: &Token) -> bool {
    // The ends of "i.e." and "e.g.".
    let is_short = |token: &Token| match &token.kind {
        Kind::Word(word) | Kind::Name(word) => word == "e" || word == "g",
        _ => false,
    };
    match tokens {
        [.., dot, letter, _] if dot.kind == Kind::Sign('.') && is_short(letter) => false,
        [.., _, last] => last.kind == Kind::Sign('.') && next.is_spaced && next.kind != Kind::Sign('.'),
        _ => false,
    }
}

fn pieces(tokens: &[Token]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let (mut chain, mut term) = (Parser::new(tokens, at), Parser::new(tokens, at));
        // A dash with a space after it is punctuation, unless a comparison follows.
        let is_dash =
            token.kind == Kind::Sign('-') && !token.is_math && tokens.get(at + 1).is_none_or(|next| next.is_spaced);
        let piece;
        (piece, at) = match &token.kind {
            Kind::Word(word) if word.ends_with("n't") || word == "cannot" => (Piece::Word("not".to_owned()), at + 1),
            Kind::Word(word) => (Piece::Word(word.to_lowercase()), at + 1),
            Kind::Literal(text) => (Piece::Literal(text.clone()), at + 1),
            kind => match (chain.chain(), term.term().filter(|_| !is_dash), kind) {
                (Some(found), ..) => (Piece::Chain(found), chain.at),
                (_, Some(Term::Leaf(first)), _) => (Piece::Name { first, last: None }, term.at),
                (_, Some(found), _) => (Piece::Term(found), term.at),
                (.., &Kind::Sign(sign)) => (Piece::Sign(sign), at + 1),
                _ => (Piece::Sign('?'), at + 1),
            },
        };
        pieces.push(piece);
    }
    pieces
}

/// Makes one piece of `a_1, a_2, …, a_n`.
fn join_runs(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut joined: Vec<Piece> = Vec::new();
    for piece in pieces {
        let last = match &piece {
            Piece::Name { first, .. } if !first.indices.is_empty() => first.clone(),
            _ => {
                joined.push(piece);
                continue;
            }
        };
        let is_member = |piece: &Piece| matches!(piece, Piece::Name { first, last: None } if first.name == last.name);
        let is_filler =
            |piece: &Piece| matches!(piece, Piece::Sign(',' | '…' | '.')) || *piece == Piece::Word("and".into());
        let tail =
            joined.iter().rposition(|piece| !is_member(piece) && !is_filler(piece)).map_or(0, |before| before + 1);
        let before = tail.checked_sub(1).filter(|_| joined[tail..].len() == 1);
        if let Some(Piece::Name { first, last: Some(end) }) = before.map(|before| &mut joined[before])
            && first.name == last.name
            && end.indices.last().is_some_and(|index| index.split_offset().1 < 0)
        {
            *end = last;
            joined.truncate(tail);
            continue;
        }
        let start = (tail..joined.len()).find(|&at| is_member(&joined[at]));
        match start.filter(|&start| joined[start..].iter().any(|piece| matches!(piece, Piece::Sign('…' | '.')))) {
            Some(start) => {
                joined.truncate(start + 1);
                if let Piece::Name { last: end, .. } = &mut joined[start] {
                    *end = Some(last);
                }
            }
            None => joined.push(piece),
        }
    }
    joined
}

fn text(pieces: &[Piece]) -> String {
    let part = |(piece, place): (&Piece, u32)| match piece {
        Piece::Word(word) => word.clone(),
        Piece::Sign(sign) => sign.to_string(),
        Piece::Literal(_) => Placeholder::Literal.letter(place).to_string(),
        Piece::Name { .. } => Placeholder::Name.letter(place).to_string(),
        Piece::Term(term) if term.is_constant() && !term.calls(Function::Tuple) => {
            Placeholder::Number.letter(place).to_string()
        }
        Piece::Term(_) => Placeholder::Term.letter(place).to_string(),
        Piece::Chain(_) => Placeholder::Chain.letter(place).to_string(),
    };
    pieces.iter().zip(0..).map(part).collect::<Vec<_>>().join(" ")
}

fn quote(letters: &[char]) -> String {
    let shown = letters.iter().filter_map(|&letter| match letter {
        '$' => None,
        CODE_START | CODE_END => Some('`'),
        '⦃' => Some('{'),
        '⦄' => Some('}'),
        // These could turn the rest of a terminal's line around.
        '~' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some(' '),
        _ => Some(if letter.is_control() { ' ' } else { letter }),
    });
    shown.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
