//! Looks further afield when no small step helps.
//!
//! A simulation is chaotic: one step from a failing input mostly passes, while quite different
//! small inputs fail. So this draws fresh small cases, and shakes the best one while it cuts it.

use super::cut::Cut;
use super::search::{NEAR, Search, plainest, widest};
use super::sizes;
use super::values::{lowerable, set, toward};
use crate::generate::{self, Dice, Mood};
use crate::lang::{Description, FieldId, Role};
use crate::walk::Data;

/// The probes that all exploring may take, and the most that one fruitless stretch may.
const TOTAL: usize = 900;
const STRETCH: usize = 400;

pub(super) struct Explorer {
    dice: Dice,
    spent: usize,
}

impl Explorer {
    pub(super) fn new() -> Explorer {
        Explorer { dice: Dice::new(0, 0), spent: 0 }
    }

    /// Stops at the first success, which the cheaper passes then follow up.
    pub(super) fn run(&mut self, search: &mut Search) {
        // An input of a few values is easy to read as it is.
        let worthwhile = (20 + 40 * slack(search)).min(12 * search.size() as usize);
        let allowed = worthwhile.min(STRETCH).min(TOTAL.saturating_sub(self.spent));
        let start = search.trials.probes;
        // Many candidates are no simpler than the best, and cost no probe.
        for turn in 0..allowed * 10 {
            if search.trials.probes - start >= allowed || search.trials.is_over() {
                break;
            }
            let is_large = search.size() > sizes::SMALL;
            if if turn % 2 == 0 || is_large { self.try_fresh(search) } else { self.try_shaken(search) } {
                break;
            }
        }
        self.spent += search.trials.probes - start;
    }

    fn try_fresh(&mut self, search: &mut Search) -> bool {
        let description = search.description;
        let ceilings: Vec<_> = (0..description.fields.len()).map(|id| self.ceiling(search, id)).collect();
        let sizes = self.dice.pick(&[0, 1, 2, 3, 5, 8, 12]);
        let mood = Mood::modest(&mut self.dice, sizes);
        let (drawn, work) = generate::attempt(description, &mut self.dice, mood, &ceilings);
        search.trials.charge(work);
        drawn.is_ok_and(|data| search.try_valid(data))
    }

    fn ceiling(&mut self, search: &Search, id: FieldId) -> Option<i64> {
        if search.description.fields[id].plan.role != Role::Parameter {
            return None;
        }
        let greatest = search.best[id].values.iter().map(|value| value.saturating_abs()).max()?;
        let near = plainest(search.description, id).saturating_abs().saturating_add_unsigned(NEAR);
        let ceiling = self.dice.pick(&[greatest - 1, greatest / 2, near]).max(near);
        self.dice.percent(80).then_some(ceiling)
    }

    fn try_shaken(&mut self, search: &mut Search) -> bool {
        let description = search.description;
        let dice = &mut self.dice;
        let cuts = possible_cuts(search);
        if !cuts.is_empty() && dice.percent(60) {
            let (target, instance, length) = dice.pick(&cuts);
            let index = dice.index(length);
            let cut = Cut { target, instance, indices: index..index + 1, follow: dice.percent(70) };
            return sizes::try_cut(search, &cut, |data| shake(dice, description, data, true));
        }
        search.try_edit(|data| shake(dice, description, data, false))
    }
}

/// A rough count of the steps between the best input and the least that there could be.
fn slack(search: &Search) -> usize {
    let description = search.description;
    let digits = |distance: u64| (u64::BITS - distance.leading_zeros()) as usize;
    let parameters =
        lowerable(description).into_iter().filter(|&id| description.fields[id].plan.role == Role::Parameter);
    let heights = parameters
        .flat_map(|id| search.best[id].values.iter().map(move |value| value.abs_diff(plainest(description, id))));
    possible_cuts(search).len()
        + search.size().min(100) as usize / 8
        + heights.map(|height| 2 * digits(height).min(4)).sum::<usize>()
}

/// Each size that is above its least, as a target, an instance and a length.
fn possible_cuts(search: &Search) -> Vec<(FieldId, usize, usize)> {
    let of_target = |target| {
        let extents = (0..sizes::SMALL as usize)
            .map_while(move |instance| sizes::extent(search.description, &search.best, target, instance));
        extents
            .enumerate()
            .filter(|(_, (length, least))| length > least)
            .map(move |(instance, (length, _))| (target, instance, length))
    };
    sizes::targets(search.description).into_iter().flat_map(of_target).collect()
}

/// Changes parameters, and moves or changes a few values. Unless the draft `is_shorter` anyway,
/// parameters only go down or stay near the plainest.
fn shake(dice: &mut Dice, description: &Description, data: &mut Data, is_shorter: bool) {
    for id in lowerable(description) {
        let (origin, range) = (plainest(description, id), widest(description, id));
        let notable: Vec<_> = (0..data[id].values.len()).filter(|&at| data[id].values[at] != origin).collect();
        if description.fields[id].plan.role == Role::Parameter {
            for at in 0..data[id].values.len() {
                let value = data[id].values[at];
                let height = value.abs_diff(origin);
                let lower = dice.up_to(height.saturating_sub(1));
                let other =
                    if is_shorter { height.saturating_mul(2).saturating_add(dice.up_to(4)) } else { dice.up_to(NEAR) };
                set(data, id, at, toward(origin, value, dice.pick(&[height, height.saturating_sub(1), lower, other])));
            }
        } else if !notable.is_empty() {
            for _ in 0..dice.index(4) {
                let (at, anywhere) = (dice.pick(&notable), dice.index(data[id].values.len()));
                let value = data[id].values[at];
                let height = value.abs_diff(origin);
                match dice.index(6) {
                    0 | 1 => data[id].values.swap(at, anywhere),
                    2 => set(data, id, at, origin),
                    3 => {
                        set(data, id, at, toward(origin, value, dice.up_to(height.saturating_mul(2).saturating_add(4))))
                    }
                    4 => set(data, id, at, range.nearest(i128::from(value) + dice.pick(&[-2, -1, 1, 2]))),
                    _ => data[id].values[at] = data[id].values[dice.pick(&notable)],
                }
            }
        }
    }
}
