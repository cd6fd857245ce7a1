//! A problem's folder, and the copy of it that the judge is given.

use std::fs;
use std::path::{Path, PathBuf};

use gavel_generator::Spec;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::lab::Lab;

pub(crate) struct Problem {
    /// Its path from the folder of all problems.
    pub name: String,
    /// The top folder that it lies in, if any.
    pub group: String,
    pub truth: Option<Spec>,
    folder: PathBuf,
    pub right: Vec<PathBuf>,
    pub wrong: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub program: &'a Path,
    pub reference: &'a Path,
}

impl Problem {
    pub(crate) fn all_in(root: &Path) -> Vec<Self> {
        let folders = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        let folders = folders.map(|entry| entry.unwrap().into_path());
        let is_problem =
            |folder: &PathBuf| folder.join("sample").is_dir() && !files_in(&folder.join("right")).is_empty();
        folders.filter(is_problem).map(|folder| Self::read(root, folder)).collect()
    }

    fn read(root: &Path, folder: PathBuf) -> Self {
        let name = folder.strip_prefix(root).unwrap().display().to_string();
        let truth = fs::read_to_string(folder.join("input.spec")).ok();
        Self {
            group: name.split_once('/').map_or("", |(top, _)| top).to_owned(),
            truth: truth.map(|text| Spec::parse(&name, &text).unwrap_or_else(|error| panic!("{error}"))),
            right: files_in(&folder.join("right")),
            wrong: files_in(&folder.join("wrong")),
            name,
            folder,
        }
    }

    /// The first right program is the reference for those of other authors, which have other stems.
    pub(crate) fn right_pairs(&self, takes_all: bool) -> impl Iterator<Item = Pair<'_>> {
        let reference = &self.right[0];
        let others = self.right.iter().filter(move |own| takes_all || own.file_stem() != reference.file_stem());
        others.map(|program| Pair { program, reference })
    }

    /// A wrong program's reference is its own fix, if there is one.
    pub(crate) fn wrong_pairs(&self) -> impl Iterator<Item = Pair<'_>> {
        self.wrong.iter().map(|program| {
            let own = self.right.iter().find(|right| right.file_stem() == program.file_stem());
            Pair { program, reference: own.unwrap_or(&self.right[0]) }
        })
    }

    /// A new folder with only the statement and the samples.
    pub(crate) fn copy(&self, lab: &Lab) -> TempDir {
        let copy = tempfile::Builder::new().prefix("problem-").tempdir_in(lab.path("")).unwrap();
        let statements =
            files_in(&self.folder).into_iter().filter(|file| file.file_stem() == Some("statement".as_ref()));
        for file in statements.chain(files_in(&self.folder.join("sample"))) {
            copy_file(&file, &copy.path().join(file.strip_prefix(&self.folder).unwrap()));
        }
        copy
    }
}

/// Lays out examples/statement as a folder of one problem.
pub(crate) fn example(lab: &Lab) -> PathBuf {
    let from = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/statement"));
    for file in WalkDir::new(from).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(from).unwrap();
        let folder = match name.to_str() {
            Some("right.py") => "right",
            Some("mine.cpp") => "wrong",
            _ => "",
        };
        copy_file(file.path(), &lab.path("examples/statement").join(folder).join(name));
    }
    lab.path("examples")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// The copy can be written to, whatever the mode of the original.
pub(crate) fn copy_file(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::write(to, fs::read(from).unwrap()).unwrap();
}
