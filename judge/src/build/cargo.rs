//! Building with Cargo, which knows for itself what is stale. Cargo runs uncontained.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::{Builder, cache};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text;
use crate::base::units::ByteSize;
use crate::sandbox::{Launch, Limits};

const CARGO: Limits =
    Limits { time: Duration::from_secs(1800), memory: ByteSize::mib(16 * 1024), output: ByteSize::mib(4096) };

/// The executable, or the compiler's words.
pub(super) type Built = std::result::Result<PathBuf, String>;

/// A line of `cargo build --message-format json`.
#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
}

/// Builds one binary of the workspace in `folder`.
pub(super) fn workspace_binary(builder: &Builder, folder: &Path, binary: &str) -> Result<Built> {
    if !folder.join("Cargo.toml").is_file() {
        refuse!(
            "`cargo = \"{binary}\"` names a binary of the Cargo workspace in {}, but there is no Cargo.toml there",
            shown(folder)
        );
    }
    let built = build(builder, folder, ["--workspace", "--bin", binary].map(OsString::from))?;
    match built {
        Err(words) if words.contains("no bin target named") => refuse!("{words}"),
        built => Ok(built),
    }
}

/// Builds a package with one binary, and leaves no `target` folder in it.
pub(super) fn package(builder: &Builder, folder: &Path) -> Result<Built> {
    let folder = files::absolute(folder)?;
    let name = format!("cargo-{}", cache::key([folder.as_os_str().as_encoded_bytes()]));
    let target = builder.cache.entry(&name, |_| Ok(()))?;
    build(builder, &folder, ["--bins".into(), "--target-dir".into(), target.into()])
}

fn build(builder: &Builder, folder: &Path, args: [OsString; 3]) -> Result<Built> {
    let Ok(cargo) = which::which("cargo") else {
        refuse!("building {} needs `cargo`, which is not on PATH. Install Rust (https://rustup.rs).", shown(folder));
    };
    let common = ["build", "--release", "--quiet", "--color=never", "--message-format=json-render-diagnostics"];
    let argv = [cargo.into()].into_iter().chain(common.map(OsString::from)).chain(args).collect();
    let outcome = builder.run(Launch::trusted(argv, Some(folder.to_owned())), CARGO)?;
    if !outcome.succeeded() {
        return Ok(Err(text::quoting(&format!("cargo {}", outcome.ending), &text::head(&outcome.stderr, 40))));
    }
    let messages = outcome.output.to_vec().context("read Cargo's output")?;
    let messages =
        messages.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Message>(line).ok());
    match messages.filter_map(|message| message.executable).collect::<Vec<_>>().as_slice() {
        [only] => Ok(Ok(only.clone())),
        all => refuse!("{} has {} binary targets; a program needs exactly one", shown(folder), all.len()),
    }
}
