//! Programs that need no building: executables, scripts and `cmd:` commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::access::{self, Access};
use super::toolchain::{self, Toolchain};
use super::{Secrets, Workshop};
use crate::base::error::{Result, refuse};
use crate::base::files;
use crate::run::Launch;

/// A command with any of these is left to the shell.
const SHELL_SYNTAX: &[char] = &['|', '&', ';', '<', '>', '(', ')', '$', '`', '*', '?', '~', '#', '\n'];

impl Workshop {
    pub(super) fn executable(&self, path: &Path, secrets: Option<&Secrets>) -> Result<Launch> {
        let path = files::absolute(path)?;
        let interpreter = toolchain::shebang(&path).unwrap_or_default();
        let words = interpreter.split_whitespace().map(PathBuf::from).chain([path.clone()]).collect::<Vec<_>>();
        let mut launch = Launch::trusted(vec![path.into()], None);
        self.equip(&mut launch, &words, secrets)?;
        Ok(launch)
    }

    pub(super) fn command(&self, command: &str, folder: &Path, secrets: Option<&Secrets>) -> Result<Launch> {
        let folder = files::absolute(folder)?;
        let words = match shlex::split(command) {
            Some(words) if !words.is_empty() => words,
            Some(_) => refuse!("`cmd:` is followed by no command"),
            None => refuse!("the command `{command}` has a quote that is never closed"),
        };
        let executable = which::which_in(&words[0], std::env::var_os("PATH"), &folder).ok();
        let argv: Vec<OsString> = match executable {
            Some(executable) if !command.contains(SHELL_SYNTAX) => {
                let real =
                    self.toolchain_with(&words[0])?.and_then(|toolchain| toolchain.tools.get(&words[0]).cloned());
                [real.unwrap_or(executable).into()].into_iter().chain(words[1..].iter().map(Into::into)).collect()
            }
            None if !command.contains(SHELL_SYNTAX)
                && !words[0].contains('=')
                && !["exit", "exec"].contains(&words[0].as_str()) =>
            {
                refuse!("the command `{}` was not found", words[0])
            }
            _ => ["/bin/sh", "-c", &with_arguments(command), "sh"].map(OsString::from).to_vec(),
        };
        let mut launch = Launch::trusted(argv, Some(folder));
        let words: Vec<PathBuf> = words.iter().flat_map(|word| word.split(SHELL_SYNTAX)).map(PathBuf::from).collect();
        self.equip(&mut launch, &words, secrets)?;
        Ok(launch)
    }

    /// Puts the real tools that `words` name first on PATH, and opens them and the named files.
    fn equip(&self, launch: &mut Launch, words: &[PathBuf], secrets: Option<&Secrets>) -> Result<()> {
        let toolchains = words.iter().filter_map(|word| word.to_str()).map(|word| self.toolchain_with(word));
        let toolchains: Vec<Arc<Toolchain>> = toolchains.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let tools = toolchains
            .iter()
            .flat_map(|toolchain| toolchain.tools.values())
            .map(|tool| files::folder_of(tool).to_owned());
        let path = std::env::var_os("PATH").unwrap_or_default();
        if secrets.is_some() {
            launch.env = access::bare_environment(toolchains.iter().map(Arc::as_ref));
        }
        access::set(
            &mut launch.env,
            "PATH",
            std::env::join_paths(tools.chain(std::env::split_paths(&path))).unwrap_or_default(),
        );

        let Some(secrets) = secrets else { return Ok(()) };
        let mut access = Access::new(secrets);
        access.policy.may_fork = true;
        toolchains.iter().flat_map(|toolchain| &toolchain.roots).for_each(|root| access.tree(root));
        let folder = launch.folder.clone().inspect(|folder| access.working_folder(folder)).unwrap_or_default();
        for word in words.iter().filter(|word| !word.as_os_str().is_empty()) {
            let named = folder.join(word);
            if named.is_dir() {
                access.tree(&named);
            } else if named.is_file() && !access.is_answer(&named) {
                access.read(&named);
            }
            if let Ok(tool) = which::which_in(word, Some(&path), &folder) {
                // A link in a virtual environment needs both that and the installation behind it.
                let places = [tool.canonicalize().unwrap_or_else(|_| tool.clone()), tool];
                access.read(&places[0]);
                places
                    .iter()
                    .filter(|place| files::folder_of(place).ends_with("bin"))
                    .for_each(|place| access.tree(&toolchain::prefix(place)));
            }
        }
        launch.policy = Some(access.policy);
        Ok(())
    }

    /// The toolchain that has a tool of this name, if it is installed.
    fn toolchain_with(&self, tool: &str) -> Result<Option<Arc<Toolchain>>> {
        let Some((name, _)) = self.languages().iter().find(|(_, language)| language.tools().any(|own| own == tool))
        else {
            return Ok(None);
        };
        crate::run::interrupt::check().map(|()| self.toolchain(name).ok())
    }
}

/// Hands the judge's arguments to the end of a shell command, where its syntax leaves room for them.
fn with_arguments(command: &str) -> String {
    let command = command.trim_end();
    let is_closed = [";", "&", ")", "}", " done", " fi", " esac"].iter().any(|end| command.ends_with(end));
    let takes_them = ["$1", "$@", "$*"].iter().any(|argument| command.contains(argument));
    if is_closed || takes_them { command.to_owned() } else { format!("{command} \"$@\"") }
}
