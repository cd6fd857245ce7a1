//! Which limits to shrink under, for how long, and which result to believe.

use std::time::Duration;

use gavel_generator::Spec;

use super::Shrunk;
use super::descent::{Descender, Descent, Subject};
use crate::base::blob::Blob;
use crate::base::clock::Clock;
use crate::base::error::{Result, ResultExt};
use crate::base::units::ByteSize;
use crate::model::event::EventSink;
use crate::model::{CaseData, Judgement, Verdict};
use crate::sandbox::Limits;
use crate::search::Counterexample;

/// Each run that still times out takes seconds, so there is time for only a few.
const TIME_FOR_SLOW_RUNS: Duration = Duration::from_secs(4);

/// A shrunk TLE or MLE has to pass the limit by this factor, so that it reproduces.
const MARGIN: f64 = 1.25;

/// There is none where the input turns out not to be valid.
pub(super) type Run = Option<(CaseData, Judgement)>;

/// The program whose input is being shrunk.
pub(super) trait Target: Send {
    /// Whether the validators accept `input`.
    fn is_valid(&mut self, input: &Blob) -> Result<bool>;
    /// For the runs from now on.
    fn set_limits(&mut self, limits: Limits);
    /// A quick run, which may be warm. The answer is asked for only if `wanted` depends on it.
    fn try_input(&mut self, input: Blob, wanted: Verdict) -> Result<Run>;
    /// A cold run, against a cold answer.
    fn confirm(&mut self, data: &CaseData) -> Result<Run>;
    fn is_warm(&self) -> bool;
    fn go_cold(&mut self);
}

pub(super) struct Driver<'a, T> {
    /// One for each thread, and at least one.
    pub targets: &'a mut [T],
    /// For one descent.
    pub time: Duration,
    /// With none, inputs are shrunk as text.
    pub description: Option<&'a Spec>,
    /// The real ones.
    pub limits: Limits,
    /// A time limit under which a hang shows.
    pub hang_limit: Duration,
    pub clock: &'a dyn Clock,
    pub events: &'a mut dyn EventSink,
}

impl<T: Target> Driver<'_, T> {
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
        let descent = self.descend(&state.best.clone(), self.time, state);
        if !self.confirm_last(descent, state)? && self.targets[0].is_warm() {
            self.targets.iter_mut().for_each(T::go_cold);
            return self.shrink_plain(state);
        }
        Ok(())
    }

    fn shrink_memory(&mut self, state: &mut Shrunk) -> Result<()> {
        let memory = ByteSize::new((self.limits.memory.bytes() as f64 * MARGIN) as u64);
        self.targets.iter_mut().for_each(T::go_cold);
        self.set_limits(Limits { memory, ..self.limits });
        let descent = self.descend(&state.best.clone(), self.time, state);
        self.set_limits(self.limits);
        self.confirm_last(descent, state).map(drop)
    }

    /// First supposes a hang. If the program is only slow, just the early steps of that descent stay
    /// past the real limit, and the rest of the way takes runs of full length.
    fn shrink_time(&mut self, state: &mut Shrunk) -> Result<()> {
        let (original, strict) = (state.best.clone(), self.limits.time.mul_f64(MARGIN));
        self.targets.iter_mut().for_each(T::go_cold);
        self.set_limits(Limits { time: self.hang_limit.min(strict), ..self.limits });
        let Descent { mut steps, mut result, .. } = self.descend(&original, self.time / 4, state);
        self.set_limits(Limits { time: strict, ..self.limits });
        let still_slow = if result.is_ok() { self.count_still_failing(&steps, state)? } else { 0 };
        let is_hang = still_slow == steps.len();
        steps.truncate(still_slow);
        if result.is_ok() && !is_hang {
            let rest = self.descend(steps.last().unwrap_or(&original), self.time.min(TIME_FOR_SLOW_RUNS), state);
            steps.extend(rest.steps);
            result = rest.result;
        }
        self.set_limits(self.limits);
        self.confirm_last(Descent { steps, ..Descent::nowhere(result) }, state).map(drop)
    }

    /// How many of the first steps to keep, so that the last of them fails under the present limits.
    /// Passing runs are the cheap ones, so this goes from the small end, in growing strides.
    fn count_still_failing(&mut self, steps: &[Counterexample], state: &mut Shrunk) -> Result<usize> {
        let (mut kept, mut stride) = (steps.len(), 0);
        while let Some(last) = steps[..kept].last() {
            state.runs += 1;
            let wanted = last.judgement.verdict;
            if self.targets[0].try_input(last.data.input.clone(), wanted)?.is_some_and(|(_, own)| own.verdict == wanted)
            {
                break;
            }
            (kept, stride) = (kept.saturating_sub(stride.max(1)), stride + stride / 2 + 1);
        }
        Ok(kept)
    }

    /// Takes the last step as the best, if a cold run fails on it too. Returns false if it does not.
    fn confirm_last(&mut self, mut descent: Descent, state: &mut Shrunk) -> Result<bool> {
        let Some(last) = descent.steps.pop() else { return descent.result.map(|()| true) };
        let run = self.targets[0].confirm(&last.data)?.filter(|(_, own)| own.fails_like(&state.best.judgement));
        let holds = run.is_some();
        if let Some((data, judgement)) = run {
            state.best = Counterexample { data, judgement, ..last };
        }
        descent.result.map(|()| holds)
    }

    fn set_limits(&mut self, limits: Limits) {
        self.targets.iter_mut().for_each(|target| target.set_limits(limits));
    }

    fn descend(&mut self, start: &Counterexample, time: Duration, state: &mut Shrunk) -> Descent {
        let text = match start.data.input.to_vec().context("read an input") {
            Ok(bytes) => String::from_utf8(bytes).unwrap_or_default(),
            Err(error) => return Descent::nowhere(Err(error)),
        };
        let subject = match self.description.map(|description| (description, description.read(&text))) {
            Some((description, Ok(input))) => Subject::Described(description, input),
            Some((_, Err(_))) => return Descent::nowhere(Ok(())),
            None => Subject::Text(text),
        };
        let deadline = self.clock.now() + time;
        let descent = Descender::new(subject, start, (self.clock, deadline), self.events).descend(self.targets);
        (state.runs, state.finished) = (state.runs + descent.runs, descent.finished);
        descent
    }
}
