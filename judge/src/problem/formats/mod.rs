//! judge.toml, a bare folder, and a Kattis or Polygon package, each loaded into one [`Problem`].
//!
//! A format's differences end here: nothing else asks which format a problem came from.

mod archive;
mod borrowed;
mod catalog;
mod config;
mod foreign;
pub(crate) mod helpers;
mod kattis;
mod library_checker;
mod marker;
mod pages;
mod pairing;
mod polygon;
mod round;
mod settings;
mod statement;
mod subtask;

use std::path::{Path, PathBuf};

pub use self::catalog::Selection;
pub(crate) use self::catalog::{Catalog, Repository};
pub(crate) use self::library_checker::make as make_cases;
pub(crate) use self::round::letter_of;
pub use self::settings::{Settings, check_file_name, parse_tolerance};
pub(crate) use self::statement::REPORT_MARK;
pub(crate) use self::statement::has_fraction;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::build::Languages;
use crate::model::{OriginKind, Owner, Problem};
use crate::platform::Real;

/// Whether a path is a folder, or an archive that can stand for one.
pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir() || archive::is_archive(path)
}

fn is_package(folder: &Path) -> bool {
    kattis::is_package(folder) || polygon::is_package(folder)
}

/// The package that `path` is, or lies in.
fn enclosing_package(path: &Path) -> Option<PathBuf> {
    path.real().ok()?.ancestors().find(|folder| is_package(folder)).map(Path::to_owned)
}

/// The problem in an archive. Its files lie in the cache, where nothing is to be added to them.
fn load_archive(name: &str, path: &Path, languages: &Languages) -> Result<Problem> {
    let folder = archive::unpacked(path)?;
    if !is_package(&folder) && folder.join("judge.toml").exists() {
        return Err(Error::in_file(path, "it holds a judge.toml, which is not read from an archive; unpack it"));
    }
    if !is_package(&folder) && !packages_in(&folder).is_empty() {
        return Err(Error::in_file(path, "it holds several packages; unpack it, and name one of them"));
    }
    let problem = load_folder(name, OriginKind::Folder(path.to_owned()), &folder, languages)?;
    let owner = if problem.owner == Owner::User { Owner::Format("zip archive") } else { problem.owner };
    Ok(Problem { owner, archive: Some(path.to_owned()), ..problem })
}

/// The packages that lie in a folder, or in its problems/, as those of a Polygon contest do.
fn packages_in(folder: &Path) -> Vec<PathBuf> {
    let inside = [files::entries(folder), files::entries(&folder.join("problems"))].concat();
    inside.into_iter().filter(|inner| is_package(inner)).collect()
}

/// The problem that a folder or an archive makes by itself: a package, or cases and perhaps an input.spec.
fn load_folder(name: &str, origin: OriginKind, folder: &Path, languages: &Languages) -> Result<Problem> {
    if kattis::is_package(folder) {
        return kattis::load(name, folder, languages);
    }
    if polygon::is_package(folder) {
        return polygon::load(name, folder, languages);
    }
    if archive::is_archive(folder) {
        return load_archive(name, folder, languages);
    }
    let description = folder.join("input.spec");
    let mut problem = Problem {
        name: name.to_owned(),
        origin: origin.into(),
        folder: Some(folder.to_owned()),
        cases: Some(folder.to_owned()),
        description: description.exists().then(|| settings::read_description(&description)).transpose()?,
        ..Problem::default()
    };
    foreign::read_info(&mut problem, folder).map(|()| problem)
}

/// Whether `folder` lies in a package of another tool's format, where the judge writes nothing.
pub(crate) fn is_read_only(folder: &Path) -> bool {
    enclosing_package(folder).is_some()
}

/// Whether a file in a problem's folder is an input description, or holds a package's settings.
pub(crate) fn is_settings_file(path: &Path) -> bool {
    !files::is_hidden(path)
        && (files::extension(path) == "spec" || path.ends_with("problem.yaml") || path.ends_with("problem.xml"))
}
