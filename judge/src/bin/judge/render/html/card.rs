//! All about one run: its figures, its times against the limit, and what went wrong.

use super::failure::{CounterexampleView, Failure};
use super::{Badge, name, passage, sentence};
use gavel_judge::Verdict;
use gavel_judge::report::text::count;
use gavel_judge::report::text::{ByteSize, show_duration};
use gavel_judge::report::{CaseResult, Run, from_millis};

const MOST_NOTES: usize = 5;
const MOST_BY_HAND: usize = 8;
/// The chart reaches this far above the limit, in percent of it.
const CHART_TOP: f64 = 125.0;

/// What each card may take of the page, so that its size stays bounded.
pub(super) struct Allowance {
    failures: usize,
    bars: usize,
    /// For all the cards that are still to come.
    pub picture_bytes: usize,
    cards_so_far: usize,
    /// A chart for each of many students would only be in the way.
    is_alone: bool,
}

impl Allowance {
    pub(super) fn among(runs: usize) -> Self {
        let share = |whole: usize, most: usize| (whole / runs.max(1)).clamp(1, most);
        Self {
            failures: share(200, 10),
            bars: share(6000, 200),
            picture_bytes: 4 << 20,
            cards_so_far: 0,
            is_alone: runs == 1,
        }
    }
}

pub(super) struct Card {
    /// For links to it.
    pub number: usize,
    pub submission: String,
    pub verdict: Badge,
    /// The verdict that its folder asks for.
    pub expected: Option<String>,
    pub passed: String,
    pub facts: Vec<String>,
    pub time: Option<Gauge>,
    pub memory: Option<Gauge>,
    pub bars: Vec<Bar>,
    pub message: Option<String>,
    pub notes: Vec<String>,
    pub counterexamples: Vec<CounterexampleView>,
    /// Inputs to check by hand, each with its output.
    pub by_hand: Vec<[String; 2]>,
    pub failures: Vec<Failure>,
    pub more_failures: Option<String>,
}

/// The most that a run used of something, against the limit.
pub(super) struct Gauge {
    pub used: String,
    pub limit: String,
    pub percent: f64,
    pub tone: &'static str,
}

/// The slowest of some neighbouring cases.
pub(super) struct Bar {
    /// In percent of the chart's height.
    pub height: f64,
    pub tone: &'static str,
    pub tooltip: String,
}

impl Card {
    pub(super) fn new(run: &Run, allowance: &mut Allowance) -> Self {
        allowance.cards_so_far += 1;
        let conclusion = &run.conclusion;
        let view = |found| CounterexampleView::new(found, conclusion.seed_in_words(), &mut allowance.picture_bytes);
        let counterexamples: Vec<_> = conclusion.counterexamples().map(view).collect();
        // A counterexample tells all about the stored case that it came from.
        let failed: Vec<&CaseResult> = run.failures().filter(|_| counterexamples.is_empty()).collect();
        let failures: Vec<Failure> = failed.iter().take(allowance.failures).map(|case| Failure::new(case)).collect();
        let left = failed.len() - failures.len();
        let memory_limit = ByteSize::new(run.memory_limit_kib.saturating_mul(1024));
        Self {
            number: allowance.cards_so_far,
            submission: name(&run.submission),
            verdict: Badge::of(conclusion.verdict),
            expected: run.expected.as_deref().map(name),
            passed: format!("{}/{}", run.passed, run.total),
            facts: facts(run),
            time: run.worst_time().map(|worst| {
                let limit = from_millis(run.time_limit_ms);
                Gauge::new(show_duration(worst), show_duration(limit), worst.div_duration_f64(limit))
            }),
            memory: run.worst_memory().map(|worst| {
                Gauge::new(
                    worst.to_string(),
                    memory_limit.to_string(),
                    worst.bytes() as f64 / memory_limit.bytes() as f64,
                )
            }),
            bars: if allowance.is_alone || run.expected.is_some() { bars(run, allowance.bars) } else { Vec::new() },
            message: conclusion.message.as_deref().map(|message| passage(message, 30)),
            notes: notes(run),
            counterexamples,
            by_hand: Vec::from_iter(
                conclusion
                    .check_by_hand
                    .iter()
                    .take(MOST_BY_HAND)
                    .map(|own| [&own.input, &own.output].map(|text| passage(text, 30))),
            ),
            failures,
            more_failures: (left > 0).then(|| count(left, "more failure")),
        }
    }

    pub(super) fn gauges(&self) -> [Option<&Gauge>; 2] {
        [self.time.as_ref(), self.memory.as_ref()]
    }
}

impl Gauge {
    fn new(used: String, limit: String, share: f64) -> Self {
        let tone = match share {
            1.0.. => "wa",
            0.5.. => "tle",
            _ => "calm",
        };
        Self { used, limit, percent: percent(share), tone }
    }
}

/// From 0 to 100, with one decimal.
fn percent(share: f64) -> f64 {
    if share.is_nan() { 0.0 } else { (share.clamp(0.0, 1.0) * 1000.0).round() / 10.0 }
}

fn bars(run: &Run, most: usize) -> Vec<Bar> {
    let neighbours = run.cases.chunks(run.cases.len().div_ceil(most).max(1));
    let slowest = neighbours.filter_map(|cases| cases.iter().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms)));
    let bar = |case: &CaseResult| Bar {
        height: percent(case.cpu_ms / run.time_limit_ms * 100.0 / CHART_TOP),
        tone: Badge::of(Some(case.verdict)).tone,
        tooltip: format!("{}: {}, {}", name(&case.name), case.verdict, show_duration(from_millis(case.cpu_ms))),
    };
    slowest.map(bar).collect()
}

fn facts(run: &Run) -> Vec<String> {
    let conclusion = &run.conclusion;
    let unrun = run.total.saturating_sub(run.cases.len());
    let fresh = conclusion.tried.filter(|tried| *tried > 0).zip(conclusion.seed_in_words());
    let facts = [
        (!run.cases.is_empty()).then(|| format!("{} of {} passed", run.passed, count(run.total, "stored case"))),
        (!run.cases.is_empty() && unrun > 0).then(|| format!("{unrun} not run")),
        run.failures().next().map(|case| format!("first failure on {}", name(&case.name))),
        fresh.map(|(tried, seed)| format!("{} of {seed}", count(tried as usize, "fresh case"))),
        conclusion.largest.as_deref().map(|largest| format!("up to {}", name(largest))),
        conclusion.slowest.as_ref().map(|slowest| {
            format!("slowest {}, on {}", slowest.against(run.time_limit_ms), sentence(&slowest.pattern))
        }),
    ];
    facts.into_iter().flatten().collect()
}

/// The run's own, and those on cases that passed.
fn notes(run: &Run) -> Vec<String> {
    let passed = run.cases.iter().filter(|case| case.verdict == Verdict::Accepted);
    let on_cases = passed.flat_map(|case| {
        let borderline = case.borderline.then_some("it ended close to the time limit");
        borderline
            .into_iter()
            .chain(case.notes.iter().map(String::as_str))
            .map(|note| format!("{}: {note}", name(&case.name)))
    });
    run.conclusion.notes.iter().cloned().chain(on_cases).take(MOST_NOTES).map(|note| sentence(&note)).collect()
}
