//! From a first failing input to a useful one: confirm it, shrink it, explain it, and keep it.

use super::{FailureReport, SearchNote, Shrinking, Start, Stress};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::build::{ProgramSpec, Role};
use crate::diagnose::{AllowedInputs, Diagnosis, diagnose};
use crate::event::{Activity, Warning};
use crate::model::{HelperFailure, HelperFault};
use crate::sandbox::Limits;
use crate::search::{Counterexample, InputMaker, InputSource, Instability, Shrunk, Tester, search_options};

/// The source of a fresh case, and its seed.
type FreshOrigin<'a> = Option<(&'a InputSource, u64)>;

impl Stress<'_> {
    /// Puts the best that it gets to in the result, even when it then returns an error.
    pub(super) fn refine(
        &mut self,
        found: Counterexample,
        case: Option<String>,
        origin: FreshOrigin<'_>,
    ) -> Result<()> {
        self.result.run.verdict = Some(found.judgement.verdict);
        let mut report = FailureReport {
            counterexample: found,
            case,
            unstable: false,
            shrinking: None,
            diagnosis: Diagnosis::default(),
            explanation: None,
            picture: None,
            saved_as: None,
        };
        let examined = self.examine(&mut report, origin);
        let saved = if self.options.save { self.save(&mut report) } else { Ok(()) };
        self.result.failure = Some(report);
        examined.and(saved)
    }

    fn examine(&mut self, report: &mut FailureReport, origin: FreshOrigin<'_>) -> Result<()> {
        let (problem, original) = (self.search.tools.problem, report.counterexample.clone());
        self.events.activity(Activity::Confirming);
        self.check_generator_repeats(&original, origin)?;
        let instability = self.search.instability(&original)?;
        report.unstable = instability.is_some();
        if let Some(Instability::Verdict(second)) = instability {
            self.result.notes.push(SearchNote::VerdictChanges { first: original.judgement.verdict, second });
        } else {
            self.result.notes.extend(instability.map(|_| SearchNote::OutputChanges));
            self.shrink(report, origin)?;
        }
        if !report.unstable {
            self.events.activity(Activity::Diagnosing);
            // The edition is left out, so that a mistake gets one name however it was found.
            let (mut options, mut set) = (search_options(), &[][..]);
            if let Start::Search(plan) = &self.options.start {
                (options.style, set) = (plan.generating.style.clone(), &plan.set);
            }
            let allowed = AllowedInputs { stored: self.stored, options: &options, set };
            report.diagnosis = diagnose(self.search, &allowed, &report.counterexample, &original)?;
        }
        let input = &report.counterexample.data.input;
        report.explanation = self.illustrate(problem.explain.as_ref(), Role::Explanation, input)?;
        report.picture =
            self.illustrate(problem.picture.as_ref().filter(|_| self.options.draw), Role::Picture, input)?;
        Ok(())
    }

    /// Warns of a generator that does not print the same input again for the same seed.
    fn check_generator_repeats(&mut self, found: &Counterexample, origin: FreshOrigin<'_>) -> Result<()> {
        if let (Some((source @ InputSource::Generator(generator, _), seed)), Some(index)) = (origin, found.index) {
            let again = InputMaker::new(source, self.search.tools).make(seed, index)?;
            if !again.is_some_and(|again| again.input.is_same_as(&found.data.input)) {
                self.events.warn(Warning::GeneratorIsRandom { generator: generator.name().to_owned() });
            }
        }
        Ok(())
    }

    fn shrink(&mut self, report: &mut FailureReport, origin: FreshOrigin<'_>) -> Result<()> {
        let original = &report.counterexample;
        let is_replay = matches!(&self.options.start, Start::Search(plan) if plan.budget.index.is_some());
        let Shrunk { best, runs, finished, stopped_by } = match origin {
            _ if !self.options.shrink => return Ok(()),
            _ if self.search.tools.problem.can_validate() => self.search.shrink(original.clone(), self.events),
            Some((source, seed)) if !is_replay => {
                self.events.activity(Activity::TryingOtherSeeds);
                self.result.notes.push(SearchNote::CannotValidate);
                self.search.try_other_seeds(source, seed, original.clone())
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

    fn save(&mut self, report: &mut FailureReport) -> Result<()> {
        let mut data = report.counterexample.data.clone();
        if data.answer.is_none() {
            self.events.activity(Activity::AwaitingAnswer);
            data = Tester::new(self.search).with_answer(data.input, None)?;
        }
        match &data.answer {
            Some(answer) => {
                report.saved_as =
                    Some(self.search.tools.problem.save_case(report.diagnosis.name(), &data.input, Some(answer))?.input)
            }
            None => self.result.notes.push(SearchNote::NotSaved),
        }
        Ok(())
    }
}
