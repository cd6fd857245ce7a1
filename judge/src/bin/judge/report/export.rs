//! Where a report goes, checked before the slow work and written after it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::json::Report;
use super::{csv, feedback, html, junit};
use gavel_judge::base::blob::Blob;
use gavel_judge::base::error::{Result, ResultExt, refuse};
use gavel_judge::base::files::{self, AtomicFile, shown};
use gavel_judge::base::text::count;
use gavel_judge::build::Languages;
use gavel_judge::store::has_case_extension;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Json,
    Junit,
    Csv,
    Html,
    /// A folder with a page for each submission.
    Feedback,
}

impl Format {
    fn render(self, report: &Report) -> io::Result<Vec<u8>> {
        match self {
            Self::Json => Ok([serde_json::to_vec_pretty(report)?, b"\n".to_vec()].concat()),
            Self::Junit => junit::render(report),
            Self::Csv => csv::render(report),
            Self::Html | Self::Feedback => html::render(report),
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Junit => "xml",
            Self::Csv => "csv",
            Self::Html | Self::Feedback => "html",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Export {
    format: Format,
    /// `None` is stdout.
    path: Option<PathBuf>,
}

impl Export {
    /// Refuses a place that cannot be written, or that holds something other than a report.
    pub(crate) fn to(format: Format, path: &Path, languages: &Languages) -> Result<Self> {
        if let Format::Feedback = format {
            if path == Path::new("-") {
                refuse!("--feedback takes a folder, as there is a page for each submission");
            }
            return AtomicFile::begin(&path.join("page")).map(|_| Self { format, path: Some(path.to_owned()) });
        }
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Self { format, path: None });
        }
        if path.is_dir() {
            refuse!("{} is a folder; name a file for the report", shown(path));
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if !is_stream(path) {
            // A new file with a case's name would become part of a case.
            let is_users = |path: &Path| has_case_extension(path) || languages.of(path).is_some();
            if is_users(path) || is_users(&real) || holds_something_else(&real) {
                let example = format.extension();
                refuse!(
                    "will not write a report over {}, which is a source, a case or some other file; use a new name, like report.{example}",
                    shown(path)
                );
            }
            AtomicFile::begin(&real)?;
        }
        Ok(Self { format, path: Some(real) })
    }

    pub(crate) fn takes_stdout(&self) -> bool {
        self.path.is_none()
    }

    pub(crate) fn shares_place_with(&self, other: &Self) -> bool {
        self.path == other.path && !self.path.as_deref().is_some_and(is_stream)
    }

    /// Returns what there is to tell, where the files have names that the user did not give.
    pub(super) fn write(self, report: &Report) -> Result<Option<String>> {
        let (Format::Feedback, Some(folder)) = (self.format, &self.path) else {
            return self.write_file(report).map(|()| None);
        };
        let (pages, languages) = (feedback::pages(report, folder), Languages::built_in());
        let write = |(path, page): &(PathBuf, Report)| Self::to(Format::Html, path, &languages)?.write_file(page);
        pages.iter().map(write).fold(Ok(()), Result::and)?;
        Ok(Some(format!("wrote {} in {}", count(pages.len(), "feedback page"), shown(folder))))
    }

    fn write_file(&self, report: &Report) -> Result<()> {
        let bytes = self.format.render(report).context("make a report")?;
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
        ("<!DOCTYPE html>", gavel_judge::formats::REPORT_MARK),
        (csv::BEGINNING, ""),
    ];
    let text = start.trim_start_matches('\u{feff}');
    !start.is_empty() && !marks.iter().any(|(beginning, mark)| text.starts_with(beginning) && text.contains(mark))
}
