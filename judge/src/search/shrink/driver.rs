//! Which limits to shrink under, for how long, and which result to believe.

use std::time::Duration;

use gavel_generator::{Probe, Spec};

use super::Shrunk;
use crate::base::blob::Blob;
use crate::base::clock::Clock;
use crate::base::error::{Result, ResultExt};
use crate::base::units::ByteSize;
use crate::event::{Activity, EventSink};
use crate::model::{CaseData, Judgement, Verdict};
use crate::sandbox::Limits;
use crate::search::Counterexample;

const TIME: Duration = Duration::from_secs(20);
/// Each run that still times out takes seconds, so there is time for only a few.
const TIME_FOR_SLOW_RUNS: Duration = Duration::from_secs(6);

/// A shrunk TLE or MLE has to pass the limit by this factor, so that it reproduces.
const MARGIN: f64 = 1.25;

/// The program whose input is being shrunk.
pub(super) trait Target {
    /// Whether the validators accept `input`.
    fn is_valid(&mut self, input: &Blob) -> Result<bool>;
    /// For the runs from now on.
    fn set_limits(&mut self, limits: Limits);
    /// A quick run, which may be warm. The answer is asked for only if `wanted` depends on it.
    fn try_input(&mut self, input: Blob, wanted: Verdict) -> Result<(CaseData, Judgement)>;
    /// A cold run, against a cold answer.
    fn confirm(&mut self, data: &CaseData) -> Result<(CaseData, Judgement)>;
    fn is_warm(&self) -> bool;
    fn go_cold(&mut self);
}

pub(super) struct Driver<'a> {
    pub target: &'a mut dyn Target,
    /// With none, inputs are shrunk as text.
    pub description: Option<&'a Spec>,
    /// The real ones.
    pub limits: Limits,
    /// A time limit under which a hang shows.
    pub hang_limit: Duration,
    pub clock: &'a dyn Clock,
    pub events: &'a mut dyn EventSink,
}

/// One pass of the generator's shrinker.
struct Descent {
    /// Each input that was found to fail on the way down.
    steps: Vec<Counterexample>,
    result: Result<()>,
}

impl Driver<'_> {
    pub(super) fn shrink(mut self, found: Counterexample) -> Shrunk {
        let mut state = Shrunk { best: found, runs: 0, finished: true, stopped_by: None };
        let result = match state.best.judgement.verdict {
            Verdict::TimeLimit => self.shrink_time(&mut state),
            Verdict::MemoryLimit => self.shrink_memory(&mut state),
            _ => self.shrink_plain(&mut state),
        };
        Shrunk { finished: state.finished && result.is_ok(), stopped_by: result.err(), ..state }
    }

    fn shrink_plain(&mut self, state: &mut Shrunk) -> Result<()> {
        let descent = self.descend(&state.best.clone(), TIME, state);
        if !self.confirm_last(descent, state)? && self.target.is_warm() {
            self.target.go_cold();
            return self.shrink_plain(state);
        }
        Ok(())
    }

    fn shrink_memory(&mut self, state: &mut Shrunk) -> Result<()> {
        let memory = ByteSize::new((self.limits.memory.bytes() as f64 * MARGIN) as u64);
        self.target.go_cold();
        self.target.set_limits(Limits { memory, ..self.limits });
        let descent = self.descend(&state.best.clone(), TIME, state);
        self.target.set_limits(self.limits);
        self.confirm_last(descent, state).map(drop)
    }

    /// First supposes a hang. If the program is only slow, just the early steps of that descent stay
    /// past the real limit, and the rest of the way takes runs of full length.
    fn shrink_time(&mut self, state: &mut Shrunk) -> Result<()> {
        let (original, strict) = (state.best.clone(), self.limits.time.mul_f64(MARGIN));
        self.target.go_cold();
        self.target.set_limits(Limits { time: self.hang_limit.min(strict), ..self.limits });
        let Descent { mut steps, mut result } = self.descend(&original, TIME / 2, state);
        self.target.set_limits(Limits { time: strict, ..self.limits });
        let still_slow = if result.is_ok() { self.count_still_failing(&steps, state)? } else { 0 };
        let is_hang = still_slow == steps.len();
        steps.truncate(still_slow);
        if result.is_ok() && !is_hang {
            let rest = self.descend(steps.last().unwrap_or(&original), TIME_FOR_SLOW_RUNS, state);
            steps.extend(rest.steps);
            result = rest.result;
        }
        self.target.set_limits(self.limits);
        self.confirm_last(Descent { steps, result }, state).map(drop)
    }

    /// How many of the first steps to keep, so that the last of them fails under the present limits.
    /// Passing runs are the cheap ones, so this goes from the small end, in growing strides.
    fn count_still_failing(&mut self, steps: &[Counterexample], state: &mut Shrunk) -> Result<usize> {
        let (mut kept, mut stride) = (steps.len(), 0);
        while let Some(last) = steps[..kept].last() {
            state.runs += 1;
            let wanted = last.judgement.verdict;
            if self.target.try_input(last.data.input.clone(), wanted)?.1.verdict == wanted {
                break;
            }
            (kept, stride) = (kept.saturating_sub(stride.max(1)), stride + stride / 2 + 1);
        }
        Ok(kept)
    }

    /// Takes the last step as the best, if a cold run fails on it too. Returns false if it does not.
    fn confirm_last(&mut self, mut descent: Descent, state: &mut Shrunk) -> Result<bool> {
        let Some(last) = descent.steps.pop() else { return descent.result.map(|()| true) };
        let (data, judgement) = self.target.confirm(&last.data)?;
        let holds = judgement.fails_like(&state.best.judgement);
        if holds {
            state.best = Counterexample { data, judgement, ..last };
        }
        descent.result.map(|()| holds)
    }

    fn descend(&mut self, start: &Counterexample, time: Duration, state: &mut Shrunk) -> Descent {
        let text = match start.data.input.to_vec().context("read an input") {
            Ok(bytes) => String::from_utf8(bytes).unwrap_or_default(),
            Err(error) => return Descent { steps: Vec::new(), result: Err(error) },
        };
        let (description, started) = (self.description, self.clock.now());
        let (mut steps, mut result) = (Vec::new(), Ok(()));
        state.finished = true;
        let mut probe = |text: &str, summary: String| {
            if self.clock.since(started) > time {
                state.finished = false;
                return Probe::Stop;
            }
            match self.try_candidate(text.into(), &start.judgement, state) {
                Ok(Some((data, judgement))) => {
                    steps.push(Counterexample { data, judgement, summary, index: start.index });
                    Probe::Fails
                }
                Ok(None) => Probe::Passes,
                Err(error) => {
                    result = Err(error);
                    Probe::Stop
                }
            }
        };
        let smallest = match description.map(|description| (description, description.read(&text))) {
            Some((description, Ok(input))) => {
                description.shrink(&input, &mut |input| probe(input.text(), input.summary())).into_text()
            }
            Some((_, Err(_))) => text,
            None => gavel_generator::shrink_text(&text, &mut |text| probe(text, String::new())),
        };
        // The shrinker may have looked past its best, at inputs that fail but are no simpler.
        let is_smallest =
            |step: &Counterexample| step.data.input.to_vec().is_ok_and(|bytes| bytes == smallest.as_bytes());
        steps.truncate(steps.iter().rposition(is_smallest).map_or(0, |last| last + 1));
        Descent { steps, result }
    }

    /// The run on `input`, if that is valid and fails in the `wanted` way.
    fn try_candidate(
        &mut self,
        input: Blob,
        wanted: &Judgement,
        state: &mut Shrunk,
    ) -> Result<Option<(CaseData, Judgement)>> {
        if !self.target.is_valid(&input)? {
            return Ok(None);
        }
        state.runs += 1;
        let (data, judgement) = self.target.try_input(input, wanted.verdict)?;
        if !judgement.fails_like(wanted) {
            return Ok(None);
        }
        self.events.activity(Activity::Shrinking { size: ByteSize::new(data.input.len()), runs: state.runs });
        Ok(Some((data, Judgement { output: Blob::default(), whole_stderr: Blob::default(), ..judgement })))
    }
}
