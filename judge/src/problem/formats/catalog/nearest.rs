//! A program's own problem in a repository of many: the one that its marker names, or else its nearest cases.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Catalog;
use crate::base::error::Result;
use crate::base::files::{self, shown};
use crate::build::{ProgramSpec, includes_from};
use crate::model::{Case, CaseSource, Lender, OriginKind, Problem, RoundPart, Unsure};
use crate::platform::Real;
use crate::problem::formats::helpers::owner_of;
use crate::problem::formats::marker::{Marker, Subject};
use crate::problem::formats::pairing::{Own, Pairing, folder_of_problem};
use crate::problem::formats::{borrowed, foreign, library_checker};
use crate::problem::store::{CASE_FOLDERS, all_cases};

/// Sources of these names, or with one as their first or last word, help with a problem and do not solve it.
#[rustfmt::skip]
const HELPERS: &[&str] = &[
    "brute", "checker", "chk", "conftest", "gen", "generator", "grader", "interactor", "naive", "spj", "stress",
    "template", "validator", "verifier",
];
/// These are so only as a whole name.
const WHOLE_HELPERS: &[&str] = &["__init__", "check", "generate", "judge", "manager", "run_tests", "setup", "validate"];
/// So are all sources in folders of these names.
#[rustfmt::skip]
const HELPER_FOLDERS: &[&str] = &[
    "build", "gen", "generators", "input_validators", "output_validator", "output_validators", "run_time_error", "scripts",
    "target", "templates", "time_limit_exceeded", "tools", "validators", "venv", "wrong_answer",
];

/// The sources and the cases under one folder.
pub(super) struct Tree {
    pub top: PathBuf,
    /// By their paths from there. Helpers are not among them.
    places: HashMap<PathBuf, usize>,
    cases: Vec<Case>,
    pairing: Pairing,
    /// How many different sets of cases the sources have.
    problems: usize,
}

/// One with a case of its name beside it solves a problem of that name.
pub(super) fn is_helper(real: &Path, top: &Path) -> bool {
    has_helpers_name(real.strip_prefix(top).unwrap_or(real)) && !real.with_extension("in").exists()
}

pub(super) fn has_helpers_name(path: &Path) -> bool {
    let stem = files::stem(path).to_lowercase();
    let words =
        Vec::from_iter(stem.split(['-', '_', '.']).map(|word| word.trim_end_matches(|own: char| own.is_ascii_digit())));
    let is_in_folder =
        path.parent().into_iter().flatten().any(|folder| HELPER_FOLDERS.iter().any(|own| folder == *own));
    is_in_folder
        || owner_of(path) != files::stem(path)
        || WHOLE_HELPERS.contains(&stem.as_str())
        || words.first().into_iter().chain(words.last()).any(|word| HELPERS.contains(word))
}

impl Tree {
    /// `top` is a real path.
    pub(super) fn read(top: PathBuf, catalog: &Catalog) -> Result<Self> {
        let inside = |path: &Path| path.strip_prefix(&top).unwrap_or(path).to_owned();
        let sources = ProgramSpec::all_under(&top, &catalog.preferences.languages)?;
        let sources = sources
            .iter()
            .filter_map(ProgramSpec::path)
            .filter(|path| catalog.is_users(path) && !is_helper(path, &top));
        let sources = Vec::from_iter(sources.map(inside));
        let mut cases = all_cases(&top)?;
        cases.retain(|case| catalog.is_users(&case.input));
        let inputs = Vec::from_iter(cases.iter().map(|case| inside(&case.input)));
        let [of_sources, of_cases] = [&sources, &inputs].map(|all| Vec::from_iter(all.iter().map(PathBuf::as_path)));
        let pairing = Pairing::of(&of_sources, &of_cases);
        let problems = pairing.own.iter().filter_map(|own| own.cases.first()).collect::<HashSet<_>>().len();
        Ok(Self { places: sources.into_iter().zip(0..).collect(), top, cases, pairing, problems })
    }

    pub(super) fn own(&self, program: &Path) -> Option<&Own> {
        let real = files::folder_of(program).real().ok()?.join(program.file_name()?);
        Some(&self.pairing.own[*self.places.get(real.strip_prefix(&self.top).ok()?)?])
            .filter(|own| !own.cases.is_empty())
    }

    /// Whether the top folder is one problem, on whose cases all are to be judged, whatever lies beside each. Students'
    /// folders have cases too. `is_all` says that all its programs are meant.
    pub(super) fn is_one_problem(&self, is_all: bool) -> bool {
        let Pairing { own, loose } = &self.pairing;
        let has_nearer = |own: &&Own| own.cases.iter().any(|case| loose.binary_search(case).is_err());
        let is_in_folder = |&case: &usize| {
            let top = Path::new(&self.cases[case].name).iter().next().filter(|_| self.cases[case].name.contains('/'));
            top.is_some_and(|top| folder_of_problem(&Path::new(top).join("case")).as_os_str().is_empty())
        };
        let is_taken = || own.iter().any(|own| own.is_one_of_several && own.cases.contains(&loose[0]));
        !loose.is_empty()
            && (loose.iter().any(is_in_folder)
                || (!is_all && !is_taken())
                || 2 * own.iter().filter(has_nearer).count() <= own.len())
    }

    /// Whether these do not all have the same cases.
    pub(super) fn sets_apart<'p>(&self, programs: impl IntoIterator<Item = &'p Path>) -> bool {
        programs.into_iter().map(|program| Some(self.own(program)?.cases[0])).collect::<HashSet<_>>().len() > 1
    }

    /// Whether cases that are nobody's show that it has several problems.
    pub(super) fn has_unsolved_problems(&self) -> bool {
        let unused = self.unused();
        !unused.is_empty()
            && self.problems + unused.iter().map(|case| folder_of_problem(case)).collect::<HashSet<_>>().len() > 1
    }

    /// The cases that no source has.
    pub(super) fn unused(&self) -> Vec<PathBuf> {
        let used: HashSet<_> = self.pairing.own.iter().flat_map(|own| &own.cases).collect();
        self.cases.iter().zip(0..).filter(|(_, at)| !used.contains(at)).map(|(case, _)| case.input.clone()).collect()
    }
}

impl Catalog {
    /// A checkout of problems may lie in the repository, and is no part of it. `path` is a real one.
    pub(super) fn is_users(&self, path: &Path) -> bool {
        !self.selection.problems.as_ref().is_some_and(|checkout| checkout.real().is_ok_and(|own| path.starts_with(own)))
    }

    /// The problem of a program that lies below the current folder, if that holds many problems.
    pub(super) fn nearest(&self, program: &Path) -> Result<Option<Problem>> {
        if let Some(tree) = self.repository.get() {
            return self.problem_in(tree, program).map(Some);
        }
        let here = files::absolute(Path::new("."))?;
        if !files::absolute(files::folder_of(program)).is_ok_and(|folder| folder != here && folder.starts_with(&here)) {
            return Ok(None);
        }
        let tree = self
            .tree
            .get_or_init(|| Tree::read(here, self).ok().filter(|own| own.problems > 1 && !own.is_one_problem(false)));
        tree.as_ref().map(|tree| self.problem_in(tree, program)).transpose()
    }

    /// Whether [`Self::nearest`] has been needed, so that programs in one folder may have different problems.
    pub(super) fn has_many_problems(&self) -> bool {
        self.tree.get().is_some_and(Option::is_some)
    }

    fn problem_in(&self, tree: &Tree, program: &Path) -> Result<Problem> {
        let Some(own) = tree.own(program) else {
            let folder = files::short(files::folder_of(program));
            let round = Some(RoundPart::closed(Vec::new()));
            let (name, case_source) = (owner_of(program), CaseSource::Chosen(Arc::default()));
            return Ok(Problem { name, round, case_source, root: root_for(program, tree), ..self.bare(folder)? });
        };
        let (home, inputs) = (tree.top.join(&own.home), own.cases.iter().map(|&case| &*tree.cases[case].input));
        let is_part =
            |folder: &&Path| *folder != home && CASE_FOLDERS.contains(&files::stem(folder).to_lowercase().as_str());
        let inner = files::common_folder(inputs)
            .filter(|_| own.is_one_of_several)
            .and_then(|own| own.ancestors().find(|it| !is_part(it)));
        let folder = inner.unwrap_or(&home);
        let skipped = folder.strip_prefix(&tree.top).map_or(0, |inside| inside.iter().count());
        let renamed = |&case: &usize| {
            let case = &tree.cases[case];
            Case { name: case.name.splitn(skipped + 1, '/').last().unwrap_or_default().to_owned(), ..case.clone() }
        };
        let cases: Arc<[Case]> = own.cases.iter().map(renamed).collect();
        let mut problem = self.bare(files::short(folder))?;
        // The cases of other problems may lie in the same folder.
        if own.is_one_of_several && folder == home {
            problem.name = own.name.clone().unwrap_or_else(|| owner_of(program));
            let own = cases.iter().map(|case| case.name.clone()).collect();
            problem.round = Some(RoundPart::closed(own));
        } else {
            foreign::adopt_judges(&mut problem, (&cases, files::folder_of(program)), &self.preferences.languages);
            problem.name = Some(shown(folder)).filter(|own| own != ".").unwrap_or(problem.name);
        }
        Ok(Problem { case_source: CaseSource::Chosen(cases), root: root_for(program, tree), ..problem })
    }

    /// The problem that a library's test names. `otherwise` is the one whose cases lie nearest.
    pub(super) fn marked(
        &self,
        program: &Path,
        marker: &Marker,
        otherwise: impl FnOnce() -> Result<Problem>,
    ) -> Result<Problem> {
        let name = marker.library_checker_name();
        let in_checkout =
            name.zip(self.selection.problems.as_deref()).map(|(name, all)| library_checker::find(all, name));
        let without_cases = |name: &str, lack| Problem {
            name: name.to_owned(),
            origin: OriginKind::Marker.into(),
            lack,
            ..Problem::default()
        };
        let mut problem = match (in_checkout.transpose()?.flatten(), &marker.subject) {
            (Some(folder), _) => library_checker::load(&folder)?,
            (None, Subject::LocalCases(folder)) => self.bare(&files::folder_of(program).join(folder))?,
            (None, Subject::Standalone) => {
                let mut problem = Problem { takes_any_output: true, ..without_cases(&owner_of(program), None) };
                borrowed::lend(
                    &mut problem,
                    (Lender::Marker, program.to_owned()),
                    [("run".to_owned(), "", "-")].into_iter(),
                )?;
                problem
            }
            (None, Subject::UnitTest) => without_cases(&owner_of(program), Some(Unsure::RunByAnotherTool)),
            (None, Subject::Ignored) => otherwise()?,
            (None, Subject::Problem(address)) => {
                let nearest = otherwise().ok().filter(|own| own.stored_inputs().is_ok_and(|cases| !cases.is_empty()));
                let why = Unsure::NoData {
                    address: address.clone(),
                    needs_checkout: name.is_some() && self.selection.problems.is_none(),
                };
                nearest.unwrap_or_else(|| without_cases(name.unwrap_or(address), Some(why)))
            }
        };
        marker.apply(&mut problem);
        Ok(Problem { root: Some(self.root_of(program)?), ..problem })
    }

    /// Where a library's headers are included from: the top of its Git checkout, or else the current folder.
    pub(crate) fn root_of(&self, program: &Path) -> Result<PathBuf> {
        let (real, here) = (files::absolute(program)?, files::absolute(Path::new("."))?);
        let top = self.repository.get().map_or(&here, |tree| &tree.top);
        let checkout = real.ancestors().find(|folder| folder.join(".git").exists());
        Ok(checkout.unwrap_or(if real.starts_with(top) { top } else { files::folder_of(&real) }).to_owned())
    }
}

fn root_for(program: &Path, tree: &Tree) -> Option<PathBuf> {
    includes_from(program, &tree.top).then(|| tree.top.clone())
}
