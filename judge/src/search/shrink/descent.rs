//! One pass of the generator's shrinker, on all cores, with the result that it has on one.
//!
//! Each thread runs the whole shrinker, and all share what each candidate showed. A thread that comes to a
//! candidate which another is running guesses that it passes, as most do, and goes on to the next. After a wrong
//! guess it starts again, which takes no runs until it is back at the front.

use std::collections::HashMap;
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use gavel_generator::{Input, Probe, Spec};

use super::driver::Target;
use crate::base::blob::{Blob, Digest};
use crate::base::clock::Clock;
use crate::base::error::{Error, Result};
use crate::base::parallel::lock;
use crate::base::units::ByteSize;
use crate::model::event::{Activity, EventSink};
use crate::model::{CaseData, Judgement};
use crate::search::Counterexample;

/// Where a pass has led.
pub(super) struct Descent {
    /// Each input that was found to fail on the way down.
    pub steps: Vec<Counterexample>,
    /// Those on the way, without any that a guess led to.
    pub runs: usize,
    /// False if time ran out first.
    pub finished: bool,
    pub result: Result<()>,
}

/// What is shrunk: values where there is a description, and else text.
pub(super) enum Subject<'a> {
    Described(&'a Spec, Input),
    Text(String),
}

#[derive(Clone)]
enum Trial {
    Running,
    Invalid,
    Passes,
    Fails(Box<(CaseData, Judgement)>),
    Broke(Error),
}

pub(super) struct Descender<'a> {
    subject: Subject<'a>,
    start: &'a Counterexample,
    clock: &'a dyn Clock,
    deadline: Instant,
    events: Mutex<&'a mut dyn EventSink>,
    trials: Mutex<HashMap<Digest, Trial>>,
    trial_ended: Condvar,
    descent: OnceLock<Descent>,
}

impl Descent {
    pub(super) fn nowhere(result: Result<()>) -> Self {
        Self { steps: Vec::new(), runs: 0, finished: true, result }
    }
}

impl<'a> Descender<'a> {
    pub(super) fn new(
        subject: Subject<'a>,
        start: &'a Counterexample,
        (clock, deadline): (&'a dyn Clock, Instant),
        events: &'a mut dyn EventSink,
    ) -> Self {
        let (trials, trial_ended, descent) = Default::default();
        Self { subject, start, clock, deadline, events: Mutex::new(events), trials, trial_ended, descent }
    }

    /// Each target gets a thread.
    pub(super) fn descend(self, targets: &mut [impl Target]) -> Descent {
        let this = &self;
        std::thread::scope(|scope| {
            for target in targets {
                scope.spawn(move || {
                    while this.descent.get().is_none() {
                        this.follow(target).map(|descent| this.descent.set(descent));
                    }
                });
            }
        });
        self.descent.into_inner().unwrap_or(Descent::nowhere(Ok(())))
    }

    /// Runs the shrinker once. There is no result if a guess was wrong, or another thread was sooner.
    fn follow(&self, target: &mut dyn Target) -> Option<Descent> {
        let (mut descent, mut guesses, mut is_lost) = (Descent::nowhere(Ok(())), Vec::new(), false);
        let mut probe = |text: &str, summary: String| {
            let digest = blake3::hash(text.as_bytes());
            is_lost = self.descent.get().is_some() || !settle(&lock(&self.trials), &mut guesses, &mut descent.runs);
            match if is_lost { None } else { self.trial(digest, text, target) } {
                None => descent.finished = false,
                Some(Trial::Broke(error)) => descent.result = Err(error),
                Some(Trial::Fails(run)) => {
                    let (data, judgement) = *run;
                    descent.steps.push(Counterexample { data, judgement, summary, finding: None, ..*self.start });
                    descent.runs += 1;
                    return Probe::Fails;
                }
                Some(Trial::Running | Trial::Invalid | Trial::Passes) => {
                    guesses.push(digest);
                    return Probe::Passes;
                }
            }
            Probe::Stop
        };
        let smallest = match &self.subject {
            Subject::Described(description, input) => {
                description.shrink(input, &mut |input| probe(input.text(), input.summary())).into_text()
            }
            Subject::Text(text) => gavel_generator::shrink_text(text, &mut |text| probe(text, String::new())),
        };
        let is_open = |trials: &mut HashMap<Digest, Trial>| {
            is_lost = is_lost || !settle(trials, &mut guesses, &mut descent.runs);
            !is_lost && !guesses.is_empty()
        };
        drop(self.trial_ended.wait_while(lock(&self.trials), is_open).unwrap_or_else(PoisonError::into_inner));
        // The shrinker may have looked past its best, at inputs that fail but are no simpler.
        let smallest = Blob::from(smallest.as_str());
        let last = descent.steps.iter().rposition(|step| step.data.input.is_same_as(&smallest));
        descent.steps.truncate(last.map_or(0, |last| last + 1));
        (!is_lost).then_some(descent)
    }

    /// What a candidate showed. It is run now if no thread has begun to, unless time is up.
    fn trial(&self, digest: Digest, text: &str, target: &mut dyn Target) -> Option<Trial> {
        let mut trials = lock(&self.trials);
        if trials.contains_key(&digest) || self.clock.now() > self.deadline {
            return trials.get(&digest).cloned();
        }
        trials.insert(digest, Trial::Running);
        let runs = trials.len();
        drop(trials);
        let trial = self.run(text.into(), target).unwrap_or_else(Trial::Broke);
        if let Trial::Fails(_) = trial {
            lock(&self.events).activity(Activity::Shrinking { size: ByteSize::new(text.len() as u64), runs });
        }
        lock(&self.trials).insert(digest, trial.clone());
        self.trial_ended.notify_all();
        Some(trial)
    }

    fn run(&self, input: Blob, target: &mut dyn Target) -> Result<Trial> {
        if !target.is_valid(&input)? {
            return Ok(Trial::Invalid);
        }
        let run = target.try_input(input, self.start.judgement.verdict)?;
        let Some((data, judgement)) = run.filter(|(_, own)| own.fails_like(&self.start.judgement)) else {
            return Ok(Trial::Passes);
        };
        Ok(Trial::Fails(Box::new((
            data,
            Judgement { output: Blob::default(), whole_stderr: Blob::default(), ..judgement },
        ))))
    }
}

/// Drops the guesses that have proved right, and counts their runs. Returns false if one has proved wrong.
fn settle(trials: &HashMap<Digest, Trial>, guesses: &mut Vec<Digest>, runs: &mut usize) -> bool {
    guesses.retain(|digest| {
        *runs += usize::from(matches!(trials[digest], Trial::Passes));
        !matches!(trials[digest], Trial::Passes | Trial::Invalid)
    });
    guesses.iter().all(|digest| matches!(trials[digest], Trial::Running))
}
