//! `judge spec`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::base::error::{ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::one_line;
use crate::model::{Owner, Problem, Stated, StatementSource};
use crate::problem::formats::helpers::owner_of;
use crate::problem::formats::is_folder;
use crate::problem::guess::guess;
use crate::report::wording;
use gavel_generator::{GuessError, Statement};

use super::{Session, Setup};
use crate::report::{Recorder, SessionEvent};

impl Session<'_> {
    /// `judge spec`: guesses a description. With `-` for the statement, the observer is asked for that.
    pub fn spec(&mut self, setup: &Setup, folder: Option<&Path>, write: bool) -> Result<()> {
        let recorder = &mut self.recorder;
        let (program, folder) = match folder {
            Some(file) if file.is_file() && !is_folder(file) => (Some(file), None),
            folder => (None, folder),
        };
        let (is_named, mut setup) = (setup.selection.statement.is_some(), setup.within(folder));
        let is_pasted = setup.selection.statement.take_if(|path| path == Path::new("-")).is_some();
        let (catalog, _) = setup.open(folder.or(program))?;
        if let Some(file) = program.filter(|file| catalog.languages().of(file).is_none()) {
            refuse!("{0} is no folder, and no program. For a statement, pass --statement {0}.", shown(file));
        }
        let mut problems =
            folder.map_or_else(|| Ok(vec![catalog.problem_for_own(program)?]), |folder| catalog.problems_in(folder))?;
        let [problem] = problems.as_mut_slice() else {
            refuse!("{} holds several problems; name the folder of one", shown(folder.unwrap_or(Path::new("."))));
        };
        let destination = write.then(|| destination(problem, program)).transpose()?;
        problem.warnings.iter().for_each(|warning| recorder.warning(warning));
        if setup.selection.statement.is_none() {
            take_pasted(problem, is_pasted, recorder)?;
        }
        let guessed = match guess(problem, None, recorder)? {
            Ok(guessed) => guessed,
            Err(GuessError::NoSamples) => refuse!(
                "there is no sample input to guess from. Save a small one as sample/1.in, or give a statement that shows one: \
             as statement.md, .html, .tex or .txt, with --statement, or on stdin."
            ),
            Err(cause) => {
                if let GuessError::NoLayout { start } = &cause {
                    recorder.say(start.trim_end());
                    let name = file_name(problem, program);
                    refuse!("{cause}. What is printed is a start: finish it, and save it as {name}.");
                }
                refuse!("{cause}")
            }
        };
        let comment = |text: String| format!("# {}\n", one_line(&text));
        let mut text = comment(format!("Guessed from {}.", guessed.sources())) + guessed.guess.text();
        text.extend(guessed.answer_rules.iter().map(|rule| comment(wording::answer_rule_in_a_file(rule))));
        if write && !guessed.guess.doubts().is_empty() {
            text += "# Where a sentence above matters, add a `require`. Or add `discard if assertion fails`, and assert it in a brute force.\n";
        }
        recorder.say(text.trim_end());
        if let Some(path) = destination {
            files::write_new(&path, &text.as_str().into())?;
            recorder.tell(SessionEvent::StdoutTaken);
            recorder.say(format!("wrote {}", shown(&path)));
            // A statement in the problem's folder goes on being read.
            let is_gone = is_named || matches!(guessed.statement, Some(StatementSource::Pasted));
            for rule in guessed.answer_rules.iter().filter(|_| is_gone) {
                recorder.warning(format!("from now on, {}", wording::answer_rule_in_a_file(rule)));
            }
        }
        Ok(())
    }
}

/// In a folder that holds a whole round, it is named after the program.
fn file_name(problem: &Problem, program: Option<&Path>) -> String {
    problem.round.as_ref().map_or("input".to_owned(), |_| program.map_or(problem.name.clone(), owner_of)) + ".spec"
}

fn destination(problem: &Problem, program: Option<&Path>) -> Result<PathBuf> {
    let path = problem.folder.clone().unwrap_or_default().join(file_name(problem, program));
    if problem.owner == Owner::User && path.symlink_metadata().is_ok() {
        refuse!("{} exists, and is left as it is. Remove it first, or leave out --write.", shown(&path));
    }
    if problem.description.is_some() {
        refuse!("{} has a description already; leave out --write", problem.name);
    }
    if problem.owner != Owner::User {
        refuse!("nothing is written into {}. Send the output to a file, and pass that with --spec.", problem.name);
    }
    Ok(path)
}

/// A pasted text takes the place of the problem's statement. It is waited for if it is asked for, or all there is.
fn take_pasted(problem: &mut Problem, is_asked_for: bool, recorder: &mut Recorder<'_>) -> Result<()> {
    let is_needed = is_asked_for || (problem.stated.is_none() && problem.sample_inputs()?.is_empty());
    let request = "Paste the statement with its samples";
    let bytes = recorder.observer.pasted(request, is_needed, Statement::LARGEST as u64 + 1)?;
    let pasted = match &bytes {
        Some(bytes) if bytes.len() > Statement::LARGEST => Some(String::from_utf8_lossy(bytes)),
        Some(bytes) => Some(gavel_generator::text::decode(bytes).cannot("read", Path::new("stdin"))?),
        None => is_asked_for.then(Cow::default),
    };
    match pasted.as_deref().map(Statement::parse) {
        Some(Ok(statement)) => {
            problem.stated = Some(Stated { source: StatementSource::Pasted, statement, rules: Vec::new() }.into());
        }
        Some(Err(cause)) => {
            problem.stated = None;
            recorder.warning(format!("the pasted text is not used, as it {cause}"));
        }
        None => {}
    }
    Ok(())
}
