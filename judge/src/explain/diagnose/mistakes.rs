//! A problem's known mistakes: those that its `mistakes` program makes, and its wrong submissions.

use crate::build::Profile;
use std::ffi::OsString;
use std::sync::Arc;

use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::units::ByteSize;
use crate::base::{files, text};
use crate::build::{Program, ProgramSpec, Role};
use crate::check::ProblemTools;
use crate::model::{HelperFailure, HelperFault, KnownMistake};
use crate::operations::suite::Submission;
use crate::sandbox::Limits;

/// A solution that makes a known mistake.
pub(crate) struct WrongProgram {
    pub mistake: KnownMistake,
    pub program: Program,
    /// The `mistakes` program, if it is that with [`Self::args`].
    pub shared: Option<Arc<Program>>,
}

impl WrongProgram {
    /// A wrong submission is named after its file, and described by a comment on its first line.
    pub(crate) fn submitted(spec: &ProgramSpec, program: &Program) -> Self {
        let source = spec.path().and_then(|path| files::read_text(path, ByteSize::mib(1)).ok()).unwrap_or_default();
        let first = source.lines().find(|line| !line.starts_with("#!")).unwrap_or_default();
        let comment = ["//", "/*", "# "].iter().find_map(|mark| first.strip_prefix(mark)).unwrap_or_default();
        let description = comment.trim_end_matches("*/").trim().trim_end_matches('.').to_owned();
        let name = spec.path().map_or_else(|| spec.name.clone(), files::stem);
        Self { mistake: KnownMistake { name, description }, program: program.clone(), shared: None }
    }

    pub(super) fn args(name: &str) -> Vec<OsString> {
        vec!["--mistake".into(), name.into()]
    }
}

/// The lines of `PROGRAM --list-mistakes` are a name, white space and a description.
pub(crate) fn listed(tools: &ProblemTools<'_>) -> Result<Vec<WrongProgram>> {
    let ProblemTools { context, problem, .. } = *tools;
    let Some(spec) = &problem.mistakes else { return Ok(Vec::new()) };
    let shared =
        Arc::new(context.builder.reference(spec, Profile::Release, &problem.files)?.required(Role::Mistakes, spec)?);
    let outcome = context.runner(&shared, Limits::HELPER).run(vec!["--list-mistakes".into()], &Blob::default())?;
    if !outcome.succeeded() {
        return Err(HelperFailure::new(Role::Mistakes, &spec.name, HelperFault::NoListing(outcome.failure())).into());
    }
    let listing = text::lossless(&outcome.output.to_vec().context("read an output")?);
    let wrong = |line: &str| {
        let (name, description) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mistake = KnownMistake { name: name.to_owned(), description: description.trim().to_owned() };
        WrongProgram { mistake, program: shared.with_args(WrongProgram::args(name)), shared: Some(Arc::clone(&shared)) }
    };
    Ok(listing.lines().map(str::trim).filter(|line| !line.is_empty()).map(wrong).collect())
}

/// The programs under submissions/wrong_answer/ that can be built here.
pub(super) fn submitted(tools: &ProblemTools<'_>) -> Result<Vec<WrongProgram>> {
    let ProblemTools { context, problem, .. } = *tools;
    let examples = problem.examples(context.builder.languages())?;
    let specs = examples.iter().filter(|example| example.is_known_mistake()).map(|example| &example.spec);
    let built = Submission::build_all(context, problem, specs.clone(), &problem.secrets(&[]))?;
    Ok(specs.zip(&built).filter_map(|(spec, built)| Some(WrongProgram::submitted(spec, built.program()?))).collect())
}
