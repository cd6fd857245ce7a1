//! One fresh input, tried: the reference is asked if that is worth it, and the submission is judged.

use std::sync::Mutex;
use std::time::Duration;

use super::throttle::ReferenceThrottle;
use super::{Counterexample, FreshInput, NoAnswer, Passed, Tester};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::model::{CaseData, Note, Verdict};

/// In bytes: a longer file has no easy tests that are worth looking for.
const LONGEST_SIFTED: u64 = 256 << 10;

pub(crate) struct Attempt {
    pub fresh: FreshInput,
    /// Where nothing judges answers, it is what the submission printed.
    pub answer: std::result::Result<Blob, NoAnswer>,
    /// Whether the output was judged.
    pub is_judged: bool,
    /// Where it was not: the answer to its easier tests, which the submission passes.
    pub easier_answer: Option<Blob>,
    pub output: Blob,
    /// False where only an answer could have shown that the input is valid.
    pub has_run: bool,
    /// What the submission took.
    pub time: Duration,
    /// A note that casts doubt on a pass.
    pub doubt: Option<Note>,
    pub failure: Option<Counterexample>,
    /// Set where its output could not be judged, or an oracle has a question about it.
    pub undecided: Option<Counterexample>,
}

impl Attempt {
    pub(super) fn passed(&self) -> Passed {
        Passed { fresh: self.fresh.clone(), output: self.output.clone() }
    }

    pub(super) fn has_timed_out(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.judgement.verdict == Verdict::TimeLimit)
    }
}

impl Tester<'_> {
    /// With no `throttle`, it waits for the reference however slow that is.
    pub(super) fn attempt(
        &mut self,
        throttle: Option<&Mutex<ReferenceThrottle<'_>>>,
        fresh: FreshInput,
    ) -> Result<Attempt> {
        let whole = self.attempt_whole(throttle, fresh)?;
        use NoAnswer::{Crashed, NotAsked, Rejected, TooSlow};
        let is_too_hard =
            whole.failure.is_none() && matches!(whole.answer, Err(TooSlow | NotAsked | Rejected(_) | Crashed(_)));
        let Some(throttle) = throttle.filter(|_| is_too_hard && self.search.reference.is_some()) else {
            return Ok(whole);
        };
        Ok(match self.easier_tests(throttle, &whole.fresh.input)? {
            Some(mut easier) if easier.failure.is_some() => {
                easier.failure.iter_mut().for_each(|found| found.index = whole.fresh.index);
                easier
            }
            Some(easier) => Attempt { easier_answer: easier.answer.ok(), undecided: easier.undecided, ..whole },
            None => whole,
        })
    }

    /// Of a file that is too hard for the reference, tries the tests that it can answer: all but the hardest, and then
    /// ever fewer. The longer a test is to write, the harder it is taken to be.
    pub(crate) fn easier_tests(
        &mut self,
        throttle: &Mutex<ReferenceThrottle<'_>>,
        input: &Blob,
    ) -> Result<Option<Attempt>> {
        let problem = self.search.tools.problem;
        let Some(rows) = (input.len() <= LONGEST_SIFTED).then(|| problem.tests()).flatten() else { return Ok(None) };
        let text = String::from_utf8_lossy(&input.to_vec().unwrap_or_default()).into_owned();
        let tests = rows.split(&text);
        let mut order: Vec<usize> = (0..tests.texts.len()).filter(|_| tests.is_whole).collect();
        order.sort_by_key(|&test| tests.texts[test].len());
        let counts = std::iter::successors(order.len().checked_sub(1), |count| Some(count / 2));
        for count in counts.take_while(|&count| count > 0) {
            let mut kept = order[..count].to_vec();
            kept.sort_unstable();
            let fresh = FreshInput::given(problem, &tests.input(kept).as_str().into())?;
            let is_valid = fresh.typed.is_some() || problem.description.is_none();
            if is_valid && lock(throttle).timeout(&fresh.extent).is_some() && !problem.has_validators() {
                let attempt = self.attempt_whole(Some(throttle), fresh)?;
                if attempt.is_judged {
                    return Ok(Some(attempt));
                }
            }
        }
        Ok(None)
    }

    /// An input with its answer, if that is worth waiting for, and how long was waited.
    fn ask_about(
        &mut self,
        throttle: Option<&Mutex<ReferenceThrottle<'_>>>,
        fresh: &FreshInput,
    ) -> Result<(CaseData, Duration)> {
        let (input, clock) = (fresh.input.clone(), &self.search.tools.context.clock);
        let asked = clock.now();
        let data = match throttle.map(|throttle| lock(throttle).timeout(&fresh.extent)) {
            None => self.with_answer(input, None)?,
            Some(None) => self.without_answer(input),
            Some(Some(timeout)) => self.with_quick_answer(input, timeout)?,
        };
        Ok((data, clock.since(asked)))
    }

    /// Only the reference's part. The input counts as run if it is known to be valid.
    pub(super) fn attempt_answer(
        &mut self,
        throttle: &Mutex<ReferenceThrottle<'_>>,
        fresh: FreshInput,
    ) -> Result<Attempt> {
        let (data, waited) = self.ask_about(Some(throttle), &fresh)?;
        let (has_run, answer) = (!self.may_be_invalid(&data), data.answer.ok_or_else(|| self.no_answer.clone()));
        lock(throttle).note(&fresh.extent, &answer, waited);
        let (easier_answer, output, time, doubt, failure, undecided) = Default::default();
        let is_judged = answer.is_ok();
        Ok(Attempt { fresh, answer, is_judged, easier_answer, output, has_run, time, doubt, failure, undecided })
    }

    fn attempt_whole(&mut self, throttle: Option<&Mutex<ReferenceThrottle<'_>>>, fresh: FreshInput) -> Result<Attempt> {
        let clock = &self.search.tools.context.clock;
        let (asked, (mut data, waited)) = (clock.now(), self.ask_about(throttle, &fresh)?);
        let judgement = self.judge(&mut data)?;
        let output = judgement.as_ref().map(|judgement| judgement.output.clone()).unwrap_or_default();
        let (is_judged, own) = (data.answer.is_some(), self.search.is_on_its_own().then(|| output.clone()));
        let answer = data.answer.clone().or(own).ok_or_else(|| self.no_answer.clone());
        if let Some(throttle) = throttle {
            let took = if matches!(answer, Err(NoAnswer::Undefined(_))) { clock.since(asked) } else { waited };
            lock(throttle).note(&fresh.extent, &answer, took);
        }
        let time = judgement.as_ref().map(|judgement| judgement.usage.cpu).unwrap_or_default();
        let mut notes = judgement.iter().flat_map(|judgement| &judgement.notes);
        let doubt = notes.find(|note| matches!(note, Note::CloseIntegers { .. })).cloned();
        let has_run = !self.may_be_invalid(&data);
        let mut failure = judgement.filter(|judgement| !judgement.verdict.is_accepted()).map(|judgement| {
            Counterexample { index: fresh.index, ..Counterexample::new(data, judgement, fresh.summary.clone()) }
        });
        let undecided = failure.take_if(|found| found.judgement.verdict == Verdict::Unsure);
        Ok(Attempt { fresh, answer, is_judged, easier_answer: None, output, has_run, time, doubt, failure, undecided })
    }
}
