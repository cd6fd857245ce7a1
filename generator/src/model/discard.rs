//! The promises that only a solution can check, and so the reasons to discard an input.

use std::cmp::Ordering;

use super::Op;
use crate::forms::big;
use crate::forms::pattern::Automaton;
use crate::syntax::Span;

#[derive(Debug)]
pub(crate) struct Discard {
    pub(crate) trigger: Trigger,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Trigger {
    /// Some line of the answer is this text, or with `!=` is not.
    Text(Op, String),
    Pattern(Op, Automaton),
    /// Some number in the answer compares so with this integer, which is in decimal digits.
    Integer(Op, Vec<u8>),
    Real(Op, f64),
    AssertionFails,
}

impl Trigger {
    pub(crate) fn is_in(&self, answer: &str) -> bool {
        let mut lines = answer.trim_end().lines().map(str::trim);
        let mut tokens = answer.split_whitespace();
        let holds = |op: &Op, order: Option<Ordering>| order.is_some_and(|order| op.apply(order as i128, 0) == Ok(1));
        match self {
            Trigger::Text(op, text) => lines.any(|line| (line == text) == (*op == Op::Eq)),
            Trigger::Pattern(op, pattern) => lines.any(|line| pattern.matches(line) == (*op == Op::Eq)),
            Trigger::Integer(op, limit) => tokens.any(|token| holds(op, compare(token, limit))),
            Trigger::Real(op, limit) => {
                tokens.any(|token| holds(op, real(token).and_then(|own| own.partial_cmp(limit))))
            }
            Trigger::AssertionFails => false,
        }
    }
}

/// Exactly, where the token is an integer of any length.
fn compare(token: &str, limit: &[u8]) -> Option<Ordering> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(big::compare(&big::tidied(token.as_bytes()), limit));
    }
    real(token)?.partial_cmp(&real(str::from_utf8(limit).ok()?)?)
}

/// Words such as `Infinity` are no numbers.
fn real(token: &str) -> Option<f64> {
    token.parse().ok().filter(|_| token.contains(|letter: char| letter.is_ascii_digit()))
}
