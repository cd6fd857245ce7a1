//! A problem's known mistakes: those that its `mistakes` program plays, and its wrong submissions.

use std::ffi::OsString;
use std::sync::Arc;

use super::Session;
use crate::base::blob::Blob;
use crate::base::error::{Context, Error, Result};
use crate::base::units::ByteSize;
use crate::base::{files, parallel, text};
use crate::problem::Problem;
use crate::program::{Build, Program, Recipe};
use crate::report::Mistake;
use crate::run::Limits;

pub(super) struct Known {
    pub mistake: Mistake,
    /// A solution that makes it.
    pub program: Program,
    /// The program that plays it given [`Self::args`], if it is a named one.
    pub player: Option<Arc<Program>>,
}

impl Known {
    pub(super) fn submitted(mistake: Mistake, program: Program) -> Self {
        Self { mistake, program, player: None }
    }

    pub(super) fn args(name: &str) -> Vec<OsString> {
        vec!["--mistake".into(), name.into()]
    }
}

/// The lines of `PROGRAM --list-mistakes` are a name, white space and a description.
pub(super) fn named(session: &Session<'_>, problem: &Problem) -> Result<Vec<Known>> {
    let Some(recipe) = &problem.mistakes else { return Ok(Vec::new()) };
    let player = Arc::new(session.workshop.reference(recipe, &problem.files)?.needed("mistakes program", recipe)?);
    let outcome = player.runner(Limits::HELPER).run(vec!["--list-mistakes".into()], &Blob::default())?;
    if !outcome.succeeded() {
        return Err(Error::Jury(outcome.complaint(&format!("{} --list-mistakes", recipe.name))));
    }
    let listing = text::lossless(&outcome.output.to_vec().or_fault("read an output")?);
    let known = |line: &str| {
        let (name, description) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mistake = Mistake { name: name.to_owned(), description: description.trim().to_owned() };
        Known { mistake, program: player.with_args(Known::args(name)), player: Some(Arc::clone(&player)) }
    };
    Ok(listing.lines().map(str::trim).filter(|line| !line.is_empty()).map(known).collect())
}

/// The programs under submissions/wrong_answer/ that can be built here.
pub(super) fn submitted(session: &Session<'_>, problem: &Problem) -> Result<Vec<Known>> {
    let examples = problem.examples(session.workshop.languages())?;
    let wrong = examples.iter().filter(|example| example.is_known_mistake());
    let secrets = problem.secrets(&[]);
    let build = |(): &mut (), recipe: &Recipe| match session.workshop.submission(recipe, &secrets, &problem.files) {
        Ok(Build::Ready(program)) => Ok(Some(Known::submitted(described(recipe), *program))),
        Err(Error::Interrupted) => Err(Error::Interrupted),
        Ok(Build::Failed(_)) | Err(_) => Ok(None),
    };
    Ok(parallel::map(session.jobs(), wrong.map(|example| &example.recipe), || (), build)?
        .into_iter()
        .flatten()
        .collect())
}

/// A wrong submission is named after its file, and described by a comment on its first line.
pub(super) fn described(recipe: &Recipe) -> Mistake {
    let source = recipe.path().and_then(|path| files::read_text(path, ByteSize::mib(1)).ok()).unwrap_or_default();
    let first = source.lines().find(|line| !line.starts_with("#!")).unwrap_or_default();
    let comment = ["//", "/*", "# "].iter().find_map(|mark| first.strip_prefix(mark)).unwrap_or_default();
    let description = comment.trim_end_matches("*/").trim().trim_end_matches('.').to_owned();
    Mistake { name: recipe.path().map_or_else(|| recipe.name.clone(), files::stem), description }
}
