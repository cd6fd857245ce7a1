//! Every weight by which a case chooses its own styles.

use super::Plan;
use super::array::Order;
use super::distribution::{Distribution, DistributionKind};
use super::graph::Form;
use super::mask::Pattern;
use super::preset::Preset;
use super::schedule::{self, SizeLimit};
use crate::model::{Description, Field, FieldId, Kind, Role};
use crate::rng::Rng;

/// Where in its range a size lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Least,
    Greatest,
    Small,
    /// The square root of the range, which leaves a second size as much room.
    Root,
    Anywhere,
}

/// What holds for one whole case.
#[derive(Clone, Copy)]
pub(super) struct CaseProfile {
    preset: Preset,
    size_limit: SizeLimit,
    /// How far from zero values go. Some cases keep all fields small together, so that values
    /// collide and weights fit capacities.
    reach: u64,
    /// How far from zero parameters go.
    parameter_reach: u64,
}

impl CaseProfile {
    /// The number of failures after which attempts turn to small sizes.
    pub(super) const SMALL_AFTER: u64 = 8;

    /// `scheduled` is the case's index, if its size is to follow the stress schedule.
    pub(super) fn new(rng: &mut Rng, description: &Description, preset: Preset, scheduled: Option<u64>) -> CaseProfile {
        let size_limit = match preset {
            Preset::Greatest | Preset::Sizes(Extent::Greatest) => SizeLimit::Free,
            Preset::Least | Preset::Sizes(_) => SizeLimit::Within(10),
            _ => scheduled.map_or(SizeLimit::Free, schedule::size_limit),
        };
        let mut profile = CaseProfile::plain(preset, size_limit);
        if let SizeLimit::Within(sizes) = size_limit {
            if preset == Preset::Swarm {
                profile.reach = value_reach(rng, description);
            }
            profile.parameter_reach = parameter_reach(rng, description, sizes).min(profile.reach.saturating_mul(3));
        }
        profile
    }

    fn plain(preset: Preset, size_limit: SizeLimit) -> CaseProfile {
        CaseProfile { preset, size_limit, reach: u64::MAX, parameter_reach: u64::MAX }
    }

    /// For the shrinker's search among small inputs with modest values.
    pub(super) fn modest(rng: &mut Rng, sizes: u64) -> CaseProfile {
        let reach = rng.weighted(&[(3, u64::MAX), (1, 3), (2, 10), (2, 30), (1, 100)]);
        CaseProfile {
            reach,
            parameter_reach: reach.saturating_mul(3),
            ..CaseProfile::plain(Preset::Swarm, SizeLimit::Within(sizes))
        }
    }

    /// After failures, gives up the style and then the size limit, mostly for small cases, which
    /// are cheap to try.
    pub(super) fn relaxed(self, failures: u64) -> CaseProfile {
        let size_limit = match failures {
            0..4 => return self,
            4..CaseProfile::SMALL_AFTER => self.size_limit,
            _ if failures % 32 == 31 => SizeLimit::Free,
            _ => SizeLimit::Within(1 << (failures % 8)),
        };
        let size_limit = if matches!(size_limit, SizeLimit::Full(_)) { SizeLimit::Free } else { size_limit };
        CaseProfile::plain(Preset::Swarm, size_limit)
    }

    /// The distribution of all values, where the style or the schedule fixes it.
    fn fixed_distribution(&self) -> Option<DistributionKind> {
        match (self.preset, self.size_limit) {
            (Preset::Uniform, _) => Some(DistributionKind::Uniform),
            (Preset::Least, _) => Some(DistributionKind::Least),
            (Preset::Greatest, _) => Some(DistributionKind::Greatest),
            (Preset::Values(kind), _) => Some(kind),
            (Preset::Swarm, SizeLimit::Full(0)) => Some(DistributionKind::Greatest),
            (Preset::Swarm, SizeLimit::Full(1 | 2)) => Some(DistributionKind::Uniform),
            (Preset::Swarm, SizeLimit::Full(3)) => Some(DistributionKind::Least),
            _ => None,
        }
    }

    fn fixed_extent(&self) -> Option<Extent> {
        match (self.preset, self.size_limit) {
            (Preset::Least, _) => Some(Extent::Least),
            (Preset::Greatest, _) | (_, SizeLimit::Full(_)) => Some(Extent::Greatest),
            (Preset::Uniform, _) => Some(Extent::Anywhere),
            (Preset::Sizes(extent), _) => Some(extent),
            _ => None,
        }
    }

    /// Where a size lies, and at most how far above its least.
    pub(super) fn size(&self, rng: &mut Rng, description: &Description, plan: &Plan, id: FieldId) -> (Extent, u64) {
        let field = &description.fields[id];
        let is_nested = plan.fields[id].nested || !field.within.is_empty();
        let reach = match self.size_limit {
            SizeLimit::Within(reach) if is_nested => reach.min(4 * reach.isqrt()),
            SizeLimit::Within(reach) => reach,
            SizeLimit::Free | SizeLimit::Full(_) => u64::MAX,
        };
        // Under a bound on their sum, the largest test is a lone one.
        let wants_one_test = match self.size_limit {
            SizeLimit::Full(number) => number % 3 != 2,
            _ => self.preset == Preset::Greatest,
        };
        let wants_balance = matches!(self.size_limit, SizeLimit::Full(number) if number > 1 && number % 3 == 1);
        let extent = match (self.fixed_extent(), self.preset) {
            _ if wants_one_test && plan.counts_tests(&description.fields, id) => Extent::Least,
            _ if wants_balance && plan.limits_later_size(&description.fields, id) => Extent::Root,
            (Some(extent), _) => extent,
            (None, Preset::Graph(Form::Dense)) if description.counts_edges(id) => Extent::Greatest,
            (None, Preset::Graph(Form::Sparse)) if description.counts_edges(id) => {
                return (Extent::Anywhere, reach.min(3));
            }
            _ => rng.weighted(&[(2, Extent::Least), (5, Extent::Greatest), (3, Extent::Small), (10, Extent::Anywhere)]),
        };
        (extent, reach)
    }

    /// A parameter leans high: a long simulation exposes more than a short one.
    pub(super) fn parameter(&self, rng: &mut Rng, description: &Description) -> Distribution {
        match self.fixed_extent() {
            Some(Extent::Least) => return Distribution::plain(DistributionKind::Least),
            Some(Extent::Anywhere) => return Distribution::plain(DistributionKind::Uniform),
            Some(Extent::Small) => return Distribution::new(rng, DistributionKind::Uniform, 10),
            Some(Extent::Greatest) if !matches!(self.size_limit, SizeLimit::Full(number) if number % 2 == 1) => {
                return Distribution::plain(DistributionKind::Greatest);
            }
            _ => {}
        }
        let kind = match self.preset {
            Preset::Values(kind) if !description.has_sizes() => kind,
            _ => rng.weighted(&[
                (10, DistributionKind::Uniform),
                (4, DistributionKind::Greatest),
                (2, DistributionKind::High),
                (2, DistributionKind::Magnitudes),
                (1, DistributionKind::Least),
                (1, DistributionKind::Round),
            ]),
        };
        Distribution::new(rng, kind, self.parameter_reach)
    }

    pub(super) fn distribution(&self, rng: &mut Rng) -> Distribution {
        let kind = self.fixed_distribution().unwrap_or_else(|| {
            rng.weighted(&[
                (24, DistributionKind::Uniform),
                (2, DistributionKind::Least),
                (5, DistributionKind::Greatest),
                (3, DistributionKind::Equal),
                (9, DistributionKind::Few),
                (12, DistributionKind::Narrow),
                (16, DistributionKind::Tiny),
                (5, DistributionKind::Low),
                (10, DistributionKind::High),
                (5, DistributionKind::Extremes),
                (6, DistributionKind::Magnitudes),
                (3, DistributionKind::Round),
            ])
        });
        Distribution::new(rng, kind, self.reach)
    }

    /// Strings repeat themselves, and so get interesting, only when they have few letters.
    pub(super) fn letters(&self, rng: &mut Rng) -> Distribution {
        if self.fixed_distribution().is_some() || rng.percent(40) {
            return self.distribution(rng);
        }
        let reach = rng.pick(&[1, 1, 2, 3, u64::MAX]);
        Distribution::new(rng, DistributionKind::Uniform, reach)
    }

    /// Whether a field resembles an earlier one with the same range, as a pattern resembles
    /// its text, or a query the array that it searches.
    pub(super) fn imitates(&self, rng: &mut Rng) -> bool {
        self.fixed_distribution().is_none() && rng.percent(50)
    }

    /// Now and then, one value for all the cells of a sparse grid, where only ties make their
    /// places matter.
    pub(super) fn tied(&self, rng: &mut Rng) -> Option<Distribution> {
        let kind = rng.weighted(&[
            (3, DistributionKind::Greatest),
            (2, DistributionKind::Equal),
            (1, DistributionKind::Least),
        ]);
        (self.fixed_distribution().is_none() && rng.percent(35)).then(|| Distribution::new(rng, kind, self.reach))
    }

    /// The distribution of a field that holds indices, such as `l: 1..N`.
    pub(super) fn index_distribution(&self, rng: &mut Rng) -> Distribution {
        match (self.preset, self.size_limit) {
            (Preset::Swarm, SizeLimit::Full(0 | 3)) => Distribution::new(rng, DistributionKind::Extremes, u64::MAX),
            _ if self.fixed_distribution().is_none() && rng.percent(50) => {
                Distribution::plain(DistributionKind::Uniform)
            }
            _ => CaseProfile { reach: u64::MAX, ..*self }.distribution(rng),
        }
    }

    pub(super) fn order(&self, rng: &mut Rng) -> Order {
        match self.preset {
            Preset::Least => Order::Increasing,
            Preset::Greatest => Order::Decreasing,
            _ if self.fixed_distribution().is_some() => Order::Random,
            _ => rng.weighted(&[
                (22, Order::Random),
                (3, Order::Increasing),
                (3, Order::Decreasing),
                (2, Order::NearlySorted),
                (2, Order::Peak),
                (2, Order::Periodic),
                (2, Order::Palindrome),
                (2, Order::Runs),
                (2, Order::Outliers),
            ]),
        }
    }

    pub(super) fn pattern(&self, rng: &mut Rng) -> Pattern {
        match self.preset {
            Preset::Grid(pattern) => pattern,
            _ if self.fixed_distribution().is_some() => Pattern::Full,
            _ => rng.weighted(&[
                (10, Pattern::Full),
                (31, Pattern::Scattered),
                (14, Pattern::Handful),
                (10, Pattern::Checkerboard),
                (5, Pattern::Rim),
                (8, Pattern::Walls),
                (9, Pattern::Corridor),
                (7, Pattern::Lines),
                (6, Pattern::Cluster),
            ]),
        }
    }

    pub(super) fn form(&self, rng: &mut Rng) -> Form {
        match (self.preset, self.size_limit) {
            (Preset::Graph(form), _) => form,
            (Preset::Uniform, _) => Form::Sparse,
            (Preset::Greatest, _) | (_, SizeLimit::Full(0)) => Form::Path,
            (_, SizeLimit::Full(3)) => Form::Star,
            _ => rng.weighted(&[
                (7, Form::Sparse),
                (3, Form::Deep),
                (3, Form::Path),
                (2, Form::Star),
                (2, Form::Caterpillar),
                (2, Form::Binary),
                (2, Form::Dense),
            ]),
        }
    }

    /// How often each alternative of a `oneof` is taken; some may be left out.
    pub(super) fn kinds(&self, rng: &mut Rng, count: usize) -> Vec<(u64, usize)> {
        let favourite = rng.index(count);
        let is_even = self.fixed_distribution().is_some() || rng.percent(50);
        let weight = |kind| match self.preset {
            Preset::OneKind => u64::from(kind == favourite),
            _ if is_even => 1,
            _ if kind == favourite => 4,
            _ => rng.pick(&[0, 1, 4]),
        };
        (0..count).map(weight).zip(0..).collect()
    }
}

/// Rows of bare numbers are often separate tests, which a brute force counts up to.
fn value_reach(rng: &mut Rng, description: &Description) -> u64 {
    let is_bare = |field: &Field| !field.is_array() && field.kind != Kind::Vertex && field.role != Role::Parameter;
    if description.fields.iter().all(is_bare) {
        rng.weighted(&[(5, u64::MAX), (1, 4), (3, 10), (4, 100), (3, 1_000)])
    } else {
        rng.weighted(&[(17, u64::MAX), (1, 4), (1, 10), (1, 100)])
    }
}

/// A parameter often sets the running time of a brute force, so small cases mostly keep it to a
/// thousand. Where nothing is a size, the parameters take that part.
fn parameter_reach(rng: &mut Rng, description: &Description, sizes: u64) -> u64 {
    if description.has_sizes() {
        rng.weighted(&[(1, sizes), (1, 100), (10, 1_000), (2, u64::MAX)])
    } else {
        rng.weighted(&[(8, sizes), (3, 100), (2, 1_000), (2, u64::MAX)])
    }
}
