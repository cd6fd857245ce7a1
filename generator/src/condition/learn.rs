//! Choosing clauses one at a time: each is true of the failing inputs, and rules out the most passing ones for its length.

use std::collections::HashMap;

use super::claims::Claim;
use super::terms::{Sort, Term};
use super::{LARGE, Measured};
use crate::model::Op;

const MOST_CLAUSES: usize = 3;
/// Of so many failing inputs, one may be left out.
const ONE_EXCEPTION_IN: usize = 60;
/// What a step of cost takes from a clause's worth, which is the logarithm of how many times fewer inputs it lets pass.
const PRICE: f64 = 0.12;
/// A clause has to be worth this much while over a third of the passing inputs are left, and after that the second.
const LEAST_WORTH: [f64; 2] = [0.0, 0.35];
/// Added to the number of passing inputs on both sides, so that ruling out the last few is not worth much.
const FEW: f64 = 8.0;
/// Only claims up to this cost are joined by `or`, and only so many of them.
const EITHER: (u8, usize) = (3, 40);
/// Two terms that cost more together are not compared.
const DEAREST_PAIR: u8 = 5;
/// A bound above this that only the inputs at hand suggest is likely to be where drawing them stopped.
const SMALL: i128 = 4;

struct Clause {
    claims: Vec<Claim>,
    cost: u8,
}

pub(super) fn clauses(terms: &[Term], failing: &[&Measured], passing: &[&Measured]) -> Vec<Vec<Claim>> {
    let (mut chosen, mut failing, mut left) = (Vec::<Vec<Claim>>::new(), failing.to_vec(), passing.to_vec());
    let mut spare = failing.len() / ONE_EXCEPTION_IN;
    while chosen.len() < MOST_CLAUSES && !failing.is_empty() && !left.is_empty() {
        let worth = |clause: &Clause| {
            let missed = failing.iter().filter(|input| !holds(&clause.claims, input)).take(spare + 1).count();
            (missed <= spare && holds(&clause.claims, failing[0])).then(|| {
                let still = left.iter().filter(|input| holds(&clause.claims, input)).count();
                let gain = ((left.len() as f64 + FEW) / (still as f64 + FEW)).ln();
                gain - PRICE * (f64::from(clause.cost) + 3.0 * f64::from(u8::from(missed > 0))) * gain.max(1.0).sqrt()
            })
        };
        let claims = claims(terms, &failing, &left);
        let singles = claims.iter().map(|&(claim, cost)| Clause { claims: vec![claim], cost });
        let scored = singles.chain(pairs(&claims, &failing, &left)).filter_map(|own| Some((worth(&own)?, own)));
        // Of two that are worth the same, the earlier is the plainer.
        let best = scored.reduce(|best, other| if other.0 > best.0 { other } else { best });
        let least = LEAST_WORTH[usize::from(3 * left.len() <= passing.len() || chosen.len() > 1)];
        let Some((_, best)) = best.filter(|(worth, _)| *worth > least) else { break };
        spare -= failing.extract_if(.., |input| !holds(&best.claims, input)).count();
        left.retain(|input| holds(&best.claims, input));
        chosen.push(best.claims);
    }
    // Later clauses may do all that an earlier one did.
    let let_pass =
        |clauses: &[Vec<Claim>]| passing.iter().filter(|input| clauses.iter().all(|own| holds(own, input))).count();
    for at in (0..chosen.len()).rev() {
        let others = [&chosen[..at], &chosen[at + 1..]].concat();
        if (let_pass(&others) as f64) < 1.1 * let_pass(&chosen) as f64 + 2.0 {
            chosen = others;
        }
    }
    chosen.sort_by_key(|clause| clause[0].left);
    chosen
}

fn holds(clause: &[Claim], input: &Measured) -> bool {
    clause.iter().any(|claim| claim.holds(input))
}

/// All that are worth a try, each with its cost.
fn claims(terms: &[Term], failing: &[&Measured], passing: &[&Measured]) -> Vec<(Claim, u8)> {
    let mut claims = Vec::new();
    for (left, term) in terms.iter().enumerate() {
        let mut add = |op, right, number, more: u8| claims.push((Claim { left, op, right, number }, term.cost + more));
        let Sort::Number { is_comparable, .. } = term.sort else {
            [Op::Ne, Op::Eq].into_iter().for_each(|op| add(op, None, 0, 0));
            continue;
        };
        let values = |inputs: &[&Measured]| Vec::from_iter(inputs.iter().filter_map(|input| input.0[left]));
        let (own, others) = (values(failing), values(passing));
        let (Some(&least), Some(&most)) = (own.iter().min(), own.iter().max()) else { continue };
        commonest(&own).for_each(|value| add(Op::Eq, None, value, u8::from(value.abs() > SMALL)));
        add(Op::Lt, None, 0, 0);
        add(Op::Gt, None, 0, 0);
        for number in 0..=SMALL {
            add(Op::Ge, None, number, 0);
            add(Op::Le, None, number, u8::from(number > 2));
        }
        let is_exact = |end| failing[0].0[left] == Some(end);
        match least {
            ..=SMALL => {}
            LARGE.. if is_exact(least) => add(Op::Gt, None, least - 1, 0),
            _ if is_exact(least) => add(Op::Ge, None, least, 0),
            _ => add(Op::Ge, None, leading_digit(least), 1),
        }
        match most {
            ..0 if is_exact(most) => add(Op::Le, None, most, 0),
            ..0 => add(Op::Le, None, leading_digit(most), 1),
            0..=SMALL => {}
            _ => add(Op::Le, None, most, 4),
        }
        commonest(&others).filter(|value| value.abs() <= SMALL).for_each(|value| add(Op::Ne, None, value, 1));
        for (right, other) in terms.iter().enumerate().filter(|&(right, _)| is_comparable && right != left) {
            // The harder of two stands on the left, and equals are taken in their order.
            let is_plain = term.cost + other.cost <= DEAREST_PAIR && (other.cost, left) < (term.cost, right);
            if is_plain && matches!(other.sort, Sort::Number { is_comparable: true, .. }) {
                [Op::Eq, Op::Ne, Op::Lt, Op::Gt, Op::Le, Op::Ge]
                    .into_iter()
                    .for_each(|op| add(op, Some(right), 0, other.cost));
                let ops = [Op::Eq, Op::Gt, Op::Lt, Op::Ge, Op::Le].into_iter();
                for (op, number) in ops.flat_map(|op| [(op, 1), (op, -1)]).chain([(Op::Gt, 2), (Op::Lt, -2)]) {
                    add(op, Some(right), number, other.cost + 1);
                }
            }
        }
    }
    claims.sort_by_key(|(_, cost)| *cost);
    claims
}

/// The few values that a tenth of them or more have.
fn commonest(values: &[i128]) -> impl Iterator<Item = i128> {
    let mut counts: HashMap<i128, usize> = HashMap::new();
    values.iter().for_each(|&value| *counts.entry(value).or_default() += 1);
    let mut common: Vec<_> = counts.into_iter().filter(|&(_, count)| count * 10 >= values.len()).collect();
    common.sort_unstable_by_key(|&(value, count)| (std::cmp::Reverse(count), value));
    common.into_iter().take(3).map(|(value, _)| value)
}

/// The round number next to it on the side of zero.
fn leading_digit(number: i128) -> i128 {
    let unit = 10_i128.pow(number.unsigned_abs().ilog10());
    number / unit * unit
}

/// Two plain claims, each of which few passing inputs meet: two cases that were forgotten.
fn pairs(claims: &[(Claim, u8)], failing: &[&Measured], passing: &[&Measured]) -> Vec<Clause> {
    let share = |claim: &Claim, inputs: &[&Measured]| {
        inputs.iter().filter(|input| claim.holds(input)).count() as f64 / inputs.len() as f64
    };
    let plain = claims.iter().filter(|(_, cost)| *cost <= EITHER.0);
    let mut halves: Vec<_> = plain.map(|own| (own, share(&own.0, failing), share(&own.0, passing))).collect();
    halves.retain(|&(_, failing, passing)| failing < 1.0 && failing > 4.0 * passing);
    halves.sort_by(|one, other| (other.1 / (other.2 + 0.02)).total_cmp(&(one.1 / (one.2 + 0.02))));
    halves.truncate(EITHER.1);
    let mut pairs = Vec::new();
    for (at, (one, own_share, _)) in halves.iter().enumerate() {
        for (other, ..) in halves[..at].iter().filter(|(_, share, _)| own_share + share >= 0.95) {
            let mut claims = vec![one.0, other.0];
            claims.sort_by_key(|claim| (claim.left, claim.number));
            pairs.push(Clause { claims, cost: one.1 + other.1 + 1 });
        }
    }
    pairs
}
