//! What a named style or a worst case fixes about a case. The rest is drawn for each field.

use super::sequence::Order;
use super::tree::Form;
use crate::editions::common::distribution::DistributionKind as Values;
use crate::editions::common::mask::Pattern;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shapes {
    pub(super) values: Option<Values>,
    pub(super) order: Option<Order>,
    pub(super) grid: Option<Pattern>,
    /// For trees, graphs, parents, brackets and polygons.
    pub(super) form: Option<Form>,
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

const fn all(values: Values, order: Order, grid: Pattern, form: Form, mix: Mix) -> Shapes {
    Shapes { values: Some(values), order: Some(order), grid: Some(grid), form: Some(form), mix: Some(mix) }
}

pub(super) const GREATEST: Shapes = all(Values::Greatest, Order::Decreasing, Pattern::Full, Form::Path, Mix::Even);
pub(super) const LEAST: Shapes = all(Values::Least, Order::Increasing, Pattern::Full, Form::Star, Mix::Even);
pub(super) const UNIFORM: Shapes = all(Values::Uniform, Order::Random, Pattern::Full, Form::Sparse, Mix::Even);

/// What full-size cases go through, after the greatest. Each is the worst for some common way to solve.
pub(super) const WORST_CASES: [Shapes; 10] = [
    UNIFORM,
    all(Values::Uniform, Order::Increasing, Pattern::Corridor, Form::Star, Mix::Phases),
    all(Values::Uniform, Order::HashFlood, Pattern::Checkerboard, Form::Broom, Mix::Phases),
    all(Values::Uniform, Order::ThueMorse, Pattern::Handful, Form::Binary, Mix::Even),
    Shapes { form: Some(Form::Caterpillar), ..LEAST },
    all(Values::Uniform, Order::Decreasing, Pattern::Corridor, Form::Lattice, Mix::Phases),
    all(Values::Extremes, Order::Zigzag, Pattern::Scattered, Form::Spider, Mix::Even),
    all(Values::Uniform, Order::Fibonacci, Pattern::Walls, Form::Dense, Mix::OneKind),
    all(Values::Uniform, Order::Peak, Pattern::Rim, Form::Deep, Mix::Phases),
    all(Values::Few, Order::Outliers, Pattern::Cluster, Form::Plane, Mix::Uneven),
];

/// The shapes of a style. Those that are about sizes alone fix none.
pub(super) fn of_style(name: &str) -> Shapes {
    let values = |values| Shapes {
        values: Some(values),
        order: Some(Order::Random),
        grid: Some(Pattern::Full),
        ..Shapes::default()
    };
    let grid = |pattern| Shapes { grid: Some(pattern), ..Shapes::default() };
    let form = |form| Shapes { form: Some(form), ..Shapes::default() };
    match name {
        "uniform" => UNIFORM,
        "least" => LEAST,
        "greatest" => GREATEST,
        "equal" => values(Values::Equal),
        "few" => values(Values::Few),
        "narrow" => values(Values::Narrow),
        "tiny" => values(Values::Tiny),
        "low" => values(Values::Low),
        "high" => values(Values::High),
        "extremes" => values(Values::Extremes),
        "magnitudes" => values(Values::Magnitudes),
        "round" => values(Values::Round),
        "scattered" => grid(Pattern::Scattered),
        "handful" => grid(Pattern::Handful),
        "checkerboard" => grid(Pattern::Checkerboard),
        "rim" => grid(Pattern::Rim),
        "walls" => grid(Pattern::Walls),
        "corridor" => grid(Pattern::Corridor),
        "lines" => grid(Pattern::Lines),
        "cluster" => grid(Pattern::Cluster),
        "path" => form(Form::Path),
        "star" => form(Form::Star),
        "caterpillar" => form(Form::Caterpillar),
        "binary" => form(Form::Binary),
        "deep" => form(Form::Deep),
        "dense" => form(Form::Dense),
        "sparse" => form(Form::Sparse),
        "one-kind" => Shapes { mix: Some(Mix::OneKind), ..Shapes::default() },
        _ => Shapes::default(),
    }
}
