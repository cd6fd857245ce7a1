//! Splits a description into tokens.

use super::{Diagnostic, Span, clip};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Int(i128),
    Quoted(String),
    Symbol,
    /// A newline or `;`.
    Break,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) span: Span,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 23] = [
    "..", "==", "!=", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}", ",", ":",
    "|",
];

/// What people bring from other languages and from statements, and what to write instead.
const FOREIGN: [(&str, &str); 13] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("**", "write a power as `10^9` or `1e9`"),
    ("<<", "write a power of two as `2^30`"),
    ("...", "a range has two dots, as in `1..10`"),
    ("..=", "write `..`: a range includes both ends"),
    ("//", "a comment starts with `#`, and `/` already rounds down"),
    ("'", "use double quotes"),
    ("\u{201c}", "use straight double quotes"),
    ("~", "write a range as `1..10`"),
    ("\u{2264}", "write a range as `N: 1..10`, or compare with `<=`"),
    ("\u{2212}", "write `-`"),
    ("\u{d7}", "write `*`"),
];

/// The tokens of `text`, the last of which is `End`.
pub(super) fn tokens(text: &str) -> Result<Vec<Token>, Diagnostic> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        if first == '#' {
            start += rest.find(['\n', '\r']).unwrap_or(rest.len());
        } else if first == '\u{feff}' || first.is_whitespace() && !matches!(first, '\n' | '\r') {
            start += first.len_utf8();
        } else {
            let (length, kind) = token(rest, first);
            let span = Span { start, end: start + length };
            let kind = kind.map_err(|message| span.error(message))?;
            tokens.push(Token { kind, text: rest[..length].to_owned(), span });
            start += length;
        }
    }
    let end = text.trim_end().len();
    tokens.push(Token { kind: Kind::End, text: String::new(), span: Span { start: end, end } });
    Ok(tokens)
}

/// The length and kind of the token that starts `rest`.
fn token(rest: &str, first: char) -> (usize, Result<Kind, String>) {
    if matches!(first, '\n' | '\r' | ';') {
        (1, Ok(Kind::Break))
    } else if first == '"' {
        quoted(rest)
    } else if first.is_ascii_digit() {
        let length = number_length(rest);
        (length, number(&rest[..length]).map(Kind::Int))
    } else if first.is_alphabetic() || first == '_' {
        (word_length(rest), Ok(Kind::Name))
    } else if let Some((sign, advice)) = FOREIGN.iter().find(|(sign, _)| rest.starts_with(sign)) {
        (sign.len(), Err(format!("`{sign}` is not part of the language; {advice}")))
    } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        (symbol.len(), Ok(Kind::Symbol))
    } else {
        (first.len_utf8(), Err(format!("`{}` is not part of the language", first.escape_debug())))
    }
}

fn word_length(rest: &str) -> usize {
    rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len())
}

fn number_length(rest: &str) -> usize {
    let whole = word_length(rest);
    match rest[whole..].strip_prefix('.') {
        Some(tail) if tail.starts_with(|digit: char| digit.is_ascii_digit()) => whole + 1 + word_length(tail),
        _ => whole,
    }
}

/// The exact value of `1000`, `1_000`, `1e3` or `2.5e3`.
fn number(text: &str) -> Result<i128, String> {
    let shown = clip(text);
    let plain = text.replace('_', "");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if exponent.is_empty() || !digits.bytes().chain(exponent.bytes()).all(|byte| byte.is_ascii_digit()) {
        return Err(format!("`{shown}` is not a number; write numbers as `200000` or `2e5`, and products as `2*N`"));
    }
    let too_large = || format!("`{shown}` does not fit in 64 bits");
    let exponent: u8 = exponent.parse().map_err(|_| too_large())?;
    let Some(zeros) = usize::from(exponent).checked_sub(fraction.len()) else {
        return Err(format!("`{shown}` is not an integer, and the language has only integers"));
    };
    let value = format!("{digits}{}", "0".repeat(zeros)).parse::<i128>().ok();
    value.filter(|&value| value <= 1 << 63).ok_or_else(too_large)
}

fn quoted(rest: &str) -> (usize, Result<Kind, String>) {
    let mut content = String::new();
    let mut letters = rest.char_indices().skip(1).peekable();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '"' => return (at + 1, Ok(Kind::Quoted(content))),
            '\\' => {
                content.push(letters.next_if(|&(_, next)| matches!(next, '"' | '\\')).map_or('\\', |(_, next)| next))
            }
            '\n' | '\r' => break,
            _ if letter.is_control() || letter == '\u{feff}' => {
                return (at, Err(format!("quotes cannot hold `{}`", letter.escape_debug())));
            }
            _ => content.push(letter),
        }
    }
    (1, Err("this quote is never closed".to_owned()))
}
