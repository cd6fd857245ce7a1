//! Many programs in one search: their runs by cluster, and the inputs that split them.

use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

use super::convert::{LONGEST_REPORTED, text};
use super::{Conclusion, Recorder, Run, SessionEvent};
use crate::Verdict;
use crate::base::text::count;
use crate::model::{self, Problem, Standing};
use crate::operations::stress::{self, ClassResult, FailureReport, MemberResult};
use crate::search::LONGEST_READABLE;

/// Of an output, in bytes.
const LONGEST_SIDE: usize = 4096;

/// An input on which programs differ.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Split {
    pub problem: String,
    pub input: String,
    /// Where the whole input is, if it is too long to read.
    pub input_file: Option<String>,
    /// What it then holds, in a few words.
    pub pattern: Option<String>,
    /// The stored case that it is, if any.
    pub case: Option<String>,
    /// The stored answer, or the reference's.
    pub expected: Option<String>,
    /// Whether nothing says which side is right.
    pub open: bool,
    /// Whether several programs that are otherwise right agree against `expected`.
    pub disputed: bool,
    pub message: Option<String>,
    /// The most first.
    pub sides: Vec<Side>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Side {
    pub output: Option<String>,
    /// How they ended, where there is no output.
    pub verdict: Option<Verdict>,
    pub submissions: Vec<String>,
}

impl Side {
    /// Its output, or else a word for how it ended.
    pub fn label(&self) -> &str {
        match (&self.output, self.verdict) {
            (Some(output), _) if output.trim().is_empty() => "(nothing)",
            (Some(output), _) => output,
            (None, Some(Verdict::RuntimeError)) => "(crash)",
            (None, Some(Verdict::TimeLimit)) => "(too slow)",
            (None, Some(Verdict::MemoryLimit)) => "(too much memory)",
            (None, Some(Verdict::OutputLimit)) => "(too much output)",
            (None, Some(Verdict::Accepted)) => "(accepted)",
            (None, _) => "(not judged)",
        }
    }
}

impl Split {
    pub(crate) fn of(split: &model::Split) -> Self {
        let side = |side: &model::Side| Side {
            output: side.output.as_ref().ok().map(|output| text(output, LONGEST_SIDE)),
            verdict: side.output.as_ref().err().copied(),
            submissions: side.submissions.clone(),
        };
        let message = match (&split.standing, &split.case) {
            (Standing::Open(question), _) => question.clone(),
            (Standing::Settled, _) => None,
            (Standing::Disputed(many), case) => {
                let whose = case.as_ref().map_or("the reference".to_owned(), |case| format!("the answer of {case}"));
                Some(format!("Check {whose}: {} agree against it, and are otherwise right.", count(*many, "program")))
            }
        };
        Self {
            problem: split.problem.clone(),
            input: text(&split.input, LONGEST_REPORTED),
            input_file: None,
            pattern: split.pattern.clone(),
            case: split.case.clone(),
            expected: split.answer.as_ref().map(|answer| text(answer, LONGEST_SIDE)),
            open: matches!(split.standing, Standing::Open(_)),
            disputed: matches!(split.standing, Standing::Disputed(_)),
            message,
            sides: split.sides.iter().map(side).collect(),
        }
    }
}

/// The runs of a search of many, in their clusters. One that did not run is alone, at the end.
pub fn by_cluster<'r>(runs: impl IntoIterator<Item = &'r Run>) -> Vec<Vec<&'r Run>> {
    let mut runs = Vec::from_iter(runs);
    runs.sort_by_key(|run| run.cluster.unwrap_or(usize::MAX));
    runs.chunk_by(|one, other| one.cluster.is_some() && one.cluster == other.cluster).map(<[_]>::to_vec).collect()
}

impl Recorder<'_> {
    /// `replay` gives the command that shows a counterexample of the program at that place again.
    pub(crate) fn add_class(
        &mut self,
        (class, problem, seed): (&ClassResult, &Problem, u64),
        replay: impl Fn(usize, &FailureReport, Option<&str>) -> String,
    ) {
        let splits = Vec::from_iter(class.splits.iter().map(|split| self.with_file(split)));
        let (disputed, others): (Vec<_>, Vec<_>) = splits.into_iter().partition(|split| split.disputed);
        self.add_splits(disputed);
        self.plan_runs(class.members.len(), 0);
        for (place, MemberResult { cluster, result }) in class.members.iter().enumerate() {
            self.start_run(Run {
                conclusion: Conclusion {
                    seed: Some(seed),
                    edition: stress::edition(problem),
                    tried: Some(0),
                    ..Conclusion::default()
                },
                spec: problem.description.as_ref().map(ToString::to_string),
                guessed: problem.description.as_ref().map(|_| problem.guessed.is_some()),
                cluster: *cluster,
                ..Run::started(&result.run)
            });
            result.run.cases.iter().for_each(|case| self.add_case(case.into()));
            self.finish_search(result, |failure, file| replay(place, failure, file));
        }
        self.finish_runs();
        self.add_splits(others);
    }

    pub(super) fn with_file(&mut self, split: &model::Split) -> Split {
        let name = format!("{:08x}.in", split.input.short_digest() >> 32);
        let is_long = split.input.len() > LONGEST_READABLE && split.case.is_none();
        Split { input_file: is_long.then(|| self.keep("splits", &name, &split.input)).flatten(), ..Split::of(split) }
    }

    pub(super) fn add_splits(&mut self, splits: Vec<Split>) {
        if !splits.is_empty() {
            self.tell(SessionEvent::Splits(&splits));
            self.report.splits.extend(splits);
        }
    }
}
