//! Rooted trees, and the parents and brackets that spell them.

use crate::forms::parents::Forest;
use crate::model::{Parents, Roots};
use crate::rng::Rng;

/// The shape of a tree, and how the other edges of a graph lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Path,
    Star,
    Caterpillar,
    Binary,
    /// Each vertex hangs from one of the last few.
    Deep,
    /// A path with a star at its end.
    Broom,
    /// Many long legs.
    Spider,
    /// The tree of a random walk, which is both tall and bushy.
    Plane,
    /// Edges crowd onto few vertices.
    Dense,
    /// Edges fall anywhere.
    Sparse,
    /// Edges join two halves.
    Bipartite,
    /// The sides of a square grid.
    Lattice,
}

/// The parent of each vertex but 0. It comes before its child.
pub(super) fn parents(rng: &mut Rng, form: Form, vertices: usize) -> Vec<usize> {
    let (spine, side) = (1 + rng.index(vertices), vertices.isqrt().max(1));
    let mut parents: Vec<usize> = Vec::with_capacity(vertices);
    for child in 1..vertices {
        parents.push(match form {
            Form::Path => child - 1,
            Form::Star => 0,
            Form::Caterpillar if child < spine => child - 1,
            Form::Caterpillar => rng.index(spine),
            Form::Binary => (child - 1) / 2,
            Form::Deep => child - 1 - rng.index(child.min(3)),
            Form::Broom => (child - 1).min(vertices / 2),
            Form::Spider => child.saturating_sub(side),
            Form::Lattice => child - if child % side == 0 { side } else { 1 },
            Form::Dense => rng.index(child.isqrt()),
            Form::Sparse => rng.index(child),
            Form::Bipartite => child - 1 - 2 * rng.index(child.div_ceil(2)),
            Form::Plane => {
                let mut parent = child - 1;
                while parent > 0 && rng.percent(50) {
                    parent = parents[parent - 1];
                }
                parent
            }
        });
    }
    parents
}

/// An array of `length` parents, whose vertices are numbered from the root down or in any way.
pub(super) fn parent_array(rng: &mut Rng, form: Form, written: Parents, length: usize) -> Vec<i64> {
    let vertices = length + written.left_out();
    let mut labels: Vec<_> = (0..vertices).collect();
    if rng.percent(65) {
        rng.shuffle(&mut labels[written.left_out()..]);
    }
    let may_cut = matches!(written.roots, Roots::Many(_)) && form != Form::Path;
    let percent_cut = if may_cut { rng.pick(&[0, 10, 40, 90]) } else { 0 };
    let mut forest: Forest = vec![None; vertices];
    for (child, parent) in (1..).zip(parents(rng, form, vertices)) {
        forest[labels[child]] = (!rng.percent(percent_cut)).then_some(labels[parent]);
    }
    written.held(&forest)
}

/// Balanced brackets: a pair for each vertex but the root, around the pairs of its children.
pub(super) fn brackets(rng: &mut Rng, form: Form, pairs: usize, kinds: usize) -> Vec<i64> {
    let parents = parents(rng, form, pairs + 1);
    let mut widths = vec![2; pairs + 1];
    parents.iter().enumerate().rev().for_each(|(before, &parent)| widths[parent] += widths[before + 1]);
    let (kinds, is_mirrored) = (if rng.percent(20) { 1 } else { kinds }, rng.percent(50));
    // Where the next child of each vertex opens.
    let (mut inside, mut held) = (vec![0; pairs + 1], vec![0; 2 * pairs]);
    for (child, parent) in (1..).zip(parents) {
        let (start, opener) = (inside[parent], 2 * rng.index(kinds) as i64);
        (held[start], held[start + widths[child] - 1]) = (opener, opener + 1);
        (inside[parent], inside[child]) = (start + widths[child], start + 1);
    }
    if is_mirrored { held.into_iter().rev().map(|bracket| bracket ^ 1).collect() } else { held }
}
