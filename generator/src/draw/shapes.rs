//! What a named style or a worst case fixes about a case. The rest is drawn for each field.

use super::sequence::Order;
use crate::draw::distribution::DistributionKind as Values;
use crate::draw::mask::Pattern;
use crate::forms::tree::TreeShape;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shapes {
    pub(super) values: Option<Values>,
    pub(super) order: Option<Order>,
    pub(super) grid: Option<Pattern>,
    /// For trees, graphs, parents, brackets and polygons.
    pub(super) tree: Option<TreeShape>,
    pub(super) mix: Option<Mix>,
}

/// How the alternatives of a `oneof` are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mix {
    Even,
    /// Each has a weight of its own, and some may be left out.
    Uneven,
    OneKind,
    /// Each in turn has a long run, which fills and then empties whatever the rows keep.
    Phases,
}

const fn all(values: Values, order: Order, grid: Pattern, shape: TreeShape, mix: Mix) -> Shapes {
    Shapes { values: Some(values), order: Some(order), grid: Some(grid), tree: Some(shape), mix: Some(mix) }
}

pub(super) const GREATEST: Shapes = all(Values::Greatest, Order::Decreasing, Pattern::Full, TreeShape::Path, Mix::Even);
pub(super) const LEAST: Shapes = all(Values::Least, Order::Increasing, Pattern::Full, TreeShape::Star, Mix::Even);
pub(super) const UNIFORM: Shapes = all(Values::Uniform, Order::Random, Pattern::Full, TreeShape::Sparse, Mix::Even);

/// What full-size cases go through, after the greatest. Each is the worst for some common way to solve.
pub(super) const WORST_CASES: [Shapes; 10] = [
    UNIFORM,
    all(Values::Uniform, Order::Increasing, Pattern::Corridor, TreeShape::Star, Mix::Phases),
    all(Values::Uniform, Order::HashFlood, Pattern::Checkerboard, TreeShape::Broom, Mix::Phases),
    all(Values::Uniform, Order::ThueMorse, Pattern::Handful, TreeShape::Binary, Mix::Even),
    Shapes { tree: Some(TreeShape::Caterpillar), ..LEAST },
    all(Values::Uniform, Order::Decreasing, Pattern::Corridor, TreeShape::Lattice, Mix::Phases),
    all(Values::Extremes, Order::Zigzag, Pattern::Scattered, TreeShape::Spider, Mix::Even),
    all(Values::Uniform, Order::Fibonacci, Pattern::Walls, TreeShape::Dense, Mix::OneKind),
    all(Values::Uniform, Order::Peak, Pattern::Rim, TreeShape::Deep, Mix::Phases),
    all(Values::Few, Order::Outliers, Pattern::Cluster, TreeShape::Plane, Mix::Uneven),
];

const ANY: Shapes = Shapes { values: None, order: None, grid: None, tree: None, mix: None };

const fn values(values: Values) -> Shapes {
    Shapes { values: Some(values), order: Some(Order::Random), grid: Some(Pattern::Full), ..ANY }
}

const fn grid(pattern: Pattern) -> Shapes {
    Shapes { grid: Some(pattern), ..ANY }
}

const fn tree(shape: TreeShape) -> Shapes {
    Shapes { tree: Some(shape), ..ANY }
}

/// Those that are about sizes alone fix no shape.
pub(super) const STYLES: [(&str, Shapes); 31] = [
    ("swarm", ANY),
    ("uniform", UNIFORM),
    ("least", LEAST),
    ("greatest", GREATEST),
    ("small", ANY),
    ("large", ANY),
    ("equal", values(Values::Equal)),
    ("few", values(Values::Few)),
    ("narrow", values(Values::Narrow)),
    ("tiny", values(Values::Tiny)),
    ("low", values(Values::Low)),
    ("high", values(Values::High)),
    ("extremes", values(Values::Extremes)),
    ("magnitudes", values(Values::Magnitudes)),
    ("round", values(Values::Round)),
    ("scattered", grid(Pattern::Scattered)),
    ("handful", grid(Pattern::Handful)),
    ("checkerboard", grid(Pattern::Checkerboard)),
    ("rim", grid(Pattern::Rim)),
    ("walls", grid(Pattern::Walls)),
    ("corridor", grid(Pattern::Corridor)),
    ("lines", grid(Pattern::Lines)),
    ("cluster", grid(Pattern::Cluster)),
    ("path", tree(TreeShape::Path)),
    ("star", tree(TreeShape::Star)),
    ("caterpillar", tree(TreeShape::Caterpillar)),
    ("binary", tree(TreeShape::Binary)),
    ("deep", tree(TreeShape::Deep)),
    ("dense", tree(TreeShape::Dense)),
    ("sparse", tree(TreeShape::Sparse)),
    ("one-kind", Shapes { mix: Some(Mix::OneKind), ..ANY }),
];
