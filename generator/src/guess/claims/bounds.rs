//! Bounds that are given in words.

use std::ops::Range;

use super::mentions::COUNTED;
use super::phrase::{Phrase, span};
use super::{Measure, Says};
use crate::guess::statement::{Formula, Sentence, Symbol};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

/// The groups of a phrase, and how its subject compares with each.
const GROUPS: [(&str, Op); 5] = [("ge", Op::Ge), ("gt", Op::Gt), ("le", Op::Le), ("lt", Op::Lt), ("eq", Op::Eq)];

static LIMITS: [Phrase; 11] = [
    Phrase::new(r"(?<eq><name>) (?:is|denotes) the (?<subject>length of (?:\S+ ){0,2}<name>)", ""),
    Phrase::new(r"(?:range|interval|in|∈) \[ (?<ge><number>) [,;] (?<le><term>) \]", "(?<ge><number>) ∼ (?<le><term>)"),
    Phrase::new(
        r"(?:between|from|(?:of )?length(?: of)?|range(?: of| from)?) (?:\[ )?(?<ge><number>|zero|one|- <term>) (?:\( inclusive \) )?(?:and|to|through|up to|∼|(?:, )?… ,?) ?(?<le><term>)",
        r"(?<ge><number>) (?:(?:번 ?)?부터|에서|과|와) (?<le><term>) (?:(?:번 ?)?까지|사이)",
    ),
    Phrase::new(
        r"(?:at most|up to|less than or equal to|maximum(?: length| value)? (?:of|is)|(?:\bnot?|never|\bnor) (?:\S+ ){0,2}?(?:exceed(?:s|ing)?|(?:more|greater|larger|longer|bigger|higher) than)(?: the)?) (?<le><term>)",
        r"(?<le><term>) (?:[가-힣]{0,3} ?)?(?:이하|이내|보다 ?(?:작거나|적거나|짧거나) ?같|보다 ?(?:크지|길지|많지) ?않|[을를] ?(?:넘지|초과하지) ?않|넘지 ?않)",
    ),
    Phrase::new(
        r"(?:at least|greater than or equal to|(?:\bnot?) (?:\S+ ){0,2}?(?:less|fewer|smaller|shorter) than) (?<ge><term>)",
        r"(?<ge><term>) (?:[가-힣]{0,3} ?)?(?:이상|보다 ?(?:크거나|많거나|길거나) ?같|보다 ?작지 ?않)",
    ),
    Phrase::new(
        r"(?:less|fewer|smaller|shorter) than (?<lt><term>)",
        r"(?<lt><term>) (?:미만|보다 ?(?:작은|작다|작고|작으))",
    ),
    Phrase::new(r"(?:greater|larger|bigger) than (?<gt><term>)", r"(?<gt><term>) (?:초과|보다 ?(?:큰|크다|크고|크며))"),
    Phrase::new(r"\bno\b.*\b(?:more|greater|larger|longer) than (?<le><term>)", r"최대(?: [가-힣]+)? (?<le><term>)"),
    Phrase::new(
        r"\b(?:(?:of|has|with|the same) length(?: exactly)?|length (?:is|equals?)(?: exactly| equal to)*|exactly) (?<eq><term>)(?: [^-]|$)",
        r"최소(?: [가-힣]+)? (?<ge><term>)",
    ),
    Phrase::new(
        r"(?<eq><term>) (?:- )?(?:(?:lowercase|uppercase|english|latin) )*(?:characters|letters|digits?|symbols)\b",
        r"길이[가는]? (?<eq><term>) (?:인|의|이다)",
    ),
    Phrase::new(FORMULA_WITH_WORDS, FORMULA_WITH_WORDS),
];
const FORMULA_WITH_WORDS: &str =
    r"(?:(?<ge><term>) ≤|(?<gt><term>) <) (?<subject>[^≤<]*)(?:≤ (?<le><term>)|< (?<lt><term>))";

/// Words that give a least value.
static SIGNS: [(Phrase, i128); 2] = [
    (
        Phrase::new(
            r"\bnon-?negative\b",
            "음이 ?아닌|음수가 ?아닌|자연수 ?(?:또는|이거나|나) <number>|양의 정수 또는 <number>",
        ),
        0,
    ),
    (Phrase::new(r"\b(?:positive|natural)\b", "자연수|양의 ?정수|양수"), 1),
];

struct Limit {
    span: Range<usize>,
    /// Where its subject is, if the phrase has it.
    subject: Option<Range<usize>>,
    bounds: Vec<(Op, Formula)>,
}

#[derive(Clone, PartialEq)]
struct Subject {
    measure: Measure,
    names: Vec<Symbol>,
}

pub(super) fn in_words(sentence: &Sentence) -> Vec<Says> {
    let text = &sentence.text;
    let mut said: Vec<(Subject, Vec<(Op, Formula)>)> = Vec::new();
    let mut from = 0;
    for limit in limits(sentence) {
        let before = &text[limit.subject.clone().unwrap_or(from..limit.span.start)];
        let subject = subject(sentence, before, &limit, said.last().map(|(subject, _)| subject));
        from = limit.span.end;
        match said.last_mut() {
            Some((last, bounds)) if *last == subject && (!last.names.is_empty() || goes_on(sentence, before)) => {
                bounds.extend(limit.bounds);
            }
            _ => said.push((subject, limit.bounds)),
        }
    }
    let mut claims = Vec::new();
    for (Subject { measure, names }, bounds) in said {
        // "Exactly two" counts all kinds of things.
        let is_meant = |(op, _): &(Op, Formula)| *op != Op::Eq || measure == Measure::Length;
        let bounds: Vec<_> = bounds.into_iter().filter(is_meant).collect();
        for name in &names {
            let measured = measure.of(Term::Leaf(name.clone()));
            claims.extend(bounds.iter().map(|(op, limit)| Says::InWords(measured.clone(), *op, limit.clone())));
        }
        if names.is_empty() && !bounds.is_empty() {
            claims.push(Says::Unnamed(measure, bounds));
        }
    }
    claims
}

/// In order, and not overlapping.
fn limits(sentence: &Sentence) -> Vec<Limit> {
    static DECIMALS: Phrase = Phrase::new(r"^(?:\S+ ){1,5}(?:after the|decimal|places)", "");
    let mut limits = Vec::new();
    for found in LIMITS.iter().flat_map(|phrase| phrase.matches(sentence, &sentence.text)) {
        let bound = |&(group, op): &(&str, Op)| Some((op, sentence.term_in(found.name(group)?.as_str())?));
        let subject = found.name("subject").map(|subject| subject.range());
        limits.push(Limit { span: span(&found), subject, bounds: GROUPS.iter().filter_map(bound).collect() });
    }
    limits.retain(|limit| !DECIMALS.is_in_part(sentence, &sentence.text[limit.span.start..]));
    for (phrase, least) in &SIGNS {
        for found in phrase.matches(sentence, &sentence.text) {
            limits.push(Limit { span: span(&found), subject: None, bounds: vec![(Op::Ge, Term::Int(*least))] });
        }
    }
    limits.sort_by_key(|limit| (limit.span.start, usize::MAX - limit.span.end));
    let mut end = 0;
    limits.retain(|limit| limit.span.start >= end && (end = limit.span.end, true).1);
    limits
}

/// Whether these words only lead from one bound of a subject to its next.
fn goes_on(sentence: &Sentence, between: &str) -> bool {
    static JOINT: Phrase = Phrase::new(
        r"^(?:[ ,(]|\b(?:and|but|is|are|be|will|that|which|do|does|integers?|numbers?|characters?|letters?|long|an?|each|all|of|them)\b)*$",
        r"^[가-힣]{0,3}(?:[ ,]|그리고|정수[가-힣]*|값을|가지며)*$",
    );
    JOINT.is_in_part(sentence, between)
}

fn subject(sentence: &Sentence, before: &str, limit: &Limit, previous: Option<&Subject>) -> Subject {
    static NAMED_AFTER: Phrase = Phrase::new(
        r"^(?: (?:integers?|numbers?))+(?: (?:,|and|<name>|<chain>|\(|\)))+",
        r"^[가-힣]{0,2}(?: (?:정수|자연수|수|양의))* <name>(?: (?:,|과|와) <name>)*",
    );
    let after = &sentence.text[limit.span.end..];
    let following = NAMED_AFTER.matches(sentence, after).first().map(|found| sentence.names_in(&found[0]));
    if let Some(names) = following.filter(|names| !names.is_empty()) {
        return Subject { measure: Measure::Value, names };
    }
    let measure = measure(sentence, before, &sentence.text[limit.span.start..]);
    match previous {
        Some(previous) if goes_on(sentence, before) && limit.subject.is_none() => Subject {
            measure: if measure == Measure::Value { previous.measure } else { measure },
            names: previous.names.clone(),
        },
        // In "n positive integers", n is only their number.
        _ if limit.subject.is_none()
            && limit.span.start > 0
            && !sentence.is_korean
            && COUNTED.is_in_part(sentence, &sentence.text[limit.span.start - 1..]) =>
        {
            Subject { measure, names: Vec::new() }
        }
        _ => Subject { measure, names: last_names(sentence, before) },
    }
}

/// The last list of names in these words, unless another subject follows it.
pub(super) fn last_names(sentence: &Sentence, words: &str) -> Vec<Symbol> {
    static NAMES: Phrase = Phrase::new(
        r"<name>(?: (?:,|and|, and|or) <name>)*",
        r"<name>(?: (?:,|과|와|, 그리고|그리고|및|이랑|랑) <name>)*",
    );
    static OTHER_SUBJECT: Phrase = Phrase::new(
        r"\b(?:each|all|every|whose|their) (?:\S+ )+(?:is|are|does|do)\b",
        r"^ \S+ (?:.* )?[가-힣]*[가-힣][은는] ",
    );
    static COUNT: Phrase = Phrase::new(r"\b(?:of length|of size|next|following|first) $", "");
    let lists = NAMES.matches(sentence, words);
    let is_subject = |found: &Range<usize>| {
        !COUNTED.is_in_part(sentence, &words[found.end..]) && !COUNT.is_in_part(sentence, &words[..found.start])
    };
    let last =
        lists.iter().map(span).rfind(is_subject).filter(|last| !OTHER_SUBJECT.is_in_part(sentence, &words[last.end..]));
    last.map(|last| sentence.names_in(&words[last])).unwrap_or_default()
}

/// What of the subject is bounded, by the words before the bound and those from it on.
fn measure(sentence: &Sentence, before: &str, from_limit: &str) -> Measure {
    static SUM: Phrase = Phrase::new(r"\b(?:sums?|total|summed)\b", "합[은이]|총합");
    static LENGTH: Phrase = Phrase::new(
        r"\b(?:lengths?|number of (?:characters|letters|digits))\b",
        "길이|글자 ?수|(?:문자열|단어|이름)[은는] $",
    );
    static UNIT: Phrase = Phrase::new(
        r"^(?:(?:of |has |with |the same )?length|(?:\S+ ){1,7}?(?:characters?|letters?|digits?|symbols?|long)\b)",
        r"^(?:길이|최[대소] 길이|(?:\S+ ){1,3}(?:글자|자리|자 ))",
    );
    static MAGNITUDE: Phrase = Phrase::new(r"\b(?:absolute value|magnitude)", "절[댓대] ?값");
    static COUNT: Phrase = Phrase::new(
        r"\bnumber of (?:\S+ ){1,4}(?:is|does|will|,)",
        "(?:개수|갯수|횟수|의 수|케이스)[는가은] (?:\\S+ )?$",
    );
    static COUNT_AFTER: Phrase = Phrase::new(r"^(?:\S+ ){1,4}<number> test", r"^(?:최대 (?:\S+ )?)?<number> (?:개|명)");
    let is_length = LENGTH.is_in_part(sentence, before) || UNIT.is_in_part(sentence, from_limit);
    match (SUM.is_in_part(sentence, before), is_length) {
        (true, true) => Measure::TotalLength,
        (true, false) => Measure::Total,
        _ if MAGNITUDE.is_in_part(sentence, before)
            || !sentence.is_korean && MAGNITUDE.is_in_part(sentence, from_limit) =>
        {
            Measure::Magnitude
        }
        (false, true) => Measure::Length,
        (false, false) if COUNT.is_in_part(sentence, before) || COUNT_AFTER.is_in_part(sentence, from_limit) => {
            Measure::Count
        }
        (false, false) => Measure::Value,
    }
}

/// A bound on the sum of a formula over all tests, as in "the sum of n·m does not exceed 10^6".
pub(super) fn on_total(sentence: &Sentence) -> Vec<Says> {
    static TOTAL: Phrase = Phrase::new(
        r"\b(?:sums?|total value) (?:(?:the|all|values?|of|for|numbers?) )*(?<what><term>(?: (?:,|and|, and)(?: the sum of)? <term>)*)",
        r"(?<what><term>(?: (?:,|과|와) <term>)*) 의 ?(?:총)?합",
    );
    static EQUAL: Phrase = Phrase::new(r"^ (?:is equal to|equals|is exactly) (?<total><term>)", "");
    let limits = limits(sentence);
    let mut claims = Vec::new();
    for found in TOTAL.matches(sentence, &sentence.text) {
        let later = limits.iter().filter(|limit| limit.span.start >= span(&found).end).flat_map(|limit| &limit.bounds);
        let equal = EQUAL.matches(sentence, &sentence.text[span(&found).end..]);
        let equal = equal.first().and_then(|own| Some((Op::Eq, sentence.term_in(&own["total"])?)));
        let Some((op, limit)) = equal.as_ref().or(later.into_iter().find(|(op, _)| matches!(op, Op::Le | Op::Lt)))
        else {
            continue;
        };
        let terms =
            found["what"].split(' ').filter_map(|part| sentence.term_in(part)).filter(|term| !term.is_constant());
        claims.extend(terms.map(|term| Says::InWords(Term::Call(Function::Sum, vec![term]), *op, limit.clone())));
    }
    claims
}
