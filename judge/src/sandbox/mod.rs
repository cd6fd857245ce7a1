//! The only place that starts a process: limits, containment and measurement.
//!
//! A [`Runner`] runs one program again and again. `os` gives it a `Starter` for that, and the pipes to talk through.

mod clipped;
mod host;
mod interaction;
mod limits;
mod live;
mod runner;
mod server;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::host::Containment;
pub(crate) use self::interaction::{Interaction, interact};
pub(crate) use self::live::Console;
pub(crate) use self::os::{detach, own_cores, printed, stack_shortfall};
pub(crate) use self::runner::Runner;
pub(crate) use self::server::{Reply, Server};
#[cfg(unix)]
use self::unix as os;
#[cfg(windows)]
use self::windows as os;
use crate::base::blob::Blob;
use crate::base::units::ByteSize;

/// A run with more threads and processes than this, at one time, is stopped.
pub(crate) const MOST_TASKS: u64 = 512;

/// How to start a program.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// What messages call the program.
    pub name: String,
    /// The first word is the executable's path.
    pub argv: Vec<OsString>,
    /// The words that go before those of a script, where the system reads no `#!` line.
    #[cfg_attr(unix, allow(dead_code))]
    pub interpreter: Vec<OsString>,
    /// The whole environment.
    pub env: Vec<(OsString, OsString)>,
    /// The working directory; a new, empty one when `None`.
    pub folder: Option<PathBuf>,
    /// Temporary folders that it fills, which must not outlive a judge that is killed meanwhile.
    pub works_in: Vec<PathBuf>,
    /// `None` runs the program with the user's own rights.
    pub policy: Option<Policy>,
    /// Whether the stack may grow to the memory limit. On Windows, the executable alone decides that.
    pub deep_stack: bool,
    pub files: FileIo,
    /// Keeps it to this one of the cores that the judge may use, counted from 0, where the system tells which.
    pub core: Option<usize>,
    /// In an interaction, a named pipe in its empty folder takes the place of stdout. It opens and closes that itself.
    pub named_pipe: Option<&'static str>,
}

impl Launch {
    /// A program that gets the user's rights and environment.
    pub(crate) fn trusted(argv: Vec<OsString>, folder: Option<PathBuf>) -> Self {
        let name = argv.first().map(|word| word.display().to_string()).unwrap_or_default();
        let env = std::env::vars_os().collect();
        Self {
            name,
            argv,
            interpreter: Vec::new(),
            env,
            folder,
            works_in: Vec::new(),
            policy: None,
            deep_stack: false,
            files: FileIo::default(),
            core: None,
            named_pipe: None,
        }
    }
}

/// What a contained program may do. A folder stands for all that is under it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub read: Vec<OsString>,
    /// Folders whose names, but not contents, may be read.
    pub list: Vec<OsString>,
    pub write: Vec<OsString>,
    pub may_fork: bool,
    /// Such files would not count as the run's memory. A warm runner needs them for its streams.
    pub may_make_memory_files: bool,
}

/// Names in the working directory that take the place of stdin and stdout.
#[derive(Clone, Debug, Default)]
pub struct FileIo {
    pub input: Option<String>,
    pub output: Option<String>,
    /// Whether stdout counts when the output file stays empty.
    pub or_stdout: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, of all threads and children.
    pub time: Duration,
    /// Resident memory.
    pub memory: ByteSize,
    pub output: ByteSize,
}

impl Limits {
    pub(crate) const DEFAULT: Self =
        Self { time: Duration::from_secs(2), memory: ByteSize::mib(256), output: ByteSize::mib(64) };

    /// For checkers, validators, generators and the like: only there to end a runaway.
    pub(crate) const HELPER: Self =
        Self { time: Duration::from_secs(10), memory: ByteSize::mib(2048), output: ByteSize::mib(256) };

    /// How long a program may take by the clock, not counting its waits for a free core.
    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    /// A program runs on for a fifth past its limit, so that a near miss can be told from a hang.
    fn cutoff(&self) -> Duration {
        self.time.mul_f64(1.2)
    }

    /// Whether chance could have put this much CPU time on the other side of the limit.
    pub(crate) fn is_borderline(&self, cpu: Duration) -> bool {
        (self.time.mul_f64(0.8)..self.cutoff()).contains(&cpu)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: ByteSize,
}

/// Why a run ended. A broken limit outranks the signal or exit code that came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By this signal, or on Windows by the exception of this code.
    Signalled(i32),
    OutOfTime,
    Idle,
    OutOfMemory,
    TooMuchOutput,
    TooManyTasks,
    /// The judge no longer wanted the result.
    Cancelled,
}

impl Ending {
    pub(crate) fn is(self, fault: crate::platform::Fault) -> bool {
        matches!(self, Self::Signalled(signal) if crate::platform::Fault::of(signal) == fault)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RunKind {
    Timed,
    /// It waits for a person, and so has no wall limit. It writes its stderr itself.
    Live,
    /// It answers many inputs, and nothing is measured.
    Serving,
}

/// What came of starting a program.
#[derive(Serialize, Deserialize)]
pub(crate) enum Response {
    Ran {
        ending: Ending,
        usage: Usage,
        stderr: Vec<u8>,
    },
    /// The system would not execute it, and gave this error code.
    NotExecuted(i32),
    /// The judge's side failed.
    Broken(String),
}

/// A finished run.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    pub output: Blob,
    /// The beginning and the end of stderr, escaped.
    pub stderr: String,
    /// All of stderr up to the output limit, if the runner was asked to keep it.
    pub whole_stderr: Blob,
    /// Whether it is known to have taken anything from stdin.
    pub has_read: bool,
}

/// How a program ended that should have succeeded.
#[derive(Clone, Debug)]
pub struct Failure {
    pub ending: Ending,
    /// The last lines of stderr.
    pub stderr: String,
}

impl Outcome {
    pub(crate) fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    pub(crate) fn failure(&self) -> Failure {
        Failure { ending: self.ending, stderr: crate::base::text::tail(&self.stderr, 12) }
    }
}
