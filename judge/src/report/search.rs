//! The end of a search: its counterexamples or its slowest input, and the files that hold them.

use crate::operations::stress::{FailureReport, StressResult};
use crate::search;

use super::Recorder;
use super::model::{Conclusion, Counterexample, Slowest, millis};

impl Recorder<'_> {
    /// Ends the run of a search. `replay` gives the command that shows a counterexample again, from its file if it has one.
    pub(crate) fn finish_search(
        &mut self,
        result: &StressResult,
        replay: impl Fn(&FailureReport, Option<&str>) -> String,
    ) {
        let (seed, edition) =
            self.report.runs.last().map(|run| (run.conclusion.seed, run.conclusion.edition)).unwrap_or_default();
        let name = &result.run.submission;
        let slowest =
            result.stats.as_ref().and_then(|stats| stats.slowest.as_ref()).map(|slowest| self.slowest(name, slowest));
        let mut all = result.failures.iter().zip(1..).map(|(failure, number)| {
            let file = self.keep_for_replay(name, failure);
            let shown = Counterexample::new(failure, replay(failure, file.as_deref()));
            let stem = if number == 1 { "counterexample".to_owned() } else { format!("counterexample-{number}") };
            self.with_files(shown, name, &stem, &failure.counterexample)
        });
        let (counterexample, other_counterexamples) = (all.next().map(Box::new), all.collect());
        self.finish_run(Conclusion {
            counterexample,
            other_counterexamples,
            slowest,
            edition,
            ..self.with_next_step(Conclusion::of_search(result, seed), &result.run)
        });
    }

    /// The file is named by its contents, so that no later search changes what the replay command does.
    fn keep_for_replay(&mut self, submission: &str, failure: &FailureReport) -> Option<String> {
        let found = Some(&failure.counterexample).filter(|_| failure.case.is_none())?;
        self.keep(submission, &format!("{}.in", &found.data.input.digest().ok()?.to_hex()[..8]), &found.data.input)
    }

    fn with_files(
        &mut self,
        mut shown: Counterexample,
        submission: &str,
        stem: &str,
        found: &search::Counterexample,
    ) -> Counterexample {
        if let Some(evidence) = &mut shown.result.evidence {
            evidence.input_file = self.keep(submission, &format!("{stem}.in"), &found.data.input);
            if evidence.is_output_cut() {
                evidence.output_file = self.keep(submission, &format!("{stem}.out"), &found.judgement.output);
            }
            if found.judgement.is_stderr_cut {
                evidence.stderr_file = self.keep(submission, &format!("{stem}.err"), &found.judgement.whole_stderr);
            }
        }
        shown
    }

    fn slowest(&mut self, submission: &str, slowest: &search::Slowest) -> Slowest {
        Slowest {
            cpu_ms: millis(slowest.usage.cpu),
            memory_kib: slowest.usage.memory.in_kib(),
            pattern: slowest.pattern.clone(),
            input_file: self.keep(submission, "slowest.in", &slowest.input),
        }
    }
}
