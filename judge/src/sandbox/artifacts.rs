//! Collecting the files that a run leaves for the judge.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use super::Artifact;
use super::runner::memory_file;
use crate::base::blob::Blob;

/// In a runner's scratch folder.
pub(super) const FOLDER: &str = ".artifacts";
const MOST_FILES: usize = 64;

/// The regular files in `folder`, which is left empty. A link could lead to an answer, so none is followed.
pub(super) fn take(folder: &Path) -> io::Result<Vec<Artifact>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut artifacts = Vec::new();
    for entry in entries {
        let (path, kind) = (entry.path(), entry.file_type()?);
        if kind.is_file() && artifacts.len() < MOST_FILES {
            let file = File::options().read(true).custom_flags(libc::O_NOFOLLOW).open(&path)?;
            let contents = Blob::of_file(memory_file(&Blob::of_file(file)?)?)?;
            artifacts.push(Artifact { name: entry.file_name().to_string_lossy().into_owned(), contents });
        }
        if kind.is_dir() { fs::remove_dir_all(&path)? } else { fs::remove_file(&path)? }
    }
    Ok(artifacts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_removed_and_not_followed() {
        let (folder, answer) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
        fs::write(folder.path().join("counts"), "1 2").unwrap();
        std::os::unix::fs::symlink(answer.path(), folder.path().join("answer")).unwrap();
        let artifacts = take(folder.path()).unwrap();
        assert!(matches!(&artifacts[..], [only] if only.name == "counts" && only.contents.is_same_as(&"1 2".into())));
        assert!(fs::read_dir(folder.path()).unwrap().next().is_none() && answer.path().exists());
    }
}
