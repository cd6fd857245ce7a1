//! Many programs in one search. They run the same inputs, and those that behave alike form a cluster.

mod blame;
mod column;
mod explore;
mod member;
mod splits;

use std::collections::HashSet;
use std::sync::OnceLock;
use std::time::Duration;

use self::column::Column;
use self::member::Member;
use super::notes::too_little;
use super::{SearchPlan, Start, StressOptions, StressResult, prepare, secrets, stored_cases};
use crate::base::error::{Error, Result, refuse};
use crate::build::context::Context;
use crate::build::{Program, ProgramSpec, Secrets};
use crate::check::{CaseRunner, Memo, ProblemTools, build_reference};
use crate::model::event::{Activity, Event, EventSink, Warning, Work};
use crate::model::{Case, Clusters, Problem, Split, Unsure, Verdict};
use crate::operations::suite::{Submission, Suite, start_problem, warn_about_host};
use crate::search::{Goal, InputSource, LONGEST_READABLE, Search, SearchStats, WarmPrograms};

/// A search of the usual length has at least this for each program.
const TIME_FOR_EACH: Duration = Duration::from_millis(400);
/// Where a guess draws a smaller share of inputs that are surely allowed, only inputs like the samples are drawn.
const FEW_SURE: f64 = 0.25;

pub(crate) struct ClassResult {
    /// In the order of the programs.
    pub members: Vec<MemberResult>,
    pub splits: Vec<Split>,
    /// An interruption, or an error on the judge's side. All that was known by then is kept.
    pub stopped_by: Option<Error>,
}

pub(crate) struct MemberResult {
    /// From 1. There is none for a program that did not run.
    pub cluster: Option<usize>,
    pub result: StressResult,
}

/// What stays the same throughout.
#[derive(Clone, Copy)]
struct Setting<'a> {
    tools: &'a ProblemTools<'a>,
    options: &'a StressOptions,
    plan: &'a SearchPlan,
    source: Option<&'a InputSource>,
    /// All the problem's cases, whether or not they are to be judged.
    stored: &'a [Case],
    secrets: &'a Secrets,
    failed_sample: &'a OnceLock<Option<String>>,
}

/// The state of the search: a row for each program, and a column for each input that is worth keeping.
struct Class<'a> {
    setting: Setting<'a>,
    members: Vec<Member<'a>>,
    columns: Vec<Column>,
    /// The columns of the splits that nobody has ruled on, in the order in which they were chosen.
    open: Vec<usize>,
    /// Of all inputs, whoever ran them.
    stats: SearchStats,
    /// How often one was drawn again. A problem may have only a few.
    repeats: u64,
    /// Whether the user is still to be asked.
    asks: bool,
    events: &'a mut dyn EventSink,
}

/// `problem` is left with what was settled for the search.
pub(crate) fn stress_many(
    context: &Context,
    problem: &mut Problem,
    specs: &[ProgramSpec],
    options: &StressOptions,
    events: &mut dyn EventSink,
) -> Result<ClassResult> {
    let mut plan = match &options.start {
        Start::Search(plan) if plan.goal == Goal::Failures && plan.budget.shard.is_none() => SearchPlan::clone(plan),
        _ => refuse!("--slowest and --shard take one program at a time"),
    };
    if plan.budget.is_usual_time {
        plan.budget.time = plan.budget.time.map(|time| time.max(TIME_FOR_EACH * specs.len() as u32));
    }
    prepare(context, problem, options, events)?;
    let (mut stored, mut suite) = stored_cases(problem, &options.start, events)?;
    let (programs, is_on_its_own) = (specs.len(), !problem.can_judge_answers());
    let work = Work::Comparing { programs, stored: suite.cases.len(), budget: &plan.budget, is_on_its_own };
    start_problem(context, problem, work, &Memo::default(), events)?;
    problem.guessed.iter().for_each(|guessed| events.emit(Event::InputGuessed(guessed)));
    warn_about_host(context, problem, events);

    events.activity(Activity::BuildingSubmissions);
    let secrets = problem.secrets(&stored);
    let submissions = Submission::build_all(context, problem, specs.iter(), &secrets)?;
    submissions.iter().for_each(|submission| submission.warn_of_assumptions(events));
    narrow_guess(context, problem, &plan, &submissions)?;
    // A ruling against the reference starts it again without that.
    loop {
        if let Some(case) = failed_ruling(context, problem, &suite.cases)? {
            events.warn(Warning::ReferenceOverruled(case));
            problem.reference = None;
            suite.cases.retain(|case| case.is_sample() || case.is_ruling());
        }
        let tools = &ProblemTools::build(context, problem)?;
        let source = InputSource::of(tools, &plan.generating, &plan.set)?;
        let (source, failed_sample) = (source.as_ref(), &OnceLock::new());
        let setting =
            Setting { tools, options, plan: &plan, source, stored: &stored, secrets: &secrets, failed_sample };
        match search(setting, (specs, &submissions), &suite, events)? {
            Ok(result) => return Ok(result),
            Err(ruling) => [&mut stored, &mut suite.cases].into_iter().for_each(|cases| cases.push(ruling.clone())),
        }
    }
}

/// Two right programs may differ on an input that is not allowed, so a guess that draws many such is of no use.
fn narrow_guess(context: &Context, problem: &mut Problem, plan: &SearchPlan, all: &[Submission]) -> Result<()> {
    let cautious = problem.guessed.as_ref().and_then(|guessed| guessed.guess.cautious()).cloned();
    let Some((cautious, program)) = cautious.zip(all.iter().find_map(Submission::program)) else { return Ok(()) };
    let tools = ProblemTools::build(context, problem)?;
    let Some(source) = InputSource::of(&tools, &plan.generating, &plan.set)? else { return Ok(()) };
    if Search::new(&tools, program, None, WarmPrograms::default()).share_without_question(&source)? < FEW_SURE {
        problem.description = Some(cautious);
    }
    Ok(())
}

/// The first ruling of the user's that the reference does not keep to.
fn failed_ruling(context: &Context, problem: &Problem, cases: &[Case]) -> Result<Option<String>> {
    let Some(reference) = build_reference(context, problem)? else { return Ok(None) };
    let tools = ProblemTools::build(context, problem)?;
    let mut runner = CaseRunner::new(&tools, &reference);
    for case in cases.iter().filter(|case| case.is_ruling()) {
        if runner.judge_stored(case)?.1.verdict == Verdict::WrongAnswer {
            return Ok(Some(case.name.clone()));
        }
    }
    Ok(None)
}

/// The inner error is a new case that the reference fails.
fn search(
    setting: Setting<'_>,
    (specs, submissions): (&[ProgramSpec], &[Submission]),
    suite: &Suite,
    events: &mut dyn EventSink,
) -> Result<std::result::Result<ClassResult, Case>> {
    let Setting { tools, options, stored, .. } = setting;
    let (context, problem) = (tools.context, tools.problem);
    let reference = build_reference(context, problem)?;
    let trusted = reference.as_ref().map_or(Ok(None), |_| super::trusted_inputs(problem, options))?;
    let hidden = options.is_for_students.then(|| secrets::digests(problem, stored, LONGEST_READABLE));
    let server = |program: &Program| if options.cold { Ok(None) } else { context.builder.reused(program) };
    let mut members = Vec::new();
    for (place, (spec, submission)) in specs.iter().zip(submissions).enumerate() {
        let Some(program) = submission.program() else { continue };
        let warm = WarmPrograms::of(program, reference.as_ref(), server)?;
        let search = Search::new(tools, program, reference.as_ref(), warm).trusting(trusted.as_ref());
        members.push(Member::new(place, spec, search.avoiding(hidden.as_ref())));
    }
    let columns = suite.cases.iter().map(|case| Column::stored(problem, case, members.len())).collect::<Result<_>>()?;
    let (open, stats) = Default::default();
    let mut class = Class { setting, members, columns, open, stats, repeats: 0, asks: options.ask, events };
    let stopped_by = match class.work() {
        Ok(Some(ruling)) => return Ok(Err(ruling)),
        Ok(None) => None,
        Err(error) => Some(error),
    };
    let runs = submissions.iter().map(|submission| submission.start_run(tools, suite));
    let members = runs.map(|run| MemberResult { cluster: None, result: StressResult::new(run) }).collect();
    Ok(Ok(class.conclude(members, stopped_by)))
}

impl Class<'_> {
    /// Returns a new case that the reference fails, if the user has ruled so.
    fn work(&mut self) -> Result<Option<Case>> {
        if self.members.is_empty() {
            return Ok(None);
        }
        self.explore()?;
        self.shrink_splits()?;
        self.choose_splits()?;
        self.blame()?;
        if let Some(ruling) = self.ask_about_dispute()? {
            return Ok(Some(ruling));
        }
        // The inputs that were shrunk may have split others.
        self.choose_splits()?;
        self.blame().map(|()| None)
    }

    /// The columns' positions, the shortest input first.
    fn by_length(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.columns.len()).collect();
        order.sort_by_key(|&column| self.columns[column].bytes);
        order
    }

    fn clusters(&self) -> Clusters {
        let verdict = |member: &Member<'_>| member.found.as_ref().map(|(found, _)| found.judgement.verdict);
        let verdicts: HashSet<_> = self.members.iter().map(verdict).collect();
        let running = || (0..).zip(&self.members).filter(|(_, member)| member.error.is_none());
        let with = |wanted| running().filter(|(_, own)| verdict(own) == wanted).map(|(row, _)| row).collect();
        let inputs = self.by_length().into_iter().map(|column| (column, &self.columns[column].cells));
        Clusters::of(verdicts.into_iter().map(with).collect(), inputs, |_| true)
    }

    fn conclude(mut self, mut results: Vec<MemberResult>, stopped_by: Option<Error>) -> ClassResult {
        if stopped_by.is_some() {
            self.choose_splits_as_known();
        }
        let splits = self.splits();
        let differs = Vec::from_iter((0..self.members.len()).map(|row| self.is_in_open_split(row)));
        let mut clusters = self.clusters().members;
        clusters.sort_by_key(|cluster| self.members[cluster[0]].found.is_some());
        for (cluster, number) in clusters.iter().zip(1..) {
            cluster.iter().for_each(|&row| results[self.members[row].place].cluster = Some(number));
        }
        let Setting { plan, source, .. } = self.setting;
        let answered = self.stats.compared;
        for (member, differs) in self.members.into_iter().zip(differs) {
            let repeats = if member.stats.compared >= answered { self.repeats } else { 0 };
            (self.stats.tried, self.stats.compared) = (member.stats.tried + repeats, member.stats.compared + repeats);
            let doubt = match source.and_then(|source| too_little(&member.search, plan, source, &self.stats)) {
                _ if differs => Some(Unsure::Disagrees),
                _ if stopped_by.is_some() => Some(Unsure::Interrupted),
                Some(Unsure::NoReference) => Some(Unsure::OnlyAgrees),
                doubt => doubt,
            };
            let result = &mut results[member.place].result;
            member.conclude(result, doubt);
        }
        ClassResult { members: results, splits, stopped_by }
    }
}
