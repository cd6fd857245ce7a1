//! Compiling one source file, or finding that it has been compiled before.
//!
//! A build has two keys. The first covers all that is known beforehand: the language's row, the
//! toolchain, the source and its siblings. It names a list of the other files that the compiler
//! read last time, such as system headers. The second adds their stamps, and names the build.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::access::{self, Access};
use super::source::Source;
use super::template::Values;
use super::toolchain::Toolchain;
use super::{Language, Secrets, cache, java};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result, refuse};
use crate::base::units::ByteSize;
use crate::base::{files, text};
use crate::run::{Ending, Launch, Limits, Outcome, Runner};

const COMPILER: Limits =
    Limits { time: Duration::from_secs(30), memory: ByteSize::mib(2048), output: ByteSize::mib(512) };

/// How the linkers of GNU, LLVM and Apple, or the drivers that call them, say that they failed.
const LINKER_FAILED: &[&str] = &["ld returned", "linker command failed", "linking with"];

pub(super) struct Job<'a> {
    pub source: &'a Source,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub sanitize: bool,
    /// `None` leaves the compiler uncontained.
    pub secrets: Option<&'a Secrets>,
}

pub(super) enum Compiled {
    Into(PathBuf),
    Failed(String),
    /// The source was saved again while the compiler read it.
    Outdated,
}

impl Job<'_> {
    pub(super) fn compile(&self) -> Result<Compiled> {
        let key = self.key(self.source);
        let list = cache::path(&format!("{key}.deps"))?;
        if cache::has(&list)
            && let Ok(dependencies) = fs::read_to_string(&list)
            && let entry = self.entry(&key, &dependencies)?
            && cache::has(&entry)
        {
            return Ok(Compiled::Into(entry));
        }

        let (draft, temporary) = (cache::draft()?, files::scratch()?);
        let compiler_input = self.stage(draft.path())?;
        if !self.language.build.is_empty() {
            let outcome = self.run_compiler(&compiler_input, draft.path(), temporary.path())?;
            if !outcome.succeeded() {
                return self.failure(&outcome, &compiler_input).map(Compiled::Failed);
            }
        }
        if self.key(&Source::read(&self.source.path, self.language)?) != key {
            return Ok(Compiled::Outdated);
        }
        // Some linkers use chmod, which a contained one may not.
        for file in files::entries(draft.path()) {
            fs::set_permissions(&file, Permissions::from_mode(0o755)).cannot("finish", &file)?;
        }
        let dependencies = self.dependencies(&temporary.path().join("deps"), draft.path());
        let entry = self.entry(&key, &dependencies)?;
        files::publish_folder(draft.path(), &entry)?;
        files::write(&list, &Blob::from(dependencies.as_str()))?;
        Ok(Compiled::Into(entry))
    }

    fn key(&self, source: &Source) -> String {
        let settings =
            format!("{:?} {} {} {}", self.language, self.toolchain.identity, self.sanitize, self.secrets.is_some());
        let files = [(&source.path, &source.bytes)].into_iter().chain(&source.siblings);
        let parts = files.flat_map(|(path, bytes)| {
            [path.strip_prefix(source.folder()).unwrap_or(path).as_os_str().as_encoded_bytes(), bytes]
        });
        cache::key([settings.as_bytes()].into_iter().chain(parts))
    }

    fn entry(&self, key: &str, dependencies: &str) -> Result<PathBuf> {
        let stamps: String = dependencies.lines().map(|path| cache::stamp(&self.source.folder().join(path))).collect();
        cache::path(&cache::key([key.as_bytes(), stamps.as_bytes()]))
    }

    /// Where the source lies for a build in `out`, if its tools need a renamed or recoded copy.
    pub(super) fn staged(&self, out: &Path) -> Option<(PathBuf, String)> {
        let folder = out.join("source");
        if self.language.named_after_class {
            let text = self.source.text();
            return Some((folder.join(java::names(&text).file).with_extension(&self.language.extensions[0]), text));
        }
        Some((folder.join(self.source.path.file_name()?), self.source.recoded(self.language)?))
    }

    /// The path to give the compiler: short, so that its messages are, and never like a flag.
    fn stage(&self, out: &Path) -> Result<PathBuf> {
        match self.staged(out) {
            Some((copy, text)) => files::write(&copy, &Blob::from(text.as_str())).map(|()| copy),
            None => Ok(Path::new(".").join(self.source.path.file_name().unwrap_or_default())),
        }
    }

    /// Links statically, which makes each run cheaper, unless this system cannot.
    fn run_compiler(&self, input: &Path, out: &Path, temporary: &Path) -> Result<Outcome> {
        let attempt = |extra: &[String]| {
            let values = Values::default().with("source", input).with("dir", self.source.folder()).with("out", out);
            let values =
                values.with("deps", temporary.join("deps")).with_all("flags", self.language.flags.iter().chain(extra));
            Runner::new(self.launch(&values, out, temporary), COMPILER).run(Vec::new(), &Blob::default())
        };
        if self.sanitize {
            return attempt(&self.language.sanitize_flags);
        }
        let outcome = attempt(&self.language.static_flags)?;
        let may_be_static = LINKER_FAILED.iter().chain(&["-static"]).any(|words| outcome.stderr.contains(words));
        if !outcome.succeeded() && may_be_static && !self.language.static_flags.is_empty() {
            attempt(&[])
        } else {
            Ok(outcome)
        }
    }

    fn launch(&self, values: &Values, out: &Path, temporary: &Path) -> Launch {
        let argv = self.toolchain.resolve(values.words(&self.language.build));
        let mut launch = Launch::trusted(argv, Some(self.source.folder().to_owned()));
        launch.env = self.environment(values);
        access::set(&mut launch.env, "TMPDIR", temporary);
        access::set(&mut launch.env, "HOME", temporary);
        launch.policy = self.access().map(|mut access| {
            access.policy.write.extend([out.into(), temporary.into()]);
            access.policy.may_fork = true;
            access.policy
        });
        launch
    }

    pub(super) fn environment(&self, values: &Values) -> Vec<(OsString, OsString)> {
        let mut env = access::bare_environment([self.toolchain]);
        for (name, value) in &self.language.env {
            access::set(&mut env, name, values.word(value));
        }
        env
    }

    /// What both the compiler and the program may read: the toolchain, the source and its siblings.
    pub(super) fn access(&self) -> Option<Access<'_>> {
        let mut access = Access::new(self.secrets?);
        for root in self.toolchain.roots.iter().chain(&self.language.read) {
            access.tree(root);
        }
        for file in self.source.siblings.keys().chain([&self.source.path]) {
            access.read(file);
        }
        access.policy.list.push(self.source.folder().into());
        Some(access)
    }

    fn failure(&self, outcome: &Outcome, input: &Path) -> Result<String> {
        let printed = text::escaped(&outcome.output.slice(0, 16 * 1024).unwrap_or_default());
        let name = self.source.path.file_name().unwrap_or_default().to_string_lossy();
        let words =
            text::head(&(printed + &outcome.stderr).replace(&*input.to_string_lossy(), &text::one_line(&name)), 40);
        if words.contains("No space left on device") {
            refuse!("cannot build {}: the disk is full", files::shown(&self.source.path));
        }
        let mut message = match outcome.ending {
            Ending::Exited(_) if !words.is_empty() => words,
            ending => text::quoting(&format!("the compiler {ending}"), &words),
        };
        if self.secrets.is_some() && message.contains("Permission denied") {
            message += "\nA contained compiler reads only the toolchain, and headers or modules that the source names. \
                        --no-sandbox lifts that.";
        }
        Ok(message)
    }

    /// The files in a Make rule that the first key does not cover, one per line.
    fn dependencies(&self, rule: &Path, out: &Path) -> String {
        let rule = text::lossless(&fs::read(rule).unwrap_or_default()).replace("\\\n", " ").replace("\\ ", "\0");
        let prerequisites = rule.lines().next().and_then(|line| line.split_once(": ")).map_or("", |(_, files)| files);
        let paths = prerequisites.split(' ').filter(|word| !word.is_empty());
        let paths = paths.map(|word| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$"));
        let is_other = |path: &String| {
            let real = self.source.folder().join(path).canonicalize();
            real.is_ok_and(|real| {
                real != self.source.path && !self.source.siblings.contains_key(&real) && !real.starts_with(out)
            })
        };
        paths.filter(is_other).map(|path| path + "\n").collect()
    }
}
