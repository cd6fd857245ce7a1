//! Ranking lines by how their mutants behave.

use std::collections::BTreeMap;

use super::trial::{Effect, Trial};

/// How suspect each line is that has had a mutant run.
pub(super) fn suspicion(trials: &[Trial]) -> BTreeMap<usize, f32> {
    let mut lines: BTreeMap<usize, Vec<f32>> = BTreeMap::new();
    for trial in trials {
        let evidence = match trial.effect {
            Effect::Mends => 0.02 + trial.merit() + f32::from(u8::from(trial.passes_pool())),
            Effect::Changes => 0.005,
            Effect::None | Effect::Wrecks => 0.001,
        };
        lines.entry(trial.edit.line).or_default().push(evidence * trial.edit.weight.min(2.0).powf(0.25));
    }
    let total = |mut evidence: Vec<f32>| {
        evidence.sort_by(|one, other| other.total_cmp(one));
        evidence.iter().zip([1.0, 0.2, 0.1, 0.05, 0.05]).map(|(evidence, share)| evidence * share).sum()
    };
    lines.into_iter().map(|(line, evidence)| (line, total(evidence))).collect()
}

/// The likeliest first. `place` is where the program crashes or spends its time.
pub(super) fn ranked(trials: &[Trial], place: Option<usize>) -> Vec<usize> {
    let mut suspicion = suspicion(trials);
    if let Some(line) = place {
        *suspicion.entry(line).or_default() += 0.5;
    }
    let mut lines: Vec<(usize, f32)> = suspicion.into_iter().collect();
    lines.sort_by(|one, other| other.1.total_cmp(&one.1));
    lines.into_iter().map(|(line, _)| line).collect()
}
