//! Judging an output, wherever it came from: by comparison, or by the problem's checker.

use std::io;

use super::compare::{CompareResult, compare};
use super::protocol::CheckerProcess;
use super::wrong_test::common_part;
use super::{ProblemTools, doubt, excerpt, leniency, unordered};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::model::{Case, CaseData, Comparison, Judgement, Mode, Note, Occasion, Reason, Verdict};

/// One thread's way to judge outputs.
pub(crate) struct OutputChecker<'a> {
    pub(super) tools: &'a ProblemTools<'a>,
    pub(super) checker: Option<CheckerProcess>,
}

impl<'a> OutputChecker<'a> {
    pub(crate) fn new(tools: &'a ProblemTools<'a>) -> Self {
        Self { tools, checker: tools.checker.as_ref().map(|checker| CheckerProcess::checker(tools, checker)) }
    }

    pub(crate) fn check(&mut self, data: &CaseData, output: &Blob) -> Result<Judgement> {
        let problem = self.tools.problem;
        let options = data.options.as_ref().unwrap_or(&problem.options);
        let comparison = options.comparison.filter(|_| !problem.comparison_is_fixed).unwrap_or(problem.comparison);
        let comparison = Comparison { exact_integers: problem.comparison.exact_integers, ..comparison };
        let (answer, compared) = match (&data.answer, options.cut) {
            (Some(_), Some(_)) if self.checker.is_some() => (Some(Blob::default()), output.clone()),
            (Some(answer), Some(cut)) => {
                let [answer, output] = common_part(answer, output, cut.whole);
                (Some(answer), output)
            }
            (answer, _) => (answer.clone(), output.clone()),
        };
        let (whole_output, output) = (output.clone(), &compared);
        let mut judgement = match (&answer, &mut self.checker) {
            (None, _) => Judgement::new(Verdict::Accepted, None),
            (Some(answer), None) => by_comparison(answer, output, comparison)
                .and_then(|judgement| doubt::weigh(problem, answer, output, judgement))
                .context("compare an output")?,
            (Some(answer), Some(checker)) => {
                let mut judgement = checker.check(&data.input, answer, output, options)?;
                if judgement.verdict == Verdict::WrongAnswer {
                    judgement.excerpts = Some(excerpt::beginnings(answer, output).context("read an output")?);
                }
                judgement
            }
        };
        judgement.notes.extend(options.cut.filter(|_| judgement.verdict.is_accepted()).map(Note::Cut));
        Ok(Judgement { output: whole_output, ..judgement })
    }

    /// For a stored case on which the checker has to work: its failure is an error.
    pub(crate) fn check_stored(&mut self, data: &CaseData, output: &Blob, case: &Case) -> Result<Judgement> {
        self.check(data, output)?.unless_jury_failed(|| Occasion::Case(case.name.clone()))
    }
}

fn by_comparison(answer: &Blob, output: &Blob, comparison: Comparison) -> io::Result<Judgement> {
    let result = compare(answer, output, comparison)?;
    let notes = match result {
        CompareResult::SameWords(at) => vec![Note::LineBreaks { line: at.actual.line }],
        CompareResult::CloseIntegers(at) => vec![Note::CloseIntegers { line: at.actual.line }],
        _ => Vec::new(),
    };
    let mismatch = match comparison.mode {
        Mode::Unordered if result != CompareResult::Same => unordered::mismatch(answer, output, comparison)?,
        _ => excerpt::mismatch(result, answer, output)?,
    };
    let Some((mismatch, excerpts)) = mismatch else {
        return Ok(Judgement { notes, ..Judgement::new(Verdict::Accepted, None) });
    };
    let notes = leniency::enough(answer, output, comparison, &mismatch)?.map(Note::WouldPass).into_iter().collect();
    Ok(Judgement {
        excerpts: Some(excerpts),
        notes,
        ..Judgement::new(Verdict::WrongAnswer, Reason::Mismatch(mismatch))
    })
}
