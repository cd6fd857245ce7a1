//! A second look, by another oracle, at a run that has not failed.

use super::oracles::{self, Oracle};
use super::{Counterexample, FreshInput, NoAnswer, Tester};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::model::Verdict;

/// An input, which is valid, and what the submission printed for it.
#[derive(Clone)]
pub(crate) struct Passed {
    pub fresh: FreshInput,
    pub output: Blob,
}

impl Oracle {
    /// Whether it has anything to say of a run whose output has been judged, or has not.
    pub(super) fn is_for(&self, is_judged: bool) -> bool {
        self.share > 0 && (self.doubts_passes || !is_judged)
    }
}

impl Tester<'_> {
    /// The first fault that any oracle finds, or else a question. This waits for all their builds.
    pub(crate) fn recheck_with_all(&mut self, passed: &Passed, is_judged: bool) -> Result<Option<Counterexample>> {
        let mut question = None;
        for oracle in oracles::ALL.iter().filter(|oracle| oracle.is_for(is_judged)) {
            match self.recheck(oracle, passed)? {
                Some(found) if !found.is_question => return Ok(Some(found)),
                found => question = question.or(found),
            }
        }
        Ok(question)
    }

    pub(super) fn recheck(&mut self, oracle: &'static Oracle, passed: &Passed) -> Result<Option<Counterexample>> {
        let start = || self.search.under(oracle).map(|search| Tester::on_core(&search, self.core));
        let Some(rechecker) = self.recheckers.entry(oracle.name).or_insert_with(start) else { return Ok(None) };
        // A rule that asks the submission itself borrows the runner that is already warm.
        let asks_submission = rechecker.search.reference.is_some_and(|own| std::ptr::eq(own, self.search.submission));
        let mut swap = |rechecker: &mut Self| {
            asks_submission.then(|| std::mem::swap(&mut self.warm_submission, &mut rechecker.warm_reference));
        };
        swap(rechecker);
        let found = rechecker.look_again(passed);
        swap(rechecker);
        found
    }

    fn look_again(&mut self, Passed { fresh, output }: &Passed) -> Result<Option<Counterexample>> {
        let (oracle, rule, input) = (self.search.oracle, self.search.rule, fresh.input.clone());
        let mut data = match rule {
            Some(rule) if !rule.wants(fresh, output) => return Ok(None),
            Some(_) => self.with_quick_answer(input, self.runner.limits().time)?,
            None => self.unanswered(input, NoAnswer::NotNeeded),
        };
        let counts = |verdict: Verdict| verdict == Verdict::WrongAnswer || (rule.is_none() && verdict.is_failure());
        if rule.is_some() && !counts(self.runner.check(&data, output)?.verdict) {
            return Ok(None);
        }
        Ok(self.judge(&mut data)?.filter(|judgement| counts(judgement.verdict)).map(|judgement| Counterexample {
            oracle,
            found_by: Some(oracle.name),
            is_question: rule.is_some_and(|rule| !rule.is_certain()),
            ..Counterexample::new(data, judgement, fresh.summary.clone())
        }))
    }
}
