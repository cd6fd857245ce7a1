//! A program that answers many inputs in one process.
//!
//! A request is the input's length in decimal, LF, and the input. A reply is `ok LENGTH` or
//! `error LENGTH`, LF, and that many bytes. A second length on that line announces an artifact,
//! such as a trace of the run, which follows the output. A third number is the most memory, in KiB, that
//! any run so far can have needed. A fourth of 1 says that this is the process's last reply.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;

use super::os::{self, Connection, lend};
use super::{Launch, Limits, RunKind, Runner};
use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, ResultExt};
use crate::base::units::ByteSize;

/// A server is limited per request; its life as a whole is not.
const LIFETIME: Duration = Duration::from_secs(30 * 86400);

/// Longer replies are kept out of the judge's memory.
const LONGEST_IN_MEMORY: u64 = 256 * 1024;

pub(crate) enum Reply {
    Answer(Blob),
    /// The program failed on this input, and goes on serving.
    Failure,
    /// It took too long, and was ended.
    TimedOut,
    /// It died or broke the protocol.
    Died,
}

/// Starts its program at the first request, and again after it has been lost.
pub(crate) struct Server {
    runner: Runner,
    connection: Option<BufReader<Connection>>,
    timeout: Duration,
    /// What came with the latest reply.
    pub artifact: Vec<u8>,
    peak_memory: ByteSize,
}

impl Server {
    pub(crate) fn new(launch: Launch, limits: Limits, cancel: &CancelToken) -> Self {
        let mut runner = Runner::new(launch, Limits { time: LIFETIME, ..limits }, cancel);
        runner.kind = RunKind::Serving;
        Self {
            runner,
            connection: None,
            timeout: Duration::ZERO,
            artifact: Vec::new(),
            peak_memory: ByteSize::default(),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.connection.is_some()
    }

    /// Whether a run since it was started may have broken the memory limit, had it had a process of its own.
    pub(crate) fn is_near_memory_limit(&self) -> bool {
        self.is_running() && self.peak_memory.bytes() > self.runner.limits().memory.bytes() / 8 * 7
    }

    /// Ends the program, which is running.
    pub(crate) fn end(&mut self) -> Result<()> {
        self.connection = None;
        self.runner.stop()?;
        self.runner.finish().map(drop)
    }

    /// Asks for the answer to `input`, and waits at most `timeout` for it.
    pub(crate) fn ask(&mut self, input: &Blob, timeout: Duration) -> Result<Reply> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.connect()?,
        };
        if self.timeout != timeout {
            connection.get_mut().set_timeout(timeout).context("set a time-out")?;
            self.timeout = timeout;
        }
        self.artifact.clear();
        match exchange(&mut connection, input, self.runner.limits().output.bytes(), &mut self.artifact) {
            Ok((reply, peak_memory, is_last)) => {
                // With no fork, each run is in the server's own process.
                #[cfg(windows)]
                let peak_memory = if is_last { peak_memory } else { peak_memory.max(self.runner.peak_memory()) };
                (self.connection, self.peak_memory) = (Some(connection), peak_memory);
                if is_last {
                    self.end()?;
                }
                self.runner.check_cancelled().map(|()| reply)
            }
            Err(error) => {
                self.end()?;
                let timed_out = matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
                Ok(if timed_out { Reply::TimedOut } else { Reply::Died })
            }
        }
    }

    fn connect(&mut self) -> Result<BufReader<Connection>> {
        let (ours, stdin, stdout) = Connection::new().context("connect to a program")?;
        self.runner.start(Vec::new(), lend(&stdin), lend(&stdout))?;
        self.timeout = Duration::ZERO;
        Ok(BufReader::new(ours))
    }
}

fn exchange(
    connection: &mut BufReader<Connection>,
    input: &Blob,
    longest: u64,
    artifact: &mut Vec<u8>,
) -> io::Result<(Reply, ByteSize, bool)> {
    let mut request = io::BufWriter::new(connection.get_mut());
    writeln!(request, "{}", input.len())?;
    input.write_to(&mut request)?;
    request.flush()?;
    drop(request);

    let mut header = String::new();
    connection.by_ref().take(64).read_line(&mut header)?;
    let (status, numbers) = header.trim_end().split_once(' ').ok_or(io::ErrorKind::InvalidData)?;
    let mut numbers = numbers.split(' ');
    let mut at_most = |most| {
        let number = numbers.next().map_or(Some(0), |text| text.parse().ok());
        number.filter(|number| *number <= most).ok_or(io::ErrorKind::InvalidData)
    };
    let (length, artifact_length) = (at_most(longest)?, at_most(LONGEST_IN_MEMORY)?);
    let (peak_memory, is_last) = (ByteSize::new(at_most(u64::MAX >> 10)? << 10), at_most(1)? == 1);
    let body = if length <= LONGEST_IN_MEMORY {
        let mut bytes = vec![0; length as usize];
        connection.read_exact(&mut bytes)?;
        Blob::from(bytes)
    } else {
        let mut file = os::memory_file()?;
        io::copy(&mut connection.by_ref().take(length), &mut file)?;
        Blob::of_file(file)?
    };
    artifact.resize(artifact_length as usize, 0);
    connection.read_exact(artifact)?;
    match status {
        "ok" if body.len() == length => Ok((Reply::Answer(os::printed(body)?), peak_memory, is_last)),
        "error" => Ok((Reply::Failure, peak_memory, is_last)),
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}
