//! `judge stress --ask`: the user gives the right answers to a few tiny inputs, which are kept as cases.

use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, ResultExt};
use crate::base::files::{folder_of, shown};
use crate::base::text::count;
use crate::check::compare::compare;
use crate::model::Problem;
use crate::report::{self, Recorder, SessionEvent};
use crate::search::Printed;

const QUESTION: &str = "Right? Enter says yes; or type the right answer, /s to skip, or /q to quit.";

/// Stops at the first output that is wrong, and says whether there was one.
pub(super) fn ask_about(
    all: &[Printed],
    problem: &Problem,
    recorder: &mut Recorder<'_>,
    cancel: &CancelToken,
) -> Result<bool> {
    let (mut saved, mut is_wrong) = (Vec::new(), false);
    for (own, number) in all.iter().zip(1..) {
        let printed = &report::Printed::from(own);
        recorder.tell(SessionEvent::ToCheck { printed, number, count: all.len() });
        let answer: Blob = match recorder.observer.ask(QUESTION, cancel)?.as_deref().map(str::trim) {
            None | Some("/q") => break,
            Some("/s") => continue,
            Some("") => own.output.clone(),
            Some(typed) => laid_out(typed, &printed.output).as_str().into(),
        };
        saved.push(problem.save_case(None, &own.input, Some(&answer))?.input);
        is_wrong = !compare(&answer, &own.output, problem.comparison).context("compare an output")?.is_match();
        if is_wrong {
            break;
        }
    }
    if let Some(case) = saved.first() {
        recorder.say(format!("\nKept {} in {}.\n", count(saved.len(), "case"), shown(folder_of(case))));
    }
    Ok(is_wrong)
}

/// An answer is typed on one line. It gets the line breaks of the output, if it has as many words.
fn laid_out(typed: &str, output: &str) -> String {
    let mut words = typed.split_whitespace();
    if words.clone().count() != output.split_whitespace().count() {
        return format!("{typed}\n");
    }
    let line = |model: &str| words.by_ref().take(model.split_whitespace().count()).collect::<Vec<_>>().join(" ") + "\n";
    output.lines().map(line).collect()
}
