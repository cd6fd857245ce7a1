//! The driver against programs that are functions, on a clock that only their runs move.

use std::time::Duration;

use gavel_generator::Spec;

use super::driver::{Driver, Target};
use super::{SHRINKING_TIME, Shrunk};
use crate::base::blob::Blob;
use crate::base::clock::{Clock, ManualClock};
use crate::base::error::{Error, Result};
use crate::base::units::ByteSize;
use crate::model::event::Event;
use crate::model::{CaseData, Judgement, Verdict};
use crate::sandbox::Limits;
use crate::search::Counterexample;

const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: ByteSize::mib(100), ..Limits::DEFAULT };

/// What a program would do with no limits.
struct Run {
    verdict: Verdict,
    millis: u64,
    mib: u64,
}

const PASSES: Run = Run { verdict: Verdict::Accepted, millis: 1, mib: 1 };
const WRONG: Run = Run { verdict: Verdict::WrongAnswer, ..PASSES };

/// Its input is `N`, and its behaviour depends on that alone.
struct Fake {
    cold: fn(u64) -> Run,
    warm: Option<fn(u64) -> Run>,
    is_valid: fn(u64) -> bool,
    /// The quick runs after so many are interrupted.
    most_runs: usize,
    limits: Limits,
    tried: Vec<u64>,
    clock: &'static ManualClock,
}

fn number(input: &Blob) -> u64 {
    String::from_utf8(input.to_vec().unwrap()).unwrap().trim().parse().unwrap()
}

impl Fake {
    fn new(cold: fn(u64) -> Run) -> Self {
        let clock = Box::leak(Box::new(ManualClock::new()));
        Self { cold, warm: None, is_valid: |_| true, most_runs: usize::MAX, limits: LIMITS, tried: Vec::new(), clock }
    }

    fn judge(&self, input: Blob, program: fn(u64) -> Run) -> (CaseData, Judgement) {
        let Run { verdict, millis, mib } = program(number(&input));
        let time = Duration::from_millis(millis);
        self.clock.advance(time.min(self.limits.time));
        let verdict = match verdict {
            _ if time > self.limits.time => Verdict::TimeLimit,
            _ if ByteSize::mib(mib) > self.limits.memory => Verdict::MemoryLimit,
            verdict => verdict,
        };
        (CaseData::fresh(input, None), Judgement::new(verdict, None))
    }

    /// The shrunk `N`, and how that went.
    fn shrink(&mut self, start: u64) -> (u64, Shrunk) {
        Self::shrink_on_each(std::slice::from_mut(self), start)
    }

    fn shrink_on_each(targets: &mut [Self], start: u64) -> (u64, Shrunk) {
        let (data, judgement) = targets[0].judge(format!("{start}\n").as_str().into(), targets[0].cold);
        assert!(!judgement.verdict.is_accepted());
        let driver = Driver {
            clock: targets[0].clock,
            targets,
            time: SHRINKING_TIME,
            description: Some(&Spec::parse("test", "N: 1..1e9").unwrap()),
            limits: LIMITS,
            hang_limit: Duration::from_millis(60),
            events: &mut |_: Event<'_>| {},
        };
        let shrunk =
            driver.shrink(Counterexample { index: Some(7), ..Counterexample::new(data, judgement, String::new()) });
        assert!(targets.iter().all(|target| target.limits == LIMITS));
        (number(&shrunk.best.data.input), shrunk)
    }
}

impl Target for Fake {
    fn is_valid(&mut self, input: &Blob) -> Result<bool> {
        Ok((self.is_valid)(number(input)))
    }

    fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    fn try_input(&mut self, input: Blob, _: Verdict) -> Result<Option<(CaseData, Judgement)>> {
        if self.tried.len() == self.most_runs {
            return Err(Error::interrupted());
        }
        self.tried.push(number(&input));
        Ok(Some(self.judge(input, self.warm.unwrap_or(self.cold))))
    }

    fn confirm(&mut self, data: &CaseData) -> Result<Option<(CaseData, Judgement)>> {
        Ok(Some(self.judge(data.input.clone(), self.cold)))
    }

    fn is_warm(&self) -> bool {
        self.warm.is_some()
    }

    fn go_cold(&mut self) {
        self.warm = None;
    }
}

#[test]
fn a_wrong_answer_shrinks_to_its_threshold() {
    let mut program = Fake::new(|n| if n >= 4321 { WRONG } else { PASSES });
    let (n, shrunk) = program.shrink(987_654_321);
    assert_eq!((n, shrunk.finished, shrunk.best.index), (4321, true, Some(7)));
    assert_eq!(shrunk.runs, program.tried.len());
}

#[test]
fn any_number_of_threads_gives_the_same_result_in_the_same_count_of_runs() {
    // Which of its many local minima is reached depends on every step.
    let patchy = |n: u64| {
        std::thread::yield_now();
        if n > 1000 && n.wrapping_mul(0x9e37_79b9) % 7 < 3 { WRONG } else { PASSES }
    };
    for start in (900_000_000..).filter(|&n| !patchy(n).verdict.is_accepted()).take(10) {
        let on = |threads| {
            let (n, shrunk) = Fake::shrink_on_each(&mut Vec::from_iter((0..threads).map(|_| Fake::new(patchy))), start);
            (n, shrunk.runs)
        };
        assert_eq!(on(1), on(4));
    }
}

#[test]
fn a_smaller_input_with_another_verdict_is_not_taken() {
    let crash = |n| if n >= 500 { WRONG } else { Run { verdict: Verdict::RuntimeError, ..PASSES } };
    let (n, shrunk) = Fake::new(crash).shrink(1_000_000);
    assert_eq!((n, shrunk.best.judgement.verdict), (500, Verdict::WrongAnswer));
}

#[test]
fn an_input_that_a_validator_refuses_never_runs() {
    let mut program = Fake { is_valid: |n| n >= 100, ..Fake::new(|_| WRONG) };
    assert_eq!(program.shrink(1_000_000).0, 100);
    assert!(program.tried.iter().all(|n| *n >= 100));
}

#[test]
fn a_warm_runner_that_fails_too_often_is_dropped() {
    let mut program = Fake { warm: Some(|_| WRONG), ..Fake::new(|n| if n >= 77 { WRONG } else { PASSES }) };
    assert_eq!(program.shrink(1_000_000).0, 77);
    assert!(!program.is_warm());
}

#[test]
fn when_time_runs_out_the_best_so_far_is_kept() {
    let mut program = Fake::new(|n| Run { millis: 900, ..if n >= 123_456_789 { WRONG } else { PASSES } });
    let started = program.clock.now();
    let (n, shrunk) = program.shrink(999_999_999);
    assert!((123_456_790..999_999_999).contains(&n), "{n}");
    assert!(!shrunk.finished && shrunk.stopped_by.is_none());
    assert!(program.clock.since(started) < Duration::from_secs(23));
}

#[test]
fn after_an_interruption_the_best_so_far_is_confirmed_and_kept() {
    let wrong = |n| if n >= 123_456_789 { WRONG } else { PASSES };
    let mut whole = Fake::new(wrong);
    whole.shrink(999_999_999);
    let most_runs = whole.tried.iter().position(|n| *n >= 123_456_789).unwrap() + 1;
    let (n, shrunk) = Fake { most_runs, ..Fake::new(wrong) }.shrink(999_999_999);
    assert_eq!(n, whole.tried[most_runs - 1]);
    assert!(!shrunk.finished && shrunk.stopped_by.unwrap().is_interruption());
}

#[test]
fn a_hang_is_shrunk_in_short_runs() {
    let mut program = Fake::new(|n| if n >= 4321 { Run { millis: u64::MAX, ..PASSES } } else { PASSES });
    let started = program.clock.now();
    let (n, shrunk) = program.shrink(987_654_321);
    assert_eq!((n, shrunk.finished), (4321, true));
    // Three runs are of full length: the first, the check that it is a hang, and the confirmation.
    assert!(program.clock.since(started) < Duration::from_millis(3250 + 60 * shrunk.runs as u64));
}

#[test]
fn a_slow_program_stays_well_past_the_time_limit() {
    let (n, shrunk) = Fake::new(|n| Run { millis: n / 1000, ..PASSES }).shrink(1_000_000_000);
    assert!((1_250_000..1_000_000_000).contains(&n), "{n}");
    assert_eq!(shrunk.best.judgement.verdict, Verdict::TimeLimit);
}

#[test]
fn too_much_memory_stays_well_past_the_limit() {
    assert_eq!(Fake::new(|n| Run { mib: n, ..PASSES }).shrink(1_000_000).0, 126);
}
