//! The end of a search for an edit: its part of the report, and the sentences that every renderer uses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

use super::model::millis;
use super::{Recorder, SessionEvent, patch};
use crate::base::files::shown;
use crate::base::text::{clip, count};
use crate::operations::fix::{FixResult, Unranked};

/// How many suspects a person is shown.
const SHOWN: usize = 3;
pub const LONGEST_LINE: usize = 200;

/// These are fields of a counterexample.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Edits {
    pub fix: Option<Fix>,
    pub partial_fix: Option<Fix>,
    /// The likeliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suspects: Vec<usize>,
    pub edit_search: Option<EditSearch>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Fix {
    pub line: usize,
    /// The kind of edit, such as `signs/other_sign`.
    pub operator: String,
    /// A unified diff.
    pub patch: String,
    /// On how many inputs.
    pub passed: u64,
    pub full_size: u64,
    /// How many inputs still fail, as they did without it.
    pub failing: u64,
    pub edits: usize,
    /// What it does not mend.
    pub note: Option<String>,
    /// The source as it was, if the patch has been written to it.
    pub backup: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct EditSearch {
    pub file: String,
    /// How many edits were run.
    pub tried: usize,
    pub wall_ms: f64,
    /// Whether there were only stored cases to try them on.
    pub stored_only: bool,
    /// How many of the first suspects the evidence sets apart from the other lines.
    pub singled_out: Option<usize>,
    /// The text of each of the suspects.
    pub lines: BTreeMap<String, String>,
    /// Why it did not take place, or did not finish.
    pub message: Option<String>,
}

impl Recorder<'_> {
    /// Adds to the latest counterexample of a submission. `advice` says how to look further.
    pub(crate) fn finish_fix(&mut self, submission: &str, result: &FixResult, advice: Option<&str>) {
        let Some(run) = self.report.runs.iter_mut().rfind(|run| run.submission == submission) else { return };
        let Some(found) = &mut run.conclusion.counterexample else { return };
        found.edits = Edits::new(result, &run.submission);
        self.is_cut_short_by_choice = result.stopped_by.as_ref().is_some_and(|error| error.is_interruption());
        self.observer.observe(SessionEvent::Edits { submission, edits: &found.edits, advice });
    }
}

fn unranked(why: &Unranked) -> String {
    match why {
        Unranked::Unparsed(line) => format!("a part of line {line} could not be parsed, and the fault may be there"),
        Unranked::OtherFile(file) => format!("the fault may be in {}, which is not edited", shown(file)),
        Unranked::Unfaithful => {
            "it behaves differently in another build, as with undefined behaviour or random numbers".to_owned()
        }
    }
}

impl Edits {
    fn new(result: &FixResult, submission: &str) -> Self {
        let of_patch = |own: &crate::model::Patch| Fix {
            line: own.line,
            operator: own.operator.to_owned(),
            patch: patch::unified(own),
            edits: own.edits,
            ..Fix::default()
        };
        let fix = result.fix.as_ref().map(|fix| Fix {
            passed: fix.passed,
            full_size: fix.full_size,
            note: fix
                .still
                .as_ref()
                .map(|(verdict, sizes)| format!("with or without it, it gets {verdict} on an input of {sizes}")),
            backup: result.backup.as_deref().map(shown),
            ..of_patch(&fix.patch)
        });
        let partial_fix = result.partial.as_ref().map(|partial| Fix {
            passed: partial.passed,
            failing: partial.failing,
            ..of_patch(&partial.patch)
        });
        let message = match (&result.uneditable, &result.stopped_by) {
            (Some(why), _) => Some(format!("no edit was looked for: {why}")),
            (None, Some(error)) if error.is_interruption() => Some("the search for an edit was skipped".to_owned()),
            (None, Some(error)) => Some(format!("the search for an edit stopped: {error}")),
            (None, None) if result.is_hardly_tried => {
                Some("an edit is not offered, since the programs are too slow to try it on enough inputs".to_owned())
            }
            (None, None) if !result.suspects.is_empty() => None,
            (None, None) => Some(match &result.unranked {
                Some(why) => format!("no edit was found, and no line is blamed: {}", unranked(why)),
                None => "no edit of the lines that ran could be tried".to_owned(),
            }),
        };
        let edit_search = Some(EditSearch {
            file: result.suspects.first().map_or(submission.to_owned(), |line| shown(&line.file)),
            tried: result.tried,
            wall_ms: millis(result.took),
            stored_only: result.is_stored_only,
            singled_out: Some(result.singled_out),
            lines: result
                .suspects
                .iter()
                .map(|own| (own.line.to_string(), clip(own.text.trim(), LONGEST_LINE)))
                .collect(),
            message,
        });
        Self { fix, partial_fix, suspects: result.suspects.iter().map(|own| own.line).collect(), edit_search }
    }

    pub fn file(&self) -> &str {
        self.edit_search.as_ref().map_or("", |search| &search.file)
    }

    /// The edit that is offered, and the sentence that goes before it.
    pub fn offer(&self) -> Option<(String, &Fix)> {
        let is_stored_only = self.edit_search.as_ref().is_some_and(|search| search.stored_only);
        let inputs = |number: u64| count(number as usize, if is_stored_only { "stored case" } else { "input" });
        if let Some(partial) = &self.partial_fix {
            let (failing, tried) = (partial.failing, inputs(partial.passed.saturating_add(partial.failing)));
            let heading =
                format!("A partial edit mends this input and breaks no other, but {failing} of {tried} still fail");
            return Some((if failing == 1 { heading + "s" } else { heading }, partial));
        }
        let fix = self.fix.as_ref()?;
        let subject = if fix.edits > 1 { "these two edits" } else { "this edit" };
        let all = if fix.passed == 1 { "the" } else { "all" };
        let scope = match fix.full_size {
            _ if is_stored_only => ", which is all there is to try it on".to_owned(),
            0 => " tried".to_owned(),
            full_size => format!(" tried, {full_size} of them full-size"),
        };
        Some((format!("With {subject} it passes {all} {}{scope}", inputs(fix.passed)), fix))
    }

    /// That no edit was found, if nothing else says so.
    pub fn no_result(&self) -> Option<String> {
        let search =
            self.edit_search.as_ref().filter(|own| own.tried > 0 && own.message.is_none() && self.fix.is_none())?;
        let is_silent = self.shown_suspects().is_none() && self.partial_fix.is_none();
        is_silent
            .then(|| format!("None of {} tried mends it, and no line stands out.", count(search.tried, "small edit")))
    }

    /// The suspects that are shown, each with its text, and the sentence that goes before them.
    pub fn shown_suspects(&self) -> Option<(String, Vec<(usize, &str)>)> {
        let search = self.edit_search.as_ref()?;
        let shown = search.singled_out.filter(|_| self.fix.is_none()).unwrap_or(SHOWN);
        let others =
            self.suspects.iter().take(shown).filter(|&&line| self.fix.as_ref().is_none_or(|fix| fix.line != line));
        let lines: Vec<_> =
            others.map(|&line| (line, search.lines.get(&line.to_string()).map_or("", String::as_str))).collect();
        let heading = match self.fix {
            Some(_) => "If that is not what you meant, look next at".to_owned(),
            None if search.tried == 0 => "The likeliest lines".to_owned(),
            None => {
                format!("None of {} tried makes it pass everything. The likeliest lines", count(search.tried, "edit"))
            }
        };
        (!lines.is_empty()).then_some((heading, lines))
    }
}
