//! Which part of the terminal report each event goes to, and the questions that the user answers.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use gavel_judge::report::text::{indent, one_line, printable, shell_word};
use gavel_judge::report::{Observer, SessionEvent};
use gavel_judge::session::{CancelToken, ResultExt};
use gavel_judge::{Result, Verdict};

use super::style::{self, DIM, GOOD, STRONG, WARY, paint};
use super::{Terminal, by_hand, clusters, failure, summary};

/// A script may leave stdin open and never write to it, so unless stdin is needed, it gets only this long to start.
const STDIN_WAIT: Duration = Duration::from_millis(150);
/// How often Ctrl-C is looked for while a reply is awaited.
const POLL: Duration = Duration::from_millis(10);

impl Observer for Terminal {
    fn observe(&mut self, event: SessionEvent<'_>) {
        use SessionEvent::*;
        if matches!(event, Text(_) | Aside(_) | Prompt(_) | Unanswered { .. } | Splits(_) | ToRule(_) | Quiet) {
            self.console.clear_progress();
        }
        let line = match event {
            Problem { name, origin, work } => {
                format!("{} ({}): {}", paint(STRONG, &one_line(name)), one_line(origin), one_line(work))
            }
            Text(text) => printable(text),
            Aside(text) => paint(DIM, &one_line(text)),
            NotCompiled { name, words } => {
                format!("{}\n{}  {}", printable(words), one_line(name), style::verdict(Some(Verdict::CompileError)))
            }
            Ran(case) => {
                case.message.iter().for_each(|message| self.console.line(&printable(message)));
                case.notes.iter().for_each(|note| self.note(note));
                summary::unjudged_line(case, &paint(GOOD, "ok"))
            }
            Unanswered { case, printed, file } => {
                let line = summary::unjudged_line(case, &paint(WARY, "no answer"));
                format!("\n{line}\n{}\n", failure::describe_unanswered(case, printed, file))
            }
            Proposal { case, evidence } => {
                let shown = failure::evidence(evidence, ["accepted", "proposed"]);
                format!("\n{}\n{}", paint(STRONG, &one_line(case)), indent(&shown, 2))
            }
            ToCheck { printed, number, count } => {
                format!("\n{}\n{}", paint(STRONG, &format!("{number} of {count}")), by_hand::one(printed))
            }
            ToRule(split) => format!("\n{}", clusters::describe_split(split, true)),
            Splits(splits) => return clusters::describe_splits(splits).iter().for_each(|part| self.console.line(part)),
            Repository { sources, work } => {
                self.console.line(&format!("{work}, each on its own cases"));
                return self.console.show_bar(sources);
            }
            Judged(run) => return self.judged(run),
            Planned { runs, cases } => return self.plan(runs, cases),
            RunStarted(_) => return (self.failures, self.held_line, self.notes) = (0, None, 0),
            Case(run, case) => return self.case(run, case),
            RunFinished(run) => return self.finish_run(run),
            RunsFinished(runs) => return self.finish_runs(runs),
            Edits { submission, edits, advice } => {
                if self.is_table {
                    self.observe(Text(&format!("\n{}", one_line(submission))));
                }
                return self.edits(edits, advice);
            }
            Check(check) => return self.check(check),
            Activity(text) => return self.console.show_activity(one_line(text)),
            Prompt(request) => return self.console.aside(&paint(DIM, &format!("{request}; Ctrl-D ends it."))),
            Warning(text) => return self.warning(text),
            Error(error) => return self.error(error),
            StdoutTaken => return self.console.all_to_stderr = true,
            Cases(cases) => {
                let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
                for case in cases {
                    let place = case.copied_from.clone().unwrap_or_else(|| format!("{}  {}", case.input, case.answer));
                    self.console.line(&one_line(&format!("{:width$}  {place}", case.name)));
                }
                return;
            }
            Built { command, .. } => Vec::from_iter(command.iter().map(shell_word)).join(" "),
            Listening(address) => format!("Listening on http://{address} for Competitive Companion; Ctrl-C stops."),
            Quiet | ToEdit { .. } => return,
        };
        self.console.line(&line);
    }

    fn ask(&mut self, question: &str, cancel: &CancelToken) -> Result<Option<String>> {
        self.observe(SessionEvent::Text(question));
        let reading = std::thread::spawn(|| io::stdin().lock().lines().next().transpose());
        while !reading.is_finished() {
            cancel.check()?;
            std::thread::sleep(POLL);
        }
        reading.join().unwrap_or(Ok(None)).context("read a reply")
    }

    fn pasted(&mut self, request: &str, is_needed: bool, most: u64) -> Result<Option<Vec<u8>>> {
        match (io::stdin().is_terminal(), is_needed) {
            (true, true) => self.observe(SessionEvent::Prompt(request)),
            (true, false) => return Ok(None),
            (false, _) => {}
        }
        let (begun, has_begun) = mpsc::channel();
        std::thread::spawn(move || begun.send(io::stdin().lock().fill_buf().is_ok_and(|first| !first.is_empty())));
        let has_begun = has_begun.recv_timeout(if is_needed { Duration::MAX } else { STDIN_WAIT });
        if has_begun.is_err() {
            self.warning("nothing has come on stdin, so it is not read; `--statement -` waits for it");
        }
        let mut bytes = Vec::new();
        let read = || io::stdin().take(most).read_to_end(&mut bytes).cannot("read", Path::new("stdin"));
        Ok((has_begun == Ok(true)).then(read).transpose()?.map(|_| bytes))
    }
}
