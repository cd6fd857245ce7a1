//! What the benchmarks share: a folder to work in, the judge, and a stopwatch.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Lab {
    folder: TempDir,
    judge: PathBuf,
}

impl Lab {
    /// With the judge that was built.
    pub(crate) fn new() -> Self {
        assert!(beside_judge("solver").exists(), "run `cargo build --release` first");
        Self::with_judge(beside_judge("judge"))
    }

    pub(crate) fn with_judge(judge: PathBuf) -> Self {
        let lab = Self { folder: tempfile::tempdir().unwrap(), judge };
        // A search is timed up to its counterexample.
        lab.write(".config.toml", "fix = false\n");
        lab
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// A command in the lab's folder, split as a shell would. `judge` is the lab's.
    pub(crate) fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(if words[0] == "judge" { self.judge.clone() } else { words[0].clone().into() });
        command.args(&words[1..]).current_dir(self.path("")).env("GAVEL_CACHE_DIR", self.path(".cache"));
        command.env("GAVEL_CONFIG", self.path(".config.toml"));
        // Cargo sets this for benchmarks, and it would slow the start of every dynamic program.
        command.env_remove("LD_LIBRARY_PATH").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// The seconds that a command takes. It must exit with `code`.
    pub(crate) fn time(&self, line: &str, code: i32) -> f64 {
        let started = Instant::now();
        assert_eq!(self.command(line).status().unwrap().code(), Some(code), "{line}");
        started.elapsed().as_secs_f64()
    }

    /// The seconds that a command of the judge takes, and the first run of its report.
    pub(crate) fn report(&self, line: &str) -> (f64, Value) {
        let started = Instant::now();
        let output = self.command(&format!("{line} --json -")).stdout(Stdio::piped()).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1 | 4)), "{line}: {}", String::from_utf8_lossy(&output.stdout));
        (started.elapsed().as_secs_f64(), serde_json::from_slice::<Value>(&output.stdout).unwrap()["runs"][0].take())
    }
}

pub(crate) fn beside_judge(binary: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_judge")).with_file_name(binary)
}

/// A C++ solution of turret that makes the named mistake, or none.
pub(crate) fn turret(mistake: &str) -> String {
    format!("#define MISTAKE \"{mistake}\"\n{}", include_str!("programs/turret.cpp"))
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Whether the benchmark's arguments, if it has any, name this part.
pub(crate) fn is_wanted(part: &str) -> bool {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    named.is_empty() || named.iter().any(|name| name == part)
}
