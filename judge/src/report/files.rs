//! The files that a report points to, for what is too long to show.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::base::blob::Blob;
use crate::base::files::{self, shown};
use crate::base::text::plain_name;
use crate::build::Cache;
use crate::operations::stress::KEPT;
use crate::problem::formats::is_read_only;

use super::model::Evidence;

impl Evidence {
    /// Whether the excerpt leaves out part of the output.
    pub(super) fn is_output_cut(&self) -> bool {
        let shown = self.excerpts.as_ref().map(|excerpts| &excerpts.actual);
        shown.is_some_and(|shown| {
            shown.more || shown.first_line > 1 || shown.lines.iter().any(|line| line.contains("..."))
        })
    }
}

/// Writes a file to `.judge/SUBMISSION/` in the current folder, and returns its path.
/// Inside a package, where nothing is written, and where nothing can be, the cache takes that folder's place.
pub(super) fn keep(submission: &str, name: &str, contents: &Blob) -> Result<String> {
    let own = if submission.starts_with("cmd:") {
        PathBuf::from("command")
    } else {
        Path::new(submission).with_extension("")
    };
    // Named after the file alone when it was reached from outside the current folder.
    let own = if own.is_absolute() || own.starts_with("..") { own.file_name().unwrap_or_default().into() } else { own };
    let write = |root: &Path| write_under(root, &own, name, contents);
    let here = (!is_read_only(Path::new("."))).then(|| write(Path::new(KEPT)).ok()).flatten();
    here.map_or_else(|| write(&Cache::default().root()?.join("kept").join(KEPT)), Ok)
}

fn write_under(root: &Path, own: &Path, name: &str, contents: &Blob) -> Result<String> {
    let path = root.join(plain_name(&own.to_string_lossy())).join(plain_name(name));
    // Renaming over a file makes ext4 write the new one out at once, which for a large one is slow.
    files::remove(&path)?;
    files::write(&path, contents)?;
    let ignore = &root.join(".gitignore");
    if !ignore.exists() {
        files::write(ignore, &"*\n".into())?;
    }
    Ok(shown(&path))
}
