//! What each named style means in edition 1.

use super::distribution::DistributionKind;
use super::graph::Form;
use super::mask::Pattern;
use super::profile::Extent;

/// What a style fixes; the rest is drawn for each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Preset {
    Swarm,
    Uniform,
    Least,
    Greatest,
    Sizes(Extent),
    Values(DistributionKind),
    Grid(Pattern),
    Graph(Form),
    OneKind,
}

pub(super) const STYLES: [(&str, Preset); 31] = [
    ("swarm", Preset::Swarm),
    ("uniform", Preset::Uniform),
    ("least", Preset::Least),
    ("greatest", Preset::Greatest),
    ("small", Preset::Sizes(Extent::Small)),
    ("large", Preset::Sizes(Extent::Greatest)),
    ("equal", Preset::Values(DistributionKind::Equal)),
    ("few", Preset::Values(DistributionKind::Few)),
    ("narrow", Preset::Values(DistributionKind::Narrow)),
    ("tiny", Preset::Values(DistributionKind::Tiny)),
    ("low", Preset::Values(DistributionKind::Low)),
    ("high", Preset::Values(DistributionKind::High)),
    ("extremes", Preset::Values(DistributionKind::Extremes)),
    ("magnitudes", Preset::Values(DistributionKind::Magnitudes)),
    ("round", Preset::Values(DistributionKind::Round)),
    ("scattered", Preset::Grid(Pattern::Scattered)),
    ("handful", Preset::Grid(Pattern::Handful)),
    ("checkerboard", Preset::Grid(Pattern::Checkerboard)),
    ("rim", Preset::Grid(Pattern::Rim)),
    ("walls", Preset::Grid(Pattern::Walls)),
    ("corridor", Preset::Grid(Pattern::Corridor)),
    ("lines", Preset::Grid(Pattern::Lines)),
    ("cluster", Preset::Grid(Pattern::Cluster)),
    ("path", Preset::Graph(Form::Path)),
    ("star", Preset::Graph(Form::Star)),
    ("caterpillar", Preset::Graph(Form::Caterpillar)),
    ("binary", Preset::Graph(Form::Binary)),
    ("deep", Preset::Graph(Form::Deep)),
    ("dense", Preset::Graph(Form::Dense)),
    ("sparse", Preset::Graph(Form::Sparse)),
    ("one-kind", Preset::OneKind),
];
