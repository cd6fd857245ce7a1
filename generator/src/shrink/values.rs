//! The passes that move values toward the plainest that their fields allow.

use super::shrinker::Shrinker;
use super::sizes::SMALL;
use super::steps::{drop_chunks, lower};
use crate::model::{Description, FieldId, Kind, Role};
use crate::mutate::plainest;
use crate::value::Data;

/// The printed fields that no cut lowers.
pub(super) fn lowerable(description: &Description) -> Vec<FieldId> {
    let fields = description.fields.iter().enumerate();
    fields
        .filter(|(_, field)| field.is_printed() && (field.role != Role::Size || field.is_array()))
        .map(|(id, _)| id)
        .collect()
}

fn of_role(description: &Description, role: Role) -> Vec<FieldId> {
    let is_wanted = |&id: &FieldId| description.fields[id].role == role && description.fields[id].kind == Kind::Plain;
    lowerable(description).into_iter().filter(is_wanted).collect()
}

/// The value `distance` from `origin`, on the side where `value` lies.
pub(super) fn toward(origin: i64, value: i64, distance: u64) -> i64 {
    if value < origin { origin.saturating_sub_unsigned(distance) } else { origin.saturating_add_unsigned(distance) }
}

/// Changes how far from the plainest each value of `fields` lies.
fn map_distances(description: &Description, data: &mut Data, fields: &[FieldId], map: impl Fn(u64) -> u64) {
    for &id in fields {
        let origin = plainest(description, id);
        data[id].values.iter_mut().for_each(|value| *value = toward(origin, *value, map(value.abs_diff(origin))));
    }
}

fn try_distances(shrinker: &mut Shrinker, fields: &[FieldId], map: impl Fn(u64) -> u64) -> bool {
    let description = shrinker.description;
    shrinker.try_edit(|data| map_distances(description, data, fields, map))
}

/// The distances that occur in `fields`, with zero, in order.
fn distances(shrinker: &Shrinker, fields: &[FieldId]) -> Vec<u64> {
    let of_field = |&id: &FieldId| {
        let origin = plainest(shrinker.description, id);
        shrinker.best()[id].values.iter().map(move |value| value.abs_diff(origin))
    };
    let mut distances: Vec<_> = fields.iter().flat_map(of_field).chain([0]).collect();
    distances.sort_unstable();
    distances.dedup();
    distances
}

pub(super) fn lower_parameters(shrinker: &mut Shrinker) {
    for id in of_role(shrinker.description, Role::Parameter) {
        let greatest = distances(shrinker, &[id]).pop().unwrap_or(0);
        lower(greatest, 6, |most| try_distances(shrinker, &[id], |distance| distance.min(most)));
    }
}

/// Changes all the values of a field at once: to the plainest, to their ranks, or to a fraction.
pub(super) fn flatten(shrinker: &mut Shrinker) {
    for id in lowerable(shrinker.description)
        .into_iter()
        .filter(|&id| shrinker.best()[id].values.len() > 1)
        .collect::<Vec<_>>()
    {
        let fields = &[id];
        let found = distances(shrinker, fields);
        let rank = |distance| found.partition_point(|&other| other < distance) as u64;
        if try_distances(shrinker, fields, |_| 0) || shrinker.description.fields[id].kind != Kind::Plain {
            continue;
        }
        _ = try_distances(shrinker, fields, |distance| distance.min(1)) || try_distances(shrinker, fields, rank);
        for shift in [16, 8, 4, 2, 1] {
            while distances(shrinker, fields).last() > Some(&(4 << shift))
                && try_distances(shrinker, fields, |distance| distance.div_ceil(1 << shift))
            {}
        }
    }
}

/// Cuts off the decimals of reals, all of them first.
pub(super) fn round_reals(shrinker: &mut Shrinker) {
    for id in lowerable(shrinker.description) {
        (1..=shrinker.description.fields[id].decimals.most).rev().any(|decimals| {
            shrinker
                .try_edit(|data| data[id].values.iter_mut().for_each(|value| *value -= *value % 10_i64.pow(decimals)))
        });
    }
}

/// Makes stretches of values the plainest.
pub(super) fn clear_chunks(shrinker: &mut Shrinker) {
    for id in lowerable(shrinker.description) {
        let field = &shrinker.description.fields[id];
        if field.distinct || field.kind == Kind::Vertex {
            continue;
        }
        let origin = plainest(shrinker.description, id);
        let mut notable: Vec<_> =
            (0..shrinker.best()[id].values.len()).filter(|&at| shrinker.best()[id].values[at] != origin).collect();
        drop_chunks(notable.len(), 0, |stretch| {
            let cleared =
                shrinker.try_edit(|data| notable[stretch.clone()].iter().for_each(|&at| set(data, id, at, origin)));
            if cleared {
                notable.drain(stretch);
            }
            cleared
        });
    }
}

/// Repairing can shorten a column, so a place that a pass remembered may be gone.
pub(super) fn set(data: &mut Data, id: FieldId, at: usize, value: i64) {
    if let Some(place) = data[id].values.get_mut(at) {
        *place = value;
    }
}

/// Lowers all the values from some size upward by a common amount, which keeps their order and
/// their differences; and lowers equal values together.
pub(super) fn close_gaps(shrinker: &mut Shrinker) {
    const MOST_GAPS: usize = 24;
    let description = shrinker.description;
    let numbers = |role| of_role(description, role).into_iter().filter(|&id| !description.fields[id].is_text());
    let together: Vec<_> = numbers(Role::Value).chain(numbers(Role::Parameter)).collect();
    let alone = of_role(description, Role::Value).into_iter().map(|id| vec![id]);
    for fields in alone.chain((together.len() > 1).then_some(together)) {
        for gap in 0..MOST_GAPS {
            let Some(&[below, mut above]) = distances(shrinker, &fields).get(gap..gap + 2) else {
                break;
            };
            lower(above - below, 2, |width| {
                let step = (above - below).saturating_sub(width);
                let closed =
                    try_distances(
                        shrinker,
                        &fields,
                        |distance| {
                            if distance >= above { distance - step } else { distance }
                        },
                    );
                above -= if closed { step } else { 0 };
                closed
            });
        }
        for mut equal in distances(shrinker, &fields).into_iter().take(MOST_GAPS) {
            lower(equal, 2, |less| {
                let lowered =
                    try_distances(shrinker, &fields, |distance| if distance == equal { less } else { distance });
                equal = if lowered { less } else { equal };
                lowered
            });
        }
    }
}

pub(super) fn lower_each(shrinker: &mut Shrinker) {
    let most_misses = if shrinker.size() <= SMALL { usize::MAX } else { 8 };
    for id in lowerable(shrinker.description) {
        let origin = plainest(shrinker.description, id);
        let (mut at, mut misses) = (0, 0);
        while let Some(&value) =
            shrinker.best()[id].values.get(at).filter(|_| misses < most_misses && !shrinker.log.is_over())
        {
            if value != origin {
                misses = if shrinker.improves(|shrinker| lower_one(shrinker, id, at, origin, value)) {
                    0
                } else {
                    misses + 1
                };
            }
            at += 1;
        }
    }
}

fn lower_one(shrinker: &mut Shrinker, id: FieldId, at: usize, origin: i64, mut value: i64) {
    if value < 0 && shrinker.try_edit(|data| set(data, id, at, value.saturating_neg())) {
        value = shrinker.best()[id].values.get(at).copied().unwrap_or(origin);
    }
    lower(value.abs_diff(origin), 3, |distance| {
        shrinker.try_edit(|data| set(data, id, at, toward(origin, value, distance)))
    });
}
