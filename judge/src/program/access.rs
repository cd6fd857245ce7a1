//! What a contained program may read, and the environment that it sees.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::toolchain::Toolchain;
use crate::base::files;
use crate::run::Policy;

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
const SETTINGS_IN_ETC: &[&str] = &["java", "python", "pypy", "nodejs"];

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
    pub policy: Policy,
}

impl<'a> Access<'a> {
    /// The system's libraries, and nothing of the user's.
    pub(super) fn new(secrets: &'a Secrets) -> Self {
        let mut access = Self { secrets, policy: Policy { write: vec!["/dev/null".into()], ..Policy::default() } };
        let settings = files::entries(Path::new("/etc"))
            .into_iter()
            .filter(|path| SETTINGS_IN_ETC.iter().any(|name| files::stem(path).starts_with(name)));
        for path in SYSTEM.iter().map(PathBuf::from).chain(settings) {
            access.tree(&path);
        }
        access
    }

    /// A file or folder that is known to hold no answers.
    pub(super) fn read(&mut self, path: &Path) {
        self.policy.read.push(path.into());
    }

    /// A toolchain's folder, less any answers under it. The home folder is never opened this way.
    pub(super) fn tree(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if !holds_home(&path) {
            self.all_but_secrets(&path);
        }
    }

    /// The folder that a command works in.
    pub(super) fn working_folder(&mut self, folder: &Path) {
        let Ok(folder) = folder.canonicalize() else { return };
        self.policy.list.push(folder.clone().into());
        if holds_home(&folder) || self.is_secret(&folder) {
            let is_own = |path: &PathBuf| {
                path.is_file() && !path.is_symlink() && !files::is_hidden(path) && !(self.secrets.is_case_file)(path)
            };
            let own: Vec<PathBuf> = files::entries(&folder).into_iter().filter(is_own).collect();
            self.policy.read.extend(own.into_iter().map(Into::into));
        } else {
            self.all_but_secrets(&folder);
        }
    }

    fn is_secret(&self, path: &Path) -> bool {
        self.secrets.places.iter().any(|secret| path.starts_with(secret))
    }

    pub(super) fn is_answer(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.is_secret(&path) && (self.secrets.is_case_file)(&path))
    }

    /// Landlock has no "except", so a folder with a secret in it is opened entry by entry.
    fn all_but_secrets(&mut self, path: &Path) {
        if self.secrets.places.iter().any(|secret| secret == path) || self.is_answer(path) {
            return;
        }
        if !self.secrets.places.iter().any(|secret| secret.starts_with(path)) {
            return self.read(path);
        }
        self.policy.list.push(path.into());
        for entry in files::entries(path).iter().filter(|entry| !entry.is_symlink() && !files::is_hidden(entry)) {
            self.all_but_secrets(entry);
        }
    }
}

/// Whether `folder` is the home folder, lies above it, or is where all of the user's data goes.
fn holds_home(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_else(|| "/".into());
    home.join(".local").starts_with(folder)
}

/// The environment of a submission or its compiler: nothing of the user's, but these toolchains.
pub(super) fn bare_environment<'a>(toolchains: impl IntoIterator<Item = &'a Toolchain>) -> Vec<(OsString, OsString)> {
    let mut env: Vec<(OsString, OsString)> =
        vec![("LANG".into(), "C.UTF-8".into()), ("ONLINE_JUDGE".into(), "1".into())];
    let mut folders = Vec::new();
    for toolchain in toolchains {
        folders.extend(toolchain.tools.values().map(|tool| files::folder_of(tool).to_owned()));
        env.extend(toolchain.env.iter().cloned());
    }
    folders.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
    env.push(("PATH".into(), std::env::join_paths(folders).unwrap_or_default()));
    env
}

/// Sets a variable, in place of any value that it had.
pub(super) fn set(env: &mut Vec<(OsString, OsString)>, name: &str, value: impl Into<OsString>) {
    env.retain(|(other, _)| other != name);
    env.push((name.into(), value.into()));
}
