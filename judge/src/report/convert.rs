//! The library's results as the report holds them: in words, and cut to size.

use crate::base::blob::Blob;
use crate::base::files::shown;
use crate::base::text::{clip, head, lossless};
use crate::model::{self, Mismatch, Reason, RunResult, Verdict};
use crate::operations::stress::{FailureReport, StressResult};
use crate::report::wording::either;
use crate::search;

use super::edits::{Edits, LONGEST_LINE};
use super::model::{CaseResult, Cause, Check, Conclusion, Counterexample, Crash, Evidence, Printed, Run, millis};
use super::scores::Scores;

const EXPLANATION_LINES: usize = 24;
const LARGEST_PICTURE: u64 = 2 << 20;
/// A longer answer or output is cut short in the report; the input never is.
pub(super) const LONGEST_REPORTED: usize = 1 << 20;

impl Run {
    /// With no cases and no conclusion yet.
    pub(super) fn started(run: &RunResult) -> Self {
        Self {
            problem: run.problem.clone(),
            submission: run.submission.clone(),
            file: run.file.as_deref().map(shown).filter(|file| *file != run.submission),
            remembered: run.is_remembered,
            expected: run.expected.as_deref().map(either),
            total: run.total,
            scoring: run.groups.as_deref().cloned(),
            suite: run.suite_digest.clone(),
            time_limit_ms: millis(run.limits.time),
            memory_limit_kib: run.limits.memory.in_kib(),
            ..Self::default()
        }
    }
}

impl From<&RunResult> for Conclusion {
    fn from(run: &RunResult) -> Self {
        let doubt =
            run.failures().filter(|_| run.verdict == Some(Verdict::Unsure)).find_map(|case| case.reason.as_ref());
        let message = run.obstacle.as_ref().map(ToString::to_string).or(doubt.map(ToString::to_string));
        Self { verdict: run.verdict, message, ..Self::default() }.with_scores(run.scores.as_ref())
    }
}

impl Conclusion {
    /// The note is for those who read the score from there.
    pub(super) fn with_scores(self, scores: Option<&model::Scores>) -> Self {
        let notes = scores.iter().map(|scores| format!("score {}", scores.whole)).collect();
        Self { notes, scores: scores.map(Into::into).unwrap_or_default(), ..self }
    }

    /// All but what needs files.
    pub(super) fn of_search(result: &StressResult, seed: Option<u64>) -> Self {
        let stats = result.stats.as_ref();
        Self {
            notes: result.notes.iter().map(ToString::to_string).collect(),
            scores: Scores::default(),
            seed,
            inconclusive: result.run.verdict == Some(Verdict::Unsure) && result.failures.is_empty(),
            tried: Some(stats.map_or(0, |stats| stats.tried)),
            distinct: stats.map(|stats| Some(stats.distinct()).filter(|own| *own > 0).unwrap_or(stats.tried)),
            largest: stats.and_then(|stats| Some(stats.largest.clone()?.1)),
            check_by_hand: result.by_hand.iter().map(Printed::from).collect(),
            ..Self::from(&result.run)
        }
    }
}

impl From<&model::CaseResult> for CaseResult {
    fn from(case: &model::CaseResult) -> Self {
        Self {
            name: case.name.clone(),
            sample: case.is_public,
            verdict: case.verdict,
            cpu_ms: millis(case.usage.cpu),
            wall_ms: millis(case.usage.wall),
            memory_kib: case.usage.memory.in_kib(),
            message: case.reason.as_ref().map(ToString::to_string),
            mismatch: matches!(case.reason, Some(Reason::Mismatch(Mismatch::Words { .. } | Mismatch::Spacing { .. }))),
            located: matches!(&case.reason, Some(Reason::Crash(crash)) if crash.is_finding),
            place: match &case.reason {
                Some(Reason::Crash(crash)) => {
                    crash.place.as_ref().map(|own| format!("{}:{}", shown(&own.file), own.line))
                }
                _ => None,
            },
            score: case.score,
            borderline: case.borderline,
            idle: matches!(case.reason, Some(Reason::Idle(_))),
            notes: case.notes.iter().map(ToString::to_string).collect(),
            evidence: case.evidence.as_deref().map(|evidence| Box::new(evidence.into())),
            test: case.test.clone(),
        }
    }
}

impl From<&model::Evidence> for Evidence {
    fn from(evidence: &model::Evidence) -> Self {
        Self {
            input: evidence.input.clone(),
            input_file: evidence.input_file.as_deref().map(shown),
            excerpts: evidence.excerpts.clone(),
            exchange: evidence.exchange.clone(),
            stderr: evidence.stderr.clone(),
            input_bytes: evidence.input_bytes,
            output_file: None,
            stderr_file: None,
        }
    }
}

impl Counterexample {
    pub(super) fn new(failure: &FailureReport, replay: String) -> Self {
        let (data, judgement) = (&failure.counterexample.data, &failure.counterexample.judgement);
        let evidence = Some(Box::new(model::Evidence::new(&data.input, judgement)));
        let test = failure.test.clone().map(Box::new);
        let result = model::CaseResult { evidence, test, ..model::CaseResult::new("counterexample", judgement) };
        let picture = failure.picture.as_ref().filter(|svg| svg.len() <= LARGEST_PICTURE);
        Self {
            index: failure.counterexample.index,
            case: failure.case.clone(),
            public: failure.is_public,
            found_by: failure.counterexample.found_by.map(str::to_owned),
            pattern: failure.pattern.clone(),
            oracle: Some(failure.oracle.to_owned()),
            cause: Cause::of(failure),
            crash: Crash::of(failure).filter(|_| failure.cause.is_none()),
            input: text(&data.input, usize::MAX),
            expected: data.answer.as_ref().map(|answer| text(answer, LONGEST_REPORTED)).unwrap_or_default(),
            actual: text(&judgement.output, LONGEST_REPORTED),
            replay,
            diagnosis: failure.diagnosis.name().map(Into::into),
            candidates: failure.diagnosis.candidates.clone(),
            compared: failure.diagnosis.compared,
            unstable: failure.unstable,
            shrunk: failure.shrinking.clone(),
            result: (&result).into(),
            explanation: failure.explanation.as_ref().map(|all| head(&text(all, LONGEST_REPORTED), EXPLANATION_LINES)),
            picture: picture.map(|svg| text(svg, usize::MAX)),
            saved_as: failure.saved_as.as_deref().map(shown),
            when: super::When::of(failure),
            edits: Edits::default(),
        }
    }
}

impl From<&search::Printed> for Printed {
    fn from(printed: &search::Printed) -> Self {
        Self { input: text(&printed.input, usize::MAX), output: text(&printed.output, usize::MAX) }
    }
}

impl Cause {
    fn of(failure: &FailureReport) -> Option<Self> {
        let (cause, place) = (failure.cause.as_ref()?, failure.place.as_ref());
        Some(Self {
            message: cause.words.clone(),
            labels: cause.labels.map(|labels| labels.map(str::to_owned)),
            file: place.map(|place| shown(&place.file)),
            line: place.map(|place| place.line),
            text: place.map(|place| clip(place.text.trim(), LONGEST_LINE)),
            other_input: cause.other_input.as_ref().map(|input| text(input, usize::MAX)),
        })
    }
}

impl Crash {
    fn of(failure: &FailureReport) -> Option<Self> {
        let (judgement, quoted) = (&failure.counterexample.judgement, failure.place.as_ref());
        let text = quoted.map(|quoted| clip(quoted.text.trim(), LONGEST_LINE));
        if let Some(crash) = judgement.crash() {
            let (file, line) = crash.place.as_ref().map(|place| (shown(&place.file), place.line)).unzip();
            return Some(Self { kind: crash.kind_name(), file, line, text });
        }
        let kind = match judgement.reason {
            Some(Reason::OutOfMemory(_)) => Self::OVERFLOWS[0],
            Some(Reason::TooMuchOutput(_)) => Self::OVERFLOWS[1],
            _ => Self::TIME_OUT,
        };
        Some(Self { kind: kind.into(), file: Some(shown(&quoted?.file)), line: quoted?.line.try_into().ok(), text })
    }
}

impl From<&model::Check> for Check {
    fn from(check @ model::Check { problem, finding, .. }: &model::Check) -> Self {
        Self {
            problem: problem.clone(),
            name: finding.name().to_owned(),
            result: check.result(),
            summary: finding.summary(),
            details: finding.details(),
        }
    }
}

/// At most `most` bytes from the start.
pub(super) fn text(blob: &Blob, most: usize) -> String {
    lossless(&blob.slice(0, most).unwrap_or_default())
}
