//! Test strength: how many known mistakes the cases reject, and new cases for those they do not.

use std::time::Duration;

use super::Audit;
use super::cases::ruling;
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::base::text::count;
use crate::check::{Answer, Assessor, Oracle, Task, Verdict};
use crate::commands::inputs::Source;
use crate::commands::mistakes::{self, Known};
use crate::commands::search::{Quota, Search, Tally};
use crate::commands::{Finding, evidence};
use crate::report::{CheckResult, Reporter};

/// How long each survivor is stress-tested, and from which seed.
const TIME_PER_SURVIVOR: Duration = Duration::from_secs(10);
const SEED: u64 = 1;

/// A known mistake, and the names of the cases that reject it.
pub(super) struct Tested {
    pub known: Known,
    pub rejected_by: Vec<String>,
}

impl Audit<'_> {
    pub(super) fn check_strength(
        &self,
        submitted: Vec<Tested>,
        strengthen: bool,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let problem = self.jury.problem;
        reporter.progress("playing the known mistakes");
        let named = mistakes::named(self.session, problem)?;
        let mut tested = parallel::map(
            self.session.jobs(),
            named.into_iter(),
            || self.jury.assessor(),
            |assessor, known| self.test(known, assessor),
        )?;
        tested.extend(submitted);
        if tested.is_empty() {
            self.skip(
                "strength",
                "the problem has no `mistakes` program, and nothing under submissions/wrong_answer/",
                reporter,
            );
            return Ok(());
        }
        for survivor in tested.iter_mut().filter(|tested| strengthen && tested.rejected_by.is_empty()) {
            let name = &survivor.known.mistake.name;
            if let Some(saved) = self
                .counterexample(&survivor.known, reporter)?
                .map(|task| evidence::save(problem, Some(name), &task))
                .transpose()?
                .flatten()
            {
                reporter.say(format!("        saved {saved}, which rejects {name}"));
                survivor.rejected_by.push(saved);
            }
        }

        let fewest = tested.iter().map(|tested| tested.rejected_by.len()).min().unwrap_or(0);
        let survivors = tested.iter().filter(|tested| tested.rejected_by.is_empty());
        let faults: Vec<String> = survivors
            .map(|Tested { known, .. }| format!("{} survives: {}", known.mistake.name, known.mistake.description))
            .map(|line| line.trim_end_matches([':', ' ']).to_owned())
            .collect();
        let rejected =
            format!("the cases reject {} of {}", tested.len() - faults.len(), count(tested.len(), "known mistake"));
        let if_not = match (strengthen, &problem.package) {
            (true, _) => format!("{rejected}; no failing input was found for the rest"),
            (false, None) => format!("{rejected}; --strengthen adds cases for the rest"),
            (false, Some(_)) => format!("{rejected}; `judge stress` finds cases for the rest"),
        };
        let if_sound = format!("{rejected}, each by at least {}", count(fewest, "case"));
        self.report(Finding { name: "strength", if_sound, if_not, faults }, CheckResult::Failed, reporter);

        let hanging = tested.iter().filter(|tested| tested.rejected_by.len() == 1);
        let faults: Vec<String> = hanging
            .map(|tested| format!("{} is rejected only by {}", tested.known.mistake.name, tested.rejected_by[0]))
            .collect();
        if !faults.is_empty() {
            let if_not = format!("{} hanging on a single case", count(faults.len(), "mistake"));
            self.report(
                Finding { name: "fragile", if_sound: String::new(), if_not, faults },
                CheckResult::Warning,
                reporter,
            );
        }
        Ok(())
    }

    /// Plays a named mistake on every case.
    fn test(&self, known: Known, assessor: &mut Assessor) -> Result<Tested> {
        let mut oracle = Oracle::new(&known.program, self.jury.limits_for(&known.program));
        let (mut rejected_by, mut breakdowns) = (Vec::new(), Vec::new());
        for case in &self.suite.cases {
            let task = self.jury.task(case)?;
            match oracle.answer(&task.input)? {
                Answer::Given(output) if ruling(assessor, &task, &output, &case.name)?.verdict.is_accepted() => {
                    continue;
                }
                Answer::Given(_) => {}
                Answer::TooHard(complaint) | Answer::Crashed(complaint) => breakdowns.push(complaint),
            }
            rejected_by.push(case.name.clone());
        }
        // A mistake may crash, but one that never answers is not being played at all.
        if breakdowns.len() == self.suite.cases.len() {
            return Err(Error::Jury(format!(
                "with --mistake {}, on every case, {}",
                known.mistake.name, breakdowns[0]
            )));
        }
        Ok(Tested { known, rejected_by })
    }

    /// A shrunk input that rejects `known`, if stress finds one.
    fn counterexample(&self, known: &Known, reporter: &mut Reporter) -> Result<Option<Task>> {
        let problem = self.jury.problem;
        let mut options = gavel_generator::Options::default();
        options.growing = true;
        let source = Source::of(problem, &self.session.workshop, &options, &[])?;
        let Some(source) = source.filter(|_| self.reference.is_some() || problem.interactor.is_some()) else {
            reporter.warn(format!(
                "{} needs a reference, and an input.spec or a generator, to be strengthened",
                problem.name
            ));
            return Ok(None);
        };
        let warm = known
            .program
            .serving()
            .map_or_else(|| self.session.workshop.warm(&known.program), |server| Ok(Some(server)))?;
        let search = Search::new(self.jury, &known.program, self.reference.as_ref(), warm, self.session.jobs());
        let quota = Quota { seed: SEED, indices: 0.., time: Some(TIME_PER_SURVIVOR), patient: false };
        let Some(find) = search.hunt(&source, quota, &mut Tally::default(), reporter)? else { return Ok(None) };
        if find.judgement.verdict != Verdict::WrongAnswer && known.player.is_none() {
            reporter.warn(format!(
                "{} gets {} on a fresh case, which is not what its folder says",
                known.mistake.name, find.judgement.verdict
            ));
            return Ok(None);
        }
        if search.instability(&find)?.is_some() {
            reporter.warn(format!(
                "{} answers differently on the same input, so no case can be relied on to reject it",
                known.mistake.name
            ));
            return Ok(None);
        }
        if !search.can_shrink() {
            return Ok(Some(find.task));
        }
        let shrunk = search.shrink(find, reporter);
        shrunk.result.map(|()| Some(shrunk.find.task))
    }
}
