//! A contestant's folder with one case of A + B, and the user who runs the judge in it.

use std::fs;
use std::io::Write;
use std::ops::Deref;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};
use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{Folder, JUDGE, Ran};

const NOBODY: u32 = 65534;

const HEADERS: &str = "errno.h fcntl.h netinet/in.h pthread.h signal.h stdio.h stdlib.h string.h sys/mman.h \
    sys/prctl.h sys/resource.h sys/socket.h sys/stat.h sys/un.h sys/wait.h time.h unistd.h";

/// A C program that does `body` and then prints the right answer.
pub(super) fn c(body: &str) -> String {
    c_with("", body)
}

pub(super) fn c_with(definitions: &str, body: &str) -> String {
    format!("{}int main(void) {{\n{body}\nputs(\"3\");\n}}\n", prelude(definitions))
}

fn prelude(definitions: &str) -> String {
    let includes: String = HEADERS.split(' ').map(|header| format!("#include <{header}>\n")).collect();
    format!("#define _GNU_SOURCE\n{includes}{definitions}\n")
}

/// C statements that [`User::start_until_ready`] waits for, and that then wait to be killed.
pub(super) const READY: &str = r#"prctl(PR_SET_NAME, "ready"); sleep(100);"#;

/// Leaves the test, and says so, on a kernel that cannot contain a submission.
macro_rules! needs_containment {
    () => {
        if !$crate::running::user::can_contain() {
            return;
        }
    };
}
pub(super) use needs_containment;

pub(super) fn can_contain() -> bool {
    static CONTAINS: LazyLock<bool> = LazyLock::new(|| {
        let doctor = Ran::of(Folder::new().command("doctor").env("PATH", "")).exits(0).stdout;
        ["Landlock    in force", "seccomp     in force"].iter().all(|layer| doctor.contains(layer))
    });
    if !*CONTAINS {
        assert!(std::env::var_os("CI").is_none(), "this kernel lacks Landlock or seccomp, and CI skips nothing");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "skipped {test}: this kernel lacks Landlock or seccomp");
    }
    *CONTAINS
}

/// Runs a test as the current user and, if that is root, again as an ordinary one.
pub(super) fn as_each_user(test: impl Fn(&User)) {
    test(&User::new());
    if rustix::process::geteuid().is_root() {
        println!("as an ordinary user:");
        let user = User { id: Some(NOBODY), ..User::new() };
        // The build folder may lie where that user cannot go.
        assert!(Command::new("cp").arg(JUDGE).arg(user.path(".judge-copy")).status().unwrap().success());
        test(&user);
    }
}

pub(super) struct User {
    folder: Folder,
    id: Option<u32>,
}

impl Deref for User {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}

impl User {
    pub(super) fn new() -> Self {
        let folder = Folder::with(&[("1.in", "1 2\n"), ("1.ans", "3\n")]);
        fs::create_dir(folder.path(".temporary")).unwrap();
        Self { folder, id: None }
    }

    /// The judge, with a cache and temporary files of its own.
    pub(super) fn command(&self, args: &str) -> Command {
        let mut command = self.id.map_or_else(|| self.folder.command(args), |user| self.command_as(user, args));
        command.env("GAVEL_CACHE_DIR", self.path(".cache")).env("TMPDIR", self.path(".temporary"));
        command
    }

    fn command_as(&self, user: u32, args: &str) -> Command {
        for entry in WalkDir::new(self.path("")) {
            std::os::unix::fs::lchown(entry.unwrap().path(), Some(user), Some(user)).unwrap();
        }
        let mut command = Command::new(self.path(".judge-copy"));
        command.args(shlex::split(args).unwrap()).current_dir(self.path("")).stdin(Stdio::null());
        self.as_its_user(&mut command).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command
    }

    pub(super) fn as_its_user<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        match self.id {
            Some(user) => command.uid(user).gid(user),
            None => command,
        }
    }

    pub(super) fn judge(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// Judges one submission, which must get this verdict.
    #[track_caller]
    pub(super) fn gets(&self, verdict: &str, args: &str) -> Ran {
        self.judge(&format!("test {args} --json -")).has_verdict(verdict)
    }

    /// [`Self::gets`] for a C program.
    #[track_caller]
    pub(super) fn c_gets(&self, verdict: &str, source: &str, flags: &str) -> Ran {
        self.write("main.c", source);
        self.gets(verdict, &format!("main.c {flags}"))
    }

    /// Compiles C without the judge.
    pub(super) fn compile(&self, source: &str, name: &str, flags: &[&str]) -> PathBuf {
        let (input, output) = (format!(".{}.c", name.replace('/', "-")), self.path(name));
        self.write(&input, source);
        Ran::of(Command::new("gcc").args(flags).arg(self.path(&input)).arg("-o").arg(&output)).exits(0);
        output
    }

    /// The judge, with C code loaded into it that changes or observes its circumstances.
    pub(super) fn command_with_preloaded(&self, code: &str, args: &str) -> Command {
        let library = self.compile(&prelude(code), ".preloaded.so", &["-shared", "-fPIC"]);
        let mut command = self.command(args);
        command.env("LD_PRELOAD", library);
        command
    }

    /// Starts the judge in a process group of its own, and waits until some program is [`READY`].
    pub(super) fn start_until_ready(&self, args: &str) -> Child {
        let mut command = self.command(args);
        let mut judge = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let start = Instant::now();
        while !self.processes().iter().any(|name| name == "ready") {
            if judge.try_wait().unwrap().is_some() || start.elapsed() > Duration::from_secs(90) {
                panic!("nothing got ready:\n{}", stop(judge, Signal::KILL).text());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        judge
    }

    /// The names of the processes that work in this folder, or in its temporary ones.
    fn processes(&self) -> Vec<String> {
        let here = gavel_judge::session::Real::real(&*self.path("")).unwrap();
        let is_here = |process: &PathBuf| process.join("cwd").read_link().is_ok_and(|cwd| cwd.starts_with(&here));
        let everyone = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let names = everyone.filter(is_here).filter_map(|process| fs::read_to_string(process.join("comm")).ok());
        names.map(|name| name.trim_end().to_owned()).collect()
    }

    #[track_caller]
    pub(super) fn assert_nothing_is_left(&self) {
        assert_eq!(self.processes(), [""; 0], "still running");
        assert_eq!(names_in(&self.path(".temporary")), [""; 0], "temporary folders");
        assert!(!self.cache_entries().iter().any(|name| name.starts_with('.')), "an unfinished build");
    }

    pub(super) fn cache_entries(&self) -> Vec<String> {
        names_in(&self.path(".cache/v1"))
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

/// Signals a judge's group, as a terminal does, and waits for all that shares its stderr.
pub(super) fn stop(mut judge: Child, signal: Signal) -> Ran {
    if judge.try_wait().unwrap().is_none() {
        rustix::process::kill_process_group(Pid::from_child(&judge), signal).unwrap();
    }
    judge.wait_with_output().unwrap().into()
}

/// Reading the JSON report on one submission.
pub(super) trait Judged {
    fn has_verdict(self, verdict: &str) -> Self;
    /// Of its first case.
    fn field(&self, name: &str) -> Value;
    fn number(&self, name: &str) -> f64;
}

impl Judged for Ran {
    #[track_caller]
    fn has_verdict(self, verdict: &str) -> Self {
        assert_eq!(self.json()["runs"][0]["verdict"], verdict, "{}", self.text());
        self.exits(i32::from(verdict != "AC"))
    }

    fn field(&self, name: &str) -> Value {
        self.json()["runs"][0]["cases"][0][name].clone()
    }

    fn number(&self, name: &str) -> f64 {
        self.field(name).as_f64().unwrap()
    }
}
