//! What a caller chooses about generating.

use std::fmt;
use std::str::FromStr;

use super::shapes::{STYLES, Shapes};
use crate::OptionError;
use crate::suggest::did_you_mean;
use crate::syntax::clip;

/// How cases are drawn. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// One style for every case; without it, each case draws its own.
    pub style: Option<Style>,
    /// The stress schedule: the index decides how large a case may be. Most are small, and a
    /// few are as large as the description allows.
    pub growing: bool,
}

/// The version of the drawing rules. Within an edition, a seed always gives the same bytes. A release has only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition(u32);

impl Edition {
    /// That of this release.
    pub const NEWEST: Edition = Edition(3);

    /// Its number, as `--edition` takes it.
    pub fn number(self) -> u32 {
        self.0
    }
}

impl TryFrom<u32> for Edition {
    type Error = OptionError;

    fn try_from(number: u32) -> Result<Self, OptionError> {
        let own = Self::NEWEST;
        (number == own.0).then_some(own).ok_or_else(|| {
            OptionError(format!(
                "this Gavel draws only edition {}, whose seeds give other inputs than those of edition {number}. \
                 Leave out the edition, or use an input that was saved",
                own.0
            ))
        })
    }
}

/// A named way to draw cases, such as `uniform`, `greatest` or `checkerboard`.
#[derive(Clone, PartialEq, Eq)]
pub struct Style(pub(super) (&'static str, Shapes));

impl fmt::Debug for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.0)
    }
}

impl FromStr for Style {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        if let Some(known) = STYLES.into_iter().find(|(known, _)| *known == name) {
            return Ok(Style(known));
        }
        let names = STYLES.map(|(name, _)| name);
        let advice = did_you_mean(name, names.iter().copied());
        Err(OptionError(format!("unknown style `{}`{advice}\nthe styles are {}", clip(name), names.join(", "))))
    }
}
