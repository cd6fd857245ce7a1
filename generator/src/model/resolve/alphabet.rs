//! The characters that a text field may hold.

use super::Resolved;
use crate::model::{Expr, Field, Range};
use crate::syntax::Span;

pub(super) fn set_alphabet(field: &mut Field, alphabet: Vec<char>) {
    field.range = Range::new(Expr::Int(0), Expr::Int(alphabet.len() as i128 - 1));
    field.alphabet = alphabet;
}

/// The characters of an alphabet in the order written, each once.
pub(super) fn alphabet(text: &str, span: Span) -> Resolved<Vec<char>> {
    const MAX_LETTERS: usize = 256;
    let mut letters = Vec::new();
    let mut rest = &text.chars().collect::<Vec<_>>()[..];
    while let [first, tail @ ..] = rest {
        let (last, tail) = match tail {
            ['-', last, tail @ ..] if makes_range(*first, *last) => (last, tail),
            _ => (first, tail),
        };
        if first > last || first.is_lowercase() != last.is_lowercase() {
            return Err(
                span.error(format!("`{first}-{last}` is not a range; write it upward and in one case, as \"a-zA-Z\""))
            );
        }
        for letter in *first..=*last {
            if letter.is_whitespace() {
                return Err(span.error("an alphabet cannot hold this space"));
            }
            if !letters.contains(&letter) {
                letters.push(letter);
            }
            if letters.len() > MAX_LETTERS {
                return Err(span.error(format!("an alphabet has at most {MAX_LETTERS} characters")));
            }
        }
        rest = tail;
    }
    if letters.is_empty() {
        return Err(span.error("an alphabet needs at least one character"));
    }
    Ok(letters)
}

fn makes_range(first: char, last: char) -> bool {
    first.is_alphabetic() && last.is_alphabetic() || first.is_ascii_digit() && last.is_ascii_digit()
}
