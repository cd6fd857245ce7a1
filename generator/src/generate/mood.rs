//! The swarm: every weight by which a case chooses its own styles.

use super::Dice;
use super::array::Order;
use super::graph::Form;
use super::grid::Pattern;
use super::options::{Options, Preset};
use super::palette::{Palette, Tone};
use super::schedule::{self, Budget};
use crate::lang::{Description, Field, FieldId, Kind, Role};

/// Where in its range a size lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Least,
    Greatest,
    Small,
    /// The square root of the range, which leaves a rival size as much room.
    Root,
    Anywhere,
}

/// What holds for one whole case.
#[derive(Clone, Copy)]
pub(crate) struct Mood {
    preset: Preset,
    budget: Budget,
    /// How far from zero values go. Some cases keep all fields small together, so that values
    /// collide and weights fit capacities.
    reach: u64,
    /// How far from zero parameters go.
    parameter_reach: u64,
}

impl Mood {
    /// The number of failures after which attempts turn to small sizes.
    pub(super) const SMALL_AFTER: u64 = 8;

    pub(super) fn new(dice: &mut Dice, description: &Description, options: &Options, index: u64) -> Mood {
        let preset = options.style.as_ref().map_or(Preset::Swarm, |style| style.0);
        let budget = match preset {
            Preset::Greatest | Preset::Sizes(Extent::Greatest) => Budget::Free,
            Preset::Least | Preset::Sizes(_) => Budget::Within(10),
            _ if options.growing => schedule::budget(index),
            _ => Budget::Free,
        };
        let mut mood = Mood::plain(preset, budget);
        if let Budget::Within(sizes) = budget {
            if preset == Preset::Swarm {
                mood.reach = value_reach(dice, description);
            }
            mood.parameter_reach = parameter_reach(dice, description, sizes).min(mood.reach.saturating_mul(3));
        }
        mood
    }

    fn plain(preset: Preset, budget: Budget) -> Mood {
        Mood { preset, budget, reach: u64::MAX, parameter_reach: u64::MAX }
    }

    /// For the shrinker's search among small inputs with modest values.
    pub(crate) fn modest(dice: &mut Dice, sizes: u64) -> Mood {
        let reach = dice.weighted(&[(3, u64::MAX), (1, 3), (2, 10), (2, 30), (1, 100)]);
        Mood { reach, parameter_reach: reach.saturating_mul(3), ..Mood::plain(Preset::Swarm, Budget::Within(sizes)) }
    }

    /// After failures, gives up the style and then the budget, mostly for small cases, which
    /// are cheap to try.
    pub(super) fn relaxed(self, failures: u64) -> Mood {
        let budget = match failures {
            0..4 => return self,
            4..Mood::SMALL_AFTER => self.budget,
            _ if failures % 32 == 31 => Budget::Free,
            _ => Budget::Within(1 << (failures % 8)),
        };
        let budget = if matches!(budget, Budget::Full(_)) { Budget::Free } else { budget };
        Mood::plain(Preset::Swarm, budget)
    }

    /// The tone of all values, where the style or the schedule fixes it.
    fn fixed_tone(&self) -> Option<Tone> {
        match (self.preset, self.budget) {
            (Preset::Uniform, _) => Some(Tone::Uniform),
            (Preset::Least, _) => Some(Tone::Least),
            (Preset::Greatest, _) => Some(Tone::Greatest),
            (Preset::Values(tone), _) => Some(tone),
            (Preset::Swarm, Budget::Full(0)) => Some(Tone::Greatest),
            (Preset::Swarm, Budget::Full(1 | 2)) => Some(Tone::Uniform),
            (Preset::Swarm, Budget::Full(3)) => Some(Tone::Least),
            _ => None,
        }
    }

    fn fixed_extent(&self) -> Option<Extent> {
        match (self.preset, self.budget) {
            (Preset::Least, _) => Some(Extent::Least),
            (Preset::Greatest, _) | (_, Budget::Full(_)) => Some(Extent::Greatest),
            (Preset::Uniform, _) => Some(Extent::Anywhere),
            (Preset::Sizes(extent), _) => Some(extent),
            _ => None,
        }
    }

    /// Where a size lies, and at most how far above its least.
    pub(super) fn size(&self, dice: &mut Dice, description: &Description, id: FieldId) -> (Extent, u64) {
        let field = &description.fields[id];
        let is_nested = field.plan.nested || !field.within.is_empty();
        let reach = match self.budget {
            Budget::Within(reach) if is_nested => reach.min(4 * reach.isqrt()),
            Budget::Within(reach) => reach,
            Budget::Free | Budget::Full(_) => u64::MAX,
        };
        // Under a bound on their sum, the largest test is a lone one.
        let wants_one_test = match self.budget {
            Budget::Full(number) => number % 3 != 2,
            _ => self.preset == Preset::Greatest,
        };
        let wants_balance = matches!(self.budget, Budget::Full(number) if number > 1 && number % 3 == 1);
        let extent = match (self.fixed_extent(), self.preset) {
            _ if wants_one_test && description.counts_tests(id) => Extent::Least,
            _ if wants_balance && description.has_rival(id) => Extent::Root,
            (Some(extent), _) => extent,
            (None, Preset::Graph(Form::Dense)) if description.counts_edges(id) => Extent::Greatest,
            (None, Preset::Graph(Form::Sparse)) if description.counts_edges(id) => {
                return (Extent::Anywhere, reach.min(3));
            }
            _ => {
                dice.weighted(&[(2, Extent::Least), (5, Extent::Greatest), (3, Extent::Small), (10, Extent::Anywhere)])
            }
        };
        (extent, reach)
    }

    /// A parameter leans high: a long simulation exposes more than a short one.
    pub(super) fn parameter(&self, dice: &mut Dice, description: &Description) -> Palette {
        match self.fixed_extent() {
            Some(Extent::Least) => return Palette::plain(Tone::Least),
            Some(Extent::Anywhere) => return Palette::plain(Tone::Uniform),
            Some(Extent::Small) => return Palette::new(dice, Tone::Uniform, 10),
            Some(Extent::Greatest) if !matches!(self.budget, Budget::Full(number) if number % 2 == 1) => {
                return Palette::plain(Tone::Greatest);
            }
            _ => {}
        }
        let tone = match self.preset {
            Preset::Values(tone) if !description.has_sizes() => tone,
            _ => dice.weighted(&[
                (10, Tone::Uniform),
                (4, Tone::Greatest),
                (2, Tone::High),
                (2, Tone::Magnitudes),
                (1, Tone::Least),
                (1, Tone::Round),
            ]),
        };
        Palette::new(dice, tone, self.parameter_reach)
    }

    pub(super) fn palette(&self, dice: &mut Dice) -> Palette {
        let tone = self.fixed_tone().unwrap_or_else(|| {
            dice.weighted(&[
                (24, Tone::Uniform),
                (2, Tone::Least),
                (5, Tone::Greatest),
                (3, Tone::Equal),
                (9, Tone::Few),
                (12, Tone::Narrow),
                (16, Tone::Tiny),
                (5, Tone::Low),
                (10, Tone::High),
                (5, Tone::Extremes),
                (6, Tone::Magnitudes),
                (3, Tone::Round),
            ])
        });
        Palette::new(dice, tone, self.reach)
    }

    /// Strings repeat themselves, and so get interesting, only when they have few letters.
    pub(super) fn letters(&self, dice: &mut Dice) -> Palette {
        if self.fixed_tone().is_some() || dice.percent(40) {
            return self.palette(dice);
        }
        let reach = dice.pick(&[1, 1, 2, 3, u64::MAX]);
        Palette::new(dice, Tone::Uniform, reach)
    }

    /// Whether a field takes after an earlier one with the same range, as a pattern does after
    /// its text, or a query after the array that it searches.
    pub(super) fn imitates(&self, dice: &mut Dice) -> bool {
        self.fixed_tone().is_none() && dice.percent(50)
    }

    /// Now and then, one value for all the cells of a sparse grid, where only ties make their
    /// places matter.
    pub(super) fn tied(&self, dice: &mut Dice) -> Option<Palette> {
        let tone = dice.weighted(&[(3, Tone::Greatest), (2, Tone::Equal), (1, Tone::Least)]);
        (self.fixed_tone().is_none() && dice.percent(35)).then(|| Palette::new(dice, tone, self.reach))
    }

    /// The palette of a field that names places, such as `l: 1..N`.
    pub(super) fn place_palette(&self, dice: &mut Dice) -> Palette {
        match (self.preset, self.budget) {
            (Preset::Swarm, Budget::Full(0 | 3)) => Palette::new(dice, Tone::Extremes, u64::MAX),
            _ if self.fixed_tone().is_none() && dice.percent(50) => Palette::plain(Tone::Uniform),
            _ => Mood { reach: u64::MAX, ..*self }.palette(dice),
        }
    }

    pub(super) fn order(&self, dice: &mut Dice) -> Order {
        match self.preset {
            Preset::Least => Order::Increasing,
            Preset::Greatest => Order::Decreasing,
            _ if self.fixed_tone().is_some() => Order::Random,
            _ => dice.weighted(&[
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

    pub(super) fn pattern(&self, dice: &mut Dice) -> Pattern {
        match self.preset {
            Preset::Grid(pattern) => pattern,
            _ if self.fixed_tone().is_some() => Pattern::Full,
            _ => dice.weighted(&[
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

    pub(super) fn form(&self, dice: &mut Dice) -> Form {
        match (self.preset, self.budget) {
            (Preset::Graph(form), _) => form,
            (Preset::Uniform, _) => Form::Sparse,
            (Preset::Greatest, _) | (_, Budget::Full(0)) => Form::Path,
            (_, Budget::Full(3)) => Form::Star,
            _ => dice.weighted(&[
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
    pub(super) fn kinds(&self, dice: &mut Dice, count: usize) -> Vec<(u64, usize)> {
        let favourite = dice.index(count);
        let is_even = self.fixed_tone().is_some() || dice.percent(50);
        let weight = |kind| match self.preset {
            Preset::OneKind => u64::from(kind == favourite),
            _ if is_even => 1,
            _ if kind == favourite => 4,
            _ => dice.pick(&[0, 1, 4]),
        };
        (0..count).map(weight).zip(0..).collect()
    }
}

/// Rows of bare numbers are often separate tests, which a brute force counts up to.
fn value_reach(dice: &mut Dice, description: &Description) -> u64 {
    let is_bare = |field: &Field| !field.is_array() && field.kind != Kind::Vertex && field.plan.role != Role::Parameter;
    if description.fields.iter().all(is_bare) {
        dice.weighted(&[(5, u64::MAX), (1, 4), (3, 10), (4, 100), (3, 1_000)])
    } else {
        dice.weighted(&[(17, u64::MAX), (1, 4), (1, 10), (1, 100)])
    }
}

/// A parameter often sets the running time of a brute force, so small cases mostly keep it to a
/// thousand. Where nothing is a size, the parameters take that part.
fn parameter_reach(dice: &mut Dice, description: &Description, sizes: u64) -> u64 {
    if description.has_sizes() {
        dice.weighted(&[(1, sizes), (1, 100), (10, 1_000), (2, u64::MAX)])
    } else {
        dice.weighted(&[(8, sizes), (3, 100), (2, 1_000), (2, u64::MAX)])
    }
}
