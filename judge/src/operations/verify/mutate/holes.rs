//! Sorting mutants into those that the cases reject, those that only a fresh input does, and the rest.
//!
//! The quick cases reject most of them. The survivors meet fresh inputs next, and only then the slow
//! cases, because most survivors behave just like the original and would have to run through them all.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::population::{Mutant, Population};
use crate::base::error::Result;
use crate::explain::mutants::{Behaviour, MutantRunner};
use crate::model::MutantTally;
use crate::model::event::{Activity, EventSink};
use crate::search::techniques::{FULL_SIZE, MEDIUM, NEAR, SMALL, TINY};
use crate::search::{Mix, Probe, ProbeMaker};

const MIX: &Mix = &[(7, &SMALL), (1, &MEDIUM), (4, &NEAR), (4, &TINY)];
/// A case is quick if it takes no more than this beyond the quickest.
const QUICK: Duration = Duration::from_millis(5);
const ROUND: usize = 30;
const MOST_ROUNDS: usize = 40;
const LARGE_INPUTS: usize = 8;

enum Fate {
    Passes,
    /// On the probe at this place.
    Fails(usize),
    /// Time ran out first.
    Unknown,
}

struct Sorter<'a> {
    population: &'a Population<'a>,
    events: &'a mut dyn EventSink,
    survivors: Vec<Mutant>,
    exposed: Vec<(Mutant, Probe)>,
    /// Those that have passed a whole round of fresh inputs.
    compared: BTreeSet<Mutant>,
}

/// Returns the holes, each with an input that shows it.
pub(super) fn find(
    population: &Population<'_>,
    stored: &[Probe],
    maker: &mut ProbeMaker<'_>,
    time: Duration,
    events: &mut dyn EventSink,
) -> Result<(MutantTally, Vec<(Mutant, Probe)>)> {
    let clock = &population.subject.tools.context.clock;
    let started = clock.now();
    let by = |share: f32| started + time.mul_f32(share);
    let quickest = stored.iter().map(|probe| probe.time).min().unwrap_or_default();
    let (quick, slow): (Vec<Probe>, Vec<Probe>) =
        stored.iter().cloned().partition(|probe| probe.time <= quickest + QUICK);
    let survivors = population.mutants();
    let mut sorter = Sorter { population, events, survivors, exposed: Vec::new(), compared: BTreeSet::new() };
    let mut tally = MutantTally::default();

    let all = std::mem::take(&mut sorter.survivors);
    for (mutant, fate) in all.iter().zip(sorter.run(&all, &quick, by(0.35), false)?) {
        match fate {
            Fate::Passes => sorter.survivors.push(*mutant),
            Fate::Fails(_) => tally.rejected += 1,
            Fate::Unknown => tally.unfinished += 1,
        }
    }
    sorter.on_small_inputs(&quick, maker, by(0.6))?;
    sorter.on_large_inputs(maker, by(0.75))?;

    let exposed = std::mem::take(&mut sorter.exposed);
    let mutants: Vec<Mutant> = exposed.iter().map(|(mutant, _)| *mutant).collect();
    let until = by(1.0).max(clock.now() + time / 4);
    let mut holes = Vec::new();
    for (hole, fate) in exposed.into_iter().zip(sorter.run(&mutants, &slow, until, false)?) {
        match fate {
            Fate::Passes => holes.push(hole),
            Fate::Fails(_) => tally.rejected += 1,
            Fate::Unknown => tally.unfinished += 1,
        }
    }
    let survivors = std::mem::take(&mut sorter.survivors);
    for (mutant, fate) in survivors.iter().zip(sorter.run(&survivors, &slow, by(1.0), false)?) {
        match fate {
            Fate::Fails(_) => tally.rejected += 1,
            // With no input that shows it wrong it is no hole, whatever the remaining cases make of it.
            _ if sorter.compared.contains(mutant) => tally.alike += 1,
            _ => tally.unfinished += 1,
        }
    }
    holes.sort_by_key(|(mutant, _)| *mutant);
    Ok((tally, holes))
}

impl Sorter<'_> {
    fn now(&self) -> Instant {
        self.population.subject.tools.context.clock.now()
    }

    /// Runs each mutant up to the first probe that it fails. With `beyond_doubt`, a failure has to repeat, and
    /// a slow run counts only on a quick probe, and only if it passes the problem's own limit.
    fn run(&mut self, mutants: &[Mutant], probes: &[Probe], until: Instant, beyond_doubt: bool) -> Result<Vec<Fate>> {
        self.events.activity(Activity::RunningMutants { left: mutants.len() });
        let (clock, limit) = (&self.population.subject.tools.context.clock, self.population.limit());
        let fails = |runner: &mut MutantRunner<'_>, place: usize, probe: &Probe| match runner.run(place, probe)? {
            Behaviour::Passes => Ok(false),
            _ if !beyond_doubt => Ok(true),
            Behaviour::Hangs if probe.time * 100 > limit => Ok(false),
            _ => runner.run_for(Some(place), probe, limit.max(probe.time * 3)).map(|(again, _)| !again.passes()),
        };
        self.population.each(mutants, |runner, mutant| {
            for (at, probe) in probes.iter().enumerate() {
                if clock.now() >= until {
                    return Ok(Fate::Unknown);
                }
                if fails(runner, mutant.place, probe)? {
                    return Ok(Fate::Fails(at));
                }
            }
            Ok(Fate::Passes)
        })
    }

    fn expose(&mut self, probes: Vec<Probe>, until: Instant) -> Result<()> {
        let (probes, survivors) = (self.population.timed(probes)?, std::mem::take(&mut self.survivors));
        for (mutant, fate) in survivors.iter().zip(self.run(&survivors, &probes, until, true)?) {
            match fate {
                Fate::Fails(at) => self.exposed.push((*mutant, probes[at].clone())),
                Fate::Passes => {
                    self.survivors.push(*mutant);
                    self.compared.extend((!probes.is_empty()).then_some(*mutant));
                }
                Fate::Unknown => self.survivors.push(*mutant),
            }
        }
        Ok(())
    }

    fn on_small_inputs(&mut self, stored: &[Probe], maker: &mut ProbeMaker<'_>, until: Instant) -> Result<()> {
        for _ in 0..MOST_ROUNDS {
            if self.survivors.is_empty() || self.now() >= until {
                break;
            }
            // An input that has exposed a mutant is in a corner that the cases miss, where more may hide.
            maker.mark(stored.iter().chain(self.exposed.iter().map(|(_, probe)| probe)));
            let tries = (0..ROUND).take_while(|_| self.now() < until).filter_map(|_| maker.next(MIX).transpose());
            let probes = tries.collect::<Result<_>>()?;
            self.expose(probes, until)?;
        }
        Ok(())
    }

    fn on_large_inputs(&mut self, maker: &mut ProbeMaker<'_>, until: Instant) -> Result<()> {
        maker.largest = u64::MAX;
        for technique in [[&MEDIUM; LARGE_INPUTS / 2], [&FULL_SIZE; LARGE_INPUTS / 2]].concat() {
            if self.survivors.is_empty() || self.now() >= until {
                break;
            }
            self.expose(maker.next(&[(1, technique)])?.into_iter().collect(), until)?;
        }
        Ok(())
    }
}
