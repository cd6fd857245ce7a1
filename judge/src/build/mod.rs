//! From what a user names to something that runs: detect the language, build, cache.

mod access;
mod advice;
mod assembly;
mod builder;
mod bundle;
mod cache;
mod cargo;

mod command;
mod compile;
mod compiler;
pub(crate) mod context;
mod define;
mod dependencies;
mod directives;
mod discover;
pub(crate) mod encoding;
mod flags;
mod headers;
mod image;
mod java;
mod language;
mod languages;
mod modules;
mod neighbours;
mod object;
mod places;
mod preamble;
mod precompile;
mod profile;
mod recipe;
mod role;
mod source;
mod source_build;
mod spec;
mod stage;
mod sweep;
mod template;
#[cfg(test)]
mod tests;
mod toolchain;
mod warm;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::access::Secrets;
pub(crate) use self::assembly::{Assembly, Constants};
pub(crate) use self::assembly::{java_file_name, name_for_grader};
pub(crate) use self::builder::Build;
pub(crate) use self::builder::Builder;
pub use self::builder::Isolation;
pub(crate) use self::bundle::{bundle, includes_from};
pub(crate) use self::cache::Cache;
pub(crate) use self::cache::{has as is_cached, stamp};
pub use self::define::Define;
pub(crate) use self::discover::Found;
pub(crate) use self::discover::NotSubmission;
pub(crate) use self::language::Language;
pub(crate) use self::languages::Languages;
pub(crate) use self::modules::{is_program, modules_among, stands_alone};
pub(crate) use self::neighbours::Class;
pub(crate) use self::neighbours::Neighbours;
pub use self::profile::{Profile, Variant};
pub(crate) use self::recipe::{Ingredients, Recipe};
pub(crate) use self::role::Role;
pub(crate) use self::source::files_of;
pub(crate) use self::source::text_of;
pub use self::spec::ProgramSpec;
pub(crate) use self::spec::{Objection, ProgramKind};
pub(crate) use self::stage::RENAMED;
use self::template::Placeholders;
use self::toolchain::Toolchain;
use crate::base::files;
use crate::base::units::ByteSize;
use crate::sandbox::{Launch, Limits};

/// The JVM refuses a larger stack.
const LARGEST_STACK: ByteSize = ByteSize::mib(1024);

/// What a runtime such as Node.js takes beside its heap.
const RUNTIME: ByteSize = ByteSize::mib(56);
const DOTNET: ByteSize = ByteSize::mib(24);

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Its row of the language table, if it is a source file or a Cargo package.
    pub language: Option<String>,
    pub profile: Profile,
    /// Whether it can serve as its own warm runner.
    has_linked_runner: bool,
    /// Whether it is a warm runner that forks for each input.
    forks_runs: bool,
    /// Whether it is a command, and so may depend on any file.
    is_command: bool,
    /// The text of its source file, as it was built.
    source: Option<Arc<str>>,
    /// Its source file and its siblings.
    pub files: Vec<PathBuf>,
    /// The macros that it was built with.
    pub macros: Vec<String>,
    /// A digest of its sources, if it has any.
    pub fingerprint: Option<String>,
    /// The file that lists the other files that went into it, if all are known.
    dependencies: Option<PathBuf>,
    /// The legacy encoding that its source was taken to be in.
    pub assumed_encoding: Option<&'static str>,
    /// What it says on stderr when its runtime has no more memory.
    pub out_of_memory: Vec<String>,
    /// The arguments that make it serve many inputs, if it can.
    serve: Option<Vec<OsString>>,
    /// Words that depend on the limits, and come before those of `launch`.
    template: Option<RunTemplate>,
    launch: Launch,
}

/// A command of the language table, with all but the limits known.
#[derive(Clone, Debug)]
struct RunTemplate {
    words: Vec<String>,
    env: BTreeMap<String, String>,
    values: Placeholders,
    toolchain: Arc<Toolchain>,
}

impl Program {
    fn new(launch: Launch) -> Self {
        Self {
            language: None,
            profile: Profile::Release,
            has_linked_runner: false,
            forks_runs: false,
            is_command: false,
            source: None,
            files: Vec::new(),
            macros: Vec::new(),
            fingerprint: None,
            dependencies: None,
            assumed_encoding: None,
            out_of_memory: Vec::new(),
            serve: None,
            template: None,
            launch,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.launch.name
    }

    pub(crate) fn is_contained(&self) -> bool {
        self.launch.policy.is_some()
    }

    pub(crate) fn runs_in_empty_folder(&self) -> bool {
        self.launch.folder.is_none()
    }

    pub(crate) fn executable(&self) -> Option<PathBuf> {
        self.launch(Limits::DEFAULT).argv.first().map(PathBuf::from)
    }

    /// What changes whenever the program does, if that can be known.
    pub(crate) fn identity(&self) -> Option<String> {
        let (argv, executable) = (self.launch(Limits::DEFAULT).argv, self.executable().filter(|_| !self.is_command)?);
        let data: Vec<_> = self.named_files(&executable).iter().map(|file| stamp(file)).collect();
        Some(format!("{:?}", (&self.fingerprint, &self.macros, self.profile, argv, stamp(&executable), data)))
    }

    /// The files that a program may read where it works: those that its text or its arguments name.
    fn named_files(&self, executable: &Path) -> Vec<PathBuf> {
        let Some(folder) = &self.launch.folder else { return Vec::new() };
        let script = || files::read(executable, ByteSize::mib(1)).ok().filter(|bytes| bytes.starts_with(b"#!"));
        let text = self.source.as_deref().map(str::to_owned).or_else(|| String::from_utf8(script()?).ok());
        let args = self.launch.argv.iter().filter_map(|word| word.to_str());
        let words =
            text.iter().flat_map(|text| text.split(|own: char| !own.is_alphanumeric() && !"_-./".contains(own)));
        let words: BTreeSet<&str> = words.chain(args).collect();
        words.into_iter().map(|word| folder.join(word)).filter(|path| path.is_file()).collect()
    }

    /// How much memory its executable asks for before it starts.
    pub(crate) fn static_size(&self) -> Option<ByteSize> {
        image::size(&self.executable()?)
    }

    /// Empty unless it was built from a source file.
    pub(crate) fn source_text(&self) -> &str {
        self.source.as_deref().unwrap_or_default()
    }

    /// The same program with more arguments.
    pub(crate) fn with_args(&self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.launch.argv.extend(args.into_iter().map(Into::into));
        program
    }

    /// The same program with a variable set.
    pub(crate) fn with_variable(mut self, name: &str, value: &str) -> Self {
        access::set(&mut self.launch.env, name, value);
        self
    }

    /// The same server on one core, if that suits it. A JVM needs more, for its compiler.
    pub(crate) fn on_core(&self, core: Option<usize>) -> Self {
        let mut program = self.clone();
        program.launch.core = core.filter(|_| self.forks_runs);
        program
    }

    /// The same program, whose sanitizers do not look up the lines of a crash. That takes a hundred times as long as a run.
    pub(crate) fn untraced(mut self) -> Self {
        let settings = self.template.iter_mut().flat_map(|template| &mut template.env);
        settings
            .filter(|(name, _)| name.ends_with("SAN_OPTIONS"))
            .for_each(|(_, value)| value.push_str(":symbolize=0"));
        self
    }

    /// The same program as it serves many inputs, if it declares that it can.
    pub(crate) fn serving(&self) -> Option<Self> {
        self.serve.as_ref().map(|args| self.with_args(args))
    }

    pub(crate) fn launch(&self, limits: Limits) -> Launch {
        let mut launch = self.launch.clone();
        if let Some(RunTemplate { words, env, values, toolchain }) = &self.template {
            let memory = limits.memory.in_mib().max(1);
            let less = |runtime: ByteSize| memory.saturating_sub(runtime.in_mib()).max(memory.div_ceil(2));
            let values = values
                .clone()
                .with("memory-mib", memory.to_string())
                .with("heap-mib", less(RUNTIME).to_string())
                .with("jvm-heap-mib", if toolchain.fills_its_heap { less(RUNTIME) } else { memory }.to_string())
                .with("dotnet-heap-hex", format!("{:x}", ByteSize::mib(less(DOTNET)).bytes()))
                .with("stack-kib", limits.memory.min(LARGEST_STACK).in_kib().to_string());
            env.iter().for_each(|(name, value)| access::set(&mut launch.env, name, values.word(value)));
            launch.argv.splice(..0, toolchain.resolve(values.words(words)));
        }
        launch
    }
}
