//! Rooted trees, which graphs, parents and brackets are drawn from.

use crate::rng::Rng;

/// The shape of a tree, and how the other edges of a graph lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TreeShape {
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
pub(crate) fn parents(rng: &mut Rng, shape: TreeShape, vertices: usize) -> Vec<usize> {
    let (spine, side) = (1 + rng.index(vertices), vertices.isqrt().max(1));
    let mut parents: Vec<usize> = Vec::with_capacity(vertices);
    for child in 1..vertices {
        parents.push(match shape {
            TreeShape::Path => child - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar if child < spine => child - 1,
            TreeShape::Caterpillar => rng.index(spine),
            TreeShape::Binary => (child - 1) / 2,
            TreeShape::Deep => child - 1 - rng.index(child.min(3)),
            TreeShape::Broom => (child - 1).min(vertices / 2),
            TreeShape::Spider => child.saturating_sub(side),
            TreeShape::Lattice => child - if child % side == 0 { side } else { 1 },
            TreeShape::Dense => rng.index(child.isqrt()),
            TreeShape::Sparse => rng.index(child),
            TreeShape::Bipartite => child - 1 - 2 * rng.index(child.div_ceil(2)),
            TreeShape::Plane => {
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
