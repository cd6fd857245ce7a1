//! The ways in which one line of a sample may be meant.

use super::counts::{Counter, Counts};
use super::read::{Cursor, is_tag};
use super::{Count, Expr, FieldId, Node};
use crate::guess::term::Term;

/// What each single value costs.
const VALUE: f32 = 0.6;
/// No line has more single values.
const WIDEST: usize = 12;
/// At most so many come before a list.
const BEFORE_LIST: usize = 3;

/// The nodes that read the line at some cursor, as line `number` of a layout, each with its cost.
pub(super) fn of_next_line(
    cursors: &[Cursor],
    number: usize,
    counts: &Counts,
    known: &[(Expr, f32)],
) -> Vec<(Node, f32)> {
    let mut shapes: Vec<(Node, f32)> = Vec::new();
    let mut add = |values: usize, list: Option<Count>, cost: f32| {
        let node = Node::Line { line: number, values, list };
        if shapes.iter().all(|(known, _)| *known != node) {
            shapes.push((node, 0.4 + VALUE * values as f32 + cost));
        }
    };
    for cursor in cursors {
        let Some(line) = cursor.rest.first() else { continue };
        let width = line.words.len();
        let mut scope = cursor.scope.clone();
        scope.set(number, line.clone());
        if width <= WIDEST {
            add(width, None, 0.0);
        }
        for values in 0..=BEFORE_LIST.min(width) {
            let own = (0..values).map(|place| Counter { id: FieldId { line: number, form: 0, place }, cost: 0.0 });
            let own = counts.over(&own.collect::<Vec<_>>());
            // A list seldom shares its line with values that do not count it.
            let earlier = known.iter().map(|(count, cost)| (count, cost + if values > 0 { 1.2 } else { 0.0 }));
            for (count, cost) in
                own.iter().filter(|(count, _)| !count.is_constant()).map(|(count, cost)| (count, *cost)).chain(earlier)
            {
                if scope.count(count) == Some(width - values) {
                    // A few values of which there are always as many are more likely single ones.
                    let least = if count.is_constant() { VALUE * width.min(4) as f32 + 0.2 } else { 0.0 };
                    add(values, Some(Count::Given(count.clone())), least.max(0.9 + cost));
                }
            }
        }
        if width > 4 {
            add(0, Some(Count::Given(Term::Int(width as i128))), 2.9);
        }
        add(0, Some(Count::Rest), 6.5);
    }
    shapes
}

/// A tagged line, if the next one could be that.
pub(super) fn tagged(cursors: &[Cursor], number: usize) -> Option<(Node, f32)> {
    let mut next = cursors.iter().filter_map(|cursor| cursor.rest.first());
    next.any(|line| is_tag(&line.words[0])).then_some((Node::Tagged { line: number }, 3.2))
}
