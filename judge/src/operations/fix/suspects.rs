//! Ranking lines by how their mutants behave.

use std::collections::BTreeMap;

use super::Unranked;
use super::round::Round;
use super::trial::Effect;

/// The least suspicion that is worth naming a line for, by itself and as a share of the greatest.
const SUSPECT: f32 = 0.6;
const CLOSE_SHARE: f32 = 0.6;
const MOST_SINGLED_OUT: usize = 3;

/// Where the fault may be in code that has no mutants, the lines that have them would take the blame.
pub(super) fn obstacle(round: &Round<'_>) -> Option<Unranked> {
    let unparsed = round.subject.tree.unread_line().map(Unranked::Unparsed);
    let unread = unparsed.or_else(|| round.subject.other_file().map(|file| Unranked::OtherFile(file.to_owned())));
    unread.or((!round.is_faithful).then_some(Unranked::Unfaithful))
}

/// How suspect each line is that has had a mutant run.
pub(super) fn suspicion(round: &Round<'_>) -> BTreeMap<usize, f32> {
    let mut lines: BTreeMap<usize, Vec<f32>> = BTreeMap::new();
    for trial in &round.trials {
        let mut add = |line, evidence: f32| {
            lines.entry(line).or_default().push(evidence * trial.edit.weight.min(2.0).powf(0.25));
        };
        match trial.effect {
            Effect::Mends => {
                let evidence = 0.1 + trial.merit().powi(2);
                trial.edit.blame(&round.subject.tree).into_iter().for_each(|(line, share)| add(line, evidence * share));
            }
            Effect::Changes => add(trial.edit.line, 0.005),
            Effect::None | Effect::Wrecks => add(trial.edit.line, 0.001),
        }
    }
    let total = |mut evidence: Vec<f32>| {
        evidence.sort_by(|one, other| other.total_cmp(one));
        evidence.iter().zip([1.0, 0.25, 0.1, 0.05, 0.05]).map(|(evidence, share)| evidence * share).sum()
    };
    lines.into_iter().map(|(line, evidence)| (line, total(evidence))).collect()
}

/// How many of the `ranked` lines stand out: the edits of the first come close, and those of all but a few others do not.
pub(super) fn singled_out(round: &Round<'_>, ranked: &[usize]) -> usize {
    let suspicion = suspicion(round);
    let of = |line: &usize| suspicion.get(line).copied().unwrap_or_default();
    let most = suspicion.values().copied().fold(0.0, f32::max);
    let is_close = |line: &&usize| of(line) >= SUSPECT && of(line) >= most * CLOSE_SHARE;
    if suspicion.keys().filter(is_close).count() > MOST_SINGLED_OUT {
        0
    } else {
        ranked.iter().take_while(is_close).count()
    }
}

/// The likeliest first. `place` is where the program crashes or spends its time, and `mended` has the edit that is offered.
pub(super) fn ranked(round: &Round<'_>, place: Option<usize>, mended: Option<usize>) -> Vec<usize> {
    let mut suspicion = suspicion(round);
    if let Some(line) = place {
        *suspicion.entry(line).or_default() += 0.5;
    }
    let likeliest = suspicion.iter().max_by(|one, other| one.1.total_cmp(other.1));
    let Some((first, most)) = likeliest.map(|(&line, &most)| (mended.unwrap_or(line), most)) else {
        return Vec::new();
    };
    // An edit often makes up for a slip close by.
    let others = suspicion.into_iter().filter(|(line, _)| *line != first);
    let mut others: Vec<_> =
        others.map(|(line, own)| (line, own + most * 0.05 / line.abs_diff(first) as f32)).collect();
    others.sort_by(|one, other| other.1.total_cmp(&one.1));
    [first].into_iter().chain(others.into_iter().map(|(line, _)| line)).collect()
}
