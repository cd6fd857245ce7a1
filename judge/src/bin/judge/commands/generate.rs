//! `judge generate`.

use gavel_judge::base::files::shown;
use gavel_judge::base::text::count;
use gavel_judge::generate::{self, Generated};
use gavel_judge::{Result, refuse};

use super::Common;
use crate::report::Reporter;

pub(crate) fn write(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let (catalog, context) = common.open(None)?;
    for problem in catalog.problems()? {
        let Generated { written, unchanged, removed } = generate::generate(&context, &problem, reporter)?;
        reporter.say(format!("  {written} written, {unchanged} unchanged, {} removed", count(removed.len(), "file")));
        removed.iter().for_each(|path| reporter.say(format!("  removed {}", shown(path))));
    }
    Ok(())
}

pub(crate) fn check(common: &Common, reporter: &mut Reporter) -> Result<()> {
    let (catalog, context) = common.open(None)?;
    let problems = catalog.problems()?;
    if problems.iter().all(|problem| problem.batches.is_empty()) {
        refuse!(
            "judge.toml lists no cases to generate, so there is nothing to check; add `generate = [...]` to a problem"
        );
    }
    problems.iter().try_for_each(|problem| generate::check(&context, problem, reporter).map(drop))
}
