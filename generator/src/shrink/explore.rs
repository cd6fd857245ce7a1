//! Tries quite different inputs when no small step helps.
//!
//! A simulation is chaotic: one step from a failing input mostly passes, while quite different
//! small inputs fail. So this draws fresh small cases, and mutates the best one while it cuts it.

use super::shrinker::{NEAR, Shrinker};
use super::sizes;
use super::values::{lowerable, set, toward};
use crate::draw::{Plan, small_case};
use crate::model::{Description, FieldId, Role};
use crate::mutate::{Cut, extent, plainest, targets, widest};
use crate::rng::Rng;
use crate::value::Data;

/// The probes that all exploring may take, and the most that one fruitless stretch may.
const TOTAL: usize = 900;
const STRETCH: usize = 400;

pub(super) struct Explorer<'p> {
    plan: &'p Plan,
    rng: Rng,
    spent: usize,
}

impl<'p> Explorer<'p> {
    pub(super) fn new(plan: &'p Plan) -> Self {
        Explorer { plan, rng: Rng::new(0, 0), spent: 0 }
    }

    /// Stops at the first success, which the cheaper passes then follow up.
    pub(super) fn run(&mut self, shrinker: &mut Shrinker) {
        // An input of a few values is easy to read as it is.
        let worthwhile = (20 + 40 * slack(shrinker)).min(12 * shrinker.size() as usize);
        let allowed = worthwhile.min(STRETCH).min(TOTAL.saturating_sub(self.spent));
        let start = shrinker.log.probes;
        // Many candidates are no simpler than the best, and cost no probe.
        for turn in 0..allowed * 10 {
            if shrinker.log.probes - start >= allowed || shrinker.log.is_over() {
                break;
            }
            let is_large = shrinker.size() > sizes::SMALL;
            if if turn % 2 == 0 || is_large { self.try_fresh(shrinker) } else { self.try_mutated(shrinker) } {
                break;
            }
        }
        self.spent += shrinker.log.probes - start;
    }

    /// Looks for the same failure among fresh small cases.
    pub(super) fn try_small_cases(&mut self, shrinker: &mut Shrinker) {
        const CASES: usize = 150;
        (0..CASES).any(|_| shrinker.log.is_over() || self.try_fresh(shrinker));
    }

    fn try_fresh(&mut self, shrinker: &mut Shrinker) -> bool {
        let description = shrinker.description;
        let ceilings: Vec<_> = (0..description.fields.len()).map(|id| self.ceiling(shrinker, id)).collect();
        let sizes = self.rng.pick(&[0, 1, 2, 3, 5, 8, 12]);
        let (drawn, work) = small_case(shrinker.description, self.plan, &mut self.rng, sizes, &ceilings);
        shrinker.log.charge(work);
        drawn.is_some_and(|data| shrinker.try_valid(data))
    }

    fn ceiling(&mut self, shrinker: &Shrinker, id: FieldId) -> Option<i64> {
        if shrinker.description.fields[id].role != Role::Parameter {
            return None;
        }
        let greatest = shrinker.best()[id].values.iter().map(|value| value.saturating_abs()).max()?;
        let near = plainest(shrinker.description, id).saturating_abs().saturating_add_unsigned(NEAR);
        let ceiling = self.rng.pick(&[greatest - 1, greatest / 2, near]).max(near);
        self.rng.percent(80).then_some(ceiling)
    }

    fn try_mutated(&mut self, shrinker: &mut Shrinker) -> bool {
        let description = shrinker.description;
        let rng = &mut self.rng;
        let cuts = possible_cuts(shrinker);
        if !cuts.is_empty() && rng.percent(60) {
            let (target, instance, length) = rng.pick(&cuts);
            let index = rng.index(length);
            let cut = Cut { target, instance, indices: index..index + 1, follow: rng.percent(70) };
            return sizes::try_cut(shrinker, &cut, |data| mutate(rng, description, data, true));
        }
        shrinker.try_edit(|data| mutate(rng, description, data, false))
    }
}

/// A rough count of the steps between the best input and the least that there could be.
fn slack(shrinker: &Shrinker) -> usize {
    let description = shrinker.description;
    let digits = |distance: u64| (u64::BITS - distance.leading_zeros()) as usize;
    let parameters = lowerable(description).into_iter().filter(|&id| description.fields[id].role == Role::Parameter);
    let heights = parameters
        .flat_map(|id| shrinker.best()[id].values.iter().map(move |value| value.abs_diff(plainest(description, id))));
    possible_cuts(shrinker).len()
        + shrinker.size().min(100) as usize / 8
        + heights.map(|height| 2 * digits(height).min(4)).sum::<usize>()
}

/// Each size that is above its least, as a target, an instance and a length.
fn possible_cuts(shrinker: &Shrinker) -> Vec<(FieldId, usize, usize)> {
    let of_target = |target| {
        let extents = (0..sizes::SMALL as usize)
            .map_while(move |instance| extent(shrinker.description, shrinker.best(), target, instance));
        extents
            .enumerate()
            .filter(|(_, (length, least))| length > least)
            .map(move |(instance, (length, _))| (target, instance, length))
    };
    targets(shrinker.description).into_iter().flat_map(of_target).collect()
}

/// Changes parameters, and moves or changes a few values. Unless the draft `is_shorter` anyway,
/// parameters only go down or stay near the plainest.
fn mutate(rng: &mut Rng, description: &Description, data: &mut Data, is_shorter: bool) {
    for id in lowerable(description) {
        let (origin, range) = (plainest(description, id), widest(description, id));
        let notable: Vec<_> = (0..data[id].values.len()).filter(|&at| data[id].values[at] != origin).collect();
        if description.fields[id].role == Role::Parameter {
            for at in 0..data[id].values.len() {
                let value = data[id].values[at];
                let height = value.abs_diff(origin);
                let lower = rng.up_to(height.saturating_sub(1));
                let other =
                    if is_shorter { height.saturating_mul(2).saturating_add(rng.up_to(4)) } else { rng.up_to(NEAR) };
                set(data, id, at, toward(origin, value, rng.pick(&[height, height.saturating_sub(1), lower, other])));
            }
        } else if !notable.is_empty() {
            for _ in 0..rng.index(4) {
                let (at, anywhere) = (rng.pick(&notable), rng.index(data[id].values.len()));
                let value = data[id].values[at];
                let height = value.abs_diff(origin);
                match rng.index(6) {
                    0 | 1 => data[id].values.swap(at, anywhere),
                    2 => set(data, id, at, origin),
                    3 => {
                        set(data, id, at, toward(origin, value, rng.up_to(height.saturating_mul(2).saturating_add(4))))
                    }
                    4 => set(data, id, at, range.nearest(i128::from(value) + rng.pick(&[-2, -1, 1, 2]))),
                    _ => data[id].values[at] = data[id].values[rng.pick(&notable)],
                }
            }
        }
    }
}
