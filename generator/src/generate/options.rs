//! What a caller chooses about generating: the edition, the style and the schedule.

use std::str::FromStr;

use super::graph::Form;
use super::grid::Pattern;
use super::mood::Extent;
use super::palette::Tone;
use crate::OptionError;
use crate::lang::clip;
use crate::suggest::did_you_mean;

/// How cases are drawn. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The version of the drawing rules.
    pub edition: Edition,
    /// One style for every case; without it, each case draws its own.
    pub style: Option<Style>,
    /// The stress schedule: the index decides how large a case may be. Most are small, and a
    /// few are as large as the description allows.
    pub growing: bool,
}

/// A version of the drawing rules. Within an edition, a seed always gives the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edition;

impl TryFrom<u32> for Edition {
    type Error = OptionError;

    fn try_from(number: u32) -> Result<Self, OptionError> {
        match number {
            1 => Ok(Edition),
            _ => Err(OptionError(format!("there is no edition {number}; this version of Gavel has edition 1"))),
        }
    }
}

/// A named way to draw cases, such as `uniform`, `greatest` or `checkerboard`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style(pub(super) Preset);

/// What a style fixes; the rest is drawn for each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Preset {
    Swarm,
    Uniform,
    Least,
    Greatest,
    Sizes(Extent),
    Values(Tone),
    Grid(Pattern),
    Graph(Form),
    OneKind,
}

const STYLES: [(&str, Preset); 31] = [
    ("swarm", Preset::Swarm),
    ("uniform", Preset::Uniform),
    ("least", Preset::Least),
    ("greatest", Preset::Greatest),
    ("small", Preset::Sizes(Extent::Small)),
    ("large", Preset::Sizes(Extent::Greatest)),
    ("equal", Preset::Values(Tone::Equal)),
    ("few", Preset::Values(Tone::Few)),
    ("narrow", Preset::Values(Tone::Narrow)),
    ("tiny", Preset::Values(Tone::Tiny)),
    ("low", Preset::Values(Tone::Low)),
    ("high", Preset::Values(Tone::High)),
    ("extremes", Preset::Values(Tone::Extremes)),
    ("magnitudes", Preset::Values(Tone::Magnitudes)),
    ("round", Preset::Values(Tone::Round)),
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

impl FromStr for Style {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        if let Some(&(_, preset)) = STYLES.iter().find(|(known, _)| *known == name) {
            return Ok(Style(preset));
        }
        let names = STYLES.map(|(name, _)| name);
        let advice = did_you_mean(name, names);
        Err(OptionError(format!("unknown style `{}`{advice}\nthe styles are {}", clip(name), names.join(", "))))
    }
}
