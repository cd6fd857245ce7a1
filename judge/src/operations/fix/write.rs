//! Putting an edit into the user's source.

use std::path::{Path, PathBuf};

use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, AtomicFile, shown};
use crate::base::units::ByteSize;
use crate::build::encoding;
use crate::model::Patch;
use crate::problem::formats::is_read_only;

const LARGEST_SOURCE: ByteSize = ByteSize::mib(4);

/// Replaces the file in one step, in the encoding that it has. Returns the backup, which is made first.
pub(crate) fn write(patch: &Patch) -> Result<PathBuf> {
    // A link stays a link.
    let path = if patch.file.is_symlink() { files::absolute(&patch.file)? } else { patch.file.clone() };
    if [&patch.file, &path].into_iter().any(|file| is_read_only(files::folder_of(file))) {
        refuse!(
            "{} is in a package, which the judge never changes, so the edit was not written; make it by hand",
            shown(&patch.file)
        );
    }
    let saved = files::read(&path, LARGEST_SOURCE)?;
    if encoding::decode(&saved) != patch.before {
        refuse!("{} has changed since it was built, so the edit was not written", shown(&path));
    }
    let is_lossless = encoding::encode_like(&patch.before, &saved).is_some_and(|bytes| bytes == saved);
    let Some(edited) = encoding::encode_like(&patch.after, &saved).filter(|_| is_lossless) else {
        refuse!(
            "{} has bytes that its encoding does not allow, so the edit was not written; make it by hand",
            shown(&path)
        );
    };
    let permissions = path.metadata().cannot("read", &path)?.permissions();
    if permissions.readonly() {
        refuse!("{} is read-only, so the edit was not written", shown(&path));
    }
    let backup = free_backup_name(&path);
    AtomicFile::begin(&backup)?.allowing(permissions.clone())?.fill(&saved.into())?.publish_new()?;
    AtomicFile::begin(&path)?.allowing(permissions)?.fill(&edited.into())?.publish()?;
    Ok(backup)
}

/// `mine.cpp.orig`, or else `mine.cpp.2.orig` and so on: no earlier backup is lost.
fn free_backup_name(path: &Path) -> PathBuf {
    let named = |number: u64| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".orig".to_owned() } else { format!(".{number}.orig") });
        PathBuf::from(name)
    };
    (1..).map(named).find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
