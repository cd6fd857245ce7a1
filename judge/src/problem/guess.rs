//! Guesses the description of a problem that has none, from its statement and its samples.

use std::path::Path;

use gavel_generator::{Doubt, Guess, GuessError, Statement};

use crate::base::error::{Error, Result};
use crate::base::files::shown;
use crate::model::event::{EventSink, Warning};
use crate::model::{Guessed, Problem};

/// The guess reads `input` too, however large that is. The outer error is for a sample that cannot be read.
pub(crate) fn guess(
    problem: &Problem,
    input: Option<&str>,
    events: &mut dyn EventSink,
) -> Result<std::result::Result<Guessed, GuessError>> {
    let (source, statement) = problem.stated.as_ref().map(|own| (own.source.clone(), &own.statement)).unzip();
    let stored = problem.sample_inputs()?;
    let samples = statement.filter(|_| stored.is_empty()).map_or(&stored[..], Statement::samples);
    let guess = match input {
        _ if problem.interactor.is_some() => Err(GuessError::Interactive),
        Some(input) => Guess::including(input, samples, statement),
        None => Guess::new(samples, statement),
    };
    Ok(guess.map(|guess| {
        let is_mismatch = guess.doubts().contains(&Doubt::Mismatch);
        let is_used = guess.uses_statement() || stored.is_empty() && input.is_none();
        match source.clone() {
            Some(source) if is_mismatch => events.warn(Warning::ForeignStatement(source)),
            Some(source) if !is_used && !statement.is_some_and(Statement::is_only_a_title) => {
                events.warn(Warning::UnreadStatement(source));
            }
            _ => {}
        }
        Guessed {
            statement: source.filter(|_| is_used),
            has_statement: statement.is_some_and(|own| is_used || !own.is_only_a_title()),
            answer_rules: statement.filter(|_| !is_mismatch).map(Statement::answer_rules).unwrap_or_default(),
            is_in_doubt: samples.first().is_some_and(|sample| guess.question_about(sample).is_some()),
            guess,
        }
    }))
}

/// Gives a problem a guessed description, which reads `input` too. It has none afterwards only if there is no sample.
pub(crate) fn describe(problem: &mut Problem, input: Option<&Path>, events: &mut dyn EventSink) -> Result<()> {
    let read = |path| {
        let bytes =
            problem.load_input(path)?.input.to_vec().map_err(|error| Error::in_file(path, error.to_string()))?;
        Ok::<_, Error>(String::from_utf8_lossy(&bytes).into_owned())
    };
    let guessed = match guess(problem, input.map(read).transpose()?.as_deref(), events)? {
        Err(GuessError::NoSamples) => return Ok(()),
        other => other.map_err(|cause| cannot_guess(problem, &cause, input))?,
    };
    problem.description = Some(guessed.guess.spec().clone());
    problem.guessed = Some(guessed.into());
    Ok(())
}

fn cannot_guess(problem: &Problem, cause: &GuessError, input: Option<&Path>) -> Error {
    if let (GuessError::InvalidInput(why), Some(path)) = (cause, input) {
        return Error::usage(format!("{} breaks the statement: {why}. If it is valid, pass --spec.", shown(path)));
    }
    let also =
        input.filter(|_| matches!(cause, GuessError::NoLayout { .. })).map(|path| format!(" and {}", shown(path)));
    let advice = match cause {
        GuessError::NoLayout { .. } if problem.round.is_some() => {
            &format!("`judge spec PROGRAM` prints a start for a description; finish it as {}.spec", problem.name)
        }
        GuessError::NoLayout { .. } => "`judge spec` prints a start for a description; finish it as input.spec",
        GuessError::Interactive => {
            "Start with `judge stub interactor PROGRAM --spec 'N: 1..1000; X: 1..N'`, which describes what is hidden"
        }
        _ => "Describe the inputs with --spec",
    };
    let other = if input.is_some() { "--validator" } else { "--generator" };
    Error::usage(format!(
        "the input cannot be guessed: {cause}{}. {advice}, or pass {other}.",
        also.unwrap_or_default()
    ))
}
