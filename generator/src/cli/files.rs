//! Reads files up to a limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::Failure;

/// The bytes of a file, or of stdin for `-`.
pub(crate) fn read(path: &Path, most_mib: u64) -> Result<Vec<u8>, Failure> {
    read_at_most(path, most_mib).map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}

fn read_at_most(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let most = most_mib << 20;
    let too_large = || io::Error::other(format!("it is larger than the limit of {most_mib} MiB"));
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        // Opening a pipe that nobody writes to would wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            let advice = if metadata.is_dir() {
                "it is a folder; name the files in it"
            } else {
                "it is not a plain file; pipe it to `-`"
            };
            return Err(io::Error::other(advice));
        }
        if metadata.len() > most {
            return Err(too_large());
        }
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

/// Writes `name` in `folder`, so that a kill or a full disk leaves either the old file or the new.
pub(crate) fn write(folder: &Path, name: &str, text: &str) -> Result<(), Failure> {
    let path = folder.join(name);
    let replace = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        // Made this way, the file gets the usual permissions and not a temporary file's.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.persist(&path).map(drop).map_err(|failed| failed.error)
    };
    replace().map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
