//! Getting to a first failing input: a stored case, a fresh one, or the user's file.

use std::ops::ControlFlow;
use std::path::Path;

use super::notes::nothing_compared;
use super::refine::{Origin, Refined};
use super::{Inconclusive, NothingCompared, SearchNote, SearchPlan, Stress};
use crate::base::error::{Error, Result, ResultExt, refuse};
use crate::base::files::shown;
use crate::base::parallel::in_order;
use crate::check::{CaseRunner, Validators};
use crate::event::Event;
use crate::model::{CaseData, CaseResult, Judgement, Objection, Occasion, Problem, Streams, Verdict};
use crate::search::{Counterexample, FreshInput, InputSource, NoAnswer, Search, SearchStats, Tester};
use crate::store::LoadedInput;
use crate::suite::Suite;

impl Stress<'_> {
    pub(super) fn search(&mut self, plan: &SearchPlan, suite: &Suite) -> Result<()> {
        let source = InputSource::of(self.search.tools, &plan.generating, &plan.set)?;
        if let Some((name, found)) = self.first_stored_failure(suite)? {
            return self.refine_cautiously(found, Origin::Stored(name)).map(drop);
        }
        let Some(source) = source else {
            self.result.run.verdict = Some(Verdict::Accepted);
            return Ok(());
        };
        let mut stats = SearchStats::default();
        let ending = self.search_fresh(plan, &source, &mut stats);
        if self.result.failures.is_empty() {
            let has_passed_any = ending.is_ok() || stats.tried > 0 || !suite.cases.is_empty();
            self.result.run.verdict = has_passed_any.then_some(Verdict::Accepted);
        }
        self.note_gaps(&source, &stats);
        let is_pass = ending.is_ok() && self.result.failures.is_empty();
        let nothing_compared = nothing_compared(&stats).filter(|_| is_pass);
        if is_pass && nothing_compared.is_none() {
            self.note_doubts(plan, &stats);
        }
        self.result.stats = Some(stats);
        ending.and(nothing_compared.map_or(Ok(()), |cause| Err(Error::jury(cause))))
    }

    fn search_fresh(&mut self, plan: &SearchPlan, source: &InputSource, stats: &mut SearchStats) -> Result<()> {
        let seed = plan.budget.seed;
        let failures = match plan.guided_time(self.search.tools.problem) {
            Some(time) => self.search.guided(source, (seed, time, plan.goal), stats, self.events)?,
            None => self.search.first_failure(source, &plan.budget, stats, self.events)?.into_iter().collect(),
        };
        stats.crashes.check_any_answered()?;
        // A reference that crashes on every input is broken, whatever the guess is worth.
        stats.rejected.iter().filter(|_| stats.tried == 0).try_for_each(|(_, crash)| crash.fail())?;
        for found in failures {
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
            |runner, case| {
                let (data, judgement) = runner.judge_stored(case)?;
                Ok((
                    CaseResult::new(&case.name, &judgement),
                    (!judgement.verdict.is_accepted()).then_some((data, judgement)),
                ))
            },
            |(result, failed)| {
                self.events.emit(Event::CaseJudged { case: &result, streams: &Streams::default() });
                let name = result.name.clone();
                self.result.run.cases.push(result);
                let Some((data, judgement)) = failed else { return Ok(ControlFlow::Continue(())) };
                let judgement = judgement.unless_jury_failed(|| Occasion::Case(name.clone()))?;
                failure = Some((name, given(tools.problem, data, judgement)?));
                Ok(ControlFlow::Break(()))
            },
        )?;
        Ok(failure)
    }

    pub(super) fn shrink_file(&mut self, path: &Path) -> Result<()> {
        let tools = self.search.tools;
        let LoadedInput { input, invalid } = tools.problem.load_input(path)?;
        invalid.map_or(Ok(()), Err).or_refuse()?;
        if let Some(objection) = Validators::new(tools).objection(&input)? {
            refuse!("{} is not a valid input: {objection}", shown(path));
        }
        let mut tester = Tester::new(self.search);
        let mut data = tester.with_answer(input, None)?;
        if let (None, NoAnswer::Discarded(clause)) = (&data.answer, &tester.no_answer) {
            refuse!("{} is not a valid input: {}", shown(path), Objection::Discarded(clause.clone()));
        }
        let mut judgement = tester.judge(&mut data)?;
        if judgement.verdict.is_accepted()
            && let Some(checked) = self.search.checked()
        {
            judgement = CaseRunner::new(tools, checked.submission).judge_once(&data)?;
        }
        let cause = if !judgement.verdict.is_accepted() {
            match self.refine_cautiously(given(tools.problem, data, judgement)?, Origin::File(shown(path)))? {
                Refined::Told => return Ok(()),
                Refined::Excused(crash) => NothingCompared::UndefinedOn(path.to_owned(), crash),
            }
        } else {
            match (&data.answer, &tester.no_answer) {
                (None, NoAnswer::Crashed(failure) | NoAnswer::Rejected(failure)) => {
                    return Err(failure.clone().on(Occasion::Input(data.input)));
                }
                (None, NoAnswer::Untrusted) => NothingCompared::UntrustedOn(path.to_owned()),
                (None, _) => NothingCompared::NoAnswerTo(path.to_owned()),
                (Some(_), _) => {
                    self.result.run.verdict = Some(Verdict::Accepted);
                    self.result.notes.push(SearchNote::PassesOn(path.to_owned()));
                    self.result.notes.extend(
                        self.search.is_own_reference().then_some(SearchNote::Inconclusive(Inconclusive::NoReference)),
                    );
                    return Ok(());
                }
            }
        };
        Err(Error::jury(cause))
    }
}

/// A counterexample whose input came from a file.
fn given(problem: &Problem, data: CaseData, judgement: Judgement) -> Result<Counterexample> {
    let summary = FreshInput::given(problem, &data.input)?.summary;
    Ok(Counterexample::new(data, judgement, summary))
}
