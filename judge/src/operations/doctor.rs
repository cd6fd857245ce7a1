//! Trying each language for real: a one-line program, built and run as a submission would be.

use std::path::Path;

use crate::base::blob::Blob;
use crate::base::error::{Error, Result, ResultExt};
use crate::base::{files, parallel};
use crate::build::context::Context;
use crate::build::{Build, Language, Program, ProgramSpec, Variant};
use crate::model::Problem;
use crate::sandbox::{Failure, FileIo, Limits, Reply};

pub(crate) enum Health {
    /// Its toolchain was not found.
    Missing(Error),
    /// Its row has no `hello` program.
    NotTried,
    DoesNotCompile(String),
    DoesNotRun(Failure),
    /// The judge could not get so far as to build or start it.
    Broken(Error),
    /// `warm` says whether its warm runner works too, if it has one.
    Works {
        warm: Option<bool>,
    },
}

/// The toolchain and the health of each language, in the table's order.
///
/// The programs lie in the current folder for a moment, since containment can depend on the file system.
pub(crate) fn examine(mut context: Context) -> Result<Vec<(Option<String>, Health)>> {
    let cache = context.builder.temporary_cache()?;
    context.builder = context.builder.with_cache_in(cache.path().to_owned());
    let context = &context;
    let here = tempfile::Builder::new().prefix(".gavel-doctor-").tempdir_in(".");
    let folder = here.or_else(|_| tempfile::tempdir()).cannot("write in", Path::new("."))?;
    let languages: Vec<_> = context.builder.languages().iter().collect();
    parallel::map(
        context.jobs,
        languages.into_iter(),
        || (),
        |(), (name, language)| {
            let health = match context.builder.describe_toolchain(name) {
                Ok(version) => (
                    Some(version),
                    try_language(context, language, &folder.path().join(name)).unwrap_or_else(Health::Broken),
                ),
                Err(error) => (None, Health::Missing(error)),
            };
            context.cancel.check().map(|()| health)
        },
    )
}

fn try_language(context: &Context, language: &Language, folder: &Path) -> Result<Health> {
    let languages = context.builder.languages();
    let paths = language
        .extensions
        .iter()
        .map(|extension| folder.join("hello").with_extension(extension.trim_start_matches('.')));
    let path = paths.into_iter().find(|path| languages.of(path).is_some_and(|(_, own)| std::ptr::eq(own, language)));
    let (Some(path), Some(hello)) = (path, &language.hello) else { return Ok(Health::NotTried) };
    files::write(&path, &hello.as_str().into())?;
    let spec = ProgramSpec::parse(path.as_os_str(), Path::new("."));
    let program = match context.builder.submission(
        &spec,
        &Variant::default(),
        &Problem::default().secrets(&[]),
        &FileIo::default(),
    )? {
        Build::Ready(program) => program,
        Build::Failed(words) => return Ok(Health::DoesNotCompile(words)),
    };
    let limits = Limits { time: Limits::HELPER.time, ..Limits::DEFAULT };
    let outcome = context.runner(&program, limits).run(Vec::new(), &Blob::default())?;
    if !outcome.succeeded() || !says_hello(&outcome.output) {
        return Ok(Health::DoesNotRun(outcome.failure()));
    }
    let serves = |server: Program| {
        Ok::<_, Error>(
            matches!(context.server(&server, limits).ask(&Blob::default(), limits.time)?, Reply::Answer(output) if says_hello(&output)),
        )
    };
    Ok(Health::Works { warm: context.builder.warm(&program)?.map(serves).transpose()? })
}

fn says_hello(output: &Blob) -> bool {
    output.slice(0, 5).is_ok_and(|start| start == b"hello")
}
