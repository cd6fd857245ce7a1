//! What a field's values add to the cost of its layout.

use std::collections::BTreeSet;

use super::{Count, Expr, Field, FieldId, Ref};

pub(super) fn oddness(field: &Field) -> f32 {
    let numbers = field.words().filter(|word| word.number().is_some()).count();
    let is_mixed = numbers > 0 && field.words().any(|word| word.text.contains(char::is_alphabetic));
    let is_sentence = field.list == Some(Count::Rest) && numbers == 0;
    // After `N M`, it is M that counts pairs.
    let rows = field.rows().and_then(|rows| counter(&rows.count));
    let is_by_vertices = field.id.place == 1 && rows.is_some_and(|id| id.place == 0);
    let costs = [(is_mixed, 2.5), (looks_tagged(field), 2.5), (is_sentence, -1.5), (is_by_vertices, 0.06)];
    width_by_chance(field) + costs.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum::<f32>()
}

/// The field that a count is, if it is just one.
fn counter(count: &Count) -> Option<FieldId> {
    count.given().and_then(Expr::leaf).and_then(Ref::field)
}

/// `1 x` and `2 l r` are two kinds of query, and not lists with their lengths.
fn looks_tagged(field: &Field) -> bool {
    field.rows().is_some()
        && field.list.as_ref().and_then(counter).is_some_and(|id| id.line == field.id.line)
        && field.seen().all(|(words, _)| (1..=2).contains(&words.len()))
}

/// A few values, always as many, match some number of the sample by chance.
fn width_by_chance(field: &Field) -> f32 {
    let Some(count) = field.list.as_ref().and_then(Count::given).filter(|count| !count.is_constant()) else {
        return 0.0;
    };
    let widths: BTreeSet<_> = field.seen().map(|(words, _)| words.len()).collect();
    let is_square = field.rows().is_some_and(|rows| rows.count.given() == Some(count));
    let is_by_first = count.leaves().into_iter().filter_map(Ref::field).any(|id| id.place == 0);
    match Vec::from_iter(widths)[..] {
        [..=6] if field.id.place > 0 => 2.0,
        [..=3] if field.rows().is_some() => 1.0,
        [4] if field.rows().is_some() && is_by_first && !is_square => 1.6,
        _ => 0.0,
    }
}
