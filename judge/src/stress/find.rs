//! Getting to a first failing input: a stored case, a fresh one, or the user's file.

use std::ops::ControlFlow;
use std::path::Path;

use super::{NothingCompared, SearchNote, SearchPlan, Stress};
use crate::base::error::{Error, Result, ResultExt, refuse};
use crate::base::files::shown;
use crate::base::parallel::{in_order, lock};
use crate::check::{CaseRunner, Validators, empty_answers};
use crate::event::{Event, Warning};
use crate::model::{CaseData, CaseResult, Judgement, Objection, Occasion, Problem, Streams, Verdict};
use crate::search::{Counterexample, FreshInput, InputSource, Search, SearchStats, Tester};
use crate::store::{LoadedInput, Reading};
use crate::suite::Suite;

impl Stress<'_> {
    pub(super) fn search(&mut self, plan: &SearchPlan, suite: &Suite) -> Result<()> {
        let source = InputSource::of(self.search.tools, &plan.generating, &plan.set)?;
        if let Some((name, found)) = self.first_stored_failure(suite)? {
            return self.refine(found, Some(name), None);
        }
        let Some(source) = source else { return Ok(()) };

        let mut stats = SearchStats::default();
        let found = self.search.first_failure(&source, &plan.budget, &mut stats, self.events);
        let has_passed_any = found.is_ok() || stats.tried > 0 || !suite.cases.is_empty();
        self.result.run.verdict = has_passed_any.then_some(Verdict::Accepted);
        self.note_gaps(&source, &stats);
        if let Ok(None) = found {
            self.note_doubts(&stats);
        }
        let nothing_compared = match stats {
            SearchStats { largest: Some(_), .. } => None,
            SearchStats { uncompared: 1.., .. } | SearchStats { unproven: 1.., .. } => {
                Some(NothingCompared::NoAnswerInTime)
            }
            SearchStats { discarded: Some((_, ref clause)), .. } => Some(NothingCompared::AllDiscarded(clause.clone())),
            SearchStats { invalid, .. } => (invalid > 0).then_some(NothingCompared::NoValidInput),
        };
        self.result.stats = Some(stats);
        match found? {
            Some(found) => self.refine(found, None, Some((&source, plan.budget.seed))),
            None => nothing_compared.map_or(Ok(()), |cause| Err(Error::jury(cause))),
        }
    }

    /// Says where the search covered less than its count suggests.
    fn note_gaps(&mut self, source: &InputSource, stats: &SearchStats) {
        let (distinct, runs) = (stats.distinct(), stats.tried);
        if let InputSource::Generator(generator, _) = source
            && runs >= 3
            && (distinct == 1 || distinct * 20 <= runs)
        {
            self.events.warn(Warning::GeneratorRepeats { generator: generator.name().to_owned(), distinct, runs });
        }
        self.result.notes.extend((stats.uncompared > 0).then_some(SearchNote::Uncompared(stats.uncompared)));
        self.result.notes.extend((stats.unproven > 0).then_some(SearchNote::Unproven(stats.unproven)));
        self.result
            .notes
            .extend(stats.discarded.clone().map(|(inputs, clause)| SearchNote::Discarded { inputs, clause }));
        stats.shortfall.iter().for_each(|shortfall| self.events.warn(Warning::Shortfall(shortfall.clone())));
        self.result.notes.extend((stats.invalid > 0).then_some(SearchNote::Refused(stats.invalid)));
    }

    /// Says what makes a pass worth less than it seems.
    fn note_doubts(&mut self, stats: &SearchStats) {
        let is_all_empty = stats.largest.is_some() && !stats.has_answers;
        let empty = is_all_empty.then(|| empty_answers(self.search.tools.problem)).flatten();
        self.result.notes.extend(empty.map(SearchNote::EmptyAnswers));
        self.result.notes.extend(stats.doubt.clone().map(SearchNote::OnPass));
        self.result.notes.extend(lock(&self.search.ran_cold).iter().cloned().map(SearchNote::RanCold));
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
        if let Some(clause) = tester.discarded_by.take() {
            refuse!("{} is not a valid input: {}", shown(path), Objection::Discarded(clause));
        }
        let judgement = tester.judge(&mut data)?;
        if !judgement.verdict.is_accepted() {
            return self.refine(given(tools.problem, data, judgement)?, Some(shown(path)), None);
        }
        if data.answer.is_none() {
            return Err(Error::jury(NothingCompared::NoAnswerTo(path.to_owned())));
        }
        self.result.run.verdict = Some(Verdict::Accepted);
        self.result.notes.push(SearchNote::PassesOn(path.to_owned()));
        Ok(())
    }
}

/// A counterexample whose input came from a file.
fn given(problem: &Problem, data: CaseData, judgement: Judgement) -> Result<Counterexample> {
    let FreshInput { summary, .. } = match problem.read_input(&data.input)? {
        Reading::Valid(input) => FreshInput::described(&input),
        Reading::Invalid(_) | Reading::Undescribed => FreshInput::plain(data.input.clone()),
    };
    Ok(Counterexample { data, judgement, summary, index: None })
}
