//! problem.yaml, and DOMjudge's file for the time limit.

use super::{Exporter, FormatVersion, quoted};
use crate::base::error::Result;
use crate::model::ExportGap;
use crate::sandbox::Limits;

impl Exporter<'_> {
    pub(super) fn write_metadata(&mut self, title: &str, has_output_validator: bool) -> Result<()> {
        let (problem, limits) = (self.problem, self.greatest_limits());
        let (is_scored, is_interactive) = (problem.groups.is_some(), problem.interactor.is_some());
        if is_scored && self.is_for_domjudge {
            self.warn(ExportGap::Subtasks);
        }
        let kind = if is_scored { "scoring" } else { "pass-fail" };
        let seconds = limits.time.as_secs_f64();
        let mut lines = vec![format!("name: {}", quoted(title)), format!("uuid: {}", self.uuid(title)?)];
        match self.version {
            FormatVersion::Legacy => {
                lines.push(format!("type: {kind}"));
                // DOMjudge knows `custom` and `custom interactive` only as whole strings.
                let words = [(" score", is_scored && !self.is_for_domjudge), (" interactive", is_interactive)];
                let words: String = words.into_iter().filter_map(|(word, applies)| applies.then_some(word)).collect();
                lines.extend(has_output_validator.then(|| format!("validation: custom{words}")));
                let flags = self.comparison_flags().join(" ");
                lines.extend((!has_output_validator && !flags.is_empty()).then(|| format!("validator_flags: {flags}")));
                lines.extend(is_scored.then(|| "grading:\n  show_test_data_groups: true".into()));
                lines.push("limits:".into());
                self.draft.write(".timelimit", &*format!("{seconds}\n"))?;
            }
            FormatVersion::V2025 => {
                lines.insert(0, "problem_format_version: 2025-09".into());
                lines.push(if is_interactive {
                    format!("type: [{kind}, interactive]")
                } else {
                    format!("type: {kind}")
                });
                lines.push(format!("limits:\n  time_limit: {seconds:?}"));
                // The limit has to be a multiple of the resolution.
                lines.extend((seconds.fract() != 0.0).then(|| format!("  time_resolution: {seconds:?}")));
            }
        }
        lines.extend(
            [("memory", limits.memory), ("output", limits.output)]
                .map(|(key, size)| format!("  {key}: {}", size.in_mib().max(1))),
        );
        self.draft.write("problem.yaml", &*(lines.join("\n") + "\n"))
    }

    fn greatest_limits(&mut self) -> Limits {
        let table = &self.problem.limits;
        let usual = table.of(None);
        let greatest =
            table.by_language.keys().map(|language| table.of(Some(language))).fold(usual, |one, other| Limits {
                time: one.time.max(other.time),
                memory: one.memory.max(other.memory),
                output: one.output.max(other.output),
            });
        if (greatest.time, greatest.memory) != (usual.time, usual.memory) {
            self.warn(ExportGap::OneLimit(greatest.time, greatest.memory));
        }
        greatest
    }

    /// It comes from the name and the samples, so a later export of the same problem has it too.
    fn uuid(&self, title: &str) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{}\n{title}\n", self.problem.name).as_bytes());
        for sample in self.cases.iter().filter(|case| case.is_public()).take(1) {
            hasher.update(self.problem.load_input(&sample.input)?.input.digest()?.as_bytes());
        }
        let hex = hasher.finalize().to_hex();
        // Version 8 is for those that are made in one's own way.
        Ok(format!("{}-{}-8{}-a{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30]))
    }
}
