//! Tells a large input in a few words, such as `N = 46592, every A = 1`.

use super::{Column, Data};
use crate::model::{Description, Field, Graph, Kind};

pub(super) fn pattern(description: &Description, data: &Data) -> Vec<String> {
    let mut graphs: Vec<&Graph> = Vec::new();
    description.body.visit_repeats(&mut |repeat| graphs.extend(&repeat.graph));
    let of_field = |(id, (field, column)): (usize, (&Field, &Column))| match field.kind {
        _ if column.values.is_empty() => None,
        Kind::Vertex => {
            let graph = graphs.iter().find(|graph| graph.ends[0] == id)?;
            Some(edges(graph.ends.map(|end| &data[end].values[..])))
        }
        Kind::Plain | Kind::Permutation if field.is_text() && field.is_array() => Some(strings(field, column)),
        Kind::Plain | Kind::Permutation => Some(values(field, &column.values)),
        _ => None,
    };
    description.fields.iter().zip(data).enumerate().filter_map(of_field).collect()
}

/// The shortest beginning that repeats to make all the values, if it is short.
fn period(values: &[i64]) -> Option<&[i64]> {
    const LONGEST: usize = 8;
    let length =
        (1..=LONGEST.min(values.len() / 2)).find(|&length| values[length..] == values[..values.len() - length])?;
    Some(&values[..length])
}

/// Each run of equal values and its length, if there are only a few.
fn runs(values: &[i64]) -> Option<Vec<(i64, usize)>> {
    const MOST: usize = 6;
    let runs: Vec<_> = values.chunk_by(i64::eq).map(|run| (run[0], run.len())).take(MOST + 1).collect();
    (runs.len() <= MOST).then_some(runs)
}

fn values(field: &Field, values: &[i64]) -> String {
    const MOST_LISTED: usize = 6;
    let (name, show) = (&field.name, |value: i64| field.spell(&[value]));
    let list = |values: &[i64]| values.iter().map(|&value| show(value)).collect::<Vec<_>>().join(" ");
    let (first, last) = (values[0], values[values.len() - 1]);
    let step = |pair: &[i64]| i128::from(pair[1]) - i128::from(pair[0]);
    match (period(values), runs(values)) {
        (Some([_]), _) => format!("every {name} = {}", show(first)),
        _ if values.len() <= MOST_LISTED => format!("{name} = {}", list(values)),
        (Some(period), _) => format!("{name} repeats {}", list(period)),
        (_, Some(runs)) => {
            let run = |&(value, count): &(i64, usize)| {
                if count == 1 { show(value) } else { format!("{} ({count} times)", show(value)) }
            };
            format!("{name} = {}", runs.iter().map(run).collect::<Vec<_>>().join(" then "))
        }
        _ if values.windows(2).all(|pair| step(pair) == step(values)) => {
            format!("{name} = {} ... {}", list(&values[..3]), show(last))
        }
        _ if values.is_sorted() => format!("{name} rises from {} to {}", show(first), show(last)),
        _ if values.iter().rev().is_sorted() => format!("{name} falls from {} to {}", show(first), show(last)),
        _ => {
            let (least, most) = values.iter().fold((first, first), |(lo, hi), &value| (lo.min(value), hi.max(value)));
            format!("{name} in {}..{}", show(least), show(most))
        }
    }
}

fn strings(field: &Field, Column { values, shapes }: &Column) -> String {
    const LONGEST_QUOTED: usize = 30;
    let (name, quote) = (&field.name, |letters: &[i64]| format!("\"{}\"", field.spell(letters)));
    let lines: usize = shapes.iter().map(|shape| shape.dims[0] * shape.dims[1]).sum();
    let letters = || {
        let mut letters = values.clone();
        letters.sort_unstable();
        letters.dedup();
        quote(&letters)
    };
    let length = values.len();
    match (period(values), runs(values)) {
        (Some(letter @ [_]), _) if lines > 1 => format!("every letter of {name} is {}", quote(letter)),
        _ if lines > 1 => format!("{name} is {lines} lines of {}", letters()),
        _ if length <= LONGEST_QUOTED => format!("{name} = {}", quote(values)),
        (_, Some(runs)) => {
            let run = |&(letter, count): &(i64, usize)| {
                if count == 1 { quote(&[letter]) } else { format!("{} * {count}", quote(&[letter])) }
            };
            format!("{name} = {}", runs.iter().map(run).collect::<Vec<_>>().join(" + "))
        }
        (Some(period), _) => format!("{name} repeats {} for {length} letters", quote(period)),
        _ => format!("{name} is {length} letters of {}", letters()),
    }
}

fn edges([from, to]: [&[i64]; 2]) -> String {
    let mut ends = [from, to].concat();
    ends.sort_unstable();
    let degrees: Vec<_> = ends.chunk_by(i64::eq).map(|run| (run.len(), run[0])).collect();
    let is_tree = degrees.len() == from.len() + 1;
    match degrees.iter().max().copied().unwrap_or_default() {
        (..=2, _) if is_tree && is_connected([from, to], &degrees) => "the edges form a path".to_owned(),
        (most, centre) if is_tree && most == from.len() => format!("the edges form a star around {centre}"),
        (most, vertex) => format!("vertex {vertex} has the most edges, {most}"),
    }
}

/// For edges with no more than two at a vertex: whether a walk from an end takes all of them.
fn is_connected([from, to]: [&[i64]; 2], degrees: &[(usize, i64)]) -> bool {
    let index = |vertex: i64| degrees.partition_point(|&(_, other)| other < vertex);
    // With the neighbour that it came from taken out, a vertex's sum is its other neighbour.
    let mut neighbours = vec![0; degrees.len()];
    for (u, v) in from.iter().zip(to).map(|(&u, &v)| (index(u), index(v))) {
        (neighbours[u], neighbours[v]) = (neighbours[u] + v, neighbours[v] + u);
    }
    let Some(start) = degrees.iter().position(|&(degree, _)| degree == 1) else { return false };
    let onward = |&(before, at): &(usize, usize)| (degrees[at].0 == 2).then(|| (at, neighbours[at] - before));
    std::iter::successors(Some((start, neighbours[start])), onward).count() == from.len()
}
