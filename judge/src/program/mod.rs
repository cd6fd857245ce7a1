//! From what a user names to something that runs: detect the language, build, cache.

mod access;
mod assembly;
mod build;
pub(crate) mod cache;
mod cargo;
mod command;
mod dependencies;
mod java;
mod language;
mod recipe;
mod source;
mod stage;
mod template;
mod toolchain;
mod workshop;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use self::access::Secrets;
pub(crate) use self::assembly::{Assembly, Constants, Role};
pub(crate) use self::language::{Language, Languages};
pub(crate) use self::recipe::{Kind, Recipe};
pub(crate) use self::source::files_of;
use self::template::Values;
use self::toolchain::Toolchain;
pub(crate) use self::workshop::{Build, Options, Workshop};
use crate::base::units::ByteSize;
use crate::run::{Launch, Limits, Runner};

/// The JVM refuses a larger stack.
const LARGEST_STACK: ByteSize = ByteSize::mib(1024);

/// What a runtime such as Node.js takes beside its heap.
const RUNTIME: ByteSize = ByteSize::mib(56);

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Its row of the language table, if it is a source file or a Cargo package.
    pub language: Option<String>,
    pub source: Option<PathBuf>,
    /// What it says on stderr when its runtime has no more memory.
    pub out_of_memory: Vec<String>,
    /// The arguments that make it serve many inputs, if it can.
    serve: Option<Vec<OsString>>,
    /// Words that depend on the limits, and come before those of `launch`.
    prefix: Option<Prefix>,
    launch: Launch,
}

/// A command of the language table, with all but the limits known.
#[derive(Clone, Debug)]
struct Prefix {
    template: Vec<String>,
    values: Values,
    toolchain: Arc<Toolchain>,
}

impl Program {
    fn new(launch: Launch) -> Self {
        Self { language: None, source: None, out_of_memory: Vec::new(), serve: None, prefix: None, launch }
    }

    pub(crate) fn name(&self) -> &str {
        &self.launch.name
    }

    pub(crate) fn is_contained(&self) -> bool {
        self.launch.policy.is_some()
    }

    /// Its source file as text, or nothing.
    pub(crate) fn source_text(&self) -> String {
        self.source.as_deref().map(source::text_of).unwrap_or_default()
    }

    /// The same program with more arguments.
    pub(crate) fn with_args(&self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.launch.argv.extend(args.into_iter().map(Into::into));
        program
    }

    /// The same program as it serves many inputs, if it declares that it can.
    pub(crate) fn serving(&self) -> Option<Self> {
        self.serve.as_ref().map(|args| self.with_args(args))
    }

    pub(crate) fn launch(&self, limits: Limits) -> Launch {
        let mut launch = self.launch.clone();
        if let Some(Prefix { template, values, toolchain }) = &self.prefix {
            let memory = limits.memory.in_mib().max(1);
            let heap = memory.saturating_sub(RUNTIME.in_mib()).max(memory.div_ceil(2));
            let values = values.clone().with("memory-mib", memory.to_string()).with("heap-mib", heap.to_string());
            let values = values.with("stack-kib", limits.memory.min(LARGEST_STACK).in_kib().to_string());
            launch.argv.splice(..0, toolchain.resolve(values.words(template)));
        }
        launch
    }

    pub(crate) fn runner(&self, limits: Limits) -> Runner {
        Runner::new(self.launch(limits), limits)
    }
}
