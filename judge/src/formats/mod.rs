//! judge.toml, a bare folder and a Kattis package, each loaded into one [`Problem`].
//!
//! A format's differences end here: nothing else asks which format a problem came from.

mod catalog;
mod config;
mod kattis;
mod round;
mod settings;

use std::path::Path;

pub use self::catalog::{Catalog, Selection};
pub use self::config::Preferences;
pub use self::round::letter_of;
pub use self::settings::{Settings, check_file_name, parse_tolerance};
use crate::base::error::Result;
use crate::base::files;
use crate::build::Languages;
use crate::model::{OriginKind, Problem};

/// The problem that a folder makes by itself: a Kattis package, or cases and perhaps an input.spec.
fn load_folder(name: &str, origin: OriginKind, folder: &Path, languages: &Languages) -> Result<Problem> {
    if kattis::is_package(folder) {
        return kattis::load(name, folder, languages);
    }
    let description = folder.join("input.spec");
    Ok(Problem {
        name: name.to_owned(),
        origin: origin.into(),
        folder: Some(folder.to_owned()),
        cases: Some(folder.to_owned()),
        description: description.exists().then(|| settings::read_description(&description)).transpose()?,
        ..Problem::default()
    })
}

/// Whether `folder` lies in a package of another tool's format, where the judge writes nothing.
pub fn is_read_only(folder: &Path) -> bool {
    kattis::enclosing(folder).is_some()
}

/// Whether a file in a problem's folder is an input description, or holds a package's settings.
pub fn is_settings_file(path: &Path) -> bool {
    !files::is_hidden(path) && (files::extension(path) == "spec" || path.ends_with("problem.yaml"))
}
