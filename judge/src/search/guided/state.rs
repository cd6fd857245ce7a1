//! What the threads of a guided search share: which job is next, and what has come of the others.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gavel_generator::Scale;

use super::backlog::Backlog;
use super::findings::Findings;
use super::schedule::{Schedule, Work};
use super::worker::Report;
use crate::base::error::{Error, Result};
use crate::search::attempt::Attempt;
use crate::search::oracles::{self, Oracle, Prepared};
use crate::search::stream::Stock;
use crate::search::techniques::Technique;
use crate::search::trace::{Coverage, News};
use crate::search::{Counterexample, FreshInput, OtherBuilds, Passed, SearchStats};

/// The least time that a hurried run gets.
const HURRIED_LIMIT: Duration = Duration::from_millis(450);

pub(super) struct State<'a> {
    pub stats: &'a mut SearchStats,
    pub stock: &'a Stock<'a>,
    pub builds: Option<&'a OtherBuilds<'a>>,
    pub schedule: Schedule,
    pub findings: Findings,
    /// The submission's, and the reference's.
    pub coverage: [Coverage; 2],
    /// By the oracle's name.
    pub backlogs: HashMap<&'static str, Backlog>,
    pub has_started: bool,
    pub error: Option<Error>,
    /// The submission's real one.
    pub time_limit: Duration,
    /// The inputs that were too slow for a hurried run, each with the technique that made it.
    pub postponed: Vec<(&'static Technique, FreshInput)>,
}

pub(super) struct Job {
    /// Whose time it takes. There is none for one that comes after the search's time.
    work: Option<Work>,
    started: Instant,
    pub task: Task,
    /// Below the real one, the run is hurried.
    pub time_limit: Duration,
}

pub(super) enum Task {
    Make(&'static Technique),
    Retry(&'static Technique, FreshInput),
    Recheck(&'static Oracle, Passed),
}

impl State<'_> {
    /// There is none once the search is over.
    pub(super) fn next_job(&mut self, now: Instant) -> Option<Job> {
        if self.error.is_some() {
            return None;
        }
        if std::mem::replace(&mut self.has_started, true) && now >= self.findings.deadline {
            // No pass is claimed while a run that was cut short has not been finished.
            let (technique, fresh) = self.postponed.pop().filter(|_| self.findings.is_empty())?;
            let task = Task::Retry(technique, fresh);
            return Some(Job { work: None, started: now, task, time_limit: self.time_limit });
        }
        let Self { stock, builds, backlogs, findings, schedule, .. } = self;
        let is_open = |work| match work {
            Work::Make(technique) => {
                (technique.scale != Scale::Full || findings.is_empty()) && (technique.is_open)(stock)
            }
            Work::Recheck(oracle) => {
                builds.is_some_and(|builds| builds.if_ready(oracle).flatten().is_some())
                    && backlogs.get(oracle.name).is_some_and(|backlog| !backlog.is_empty())
            }
        };
        let work = schedule.start(now, is_open)?;
        let task = match (work, self.postponed.pop_if(|_| work.is_large() && !self.findings.has_timeout())) {
            (_, Some((technique, fresh))) => Task::Retry(technique, fresh),
            (Work::Make(technique), None) => Task::Make(technique),
            (Work::Recheck(oracle), None) => {
                Task::Recheck(oracle, self.backlogs.get_mut(oracle.name)?.take(oracle.long_every)?)
            }
        };
        Some(Job { work: Some(work), started: now, task, time_limit: self.time_limit_for(work) })
    }

    /// A small input that is slow waits its turn among the large ones. Once a time-out is known, none is waited for.
    fn time_limit_for(&self, work: Work) -> Duration {
        let has_room = self.postponed.is_empty() || !self.findings.is_empty();
        let can_postpone = !work.is_large() && self.stock.description.is_some() && has_room;
        let hurried = |quickest: Duration| HURRIED_LIMIT.max(quickest * 3).min(self.time_limit);
        match self.stock.corpus().quickest() {
            _ if matches!(work, Work::Recheck(_)) => self.time_limit,
            quickest if self.findings.has_timeout() => hurried(quickest.unwrap_or_default()),
            Some(quickest) if can_postpone => hurried(quickest),
            _ => self.time_limit,
        }
    }

    pub(super) fn finish(&mut self, job: &Job, report: Result<Report>, now: Instant) {
        let had_input = !matches!(report, Ok(Report::NoInput | Report::Invalid));
        job.work.into_iter().for_each(|work| self.schedule.finish(work, job.started, now, had_input));
        if let Err(error) = report.and_then(|report| self.take(job, report, now)) {
            self.error.get_or_insert(error);
        }
    }

    fn take(&mut self, job: &Job, report: Report, now: Instant) -> Result<()> {
        match report {
            Report::NoInput => {}
            Report::Invalid => self.stats.invalid += 1,
            Report::Rechecked(failure) => failure.into_iter().for_each(|failure| self.add_finding(*failure, now)),
            Report::Tried(technique, attempt, _) if job.time_limit < self.time_limit && attempt.has_timed_out() => {
                self.postponed.push((technique, attempt.fresh));
            }
            Report::Tried(technique, attempt, traces) => {
                self.stats.add(&attempt)?;
                if let Some(mut failure) = attempt.failure {
                    failure.found_by = Some(technique.name);
                    self.findings.add(failure, now);
                } else if attempt.has_run {
                    let mut news = News::default();
                    self.coverage.iter_mut().zip(traces).for_each(|(coverage, trace)| coverage.add(&trace, &mut news));
                    let is_novel = self.stock.corpus().add(&attempt, news.is_any.then_some(news.pairs));
                    self.builds.inspect(|builds| self.show_to_oracles(builds, &attempt, is_novel));
                }
            }
        }
        Ok(())
    }

    /// A question ends no search.
    pub(super) fn add_finding(&mut self, found: Counterexample, now: Instant) {
        if found.is_question { self.stats.add_undecided(&found) } else { self.findings.add(found, now) }
    }

    fn show_to_oracles(&mut self, builds: &OtherBuilds<'_>, attempt: &Attempt, is_novel: bool) {
        if !attempt.is_judged {
            builds.note_unjudged();
        }
        for oracle in oracles::ALL.iter().filter(|oracle| oracle.is_for(attempt.is_judged)) {
            let wants =
                |own: &Prepared| own.rule.as_ref().is_none_or(|rule| rule.wants(&attempt.fresh, &attempt.output));
            if builds.if_ready(oracle).is_none_or(|prepared| prepared.is_some_and(wants)) {
                self.backlogs.entry(oracle.name).or_default().add(&attempt.passed(), is_novel);
            }
        }
    }
}
