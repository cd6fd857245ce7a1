//! The judge's own C code that is linked into a program: a warm runner, or the reports of a checked build.

use std::path::PathBuf;

use super::cache;
use super::compile::{COMPILER, CompileJob};
use super::language::LinkedObject;
use super::template::Placeholders;
use crate::base::error::Result;
use crate::base::files;
use crate::sandbox::Launch;

const RUNNER: &str =
    if cfg!(windows) { include_str!("warm/warm_windows.c") } else { include_str!("warm/warm_runner.c") };
const CHECKS: &str = include_str!("mingw_checks.c");

pub(super) const SOURCES: [&str; 2] = [RUNNER, CHECKS];

pub(super) struct Object {
    pub folder: PathBuf,
    /// These link it in.
    pub flags: Vec<String>,
}

impl Object {
    /// Makes a compiled program its own warm runner.
    pub(super) fn runner(job: &CompileJob<'_>) -> Result<Option<Self>> {
        let is_possible = cfg!(target_os = "linux") || (cfg!(windows) && job.language.links_sources);
        let row = job.language.linked_runner.as_ref().filter(|_| is_possible);
        row.map_or(Ok(None), |row| Self::of(job, row, RUNNER))
    }

    /// Stands in for the sanitizers' library.
    pub(super) fn checks(job: &CompileJob<'_>) -> Result<Option<Self>> {
        let row = job.language.linked_checks.as_ref().filter(|_| job.profile.is_sanitized());
        row.map_or(Ok(None), |row| Self::of(job, row, CHECKS))
    }

    /// Compiles it once for each toolchain. An empty folder remembers that this failed.
    fn of(job: &CompileJob<'_>, row: &LinkedObject, text: &str) -> Result<Option<Self>> {
        let CompileJob { builder, toolchain, .. } = *job;
        let settings = format!("{row:?} {}", toolchain.identity);
        let folder = builder.cache.path(&cache::key([settings.as_bytes(), text.as_bytes()]))?;
        if !cache::has(&folder) {
            let (draft, scratch) = (builder.cache.draft()?, files::scratch()?);
            let source = files::absolute(scratch.path())?.join("gavel.c");
            files::write(&source, &text.into())?;
            let values = Placeholders::default().with("source", source).with("out", draft.path());
            let mut argv = toolchain.resolve(values.words(&row.build));
            if let Some(tool) = argv.first_mut()
                && let Ok(path) = which::which(&tool)
            {
                *tool = path.into();
                let works_in = vec![draft.path().into(), scratch.path().into()];
                let mut launch = Launch { works_in, ..Launch::trusted(argv, None) };
                super::access::set(&mut launch.env, "PATH", super::access::search_path([&**toolchain]));
                builder.run(launch, COMPILER)?;
            }
            files::publish_folder(draft.path(), &folder)?;
        }
        let words = Placeholders::default().with("out", &folder).words(&row.flags);
        let flags: Option<Vec<String>> = words.into_iter().map(|word| word.into_string().ok()).collect();
        Ok(flags.filter(|_| !files::entries(&folder).is_empty()).map(|flags| Self { folder, flags }))
    }
}
