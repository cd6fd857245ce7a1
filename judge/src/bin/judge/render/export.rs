//! The reports that go to files.

use std::io;
use std::path::{Path, PathBuf};

use gavel_judge::report::text::count;
use gavel_judge::report::{Destination, Report, feedback_pages};
use gavel_judge::{Result, refuse};

use super::{csv, html, junit, markdown};

type Render = fn(&Report) -> io::Result<Vec<u8>>;

#[derive(Clone, Default)]
pub(crate) struct Exports {
    files: Vec<(Render, Destination)>,
    /// A folder for a page for each submission.
    feedback: Option<PathBuf>,
    /// Whether those pages show edits.
    shows_edits: bool,
    /// Whether the command has a report to give, whatever was asked for.
    are_offered: bool,
}

impl Exports {
    /// `paths` are those for JSON, JUnit, CSV, HTML and Markdown.
    pub(crate) fn new(paths: [Option<&Path>; 5], feedback: Option<&Path>, shows_edits: bool) -> Result<Self> {
        let formats: [(&str, Render); 5] = [
            ("json", json),
            ("xml", junit::render),
            ("csv", csv::render),
            ("html", html::render),
            ("md", markdown::render),
        ];
        let mut files: Vec<(Render, Destination)> = Vec::new();
        for (path, (extension, render)) in paths.into_iter().zip(formats).filter_map(|(path, own)| Some((path?, own))) {
            let destination = Destination::new(path, extension)?;
            if files.iter().any(|(_, other)| other.is_shared_with(&destination)) || feedback == Some(path) {
                refuse!("two reports cannot both go to {}", path.display());
            }
            files.push((render, destination));
        }
        if feedback == Some(Path::new("-")) {
            refuse!("--feedback takes a folder, as there is a page for each submission");
        }
        feedback.map(Destination::check_folder).transpose()?;
        Ok(Self { files, feedback: feedback.map(Path::to_owned), shows_edits, are_offered: true })
    }

    pub(super) fn are_offered(&self) -> bool {
        self.are_offered
    }

    pub(crate) fn take_stdout(&self) -> bool {
        self.files.iter().any(|(_, destination)| destination.is_stdout())
    }

    /// How each went, with what there is to tell where the files have names that the user did not give.
    pub(super) fn write(&self, report: &Report) -> Vec<Result<Option<String>>> {
        let files = self.files.iter().map(|(render, destination)| destination.write(render(report)).map(|()| None));
        let pages = self.feedback.iter().map(|folder| {
            let pages = feedback_pages(report, folder, self.shows_edits);
            let write = |(path, page): &(PathBuf, Report)| Destination::new(path, "html")?.write(html::render(page));
            pages.iter().map(write).fold(Ok(()), Result::and)?;
            Ok(Some(format!("wrote {} in {}", count(pages.len(), "feedback page"), folder.display())))
        });
        files.chain(pages).collect()
    }
}

fn json(report: &Report) -> io::Result<Vec<u8>> {
    Ok([serde_json::to_vec_pretty(report)?, b"\n".to_vec()].concat())
}
