//! Finding a language's real tools behind PATH, links and version managers' shims.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::cache::stamp;
use super::{Builder, Language, places};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::units::ByteSize;
use crate::base::{files, text};
use crate::platform::Real;
use crate::platform::program_at;
use crate::sandbox::{Launch, Limits, Outcome};

#[derive(Debug, Default)]
pub(super) struct Toolchain {
    /// Where each tool of the language really is.
    pub tools: BTreeMap<String, PathBuf>,
    /// The folders that the tools need to read.
    pub roots: Vec<PathBuf>,
    pub env: Vec<(OsString, OsString)>,
    /// Changes whenever a tool does.
    pub identity: String,
    /// The first of the row's `linkers` that is installed beside the compiler.
    pub quick_linker: Option<String>,
    /// From version 23, the JVM lets garbage fill the whole heap before it collects any that is old.
    pub fills_its_heap: bool,
    pub is_clang: bool,
}

impl Toolchain {
    pub(super) fn find(builder: &Builder, language: &Language) -> Result<Self> {
        let mut toolchain = Self::default();
        let mut home: Option<PathBuf> = None;
        for tool in language.tools() {
            if toolchain.tools.contains_key(tool) {
                continue;
            }
            let path = match &home {
                Some(home) => program_at(&home.join(tool)).map_or_else(|| on_path(tool, language), Ok)?,
                None => toolchain.locate_first(builder, tool, language)?,
            };
            home.get_or_insert_with(|| files::folder_of(&path).to_owned());
            let real = files::absolute(&path)?;
            toolchain.identity += &stamp(&real);
            if script(&real).is_some() {
                // conda's launchers find their package by this.
                toolchain.env.extend(std::env::var_os("CONDA_PREFIX").map(|prefix| ("CONDA_PREFIX".into(), prefix)));
                if !language.has_launcher {
                    // A wrapper stays the same while what it starts changes.
                    toolchain.identity += &version(builder, &path).unwrap_or_default();
                }
            }
            toolchain.is_clang |= files::stem(&real).contains("clang")
                || (cfg!(target_os = "macos") && language.links_sources && real.starts_with("/usr/bin"));
            toolchain.fills_its_heap |= tool == "java" && java_version(&prefix(&real)) >= Some(23);
            toolchain.roots.extend(package_tree(&real).into_iter().chain([prefix(&real), real]));
            toolchain.tools.insert(tool.to_owned(), path);
        }
        let is_installed =
            |name: &&String| home.as_ref().is_some_and(|home| files::is_executable(&home.join(format!("ld.{name}"))));
        toolchain.quick_linker = language.linkers.iter().find(is_installed).cloned();
        if language.links_sources {
            // Environment modules and conda install these apart from the compiler.
            let helpers = ["as", "ld"].iter().filter_map(|tool| which::which(tool).ok()?.real().ok());
            toolchain.roots.extend(helpers.filter(|path| !path.starts_with("/usr")).map(|path| prefix(&path)));
            // Nix's compilers are wrappers that take their search paths from these.
            toolchain.env.extend(std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"NIX_")));
            toolchain.identity += &format!(
                "{:?}",
                toolchain
                    .env
                    .iter()
                    .filter(|(name, _)| name == "NIX_CFLAGS_COMPILE" || name == "NIX_LDFLAGS")
                    .collect::<Vec<_>>()
            );
        }
        Ok(toolchain)
    }

    /// The first of the row's places that has a tool which answers. The Store's placeholder for Python does not.
    fn locate_first(&mut self, builder: &Builder, tool: &str, language: &Language) -> Result<PathBuf> {
        let mut first_error = None;
        for found in language.places.iter().flat_map(|place| places::programs_at(place)) {
            match self.locate(builder, found, language) {
                Ok(path) => return Ok(path),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        first_error.map_or_else(|| self.locate(builder, on_path(tool, language)?, language), Err)
    }

    /// Asks the tool where it is. Its first line is the executable or the folder with its `bin`;
    /// any others are folders that it needs, or `NAME=value` for its environment.
    fn locate(&mut self, builder: &Builder, found: PathBuf, language: &Language) -> Result<PathBuf> {
        let Some(locate) = &language.locate else { return Ok(found) };
        let real = files::absolute(&found)?;
        if locate.only_shims && script(&real).is_none() && real.file_name() == found.file_name() {
            return Ok(real);
        }
        let outcome = ask(builder, &found, &locate.args)?;
        let printed = text::lossless(&outcome.output.to_vec().context("read an output")?);
        let mut lines: Vec<&str> = match &locate.after {
            None => printed.lines().collect(),
            Some(after) => printed
                .lines()
                .chain(outcome.stderr.lines())
                .filter_map(|line| Some(line.split_once(after)?.1))
                .collect(),
        };
        if !outcome.succeeded() || lines.is_empty() {
            refuse!("asked where it is installed, {} {}\n{}", found.display(), outcome.failure(), advice(language));
        }
        let first = PathBuf::from(lines.remove(0));
        for line in lines {
            match line.split_once('=') {
                Some((name, value)) if !Path::new(line).is_absolute() => self.env.push((name.into(), value.into())),
                _ => self.roots.push(line.into()),
            }
        }
        let real = if first.is_dir() { first.join("bin").join(found.file_name().unwrap_or_default()) } else { first };
        Ok(if files::is_executable(&real) { real } else { found })
    }

    /// One of its tools, or another that was installed beside them.
    pub(super) fn tool(&self, name: &str) -> Option<PathBuf> {
        let beside = || self.tools.values().find_map(|tool| program_at(&tool.with_file_name(name)));
        self.tools.get(name).cloned().or_else(beside)
    }

    /// Replaces the first word by the real tool, if it names one.
    pub(super) fn resolve(&self, mut argv: Vec<OsString>) -> Vec<OsString> {
        if let Some(first) = argv.first_mut()
            && let Some(path) = first.to_str().and_then(|tool| self.tools.get(tool))
        {
            *first = path.into();
        }
        argv
    }
}

fn on_path(tool: &str, language: &Language) -> Result<PathBuf> {
    match which::which(tool) {
        Ok(path) => Ok(path),
        Err(_) => refuse!("{} needs `{tool}`, which is not on PATH. {}", language.title, advice(language)),
    }
}

fn advice(language: &Language) -> String {
    format!("Install {}.", language.install.as_deref().unwrap_or("it"))
}

fn ask(builder: &Builder, tool: &Path, args: &[impl AsRef<str>]) -> Result<Outcome> {
    let argv = [tool.into()].into_iter().chain(args.iter().map(|arg| arg.as_ref().into())).collect();
    // Here, because version managers choose by the current folder.
    builder.run(Launch::trusted(argv, Some(".".into())), Limits::HELPER)
}

/// The first line of what a tool says about its version.
pub(super) fn version(builder: &Builder, tool: &Path) -> Option<String> {
    let outcome = ["--version", "-version", "version"]
        .iter()
        .filter_map(|flag| ask(builder, tool, &[flag]).ok())
        .find(Outcome::succeeded)?;
    let said = text::escaped(&outcome.output.to_vec().ok()?) + &outcome.stderr;
    said.lines().find(|line| !line.contains("VM warning")).map(str::to_owned)
}

/// The first number in the `release` file of a Java installation.
fn java_version(home: &Path) -> Option<u32> {
    let release = std::fs::read_to_string(home.join("release")).ok()?;
    release.split_once("JAVA_VERSION=\"")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The folder into which an executable was installed.
pub(super) fn prefix(executable: &Path) -> PathBuf {
    let folder = files::folder_of(executable);
    if folder.ends_with("bin") { files::folder_of(folder) } else { folder }.to_owned()
}

/// The folder in which Homebrew, Spack or Guix keeps every package, since a tool's libraries lie in other ones.
fn package_tree(executable: &Path) -> Option<PathBuf> {
    let tree = |folder: &Path| match folder.file_name()?.to_str()? {
        "Cellar" => folder.parent().map(Path::to_owned),
        _ => (folder.ends_with("opt/spack") || folder.ends_with("gnu/store")).then(|| folder.to_owned()),
    };
    executable.ancestors().find_map(tree)
}

/// The beginning of a file that starts with `#!`, from there on.
pub(super) fn script(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(beginning(path).strip_prefix(b"#!")?).into_owned())
}

/// Whether a file is a script, a binary or a static library, whatever its name.
pub(super) fn is_code(path: &Path) -> bool {
    let start = beginning(path);
    let is_program = files::is_executable(path) && (start.starts_with(b"#!") || start.starts_with(b"\x7fELF"));
    is_program || start.starts_with(b"!<arch>\n")
}

fn beginning(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = files::open(path, ByteSize::new(u64::MAX)).map(|file| file.take(4096).read_to_end(&mut bytes));
    bytes
}
