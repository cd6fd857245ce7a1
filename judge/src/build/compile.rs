//! Compiling one source file, or finding that it has been compiled before.
//!
//! A build has two keys. The first covers all that is known beforehand: the language's row, the
//! toolchain, the source and its siblings. It names a list of the other files that the compiler
//! read last time, such as system headers. The second adds their stamps, and names the build.
//! A build that reads other things too, such as libraries, is made afresh each time.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::access::{self, Access};
use super::compiler::{Compiler, STANDARD};
use super::dependencies::Dependencies;
use super::precompile::Precompiled;
use super::source::SourceFile;
use super::stage::Stage;
use super::template::Placeholders;
use super::toolchain::Toolchain;
use super::{Builder, Language, Profile, Secrets, advice, cache, image};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::units::ByteSize;
use crate::base::{files, text};
use crate::sandbox::{Ending, Launch, Limits, Outcome};

pub(super) const COMPILER: Limits =
    Limits { time: Duration::from_secs(30), memory: ByteSize::mib(2048), output: ByteSize::mib(512) };

/// How many bytes of a compiler's messages are read where all are wanted.
const MOST_MESSAGES: usize = 16 << 20;

/// How the linkers of GNU, LLVM and Apple, or the drivers that call them, say that they failed.
pub(super) const LINKER_FAILED: &[&str] = &["ld returned", "linker command failed", "linking with"];

pub(super) struct CompileJob<'a> {
    pub builder: &'a Builder,
    pub source: &'a SourceFile,
    pub language: &'a Language,
    pub toolchain: &'a Arc<Toolchain>,
    pub profile: Profile,
    /// `None` leaves the compiler uncontained.
    pub secrets: Option<&'a Secrets>,
    /// Where the build goes, if not into the cache.
    pub scratch: Option<&'a Path>,
}

pub(super) enum Compiled {
    Into(PathBuf),
    Failed(String),
    /// The source or a header was saved again while the compiler read it.
    Outdated,
}

impl CompileJob<'_> {
    pub(super) fn compile(&self) -> Result<Compiled> {
        let key = self.key(self.source);
        let list = self.place(&format!("{key}.deps"))?;
        let is_watched = self.is_watched()?;
        if is_watched
            && cache::has(&list)
            && let Ok(paths) = fs::read_to_string(&list)
            && let dependencies = Dependencies::listed(self.source, paths)
            && !dependencies.has_a_neighbours()
            && let entry = self.entry(&key, &dependencies)?
            && cache::has(&entry)
        {
            return Ok(Compiled::Into(entry));
        }

        let (draft, temporary, start) = (self.builder.cache.draft()?, files::scratch()?, SystemTime::now());
        let (out, temporary) = (draft.path(), &files::absolute(temporary.path())?);
        let input = self.stage(out)?;
        let stands_alone = self.source.is_in_memory && self.source.siblings.is_empty();
        let precompiled = Precompiled::of(self, input.is_absolute() && !stands_alone).filter(|_| is_watched);
        let precompiled_from = precompiled.as_ref().and_then(Precompiled::dependencies);
        if !self.language.build.is_empty() {
            let mut compiler = Compiler::new(self, &input, out, temporary)?;
            let outcome = compiler.run(precompiled.as_ref().filter(|_| precompiled_from.is_some()))?;
            if !outcome.succeeded() {
                return self.failure(&outcome, &input, out).map(Compiled::Failed);
            }
            if let Some(precompiled) = precompiled.as_ref().filter(|_| precompiled_from.is_none())
                && !out.join(STANDARD).exists()
            {
                // Without it, later builds are only slower.
                let _ = precompiled.start(compiler.values(&[]));
            }
        }
        let rule = fs::read(temporary.join("deps")).unwrap_or_default();
        let own_folders = [out, temporary, &self.builder.cache.precompiled()?];
        let mut dependencies = Dependencies::of_rule(self.source, &rule, &own_folders);
        dependencies.list.extend(precompiled_from.map(|more| more.list));
        let is_watched = is_watched && dependencies.add_those_looked_for(self.language);
        let entry = if is_watched { self.entry(&key, &dependencies)? } else { self.entry_of_contents(out)? };
        if dependencies.changed_since(start) || self.key(&self.source.reread(self.language)?) != key {
            return Ok(Compiled::Outdated);
        }
        // Some linkers use chmod, which a contained one may not.
        for file in files::entries(out).iter().filter(|file| !file.is_symlink()) {
            crate::platform::set_executable(file, true)
                .and_then(|()| image::deepen_stack(file))
                .cannot("finish", file)?;
        }
        files::publish_folder(out, &entry)?;
        if is_watched {
            files::write(&list, &Blob::from(dependencies.list.as_str()))?;
        }
        Ok(Compiled::Into(entry))
    }

    fn is_watched(&self) -> Result<bool> {
        Ok(self.source.parts.is_empty()
            && !self.language.reads_unwatched_files(self.source.folder(), self.builder.cache.root()?))
    }

    /// The file that lists what else the compiler has read, if nothing but that can change the build.
    pub(super) fn list_of_dependencies(&self) -> Option<PathBuf> {
        self.place(&format!("{}.deps", self.key(self.source))).ok().filter(|_| self.is_watched().unwrap_or(false))
    }

    fn key(&self, source: &SourceFile) -> String {
        let settings = format!(
            "{:?} {:?} {} {:?}",
            self.language,
            super::object::SOURCES,
            self.toolchain.identity,
            (self.profile, self.secrets.is_some(), source.is_in_memory || source.needs_copy)
        );
        source.key(&settings)
    }

    fn place(&self, name: &str) -> Result<PathBuf> {
        self.scratch.map_or_else(|| self.builder.cache.path(name), |scratch| Ok(scratch.join(name)))
    }

    fn entry(&self, key: &str, dependencies: &Dependencies<'_>) -> Result<PathBuf> {
        self.place(&cache::key([key.as_bytes(), dependencies.stamps(self.language).as_bytes()]))
    }

    /// For a build that is never reused. Its name keeps the cache from growing while nothing changes.
    fn entry_of_contents(&self, out: &Path) -> Result<PathBuf> {
        let mut parts = Vec::new();
        for file in
            WalkDir::new(out).sort_by_file_name().into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            let name = file.path().strip_prefix(out).unwrap_or(file.path());
            parts.extend([name.as_os_str().as_encoded_bytes().to_vec(), files::read(file.path(), COMPILER.output)?]);
        }
        self.place(&cache::key(parts.iter().map(Vec::as_slice)))
    }

    /// The path to give the compiler: short, so that its messages are, and never like a flag.
    fn stage(&self, out: &Path) -> Result<PathBuf> {
        let Some(stage) = Stage::of(self.source, self.language) else {
            return Ok(Path::new(".").join(self.source.path.file_name().unwrap_or_default()));
        };
        let copy = stage.source(out);
        stage.write(out).map(|()| crate::platform::in_ascii(&copy))
    }

    /// How to start one of the row's commands, which may write in `out` and `temporary`.
    pub(super) fn launch(&self, command: &[String], values: &Placeholders, out: &Path, temporary: &Path) -> Launch {
        let argv = self.toolchain.resolve(values.words(command));
        let mut launch = Launch::trusted(argv, Some(self.source.folder().to_owned()));
        launch.env = self.environment(values);
        launch.works_in = vec![out.into(), temporary.into()];
        access::set(&mut launch.env, if cfg!(windows) { "TMP" } else { "TMPDIR" }, temporary);
        access::set(&mut launch.env, "HOME", temporary);
        launch.policy = self.access().map(|mut access| {
            access.policy.write.extend([out.into(), temporary.into()]);
            access.policy.list.push(self.source.folder().into());
            access.policy.may_fork = true;
            access.policy
        });
        launch
    }

    pub(super) fn environment(&self, values: &Placeholders) -> Vec<(OsString, OsString)> {
        let mut env = access::bare_environment([&**self.toolchain], self.profile);
        if !self.builder.contains() {
            let users: Vec<_> = std::env::vars_os()
                .filter(|(name, _)| env.iter().all(|(own, _)| !access::is_same_variable(own, name)) && name != "LC_ALL")
                .collect();
            env.extend(users);
        }
        for (name, value) in &self.language.env {
            access::set(&mut env, name, values.word(value));
        }
        for define in self.language.defines.iter().filter(|_| self.language.define_flags.is_empty()) {
            access::set(&mut env, &define.name, define.value());
        }
        env
    }

    /// What both the compiler and the program may read: the toolchain, the source and its siblings.
    pub(super) fn access(&self) -> Option<Access<'_>> {
        let mut access = Access::new(self.secrets?, &self.source.neighbours);
        for root in self.toolchain.roots.iter().chain(&self.language.read) {
            access.tree(root);
        }
        self.source.files().for_each(|(file, _)| access.file(file));
        Some(access)
    }

    /// An interpreter finds a module by listing its folder.
    pub(super) fn folder_to_list(&self) -> Option<&Path> {
        let own = self.source.files().take(if self.language.runs_its_source() { usize::MAX } else { 1 });
        files::common_folder(own.map(|(path, _)| path))
    }

    fn failure(&self, outcome: &Outcome, input: &Path, out: &Path) -> Result<String> {
        let printed = text::escaped(&outcome.output.slice(0, 16 * 1024).unwrap_or_default());
        let name = text::one_line(&files::shown(&self.source.path));
        if self.scratch.is_some() {
            let whole = outcome.whole_stderr.slice(0, MOST_MESSAGES).unwrap_or_default();
            return Ok((printed + &String::from_utf8_lossy(&whole)).replace(&*input.to_string_lossy(), &name));
        }
        let words = (printed + &outcome.stderr).replace(&*input.to_string_lossy(), &name);
        let words = text::head(&words.replace(&*Stage::folder(out).join("").to_string_lossy(), ""), 40);
        if words.contains("No space left on device") {
            refuse!("cannot build {}: the disk is full", files::shown(&self.source.path));
        }
        if self.profile.is_sanitized()
            && words.lines().any(|line| line.contains("cannot find") && line.contains("asan"))
        {
            refuse!("--sanitize and --debug need the sanitizers' libraries; install libasan and libubsan");
        }
        let message = match outcome.ending {
            Ending::Exited(_) if !words.is_empty() => words,
            ending => text::quoting(&format!("the compiler {ending}"), &words),
        };
        let advice = advice::on_failure(&message, self.source, self.secrets.is_some());
        Ok([vec![message], advice].concat().join("\n"))
    }
}
