//! `judge test DIR`, where the folder holds the solutions of many problems.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Catalog;
use super::nearest::{Tree, is_helper};
use super::submissions::keep_apart;
use crate::base::error::Result;
use crate::base::files;
use crate::base::text::natural_order;
use crate::build::{Found, ProgramKind, ProgramSpec, is_program, text_of};
use crate::platform::Real;
use crate::problem::formats::borrowed::Kept;
use crate::problem::formats::enclosing_package;
use crate::problem::formats::marker::{Marker, Subject};
use crate::problem::store::case_names;

pub(crate) struct Repository {
    /// Each is named by its path from the current folder. Some may have no cases.
    pub sources: Vec<ProgramSpec>,
    /// The tests whose markers say to leave them out.
    pub ignored: Vec<String>,
    pub unused_cases: Vec<PathBuf>,
}

impl Catalog {
    /// There is none where the programs are of one problem, as a class is.
    pub(crate) fn repository(&self, typed: &[OsString]) -> Result<Option<Repository>> {
        let (here, languages) = (files::absolute(Path::new("."))?, &self.preferences.languages);
        let is_folder =
            |word: &OsString| matches!(ProgramSpec::parse(word, &here).kind, ProgramKind::File(path) if path.is_dir());
        let is_chosen = self.selection.name.is_some()
            || self.selection.cases.is_some()
            || self.config.as_ref().is_some_and(|config| config.default_problem().is_some());
        if is_chosen
            || !typed.iter().any(is_folder)
            || typed.iter().any(|word| enclosing_package(Path::new(word)).is_some())
        {
            return Ok(None);
        }
        let real = Vec::from_iter(typed.iter().filter_map(|word| Path::new(word).real().ok()));
        let top = match &real[..] {
            _ if real.len() == typed.len() && real.iter().all(|path| path.starts_with(&here)) => here,
            [only] if typed.len() == 1 && case_names(&here, &|_| true).is_ok_and(|own| own.is_empty()) => only.clone(),
            _ => return Ok(None),
        };
        let (mut paths, mut programs) = (Vec::new(), HashSet::<PathBuf>::from_iter(real.clone()));
        for path in &real {
            let all =
                |specs: Vec<ProgramSpec>| Vec::from_iter(specs.iter().filter_map(|own| own.path().map(Path::to_owned)));
            if path.is_dir() {
                paths.extend(all(ProgramSpec::all_under(path, languages)?));
                programs.extend(all(Found::under(path, languages)?.programs));
            } else {
                paths.push(path.clone());
            }
        }
        paths.retain(|path| self.is_users(path));
        paths.sort_by(|one, other| natural_order(&one.to_string_lossy(), &other.to_string_lossy()));
        paths.dedup();
        let markers: HashMap<PathBuf, Marker> =
            paths.iter().filter_map(|path| Some((path.clone(), Marker::of(path, languages)?))).collect();
        paths.retain(|path| markers.contains_key(path) || real.contains(path) || !is_helper(path, &top));

        let tree = Tree::read(top, self)?;
        let is_all = real == [tree.top.clone()];
        let is_one_problem = tree.is_one_problem(is_all);
        // A source whose `main` comes from a template looks like a module, but no module has cases named after it.
        let is_solution = |path: &Path| match tree.own(path) {
            Some(own) => {
                programs.contains(path) || (own.is_one_of_several && files::folder_of(path) == tree.top.join(&own.home))
            }
            None => programs.contains(path) && (path.is_dir() || is_program(&text_of(path))),
        };
        paths.retain(|path| markers.contains_key(path) || is_solution(path));
        let has_own = tree.sets_apart(paths.iter().map(PathBuf::as_path))
            || (is_all && tree.has_unsolved_problems())
            || paths.iter().any(|path| tree.own(path).is_none() && Kept::of(path).is_some());
        if (is_one_problem && markers.len() < paths.len().div_ceil(2)) || (markers.is_empty() && !has_own) {
            return Ok(None);
        }

        let is_ignored = |path: &PathBuf| markers.get(path).is_some_and(|marker| marker.subject == Subject::Ignored);
        let (ignored, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_ignored);
        let spec_of = |path: &PathBuf| ProgramSpec {
            name: files::shown(path),
            ..ProgramSpec::parse(files::short(path).as_os_str(), Path::new("."))
        };
        let mut sources = Vec::from_iter(paths.iter().map(spec_of));
        let mut rivals: HashMap<usize, Vec<&mut ProgramSpec>> = HashMap::new();
        for (spec, path) in sources.iter_mut().zip(&paths) {
            tree.own(path)
                .into_iter()
                .map(|own| own.cases[0])
                .zip([spec])
                .for_each(|(case, spec)| rivals.entry(case).or_default().push(spec));
        }
        rivals.into_values().for_each(|specs| keep_apart(specs, languages));
        let mut unused_cases = tree.unused();
        unused_cases
            .retain(|case| real.iter().any(|typed| case.starts_with(typed)) && enclosing_package(case).is_none());
        _ = self.repository.set(tree);
        Ok(Some(Repository { sources, ignored: ignored.iter().map(|path| files::shown(path)).collect(), unused_cases }))
    }
}
