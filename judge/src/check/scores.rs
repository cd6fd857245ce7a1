//! Scoring a run, with the problem's own program where its groups ask for that.

use super::ProblemTools;
use crate::base::text;
use crate::build::Role;
use crate::model::{CaseResult, Grade, HelperFailure, HelperFault, Scores, ScoringError, Verdict};
use crate::sandbox::Limits;

/// The codes in which the program is told verdicts, and answers.
const CODES: [(&str, Verdict); 6] = [
    ("AC", Verdict::Accepted),
    ("WA", Verdict::WrongAnswer),
    ("TLE", Verdict::TimeLimit),
    ("RTE", Verdict::RuntimeError),
    ("RTE", Verdict::MemoryLimit),
    ("OLE", Verdict::OutputLimit),
];

impl ProblemTools<'_> {
    /// The scores, if the problem has any and `results` have all that they depend on.
    pub(crate) fn score(&self, results: &[CaseResult]) -> Result<Option<Scores>, ScoringError> {
        let Some(root) = &self.problem.groups else { return Ok(None) };
        let outcomes = results.iter().map(|case| (case.name.as_str(), (case.verdict, case.score))).collect();
        root.scores(&outcomes, &mut |args, grades| self.ask_scorer(args, grades).map_err(ScoringError::Scorer))
    }

    /// It reads a line for each grade, such as `AC 10`, and prints one for the group.
    fn ask_scorer(&self, args: &[String], grades: &[Grade]) -> Result<Grade, String> {
        let program = self.scorer.as_ref().ok_or("the problem has no program that scores its groups")?;
        let line = |grade: &Grade| {
            let code =
                CODES.iter().find(|(_, own)| !own.is_accepted() && *own == grade.verdict).map_or("WA", |own| own.0);
            format!("{} {}\n", if grade.accepted { "AC" } else { code }, grade.points.unwrap_or(0.0))
        };
        let (args, input) = (args.iter().map(Into::into).collect(), grades.iter().map(line).collect::<String>());
        let outcome = self.context.runner(program, Limits::HELPER).run(args, &input.as_str().into());
        let outcome = outcome.map_err(|error| error.to_string())?;
        let printed = text::escaped(&outcome.output.slice(0, 256).unwrap_or_default());
        let grade = printed.trim().split_once(char::is_whitespace).and_then(|(code, points)| {
            let (_, verdict) = *CODES.iter().find(|(own, _)| *own == code)?;
            let points = points.trim().parse().ok().filter(|points: &f64| points.is_finite())?;
            Some(Grade { accepted: verdict.is_accepted(), verdict, points: Some(points) })
        });
        let fault = match grade {
            _ if !outcome.succeeded() => HelperFault::Ended(outcome.failure()),
            Some(grade) => return Ok(grade),
            None => HelperFault::NoGrade(text::clip(&text::one_line(printed.trim()), 40)),
        };
        Err(HelperFailure::new(Role::Scorer, program.name(), fault).to_string())
    }
}
