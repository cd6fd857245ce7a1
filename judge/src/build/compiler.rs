//! Running a compiler, and again with plainer flags where the system does not take the best ones.

use crate::base::blob::Blob;
use crate::base::files;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::compile::{COMPILER, CompileJob, LINKER_FAILED};
use super::object::Object;
use super::precompile::Precompiled;
use super::template::Placeholders;
use super::{Profile, cache, warm};
use crate::base::error::Result;
use crate::sandbox::{Ending, Outcome, Runner};

/// A build that needed an older standard has a file of this name, with that standard's flag.
pub(super) const STANDARD: &str = "standard";

/// A first error with one of these is an error under every standard.
const PLAIN_MISTAKES: [&str; 6] =
    ["fatal error", "expected ‘;’", "expected ‘,’ or ‘;’", "expected ';'", "expected ',' or ';'", "stray "];

pub(super) struct Compiler<'a> {
    job: &'a CompileJob<'a>,
    input: &'a Path,
    out: &'a Path,
    temporary: &'a Path,
    /// A folder that lasts from build to build, for a row that asks for one.
    own_cache: Option<PathBuf>,
    /// The folder with the warm runner that is linked in.
    runner: Option<PathBuf>,
    flags: Vec<String>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(job: &'a CompileJob<'a>, input: &'a Path, out: &'a Path, temporary: &'a Path) -> Result<Self> {
        let CompileJob { builder, language, toolchain, profile, secrets, .. } = *job;
        let wants_cache = language.build.iter().chain(language.env.values()).any(|word| word.contains("{cache}"));
        let owner = cache::key([format!("{} {}", toolchain.identity, secrets.is_some()).as_bytes()]);
        let own_cache = wants_cache.then(|| builder.cache.unpacked(&format!("compiler-{owner}"), &[])).transpose()?;
        let defines = if language.places_defines() { Vec::new() } else { language.flags_for_defines() };
        let checks = Object::checks(job)?.map(|checks| checks.flags).unwrap_or_default();
        let flags =
            [language.system_flags.clone(), language.flags.clone(), profile.flags(language), checks, defines].concat();
        Ok(Self { job, input, out, temporary, own_cache, runner: None, flags })
    }

    pub(super) fn run(&mut self, precompiled: Option<&Precompiled<'_>>) -> Result<Outcome> {
        let mut outcome = self.attempt_best(precompiled)?;
        if !outcome.succeeded() && precompiled.is_some_and(|precompiled| precompiled.may_have_caused(&outcome)) {
            outcome = self.attempt_best(None)?;
        }
        let CompileJob { language, source, .. } = *self.job;
        if source.is_in_memory || !may_be_of_the_standard(&outcome) {
            return Ok(outcome);
        }
        let flags = self.flags.clone();
        for standard in &language.older_standards {
            self.flags = language.with_standard(&flags, standard);
            let older = self.attempt_best(None)?;
            if older.succeeded() {
                files::write(&self.out.join(STANDARD), &standard.as_str().into())?;
            }
            // One that only fails to link may need the sources beside it.
            if older.succeeded() || LINKER_FAILED.iter().any(|words| older.stderr.contains(words)) {
                return Ok(older);
            }
        }
        Ok(outcome)
    }

    /// First tries what makes the build or each run quicker. If that may be why it fails, does without.
    fn attempt_best(&mut self, precompiled: Option<&Precompiled<'_>>) -> Result<Outcome> {
        let CompileJob { language, toolchain, profile, .. } = *self.job;
        let mut best = match profile {
            Profile::Release => language.static_flags.clone(),
            Profile::Debug | Profile::Checked if language.sanitize_flags.is_empty() => language.static_flags.clone(),
            _ if toolchain.is_clang || profile == Profile::Stepped => Vec::new(),
            _ => language.whole_program_flags.clone(),
        };
        if !self.flags.iter().any(|flag| flag.starts_with("-fuse-ld")) {
            best.extend(toolchain.quick_linker.iter().map(|name| format!("-fuse-ld={name}")));
        }
        let runner = Object::runner(self.job)?;
        best.extend(runner.iter().flat_map(|runner| runner.flags.clone()));
        self.runner = runner.map(|runner| runner.folder);
        let outcome = self.attempt(&best, precompiled)?;
        let mut marks = LINKER_FAILED.iter().chain(&["-static", "-fuse-ld", "-fwhole-program", "cannot find 'ld'"]);
        if !outcome.succeeded() && !best.is_empty() && marks.any(|words| outcome.stderr.contains(words)) {
            return self.attempt(&[], precompiled);
        }
        if self.runner.is_some() && outcome.succeeded() {
            files::write(&self.out.join(warm::IS_LINKED), &Blob::default())?;
        }
        Ok(outcome)
    }

    fn attempt(&mut self, best_flags: &[String], precompiled: Option<&Precompiled<'_>>) -> Result<Outcome> {
        let CompileJob { builder, language, .. } = *self.job;
        let stdin = precompiled.and_then(|precompiled| precompiled.rest_of_source(self.input));
        let more: Vec<OsString> =
            best_flags.iter().map(Into::into).chain(precompiled.into_iter().flat_map(Precompiled::flags)).collect();
        loop {
            let values = if stdin.is_some() { self.values(&more).with("source", "-") } else { self.values(&more) };
            let mut launch = self.job.launch(&language.build, &values, self.out, self.temporary);
            if let Some(policy) = &mut launch.policy {
                policy.write.extend(self.own_cache.iter().map(Into::into));
                policy.read.extend(self.runner.iter().map(Into::into));
                policy.read.extend(precompiled.map(|precompiled| precompiled.folder().into()));
            }
            let mut runner = Runner::new(launch, COMPILER, &builder.cancel).keeping_stderr();
            let outcome = runner.run(Vec::new(), &stdin.clone().unwrap_or_default())?;
            if outcome.succeeded() || !self.lower_standard(&outcome.stderr) {
                return Ok(outcome);
            }
        }
    }

    pub(super) fn values(&self, more_flags: &[OsString]) -> Placeholders {
        let CompileJob { source, language, profile, .. } = *self.job;
        let parts = source.parts.iter().filter_map(|part| Some(self.input.with_file_name(part.file_name()?)));
        Placeholders::default()
            .with_all("source", parts.chain([self.input.to_owned()]))
            .with("dir", source.folder())
            .with("out", self.out)
            .with("deps", self.temporary.join("deps"))
            .with_all("cache", &self.own_cache)
            .with("define", profile.define())
            .with_all("defines", language.flags_for_defines())
            .with_all("flags", self.flags.iter().map(OsString::from).chain(more_flags.iter().cloned()))
    }

    /// Puts the next older standard in the place of one that the compiler says it does not know.
    fn lower_standard(&mut self, stderr: &str) -> bool {
        let first_line = stderr.lines().next().unwrap_or_default();
        let is_refusal = first_line.contains("unrecognized") || first_line.contains("invalid value");
        let is_unknown =
            |standard: &String| is_refusal && self.flags.contains(standard) && first_line.contains(standard);
        let Some(pair) = self.job.language.standards.windows(2).find(|pair| is_unknown(&pair[0])) else { return false };
        self.flags.iter_mut().filter(|flag| **flag == pair[0]).for_each(|flag| flag.clone_from(&pair[1]));
        true
    }
}

/// Whether a compiler failed in a way that it might not under an older standard, which still has `gets`.
fn may_be_of_the_standard(outcome: &Outcome) -> bool {
    let is_plain = |error: &str| {
        let is_undeclared = error.contains("was not declared") || error.contains("undeclared identifier");
        (is_undeclared && !error.contains("gets"))
            || PLAIN_MISTAKES.iter().chain(LINKER_FAILED).any(|words| error.contains(words))
    };
    let first_error = outcome.stderr.lines().find(|line| line.contains("error: "));
    outcome.ending == Ending::Exited(1) && first_error.is_some_and(|error| !is_plain(error))
}
