//! Finding the programs in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::spec::is_cargo_package;
use super::{Languages, ProgramKind, ProgramSpec, modules};
use crate::base::error::{Result, ResultExt};
use crate::base::files;
use crate::base::text::natural_order;

/// Why something in a folder of programs is not one.
#[derive(Clone, Debug)]
pub enum NotSubmission {
    NoSources,
    UnknownLanguage,
    PartOf(PathBuf),
}

type PassedOver = Vec<(PathBuf, NotSubmission)>;

impl ProgramSpec {
    /// The source files and Cargo packages under `folder`, each named by its path from there.
    pub fn search(folder: &Path, languages: &Languages) -> Result<Vec<Self>> {
        Ok(Self::search_all(folder, languages)?.0)
    }

    /// Also gives the modules, and whatever lies directly in `folder` and has no program.
    pub(crate) fn search_all(folder: &Path, languages: &Languages) -> Result<(Vec<Self>, PassedOver)> {
        let mut found = Self::all_under(folder, languages)?;
        let used: HashSet<&Path> = found.iter().filter_map(Self::path).flat_map(Path::ancestors).collect();
        let is_header =
            |path: &Path| languages.iter().any(|(_, language)| language.siblings.contains(&files::extension(path)));
        let unused = files::entries(folder)
            .into_iter()
            .filter(|path| !used.contains(path.as_path()) && !is_ignored(path) && !is_header(path));
        let reason =
            |path: &Path| if path.is_dir() { NotSubmission::NoSources } else { NotSubmission::UnknownLanguage };
        let mut passed_over: PassedOver = unused.map(|path| (path.clone(), reason(&path))).collect();

        let owners = modules::owners(found.iter().filter_map(Self::path), languages);
        found.retain(|spec| spec.path().is_none_or(|path| !owners.contains_key(path)));
        found.sort_by(|a, b| natural_order(&a.name, &b.name));
        passed_over.extend(owners.into_iter().map(|(module, owner)| (module, NotSubmission::PartOf(owner))));
        Ok((found, passed_over))
    }

    fn all_under(folder: &Path, languages: &Languages) -> Result<Vec<Self>> {
        let named = |path: &Path, kind| {
            Self::new(path.strip_prefix(folder).unwrap_or(path).to_string_lossy(), kind, Path::new("."))
        };
        let mut found = Vec::new();
        let mut walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry.as_ref().map_err(|error| (error.path(), error.loop_ancestor())) {
                // A link back to a folder that is being searched adds nothing.
                Err((_, Some(_))) => continue,
                // What cannot be read costs one submission, whose build will say why.
                Err((Some(path), None)) if path != folder => {
                    let may_matter = !files::is_hidden(path) && (path.is_dir() || languages.of(path).is_some());
                    found.extend(may_matter.then(|| named(path, ProgramKind::File(path.to_owned()))));
                    continue;
                }
                _ => entry.cannot("search", folder)?,
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let is_ignored = is_ignored(path);
            if is_folder && (is_ignored || is_cargo_package(path)) {
                walk.skip_current_dir();
            }
            let kind = match is_folder {
                _ if is_ignored => continue,
                true if is_cargo_package(path) => ProgramKind::CargoPackage(path.to_owned()),
                false if languages.of(path).is_some() => ProgramKind::File(path.to_owned()),
                _ => continue,
            };
            found.push(named(path, kind));
        }
        Ok(found)
    }
}

fn is_ignored(path: &Path) -> bool {
    files::is_hidden(path) || ["__MACOSX", "__pycache__", "node_modules"].iter().any(|name| path.ends_with(name))
}
