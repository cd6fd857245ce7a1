//! Turns recipes into programs, each with the rights of its role.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::build::{Compiled, Job};
use super::source::Source;
use super::stage::Stage;
use super::template::Values;
use super::toolchain::{self, Toolchain};
use super::{Kind, Language, Languages, Prefix, Program, Recipe, Secrets, cache, cargo, java};
use crate::base::error::{Context, Error, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::parallel::lock;
use crate::base::text;
use crate::run::{FileIo, Launch};

const WARM_RUNNERS: [(&str, &[u8]); 2] = [
    ("WarmRunner.java", include_bytes!("warm/WarmRunner.java")),
    ("warm_runner.py", include_bytes!("warm/warm_runner.py")),
];

/// How often a build is begun again because a file was saved while it ran.
const MOST_REBUILDS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub sandbox: bool,
    pub sanitize: bool,
}

pub(crate) enum Build {
    Ready(Box<Program>),
    /// The compiler's words.
    Failed(String),
}

/// Looks for each toolchain, and asks Cargo for each binary, only once.
pub(crate) struct Workshop {
    languages: Languages,
    options: Options,
    toolchains: Mutex<HashMap<String, Result<Arc<Toolchain>>>>,
    binaries: Mutex<HashMap<String, Result<cargo::Built>>>,
}

impl Workshop {
    pub(crate) fn new(languages: Languages, options: Options) -> Self {
        Self { languages, options, toolchains: Mutex::default(), binaries: Mutex::default() }
    }

    pub(crate) fn languages(&self) -> &Languages {
        &self.languages
    }

    /// Builds someone's solution, which is contained unless the user said otherwise.
    pub(crate) fn submission(&self, recipe: &Recipe, secrets: &Secrets, files: &FileIo) -> Result<Build> {
        let build = self.build(recipe, self.options.sandbox.then_some(secrets), self.options.sanitize)?;
        Ok(as_solution(build, files.clone()))
    }

    /// Builds the setter's solution, which is trusted. It may use a problem's files or not.
    pub(crate) fn reference(&self, recipe: &Recipe, files: &FileIo) -> Result<Build> {
        Ok(as_solution(self.build(recipe, None, false)?, FileIo { or_stdout: true, ..files.clone() }))
    }

    /// Builds a checker, generator or the like, which is trusted and works in the recipe's folder.
    pub(crate) fn helper(&self, recipe: &Recipe, role: &str) -> Result<Program> {
        let mut program = self.build(recipe, None, false)?.needed(role, recipe)?;
        if !matches!(recipe.kind, Kind::Assembled(_)) {
            program.launch.folder = Some(files::absolute(&recipe.folder)?);
        }
        program.launch.deep_stack = true;
        Ok(program)
    }

    fn build(&self, recipe: &Recipe, secrets: Option<&Secrets>, sanitize: bool) -> Result<Build> {
        recipe.check()?;
        let ready = |launch| Build::Ready(Box::new(Program::new(launch)));
        let mut build = match &recipe.kind {
            Kind::Command(command) => ready(self.command(command, &recipe.folder, secrets)?),
            Kind::Installed(binary) => ready(self.executable(&installed(binary)?, secrets)?),
            Kind::Package(folder) => self.by_cargo(cargo::package(folder)?, secrets)?,
            Kind::Assembled(assembly) => self.assembled(assembly, secrets, sanitize)?,
            Kind::Workspace(binary) => {
                let key = format!("{binary} {:?}", recipe.folder);
                let built = lock(&self.binaries)
                    .entry(key)
                    .or_insert_with(|| cargo::workspace_binary(&recipe.folder, binary))
                    .clone();
                self.by_cargo(built?, secrets)?
            }
            Kind::File(path) if path.is_dir() => {
                std::fs::read_dir(path).cannot("search", path)?;
                refuse!("{} is a folder with no Cargo.toml; name one program in it", shown(path))
            }
            Kind::File(path) => match self.languages.of(path) {
                Some((name, language)) => self.source_file(path, name, language, secrets, sanitize)?,
                None if files::is_executable(path) => ready(self.executable(path, secrets)?),
                None => refuse!(
                    "{} is not executable, and no language has its extension. `judge doctor` lists the languages, \
                     and judge.toml can add one.",
                    shown(path)
                ),
            },
        };
        if let Build::Ready(program) = &mut build {
            program.launch.name.clone_from(&recipe.name);
            program.launch.argv.extend(recipe.args.iter().map(Into::into));
            program.serve = recipe.serve.as_ref().map(|args| args.iter().map(Into::into).collect());
        }
        Ok(build)
    }

    fn by_cargo(&self, built: cargo::Built, secrets: Option<&Secrets>) -> Result<Build> {
        let mut program = match built {
            Ok(executable) => Program::new(self.executable(&executable, secrets)?),
            Err(words) => return Ok(Build::Failed(words)),
        };
        program.language = Some("rust".into());
        program.out_of_memory = self.languages.named("rust").map(|rust| rust.out_of_memory.clone()).unwrap_or_default();
        program.launch.policy.iter_mut().for_each(|policy| policy.may_fork = false);
        Ok(Build::Ready(Box::new(program)))
    }

    pub(super) fn source_file(
        &self,
        path: &Path,
        name: &str,
        language: &Language,
        secrets: Option<&Secrets>,
        sanitize: bool,
    ) -> Result<Build> {
        let toolchain = self.toolchain(name)?;
        let sanitize = sanitize && !language.sanitize_flags.is_empty();
        let mut attempts = 0;
        let (source, out) = loop {
            let source = Source::read(path, language)?;
            match (Job { source: &source, language, toolchain: &toolchain, sanitize, secrets }).compile()? {
                Compiled::Into(out) => break (source, out),
                Compiled::Failed(words) => return Ok(Build::Failed(words)),
                Compiled::Outdated if attempts < MOST_REBUILDS => attempts += 1,
                Compiled::Outdated => refuse!("{} or a file that it uses changes during every build", shown(path)),
            }
        };

        let job = Job { source: &source, language, toolchain: &toolchain, sanitize, secrets };
        let main = language.named_after_class.then(|| java::names(&source.text()).main);
        let values = Values::default()
            .with(
                "source",
                Stage::of(&source, language).map_or_else(|| source.path.clone(), |stage| stage.source(&out)),
            )
            .with("dir", source.folder())
            .with("out", &out)
            .with("main", main.unwrap_or_else(|| files::stem(path)))
            .with_all("flags", &language.flags);
        let mut launch = Launch { env: job.environment(&values), ..Launch::trusted(Vec::new(), None) };
        launch.policy = job.access().map(|mut access| {
            access.policy.read.push(out.into());
            access.policy
        });
        Ok(Build::Ready(Box::new(Program {
            language: Some(name.to_owned()),
            source: Some(source.path.clone()),
            out_of_memory: language.out_of_memory.clone(),
            prefix: Some(Prefix { template: language.run.clone(), values, toolchain: Arc::clone(&toolchain) }),
            ..Program::new(launch)
        })))
    }

    /// A server that runs `program` in a runtime that stays up, if its language has one.
    pub(crate) fn warm(&self, program: &Program) -> Result<Option<Program>> {
        let row = self.languages.iter().find(|(name, _)| Some(*name) == program.language.as_deref());
        let (Some((name, language @ Language { warm: Some(warm), .. })), Some(prefix)) = (row, &program.prefix) else {
            return Ok(None);
        };
        let Launch { files: FileIo { input: None, output: None, .. }, argv, .. } = &program.launch else {
            return Ok(None);
        };
        if !argv.is_empty() {
            return Ok(None);
        }
        let runners = cache::unpacked(&cache::key(WARM_RUNNERS.map(|(_, bytes)| bytes)), &WARM_RUNNERS)?;
        let source = Source::read(&runners.join(&warm.runner), language)?;
        let toolchain = self.toolchain(name)?;
        let job = Job { source: &source, language, toolchain: &toolchain, sanitize: false, secrets: None };
        let Compiled::Into(out) = job.compile()? else { return Ok(None) };

        let mut server = program.clone();
        let values = prefix.values.clone().with("runner", &source.path).with("runner-out", &out);
        server.prefix = Some(Prefix { template: warm.run.clone(), values, toolchain });
        if let Some(policy) = &mut server.launch.policy {
            policy.read.extend([source.path.into(), out.into()]);
            (policy.may_fork, policy.may_make_memory_files) = (true, true);
        }
        Ok(Some(server))
    }

    pub(super) fn toolchain(&self, name: &str) -> Result<Arc<Toolchain>> {
        let find =
            || self.languages.named(name).map_or_else(|| Ok(Toolchain::default()), Toolchain::find).map(Arc::new);
        lock(&self.toolchains).entry(name.to_owned()).or_insert_with(find).clone()
    }

    /// The version and the place of a language's main tool.
    pub(crate) fn describe_toolchain(&self, name: &str) -> Result<String> {
        let toolchain = self.toolchain(name)?;
        let Some(tool) = toolchain.tools.values().next() else { return Ok("needs no tool".into()) };
        Ok(format!("{} ({})", toolchain::version(tool).unwrap_or_else(|| "found".into()), tool.display()))
    }
}

impl Build {
    /// For a program of the judge's side, whose failure to compile is the judge's failure.
    pub(crate) fn needed(self, role: &str, recipe: &Recipe) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(*program),
            Self::Failed(words) => {
                Err(Error::Jury(text::quoting(&format!("the {role} {} does not compile", recipe.name), &words)))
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

fn installed(binary: &str) -> Result<std::path::PathBuf> {
    let judge = std::env::current_exe().and_then(std::fs::canonicalize).or_fault("find itself")?;
    let path = judge.with_file_name(binary);
    if !files::is_executable(&path) {
        refuse!(
            "the bundled problems need `{binary}` beside `judge`, in {}; install gavel-{binary} too",
            files::folder_of(&path).display()
        );
    }
    Ok(path)
}
