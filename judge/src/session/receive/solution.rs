//! The file in which the user solves a received problem.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::error::{Result, ResultExt};
use crate::base::files;
use crate::base::units::ByteSize;
use crate::problem::formats::{Catalog, Selection, letter_of};

pub(super) fn read_template(path: &Path) -> Result<Vec<u8>> {
    files::read(path, ByteSize::mib(16))
}

/// Copies each template to its place, and gives the first place. With no template, nothing is written.
pub(super) fn start(selection: &Selection, problem: &str, templates: &[PathBuf]) -> Result<PathBuf> {
    let mut places = Vec::new();
    for template in templates {
        let (place, text) = (place(selection, problem, &files::extension(template)), read_template(template)?);
        File::create_new(&place).and_then(|mut file| file.write_all(&text)).cannot("write", &place)?;
        places.push(place);
    }
    Ok(places.into_iter().next().unwrap_or_else(|| place(selection, problem, "cpp")))
}

/// `a.cpp` here, if that name is free and would find this problem. Else `sol.cpp` in the problem's folder.
fn place(selection: &Selection, problem: &str, extension: &str) -> PathBuf {
    let finds_it = |path: &PathBuf| {
        let found = Catalog::open(selection.clone(), None).and_then(|catalog| catalog.problem_for(Some(path)));
        found.is_ok_and(|found| found.name == problem)
    };
    let short =
        letter_of(problem).and(problem.split('-').next()).map(|label| Path::new(label).with_extension(extension));
    let short = short.filter(|path| path.symlink_metadata().is_err()).filter(finds_it);
    short.unwrap_or_else(|| Path::new(problem).join("sol").with_extension(extension))
}
