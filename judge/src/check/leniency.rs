//! Finding a milder comparison that a wrong output would have passed.

use std::io;

use super::compare::{compare, words_match};
use super::unordered;
use crate::base::blob::Blob;
use crate::model::{Comparison, Leniency, Mismatch, Mode, Tolerance};

/// The tolerances that statements give.
const TOLERANCES: [Option<f64>; 6] = [None, Some(1e-9), Some(1e-6), Some(1e-5), Some(1e-4), Some(1e-3)];

/// Sorting a larger output is not worth a hint.
const LARGEST_SORTED: u64 = 1 << 20;

/// The least that `comparison` would have to allow as well, if any of the usual things is enough.
pub(super) fn enough(
    answer: &Blob,
    output: &Blob,
    comparison: Comparison,
    first: &Mismatch,
) -> io::Result<Option<Leniency>> {
    let is_small = answer.len().max(output.len()) <= LARGEST_SORTED;
    let passes = |leniency: Leniency| {
        let milder = milder(comparison, leniency);
        Ok::<_, io::Error>(match first {
            Mismatch::NoOutput | Mismatch::Spacing { .. } => false,
            _ if milder.mode == Mode::Unordered => is_small && unordered::mismatch(answer, output, milder)?.is_none(),
            Mismatch::Words { expected, actual, .. } if !words_match(expected, actual, milder, true) => false,
            _ => compare(answer, output, milder)?.is_match(),
        })
    };
    for any_order in [false, true] {
        // Nearly every wrong answer ends here.
        if !passes(Leniency { any_case: true, tolerance: TOLERANCES[TOLERANCES.len() - 1], any_order })? {
            continue;
        }
        for (tolerance, any_case) in
            TOLERANCES.into_iter().flat_map(|tolerance| [(tolerance, false), (tolerance, true)])
        {
            let leniency = Leniency { any_case, tolerance, any_order };
            if passes(leniency)? {
                return Ok(Some(leniency));
            }
        }
    }
    Ok(None)
}

/// A problem that has a tolerance keeps it, and no new one excuses a wrong integer.
fn milder(comparison: Comparison, leniency: Leniency) -> Comparison {
    let new_tolerance = leniency.tolerance.filter(|_| comparison.tolerance.is_none());
    Comparison {
        mode: if leniency.any_order { Mode::Unordered } else { comparison.mode },
        tolerance: comparison.tolerance.or(new_tolerance.map(|bound| Tolerance { absolute: bound, relative: bound })),
        ignore_case: comparison.ignore_case || leniency.any_case,
        exact_integers: comparison.exact_integers || new_tolerance.is_some(),
    }
}
