//! The mutants of one right solution, built and ready to run.

use std::time::Duration;

use crate::base::error::Result;
use crate::base::parallel;
use crate::build::Profile;
use crate::explain::edit::{Edit, propose};
use crate::explain::mutants::{MutantRunner, Subject, Wave, Way, hints};
use crate::search::Probe;

const MOST_MUTANTS: usize = 1500;
const MOST_WAVES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mutant {
    wave: usize,
    pub place: usize,
}

pub(super) struct Population<'a> {
    pub subject: &'a Subject<'a>,
    waves: Vec<Wave>,
}

impl<'a> Population<'a> {
    /// Builds the likeliest edits, and times `stored`. `None` if the solution does not pass those when it is built so.
    pub(super) fn of(subject: &'a Subject<'a>, stored: &mut [Probe]) -> Result<Option<Self>> {
        stored.sort_by_key(|probe| probe.data.input.len());
        let edits = propose(&subject.tree, &hints(subject.tools.problem, stored, None));
        for way in [Way::Schema(Profile::Mutants), Way::Apart(Profile::Release)] {
            let mut queue: Vec<Edit> = edits.iter().take(MOST_MUTANTS).cloned().collect();
            let first = subject.first_wave(&mut queue, MOST_MUTANTS, way)?;
            let mut population = Self { subject, waves: vec![first] };
            let timed = population.timed(stored.to_vec())?;
            if population.waves[0].has_original() && timed.len() == stored.len() {
                stored.clone_from_slice(&timed);
                while !queue.is_empty() && population.waves.len() < MOST_WAVES {
                    population.waves.push(subject.wave(&mut queue, MOST_MUTANTS, way)?);
                }
                return Ok(Some(population));
            }
        }
        Ok(None)
    }

    /// Those of the probes that the solution itself passes, each with the time that it takes.
    pub(super) fn timed(&self, probes: Vec<Probe>) -> Result<Vec<Probe>> {
        // A schema is not optimised, and has a choice to make at every step.
        let patience = self.limit() * 10;
        let time = |(runner, is_started): &mut (MutantRunner<'_>, bool), probe: Probe| {
            if !std::mem::replace(is_started, true) {
                runner.run_for(None, &probe, patience)?;
            }
            let (behaviour, time) = runner.run_for(None, &probe, patience)?;
            Ok(behaviour.passes().then_some(Probe { time, ..probe }))
        };
        let runner = || (MutantRunner::new(self.subject, &self.waves[0]), false);
        Ok(parallel::map(self.subject.tools.context.jobs, probes.into_iter(), runner, time)?
            .into_iter()
            .flatten()
            .collect())
    }

    /// The problem's limit on time.
    pub(super) fn limit(&self) -> Duration {
        self.subject.tools.problem.limits.of(None).time
    }

    /// All that compiled, the likeliest first.
    pub(super) fn mutants(&self) -> Vec<Mutant> {
        let of_wave = |(wave, own): (usize, &Wave)| own.built().into_iter().map(move |place| Mutant { wave, place });
        self.waves.iter().enumerate().flat_map(of_wave).collect()
    }

    pub(super) fn edit(&self, mutant: Mutant) -> &Edit {
        &self.waves[mutant.wave].edits[mutant.place]
    }

    pub(super) fn runners(&'a self) -> Runners<'a> {
        Runners(self.waves.iter().map(|wave| MutantRunner::new(self.subject, wave)).collect())
    }

    /// What `work` gives for each of the mutants, on all cores.
    pub(super) fn each<R: Send>(
        &self,
        mutants: &[Mutant],
        work: impl Fn(&mut MutantRunner<'_>, Mutant) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let jobs = self.subject.tools.context.jobs;
        parallel::map(jobs, mutants.iter(), || self.runners(), |runners, &mutant| work(runners.of(mutant), mutant))
    }
}

/// One thread's runner for each wave.
pub(super) struct Runners<'a>(Vec<MutantRunner<'a>>);

impl<'a> Runners<'a> {
    pub(super) fn of(&mut self, mutant: Mutant) -> &mut MutantRunner<'a> {
        &mut self.0[mutant.wave]
    }
}
