//! The solver's binary, built and kept running to answer many cases.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// Builds the solver beside the generator, and returns its path.
pub(crate) fn build() -> io::Result<PathBuf> {
    let arguments = ["build", "--quiet", "--release", "--package", "gavel-solver"];
    if !Command::new(env!("CARGO")).args(arguments).status()?.success() {
        return Err(io::Error::other("the solver does not build"));
    }
    let name = format!("solver{}", env::consts::EXE_SUFFIX);
    Ok(Path::new(env!("CARGO_BIN_EXE_generator")).with_file_name(name))
}

pub(crate) fn mistakes(solver: &Path) -> io::Result<Vec<String>> {
    let listing = Command::new(solver).args(["turret", "--list-mistakes"]).output()?.stdout;
    let listing = String::from_utf8_lossy(&listing);
    Ok(listing.lines().filter_map(|line| Some(line.split_once('\t')?.0.to_owned())).collect())
}

pub(crate) struct Server {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Server {
    pub(crate) fn start(solver: &Path, mistake: Option<&str>) -> io::Result<Server> {
        let mut command = Command::new(solver);
        command.args(["turret", "--serve"]).args(mistake.iter().flat_map(|name| ["--mistake", name]));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Server { child, requests, replies: BufReader::new(replies) })
    }

    pub(crate) fn answer(&mut self, input: &str) -> Vec<u8> {
        self.exchange(input).expect("the solver answers every valid input")
    }

    fn exchange(&mut self, input: &str) -> io::Result<Vec<u8>> {
        self.requests.write_all(format!("{}\n{input}", input.len()).as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let length = header.strip_prefix("ok ").and_then(|length| length.trim().parse().ok());
        let mut answer = vec![0; length.ok_or_else(|| io::Error::other(header))?];
        self.replies.read_exact(&mut answer)?;
        Ok(answer)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
