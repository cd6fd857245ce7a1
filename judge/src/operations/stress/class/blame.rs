//! Giving each program that has failed its smallest input. One of a cluster is looked into, and its input is tried on the rest.

use std::sync::Mutex;

use super::column::Column;
use super::member::{Blamed, Member};
use super::{Class, Setting};
use crate::base::error::Result;
use crate::base::parallel::{self, lock};
use crate::build::ProgramSpec;
use crate::check::CaseRunner;
use crate::explain::condition::When;
use crate::model::event::{Activity, Event, EventSink};
use crate::model::{Behaviour, Crash, RunResult, Unsure, Verdict};
use crate::operations::stress::find::given;
use crate::operations::stress::refine::{Origin, Refined};
use crate::operations::stress::{FailureReport, Stress, StressResult};
use crate::search::{Counterexample, OtherBuilds, Search};

/// What came of looking into one failure. It is kept even where that ends in an error.
struct Outcome {
    blamed: Blamed,
    /// The reference's undefined behaviour, if that is all that the input shows.
    excuse: Option<Crash>,
    ending: Result<()>,
}

impl Class<'_> {
    pub(super) fn blame(&mut self) -> Result<()> {
        let Setting { tools, options, .. } = self.setting;
        loop {
            // Each with a program of its cluster that has been looked into, if there is one.
            let mut waiting: Vec<(usize, Option<usize>)> = Vec::new();
            for cluster in self.clusters().members {
                let has_report =
                    |&row: &usize| self.members[row].blamed.as_ref().is_some_and(|own| own.report.is_some());
                let model = cluster.iter().copied().find(has_report);
                let open = cluster
                    .into_iter()
                    .filter(|&row| self.members[row].found.is_some() && self.members[row].blamed.is_none());
                waiting.extend(open.take(if model.is_some() { usize::MAX } else { 1 }).map(|row| (row, model)));
            }
            if waiting.is_empty() {
                return if options.save { self.save() } else { Ok(()) };
            }
            let jobs = (tools.context.jobs / waiting.len()).max(1);
            let (members, columns, setting) = (&self.members, &self.columns, self.setting);
            let progress = Mutex::new((&mut *self.events, waiting.len()));
            let outcomes = parallel::map(
                tools.context.jobs,
                waiting.iter(),
                || (),
                |(), &(row, model)| {
                    let mut progress = lock(&progress);
                    let left = progress.1;
                    progress.0.activity(Activity::ShrinkingMany { left });
                    progress.1 -= 1;
                    drop(progress);
                    let model = model.and_then(|model| members[model].blamed.as_ref()?.report.as_ref());
                    Ok(setting.look_into((row, &members[row]), columns, model, jobs))
                },
            )?;
            let (mut ending, mut shrunk) = (Ok(()), Vec::new());
            for ((row, _), outcome) in waiting.into_iter().zip(outcomes) {
                if let Some(FailureReport { counterexample, shrinking: Some(_), .. }) = &outcome.blamed.report {
                    shrunk.push(self.add_shrunk(&counterexample.data.input, counterexample.data.answer.clone())?);
                }
                let member = &mut self.members[row];
                match (outcome.excuse, outcome.ending) {
                    (Some(crash), _) => member.excuse(Unsure::ReferenceUndefined(crash.into())),
                    (None, Err(error)) if error.is_interruption() => {
                        (member.blamed, ending) = (Some(outcome.blamed).filter(|own| own.report.is_some()), Err(error));
                    }
                    (None, own) => (member.blamed, member.error) = (Some(outcome.blamed), own.err()),
                }
            }
            ending?;
            shrunk.retain(|&column| !self.columns[column].is_large());
            shrunk.sort_unstable();
            self.run_on_all(shrunk)?;
            self.doubt_crashes_of_all();
        }
    }

    /// Under a guess, such an input is likelier to break a rule than all programs are to be wrong.
    fn doubt_crashes_of_all(&mut self) {
        let crash = Some(Behaviour::Ends(Verdict::RuntimeError));
        let is_doubtful = |column: &&Column| column.case.is_none() && column.cells.iter().all(|own| *own == crash);
        let is_guessed = self.setting.tools.problem.guessed.is_some() && self.members.len() > 1;
        for column in self.columns.iter().filter(is_doubtful).filter(|column| is_guessed && !column.is_judged()) {
            let reports = self.members.iter_mut().filter_map(|member| member.blamed.as_mut()?.report.as_mut());
            for report in reports.filter(|own| own.counterexample.data.input.short_digest() == column.digest) {
                report.doubt.get_or_insert(Unsure::AllCrash);
            }
        }
    }

    fn save(&mut self) -> Result<()> {
        for member in &mut self.members {
            let Some(Blamed { report: Some(report), notes }) = &mut member.blamed else { continue };
            if report.doubt.is_none() && report.saved_as.is_none() {
                notes.extend(
                    self.setting.as_one_of_many(member.spec, &member.search, |stress| stress.save(report)).0.notes,
                );
            }
        }
        Ok(())
    }
}

impl Setting<'_> {
    /// `model` is the failure of a program that has behaved like this one.
    fn look_into(
        self,
        (row, member): (usize, &Member<'_>),
        columns: &[Column],
        model: Option<&FailureReport>,
        jobs: usize,
    ) -> Outcome {
        let context = &self.tools.context.with_jobs(jobs);
        let (tools, own) = (&self.tools.within(context), &member.search);
        let builds =
            OtherBuilds::new(context, tools.problem, (member.spec, self.secrets, own.submission), own.reference, false);
        let search = &own.with_tools(tools).with_builds(&builds);
        let (mut result, refined) = self.as_one_of_many(member.spec, search, |stress| {
            let mut runner = CaseRunner::new(tools, own.submission);
            if let Some(model) = model.filter(|_| !self.options.is_for_students) {
                let judgement = runner.judge(&model.counterexample.data)?;
                if judgement.fails_like(&model.counterexample.judgement) {
                    return stress
                        .adopt(model, Counterexample { judgement, finding: None, ..model.counterexample.clone() });
                }
            }
            let Some((found, case)) = self.smallest((row, member), columns, &mut runner)? else {
                return Ok(Refined::Told);
            };
            match (case, self.source) {
                (None, Some(source)) => stress.refine(found, Origin::Fresh(source, self.plan.budget.seed)),
                (case, _) => stress.refine_test(found, Origin::Stored(case.unwrap_or_default())),
            }
        });
        let (excuse, ending) = match refined {
            Ok(Refined::Excused(crash)) => (Some(crash), Ok(())),
            refined => (None, refined.map(drop)),
        };
        Outcome { blamed: Blamed { report: result.failures.pop(), notes: result.notes }, excuse, ending }
    }

    /// The shortest input on which it fails as it is known to. A secret case comes last, as a student cannot be shown one.
    fn smallest(
        self,
        (row, member): (usize, &Member<'_>),
        columns: &[Column],
        runner: &mut CaseRunner<'_>,
    ) -> Result<Option<(Counterexample, Option<String>)>> {
        let Some((known, _)) = &member.found else { return Ok(None) };
        let fails = |column: &&Column| match column.cells[row] {
            Some(Behaviour::Prints(_)) => column.is_judged() && known.judgement.verdict == Verdict::WrongAnswer,
            own => own == Some(Behaviour::Ends(known.judgement.verdict)),
        };
        let is_secret = |column: &Column| {
            self.options.is_for_students && column.case.as_ref().is_some_and(super::secrets::is_secret)
        };
        let shortest = columns.iter().filter(fails).min_by_key(|column| (is_secret(column), column.bytes));
        if let Some(column) =
            shortest.filter(|column| column.digest != known.data.input.short_digest() && !column.is_large())
        {
            let (data, judgement) = member.judge_cold(runner, column)?;
            if judgement.verdict == known.judgement.verdict {
                return Ok(Some((
                    given(self.tools.problem, data, judgement)?,
                    column.case.as_ref().map(|case| case.name.clone()),
                )));
            }
        }
        Ok(member.found.clone())
    }

    fn as_one_of_many<T>(
        self,
        spec: &ProgramSpec,
        search: &Search<'_>,
        work: impl FnOnce(&mut Stress<'_>) -> Result<T>,
    ) -> (StressResult, Result<T>) {
        let Self { options, stored, secrets, failed_sample, .. } = self;
        let mut result = StressResult::new(RunResult::new(
            &self.tools.problem.name,
            &spec.name,
            self.tools.limits_for(search.submission),
        ));
        let (started, events): (_, &mut dyn EventSink) = (self.tools.context.clock.now(), &mut |_: Event<'_>| {});
        let (source, is_one_of_many) = ((spec, secrets), true);
        let done = work(&mut Stress {
            search,
            options,
            source,
            stored,
            started,
            is_one_of_many,
            failed_sample,
            result: &mut result,
            events,
        });
        (result, done)
    }
}

impl Stress<'_> {
    /// Takes what is known of `model` for a failure of this program on the same input.
    fn adopt(&mut self, model: &FailureReport, found: Counterexample) -> Result<Refined> {
        let mut report = FailureReport {
            doubt: model.doubt.clone(),
            shrinking: model.shrinking.clone(),
            diagnosis: model.diagnosis.clone(),
            when: When { nearest_pass: None, ..model.when.clone() },
            explanation: model.explanation.clone(),
            ..FailureReport::new(found, model.case.clone())
        };
        let finished = self.finish(&mut report);
        self.result.failures.push(report);
        finished.map(|()| Refined::Told)
    }
}
