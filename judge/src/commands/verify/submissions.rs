//! The checks on a problem's own submissions: their verdicts, and the room around the time limit.

use super::Audit;
use super::rules::{Fared, either, time_factor};
use super::strength::Tested;
use crate::base::error::Result;
use crate::base::parallel;
use crate::check::Verdict;
use crate::commands::suite::{Entrant, judge_all};
use crate::commands::{Finding, mistakes};
use crate::problem::{Bound, Example, Fate};
use crate::report::{CheckResult, Reporter};

impl Audit<'_> {
    /// Returns how the wrong ones fared, for the check on strength. With `strengthen`, a wrong one
    /// that passes is left for that check to mend.
    pub(super) fn check_submissions(&self, strengthen: bool, reporter: &mut Reporter) -> Result<Vec<Tested>> {
        let problem = self.jury.problem;
        let all = problem.examples(self.session.workshop.languages())?;
        let (strays, examples): (Vec<_>, Vec<_>) = all.into_iter().partition(|example| example.rules.is_empty());
        for Example { recipe, .. } in strays {
            reporter
                .warn(format!("submissions/{} is in no folder that names a verdict, so it is left out", recipe.name));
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
        let entrants = self.entrants(&examples)?;
        let earlier = reporter.runs().len();
        judge_all(self.jury, &entrants, &self.suite, self.session.jobs(), reporter)?;
        let runs = reporter.runs()[earlier..].to_vec();
        let fared: Vec<_> =
            examples.iter().zip(&runs).map(|(example, run)| Fared::new(problem, example, run)).collect();
        self.check_verdicts(&fared, strengthen, reporter);
        self.check_room(&fared, reporter);

        let wrong = fared.iter().zip(&entrants).filter(|(fared, _)| fared.example.is_known_mistake());
        let tested = wrong.filter_map(|(fared, entrant)| {
            let mut mistake = mistakes::described(&fared.example.recipe);
            mistake.name.clone_from(&entrant.name);
            let known = mistakes::Known::submitted(mistake, entrant.program()?.clone());
            Some(Tested { known, rejected_by: fared.rejections() })
        });
        Ok(tested.collect())
    }

    fn entrants(&self, examples: &[Example]) -> Result<Vec<Entrant>> {
        let problem = self.jury.problem;
        let secrets = problem.secrets(&self.suite.cases);
        let entrant = |(): &mut (), example: &Example| {
            let build = self.session.workshop.submission(&example.recipe, &secrets, &problem.files);
            Ok(Entrant {
                expected: Some(either(&example.expected())),
                time_factor: time_factor(problem, example),
                fail_fast: match &problem.package {
                    // Its rules are about every case.
                    Some(package) => package.scoring.is_none() && example.expected() == [Fate::Accepted],
                    // Only for a wrong answer does it matter how many cases catch it.
                    None => !example.is_known_mistake(),
                },
                ..Entrant::new(&example.recipe.name, build)
            })
        };
        parallel::map(self.session.jobs(), examples.iter(), || (), entrant)
    }

    fn check_verdicts(&self, fared: &[Fared<'_>], strengthen: bool, reporter: &mut Reporter) {
        let is_mended_later = |fared: &&Fared<'_>| {
            strengthen && fared.example.is_known_mistake() && fared.run.conclusion.verdict == Some(Verdict::Accepted)
        };
        let (later, now): (Vec<_>, Vec<_>) = fared.iter().partition(is_mended_later);
        let faults: Vec<String> = now.iter().filter_map(|fared| fared.breach()).collect();
        let if_sound = match later.len() {
            0 => format!("all {} get the verdicts of their folders", fared.len()),
            left => format!("{} get the verdicts of their folders; {left} left to --strengthen", now.len()),
        };
        let if_not = format!("{} of {} with another verdict than the folder's", faults.len(), fared.len());
        self.report(Finding { name: "submissions", if_sound, if_not, faults }, CheckResult::Failed, reporter);
    }

    fn check_room(&self, fared: &[Fared<'_>], reporter: &mut Reporter) {
        let room = self.jury.problem.limits.room;
        let share = fared.iter().map(Fared::share_of_limit).fold(0.0, f64::max);
        let is_slow =
            |fared: &Fared<'_>| fared.example.bounds(Bound::Upper).next().is_some() && fared.breach().is_none();
        let mut if_sound = format!("accepted submissions use at most {}% of it", (share * 100.0).ceil());
        if fared.iter().any(is_slow) {
            if_sound += &format!(", and slow ones more than {:.0}%", room.above * 100.0);
        }
        // One with the wrong verdict has been reported, and says nothing about the limit.
        let faults = fared.iter().filter(|fared| fared.breach().is_none()).filter_map(Fared::lack_of_room).collect();
        let severity = if room.is_advice { CheckResult::Warning } else { CheckResult::Failed };
        self.report(
            Finding { name: "time limit", if_sound, if_not: "it has too little room".into(), faults },
            severity,
            reporter,
        );
    }
}
