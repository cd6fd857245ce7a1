//! What a contained program may read, and the environment that it sees.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::toolchain::{self, Toolchain};
use super::{Neighbours, Profile};
use crate::base::files;
use crate::platform::Real;
use crate::sandbox::Policy;

#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/usr", "/lib", "/lib32", "/lib64", "/bin", "/sbin", "/nix/store",
    "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime", "/etc/alternatives",
    "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies",
    "/dev/zero", "/dev/random", "/dev/urandom",
    // Runtimes and sanitizers read their own maps here. Landlock guards other processes' secrets.
    "/proc", "/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
];

/// Debian moves these toolchains' settings out to `/etc/NAME*`.
const SETTINGS_IN_ETC: &[&str] = &["java", "python", "pypy", "nodejs", "mono"];

/// Where answers lie. No submission may read them, even under a folder that it needs.
#[derive(Clone, Debug)]
pub(crate) struct Secrets {
    /// Absolute paths: the folders of cases, and any answers that lie outside them.
    pub places: Vec<PathBuf>,
    /// For a program that works in such a folder itself: whether a file there is part of a case.
    pub is_case_file: fn(&Path) -> bool,
}

/// Builds a [`Policy`].
pub(super) struct Access<'a> {
    secrets: &'a Secrets,
    neighbours: &'a Neighbours,
    pub policy: Policy,
}

impl<'a> Access<'a> {
    /// The system's libraries, and nothing of the user's.
    pub(super) fn new(secrets: &'a Secrets, neighbours: &'a Neighbours) -> Self {
        let policy = Policy { write: vec!["/dev/null".into()], ..Policy::default() };
        let mut access = Self { secrets, neighbours, policy };
        let settings = files::entries(Path::new("/etc"))
            .into_iter()
            .filter(|path| SETTINGS_IN_ETC.iter().any(|name| files::stem(path).starts_with(name)));
        for path in SYSTEM.iter().map(PathBuf::from).chain(settings) {
            access.tree(&path);
        }
        access
    }

    /// One file, unless it is part of a case.
    pub(super) fn file(&mut self, path: &Path) {
        if !self.is_answer(path) {
            self.policy.read.push(path.into());
        }
    }

    /// A toolchain's folder, less any answers and neighbours under it. The home folder is never opened this way.
    pub(super) fn tree(&mut self, path: &Path) {
        match path.real() {
            Ok(path) if holds_home(&path) => {}
            Ok(path) if self.is_secret(&path) => self.all_but_cases(&path),
            Ok(path) => self.all_but_secrets(&path),
            Err(_) => {}
        }
    }

    /// The folder that a command works in.
    pub(super) fn working_folder(&mut self, folder: &Path) {
        let Ok(folder) = folder.real() else { return };
        if holds_home(&folder) || self.is_secret(&folder) {
            self.split(&folder).iter().filter(|entry| entry.is_file()).for_each(|file| self.file(file));
        } else {
            self.all_but_secrets(&folder);
        }
    }

    fn is_secret(&self, path: &Path) -> bool {
        self.secrets.places.iter().any(|secret| path.starts_with(secret))
    }

    fn holds_secret(&self, folder: &Path) -> bool {
        self.secrets.places.iter().any(|secret| secret.starts_with(folder)) || self.neighbours.may_lie_in(folder)
    }

    /// Code can be named like a case, as `a.out` and `libgmp.a` are.
    fn is_answer(&self, path: &Path) -> bool {
        let is_answer = |real: PathBuf| {
            self.secrets.places.contains(&real) || (self.is_secret(&real) && (self.secrets.is_case_file)(&real))
        };
        path.real().is_ok_and(is_answer) && !toolchain::is_code(path)
    }

    /// Landlock has no "except", so a folder with a secret in it is opened entry by entry.
    fn all_but_secrets(&mut self, path: &Path) {
        if self.is_secret(path) {
            return;
        }
        if !self.holds_secret(path) {
            return self.policy.read.push(path.into());
        }
        self.split(path).iter().for_each(|entry| self.all_but_secrets(entry));
    }

    /// The same for a place that lies among the cases, such as a virtual environment.
    fn all_but_cases(&mut self, path: &Path) {
        let is_case = |entry: DirEntry| (self.secrets.is_case_file)(entry.path()) && !toolchain::is_code(entry.path());
        let holds_case =
            WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_file()).any(is_case);
        if !holds_case && !self.holds_secret(path) {
            self.policy.read.push(path.into());
        } else if path.is_dir() {
            self.split(path).iter().for_each(|entry| self.all_but_cases(entry));
        }
    }

    /// Lets a folder be listed, and gives what is in it, less links, hidden things and what is a neighbour's.
    fn split(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.policy.list.push(folder.into());
        let is_others = |entry: &Path| self.neighbours.may_lie_in(folder) && self.neighbours.own(entry);
        let is_open = |entry: &PathBuf| !entry.is_symlink() && !files::is_hidden(entry) && !is_others(entry);
        files::entries(folder).into_iter().filter(is_open).collect()
    }
}

/// Whether `folder` is the home folder, lies above it, or is where all of the user's data goes.
fn holds_home(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| home.real().ok()).unwrap_or_else(|| "/".into());
    home.join(".local").starts_with(folder)
}

/// The environment of a submission or its compiler: nothing of the user's but the way to the tools.
pub(super) fn bare_environment<'a>(
    toolchains: impl IntoIterator<Item = &'a Toolchain> + Clone,
    profile: Profile,
) -> Vec<(OsString, OsString)> {
    let own = [("LANG".into(), "C.UTF-8".into()), (profile.define().into(), "1".into())];
    let of_tools = toolchains.clone().into_iter().flat_map(|toolchain| toolchain.env.iter().cloned());
    own.into_iter().chain(of_tools).chain([("PATH".into(), search_path(toolchains))]).collect()
}

/// The user's PATH, after the folders of the real tools.
pub(super) fn search_path<'a>(toolchains: impl IntoIterator<Item = &'a Toolchain>) -> OsString {
    let tools = toolchains.into_iter().flat_map(|toolchain| toolchain.tools.values());
    let (users, usual) = (std::env::var_os("PATH"), ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
    let others = users.iter().flat_map(std::env::split_paths).chain(usual).filter(|folder| folder.is_absolute());
    std::env::join_paths(tools.map(|tool| files::folder_of(tool).to_owned()).chain(others)).unwrap_or_default()
}

/// Sets a variable, in place of any value that it had.
pub(super) fn set(env: &mut Vec<(OsString, OsString)>, name: &str, value: impl Into<OsString>) {
    env.retain(|(other, _)| !is_same_variable(other, name.as_ref()));
    env.push((name.into(), value.into()));
}

pub(super) fn is_same_variable(one: &OsStr, other: &OsStr) -> bool {
    if cfg!(windows) { one.eq_ignore_ascii_case(other) } else { one == other }
}
