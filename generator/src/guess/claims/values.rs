//! The characters, words and numbers that a sentence says a field is made of.

use std::collections::BTreeSet;

use super::Says;
use super::bounds::last_names;
use super::phrase::{Phrase, span};
use crate::guess::pattern::Captures;
use crate::guess::statement::{Piece, Sentence, Symbol};
use crate::guess::term::Term;

#[derive(Clone, Debug, Default)]
pub(in crate::guess) struct Spelling {
    pub(in crate::guess) names: Vec<Symbol>,
    /// Whether it speaks of strings or characters.
    pub(in crate::guess) is_of_text: bool,
    /// Those of the classes and ranges that it names, such as the lowercase letters.
    pub(in crate::guess) classes: BTreeSet<char>,
    /// Whether it says "letters", and not in which case.
    pub(in crate::guess) has_letters: bool,
    /// Each character and word that it quotes.
    pub(in crate::guess) quoted: Vec<String>,
}

static CLASSES: [(Phrase, char, char); 4] = [
    (Phrase::new(r"\b(?:lower[- ]?case|small(?: \S+){0,3} letters?|lower (?:and|or) upper)", "소문자"), 'a', 'z'),
    (
        Phrase::new(
            r"\b(?:upper[- ]?case|capital|(?:large|big)(?: \S+){0,3} letters?|upper (?:and|or) lower)",
            "대문자|대 ?소문자",
        ),
        'A',
        'Z',
    ),
    (Phrase::new(r"\b(?:digits|a digit|alphanumeric|numerals)\b|- digit", "숫자"), '0', '9'),
    (Phrase::new(r"\bbinary\b|\bzeroe?s (?:and|or) ones\b|\bbit ?strings?\b", "이진"), '0', '1'),
];

pub(super) fn spelling(sentence: &Sentence) -> Option<Says> {
    static LETTERS: Phrase = Phrase::new(r"\b(?:english|latin|alphabet(?:ic)?|alphanumeric)\b", "알파벳|영어|영문");
    static RANGE: Phrase = Phrase::new(
        r"(?:between (?<low>\S+) and|(?<from>\S+) (?:to|through|-|…|, … ,)) (?<to>\S+)",
        r"(?<from>\S+) (?:부터|에서|∼|-) (?<to>\S+)",
    );
    static IS_SPELLED: Phrase =
        Phrase::new(r"\b(?:consist|characters?\b|letters?\b|composed|only\b)", "이루어|구성|문자");
    let mut spelling = Spelling { names: sentence.names_in(&sentence.text), ..Spelling::default() };
    static TEXT: Phrase = Phrase::new(r"\b(?:strings?|characters?|only (?:the )?letters)\b", "문자열");
    spelling.is_of_text = TEXT.is_in(sentence);
    let is_spelled = IS_SPELLED.is_in(sentence);
    let character = |piece: &Piece| match piece {
        Piece::Literal(text) if text.chars().count() == 1 => text.chars().next(),
        Piece::Term(Term::Int(digit @ 0..10)) if is_spelled => char::from_digit(*digit as u32, 10),
        // Copied text, and most Korean, does not quote them.
        Piece::Name { first, last: None } if is_spelled && first.indices.is_empty() && sentence.is_korean => first
            .name
            .parse()
            .ok()
            .filter(char::is_ascii_uppercase)
            .filter(|_| sentence.text.contains("로만") && !sentence.text.contains("문자로만")),
        _ => None,
    };
    static FIRST: Phrase = Phrase::new(r"\bfirst (?<count><term>) (?:\S+ ){0,3}letters", "");
    let first = FIRST.matches(sentence, &sentence.text).first().and_then(|found| sentence.term_in(&found["count"]));
    if let Some(Term::Int(count @ 1..=26)) = first {
        let is_upper = CLASSES[1].0.is_in(sentence);
        spelling.classes.extend(if is_upper { 'A'..='Z' } else { 'a'..='z' }.take(count as usize));
    }
    for found in RANGE.matches(sentence, &sentence.text) {
        let end = |group| sentence.pieces_in(found.name(group)?.as_str()).next().and_then(character);
        if let (Some(from), Some(to)) = (end("low").or(end("from")), end("to"))
            && CLASSES.iter().any(|(_, first, last)| *first <= from && from < to && to <= *last)
        {
            spelling.classes.extend(from..=to);
        }
    }
    for piece in &sentence.pieces {
        match (piece, character(piece)) {
            (_, Some(letter)) => spelling.quoted.push(letter.to_string()),
            (Piece::Literal(text), _) => match *text.as_bytes() {
                [from, b'-', to] if from.is_ascii_alphanumeric() && from < to => {
                    spelling.classes.extend((from..=to).map(char::from))
                }
                _ => spelling.quoted.push(text.clone()),
            },
            _ => {}
        }
    }
    for (phrase, first, last) in &CLASSES {
        // In "the uppercase letters A and B", the class only says what kind they are.
        let is_narrowed = |letter: char| (*first..=*last).contains(&letter);
        let listed = spelling.quoted.iter().filter(|text| text.len() == 1 && text.starts_with(is_narrowed)).count();
        if phrase.is_in(sentence)
            && (listed < 2 || listed < 4 && sentence.text.contains("inclusive"))
            && !spelling.classes.iter().copied().any(is_narrowed)
        {
            spelling.classes.extend(*first..=*last);
        }
    }
    spelling.has_letters = !spelling.classes.iter().any(char::is_ascii_alphabetic)
        && LETTERS.is_in(sentence)
        && spelling.quoted.iter().filter(|text| text.starts_with(char::is_alphabetic)).count() < 2;
    (spelling.has_letters || !spelling.classes.is_empty() || !spelling.quoted.is_empty())
        .then_some(Says::Spelling(spelling))
}

/// A choice of numbers, as in "t is 1, 2 or 3".
pub(super) fn choices(sentence: &Sentence) -> Vec<Says> {
    static CHOICE: Phrase = Phrase::new(
        r"\b(?:is|are|be|equals?|either|of|to) (?<values>(?:<number>|<literal>)(?: , (?:<number>|<literal>))* (?:, )?or (?:<number>|<literal>))",
        r"(?<values><number>(?: , <number>)* (?:또는|혹은|이나|나|이거나) <number>|<number>(?: (?:,|과|와) <number>)+ (?:중|으?로만? 이루))",
    );
    let choice = |found: &Captures| {
        let values = found["values"]
            .split(' ')
            .filter(|part| part.chars().count() == 1)
            .filter_map(|part| sentence.term_in(part));
        let values: Vec<_> = values.collect();
        (values.len() > 1).then(|| Says::OneOf(last_names(sentence, &sentence.text[..span(found).start]), values))
    };
    CHOICE.matches(sentence, &sentence.text).iter().filter_map(choice).collect()
}

/// As in "H and W are multiples of 3", or "the sum is even".
pub(super) fn remainders(sentence: &Sentence) -> Vec<Says> {
    static REMAINDER: Phrase = Phrase::new(
        r"(?<what><term>(?: (?:,|and|, and) <term>)*) (?:is|are) (?:(?:an?|all|both|always) )*(?:(?:multiples? of|divisible by) (?<by><term>)|(?<odd>odd)|even)",
        r"(?<what><term>(?: (?:,|과|와) <term>)*) [은는] (?:항상 |모두 )?(?<by><term>) (?:의 배수|으?로 나누어 ?떨어)",
    );
    let mut claims = Vec::new();
    for found in REMAINDER.matches(sentence, &sentence.text) {
        let by = found.name("by").and_then(|by| sentence.term_in(by.as_str())).unwrap_or(Term::Int(2));
        let terms = found["what"].split(' ').filter_map(|part| sentence.term_in(part));
        claims.extend(terms.map(|term| Says::Remainder(term, by.clone(), found.name("odd").is_some().into())));
    }
    claims
}

/// The most decimals that a real number has.
pub(super) fn decimals(sentence: &Sentence) -> Option<Says> {
    static DECIMALS: Phrase = Phrase::new(
        r"(?:at most|up to|more than) (?<count><term>) (?:decimal|(?:digits?|places?) (?:after|past|following))",
        r"소수(?:점)? (?:아래 |이하 )?(?:최대 )?(?<count><term>) (?:번째 ?|째 ?)?자리",
    );
    let count = sentence.term_in(&DECIMALS.matches(sentence, &sentence.text).first()?["count"])?;
    Some(Says::Decimals(count.value(&|_| None)?.try_into().ok()?))
}
