//! Files and their names.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::time::{Duration, SystemTime};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES, GetDiskFreeSpaceExW, GetShortPathNameW,
};

use super::{checked, wide};
use crate::platform::Real;

pub(in crate::platform) const EXECUTABLE_EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];

/// Without the `\\?\` that the system puts in front. The standard library adds that again to a long path.
pub(in crate::platform) fn plainly_spelled(path: PathBuf) -> PathBuf {
    match path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(rest) if rest.starts_with(r"UNC\") => format!(r"\{}", &rest["UNC".len()..]).into(),
        Some(rest) if rest.get(1..3) == Some(r":\") => rest.into(),
        _ => path,
    }
}

/// The path with its folders' short names, if it has other than ASCII in it and the disk has such names. MinGW's tools,
/// Java and most C programs get their arguments in a code page, which may lack those characters.
pub(crate) fn in_ascii(path: &Path) -> PathBuf {
    let is_ascii = |path: &Path| path.as_os_str().is_ascii();
    let folder = path.ancestors().filter(|_| !is_ascii(path)).find(|folder| folder.is_dir());
    let respelled = folder.filter(|folder| !is_ascii(folder)).and_then(|folder| {
        let mut short = [0; 1024];
        // SAFETY: the name ends in NUL, and the call is given the buffer's length.
        let length =
            unsafe { GetShortPathNameW(wide(folder.as_ref()).as_ptr(), short.as_mut_ptr(), short.len() as u32) };
        let mut short = PathBuf::from(OsString::from_wide(short.get(..length as usize).filter(|_| length > 0)?));
        short.extend(path.strip_prefix(folder).ok()?);
        Some(short)
    });
    respelled.unwrap_or_else(|| path.to_owned())
}

/// Threads may share the file, as each read says where it begins.
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

/// A folder opens too, so that the caller can say what it is.
pub(crate) fn open_at_once(path: &Path) -> io::Result<File> {
    patiently(&[ERROR_SHARING_VIOLATION], || {
        File::options().read(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
    })
}

pub(crate) fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    let (from, to) = (from.as_ref(), to.as_ref());
    if to.is_dir() {
        // As on Unix, only an empty folder gives way.
        fs::remove_dir(to)?;
    }
    patiently(&[ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED], || fs::rename(from, to))
}

/// Virus scanners, indexers and editors hold a file open for a moment, and a spreadsheet for as long as it shows it.
fn patiently<T>(codes: &[u32], attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let is_held = |error: &io::Error| error.raw_os_error().is_some_and(|code| codes.contains(&code.cast_unsigned()));
    for millis in (0..10).map(|turn| 1 << turn) {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(millis)),
            result => return result,
        }
    }
    let explained = |error: io::Error| {
        io::Error::new(error.kind(), format!("{error}; if another program has it open, close it there"))
    };
    attempt().map_err(|error| if is_held(&error) { explained(error) } else { error })
}

/// A link takes a right that few users have, so a file gets a second name. `target` starts from the link's folder.
pub(crate) fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    let (target, link) = (PathBuf::from_iter(target.as_ref()), link.as_ref());
    let real = link.with_file_name(&target).real()?;
    if real.is_dir() { std::os::windows::fs::symlink_dir(target, link) } else { fs::hard_link(real, link) }
}

pub(crate) fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXECUTABLE_EXTENSIONS.iter().any(|own| extension.eq_ignore_ascii_case(own)) && path.is_file()
}

/// Only its name makes a file executable.
pub(crate) fn set_executable(_: &Path, _: bool) -> io::Result<()> {
    Ok(())
}

/// It lies in the user's own profile.
pub(crate) fn private_temporary_folder(prefix: &str) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(prefix).tempdir()
}

/// Makes a folder, unless it is there. Says whether it can be written in.
pub(crate) fn make_private_folder(folder: &Path) -> bool {
    fs::create_dir_all(folder).is_ok() && tempfile::tempfile_in(folder).is_ok()
}

/// A link to one is not.
pub(crate) fn is_own_folder(folder: &Path) -> bool {
    folder.symlink_metadata().is_ok_and(|meta| meta.is_dir())
}

/// In bytes, on the disk that holds `folder`.
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let mut free = 0;
    // SAFETY: the name ends in NUL, and the other two results may be left out.
    checked(unsafe { GetDiskFreeSpaceExW(wide(folder.as_ref()).as_ptr(), &mut free, null_mut(), null_mut()) }).ok()?;
    Some(free)
}

/// Differs between a file and one that takes its place.
pub(crate) fn file_number(meta: &Metadata) -> u64 {
    meta.creation_time()
}

/// When its contents last changed.
pub(crate) fn changed_at(meta: &Metadata) -> SystemTime {
    meta.modified().unwrap_or(SystemTime::UNIX_EPOCH)
}

/// Opens a file or a folder so that its times can be set.
pub(crate) fn open_to_date(path: &Path) -> io::Result<File> {
    File::options().access_mode(FILE_WRITE_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}

/// What is locked in the place of a folder: an empty file among the temporary ones.
pub(crate) fn lock_of(folder: &Path) -> io::Result<File> {
    let name = blake3::hash(folder.real()?.as_os_str().as_encoded_bytes()).to_hex();
    let path = std::env::temp_dir().join(format!("gavel-{}.lock", &name[..16]));
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// A lock that lasts while any process has the file open. `None` if another has it.
pub(crate) fn claim(path: &Path) -> io::Result<Option<File>> {
    match File::options().write(true).create(true).truncate(false).share_mode(0).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.cast_signed()) => Ok(None),
        opened => opened.map(Some),
    }
}
