//! Few and small new cases that close the holes.

use std::time::Duration;

use gavel_generator::{Input, Probe as Shrinking};

use super::population::{Mutant, Population};
use crate::base::error::Result;
use crate::search::{Probe, ProbeMaker};

/// For each case.
const SHRINKING_TIME: Duration = Duration::from_secs(3);
/// A slower input is tried only on the mutants that it is known to expose.
const QUICK: Duration = Duration::from_millis(50);

/// Each case comes with the holes that it closes.
pub(super) fn fewest_cases(
    population: &Population<'_>,
    holes: &[(Mutant, Probe)],
    maker: &mut ProbeMaker<'_>,
) -> Result<Vec<(Probe, Vec<Mutant>)>> {
    let mut inputs: Vec<&Probe> = Vec::new();
    for (_, probe) in holes {
        if !inputs.iter().any(|known| known.data.input.is_same_as(&probe.data.input)) {
            inputs.push(probe);
        }
    }
    inputs.sort_by_key(|probe| probe.data.input.len());
    let mutants: Vec<Mutant> = holes.iter().map(|(mutant, _)| *mutant).collect();
    let rejections = population.each(&mutants, |runner, mutant| {
        let is_known =
            |probe: &Probe| holes.iter().any(|(own, by)| *own == mutant && by.data.input.is_same_as(&probe.data.input));
        let rejects =
            |probe: &&Probe| Ok(is_known(probe) || (probe.time < QUICK && runner.run(mutant.place, probe)?.is_wrong()));
        inputs.iter().map(rejects).collect::<Result<Vec<bool>>>()
    })?;

    let shrink = |(input, closed): (usize, Vec<usize>)| {
        let closed: Vec<Mutant> = closed.into_iter().map(|hole| mutants[hole]).collect();
        Ok((shrunk(population, inputs[input], &closed, maker)?, closed))
    };
    cover(&rejections).into_iter().map(shrink).collect()
}

/// Columns such that each row is true in one of them, each with the rows that it is there for. It takes the
/// column that covers most, again and again, and then drops those that the later ones made needless.
fn cover(rows: &[Vec<bool>]) -> Vec<(usize, Vec<usize>)> {
    let is_covered = |row: &Vec<bool>, columns: &[usize]| columns.iter().any(|&column| row[column]);
    let mut chosen: Vec<usize> = Vec::new();
    loop {
        let gain = |column: &usize| rows.iter().filter(|row| row[*column] && !is_covered(row, &chosen)).count();
        // Of equals the first is taken, which is the smallest input.
        let best = (0..rows.first().map_or(0, Vec::len)).rev().max_by_key(gain).filter(|best| gain(best) > 0);
        let Some(best) = best else { break };
        chosen.push(best);
    }
    for column in chosen.clone() {
        let others: Vec<usize> = chosen.iter().copied().filter(|&other| other != column).collect();
        if rows.iter().all(|row| !row[column] || is_covered(row, &others)) {
            chosen = others;
        }
    }
    let own_rows = |column: usize| {
        (0..rows.len()).filter(|&row| chosen.iter().find(|&&first| rows[row][first]) == Some(&column)).collect()
    };
    chosen.iter().map(|&column| (column, own_rows(column))).collect()
}

/// The simplest input that still rejects all of `mutants`.
fn shrunk(population: &Population<'_>, probe: &Probe, mutants: &[Mutant], maker: &mut ProbeMaker<'_>) -> Result<Probe> {
    let tools = population.subject.tools;
    let (Some(description), Some(input)) = (&tools.problem.description, maker.typed(&probe.data.input)) else {
        return Ok(probe.clone());
    };
    let (started, mut runners, mut order) = (tools.context.clock.now(), population.runners(), mutants.to_vec());
    let (mut best, mut ending) = (probe.clone(), Ok(()));
    let mut rejects_all = |input: &Input| -> Result<bool> {
        let Some(simpler) = maker.of_input(input.clone())? else { return Ok(false) };
        let simpler = Probe { time: simpler.time.max(best.time), ..simpler };
        for at in 0..order.len() {
            if runners.of(order[at]).run(order[at].place, &simpler)?.passes() {
                // The one that is hardest to keep is asked first from now on.
                order.swap(0, at);
                return Ok(false);
            }
        }
        best = simpler;
        Ok(true)
    };
    description.shrink(&input, &mut |input| match rejects_all(input) {
        Ok(true) => Shrinking::Fails,
        Ok(false) if tools.context.clock.since(started) < SHRINKING_TIME => Shrinking::Passes,
        stopped => {
            ending = stopped.map(drop);
            Shrinking::Stop
        }
    });
    ending.map(|()| best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_that_the_later_ones_make_needless_is_dropped() {
        // The first column covers most, but the other two are needed, and cover all.
        let rows = ["110", "110", "101", "101", "010", "001"].map(|row| row.chars().map(|bit| bit == '1').collect());
        assert_eq!(cover(&rows), [(1, vec![0, 1, 4]), (2, vec![2, 3, 5])]);
    }
}
