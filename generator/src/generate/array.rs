//! Draws the values of an array and puts them in an order.

use super::palette::Palette;
use super::{Dice, Mood};
use crate::walk::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Random,
    Increasing,
    Decreasing,
    NearlySorted,
    /// Up and then down.
    Peak,
    Periodic,
    Palindrome,
    Runs,
    /// A few values from anywhere among the others.
    Outliers,
}

pub(super) fn any(dice: &mut Dice, mood: &Mood, palette: &Palette, range: Bounds, count: usize) -> Vec<i64> {
    let mut values: Vec<_> = (0..count).map(|_| palette.draw(dice, range)).collect();
    match mood.order(dice) {
        Order::Periodic => {
            let period = 2 + dice.any_scale(count as u64 / 3) as usize;
            (period..count).for_each(|at| values[at] = values[at - period]);
        }
        Order::Palindrome => (0..count / 2).for_each(|at| values[count - 1 - at] = values[at]),
        Order::Runs => {
            let run = 1 + dice.any_scale(count as u64 / 2);
            (1..count).filter(|_| dice.up_to(run) > 0).for_each(|at| values[at] = values[at - 1]);
        }
        Order::Outliers => {
            for _ in 0..=dice.index(2) {
                let (at, anywhere) = (dice.index(count), dice.within(range));
                values[at] = dice.pick(&[range.lo, range.hi, anywhere]);
            }
        }
        order => rearrange(dice, order, &mut values),
    }
    values
}

pub(super) fn distinct(dice: &mut Dice, mood: &Mood, palette: &Palette, range: Bounds, count: usize) -> Vec<i64> {
    let mut values = dice.distinct(palette.window(range, count as u64 - 1), count);
    let order = mood.order(dice);
    rearrange(dice, order, &mut values);
    values
}

/// Copies a stretch of `model` over a stretch of `values`, sometimes with one slip.
pub(super) fn quote(dice: &mut Dice, model: &[i64], range: Bounds, values: &mut [i64]) {
    let length = model.len().min(values.len());
    let (from, to) = (dice.index(model.len() - length + 1), dice.index(values.len() - length + 1));
    let slip = dice.index(2 * length);
    for at in (0..length).filter(|&at| at != slip) {
        values[to + at] = range.nearest(model[from + at]);
    }
}

/// Applies the orders that keep the same values.
fn rearrange(dice: &mut Dice, order: Order, values: &mut [i64]) {
    let count = values.len();
    match order {
        Order::Increasing => values.sort_unstable(),
        Order::Decreasing => values.sort_unstable_by(|a, b| b.cmp(a)),
        Order::NearlySorted => {
            values.sort_unstable();
            (0..=dice.index(2)).for_each(|_| values.swap(dice.index(count), dice.index(count)));
        }
        Order::Peak => {
            let (rising, falling) = values.split_at_mut(dice.index(count));
            rearrange(dice, Order::Increasing, rising);
            rearrange(dice, Order::Decreasing, falling);
        }
        Order::Periodic => {
            values.sort_unstable();
            values.rotate_left(dice.index(count));
        }
        _ => {}
    }
}
