//! Programs as Kattis packages have them: a file or a folder, with included files and constants.
//!
//! Each is copied into the cache and built there, so that nothing is written where it came from.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use walkdir::WalkDir;

use super::{Build, Kind, Language, Languages, Program, Recipe, Secrets, Workshop, cache, source, toolchain};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::{lossless, shell_word};
use crate::base::units::ByteSize;
use crate::run::{Launch, Limits, Runner};

const LARGEST_FILE: ByteSize = ByteSize::mib(64);
const MOST_FILES: usize = 2000;
const BUILD_SCRIPT: Limits = Limits { time: Duration::from_secs(60), ..Limits::HELPER };

/// The format's codes for languages whose rows have other names. Shell scripts need no row.
const CODES: [(&str, &str); 1] = [("python3", "python")];
const SHELL: &str = "bash";

#[derive(Clone, Debug)]
pub(crate) struct Assembly {
    pub path: PathBuf,
    pub role: Role,
    /// Holds a folder for each language, whose files join the program's own.
    pub included: Option<PathBuf>,
    pub constants: Constants,
    /// By the format's code, where extensions are not to decide.
    pub language: Option<String>,
    /// The file or class to start.
    pub entry: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Submission,
    InputValidator,
    OutputValidator,
}

/// What `{{name}}` stands for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constants(Arc<BTreeMap<String, String>>);

impl Constants {
    pub(crate) fn new(values: BTreeMap<String, String>) -> Self {
        Self(Arc::new(values))
    }

    /// Braces around anything else stay as they are.
    pub(crate) fn fill(&self, mut text: &[u8]) -> Vec<u8> {
        let mut filled = Vec::with_capacity(text.len());
        while let Some(start) = memchr::memmem::find(text, b"{{") {
            let rest = &text[start + 2..];
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte)).count();
            let value = self.0.get(&lossless(&rest[..length])).filter(|_| rest[length..].starts_with(b"}}"));
            filled.extend(text[..start].iter().chain(value.map_or(&b"{"[..], |value| value.as_bytes())));
            text = if value.is_some() { &rest[length + 2..] } else { &text[start + 1..] };
        }
        filled.extend(text);
        filled
    }
}

/// Where each file of a program really is, by its path within the program.
type Parts = BTreeMap<PathBuf, PathBuf>;

impl Assembly {
    pub(crate) fn new(path: &Path, role: Role) -> Self {
        let (included, language, entry) = (None, None, None);
        Self { path: path.to_owned(), role, included, constants: Constants::default(), language, entry }
    }

    pub(crate) fn named(self, name: String) -> Recipe {
        Recipe::new(name, Kind::Assembled(Box::new(self)), Path::new("."))
    }

    /// Refuses a program that there is no way to build.
    pub(crate) fn check(&self, languages: &Languages) -> Result<()> {
        let parts = parts_of(&self.path)?;
        if self.has_scripts(&parts) { Ok(()) } else { self.language_of(&parts, languages).map(drop) }
    }

    fn has_scripts(&self, parts: &Parts) -> bool {
        self.role != Role::Submission && ["build", "run"].iter().any(|script| parts.contains_key(Path::new(script)))
    }

    /// The name of its row, or [`SHELL`].
    fn language_of(&self, parts: &Parts, languages: &Languages) -> Result<String> {
        let mut names: Vec<String> = match &self.language {
            Some(code) => vec![CODES.iter().find(|(own, _)| own == code).map_or(code.as_str(), |(_, row)| row).into()],
            None => parts.iter().filter_map(|(name, real)| language_of_file(name, real, languages)).collect(),
        };
        names.sort();
        names.dedup();
        if names.len() > 1 {
            names.retain(|name| name != SHELL);
        }
        let place = shown(&self.path);
        match names.as_slice() {
            [only] if only == SHELL || languages.iter().any(|(name, _)| name == only) => Ok(only.clone()),
            [only] => refuse!("{place} is in {only}, which is not among the judge's languages"),
            [] => refuse!("{place} is in no language that the judge knows"),
            several => refuse!("{place} mixes {}", several.join(" and ")),
        }
    }

    fn included_parts(&self, language: &str) -> Result<Parts> {
        let code = CODES.iter().find(|(_, row)| *row == language).map_or(language, |(code, _)| code);
        let mut folders = self.included.iter().flat_map(|folder| [folder.join(code), folder.join("default")]);
        folders.find(|folder| folder.is_dir()).map_or(Ok(Parts::new()), |folder| parts_of(&folder))
    }

    /// The copy in the cache, which `finish` may change before it is first used.
    ///
    /// A build script may note where it ran, so the copy never moves; a file beside it says that it is whole.
    fn copy(&self, parts: &Parts, finish: impl Fn(&Path) -> Result<Option<String>>) -> Result<Copied> {
        let mut contents = Vec::new();
        for (name, real) in parts {
            let is_executable =
                files::is_executable(real) || ["build", "run"].iter().any(|script| name == Path::new(script));
            contents.push((name, self.constants.fill(&files::read(real, LARGEST_FILE)?), [u8::from(is_executable)]));
        }
        let described =
            contents.iter().flat_map(|(name, bytes, mode)| [name.as_os_str().as_encoded_bytes(), bytes, mode]);
        let key = cache::key(described.chain([&[u8::from(self.has_scripts(parts))][..]]));
        let pointer = cache::path(&format!("{key}.copy"))?;
        if cache::has(&pointer)
            && let Ok(name) = fs::read_to_string(&pointer)
            && let folder = cache::path(&name)?
            && cache::has(&folder)
        {
            return Ok(Copied::Into(folder));
        }

        let shelf = cache::path("")?;
        let draft = fs::create_dir_all(&shelf).and_then(|()| tempfile::TempDir::with_prefix_in(&key, &shelf));
        let draft = draft.cannot("write in", &shelf)?;
        for (name, bytes, [is_executable]) in contents {
            let file = draft.path().join(name);
            files::write(&file, &bytes.into())?;
            let mode = if is_executable == 1 { 0o755 } else { 0o644 };
            fs::set_permissions(&file, Permissions::from_mode(mode)).cannot("write", &file)?;
        }
        if let Some(words) = finish(draft.path())? {
            return Ok(Copied::Failed(words));
        }
        let folder = draft.keep();
        files::write(&pointer, &Blob::from(files::stem(&folder).as_str()))?;
        Ok(Copied::Into(folder))
    }

    /// The source to start from: the one that is named, or is named like a main one, or that no other imports.
    fn main_of<'a>(&self, sources: &'a [PathBuf], languages: &Languages) -> Option<&'a PathBuf> {
        if let Some(entry) = &self.entry {
            let class = entry.rsplit('.').next().unwrap_or(entry);
            return sources.iter().find(|path| path.ends_with(entry) || files::stem(path) == class);
        }
        let named = |stem: &str| sources.iter().find(|path| files::stem(path).eq_ignore_ascii_case(stem));
        let has_main = |path: &&PathBuf| {
            let text = lossless(&files::read(path, LARGEST_FILE).unwrap_or_default());
            ["int main", "void main", "fn main"].iter().any(|words| text.contains(words))
        };
        named("__main__").or_else(|| named("main")).or_else(|| sources.iter().find(has_main)).or_else(|| {
            let modules = source::mere_modules(sources.iter().map(PathBuf::as_path), languages);
            sources.iter().find(|path| !modules.contains(*path))
        })
    }
}

enum Copied {
    Into(PathBuf),
    /// What the build script said.
    Failed(String),
}

impl Workshop {
    pub(super) fn assembled(&self, assembly: &Assembly, secrets: Option<&Secrets>, sanitize: bool) -> Result<Build> {
        let mut parts = parts_of(&assembly.path)?;
        let language = (!assembly.has_scripts(&parts)).then(|| assembly.language_of(&parts, self.languages()));
        let language = language.transpose()?;
        if let Some(language) = &language {
            parts.extend(assembly.included_parts(language)?);
        }
        let finish = |folder: &Path| if language.is_none() { run_build_script(folder) } else { Ok(None) };
        let folder = match assembly.copy(&parts, finish)? {
            Copied::Into(folder) => folder,
            Copied::Failed(words) => return Ok(Build::Failed(words)),
        };
        let mut build = match &language {
            None => self.script(&folder.join("run"), &folder, secrets)?,
            Some(name) => {
                let row = self.languages().iter().find(|(own, _)| own == name).map(|(_, row)| row);
                let is_source = |path: &PathBuf| match row {
                    Some(row) => {
                        row.extensions.iter().any(|own| path.extension() == Some(own.trim_start_matches('.').as_ref()))
                    }
                    None => is_shell_script(path),
                };
                let is_source = |path: &PathBuf| parts.len() == 1 || is_source(path);
                let sources: Vec<PathBuf> = parts.keys().map(|name| folder.join(name)).filter(is_source).collect();
                let Some(main) = assembly.main_of(&sources, self.languages()) else {
                    return Ok(Build::Failed("none of its files is the one to start".into()));
                };
                match row {
                    Some(row) => {
                        self.source_file(main, name, &widened(row, &folder, main, &sources), secrets, sanitize)?
                    }
                    None => self.script(main, &folder, secrets)?,
                }
            }
        };
        if let Build::Ready(program) = &mut build {
            // An output validator gets an empty folder, in which it may write.
            program.launch.folder = Some(folder).filter(|_| assembly.role != Role::OutputValidator);
        }
        Ok(build)
    }

    fn script(&self, path: &Path, folder: &Path, secrets: Option<&Secrets>) -> Result<Build> {
        let launch = self.command(&script_command(path), folder, secrets)?;
        Ok(Build::Ready(Box::new(Program::new(launch))))
    }
}

/// A row that reads all of `folder`, and gives the compiler the sources that it would not find itself.
fn widened(row: &Language, folder: &Path, main: &Path, sources: &[PathBuf]) -> Language {
    let mut row = row.clone();
    row.read.push(folder.to_owned());
    let finds_them = row.siblings.contains(&files::extension(main)) && !row.named_after_class;
    if let Some(at) = row.build.iter().position(|word| word == "{source}").filter(|_| !finds_them) {
        let others = sources.iter().filter(|path| *path != main).map(|path| path.display().to_string());
        row.build.splice(at + 1..at + 1, others);
    }
    row
}

/// Says what went wrong, if anything did.
fn run_build_script(folder: &Path) -> Result<Option<String>> {
    let script = folder.join("build");
    if script.exists() {
        let argv = ["/bin/sh", "-c", "./build >&2"].map(Into::into).to_vec();
        let mut runner = Runner::new(Launch::trusted(argv, Some(folder.to_owned())), BUILD_SCRIPT);
        let outcome = runner.run(Vec::new(), &Blob::default())?;
        if !outcome.succeeded() {
            return Ok(Some(outcome.complaint("its build script")));
        }
    }
    Ok((!files::is_executable(&folder.join("run"))).then(|| "its build script leaves no executable `run`".into()))
}

/// Starts a script whatever its mode, even with no #! line. A `run` may also be a binary.
fn script_command(path: &Path) -> String {
    let interpreter = match toolchain::shebang(path) {
        Some(interpreter) => interpreter,
        None if is_shell_script(path) => SHELL.to_owned(),
        None if files::read(path, LARGEST_FILE).is_ok_and(|bytes| !bytes.contains(&0)) => "/bin/sh".to_owned(),
        None => String::new(),
    };
    format!("{interpreter} {}", shell_word(&path.to_string_lossy()))
}

fn is_shell_script(path: &Path) -> bool {
    ["sh", "bash"].contains(&files::extension(path).as_str())
}

fn language_of_file(name: &Path, real: &Path, languages: &Languages) -> Option<String> {
    let is_python2 = toolchain::shebang(real).is_some_and(|line| line.contains("python2"));
    let row = languages.of(name).map(|(row, _)| if is_python2 { "python2" } else { row });
    row.or(is_shell_script(name).then_some(SHELL)).map(str::to_owned)
}

fn parts_of(path: &Path) -> Result<Parts> {
    let root = if path.is_dir() { path } else { files::folder_of(path) };
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !(files::is_hidden(entry.path()) || entry.file_name() == "__pycache__")
    };
    let mut parts = Parts::new();
    for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.cannot("read", path)?;
        if entry.file_type().is_file() {
            parts.insert(entry.path().strip_prefix(root).unwrap_or(entry.path()).to_owned(), entry.into_path());
        }
        if parts.len() > MOST_FILES {
            refuse!("{} has more than {MOST_FILES} files", shown(path));
        }
    }
    Ok(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_defined_constants_are_filled_in() {
        let constants = Constants::new([("n", "5"), ("n.tex", "{{n}}")].map(|(a, b)| (a.into(), b.into())).into());
        assert_eq!(
            constants.fill(b"a[1][1] = {{{n}}}; {{m}} {{n.tex}} {{n} {{"),
            b"a[1][1] = {5}; {{m}} {{n}} {{n} {{"
        );
    }
}
