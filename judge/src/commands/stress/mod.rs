//! `judge stress` and `judge shrink`: find an input that fails, or take one, and make it small.

mod diagnose;
mod present;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::present::Presenter;
use super::inputs::{Fresh, Source};
use super::search::{Find, Probe, Quota, Search, Tally};
use super::suite::{Entrant, Pick, Suite};
use super::{Common, Session, announce};
use crate::base::blob::Blob;
use crate::base::error::{Error, Result, refuse};
use crate::base::files::shown;
use crate::base::parallel::in_order;
use crate::base::text::count;
use crate::base::units::show_duration;
use crate::check::{Jury, Trial, Verdict};
use crate::problem::Problem;
use crate::program::{Program, Recipe};
use crate::report::{CaseResult, Conclusion, Event, Reporter, Shard};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub submission: OsString,
    pub start: Start,
    pub shrink: bool,
    pub save: bool,
    pub cold: bool,
    /// Whether a report will show the problem's picture.
    pub draw: bool,
}

/// Where the failing input is to come from.
#[derive(Clone, Debug)]
pub(crate) enum Start {
    Search(Box<Plan>),
    File(PathBuf),
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub seed: Option<u64>,
    pub index: Option<u64>,
    pub count: Option<u64>,
    pub time: Option<Duration>,
    pub fresh_only: bool,
    pub pick: Pick,
    pub generating: gavel_generator::Options,
    pub set: Vec<String>,
    /// The flags behind `generating` and `set`, as typed.
    pub flags: Vec<String>,
}

impl Plan {
    fn time(&self) -> Option<Duration> {
        self.time.or((self.count.is_none() && self.index.is_none()).then_some(DEFAULT_TIME))
    }

    fn quota(&self, seed: u64) -> Quota<Box<dyn Iterator<Item = u64> + Send>> {
        let count = self.count.unwrap_or(u64::MAX);
        let indices: Box<dyn Iterator<Item = u64> + Send> = match self.index {
            Some(index) => Box::new([index].into_iter()),
            None => {
                Box::new(self.pick.shard.unwrap_or(Shard::WHOLE).positions().take_while(move |index| *index < count))
            }
        };
        Quota { seed, indices, time: self.time(), patient: self.index.is_some() }
    }

    fn describe(&self, stored: usize, seed: u64) -> String {
        let amount = match (self.index, self.count) {
            (Some(index), _) => format!("fresh case {index}"),
            (None, Some(most)) => count(most as usize, "fresh case"),
            (None, None) => "fresh cases".to_owned(),
        };
        let stored = if stored > 0 { format!("{}, then ", count(stored, "stored case")) } else { String::new() };
        let time = self.time().map(|time| format!(" for {}", show_duration(time))).unwrap_or_default();
        let shard = self.pick.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        format!("{stored}{amount} of seed {seed}{time}{shard}")
    }
}

pub(crate) fn run(common: &Common, options: &Options, reporter: &mut Reporter) -> Result<()> {
    let recipe = Recipe::typed(&options.submission)?;
    let session = Session::open(common, recipe.path())?;
    let problem = session.catalog.problem_for(recipe.path())?;
    check_enough_is_known(&problem, &options.start)?;
    let (recipe, problem) = (problem.adopt(recipe), super::package::prepared(&session, problem, reporter)?);
    let (suite, seed, work) = match &options.start {
        Start::Search(plan) => {
            let seed = plan.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
            let stored = if plan.fresh_only || plan.index.is_some() { Vec::new() } else { problem.stored_cases()? };
            let (had_any, stored) = (!stored.is_empty(), plan.pick.filtered(stored));
            plan.pick.check_matched(if had_any { stored.len() } else { 1 })?;
            let suite = plan.pick.suite(stored);
            let work = plan.describe(suite.cases.len(), seed);
            (suite, Some(seed), work)
        }
        Start::File(path) => (Pick::default().suite(Vec::new()), None, format!("shrinking {}", shown(path))),
    };
    announce(&problem, work, reporter);
    session.warn_about_host(&problem, reporter);

    reporter.progress("building");
    let secrets = problem.secrets(&problem.stored_inputs().unwrap_or_default());
    let (build, reference) = std::thread::scope(|scope| {
        let reference = scope.spawn(|| session.reference(&problem));
        (session.workshop.submission(&recipe, &secrets, &problem.files), reference.join())
    });
    let reference = reference.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    let jury = Jury::seat(&problem, &session.workshop, session.jobs())?;
    let entrant = Entrant::new(&recipe.name, Ok(build?));

    let mut conclusion = Conclusion { seed, tried: Some(0), ..entrant.unbuilt().unwrap_or_default() };
    let mut run = entrant.run(&jury, &suite);
    run.conclusion = conclusion.clone();
    reporter.emit(Event::RunStarted(run));
    let result = entrant.program().map_or(Ok(()), |subject| {
        let warm = |program: Option<&Program>| {
            program.filter(|_| !options.cold).map_or(Ok(None), |program| session.workshop.warm(program))
        };
        let search = Search::new(&jury, subject, reference.as_ref(), warm(Some(subject))?, session.jobs());
        let search = search.with_warm_reference(warm(reference.as_ref().filter(|own| own.serving().is_none()))?);
        let presenter = Presenter { session: &session, search: &search, options };
        match &options.start {
            Start::Search(plan) => stress(&presenter, plan, &suite, &mut conclusion, reporter),
            Start::File(path) => shrink_file(&presenter, path, &mut conclusion, reporter),
        }
    });
    // An error that comes after the find, such as a failure to save it, takes nothing from the find.
    let ends_the_command = |error: &Error| match error {
        Error::Interrupted => true,
        Error::Setup(_) => conclusion.counterexample.is_some(),
        Error::Jury(_) => false,
    };
    let result = match result {
        Err(error) if !ends_the_command(&error) => {
            conclusion.fail_with(&error);
            Ok(())
        }
        result => result,
    };
    reporter.emit(Event::RunFinished(conclusion));
    result
}

fn check_enough_is_known(problem: &Problem, start: &Start) -> Result<()> {
    const EXAMPLE: &str = "--spec 'N: 1..100; A[N]: -9..9'";
    if problem.reference.is_none() && problem.checker.is_none() && problem.interactor.is_none() {
        refuse!(
            "there is no reference to compare with. Pass --reference with a solution that you trust, such as a brute force, or choose a problem with -p."
        );
    }
    match start {
        Start::Search(_) if problem.spec.is_none() && problem.generator.is_none() => {
            refuse!("there is no way to make inputs. Describe them, as in {EXAMPLE}, or pass --generator.")
        }
        Start::File(_) if problem.spec.is_none() && problem.validators.is_empty() => {
            refuse!(
                "there is no way to know that a smaller input is valid. Describe inputs, as in {EXAMPLE}, or pass --validator."
            )
        }
        _ => Ok(()),
    }
}

fn stress(
    presenter: &Presenter<'_>,
    plan: &Plan,
    suite: &Suite,
    conclusion: &mut Conclusion,
    reporter: &mut Reporter,
) -> Result<()> {
    let (search, seed) = (presenter.search, conclusion.seed.unwrap_or_default());
    let source = Source::of(search.jury.problem, &presenter.session.workshop, &plan.generating, &plan.set)?;
    if let Some((name, find)) = first_stored_failure(search, suite, reporter)? {
        return presenter.present(find, Some(name), None, conclusion, reporter);
    }
    let Some(source) = source else { return Ok(()) };

    let mut tally = Tally::default();
    let found = search.hunt(&source, plan.quota(seed), &mut tally, reporter);
    conclusion.tried = Some(tally.tried);
    conclusion.distinct = Some(tally.distinct());
    conclusion.largest = tally.largest.as_ref().map(|(_, summary)| summary.clone());
    conclusion.verdict =
        Some(Verdict::Accepted).filter(|_| found.is_ok() || tally.tried > 0 || !suite.cases.is_empty());
    if let Source::Program(generator) = &source
        && tally.tried >= 3
        && (tally.distinct() == 1 || tally.distinct() * 20 <= tally.tried)
    {
        let inputs = if tally.distinct() == 1 {
            "the same input".to_owned()
        } else {
            format!("the same {} inputs", tally.distinct())
        };
        reporter.warn(format!(
            "{} printed {inputs} in {} runs; does it seed itself from its first argument?",
            generator.name(),
            tally.tried
        ));
    }
    if tally.uncompared > 0 {
        let inputs = count(tally.uncompared as usize, "large input");
        conclusion.notes.push(format!("the reference was too slow for {inputs}; there the submission ran alone, and only crashes and limits were checked"));
    }
    if tally.invalid > 0 {
        conclusion
            .notes
            .push(format!("the validator refused {}, which did not run", count(tally.invalid as usize, "input")));
    }
    match found? {
        Some(find) => presenter.present(find, None, Some(&source), conclusion, reporter),
        None if tally.largest.is_some() => Ok(()),
        None if tally.uncompared > 0 => {
            Err(Error::Jury("the reference answered no input in time, so nothing was compared".into()))
        }
        None if tally.invalid > 0 => Err(Error::Jury(
            "the validator refused every input that the description gave, so nothing was compared".into(),
        )),
        None => Ok(()),
    }
}

/// Emits the stored cases up to the first that fails.
fn first_stored_failure(search: &Search<'_>, suite: &Suite, reporter: &mut Reporter) -> Result<Option<(String, Find)>> {
    reporter.emit(Event::Plan { runs: 1, cases: suite.cases.len() });
    let mut failure = None;
    in_order(
        search.jobs,
        suite.cases.iter(),
        || Trial::new(search.jury, search.subject),
        |trial, case| {
            let (task, judgement) = trial.judge_stored(case)?;
            Ok((
                CaseResult::new(&case.name, &judgement),
                (!judgement.verdict.is_accepted()).then_some((task, judgement)),
            ))
        },
        |(result, failed)| {
            reporter.emit(Event::Case(result.clone()));
            let Some((task, judgement)) = failed else { return Ok(ControlFlow::Continue(())) };
            if judgement.verdict == Verdict::JuryError {
                return Err(Error::Jury(format!("on {}: {}", result.name, judgement.message.unwrap_or_default())));
            }
            failure = Some((
                result.name,
                Find { summary: summary(search.jury.problem, &task.input), task, judgement, index: None },
            ));
            Ok(ControlFlow::Break(()))
        },
    )?;
    Ok(failure)
}

fn shrink_file(
    presenter: &Presenter<'_>,
    path: &Path,
    conclusion: &mut Conclusion,
    reporter: &mut Reporter,
) -> Result<()> {
    let (search, problem) = (presenter.search, presenter.search.jury.problem);
    let loaded = problem.load_input(path)?;
    if let Some(flaw) = loaded.flaw {
        refuse!("{flaw}");
    }
    if let Some(objection) = search.jury.validators().objection(&loaded.input)? {
        refuse!("{} is not a valid input: {objection}", shown(path));
    }
    let mut probe = Probe::new(search);
    let mut task = probe.task(loaded.input, None)?;
    let judgement = probe.judge(&mut task)?;
    if !judgement.verdict.is_accepted() {
        let find = Find { summary: summary(problem, &task.input), task, judgement, index: None };
        return presenter.present(find, Some(shown(path)), None, conclusion, reporter);
    }
    if task.answer.is_none() {
        return Err(Error::Jury(format!("the reference is too slow for {}, so nothing was compared", shown(path))));
    }
    conclusion.verdict = Some(Verdict::Accepted);
    conclusion.notes.push(format!("it passes on {}, so there is nothing to shrink", shown(path)));
    Ok(())
}

fn summary(problem: &Problem, input: &Blob) -> String {
    let read = problem
        .spec
        .as_ref()
        .zip(input.to_vec().ok())
        .and_then(|(spec, bytes)| spec.read(&String::from_utf8_lossy(&bytes)).ok());
    Fresh::new(input.clone(), read.map(|input| input.summary()).unwrap_or_default()).summary
}
