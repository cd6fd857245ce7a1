//! What a sentence is about.

use std::ops::Range;

use super::phrase::{Phrase, span};
use super::promises::DENIAL;
use crate::guess::pattern::Captures;
use crate::guess::statement::{Chain, Section, Sentence};
use crate::guess::term::Function;
use crate::syntax::Op;

/// Whether a sentence promises something, so that the guess is in doubt if it was not understood.
pub(in crate::guess) fn is_a_guarantee(sentence: &Sentence) -> bool {
    static GUARANTEE: Phrase = Phrase::new(
        r"\b(?:guaranteed?s?|(?:can|may|to) (?:safely )?assume|it is known that|constraints? on the input)\b",
        "보장|경우[는가도]? ?없|주어지지 ?않|만 (?:입력으로 )?주어|항상",
    );
    GUARANTEE.is_in(sentence)
}

/// Whether a sentence says only that the values are numbers, or strings.
pub(in crate::guess) fn is_only_about_types(sentence: &Sentence) -> bool {
    static TYPES: Phrase = Phrase::new(
        r"^(?:[ ,.()]|<name>|<chain>|\b(?:all|each|every|of|the|in|and|input|inputs|given|values?|numbers?|are|is|an?|integers?|strings?|elements?|both|other|except|for|than|it|it's|that|guaranteed|here|queries|coordinates|real|sequence|to|be|printed)\b)*$",
        r"^(?:[ ,.]|<name>|[은는이가과와]|모든|모두|입력\S*|주어지는|수는|값은|정수\S*)*$",
    );
    TYPES.is_in(sentence)
}

/// Whether a sentence speaks of all the tests of an input.
pub(in crate::guess) fn is_about_all_tests(sentence: &Sentence) -> bool {
    static TESTS: Phrase = Phrase::new(r"\b(?:tests|cases|testcases|sets|datasets|file)\b", "테스트|test");
    TESTS.is_in(sentence)
}

/// The kind of query that a sentence is about, as in "for a query of the second type".
pub(in crate::guess) fn form_number(sentence: &Sentence) -> Option<usize> {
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
pub(in crate::guess) fn is_about_all_values(sentence: &Sentence) -> bool {
    static ALL: Phrase =
        Phrase::new(r"\ball (?:\S+ ){0,2}(?:numbers|values|integers|coordinates)", "모든 (?:수|정수|값|입력)");
    ALL.is_in(sentence)
}

/// Whether a sentence speaks of anything but numbers.
pub(in crate::guess) fn is_about_text(sentence: &Sentence) -> bool {
    static TEXT: Phrase =
        Phrase::new(r"string|character|letter|word|name|symbol|<literal>", "문자|단어|이름|알파벳|<literal>");
    TEXT.is_in(sentence)
}

/// Whether a sentence about the input sounds like a promise, although it does not use the word.
pub(in crate::guess) fn is_a_promise(sentence: &Sentence) -> bool {
    static PROMISE: Phrase = Phrase::new(r"\b(?:never|always|no two|strictly|pairwise)\b", "");
    is_a_guarantee(sentence) || PROMISE.is_in(sentence) && !sentence.text.contains("not always")
}

/// Whether a sentence of the story, or about the output, says in so many words that something is guaranteed.
pub(in crate::guess) fn is_an_explicit_guarantee(sentence: &Sentence) -> bool {
    static GUARANTEED: Phrase = Phrase::new(r"\bguaranteed\b", "보장");
    GUARANTEED.is_in(sentence)
}

/// Whether a sentence says that rows go on until the input ends, or until a certain line.
pub(in crate::guess) fn is_about_open_end(sentence: &Sentence) -> bool {
    static END: Phrase = Phrase::new(
        r"end[- ]of[- ](?:the )?(?:file|input)|\beof\b|\bterminat|input ends|last (?:line|test|case)\b.*\b(?:not be processed|ignored|zeros?)|cases , one (?:per|on each) line",
        "(?:입력|파일)의 (?:끝|마지막)|eof|마지막 줄[에은]는? <number> (?:<number>|[이가]|하나)",
    );
    sentence.section == Section::Input && END.is_in(sentence)
}

/// Whether a sentence says that a text has spaces in it.
pub(in crate::guess) fn is_about_spaces(sentence: &Sentence) -> bool {
    static SPACES: Phrase = Phrase::new(
        r"(?:\band|\bor|,|\bcontains?|\bincluding) (?:white)?spaces\b|\bascii\b",
        "(?:[,과와] |문자 )(?:공백|띄어쓰기)으?로만? 이루|공백[을이] 포함",
    );
    sentence.section == Section::Input && SPACES.is_in(sentence)
}

/// A kind of thing that a sentence can promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::guess) enum Topic {
    Distinct,
    Order,
    Tree,
    Connected,
    Acyclic,
    Permutation,
    /// That there are so many of something.
    Amount,
    /// What only an idiom can say.
    Rare,
    Other,
}

/// The words of a sentence that promise more than a bound or an alphabet, each with its topic.
pub(in crate::guess) fn signs(sentence: &Sentence, is_promise: bool) -> Vec<(Topic, Range<usize>)> {
    // Whether each counts in any sentence about the input, or only in a promise.
    #[rustfmt::skip]
    static SIGNS: [(Topic, bool, Phrase); 8] = [
        (Topic::Distinct, true, Phrase::new(r"\b(?:are|be) (?:all |pairwise )*(?:distinct|different|unique)\b|\bno two\b", "")),
        (Topic::Amount, true, Phrase::new(r"\bthere (?:is|are|exists?|will be) (?:always )?(?:at least|exactly) (?:one|two)|\b(?:appears?|occurs?) (?:\S+ ){0,3}(?:exactly|at least) (?:once|twice)", "")),
        (Topic::Amount, false, Phrase::new(r"\b(?:at least|exactly) (?:once|twice|one|two|three)\b|\b(?:contains?|has) (?:at least|at most|exactly) <term> (?:occurrences|<literal>)|\bthere (?:exists?|is an?)\b", "")),
        (Topic::Rare, true, Phrase::new(r"\bfirst <name> (?:\S+ ){0,3}letters\b|^the number of (?:\S+ ){1,4}(?:is at most|not exceed) (?:<name>|<formula>)|\b(?:is|are) (?:always )?(?:an? )?(?:powers? of|palindrom)|\bis an? (?:\S+ )?binary tree|\bone of the following (?:numbers|integers)|\bno (?:two )?(?:adjacent|consecutive|three)\b", "로 시작하고|번갈아")),
        (Topic::Rare, false, Phrase::new(r"\b(?:other than|degree|out-degree|in-degree|subsequence of|substring of|tournament|bipartite|cactus|collinear|one of them is|(?:ends|starts|begins) with|(?:first|last) (?:character|digit) (?:\S+ ){0,3}is|(?:first|last) (?:characters|digits) (?:are|equal)|(?:each|every) (?:letter|character) (?:\S+ ){0,5}(?:than|most) once|cycle of|origin|of some|in such a way|except (?:the|one))\b", "")),
        (Topic::Rare, false, Phrase::new(r"\b(?:not|never) (?:\S+ )?(?:intersect|overlap|touch|cross|share|sorted|empty (?:just|when|before))\b|\band no (?:\S+ ){1,2}is\b", "")),
        (Topic::Connected, false, Phrase::new(r"\b(?:is|are) (?:a path|reachable)\b|\bstrongly\b", "")),
        (Topic::Rare, false, Phrase::new(r"\bfor (?:any|every) two (?:\S+ ){1,5}, there is a path from|\bat least one (?:\S+ )?such that the\b", "")),
    ];
    // "Exactly two integers" only gives the layout.
    static LAYOUT: Phrase = Phrase::new(r"^ (?:\S+ )?(?:lines?|spaces?|integers|numbers|test|characters? long)\b", "");
    let signs = SIGNS.iter().filter(|(_, is_sure, _)| *is_sure || is_promise).flat_map(|(topic, _, phrase)| {
        phrase.matches(sentence, &sentence.text).into_iter().map(|found| (*topic, span(&found)))
    });
    let is_meant = |(_, words): &(Topic, Range<usize>)| {
        !LAYOUT.is_in_part(sentence, &sentence.text[words.end..])
            && !DENIAL.is_in_part(sentence, &sentence.text[..words.end])
    };
    signs.filter(is_meant).collect()
}

/// Whether a sentence that is no promise still says that the input is such a thing.
pub(in crate::guess) fn gives(sentence: &Sentence, topic: Topic) -> bool {
    static GIVEN: Phrase = Phrase::new(
        r"^(?:you are |you're )?given (?:\S+ ){1,3}(?:tree|permutation)\b|^(?:there is|we have|you have) an? (?:\S+ ){0,2}(?:tree|permutation) (?:with|of|consisting|<name>|<chain>)",
        "(?:트리|순열)[가이] 주어",
    );
    static LISTED: Phrase = Phrase::new(
        r"\b(?:distinct|different|unique) (?:\S+ )?(?:integers|numbers)|\b(?:are|is|form|forms) (?:an? |all )?(?:sorted|tree|permutation|connected|acyclic)|\b(?:edges|vertices) (?:of|in) the tree|\bin (?:\S+ )?(?:\S*creasing|\S*scending) order",
        "서로 다른|오름차순|내림차순",
    );
    match sentence.section {
        Section::Legend => matches!(topic, Topic::Tree | Topic::Permutation) && GIVEN.is_in(sentence),
        _ => LISTED.is_in(sentence),
    }
}

/// Whether a sentence rules out no input, although it may be worded as a promise.
pub(in crate::guess) fn demands_nothing(sentence: &Sentence) -> bool {
    static IDLE: [Phrase; 4] = [
        // It denies a promise, or the word belongs to the task.
        Phrase::new(
            r"\bnot guaranteed|\bno guarantee|\b(?:if|whether) it is guaranteed|\b(?:you|we|he|she|they) (?:are|is) guaranteed to|^(?:print|output) ",
            "보장[되하]지 ?않",
        ),
        // It follows from the bounds.
        Phrase::new(
            r"\b(?:can|could) be (?:shown|prove[dn])|\bwe can (?:show|prove)|\bunder (?:the |these |this |given |above |problem's )+(?:constraint|restriction|condition|limit)|\birreducible fraction",
            "증명할 수",
        ),
        // It only leads to other sentences.
        Phrase::new(
            r"(?:\bfollowing(?: \S+){0,4}|\bthat|\bconstraints? on the input|\bguaranteed) :$|^more precisely|^in hacks|\bfor hacks",
            "",
        ),
        // It gives the layout.
        Phrase::new(
            r"^(?:each|every|all) (?:of the )?(?:quer|operation)\S+ (?:is|are) (?:in (?:one of )?the (?:\S+ )?form|of (?:the )?(?:type|form|kind)|either|one of)|\b(?:given|is|are) in (?:decimal|base ten)|^<name> (?:denotes|represents)",
            "",
        ),
    ];
    IDLE.iter().any(|phrase| phrase.is_in(sentence))
}

/// Whether a sentence says only that there is an answer.
pub(in crate::guess) fn is_about_existence(sentence: &Sentence) -> bool {
    static EXISTS: Phrase = Phrase::new(
        r"\b(?:answer|solution|such (?:an? )?\S+) (?:always )?exists?(?: \.)?$|\balways (?:exists?|possible|achievable)",
        "",
    );
    EXISTS.is_in(sentence)
}

/// Whether a sentence speaks of the moment at which a query comes.
pub(in crate::guess) fn is_about_queries(sentence: &Sentence) -> bool {
    static QUERY: Phrase =
        Phrase::new(r"\b(?:quer(?:y|ies)|operation|at (?:this|that) (?:time|point|moment))\b", "쿼리");
    QUERY.is_in(sentence)
}

/// Whether a sentence says that some kind of query occurs.
pub(in crate::guess) fn demands_a_query(sentence: &Sentence) -> bool {
    static SOME: Phrase = Phrase::new(
        r"\bat least one (?:\S+ ){0,4}(?:query|operation|event|request)(?: of (?:\S+ ){1,5}| in the input | \( [^)]* \) | )?\.?$",
        "",
    );
    SOME.is_in(sentence)
}

pub(in crate::guess) fn is_about_each_row(sentence: &Sentence) -> bool {
    static EACH: Phrase = Phrase::new(r"\b(?:for (?:each|every) <name>|(?:each|every) (?:row|line|string|word))", "");
    EACH.is_in(sentence)
}

/// A large upper bound, by what it is on.
#[derive(Clone, Copy, Debug)]
pub(in crate::guess) enum Ceiling {
    /// How many things the input lists.
    Count(f64),
    /// A sum of its values.
    Sum(f64),
    /// Anything that is worked out from it.
    Result(f64),
}

/// The bound of a sentence that says nothing else.
pub(in crate::guess) fn ceiling(sentence: &Sentence) -> Option<Ceiling> {
    const LEAST: f64 = 100.0;
    static AT_MOST: Phrase = Phrase::new(
        r"(?:at most|not (?:exceed|(?:be )?(?:greater|more|larger) tha[nt])|no more than|(?:less|smaller) than(?: or equal to)?) (?<most><number>)|\bfits? in(?:to)? (?:\S+ ){0,3}<number> - bit",
        "(?<most><number>) (?:[을를] 넘지|이하|보다 작)",
    );
    static COUNT: Phrase = Phrase::new(r"\btotal (?:number|length|size)|\bsum of (?:the )?lengths", "길이의 합");
    static SUM: Phrase = Phrase::new(r"\b(?:sum|total)\b", "합[은이]");
    static RESULT: Phrase = Phrase::new(
        r"\b(?:answers?|result|printed|reported|listed|such pairs|coefficient|fits?)\b",
        "정답|답[은이]|결과",
    );
    static MORE: Phrase = Phrase::new(r"\b(?:exists?|at least|distinct|exactly|unique)\b", "");
    let sum = |chain: &Chain| match (&chain.sides[..], &chain.ops[..]) {
        ([total, most], [Op::Le | Op::Lt]) if total[0].calls(Function::Sum) => most[0].constant(),
        _ => None,
    };
    let in_words = |found: &Captures| match found.name("most") {
        Some(most) => sentence.term_in(most.as_str())?.constant(),
        None => Some(i32::MAX.into()),
    };
    let limits = AT_MOST.matches(sentence, &sentence.text);
    let limits: Option<Vec<_>> = limits.iter().map(in_words).chain(sentence.chains().map(sum)).collect();
    let most = limits?.into_iter().reduce(f64::min).filter(|&most| most >= LEAST && !MORE.is_in(sentence))?;
    let has_product = sentence.quote.matches(['×', '*', '^']).count() > 2;
    Some(match () {
        () if RESULT.is_in(sentence) || has_product => Ceiling::Result(most),
        () if COUNT.is_in(sentence) => Ceiling::Count(most),
        () if SUM.is_in(sentence) || sentence.quote.contains('∑') => Ceiling::Sum(most),
        () => return None,
    })
}
