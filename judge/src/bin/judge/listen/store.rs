//! Giving a received problem a folder and a table, and telling the user how to go on.

use std::path::{Path, PathBuf};

use super::companion::{CompanionProblem, ProblemTable};
use super::solution;
use crate::project::{Addition, Project, quoted};
use crate::report::Reporter;
use gavel_judge::base::error::{Result, refuse};
use gavel_judge::base::files::{self, shown};
use gavel_judge::base::text::{count, shell_word};
use gavel_judge::base::units::ByteSize;
use gavel_judge::formats::Selection;

const STATEMENT: &str = "statement.md";
const INTERACTOR: &str = "interactor.cpp";
const MOST_OF_ONE_NAME: usize = 1000;

struct Place {
    name: String,
    folder: PathBuf,
    /// Whether this very problem is there already.
    is_filled: bool,
}

pub(super) fn keep(selection: &Selection, problem: &CompanionProblem, reporter: &mut Reporter) -> Result<()> {
    let project = Project::open(selection)?;
    let Place { name, folder, is_filled } = place(&project, problem)?;
    if is_filled {
        reporter.say(format!("\n{} is in {} already, which is left as it is", problem.title(), shown(&folder)));
        return Ok(());
    }
    let Some(path) = folder.strip_prefix(project.root()).unwrap_or(&folder).to_str() else {
        refuse!("judge.toml cannot name {}, which is not UTF-8; listen in another folder", shown(&folder));
    };
    let ProblemTable { mut keys, facts, gaps } = problem.table();
    keys.insert(0, format!("folder = {}", quoted(path)));
    keys.extend(problem.is_interactive().then(|| format!("interactor = {}", quoted(&format!("{path}/{INTERACTOR}")))));
    let statement = problem.statement();
    let mut files = vec![(STATEMENT.to_owned(), statement.as_str())];
    for (number, sample) in (1..).zip(&problem.tests) {
        files.push((format!("sample/{number}.in"), &sample.input));
        files.push((format!("sample/{number}.ans"), &sample.output));
    }
    project.add(&Addition { name: &name, folder: &folder, keys, files })?;

    let facts = [vec![count(problem.tests.len(), "sample")], facts].concat().join(", ");
    reporter.say(format!("\n{}: {facts}", problem.title()));
    for note in gaps.into_iter().chain(what_is_missing(problem, &folder)) {
        reporter.say(format!("  note: {note}"));
    }
    let config = selection.config.as_ref().map(|path| format!(" --config {}", shell_word(shown(path))));
    match solution::start(selection, &name, &project.templates) {
        Ok(file) => {
            let verb = if project.templates.is_empty() { "Write" } else { "Edit" };
            let file = shell_word(file);
            reporter.say(format!("  {verb} {file}, then: judge test {file}{}", config.unwrap_or_default()));
        }
        Err(error) => reporter.warning(format!("its solution was not started: {error}")),
    }
    Ok(())
}

/// The first of `slug`, `slug-2` and so on that is free, or that holds this problem.
fn place(project: &Project, problem: &CompanionProblem) -> Result<Place> {
    let (here, slug, statement) = (files::absolute(Path::new("."))?, problem.slug(), problem.statement());
    for name in [slug.clone()].into_iter().chain((2..=MOST_OF_ONE_NAME).map(|number| format!("{slug}-{number}"))) {
        let folder = here.join(&name);
        let is_listed = project.has(&name);
        let stored = files::read_text(&folder.join(STATEMENT), ByteSize::mib(1));
        let is_filled = is_listed && stored.is_ok_and(|stored| stored.starts_with(&statement));
        if is_filled || (!is_listed && folder.symlink_metadata().is_err()) {
            return Ok(Place { name, folder, is_filled });
        }
    }
    refuse!("{MOST_OF_ONE_NAME} problems are called {slug} already; listen in another folder")
}

/// What the user has to add before anything can be judged.
fn what_is_missing(problem: &CompanionProblem, folder: &Path) -> Option<String> {
    let samples = shown(&folder.join("sample"));
    if problem.is_interactive() {
        let interactor = shown(&folder.join(INTERACTOR));
        Some(format!(
            "it is interactive, and the page has no interactor. Write {interactor} (testlib's convention),\n        \
             and put what that reads in {samples}/*.in, where the page's example exchange is now."
        ))
    } else {
        problem.tests.is_empty().then(|| format!("the page has no samples; add {samples}/1.in and 1.ans"))
    }
}
