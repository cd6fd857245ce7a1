//! Building an [`Assembly`] from a copy in the cache, so that nothing is written where it came from.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Assembly, LARGEST_FILE, Parts, Role, SCRIPTS, is_shell_script, parts_of};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::base::files;
use crate::program::{Build, Language, Program, Secrets, Workshop, cache};
use crate::run::{Launch, Limits, Runner};

const BUILD_SCRIPT: Limits = Limits { time: Duration::from_secs(60), ..Limits::HELPER };

/// The folder of a copy, or what its build script said.
type Copied = std::result::Result<PathBuf, String>;

impl Workshop {
    pub(in crate::program) fn assembled(
        &self,
        assembly: &Assembly,
        secrets: Option<&Secrets>,
        sanitize: bool,
    ) -> Result<Build> {
        let mut parts = parts_of(&assembly.path)?;
        let language = (!assembly.has_scripts(&parts)).then(|| assembly.language_of(&parts, self.languages()));
        let language = language.transpose()?;
        if let Some(language) = &language {
            parts.extend(assembly.included_parts(language)?);
        }
        let folder = match copy(assembly, &parts)? {
            Ok(folder) => folder,
            Err(words) => return Ok(Build::Failed(words)),
        };

        let row = self.languages().iter().find(|(name, _)| Some(*name) == language.as_deref());
        let is_source = |path: &PathBuf| match row {
            // submissions.yaml may name a language that the extension does not tell.
            Some(_) if parts.len() == 1 => true,
            Some((name, _)) => self.languages().of(path).is_some_and(|(own, _)| own == name),
            None => is_shell_script(path),
        };
        let sources: Vec<PathBuf> = parts.keys().map(|name| folder.join(name)).filter(is_source).collect();
        let main =
            if language.is_some() { assembly.main_of(&sources, self.languages()) } else { Some(&folder.join("run")) };
        let mut build = match (main, row) {
            (None, _) => Build::Failed("none of its files is the one to start".into()),
            (Some(main), None) => Build::Ready(Box::new(Program::new(self.executable(main, secrets)?))),
            (Some(main), Some((name, row))) => {
                self.source_file(main, name, &widened(row, &folder, main, &sources), secrets, sanitize)?
            }
        };
        if let Build::Ready(program) = &mut build {
            program.launch.policy.iter_mut().for_each(|policy| policy.read.push(folder.clone().into()));
            // An output validator gets an empty folder, in which it may write.
            program.launch.folder = Some(folder).filter(|_| assembly.role != Role::OutputValidator);
        }
        Ok(build)
    }
}

/// A row that reads all of `folder`, and gives the compiler the sources that it would not find itself.
///
/// The folder is named after its contents, so a change to any file also changes the row, and with it the build's key.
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

/// A file of a copy.
struct Piece<'a> {
    name: &'a Path,
    bytes: Vec<u8>,
    is_executable: bool,
}

impl<'a> Piece<'a> {
    /// Archives lose modes, and people leave out #! lines; a script is given both.
    fn new(name: &'a Path, mut bytes: Vec<u8>, is_executable: bool) -> Self {
        let is_script = is_shell_script(name) || SCRIPTS.iter().any(|script| name == Path::new(script));
        if is_script && !bytes.starts_with(b"#!") && !bytes.contains(&0) {
            let line = if is_shell_script(name) { "#!/usr/bin/env bash\n" } else { "#!/bin/sh\n" };
            bytes.splice(..0, line.bytes());
        }
        Self { name, bytes, is_executable: is_script || is_executable }
    }

    fn write_in(&self, folder: &Path) -> Result<()> {
        let (file, mode) = (folder.join(self.name), if self.is_executable { 0o755 } else { 0o644 });
        files::write(&file, &self.bytes.clone().into())?;
        fs::set_permissions(&file, Permissions::from_mode(mode)).cannot("write", &file)
    }
}

/// A build script may note where it ran, so a copy never moves; a file that names it says that it is whole.
fn copy(assembly: &Assembly, parts: &Parts) -> Result<Copied> {
    let mut pieces = Vec::new();
    for (name, real) in parts {
        let bytes = assembly.constants.fill(&files::read(real, LARGEST_FILE)?);
        pieces.push(Piece::new(name, bytes, files::is_executable(real)));
    }
    let has_scripts = assembly.has_scripts(parts);
    let flag = |is_set: bool| if is_set { &b"1"[..] } else { b"0" };
    let described = pieces
        .iter()
        .flat_map(|piece| [piece.name.as_os_str().as_encoded_bytes(), &piece.bytes, flag(piece.is_executable)]);
    let key = cache::key(described.chain([flag(has_scripts)]));
    let pointer = cache::path(&format!("{key}.copy"))?;
    if cache::has(&pointer)
        && let Ok(name) = fs::read_to_string(&pointer)
        && let folder = cache::path(&name)?
        && cache::has(&folder)
    {
        return Ok(Ok(folder));
    }

    let shelf = cache::path("")?;
    let draft = fs::create_dir_all(&shelf).and_then(|()| tempfile::TempDir::with_prefix_in(&key, &shelf));
    let draft = draft.cannot("write in", &shelf)?;
    pieces.iter().try_for_each(|piece| piece.write_in(draft.path()))?;
    if has_scripts && let Some(words) = run_build_script(draft.path())? {
        return Ok(Err(words));
    }
    let folder = draft.keep();
    files::write(&pointer, &Blob::from(files::stem(&folder).as_str()))?;
    Ok(Ok(folder))
}

/// Says what went wrong, if anything did.
fn run_build_script(folder: &Path) -> Result<Option<String>> {
    if folder.join("build").exists() {
        let argv = ["/bin/sh", "-c", "./build >&2"].map(Into::into).to_vec();
        let mut runner = Runner::new(Launch::trusted(argv, Some(folder.to_owned())), BUILD_SCRIPT);
        let outcome = runner.run(Vec::new(), &Blob::default())?;
        if !outcome.succeeded() {
            return Ok(Some(outcome.complaint("its build script")));
        }
    }
    let run = folder.join("run");
    if !files::is_executable(&run) {
        return Ok(Some("its build script leaves no executable `run`".into()));
    }
    // A `run` that the script has made may lack its #! line too.
    let saved = files::read(&run, LARGEST_FILE)?;
    Piece::new(Path::new("run"), saved, true).write_in(folder).map(|()| None)
}
