//! The editions of the drawing rules, and what a caller chooses about generating.
//!
//! A released edition never changes what it generates. Better rules go into a new one.

pub(crate) mod common;
pub(crate) mod v1;
pub(crate) mod v2;

use std::str::FromStr;

use crate::OptionError;
use crate::suggest::did_you_mean;
use crate::syntax::clip;

/// How cases are drawn. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The version of the drawing rules. A description with a form that edition 1 lacks gets edition 2.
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
pub struct Edition(pub(crate) Rules);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rules {
    #[default]
    V1,
    V2,
}

impl Edition {
    /// The latest rules. The default is edition 1, so that a stored seed keeps its meaning.
    pub const NEWEST: Edition = Edition(Rules::V2);

    /// Its number, as `--edition` takes it.
    pub fn number(self) -> u32 {
        match self.0 {
            Rules::V1 => 1,
            Rules::V2 => 2,
        }
    }
}

impl TryFrom<u32> for Edition {
    type Error = OptionError;

    fn try_from(number: u32) -> Result<Self, OptionError> {
        match number {
            1 => Ok(Edition(Rules::V1)),
            2 => Ok(Edition(Rules::V2)),
            _ => Err(OptionError(format!("there is no edition {number}; this version of Gavel has editions 1 and 2"))),
        }
    }
}

/// How large a case of the stress schedule is meant to be, from edition 2 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// No size is more than 20 above its least.
    Small,
    /// Neither small nor full.
    Medium,
    /// Its sizes are at their greatest. The first of these are the worst cases of common ways to solve.
    Full,
}

impl Scale {
    /// That of case `index`.
    pub fn of(index: u64) -> Scale {
        v2::scale(index)
    }
}

/// A named way to draw cases, such as `uniform`, `greatest` or `checkerboard`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style(&'static str);

impl FromStr for Style {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        let names = v1::style_names();
        if let Some(known) = names.iter().find(|known| **known == name) {
            return Ok(Style(known));
        }
        let advice = did_you_mean(name, names.iter().copied());
        Err(OptionError(format!("unknown style `{}`{advice}\nthe styles are {}", clip(name), names.join(", "))))
    }
}
