//! The passes that make an input shorter.

use super::shrinker::Shrinker;
use super::steps::drop_chunks;
use crate::model::{Description, FieldId, Kind, Role};
use crate::mutate::{Cut, extent, targets};
use crate::value::Data;

/// Inputs up to this size are worth passes that try something for each value.
pub(super) const SMALL: u64 = 200;
/// Above this size, a run takes long enough that quite different small inputs are tried first.
pub(super) const LARGE: u64 = 5 * SMALL;

/// The sizes that lie in no `repeat`, and can be cut together.
pub(super) fn outermost(description: &Description) -> Vec<FieldId> {
    let mut outermost = targets(description);
    // Edges go with their vertices; cut alone, they would leave most graphs invalid.
    outermost.retain(|&id| description.fields[id].within.is_empty() && !description.counts_edges(id));
    outermost
}

/// Cuts all the outermost sizes of a large input at once, to lengths beyond those of its small pieces.
pub(super) fn cap_together(shrinker: &mut Shrinker) {
    let description = shrinker.description;
    let outermost = outermost(description);
    if shrinker.size() <= LARGE {
        return;
    }
    let capped = |best: &Data, cap: usize| {
        outermost.iter().fold(None, |draft: Option<Data>, &target| {
            let data = draft.as_ref().unwrap_or(best);
            let Some((length, least)) =
                extent(description, data, target, 0).filter(|&(length, least)| length > cap.max(least))
            else {
                return draft;
            };
            Some(Cut { target, instance: 0, indices: cap.max(least)..length, follow: true }.apply(description, data))
        })
    };
    (5..=10).any(|power| shrinker.try_draft(|best| capped(best, 4_usize.pow(power))));
}

pub(super) fn cut_all(shrinker: &mut Shrinker) {
    const MOST_MISSES: usize = 20;
    let description = shrinker.description;
    for target in targets(description) {
        let (mut instance, mut misses) = (0, 0);
        while let Some((length, least)) =
            extent(description, shrinker.best(), target, instance).filter(|_| misses < MOST_MISSES)
        {
            let improved = shrinker.improves(|shrinker| {
                drop_chunks(length, least, |indices| {
                    let ways = if shrinker.size() <= SMALL { &[true, false][..] } else { &[true] };
                    ways.iter().any(|&follow| {
                        try_cut(shrinker, &Cut { target, instance, indices: indices.clone(), follow }, |_| {})
                    })
                });
            });
            misses = if improved { 0 } else { misses + usize::from(length > least) };
            instance += 1;
        }
    }
}

/// Tries a cut of the best input, after `prepare` has changed some of its values.
pub(super) fn try_cut(shrinker: &mut Shrinker, cut: &Cut, prepare: impl FnOnce(&mut Data)) -> bool {
    let description = shrinker.description;
    shrinker.try_draft(|best| {
        extent(description, best, cut.target, cut.instance).filter(|&(length, _)| cut.indices.end <= length)?;
        let mut prepared = best.clone();
        prepare(&mut prepared);
        Some(cut.apply(description, &prepared))
    })
}

/// Deletes one element and gives its value to a neighbour, for failures that hang on a sum.
pub(super) fn merge_neighbours(shrinker: &mut Shrinker) {
    let description = shrinker.description;
    for target in targets(description).into_iter().filter(|_| shrinker.size() <= SMALL).collect::<Vec<_>>() {
        let mut index = 0;
        while let Some((length, _)) = extent(description, shrinker.best(), target, 0)
            .filter(|&(length, least)| index + 1 < length && length > least)
        {
            let is_parallel = |id: &FieldId| {
                let field = &description.fields[*id];
                field.kind == Kind::Plain
                    && field.role == Role::Value
                    && !field.is_text()
                    && shrinker.best()[*id].values.len() == length
            };
            let parallel: Vec<_> = (0..description.fields.len()).filter(is_parallel).collect();
            if parallel.is_empty() {
                break;
            }
            let merged =
                try_cut(shrinker, &Cut { target, instance: 0, indices: index + 1..index + 2, follow: true }, |data| {
                    for &id in &parallel {
                        data[id].values[index] = data[id].values[index].saturating_add(data[id].values[index + 1]);
                    }
                });
            index += usize::from(!merged);
        }
    }
}
