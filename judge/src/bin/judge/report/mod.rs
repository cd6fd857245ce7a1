//! Events and results into terminal, JSON, JUnit, CSV and HTML. Nothing here judges anything.
//!
//! The [`Reporter`] adds them up into a [`Report`]. The terminal shows that as it grows, and each
//! export is one function from the finished report to bytes.

mod console;
mod convert;
mod csv;
mod diff;
mod edits;
mod export;
mod feedback;
mod files;
mod groups;
mod html;
mod json;
mod junit;
mod merge;
mod patch;
mod scores;
mod search;
mod status;
mod terminal;

use gavel_judge::base::blob::Blob;
use gavel_judge::base::files::shown;
use gavel_judge::base::text::{count, head, lossless, one_line};
use gavel_judge::event::{Event, EventSink};
use gavel_judge::model::Streams;
use gavel_judge::run::Ran;
use gavel_judge::{Result, model, wording};

pub(crate) use self::export::{Export, Format};
use self::json::{CaseResult, Check, Conclusion, Evidence, Report, Run, Shard};
pub(crate) use self::merge::read_and_merge;
pub(crate) use self::status::Status;
use self::terminal::Terminal;

pub(crate) struct Reporter {
    terminal: Terminal,
    report: Report,
    exports: Vec<Export>,
    /// The positions in the report of the runs that were planned last.
    planned: std::ops::Range<usize>,
    /// How a run ended that is in no report.
    single_run: Status,
    /// Ctrl-C has skipped the search for an edit, and the report is whole without that.
    pub is_cut_short_by_choice: bool,
}

impl EventSink for Reporter {
    fn emit(&mut self, event: Event<'_>) {
        match event {
            Event::InputGuessed(guessed) => {
                self.say(format!("input guessed from {}:  {}", one_line(&guessed.sources()), guessed.guess.spec()));
            }
            Event::ProblemStarted { problem, work } => self.announce(problem, &work.to_string()),
            Event::RunsPlanned { runs, cases } => self.plan_runs(runs, cases),
            Event::RunStarted(run) => self.start_run(Run::started(run)),
            Event::SearchStarted { run, seed, edition, description, is_guessed } => {
                let edition = edition.filter(|&edition| edition != 1);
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
            Event::AwaitingInput => self.prompt("Type or paste the input"),
            Event::RunFinished(run) => self.finish_run(run.into()),
            Event::RunsFinished => self.finish_runs(),
            Event::Checked(check) => self.add_check(check.into()),
            Event::Remembered(results) => self.terminal.aside(&format!(
                "  {} unchanged since the last time; --fresh runs everything",
                count(results, "result")
            )),
            Event::CaseSaved { path, mistake } => {
                self.say(format!("        saved {}, which rejects {mistake}", shown(path)))
            }
            Event::Activity(activity) => self.terminal.activity(&activity.to_string()),
            Event::Warning(warning) => self.warning(warning.to_string()),
        }
    }
}

impl Reporter {
    pub(crate) fn new(exports: Vec<Export>, verbose: bool, shard: Option<model::Shard>) -> Self {
        let terminal = Terminal::new(exports.iter().any(Export::takes_stdout), verbose);
        let shard = shard.map(|model::Shard { index, count }| Shard { index, count });
        Self {
            terminal,
            report: Report { shard, ..Report::default() },
            exports,
            planned: 0..0,
            single_run: Status::Passed,
            is_cut_short_by_choice: false,
        }
    }

    /// Text that is a command's result.
    pub(crate) fn say(&mut self, text: impl AsRef<str>) {
        self.terminal.say(text.as_ref());
    }

    pub(crate) fn warning(&mut self, text: impl Into<String>) {
        self.terminal.warning(text.into());
    }

    pub(crate) fn announce(&mut self, problem: &model::Problem, work: &str) {
        self.terminal.problem(&problem.name, &wording::origin(problem), work);
    }

    /// From now on, stdout is a program's.
    pub(crate) fn leave_stdout(&mut self) {
        self.terminal.console.all_to_stderr = true;
    }

    pub(crate) fn clear_progress(&mut self) {
        self.terminal.console.clear_progress();
    }

    pub(crate) fn prompt(&mut self, request: &str) {
        self.terminal.prompt(request);
    }

    pub(crate) fn finish_single_run(&mut self, name: &str, ran: &Ran) {
        let verdict = match ran {
            Ran::NotCompiled(words) => {
                self.terminal.compile_error(name, words);
                model::Verdict::CompileError
            }
            Ran::Ended { judgement, .. } => {
                self.terminal.single_run(&(&model::CaseResult::new(name, judgement)).into());
                judgement.verdict
            }
        };
        self.single_run = Status::from(verdict);
    }

    /// A proposed answer beside the accepted one.
    pub(crate) fn show_proposal(&mut self, case: &str, input: String, excerpts: Option<&model::Excerpts>) {
        self.terminal.proposal(
            case,
            &Evidence { input: Some(input), excerpts: excerpts.map(Into::into), ..Evidence::default() },
        );
    }

    /// Shows a finished report as if its runs were happening. It was made from `files` of them.
    pub(crate) fn replay(&mut self, whole: Report, files: usize) {
        for runs in whole.runs.chunk_by(|a, b| a.problem == b.problem) {
            self.terminal.problem(&runs[0].problem, &count(files, "report"), &count(runs[0].total, "stored case"));
            self.plan_runs(runs.len(), runs.iter().map(|run| run.cases.len()).sum());
            for run in runs {
                self.start_run(Run { cases: Vec::new(), passed: 0, ..run.clone() });
                run.cases.iter().for_each(|case| self.add_case(case.clone()));
                self.finish_run(run.conclusion.clone());
            }
            self.finish_runs();
        }
        whole.checks.into_iter().for_each(|check| self.add_check(check));
    }

    /// Tells how the command ended, writes the exports, and sums it all up.
    pub(crate) fn finish(mut self, result: Result<()>) -> Status {
        if let Err(error) = &result {
            self.terminal.error(error);
            self.report.complete = false;
        }
        let mut status =
            self.report.status().max(self.single_run).max(result.as_ref().err().map_or(Status::Passed, Status::of));
        self.report.error = result.err().filter(|error| !error.is_interruption()).map(|error| error.to_string());
        self.report.exit_code = status as u8;
        let mut errors = Vec::new();
        for export in self.exports.drain(..) {
            match export.write(&self.report) {
                Ok(said) => said.iter().for_each(|words| self.terminal.aside(words)),
                Err(error) => errors.push(error),
            }
        }
        for error in errors.into_iter().chain(self.terminal.finish().err()) {
            self.terminal.error(&error);
            status = status.max(Status::Refused);
        }
        status
    }

    fn plan_runs(&mut self, runs: usize, cases: usize) {
        self.planned = self.report.runs.len()..self.report.runs.len() + runs;
        self.terminal.plan(runs, cases);
    }

    fn start_run(&mut self, run: Run) {
        self.report.runs.push(run);
        self.terminal.start_run();
    }

    fn add_case(&mut self, case: CaseResult) {
        let Some(run) = self.report.runs.last_mut() else { return };
        run.passed += usize::from(case.verdict.is_accepted());
        self.terminal.case(run, &case);
        run.cases.push(case);
    }

    fn finish_run(&mut self, conclusion: Conclusion) {
        let Some(run) = self.report.runs.last_mut() else { return };
        run.conclusion = conclusion;
        self.terminal.finish_run(run);
    }

    fn finish_runs(&mut self) {
        self.terminal.finish_runs(self.report.runs.get(self.planned.clone()).unwrap_or_default());
    }

    fn add_check(&mut self, check: Check) {
        self.terminal.check(&check);
        self.report.checks.push(check);
    }

    fn show_unanswered(&mut self, submission: &str, case: &CaseResult, output: &Blob) {
        let start = lossless(&output.slice(0, 16 * 1024).unwrap_or_default());
        let shown = head(&start, 20);
        let is_cut = shown.trim_end() != start.trim_end() || output.len() > 16 * 1024;
        let file = is_cut.then(|| self.keep(submission, &format!("{}.out", case.name), output)).flatten();
        self.terminal.unanswered(case, &shown, file.as_deref());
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
    fn keep(&mut self, submission: &str, name: &str, contents: &Blob) -> Option<String> {
        files::keep(submission, name, contents).inspect_err(|error| self.warning(error.to_string())).ok()
    }
}
