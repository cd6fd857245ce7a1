//! `judge verify`.

use std::path::Path;

use gavel_judge::verify::{VerifyOptions, verify};
use gavel_judge::{Result, generate};

use super::Common;
use crate::report::Reporter;

pub(crate) fn run(
    mut common: Common,
    folder: Option<&Path>,
    options: VerifyOptions,
    reporter: &mut Reporter,
) -> Result<()> {
    if let Some(folder) = folder {
        common.selection = common.selection.with_config_in(folder);
    }
    let (catalog, context) = common.open(folder)?;
    let problems = folder.map_or_else(|| catalog.problems(), |folder| catalog.problems_in(folder))?;
    problems.iter().try_for_each(|problem| options.check(problem))?;
    for problem in problems {
        if options.strict && !problem.batches.is_empty() {
            generate::check(&context, &problem, reporter)?;
        }
        verify(&context, problem, options, reporter)?;
    }
    Ok(())
}
