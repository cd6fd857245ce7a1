//! Work that is the same for many builds, done once and in the background: a precompiled header for
//! C++, or an archive of the compiler's own classes for a compiler that runs on the JVM.
//!
//! An entry is a folder of the cache. One that is empty marks a failure, so that it is not tried on every build.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::cache;
use super::compile::{COMPILER, CompileJob};
use super::dependencies::Dependencies;
use super::language::Precompile;
use super::preamble::Preamble;
use super::source::SourceFile;
use super::template::Placeholders;
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::files;
use crate::base::units::ByteSize;
use crate::sandbox::{self, Ending, Limits, Outcome};

/// No entry may be larger, and this much is kept free for a new one.
const LARGEST: ByteSize = ByteSize::mib(384);
const FAILURE_KEPT: Duration = Duration::from_secs(86400);

/// The stamps of what the compiler read, as they were when the entry was first used.
const SEAL: &str = "seal";

pub(super) struct Precompiled<'a> {
    job: &'a CompileJob<'a>,
    row: &'a Precompile,
    preamble: Option<Preamble>,
    /// What the entry is made from.
    source: SourceFile,
    entry: PathBuf,
    cap: ByteSize,
}

impl<'a> Precompiled<'a> {
    /// The entry that this job could use, whether or not it has been made.
    pub(super) fn of(job: &'a CompileJob<'a>, is_staged: bool) -> Option<Self> {
        let CompileJob { builder, language, toolchain, profile, .. } = *job;
        let (row, cap) = (language.precompile.as_ref()?, builder.precompile_cap?);
        let (preamble, settings) = if row.headers.is_empty() {
            (None, String::new())
        } else {
            let preamble = Preamble::of(&job.source.bytes, &row.headers).filter(|_| !is_staged)?;
            let flags = (&language.flags, profile.flags(language), profile.define(), &language.defines, &language.env);
            (Some(preamble), format!("{flags:?}"))
        };
        let text = preamble.as_ref().map(|preamble| &preamble.header).or(row.sample.as_ref())?;
        let path = job.source.folder().join(&row.file);
        let mut source = SourceFile::among(&job.source.neighbours, &path, Some(text), language).ok()?;
        source.siblings.retain(|_, _| preamble.is_some());
        let settings = format!("{row:?} {} {settings}", toolchain.identity);
        let entry = builder.cache.precompiled().ok()?.join(source.key(&settings));
        Some(Self { job, row, preamble, source, entry, cap })
    }

    /// The files that went into the entry, if it has been made and none of them has changed.
    pub(super) fn dependencies(&self) -> Option<Dependencies<'_>> {
        let made = self.entry.join(&self.row.file).metadata().and_then(|meta| meta.modified()).ok()?;
        let rule = fs::read(self.entry.join("deps")).unwrap_or_default();
        let dependencies = Dependencies::of_rule(&self.source, &rule, &[files::folder_of(&self.entry)]);
        let stamps = cache::key([dependencies.stamps(self.job.language).as_bytes()]);
        let is_sound = match fs::read_to_string(self.entry.join(SEAL)) {
            Ok(seal) => seal == stamps,
            Err(_) => {
                !dependencies.changed_since(made)
                    && !self.source.siblings_changed_since(made)
                    && files::write(&self.entry.join(SEAL), &stamps.as_str().into()).is_ok()
            }
        };
        if !is_sound {
            let _ = fs::remove_dir_all(&self.entry);
        }
        let _ = files::date(&self.entry, SystemTime::now());
        is_sound.then_some(dependencies)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.entry
    }

    /// The flags that make a build use it.
    pub(super) fn flags(&self) -> Vec<OsString> {
        Placeholders::default().with("out", &self.entry).words(&self.row.flags)
    }

    /// What the compiler is to read on stdin in place of the source at `input`.
    pub(super) fn rest_of_source(&self, input: &Path) -> Option<Blob> {
        Some(self.preamble.as_ref()?.rest_of(&self.job.source.bytes, input.as_os_str().as_encoded_bytes()).into())
    }

    /// Whether a build may have failed because of the entry, and not because of its source.
    pub(super) fn may_have_caused(&self, failure: &Outcome) -> bool {
        // An old MinGW dies without a word on a header that is too large for it.
        failure.ending != Ending::Exited(1)
            || failure.stderr.is_empty()
            || ["precompiled", "PCH", "internal compiler error"].iter().any(|words| failure.stderr.contains(words))
    }

    /// Begins to make the entry, with the `values` of a build that worked, unless another is being made.
    pub(super) fn start(&self, values: Placeholders) -> Result<()> {
        let folder = files::folder_of(&self.entry);
        let lock = fs::create_dir_all(folder).and_then(|()| crate::platform::claim(&folder.join(".lock")));
        let Some(lock) = lock.cannot("write in", folder)? else { return Ok(()) };
        let largest = self.cap.min(LARGEST);
        make_room(folder, self.cap.bytes() - largest.bytes());
        if self.entry.exists() {
            return Ok(());
        }
        let draft = folder.join(".draft");
        let _ = fs::remove_dir_all(&draft);
        let (file, deps) = (draft.join(&self.row.file), draft.join("deps"));
        files::write(&file, &[&self.source.bytes, self.row.epilogue.as_bytes()].concat().into())?;
        let values = values.with("source", file).with("out", &draft).with("deps", deps);
        let launch = self.job.launch(&self.row.build, &values, &draft, &draft);
        let limits = Limits { time: COMPILER.time * 4, output: largest, ..COMPILER };
        sandbox::detach(&launch, limits, &lock, &draft, &self.entry)
    }
}

/// Removes old marks of failure, and then the entries that were used longest ago, until the rest fit in `room`.
fn make_room(folder: &Path, mut room: u64) {
    let mut entries: Vec<_> = files::entries(folder).into_iter().filter(|entry| !files::is_hidden(entry)).collect();
    entries.sort_by_cached_key(|entry| cache::age(entry));
    for entry in entries {
        let size: u64 =
            files::entries(&entry).iter().filter_map(|file| file.metadata().ok()).map(|meta| meta.len()).sum();
        if size > room || (size == 0 && cache::age(&entry) > Some(FAILURE_KEPT)) {
            let _ = fs::remove_dir_all(&entry);
        }
        room = room.saturating_sub(size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_made_by_removing_what_was_used_longest_ago() {
        let folder = tempfile::tempdir().unwrap();
        for (name, days, size) in [("a", 3, 10), ("b", 1, 10), ("c", 2, 10), ("failed", 2, 0), ("just-failed", 0, 0)] {
            let entry = folder.path().join(name);
            files::write(&entry.join("file"), &vec![0; size].into()).unwrap();
            files::date(&entry, SystemTime::now() - FAILURE_KEPT * days).unwrap();
        }
        make_room(folder.path(), 25);
        assert_eq!(files::entries(folder.path()), ["b", "c", "just-failed"].map(|name| folder.path().join(name)));
    }
}
