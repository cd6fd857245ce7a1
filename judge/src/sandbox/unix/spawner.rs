//! The spawner process: prepares once, then starts, watches and cleans up after each run.

use std::ffi::{CString, OsString};
use std::fs::{self, Permissions};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Instant;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::monitor::Monitor;
use super::sys::{self, Exec};
use super::system::Jail;
use super::wire::{self, Request, Setup};
use super::{Ending, Limits, Response, RunKind, Source};
use crate::base::units::ByteSize;
use crate::sandbox::clipped::Clipped;

/// Set in the environment of a process that is to be a spawner.
pub(super) const VARIABLE: &str = "GAVEL_INTERNAL_SPAWNER";

/// The stack may pass the memory limit by this much, so that filling it is MLE and not a crash.
const STACK_MARGIN: ByteSize = ByteSize::mib(16);

const LOWEST_PRIORITY: i32 = 19;

/// Serves the judge on stdin and stdout and then exits, if this process was started to do that.
///
/// It runs before `main`, so any executable that links this library can be its own spawner, even a
/// test, whose `main` is not ours to change.
pub(super) extern "C" fn serve_if_asked() {
    if std::env::var_os(VARIABLE).is_some() {
        std::process::exit(serve().is_err().into());
    }
}

fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let responses = fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let (setup, mut fds): (Setup, _) = wire::receive(&socket)?;
    let cancel_fd = fds.pop();
    // Opened up again at the end through this handle; the jail lets only the spawner do that.
    let scratch = fs::File::open(&setup.scratch)?;
    let mut jail = prepare(&setup);
    // Any failure to hear from or answer the judge means that it has gone.
    while let Ok((request, streams)) = wire::receive(&socket) {
        let (args, time, kind) = match request {
            Request::Run { args, time, kind } => (args, time, kind),
            Request::Detach { draft, entry } => {
                let _ = run_detached(&setup, jail.as_mut().ok(), streams, draft.as_ref(), entry.as_ref());
                break;
            }
            Request::Stop => continue,
        };
        let limits = Limits { time, ..setup.limits };
        let monitor = Monitor { limits, socket: Some(&socket), cancel_fd: cancel_fd.as_ref(), kind };
        let response = match &mut jail {
            Ok(jail) => {
                run(&setup, jail, &args, streams, &monitor).unwrap_or_else(|cause| Response::Broken(cause.to_string()))
            }
            Err(cause) => Response::Broken(format!("setting up its containment failed ({cause}); see `judge doctor`")),
        };
        // A judge that is dying may have closed its socket, and not yet the pipe that takes the response.
        let is_cancelled = matches!(response, Response::Ran { ending: Ending::Cancelled, .. });
        let has_gone = wire::respond(&responses, &response).is_err();
        for folder in setup.unfinished.iter().filter(|_| has_gone || is_cancelled) {
            let _ = fs::remove_dir_all(folder);
        }
        if has_gone {
            break;
        }
    }
    match jail {
        Ok(jail) => jail.unlock(scratch.as_fd()),
        Err(_) => scratch.set_permissions(Permissions::from_mode(0o700))?,
    }
    fs::remove_dir_all(&setup.scratch)
}

/// Sets up all that children inherit, so that a run pays for none of it.
fn prepare(setup: &Setup) -> io::Result<Jail> {
    sys::ignore_termination();
    std::env::set_current_dir(&setup.folder)?;
    if setup.is_background {
        rustix::process::setpriority_process(None, LOWEST_PRIORITY)?;
    }
    setup.core.into_iter().for_each(super::system::keep_to_core);
    limit(Resource::Core, 0);
    // One byte more than the limit shows that the limit was broken.
    limit(Resource::Fsize, setup.limits.output.bytes() + 1);
    if setup.deep_stack {
        // The hard limit stays, for the many solutions that ask for a larger stack themselves.
        let maximum = getrlimit(Resource::Stack).maximum;
        let wanted = setup.limits.memory.bytes() + STACK_MARGIN.bytes();
        let _ = setrlimit(Resource::Stack, Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum });
    }
    Jail::enter(setup.policy.as_ref())
}

/// Sets a limit, or gets as near to it as the system allows.
pub(super) fn limit(resource: Resource, wanted: u64) {
    let value = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
    let _ = setrlimit(resource, Rlimit { current: value, maximum: value });
}

fn run(
    setup: &Setup,
    jail: &mut Jail,
    args: &[OsString],
    mut streams: Vec<OwnedFd>,
    monitor: &Monitor<'_>,
) -> io::Result<Response> {
    let mut third = (streams.len() == 3).then(|| streams.remove(2));
    let direct = third.take_if(|_| monitor.kind == RunKind::Live);
    let copy = third.map(|copy| (copy.into(), setup.limits.output.bytes()));
    let [stdin, stdout]: [OwnedFd; 2] = streams.try_into().map_err(|_| io::Error::other("too many open files"))?;
    let (stderr, stderr_writer) = Source::new()?;
    let argv = c_strings(setup.argv.iter().chain(args).cloned())?;
    let env = c_strings(setup.env.iter().map(|(name, value)| [name.as_os_str(), value].join("=".as_ref())))?;
    let exec = Exec {
        argv: &argv,
        env: &env,
        streams: [stdin.as_fd(), stdout.as_fd(), direct.as_ref().map_or(stderr_writer.as_fd(), AsFd::as_fd)],
        // Only a backstop: it counts whole seconds, and can fire early.
        cpu_seconds: monitor.limits.cutoff().as_secs() + 2,
    };
    let started = Instant::now();
    let child = match jail.spawn(&exec)? {
        Ok(child) => child,
        Err(errno) => return Ok(Response::NotExecuted(errno)),
    };
    // A pipe's other end must see it close when the program closes it.
    let output = Some(fs::File::from(stdout)).filter(|file| file.metadata().is_ok_and(|meta| meta.is_file()));
    drop(stdin);
    // `stderr_writer` stays open, or its closing would wake the monitor just before the exit does.
    monitor.until_the_end(jail, &child, started, Clipped::new(stderr, copy), output.as_ref())
}

fn run_detached(
    setup: &Setup,
    jail: Option<&mut Jail>,
    streams: Vec<OwnedFd>,
    draft: &Path,
    entry: &Path,
) -> io::Result<()> {
    // It may be a lock, which has to last until the entry is there.
    let _stdin = streams.first().map(OwnedFd::try_clone);
    let monitor = Monitor { limits: setup.limits, socket: None, cancel_fd: None, kind: RunKind::Timed };
    match jail.map(|jail| run(setup, jail, &[], streams, &monitor)) {
        Some(Ok(Response::Ran { ending: Ending::Exited(0), .. })) => fs::rename(draft, entry),
        _ => fs::remove_dir_all(draft).and_then(|()| fs::create_dir(entry)),
    }
}

fn c_strings(words: impl Iterator<Item = OsString>) -> io::Result<Vec<CString>> {
    words.map(|word| Ok(CString::new(word.into_vec())?)).collect()
}
