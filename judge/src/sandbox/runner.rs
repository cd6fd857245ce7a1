//! The judge's handle on a spawner: give it an input, get an outcome.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, PipeReader, Seek};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use tempfile::TempDir;

use super::wire::{self, Request, Response, Setup};
use super::{Ending, Launch, Limits, Outcome, artifacts, platform, spawner};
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
}

struct Spawner {
    socket: UnixStream,
    responses: PipeReader,
    process: Child,
    scratch: TempDir,
}

impl Runner {
    pub(crate) fn new(launch: Launch, limits: Limits, cancel: &CancelToken) -> Self {
        Self { launch, limits, cancel: cancel.clone(), spawner: None }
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
        let stdout = platform::memory_file().context("store an output")?;
        self.start(args, stdin.as_fd(), stdout.as_fd())?;
        let mut outcome = self.finish()?;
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

    pub(super) fn start(&mut self, args: Vec<OsString>, stdin: BorrowedFd<'_>, stdout: BorrowedFd<'_>) -> Result<()> {
        self.cancel.check()?;
        let request = Request::Run { args, time: self.limits.time };
        wire::send(&self.spawner()?.socket, &request, &[stdin, stdout]).context("reach its spawner")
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
                let artifacts = match self.launch.artifacts_variable {
                    Some(_) => {
                        artifacts::take(&self.scratch_path(artifacts::FOLDER)?).context("collect a run's files")?
                    }
                    None => Vec::new(),
                };
                Ok(Outcome { ending, usage, output: Blob::default(), stderr: text::escaped(&stderr), artifacts })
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

impl Spawner {
    fn start(launch: &Launch, limits: Limits, cancel: &CancelToken, scratch: TempDir) -> io::Result<Self> {
        let (mut policy, mut env) = (launch.policy.clone(), launch.env.clone());
        if let Some(variable) = &launch.artifacts_variable {
            let folder = scratch.path().join(artifacts::FOLDER);
            fs::create_dir(&folder)?;
            policy.iter_mut().for_each(|policy| policy.write.push(folder.clone().into()));
            env.push((variable.into(), folder.into()));
        }
        if let Some(policy) = &mut policy {
            for name in launch.files.input.iter().chain(&launch.files.output) {
                File::create(scratch.path().join(name))?;
            }
            policy.read.push(scratch.path().into());
            policy.write.extend(launch.files.output.iter().map(|name| scratch.path().join(name).into()));
            fs::set_permissions(scratch.path(), Permissions::from_mode(0o500))?;
        }
        let setup = Setup {
            argv: launch.argv.clone(),
            env,
            folder: launch.folder.as_deref().unwrap_or(scratch.path()).into(),
            scratch: scratch.path().into(),
            unfinished: launch.works_in.iter().map(Into::into).collect(),
            policy,
            deep_stack: launch.deep_stack,
            limits,
        };
        let ((socket, theirs), (responses, their_stdout)) = (UnixStream::pair()?, io::pipe()?);
        // In a group of its own, it survives whatever is aimed at the judge's, and cleans up.
        let process = Command::new(platform::own_executable()?)
            .arg0("judge")
            .arg("--be-a-spawner")
            .env_clear()
            .env(spawner::VARIABLE, "1")
            .stdin(OwnedFd::from(theirs))
            .stdout(their_stdout)
            .process_group(0)
            .spawn()?;
        wire::send(&socket, &setup, &[cancel.fd()])?;
        Ok(Self { socket, responses, process, scratch })
    }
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
    let mut file = platform::memory_file()?;
    contents.write_to(&file)?;
    file.rewind()?;
    Ok(file)
}
