//! The distinct failures of a search, and how long it goes on for more.

use std::time::{Duration, Instant};

use crate::model::Verdict;
use crate::search::Counterexample;

const MOST: usize = 4;
/// A longer input may take longer to shrink than a short one takes to find.
const SHORT_INPUT: u64 = 300;

const AFTER_WRONG_ANSWER: Duration = Duration::from_millis(200);
const AFTER_OTHER_FAILURE: Duration = Duration::from_millis(1500);

pub(super) struct Findings {
    found: Vec<Counterexample>,
    time: Duration,
    pub deadline: Instant,
}

impl Findings {
    pub(super) fn new(started: Instant, time: Duration) -> Self {
        // The clock cannot hold every time that can be typed.
        let time = time.min(Duration::from_secs(u32::MAX.into()));
        Self { found: Vec::new(), time, deadline: started + time }
    }

    /// Of two inputs that show one fault, the first is kept, unless it is long and the other is shorter.
    pub(super) fn add(&mut self, found: Counterexample, now: Instant) {
        let grace = match found.judgement.verdict {
            Verdict::WrongAnswer if found.data.input.len() <= SHORT_INPUT => AFTER_WRONG_ANSWER,
            Verdict::WrongAnswer | Verdict::RuntimeError => AFTER_OTHER_FAILURE,
            // A slow program is often wrong too, and that is what its author cannot see.
            _ => self.time / 2,
        };
        self.deadline = self.deadline.min(now + grace);
        let weight = |found: &Counterexample| (found.rank(), found.data.input.len().max(SHORT_INPUT));
        let is_better = |own: &Counterexample| weight(&found) < weight(own);
        match self.found.iter().position(|own| own.is_like(&found)) {
            Some(at) if is_better(&self.found[at]) => self.found[at] = found,
            Some(_) => {}
            None => self.found.push(found),
        }
        self.found.sort_by_key(Counterexample::rank);
        self.found.truncate(MOST);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub(super) fn has_timeout(&self) -> bool {
        self.found.iter().any(|found| found.judgement.verdict == Verdict::TimeLimit)
    }

    /// The most important first.
    pub(super) fn into_list(self) -> Vec<Counterexample> {
        self.found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::clock::{Clock, ManualClock};
    use crate::model::{CaseData, Judgement};

    fn failure(verdict: Verdict, bytes: usize) -> Counterexample {
        Counterexample::new(
            CaseData::fresh(vec![b'1'; bytes].into(), None),
            Judgement::new(verdict, None),
            String::new(),
        )
    }

    #[test]
    fn a_timeout_leaves_half_the_time_to_find_a_wrong_answer_which_then_comes_first() {
        let (start, second) = (ManualClock::new().now(), Duration::from_secs(1));
        let mut findings = Findings::new(start, second * 10);
        findings.add(failure(Verdict::TimeLimit, 9), start + second);
        assert_eq!(findings.deadline, start + second * 6);
        for bytes in [5000, 30, 20] {
            findings.add(failure(Verdict::WrongAnswer, bytes), start + second * 2);
        }
        assert_eq!(findings.deadline, start + second * 2 + AFTER_WRONG_ANSWER);
        let all: Vec<_> =
            findings.into_list().iter().map(|found| (found.judgement.verdict, found.data.input.len())).collect();
        assert_eq!(all, [(Verdict::WrongAnswer, 30), (Verdict::TimeLimit, 9)]);
    }
}
