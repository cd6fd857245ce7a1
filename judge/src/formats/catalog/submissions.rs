//! The submissions on a command line, each with its problem.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;

use super::{Catalog, name_in_round};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::build::{ProgramKind, ProgramSpec};
use crate::event::{EventSink, Warning};
use crate::formats::{enclosing_package, is_settings_file};
use crate::model::Problem;
use crate::store::is_case_file;

impl Catalog {
    /// The submissions that were typed, and those in any typed folders, each group with its problem.
    pub fn submissions(
        &self,
        typed: &[OsString],
        events: &mut dyn EventSink,
    ) -> Result<Vec<(Problem, Vec<ProgramSpec>)>> {
        let mut specs = Vec::new();
        for word in typed {
            let spec = ProgramSpec::typed(word)?;
            match &spec.kind {
                ProgramKind::File(folder) if folder.is_dir() => {
                    specs.extend(self.submissions_in(folder, typed.len(), events)?)
                }
                _ => specs.push(spec),
            }
        }
        let mut groups: Vec<(Problem, Vec<ProgramSpec>)> = Vec::new();
        // A class has many files in one folder, and loading a problem for each would be slow.
        let mut group_of_place = HashMap::new();
        for spec in specs {
            let folder = spec
                .path()
                .and_then(|path| path.canonicalize().ok())
                .map(|path| if path.is_dir() { path } else { files::folder_of(&path).to_owned() });
            let place = (folder, spec.path().and_then(name_in_round));
            let group = match group_of_place.get(&place) {
                Some(&group) => group,
                None => {
                    let problem = self.problem_for(spec.path())?;
                    let is_it =
                        |(known, _): &(Problem, _)| (&known.name, &known.folder) == (&problem.name, &problem.folder);
                    let group = groups.iter().position(is_it).unwrap_or(groups.len());
                    groups.extend((group == groups.len()).then(|| (problem, Vec::new())));
                    *group_of_place.entry(place).or_insert(group)
                }
            };
            let (problem, members) = &mut groups[group];
            members.push(problem.as_submission(spec));
        }
        Ok(groups)
    }

    /// `arguments` counts all that was typed, this folder too.
    fn submissions_in(&self, folder: &Path, arguments: usize, events: &mut dyn EventSink) -> Result<Vec<ProgramSpec>> {
        if enclosing_package(folder).is_some()
            && let examples @ [_, ..] = &self.problem_for(Some(folder))?.examples_at(folder)[..]
        {
            return Ok(examples.to_vec());
        }
        let (mut found, mut passed_over) = ProgramSpec::search_all(folder, &self.preferences.languages)?;
        passed_over.retain(|(path, _)| !holds_only_cases(path));
        if !passed_over.is_empty() {
            events.warn(Warning::NotSubmissions(passed_over));
        }
        if found.is_empty() {
            refuse!("there are no source files in {}; for a folder of cases, pass --cases", shown(folder));
        }
        // Beside other arguments, names from inside the folder could be ambiguous.
        for spec in found.iter_mut().filter(|_| arguments > 1) {
            spec.name = shown(&folder.join(&spec.name));
        }
        Ok(found)
    }
}

/// Whether it is a case file or a problem's settings, or a folder with nothing else.
fn holds_only_cases(path: &Path) -> bool {
    let inside = files::entries(path);
    if inside.is_empty() {
        return path.is_file() && (is_case_file(path) || is_settings_file(path) || path.ends_with("judge.toml"));
    }
    !path.is_symlink() && inside.iter().all(|path| files::is_hidden(path) || holds_only_cases(path))
}
