//! The passes that move values toward the plainest that their fields allow.

use super::search::{Search, plainest};
use super::sizes::SMALL;
use super::steps::{drop_chunks, lower};
use crate::lang::{Description, FieldId, Kind, Role};
use crate::walk::Data;

/// The printed fields that no cut lowers.
pub(super) fn lowerable(description: &Description) -> Vec<FieldId> {
    let fields = description.fields.iter().enumerate();
    fields
        .filter(|(_, field)| field.is_printed() && (field.plan.role != Role::Size || field.is_array()))
        .map(|(id, _)| id)
        .collect()
}

fn of_role(description: &Description, role: Role) -> Vec<FieldId> {
    let is_wanted =
        |&id: &FieldId| description.fields[id].plan.role == role && description.fields[id].kind == Kind::Plain;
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

fn try_distances(search: &mut Search, fields: &[FieldId], map: impl Fn(u64) -> u64) -> bool {
    let description = search.description;
    search.try_edit(|data| map_distances(description, data, fields, map))
}

/// The distances that occur in `fields`, with zero, in order.
fn distances(search: &Search, fields: &[FieldId]) -> Vec<u64> {
    let of_field = |&id: &FieldId| {
        let origin = plainest(search.description, id);
        search.best[id].values.iter().map(move |value| value.abs_diff(origin))
    };
    let mut distances: Vec<_> = fields.iter().flat_map(of_field).chain([0]).collect();
    distances.sort_unstable();
    distances.dedup();
    distances
}

pub(super) fn lower_parameters(search: &mut Search) {
    for id in of_role(search.description, Role::Parameter) {
        let greatest = distances(search, &[id]).pop().unwrap_or(0);
        lower(greatest, 6, |most| try_distances(search, &[id], |distance| distance.min(most)));
    }
}

/// Changes all the values of a field at once: to the plainest, to their ranks, or to a fraction.
pub(super) fn flatten(search: &mut Search) {
    for id in
        lowerable(search.description).into_iter().filter(|&id| search.best[id].values.len() > 1).collect::<Vec<_>>()
    {
        let fields = &[id];
        let found = distances(search, fields);
        let rank = |distance| found.partition_point(|&other| other < distance) as u64;
        if try_distances(search, fields, |_| 0) || search.description.fields[id].kind != Kind::Plain {
            continue;
        }
        _ = try_distances(search, fields, |distance| distance.min(1)) || try_distances(search, fields, rank);
        for shift in [16, 8, 4, 2, 1] {
            while distances(search, fields).last() > Some(&(4 << shift))
                && try_distances(search, fields, |distance| distance.div_ceil(1 << shift))
            {}
        }
    }
}

/// Makes stretches of values the plainest.
pub(super) fn clear_chunks(search: &mut Search) {
    for id in lowerable(search.description) {
        let field = &search.description.fields[id];
        if field.distinct || field.kind == Kind::Vertex {
            continue;
        }
        let origin = plainest(search.description, id);
        let mut notable: Vec<_> =
            (0..search.best[id].values.len()).filter(|&at| search.best[id].values[at] != origin).collect();
        drop_chunks(notable.len(), 0, |stretch| {
            let cleared =
                search.try_edit(|data| notable[stretch.clone()].iter().for_each(|&at| set(data, id, at, origin)));
            if cleared {
                notable.drain(stretch);
            }
            cleared
        });
    }
}

/// Mending can shorten a column, so a place that a pass remembered may be gone.
pub(super) fn set(data: &mut Data, id: FieldId, at: usize, value: i64) {
    if let Some(place) = data[id].values.get_mut(at) {
        *place = value;
    }
}

/// Lowers all the values from some size upward by a common amount, which keeps their order and
/// their differences; and lowers equal values together.
pub(super) fn close_gaps(search: &mut Search) {
    const MOST_GAPS: usize = 24;
    let description = search.description;
    let numbers = |role| of_role(description, role).into_iter().filter(|&id| !description.fields[id].is_text());
    let together: Vec<_> = numbers(Role::Value).chain(numbers(Role::Parameter)).collect();
    let alone = of_role(description, Role::Value).into_iter().map(|id| vec![id]);
    for fields in alone.chain((together.len() > 1).then_some(together)) {
        for gap in 0..MOST_GAPS {
            let Some(&[below, mut above]) = distances(search, &fields).get(gap..gap + 2) else {
                break;
            };
            lower(above - below, 2, |width| {
                let step = (above - below).saturating_sub(width);
                let closed = try_distances(
                    search,
                    &fields,
                    |distance| {
                        if distance >= above { distance - step } else { distance }
                    },
                );
                above -= if closed { step } else { 0 };
                closed
            });
        }
        for mut equal in distances(search, &fields).into_iter().take(MOST_GAPS) {
            lower(equal, 2, |less| {
                let lowered =
                    try_distances(search, &fields, |distance| if distance == equal { less } else { distance });
                equal = if lowered { less } else { equal };
                lowered
            });
        }
    }
}

pub(super) fn lower_each(search: &mut Search) {
    let patience = if search.size() <= SMALL { usize::MAX } else { 8 };
    for id in lowerable(search.description) {
        let origin = plainest(search.description, id);
        let (mut at, mut misses) = (0, 0);
        while let Some(&value) =
            search.best[id].values.get(at).filter(|_| misses < patience && !search.trials.is_over())
        {
            if value != origin {
                misses =
                    if search.improves(|search| lower_one(search, id, at, origin, value)) { 0 } else { misses + 1 };
            }
            at += 1;
        }
    }
}

fn lower_one(search: &mut Search, id: FieldId, at: usize, origin: i64, mut value: i64) {
    if value < 0 && search.try_edit(|data| set(data, id, at, value.saturating_neg())) {
        value = search.best[id].values.get(at).copied().unwrap_or(origin);
    }
    lower(value.abs_diff(origin), 3, |distance| {
        search.try_edit(|data| set(data, id, at, toward(origin, value, distance)))
    });
}
