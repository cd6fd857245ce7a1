//! The problems that the judge carries: the repository's judge.toml and cases/, embedded by
//! build.rs. They are unpacked into the cache once, and from there load like anyone else's.

use super::config::Config;
use crate::base::error::Result;
use crate::program::cache;

/// Changes whenever any of the files does.
const DIGEST: &str = env!("GAVEL_BUNDLE_DIGEST");
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

pub(super) fn config() -> Result<Config> {
    Config::read(&cache::unpacked(&format!("bundled-{DIGEST}"), FILES)?.join("judge.toml"), true)
}
