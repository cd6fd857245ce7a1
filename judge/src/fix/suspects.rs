//! Ranking lines by how their mutants behave.

use std::collections::BTreeMap;

use super::round::Round;
use super::trial::{Effect, Trial};
use crate::edit::lines_feeding;

/// How suspect each line is that has had a mutant run.
pub(super) fn suspicion(trials: &[Trial]) -> BTreeMap<usize, f32> {
    let mut lines: BTreeMap<usize, Vec<f32>> = BTreeMap::new();
    for trial in trials {
        let evidence = match trial.effect {
            Effect::Mends => 0.05 + trial.merit() + f32::from(u8::from(trial.passes_pool())),
            Effect::Changes => 0.005,
            Effect::None | Effect::Wrecks => 0.001,
        };
        lines.entry(trial.edit.line).or_default().push(evidence * trial.edit.weight.min(2.0).powf(0.25));
    }
    let total = |mut evidence: Vec<f32>| {
        evidence.sort_by(|one, other| other.total_cmp(one));
        evidence.iter().zip([1.0, 0.25, 0.1, 0.05, 0.05]).map(|(evidence, share)| evidence * share).sum()
    };
    lines.into_iter().map(|(line, evidence)| (line, total(evidence))).collect()
}

/// The likeliest first. `place` is where the program crashes or spends its time, and `mended` has the edit that is offered.
pub(super) fn ranked(round: &Round<'_>, place: Option<usize>, mended: Option<usize>) -> Vec<usize> {
    let mut suspicion = suspicion(&round.trials);
    if let Some(line) = place {
        *suspicion.entry(line).or_default() += 0.5;
    }
    let likeliest = suspicion.iter().max_by(|one, other| one.1.total_cmp(other.1));
    let Some((first, most)) = likeliest.map(|(&line, &most)| (mended.unwrap_or(line), most.min(2.0))) else {
        return Vec::new();
    };
    // An edit often makes up for a wrong value that comes from an earlier line.
    for line in lines_feeding(&round.subject.tree, first) {
        suspicion.entry(line).and_modify(|own| *own = *own * 2.0 + most * 0.1);
    }
    let mut lines: Vec<(usize, f32)> = suspicion.into_iter().collect();
    lines.sort_by(|one, other| (other.0 == first).cmp(&(one.0 == first)).then(other.1.total_cmp(&one.1)));
    lines.into_iter().map(|(line, _)| line).collect()
}
