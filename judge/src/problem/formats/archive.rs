//! A package as a .zip or .kpp file, unpacked into the cache within limits.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use zip::ZipArchive;

use crate::base::blob::Blob;
use crate::base::error::{Error, Result, ResultExt};
use crate::base::files;
use crate::base::parallel::lock;
use crate::base::text::{clip, one_line};
use crate::base::units::ByteSize;
use crate::build::{Cache, encoding, stamp};
use crate::platform::Real;
use crate::platform::{set_executable, symlink};

/// The most that an archive may unpack to, whatever it says of itself.
#[derive(Clone, Copy)]
struct Allowance {
    bytes: ByteSize,
    entries: usize,
}

const ALLOWANCE: Allowance = Allowance { bytes: ByteSize::mib(4096), entries: 100_000 };
const DEEPEST: usize = 32;

/// Lies in a folder for as long as a judge unpacks into it, and is locked by that judge.
const BUSY: &str = ".gavel-unpacking";

/// Where each archive has been unpacked, by its stamp, so that one command reads it once.
static UNPACKED: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());

pub(super) fn is_archive(path: &Path) -> bool {
    path.is_file() && ["zip", "kpp"].contains(&files::extension(path).as_str())
}

/// The folder with its contents. If they are all in one folder, it is that one.
pub(super) fn unpacked(path: &Path) -> Result<PathBuf> {
    let stamp = stamp(path);
    let known = lock(&UNPACKED).get(&stamp).filter(|root| root.exists()).cloned();
    let root = known.map_or_else(|| into_cache(path), Ok)?;
    lock(&UNPACKED).insert(stamp, root.clone());
    Ok(match &files::entries(&root)[..] {
        [only] if only.is_dir() && !only.ends_with("sample") => only.clone(),
        _ => root,
    })
}

fn into_cache(path: &Path) -> Result<PathBuf> {
    let digest = Blob::of_file(files::open(path, ALLOWANCE.bytes)?).cannot("read", path)?.digest()?;
    Cache::default().entry(&format!("archive-{}", &digest.to_hex()[..32]), |draft| {
        remove_abandoned(files::folder_of(draft));
        // It is locked before it has its name, so no other judge finds it free.
        let mark = tempfile::NamedTempFile::new_in(draft).cannot("write in", draft)?;
        mark.as_file().lock().cannot("write in", draft)?;
        let _held = mark.persist(draft.join(BUSY)).map_err(io::Error::from).cannot("write in", draft)?;
        unpack(path, draft, ALLOWANCE)?;
        files::remove(&draft.join(BUSY))
    })
}

/// Removes what judges that were killed had begun to unpack.
fn remove_abandoned(cache: &Path) {
    for draft in fs::read_dir(cache).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let mark = draft.join(BUSY);
        // One that has finished meanwhile has taken the mark away.
        if File::open(&mark).is_ok_and(|mark| mark.try_lock().is_ok()) && mark.exists() {
            let _ = fs::remove_dir_all(draft);
        }
    }
}

/// Windows writes them in the encoding of its language, which is told from all of them together.
fn names_in(archive: &mut ZipArchive<File>) -> io::Result<Vec<String>> {
    let raw = (0..archive.len()).map(|index| Ok(archive.by_index_raw(index)?.name_raw().to_vec()));
    let raw: Vec<Vec<u8>> = raw.collect::<io::Result<_>>()?;
    let legacy: Vec<&[u8]> = raw.iter().map(Vec::as_slice).filter(|name| str::from_utf8(name).is_err()).collect();
    let decoded = encoding::decode(&legacy.join(&0));
    let mut decoded = decoded.split('\0');
    let name =
        |raw: &Vec<u8>| str::from_utf8(raw).ok().or_else(|| decoded.next()).unwrap_or_default().replace('\\', "/");
    Ok(raw.iter().map(name).collect())
}

fn unpack(path: &Path, root: &Path, allowance: Allowance) -> Result<()> {
    let mut archive = ZipArchive::new(files::open(path, allowance.bytes)?).cannot("unpack", path)?;
    if archive.len() > allowance.entries {
        return Err(Error::in_file(path, format!("it has more than the limit of {} entries", allowance.entries)));
    }
    let too_large = || Error::in_file(path, format!("it unpacks to more than the limit of {}", allowance.bytes));
    if archive.decompressed_size().is_some_and(|size| size > allowance.bytes.bytes().into()) {
        return Err(too_large());
    }
    let (mut left, mut links) = (allowance.bytes.bytes(), Vec::new());
    for (index, name) in names_in(&mut archive).cannot("unpack", path)?.into_iter().enumerate() {
        let mut entry = archive.by_index(index).cannot("unpack", path)?;
        let fault = |cause: &str| Error::in_file(path, format!("its entry `{}` {cause}", one_line(&clip(&name, 200))));
        let inside = inside(&name).ok_or_else(|| fault("would lie outside the package, or too deep in it"))?;
        if name.ends_with('/') || inside.starts_with("__MACOSX") || inside.ends_with(".DS_Store") {
            continue;
        }
        let place = root.join(inside);
        let failed = |cause: io::Error| fault(&format!("cannot be unpacked: {cause}"));
        fs::create_dir_all(files::folder_of(&place)).map_err(failed)?;
        if entry.is_symlink() {
            let mut target = String::new();
            entry.by_ref().take(4096).read_to_string(&mut target).map_err(failed)?;
            links.push((place, target, fault("is a link that leads to nothing in the package")));
            continue;
        }
        let mut file = File::create_new(&place).map_err(failed)?;
        set_executable(&place, entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0)).map_err(failed)?;
        let written = io::copy(&mut entry.by_ref().take(left + 1), &mut file).map_err(failed)?;
        left = left.checked_sub(written).ok_or_else(too_large)?;
    }
    // Links come last, and their folders are made before any of them, so nothing is ever written through one.
    let real_root = files::absolute(root)?;
    for (place, target, error) in &links {
        let is_rooted =
            matches!(Path::new(target).components().next(), Some(Component::Prefix(_) | Component::RootDir));
        let leads_out = || place.with_file_name(target).real().is_ok_and(|real| !real.starts_with(&real_root));
        if is_rooted || leads_out() || symlink(target, place).is_err() {
            return Err(error.clone());
        }
    }
    let stray = links.into_iter().find(|(place, ..)| !place.real().is_ok_and(|real| real.starts_with(&real_root)));
    stray.map_or(Ok(()), |(.., error)| Err(error))
}

/// An entry's name as a path that cannot leave the folder that it starts from.
pub(super) fn inside(name: &str) -> Option<PathBuf> {
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    let path: PathBuf =
        parts.map(|part| matches!(part, Component::Normal(_)).then_some(part)).collect::<Option<_>>()?;
    (path.components().count() <= DEEPEST).then_some(path)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// Unpacks these entries, of which one whose contents start with `->` is a link, and returns the error.
    fn refusal(entries: &[(&str, &str)]) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let (path, root) = (folder.path().join("p.zip"), folder.path().join("root"));
        fs::write(folder.path().join("canary"), "kept").unwrap();
        let mut zip = ZipWriter::new(File::create(&path).unwrap());
        for (name, contents) in entries {
            match contents.strip_prefix("->") {
                Some(target) => zip.add_symlink(*name, target, SimpleFileOptions::default()).unwrap(),
                None => {
                    zip.start_file(*name, SimpleFileOptions::default()).unwrap();
                    zip.write_all(contents.as_bytes()).unwrap();
                }
            }
        }
        zip.finish().unwrap();
        fs::create_dir(&root).unwrap();
        let result = unpack(&path, &root, Allowance { bytes: ByteSize::new(2000), entries: 3 });
        assert_eq!(files::entries(folder.path()).len(), 3);
        assert_eq!(fs::read_to_string(folder.path().join("canary")).unwrap(), "kept");
        result.err().map(|error| error.to_string())
    }

    #[test]
    fn files_and_links_among_them_are_unpacked() {
        assert_eq!(refusal(&[("a/1.in", "1"), ("b\\1.in", "->../a/1.in")]), None);
    }

    #[test]
    fn names_in_a_legacy_encoding_are_read() {
        let (folder, mut zip) = (tempfile::tempdir().unwrap(), ZipWriter::new(io::Cursor::new(Vec::new())));
        ["AAAA/1.in", "BBBB/1.in"].iter().for_each(|name| zip.start_file(*name, SimpleFileOptions::default()).unwrap());
        let mut bytes = zip.finish().unwrap().into_inner();
        // The same names in CP949.
        for (plain, korean) in [(b"AAAA", b"\xbf\xb9\xc1\xa6"), (b"BBBB", b"\xc3\xd6\xb4\xeb")] {
            while let Some(at) = memchr::memmem::find(&bytes, plain) {
                bytes[at..at + 4].copy_from_slice(korean);
            }
        }
        fs::write(folder.path().join("p.zip"), bytes).unwrap();
        unpack(&folder.path().join("p.zip"), folder.path(), ALLOWANCE).unwrap();
        assert!(["예제/1.in", "최대/1.in"].iter().all(|name| folder.path().join(name).is_file()));
    }

    #[test]
    fn only_what_a_dead_judge_was_unpacking_is_removed() {
        let cache = tempfile::tempdir().unwrap();
        for file in [format!(".dead/{BUSY}"), format!(".alive/{BUSY}"), ".build/a.out".into()] {
            files::write(&cache.path().join(file), &Blob::default()).unwrap();
        }
        let held = File::open(cache.path().join(".alive").join(BUSY)).unwrap();
        held.lock().unwrap();
        remove_abandoned(cache.path());
        assert_eq!([".dead", ".alive", ".build"].map(|name| cache.path().join(name).exists()), [false, true, true]);
    }

    #[test]
    fn nothing_gets_out_or_past_the_limits() {
        let large = "0".repeat(1500);
        for (entries, words) in [
            (&[("../canary", "lost")][..], "outside the package"),
            (&[("a/../../canary", "lost")], "outside the package"),
            (&[("..\\canary", "lost")], "outside the package"),
            (&[("link", "->../canary")], "is a link"),
            (&[("up", "->.."), ("up/canary", "lost")], "is a link"),
            (&[("here", "->."), ("link", "->here/../canary")], "is a link"),
            (&[("a", "1"), ("./a", "2")], "cannot be unpacked"),
            (&[("a", &large), ("b", &large)], "more than the limit"),
            (&[("a", ""), ("b", ""), ("c", ""), ("d", "")], "limit of 3 entries"),
        ] {
            let error = refusal(entries).unwrap_or_default();
            assert!(error.contains(words), "{entries:?}: {error}");
        }
    }
}
