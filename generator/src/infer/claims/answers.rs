//! What a statement says of how answers are judged.

use super::phrase::Phrase;
use crate::infer::statement::{Piece, Section, Sentence, Statement};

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
    /// Numbers may be off by so much: what the statement says, or else 1e-6.
    Tolerance(f64),
    /// Letters may be in either case.
    AnyCase,
    /// There are several right answers.
    AnyAnswer,
}

static TOLERANCE: Phrase = Phrase::new(
    r"\b(?:absolute|relative) (?:\S+ ){0,3}(?:error|precision|tolerance)|\b(?:precision|accuracy|error) (?:of|at most|at least|less|not|does)|\baccurate to|at least <term> (?:digits after|decimal|correct digits)",
    "오차",
);
/// These mean a tolerance only beside a small number.
static NEAR: Phrase = Phrase::new(r"\b(?:within|differs?|difference|accuracy|precision|error)\b", "차이|이내");
static ANY_CASE: Phrase = Phrase::new(
    r"\b(?:in any (?:letter )?case \(|(?:letter|answer|output|print)\b.* in any (?:letter )?(?:case|register)|case[- ]insensitive|upper ?(?:case)? or lower|lower ?(?:case)? or upper)",
    "대소문자[를는]? (?:구분|구별)하지",
);
static ANY_ANSWER: Phrase = Phrase::new(
    r"\b(?:print|output|return|find|give|choose|accept) any(?:one)?\b|\bone such\b|\bany (?:one )?of (?:them|these|those)\b|\bin any order\b|\bany (?:\S+ ){1,5}(?:accepted|acceptable|considered correct|will do)",
    "아무 ?(?:거나|것이나|것|순서)|그 ?중 ?(?:아무|하나만|하나를)|순서는 상관",
);
static INTERACTIVE: Phrase = Phrase::new(
    r"\b(?:this is|is) an interactive (?:problem|task)|\b(?:problem|task) is interactive",
    "인터랙티브 ?문제",
);

impl Statement {
    /// Whether a program talks to the judge, instead of reading an input.
    pub fn is_interactive(&self) -> bool {
        let says_so = |sentence: &Sentence| sentence.text.contains(['v', '랙']) && INTERACTIVE.is_in(sentence);
        self.sentences.iter().any(|sentence| sentence.section == Section::Interaction || says_so(sentence))
    }

    /// The ways in which a right answer may differ from the reference's, each kind once.
    pub fn answer_rules(&self) -> Vec<AnswerRule> {
        let has_output = self.sentences.iter().any(|sentence| sentence.section == Section::Output);
        let about_output =
            || self.sentences.iter().filter(|sentence| !has_output || sentence.section == Section::Output);
        let find = |kind: &dyn Fn(&Sentence) -> Option<AnswerRuleKind>| {
            about_output()
                .find_map(|sentence| Some(AnswerRule { kind: kind(sentence)?, quote: sentence.quote.clone() }))
        };
        let tolerance = |sentence: &Sentence| match small_number(sentence) {
            Some(bound) if TOLERANCE.is_in(sentence) || NEAR.is_in(sentence) => Some(bound),
            None if TOLERANCE.is_in(sentence) => Some(1e-6),
            _ => None,
        };
        let rules = [
            find(&|sentence| tolerance(sentence).map(AnswerRuleKind::Tolerance)),
            find(&|sentence| ANY_CASE.is_in(sentence).then_some(AnswerRuleKind::AnyCase)),
            find(&|sentence| {
                (ANY_ANSWER.is_in(sentence) && tolerance(sentence).is_none()).then_some(AnswerRuleKind::AnyAnswer)
            }),
        ];
        rules.into_iter().flatten().collect()
    }
}

fn small_number(sentence: &Sentence) -> Option<f64> {
    let terms = sentence.pieces.iter().flat_map(|piece| match piece {
        Piece::Term(term) => vec![term],
        Piece::Chain(chain) => chain.sides.iter().flatten().collect(),
        _ => Vec::new(),
    });
    terms.filter_map(|term| term.constant()).find(|&value| 0.0 < value && value <= 0.1)
}
