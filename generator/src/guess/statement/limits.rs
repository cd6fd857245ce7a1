//! The limits on time and memory that a statement gives.

use std::time::Duration;

use super::markup::Block;
use crate::guess::pattern::Pattern;

/// What a statement allows a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatedLimits {
    /// For one input.
    pub time: Option<Duration>,
    /// In units of 2^20 bytes.
    pub megabytes: Option<u32>,
}

// Korean pages have a table, with all its headings before their values.
static TIME: Pattern = Pattern::new(
    r"(?:(?:time limit(?: per test)?|実行時間制限)\W{0,9}|시간 제한\D{0,99})(\d+(?:\.\d+)?)\W{0,3}(?:(ms|milli)|s\b|sec|초)",
);
static MEMORY: Pattern = Pattern::new(
    r"(?:(?:memory limit(?: per test)?|メモリ制限)\W{0,9}|메모리 제한.{0,150}?)(\d+)\W{0,3}(?:mi?b|megabytes)",
);

pub(super) fn limits(blocks: &[Block]) -> StatedLimits {
    let lines = blocks.iter().map(|block| block.text().trim());
    let text = lines.collect::<Vec<_>>().join(" ").to_lowercase();
    let find = |pattern: &Pattern| pattern.regex(0)?.captures(&text);
    let time = find(&TIME).and_then(|found| {
        let unit = if found.get(2).is_some() { 0.001 } else { 1.0 };
        Duration::try_from_secs_f64(found[1].parse::<f64>().ok()? * unit).ok()
    });
    StatedLimits {
        time: time.filter(|time| (0.1..=60.0).contains(&time.as_secs_f64())),
        megabytes: find(&MEMORY).and_then(|found| found[1].parse().ok()).filter(|size| (4..=16_384).contains(size)),
    }
}
