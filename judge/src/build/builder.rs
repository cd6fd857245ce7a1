//! Turns what users name into programs, each with the rights of its role.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use gavel_generator::Stub;

use super::source::SourceFile;
use super::toolchain::{self, Toolchain};
use super::{
    Cache, Language, Languages, Neighbours, Profile, Program, ProgramKind, ProgramSpec, Role, Secrets, Variant, access,
    cache, cargo,
};
use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::base::error::{Error, Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel::lock;
use crate::base::text;
use crate::base::units::ByteSize;
use crate::platform::Real;
use crate::sandbox::{Containment, FileIo, Launch, Limits, Outcome, Runner};

/// Whether submissions, and their compilers, are kept from files, the network and other processes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Isolation {
    #[default]
    Contained,
    Uncontained,
}

/// A program of the judge's side does not compile.
#[derive(Debug, thiserror::Error)]
#[error("{}", text::quoting(&format!("the {role} {name} does not compile"), compiler_output))]
struct CompileFailure {
    role: Role,
    name: String,
    compiler_output: String,
}

pub(crate) enum Build {
    Ready(Box<Program>),
    /// The compiler's words.
    Failed(String),
}

/// Looks for each toolchain, and asks Cargo for each binary, only once.
pub(crate) struct Builder {
    languages: Languages,
    isolation: Isolation,
    pub(super) cache: Cache,
    /// The disk that precompiled headers may take. With none, nothing is precompiled.
    pub(super) precompile_cap: Option<ByteSize>,
    pub(super) cancel: CancelToken,
    toolchains: Mutex<HashMap<String, Result<Arc<Toolchain>>>>,
    binaries: Mutex<HashMap<String, Result<cargo::Built>>>,
    pub(super) digests: super::recipe::Digests,
    /// For each source that needed an older standard, that standard. Its edited copies get it too.
    pub(super) standards: Mutex<HashMap<PathBuf, String>>,
}

impl Builder {
    pub(crate) fn new(languages: Languages, isolation: Isolation, cancel: CancelToken) -> Self {
        Self {
            languages,
            isolation,
            cache: Cache::default(),
            precompile_cap: None,
            cancel,
            toolchains: Mutex::default(),
            binaries: Mutex::default(),
            digests: Default::default(),
            standards: Mutex::default(),
        }
    }

    /// The same builder with a cache of its own in `folder`, so that every compiler really runs.
    pub(crate) fn with_cache_in(self, folder: PathBuf) -> Self {
        Self { cache: Cache::at(folder), precompile_cap: None, ..self }
    }

    pub(crate) fn precompiling(self, precompile_cap: Option<ByteSize>) -> Self {
        Self { precompile_cap, ..self }
    }

    /// A builder that knows what this one does, and obeys another token.
    pub(crate) fn obeying(&self, cancel: CancelToken) -> Self {
        Self {
            languages: self.languages.clone(),
            cache: self.cache.clone(),
            cancel,
            toolchains: lock(&self.toolchains).clone().into(),
            binaries: lock(&self.binaries).clone().into(),
            digests: Default::default(),
            standards: lock(&self.standards).clone().into(),
            ..*self
        }
    }

    /// A new folder in the cache, for [`Self::with_cache_in`].
    pub(crate) fn temporary_cache(&self) -> Result<tempfile::TempDir> {
        self.cache.draft()
    }

    /// The file in the cache for what is remembered `about` something.
    pub(crate) fn memo_file(&self, about: &str) -> Result<PathBuf> {
        self.cache.path(&format!("{}.memo", cache::key([about.as_bytes()])))
    }

    pub(crate) fn languages(&self) -> &Languages {
        &self.languages
    }

    pub(crate) fn language_of(&self, program: &Program) -> Option<&Language> {
        self.languages.named(program.language.as_deref()?)
    }

    /// Whether `program` is a plain build of a source that also has a checked one.
    pub(crate) fn can_check(&self, program: &Program) -> bool {
        let is_plain_source = program.profile == Profile::Release && program.template.is_some();
        is_plain_source && self.language_of(program).is_some_and(|language| !language.checked_flags.is_empty())
    }

    pub(crate) fn isolation(&self) -> Isolation {
        self.isolation
    }

    /// If not, a program runs as it would by hand.
    pub(crate) fn contains(&self) -> bool {
        self.isolation == Isolation::Contained && Containment::IS_POSSIBLE
    }

    /// Runs a compiler or another tool to its end.
    pub(super) fn run(&self, launch: Launch, limits: Limits) -> Result<Outcome> {
        Runner::new(launch, limits, &self.cancel).run(Vec::new(), &Blob::default())
    }

    /// Builds someone's solution, which is contained unless the user said otherwise.
    pub(crate) fn submission(
        &self,
        spec: &ProgramSpec,
        variant: &Variant,
        secrets: &Secrets,
        files: &FileIo,
    ) -> Result<Build> {
        if let Some(objection) = spec.objection {
            return Ok(Build::Failed(objection.to_string()));
        }
        if self.isolation == Isolation::Contained && spec.neighbours.exist() {
            let obstacle = match spec.kind {
                _ if !Containment::available().is_sufficient() => Some("this system cannot contain a submission"),
                ProgramKind::CargoPackage(_) => Some("a Cargo build cannot be contained"),
                _ => None,
            };
            if let Some(obstacle) = obstacle {
                refuse!(
                    "{obstacle}, so {} could read the answers and others' work. If you trust it, pass --no-sandbox",
                    text::one_line(&spec.name)
                );
            }
        }
        let build = self.build(spec, self.contains().then_some(secrets), variant)?;
        Ok(as_solution(build, files.clone()))
    }

    /// Builds the setter's solution, which is trusted. It may use a problem's files or not.
    pub(crate) fn reference(&self, spec: &ProgramSpec, profile: Profile, files: &FileIo) -> Result<Build> {
        Ok(as_solution(self.of_problem(spec, &profile.into())?, FileIo { or_stdout: true, ..files.clone() }))
    }

    /// Builds a checker, generator or the like, which is trusted and works in the spec's folder.
    pub(crate) fn helper(&self, spec: &ProgramSpec, role: Role) -> Result<Program> {
        let mut program = self.of_problem(spec, &Variant::default())?.required(role, spec)?;
        if !matches!(spec.kind, ProgramKind::Assembled(_)) && !spec.is_contained {
            program.launch.folder = Some(files::absolute(&spec.folder)?);
        }
        program.launch.deep_stack = true;
        Ok(program)
    }

    /// Builds one of a problem's own programs.
    fn of_problem(&self, spec: &ProgramSpec, variant: &Variant) -> Result<Build> {
        if let Some(path) = spec.path().filter(|path| files::extension(path) == "py") {
            let source = super::text_of(path);
            let mut stubs = [Stub::Brute, Stub::Checker, Stub::Interactor].into_iter();
            if let Some((stub, line)) = stubs.find_map(|stub| Some((stub, stub.unfilled_line(&source)?))) {
                refuse!(
                    "{}:{line}: {}() is not written yet; fill it in, or remove the file",
                    spec.name,
                    stub.function()
                );
            }
        }
        let no_secrets = Secrets { places: Vec::new(), is_case_file: |_| false };
        self.build(spec, (spec.is_contained && self.contains()).then_some(&no_secrets), variant)
    }

    fn build(&self, spec: &ProgramSpec, secrets: Option<&Secrets>, variant: &Variant) -> Result<Build> {
        spec.check()?;
        let ready = |launch| Build::Ready(Box::new(Program::new(launch)));
        let neighbours = &spec.neighbours;
        let from_source = |path: &Path, text: Option<&str>, (name, language): (&str, &Language)| {
            let language = &language.including(spec.root.as_deref());
            self.source_file(SourceFile::among(neighbours, path, text, language)?, name, language, secrets, variant)
        };
        let mut build = match &spec.kind {
            ProgramKind::Command(command) => ready(self.command(command, &spec.folder, secrets)?),
            ProgramKind::Installed(binary) => ready(self.executable(&installed(binary)?, secrets, neighbours)?),
            ProgramKind::CargoPackage(folder) => self.by_cargo(cargo::package(self, folder)?, secrets)?,
            ProgramKind::Assembled(assembly) => self.assembled(assembly, secrets, neighbours, variant)?,
            ProgramKind::Workspace(binary) => {
                let key = format!("{binary} {:?}", spec.folder);
                let built = lock(&self.binaries)
                    .entry(key)
                    .or_insert_with(|| cargo::workspace_binary(self, &spec.folder, binary))
                    .clone();
                self.by_cargo(built?, secrets)?
            }
            ProgramKind::InMemory { path, text } => match self.languages.of(path) {
                Some(row) => from_source(path, Some(text), row)?,
                None => refuse!("no language has the extension of {}", shown(path)),
            },
            ProgramKind::File(path) if path.is_dir() => {
                std::fs::read_dir(path).cannot("search", path)?;
                refuse!("{} is a folder with no Cargo.toml; name one program in it", shown(path))
            }
            ProgramKind::File(path) => match self.languages.of(path) {
                Some(row) => from_source(path, None, row)?,
                None if files::is_executable(path) || (cfg!(windows) && toolchain::script(path).is_some()) => {
                    ready(self.executable(path, secrets, neighbours)?)
                }
                None => refuse!(
                    "{} is not executable, and no language has its extension. `judge doctor` lists the languages, \
                     and judge.toml can add one.",
                    shown(path)
                ),
            },
        };
        if let Build::Ready(program) = &mut build {
            if program.files.is_empty() {
                variant
                    .defines
                    .iter()
                    .for_each(|define| access::set(&mut program.launch.env, &define.name, define.value()));
                program.launch.env.retain(|(name, _)| name != Profile::Release.define());
                access::set(&mut program.launch.env, variant.profile.define(), "1");
            }
            program.is_command = matches!(spec.kind, ProgramKind::Command(_));
            program.launch.name.clone_from(&spec.name);
            program.launch.argv.extend(spec.args.iter().map(Into::into));
            program.serve = spec.serve.as_ref().map(|args| args.iter().map(Into::into).collect());
        }
        Ok(build)
    }

    fn by_cargo(&self, built: cargo::Built, secrets: Option<&Secrets>) -> Result<Build> {
        let mut program = match built {
            Ok(executable) => Program::new(self.executable(&executable, secrets, &Neighbours::default())?),
            Err(words) => return Ok(Build::Failed(words)),
        };
        program.language = Some("rust".into());
        program.out_of_memory = self.languages.named("rust").map(|rust| rust.out_of_memory.clone()).unwrap_or_default();
        program.launch.policy.iter_mut().for_each(|policy| policy.may_fork = false);
        Ok(Build::Ready(Box::new(program)))
    }

    pub(super) fn toolchain(&self, name: &str) -> Result<Arc<Toolchain>> {
        let find = || {
            self.languages
                .named(name)
                .map_or_else(|| Ok(Toolchain::default()), |language| Toolchain::find(self, language))
                .map(Arc::new)
        };
        lock(&self.toolchains).entry(name.to_owned()).or_insert_with(find).clone()
    }

    /// The version and the place of a language's main tool.
    pub(crate) fn describe_toolchain(&self, name: &str) -> Result<String> {
        let toolchain = self.toolchain(name)?;
        let names = self.languages.named(name).into_iter().flat_map(Language::tools).filter(|tool| *tool != "sh");
        let Some(tool) = names.filter_map(|tool| toolchain.tools.get(tool)).next() else {
            return Ok("needs no tool".into());
        };
        Ok(format!("{} ({})", toolchain::version(self, tool).unwrap_or_else(|| "found".into()), tool.display()))
    }
}

impl Build {
    /// For a program of the judge's side, whose failure to compile is the judge's failure.
    pub(crate) fn required(self, role: Role, spec: &ProgramSpec) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(*program),
            Self::Failed(compiler_output) => {
                Err(Error::jury(CompileFailure { role, name: spec.name.clone(), compiler_output }))
            }
        }
    }
}

fn as_solution(mut build: Build, files: FileIo) -> Build {
    if let Build::Ready(program) = &mut build {
        if files.input.is_some() || files.output.is_some() {
            program.launch.folder = None;
        }
        (program.launch.files, program.launch.deep_stack) = (files, true);
    }
    build
}

fn installed(binary: &str) -> Result<PathBuf> {
    let judge = std::env::current_exe().and_then(|own| own.real()).context("find itself")?;
    let path = judge.with_file_name(binary).with_extension(std::env::consts::EXE_EXTENSION);
    if !files::is_executable(&path) {
        refuse!(
            "the bundled problems need `{binary}` beside `judge`, in {}; install gavel-{binary} too",
            files::folder_of(&path).display()
        );
    }
    Ok(path)
}
