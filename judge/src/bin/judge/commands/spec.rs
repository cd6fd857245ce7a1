//! `judge spec`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use gavel_generator::{GuessError, Statement};
use gavel_judge::Result;
use gavel_judge::base::error::{ResultExt, refuse};
use gavel_judge::base::files::{self, shown};
use gavel_judge::base::text::one_line;
use gavel_judge::formats::is_folder;
use gavel_judge::guess::guess;
use gavel_judge::model::{Owner, Problem, Stated, StatementSource};
use gavel_judge::wording;

use super::Common;
use crate::report::Reporter;

/// A script may leave stdin open and never write to it, so unless stdin is asked for, it gets only this long to start.
const STDIN_WAIT: Duration = Duration::from_millis(150);

pub(crate) struct Options {
    pub folder: Option<PathBuf>,
    /// `-` is stdin.
    pub statement: Option<PathBuf>,
    pub write: bool,
}

pub(crate) fn run(mut common: Common, options: &Options, reporter: &mut Reporter) -> Result<()> {
    let folder = options.folder.as_deref();
    if let Some(folder) = folder {
        if folder.is_file() && !is_folder(folder) {
            refuse!("{0} is no folder. For a statement, pass --statement {0}.", shown(folder));
        }
        common.selection = common.selection.with_config_in(folder);
    }
    let is_pasted = options.statement.as_deref() == Some(Path::new("-"));
    common.selection.statement = options.statement.clone().filter(|_| !is_pasted);
    let (catalog, _) = common.open(folder)?;
    let mut problems =
        folder.map_or_else(|| Ok(vec![catalog.problem_for(None)?]), |folder| catalog.problems_in(folder))?;
    let [problem] = problems.as_mut_slice() else {
        refuse!("{} holds several problems; name the folder of one", shown(folder.unwrap_or(Path::new("."))));
    };
    let destination = options.write.then(|| destination(problem)).transpose()?;
    if common.selection.statement.is_none() {
        take_pasted(problem, is_pasted, reporter)?;
    }
    problem.warnings.iter().for_each(|warning| reporter.warning(warning));
    let guessed = match guess(problem, None, reporter)? {
        Ok(guessed) => guessed,
        Err(GuessError::NoSamples) => refuse!(
            "there is no sample input to guess from. Save a small one as sample/1.in, or give a statement that shows one: \
             as statement.md, .html, .tex or .txt, with --statement, or on stdin."
        ),
        Err(cause) => {
            if let GuessError::NoLayout { start } = &cause {
                reporter.say(start.trim_end());
                refuse!("{cause}. What is printed is a start: finish it, and save it as input.spec.");
            }
            refuse!("{cause}")
        }
    };
    let comment = |text: String| format!("# {}\n", one_line(&text));
    let mut text = comment(format!("Guessed from {}.", guessed.sources())) + guessed.guess.text();
    text.extend(guessed.answer_rules.iter().map(|rule| comment(wording::answer_rule_in_a_file(rule))));
    reporter.say(text.trim_end());
    if let Some(path) = destination {
        files::write_new(&path, &text.as_str().into())?;
        reporter.leave_stdout();
        reporter.say(format!("wrote {}", shown(&path)));
        // A statement in the problem's folder goes on being read.
        let is_gone = options.statement.is_some() || matches!(guessed.statement, Some(StatementSource::Pasted));
        for rule in guessed.answer_rules.iter().filter(|_| is_gone) {
            reporter.warning(format!("from now on, {}", wording::answer_rule_in_a_file(rule)));
        }
    }
    Ok(())
}

fn destination(problem: &Problem) -> Result<PathBuf> {
    let path = problem.folder.clone().unwrap_or_default().join("input.spec");
    if problem.owner == Owner::User && path.symlink_metadata().is_ok() {
        refuse!("{} exists, and is left as it is. Remove it first, or leave out --write.", shown(&path));
    }
    if problem.description.is_some() {
        refuse!("{} has a description already; leave out --write", problem.name);
    }
    if problem.owner != Owner::User {
        refuse!("nothing is written into {}. Send the output to a file, and pass that with --spec.", problem.name);
    }
    Ok(path)
}

/// Text on stdin takes the place of the problem's statement. It is waited for if it is asked for, or all there is.
fn take_pasted(problem: &mut Problem, is_asked_for: bool, reporter: &mut Reporter) -> Result<()> {
    let is_needed = is_asked_for || (problem.stated.is_none() && problem.sample_inputs()?.is_empty());
    if !is_needed && io::stdin().is_terminal() {
        return Ok(());
    }
    let pasted = read_stdin((!is_needed).then_some(STDIN_WAIT), reporter)?.or(is_asked_for.then(String::new));
    match pasted.as_deref().map(Statement::parse) {
        Some(Ok(statement)) => {
            problem.stated = Some(Stated { source: StatementSource::Pasted, statement, rules: Vec::new() }.into());
        }
        Some(Err(cause)) => {
            problem.stated = None;
            reporter.warning(format!("the pasted text is not used, as it {cause}"));
        }
        None => {}
    }
    Ok(())
}

/// Nothing if stdin is empty, or has not begun after `wait`.
fn read_stdin(wait: Option<Duration>, reporter: &mut Reporter) -> Result<Option<String>> {
    if io::stdin().is_terminal() {
        reporter.prompt("Paste the statement with its samples");
    }
    let (begun, has_begun) = mpsc::channel();
    std::thread::spawn(move || begun.send(io::stdin().lock().fill_buf().is_ok_and(|first| !first.is_empty())));
    match has_begun.recv_timeout(wait.unwrap_or(Duration::MAX)) {
        Ok(true) => {}
        Ok(false) => return Ok(None),
        Err(_) => {
            reporter.warning("nothing has come on stdin, so it is not read; `--statement -` waits for it");
            return Ok(None);
        }
    }
    let (mut bytes, stdin) = (Vec::new(), Path::new("stdin"));
    io::stdin().take(Statement::LARGEST as u64 + 1).read_to_end(&mut bytes).cannot("read", stdin)?;
    if bytes.len() > Statement::LARGEST {
        return Ok(Some(String::from_utf8_lossy(&bytes).into_owned()));
    }
    Ok(Some(gavel_generator::text::decode(&bytes).cannot("read", stdin)?.into_owned()))
}
