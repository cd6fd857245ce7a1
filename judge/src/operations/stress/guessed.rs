//! A search under a guessed description, which may allow inputs that the problem does not.

use std::time::Duration;

use gavel_generator::Spec;

use super::Stress;
use super::refine::{Origin, Refined};
use crate::base::error::Result;
use crate::model::{Problem, SearchBudget};
use crate::search::{Counterexample, InputSource, Search, SearchStats};

/// A counterexample that is more like the samples is looked for at least so long, or among so many inputs.
const SECOND_SEARCH_TIME: Duration = Duration::from_secs(2);
const SECOND_SEARCH_COUNT: u64 = 300;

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
            Origin::Fresh(..) if self.result.failures.is_empty() && !found.is_question => {
                self.second_search(&search, &found)?
            }
            _ => None,
        };
        match like_samples {
            Some(found) => {
                Stress { search: &search, result: self.result, events: self.events, ..*self }.refine(found, origin)
            }
            None => self.refine(found, origin),
        }
    }

    /// Where it can turn a question into a verdict, it gets all the time that is left.
    fn second_search(&mut self, search: &Search<'_>, first: &Counterexample) -> Result<Option<Counterexample>> {
        let Some(plan) = self.options.start.plan().filter(|plan| plan.budget.index.is_none()) else { return Ok(None) };
        let Ok(Some(source)) = InputSource::of(search.tools, &plan.generating, &plan.set) else { return Ok(None) };
        let (problem, mut stats) = (search.tools.problem, SearchStats::default());
        let can_settle = problem.guessed.as_ref().is_some_and(|guessed| !guessed.is_in_doubt)
            && search.question_about(&first.data.input).is_some();
        let left = plan.budget.time.filter(|_| can_settle).unwrap_or_default();
        let time = left.saturating_sub(search.tools.context.clock.since(self.started)).max(SECOND_SEARCH_TIME);
        let found = match plan.budget.only_time() {
            Some(_) => search
                .guided(&source, (plan.budget.seed, time, plan.goal), &mut stats, self.events)
                .map(|found| found.into_iter().next()),
            None => {
                let count = plan.budget.count.or(Some(SECOND_SEARCH_COUNT).filter(|_| !can_settle));
                let count = count.map(|count| count.max(SECOND_SEARCH_COUNT));
                let budget = SearchBudget { count, time: Some(time), ..plan.budget };
                search.first_failure(&source, &budget, &mut stats, self.events)
            }
        };
        match found {
            Err(error) if error.is_interruption() => Err(error),
            // The seed leads to it under another description, so it is replayed from a file.
            found => Ok(found
                .ok()
                .flatten()
                .filter(|found| can_settle || found.judgement.verdict == first.judgement.verdict)
                .map(|found| Counterexample { index: None, ..found })),
        }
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

fn reads(description: &Spec, found: &Counterexample) -> bool {
    description.read(&String::from_utf8_lossy(&found.data.input.to_vec().unwrap_or_default())).is_ok()
}
