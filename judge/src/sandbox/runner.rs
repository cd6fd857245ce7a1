//! Running one program: give it an input, get an outcome.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::path::PathBuf;
use std::time::Duration;

use super::os::{self, NamedPipe, Source, Starter, Stream, Watched, lend};
use super::{Ending, Launch, Limits, Outcome, Response, RunKind};
use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::{files, text};

/// Runs one program any number of times, one run at a time. It costs nothing until first used.
pub(crate) struct Runner {
    launch: Launch,
    limits: Limits,
    cancel: CancelToken,
    starter: Option<Starter>,
    keeps_stderr: bool,
    pub(super) kind: RunKind,
    /// Takes the next run's stderr. Most runs leave it empty, and so do not use it up.
    stderr_copy: Option<File>,
}

impl Runner {
    pub(crate) fn new(launch: Launch, limits: Limits, cancel: &CancelToken) -> Self {
        Self {
            launch,
            limits,
            cancel: cancel.clone(),
            starter: None,
            keeps_stderr: false,
            kind: RunKind::Timed,
            stderr_copy: None,
        }
    }

    /// The same runner, whose outcomes have the whole of stderr.
    pub(crate) fn keeping_stderr(self) -> Self {
        Self { keeps_stderr: true, ..self }
    }

    pub(crate) fn name(&self) -> &str {
        &self.launch.name
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    pub(crate) fn set_time(&mut self, time: Duration) {
        self.limits.time = time;
    }

    /// A path in this runner's own temporary folder, for a file that is passed as an argument.
    pub(crate) fn scratch_path(&mut self, name: &str) -> Result<PathBuf> {
        Ok(self.starter()?.scratch.path().join(name))
    }

    /// Writes `contents` to [`Self::scratch_path`].
    pub(crate) fn place(&mut self, name: &str, contents: &Blob) -> Result<PathBuf> {
        let path = self.scratch_path(name)?;
        File::create(&path).and_then(|file| contents.write_to(file)).cannot("write", &path)?;
        Ok(path)
    }

    /// Runs the program to its end, with `args` after its own arguments.
    pub(crate) fn run(&mut self, args: Vec<OsString>, input: &Blob) -> Result<Outcome> {
        let io = self.launch.files.clone();
        if let Some(name) = &io.input {
            self.place(name, input)?;
        }
        let output_file = io.output.map(|name| self.place(&name, &Blob::default())).transpose()?;
        let stdin = memory_file(input).context("store an input")?;
        let stdout = os::memory_file().context("store an output")?;
        self.start(args, lend(&stdin), lend(&stdout))?;
        let mut outcome = self.finish()?;
        outcome.has_read = (&stdin).stream_position().is_ok_and(|at| at > 0);
        outcome.output = Blob::of_file(stdout).context("read an output")?;
        if let Some(path) = output_file {
            // A copy, because the next run writes the same file.
            let written = File::open(&path).and_then(Blob::of_file).unwrap_or_default();
            if !(io.or_stdout && written.is_empty()) {
                outcome.output = memory_file(&written).and_then(Blob::of_file).context("read an output")?;
            }
        }
        if outcome.output.len() > self.limits.output.bytes() {
            outcome.ending = Ending::TooMuchOutput;
        }
        outcome.output = os::printed(outcome.output).context("read an output")?;
        Ok(outcome)
    }

    /// Makes its named pipe afresh, if it has one.
    pub(super) fn named_pipe(&mut self) -> Result<Option<(NamedPipe, Source)>> {
        let Some(name) = self.launch.named_pipe else { return Ok(None) };
        let path = self.scratch_path(name)?;
        files::remove(&path)?;
        NamedPipe::new(path.clone()).cannot("create", &path).map(Some)
    }

    pub(super) fn start(&mut self, args: Vec<OsString>, stdin: Stream<'_>, stdout: Stream<'_>) -> Result<()> {
        let copy = self.stderr_copy.take().map(Ok).or_else(|| self.keeps_stderr.then(os::memory_file));
        let copy = copy.transpose().context("store stderr")?;
        let streams: Vec<_> = [stdin, stdout].into_iter().chain(copy.as_ref().map(lend)).collect();
        self.start_as(self.kind, args, &streams)?;
        self.stderr_copy = copy;
        Ok(())
    }

    pub(super) fn start_as(&mut self, kind: RunKind, args: Vec<OsString>, streams: &[Stream<'_>]) -> Result<()> {
        self.cancel.check()?;
        let time = self.limits.time;
        self.starter()?.start(args, time, kind, streams).context("start a program")
    }

    /// Is ready when the started run has ended.
    pub(super) fn end(&mut self) -> Result<Watched<'_>> {
        Ok(self.starter()?.end())
    }

    /// Of the started run so far. One that has been stopped meanwhile may have reached the limit.
    #[cfg(windows)]
    pub(super) fn peak_memory(&self) -> crate::base::units::ByteSize {
        self.starter.as_ref().and_then(Starter::peak_memory).unwrap_or(self.limits().memory)
    }

    pub(super) fn check_cancelled(&self) -> Result<()> {
        self.cancel.check()
    }

    /// Ends the started run early.
    pub(super) fn stop(&mut self) -> Result<()> {
        self.starter()?.stop().context("stop a program")
    }

    /// Waits for the started run. Its output is wherever [`Self::start`] sent it.
    pub(super) fn finish(&mut self) -> Result<Outcome> {
        let response = self.starter()?.finish();
        self.cancel.check()?;
        match response.context("learn how a program ended")? {
            Response::Ran { ending, usage, stderr } => {
                let copy = self.stderr_copy.take_if(|_| !stderr.is_empty());
                let whole_stderr = copy.map(|copy| os::printed(Blob::of_file(copy)?));
                let whole_stderr = whole_stderr.transpose().context("read stderr")?.unwrap_or_default();
                let stderr = os::printed(stderr.into()).and_then(|stderr| stderr.to_vec()).context("read stderr")?;
                let (output, stderr) = (Blob::default(), text::escaped(&stderr));
                Ok(Outcome { ending, usage, output, stderr, whole_stderr, has_read: false })
            }
            Response::NotExecuted(errno) => {
                let advice = os::advice(errno, self.launch.policy.is_some());
                refuse!("cannot start {}: {}{advice}", self.name(), io::Error::from_raw_os_error(errno))
            }
            Response::Broken(cause) => Err(cause).context(&format!("run {}", self.name())),
        }
    }

    fn starter(&mut self) -> Result<&mut Starter> {
        let starter = match self.starter.take() {
            Some(starter) => starter,
            None => Starter::new(&self.launch, self.limits, &self.cancel, files::scratch()?)
                .context("prepare to start a program")?,
        };
        Ok(self.starter.insert(starter))
    }
}

fn memory_file(contents: &Blob) -> io::Result<File> {
    let mut file = os::memory_file()?;
    contents.write_to(&file)?;
    file.rewind()?;
    Ok(file)
}
