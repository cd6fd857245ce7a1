//! Reading and writing files without hanging on odd ones or leaving half-written ones.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

use super::blob::Blob;
use super::error::{Result, ResultExt};
use super::units::ByteSize;
use crate::platform;
use crate::platform::Real;
pub(crate) use crate::platform::is_executable;

/// A path as the user would type it: relative to the current folder when it lies inside.
pub(crate) fn shown(path: &Path) -> String {
    slashed(short(path))
}

/// With `/` between its parts, as names have on every system.
pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// [`shown`], still as a path.
pub(crate) fn short(path: &Path) -> &Path {
    let short = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path);
    let short = short.strip_prefix(".").unwrap_or(short);
    if short.as_os_str().is_empty() { Path::new(".") } else { short }
}

pub(crate) fn absolute(path: &Path) -> Result<PathBuf> {
    path.real().cannot("find", path)
}

/// A path as a file in `folder` gives it, where `~/` is the home folder.
pub(crate) fn typed_in(folder: &Path, typed: &str) -> PathBuf {
    let in_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    let path = in_home.unwrap_or_else(|| folder.join(typed));
    std::path::absolute(&path).unwrap_or(path)
}

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The innermost folder that holds all of `paths`.
pub(crate) fn common_folder<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<&'a Path> {
    let widen =
        |outer: &'a Path, folder: &'a Path| outer.ancestors().find(|own| folder.starts_with(own)).unwrap_or(outer);
    paths.into_iter().map(folder_of).reduce(widen)
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// What a folder holds, sorted; nothing if it cannot be listed.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = listing.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Opens a regular file of at most `limit` bytes. A FIFO is refused, not waited for.
pub(crate) fn open(path: &Path, limit: ByteSize) -> Result<File> {
    let file = platform::open_at_once(path).cannot("read", path)?;
    let metadata = file.metadata().cannot("read", path)?;
    if !metadata.is_file() {
        return Err("it is not a regular file").cannot("read", path);
    }
    if metadata.len() > limit.bytes() {
        return Err(format!("it is larger than the limit of {limit} for such a file")).cannot("read", path);
    }
    Ok(file)
}

pub(crate) fn read(path: &Path, limit: ByteSize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, limit)?.read_to_end(&mut bytes).cannot("read", path)?;
    Ok(bytes)
}

/// Reads a text file however it was saved.
pub(crate) fn read_text(path: &Path, limit: ByteSize) -> Result<String> {
    let bytes = read(path, limit)?;
    Ok(gavel_generator::text::decode(&bytes).cannot("read", path)?.into_owned())
}

/// A file that appears whole or not at all. Beginning one proves that it can be written.
pub(crate) struct AtomicFile {
    file: NamedTempFile,
    path: PathBuf,
}

impl AtomicFile {
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        let folder = folder_of(path);
        fs::create_dir_all(folder).cannot("create", folder)?;
        let file = tempfile::Builder::new()
            .prefix(".gavel-")
            .make_in(folder, |draft| File::create_new(draft))
            .map_err(|error| std::io::Error::from(error.kind()))
            .cannot("write", path)?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub(crate) fn allowing(self, permissions: fs::Permissions) -> Result<Self> {
        self.file.as_file().set_permissions(permissions).cannot("write", &self.path)?;
        Ok(self)
    }

    pub(crate) fn fill(self, contents: &Blob) -> Result<Self> {
        contents.write_to(self.file.as_file()).cannot("write", &self.path)?;
        Ok(self)
    }

    pub(crate) fn publish(self) -> Result<()> {
        let mut draft = self.file.into_temp_path();
        platform::rename(&draft, &self.path).map(|()| draft.disable_cleanup(true)).cannot("write", &self.path)
    }

    /// A file that is there stays, and that is an error.
    pub(crate) fn publish_new(self) -> Result<()> {
        self.file.persist_noclobber(&self.path).map(drop).map_err(|failure| failure.error).cannot("write", &self.path)
    }
}

pub(crate) fn write(path: &Path, contents: &Blob) -> Result<()> {
    AtomicFile::begin(path)?.fill(contents)?.publish()
}

/// [`write`], but a file that is there stays, and that is an error.
pub(crate) fn write_new(path: &Path, contents: &Blob) -> Result<()> {
    AtomicFile::begin(path)?.fill(contents)?.publish_new()
}

/// Removes a file; one that is already gone is no error.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error).cannot("remove", path),
        _ => Ok(()),
    }
}

/// Keeps other judges from changing a folder until the result is dropped. Where the folder does not
/// exist or cannot be locked, each write is still atomic.
pub(crate) fn lock_folder(folder: &Path) -> Option<File> {
    platform::lock_of(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// Sets the time at which a file or a folder was last changed.
pub(crate) fn date(path: &Path, time: std::time::SystemTime) -> std::io::Result<()> {
    platform::open_to_date(path)?.set_modified(time)
}

/// A private temporary folder.
pub(crate) fn scratch() -> Result<TempDir> {
    platform::private_temporary_folder("gavel-").cannot("create a folder in", &std::env::temp_dir())
}

/// Gives a finished folder its name. Losing the race to another judge is fine: both made the same.
pub(crate) fn publish_folder(draft: &Path, path: &Path) -> Result<()> {
    match platform::rename(draft, path) {
        Err(_) if path.is_dir() => Ok(()),
        result => result.cannot("create", path),
    }
}
