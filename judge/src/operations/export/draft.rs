//! A package's files, in a hidden folder until all are there.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::platform::Real;
use crate::platform::{set_executable, symlink};
use tempfile::TempDir;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::problem::store::read_raw;

pub(super) struct Draft {
    /// Holds the package, and then its archive.
    scratch: TempDir,
    out: PathBuf,
    /// Windows has no mode by which to tell them.
    scripts: RefCell<Vec<PathBuf>>,
}

impl Draft {
    /// `cases` is the problem's folder of cases, in which a package would be taken for more of them.
    pub(super) fn begin(out: &Path, cases: Option<&Path>) -> Result<Self> {
        if out.symlink_metadata().is_ok() {
            refuse!("{} exists already, and nothing is overwritten; choose another name, or move it away", shown(out));
        }
        let parent = files::folder_of(out);
        fs::create_dir_all(parent).cannot("create", parent)?;
        let is_among_cases = cases.is_some_and(|cases| {
            files::absolute(parent).is_ok_and(|own| cases.real().is_ok_and(|cases| own.starts_with(cases)))
        });
        if is_among_cases && !is_archive(out) {
            refuse!(
                "{} would lie among the problem's cases, and double them; choose a place outside, or a .zip",
                shown(out)
            );
        }
        let scratch = TempDir::with_prefix_in(".gavel-", parent).cannot("write in", parent)?;
        Ok(Self { scratch, out: out.to_owned(), scripts: RefCell::default() })
    }

    pub(super) fn root(&self) -> PathBuf {
        self.scratch.path().join("package")
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.root().join(path).symlink_metadata().is_ok()
    }

    fn place(&self, path: &str) -> Result<PathBuf> {
        let place = self.root().join(path);
        fs::create_dir_all(files::folder_of(&place)).cannot("write in", &self.out).map(|()| place)
    }

    /// Two files of one name are an error, unless they are the same.
    pub(super) fn write(&self, path: &str, contents: impl Into<Blob>) -> Result<()> {
        let (place, contents) = (self.place(path)?, contents.into());
        if self.has(path) && !read_raw(&place)?.is_same_as(&contents) {
            refuse!("two different files would both be {path} in the package; rename one");
        }
        File::create(&place).and_then(|file| contents.write_to(&file)).cannot("write in", &self.out)
    }

    pub(super) fn write_script(&self, path: &str, text: &str) -> Result<()> {
        self.write(path, text)?;
        self.scripts.borrow_mut().push(self.root().join(path));
        set_executable(&self.place(path)?, true).cannot("write in", &self.out)
    }

    /// Whether a program of the package is started by a shell script.
    pub(super) fn needs_a_shell(&self) -> bool {
        !self.scripts.borrow().is_empty()
    }

    /// An archive gets a copy instead, since not every judge unpacks links.
    pub(super) fn link(&self, path: &str, target: &str) -> Result<()> {
        let shared = path.split('/').zip(target.split('/')).take_while(|(own, other)| own == other).count();
        let way = std::iter::repeat_n("..", path.matches('/').count() - shared).chain(target.split('/').skip(shared));
        symlink(way.collect::<PathBuf>(), self.place(path)?).cannot("write in", &self.out)
    }

    pub(super) fn publish(self) -> Result<()> {
        let (whole, claim) = if is_archive(&self.out) {
            let archive = self.scratch.path().join("archive");
            self.pack(&archive).cannot("write", &self.out)?;
            (archive, File::create_new(&self.out).map(drop))
        } else {
            (self.root(), fs::create_dir(&self.out))
        };
        // The name is claimed first, as renaming would replace what has come meanwhile.
        claim.and_then(|()| crate::platform::rename(whole, &self.out)).cannot("create", &self.out)
    }

    /// DOMjudge wants the files at the top of a .zip, and finds a submission that is a folder by that folder's own entry.
    /// In a .kpp they are in a folder of its name, as the format says.
    fn pack(&self, archive: &Path) -> io::Result<()> {
        let (root, mut zip) = (self.root(), ZipWriter::new(io::BufWriter::new(File::create(archive)?)));
        let top = if files::extension(&self.out) == "kpp" { files::stem(&self.out) } else { String::new() };
        for entry in WalkDir::new(&root).min_depth(1).follow_links(true).sort_by_file_name() {
            let entry = entry?;
            let name = Path::new(&top).join(entry.path().strip_prefix(&root).unwrap_or(entry.path()));
            if entry.file_type().is_file() {
                let mode =
                    if self.scripts.borrow().iter().any(|script| script == entry.path()) { 0o755 } else { 0o644 };
                zip.start_file(files::slashed(&name), SimpleFileOptions::default().unix_permissions(mode))?;
                io::copy(&mut File::open(entry.path())?, &mut zip)?;
            } else {
                zip.add_directory(files::slashed(&name), SimpleFileOptions::default())?;
            }
        }
        io::Write::flush(&mut zip.finish()?)
    }
}

fn is_archive(out: &Path) -> bool {
    ["zip", "kpp"].contains(&files::extension(out).as_str())
}
