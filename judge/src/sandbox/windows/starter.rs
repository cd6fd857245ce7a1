//! Starting a program, and watching it from a thread until it ends.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::job::{Exec, Job};
use super::{Source, Stream, Watched, lend, poll};
use crate::base::cancel::CancelToken;
use crate::base::units::ByteSize;
use crate::platform::{Bell, crash_of};
use crate::sandbox::clipped::Clipped;
use crate::sandbox::limits::Sample;
use crate::sandbox::{Ending, Launch, Limits, Response, RunKind, Usage};

/// Starts one program again and again.
pub(crate) struct Starter {
    launch: Launch,
    limits: Limits,
    bells: Arc<Bells>,
    run: Option<JoinHandle<Response>>,
    job: Weak<Job>,
    pub scratch: TempDir,
}

struct Bells {
    cancel: Arc<Bell>,
    stop: Bell,
    ended: Bell,
}

impl Starter {
    pub(crate) fn new(launch: &Launch, limits: Limits, cancel: &CancelToken, scratch: TempDir) -> io::Result<Self> {
        let bells = Arc::new(Bells { cancel: Arc::clone(&cancel.bell), stop: Bell::new()?, ended: Bell::new()? });
        Ok(Self { launch: launch.clone(), limits, bells, run: None, job: Weak::new(), scratch })
    }

    /// `streams` are stdin, stdout, and perhaps a place for stderr.
    pub(crate) fn start(
        &mut self,
        args: Vec<OsString>,
        time: Duration,
        kind: RunKind,
        streams: &[Stream<'_>],
    ) -> io::Result<()> {
        let as_file = |stream: &Stream<'_>| stream.try_clone_to_owned().map(File::from);
        let (direct, (stderr, stderr_writer)) = (streams.get(2).filter(|_| kind == RunKind::Live), Source::new()?);
        let copy = streams.get(2).filter(|_| direct.is_none()).map(as_file).transpose()?;
        let stderr = Clipped::new(stderr, copy.map(|copy| (copy, self.limits.output.bytes())));
        // A pipe's other end must see it close when the program closes it.
        let output = Some(as_file(&streams[1])?).filter(super::job::is_on_disk);
        let job = Job::start(&Exec {
            argv: &[&self.launch.interpreter[..], &self.launch.argv, &args].concat(),
            env: &self.launch.env,
            folder: &std::path::absolute(self.launch.folder.as_deref().unwrap_or(self.scratch.path()))?,
            streams: [streams[0], streams[1], direct.copied().unwrap_or(lend(&stderr_writer))],
        });
        let job = job.map(Arc::new);
        self.job = job.as_ref().map(Arc::downgrade).unwrap_or_default();
        self.bells.stop.stop();
        self.bells.ended.stop();
        let monitor = Monitor { limits: Limits { time, ..self.limits }, kind, bells: Arc::clone(&self.bells), output };
        let watch = move || {
            let broken = |error: io::Error| Response::Broken(error.to_string());
            let response = match job {
                Ok(job) => monitor.until_the_end(&job, stderr).unwrap_or_else(broken),
                Err(error) => error.raw_os_error().map_or_else(|| broken(error), Response::NotExecuted),
            };
            monitor.bells.ended.ring();
            response
        };
        self.run = Some(std::thread::Builder::new().spawn(watch)?);
        Ok(())
    }

    /// Is ready when the started run has ended.
    pub(crate) fn end(&self) -> Watched<'_> {
        self.bells.ended.handle()
    }

    /// Of the started run so far. There is none once that has ended.
    pub(crate) fn peak_memory(&self) -> Option<ByteSize> {
        Some(self.job.upgrade()?.peak())
    }

    pub(crate) fn stop(&self) -> io::Result<()> {
        self.bells.stop.ring();
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> io::Result<Response> {
        self.run.take().and_then(|run| run.join().ok()).ok_or_else(|| io::Error::other("nothing watched it"))
    }
}

impl Drop for Starter {
    fn drop(&mut self) {
        let _ = self.stop().and_then(|()| self.finish());
    }
}

struct Monitor {
    limits: Limits,
    kind: RunKind,
    bells: Arc<Bells>,
    /// Its stdout, if that is a file.
    output: Option<File>,
}

impl Monitor {
    fn until_the_end(&self, job: &Job, mut stderr: Clipped) -> io::Result<Response> {
        let (started, mut peak) = (Instant::now(), Sample::default());
        let mut look = || {
            let now = job.sample();
            peak = Sample { cpu: peak.cpu.max(now.cpu), memory: peak.memory.max(now.memory), ..now };
            peak
        };
        let mut next_look = self.kind.tick();
        let stopped = loop {
            let watched =
                [Some(job.exit()), stderr.watched(), Some(self.bells.stop.handle()), Some(self.bells.cancel.handle())];
            match poll(watched, next_look.saturating_sub(started.elapsed()))? {
                [true, ..] => break None,
                [_, _, stop, cancel] if stop || cancel => break Some(Ending::Cancelled),
                [_, true, ..] => stderr.read(),
                _ => {}
            }
            if started.elapsed() >= next_look {
                let printed = self.output.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |meta| meta.len());
                if let Some(reason) = self.limits.broken_by(look(), printed, started.elapsed(), self.kind) {
                    break Some(reason);
                }
                next_look = started.elapsed() + self.kind.tick();
            }
        };
        let (wall, code) = (started.elapsed(), job.end()?);
        while stderr.watched().is_some() && poll([stderr.watched()], Duration::from_secs(1))? == [true] {
            stderr.read();
        }
        let (Sample { cpu, memory, .. }, stderr) = (look(), stderr.into_bytes());
        let usage = Usage { cpu, wall, memory };
        let own = crash_of(code, &stderr).map_or(Ending::Exited(code.cast_signed()), Ending::Signalled);
        Ok(Response::Ran { ending: self.limits.ending(stopped, own, usage), usage, stderr })
    }
}
