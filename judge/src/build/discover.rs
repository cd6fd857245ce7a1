//! Finding the programs in a folder.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::spec::is_cargo_package;
use super::{Languages, ProgramKind, ProgramSpec, files_of, modules, text_of};
use crate::base::error::{Result, ResultExt};
use crate::base::files;
use crate::base::text::natural_order;
use crate::platform::Real;

/// Why something in a folder of programs is not one.
#[derive(Clone, Debug)]
pub(crate) enum NotSubmission {
    NoSources,
    UnknownLanguage,
    PartOf(PathBuf),
    /// A folder of headers or modules, which a language's row names or a program uses.
    Library,
}

/// What a folder holds.
pub(crate) struct Found {
    /// Each is named by its path from the folder.
    pub programs: Vec<ProgramSpec>,
    /// The innermost folder that holds every source.
    pub top: PathBuf,
    /// The modules, and whatever lies beside the programs or their folders and has no program.
    pub passed_over: Vec<(PathBuf, NotSubmission)>,
}

impl Found {
    pub(crate) fn under(folder: &Path, languages: &Languages) -> Result<Self> {
        let mut programs = ProgramSpec::all_under(folder, languages)?;
        let mut libraries = named_libraries(folder, languages);
        libraries.extend(used_libraries(folder, &programs, languages));
        let is_in_library =
            |spec: &ProgramSpec| spec.path().is_some_and(|path| libraries.iter().any(|own| path.starts_with(own)));
        let used: HashSet<PathBuf> =
            programs.iter().filter_map(ProgramSpec::path).flat_map(Path::ancestors).map(Into::into).collect();
        let mut passed_over = Vec::new();
        if !programs.iter().all(is_in_library) {
            programs.retain(|spec| !is_in_library(spec));
            let with_sources = libraries.iter().filter(|library| used.contains(*library));
            passed_over.extend(with_sources.map(|library| (library.clone(), NotSubmission::Library)));
        }
        let top = files::common_folder(programs.iter().filter_map(ProgramSpec::path)).unwrap_or(folder).to_owned();
        let owners = modules::owners(programs.iter().filter_map(ProgramSpec::path), languages);
        programs.retain(|spec| spec.path().is_none_or(|path| !owners.contains_key(path)));
        programs.sort_by(|a, b| natural_order(&a.name, &b.name));

        let is_header =
            |path: &Path| languages.iter().any(|(_, language)| language.siblings.contains(&files::extension(path)));
        // An archive often puts a folder of its own around a class.
        let innermost = if programs.len() > 1 { &top } else { folder };
        for path in innermost.ancestors().take_while(|above| above.starts_with(folder)).flat_map(files::entries) {
            let holds_library = libraries.iter().any(|library| library.starts_with(&path));
            if !used.contains(&path) && !is_ignored(&path) && !is_header(&path) && !holds_library {
                let reason = if path.is_dir() { NotSubmission::NoSources } else { NotSubmission::UnknownLanguage };
                passed_over.push((path, reason));
            }
        }
        passed_over.extend(owners.into_iter().map(|(module, owner)| (module, NotSubmission::PartOf(owner))));
        Ok(Self { programs, top, passed_over })
    }
}

/// The folders under `folder` that a language's row lets every program read.
fn named_libraries(folder: &Path, languages: &Languages) -> BTreeSet<PathBuf> {
    let Ok(real) = folder.real() else { return BTreeSet::new() };
    let named = languages.iter().flat_map(|(_, language)| &language.read).filter_map(|path| path.real().ok());
    named.filter(|path| *path != real).filter_map(|path| Some(folder.join(path.strip_prefix(&real).ok()?))).collect()
}

/// The folders directly in `folder` that hold only modules, of which a program takes in some.
fn used_libraries(folder: &Path, sources: &[ProgramSpec], languages: &Languages) -> BTreeSet<PathBuf> {
    let branch = |path: &Path| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
    let (programs, modules): (Vec<&Path>, Vec<&Path>) = (sources.iter().filter_map(ProgramSpec::path))
        .partition(|path| path.is_dir() || modules::is_program(&text_of(path)));
    let taken: HashSet<PathBuf> = programs.iter().filter_map(|path| branch(path)).collect();
    let mut libraries: BTreeSet<PathBuf> = modules.into_iter().filter_map(branch).collect();
    libraries.retain(|library| library.is_dir() && !taken.contains(library));
    if !libraries.is_empty() {
        let used: Vec<PathBuf> = programs.iter().flat_map(|path| files_of(path, languages)).collect();
        libraries.retain(|library| library.real().is_ok_and(|real| used.iter().any(|file| file.starts_with(&real))));
    }
    libraries
}

impl ProgramSpec {
    /// The source files and Cargo packages under `folder`, each named by its path from there.
    pub fn search(folder: &Path, languages: &Languages) -> Result<Vec<Self>> {
        Ok(Found::under(folder, languages)?.programs)
    }

    /// The same, with modules and libraries. No file is read.
    pub(crate) fn all_under(folder: &Path, languages: &Languages) -> Result<Vec<Self>> {
        let named = |path: &Path, kind| {
            Self::new(files::slashed(path.strip_prefix(folder).unwrap_or(path)), kind, Path::new("."))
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
