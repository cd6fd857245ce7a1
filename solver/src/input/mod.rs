//! Reads a case as people save it, with errors that name the line and the bound.

mod encoding;
mod reader;

pub use encoding::INPUT_LIMIT;
pub(crate) use encoding::decode;
pub(crate) use reader::Reader;
