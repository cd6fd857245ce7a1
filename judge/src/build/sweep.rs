//! Keeping the cache within its cap, without taking anything from a judge that is running.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use super::cache::age;
use crate::base::files;
use crate::base::units::ByteSize;

const CAP: ByteSize = ByteSize::mib(2048);
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 86400);

/// What was used longer ago than this is taken to be of no running judge.
const LONGEST_USE: Duration = Duration::from_secs(86400);
const BETWEEN_SWEEPS: Duration = Duration::from_secs(3600);

/// A process's use of a cache. Each holds a shared lock, so that one can learn that it is alone.
pub(super) struct Tenancy {
    lock: Option<File>,
    since: SystemTime,
    swept: Option<Instant>,
}

impl Tenancy {
    pub(super) fn begin(root: &Path) -> Self {
        let lock = crate::platform::lock_of(root).ok().filter(|folder| folder.lock_shared().is_ok());
        Self { lock, since: SystemTime::now(), swept: None }
    }

    /// Is called before anything new is put among the `entries`.
    pub(super) fn sweep(&mut self, entries: &Path) {
        if self.swept.is_some_and(|at| at.elapsed() < BETWEEN_SWEEPS) {
            return;
        }
        let is_alone = self.swept.is_none() && self.lock.as_ref().is_some_and(|lock| lock.try_lock().is_ok());
        let (in_use, drafts_in_use) = match self.since.elapsed() {
            Ok(own) if is_alone => (own, Duration::ZERO),
            _ => (LONGEST_USE, LONGEST_USE),
        };
        let unwanted = unwanted(entries, CAP, in_use, drafts_in_use);
        // Moved first, so that a kill in mid-removal leaves no half entry.
        let bin = (!unwanted.is_empty()).then(|| tempfile::TempDir::with_prefix_in(".old-", entries).ok()).flatten();
        for (bin, entry) in bin.iter().flat_map(|bin| unwanted.iter().map(move |entry| (bin, entry))) {
            let _ = fs::rename(entry, bin.path().join(entry.file_name().unwrap_or_default()));
        }
        drop(bin);
        let _ = self.lock.as_ref().map(File::lock_shared);
        self.swept = Some(Instant::now());
    }
}

/// Removes entries whose names begin with `prefix`, the least recently used first, until the disk `has_room`. They can
/// be made again, so one that has not been used for `unused` goes even if a judge is running.
pub(super) fn make_room(entries: &Path, prefix: &str, unused: Duration, has_room: impl Fn() -> bool) {
    let own = files::entries(entries).into_iter().filter(|entry| files::stem(entry).starts_with(prefix));
    let mut old = Vec::from_iter(own.filter_map(|entry| Some((age(&entry).filter(|age| *age > unused)?, entry))));
    old.sort();
    for (_, entry) in old.iter().rev().take_while(|_| !has_room()) {
        _ = tempfile::TempDir::with_prefix_in(".old-", entries).map(|bin| fs::rename(entry, bin.path().join("entry")));
    }
}

/// What killed judges left, what is long unused, and what was used longest ago and does not fit under `cap`.
fn unwanted(folder: &Path, cap: ByteSize, in_use: Duration, drafts_in_use: Duration) -> Vec<PathBuf> {
    let mut entries: Vec<_> = files::entries(folder).into_iter().filter_map(|path| Some((age(&path)?, path))).collect();
    entries.sort();
    let may_remove_any = entries.last().is_some_and(|(age, _)| *age > in_use);
    let mut total = 0;
    entries.retain(|(age, entry)| {
        if files::is_hidden(entry) {
            return *age >= drafts_in_use;
        }
        if may_remove_any && total <= cap.bytes() {
            let inside = WalkDir::new(entry).into_iter().flatten().filter_map(|file| file.metadata().ok());
            total += inside.filter(|meta| meta.is_file()).map(|meta| meta.len()).sum::<u64>();
        }
        *age > KEPT_UNUSED || (total > cap.bytes() && *age > in_use)
    });
    entries.into_iter().map(|(_, entry)| entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_loses_its_oldest_cases_and_none_that_may_be_in_use() {
        let (folder, minute) = (tempfile::tempdir().unwrap(), Duration::from_secs(60));
        for (name, minutes) in [("build", 90), ("cases-a", 30), ("cases-b", 60), ("cases-c", 1)] {
            fs::create_dir(folder.path().join(name)).unwrap();
            files::date(&folder.path().join(name), SystemTime::now() - minute * minutes).unwrap();
        }
        let left = |most: usize| {
            make_room(folder.path(), "cases-", 5 * minute, || files::entries(folder.path()).len() <= most);
            Vec::from_iter(files::entries(folder.path()).iter().map(|entry| files::stem(entry))).join(" ")
        };
        assert_eq!([left(3), left(0)], ["build cases-a cases-c", "build cases-c"]);
    }
}
