//! The inputs that every edit is tried on, and how the program itself does on each.

use std::time::Duration;

use super::stored::StoredCase;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::explain::edit::{Counts, Hints, propose};
use crate::explain::mutants::{Behaviour, MutantRunner, Subject};
use crate::model::{Case, CaseData, Verdict};
use crate::operations::stress::FailureReport;
use crate::search::techniques::{MEDIUM, NEAR, SMALL, TINY};
use crate::search::{Counterexample, InputSource, Mix, Probe, ProbeMaker, Search, Tester};

const SIZE: usize = 150;
const MIX: &Mix = &[(8, &SMALL), (1, &MEDIUM), (6, &NEAR), (3, &TINY)];
const TIME_TO_FILL: Duration = Duration::from_millis(350);
/// Larger stored cases wait for the edit that passes the pool.
const LARGEST_STORED: u64 = 16 * 1024;
const MOST_STORED: usize = 60;
/// On how many of the probes that a build with edits fails the program itself is run, to see that it fails too.
const WITNESSES: usize = 4;
/// The seed of the pool, which is the same each time so that the same edit is found.
const SEED: u64 = 1;

/// Where inputs and their answers come from.
pub(super) struct Inputs<'a> {
    pub search: &'a Search<'a>,
    /// There is none without a reference.
    pub source: Option<&'a InputSource>,
    pub stored: &'a [StoredCase],
}

#[derive(Clone)]
pub(super) struct Pool {
    /// The first is one that the program fails on: as a rule, the counterexample.
    pub probes: Vec<Probe>,
    /// How the program does on each, once it has been [calibrated](Pool::calibrate).
    pub original: Vec<Behaviour>,
}

impl Pool {
    /// Fills a pool, and meanwhile finds which lines run on the counterexample.
    pub(super) fn with_counts(
        inputs: &Inputs<'_>,
        subject: &Subject<'_>,
        failure: &FailureReport,
    ) -> Result<(Pool, Option<Counts>)> {
        let found = &failure.counterexample;
        std::thread::scope(|scope| {
            let counts = scope.spawn(|| match found.judgement.verdict {
                Verdict::TimeLimit => Ok(None),
                _ if has_few_edits(subject) => Ok(None),
                _ => lines_run(subject, &found.data),
            });
            let pool = Pool::around(inputs, &found.data, &failure.when.failing)?;
            Ok((pool, counts.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?))
        })
    }

    /// `failing` are other inputs that the program is known to fail on.
    fn around(inputs: &Inputs<'_>, counterexample: &CaseData, failing: &[Blob]) -> Result<Pool> {
        let (problem, clock) = (inputs.search.tools.problem, &inputs.search.tools.context.clock);
        let mut probes = vec![Probe::untimed(counterexample.clone())];
        let is_small = |case: &&Case| case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_STORED);
        let chosen = inputs.stored.iter().filter(|stored| stored.is_chosen).map(|stored| &stored.case);
        for case in chosen.filter(is_small).take(MOST_STORED) {
            let (data, _) = problem.load_case(case)?;
            probes.extend((!data.input.is_same_as(&counterexample.input)).then(|| Probe::untimed(data)));
        }
        if let Some(source) = inputs.source {
            let mut maker = ProbeMaker::new(inputs.search, source, SEED);
            // The first answer also pays for starting the reference.
            maker.answer(counterexample.input.clone())?;
            if let Some(answered) = maker.answer(counterexample.input.clone())? {
                probes[0].time = answered.time;
                probes[0].data.answer = counterexample.answer.clone().or(answered.data.answer);
            }
            let stored = probes.len();
            for input in failing {
                probes.extend(maker.answer(input.clone())?);
            }
            maker.mark(probes[..1].iter().chain(&probes[stored..]));
            let (started, wanted) = (clock.now(), probes.len() + SIZE);
            for _ in (0..4 * SIZE).take_while(|_| clock.since(started) < TIME_TO_FILL) {
                probes.extend(maker.next(MIX)?);
                if probes.len() == wanted {
                    break;
                }
            }
        }
        Ok(Pool { probes, original: Vec::new() })
    }

    /// Runs the program on each probe, built as its mutants are. Returns whether it fails as it really does. If not,
    /// that build cannot stand in for the real one.
    ///
    /// What a program does with memory that it has not set depends on the build, so the failure may show on another
    /// probe than the counterexample. That one then comes first.
    pub(super) fn calibrate(
        &mut self,
        runner: &mut MutantRunner<'_>,
        verdict: Verdict,
        limit: Duration,
    ) -> Result<bool> {
        // The first run also pays for starting the server.
        let quickest = self.probes.iter().skip(1).min_by_key(|probe| probe.data.input.len());
        quickest.map(|probe| runner.run_for(None, probe, limit / 10)).transpose()?;

        let (mut kept, mut original, mut spent) = (Vec::new(), Vec::new(), Duration::ZERO);
        for (place, probe) in self.probes.iter().enumerate() {
            let is_timed = place > 0 || verdict == Verdict::TimeLimit;
            let time = if is_timed { (probe.time * 8).max(Duration::from_millis(40)).min(limit) } else { limit * 2 };
            let (behaviour, took) = runner.run_for(None, probe, time)?;
            let hangs = matches!(behaviour, Behaviour::Hangs);
            // A program that is wrong may be slow besides, and no edit need mend that.
            if !hangs || verdict != Verdict::WrongAnswer {
                let time = if hangs { probe.time } else { took.max(probe.time.min(took * 4)) };
                kept.push(Probe { time, ..probe.clone() });
                original.push(behaviour);
            }
            spent += if place == 0 { Duration::ZERO } else { took };
            if spent > TIME_TO_FILL * 2 {
                break;
            }
        }
        let is_same_failure = |behaviour: &Behaviour| match behaviour {
            Behaviour::Passes => false,
            Behaviour::Wrong(_) => verdict != Verdict::TimeLimit,
            Behaviour::Crashes | Behaviour::Hangs => verdict != Verdict::WrongAnswer,
        };
        let Some(first) = original.iter().position(is_same_failure) else { return Ok(false) };
        kept.swap(0, first);
        original.swap(0, first);
        (self.probes, self.original) = (kept, original);
        Ok(true)
    }

    /// Whether the build that it was calibrated with behaves as the program does. With `has_checks`, it may crash more.
    pub(super) fn is_faithful(&self, search: &Search<'_>, found: &Counterexample, has_checks: bool) -> Result<bool> {
        let prints_otherwise = matches!(&self.original[0], Behaviour::Wrong(output)
            if found.judgement.verdict != Verdict::WrongAnswer || !output.is_same_as(&found.judgement.output));
        if prints_otherwise || !self.probes[0].data.input.is_same_as(&found.data.input) {
            return Ok(false);
        }
        let should_fail = |own: &Behaviour| own.is_wrong() && !(has_checks && matches!(own, Behaviour::Crashes));
        let witnesses = self.probes.iter().zip(&self.original).skip(1).filter(|(_, own)| should_fail(own));
        let mut tester = Tester::new(search);
        for (probe, _) in witnesses.take(WITNESSES) {
            if tester.judge_quickly(&probe.data)?.verdict.is_accepted() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn has(&self, data: &CaseData) -> bool {
        self.probes.iter().any(|probe| probe.data.input.is_same_as(&data.input))
    }

    /// The places of the probes after the first: those that fail and those that pass in turns, each the quickest first.
    pub(super) fn order(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (1..self.probes.len()).collect();
        let typical = self.typical_time();
        places.sort_by_key(|&place| self.probes[place].time.as_micros() / (typical.as_micros() * 4 + 1));
        let mut turns = [0, 0];
        let mut turn = |place: &usize| {
            let turns = &mut turns[usize::from(self.original[*place].passes())];
            *turns += 1;
            (self.probes[*place].time > typical * 20, *turns)
        };
        places.sort_by_cached_key(&mut turn);
        places
    }

    pub(super) fn typical_time(&self) -> Duration {
        let mut times: Vec<Duration> = self.probes.iter().map(|probe| probe.time).collect();
        times.sort_unstable();
        times[(times.len() - 1) / 2]
    }

    pub(super) fn failing(&self) -> impl Iterator<Item = &Probe> {
        self.probes.iter().zip(&self.original).filter(|(_, original)| !original.passes()).map(|(probe, _)| probe)
    }
}

fn has_few_edits(subject: &Subject<'_>) -> bool {
    let most = subject.tree.syntax.pace.uncounted;
    most > 0 && propose(&subject.tree, &Hints::default()).len() <= most
}

/// Which lines run on an input, if that can be told quickly.
pub(super) fn lines_run(subject: &Subject<'_>, data: &CaseData) -> Result<Option<Counts>> {
    let counted = subject.count(data, Duration::from_millis(700))?;
    Ok(counted.and_then(|(counts, is_whole)| is_whole.then_some(counts)))
}
