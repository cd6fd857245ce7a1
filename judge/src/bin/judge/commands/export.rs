//! `judge export`.

use std::path::Path;

use gavel_judge::Result;
use gavel_judge::base::files::shown;
use gavel_judge::base::text::count;
use gavel_judge::export::{Exported, FormatVersion, export};

use super::Common;
use crate::report::Reporter;

pub(crate) fn run(common: &Common, out: &Path, version: FormatVersion, reporter: &mut Reporter) -> Result<()> {
    let (catalog, context) = common.open(None)?;
    let Exported { samples, secret, subtasks, submissions } =
        export(&context, catalog.problem_for(None)?, (out, version), reporter)?;
    let parts = [(samples, "sample"), (secret, "secret case"), (subtasks, "subtask"), (submissions, "submission")];
    let parts: Vec<String> =
        parts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun)).collect();
    reporter.say(format!("wrote {}: {}", shown(out), parts.join(", ")));
    Ok(())
}
