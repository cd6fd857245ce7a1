//! `judge stress --ask`: the user gives the right answers to a few small inputs, which are kept as cases.

use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, ResultExt};
use crate::base::files::{folder_of, shown};
use crate::base::text::count;
use crate::check::compare::compare;
use crate::model::event::{Event, EventSink};
use crate::model::{Problem, Ruling, Split};
use crate::report::{self, Recorder, SessionEvent};
use crate::search::Printed;

const QUESTION: &str = "Right? Enter says yes; or type the right answer, /s to skip, or /q to quit.";

const WHICH: &str = "Type the right answer, or /1, /2 and so on for that side; /s skips, and /q quits.";

/// A recorder whose user rules on splits.
pub(super) struct Asking<'a, 'r> {
    pub recorder: &'a mut Recorder<'r>,
    pub cancel: &'a CancelToken,
}

impl EventSink for Asking<'_, '_> {
    fn emit(&mut self, event: Event<'_>) {
        self.recorder.emit(event);
    }

    fn rule(&mut self, split: &Split) -> Result<Ruling> {
        let shown = report::Split::of(split);
        self.recorder.tell(SessionEvent::ToRule(&shown));
        let output = |number: &str| {
            split
                .sides
                .get(number.parse::<usize>().ok()?.checked_sub(1)?)
                .filter(|side| !side.is_cut)?
                .output
                .clone()
                .ok()
        };
        // A majority proves nothing, so no side is the default.
        loop {
            return Ok(match self.recorder.observer.ask(WHICH, self.cancel)?.as_deref().map(str::trim) {
                None | Some("/q") => Ruling::Quit,
                Some("/s") => Ruling::Skip,
                Some("") => continue,
                Some(typed) if let Some(number) = typed.strip_prefix('/') => match output(number) {
                    Some(output) => Ruling::Answer(output),
                    None => continue,
                },
                Some(typed) => {
                    let outputs = || shown.sides.iter().filter_map(|side| side.output.as_deref());
                    let same = outputs().find(|own| own.split_whitespace().eq(typed.split_whitespace()));
                    Ruling::Answer(laid_out(typed, same.or(outputs().next()).unwrap_or_default()).as_str().into())
                }
            });
        }
    }
}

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
