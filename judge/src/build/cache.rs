//! The cache folder. An entry is a folder that appears whole, by renaming, and never changes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::sweep::{self, Tenancy};
use crate::base::error::{Error, Result, ResultExt};
use crate::base::files;
use crate::base::parallel::lock;
use crate::base::units::ByteSize;
use crate::platform;
use crate::platform::Real;

const KEPT_FREE: ByteSize = ByteSize::mib(4096);
/// Cases that were made or looked up longer ago are taken to be of no running test.
const LONGEST_TEST: Duration = Duration::from_secs(600);

/// The caches that this process uses, by their folders.
static TENANCIES: Mutex<BTreeMap<PathBuf, Tenancy>> = Mutex::new(BTreeMap::new());

/// Its folder is chosen, and made, when it is first needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cache(OnceLock<Option<PathBuf>>);

impl Cache {
    pub(super) fn at(root: PathBuf) -> Self {
        Self(Some(root).into())
    }

    pub(crate) fn root(&self) -> Result<&Path> {
        let nowhere = || Error::usage("there is no folder to cache builds in; set GAVEL_CACHE_DIR to a writable one");
        let enter = |root: &PathBuf| _ = lock(&TENANCIES).entry(root.clone()).or_insert_with(|| Tenancy::begin(root));
        self.0.get_or_init(|| choose_root().inspect(enter)).as_deref().ok_or_else(nowhere)
    }

    /// Where the entry with this name lies, or would.
    pub(crate) fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.root()?.join("v1").join(name))
    }

    /// Holds precompiled headers and the like, which have a cap of their own.
    pub(crate) fn precompiled(&self) -> Result<PathBuf> {
        Ok(self.root()?.join("precompiled"))
    }

    /// A folder in which to make a new entry. Entries long unused make way for it.
    pub(super) fn draft(&self) -> Result<TempDir> {
        self.new_folder(".draft-")
    }

    /// A new folder whose name begins with `prefix`.
    pub(super) fn new_folder(&self, prefix: &str) -> Result<TempDir> {
        let folder = self.path("")?;
        fs::create_dir_all(&folder).cannot("create", &folder)?;
        if let Some(tenancy) = lock(&TENANCIES).get_mut(self.root()?) {
            tenancy.sweep(&folder);
        }
        tempfile::Builder::new().prefix(prefix).tempdir_in(&folder).cannot("write in", &folder)
    }

    /// The folder that holds these files, which are part of the judge itself. Other files get another folder.
    pub(crate) fn unpacked(&self, name: &str, contents: &[(&str, &[u8])]) -> Result<PathBuf> {
        let parts = contents.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        self.entry(&format!("{name}-{}", key(parts)), |draft| {
            contents.iter().try_for_each(|(name, bytes)| {
                let file = draft.join(name);
                fs::create_dir_all(files::folder_of(&file))
                    .and_then(|()| fs::write(&file, bytes))
                    .cannot("write", &file)
            })
        })
    }

    /// Where the disk is nearly full, removes old entries whose names begin with `prefix`.
    pub(crate) fn make_room(&self, prefix: &str) -> Result<()> {
        let (entries, root) = (self.path("")?, self.root()?);
        let has_room = || platform::free_space(root).is_none_or(|free| free > KEPT_FREE.bytes());
        sweep::make_room(&entries, prefix, LONGEST_TEST, has_room);
        Ok(())
    }

    /// The entry of this name. If there is none yet, `fill` is given an empty folder to make it in.
    pub(crate) fn entry(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let entry = self.path(name)?;
        if !has(&entry) {
            let draft = self.draft()?;
            fill(draft.path())?;
            files::publish_folder(draft.path(), &entry)?;
        }
        Ok(entry)
    }
}

/// `$GAVEL_CACHE_DIR`, else the user's cache folder, else a private one among the temporary files.
fn choose_root() -> Option<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let chosen = [
        variable("GAVEL_CACHE_DIR"),
        variable("XDG_CACHE_HOME").map(|cache| cache.join("gavel")),
        platform::caches().map(|caches| caches.join("gavel")),
    ];
    let usable = |folder: &PathBuf| platform::make_private_folder(folder);
    let temporary = std::env::temp_dir().join(format!("gavel-cache-{}", platform::user()));
    let last_resort = || Some(temporary).filter(usable).filter(|folder| platform::is_own_folder(folder));
    chosen.into_iter().flatten().find(usable).or_else(last_resort)?.real().ok()
}

/// Whether an entry exists. That counts as a use, and keeps it for longer.
pub(crate) fn has(entry: &Path) -> bool {
    let Ok(entry) = platform::open_to_date(entry) else { return false };
    let _ = entry.set_modified(SystemTime::now());
    true
}

pub(super) fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

/// Changes whenever the file does, at the cost of one `stat`.
pub(crate) fn stamp(path: &Path) -> String {
    let state =
        path.metadata().ok().map(|meta| (platform::file_number(&meta), meta.len(), platform::changed_at(&meta)));
    format!("{path:?} {state:?}\n")
}

/// Whether a file has been saved since `start`.
pub(super) fn changed_since(path: &Path, start: SystemTime) -> bool {
    path.metadata().is_ok_and(|meta| (start..SystemTime::now()).contains(&platform::changed_at(&meta)))
}

/// A name for the entry that these parts determine.
pub(super) fn key<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    hasher.finalize().to_hex()[..32].to_owned()
}
