//! A problem's limits, which can come from several places.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::units::ByteSize;
use crate::sandbox::Limits;

/// A language's limits outrank the general ones, and those from flags outrank both.
#[derive(Clone, Debug, Default)]
pub struct LimitTable {
    pub general: PartialLimits,
    pub by_language: BTreeMap<String, PartialLimits>,
    pub from_flags: PartialLimits,
    /// For checkers and interactors.
    pub checker: PartialLimits,
    pub margins: TimeMargins,
    /// With this, a missing time limit is derived from the problem's own submissions, as a multiple of it.
    pub time_step: Option<Duration>,
    /// The general time limit was found in that way.
    pub is_derived: bool,
}

impl LimitTable {
    pub fn of(&self, language: Option<&str>) -> Limits {
        let layers =
            [Some(&self.general), language.and_then(|name| self.by_language.get(name)), Some(&self.from_flags)];
        layers.into_iter().flatten().fold(Limits::DEFAULT, |below, layer| layer.over(below))
    }

    pub(crate) fn of_checker(&self) -> Limits {
        self.checker.over(Limits::HELPER)
    }
}

/// Limits of which any may be left to a lower authority.
#[derive(Clone, Copy, Debug, Default)]
pub struct PartialLimits {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    pub output: Option<ByteSize>,
}

impl PartialLimits {
    fn over(&self, below: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(below.time),
            memory: self.memory.unwrap_or(below.memory),
            output: self.output.unwrap_or(below.output),
        }
    }
}

/// How far the time limit has to stay from the submissions that bound it.
#[derive(Clone, Copy, Debug)]
pub struct TimeMargins {
    /// The fast ones must fit the limit this many times.
    pub below: f64,
    /// The slow ones must pass it by this factor.
    pub above: f64,
    /// Whether too small a margin is only worth a warning.
    pub is_advice: bool,
}

impl Default for TimeMargins {
    fn default() -> Self {
        Self { below: 2.0, above: 1.5, is_advice: false }
    }
}
