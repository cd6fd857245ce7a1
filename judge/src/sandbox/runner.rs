//! The judge's handle on a spawner: give it an input, get an outcome.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, PipeReader, Seek};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::wire::{self, Request, Response, RunKind, Setup};
use super::{Ending, Launch, Limits, Outcome, spawner, sys, system};
use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::{files, text};

/// Runs one program any number of times, one run at a time. It costs nothing until first used.
pub(crate) struct Runner {
    launch: Launch,
    limits: Limits,
    cancel: CancelToken,
    spawner: Option<Spawner>,
    keeps_stderr: bool,
    pub(super) kind: RunKind,
    /// Takes the next run's stderr. Most runs leave it empty, and so do not use it up.
    stderr_copy: Option<File>,
}

struct Spawner {
    socket: UnixStream,
    responses: PipeReader,
    process: Child,
    scratch: TempDir,
}

impl Runner {
    pub(crate) fn new(launch: Launch, limits: Limits, cancel: &CancelToken) -> Self {
        Self {
            launch,
            limits,
            cancel: cancel.clone(),
            spawner: None,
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
        Ok(self.spawner()?.scratch.path().join(name))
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
        let stdout = system::memory_file().context("store an output")?;
        self.start(args, stdin.as_fd(), stdout.as_fd())?;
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
        Ok(outcome)
    }

    /// Makes its named pipe afresh, if it has one.
    pub(super) fn named_pipe(&mut self) -> Result<Option<PathBuf>> {
        let Some(name) = self.launch.named_pipe else { return Ok(None) };
        let path = self.scratch_path(name)?;
        files::remove(&path)?;
        sys::make_pipe(&path).cannot("create", &path).map(|()| Some(path))
    }

    pub(super) fn start(&mut self, args: Vec<OsString>, stdin: BorrowedFd<'_>, stdout: BorrowedFd<'_>) -> Result<()> {
        let copy = self.stderr_copy.take().map(Ok).or_else(|| self.keeps_stderr.then(system::memory_file));
        let copy = copy.transpose().context("store stderr")?;
        let streams: Vec<_> = [stdin, stdout].into_iter().chain(copy.as_ref().map(AsFd::as_fd)).collect();
        self.send(&Request::Run { args, time: self.limits.time, kind: self.kind }, &streams)?;
        self.stderr_copy = copy;
        Ok(())
    }

    pub(super) fn send(&mut self, request: &Request, streams: &[BorrowedFd<'_>]) -> Result<()> {
        self.cancel.check()?;
        wire::send(&self.spawner()?.socket, request, streams).context("reach its spawner")
    }

    /// Turns readable when the started run has ended.
    pub(super) fn end(&mut self) -> Result<BorrowedFd<'_>> {
        Ok(self.spawner()?.responses.as_fd())
    }

    pub(super) fn check_cancelled(&self) -> Result<()> {
        self.cancel.check()
    }

    /// Ends the started run early.
    pub(super) fn stop(&mut self) -> Result<()> {
        wire::send(&self.spawner()?.socket, &Request::Stop, &[]).context("reach its spawner")
    }

    /// Waits for the started run. Its output is wherever [`Self::start`] sent it.
    pub(super) fn finish(&mut self) -> Result<Outcome> {
        let response = wire::response(&self.spawner()?.responses);
        self.cancel.check()?;
        match response.context("hear from its spawner")? {
            Response::Ran { ending, usage, stderr } => {
                let copy = self.stderr_copy.take_if(|_| !stderr.is_empty());
                let whole_stderr = copy.map(Blob::of_file).transpose().context("read stderr")?.unwrap_or_default();
                let (output, stderr) = (Blob::default(), text::escaped(&stderr));
                Ok(Outcome { ending, usage, output, stderr, whole_stderr, has_read: false })
            }
            Response::NotExecuted(errno) => {
                let advice = match errno {
                    libc::ENOENT => "; is the interpreter on its #! line installed, and does that line end in LF?",
                    libc::ENOEXEC => "; a script needs a #! line, and a binary must be built for this system",
                    libc::EACCES if self.launch.policy.is_some() => "; if containment is why, pass --no-sandbox",
                    _ => "",
                };
                refuse!("cannot start {}: {}{advice}", self.name(), io::Error::from_raw_os_error(errno))
            }
            Response::Broken(cause) => Err(cause).context(&format!("run {}", self.name())),
        }
    }

    fn spawner(&mut self) -> Result<&Spawner> {
        let spawner = match self.spawner.take() {
            Some(spawner) => spawner,
            None => Spawner::start(&self.launch, self.limits, &self.cancel, files::scratch()?)
                .context("start its spawner")?,
        };
        Ok(self.spawner.insert(spawner))
    }
}

/// Starts a run at the lowest priority that outlasts the judge, and turns the folder `draft` into `entry`.
/// If the run fails, `entry` is an empty folder. `lock` stays open until then.
pub(crate) fn detach(launch: &Launch, limits: Limits, lock: &File, draft: &Path, entry: &Path) -> Result<()> {
    let scratch = files::scratch()?;
    let start = || {
        let setup = Setup { is_background: true, ..setup(launch, limits, scratch.path())? };
        let (socket, mut process) = start_spawner(Stdio::null(), Stdio::null())?;
        wire::send(&socket, &setup, &[])?;
        let (request, nowhere) = (Request::Detach { draft: draft.into(), entry: entry.into() }, system::memory_file()?);
        wire::send(&socket, &request, &[lock.as_fd(), nowhere.as_fd()])?;
        std::thread::Builder::new().spawn(move || process.wait())
    };
    start().context("start its spawner").map(|_| drop(scratch.keep()))
}

impl Spawner {
    fn start(launch: &Launch, limits: Limits, cancel: &CancelToken, scratch: TempDir) -> io::Result<Self> {
        let (setup, (responses, their_stdout)) = (setup(launch, limits, scratch.path())?, io::pipe()?);
        let (socket, process) = start_spawner(their_stdout.into(), Stdio::inherit())?;
        wire::send(&socket, &setup, &[cancel.bell.fd()])?;
        Ok(Self { socket, responses, process, scratch })
    }
}

/// Also lays out the folder `scratch`.
fn setup(launch: &Launch, limits: Limits, scratch: &Path) -> io::Result<Setup> {
    // Some judges start a program in the root folder, and their users write `./dev/stdin`.
    if launch.deep_stack && launch.folder.is_none() {
        fs::create_dir(scratch.join("dev"))?;
        symlink("/dev/stdin", scratch.join("dev/stdin"))?;
    }
    let mut policy = launch.policy.clone();
    if let Some(policy) = &mut policy {
        for name in launch.files.input.iter().chain(&launch.files.output) {
            File::create(scratch.join(name))?;
        }
        policy.read.push(scratch.into());
        policy.write.extend(launch.files.output.iter().map(|name| scratch.join(name).into()));
        fs::set_permissions(scratch, Permissions::from_mode(0o500))?;
    }
    Ok(Setup {
        argv: launch.argv.clone(),
        env: launch.env.clone(),
        folder: launch.folder.as_deref().unwrap_or(scratch).into(),
        scratch: scratch.into(),
        unfinished: launch.works_in.iter().map(Into::into).collect(),
        policy,
        deep_stack: launch.deep_stack,
        limits,
        is_background: false,
        core: launch.core,
    })
}

fn start_spawner(stdout: Stdio, stderr: Stdio) -> io::Result<(UnixStream, Child)> {
    let (socket, theirs) = UnixStream::pair()?;
    // In a group of its own, it survives whatever is aimed at the judge's, and cleans up.
    let process = Command::new(system::own_executable()?)
        .arg0("judge")
        .arg("--be-a-spawner")
        .env_clear()
        .env(spawner::VARIABLE, "1")
        .stdin(OwnedFd::from(theirs))
        .stdout(stdout)
        .stderr(stderr)
        .process_group(0)
        .spawn()?;
    Ok((socket, process))
}

impl Drop for Spawner {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        // A response that nobody wants any more could fill the pipe.
        let _ = io::copy(&mut self.responses, &mut io::sink());
        let _ = self.process.wait();
    }
}

pub(super) fn memory_file(contents: &Blob) -> io::Result<File> {
    let mut file = system::memory_file()?;
    contents.write_to(&file)?;
    file.rewind()?;
    Ok(file)
}
