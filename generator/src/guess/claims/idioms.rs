//! Promises that come to one condition of the description language.
//!
//! A phrase may have the groups `a` and `b` for names, `n` for a term, and `c` for a character or a number. Its
//! condition has a hole for each. Where there is no `a`, it is about a list or a text nearby. These holes are filled
//! from that field:
//!
//! | | |
//! |---|---|
//! | `{most}` | its upper bound |
//! | `{first letter}` | `a` or `A`, as the samples have it |
//! | `{height}`, `{width}`, `{corner}` | its size as a grid, and the first cell of the first sample |
//! | `{each}` | each of its few characters; the condition is repeated for them |

use std::ops::Range;

use super::Says;
use super::phrase::{Phrase, span};
use crate::guess::statement::{Formula, Piece, Sentence, Symbol};
use crate::guess::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::guess) enum Fit {
    /// It is what the promise says, and goes into the description.
    Exact,
    /// It asks more than the promise, or large inputs that meet it are hard to draw. An input that meets it is safe.
    Enough,
}

/// What a condition is on, where a field has rows of several values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::guess) enum Extent {
    Row,
    Whole,
}

#[derive(Clone, Debug)]
pub(in crate::guess) struct Idiom {
    pub(in crate::guess) condition: &'static str,
    pub(in crate::guess) fit: Fit,
    pub(in crate::guess) extent: Extent,
    pub(in crate::guess) subject: Vec<Symbol>,
    pub(in crate::guess) other: Option<Symbol>,
    pub(in crate::guess) number: Option<Formula>,
    pub(in crate::guess) character: Option<String>,
    /// The words that it accounts for.
    pub(in crate::guess) span: Range<usize>,
}

use Extent::{Row, Whole};
use Fit::{Enough, Exact};

/// A long list would take too long to check.
const EACH_OCCURS: &str = "require len({a}) <= 1000; repeat len({a}) as {i} { require count({a} == {a}[{i}]) == {n} }";

#[rustfmt::skip]
static IDIOMS: [(Phrase, Fit, Extent, &str); 22] = [
    (Phrase::new(r"(?<a><name>) and (?<b><name>) (?:have|are of|are strings of) (?:the same|equal) length", ""),
        Exact, Row, "require len({a}) == len({b})"),
    (Phrase::new(r"lengths of (?:the )?(?:strings )?(?<a><name>) and (?<b><name>) are (?:equal|the same)", ""),
        Exact, Row, "require len({a}) == len({b})"),
    (Phrase::new(r"\bfirst (?<n><name>) (?:\S+ ){0,3}letters\b", ""),
        Exact, Whole, "require {a} < {first letter} + {n}"),
    (Phrase::new(r"\bnot (?:the case that )?all\b.*\b(?:same|equal|identical)\b|\bat least two (?:different|distinct) (?:values|elements|numbers|integers|characters|letters)", "모두 같은 경우[는가] 없"),
        Exact, Whole, "require min({a}) < max({a})"),
    (Phrase::new(r"\b(?:first|leftmost) (?:\( \S+ \) )?(?:and (?:the )?last )?(?:character|digit|letter|element)s? (?:of (?:\S+ ){1,4})?(?:is|are) (?:guaranteed to be |always |equal to )?(?<c><literal>|<number>)", ""),
        Exact, Row, "require {a}[1] == {c}"),
    (Phrase::new(r"\blast (?:character|digit|letter|element)s? (?:of (?:\S+ ){1,4})?(?:is|are) (?:always |equal to )?(?<c><literal>|<number>)", ""),
        Exact, Row, "require {a}[len({a})] == {c}"),
    (Phrase::new(r"\bfirst (?:character|digit|letter) (?:of (?:\S+ ){1,4})?is not (?<c><literal>|<number>)", ""),
        Exact, Row, "require {a}[1] != {c}"),
    (Phrase::new(r"\bnone of (?:\S+ ){1,3}is (?<c><literal>|<number>)|\b(?:not contain|contains no|has no) (?:the )?(?:digit |character )?(?<d><literal>)", ""),
        Exact, Whole, "require {a} != {c}"),
    (Phrase::new(r"(?<a><name>) is (?:not|neither) (?:a multiple of|divisible by) (?<n><term>)", ""),
        Exact, Whole, "require {a} % ({n}) != 0"),
    (Phrase::new(r"(?<a><name>) is neither .* nor (?:a multiple of|divisible by) (?<n><term>)", ""),
        Exact, Whole, "require {a} % ({n}) != 0"),
    (Phrase::new(r"\b(?:no|not) (?:two |any )?(?:adjacent|consecutive|neighbou?ring) (?:(?:equal|identical) (?:characters|letters|elements|numbers)|\S+ (?:\S+ ){0,2}are (?:equal|the same))|\b(?:adjacent|consecutive|neighbou?ring) \S+ (?:\S+ ){0,2}are (?:different|distinct)", ""),
        Enough, Row, "repeat len({a}) - 1 as {i} { require {a}[{i}] != {a}[{i} + 1] }"),
    (Phrase::new(r"(?<a><name>) is a palindrome", ""),
        Enough, Row, "repeat len({a}) as {i} { require {a}[{i}] == {a}[len({a}) + 1 - {i}] }"),
    (Phrase::new(r"(?<a><name>) (?:is|are) (?:\S+ ){0,3}powers? of (?:two|<number>)", ""),
        Enough, Whole, "require 2^62 % {a} == 0"),
    (Phrase::new(r"\b(?:each|every)\b.*\bexactly (?:(?<n><term>) times|twice)|\bexactly (?:(?<m><term>) times|twice) , for (?:each|every)", ""),
        Enough, Row, EACH_OCCURS),
    (Phrase::new(r"\b(?:each|every)\b.*\b(?:appears|occurs|contained) (?:\S+ ){0,2}at most once", ""),
        Enough, Row, "require len({a}) <= 1000; repeat len({a}) as {i} { require {a}[{i}] < 0 or count({a} == {a}[{i}]) == 1 }"),
    (Phrase::new(r"\ball (?:\S+ ){1,2}(?:but|except) one\b.*\b(?:same|equal)", ""),
        Enough, Row, "require min({a}) < max({a}) and count({a} == min({a})) + count({a} == max({a})) == len({a}) and min(count({a} == min({a})), count({a} == max({a}))) == 1"),
    (Phrase::new(r"\b(?:perimeter|border|boundary|outermost)\b.*\b(?:are|is)\b", "(?:가장자리|테두리).*(?:항상|모두)"),
        Enough, Whole, "repeat {height} as {i} { require {a}[{i}][1] == {corner} and {a}[{i}][{width}] == {corner} }; repeat {width} as {i} { require {a}[1][{i}] == {corner} and {a}[{height}][{i}] == {corner} }"),
    (Phrase::new(r"\bfor (?:each|every) <chain> ,? ?there (?:is|exists) (?:\S+ ){1,4}(?:such that|with) <chain>", ""),
        Enough, Whole, "require {most} <= 1000; repeat {most} as {i} { require count({a} == {i}) >= 1 }"),
    // Whichever character stands for the thing, there are enough of it.
    (Phrase::new(r"(?:\bthere (?:is|are|exists?)|\bcontains?|\bhas) at least (?<n>one|two|three) (?:[a-z-]+ )?(?:cell|square|book|robot|hour|day|character|symbol|stone|piece)s?(?: painted \S+| (?:in|on) (?:the|a|each) \S+)?(?: \.)?$|\bat least (?<m>one) [a-z-]+ (?:cell|square) exists", ""),
        Enough, Whole, "require count({a} == {each}) >= {n}"),
    (Phrase::new(r"\bat least one (?:\S+ ){1,5}is (?:positive|non-?zero|(?:strictly )?greater than (?:zero|<number>))", ""),
        Enough, Whole, "require max({a}) > 0"),
    (Phrase::new(r"\bat least one even (?:number|integer|element)", ""),
        Exact, Whole, "require count({a} % 2 == 0) >= 1"),
    (Phrase::new(r"\bat least one odd (?:number|integer|element)", ""),
        Exact, Whole, "require count({a} % 2 == 1) >= 1"),
];

pub(super) fn idioms(sentence: &Sentence) -> Vec<Says> {
    let mut said = Vec::new();
    for (phrase, fit, extent, condition) in &IDIOMS {
        for found in phrase.matches(sentence, &sentence.text).iter().take(1) {
            let group = |names: &[&str]| names.iter().find_map(|name| found.name(name)).map(|group| group.as_str());
            let character = |piece: &Piece| match piece {
                Piece::Literal(text) => Some(text.clone()),
                Piece::Term(Term::Int(value)) => Some(value.to_string()),
                _ => None,
            };
            let twice = found[0].contains("twice").then_some(Term::Int(2));
            said.push(Says::Idiom(Idiom {
                condition,
                fit: *fit,
                extent: *extent,
                subject: group(&["a"]).map(|name| sentence.names_in(name)).unwrap_or_default(),
                other: group(&["b"]).and_then(|name| sentence.names_in(name).pop()),
                number: group(&["n", "m"]).and_then(|term| sentence.term_in(term)).or(twice),
                character: group(&["c", "d"]).and_then(|part| sentence.pieces_in(part).find_map(character)),
                span: span(found),
            }));
        }
    }
    said
}
