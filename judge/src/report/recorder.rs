//! Adding up what operations tell and return to a [`Report`], and passing it on as it grows.

use super::model::{CaseResult, Check, Conclusion, Evidence, Printed, Report, Run};
use super::{Edits, Split, Status, files, wording};
use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Error, Result};
use crate::base::files::shown;
use crate::base::text::{count, head, lossless, one_line};
use crate::model::event::{Event, EventSink};
use crate::model::{self, Breach, CheckResult, Finding, Streams};
use crate::operations::run::Ran;
use crate::operations::suite::digest;

/// A front end. Texts come as they are, and are not yet safe for a terminal or a page.
pub trait Observer: Send {
    fn observe(&mut self, event: SessionEvent<'_>);

    /// The user's reply, in one line. There is none if there is nobody to ask, and an error once it is cancelled.
    fn ask(&mut self, _question: &str, _cancel: &CancelToken) -> Result<Option<String>> {
        Ok(None)
    }

    /// At most `most` bytes that the user has piped in, or pastes. They are waited for only if `is_needed`.
    fn pasted(&mut self, _request: &str, _is_needed: bool, _most: u64) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

impl<F: FnMut(SessionEvent<'_>) + Send> Observer for F {
    fn observe(&mut self, event: SessionEvent<'_>) {
        self(event);
    }
}

#[derive(Clone, Copy, Debug)]
pub enum SessionEvent<'a> {
    /// The problem that the following runs and checks are about.
    Problem {
        name: &'a str,
        origin: &'a str,
        work: &'a str,
    },
    /// So many sources are about to be judged, each on its own cases.
    Repository {
        sources: usize,
        work: &'a str,
    },
    /// The next of them. It has no run if it has no cases.
    Judged(Option<&'a Run>),
    /// How many cases are about to be judged, and in how many runs.
    Planned {
        runs: usize,
        cases: usize,
    },
    RunStarted(&'a Run),
    /// The next case of a run.
    Case(&'a Run, &'a CaseResult),
    /// What a submission did on an input that has no answer. `file` has all that it printed, if this is not all.
    Unanswered {
        case: &'a CaseResult,
        printed: &'a str,
        file: Option<&'a str>,
    },
    RunFinished(&'a Run),
    /// The planned runs are over.
    RunsFinished(&'a [Run]),
    /// Inputs on which they differ. One whose answer is disputed comes before the runs end, and the others after.
    Splits(&'a [Split]),
    /// The user is about to be asked for the right answer.
    ToRule(&'a Split),
    /// For a counterexample of this submission. `advice` says how to look further.
    Edits {
        submission: &'a str,
        edits: &'a Edits,
        advice: Option<&'a str>,
    },
    Check(&'a Check),
    /// One way in which `judge run` ends.
    NotCompiled {
        name: &'a str,
        words: &'a str,
    },
    /// The other.
    Ran(&'a CaseResult),
    /// A proposed answer beside the accepted one.
    Proposal {
        case: &'a str,
        evidence: &'a Evidence,
    },
    /// The user is about to be asked whether this output is right. It is one of so many.
    ToCheck {
        printed: &'a Printed,
        number: usize,
        count: usize,
    },
    /// What is going on until the next event.
    Activity(&'a str),
    /// Nothing is going on any more.
    Quiet,
    /// A command's result.
    Text(&'a str),
    /// Something that matters less.
    Aside(&'a str),
    Warning(&'a str),
    /// The user's next step is to write in this file, which may not exist yet. Other events say so in words.
    ToEdit {
        file: &'a std::path::Path,
        line: usize,
    },
    /// Problems from the browser are taken here from now on.
    Listening(std::net::SocketAddr),
    /// A program's stored cases.
    Cases(&'a [super::CaseFiles]),
    /// How a debugger is to start a program.
    Built {
        language: Option<&'a str>,
        command: &'a [String],
    },
    /// A program waits for what is typed.
    Prompt(&'a str),
    /// From now on, stdout is not the report's.
    StdoutTaken,
    /// What ended the command.
    Error(&'a Error),
}

pub(crate) struct Recorder<'a> {
    pub observer: &'a mut dyn Observer,
    pub report: Report,
    /// The positions in the report of the runs that were planned last.
    planned: std::ops::Range<usize>,
    /// How a run ended that is in no report.
    single_run: Status,
    /// Ctrl-C has skipped the search for an edit, and the report is whole without that.
    pub is_cut_short_by_choice: bool,
    /// What `judge stub` needs to mean the same problem. Each flag has a space before it.
    pub problem_flags: String,
}

impl EventSink for Recorder<'_> {
    fn emit(&mut self, event: Event<'_>) {
        match event {
            Event::InputGuessed(guessed) => {
                let lack = if guessed.has_statement { "" } else { "there is no statement; " };
                self.say(format!(
                    "{lack}input guessed from {}:  {}",
                    one_line(&guessed.sources()),
                    guessed.guess.spec()
                ));
            }
            Event::ProblemStarted { problem, work } => self.announce(problem, &work.to_string()),
            Event::RunsPlanned { runs, cases } => self.plan_runs(runs, cases),
            Event::RunStarted(run) => self.start_run(Run::started(run)),
            Event::SearchStarted { run, seed, edition, description, is_guessed } => {
                self.start_run(Run {
                    conclusion: Conclusion { seed, edition, tried: Some(0), ..Conclusion::default() },
                    spec: description.map(ToString::to_string),
                    guessed: description.map(|_| is_guessed),
                    ..Run::started(run)
                });
            }
            Event::CaseJudged { case, streams } => {
                let mut case = CaseResult::from(case);
                self.keep_streams(&mut case, streams);
                self.add_case(case);
            }
            Event::Unanswered { submission, case, output } => self.show_unanswered(submission, &case.into(), output),
            Event::AwaitingInput => self.tell(SessionEvent::Prompt("Type or paste the input")),
            Event::RunFinished(run) => self.finish_run(self.with_next_step(run.into(), run)),
            Event::Disputed(split) => {
                let split = self.with_file(split);
                self.add_splits(vec![split]);
            }
            Event::Ruled(path) => self.say(format!("Kept as {}.", shown(path))),
            Event::RunsFinished => self.finish_runs(),
            Event::Checked(check) => {
                if let Finding::Submissions { breaches, .. } = &check.finding {
                    self.note_breaches(breaches, check.result() == CheckResult::Warning);
                }
                self.add_check(check.into());
            }
            Event::Remembered(results) => {
                let results = count(results, "result");
                self.tell(SessionEvent::Aside(&format!(
                    "  {results} unchanged since the last time; --fresh runs everything"
                )));
            }
            Event::CaseSaved { path, mistake } => {
                self.say(format!("        saved {}, which rejects {mistake}", shown(path)))
            }
            Event::Activity(activity) => self.tell(SessionEvent::Activity(&activity.to_string())),
            Event::Warning(warning) => self.warning(warning.to_string()),
        }
    }
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(observer: &'a mut dyn Observer) -> Self {
        let (report, planned, is_cut_short_by_choice, problem_flags) = Default::default();
        Self { observer, report, planned, single_run: Status::Passed, is_cut_short_by_choice, problem_flags }
    }

    pub(crate) fn tell(&mut self, event: SessionEvent<'_>) {
        self.observer.observe(event);
    }

    pub(crate) fn say(&mut self, text: impl AsRef<str>) {
        self.tell(SessionEvent::Text(text.as_ref()));
    }

    pub(crate) fn warning(&mut self, text: impl AsRef<str>) {
        self.tell(SessionEvent::Warning(text.as_ref()));
    }

    pub(crate) fn announce(&mut self, problem: &model::Problem, work: &str) {
        self.tell(SessionEvent::Problem { name: &problem.name, origin: &wording::origin(problem), work });
    }

    /// Every Nth of the problems or sources, if the report is a shard's.
    pub(crate) fn share_of_shard<T>(&mut self, all: Vec<T>, name: impl Fn(&T) -> &str) -> Vec<T> {
        let Some(shard) = self.report.shard else { return all };
        self.report.suite = Some(digest(&Vec::from_iter(all.iter().map(name)).join("\n")));
        all.into_iter().skip(shard.index as usize - 1).step_by(shard.count as usize).collect()
    }

    /// Of the runs that were planned last.
    fn note_breaches(&mut self, breaches: &[(String, Breach)], are_harmless: bool) {
        for run in self.report.runs.get_mut(self.planned.clone()).filter(|_| !are_harmless).unwrap_or_default() {
            run.breach = breaches.iter().find(|(name, _)| *name == run.submission).map(|(_, own)| own.to_string());
        }
    }

    pub(crate) fn finish_single_run(&mut self, name: &str, ran: &Ran) {
        self.single_run = match ran {
            Ran::NotCompiled(words) => {
                self.tell(SessionEvent::NotCompiled { name, words });
                Status::Failed
            }
            Ran::Ended { judgement, .. } => {
                self.tell(SessionEvent::Ran(&(&model::CaseResult::new(name, judgement)).into()));
                judgement.verdict.into()
            }
        };
    }

    /// Shows a finished report as if its runs were happening. It was made from `files` of them.
    pub(crate) fn replay(&mut self, whole: Report, files: usize) {
        if whole.is_of_repository {
            let work = &format!("{} of {}", count(whole.runs.len(), "source"), count(files, "report"));
            self.tell(SessionEvent::Repository { sources: whole.runs.len(), work });
            whole.runs.iter().for_each(|run| self.tell(SessionEvent::Judged(Some(run))));
            return self.report = Report { shard: None, suite: None, ..whole };
        }
        for runs in whole.runs.chunk_by(|a, b| a.problem == b.problem) {
            let (origin, work) = (&count(files, "report"), &count(runs[0].total, "stored case"));
            self.tell(SessionEvent::Problem { name: &runs[0].problem, origin, work });
            let splits = whole.splits.iter().filter(|split| split.problem == runs[0].problem).cloned();
            let (disputed, others) = splits.partition(|split| split.disputed);
            self.add_splits(disputed);
            self.plan_runs(runs.len(), runs.iter().map(|run| run.cases.len()).sum());
            for run in runs {
                self.start_run(Run { cases: Vec::new(), passed: 0, ..run.clone() });
                run.cases.iter().for_each(|case| self.add_case(case.clone()));
                self.finish_run(run.conclusion.clone());
            }
            self.finish_runs();
            self.add_splits(others);
        }
        whole.checks.into_iter().for_each(|check| self.add_check(check));
    }

    /// Tells how the command ended, and sums it all up.
    pub(crate) fn finish(mut self, result: Result<()>) -> (Report, Status) {
        if let Err(error) = &result {
            self.tell(SessionEvent::Error(error));
            self.report.complete = false;
        }
        let status =
            self.report.status().max(self.single_run).max(result.as_ref().err().map_or(Status::Passed, Status::of));
        self.report.error = result.err().filter(|error| !error.is_interruption()).map(|error| error.to_string());
        self.report.exit_code = status as u8;
        (self.report, status)
    }

    pub(super) fn plan_runs(&mut self, runs: usize, cases: usize) {
        self.planned = self.report.runs.len()..self.report.runs.len() + runs;
        self.tell(SessionEvent::Planned { runs, cases });
    }

    pub(super) fn start_run(&mut self, run: Run) {
        self.tell(SessionEvent::RunStarted(&run));
        self.report.runs.push(run);
    }

    pub(super) fn add_case(&mut self, case: CaseResult) {
        let Some(run) = self.report.runs.last_mut() else { return };
        run.passed += usize::from(case.verdict.is_accepted());
        self.observer.observe(SessionEvent::Case(run, &case));
        run.cases.push(case);
    }

    /// Ends the line of an UNSURE with the command that would settle it, if one would.
    pub(super) fn with_next_step(&self, conclusion: Conclusion, run: &model::RunResult) -> Conclusion {
        match (
            &conclusion.message,
            run.why_unsure().and_then(|why| why.next_step(&run.submission, &self.problem_flags)),
        ) {
            (Some(message), Some(step)) => Conclusion { message: Some(format!("{message}: {step}")), ..conclusion },
            _ => conclusion,
        }
    }

    pub(super) fn finish_run(&mut self, conclusion: Conclusion) {
        let Some(run) = self.report.runs.last_mut() else { return };
        run.conclusion = conclusion;
        self.observer.observe(SessionEvent::RunFinished(run));
    }

    pub(super) fn finish_runs(&mut self) {
        self.observer
            .observe(SessionEvent::RunsFinished(self.report.runs.get(self.planned.clone()).unwrap_or_default()));
    }

    fn add_check(&mut self, check: Check) {
        self.tell(SessionEvent::Check(&check));
        self.report.checks.push(check);
    }

    fn show_unanswered(&mut self, submission: &str, case: &CaseResult, output: &Blob) {
        let start = lossless(&output.slice(0, 16 * 1024).unwrap_or_default());
        let shown = head(&start, 20);
        let is_cut = shown.trim_end() != start.trim_end() || output.len() > 16 * 1024;
        let file = is_cut.then(|| self.keep(submission, &format!("{}.out", case.name), output)).flatten();
        self.tell(SessionEvent::Unanswered { case, printed: &shown, file: file.as_deref() });
    }

    /// Puts in files what the evidence does not show whole.
    fn keep_streams(&mut self, case: &mut CaseResult, streams: &Streams) {
        let Some(run) = self.report.runs.last().filter(|run| run.expected.is_none()) else { return };
        let (Some(evidence), submission) = (case.evidence.as_mut(), run.submission.clone()) else { return };
        // `mine.py` and `mine.cpp` share a folder, so among several each has its number.
        let number = if self.planned.len() > 1 {
            format!(".{}", self.report.runs.len() - self.planned.start)
        } else {
            String::new()
        };
        let mut keep = |extension: &str, stream: Option<&Blob>| {
            self.keep(&submission, &format!("{}{number}.{extension}", case.name), stream?)
        };
        evidence.output_file = keep("out", streams.output.as_ref().filter(|_| evidence.is_output_cut()));
        evidence.stderr_file = keep("err", streams.stderr.as_ref());
    }

    /// A file that cannot be written costs only a warning.
    pub(super) fn keep(&mut self, submission: &str, name: &str, contents: &Blob) -> Option<String> {
        files::keep(submission, name, contents).inspect_err(|error| self.warning(error.to_string())).ok()
    }
}
