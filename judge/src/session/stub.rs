//! `judge stub`: a helper beside a program, in which one function is left to write.

use std::ffi::OsStr;

use gavel_generator::{GuessError, Stub};

use super::{Session, Setup};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::shell_word;
use crate::build::ProgramSpec;
use crate::model::Problem;
use crate::model::event::{Event, EventSink};
use crate::problem::formats::helpers::{BRUTE, CHECK, INTERACTOR, owner_of};
use crate::problem::guess::guess;

impl Session<'_> {
    /// `judge stub`. A description that was passed is kept beside the program too.
    pub fn stub(&mut self, setup: &Setup, stub: Stub, program: &OsStr) -> Result<()> {
        let recorder = &mut self.recorder;
        let spec = ProgramSpec::typed(program)?;
        let Some(source) = spec.path().filter(|path| path.is_file()) else {
            refuse!("a helper is named after a source file, and {} is none", spec.name);
        };
        let (role, flag) = match stub {
            Stub::Brute => (BRUTE, "--reference"),
            Stub::Checker => (CHECK, "--checker"),
            Stub::Interactor => (INTERACTOR, "--interactor"),
        };
        let beside = |ending: &str| source.with_file_name(format!("{}{ending}", owner_of(source)));
        let (path, description_path) = (beside(&format!("-{role}.py")), beside(".spec"));
        if path.symlink_metadata().is_ok() {
            refuse!("{} exists, and is left as it is", shown(&path));
        }
        let (catalog, _) = setup.open(Some(source))?;
        let mut problem = catalog.problem_for_own(Some(source))?;
        problem.warnings.iter().for_each(|warning| recorder.warning(warning));
        if problem.description.is_none() {
            let guessed = match guess(&problem, None, recorder)? {
                Ok(guessed) if stub != Stub::Interactor => guessed,
                other => refuse!("{}", lack(other.err(), &spec.name, stub)),
            };
            recorder.emit(Event::InputGuessed(&guessed));
            (problem.description, problem.guessed) = (Some(guessed.guess.spec().clone()), Some(guessed.into()));
        }
        let Some(description) = &problem.description else { return Ok(()) };
        let text = description.python_stub(stub, problem.tests().is_some()).or_refuse()?;
        files::write_new(&path, &text.as_str().into())?;
        let line = stub.unfilled_line(&text).unwrap_or(1);
        recorder.say(format!("{}:{line}: fill in {}()", shown(&path), stub.function()));
        recorder.tell(crate::report::SessionEvent::ToEdit { file: &path, line });
        let is_kept = setup.selection.settings.description.is_some() && description_path.symlink_metadata().is_err();
        if is_kept {
            files::write_new(&description_path, &format!("{description:#}\n").as_str().into())?;
            recorder.say(format!("{} keeps the description", shown(&description_path)));
        }

        let is_found = |problem: Problem| problem.origin.helpers.iter().any(|own| own.file_name() == path.file_name());
        let mut plain = setup.clone();
        plain.selection.settings.description.take_if(|_| is_kept);
        let mut command = format!("judge stress {}{}", shell_word(program), plain.problem_flags());
        if !catalog.problem_for_own(Some(source)).is_ok_and(is_found) {
            command += &format!(" {flag} {}", shell_word(files::short(&path)));
        }
        recorder.say(format!("Then: {command}"));
        Ok(())
    }
}

/// Why there is no description, and how to give one.
fn lack(cause: Option<GuessError>, program: &str, stub: Stub) -> String {
    let program = shell_word(program);
    match cause.filter(|cause| stub != Stub::Interactor && *cause != GuessError::Interactive) {
        Some(cause) => {
            format!("the input cannot be guessed: {cause}. Describe it, as in --spec 'N: 1..100; A[N]: -9..9'.")
        }
        None => format!(
            "an interactive problem's samples do not show what is hidden. Describe that in one line, as in: \
             judge stub interactor {program} --spec 'N: 1..1000; X: 1..N'"
        ),
    }
}
