//! DOMjudge's ways to state a time limit, which the legacy format has no key for.

use std::path::Path;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::units::parse_duration;
use crate::problem::store::LARGEST_DOCUMENT;

/// The seconds in `.timelimit`, else the `timelimit` of domjudge-problem.ini.
pub(super) fn time_limit(root: &Path) -> Result<Option<Duration>> {
    for (name, key) in [(".timelimit", None), ("domjudge-problem.ini", Some("timelimit"))] {
        let path = root.join(name);
        let text = if path.exists() { files::read_text(&path, LARGEST_DOCUMENT)? } else { continue };
        for (line, number) in text.lines().zip(1..) {
            let value = match key {
                None => Some(line).filter(|line| !line.trim().is_empty()),
                Some(key) => line.split_once('=').filter(|(own, _)| own.trim() == key).map(|(_, value)| value),
            };
            if let Some(value) = value {
                let bare = value.split([';', '#']).next().unwrap_or(value).trim().trim_matches(['\'', '"']);
                return parse_duration(bare).map(Some).map_err(|cause| Error::at_line(&path, number, cause));
            }
        }
    }
    Ok(None)
}
