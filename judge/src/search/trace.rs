//! What the traces of one program have shown so far.
//!
//! A trace is a list of records, each of four 64-bit integers in the machine's byte order. A site is a line of a
//! Python or Java program, or an address in a compiled one.
//!
//! | Record | Meaning |
//! |---|---|
//! | `site, count, from, 0` | it went so many times from one site to another |
//! | `site, -outcomes, a, b` | it compared integers here: 1 for less, 2 equal, 4 greater. The closest unequal ones |
//! | `site, 0, 0, 0` | a function that it entered has this line |
//! | `0, 0, 0, 0` | the run went on untraced |

use std::collections::{BTreeSet, HashMap, HashSet};

const MOST_RECORDS: usize = 4096;
const EQUAL: i64 = 2;

/// Something that a traced run did.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Taken {
        from: i64,
        site: i64,
    },
    /// Once, two or three times, or more often.
    Repeated {
        from: i64,
        site: i64,
        times: u32,
    },
    Compared {
        site: i64,
        outcome: i64,
    },
}

fn records(trace: &[u8]) -> Vec<[i64; 4]> {
    let numbers: Vec<i64> = trace.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes)).collect();
    numbers.as_chunks().0.to_vec()
}

pub(super) fn steps(trace: &[u8]) -> Vec<Step> {
    let of_record = |[site, count, from, _]: [i64; 4]| match count {
        1.. => vec![Step::Taken { from, site }, Step::Repeated { from, site, times: count.min(4).ilog2() }],
        _ => [1, 2, 4]
            .into_iter()
            .filter(|outcome| count.wrapping_neg() & outcome != 0)
            .map(|outcome| Step::Compared { site, outcome })
            .collect(),
    };
    records(trace).into_iter().flat_map(of_record).collect()
}

#[derive(Default)]
pub(super) struct Coverage {
    /// From where to where, and the order of magnitude of how often.
    steps: HashSet<(i64, i64, u32)>,
    comparisons: HashMap<i64, Comparison>,
    /// Only Python names the sites that it did not reach.
    pub known: BTreeSet<i64>,
    traces: u64,
    cut_short: u64,
}

#[derive(Clone, Copy)]
struct Comparison {
    outcomes: i64,
    /// How many bits the least distance between the two sides has had.
    gap: u32,
}

/// What one run added.
#[derive(Default)]
pub(super) struct News {
    pub is_any: bool,
    /// What it compared at the sites where no run has yet had equal numbers.
    pub pairs: Vec<[i64; 2]>,
}

impl Coverage {
    pub(super) fn add(&mut self, trace: &[u8], news: &mut News) {
        let records = records(trace);
        self.traces += u64::from(!records.is_empty());
        self.cut_short += u64::from(records.len() >= MOST_RECORDS || records.contains(&[0; 4]));
        for [site, count, a, b] in records {
            match count {
                0 => self.known.extend((site != 0).then_some(site)),
                1.. => news.is_any |= self.steps.insert((a, site, count.min(128).ilog2())),
                _ => self.add_comparison(site, count.wrapping_neg(), [a, b], news),
            }
        }
    }

    fn add_comparison(&mut self, site: i64, outcomes: i64, [a, b]: [i64; 2], news: &mut News) {
        let seen = self.comparisons.entry(site).or_insert(Comparison { outcomes: 0, gap: u32::MAX });
        news.is_any |= outcomes & !seen.outcomes != 0;
        seen.outcomes |= outcomes;
        if seen.outcomes & EQUAL == 0 && a != b {
            let gap = a.abs_diff(b).ilog2();
            news.is_any |= gap < seen.gap;
            seen.gap = seen.gap.min(gap);
            news.pairs.push([a, b]);
        }
    }

    /// The sites that were reached, if enough whole traces have come for the others to mean something.
    pub(super) fn reached(&self) -> Option<HashSet<i64>> {
        (self.traces >= 20 && self.cut_short * 10 <= self.traces)
            .then(|| self.steps.iter().map(|step| step.1).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(coverage: &mut Coverage, record: [i64; 4]) -> News {
        let mut news = News::default();
        coverage.add(record.map(i64::to_ne_bytes).as_flattened(), &mut news);
        news
    }

    #[test]
    fn a_step_is_news_once_for_each_order_of_magnitude() {
        let mut coverage = Coverage::default();
        let are_news = [(5, 1), (5, 1), (5, 4), (5, 7), (6, 7)]
            .map(|(site, count)| add(&mut coverage, [site, count, 1, 0]).is_any);
        assert_eq!(are_news, [true, false, true, false, true]);
    }

    #[test]
    fn a_comparison_is_followed_while_it_gets_closer_and_until_it_is_equal() {
        let mut coverage = Coverage::default();
        let all = [(-1, 0), (-1, 1), (-1, 990), (-3, 5), (-1, 999)]
            .map(|(outcomes, a)| add(&mut coverage, [9, outcomes, a, 1000]));
        assert_eq!(all.each_ref().map(|news| news.is_any), [true, false, true, true, false]);
        assert_eq!(all.map(|news| news.pairs.len()), [1, 1, 1, 0, 0]);
    }
}
