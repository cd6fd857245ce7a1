//! Guesses the description of a problem that has none, from the statement and the samples in its folder.

mod files;

use std::path::{Path, PathBuf};

use gavel_generator::{AnswerRule, AnswerRuleKind, Doubt, Guess, GuessError, Statement};

use crate::base::error::{Error, Result};
use crate::base::files::shown;
use crate::event::{EventSink, Warning};
use crate::model::{Guessed, Problem, StatementSource, Tolerance};

/// What there is to guess from.
pub struct Material {
    samples: Vec<String>,
    statement: Option<(StatementSource, Statement)>,
}

impl Material {
    /// The problem's samples, and no statement yet.
    pub fn of(problem: &Problem) -> Result<Self> {
        Ok(Self { samples: files::samples(problem)?, statement: None })
    }

    /// Takes the statement from the problem's folder. One that describes the input goes before one that does not.
    pub fn find_statement(&mut self, problem: &Problem, events: &mut dyn EventSink) {
        for path in files::named_statements(problem) {
            if !self.has_full_statement() {
                self.read_statement(&path, events)
                    .unwrap_or_else(|error| events.warn(Warning::UnreadableStatement(error)));
            }
        }
        if self.has_full_statement() {
            return;
        }
        // These may be any pages, so nothing is said against those that are no statements.
        let read = |path: PathBuf| Some((Statement::parse(&files::read_statement(&path).ok()?).ok()?, path));
        let mut pages: Vec<_> = files::saved_pages(problem).into_iter().filter_map(read).collect();
        pages.retain(|(page, _)| page.has_input_section());
        if pages.len() > 1 {
            return events.warn(Warning::SeveralStatements(pages.into_iter().map(|(_, path)| path).collect()));
        }
        self.statement = pages.pop().map(|(page, path)| (StatementSource::File(path), page)).or(self.statement.take());
    }

    pub fn read_statement(&mut self, path: &Path, events: &mut dyn EventSink) -> Result<()> {
        self.add_statement(StatementSource::File(path.to_owned()), &files::read_statement(path)?, events);
        Ok(())
    }

    /// A text that is of no use as a statement is passed over, with a warning.
    pub fn add_statement(&mut self, source: StatementSource, text: &str, events: &mut dyn EventSink) {
        match Statement::parse(text) {
            Ok(statement) => self.statement = Some((source, statement)),
            Err(cause) => events.warn(Warning::UnusableStatement(source, cause)),
        }
    }

    /// Whether the problem's folder has a file that may be its statement.
    pub fn has_statement(problem: &Problem) -> bool {
        !files::named_statements(problem).is_empty() || !files::saved_pages(problem).is_empty()
    }

    fn has_full_statement(&self) -> bool {
        self.statement.as_ref().is_some_and(|(_, statement)| statement.has_input_section())
    }

    /// Whether there is no sample, in a file or in the statement.
    pub fn is_empty(&self) -> bool {
        self.samples().is_empty()
    }

    fn samples(&self) -> &[String] {
        match &self.statement {
            Some((_, statement)) if self.samples.is_empty() => statement.samples(),
            _ => &self.samples,
        }
    }

    /// The guess reads `input` too, however large that is.
    pub fn guess(&self, input: Option<&str>, events: &mut dyn EventSink) -> std::result::Result<Guessed, GuessError> {
        let statement = self.statement.as_ref().map(|(_, statement)| statement);
        let guess = match input {
            Some(input) => Guess::including(input, self.samples(), statement)?,
            None => Guess::new(self.samples(), statement)?,
        };
        let source = self.statement.as_ref().map(|(source, _)| source.clone());
        let is_mismatch = guess.doubts().contains(&Doubt::Mismatch);
        source.iter().filter(|_| is_mismatch).for_each(|source| events.warn(Warning::ForeignStatement(source.clone())));
        let answer_rules = statement.filter(|_| !is_mismatch).map(Statement::answer_rules).unwrap_or_default();
        let is_used = guess.uses_statement() || self.samples.is_empty() && input.is_none();
        if !is_used && !is_mismatch && statement.is_some_and(|statement| !statement.is_only_a_title()) {
            source.iter().for_each(|source| events.warn(Warning::UnreadStatement(source.clone())));
        }
        Ok(Guessed { statement: source.filter(|_| is_used), guess, answer_rules })
    }
}

/// Gives a problem a guessed description, which reads `input` too. It has none afterwards only if there is no sample.
pub(crate) fn describe(problem: &mut Problem, input: Option<&Path>, events: &mut dyn EventSink) -> Result<()> {
    let mut material = Material::of(problem)?;
    material.find_statement(problem, events);
    let read = |path| {
        let bytes =
            problem.load_input(path)?.input.to_vec().map_err(|error| Error::in_file(path, error.to_string()))?;
        Ok::<_, Error>(String::from_utf8_lossy(&bytes).into_owned())
    };
    let mut guessed = match material.guess(input.map(read).transpose()?.as_deref(), events) {
        _ if problem.interactor.is_some() => return Err(cannot_guess(&GuessError::Interactive, input)),
        Err(GuessError::NoSamples) => return Ok(()),
        other => other.map_err(|cause| cannot_guess(&cause, input))?,
    };
    guessed.answer_rules.retain(|rule| allow(problem, rule));
    problem.description = Some(guessed.guess.spec().clone());
    problem.guessed = Some(guessed.into());
    Ok(())
}

fn cannot_guess(cause: &GuessError, input: Option<&Path>) -> Error {
    if let (GuessError::InvalidInput(why), Some(path)) = (cause, input) {
        return Error::usage(format!("{} breaks the statement: {why}. If it is valid, pass --spec.", shown(path)));
    }
    let also =
        input.filter(|_| matches!(cause, GuessError::NoLayout { .. })).map(|path| format!(" and {}", shown(path)));
    let advice = match cause {
        GuessError::NoLayout { .. } => "`judge spec` prints a start for a description; finish it as input.spec",
        _ => "Describe the inputs with --spec",
    };
    let other = if input.is_some() { "--validator" } else { "--generator" };
    Error::usage(format!(
        "the input cannot be guessed: {cause}{}. {advice}, or pass {other}.",
        also.unwrap_or_default()
    ))
}

/// Compares answers as the statement says. Returns false if the user has already said how.
fn allow(problem: &mut Problem, rule: &AnswerRule) -> bool {
    let comparison = &mut problem.comparison;
    match rule.kind {
        _ if problem.checker.is_some() || problem.comparison_is_fixed => return false,
        AnswerRuleKind::Tolerance(_) if comparison.tolerance.is_some() => return false,
        AnswerRuleKind::AnyCase if comparison.ignore_case => return false,
        AnswerRuleKind::Tolerance(bound) => comparison.tolerance = Some(Tolerance { absolute: bound, relative: bound }),
        AnswerRuleKind::AnyCase => comparison.ignore_case = true,
        AnswerRuleKind::AnyAnswer => {}
    }
    true
}
