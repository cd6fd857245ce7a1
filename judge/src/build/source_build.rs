//! From a source file to a program.

use std::path::Path;
use std::sync::Arc;

use super::compile::{CompileJob, Compiled, LINKER_FAILED};
use super::compiler::STANDARD;
use super::source::SourceFile;
use super::stage::{Stage, needs_recoding};
use super::template::Placeholders;
use super::{Build, Builder, Language, Program, RunTemplate, Secrets, Variant, encoding, headers, java, modules, warm};
use crate::base::error::{Result, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel::lock;
use crate::sandbox::Launch;

/// How often a build is begun again: with a copy, with more sources, or because a file was saved while it ran.
const MOST_REBUILDS: usize = 6;

impl Builder {
    /// `name` is that of the row `language`.
    pub(super) fn source_file(
        &self,
        mut source: SourceFile,
        name: &str,
        language: &Language,
        secrets: Option<&Secrets>,
        variant: &Variant,
    ) -> Result<Build> {
        let mut language = Language { defines: variant.defines.clone(), ..language.clone() };
        let (toolchain, profile) = (&self.toolchain(name)?, variant.profile.for_language(&language));
        if let Some(standard) = lock(&self.standards).get(&source.path).filter(|_| source.is_in_memory) {
            language.flags = language.with_standard(&language.flags, standard);
        }
        headers::allow_idioms(&mut language, profile, &self.cache)?;
        headers::supply_bits(&mut language, toolchain, &self.cache)?;
        let language = &language;
        let scratch = variant.scratch.as_deref();
        for _ in 0..=MOST_REBUILDS {
            let job = CompileJob { builder: self, source: &source, language, toolchain, profile, secrets, scratch };
            match job.compile()? {
                Compiled::Into(out) => {
                    if let Ok(standard) = std::fs::read_to_string(out.join(STANDARD)) {
                        lock(&self.standards).insert(source.path.clone(), standard);
                    }
                    return Ok(Build::Ready(Box::new(program(&job, name, &out))));
                }
                Compiled::Failed(words)
                    if secrets.is_some() && !source.needs_copy && cannot_read_itself(&words, &source) =>
                {
                    source.needs_copy = true;
                }
                Compiled::Failed(words) => {
                    let is_unlinked = source.parts.is_empty() && LINKER_FAILED.iter().any(|mark| words.contains(mark));
                    source.parts =
                        if is_unlinked { modules::parts_of(&source.path, self.languages()) } else { Vec::new() };
                    source.parts.retain(|part| !source.neighbours.own(part));
                    if source.parts.is_empty() {
                        return Ok(Build::Failed(words));
                    }
                    source = source.reread(language)?;
                }
                Compiled::Outdated => source = source.reread(language)?,
            }
        }
        refuse!("{} or a file that it uses changes during every build", shown(&source.path))
    }
}

/// Whether the compiler was refused the very file that it was granted, as on some shared file systems.
fn cannot_read_itself(words: &str, source: &SourceFile) -> bool {
    let name = shown(&source.path);
    let is_refusal = |line: &str| {
        line.to_lowercase().contains("permission denied")
            && line.contains(&name)
            && !line.starts_with(&format!("{name}:"))
    };
    words.lines().any(is_refusal)
}

/// The program that `job` has built in the folder `out`.
fn program(job: &CompileJob<'_>, name: &str, out: &Path) -> Program {
    let CompileJob { source, language, toolchain, profile, .. } = *job;
    let text = source.text();
    let main = if language.named_after_class { java::names(&text).main } else { files::stem(&source.path) };
    let values = Placeholders::default()
        .with("source", Stage::of(source, language).map_or_else(|| source.path.clone(), |stage| stage.source(out)))
        .with("dir", source.folder())
        .with("out", out)
        .with("main", main)
        .with("define", profile.define())
        .with_all("defines", language.flags_for_defines())
        .with_all("flags", &language.flags);
    let mut launch = Launch { env: job.environment(&values), ..Launch::trusted(Vec::new(), None) };
    launch.policy = job.access().map(|mut access| {
        access.policy.read.push(out.into());
        if !source.neighbours.share_its_folder() {
            access.policy.list.extend(job.folder_to_list().map(Into::into));
        }
        // Clang's sanitizers start another program to find a line.
        access.policy.may_fork = toolchain.is_clang && profile.is_sanitized();
        access.policy
    });
    Program {
        language: Some(name.to_owned()),
        profile,
        has_linked_runner: out.join(warm::IS_LINKED).exists(),
        source: Some(text.into()),
        files: source.files().map(|(path, _)| path.to_owned()).collect(),
        macros: language.defines.iter().map(|define| &*define.name).chain([profile.define()]).map(Into::into).collect(),
        fingerprint: Some(source.fingerprint()),
        dependencies: job.list_of_dependencies(),
        assumed_encoding: encoding::guess(&source.bytes)
            .filter(|_| needs_recoding(&source.bytes, language))
            .map(|encoding| encoding.name()),
        out_of_memory: language.out_of_memory.clone(),
        template: Some(RunTemplate {
            words: language.run.clone(),
            env: language.run_env.clone(),
            values,
            toolchain: Arc::clone(toolchain),
        }),
        ..Program::new(launch)
    }
}
