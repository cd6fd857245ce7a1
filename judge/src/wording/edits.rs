//! Sentences about edits that were not looked for.

use std::fmt::{self, Display, Formatter};

use crate::model::Uneditable;

impl Display for Uneditable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const LANGUAGES: &str = "only sources in C, C++, Java and Python are edited";
        match self {
            Self::NoSource => write!(f, "it is not a source file, and {LANGUAGES}"),
            Self::Language(title) => write!(f, "it is in {title}, and {LANGUAGES}"),
            Self::TooLong => f.write_str("its source is longer than 256 KiB"),
            Self::NoAnswers => f.write_str("there is no reference and no stored case to try an edit on"),
            Self::Unstable => f.write_str("it does not fail in the same way when it is built or run again"),
        }
    }
}
