//! Programs that need no building: executables, scripts and `cmd:` commands.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::access::{self, Access};
use super::toolchain::{self, Toolchain};
use super::{Builder, Neighbours, Profile, Secrets};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files;
use crate::platform::{Real, program_at};
use crate::sandbox::Launch;

/// A command with any of these is left to the shell.
const SHELL_SYNTAX: &[char] = if cfg!(windows) {
    &['|', '&', '<', '>', '%']
} else {
    &['|', '&', ';', '<', '>', '(', ')', '$', '`', '*', '?', '~', '#', '\n']
};

impl Builder {
    pub(super) fn executable(&self, path: &Path, secrets: Option<&Secrets>, neighbours: &Neighbours) -> Result<Launch> {
        let path = files::absolute(path)?;
        let script = toolchain::script(&path).unwrap_or_default();
        let interpreter = script.lines().next().unwrap_or_default().split_whitespace();
        // A script is its author's, so what it names opens tools and never files.
        let tools: Vec<&Path> = interpreter.clone().map(Path::new).chain([path.as_path()]).collect();
        let mut launch = Launch::trusted(vec![path.clone().into()], None);
        if cfg!(windows) {
            launch.interpreter = self.interpreter(&path, interpreter)?;
        }
        self.give_access(&mut launch, &tools, &[], secrets, neighbours)?;
        Ok(launch)
    }

    /// Windows reads no `#!` line, so the program that its `words` name is looked for by its name. Git's come before
    /// those on PATH, where `bash` may be WSL's.
    fn interpreter<'w>(&self, script: &Path, words: impl Iterator<Item = &'w str>) -> Result<Vec<OsString>> {
        let name_of = |word: &'w str| word.rsplit('/').next().unwrap_or(word);
        let mut words = words.skip_while(|word| ["env", "-S"].contains(&name_of(word)));
        let Some(name) = words.next().map(name_of) else { return Ok(Vec::new()) };
        let of_git = || program_at(&which::which("git").ok()?.parent()?.with_file_name("bin").join(name));
        let found = self.toolchain_with(name)?.and_then(|toolchain| toolchain.tool(name));
        let Some(found) = found.or_else(of_git).or_else(|| which::which(name).ok()) else {
            refuse!(
                "{} is a script for `{name}`, which was not found. Git for Windows has `sh` and `bash`.",
                files::shown(script)
            );
        };
        Ok([found.into()].into_iter().chain(words.map(Into::into)).collect())
    }

    pub(super) fn command(&self, command: &str, folder: &Path, secrets: Option<&Secrets>) -> Result<Launch> {
        let folder = files::absolute(folder)?;
        // On Windows a backslash is part of a path.
        let words = match shlex::split(&command.replace('\\', if cfg!(windows) { r"\\" } else { r"\" })) {
            Some(words) if !words.is_empty() => words,
            Some(_) => refuse!("`cmd:` is followed by no command"),
            None => refuse!("the command `{command}` has a quote that is never closed"),
        };
        let executable = which::which_in(&words[0], std::env::var_os("PATH"), &folder).ok();
        let argv: Vec<OsString> = match executable {
            Some(executable) if !command.contains(SHELL_SYNTAX) => {
                let real = self.toolchain_with(&words[0])?.and_then(|toolchain| toolchain.tool(&words[0]));
                [real.unwrap_or(executable).into()].into_iter().chain(words[1..].iter().map(Into::into)).collect()
            }
            None if !command.contains(SHELL_SYNTAX)
                && !words[0].contains('=')
                && !["exit", "exec", "echo", "type"].contains(&words[0].as_str()) =>
            {
                refuse!("the command `{}` was not found", words[0])
            }
            _ => crate::platform::shell(&with_arguments(command)).context("find the shell")?,
        };
        let mut launch = Launch::trusted(argv, Some(folder));
        let words = words.iter().flat_map(|word| word.split(SHELL_SYNTAX)).filter(|word| !word.is_empty());
        let words: Vec<&Path> = words.map(Path::new).collect();
        self.give_access(&mut launch, &words, &words, secrets, &Neighbours::default())?;
        Ok(launch)
    }

    /// Puts the real tools behind `tools` first on PATH, and opens them and the `named` files.
    fn give_access(
        &self,
        launch: &mut Launch,
        tools: &[&Path],
        named: &[&Path],
        secrets: Option<&Secrets>,
        neighbours: &Neighbours,
    ) -> Result<()> {
        let (path, folder) = (std::env::var_os("PATH").unwrap_or_default(), launch.folder.clone().unwrap_or_default());
        let found: Vec<PathBuf> =
            tools.iter().filter_map(|tool| which::which_in(tool, Some(&path), &folder).ok()).collect();
        let toolchains = self.toolchains_for(tools, &found)?;
        if secrets.is_some() {
            launch.env = access::bare_environment(toolchains.iter().map(Arc::as_ref), Profile::Release);
        }
        access::set(&mut launch.env, Profile::Release.define(), "1");
        let libraries = std::env::var_os("LD_LIBRARY_PATH");
        libraries.iter().for_each(|libraries| access::set(&mut launch.env, "LD_LIBRARY_PATH", libraries));
        let real = toolchains.iter().flat_map(|toolchain| toolchain.tools.values());
        let folders = real.map(|tool| files::folder_of(tool).to_owned()).chain(std::env::split_paths(&path));
        access::set(&mut launch.env, "PATH", std::env::join_paths(folders).unwrap_or_default());

        let Some(secrets) = secrets else { return Ok(()) };
        let mut access = Access::new(secrets, neighbours);
        access.policy.may_fork = true;
        toolchains.iter().flat_map(|toolchain| &toolchain.roots).for_each(|root| access.tree(root));
        libraries
            .iter()
            .flat_map(std::env::split_paths)
            .filter(|folder| folder.is_absolute())
            .for_each(|folder| access.tree(&folder));
        launch.folder.iter().for_each(|folder| access.working_folder(folder));
        for path in named.iter().map(|word| folder.join(word)) {
            if path.is_dir() { access.tree(&path) } else { access.file(&path) }
        }
        for tool in found {
            access.file(&tool);
            // A link in a virtual environment needs both that and the installation behind it.
            let places = tool.real().into_iter().chain([tool]);
            for place in places.filter(|place| files::folder_of(place).ends_with("bin")) {
                access.tree(&toolchain::prefix(&place));
            }
        }
        launch.policy = Some(access.policy);
        Ok(())
    }

    /// The toolchains that these words name, or that the user's scripts among `found` do.
    fn toolchains_for(&self, words: &[&Path], found: &[PathBuf]) -> Result<Vec<Arc<Toolchain>>> {
        let scripts: Vec<String> =
            found.iter().filter(|tool| !is_shim(tool)).filter_map(|tool| toolchain::script(tool)).collect();
        let in_scripts =
            scripts.iter().flat_map(|script| script.split(|c: char| c.is_whitespace() || SHELL_SYNTAX.contains(&c)));
        let names: BTreeSet<&str> = words.iter().filter_map(|word| word.to_str()).chain(in_scripts).collect();
        names.into_iter().filter_map(|name| self.toolchain_with(name).transpose()).collect()
    }

    /// The installed toolchain that has a tool of this name. A version manager's shim also counts
    /// under a shorter or longer name, as `python` and `python3.12` do for `python3`.
    fn toolchain_with(&self, tool: &str) -> Result<Option<Arc<Toolchain>>> {
        let family = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned();
        let is_it = |own: &str| {
            own == tool || (family(own) == family(tool) && which::which(tool).is_ok_and(|path| is_shim(&path)))
        };
        let row = self.languages().iter().find(|(_, language)| language.tools().any(is_it));
        let toolchain = row.and_then(|(name, _)| self.toolchain(name).ok());
        self.cancel.check().map(|()| toolchain)
    }
}

fn is_shim(tool: &Path) -> bool {
    files::folder_of(tool).ends_with("shims")
}

/// Hands the judge's arguments to the end of a shell command, where its syntax leaves room for them.
fn with_arguments(command: &str) -> String {
    let command = command.trim_end();
    let is_closed = [";", "&", ")", "}", " done", " fi", " esac"].iter().any(|end| command.ends_with(end));
    let takes_them =
        command.split('$').skip(1).any(|rest| rest.trim_start_matches('{').starts_with(['1', '2', '3', '@', '*']));
    if is_closed || takes_them || cfg!(windows) { command.to_owned() } else { format!("{command} \"$@\"") }
}
