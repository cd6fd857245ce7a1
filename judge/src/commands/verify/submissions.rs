//! The checks on a problem's own submissions: their verdicts, and the room around the time limit.

use super::Audit;
use super::strength::Tested;
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::text::{count, head, quoting};
use crate::base::units::show_duration;
use crate::check::Verdict;
use crate::commands::suite::{Entrant, judge_all};
use crate::commands::{Finding, mistakes};
use crate::problem::{Example, Expectation};
use crate::report::{CheckResult, Reporter, Run, from_millis};

/// Accepted submissions must fit the limit this many times, and slow ones pass it by this factor.
const ROOM_BELOW: f64 = 2.0;
const ROOM_ABOVE: f64 = 1.5;

impl Audit<'_> {
    /// Returns how the wrong ones fared, for the check on strength. With `strengthen`, a wrong one
    /// that passes is left for that check to mend.
    pub(super) fn check_submissions(&self, strengthen: bool, reporter: &mut Reporter) -> Result<Vec<Tested>> {
        let (problem, workshop) = (self.jury.problem, &self.session.workshop);
        let mut examples: Vec<(Example, Expectation)> = Vec::new();
        for example in problem.examples(workshop.languages())? {
            match example.expectation {
                Some(expectation) => examples.push((example, expectation)),
                None => reporter.warn(format!(
                    "submissions/{} is in no folder that names a verdict, so it is left out",
                    example.recipe.name
                )),
            }
        }
        if examples.is_empty() {
            self.skip(
                "submissions",
                "there are none under submissions/accepted/, wrong_answer/, time_limit_exceeded/ or run_time_error/",
                reporter,
            );
            return Ok(Vec::new());
        }

        reporter.progress("building submissions");
        let secrets = problem.secrets(&self.suite.cases);
        let entrants = parallel::map(
            self.session.jobs(),
            examples.iter(),
            || (),
            |(), (example, expectation)| {
                let is_slow = *expectation == Expectation::TimeLimitExceeded;
                Ok(Entrant {
                    expected: Some(verdicts(*expectation)[0].to_string()),
                    time_factor: if is_slow { ROOM_ABOVE } else { 1.0 },
                    // Only for a wrong answer does it matter how many cases catch it.
                    fail_fast: *expectation != Expectation::WrongAnswer,
                    ..Entrant::new(&example.recipe.name, workshop.submission(&example.recipe, &secrets, &problem.files))
                })
            },
        )?;
        let earlier = reporter.runs().len();
        judge_all(self.jury, &entrants, &self.suite, self.session.jobs(), reporter)?;
        let runs = reporter.runs()[earlier..].to_vec();
        let fared = || examples.iter().map(|(_, expectation)| *expectation).zip(&runs);

        let is_mended_later = |(expectation, run): &(Expectation, &Run)| {
            strengthen && *expectation == Expectation::WrongAnswer && run.conclusion.verdict == Some(Verdict::Accepted)
        };
        let faults: Vec<String> = fared()
            .filter(|pair| !is_mended_later(pair))
            .filter_map(|(expectation, run)| wrong_verdict(expectation, run))
            .collect();
        let if_sound = format!("all {} get the verdicts of their folders", runs.len());
        let if_not = format!("{} of {} with another verdict than the folder's", faults.len(), runs.len());
        self.report(Finding { name: "submissions", if_sound, if_not, faults }, CheckResult::Failed, reporter);

        let accepted = fared().filter(|(expectation, _)| *expectation == Expectation::Accepted);
        let share = accepted
            .filter_map(|(_, run)| Some(run.worst_time()?.as_secs_f64() * 1000.0 / run.time_limit_ms))
            .fold(0.0, f64::max);
        let slow = fared().filter(|(expectation, _)| *expectation == Expectation::TimeLimitExceeded).count();
        let if_sound = format!(
            "accepted ones use at most {:.0}% of it; {} past {:.0}%",
            share * 100.0,
            count(slow, "slow one"),
            ROOM_ABOVE * 100.0
        );
        let faults = fared().filter_map(|(expectation, run)| lack_of_room(expectation, run)).collect();
        self.report(
            Finding { name: "time limit", if_sound, if_not: "it has too little room".into(), faults },
            CheckResult::Failed,
            reporter,
        );

        let wrong = examples
            .iter()
            .zip(&entrants)
            .zip(&runs)
            .filter(|(((_, expectation), _), _)| *expectation == Expectation::WrongAnswer);
        let tested = wrong.filter_map(|(((example, _), entrant), run)| {
            let mut mistake = mistakes::described(&example.recipe);
            mistake.name.clone_from(&example.recipe.name);
            let known = mistakes::Known { mistake, program: entrant.program()?.clone() };
            Some(Tested { known, rejected_by: run.failures().map(|case| case.name.clone()).collect() })
        });
        Ok(tested.collect())
    }
}

fn verdicts(expectation: Expectation) -> &'static [Verdict] {
    match expectation {
        Expectation::Accepted => &[Verdict::Accepted],
        Expectation::WrongAnswer => &[Verdict::WrongAnswer],
        Expectation::TimeLimitExceeded => &[Verdict::TimeLimit],
        Expectation::RunTimeError => &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit],
    }
}

/// Whether a slow submission, which ran under a longer limit, broke the real one.
fn is_barely_slow(run: &Run) -> bool {
    run.conclusion.verdict == Some(Verdict::Accepted)
        && run.worst_time() > Some(from_millis(run.time_limit_ms / ROOM_ABOVE))
}

fn wrong_verdict(expectation: Expectation, run: &Run) -> Option<String> {
    let Some(verdict) = run.conclusion.verdict else {
        return Some(quoting(
            &format!("{} was not judged", run.submission),
            run.conclusion.message.as_deref().unwrap_or_default(),
        ));
    };
    if verdicts(expectation).contains(&verdict)
        || (expectation == Expectation::TimeLimitExceeded && is_barely_slow(run))
    {
        return None;
    }
    let failure = run.failures().next();
    let place = failure.map(|case| format!(" on {}", case.name)).unwrap_or_default();
    let words = run.conclusion.message.as_ref().or(failure.and_then(|case| case.message.as_ref()));
    Some(quoting(
        &format!("{} gets {verdict}{place}, not {}", run.submission, verdicts(expectation)[0]),
        &head(words.map_or("", String::as_str), 6),
    ))
}

fn lack_of_room(expectation: Expectation, run: &Run) -> Option<String> {
    let (worst, limit) = (run.worst_time()?, from_millis(run.time_limit_ms));
    let (took, name) = (show_duration(worst), &run.submission);
    match expectation {
        Expectation::Accepted if worst.mul_f64(ROOM_BELOW) > limit => {
            Some(format!("{name} takes {took}, more than half of {}", show_duration(limit)))
        }
        Expectation::TimeLimitExceeded if is_barely_slow(run) => {
            Some(format!("{name} takes only {took}; a slow one should pass {}", show_duration(limit)))
        }
        _ => None,
    }
}
