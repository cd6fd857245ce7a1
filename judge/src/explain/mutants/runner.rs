//! One thread's way to run the mutants of a wave.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Batch, Subject, Wave};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::check::{CaseRunner, OutputChecker, ProblemTools};
use crate::explain::edit::{switch_variable, switched};
use crate::model::Verdict;
use crate::sandbox::{Limits, Reply, Server};
use crate::search::Probe;

/// What a server is given to end a run by itself, before it is ended from outside.
const GRACE: Duration = Duration::from_millis(150);

/// What a run on a probe came to.
#[derive(Clone, Debug)]
pub(crate) enum Behaviour {
    Passes,
    /// It printed this.
    Wrong(Blob),
    Crashes,
    /// It used up the time that it was given.
    Hangs,
}

impl Behaviour {
    pub(crate) fn passes(&self) -> bool {
        matches!(self, Self::Passes)
    }

    /// Whether it fails in a way that more time would not mend.
    pub(crate) fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_) | Self::Crashes)
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Wrong(own), Self::Wrong(other)) => own.is_same_as(other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

pub(crate) struct MutantRunner<'a> {
    subject: &'a Subject<'a>,
    tools: &'a ProblemTools<'a>,
    wave: &'a Wave,
    checker: OutputChecker<'a>,
    core: Option<usize>,
    /// The schema's server, and the server of the latest other build, by the build's place.
    servers: [Option<(usize, Server)>; 2],
}

impl<'a> MutantRunner<'a> {
    pub(crate) fn new(subject: &'a Subject<'a>, wave: &'a Wave) -> Self {
        let (tools, core) = (subject.tools, subject.tools.context.next_core());
        Self { subject, tools, wave, checker: OutputChecker::new(tools), core, servers: [None, None] }
    }

    /// Runs the mutant of the wave's edit at `place`, for a few times as long as the probe should take.
    pub(crate) fn run(&mut self, place: usize, probe: &Probe) -> Result<Behaviour> {
        self.run_for(Some(place), probe, probe.time * 3 + self.subject.tree.syntax.pace.least_time)
            .map(|(behaviour, _)| behaviour)
    }

    /// Runs a mutant, or the original, for at most `time`. Also returns how long it took.
    pub(crate) fn run_for(
        &mut self,
        place: Option<usize>,
        probe: &Probe,
        time: Duration,
    ) -> Result<(Behaviour, Duration)> {
        let holds = |batch: &Batch| place.map_or(batch.has_original(), |place| batch.edits.contains(&place));
        let Some((number, batch)) = self.wave.batches.iter().enumerate().find(|(_, batch)| holds(batch)) else {
            return Ok((Behaviour::Crashes, Duration::ZERO));
        };
        let edit = batch.edits.iter().position(|&edit| Some(edit) == place);
        let Some(program) = batch.server.as_ref().filter(|_| !self.subject.runs_cold.load(Relaxed)) else {
            return self.run_cold(batch, edit, probe, time);
        };
        let (context, syntax) = (self.tools.context, self.subject.tree.syntax);
        let slot = &mut self.servers[usize::from(!batch.has_switch)];
        slot.take_if(|(known, _)| *known != number);
        let start = || (number, context.server(&program.on_core(self.core).untraced(), self.tools.limits_for(program)));
        let (_, server) = slot.get_or_insert_with(start);

        let mut input = probe.data.input.clone();
        if batch.has_switch {
            input = switched(syntax, &input.to_vec().context("read an input")?, edit, time).into();
        }
        let timeout = time * 2 + GRACE + if server.is_running() { Duration::ZERO } else { syntax.pace.start_up };
        let asked = context.clock.now();
        let reply = server.ask(&input, timeout)?;
        let took = context.clock.since(asked);
        let behaviour = match reply {
            Reply::Answer(output) if self.checker.check(&probe.data, &output)?.verdict.is_accepted() => {
                Behaviour::Passes
            }
            Reply::Answer(output) => Behaviour::Wrong(output),
            // A runner with no fork gives up on what it cannot do faithfully, such as opening /dev/stdin.
            Reply::Died if syntax.reads_a_stream || (cfg!(windows) && syntax.is_native && place.is_none()) => {
                let (behaviour, took) = self.run_cold(batch, edit, probe, time)?;
                let works = matches!(behaviour, Behaviour::Passes | Behaviour::Wrong(_));
                self.subject.runs_cold.fetch_or(works && place.is_none(), Relaxed);
                return Ok((behaviour, took));
            }
            Reply::Failure | Reply::Died if took < time => Behaviour::Crashes,
            Reply::Failure | Reply::Died | Reply::TimedOut => Behaviour::Hangs,
        };
        Ok((behaviour, took))
    }

    /// `edit` is the mutant's place in the batch.
    fn run_cold(
        &self,
        batch: &Batch,
        edit: Option<usize>,
        probe: &Probe,
        time: Duration,
    ) -> Result<(Behaviour, Duration)> {
        let (name, switch) = switch_variable(edit);
        let program = batch.program.clone().untraced().with_variable(name, &switch);
        let limits =
            Limits { time: time + self.subject.tree.syntax.pace.least_time * 10, ..self.tools.limits_for(&program) };
        let judgement = CaseRunner::with_limits(self.tools, &program, limits).judge_once(&probe.data)?;
        let behaviour = match judgement.verdict {
            Verdict::Accepted => Behaviour::Passes,
            Verdict::WrongAnswer | Verdict::Unsure => Behaviour::Wrong(judgement.output),
            Verdict::TimeLimit => Behaviour::Hangs,
            _ => Behaviour::Crashes,
        };
        Ok((behaviour, judgement.usage.cpu))
    }
}
