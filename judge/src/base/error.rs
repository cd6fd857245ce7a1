//! The three ways in which a command ends without a verdict.

use std::fmt::Display;
use std::path::Path;

use super::files::shown;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The call or the set-up is wrong, and the user can mend it.
    #[error("{0}")]
    Setup(String),
    /// The judge's side failed: a reference, a checker, a validator or the judge itself.
    #[error("{0}")]
    Jury(String),
    #[error("interrupted")]
    Interrupted,
}

/// Returns an [`Error::Setup`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::base::error::Error::Setup(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// Turns another library's error into one of ours that says what was being done.
pub(crate) trait Context<T> {
    /// Gives "cannot `verb` `path`: cause".
    fn cannot(self, verb: &str, path: &Path) -> Result<T>;
    /// For an error whose own words are the whole message.
    fn or_refuse(self) -> Result<T>;
    /// For a failure of the judge's own machinery.
    fn or_fault(self, doing: &str) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Setup(format!("cannot {verb} {}: {cause}", shown(path))))
    }

    fn or_refuse(self) -> Result<T> {
        self.map_err(|cause| Error::Setup(cause.to_string()))
    }

    fn or_fault(self, doing: &str) -> Result<T> {
        self.map_err(|cause| Error::Jury(format!("the judge could not {doing}: {cause}")))
    }
}
