//! `judge export`.

use std::path::Path;

use crate::Result;
use crate::base::files::shown;
use crate::base::text::count;
use crate::operations::export::{Exported, FormatVersion, export};

use super::{Session, Setup};

impl Session<'_> {
    /// `judge export`: writes the problem as a Kattis package.
    pub fn export(&mut self, setup: &Setup, out: &Path, version: FormatVersion) -> Result<()> {
        let recorder = &mut self.recorder;
        let (catalog, context) = setup.open(None)?;
        let Exported { samples, secret, subtasks, submissions } =
            export(&context, catalog.problem_for(None)?, (out, version), recorder)?;
        let parts = [(samples, "sample"), (secret, "secret case"), (subtasks, "subtask"), (submissions, "submission")];
        let parts: Vec<String> =
            parts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun)).collect();
        recorder.say(format!("wrote {}: {}", shown(out), parts.join(", ")));
        Ok(())
    }
}
