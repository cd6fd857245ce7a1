//! The judge's handle on a spawner.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::PollFlags;
use tempfile::TempDir;

use super::pipes::{Stream, Watched};
use super::wire::{self, Request, Setup};
use super::{Launch, Limits, Response, RunKind, spawner, system};
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, ResultExt};
use crate::base::files;

/// Starts one program again and again.
pub(crate) struct Starter {
    socket: UnixStream,
    responses: PipeReader,
    process: Child,
    pub scratch: TempDir,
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

impl Starter {
    pub(crate) fn new(launch: &Launch, limits: Limits, cancel: &CancelToken, scratch: TempDir) -> io::Result<Self> {
        let (setup, (responses, their_stdout)) = (setup(launch, limits, scratch.path())?, io::pipe()?);
        let (socket, process) = start_spawner(their_stdout.into(), Stdio::inherit())?;
        wire::send(&socket, &setup, &[cancel.bell.fd()])?;
        Ok(Self { socket, responses, process, scratch })
    }

    /// `streams` are stdin, stdout, and perhaps a place for stderr.
    pub(crate) fn start(
        &mut self,
        args: Vec<OsString>,
        time: Duration,
        kind: RunKind,
        streams: &[Stream<'_>],
    ) -> io::Result<()> {
        wire::send(&self.socket, &Request::Run { args, time, kind }, streams)
    }

    /// Is ready when the started run has ended.
    pub(crate) fn end(&self) -> Watched<'_> {
        (self.responses.as_fd(), PollFlags::IN)
    }

    pub(crate) fn stop(&self) -> io::Result<()> {
        wire::send(&self.socket, &Request::Stop, &[])
    }

    pub(crate) fn finish(&mut self) -> io::Result<Response> {
        wire::response(&self.responses)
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

impl Drop for Starter {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        // A response that nobody wants any more could fill the pipe.
        let _ = io::copy(&mut self.responses, &mut io::sink());
        let _ = self.process.wait();
    }
}
