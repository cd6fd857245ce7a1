//! Every weight by which a case chooses its sizes and shapes.

use super::Plan;
use super::largest::{Targets, Turn};
use super::schedule::Slot;
use super::sequence::Order;
use super::shapes::{self, Mix, Shapes, WORST_CASES};
use crate::Style;
use crate::draw::distribution::{Distribution, DistributionKind as Values, around};
use crate::draw::mask::Pattern;
use crate::forms::tree::TreeShape;
use crate::model::{Description, Field, FieldId, Kind, Role};
use crate::rng::Rng;
use crate::walk::Bounds;

/// Where a size lies, within what the case allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Least,
    Greatest,
    Small,
    Anywhere,
}

#[derive(Clone, Copy)]
enum Sizes<'p> {
    /// Each is at most this far above its least.
    Within(u64),
    /// Each is within its range, or at its target if it has one, after so many halvings.
    Large { targets: Option<&'p Targets>, halvings: u32 },
}

/// What holds for one whole case.
#[derive(Clone, Copy)]
pub(super) struct Profile<'p> {
    sizes: Sizes<'p>,
    extent: Option<Extent>,
    shapes: Shapes,
    /// How far from zero values go. Some cases keep all fields small together, so that values
    /// collide and weights fit capacities.
    reach: u64,
    /// How far from zero parameters go.
    parameter_reach: u64,
    /// How far below their targets large sizes may stay, in case the very greatest is impossible.
    slack: u64,
}

impl<'p> Profile<'p> {
    pub(super) fn new(
        rng: &mut Rng,
        description: &Description,
        plan: &'p Plan,
        style: Option<&Style>,
        slot: Option<Slot>,
    ) -> Self {
        let (name, styled) = style.map_or(shapes::STYLES[0], |style| style.0);
        let (slot, extent) = match name {
            "greatest" | "large" => (Slot::Full(0), None),
            "least" => (Slot::Within(10), Some(Extent::Least)),
            "small" => (Slot::Within(10), Some(Extent::Small)),
            "uniform" => (slot.unwrap_or(Slot::Free), Some(Extent::Anywhere)),
            _ => (slot.unwrap_or(Slot::Free), None),
        };
        let (sizes, scheduled) = match slot {
            Slot::Within(sizes) => (Sizes::Within(sizes), Shapes::default()),
            Slot::Extreme(values) => {
                (Sizes::Within(5), Shapes { values: Some(values), grid: Some(Pattern::Full), ..Shapes::default() })
            }
            Slot::Free => (Sizes::Large { targets: None, halvings: 0 }, Shapes::default()),
            Slot::Full(number) => {
                let (targets, shapes) = full_size(plan.largest(description), number);
                (Sizes::Large { targets: Some(targets), halvings: 0 }, shapes)
            }
        };
        let mut profile =
            Profile { extent, shapes: if name == "swarm" { scheduled } else { styled }, ..Profile::plain(sizes) };
        if let (Slot::Within(sizes), None) = (slot, profile.shapes.values) {
            profile.reach = value_reach(rng, description);
            profile.parameter_reach = parameter_reach(rng, description, sizes).min(profile.reach.saturating_mul(3));
        }
        profile
    }

    fn plain(sizes: Sizes<'p>) -> Self {
        Profile { sizes, extent: None, shapes: Shapes::default(), reach: u64::MAX, parameter_reach: u64::MAX, slack: 0 }
    }

    /// For the shrinker's search among small inputs with modest values.
    pub(super) fn modest(rng: &mut Rng, sizes: u64) -> Self {
        let reach = rng.weighted(&[(3, u64::MAX), (1, 3), (2, 10), (2, 30), (1, 100)]);
        Profile { reach, parameter_reach: reach.saturating_mul(3), ..Profile::plain(Sizes::Within(sizes)) }
    }

    pub(super) fn is_large(&self) -> bool {
        matches!(self.sizes, Sizes::Large { .. })
    }

    pub(super) fn targets(&self) -> Option<&'p Targets> {
        match self.sizes {
            Sizes::Large { targets, .. } => targets,
            Sizes::Within(_) => None,
        }
    }

    /// The profile after some `failures`, among which the sizes have given way so many `steps`.
    pub(super) fn relaxed(self, rng: &mut Rng, failures: usize, steps: u32) -> Self {
        const HALVINGS: [u32; 10] = [0, 1, 2, 4, 6, 8, 10, 12, 14, 16];
        let patience = if self.is_large() { 1 } else { 4 };
        let sizes = match (self.sizes, HALVINGS.get(steps as usize)) {
            _ if failures < patience => return self,
            (Sizes::Large { targets, .. }, Some(&halvings)) => Sizes::Large { targets, halvings },
            (Sizes::Within(_), _) if failures < 8 => self.sizes,
            _ if failures % 32 == 31 => Sizes::Large { targets: None, halvings: 0 },
            _ => Sizes::Within(1 << rng.index(8)),
        };
        // Plain sampling meets some conditions best, and the swarm's odd shapes others.
        let shapes =
            if failures % 3 == 1 { Shapes { tree: None, mix: None, ..shapes::UNIFORM } } else { Shapes::default() };
        Profile { shapes, slack: if failures < 3 { 0 } else { rng.up_to(failures as u64) }, ..Profile::plain(sizes) }
    }

    pub(super) fn extent(&self, rng: &mut Rng, description: &Description, id: FieldId) -> Extent {
        match (self.extent, self.shapes.tree) {
            (Some(extent), _) => extent,
            (_, Some(TreeShape::Dense)) if description.counts_edges(id) => Extent::Greatest,
            (_, Some(TreeShape::Sparse)) if description.counts_edges(id) => Extent::Small,
            _ => rng.weighted(&[(2, Extent::Least), (5, Extent::Greatest), (3, Extent::Small), (10, Extent::Anywhere)]),
        }
    }

    /// The part of its `range` that a size may take. One that `is_nested` multiplies with another.
    pub(super) fn window(&self, range: Bounds, id: FieldId, is_nested: bool) -> Bounds {
        let width = match self.sizes {
            Sizes::Within(reach) if is_nested => reach.min(4 * reach.isqrt()),
            Sizes::Within(reach) => reach,
            Sizes::Large { targets, halvings } => {
                let top = targets.and_then(|targets| targets[id]).map_or(range.hi, |target| range.nearest(target));
                let width = top.abs_diff(range.lo) >> halvings;
                width - self.slack.min(width / 16)
            }
        };
        around(range, range.lo, width)
    }

    /// A parameter leans high: a long simulation exposes more than a short one.
    pub(super) fn parameter(&self, rng: &mut Rng, description: &Description) -> Distribution {
        let kind = match (self.extent, self.shapes.values) {
            (Some(Extent::Small), _) => return Distribution::new(rng, Values::Uniform, 10),
            (_, Some(kind)) if !description.has_sizes() => kind,
            (_, Some(kind @ (Values::Least | Values::Extremes))) if self.targets().is_none() => kind,
            (_, Some(Values::Greatest)) => Values::Greatest,
            (Some(Extent::Anywhere), _) => Values::Uniform,
            _ if self.targets().is_some() => rng.pick(&[Values::Greatest, Values::Uniform]),
            _ => rng.weighted(&[
                (10, Values::Uniform),
                (4, Values::Greatest),
                (2, Values::High),
                (3, Values::Magnitudes),
                (1, Values::Least),
                (1, Values::Round),
            ]),
        };
        Distribution::new(rng, kind, self.parameter_reach)
    }

    pub(super) fn values(&self, rng: &mut Rng) -> Distribution {
        let kind = self.shapes.values.unwrap_or_else(|| {
            rng.weighted(&[
                (25, Values::Uniform),
                (2, Values::Least),
                (5, Values::Greatest),
                (3, Values::Equal),
                (9, Values::Few),
                (10, Values::Narrow),
                (18, Values::Tiny),
                (5, Values::Low),
                (10, Values::High),
                (5, Values::Extremes),
                (6, Values::Magnitudes),
                (3, Values::Round),
            ])
        });
        Distribution::new(rng, kind, self.reach)
    }

    /// Strings repeat themselves, and so get interesting, only when they have few letters.
    pub(super) fn letters(&self, rng: &mut Rng) -> Distribution {
        if self.fixes_values() || rng.percent(35) {
            return self.values(rng);
        }
        let reach = rng.pick(&[1, 1, 2, 3, u64::MAX, u64::MAX]);
        Distribution::new(rng, Values::Uniform, reach)
    }

    /// For a field that holds places, such as `l: 1..N`.
    pub(super) fn places(&self, rng: &mut Rng) -> Distribution {
        match self.shapes.values {
            Some(Values::Greatest | Values::Least) if self.targets().is_some() => {
                Distribution::new(rng, Values::Extremes, u64::MAX)
            }
            None if rng.percent(50) => Distribution::plain(Values::Uniform),
            _ => Profile { reach: u64::MAX, ..*self }.values(rng),
        }
    }

    pub(super) fn fixes_values(&self) -> bool {
        self.shapes.values.is_some()
    }

    pub(super) fn order(&self, rng: &mut Rng) -> Order {
        self.shapes.order.unwrap_or_else(|| {
            rng.weighted(&[
                (46, Order::Random),
                (6, Order::Increasing),
                (6, Order::Decreasing),
                (4, Order::NearlySorted),
                (3, Order::Peak),
                (2, Order::Zigzag),
                (2, Order::Rotated),
                (4, Order::Periodic),
                (4, Order::Palindrome),
                (4, Order::Runs),
                (4, Order::Outliers),
                (1, Order::Fibonacci),
            ])
        })
    }

    pub(super) fn pattern(&self, rng: &mut Rng) -> Pattern {
        self.shapes.grid.unwrap_or_else(|| {
            rng.weighted(&[
                (15, Pattern::Full),
                (32, Pattern::Scattered),
                (15, Pattern::Handful),
                (8, Pattern::Checkerboard),
                (4, Pattern::Rim),
                (7, Pattern::Walls),
                (9, Pattern::Corridor),
                (6, Pattern::Lines),
                (5, Pattern::Cluster),
            ])
        })
    }

    pub(super) fn tree(&self, rng: &mut Rng) -> TreeShape {
        self.shapes.tree.unwrap_or_else(|| {
            rng.weighted(&[
                (12, TreeShape::Sparse),
                (4, TreeShape::Deep),
                (4, TreeShape::Path),
                (4, TreeShape::Plane),
                (3, TreeShape::Star),
                (3, TreeShape::Dense),
                (2, TreeShape::Caterpillar),
                (2, TreeShape::Binary),
                (2, TreeShape::Bipartite),
                (1, TreeShape::Broom),
                (1, TreeShape::Spider),
                (1, TreeShape::Lattice),
            ])
        })
    }

    pub(super) fn mix(&self, rng: &mut Rng) -> Mix {
        self.shapes.mix.unwrap_or_else(|| rng.weighted(&[(5, Mix::Even), (4, Mix::Uneven), (1, Mix::Phases)]))
    }
}

/// The first full-size cases give each size its turn at being the greatest. The worst cases follow.
fn full_size(turns: &[Turn], number: u64) -> (&Targets, Shapes) {
    let number = usize::try_from(number).unwrap_or(usize::MAX);
    if let Some(turn) = turns.get(number) {
        return (&turn.targets, if turn.is_greatest { shapes::GREATEST } else { shapes::UNIFORM });
    }
    match WORST_CASES.get(number - turns.len()) {
        Some(&shapes) => (&turns[0].targets, shapes),
        None => (&turns[number % turns.len()].targets, Shapes::default()),
    }
}

/// Rows of bare numbers are often separate tests, which a brute force counts up to.
fn value_reach(rng: &mut Rng, description: &Description) -> u64 {
    let is_bare = |field: &Field| !field.is_array() && field.kind != Kind::Vertex && field.role != Role::Parameter;
    if description.fields.iter().all(is_bare) {
        rng.weighted(&[(5, u64::MAX), (2, 4), (4, 10), (3, 100), (2, 1_000)])
    } else {
        rng.weighted(&[(20, u64::MAX), (1, 4), (2, 10), (1, 30), (1, 100)])
    }
}

/// A parameter often sets the running time of a brute force, so small cases mostly keep it small.
fn parameter_reach(rng: &mut Rng, description: &Description, sizes: u64) -> u64 {
    if description.has_sizes() {
        rng.weighted(&[(2, 2 * sizes), (1, 30), (2, 200), (7, 5_000), (4, u64::MAX)])
    } else {
        rng.weighted(&[(6, 2 * sizes), (3, 30), (2, 200), (2, 5_000), (3, u64::MAX)])
    }
}
