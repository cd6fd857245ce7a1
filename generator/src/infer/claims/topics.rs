//! What a sentence is about.

use super::phrase::Phrase;
use crate::infer::statement::{Section, Sentence};

/// Whether a sentence promises something, so that the guess is in doubt if it was not understood.
pub(in crate::infer) fn is_a_guarantee(sentence: &Sentence) -> bool {
    static GUARANTEE: Phrase = Phrase::new(
        r"\b(?:guaranteed?s?|(?:can|may|to) (?:safely )?assume|it is known that|constraint on the input)\b",
        "보장|경우[는가도]? ?없|주어지지 ?않|만 (?:입력으로 )?주어|항상",
    );
    GUARANTEE.is_in(sentence)
}

/// Whether a sentence says only that the values are numbers, or strings.
pub(in crate::infer) fn is_only_about_types(sentence: &Sentence) -> bool {
    static TYPES: Phrase = Phrase::new(
        r"^(?:[ ,.]|<name>|\b(?:all|each|every|of|the|in|and|input|inputs|given|values?|numbers?|are|is|an?|integers?|strings?|elements?|both|other|except|for|than)\b)*$",
        r"^(?:[ ,.]|<name>|[은는이가과와]|모든|모두|입력\S*|주어지는|수는|값은|정수\S*)*$",
    );
    TYPES.is_in(sentence)
}

/// Whether a sentence speaks of all the tests of an input.
pub(in crate::infer) fn is_about_all_tests(sentence: &Sentence) -> bool {
    static TESTS: Phrase = Phrase::new(r"\b(?:tests|cases|testcases|sets|datasets|file)\b", "테스트|test");
    TESTS.is_in(sentence)
}

/// The kind of query that a sentence is about, as in "for a query of the second type".
pub(in crate::infer) fn form_number(sentence: &Sentence) -> Option<usize> {
    static FORM: Phrase = Phrase::new(
        r"(?:\b(?:type|kind|format|form) (?:- )?(?<which><number>|<literal>)|(?<nth><number>) (?:- )?(?:st|nd|rd|th) (?:type|kind)\b|(?<ordinal>first|second|third) (?:type|kind|format|form)\b)",
        "(?<which><number>) 번 ?(?:쿼리|연산)",
    );
    let found = FORM.matches(sentence, &sentence.text);
    let [found] = found.as_slice() else { return None };
    match found.name("ordinal") {
        Some(ordinal) => {
            ["first", "second", "third"].iter().position(|word| *word == ordinal.as_str()).map(|at| at + 1)
        }
        None => {
            sentence.term_in(found.name("which").or(found.name("nth"))?.as_str())?.value(&|_| None)?.try_into().ok()
        }
    }
}

/// The kind of query of which a sentence says that there is at least one.
pub(super) fn demanded_form(sentence: &Sentence) -> Option<usize> {
    static AT_LEAST: Phrase = Phrase::new(
        r"\bat least (?:one|<number>) (?:\S+ ){0,2}(?:quer|operation|event|request|command|of the)|\bthere (?:is|exists) an? (?:query|operation)",
        "(?:하나|한 ?번|한 ?개) 이상|적어도 (?:하나|한)",
    );
    form_number(sentence).filter(|_| AT_LEAST.is_in(sentence))
}

/// Whether a sentence speaks of every number of the input.
pub(in crate::infer) fn is_about_all_values(sentence: &Sentence) -> bool {
    static ALL: Phrase =
        Phrase::new(r"\ball (?:\S+ ){0,2}(?:numbers|values|integers|coordinates)", "모든 (?:수|정수|값|입력)");
    ALL.is_in(sentence)
}

/// Whether a sentence speaks of anything but numbers.
pub(in crate::infer) fn is_about_text(sentence: &Sentence) -> bool {
    static TEXT: Phrase =
        Phrase::new(r"string|character|letter|word|name|symbol|<literal>", "문자|단어|이름|알파벳|<literal>");
    TEXT.is_in(sentence)
}

/// Whether a sentence about the input sounds like a promise, although it does not use the word.
pub(in crate::infer) fn is_a_promise(sentence: &Sentence) -> bool {
    static PROMISE: Phrase = Phrase::new(r"\b(?:never|always|no two|strictly|pairwise)\b", "");
    is_a_guarantee(sentence) || PROMISE.is_in(sentence) && !sentence.text.contains("not always")
}

/// Whether a sentence of the story, or about the output, says in so many words that something is guaranteed.
pub(in crate::infer) fn is_an_explicit_guarantee(sentence: &Sentence) -> bool {
    static GUARANTEED: Phrase = Phrase::new(r"\bguaranteed\b", "보장");
    GUARANTEED.is_in(sentence)
}

/// Whether a sentence says that rows go on until the input ends, or until a certain line.
pub(in crate::infer) fn is_about_open_end(sentence: &Sentence) -> bool {
    static END: Phrase = Phrase::new(
        r"end[- ]of[- ](?:the )?(?:file|input)|\beof\b|\bterminat|input ends|last (?:line|test|case)\b.*\b(?:not be processed|ignored|zeros?)|cases , one (?:per|on each) line",
        "(?:입력|파일)의 (?:끝|마지막)|eof|마지막 줄[에은]는? <number> (?:<number>|[이가]|하나)",
    );
    sentence.section == Section::Input && END.is_in(sentence)
}

/// Whether a sentence says that a text has spaces in it.
pub(in crate::infer) fn is_about_spaces(sentence: &Sentence) -> bool {
    static SPACES: Phrase = Phrase::new(
        r"(?:\band|\bor|,|\bcontains?|\bincluding) (?:white)?spaces\b|\bascii\b",
        "(?:[,과와] |문자 )(?:공백|띄어쓰기)으?로만? 이루|공백[을이] 포함",
    );
    sentence.section == Section::Input && SPACES.is_in(sentence)
}

/// As in "the first k letters".
pub(in crate::infer) fn has_variable_alphabet(sentence: &Sentence) -> bool {
    static FIRST: Phrase = Phrase::new(r"\bfirst <name> (?:\S+ ){0,3}letters\b", "");
    FIRST.is_in(sentence)
}
