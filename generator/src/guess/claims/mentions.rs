//! The names that a statement gives to the parts of the input, in the order in which it gives them.

use super::name::{Name, extents};
use super::phrase::Phrase;
use crate::guess::layout::Counted;
use crate::guess::statement::{Formula, Piece, Sentence, Symbol};
use crate::guess::term::{Function, Range, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::guess) enum Strength {
    /// It only occurs.
    Passing,
    /// It is said to be in the input.
    Introduced,
    /// It is a cell of a picture of the input.
    Drawn,
}

#[derive(Clone, Debug)]
pub(in crate::guess) struct Mention {
    pub(in crate::guess) name: Name,
    pub(in crate::guess) sentence: usize,
    pub(in crate::guess) strength: Strength,
    /// How many values it has, in each dimension that the statement shows.
    pub(in crate::guess) extents: Vec<Formula>,
    /// The subscript of its first value.
    pub(in crate::guess) first_index: i128,
    /// Whether it is first in its row of a picture.
    pub(in crate::guess) starts_line: bool,
    /// Whether the rows of a picture before its own have come to their end, so that it is in other rows than they.
    pub(in crate::guess) follows_rows: bool,
    /// The line that the prose is about, if it has spoken of one.
    pub(in crate::guess) line: Option<Line>,
    /// The constants that bound it, if any do.
    pub(in crate::guess) limits: Range,
    pub(in crate::guess) is_text: bool,
}

/// A line of the input, as prose such as "each of the next n lines" has it.
#[derive(Clone, Debug)]
pub(in crate::guess) struct Line {
    /// How many other lines were spoken of before.
    pub(in crate::guess) number: usize,
    /// How many such lines there are.
    pub(in crate::guess) rows: Option<Formula>,
}

impl Mention {
    pub(super) fn new(first: &Symbol, last: Option<&Symbol>, sentence: usize, strength: Strength) -> Mention {
        let first_index = match (first.indices.first(), last) {
            (Some(&Term::Int(index @ 0..=2)), Some(_)) => index,
            _ => 1,
        };
        let last = last.unwrap_or(first);
        Mention {
            name: Name::of_run(first, last),
            sentence,
            strength,
            extents: extents(first, last),
            first_index,
            starts_line: false,
            follows_rows: false,
            line: None,
            limits: Range::ANY,
            is_text: false,
        }
    }
}

/// A line with a tag, as `2 l r`.
#[derive(Debug)]
pub(in crate::guess) struct LineForm {
    pub(in crate::guess) tag: String,
    pub(in crate::guess) parts: Vec<Mention>,
}

/// What follows a name that is used as a count, or as the number of a row.
pub(super) static COUNTED: Phrase = Phrase::new(
    r"^ (?:- ?(?:th|digit|character|letter)\b|th\b|(?:(?:space[- ]separated|[a-z-]+ive|distinct|different|unique|more|other|following|subsequent|real|prime|lowercase|uppercase|english|latin|binary|pairwise|integer|input|decimal|floating[- ]point|non-empty|test) )*(?:lines|rows|integers?|numbers|characters|letters|digits|symbols|strings|words|values|elements|pairs|queries|names|cases|columns)\b)",
    r"^ (?:개[^수]|줄|행|열|명|번|째|글자|자리|정수|자연수)",
);
static INTRODUCES: Phrase = Phrase::new(
    r"\b(?:integers?|numbers?|strings?|characters?|letters?|words?|values?|contains?|has|follows?|containing|array|sequence|permutation|by)(?: (?:[,:(]|and|<name>|<chain>|\)))* $|\b(?:contains?|has|with) the (?:[a-z]+ ){1,4}$",
    "",
);
static IS_GIVEN: Phrase = Phrase::new("", "주어|입력|들어|이루어|로 나타내");
static IS_LISTED: Phrase = Phrase::new("", "^ (?:[,(]|<name>|[이가과와은는을를도](?: |$)|이랑|으?로|의 순|및|그리고)");
static TEXT: Phrase =
    Phrase::new(r"\b(?:strings?|words?|characters?|letters?)(?: (?:,|and|<name>))* $", "(?:문자열|문자|단어) $");

/// Moves on to the line that the word "line" after `before` stands for.
fn move_on(line: &mut Option<Line>, sentence: &Sentence, before: &str) {
    static ROWS: Phrase = Phrase::new(
        r"(?<rows><term>) (?:(?:following|more|subsequent|next|input) )?$",
        "(?<rows><term>) (?:개의? )?(?:각 |각각의 )?$",
    );
    static SAME: Phrase = Phrase::new(
        r"\b(?:each|these|those|such|th|same|this|that|every) $|\b(?:on|in) (?:one|a single|a) $",
        "(?:각|각각의|한|같은|매|<name> 번째) $",
    );
    static LAST_ROW: Phrase = Phrase::new("", "부터 (?<last><term>) 번째 $");
    let term = |phrase: &Phrase, group: &str| sentence.term_in(&phrase.matches(sentence, before).first()?[group]);
    let rows = term(&ROWS, "rows").or_else(|| term(&LAST_ROW, "last")?.split_offset().0.cloned());
    if rows.as_ref().is_some_and(|rows| *rows != Term::Int(1)) || line.is_none() || !SAME.is_in_part(sentence, before) {
        *line = Some(Line { number: line.as_ref().map_or(0, |line| line.number + 1), rows });
    }
}

/// The mentions in a sentence of prose. `line` is the one that the sentences before have come to.
pub(super) fn in_prose(sentence: &Sentence, number: usize, line: &mut Option<Line>) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let is_given = IS_GIVEN.is_in(sentence);
    let is_aside = !sentence.is_korean && super::topics::is_a_guarantee(sentence) && !sentence.text.contains("line");
    for (at, (piece, span)) in sentence.pieces.iter().zip(sentence.spans()).enumerate() {
        let (before, after) = (&sentence.text[..span.start], &sentence.text[span.end..]);
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(80))..];
        let mut add = |first: &Symbol, last: Option<&Symbol>, is_introduced: bool| {
            let strength = if is_introduced && !is_aside { Strength::Introduced } else { Strength::Passing };
            mentions.push(Mention {
                is_text: TEXT.is_in_part(sentence, before),
                line: line.clone(),
                ..Mention::new(first, last, number, strength)
            });
        };
        match piece {
            Piece::Word(word) if ["line", "lines"].contains(&word.as_str()) || word.starts_with('줄') => {
                move_on(line, sentence, before)
            }
            Piece::Name { first, last } => {
                let has_it = |piece: &Piece| matches!(piece, Piece::Chain(chain) if chain.bounds_on_both_sides(first));
                let is_bounded = sentence.pieces[at..].iter().any(has_it) && !["i", "j"].contains(&first.name.as_str());
                let is_given = is_given && (last.is_some() || IS_LISTED.is_in_part(sentence, after));
                let is_introduced = last.is_some() || is_bounded || is_given || INTRODUCES.is_in_part(sentence, before);
                add(first, last.as_ref(), is_introduced && (last.is_some() || !COUNTED.is_in_part(sentence, after)));
            }
            Piece::Term(tuple @ Term::Call(Function::Tuple, _)) => {
                tuple.leaves().into_iter().for_each(|symbol| add(symbol, None, is_given));
            }
            Piece::Chain(chain) => {
                let is_introduced =
                    !before.ends_with("( ") && INTRODUCES.is_in_part(sentence, before) && !before.ends_with(", ");
                for symbol in chain.symbols() {
                    add(
                        &if chain.has_dots && !symbol.indices.is_empty() { symbol.any() } else { symbol.clone() },
                        None,
                        is_introduced,
                    );
                }
            }
            _ => {}
        }
    }
    mentions
}

/// The name that a sentence gives to the number of tests, if it speaks of that. It need give none.
pub(super) fn tests(sentence: &Sentence) -> Option<Symbol> {
    static TESTS: Phrase = Phrase::new(
        r"number of (?:input )?(?:test|data ?sets)",
        "테스트 ?(?:케이스|데이터)(?:의? ?(?:개수|수|갯수)|가 주어)",
    );
    let names = sentence.pieces.iter().flat_map(|piece| match piece {
        Piece::Name { first, .. } => vec![first],
        Piece::Chain(chain) => chain.symbols(),
        _ => Vec::new(),
    });
    let mut names: Vec<_> = names.cloned().collect();
    names.dedup();
    (names.len() < 2 && TESTS.is_in(sentence)).then(|| names.pop().unwrap_or(Symbol::bare("tests")))
}

pub(super) fn forms(sentence: &Sentence, number: usize) -> Vec<LineForm> {
    let form_at = |at: usize| {
        let tag = match &sentence.pieces[at] {
            Piece::Literal(tag) => tag.clone(),
            Piece::Term(Term::Int(tag @ 0..10)) => tag.to_string(),
            Piece::Word(tag) if at == 0 => tag.clone(),
            Piece::Name { first, last: None } if at == 0 && first.indices.is_empty() => first.name.clone(),
            Piece::Sign(tag @ ('+' | '-' | '?' | '!' | '*')) => tag.to_string(),
            _ => return None,
        };
        let parts = sentence.pieces[at + 1..].iter().map_while(|piece| match piece {
            Piece::Name { first, last: None } => Some(Mention::new(first, None, number, Strength::Introduced)),
            _ => None,
        });
        Some(LineForm { tag: tag.to_lowercase(), parts: parts.collect() }).filter(|form| !form.parts.is_empty())
    };
    (0..sentence.pieces.len()).filter_map(form_at).collect()
}

/// The terms that are said to count lines or values, in order.
pub(super) fn counts(sentence: &Sentence) -> Vec<(Formula, Counted)> {
    static LINES: Phrase = Phrase::new(r"^ (?:\S+ )?(?:lines|rows|queries|cases)\b", "^ (?:개의? )?(?:각 )?(?:줄|행)");
    static ORDINAL: Phrase = Phrase::new(r"^ (?:- ?)?th\b", "^ (?:번|째)");
    let counted = sentence.spans().into_iter().filter(|span| {
        let after = &sentence.text[span.end..];
        after.len() > 2
            && sentence.term_in(&sentence.text[span.clone()]).is_some()
            && COUNTED.is_in_part(sentence, after)
            && !ORDINAL.is_in_part(sentence, after)
    });
    let of =
        |end: usize| if LINES.is_in_part(sentence, &sentence.text[end..]) { Counted::Lines } else { Counted::Values };
    counted.filter_map(|span| Some((sentence.term_in(&sentence.text[span.clone()])?, of(span.end)))).collect()
}
