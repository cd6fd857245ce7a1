//! Test strength with no wrong solution written: an edit of a right solution that passes every
//! stored case, and that a fresh input shows to be wrong, is a hole in the tests.

mod closing;
mod holes;
mod population;

use std::time::Duration;

use self::population::Population;
use super::Verifier;
use crate::base::error::Result;
use crate::base::files::shown;
use crate::base::text::{clip, one_line};
use crate::build::{Build, Program, ProgramSpec};
use crate::explain::mutants::Subject;
use crate::model::event::{Activity, Event};
use crate::model::{Case, Example, ExpectedVerdict, Finding, Hole, MutantTally, Skipped, Uneditable};
use crate::search::{FreshInput, InputSource, Probe, ProbeMaker, Search, WarmPrograms, search_options};

/// For each solution.
const TIME: Duration = Duration::from_secs(60);
const SEED: u64 = 1;
/// A longer input is told by its sizes.
const LONGEST_QUOTED: u64 = 60;

impl Verifier<'_> {
    pub(super) fn check_mutants(&mut self, examples: &[Example]) -> Result<()> {
        let problem = self.tools.problem;
        let accepted = examples.iter().filter(|example| example.expected() == [ExpectedVerdict::Accepted]);
        let is_other = |spec: &&ProgramSpec| problem.reference.as_ref().is_none_or(|own| own.path() != spec.path());
        let accepted = accepted.map(|example| &example.spec).filter(is_other);
        let solutions: Vec<&ProgramSpec> = problem.reference.iter().chain(accepted).collect();
        let source = InputSource::of(self.tools, &search_options(), &[])?;
        let Some(source) = source.filter(|_| !solutions.is_empty()) else {
            self.report(Finding::Skipped(Skipped::Mutants));
            return Ok(());
        };

        // Read anew, as cases may just have been added for the known mistakes.
        let cases = problem.stored_inputs()?;
        let secrets = problem.secrets(&cases);
        // An interactor needs no answer.
        let counts = |case: &&Case| !problem.lacks_answer(case) && !self.pointless.contains(&case.name);
        let load = |case| problem.load_case(case).map(|(data, _)| Probe::untimed(data));
        let mut stored: Vec<Probe> = cases.iter().filter(counts).map(load).collect::<Result<_>>()?;
        let mut is_any_mutated = false;
        for spec in solutions {
            self.events.activity(Activity::Building);
            let context = self.tools.context;
            let finding = match context.builder.submission(spec, &context.variant, &secrets, &problem.files)? {
                Build::Ready(program) => match Subject::of(self.tools, (spec, &secrets), &program)? {
                    Ok(subject) => self.mutate(&subject, &program, &source, &mut stored)?,
                    Err(why) => Err(why),
                },
                Build::Failed(_) => Err(Uneditable::Unstable),
            };
            let solution = spec.name.clone();
            is_any_mutated |= finding.is_ok();
            self.report(match finding {
                Ok((tally, holes)) => Finding::Mutants { solution, tally, holes, remedy: self.remedy() },
                Err(why) => Finding::NotMutated { solution, why },
            });
        }
        if !is_any_mutated {
            self.report(Finding::Skipped(Skipped::Mutants));
        }
        Ok(())
    }

    /// The cases that it saves are added to `stored`, and count for the next solution.
    fn mutate(
        &mut self,
        subject: &Subject<'_>,
        program: &Program,
        source: &InputSource,
        stored: &mut Vec<Probe>,
    ) -> Result<std::result::Result<(MutantTally, Vec<Hole>), Uneditable>> {
        let (tools, time) = (self.tools, self.options.time.unwrap_or(TIME));
        let Some(population) = Population::of(subject, stored)? else { return Ok(Err(Uneditable::Unstable)) };
        let reference = self.reference.or(Some(program)).filter(|_| tools.problem.interactor.is_none());
        // The search only asks the reference, which needs no warm runner if it serves many inputs by itself.
        let cold = reference.filter(|reference| reference.serving().is_none());
        let server = cold.map_or(Ok(None), |reference| tools.context.builder.warm(reference))?;
        let search = Search::new(tools, program, reference, WarmPrograms { submission: None, reference: server });
        let mut maker = ProbeMaker::new(&search, source, SEED);

        let (mut tally, mut exposed) = holes::find(&population, stored, &mut maker, time, self.events)?;
        if self.options.strengthen {
            self.events.activity(Activity::ClosingHoles);
            for (probe, closed) in closing::fewest_cases(&population, &exposed, &mut maker)? {
                let Some(path) = self.save_case("mutant", &probe.data)? else { continue };
                let line = population.edit(closed[0]).line;
                let more = if closed.len() > 1 { format!(" and {} more", closed.len() - 1) } else { String::new() };
                let mistake = &format!("an edit of {}:{line}{more}", shown(subject.path));
                self.events.emit(Event::CaseSaved { path: &path, mistake });
                exposed.retain(|(mutant, _)| !closed.contains(mutant));
                (tally.closed, tally.new_cases) = (tally.closed + closed.len(), tally.new_cases + 1);
                stored.push(probe);
            }
        }
        let hole = |(mutant, probe): &(_, Probe)| {
            let input = &probe.data.input;
            let shown_by = match input.to_vec().ok().filter(|_| input.len() <= LONGEST_QUOTED) {
                Some(text) => format!(
                    "`{}`",
                    clip(&one_line(&String::from_utf8_lossy(&text).trim_end().replace('\n', " / ")), 80)
                ),
                None => format!("an input of {}", FreshInput::given(tools.problem, input)?.summary),
            };
            Ok(Hole { patch: subject.patch(population.edit(*mutant)), shown_by })
        };
        Ok(Ok((tally, exposed.iter().map(hole).collect::<Result<_>>()?)))
    }
}
