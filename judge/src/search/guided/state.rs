//! What the threads of a guided search share: which job is next, and what has come of the others.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use gavel_generator::Scale;

use super::corpus::{Corpus, Parent};
use super::findings::Findings;
use super::schedule::{Schedule, is_large};
use super::trace::{Coverage, News};
use super::worker::Report;
use crate::base::error::{Error, Result};
use crate::model::Technique;
use crate::search::{FreshInput, SearchStats};

/// The least time that a hurried run gets.
const HURRIED_LIMIT: Duration = Duration::from_millis(450);

pub(super) struct State<'a> {
    pub stats: &'a mut SearchStats,
    pub schedule: Schedule,
    pub corpus: Corpus,
    pub findings: Findings,
    /// The submission's, and the reference's.
    pub coverage: [Coverage; 2],
    pub supplies: Supplies,
    /// For each technique, the next index or the number of the next mutant.
    pub counters: BTreeMap<Technique, u64>,
    pub error: Option<Error>,
    /// The submission's real one.
    pub time_limit: Duration,
    /// The inputs that were too slow for a hurried run, each with the technique that made it.
    pub postponed: Vec<(Technique, FreshInput)>,
}

/// What there is to make inputs and to observe runs with.
#[derive(Clone, Copy)]
pub(super) struct Supplies {
    /// With none, there are only the seed's cases, whose sizes are not known beforehand.
    pub has_description: bool,
    pub has_trusted: bool,
    pub has_tiny: bool,
    pub has_traces: bool,
    pub has_checked: bool,
}

pub(super) struct Job {
    pub technique: Technique,
    pub started: Instant,
    pub task: Task,
    /// Below the real one, the run is hurried.
    pub time_limit: Duration,
    /// False for one that comes after the search's time.
    is_scheduled: bool,
}

pub(super) enum Task {
    Case(u64),
    NextTiny,
    Mutate { parent: Parent, number: u64 },
    Check(FreshInput),
    Retry(Technique, FreshInput),
    Nothing,
}

impl State<'_> {
    /// There is none once the search is over.
    pub(super) fn next_job(&mut self, now: Instant) -> Option<Job> {
        let is_first = self.counters.is_empty();
        if self.error.is_some() {
            return None;
        }
        if now >= self.findings.deadline && !is_first {
            // No pass is claimed while a run that was cut short has not been finished.
            let (technique, fresh) = self.postponed.pop().filter(|_| self.findings.is_empty())?;
            let task = Task::Retry(technique, fresh);
            return Some(Job { technique, started: now, task, time_limit: self.time_limit, is_scheduled: false });
        }
        let Self { supplies, corpus, findings, schedule, .. } = self;
        let is_open = |technique| match technique {
            Technique::FullSize | Technique::Enlarged | Technique::Climbing if !findings.is_empty() => false,
            Technique::Small => true,
            Technique::Checked => supplies.has_checked && corpus.has_unchecked(),
            _ if !supplies.has_description => false,
            Technique::Medium | Technique::FullSize => true,
            Technique::Trusted => supplies.has_trusted,
            Technique::Tiny => supplies.has_tiny,
            Technique::Constants | Technique::Derived | Technique::Answers | Technique::Enlarged => {
                corpus.has_parents()
            }
            Technique::Coverage => supplies.has_traces && corpus.has_parents(),
            Technique::Climbing => corpus.slowest().is_some(),
        };
        let technique = schedule.start(now, is_open)?;
        let retry = self.postponed.pop_if(|_| is_large(technique) && !self.findings.has_timeout());
        let task = retry.map_or_else(|| self.task(technique), |(maker, fresh)| Task::Retry(maker, fresh));
        Some(Job { technique, started: now, task, time_limit: self.time_limit_for(technique), is_scheduled: true })
    }

    /// A small input that is slow waits its turn among the large ones. Once a time-out is known, none is waited for.
    fn time_limit_for(&self, technique: Technique) -> Duration {
        let has_room = self.postponed.is_empty() || !self.findings.is_empty();
        let can_postpone = !is_large(technique) && self.supplies.has_description && has_room;
        let hurried = |quickest: Duration| HURRIED_LIMIT.max(quickest * 3).min(self.time_limit);
        match self.corpus.quickest() {
            _ if technique == Technique::Checked => self.time_limit,
            quickest if self.findings.has_timeout() => hurried(quickest.unwrap_or_default()),
            Some(quickest) if can_postpone => hurried(quickest),
            _ => self.time_limit,
        }
    }

    fn task(&mut self, technique: Technique) -> Task {
        let scale = match technique {
            _ if !self.supplies.has_description => None,
            Technique::Small => Some(Scale::Small),
            Technique::Medium => Some(Scale::Medium),
            Technique::FullSize => Some(Scale::Full),
            _ => None,
        };
        let counter = self.counters.entry(technique).or_default();
        let number =
            (*counter..).find(|&index| scale.is_none_or(|scale| Scale::of(index) == scale)).unwrap_or_default();
        *counter = number + 1;
        let parent = match technique {
            Technique::Small | Technique::Medium | Technique::FullSize | Technique::Trusted => {
                return Task::Case(number);
            }
            Technique::Tiny => return Task::NextTiny,
            Technique::Checked => return self.corpus.take_unchecked().map_or(Task::Nothing, Task::Check),
            Technique::Constants | Technique::Derived | Technique::Enlarged => self.corpus.novel(30),
            Technique::Answers => self.corpus.by_answer(),
            Technique::Coverage => self.corpus.novel(75),
            Technique::Climbing => self.corpus.slow(),
        };
        parent.map_or(Task::Nothing, |parent| Task::Mutate { parent, number })
    }

    pub(super) fn finish(&mut self, job: &Job, report: Result<Report>, now: Instant) {
        let had_input = !matches!(report, Ok(Report::NoInput | Report::Invalid));
        if job.is_scheduled {
            self.schedule.finish(job.technique, job.started, now, had_input);
        }
        if let Err(error) = report.and_then(|report| self.take(job, report, now)) {
            self.error.get_or_insert(error);
        }
    }

    fn take(&mut self, job: &Job, report: Report, now: Instant) -> Result<()> {
        let failure = match report {
            Report::NoInput => None,
            Report::NoMoreTiny => {
                self.supplies.has_tiny = false;
                None
            }
            Report::Invalid => {
                self.stats.invalid += 1;
                None
            }
            Report::Checked(failure) => failure.map(|failure| *failure),
            Report::Tried(attempt, _) if job.time_limit < self.time_limit && attempt.has_timed_out() => {
                self.postponed.push((job.technique, attempt.fresh));
                None
            }
            Report::Tried(attempt, traces) => {
                self.stats.add(&attempt)?;
                if attempt.has_run && attempt.failure.is_none() {
                    let mut news = News::default();
                    self.coverage.iter_mut().zip(traces).for_each(|(coverage, trace)| coverage.add(&trace, &mut news));
                    self.corpus.add(&attempt, news);
                }
                attempt.failure
            }
        };
        if let Some(mut failure) = failure {
            failure.technique = Some(if let Task::Retry(maker, _) = job.task { maker } else { job.technique });
            self.findings.add(failure, now);
        }
        Ok(())
    }
}
