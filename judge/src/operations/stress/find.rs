//! Getting to a first failing input: a stored case, a fresh one, or the user's file.

use std::ops::ControlFlow;
use std::path::Path;

use super::notes::too_little;
use super::refine::{Origin, Refined};
use super::{FailureReport, SearchNote, SearchPlan, Stress, is_replay};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::shown;
use crate::base::parallel::in_order;
use crate::check::{CaseRunner, FirstWrong, Validators};
use crate::model::event::Event;
use crate::model::{CaseData, CaseResult, Judgement, Objection, Occasion, Problem, Reason, Streams, Unsure, Verdict};
use crate::operations::suite::Suite;
use crate::problem::store::{LoadedInput, case_at};
use crate::search::oracles::REFERENCE;
use crate::search::{Counterexample, FreshInput, Goal, InputSource, NoAnswer, Passed, Search, SearchStats, Tester};

impl Stress<'_> {
    pub(super) fn search(&mut self, plan: &SearchPlan, suite: &Suite) -> Result<()> {
        let source = InputSource::of(self.search.tools, &plan.generating, &plan.set)?;
        if let Some((name, found)) = self.first_stored_failure(suite)? {
            return self.refine_test(found, Origin::Stored(name)).map(drop);
        }
        self.result.run.verdict = Some(Verdict::Accepted);
        let Some(source) = source else { return Ok(()) };
        let mut stats = SearchStats::default();
        let ending = self.search_fresh(plan, &source, &mut stats);
        stats.undecided.take().into_iter().for_each(|found| self.keep_undecided(found, None));
        if ending.is_ok() && self.result.failures.iter().all(|own| own.doubt.is_some()) && plan.goal == Goal::Failures {
            self.result.by_hand = self.search.to_check_by_hand(&stats.tiny);
        }
        self.note_gaps(&source, &stats);
        if ending.is_ok() && self.result.failures.is_empty() {
            too_little(self.search, plan, &source, &stats).into_iter().for_each(|why| self.result.run.doubt(why));
            if plan.goal == Goal::Failures {
                self.note_limits(&stats);
            }
        }
        self.result.stats = Some(stats);
        ending
    }

    /// Goes on with the first wrong test of a file, if that fails alone too. It then has its answer, however slow the reference is.
    pub(super) fn refine_test(&mut self, found: Counterexample, origin: Origin<'_>) -> Result<Refined> {
        let Search { tools, submission, .. } = *self.search;
        let first = match self.options.shrink && *found.oracle == REFERENCE {
            true => CaseRunner::new(tools, submission).first_wrong(tools.problem, &found.data, &found.judgement)?,
            false => None,
        };
        let (test, alone) = first.map(|FirstWrong { test, alone }| (test, alone)).unzip();
        let alone = alone.flatten().filter(|(_, alone)| alone.fails_like(&found.judgement));
        let found = alone.map_or(Ok(found), |(data, judgement)| given(tools.problem, data, judgement))?;
        let refined = self.refine_cautiously(found, origin);
        self.result.failures.iter_mut().for_each(|failure| failure.test.clone_from(&test));
        refined
    }

    /// Of the inputs whose outputs could not be judged, the smallest is shown.
    fn keep_undecided(&mut self, mut found: Counterexample, case: Option<String>) {
        let Some(Reason::Unsure(doubt)) = found.judgement.reason.take() else { return };
        let is_smaller = |known: &FailureReport| found.data.input.len() < known.counterexample.data.input.len();
        if self.result.undecided.as_ref().is_none_or(is_smaller) {
            let report = FailureReport { doubt: Some(doubt), ..FailureReport::new(found, case) };
            self.result.undecided = Some(FailureReport { oracle: self.oracle_of(&report), ..report });
        }
    }

    fn search_fresh(&mut self, plan: &SearchPlan, source: &InputSource, stats: &mut SearchStats) -> Result<()> {
        let seed = plan.budget.seed;
        let failures = match plan.budget.only_time() {
            Some(time) => self.search.guided(source, (seed, time, plan.goal), stats, self.events)?,
            None => self.search.first_failure(source, &plan.budget, stats, self.events)?.into_iter().collect(),
        };
        stats.crashes.check_any_answered()?;
        // A reference that crashes on every input is broken, whatever the guess is worth.
        stats.rejected.iter().filter(|_| stats.tried == 0).try_for_each(|(_, crash)| crash.fail())?;
        let question = stats.undecided.take_if(|found| found.is_question).filter(|_| failures.is_empty());
        for found in failures.into_iter().chain(question) {
            // From now on the reference is checked before it is believed, so this happens once.
            if let Refined::Excused(_) = self.refine_cautiously(found, Origin::Fresh(source, seed))? {
                *stats = SearchStats::default();
                return self.search_fresh(plan, source, stats);
            }
        }
        Ok(())
    }

    /// Judges the stored cases up to the first that fails, and returns that with its name.
    fn first_stored_failure(&mut self, suite: &Suite) -> Result<Option<(String, Counterexample)>> {
        let Search { tools, submission, .. } = *self.search;
        self.events.emit(Event::RunsPlanned { runs: 1, cases: suite.cases.len() });
        let mut failure = None;
        in_order(
            tools.context.jobs,
            suite.cases.iter(),
            || CaseRunner::new(tools, submission),
            |runner, case| runner.judge_stored(case).map(|judged| (case.name.clone(), judged)),
            |(name, (data, mut judgement))| {
                let is_compared = matches!(judgement.reason, Some(Reason::Mismatch(_)));
                if let Some(doubt) =
                    (is_compared && tools.problem.several_answers.is_none()).then(|| self.reference_fails()).flatten()
                {
                    (judgement.verdict, judgement.reason) = (Verdict::Unsure, Some(Reason::Unsure(doubt)));
                }
                let result = CaseResult::new(&name, &judgement);
                self.events.emit(Event::CaseJudged { case: &result, streams: &Streams::default() });
                self.result.run.cases.push(result);
                let judgement = judgement.unless_jury_failed(|| Occasion::Case(name.clone()))?;
                match judgement.verdict {
                    Verdict::Accepted => {}
                    Verdict::Unsure => self.keep_undecided(given(tools.problem, data, judgement)?, Some(name)),
                    _ => failure = Some((name, given(tools.problem, data, judgement)?)),
                }
                Ok(if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        Ok(failure)
    }

    pub(super) fn shrink_file(&mut self, path: &Path) -> Result<()> {
        let tools = self.search.tools;
        let LoadedInput { input, invalid, .. } = tools.problem.load_input(path)?;
        invalid.map_or(Ok(()), Err).or_refuse()?;
        if let Some(objection) = Validators::new(tools).objection(&input)? {
            refuse!("{} is not a valid input: {objection}", shown(path));
        }
        let mut tester = Tester::new(self.search);
        let stored = case_at(path).map(|case| tools.problem.load_case(&case)).transpose()?;
        let origin = match &stored {
            Some(_) => Origin::Stored(shown(path)),
            None if is_replay(path) => Origin::Replay(shown(path)),
            None => Origin::File(shown(path)),
        };
        let mut data = match stored {
            Some((data, _)) => data,
            None => tester.with_answer(input, None)?,
        };
        if let (None, NoAnswer::Discarded(clause)) = (&data.answer, &tester.no_answer) {
            refuse!("{} is not a valid input: {}", shown(path), Objection::Discarded(clause.clone()));
        }
        let found = match tester.judge(&mut data)? {
            Some(judgement) if !judgement.verdict.is_accepted() => Some(given(tools.problem, data.clone(), judgement)?),
            Some(Judgement { output, .. }) => {
                let passed = Passed { fresh: FreshInput::given(tools.problem, &data.input)?, output };
                let is_too_slow = data.answer.is_none() && matches!(tester.no_answer, NoAnswer::TooSlow);
                let easier =
                    is_too_slow.then(|| tester.easier_tests(&self.search.throttle(), &data.input)).transpose()?;
                match easier.flatten().and_then(|attempt| attempt.failure) {
                    None => tester.recheck_with_all(&passed, data.answer.is_some())?,
                    found => found,
                }
            }
            None => None,
        };
        let doubt = match (found, &data.answer, &tester.no_answer) {
            (Some(found), ..) if found.judgement.verdict == Verdict::Unsure => {
                self.keep_undecided(found, Some(shown(path)));
                return Ok(());
            }
            (Some(found), ..) => match self.refine_test(found, origin)? {
                Refined::Told => return Ok(()),
                Refined::Excused(crash) => Some(Unsure::ReferenceUndefined(crash.into())),
            },
            (None, None, NoAnswer::Crashed(failure) | NoAnswer::Rejected(failure)) => {
                return Err(failure.clone().on(Occasion::Input(data.input)));
            }
            (None, None, NoAnswer::Untrusted) => Some(Unsure::NoTrustedInput),
            (None, None, _) if self.search.is_on_its_own() => Some(Unsure::NoReference),
            (None, None, _) => Some(Unsure::NoAnswerTo(path.to_owned())),
            (None, ..) => {
                self.result.notes.push(SearchNote::PassesOn(path.to_owned()));
                None
            }
        };
        self.result.run.verdict = Some(Verdict::Accepted);
        doubt.into_iter().for_each(|doubt| self.result.run.doubt(doubt));
        Ok(())
    }
}

/// A counterexample whose input came from a file.
pub(super) fn given(problem: &Problem, data: CaseData, judgement: Judgement) -> Result<Counterexample> {
    let summary = FreshInput::given(problem, &data.input)?.summary;
    Ok(Counterexample::new(data, judgement, summary))
}
