//! Splits a description into tokens.

use super::{Diagnostic, MAX_DECIMALS, MAX_DIGITS, Span, clip};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Int(i128),
    /// Its digits as a whole number, and how many of them are decimals.
    Real(i128, u32),
    /// An integer beyond 64 bits, in decimal digits.
    Big(String),
    Quoted(String),
    /// The text between the slashes.
    Pattern(String),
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
const SYMBOLS: [&str; 25] = [
    "..", "==", "!=", "<=", ">=", "+=", "-=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{",
    "}", ",", ":", "|",
];

/// A slash after one of these opens a pattern.
const BEFORE_PATTERNS: [&str; 3] = [":", "==", "!="];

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
            let may_be_pattern = tokens.last().is_some_and(|last: &Token| BEFORE_PATTERNS.contains(&&*last.text));
            let is_pattern = may_be_pattern && first == '/' && !rest.starts_with("//");
            let (length, kind) = if is_pattern { pattern(rest) } else { token(rest, first) };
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
        (length, number(&rest[..length]))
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
    let continued = |length: usize, sign: char| match rest[length..].strip_prefix(sign) {
        Some(tail) if tail.starts_with(|digit: char| digit.is_ascii_digit()) => length + 1 + word_length(tail),
        _ => length,
    };
    let length = continued(word_length(rest), '.');
    if rest[..length].ends_with(['e', 'E']) { continued(length, '-') } else { length }
}

/// The exact value of `1000`, `1_000`, `1e3`, `2.5e3`, `0.50` or `1e-9`.
fn number(text: &str) -> Result<Kind, String> {
    let shown = clip(text);
    let plain = text.replace('_', "");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (digits, power) = (format!("{whole}{fraction}"), exponent.trim_start_matches('-'));
    if power.is_empty() || !digits.bytes().chain(power.bytes()).all(|byte| byte.is_ascii_digit()) {
        return Err(format!("`{shown}` is not a number; write numbers as `200000` or `2e5`, and products as `2*N`"));
    }
    let too_long = || format!("`{shown}` has too many digits");
    let exponent = exponent.parse::<i32>().ok().filter(|exponent| exponent.unsigned_abs() as usize <= MAX_DIGITS);
    let zeros = exponent.ok_or_else(too_long)? - fraction.len() as i32;
    if zeros < 0 {
        let value = digits.parse::<i64>().ok().filter(|_| zeros.unsigned_abs() <= MAX_DECIMALS);
        return Ok(Kind::Real(value.ok_or_else(too_long)?.into(), zeros.unsigned_abs()));
    }
    let digits = digits + &"0".repeat(zeros as usize);
    Ok(match digits.parse::<i128>() {
        Ok(value) if value <= 1 << 63 => Kind::Int(value),
        _ => Kind::Big(digits.trim_start_matches('0').to_owned()),
    })
}

/// A slash ends it, unless it follows a backslash or stands in brackets.
fn pattern(rest: &str) -> (usize, Result<Kind, String>) {
    let (mut is_escaped, mut is_in_class) = (false, false);
    for (at, letter) in rest.char_indices().skip(1).take_while(|(_, letter)| !letter.is_control()) {
        match letter {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '[' | ']' => is_in_class = letter == '[',
            '/' if !is_in_class => return (at + 1, Ok(Kind::Pattern(rest[1..at].to_owned()))),
            _ => {}
        }
    }
    (1, Err("this pattern is never closed; write it as /[a-z]+/".to_owned()))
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
