//! A temporary folder for the user's files, and what a run of the judge left behind.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::Once;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// In place of the user's own configuration. It keeps work in the background from outlasting a test.
pub(crate) const CONFIG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/judge/config.toml");

/// Adds two numbers, in C.
pub(crate) const SUM: &str = r#"#include <stdio.h>
int main(void) { long long a, b; if (scanf("%lld %lld", &a, &b) != 2) return 1; printf("%lld\n", a + b); }
"#;

/// Leaves the test unless these tools are on PATH, and says so. In CI on Linux, a missing one is a failure.
macro_rules! needs {
    ($($tool:literal),+) => {
        if $(!$crate::support::has($tool))||+ {
            return;
        }
    };
}
pub(crate) use needs;

pub(crate) fn has(tool: &str) -> bool {
    let found = which::which(if cfg!(windows) && tool == "python3" { "python" } else { tool }).is_ok();
    if !found {
        assert!(
            std::env::var_os("CI").is_none() || !cfg!(target_os = "linux"),
            "{tool} is missing, and CI skips nothing"
        );
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        // Straight to the stream, which the test harness does not capture.
        std::io::stderr().write_all(format!("skipped {test}: {tool} is not installed\n").as_bytes()).unwrap();
    }
    found
}

/// The `solver` beside `judge`, which the bundled problems use.
pub(crate) fn solver() -> PathBuf {
    static BUILT: Once = Once::new();
    let path = Path::new(JUDGE).with_file_name("solver").with_extension(std::env::consts::EXE_EXTENSION);
    BUILT.call_once(|| {
        // `cargo test --workspace` has built it; a run of this package's tests alone has not.
        if !path.exists() {
            let release = path.parent().unwrap().ends_with("release").then_some("--release");
            assert!(
                Command::new(env!("CARGO")).args(["build", "--workspace"]).args(release).status().unwrap().success()
            );
        }
    });
    path
}

/// A file of the bundled problems, such as `turret/input.spec`.
pub(crate) fn bundled(path: &str) -> String {
    format!("{}/../cases/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Does what Ctrl-C does. On Windows that takes a console, so there it is only ended.
pub(crate) fn interrupt(judge: &mut Child) {
    #[cfg(unix)]
    rustix::process::kill_process(rustix::process::Pid::from_child(judge), rustix::process::Signal::INT).unwrap();
    #[cfg(windows)]
    judge.kill().unwrap();
}

#[cfg(unix)]
pub(crate) use std::os::unix::fs::symlink;

#[cfg(windows)]
pub(crate) fn symlink(_: impl AsRef<Path>, _: impl AsRef<Path>) -> std::io::Result<()> {
    panic!("this test needs symbolic links")
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        solver();
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, contents) in files {
            folder.write(name, contents);
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A file that begins with `#!` is made executable.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &contents).unwrap();
        #[cfg(unix)]
        if contents.as_ref().starts_with(b"#!") {
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        }
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// The judge in this folder, with arguments split as a shell would, as it runs outside CI.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(JUDGE);
        command.args(shlex::split(args).unwrap()).current_dir(self.path("")).stdin(Stdio::null());
        command.env("GAVEL_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        command
            .env("GAVEL_CONFIG", CONFIG)
            .env_remove("CI")
            .env_remove("GITHUB_ACTIONS")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    /// On a system with no containment, it does as it is told, and trusts the test's programs.
    pub(crate) fn judge(&self, args: &str) -> Ran {
        let ran = Ran::of(&mut self.command(args));
        let is_refused = !cfg!(target_os = "linux") && ran.text().contains("If you trust it, pass --no-sandbox");
        if is_refused { Ran::of(self.command(args).arg("--no-sandbox")) } else { ran }
    }

    /// The JSON report of a command that must exit with `code`.
    #[track_caller]
    pub(crate) fn report(&self, args: &str, code: i32) -> Value {
        self.judge(&format!("{args} --json -")).exits(code).json()
    }
}

pub(crate) struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the judge prints only UTF-8");
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.text());
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(self.text().contains(words), "`{words}` is not in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, words: &str) -> Self {
        assert!(!self.text().contains(words), "`{words}` is in:\n{}", self.text());
        self
    }

    /// stdout, then stderr.
    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.text()))
    }
}

/// Compares text with its snapshot, less all that is measured or named at random.
macro_rules! assert_snapshot {
    ($name:expr, $text:expr) => {
        insta::with_settings!({ omit_expression => true, filters => vec![
            (r"[\d.]+ m?s CPU, [\d.]+ m?s wall, [\d.]+ [KM]iB", "[usage]"),
            (r"at most [\d.]+ m?s and [\d.]+ [KM]iB", "at most [usage]"),
            (r" +[\d.]+ m?s +[\d.]+ [KM]iB", "  [usage]"),
            (r"passed +time +memory", "passed  time  memory"),
            (r#""(cpu_ms|wall_ms|memory_kib)": [\d.]+"#, r#""$1": [number]"#),
            (r#" time="[\d.]+""#, ""),
            (r"at most \d+% of it", "at most [share] of it"),
            (r"[._]tmp\w{6}", "[folder]"),
            (r"File not found\.|The system cannot find the file specified\.", "No such file or directory"),
        ] }, { insta::assert_snapshot!($name, $text) })
    };
}
pub(crate) use assert_snapshot;
