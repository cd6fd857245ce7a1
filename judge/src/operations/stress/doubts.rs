//! What keeps a failure from being firm: an input that may not be allowed, or a reference that may be wrong.

use std::time::Duration;

use regex_lite::Regex;

use super::refine::Origin;
use super::{FailureReport, SearchNote, Stress};
use crate::base::error::Result;
use crate::check::CaseRunner;
use crate::model::{Case, CaseData, SourceLine, Unsure, Verdict};
use crate::search::{Counterexample, FreshInput, NoAnswer, Search, Tester};

/// The reference is tried on at most so many.
const MOST_SAMPLES: usize = 4;
const CRASH_WAIT: Duration = Duration::from_millis(500);

/// An `int` that is shifted by a variable, as in a brute force over subsets.
const SHIFT: &str = r"(?:^|[^\w.])1\s*(?:<<|shl\b)\s*[(A-Za-z_]";
/// The languages in which that `int` has 32 bits.
const NARROW: [&str; 7] = ["c", "cpp", "java", "kotlin", "csharp", "javascript", "rust"];

impl Stress<'_> {
    /// Sets the first doubt that applies. A failure on the user's own case stays firm, whatever it has shrunk to.
    pub(super) fn weigh(&mut self, report: &mut FailureReport, origin: &Origin<'_>) -> Result<()> {
        let found = &report.counterexample;
        let is_own_case = matches!(origin, Origin::Stored(_) | Origin::File(_));
        let mut on_input = self.search.question_about(&found.data.input).map(Unsure::Input);
        if on_input.is_none() && !is_own_case && self.needs_layout_of_samples()? {
            on_input = Some(Unsure::Layout);
        }
        if self.reference_breaks_too(found)? {
            match self.search.tools.problem.guessed {
                Some(_) => on_input = on_input.or(Some(Unsure::BothCrash)),
                None => self.result.notes.push(SearchNote::BothCrash),
            }
        }
        if let Some(Unsure::Input(question)) = on_input.take_if(|_| is_own_case) {
            self.result.notes.extend(report.shrinking.as_ref().map(|_| SearchNote::CheckInput(question)));
        }
        let is_compared = found.judgement.verdict == Verdict::WrongAnswer
            && !matches!(origin, Origin::Stored(_))
            && report.cause.is_none();
        let on_reference = if is_compared { self.reference_fails().or(self.reference_shifts(report)?) } else { None };
        let on_rule = found.is_question.then_some(Unsure::MayDiffer);
        report.doubt = report.doubt.take().or(on_reference).or(on_rule).or(on_input);
        Ok(())
    }

    /// Whether the program passes a sample as it is, and not as the guess would print it, such as with no blank lines.
    fn needs_layout_of_samples(&self) -> Result<bool> {
        let Search { tools, submission, .. } = *self.search;
        let Some(guessed) = &tools.problem.guessed else { return Ok(false) };
        let mut runner = CaseRunner::new(tools, submission);
        for case in tools.problem.samples()?.iter().filter(|case| case.has_answer).take(MOST_SAMPLES) {
            let (data, _) = tools.problem.load_case(case)?;
            let text = String::from_utf8_lossy(&data.input.to_vec().unwrap_or_default()).into_owned();
            let Ok(printed) = guessed.guess.spec().read(&text) else { continue };
            if printed.text().trim_end().lines().count() != text.trim_end().lines().count()
                && runner.judge(&CaseData { input: printed.text().into(), ..data.clone() })?.verdict.is_failure()
                && !runner.judge(&data)?.verdict.is_failure()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A sample that the reference itself fails shows that its answers are not the only right ones, or that it is wrong.
    pub(super) fn reference_fails(&self) -> Option<Unsure> {
        let find = || {
            let reference = self.search.reference?;
            let mut runner = CaseRunner::new(self.search.tools, reference);
            let mut fails = |case: &Case| {
                runner.judge_stored(case).is_ok_and(|(_, judgement)| judgement.verdict == Verdict::WrongAnswer)
            };
            let samples = self.search.tools.problem.samples().ok()?.into_iter().filter(|case| case.has_answer);
            samples.take(MOST_SAMPLES).find(|case| fails(case)).map(|case| case.name)
        };
        self.failed_sample.get_or_init(find).clone().map(Unsure::ReferenceFails)
    }

    /// No sanitizer objects to `1 << 31`, and Java has none. But shrinking then ends where the shift begins to overflow.
    fn reference_shifts(&self, report: &FailureReport) -> Result<Option<Unsure>> {
        let is_narrow = |language: &String| NARROW.contains(&language.as_str());
        let reference = self.search.reference.filter(|own| own.language.as_ref().is_some_and(is_narrow));
        let Some((reference, shift)) = reference.zip(Regex::new(SHIFT).ok()) else {
            return Ok(None);
        };
        let Some(at) = reference.source_text().lines().position(|line| shift.is_match(line)) else { return Ok(None) };
        let is_least = self.options.shrink && report.shrinking.as_ref().is_none_or(|shrinking| shrinking.finished);
        let suspect = 31..=if is_least { 32 } else { 64 };
        let input = FreshInput::given(self.search.tools.problem, &report.counterexample.data.input)?;
        let file = reference.files.first().filter(|_| input.magnitudes().iter().any(|own| suspect.contains(own)));
        Ok(file.map(|file| Unsure::ReferenceShifts(SourceLine { file: file.clone(), line: at as u32 + 1 })))
    }

    /// Where both programs crash, the input may break a rule that the description leaves out.
    fn reference_breaks_too(&self, found: &Counterexample) -> Result<bool> {
        if found.judgement.verdict != Verdict::RuntimeError || self.search.is_on_its_own() {
            return Ok(false);
        }
        if found.data.answer.is_none() {
            let mut tester = Tester::new(self.search);
            let data = tester.with_answer(found.data.input.clone(), Some(CRASH_WAIT))?;
            if data.answer.is_none() && matches!(tester.no_answer, NoAnswer::Crashed(_) | NoAnswer::Rejected(_)) {
                return Ok(true);
            }
        }
        Ok(self.search.tools.problem.guessed.is_some() && self.search.reference_fault(&found.data.input)?.is_some())
    }
}
