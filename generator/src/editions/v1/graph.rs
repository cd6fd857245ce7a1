//! Builds trees and graphs that satisfy their flags.

use std::collections::HashSet;

use crate::model::Flags;
use crate::rng::Rng;
use crate::walk::Bounds;

/// The shape of a graph's backbone, and how its other edges lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Path,
    Star,
    Caterpillar,
    Binary,
    /// Each vertex hangs from one of the last few.
    Deep,
    /// Edges crowd onto few vertices.
    Dense,
    /// Edges fall anywhere.
    Sparse,
}

type Edge = (usize, usize);

/// `count` labelled edges, or none if no such graph exists.
pub(super) fn edges(rng: &mut Rng, form: Form, flags: Flags, vertices: i64, count: usize) -> Option<Vec<[i64; 2]>> {
    // Vertices beyond these could not all have an edge, and cost nothing however many there are.
    let used = vertices.clamp(0, 2 * count as i64 + 1) as usize;
    if count as u64 > capacity(flags, used) || flags.connected && vertices > count as i64 + 1 {
        return None;
    }
    let mut edges = backbone(rng, form, flags, used, count);
    add_others(rng, form, flags, used, count, &mut edges);
    Some(labelled(rng, flags, vertices, used, edges))
}

fn capacity(flags: Flags, vertices: usize) -> u64 {
    let (all, others) = (vertices as u64, vertices.saturating_sub(1) as u64);
    match (flags.is_forest(), flags.simple) {
        (true, _) => others,
        (false, true) => all * others / if flags.has_both_ways() { 1 } else { 2 },
        (false, false) if vertices > usize::from(flags.acyclic) => u64::MAX,
        (false, false) => 0,
    }
}

/// A tree of the given form from parents to children, or as much of one as is wanted.
fn backbone(rng: &mut Rng, form: Form, flags: Flags, vertices: usize, count: usize) -> Vec<Edge> {
    if matches!(form, Form::Dense | Form::Sparse) && !flags.connected && !flags.is_forest() {
        return Vec::new();
    }
    let spine = 1 + rng.index(vertices);
    let mut parent = |child: usize| match form {
        Form::Path => child - 1,
        Form::Star => 0,
        Form::Caterpillar if child < spine => child - 1,
        Form::Caterpillar => rng.index(spine),
        Form::Binary => (child - 1) / 2,
        Form::Deep => child - 1 - rng.index(child.min(3)),
        Form::Dense => rng.index(child.isqrt()),
        Form::Sparse => rng.index(child),
    };
    let mut edges: Vec<_> = (1..vertices).map(|child| (parent(child), child)).collect();
    if edges.len() > count && rng.percent(50) {
        rng.shuffle(&mut edges);
    }
    edges.truncate(count);
    edges
}

fn add_others(rng: &mut Rng, form: Form, flags: Flags, vertices: usize, count: usize, edges: &mut Vec<Edge>) {
    if edges.len() == count {
        return;
    }
    let crowd = if form == Form::Dense { vertices.min((2 * count).isqrt() + 2) } else { vertices };
    let mut seen: HashSet<Edge> = if flags.simple { edges.iter().copied().collect() } else { HashSet::new() };
    if flags.simple && capacity(flags, crowd) / 4 <= count as u64 {
        let pairs = (0..crowd).flat_map(|u| (0..crowd).map(move |v| (u, v)));
        let mut free: Vec<_> =
            pairs.filter(|&(u, v)| (u < v || u > v && flags.has_both_ways()) && !seen.contains(&(u, v))).collect();
        rng.shuffle(&mut free);
        edges.extend(free.into_iter().take(count - edges.len()));
        return;
    }
    // Short chords keep a long backbone long; they give way when they run out.
    let mut chord = if matches!(form, Form::Path | Form::Deep) && rng.percent(50) { 2 } else { crowd };
    let has_loops = !flags.simple && !flags.acyclic && (crowd == 1 || rng.percent(60));
    let mut misses = 0;
    while edges.len() < count {
        let u = rng.index(crowd);
        let v = if chord < crowd {
            (u + rng.index(2 * chord + 1)).saturating_sub(chord).min(crowd - 1)
        } else {
            rng.index(crowd)
        };
        let edge = if flags.has_both_ways() { (u, v) } else { (u.min(v), u.max(v)) };
        if (u != v || has_loops) && (!flags.simple || seen.insert(edge)) {
            edges.push(edge);
            misses = 0;
        } else if misses < 8 {
            misses += 1;
        } else {
            (chord, misses) = (crowd.min(chord * 2), 0);
        }
    }
}

/// Gives vertices their labels and edges their order. Some graphs keep the order in which they
/// were built, and many keep the first label on the root.
fn labelled(rng: &mut Rng, flags: Flags, vertices: i64, used: usize, mut edges: Vec<Edge>) -> Vec<[i64; 2]> {
    if edges.is_empty() {
        return Vec::new();
    }
    let first = flags.first_vertex();
    let mut labels = rng.distinct(Bounds { lo: first, hi: vertices - 1 + first }, used);
    let is_tidy = rng.percent(20);
    if is_tidy {
        labels.sort_unstable();
    } else {
        rng.shuffle(&mut edges);
        if rng.percent(40) {
            let root = labels.iter().position(|&label| label == first).unwrap_or(0);
            labels.swap(0, root);
        }
    }
    let may_turn = !flags.directed && !is_tidy;
    edges
        .into_iter()
        .map(|(u, v)| if may_turn && rng.percent(50) { [labels[v], labels[u]] } else { [labels[u], labels[v]] })
        .collect()
}
