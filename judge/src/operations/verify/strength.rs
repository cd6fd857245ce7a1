//! Test strength: how many known mistakes the cases reject, and new cases for those they do not.
//!
//! In a scored problem, only a rejection that costs points counts.

use std::time::Duration;

use super::Verifier;
use crate::base::error::Result;
use crate::base::files::shown;
use crate::base::parallel;
use crate::check::{Answer, Memo, OutputChecker, ProblemTools, ReferenceRunner};
use crate::explain::diagnose::mistakes::{self, WrongProgram};
use crate::model::event::{Activity, Event, Warning};
use crate::model::{Case, CaseData, Finding, Occasion, Owner, Remedy, Skipped, Verdict};
use crate::search::{Goal, InputSource, SHRINKING_TIME, Search, SearchStats, WarmPrograms, search_options};

/// The search for a case that rejects one surviving mistake.
const SEARCH: (u64, Duration, Goal) = (1, Duration::from_secs(10), Goal::Failures);

pub(super) struct TestedMistake {
    pub wrong: WrongProgram,
    /// The names of the cases that reject it.
    pub rejected_by: Vec<String>,
    /// Whether it is UNSURE on some case.
    pub is_undecided: bool,
}

impl Verifier<'_> {
    pub(super) fn check_strength(&mut self, submitted: Vec<TestedMistake>) -> Result<()> {
        let (tools, cases) = (self.tools, &self.suite.cases);
        self.events.activity(Activity::RunningMistakes);
        let listed = mistakes::listed(tools)?.into_iter();
        let mut tested = parallel::map(
            tools.context.jobs,
            listed,
            || OutputChecker::new(tools),
            |checker, wrong| run_on_cases(tools, self.memo, checker, wrong, cases),
        )?;
        tested.extend(submitted);
        tested.iter_mut().for_each(|tested| tested.rejected_by.retain(|case| !self.pointless.contains(case)));
        if tested.is_empty() {
            if !self.options.mutate {
                self.report(Finding::Skipped(Skipped::Strength));
            }
            return Ok(());
        }
        if self.options.strengthen {
            tested
                .iter_mut()
                .filter(|tested| tested.rejected_by.is_empty())
                .try_for_each(|survivor| self.add_case(survivor))?;
        }

        let rejected_by = |count| tested.iter().filter(move |tested| tested.rejected_by.len() == count);
        self.report(Finding::Strength {
            mistakes: tested.len(),
            fewest: tested.iter().map(|tested| tested.rejected_by.len()).min().unwrap_or(0),
            survivors: rejected_by(0).map(|tested| tested.wrong.mistake.clone()).collect(),
            is_undecided: rejected_by(0).all(|tested| tested.is_undecided),
            remedy: self.remedy(),
        });
        let fragile: Vec<_> =
            rejected_by(1).map(|tested| (tested.wrong.mistake.name.clone(), tested.rejected_by[0].clone())).collect();
        if !fragile.is_empty() {
            self.report(Finding::Fragile { mistakes: fragile });
        }
        Ok(())
    }

    pub(super) fn remedy(&self) -> Remedy {
        match self.tools.problem.owner {
            _ if self.options.strengthen => Remedy::Exhausted,
            Owner::User | Owner::Judge => Remedy::Strengthen,
            Owner::Format(_) => Remedy::Stress,
        }
    }

    fn add_case(&mut self, survivor: &mut TestedMistake) -> Result<()> {
        let mistake = &survivor.wrong.mistake.name;
        if let Some(data @ CaseData { answer: Some(_), .. }) = self.counterexample(&survivor.wrong)?
            && let Some(path) = self.save_case(mistake, &data)?
        {
            self.events.emit(Event::CaseSaved { path: &path, mistake });
            survivor.rejected_by.push(shown(&path));
        }
        Ok(())
    }

    /// A shrunk input that rejects `wrong`, if a search finds one.
    fn counterexample(&mut self, wrong: &WrongProgram) -> Result<Option<CaseData>> {
        let (tools, problem, mistake) = (self.tools, self.tools.problem, wrong.mistake.name.clone());
        let can_judge = self.reference.is_some() || problem.interactor.is_some();
        let Some(source) = InputSource::of(tools, &search_options(), &[])?.filter(|_| can_judge) else {
            self.events.warn(Warning::CannotStrengthen { problem: problem.name.clone() });
            return Ok(None);
        };
        let warm = wrong
            .program
            .serving()
            .map_or_else(|| tools.context.builder.warm(&wrong.program), |server| Ok(Some(server)))?;
        let search =
            Search::new(tools, &wrong.program, self.reference, WarmPrograms { submission: warm, reference: None });
        let mut stats = SearchStats::default();
        let found = search.guided(&source, SEARCH, &mut stats, self.events)?.into_iter().next();
        stats.crashes.check_any_answered()?;
        let Some(found) = found else { return Ok(None) };
        let verdict = found.judgement.verdict;
        if verdict != Verdict::WrongAnswer && wrong.shared.is_none() {
            self.events.warn(Warning::UnexpectedVerdict { mistake, verdict });
            return Ok(None);
        }
        if search.instability(&found)?.is_some() {
            self.events.warn(Warning::UnstableMistake { mistake });
            return Ok(None);
        }
        if !problem.can_validate() {
            return Ok(Some(found.data));
        }
        let shrunk = search.shrink(found, SHRINKING_TIME, self.events);
        shrunk.stopped_by.map_or(Ok(Some(shrunk.best.data)), Err)
    }
}

fn run_on_cases(
    tools: &ProblemTools<'_>,
    memo: &Memo,
    checker: &mut OutputChecker<'_>,
    wrong: WrongProgram,
    cases: &[Case],
) -> Result<TestedMistake> {
    let mut runner = ReferenceRunner::new(tools, &wrong.program);
    let (mut rejected_by, mut failures, mut is_undecided) = (Vec::new(), Vec::new(), false);
    for case in cases {
        let key = memo.key(tools, [&wrong.program], case, "mistake");
        let passes = match memo.recall(key) {
            Some(passes) => passes,
            None => {
                let (data, _) = tools.problem.load_case(case)?;
                match runner.answer(&data.input)? {
                    Answer::Given(output) => {
                        let verdict = checker.check_stored(&data, &output, case)?.verdict;
                        is_undecided |= verdict == Verdict::Unsure;
                        memo.keep(key.filter(|_| verdict != Verdict::Unsure), &verdict.is_accepted());
                        !verdict.is_failure()
                    }
                    Answer::TooHard(failure) | Answer::Crashed(failure) => {
                        failures.push(failure);
                        false
                    }
                }
            }
        };
        rejected_by.extend((!passes).then(|| case.name.clone()));
    }
    // A mistake may crash, but a program that never answers is not making it at all.
    if failures.len() == cases.len() {
        return Err(failures.swap_remove(0).on(Occasion::EveryCase { mistake: wrong.mistake.name }));
    }
    Ok(TestedMistake { wrong, rejected_by, is_undecided })
}
