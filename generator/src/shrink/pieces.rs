//! Tries small pieces of a large input. They are quick to run, and one that fails saves all the slow steps.

use super::shrinker::Shrinker;
use super::sizes::outermost;
use crate::model::{Description, FieldId};
use crate::mutate::{Cut, extent};
use crate::rng::Rng;
use crate::value::Data;

/// Stops at the first piece that fails.
pub(super) fn try_pieces(shrinker: &mut Shrinker) {
    /// Cutting a piece out takes as long as the input is, so the largest inputs get the fewest.
    const VALUES_TO_GO_THROUGH: u64 = 12_000_000;
    /// Each length, and at how many places it is tried.
    const LENGTHS: [(usize, u64); 5] = [(3, 12), (10, 8), (40, 4), (160, 3), (640, 3)];
    let (description, mut rng) = (shrinker.description, Rng::new(0, 0));
    let outermost = outermost(description);
    let most_places = (VALUES_TO_GO_THROUGH / shrinker.size() / LENGTHS.len() as u64).max(2);
    for (length, places) in LENGTHS {
        for place in 0..places.min(most_places) {
            let anywhere = rng.up_to(u64::MAX);
            let fraction = [0, u64::MAX, u64::MAX / 2].get(place as usize).copied().unwrap_or(anywhere);
            if shrinker.try_draft(|best| piece(description, best, &outermost, length, fraction)) {
                return;
            }
        }
    }
}

/// At most `length` of what each size counts, from so far along it, as a `fraction` of 2^64.
fn piece(description: &Description, whole: &Data, sizes: &[FieldId], length: usize, fraction: u64) -> Option<Data> {
    let mut draft: Option<Data> = None;
    for &target in sizes {
        let Some((had, least)) = extent(description, draft.as_ref().unwrap_or(whole), target, 0) else { continue };
        let kept = length.max(least).min(had);
        let start = (((had - kept + 1) as u128 * u128::from(fraction)) >> 64) as usize;
        for indices in [start + kept..had, 0..start].into_iter().filter(|indices| !indices.is_empty()) {
            let cut = Cut { target, instance: 0, indices, follow: true };
            draft = Some(cut.apply(description, draft.as_ref().unwrap_or(whole)));
        }
    }
    draft
}
