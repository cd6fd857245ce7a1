//! A search under a guessed description, which may allow inputs that the problem does not.

use std::time::Duration;

use gavel_generator::{AnswerRuleKind, Doubt, Spec};

use super::refine::{Origin, Refined};
use super::{SearchNote, Stress};
use crate::base::error::Result;
use crate::check::CaseRunner;
use crate::model::{Case, Problem, SearchBudget, Verdict};
use crate::search::{Counterexample, InputSource, Search, SearchStats};

/// How long a counterexample that is more like the samples is looked for.
const SECOND_SEARCH_TIME: Duration = Duration::from_secs(2);
const SECOND_SEARCH_COUNT: u64 = 300;
/// The reference is tried on at most so many.
const MOST_SAMPLES: usize = 4;

impl Stress<'_> {
    /// [`Self::refine`], but with a counterexample that has all that the samples have in common, if there is one.
    pub(super) fn refine_cautiously(&mut self, found: Counterexample, origin: Origin<'_>) -> Result<Refined> {
        let problem = self.search.tools.problem;
        let Some(cautious) = problem.guessed.as_ref().and_then(|guessed| guessed.guess.cautious()) else {
            return self.refine(found, origin);
        };
        let problem = Problem { description: Some(cautious.clone()), ..problem.clone() };
        let tools = self.search.tools.about(&problem);
        let search = self.search.with_tools(&tools);
        let like_samples = match origin {
            _ if reads(cautious, &found) => Some(found.clone()),
            Origin::Fresh(..) if self.result.failures.is_empty() => self.second_search(&search, &found)?,
            _ => None,
        };
        match like_samples {
            Some(found) => {
                Stress { search: &search, result: self.result, events: self.events, ..*self }.refine(found, origin)
            }
            None => self.refine(found, origin),
        }
    }

    fn second_search(&mut self, search: &Search<'_>, first: &Counterexample) -> Result<Option<Counterexample>> {
        let Some(plan) = self.options.start.plan().filter(|plan| plan.budget.index.is_none()) else { return Ok(None) };
        let Ok(Some(source)) = InputSource::of(search.tools, &plan.generating, &plan.set) else { return Ok(None) };
        let mut stats = SearchStats::default();
        let found = match plan.guided_time(search.tools.problem) {
            Some(_) => {
                let found =
                    search.guided(&source, (plan.budget.seed, SECOND_SEARCH_TIME, plan.goal), &mut stats, self.events);
                found.map(|found| found.into_iter().next())
            }
            None => {
                let (count, time) = (Some(SECOND_SEARCH_COUNT), Some(SECOND_SEARCH_TIME));
                search.first_failure(&source, &SearchBudget { count, time, ..plan.budget }, &mut stats, self.events)
            }
        };
        match found {
            Err(error) if error.is_interruption() => Err(error),
            // The seed leads to it under another description, so it is replayed from a file.
            found => Ok(found
                .ok()
                .flatten()
                .filter(|found| found.judgement.verdict == first.judgement.verdict)
                .map(|found| Counterexample { index: None, ..found })),
        }
    }

    /// A sample that the reference itself fails shows that its answers are not the only right ones, or that it is wrong.
    fn sample_against_reference(&self) -> Option<String> {
        let reference = self.search.reference.filter(|_| !self.search.is_own_reference())?;
        let mut runner = CaseRunner::new(self.search.tools, reference);
        let mut samples = self.stored.iter().filter(|case| case.is_sample() && case.has_answer).take(MOST_SAMPLES);
        let fails = |case: &&Case| {
            runner.judge_stored(case).is_ok_and(|(_, judgement)| judgement.verdict == Verdict::WrongAnswer)
        };
        samples.find(fails).map(|case| case.name.clone())
    }

    /// Says what to check before a counterexample is believed, or how far a pass goes.
    pub(super) fn note_assumptions(&mut self) {
        let Some(guessed) = &self.search.tools.problem.guessed else { return };
        let guess = &guessed.guess;
        let is_wrong = self.result.run.verdict == Some(Verdict::WrongAnswer);
        let is_open = guessed.answer_rules.iter().any(|rule| rule.kind == AnswerRuleKind::AnyAnswer);
        let on_answers = match is_open {
            _ if !is_wrong => None,
            true => Some(SearchNote::MayBeRightToo),
            false => self.sample_against_reference().map(SearchNote::ReferenceFails),
        };
        let notes = &mut self.result.notes;
        notes.extend(on_answers);
        let Some(report) = self.result.failures.first() else {
            let is_pass = self.result.run.verdict == Some(Verdict::Accepted) && self.result.stats.is_some();
            let from_samples = if is_pass { guess.from_samples().to_vec() } else { Vec::new() };
            return notes.extend((!from_samples.is_empty()).then_some(SearchNote::NearSamples(from_samples)));
        };
        let found = &report.counterexample;
        if report.case.is_some() && report.shrinking.is_none() {
            return;
        }
        let departures: Vec<_> = guess.departures(&text(found)).into_iter().map(str::to_owned).collect();
        let doubts: Vec<_> = guess.doubts().iter().filter(|doubt| **doubt != Doubt::Mismatch).cloned().collect();
        notes.push(SearchNote::CheckInput { departures, doubts, from_samples: guess.from_samples().to_vec() });
    }
}

/// The problem with only such inputs as are like the samples, if its description is a guess and `found` is one.
pub(crate) fn cautious_problem(problem: &Problem, found: &Counterexample) -> Option<Problem> {
    let cautious = problem.guessed.as_ref()?.guess.cautious().filter(|cautious| reads(cautious, found))?;
    Some(Problem { description: Some(cautious.clone()), ..problem.clone() })
}

/// Whether it is a stored case that the guess does not allow, so that nothing says which smaller inputs are valid.
pub(super) fn is_beyond_guess(problem: &Problem, found: &Counterexample) -> bool {
    problem.guessed.as_ref().is_some_and(|guessed| !reads(guessed.guess.spec(), found))
}

fn text(found: &Counterexample) -> String {
    String::from_utf8_lossy(&found.data.input.to_vec().unwrap_or_default()).into_owned()
}

fn reads(description: &Spec, found: &Counterexample) -> bool {
    description.read(&text(found)).is_ok()
}
