//! What earlier runs came to, so that `verify` redoes only what an edit can have changed.
//!
//! A result is kept under a digest of all that it depends on: the program, the case, and the way of judging.

mod passes;
mod remembered;
mod surroundings;

use std::collections::HashMap;
use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::passes::Passes;
pub(crate) use self::remembered::Remembered;
use super::ProblemTools;
use crate::base::files;
use crate::base::parallel::lock;
use crate::base::units::ByteSize;
use crate::build::context::Context;
use crate::build::{Program, stamp};
use crate::model::{Case, Problem};
use crate::platform::Real;
use crate::problem::store::read_raw;
use crate::sandbox::Limits;

const LARGEST: ByteSize = ByteSize::mib(256);

pub(crate) type Key = [u8; 32];

/// The default remembers nothing.
#[derive(Default)]
pub(crate) struct Memo {
    file: Option<PathBuf>,
    earlier: HashMap<Key, Vec<u8>>,
    /// Only these are saved, so the file never outgrows one `verify`.
    used: Mutex<HashMap<Key, Vec<u8>>>,
    /// The keys of the runs that a time limit was derived from.
    timings: Mutex<Vec<Key>>,
    /// Of each case's files, by its name.
    digests: Mutex<HashMap<String, Option<String>>>,
    /// Of each program, by its name and its command line.
    identities: Mutex<HashMap<String, Option<String>>>,
    /// Of the way of judging.
    judging: OnceLock<String>,
    surroundings: Option<String>,
}

impl Memo {
    /// With `is_fresh`, it only saves. A file that cannot be read is as good as none.
    pub(crate) fn open(context: &Context, problem: &Problem, is_fresh: bool) -> Self {
        let folder = problem.cases.as_ref().and_then(|folder| folder.real().ok());
        let judge = std::env::current_exe().ok().map(|path| stamp(&path));
        let file = context.builder.memo_file(&format!("{:?}", (judge, folder, &problem.name))).ok();
        let bytes = file.as_ref().filter(|_| !is_fresh).and_then(|file| files::read(file, LARGEST).ok());
        Self {
            file,
            surroundings: surroundings::digest(context, problem),
            earlier: bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// The key for running `programs` on `case` under some `terms`. There is none where one of them is a command,
    /// which may do anything.
    pub(crate) fn key<'p>(
        &self,
        ProblemTools { context, problem, checker, interactor, .. }: &'p ProblemTools<'_>,
        programs: impl IntoIterator<Item = &'p Program>,
        case: &Case,
        terms: impl Debug,
    ) -> Option<Key> {
        self.file.as_ref()?;
        let programs = programs.into_iter().chain(checker).chain(interactor);
        let programs: Vec<String> = programs.map(|program| self.identity(program)).collect::<Option<_>>()?;
        let judging = self.judging.get_or_init(|| {
            let Problem { comparison, comparison_is_fixed, protocol, validator_protocol, raw, files, options, .. } =
                problem;
            let judging =
                (comparison, comparison_is_fixed, protocol, validator_protocol, raw, files, options, problem.passes);
            let setting =
                (&problem.description, problem.limits.of_checker(), context.builder.isolation(), &context.variant);
            blake3::hash(format!("{:?}", (judging, setting)).as_bytes()).to_string()
        });
        Some(
            blake3::hash(format!("{:?}", (programs, judging, self.digest(case)?, &case.options, terms)).as_bytes())
                .into(),
        )
    }

    /// One that is not contained depends on all that lies around it.
    fn identity(&self, program: &Program) -> Option<String> {
        let around = if program.is_contained() { "" } else { self.surroundings.as_deref()? };
        let name = format!("{:?}", (program.name(), program.launch(Limits::DEFAULT).argv, around));
        lock(&self.identities).entry(name).or_insert_with(|| Some(program.identity()? + around)).clone()
    }

    fn digest(&self, case: &Case) -> Option<String> {
        if let Some(known) = lock(&self.digests).get(&case.name) {
            return known.clone();
        }
        let of = |path| read_raw(path).and_then(|contents| contents.digest()).ok().map(|digest| digest.to_hex());
        let digest = of(&case.input).map(|input| format!("{input} {:?}", of(&case.answer)));
        lock(&self.digests).insert(case.name.clone(), digest.clone());
        digest
    }

    pub(crate) fn recall<T: DeserializeOwned>(&self, key: Option<Key>) -> Option<T> {
        let (key, bytes) = self.earlier.get_key_value(&key?)?;
        lock(&self.used).insert(*key, bytes.clone());
        postcard::from_bytes(bytes).ok()
    }

    pub(crate) fn keep(&self, key: Option<Key>, result: &impl Serialize) {
        lock(&self.used).extend(key.zip(postcard::to_stdvec(result).ok()));
    }

    pub(crate) fn forget(&self, key: Option<Key>) {
        key.and_then(|key| lock(&self.used).remove(&key));
    }

    pub(crate) fn mark_as_timing(&self, key: Option<Key>) {
        lock(&self.timings).extend(key);
    }

    /// A limit that came from a busy machine must not fail the next `verify` too.
    pub(crate) fn forget_timings(&self) {
        lock(&self.timings).drain(..).for_each(|key| self.forget(Some(key)));
    }

    /// Runs a check unless it has held before. `fault` says what is wrong, if anything is.
    pub(crate) fn unless_it_held<T, E>(
        &self,
        key: Option<Key>,
        fault: impl FnOnce() -> Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        if self.recall::<()>(key).is_some() {
            return Ok(None);
        }
        fault().inspect(|fault| self.keep(key.filter(|_| fault.is_none()), &()))
    }

    /// Returns how many results were used again. A file that cannot be written only costs time.
    pub(crate) fn save(&self) -> usize {
        let used = lock(&self.used);
        if let Some((file, bytes)) = self.file.as_ref().zip(postcard::to_stdvec(&*used).ok()) {
            let _ = files::write(file, &bytes.into());
        }
        used.keys().filter(|key| self.earlier.contains_key(*key)).count()
    }
}
