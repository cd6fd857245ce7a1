//! Judging programs on stored cases: every program on every case, in parallel, reported in order.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;

use globset::GlobMatcher;

use super::{evidence, package};
use crate::base::blob::Blob;
use crate::base::error::{Error, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel::{in_order, lock};
use crate::check::{Judgement, Jury, Trial, Verdict};
use crate::problem::{Case, Problem};
use crate::program::{Build, Program};
use crate::report::{CaseResult, Conclusion, Event, Reporter, Run, Shard, millis};
use crate::run::{Limits, interrupt};

/// Evidence is kept for so many of a run's failures.
const WITH_EVIDENCE: usize = 10;

/// Which of the stored cases to run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pick {
    pub filter: Option<GlobMatcher>,
    pub shard: Option<Shard>,
}

/// The cases to run.
pub(super) struct Suite {
    pub cases: Vec<Case>,
    /// A digest of the names in all shards together, when this is one of them.
    digest: Option<String>,
}

impl Pick {
    /// The cases that match the filter: by name, by a folder that they are in, or by last part.
    pub(super) fn filtered(&self, mut cases: Vec<Case>) -> Vec<Case> {
        if let Some(filter) = &self.filter {
            cases.retain(|case| {
                let name = std::path::Path::new(&case.name);
                name.ancestors().any(|part| filter.is_match(part))
                    || name.file_name().is_some_and(|last| filter.is_match(last))
            });
        }
        cases
    }

    /// Refuses a filter that left nothing of any problem.
    pub(super) fn check_matched(&self, matched: usize) -> Result<()> {
        match &self.filter {
            Some(filter) if matched == 0 => {
                refuse!("no case matches --filter '{}'; names look like sample/1, so try 'sample/*'", filter.glob())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn suite(&self, cases: Vec<Case>) -> Suite {
        let Some(shard) = self.shard else { return Suite { cases, digest: None } };
        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        let digest = Some(blake3::hash(names.join("\n").as_bytes()).to_hex()[..16].to_owned());
        Suite { cases: shard.positions().map_while(|position| cases.get(position as usize).cloned()).collect(), digest }
    }
}

/// A program to judge, and how.
pub(super) struct Entrant {
    pub name: String,
    pub build: Result<Build>,
    /// Multiplies the time limit.
    pub time_factor: f64,
    pub fail_fast: bool,
    /// Whether its outputs are to be proposed as answers where they differ.
    pub proposes: bool,
    /// The verdict that its folder asks for.
    pub expected: Option<String>,
}

impl Entrant {
    pub(super) fn new(name: &str, build: Result<Build>) -> Self {
        Self { name: name.to_owned(), build, time_factor: 1.0, fail_fast: false, proposes: false, expected: None }
    }

    pub(super) fn program(&self) -> Option<&Program> {
        match &self.build {
            Ok(Build::Ready(program)) => Some(program),
            _ => None,
        }
    }

    fn limits(&self, jury: &Jury<'_>) -> Limits {
        let limits = jury.problem.limits.of(self.program().and_then(|program| program.language.as_deref()));
        Limits { time: limits.time.mul_f64(self.time_factor), ..limits }
    }

    /// The run as it stands before any case.
    pub(super) fn run(&self, jury: &Jury<'_>, suite: &Suite) -> Box<Run> {
        let limits = self.limits(jury);
        Box::new(Run {
            problem: jury.problem.name.clone(),
            submission: self.name.clone(),
            expected: self.expected.clone(),
            total: suite.cases.len(),
            suite: suite.digest.clone(),
            time_limit_ms: millis(limits.time),
            memory_limit_kib: limits.memory.in_kib(),
            ..Run::default()
        })
    }

    /// The end of a run that has no program.
    pub(super) fn unbuilt(&self) -> Option<Conclusion> {
        let mut conclusion = Conclusion::default();
        match &self.build {
            Ok(Build::Ready(_)) => return None,
            Ok(Build::Failed(words)) => {
                (conclusion.verdict, conclusion.message) = (Some(Verdict::CompileError), Some(words.clone()))
            }
            Err(error) => conclusion.fail_with(error),
        }
        Some(conclusion)
    }
}

/// A judged case, with the output if that is worth a file.
type Judged = Result<(CaseResult, Option<Blob>)>;

/// Emits one whole run per entrant. After Ctrl-C, the runs hold what was finished.
pub(super) fn judge_all(
    jury: &Jury<'_>,
    entrants: &[Entrant],
    suite: &Suite,
    jobs: usize,
    reporter: &mut Reporter,
) -> Result<()> {
    let ready = || entrants.iter().enumerate().filter_map(|(number, entrant)| Some((number, entrant.program()?)));
    reporter.emit(Event::Plan { runs: entrants.len(), cases: ready().count() * suite.cases.len() });
    let failures: Vec<Mutex<BTreeSet<usize>>> = entrants.iter().map(|_| Mutex::default()).collect();
    let pairs =
        ready().flat_map(|(number, program)| (0..suite.cases.len()).map(move |position| (number, program, position)));
    let mut scribe = Scribe { jury, entrants, suite, reporter, started: 0, error: None, failures: 0 };
    in_order(
        jobs.min(entrants.len() * suite.cases.len()),
        pairs.take_while(|_| !interrupt::happened()),
        || None,
        |current: &mut Option<(usize, Trial<'_>)>, (number, program, position)| {
            let entrant = &entrants[number];
            let earlier_failures = || lock(&failures[number]).range(..position).take(WITH_EVIDENCE).count();
            if entrant.fail_fast && earlier_failures() > 0 {
                return Ok((number, None));
            }
            current.take_if(|(own, _)| *own != number);
            let (_, trial) =
                current.get_or_insert_with(|| (number, Trial::with_limits(jury, program, entrant.limits(jury))));
            let judged = judge_one(jury, trial, entrant, &suite.cases[position], earlier_failures);
            if !judged.as_ref().is_ok_and(|(result, _)| result.verdict.is_accepted()) {
                lock(&failures[number]).insert(position);
            }
            Ok((number, Some(judged)))
        },
        |(number, judged)| {
            judged.into_iter().for_each(|judged| scribe.record(number, judged));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    scribe.move_on_to(entrants.len());
    reporter.emit(Event::RunsFinished);
    interrupt::check()
}

fn judge_one(
    jury: &Jury<'_>,
    trial: &mut Trial<'_>,
    entrant: &Entrant,
    case: &Case,
    earlier_failures: impl Fn() -> usize,
) -> Judged {
    let (task, mut judgement) = trial.judge_stored(case)?;
    if entrant.proposes
        && let Err(error) = propose(jury.problem, case, &judgement)
    {
        judgement.notes.push(error.to_string());
    }
    let mut result = CaseResult::new(&case.name, &judgement);
    if judgement.verdict.is_accepted() || earlier_failures() == WITH_EVIDENCE {
        return Ok((result, None));
    }
    let mut shown_of_it = evidence::gather(&task.input, &judgement);
    shown_of_it.input_file = Some(shown(&case.input));
    result.evidence = Some(Box::new(shown_of_it));
    let is_worth_a_file =
        evidence::is_partly_shown(&judgement) && entrant.expected.is_none() && earlier_failures() == 0;
    Ok((result, is_worth_a_file.then_some(judgement.output)))
}

fn propose(problem: &Problem, case: &Case, judgement: &Judgement) -> Result<()> {
    if judgement.verdict == Verdict::WrongAnswer && !case.is_sample() {
        if !problem.can_store(&judgement.output) {
            refuse!(
                "this output is not plain text with LF after each line, so it can be an answer only with raw = true"
            );
        }
        files::write(&case.proposal(), &judgement.output)
    } else if case.proposal().exists() {
        files::remove(&case.proposal())
    } else {
        Ok(())
    }
}

/// Turns the ordered results into events, opening and closing each run as they pass.
struct Scribe<'a> {
    jury: &'a Jury<'a>,
    entrants: &'a [Entrant],
    suite: &'a Suite,
    reporter: &'a mut Reporter,
    started: usize,
    /// What has ended the open run early.
    error: Option<Error>,
    failures: usize,
}

impl Scribe<'_> {
    fn record(&mut self, number: usize, judged: Judged) {
        self.move_on_to(number);
        if self.error.is_some() || (self.failures > 0 && self.entrants[number].fail_fast) {
            return;
        }
        match judged {
            Ok((mut result, output)) => {
                if let (Some(output), Some(shown), 0) = (output, &mut result.evidence, self.failures) {
                    // `mine.py` and `mine.cpp` share a folder, so in a crowd each has its number.
                    let own = if self.entrants.len() > 1 { format!(".{}", number + 1) } else { String::new() };
                    let kept =
                        evidence::keep(&self.entrants[number].name, &format!("{}{own}.out", result.name), &output);
                    shown.output_file = kept.inspect_err(|error| self.reporter.warn(error.to_string())).ok();
                }
                // A worker that ran ahead could not yet know how many failures came before its own.
                result.evidence.take_if(|_| self.failures >= WITH_EVIDENCE);
                self.failures += usize::from(!result.verdict.is_accepted());
                self.reporter.emit(Event::Case(result));
            }
            Err(Error::Interrupted) => {}
            Err(error) => self.error = Some(error),
        }
    }

    /// Concludes every run before `number`, and opens that one if there is one.
    fn move_on_to(&mut self, number: usize) {
        while self.started <= number {
            if let Some(open) = self.started.checked_sub(1) {
                let conclusion = self.entrants[open].unbuilt().unwrap_or_else(|| self.conclusion());
                self.reporter.emit(Event::RunFinished(conclusion));
            }
            if let Some(next) = self.entrants.get(self.started) {
                self.reporter.emit(Event::RunStarted(next.run(self.jury, self.suite)));
            }
            (self.started, self.error, self.failures) = (self.started + 1, None, 0);
        }
    }

    fn conclusion(&self) -> Conclusion {
        let cases = self.reporter.runs().last().map_or(&[][..], |run| &run.cases);
        let was_judged = !cases.is_empty() || self.suite.cases.is_empty();
        let verdict = was_judged.then(|| Verdict::of_run(cases.iter().map(|case| case.verdict)));
        let mut conclusion = Conclusion { verdict, ..Conclusion::default() };
        match package::graded(self.jury.problem, cases).filter(|_| verdict != Some(Verdict::JuryError)) {
            Some(Ok(marks)) => {
                let score = marks.get("").and_then(|whole| whole.score);
                conclusion
                    .notes
                    .extend(score.map(|score| format!("score {}", package::show_score(self.jury.problem, score))));
            }
            Some(Err(cause)) => conclusion.fail_with(&Error::Jury(cause)),
            None => {}
        }
        self.error.iter().for_each(|error| conclusion.fail_with(error));
        conclusion
    }
}
