//! What an edit needs to know about a field.

use crate::model::{Description, FieldId, Kind, Role};
use crate::value::Data;
use crate::walk::Bounds;

/// What a field can hold in any input.
pub(crate) fn widest(description: &Description, id: FieldId) -> Bounds {
    let estimate = description.estimates.values[id];
    match description.fields[id].alphabet.len() {
        0 => Bounds { lo: estimate.lo as i64, hi: estimate.hi as i64 },
        letters => Bounds { lo: 0, hi: letters as i64 - 1 },
    }
}

/// The value of a field nearest zero, or the first character of its alphabet.
pub(crate) fn plainest(description: &Description, id: FieldId) -> i64 {
    widest(description, id).nearest(0)
}

/// The fields that can be cut, in the order of the input.
pub(crate) fn targets(description: &Description) -> Vec<FieldId> {
    let is_target = |&id: &FieldId| {
        let field = &description.fields[id];
        match field.kind {
            Kind::RowCount => !field.range.exact,
            Kind::Plain if field.is_array() => field.free_length().is_some(),
            Kind::Plain => field.role == Role::Size && !field.is_text(),
            _ => false,
        }
    };
    (0..description.fields.len()).filter(is_target).collect()
}

/// How many things one value of a target counts, and the fewest that it may.
pub(crate) fn extent(
    description: &Description,
    data: &Data,
    target: FieldId,
    instance: usize,
) -> Option<(usize, usize)> {
    let count = |value: i64| usize::try_from(value.max(0)).unwrap_or(usize::MAX);
    if description.fields[target].is_array() {
        Some((data[target].shapes.get(instance)?.cells().len(), count(description.estimates.lengths[target].lo as i64)))
    } else {
        Some((count(*data[target].values.get(instance)?), count(plainest(description, target))))
    }
}
