//! A wrong word, letter or format.

use std::ops::Range;

use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::kind::Kind;
use crate::explain::edit::macros::words;
use crate::explain::edit::node::Node;

/// The bytes between a literal's quotes.
pub(super) fn inside(literal: Node<'_>) -> Option<Range<usize>> {
    let open = literal.text().find(['"', '\''])?;
    let is_long = ["\"\"\"", "'''"].iter().any(|quotes| literal.text()[open..].starts_with(quotes));
    let range = literal.start() + open + 1..literal.end() - 1;
    Some(range).filter(|range| literal.tree.text().get(range.clone()).is_some() && !is_long)
}

/// Whether a word can go between quotes as it is.
pub(super) fn is_plain(word: &str) -> bool {
    word.len() <= 40 && word.chars().all(|letter| letter.is_ascii_graphic() && !"\"'\\%{}".contains(letter))
}

/// Whether two words differ only in case, or by a letter or two.
fn are_close(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    one == other || (one.len() > 3 && strsim::normalized_damerau_levenshtein(&one, &other) >= 0.65)
}

/// The ASCII letter for one that an East Asian keyboard has made twice as wide.
fn half_width(letter: char) -> char {
    let narrow = match letter {
        '\u{3000}' => Some(' '),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(letter) - 0xfee0),
        _ => None,
    };
    narrow.filter(|narrow| !"\"'\\".contains(*narrow)).unwrap_or(letter)
}

pub(super) fn other_text<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some(range) = Some(node).filter(|node| node.is(Kind::Text)).and_then(inside) else { return };
    let text = &editor.tree.text()[range.clone()];
    let body = text.trim_end_matches("\\n").trim_end();
    let hints = editor.hints;
    let mut put = |part: Range<usize>, new: &str, weight: f32| {
        editor.propose(node, vec![Change::new(range.start + part.start..range.start + part.end, new)], weight);
    };

    let is_silent = body.is_empty() && hints.printed.is_empty() && node.is_printed();
    let is_blamed = is_silent || hints.printed.iter().any(|word| body.contains(word.as_str()));
    if !body.contains(['%', '{']) && (!body.is_empty() || is_silent) {
        for word in hints.expected.iter().take(2).chain(&hints.words).filter(|word| is_plain(word)) {
            let is_wanted = hints.expected.contains(word) && is_blamed;
            put(
                0..body.len(),
                word,
                if are_close(body, word) {
                    4.0
                } else if is_wanted {
                    1.0
                } else {
                    0.1
                },
            );
        }
        if (2..=6).contains(&hints.expected.len()) && hints.expected.iter().all(|word| is_plain(word)) {
            put(0..body.len(), &hints.expected.join(" "), if is_blamed { 0.8 } else { 0.05 });
        }
    }
    for (at, word) in words(body).filter(|(_, word)| word.len() < body.len()).take(30) {
        for right in hints.expected.iter().chain(&hints.words).filter(|right| is_plain(right) && are_close(word, right))
        {
            put(at..at + word.len(), right, 3.0);
        }
    }

    if node.upwards().take(4).any(Node::is_printing) {
        put(0..text.len(), &format!("{text} "), 0.3);
        put(0..text.len(), &format!("{text}\\n"), 0.3);
        put(body.len()..text.len(), "", 0.3);
        put(0..text.len(), &text.replace(' ', ""), 0.2);
    }
    put(0..text.len(), &text.chars().map(half_width).collect::<String>(), 4.0);
    // An alphabet or a row of digits with a letter missing or out of place.
    for whole in ["abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"] {
        if body.len() * 2 > whole.len() && are_close(body, whole) && body.starts_with(|first| whole.contains(first)) {
            put(0..body.len(), whole, 4.0);
        }
    }
    if !node.is_printed() && body.len() > 1 && is_plain(body) {
        for letter in hints.letters.iter().filter(|letter| !body.contains(**letter)).take(4) {
            put(0..body.len(), &format!("{body}{letter}"), 0.1);
        }
    }
    // A short word with a letter too many, or with two in each other's places.
    if body.len() <= 6 && is_plain(body) {
        for one in 0..body.len() {
            put(one..one + 1, "", if body.len() == 1 { 0.4 } else { 0.1 });
            for other in (one + 1..body.len()).filter(|_| !node.is_printed()) {
                let mut letters = body.as_bytes().to_vec();
                letters.swap(one, other);
                put(0..body.len(), &String::from_utf8_lossy(&letters), 0.12);
            }
        }
    }
}

pub(super) fn other_letter<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_letter = |node: &Node<'t>| {
        matches!(node.kind(), Kind::Char | Kind::Text) && inside(*node).is_some_and(|range| range.len() == 1)
    };
    let Some(range) = Some(node).filter(is_letter).and_then(inside) else { return };
    let source = editor.tree.text().as_bytes();
    let letter = source[range.start];
    let in_source = editor.tree.root().walk().filter(is_letter).filter_map(inside).map(|other| source[other.start]);
    let in_input = editor.hints.letters.iter().filter_map(|&other| u8::try_from(other).ok());
    let other_case =
        if letter.is_ascii_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
    let beside = [letter.wrapping_sub(1), letter + 1].into_iter().filter(u8::is_ascii_alphanumeric);

    let mut others: Vec<(u8, f32)> = vec![(other_case, 0.8)];
    others.extend(in_source.take(12).map(|other| (other, 0.35)));
    others.extend(in_input.take(6).map(|other| (other, 0.3)));
    others.extend(beside.map(|other| (other, 0.3)));
    for (other, weight) in others {
        let other = char::from(other).to_string();
        if is_plain(&other) {
            editor.propose(node, vec![Change::new(range.clone(), other)], weight);
        }
    }
}

/// The `%d` and the like in a format, each with its bytes in the source.
pub(in crate::explain::edit) fn conversions<'t>(format: Node<'t>) -> Vec<(Range<usize>, &'t str)> {
    let text = format.text();
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find('%').map(|at| from + at) {
        let is_last = |letter: char| letter == '%' || (letter.is_ascii_alphabetic() && !"lLhIz".contains(letter));
        let Some(length) = text[start + 1..].find(is_last) else { break };
        from = start + length + 2;
        if !text[start..from].ends_with(['%', 'n']) {
            found.push((format.start() + start..format.start() + from, &text[start..from]));
        }
    }
    found
}

pub(super) fn other_format<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if !node.is(Kind::Text) {
        return;
    }
    let decimals = editor.hints.expected.iter().find_map(|word| Some(word.split_once('.')?.1.len()));
    for (range, conversion) in conversions(node) {
        let is_read = node.call_around().is_some_and(Node::is_reading);
        let mut others: Vec<(String, f32)> = Vec::new();
        match conversion.chars().next_back() {
            Some('d' | 'i' | 'u') if editor.syntax.is_native => {
                others.extend([("%lld".to_owned(), if conversion.contains("I64") { 3.0 } else { 0.5 })]);
                others.extend([("%d".to_owned(), 0.3)]);
            }
            Some('f' | 'g' | 'e') if is_read => others.extend([("%lf".to_owned(), 1.0), ("%f".to_owned(), 0.5)]),
            Some('f' | 'g' | 'e') => {
                others.extend([("%.10f".to_owned(), 1.0), ("%.0f".to_owned(), 0.5)]);
                others.extend(decimals.map(|decimals| (format!("%.{decimals}f"), 1.2)));
            }
            Some('c') if is_read => others.push((" %c".to_owned(), 1.0)),
            _ => {}
        }
        if conversion.ends_with('d') && !is_read {
            others.push((conversion.replacen('%', "%02", 1), 0.15));
        }
        for (other, weight) in others {
            editor.propose(node, vec![Change::new(range.clone(), other)], weight);
        }
    }
}

/// `print(f"{a}")` for `print(*a)`.
pub(super) fn drop_format<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let range = Some(node).filter(|node| node.is(Kind::Text) && node.is_printed()).and_then(inside);
    let value = range.and_then(|range| editor.tree.text()[range].strip_prefix('{')?.strip_suffix('}'));
    if let Some(value) = value.filter(|value| node.text().starts_with('f') && !value.contains('{')) {
        editor.rewrite(node, format!("*{value}"), 1.0);
    }
}
