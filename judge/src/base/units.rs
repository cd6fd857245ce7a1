//! Sizes and durations, read as people type them and written as people read them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByteSize(u64);

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

impl ByteSize {
    pub const fn new(bytes: u64) -> Self {
        Self(bytes)
    }

    pub const fn mib(count: u64) -> Self {
        Self(count * MIB)
    }

    pub const fn bytes(self) -> u64 {
        self.0
    }

    pub const fn in_kib(self) -> u64 {
        self.0 / KIB
    }

    pub(crate) const fn in_mib(self) -> u64 {
        self.0 / MIB
    }
}

impl FromStr for ByteSize {
    type Err = String;

    /// A bare number is MiB, and so is MB, as on every judge.
    fn from_str(typed: &str) -> Result<Self, String> {
        let advice = || format!("`{typed}` is not a size; write it like 256MiB, 256MB, 256m or 1GiB");
        let (number, unit) = number_and_unit(typed).ok_or_else(advice)?;
        let unit = match unit.as_str() {
            "b" | "byte" | "bytes" => 1,
            "k" | "kb" | "kib" | "kilobytes" => KIB,
            "" | "m" | "mb" | "mib" | "megabytes" => MIB,
            "g" | "gb" | "gib" | "gigabyte" | "gigabytes" => GIB,
            _ => return Err(advice()),
        };
        match (number * unit as f64).round() as u64 {
            0 => Err(format!("`{typed}` leaves no room; a size must be above zero")),
            bytes if bytes > 200 * GIB => Err(format!("`{typed}` is more than 200 GiB; a size with no unit is in MiB")),
            bytes => Ok(Self(bytes)),
        }
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, name) = match self.0 {
            0..KIB => (1, if self.0 == 1 { "byte" } else { "bytes" }),
            KIB..MIB => (KIB, "KiB"),
            MIB..GIB => (MIB, "MiB"),
            GIB.. => (GIB, "GiB"),
        };
        f.pad(&format!("{} {name}", (self.0 as f64 / unit as f64 * 10.0).round() / 10.0))
    }
}

/// Reads a duration; a bare number is seconds.
pub fn parse_duration(typed: &str) -> Result<Duration, String> {
    let advice = || format!("`{typed}` is not a duration; write it like 1s, 1000ms, 1.5 or 2min");
    let (number, unit) = number_and_unit(typed).ok_or_else(advice)?;
    let seconds = match unit.as_str() {
        "ms" | "msec" | "millis" | "milliseconds" => number / 1000.0,
        "" | "s" | "sec" | "secs" | "second" | "seconds" => number,
        "m" | "min" | "mins" | "minute" | "minutes" => number * 60.0,
        "h" | "hour" | "hours" => number * 3600.0,
        _ => return Err(advice()),
    };
    if !(0.001..=30.0 * 86400.0).contains(&seconds) {
        return Err(format!("`{typed}` is not between 1 ms and 30 days"));
    }
    Ok(Duration::from_secs_f64(seconds))
}

pub fn show_duration(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{} ms", (seconds * 1e4).round() / 10.0),
        seconds if seconds < 0.9995 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{} s", (seconds * 100.0).round() / 100.0),
    }
}

fn number_and_unit(typed: &str) -> Option<(f64, String)> {
    let typed = typed.trim();
    let digits = typed.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(typed.len());
    let (number, unit) = typed.split_at(digits);
    Some((number.parse().ok()?, unit.trim().to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_typed() {
        for typed in ["256MiB", "256MB", "256m", "256 mb", "256", "0.25GiB", "262144k", "256\u{a0}megabytes"] {
            assert_eq!(typed.parse(), Ok(ByteSize::new(268_435_456)), "{typed}");
        }
        for typed in ["", "MB", "-1m", "0", "1e3", "268435456", "12 parsecs", "1,5m"] {
            assert!(typed.parse::<ByteSize>().is_err(), "{typed}");
        }
    }

    #[test]
    fn durations_are_read_as_typed() {
        for typed in ["1.5", "1.5s", "1500ms", "1500 MS", "1.5 seconds", "0.025min"] {
            assert_eq!(parse_duration(typed), Ok(Duration::from_millis(1500)), "{typed}");
        }
        for typed in ["", "0", "-1", "nan", "inf", "1,5", "1.2.3", "99999999999999999999999h"] {
            assert!(parse_duration(typed).is_err(), "{typed}");
        }
    }
}
