//! The submissions on a command line, each with its problem.

mod roll;

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use self::roll::Roll;
use super::{Catalog, name_in_round};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::natural_order;
use crate::build::{Found, Languages, NotSubmission, ProgramKind, ProgramSpec, files_of, stands_alone};
use crate::model::Problem;
use crate::model::event::{EventSink, Warning};
use crate::platform::Real;
use crate::problem::formats::borrowed::Kept;
use crate::problem::formats::helpers::Helpers;
use crate::problem::formats::marker::Marker;
use crate::problem::formats::{enclosing_package, is_settings_file};
use crate::problem::store::is_case_file;
use crate::sandbox::Containment;

/// Files of these kinds, or of these names, lie among submissions and are none.
const OTHER_EXTENSIONS: &[&str] =
    &["class", "csv", "exe", "html", "json", "lock", "log", "md", "toml", "xlsx", "xml", "yaml", "yml"];
const OTHER_NAMES: &[&str] = &[
    "cmakelists",
    "license",
    "log",
    "makefile",
    "notes",
    "problem",
    "problems",
    "readme",
    "requirements",
    "statement",
];

/// A source of one of these names is not named after a student.
const MAIN_NAMES: [&str; 3] = ["main", "sol", "solution"];

impl Catalog {
    /// The submissions that were typed, and those in any typed folders, each group with its problem.
    pub(crate) fn submissions(
        &self,
        typed: &[OsString],
        events: &mut dyn EventSink,
    ) -> Result<Vec<(Problem, Vec<ProgramSpec>)>> {
        let mut roll = Roll::new(typed.len());
        for word in typed {
            let spec = ProgramSpec::typed(word)?;
            match &spec.kind {
                ProgramKind::File(folder) if folder.is_dir() => self.enrol(folder, &mut roll, events)?,
                _ => roll.add_typed(spec),
            }
        }
        let (absent, specs): (Vec<_>, Vec<_>) =
            roll.finish(&self.preferences.languages).into_iter().partition(|spec| spec.objection.is_some());
        if let (None, Some(folder)) = (specs.first(), absent.first().and_then(ProgramSpec::path)) {
            return no_sources(folder);
        }
        let mut groups: Vec<(Problem, Vec<ProgramSpec>)> = Vec::new();
        // A class has many files in one folder, and loading a problem for each would be slow.
        let mut group_of_place = HashMap::new();
        let named: HashSet<&Path> = typed.iter().map(|word| files::short(Path::new(word))).collect();
        let own_path =
            |spec: &ProgramSpec| spec.path().filter(|path| named.contains(files::short(path))).map(Path::to_owned);
        for spec in specs {
            let with_cases = own_path(&spec).filter(|path| Kept::of(path).is_some());
            let folder = spec
                .path()
                .and_then(|path| path.real().ok())
                .map(|path| if path.is_dir() { path } else { files::folder_of(&path).to_owned() });
            let may_differ = |path: &&Path| {
                self.has_many_problems()
                    || (named.contains(files::short(path)) && Marker::of(path, &self.preferences.languages).is_some())
            };
            let by_itself = with_cases.clone().or(spec.path().filter(may_differ).map(Path::to_owned));
            let place = (folder, spec.path().and_then(name_in_round), by_itself);
            let group = match group_of_place.get(&place) {
                Some(&group) => group,
                None => {
                    let with_cases = with_cases.map(|path| self.problem_for_own(Some(&path))).transpose()?;
                    let problem = match with_cases.filter(|own| !own.borrowed.is_empty()) {
                        Some(problem) => problem,
                        None => self.problem_for(spec.path())?,
                    };
                    let group = groups.iter().position(|(known, _)| is_same(known, &problem)).unwrap_or(groups.len());
                    groups.extend((group == groups.len()).then(|| (problem, Vec::new())));
                    *group_of_place.entry(place).or_insert(group)
                }
            };
            let (problem, members) = &mut groups[group];
            members.push(problem.as_submission(spec));
        }
        // Helpers count only if all who are judged together have them.
        for (problem, members) in &mut groups {
            let helpers = |spec| own_path(spec).map(|path| Helpers::beside(&path, &self.preferences.languages));
            let first = helpers(&members[0]).filter(|own| !own.is_empty()).map(Helpers::without_brute);
            let is_shared =
                first.is_some() && members[1..].iter().all(|other| helpers(other).map(Helpers::without_brute) == first);
            if is_shared || (members.len() == 1 && problem.interactor.is_some() && own_path(&members[0]).is_some()) {
                *problem = self.problem_for_own(members[0].path())?;
            }
        }
        for (_, members) in groups.iter_mut().filter(|_| !absent.is_empty()) {
            members.extend(absent.iter().cloned());
            members.sort_by(|a, b| natural_order(&a.name, &b.name));
        }
        Ok(groups)
    }

    /// Puts everyone in a typed folder on the roll.
    fn enrol(&self, folder: &Path, roll: &mut Roll, events: &mut dyn EventSink) -> Result<()> {
        if enclosing_package(folder).is_some()
            && let examples @ [_, ..] = &self.problem_for(Some(folder))?.examples_at(folder)[..]
        {
            examples.iter().for_each(|spec| roll.add_example(spec.clone()));
            return Ok(());
        }
        let Found { mut programs, top, mut passed_over } = Found::under(folder, &self.preferences.languages)?;
        passed_over.retain(|(path, reason)| match reason {
            NotSubmission::PartOf(owner) if files::folder_of(owner) == top && self.is_rival(path, owner) => {
                programs.push(ProgramSpec::parse(path.as_os_str(), Path::new("")));
                false
            }
            _ => !holds_only_cases(path),
        });
        let Some(first) = programs.first() else {
            if roll.has_several_arguments() && !holds_only_cases(folder) {
                roll.add_absent(folder, folder, NotSubmission::NoSources);
                return Ok(());
            }
            if !passed_over.is_empty() {
                events.warn(Warning::NotSubmissions(passed_over));
            }
            return no_sources(folder);
        };

        let cases = self.folders_of_cases(first);
        let lies_in = |outer: &Path| outer.real().is_ok_and(|real| cases.iter().any(|own| own.starts_with(&real)));
        let paths = || programs.iter().filter_map(ProgramSpec::path);
        let have_folders = paths().filter(|path| files::folder_of(path) != top).count() > 1;
        // Beside the cases, or in one student's folder, most other files are nobody's submission.
        let is_main = |path: &Path| MAIN_NAMES.contains(&files::stem(path).to_lowercase().as_str());
        let is_one_students = roll.has_several_arguments() || (top == folder && paths().all(is_main));
        let is_class = !lies_in(folder) && (have_folders || !is_one_students);
        // As `kim.zip` and `kim.pdf` are, beside the folder `kim` or the source `kim.c`.
        let names: HashSet<PathBuf> = paths().flat_map(Path::ancestors).map(|path| path.with_extension("")).collect();
        let has_a_row = |path: &Path| path.is_file() && names.contains(&path.with_extension(""));
        let is_library = |place: &Path| {
            let (Ok(real), languages) = (place.real(), &self.preferences.languages) else { return false };
            paths().flat_map(|path| files_of(path, languages)).any(|file| file.starts_with(&real))
        };
        passed_over.retain(|(path, reason)| {
            let is_student = match reason {
                NotSubmission::NoSources if lies_in(path) || is_library(path) => return false,
                // Such as the feedback pages of an earlier call.
                NotSubmission::NoSources if holds_only(path, &|file| files::extension(file) == "html") => false,
                NotSubmission::NoSources => is_class || (have_folders && !holds_no_work(path)),
                NotSubmission::UnknownLanguage if is_class => {
                    path.is_file() && !is_no_submission(path) && !has_a_row(path)
                }
                NotSubmission::UnknownLanguage => return !holds_no_work(path),
                NotSubmission::PartOf(_) | NotSubmission::Library => false,
            };
            if is_student {
                roll.add_absent(folder, path, reason.clone());
            }
            !is_student
        });
        if !passed_over.is_empty() {
            events.warn(Warning::NotSubmissions(passed_over));
        }
        roll.add_found(folder, &top, programs);
        Ok(())
    }

    /// Whether a file that `owner` takes in is another's solution to the same problem, and so no part of it.
    fn is_rival(&self, file: &Path, owner: &Path) -> bool {
        let [Ok(own), Ok(owners)] = [file, owner].map(|path| self.problem_for(Some(path))) else { return false };
        // What a grader calls need not look like a program.
        is_same(&own, &owners) && (!own.grader.is_empty() || stands_alone(file, owner, &self.preferences.languages))
    }

    /// The real folders of judge.toml's problems, and of the problem of `program`.
    fn folders_of_cases(&self, program: &ProgramSpec) -> Vec<PathBuf> {
        let listed = self.config.iter().flat_map(|config| config.names().map(|name| config.folder_of(name)));
        let own = self.problem_for(program.path()).into_iter().flat_map(|problem| [problem.folder, problem.cases]);
        listed.chain(own.flatten()).filter_map(|folder| folder.real().ok()).collect()
    }
}

/// The solutions of one problem in a repository may be a class. Where the system cannot keep them apart, they are taken
/// for one person's.
pub(super) fn keep_apart(specs: Vec<&mut ProgramSpec>, languages: &Languages) {
    let are_sources = specs.iter().all(|spec| matches!(spec.kind, ProgramKind::File(_)));
    if specs.len() > 1 && are_sources && Containment::available().is_sufficient() {
        let mut roll = Roll::new(specs.len());
        specs.iter().for_each(|spec| roll.add_typed(ProgramSpec::clone(spec)));
        specs.into_iter().zip(roll.finish(languages)).for_each(|(spec, kept)| *spec = kept);
    }
}

fn no_sources<T>(folder: &Path) -> Result<T> {
    refuse!("there are no source files in {}; for a folder of cases, pass --cases", shown(folder))
}

fn is_same(one: &Problem, other: &Problem) -> bool {
    (&one.name, &one.folder) == (&other.name, &other.folder)
}

/// Whether it is a case file or a problem's settings, or a folder with nothing else.
fn holds_only_cases(path: &Path) -> bool {
    holds_only(path, &|file| is_case_file(file) || is_settings_file(file) || file.ends_with("judge.toml"))
}

/// Whether it is a report, a log or the like, or a folder with nothing else.
fn holds_no_work(path: &Path) -> bool {
    holds_only(path, &|file| file.extension().is_none() || is_no_submission(file))
}

fn is_no_submission(file: &Path) -> bool {
    OTHER_EXTENSIONS.contains(&files::extension(file).as_str())
        || OTHER_NAMES.contains(&files::stem(file).to_lowercase().as_str())
        || (file.extension().is_none() && files::is_executable(file))
}

fn holds_only(path: &Path, is_such: &dyn Fn(&Path) -> bool) -> bool {
    let inside = files::entries(path);
    if inside.is_empty() {
        return path.is_file() && is_such(path);
    }
    !path.is_symlink() && inside.iter().all(|path| files::is_hidden(path) || holds_only(path, is_such))
}
