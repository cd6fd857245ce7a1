//! Where a report goes, checked before the slow work and written after it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, AtomicFile, shown};
use crate::build::Languages;
use crate::platform::Real;
use crate::problem::store::has_case_extension;

#[derive(Clone, Debug)]
pub struct Destination {
    /// `None` is stdout.
    path: Option<PathBuf>,
}

impl Destination {
    /// Refuses a place that cannot be written, or that holds something other than a report. `-` is stdout.
    pub fn new(path: &Path, usual_extension: &str) -> Result<Self> {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Self { path: None });
        }
        if path.is_dir() {
            refuse!("{} is a folder; name a file for the report", shown(path));
        }
        let real = path.real().unwrap_or_else(|_| path.to_owned());
        if !is_stream(path) {
            // A new file with a case's name would become part of a case.
            let languages = Languages::built_in();
            let is_users = |path: &Path| has_case_extension(path) || languages.of(path).is_some();
            if is_users(path) || is_users(&real) || holds_something_else(&real) {
                refuse!(
                    "will not write a report over {}, which is a source, a case or some other file; \
                     use a new name, like report.{usual_extension}",
                    shown(path)
                );
            }
            AtomicFile::begin(&real)?;
        }
        Ok(Self { path: Some(real) })
    }

    /// Adds to a file that others write to as well.
    pub fn append(path: &Path, bytes: &[u8]) -> Result<()> {
        File::options()
            .create(true)
            .append(true)
            .open(path)
            .and_then(|mut file| file.write_all(bytes))
            .cannot("write to", path)
    }

    /// Refuses a folder in which no report can be written.
    pub fn check_folder(folder: &Path) -> Result<()> {
        AtomicFile::begin(&folder.join("page")).map(drop)
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.path == other.path && !self.path.as_deref().is_some_and(is_stream)
    }

    pub fn write(&self, bytes: io::Result<Vec<u8>>) -> Result<()> {
        let bytes = bytes.context("make a report")?;
        let (written, path) = match &self.path {
            None => (io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()), Path::new("stdout")),
            Some(path) if is_stream(path) => {
                (File::create(path).and_then(|mut stream| stream.write_all(&bytes)), path.as_path())
            }
            Some(path) => return files::write(path, &bytes.into()),
        };
        written
            .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
            .cannot("write to", path)
    }
}

/// A device or a pipe, which is written to and not replaced.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Whether a file has contents that the judge's reports do not begin with.
fn holds_something_else(path: &Path) -> bool {
    let start = File::open(path).and_then(Blob::of_file).and_then(|blob| blob.slice(0, 2048)).unwrap_or_default();
    let start = String::from_utf8_lossy(&start).replace('\r', "");
    let marks = [
        ("{\n  \"version\": 1,\n  \"complete\": ", "\"exit_code\": "),
        ("<?xml", "<testsuites name=\"gavel\""),
        ("<!DOCTYPE html>", crate::problem::formats::REPORT_MARK),
        (super::MARKDOWN_MARK, ""),
        ("submission,problem,verdict,passed,total,worst_cpu_ms,", ""),
    ];
    let text = start.trim_start_matches('\u{feff}');
    !start.is_empty() && !marks.iter().any(|(beginning, mark)| text.starts_with(beginning) && text.contains(mark))
}
