//! Trying to show that an edit is wrong. It is built as the real program is, and meets the whole search.

use std::time::{Duration, Instant};

use super::pool::{Inputs, Pool};
use super::stored;
use crate::base::error::Result;
use crate::base::parallel;
use crate::build::{Build, Profile, Program};
use crate::check::CaseRunner;
use crate::explain::mutants::Subject;
use crate::model::event::Event;
use crate::model::{CaseData, Verdict};
use crate::search::techniques::{MEDIUM, NEAR, SMALL};
use crate::search::{Counterexample, FreshInput, Goal, InputSource, Mix, ProbeMaker, Search, SearchStats, Tester};

const MIX: &Mix = &[(16, &NEAR), (7, &SMALL), (1, &MEDIUM)];
/// After so many draws in a row that give no new input, there are taken to be none.
const MOST_REPEATS: usize = 50;

/// An attack gets a second turn, of twice the time, unless an edit has passed so many fresh inputs and so many of full size.
const ENOUGH: (u64, u64) = (300, 5);
const LONGEST_TURN: Duration = Duration::from_secs(4);
/// An edit that has passed fewer is not offered. It gets further turns for as long as the search has time.
const FEWEST: u64 = 100;

pub(super) enum Outcome {
    Survives(Tally),
    /// Nothing refutes it, but the programs are so slow that few inputs could be run.
    HardlyTried,
    /// It fails on this input.
    Refuted(CaseData),
    DoesNotCompile,
}

#[derive(Default)]
pub(super) struct Tally {
    pub passed: u64,
    /// The runs on fresh inputs, in which one that is drawn again counts again.
    pub runs: u64,
    pub full_size: u64,
    /// Whether the reference is too slow for some inputs, or not trusted with them.
    pub lacks_answers: bool,
    pub still: Option<(Verdict, String)>,
}

pub(super) struct Attack<'a> {
    pub inputs: &'a Inputs<'a>,
    pub pool: &'a Pool,
    pub counterexample: &'a Counterexample,
    /// For the search for fresh failures.
    pub time: Duration,
    pub seed: u64,
    /// That of the search for an edit.
    pub deadline: Instant,
}

impl Attack<'_> {
    pub(super) fn on(&self, subject: &Subject<'_>, text: &str) -> Result<Outcome> {
        let needs_checks = subject.needs_checks(self.counterexample.judgement.verdict);
        let profiles =
            [subject.tools.context.variant.profile, Profile::Checked].into_iter().take(1 + usize::from(needs_checks));
        let builds =
            parallel::map(subject.tools.context.jobs, profiles, || (), |(), profile| subject.build(text, profile))?;
        let Build::Ready(program) = &builds[0] else { return Ok(Outcome::DoesNotCompile) };
        let search = self.inputs.search.on(program)?;

        let mut tally = Tally { passed: self.pool.probes.len() as u64, ..Tally::default() };
        let mut failure = self.known_inputs(program, &mut tally)?;
        if let Some(source) = self.inputs.source {
            if failure.is_none() {
                failure = self.near_failures(&search, source, &mut tally)?;
            }
            let is_hardly_tried = |tally: &Tally| tally.runs + (self.pool.probes.len() as u64) < FEWEST;
            for turn in 0.. {
                let has_large = tally.full_size >= ENOUGH.1 || tally.still.is_some() || tally.lacks_answers;
                let goes_on = match turn {
                    0 => true,
                    1 => tally.runs < ENOUGH.0 || (!has_large && source.has_sizes()),
                    _ => is_hardly_tried(&tally) && search.tools.context.clock.now() < self.deadline,
                };
                if failure.is_some() || !goes_on {
                    break;
                }
                failure = self.fresh_inputs(&search, (source, turn), &mut tally)?;
            }
            if let (None, Some(Build::Ready(checked))) = (&failure, builds.get(1)) {
                failure = self.fresh_inputs(&search.on(checked)?, (source, 0), &mut Tally::default())?;
            }
            if failure.is_none() && is_hardly_tried(&tally) {
                return Ok(Outcome::HardlyTried);
            }
        }
        Ok(failure.map_or(Outcome::Survives(tally), Outcome::Refuted))
    }

    /// The counterexample and the stored cases, each in a process of its own.
    fn known_inputs(&self, program: &Program, tally: &mut Tally) -> Result<Option<CaseData>> {
        let tools = self.inputs.search.tools;
        let first = &self.counterexample.data;
        if !CaseRunner::new(tools, program).judge(first)?.verdict.is_accepted() {
            return Ok(Some(first.clone()));
        }
        stored::first_failure(self.inputs.search, program, &Vec::from_iter(self.inputs.stored), |data, verdict| {
            tally.passed += u64::from(verdict.is_accepted() && !self.pool.has(data));
            Ok(matches!(verdict, Verdict::Accepted | Verdict::JuryError)
                || self.is_another_fault(data, verdict, tally)?)
        })
    }

    /// An edit that only fits the pool is likeliest to fail close to where the program did.
    fn near_failures(&self, search: &Search<'_>, source: &InputSource, tally: &mut Tally) -> Result<Option<CaseData>> {
        let context = search.tools.context;
        let started = context.clock.now();
        let attack = |(): &mut (), job: usize| {
            let mut maker = ProbeMaker::new(search, source, self.seed.wrapping_add(job as u64));
            maker.mark(self.pool.failing());
            let (mut tester, mut passed, mut repeats) = (Tester::new(search), 0, 0);
            for _ in (0..2000).take_while(|&turn| turn < 4 || context.clock.since(started) < self.time / 3) {
                let probe = maker.next(MIX)?;
                repeats = if probe.is_some() { 0 } else { repeats + 1 };
                if repeats == MOST_REPEATS {
                    break;
                }
                let Some(probe) = probe else { continue };
                match tester.judge_quickly(&probe.data)?.verdict {
                    Verdict::Accepted => passed += 1,
                    verdict => return Ok((passed, Some((probe.data, verdict)))),
                }
            }
            Ok((passed, None))
        };
        for (passed, failure) in parallel::map(context.jobs, 0..context.jobs, || (), attack)? {
            (tally.passed, tally.runs) = (tally.passed + passed, tally.runs + passed);
            if let Some((data, verdict)) = failure
                && !self.is_another_fault(&data, verdict, tally)?
            {
                return Ok(Some(data));
            }
        }
        Ok(None)
    }

    fn fresh_inputs(
        &self,
        search: &Search<'_>,
        (source, turn): (&InputSource, u32),
        tally: &mut Tally,
    ) -> Result<Option<CaseData>> {
        let (mut stats, seed) = (SearchStats::default(), self.seed + (u64::from(turn) << 32));
        let time = self.time.saturating_mul(turn + 1).min(LONGEST_TURN);
        let failures = search.guided(source, (seed, time, Goal::Failures), &mut stats, &mut |_: Event<'_>| {})?;
        tally.runs += stats.compared;
        tally.lacks_answers |= stats.compared < stats.tried;
        tally.passed += stats.compared.min(stats.distinct()).saturating_sub(failures.len() as u64);
        tally.full_size += stats.full_size;
        for found in failures {
            let is_beside_the_point = found.is_undefined_behaviour() && !self.is_same_crash(&found);
            if !is_beside_the_point && !self.is_another_fault(&found.data, found.judgement.verdict, tally)? {
                return Ok(Some(found.data));
            }
        }
        Ok(None)
    }

    fn is_same_crash(&self, found: &Counterexample) -> bool {
        let kind = |found: &Counterexample| found.judgement.crash().and_then(|crash| crash.kind.clone());
        kind(found) == kind(self.counterexample)
    }

    /// Whether it is a limit that the program passes without the edit too, and not what the edit is for.
    fn is_another_fault(&self, data: &CaseData, verdict: Verdict, tally: &mut Tally) -> Result<bool> {
        let Search { tools, submission, .. } = *self.inputs.search;
        if !matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            || verdict == self.counterexample.judgement.verdict
        {
            return Ok(false);
        }
        if tally.still.as_ref().is_none_or(|(known, _)| *known != verdict) {
            let own = CaseRunner::new(tools, submission).judge_once(data)?;
            if own.verdict != verdict && !own.borderline {
                return Ok(false);
            }
            tally.still = Some((verdict, FreshInput::given(tools.problem, &data.input)?.summary));
        }
        Ok(true)
    }
}
