//! What a statement says of how answers are judged.

use super::phrase::{Phrase, span};
use crate::guess::statement::{Piece, Section, Sentence, Statement};

/// A reason why an answer may be right although it differs from the reference's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnswerRule {
    /// What kind of difference is allowed.
    pub kind: AnswerRuleKind,
    /// The sentence that says so.
    pub quote: String,
}

/// What kind of difference between two answers a statement allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerRuleKind {
    /// Numbers may be off by so much. It is 1e-6 where an error is allowed and its size cannot be read.
    Tolerance(f64),
    /// Letters may be in either case.
    AnyCase,
    /// There are several right answers.
    AnyAnswer,
}

const USUAL_TOLERANCE: f64 = 1e-6;

impl Statement {
    /// Whether a program talks to the judge, instead of reading an input.
    pub fn is_interactive(&self) -> bool {
        static INTERACTIVE: Phrase = Phrase::new(
            r"\b(?:this is|is) an interactive (?:problem|task)|\b(?:problem|task) is interactive",
            "인터랙티브 ?문제",
        );
        let says_so = |sentence: &Sentence| sentence.text.contains(['v', '랙']) && INTERACTIVE.is_in(sentence);
        self.sentences.iter().any(|sentence| sentence.section == Section::Interaction || says_so(sentence))
    }

    /// Whether an output begins with a minimum or a maximum, which all right ones then share.
    pub fn asks_for_optimum_first(&self) -> bool {
        static OPTIMUM: Phrase = Phrase::new(
            r"\b(?:print|output|contain)s? (?:(?:an?|one|single|only|integer|number|<name>|<chain>|[-—–:,()]|that|which|is|equal|to|denoting|representing) )*the (?:minim|maxim|least|greatest|smallest|largest)\S* (?:possible )?(?:number|length|size|count|amount|cost|sum|total|time|distance)\b",
            "첫(?:째| ?번째)? 줄에.*(?:최솟값|최댓값|최소 ?(?:횟수|개수|비용)|최대 ?(?:개수|길이)).*출력",
        );
        let first = self.sentences.iter().find(|sentence| sentence.section == Section::Output);
        first.is_some_and(|sentence| OPTIMUM.is_in(sentence))
    }

    /// The ways in which a right answer may differ from the reference's, each kind once.
    pub fn answer_rules(&self) -> Vec<AnswerRule> {
        let (output, rest): (Vec<_>, Vec<_>) =
            self.sentences.iter().partition(|sentence| sentence.section == Section::Output);
        let notes = self.notes();
        let all = || output.iter().chain(&rest).copied().chain(&notes);
        let rule = |kind, sentence: &Sentence| AnswerRule { kind, quote: sentence.quote.clone() };
        let stated = all().find_map(|sentence| Some((tolerance(sentence)?, sentence)));
        let tolerance = stated.or_else(|| Some((USUAL_TOLERANCE, all().find(|sentence| allows_error(sentence))?)));
        let mut rules = Vec::from_iter(tolerance.map(|(bound, said)| rule(AnswerRuleKind::Tolerance(bound), said)));
        rules.extend(all().find(|sentence| allows_any_case(sentence)).map(|said| rule(AnswerRuleKind::AnyCase, said)));
        // Under those two rules, "this is also accepted" only gives an example of them.
        let is_open =
            |sentence: &&Sentence| allows_any_answer(sentence) || rules.is_empty() && shows_another_answer(sentence);
        let open = all().find(is_open).map(|said| rule(AnswerRuleKind::AnyAnswer, said));
        rules.into_iter().chain(open).collect()
    }
}

/// Whether a sentence says in so many words that an answer may be a little off.
fn allows_error(sentence: &Sentence) -> bool {
    static ERROR: Phrase = Phrase::new(
        r"\b(?:absolute|relative) (?:error )?(?:or|and|/) (?:an? |the )?(?:absolute|relative) (?:error|precision|tolerance|accuracy)",
        "(?:절대|상대) .*오차|오차.*(?:허용|정답)",
    );
    static DENIAL: Phrase = Phrase::new(r"\b(?:no|without|exact)\b", "허용[하되]지|오차 ?없");
    ERROR.is_in(sentence) && !DENIAL.is_in(sentence)
}

fn tolerance(sentence: &Sentence) -> Option<f64> {
    static NEAR: Phrase = Phrase::new(
        r"\b(?:within|differs?|difference|accura(?:cy|te)|precision|errors?|tolerance|accepted)\b",
        "오차|차이|이내",
    );
    static JUDGED: Phrase = Phrase::new(r"\b(?:answers?|outputs?|accepted|correct)\b", "정답|허용|출력");
    static DIGITS: Phrase = Phrase::new(
        r"\b(?:at least|(?:accurate|correct) (?:up )?to(?: at least| within)?|(?:accuracy|precision) of(?: at least)?|no less than) (?<count><term>) (?:(?:correct |exact )?(?:digits?|places?|signs) after|(?:correct )?decimal (?:places?|digits?)|decimals|correct digits)",
        "",
    );
    let is_output = sentence.section == Section::Output;
    let is_judged = is_output || allows_error(sentence) || JUDGED.is_in(sentence) && !sentence.text.contains("guarant");
    let terms = sentence.pieces.iter().flat_map(|piece| match piece {
        Piece::Term(term) => vec![term],
        Piece::Chain(chain) => chain.sides.iter().flatten().collect(),
        _ => Vec::new(),
    });
    let bound = terms.filter_map(|term| term.constant()).find(|&value| 0.0 < value && value <= 0.1);
    let by_digits = || {
        let count = sentence.term_in(&DIGITS.matches(sentence, &sentence.text).first()?["count"])?.constant()?;
        (is_output && (1.0..=18.0).contains(&count)).then(|| 1.0 / 10_f64.powi(count as i32))
    };
    bound.filter(|_| is_judged && NEAR.is_in(sentence)).or_else(by_digits)
}

fn allows_any_case(sentence: &Sentence) -> bool {
    static ANY_CASE: Phrase = Phrase::new(
        r"\b(?:letters?|answers?|output|print(?:ed)?|words?)\b.* in (?:any|either|arbitrary) (?:letter )?(?:case|register)|\bcase[- ]?insensitiv|\bnot case[- ]sensitive|\b(?:can|may)\b.*\b(?:print|output)(?:ed)?\b.*\b(?:upper[- ]?(?:case)? or (?:in )?lower|lower[- ]?(?:case)? or (?:in )?upper)|\bcase (?:\S+ ){0,5}(?:not matter|is ignored|not important|irrelevant)",
        "대 ?소문자[를는]? (?:구분|구별)하지",
    );
    static JUDGED: Phrase = Phrase::new(r"\b(?:print|output|judge|checker)\b", "출력");
    // That the task itself ignores case says nothing of its answers.
    static OF_THE_TASK: Phrase = Phrase::new(r"\b(?:compar|sort|match|count|order|equal|same)", "비교|정렬");
    (sentence.section == Section::Output || JUDGED.is_in(sentence))
        && ANY_CASE.is_in(sentence)
        && (!OF_THE_TASK.is_in(sentence) || sentence.text.starts_with("you "))
}

fn allows_any_answer(sentence: &Sentence) -> bool {
    static ANYWHERE: [Phrase; 6] = [
        Phrase::new(
            r"\b(?:print|output)(?:ing|ting)? (?:out )?(?:any(?:one)?\b|an arbitrary|whichever|one (?:such|possible|valid|way|of (?:them|the possible|such))|an example)",
            "아무 ?(?:거나|것이나|것|순서).*(?:출력|상관)|(?:그 ?중|여러|임의의).* (?:아무|하나만|하나를|한 가지만).*출력",
        ),
        Phrase::new(
            r"\b(?:multiple|several|many|more than one|not unique)\b.*\b(?:you (?:can|may|are allowed to|are free to|should) (?:find|choose|give|return|report|pick|use)|, (?:find|give|return|report)) any(?:one)?(?: one)?(?: of| \.|$)",
            "",
        ),
        Phrase::new(
            r"\bany (?:\S+ ){1,12}(?:(?:is|are|be) (?:accepted|acceptable|(?:considered|judged|regarded) (?:as )?(?:correct|valid))|will do\b)|\b(?:we|judge|checker) (?:will )?accepts? any",
            "",
        ),
        Phrase::new(
            r"\b(?:not (?:have|need|required|necessary|obliged|asked)|no need) to (?:minimi|maximi|be (?:the )?(?:minim|shortest|optimal))|\bneed not (?:minimi|be (?:the )?(?:minim|shortest|optimal))",
            "최소(?:화할|일) 필요[는가]? ?없",
        ),
        Phrase::new(
            r"(?:^|\b(?:task is to|(?:you|asked|need|have) to|please|also|then) |(?:^|\bplease )help (?:\S+ ){1,2}|(?:so|exists?|possible|yes|is|does) , (?:and )?|, and )(?:find|construct|give|show|present|provide|restore|report) (?:any (?:[^n]|n[^u])|one (?:such|way|possible|valid|of them)|an example)",
            "",
        ),
        Phrase::new(r"(?:^|\btask is to |\bif (?:\S+ ){1,4}, )construct (?:an?|one|such|it)\b", ""),
    ];
    static IN_OUTPUT: Phrase = Phrase::new(
        r"\b(?:multiple|several|many|more than one|different)\b.*\bany(?:one)?\b(?: of| one| \.|$)|\b(?:choose|find|give|return) (?:any|one such)\b|\bin (?:any|(?:an )?arbitrary) order\b|\border (?:\S+ ){0,6}(?:not matter|not important)|[:—-] (?:any|one possible|an example)\b|\bany (?:valid|correct|suitable|such|possible|optimal) (?:answer|solution|way)|\bone of the (?:possible|optimal|valid)|\bany (?:of the )?(?:maxim|minim|longest|shortest|largest|smallest)|\bdescribe (?:any|one|an example)",
        "아무 ?(?:거나|것이나|것|순서)|그 ?중 ?(?:아무|하나만|하나를)|순서는 상관",
    );
    static DENIAL: Phrase = Phrase::new(r"\b(?:not|never|without|impossible to|unable to|no way to) $", "");
    static NOT_MEANT: Phrase = Phrase::new(r"lexicographically|number of times|\bunique(?:ly)? (?:\.|determined)", "");
    let is_in = |phrase: &Phrase| {
        let found = phrase.matches(sentence, &sentence.text);
        found.iter().any(|found| !DENIAL.is_in_part(sentence, &sentence.text[..span(found).start]))
    };
    let is_tied = NOT_MEANT.is_in(sentence) && !ANYWHERE[..4].iter().any(is_in);
    (ANYWHERE.iter().any(is_in) || sentence.section == Section::Output && is_in(&IN_OUTPUT))
        && !is_tied
        && tolerance(sentence).is_none()
        && !allows_error(sentence)
        && !allows_any_case(sentence)
}

fn shows_another_answer(sentence: &Sentence) -> bool {
    static ANOTHER: Phrase = Phrase::new(
        r"\b(?:also (?:be )?|be also |are both )(?:accepted|considered (?:as )?correct)|\baccepted (?:as well|too)|\balso (?:be )?(?:an? )?(?:correct|valid|possible|acceptable) (?:answer|output)|\b(?:answer|output)s? (?:\S+ ){0,12}also (?:be )?(?:correct|valid)|\b(?:other|another|multiple|several) (?:valid|correct|possible) (?:answer|output)|\bnot the only (?:\S+ )?(?:answer|output)|\bone (?:of the )?possible (?:answer|output)",
        "도 정답",
    );
    matches!(sentence.section, Section::Output | Section::Other) && ANOTHER.is_in(sentence)
}
