//! Balanced brackets. The bracket that opens pair `p` is held as `2p`, and the one that closes it as `2p + 1`.

use super::Flaw;
use super::tree::{TreeShape, parents};
use crate::rng::Rng;

pub(crate) fn flaw(held: &[i64]) -> Option<Flaw> {
    let mut open = Vec::new();
    for (at, &bracket) in held.iter().enumerate() {
        if bracket % 2 == 0 {
            open.push(at);
            continue;
        }
        match open.pop() {
            None => return Some((at, "closes nothing".into())),
            Some(opener) if held[opener] + 1 != bracket => {
                return Some((at, format!("does not match the bracket at {}", opener + 1)));
            }
            Some(_) => {}
        }
    }
    open.pop().map(|at| (at, "is never closed".into()))
}

/// Balances an even number of brackets, and changes each only where it must.
pub(crate) fn mend(held: &mut [i64]) {
    let mut open = Vec::new();
    for (left, bracket) in (1..=held.len()).rev().zip(held) {
        if open.is_empty() || *bracket % 2 == 0 && open.len() < left {
            *bracket -= *bracket % 2;
            open.push(*bracket);
        } else if let Some(opener) = open.pop() {
            *bracket = opener + 1;
        }
    }
}

/// A pair for each vertex but the root, around the pairs of its children.
pub(crate) fn draw(rng: &mut Rng, shape: TreeShape, pairs: usize, kinds: usize) -> Vec<i64> {
    let parents = parents(rng, shape, pairs + 1);
    let mut widths = vec![2; pairs + 1];
    parents.iter().enumerate().rev().for_each(|(before, &parent)| widths[parent] += widths[before + 1]);
    let (kinds, is_mirrored) = (if rng.percent(20) { 1 } else { kinds }, rng.percent(50));
    // Where the next child of each vertex opens.
    let (mut inside, mut held) = (vec![0; pairs + 1], vec![0; 2 * pairs]);
    for (child, parent) in (1..).zip(parents) {
        let (start, opener) = (inside[parent], 2 * rng.index(kinds) as i64);
        (held[start], held[start + widths[child] - 1]) = (opener, opener + 1);
        (inside[parent], inside[child]) = (start + widths[child], start + 1);
    }
    if is_mirrored { held.into_iter().rev().map(|bracket| bracket ^ 1).collect() } else { held }
}
