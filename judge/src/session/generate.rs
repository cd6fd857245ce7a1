//! `judge generate`.

use super::{Session, Setup};
use crate::base::error::{Result, refuse};
use crate::base::files::shown;
use crate::base::text::count;
use crate::operations::generate::{self, Generated, Redrawn};

impl Session<'_> {
    /// `judge generate`: writes the cases that judge.toml lists, and the answers that new inputs lack.
    pub fn generate(&mut self, setup: &Setup) -> Result<()> {
        let ((catalog, context), recorder) = (setup.open(None)?, &mut self.recorder);
        for problem in catalog.problems()? {
            let Generated { written, unchanged, removed, redrawn } = generate::generate(&context, &problem, recorder)?;
            recorder
                .say(format!("  {written} written, {unchanged} unchanged, {} removed", count(removed.len(), "file")));
            for Redrawn { batch, cases, has_changed } in redrawn {
                let cause = if has_changed { "the batch or its description changed" } else { "missing or edited" };
                recorder.say(format!("  drew {} of {batch} again: {cause}", count(cases, "case")));
            }
            removed.iter().for_each(|path| recorder.say(format!("  removed {}", shown(path))));
        }
        Ok(())
    }

    /// `judge generate --check`: writes nothing, and reports what [`Self::generate`] would change.
    pub fn check_generated(&mut self, setup: &Setup) -> Result<()> {
        let (catalog, context) = setup.open(None)?;
        let problems = catalog.problems()?;
        if problems.iter().all(|problem| problem.batches.is_empty()) {
            refuse!(
                "judge.toml lists no cases to generate, so there is nothing to check; add `generate = [...]` to a problem"
            );
        }
        problems.iter().try_for_each(|problem| generate::check(&context, problem, &mut self.recorder).map(drop))
    }
}
