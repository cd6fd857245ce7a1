//! Why an operation ended without a result.

use std::error::Error as StdError;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::shown;

/// The result of anything that the judge does.
pub type Result<T> = std::result::Result<T, Error>;

type Cause = Arc<dyn StdError + Send + Sync>;

/// Why an operation ended without a result. It displays as a whole message for the user.
#[derive(Clone, Debug)]
pub struct Error(Box<Detail>);

/// Whose side an [`Error`] is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The call or the set-up is wrong, and the user can fix it.
    Setup,
    /// The judge's side failed: a reference, a checker, a validator or the judge itself.
    Jury,
    /// The operation was cancelled.
    Interrupted,
}

#[derive(Clone, Debug)]
enum Detail {
    Usage(String),
    File { action: &'static str, path: PathBuf, cause: Cause },
    InFile { path: PathBuf, line: Option<usize>, message: String },
    Setup(Cause),
    Jury(Cause),
    Internal { action: String, cause: Cause },
    Interrupted,
}

impl Error {
    /// Whose side it is on.
    pub fn kind(&self) -> ErrorKind {
        match *self.0 {
            Detail::Usage(_) | Detail::File { .. } | Detail::InFile { .. } | Detail::Setup(_) => ErrorKind::Setup,
            Detail::Jury(_) | Detail::Internal { .. } => ErrorKind::Jury,
            Detail::Interrupted => ErrorKind::Interrupted,
        }
    }

    /// The file that could not be used, or whose contents are wrong.
    pub fn path(&self) -> Option<&Path> {
        match &*self.0 {
            Detail::File { path, .. } | Detail::InFile { path, .. } => Some(path),
            _ => None,
        }
    }

    /// The line of [`Self::path`] that is wrong, from 1.
    pub fn line(&self) -> Option<usize> {
        match *self.0 {
            Detail::InFile { line, .. } => line,
            _ => None,
        }
    }
}

#[doc(hidden)]
impl Error {
    /// A call that cannot work. The message says what to do instead.
    pub fn usage(message: impl Into<String>) -> Self {
        Self(Box::new(Detail::Usage(message.into())))
    }

    /// A failure of the judge's side.
    pub fn jury(cause: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        Self(Box::new(Detail::Jury(cause.into().into())))
    }

    pub(crate) fn in_file(path: &Path, message: impl Into<String>) -> Self {
        Self(Box::new(Detail::InFile { path: path.to_owned(), line: None, message: message.into() }))
    }

    pub(crate) fn at_line(path: &Path, line: usize, message: impl Into<String>) -> Self {
        Self(Box::new(Detail::InFile { path: path.to_owned(), line: Some(line), message: message.into() }))
    }

    pub(crate) fn interrupted() -> Self {
        Self(Box::new(Detail::Interrupted))
    }

    pub fn is_interruption(&self) -> bool {
        self.kind() == ErrorKind::Interrupted
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Detail::Usage(message) => f.write_str(message),
            Detail::File { action, path, cause } => write!(f, "cannot {action} {}: {cause}", shown(path)),
            Detail::InFile { path, line: Some(line), message } => write!(f, "{}:{line}: {message}", shown(path)),
            Detail::InFile { path, line: None, message } => write!(f, "{}: {message}", shown(path)),
            Detail::Setup(cause) | Detail::Jury(cause) => cause.fmt(f),
            Detail::Internal { action, cause } => write!(f, "the judge could not {action}: {cause}"),
            Detail::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        match &*self.0 {
            Detail::File { cause, .. }
            | Detail::Setup(cause)
            | Detail::Jury(cause)
            | Detail::Internal { cause, .. } => Some(&**cause),
            Detail::Usage(_) | Detail::InFile { .. } | Detail::Interrupted => None,
        }
    }
}

/// Returns an [`Error::usage`] with a formatted message.
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::usage(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// Turns another library's error into one of ours that says what was being done.
pub trait ResultExt<T> {
    /// Gives "cannot `action` `path`: cause".
    fn cannot(self, action: &'static str, path: &Path) -> Result<T>;
    /// For an error in the set-up whose own words are the whole message.
    fn or_refuse(self) -> Result<T>;
    /// For a failure of the judge itself.
    fn context(self, action: &str) -> Result<T>;
}

impl<T, E: Into<Box<dyn StdError + Send + Sync>>> ResultExt<T> for std::result::Result<T, E> {
    fn cannot(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|cause| {
            Error(Box::new(Detail::File { action, path: path.to_owned(), cause: cause.into().into() }))
        })
    }

    fn or_refuse(self) -> Result<T> {
        self.map_err(|cause| Error(Box::new(Detail::Setup(cause.into().into()))))
    }

    fn context(self, action: &str) -> Result<T> {
        self.map_err(|cause| {
            Error(Box::new(Detail::Internal { action: action.to_owned(), cause: cause.into().into() }))
        })
    }
}
