//! `judge verify`.

use std::path::Path;

use crate::base::error::Result;
use crate::operations::generate;
use crate::operations::verify::{VerifyOptions, verify};

use super::{Session, Setup};

impl Session<'_> {
    /// `judge verify`: checks the problems in a folder, or all of judge.toml.
    pub fn verify(&mut self, setup: &Setup, folder: Option<&Path>, options: VerifyOptions) -> Result<()> {
        let recorder = &mut self.recorder;
        let (catalog, context) = setup.within(folder).open(folder)?;
        let problems = folder.map_or_else(|| catalog.problems(), |folder| catalog.problems_in(folder))?;
        problems.iter().try_for_each(|problem| options.check(problem))?;
        for problem in recorder.share_of_shard(problems, |problem| &problem.name) {
            if options.strict && !problem.batches.is_empty() {
                generate::check(&context, &problem, recorder)?;
            }
            verify(&context, problem, options, recorder)?;
        }
        Ok(())
    }
}
