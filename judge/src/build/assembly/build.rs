//! Building an [`Assembly`] from a copy in the cache, so that nothing is written where it came from.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Assembly, LARGEST_FILE, Parts, SCRIPTS, is_shell_script, name_for_grader, parts_of};
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::files;
use crate::build::source::SourceFile;
use crate::build::{Build, Builder, Language, Neighbours, Program, Role, Secrets, Variant, cache};
use crate::sandbox::{Launch, Limits};

const BUILD_SCRIPT: Limits = Limits { time: Duration::from_secs(60), ..Limits::HELPER };

/// The folder of a copy, or what its build script said.
type Copied = std::result::Result<PathBuf, String>;

impl Builder {
    pub(in crate::build) fn assembled(
        &self,
        assembly: &Assembly,
        secrets: Option<&Secrets>,
        neighbours: &Neighbours,
        variant: &Variant,
    ) -> Result<Build> {
        let mut parts = parts_of(&assembly.path)?;
        let language = (!assembly.has_scripts(&parts)).then(|| assembly.language_of(&parts, self.languages()));
        let language = language.transpose()?;
        let included = match &language {
            Some(language) if !assembly.grader.is_empty() => {
                let Some(grader) = assembly.grader_parts(language, self.languages()) else {
                    return Ok(Build::Failed(format!("the problem has no grader for {language}")));
                };
                if assembly.path.is_file() {
                    parts = Parts::from([(name_for_grader(&assembly.path), assembly.path.clone())]);
                }
                grader
            }
            Some(language) => assembly.included_parts(language)?,
            None => Parts::new(),
        };
        parts.extend(included.clone());
        let folder = match copy(self, assembly, &parts, &included)? {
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
        let own_first = parts.keys().filter(|name| !included.contains_key(*name)).chain(included.keys());
        let sources: Vec<PathBuf> = own_first.map(|name| folder.join(name)).filter(is_source).collect();
        let is_graders = |path: &&PathBuf| included.keys().any(|name| **path == folder.join(name));
        let starts: Vec<PathBuf> =
            sources.iter().filter(|path| assembly.grader.is_empty() || is_graders(path)).cloned().collect();
        let main =
            if language.is_some() { assembly.main_of(&starts, self.languages()) } else { Some(&folder.join("run")) };
        let mut build = match (main, row) {
            (None, _) => Build::Failed("none of its files is the one to start".into()),
            (Some(main), None) => Build::Ready(Box::new(Program::new(self.executable(main, secrets, neighbours)?))),
            (Some(main), Some((name, row))) => {
                let row = widened(row, &folder, main, &sources);
                // It is a copy already, with none but its own files beside it.
                let source = SourceFile { needs_copy: false, ..SourceFile::among(neighbours, main, None, &row)? };
                self.source_file(source, name, &row, secrets, variant)?
            }
        };
        if let Build::Ready(program) = &mut build {
            program.launch.policy.iter_mut().for_each(|policy| policy.read.push(folder.clone().into()));
            // A checker or an interactor gets an empty folder, in which it may write.
            program.launch.folder = Some(folder).filter(|_| !matches!(assembly.role, Role::Checker | Role::Interactor));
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
        let others = sources.iter().filter(|path| *path != main).map(|path| files::slashed(path));
        row.build.splice(at + 1..at + 1, others);
        // A precompiled header would come before each of the sources.
        row.precompile.take_if(|precompile| sources.len() > 1 && !precompile.headers.is_empty());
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
        let file = folder.join(self.name);
        files::write(&file, &self.bytes.clone().into())?;
        crate::platform::set_executable(&file, self.is_executable).cannot("write", &file)
    }
}

/// A build script may note where it ran, so a copy never moves; a file that names it says that it is whole.
fn copy(builder: &Builder, assembly: &Assembly, parts: &Parts, included: &Parts) -> Result<Copied> {
    let mut pieces = Vec::new();
    for (name, real) in parts {
        let mut bytes = files::read(real, LARGEST_FILE)?;
        if !assembly.is_from_outside || included.contains_key(name) {
            bytes = assembly.constants.fill(&bytes);
        }
        pieces.push(Piece::new(name, bytes, files::is_executable(real)));
    }
    let has_scripts = assembly.has_scripts(parts);
    let flag = |is_set: bool| if is_set { &b"1"[..] } else { b"0" };
    let described = pieces
        .iter()
        .flat_map(|piece| [piece.name.as_os_str().as_encoded_bytes(), &piece.bytes, flag(piece.is_executable)]);
    let key = cache::key(described.chain([flag(has_scripts)]));
    let pointer = builder.cache.path(&format!("{key}.copy"))?;
    if cache::has(&pointer)
        && let Ok(name) = fs::read_to_string(&pointer)
        && let folder = builder.cache.path(&name)?
        && cache::has(&folder)
    {
        return Ok(Ok(folder));
    }

    let draft = builder.cache.new_folder(&key)?;
    pieces.iter().try_for_each(|piece| piece.write_in(draft.path()))?;
    if has_scripts && let Some(words) = run_build_script(builder, draft.path())? {
        return Ok(Err(words));
    }
    let folder = draft.keep();
    files::write(&pointer, &Blob::from(files::stem(&folder).as_str()))?;
    Ok(Ok(folder))
}

/// Says what went wrong, if anything did.
fn run_build_script(builder: &Builder, folder: &Path) -> Result<Option<String>> {
    if cfg!(windows) {
        crate::base::error::refuse!("a program with a `build` or `run` script needs Linux or macOS; use WSL");
    }
    if folder.join("build").exists() {
        let argv = ["/bin/sh", "-c", "./build >&2"].map(Into::into).to_vec();
        let outcome = builder.run(Launch::trusted(argv, Some(folder.to_owned())), BUILD_SCRIPT)?;
        if !outcome.succeeded() {
            return Ok(Some(format!("its build script {}", outcome.failure())));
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
