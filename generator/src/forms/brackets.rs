//! Balanced brackets. The bracket that opens pair `p` is held as `2p`, and the one that closes it as `2p + 1`.

use super::Flaw;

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
