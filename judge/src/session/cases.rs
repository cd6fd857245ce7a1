//! `judge cases`: where a program's cases lie, and a place for another.

use std::ffi::OsStr;
use std::path::Path;

use super::{Session, Setup};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::files::shown;
use crate::build::ProgramSpec;
use crate::model::{Case, Owner};
use crate::problem::formats::helpers::owner_of;
use crate::report::{CaseFiles, SessionEvent};

impl Session<'_> {
    /// `judge cases`. If it `adds`, an empty case is written first, unless there is one.
    pub fn cases(&mut self, setup: &Setup, program: &OsStr, adds: bool) -> Result<()> {
        let spec = ProgramSpec::typed(program)?;
        let (catalog, _) = setup.open(spec.path())?;
        let mut problem = catalog.problem_for_own(spec.path())?;
        if adds {
            let owner = spec.path().map(owner_of).filter(|_| problem.round.is_none());
            let saved = problem.save_case(owner.as_deref(), &Blob::default(), Some(&Blob::default()))?;
            self.recorder.say(format!(
                "Write the input in {}, and the answer in {}",
                shown(&saved.input),
                shown(&saved.answer)
            ));
            for file in [&saved.input, &saved.answer] {
                self.recorder.tell(SessionEvent::ToEdit { file, line: 1 });
            }
            problem = catalog.problem_for_own(spec.path())?;
        }
        let files_of = |case: &Case| {
            let lender = problem.origin.lender.as_ref().filter(|_| problem.is_borrowed(case)).map(|(_, file)| &**file);
            let judge = (problem.owner == Owner::Judge).then_some(Path::new("judge"));
            let copied_from = lender.or(problem.archive.as_deref()).or(judge).map(shown);
            CaseFiles { name: case.name.clone(), input: shown(&case.input), answer: shown(&case.answer), copied_from }
        };
        self.recorder.tell(SessionEvent::Cases(&Vec::from_iter(problem.stored_inputs()?.iter().map(files_of))));
        Ok(())
    }
}
