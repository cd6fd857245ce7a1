//! Tells the formulas that a sentence states from those that are only its conditions.

use super::phrase::Phrase;
use super::{Says, is_running};
use crate::guess::statement::{Chain, Piece, Sentence};
use crate::guess::term::Term;
use crate::syntax::Op;

static CONDITION: Phrase = Phrase::new(r"\b(?:if|when|whenever|unless|case) (?:<chain> (?:and|or) )*$", "");
static CONDITION_AFTER: Phrase = Phrase::new("", "^ (?:이면|라면|이라면|인 경우|일 때|일 경우)");
static OR: Phrase = Phrase::new("^ (?:, )?or <chain>", "^ (?:또는|이거나) <chain>");
static SOME: Phrase = Phrase::new(
    r"(?:\bthere (?:is|are|exists?)|\b(?:at least|exactly|at most) <term>) .*\b(?:such that|with|satisf[a-z]+|where|which|that) $",
    "",
);
static SOME_AFTER: Phrase = Phrase::new(r"^ (?:holds )?for (?:some\b|(?:at least|exactly|at most) <term>)", "");
static AMOUNT: Phrase = Phrase::new(r"\b(?<how>at least|exactly|at most) (?<count><term>)", "");

pub(super) fn chains(sentence: &Sentence) -> Vec<Says> {
    let mut said = Vec::new();
    let (mut taken, mut condition) = (0, None);
    for (piece, span) in sentence.pieces.iter().zip(sentence.spans()) {
        let (before, after) = (&sentence.text[..span.start], &sentence.text[span.end..]);
        let Piece::Chain(chain) = piece else { continue };
        if span.start < taken {
            continue;
        }
        if CONDITION.is_in_part(sentence, before) || CONDITION_AFTER.is_in_part(sentence, after) {
            condition = Some(chain).filter(|chain| !is_of_indices(chain));
            continue;
        }
        let or = OR.matches(sentence, after);
        let other = or.first().and_then(|found| sentence.pieces_in(&found[0]).next());
        let some = [SOME.matches(sentence, before), SOME_AFTER.matches(sentence, after)];
        said.push(match (other, some.iter().flatten().next(), condition) {
            (Some(Piece::Chain(other)), ..) => {
                taken = span.end + or[0][0].len();
                Says::Either(chain.clone(), other.clone())
            }
            _ if is_of_indices(chain) => Says::Chain(chain.clone()),
            (_, Some(some), _) => {
                let amount = AMOUNT.matches(sentence, &some[0]).into_iter().next();
                let count = amount.as_ref().and_then(|amount| sentence.term_in(&amount["count"]));
                let op = amount.map_or(Op::Ge, |amount| quantity(&amount["how"]));
                Says::ForSome(chain.clone(), op, count.unwrap_or(Term::Int(1)))
            }
            (.., Some(condition)) => Says::Provided(condition.clone(), chain.clone()),
            _ => Says::Chain(chain.clone()),
        });
    }
    said
}

/// How "at least", "at most" and "exactly" compare.
pub(super) fn quantity(words: &str) -> Op {
    match words {
        "at least" => Op::Ge,
        "at most" => Op::Le,
        _ => Op::Eq,
    }
}

/// Whether it is one such as `1 ≤ i < j ≤ N`.
fn is_of_indices(chain: &Chain) -> bool {
    let symbols = chain.symbols();
    symbols.iter().all(|symbol| symbol.indices.is_empty())
        && symbols.iter().any(|&symbol| is_running(&Term::Leaf(symbol.clone())))
}
