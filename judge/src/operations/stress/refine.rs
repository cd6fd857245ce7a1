//! From a first failing input to a useful one: confirm it, shrink it, explain it, and keep it.

use std::time::Duration;

use super::guessed::is_beyond_guess;
use super::{FailureReport, SearchNote, Shrinking, Stress};
use crate::base::blob::Blob;
use crate::base::error::{Error, Result};
use crate::build::{ProgramSpec, Role};
use crate::explain::condition;
use crate::explain::diagnose::{AllowedInputs, diagnose};
use crate::model::event::{Activity, Warning};
use crate::model::{Crash, HelperFailure, HelperFault, Reason, Unsure, Verdict};
use crate::sandbox::Limits;
use crate::search::oracles::{AGAIN, CHECKED, REFERENCE, WIDER};
use crate::search::{
    Counterexample, FreshInput, Goal, InputMaker, InputSource, Instability, LONGEST_READABLE, SHRINKING_TIME, Search,
    Shrunk, Tester, search_options,
};

/// For each failure after the first, and for an overflow, whose input stays too long to read however long it takes.
const SHORT_SHRINKING_TIME: Duration = Duration::from_secs(3);

/// Where a failing input came from.
#[derive(Clone)]
pub(super) enum Origin<'a> {
    /// The case of this name, whose answer is not the reference's.
    Stored(String),
    /// The user's, which is taken to be valid.
    File(String),
    /// One that an earlier search has left.
    Replay(String),
    /// With the seed.
    Fresh(&'a InputSource, u64),
}

pub(super) enum Refined {
    Told,
    /// It is no counterexample: the reference has this undefined behaviour on it.
    Excused(Crash),
}

impl Stress<'_> {
    /// Puts the best that it gets to in the result, even when it then returns an error.
    pub(super) fn refine(&mut self, found: Counterexample, origin: Origin<'_>) -> Result<Refined> {
        let case = match &origin {
            Origin::Stored(name) | Origin::File(name) | Origin::Replay(name) => Some(name.clone()),
            Origin::Fresh(..) => None,
        };
        // Until it has been weighed, only the user's own case is known to be a failure.
        let is_weighed = matches!(origin, Origin::Stored(_)) || self.search.tools.problem.guessed.is_none();
        let question = self.search.question_about(&found.data.input).filter(|_| !is_weighed).map(Unsure::Input);
        let mut report = FailureReport::new(found, case);
        let examined = self.examine(&mut report, &origin);
        report.doubt = report.doubt.take().or(question.filter(|_| examined.is_err()));
        let is_known = self.result.failures.iter().any(|known| {
            known.counterexample.is_like(&report.counterexample) && known.doubt.is_some() <= report.doubt.is_some()
        });
        if is_known || matches!(examined, Ok(Refined::Excused(_))) {
            return examined;
        }
        let finished = self.finish(&mut report);
        self.result.failures.push(report);
        finished.and(examined)
    }

    fn examine(&mut self, report: &mut FailureReport, origin: &Origin<'_>) -> Result<Refined> {
        let under_oracle = self.search.under(report.counterexample.oracle);
        let search = under_oracle.as_ref().unwrap_or(self.search);
        let mut original = report.counterexample.clone();
        self.events.activity(Activity::Confirming);
        self.check_generator_repeats(&original, origin)?;
        let is_wrong_answer = original.judgement.verdict == Verdict::WrongAnswer && !search.has_rule();
        let (plain, input) = (self.search, original.data.input.clone());
        let is_steady = std::thread::scope(|scope| {
            // The reference's checked build is made while the input shrinks.
            is_wrong_answer.then(|| scope.spawn(|| plain.reference_fault(&input)));
            let is_steady = self.confirm(search, report)?;
            if is_steady {
                search.locate(&mut original)?;
                report.counterexample = original.clone();
                self.shrink(search, report, origin)?;
                self.keep_line(report, &original, origin)?;
            }
            Ok::<_, Error>(is_steady)
        })?;
        if search.has_rule() {
            self.events.activity(Activity::Explaining);
            report.cause = search.cause(&report.counterexample, report.unstable)?;
        } else if let Some(crash) = self.reference_fault(report, origin)? {
            self.search.doubt_reference();
            (report.counterexample, report.shrinking) = (original.clone(), None);
            if !matches!(origin, Origin::Stored(_)) && self.search.reference_fault(&original.data.input)?.is_some() {
                return Ok(Refined::Excused(crash));
            }
            self.shrink(search, report, origin)?;
        }
        self.weigh(report, origin)?;
        if report.doubt.is_some() {
            return Ok(Refined::Told);
        }
        let (mut options, mut set) = (search_options(), &[][..]);
        if let Some(plan) = self.options.start.plan() {
            (options.style, set) = (plan.generating.style.clone(), &plan.set);
        }
        if !report.unstable && !search.has_rule() {
            self.events.activity(Activity::Diagnosing);
            let allowed = AllowedInputs { stored: self.stored, options: &options, set };
            report.diagnosis = diagnose(self.search, &allowed, &report.counterexample, &original)?;
        }
        let (problem, input) = (search.tools.problem, &report.counterexample.data.input);
        if self.result.failures.is_empty() {
            if self.options.shrink
                && is_steady
                && let Some(source) = InputSource::of(search.tools, &options, set)?
            {
                self.events.activity(Activity::Surveying);
                let time = self.options.start.plan().and_then(|plan| plan.budget.time).filter(|_| self.is_main());
                report.when = match condition::when(search, &source, &report.counterexample, time) {
                    // A helper that breaks on some other input takes nothing from this one.
                    Err(error) if !error.is_interruption() => condition::When::default(),
                    when => when?,
                };
            }
            report.explanation = self.illustrate(problem.explain.as_ref(), Role::Explanation, input)?;
            report.picture =
                self.illustrate(problem.picture.as_ref().filter(|_| self.options.draw), Role::Picture, input)?;
        }
        Ok(Refined::Told)
    }

    /// Whether the failure at hand is the one result that the user waits for.
    fn is_main(&self) -> bool {
        self.result.failures.is_empty() && !self.is_one_of_many
    }

    /// Runs it again. Returns whether it fails surely enough to be shrunk.
    fn confirm(&mut self, search: &Search<'_>, report: &mut FailureReport) -> Result<bool> {
        let first = report.counterexample.judgement.verdict;
        let instability = match first {
            _ if *report.counterexample.oracle == AGAIN => Some(Instability::Output),
            // Far past the limit, a second run would tell nothing new, and a later failure can do without it.
            Verdict::TimeLimit if !self.is_main() && !report.counterexample.judgement.borderline => None,
            _ => search.instability(&report.counterexample)?,
        };
        report.unstable = instability.is_some();
        self.result.notes.extend(instability.as_ref().map(|instability| match *instability {
            Instability::Verdict(second) => SearchNote::VerdictChanges { first, second },
            Instability::Output => SearchNote::OutputChanges,
        }));
        Ok(!matches!(instability, Some(Instability::Verdict(_))))
    }

    /// A crash that names no line may have become another while it shrank. The checked build tells them apart.
    fn keep_line(&mut self, report: &mut FailureReport, original: &Counterexample, origin: &Origin<'_>) -> Result<()> {
        self.search.locate(&mut report.counterexample)?;
        if !report.counterexample.is_like(original)
            && let Some((checked, finding)) = self.search.under(&CHECKED).zip(original.finding.clone())
        {
            (report.counterexample, report.shrinking) = (original.clone(), None);
            report.counterexample.judgement.reason = Some(Reason::Crash(finding));
            self.shrink(&checked, report, origin)?;
        }
        Ok(())
    }

    /// The undefined behaviour that makes the reference's answer to a counterexample worthless, if it has any.
    fn reference_fault(&mut self, report: &mut FailureReport, origin: &Origin<'_>) -> Result<Option<Crash>> {
        let (found, is_stored) = (&report.counterexample, matches!(origin, Origin::Stored(_)));
        let is_sure = self.search.doubts_reference() || (is_stored && report.shrinking.is_none());
        if found.judgement.verdict != Verdict::WrongAnswer || is_sure {
            return Ok(None);
        }
        self.events.activity(Activity::CheckingReference);
        let Some(crash) = self.search.reference_fault(&found.data.input)? else { return Ok(None) };
        // What it has at every size is no sign that this input is too large for it.
        let tiniest =
            self.search.tools.problem.description.iter().flat_map(|description| description.tiny_inputs().take(4));
        for input in tiniest.filter(|_| !is_stored) {
            if self.search.reference_fault(&input.text().into())?.is_some_and(|other| other.place == crash.place) {
                report.doubt = Some(Unsure::ReferenceUndefined(crash.into()));
                return Ok(None);
            }
        }
        Ok(Some(crash))
    }

    /// Does what is due even after an interruption.
    pub(super) fn finish(&mut self, report: &mut FailureReport) -> Result<()> {
        let Counterexample { data, judgement, finding, .. } = &mut report.counterexample;
        if let (Some(finding), Some(Reason::Crash(crash))) = (finding.clone(), &mut judgement.reason)
            && !crash.is_finding
        {
            *crash = Crash { ending: crash.ending, is_undefined_behaviour: false, ..finding };
        }
        if let Some(cause) = &report.cause {
            (judgement.reason, judgement.notes) = (Some(Reason::Message(cause.words.clone())), Vec::new());
            judgement.excerpts.take_if(|_| cause.labels.is_none());
            data.answer.take_if(|_| cause.labels.is_none() && !cause.is_answer_right);
        }
        // A checker that needs no reference is given an empty answer, which is not what was expected.
        if self.search.reference.is_none() && data.answer.as_ref().is_some_and(Blob::is_empty) {
            judgement.excerpts = None;
        }
        report.pattern = FreshInput::pattern_of(self.search.tools.problem, &data.input)?;
        report.is_public = self.is_public(report);
        if self.is_one_of_many {
            // Those are saved one after the other.
        } else if self.options.save && report.doubt.is_some() {
            self.result.notes.push(SearchNote::NotSaved);
        } else if self.options.save {
            self.save(report)?;
        }
        report.oracle = self.oracle_of(report);
        report.place = self.place_of(report)?;
        Ok(())
    }

    /// The name of what showed it wrong.
    pub(super) fn oracle_of(&self, FailureReport { counterexample: found, case, .. }: &FailureReport) -> &'static str {
        let problem = self.search.tools.problem;
        match found.judgement.verdict {
            _ if *found.oracle != REFERENCE => found.oracle.name,
            Verdict::RuntimeError => "crash",
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => "limits",
            _ if problem.interactor.is_some() => "interactor",
            _ if problem.checker.is_some() => "checker",
            _ if case.is_some() && self.search.reference.is_none() => "answer",
            _ => REFERENCE.name,
        }
    }

    /// Warns of a generator that does not print the same input again for the same seed.
    fn check_generator_repeats(&mut self, found: &Counterexample, origin: &Origin<'_>) -> Result<()> {
        if let (&Origin::Fresh(source @ InputSource::Generator(generator, _), seed), Some(index)) =
            (origin, found.index)
        {
            let again = InputMaker::new(source, self.search.tools).make(seed, index)?;
            if !again.is_some_and(|again| again.input.is_same_as(&found.data.input)) {
                self.events.warn(Warning::GeneratorIsRandom { generator: generator.name().to_owned() });
            }
        }
        Ok(())
    }

    fn shrink(&mut self, search: &Search<'_>, report: &mut FailureReport, origin: &Origin<'_>) -> Result<()> {
        let original = &report.counterexample;
        let plan = self.options.start.plan();
        let is_replay = plan.is_some_and(|plan| plan.budget.index.is_some());
        let is_wanted_slow =
            original.judgement.verdict == Verdict::TimeLimit && plan.is_some_and(|plan| plan.goal == Goal::Slowest);
        let is_slow_among_many = self.is_one_of_many
            && original.judgement.verdict == Verdict::TimeLimit
            && original.data.input.len() > LONGEST_READABLE;
        let time = if self.is_main() && *original.oracle != WIDER { SHRINKING_TIME } else { SHORT_SHRINKING_TIME };
        let Shrunk { best, runs, finished, stopped_by } = match *origin {
            _ if !self.options.shrink || is_wanted_slow || is_slow_among_many => return Ok(()),
            _ if search.is_on_its_own() && original.judgement.verdict == Verdict::WrongAnswer => return Ok(()),
            _ if is_beyond_guess(search.tools.problem, original) => return Ok(()),
            _ if search.tools.problem.can_validate() => search.shrink(original.clone(), time, self.events),
            Origin::Fresh(source, seed)
                if !is_replay && original.index.is_some() && self.result.failures.is_empty() =>
            {
                self.events.activity(Activity::TryingOtherSeeds);
                self.result.notes.push(SearchNote::CannotValidate);
                search.try_other_seeds(source, seed, original.clone())
            }
            _ => return Ok(()),
        };
        let has_changed = !best.data.input.is_same_as(&original.data.input);
        report.shrinking = has_changed.then(|| Shrinking { from: original.summary.clone(), runs, finished });
        report.counterexample = best;
        stopped_by.map_or(Ok(()), Err)
    }

    /// Asks one of the problem's own programs about the input. Its failure costs only what it would add.
    fn illustrate(&mut self, spec: Option<&ProgramSpec>, role: Role, input: &Blob) -> Result<Option<Blob>> {
        let (context, Some(spec)) = (self.search.tools.context, spec) else { return Ok(None) };
        let printed = context.builder.helper(spec, role).and_then(|program| {
            let outcome = context.runner(&program, Limits::HELPER).run(Vec::new(), input)?;
            if outcome.succeeded() {
                Ok(outcome.output)
            } else {
                Err(HelperFailure::new(role, &spec.name, HelperFault::Ended(outcome.failure())).into())
            }
        });
        match printed {
            Err(error) if !error.is_interruption() => {
                self.events.warn(Warning::NotIllustrated { role, error });
                Ok(None)
            }
            printed => printed.map(Some),
        }
    }

    pub(super) fn save(&mut self, report: &mut FailureReport) -> Result<()> {
        let (mut data, problem) = (report.counterexample.data.clone(), self.search.tools.problem);
        if self.search.is_on_its_own() || self.search.ignores_answers || report.cause.is_some() {
            report.saved_as = Some(problem.save_case(None, &data.input, None)?.input);
            return Ok(());
        }
        if data.answer.is_none() {
            self.events.activity(Activity::AwaitingAnswer);
            data = Tester::new(self.search).with_answer(data.input, None)?;
        }
        match &data.answer {
            Some(answer) => {
                report.saved_as = Some(problem.save_case(report.diagnosis.name(), &data.input, Some(answer))?.input)
            }
            None => self.result.notes.push(SearchNote::NotSaved),
        }
        Ok(())
    }
}
