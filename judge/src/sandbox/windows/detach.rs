//! A run that outlasts the judge, watched by a fresh copy of this executable.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::job::{Exec, start_in_background};
use super::{lend, memory_file};
use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Result, ResultExt};
use crate::base::files;
use crate::sandbox::{Launch, Limits, Runner};

/// In the environment of that copy, the file that holds its order.
const VARIABLE: &str = "GAVEL_INTERNAL_ORDER";

#[derive(Serialize, Deserialize)]
struct Order {
    argv: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    folder: Option<PathBuf>,
    limits: Limits,
    entry: PathBuf,
}

/// Starts a run at the lowest priority that outlasts the judge, and turns the folder `draft` into `entry`.
/// If the run fails, `entry` is an empty folder. `lock` stays open until then.
pub(crate) fn detach(launch: &Launch, limits: Limits, lock: &File, draft: &Path, entry: &Path) -> Result<()> {
    let Launch { argv, env, folder, .. } = launch.clone();
    let (order, file) = (Order { argv, env, folder, limits, entry: entry.into() }, draft.join("order"));
    let start = || {
        fs::write(&file, postcard::to_stdvec(&order).map_err(io::Error::other)?)?;
        let nowhere = memory_file()?;
        start_in_background(&Exec {
            argv: &[std::env::current_exe()?.into()],
            env: &Vec::from_iter(std::env::vars_os().chain([(VARIABLE.into(), file.clone().into())])),
            folder: files::folder_of(draft),
            streams: [lend(lock), lend(&nowhere), lend(&nowhere)],
        })
    };
    start().context("start a process in the background")
}

/// Carries out an order and then exits, if this process was started to do that. It runs before `main`, so that any
/// executable that links this library can.
pub(super) extern "C" fn serve_if_asked() {
    if let Some(file) = std::env::var_os(VARIABLE) {
        std::process::exit(serve(file.as_ref()).is_err().into());
    }
}

fn serve(file: &Path) -> io::Result<()> {
    let Order { argv, env, folder, limits, entry } =
        postcard::from_bytes(&fs::read(file)?).map_err(io::Error::other)?;
    fs::remove_file(file)?;
    let (launch, draft) = (Launch { env, ..Launch::trusted(argv, folder) }, files::folder_of(file));
    let run = |cancel| Runner::new(launch, limits, &cancel).run(Vec::new(), &Blob::default());
    if CancelToken::new().and_then(run).is_ok_and(|outcome| outcome.succeeded()) {
        files::publish_folder(draft, &entry).map_err(io::Error::other)
    } else {
        fs::remove_dir_all(draft).and_then(|()| fs::create_dir(entry))
    }
}
