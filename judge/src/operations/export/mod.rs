//! Writing a problem as a package in the Kattis format, which DOMjudge takes too.
//!
//! The package is read back and judged before it appears.

mod data;
mod draft;
mod metadata;
mod output_validator;
mod programs;
mod proof;
mod statement;
mod submissions;

use std::path::Path;

use self::draft::Draft;
use self::proof::Sources;
use crate::base::error::{Result, refuse};
use crate::base::files;
use crate::build::context::Context;
use crate::check::{Memo, ProblemTools};
use crate::model::event::{Activity, Event, EventSink, Warning, Work};
use crate::model::{Case, ExportFault, ExportGap, Finding, Owner, Problem, Protocol};
use crate::operations::generate;
use crate::operations::suite::start_problem;
use crate::operations::verify::reference_beside;

/// A version of the format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FormatVersion {
    /// The one that every judge takes.
    #[default]
    Legacy,
    V2025,
}

/// What the package has.
pub(crate) struct Exported {
    pub samples: usize,
    pub secret: usize,
    pub subtasks: usize,
    pub submissions: usize,
}

/// One package while it is being written.
struct Exporter<'a> {
    context: &'a Context,
    problem: &'a Problem,
    cases: &'a [Case],
    version: FormatVersion,
    /// A .zip is laid out as DOMjudge's importer reads it.
    is_for_domjudge: bool,
    draft: &'a Draft,
    events: &'a mut dyn EventSink,
}

impl Exporter<'_> {
    /// Whichever of the two the version has.
    fn pick<T>(&self, legacy: T, modern: T) -> T {
        if self.version == FormatVersion::Legacy { legacy } else { modern }
    }

    fn warn(&mut self, gap: ExportGap) {
        self.events.warn(Warning::NotExported(gap));
    }
}

/// `out` is a new folder, or a new .zip or .kpp file. It appears whole or not at all.
pub(crate) fn export(
    context: &Context,
    mut problem: Problem,
    (out, version): (&Path, FormatVersion),
    events: &mut dyn EventSink,
) -> Result<Exported> {
    if problem.validator_protocol == Some(Protocol::Kattis) {
        refuse!("{} is a Kattis package already", problem.name);
    }
    if problem.uses_files() {
        refuse!("{} uses an input or an output file, and a Kattis package has only stdin and stdout", problem.name);
    }
    let is_for_domjudge = files::extension(out) == "zip";
    if is_for_domjudge && version == FormatVersion::V2025 {
        refuse!(
            "a .zip is for DOMjudge, which would lose the limits and the comparison of 2025-09; write a .kpp or a folder"
        );
    }
    if is_for_domjudge && !problem.grader.is_empty() {
        refuse!("a .zip is for DOMjudge, which builds no submission with a grader; write a .kpp or a folder");
    }
    if problem.owner == Owner::User
        && !problem.batches.is_empty()
        && let Finding::Generated { stale } = generate::check(context, &problem, &mut |_: Event<'_>| {})?.finding
        && !stale.is_empty()
    {
        return Err(ExportFault::Stale(stale).into());
    }
    problem.empty_subtasks().pop().map_or(Ok(()), |name| Err(ExportFault::EmptySubtask(name)))?;
    let cases = problem.find_some_inputs(events)?;
    problem.require_answers(&cases)?;
    let draft = Draft::begin(out, problem.cases.as_deref())?;
    let memo = Memo::open(context, &problem, false);
    start_problem(context, &mut problem, Work::Exporting { cases: cases.len() }, &memo, events)?;
    events.activity(Activity::Exporting);

    let mut exporter =
        Exporter { context, problem: &problem, cases: &cases, version, is_for_domjudge, draft: &draft, events };
    let name = files::stem(out);
    if !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        exporter.warn(ExportGap::ShortName(name));
    }
    let title = exporter.write_statement()?;
    let has_output_validator = exporter.write_output_validator()?;
    exporter.write_metadata(&title, has_output_validator)?;
    exporter.write_input_validators()?;
    exporter.write_grader()?;
    let mut sources = Sources::default();
    let exported = exporter.write_data(has_output_validator, &mut sources.cases)?;

    exporter.events.activity(Activity::ScoringSubmissions);
    let (tools, examples) = (ProblemTools::build(context, &problem)?, problem.examples(context.builder.languages())?);
    let (strays, examples): (Vec<_>, Vec<_>) = examples.into_iter().partition(|example| example.rules.is_empty());
    strays.into_iter().for_each(|stray| exporter.warn(ExportGap::Submission(stray.spec.name)));
    let reference = reference_beside(&tools, &examples);
    let mut all: Vec<_> = reference.into_iter().chain(proof::built(&tools, examples, &cases)?).collect();
    all.iter_mut().for_each(|(_, submission)| submission.recall(&tools, &memo, &cases));
    let judged = proof::judge(&tools, all, cases.clone(), ExportFault::Unsound)?;
    sources.submissions = exporter.write_submissions(&judged)?;
    if cfg!(windows) && draft.needs_a_shell() {
        exporter.warn(ExportGap::ScriptsNotRun);
    } else {
        sources.prove(&tools, &draft.root())?;
    }
    context.cancel.check()?;
    let submissions = sources.submissions.len();
    draft.publish().map(|()| Exported { submissions, ..exported })
}

/// A name that the format allows for a file.
fn allowed_name(name: &str) -> String {
    let allowed = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"_.-".contains(letter), "-");
    let allowed = allowed.trim_start_matches(['.', '-']);
    if allowed.is_empty() {
        "unnamed".into()
    } else {
        allowed[allowed.len().saturating_sub(200)..].trim_start_matches(['.', '-']).into()
    }
}

/// Any text as a string of YAML.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
