//! Giving a problem from Competitive Companion a folder and a table, and telling the user how to go on.

mod companion;
mod solution;

use std::path::{Path, PathBuf};

use self::companion::{CompanionProblem, ProblemTable};
use super::{Session, Setup};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::{count, shell_word};
use crate::base::units::ByteSize;
use crate::problem::formats::Selection;
use crate::report::Recorder;
use crate::session::project::{Addition, Project, quoted};

const STATEMENT: &str = "statement.md";
const INTERACTOR: &str = "interactor.cpp";
const MOST_OF_ONE_NAME: usize = 1000;

struct Place {
    name: String,
    folder: PathBuf,
    /// Whether this very problem is there already.
    is_filled: bool,
}

/// Why a problem that was sent is not there. Each holds a sentence for the user.
#[derive(Debug)]
pub enum NotReceived {
    /// What came is no problem.
    Unreadable(String),
    /// Its files could not be written.
    NotSaved(String),
}

impl Session<'_> {
    /// Finds a fault in judge.toml or a template now, and not when a contest has begun.
    pub fn prepare_to_receive(&mut self, setup: &Setup) -> Result<()> {
        Project::open(&setup.selection)?.templates.iter().try_for_each(|own| solution::read_template(own).map(drop))
    }

    /// Saves the problem in `json`, which is as Competitive Companion sends it.
    pub fn receive(&mut self, setup: &Setup, json: &[u8]) -> std::result::Result<(), NotReceived> {
        let problem = CompanionProblem::read(json).map_err(NotReceived::Unreadable)?;
        keep(&setup.selection, &problem, &mut self.recorder)
            .map_err(|error| NotReceived::NotSaved(format!("{} was not saved: {error}", problem.title())))
    }
}

fn keep(selection: &Selection, problem: &CompanionProblem, recorder: &mut Recorder<'_>) -> Result<()> {
    let project = Project::open(selection)?;
    let Place { name, folder, is_filled } = place(&project, problem)?;
    if is_filled {
        recorder.say(format!("\n{} is in {} already, which is left as it is", problem.title(), shown(&folder)));
        return Ok(());
    }
    let Some(path) = folder
        .strip_prefix(project.root())
        .unwrap_or(&folder)
        .to_str()
        .map(|path| crate::base::files::slashed(path.as_ref()))
    else {
        refuse!("judge.toml cannot name {}, which is not UTF-8; listen in another folder", shown(&folder));
    };
    let ProblemTable { mut keys, facts, gaps } = problem.table();
    keys.insert(0, format!("folder = {}", quoted(&path)));
    keys.extend(problem.is_interactive().then(|| format!("interactor = {}", quoted(&format!("{path}/{INTERACTOR}")))));
    let statement = problem.statement();
    let mut files = vec![(STATEMENT.to_owned(), statement.as_str())];
    for (number, sample) in (1..).zip(&problem.tests) {
        files.push((format!("sample/{number}.in"), &sample.input));
        files.push((format!("sample/{number}.ans"), &sample.output));
    }
    project.add(&Addition { name: &name, folder: &folder, keys, files })?;

    let facts = [vec![count(problem.tests.len(), "sample")], facts].concat().join(", ");
    recorder.say(format!("\n{}: {facts}", problem.title()));
    let samples = shown(&folder.join("sample"));
    let no_samples = problem.tests.is_empty().then(|| format!("the page has no samples; add {samples}/1.in and 1.ans"));
    for note in gaps.into_iter().chain(no_samples.filter(|_| !problem.is_interactive())) {
        recorder.say(format!("  note: {note}"));
    }
    let config = selection.config.as_ref().map(|path| format!(" --config {}", shell_word(shown(path))));
    match solution::start(selection, &name, &project.templates) {
        Ok(file) => {
            let verb = if project.templates.is_empty() { "Write" } else { "Edit" };
            recorder.tell(crate::report::SessionEvent::ToEdit { file: &file, line: 1 });
            let file = shell_word(shown(&file));
            let step = match problem.is_interactive() {
                true => format!(". It is interactive: judge stub interactor {file} --spec 'WHAT IS HIDDEN'"),
                false => format!(", then: judge test {file}"),
            };
            recorder.say(format!("  {verb} {file}{step}{}", config.unwrap_or_default()));
        }
        Err(error) => recorder.warning(format!("its solution was not started: {error}")),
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
