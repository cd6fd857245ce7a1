//! Shrinking a find: the generator proposes simpler inputs, and this says which of them still fail.

use std::time::{Duration, Instant};

use gavel_generator::Probe as Reply;

use super::{Find, Probe, Search};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::base::units::ByteSize;
use crate::check::{Judgement, Trial, Validators, Verdict};
use crate::report::Reporter;
use crate::run::{Limits, interrupt};

const TIME: Duration = Duration::from_secs(20);
/// Each run that still times out takes seconds, so there is time for only a few.
const TIME_FOR_SLOW_RUNS: Duration = Duration::from_secs(6);

/// An input on which the reference needs longer is passed over.
const PATIENCE: Duration = Duration::from_secs(2);

/// A shrunk TLE or MLE has to pass the limit by this much, so that it reproduces.
const WELL_PAST: f64 = 1.25;

/// A hang shows just as well against this limit, and far sooner.
const HASTY: Duration = Duration::from_millis(60);

pub(in crate::commands) struct Shrunk {
    /// The best that has failed cold, which at worst is what was given.
    pub find: Find,
    pub runs: usize,
    pub finished: bool,
    /// Why the shrinking had to stop, if it had to.
    pub result: Result<()>,
}

impl Search<'_> {
    /// Whether there is a way to know that a changed input is still valid.
    pub(in crate::commands) fn can_shrink(&self) -> bool {
        self.jury.problem.spec.is_some() || !self.jury.problem.validators.is_empty()
    }

    pub(in crate::commands) fn shrink(&self, find: Find, reporter: &mut Reporter) -> Shrunk {
        let validators = self.jury.validators();
        let mut shrinker = Shrinker {
            search: self,
            probe: Probe::new(self),
            validators,
            reporter,
            best: find,
            runs: 0,
            finished: true,
        };
        let result = shrinker.run();
        Shrunk { find: shrinker.best, runs: shrinker.runs, finished: shrinker.finished && result.is_ok(), result }
    }
}

struct Shrinker<'a, 'r> {
    search: &'a Search<'a>,
    probe: Probe<'a>,
    validators: Validators,
    reporter: &'r mut Reporter,
    best: Find,
    runs: usize,
    finished: bool,
}

impl Shrinker<'_, '_> {
    fn run(&mut self) -> Result<()> {
        let limits = self.search.jury.limits_for(self.search.subject);
        match self.best.judgement.verdict {
            Verdict::TimeLimit => self.shrink_slow(limits),
            Verdict::MemoryLimit => {
                let roomy =
                    Limits { memory: ByteSize::new((limits.memory.bytes() as f64 * WELL_PAST) as u64), ..limits };
                self.search.distrust();
                self.probe.trial = Trial::with_limits(self.search.jury, self.search.subject, roomy);
                let (steps, result) = self.descend(TIME);
                self.probe.trial = Trial::new(self.search.jury, self.search.subject);
                self.settle(steps, result).map(drop)
            }
            _ => {
                let (steps, result) = self.descend(TIME);
                if !self.settle(steps, result)? && self.search.is_warm() {
                    self.search.distrust();
                    return self.run();
                }
                Ok(())
            }
        }
    }

    /// First supposes a hang. If it is mere slowness, only the early steps of that descent stay
    /// well past the limit, and the rest of the way has to be paid for in full.
    fn shrink_slow(&mut self, limits: Limits) -> Result<()> {
        let strict = limits.time.mul_f64(WELL_PAST);
        self.search.distrust();
        let hasty = if self.search.subject.language.as_deref() == Some("java") { HASTY * 4 } else { HASTY };
        self.probe.trial.set_time(hasty.min(strict));
        let (mut steps, mut result) = self.descend(TIME / 2);
        self.probe.trial.set_time(strict);
        if result.is_ok() && !steps.is_empty() && !self.fails_again(&steps[steps.len() - 1])? {
            // Passing runs are the cheap ones, so this goes from the small end.
            let mut kept = steps.len() - 1;
            let mut stride = 1;
            while kept > 0 && !self.fails_again(&steps[kept - 1])? {
                (kept, stride) = (kept.saturating_sub(stride), stride + stride / 2 + 1);
            }
            steps.truncate(kept);
            let unshrunk = self.best.clone();
            self.best = steps.last().unwrap_or(&unshrunk).clone();
            let (more, ending) = self.descend(TIME_FOR_SLOW_RUNS);
            (self.best, result) = (unshrunk, ending);
            steps.extend(more);
        } else if result.is_err() {
            steps.clear();
        }
        self.probe.trial.set_time(limits.time);
        self.settle(steps, result).map(drop)
    }

    fn fails_again(&mut self, find: &Find) -> Result<bool> {
        self.runs += 1;
        Ok(self.probe.trial.judge_once(&find.task)?.verdict == find.judgement.verdict)
    }

    /// Takes the last step as the best, if a cold run under the real limits fails on it too.
    fn settle(&mut self, mut steps: Vec<Find>, result: Result<()>) -> Result<bool> {
        let Some(mut last) = steps.pop() else { return result.map(|()| true) };
        // After Ctrl-C the best so far still gets its cold run; a second Ctrl-C ends that too.
        let confirmed = interrupt::with_one_more_chance(|| {
            // An answer that came in time once is waited for; one that was never needed is not.
            last.task = self.probe.task(last.task.input.clone(), last.task.answer.is_none().then_some(PATIENCE))?;
            self.probe.trial.judge(&last.task)
        })?;
        let holds = confirmed.verdict == self.best.judgement.verdict;
        if holds {
            self.best = Find { judgement: confirmed, ..last };
        }
        result.map(|()| holds)
    }

    /// Shrinks the best so far, and returns each input that was found to fail on the way down.
    fn descend(&mut self, time: Duration) -> (Vec<Find>, Result<()>) {
        let search = self.search;
        let text = match self.best.task.input.to_vec().or_fault("read an input") {
            Ok(bytes) => String::from_utf8(bytes).unwrap_or_default(),
            Err(error) => return (Vec::new(), Err(error)),
        };
        let (deadline, mut steps, mut result) = (Instant::now() + time, Vec::new(), Ok(()));
        self.finished = true;
        let mut reply = |text: &str, summary: String| {
            if Instant::now() > deadline {
                self.finished = false;
                return Reply::Stop;
            }
            match self.try_out(text.into(), summary) {
                Ok(Some(find)) => {
                    steps.push(find);
                    Reply::Fails
                }
                Ok(None) => Reply::Passes,
                Err(error) => {
                    result = Err(error);
                    Reply::Stop
                }
            }
        };
        let smallest = match search.jury.problem.spec.as_ref().map(|spec| (spec, spec.read(&text))) {
            Some((spec, Ok(input))) => {
                spec.shrink(&input, &mut |input| reply(input.text(), input.summary())).into_text()
            }
            Some((_, Err(_))) => text,
            None => gavel_generator::shrink_text(&text, &mut |text| reply(text, String::new())),
        };
        // The shrinker may have looked past its best, at inputs that fail but are no simpler.
        let is_smallest = |find: &Find| find.task.input.to_vec().is_ok_and(|bytes| bytes == smallest.as_bytes());
        steps.truncate(steps.iter().rposition(is_smallest).map_or(0, |last| last + 1));
        (steps, result)
    }

    fn try_out(&mut self, input: Blob, summary: String) -> Result<Option<Find>> {
        if self.validators.objection(&input)?.is_some() {
            return Ok(None);
        }
        self.runs += 1;
        let verdict = self.best.judgement.verdict;
        let task = match verdict {
            Verdict::WrongAnswer => self.probe.likely_task(input, PATIENCE)?,
            _ => self.probe.unanswered(input),
        };
        let judgement = self.probe.guess(&task)?;
        if judgement.verdict != verdict {
            return Ok(None);
        }
        self.reporter.progress(format!("shrinking: {} after {} runs", ByteSize::new(task.input.len()), self.runs));
        Ok(Some(Find {
            task,
            judgement: Judgement { output: Blob::default(), ..judgement },
            summary,
            index: self.best.index,
        }))
    }
}
