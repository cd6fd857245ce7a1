//! Warm runners: servers that run a program on many inputs, and start it only once.

use super::compile::{CompileJob, Compiled};
use super::source::SourceFile;
use super::{Builder, Language, Profile, Program, RunTemplate};
use crate::base::error::Result;
use crate::sandbox::{FileIo, Launch};

const RUNNERS: [(&str, &[u8]); 5] = [
    ("WarmRunner.java", include_bytes!("WarmRunner.java")),
    ("warm_runner.py", include_bytes!("warm_runner.py")),
    ("warm_streams.py", include_bytes!("warm_streams.py")),
    ("warm_tracer.py", include_bytes!("warm_tracer.py")),
    ("warm_worker.py", include_bytes!("warm_worker.py")),
];

/// An empty file of this name marks a build that has the runner in it.
pub(super) const IS_LINKED: &str = "has-runner";

impl Builder {
    /// A server that runs `program`, if its language has one.
    pub(crate) fn warm(&self, program: &Program) -> Result<Option<Program>> {
        let Launch { files: FileIo { input: None, output: None, .. }, argv, .. } = &program.launch else {
            return Ok(None);
        };
        let mut server = match program.has_linked_runner {
            _ if !argv.is_empty() => None,
            true => Some(Program { forks_runs: true, ..program.clone() }.with_variable("GAVEL_SERVE", "1")),
            false => self.in_runtime(program)?,
        };
        if let Some(policy) = server.as_mut().and_then(|server| server.launch.policy.as_mut()) {
            (policy.may_fork, policy.may_make_memory_files) = (true, true);
        }
        Ok(server)
    }

    /// A server that is quicker than [`Self::warm`] where the language allows, as it keeps less apart between runs.
    pub(crate) fn reused(&self, program: &Program) -> Result<Option<Program>> {
        let forks =
            self.language_of(program).and_then(|language| language.warm.as_ref()).is_some_and(|warm| warm.forks);
        Ok(self.warm(program)?.map(|server| if forks { server.with_variable("GAVEL_REUSE", "1") } else { server }))
    }

    /// A server whose replies have traces. `with_coverage` builds the program anew, where that is needed.
    pub(crate) fn traced(
        &self,
        program: &Program,
        with_coverage: impl FnOnce() -> Option<Program>,
    ) -> Result<Option<Program>> {
        match self.language_of(program) {
            Some(Language { warm: Some(warm), .. }) if warm.forks && cfg!(unix) => {
                Ok(self.warm(program)?.map(|server| server.with_variable("GAVEL_TRACE", "1")))
            }
            Some(language) if program.has_linked_runner && !language.coverage_flags.is_empty() => {
                with_coverage().map_or(Ok(None), |covered| self.warm(&covered))
            }
            _ => Ok(None),
        }
    }

    /// `program` under a runner that is written in its own language.
    fn in_runtime(&self, program: &Program) -> Result<Option<Program>> {
        let (Some(language @ Language { warm: Some(warm), .. }), Some(cold)) =
            (self.language_of(program), &program.template)
        else {
            return Ok(None);
        };
        let runners = self.cache.unpacked("warm", &RUNNERS)?;
        let source = SourceFile::read(&runners.join(&warm.runner), language)?;
        let (toolchain, profile) = (&cold.toolchain, Profile::Release);
        let job =
            CompileJob { builder: self, source: &source, language, toolchain, profile, secrets: None, scratch: None };
        let Compiled::Into(out) = job.compile()? else { return Ok(None) };

        let mut server = Program { forks_runs: warm.forks, ..program.clone() };
        let values = cold.values.clone().with("runner", &source.path).with("runner-out", &out);
        server.template = Some(RunTemplate { words: warm.run.clone(), values, ..cold.clone() });
        if let Some(policy) = &mut server.launch.policy {
            policy.read.extend([source.path.into(), runners.into(), out.into()]);
        }
        Ok(Some(server))
    }
}
