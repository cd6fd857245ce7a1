//! Which problem is meant, and its files.

pub(crate) mod formats;
pub(crate) mod guess;
pub(crate) mod store;
mod tests_in_file;
