//! Many programs in one search, as the page shows them: a row for each cluster, and the inputs that split them.

use gavel_judge::report::text::count;
use gavel_judge::report::{Run, Split, by_cluster};

use super::card::Allowance;
use super::failure::CounterexampleView;
use super::{Badge, name, passage, sentence};

const MOST_NAMES: usize = 60;
const MOST_SIDES: usize = 12;
const LINES: usize = 12;

pub(super) struct Cluster {
    pub number: String,
    pub verdict: Badge,
    pub size: String,
    pub members: Vec<String>,
    /// The input, the answer and the output of its first member.
    pub texts: [String; 3],
    /// The condition, the known mistake, or why there is no verdict.
    pub remarks: Vec<String>,
    /// Whose `counterexample` it is.
    pub submission: String,
    pub counterexample: Option<CounterexampleView>,
}

pub(super) struct SplitView {
    pub is_disputed: bool,
    pub message: Option<String>,
    pub input: String,
    pub expected: Option<String>,
    /// Each with what it prints, its size and its members.
    pub sides: Vec<(String, String, Vec<String>)>,
}

fn names<'n>(all: impl ExactSizeIterator<Item = &'n String>) -> Vec<String> {
    let more = all.len().checked_sub(MOST_NAMES).filter(|more| *more > 0).map(|more| format!("and {more} more"));
    all.take(MOST_NAMES).map(|own| name(own)).chain(more).collect()
}

impl Cluster {
    pub(super) fn all(runs: &[&Run], allowance: &mut Allowance) -> Vec<Self> {
        let clusters = by_cluster(runs.iter().copied());
        let alike = clusters.iter().flat_map(|own| own.chunk_by(|a, b| a.conclusion.verdict == b.conclusion.verdict));
        alike.map(|members| Self::new(members, allowance)).collect()
    }

    fn new(members: &[&Run], allowance: &mut Allowance) -> Self {
        let (first, conclusion) = (members[0], &members[0].conclusion);
        let found = conclusion.counterexample.as_deref();
        let texts = found.map(|own| {
            let ending = own.result.message.as_ref().filter(|_| !own.result.mismatch);
            [own.pattern.as_ref().unwrap_or(&own.input), &own.expected, ending.unwrap_or(&own.actual)]
        });
        let when = found.and_then(|own| own.when.survey.as_ref()?.message.lines().next()).map(sentence);
        let mistakes = found.iter().flat_map(|own| &own.candidates).take(3);
        let mistakes = mistakes
            .map(|known| sentence(format!("Like {}: {}", known.name, known.description).trim_end_matches([':', ' '])));
        Self {
            number: first.cluster.map(|number| number.to_string()).unwrap_or_default(),
            verdict: Badge::of(conclusion.verdict),
            size: count(members.len(), "program"),
            members: names(members.iter().map(|run| &run.submission)),
            texts: texts.map(|all| all.map(|text| passage(text, LINES / 2))).unwrap_or_default(),
            remarks: when
                .into_iter()
                .chain(mistakes)
                .chain(conclusion.message.iter().map(|own| passage(own, 4)))
                .collect(),
            submission: name(&first.submission),
            counterexample: found
                .map(|own| CounterexampleView::new(own, conclusion.seed_in_words(), &mut allowance.picture_bytes)),
        }
    }
}

impl SplitView {
    pub(super) fn new(split: &Split) -> Self {
        let side = |side: &gavel_judge::report::Side| {
            (passage(side.label(), LINES), count(side.submissions.len(), "program"), names(side.submissions.iter()))
        };
        Self {
            is_disputed: split.disputed,
            message: split.message.as_deref().map(sentence),
            input: passage(split.pattern.as_ref().unwrap_or(&split.input), 2 * LINES),
            expected: split.expected.as_deref().map(|own| passage(own, LINES)),
            sides: split.sides.iter().take(MOST_SIDES).map(side).collect(),
        }
    }
}
