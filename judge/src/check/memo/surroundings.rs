//! The files that a problem's trusted programs may read or look for. They run uncontained, so that is any file around them.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::files;
use crate::build::context::Context;
use crate::build::{Cache, ProgramKind, ProgramSpec, files_of, stamp, text_of};
use crate::model::Problem;
use crate::platform::Real;

const MOST_FILES: usize = 20_000;

/// Folders that tools fill, and that change with no edit.
const MADE_BY_TOOLS: [&str; 4] = [".git", ".judge", "__pycache__", "target"];
const MODULE_PATHS: [&str; 3] = ["PYTHONPATH", "NODE_PATH", "CLASSPATH"];

/// The ways in which a source names a place above its folder, or one that the environment gives.
const WAYS_OUT: [&str; 14] = [
    "../",
    "\"..\"",
    "'..'",
    "pardir",
    ".parent.parent",
    ".parents",
    "dirname(os.",
    "~/",
    "home()",
    "environ",
    "getenv",
    "env::var",
    "process.env",
    "HOME",
];

/// What changes whenever a file around the trusted programs comes, goes or changes.
/// There is none where they may reach further than that, or where there are too many files to look at.
pub(super) fn digest(context: &Context, problem: &Problem) -> Option<String> {
    let languages = context.builder.languages();
    let Problem { checker, interactor, reference, mistakes, validators, .. } = problem;
    let trusted = [checker, interactor, reference, mistakes].into_iter().flatten().chain(validators);
    // The others run from the cache, where all that they have is part of their identity.
    let runs_in_place =
        |spec: &&ProgramSpec| !matches!(spec.kind, ProgramKind::Assembled(_) | ProgramKind::Installed(_));
    let (mut roots, mut text) = (BTreeSet::new(), String::new());
    for spec in trusted.filter(runs_in_place) {
        roots.extend(spec.path().map(files::folder_of).into_iter().chain([&*spec.folder]).map(Path::to_owned));
        let sources = spec.path().map(|path| files_of(path, languages)).unwrap_or_default();
        let own = sources.iter().filter(|source| !source.ends_with("testlib.h")).map(|source| text_of(source));
        text.extend(own.chain(spec.args.iter().cloned()).map(|part| part + "\n"));
    }
    if roots.is_empty() {
        return Some(String::new());
    }
    if text.lines().filter(|line| !line.starts_with("#include") && !line.starts_with("#!")).any(leads_out) {
        return None;
    }
    for paths in MODULE_PATHS.into_iter().filter_map(std::env::var_os) {
        roots.extend(std::env::split_paths(&paths));
    }

    // Cases and solutions are in the keys of their own runs, so an edit of one leaves the other results standing.
    let (cases, examples) = (problem.stored_inputs().ok()?, problem.examples(languages).ok()?);
    let solutions = examples.iter().map(|example| &example.spec).chain(reference).filter_map(ProgramSpec::path);
    let words: HashSet<&str> = text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter)).collect();
    let unnamed = solutions.filter(|path| !words.contains(&*files::stem(path)));
    let apart = cases.iter().flat_map(|case| [&*case.input, &case.answer]).chain(unnamed).map(Path::to_owned);
    let cache = Cache::default().root().map(Path::to_owned);
    let apart: HashSet<PathBuf> = apart.chain(cache).filter_map(|path| path.real().ok()).collect();

    let roots: BTreeSet<PathBuf> = roots.iter().filter_map(|root| root.real().ok()).collect();
    let is_inner = |root: &Path| root.ancestors().skip(1).any(|above| roots.contains(above));
    let is_wanted = |entry: &walkdir::DirEntry| {
        !apart.contains(entry.path()) && !MADE_BY_TOOLS.iter().any(|name| entry.file_name() == *name)
    };
    let walk = |root| WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let mut hasher = blake3::Hasher::new();
    for (entry, seen) in roots.iter().filter(|root| !is_inner(root)).flat_map(walk).zip(0..) {
        let entry = entry.ok().filter(|_| seen < MOST_FILES)?;
        if !entry.file_type().is_dir() {
            hasher.update(stamp(entry.path()).as_bytes());
        }
    }
    Some(hasher.finalize().to_string())
}

fn leads_out(line: &str) -> bool {
    let is_absolute = |word: &str| {
        let top = word.strip_prefix('/').and_then(|rest| rest.split('/').next()).unwrap_or_default();
        !["", "dev", "bin"].contains(&top) && Path::new("/").join(top).is_dir()
    };
    WAYS_OUT.iter().any(|way| line.contains(way))
        || line.split(|letter: char| !letter.is_alphanumeric() && !"_-./".contains(letter)).any(is_absolute)
}
