//! Gathering what there is to show about a failure, and keeping it in files.

use std::path::{Path, PathBuf};

use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::base::files::{self, shown};
use crate::base::text::{clip, lossless};
use crate::check::{Judgement, Task};
use crate::problem::kattis;
use crate::problem::{Case, Problem, snapshot};
use crate::program::cache;
use crate::report::Evidence;

const SMALL_INPUT_BYTES: u64 = 1000;
const SMALL_INPUT_LINES: usize = 15;

pub(super) fn gather(input: &Blob, judgement: &Judgement) -> Evidence {
    Evidence {
        input: small_input(input),
        excerpts: judgement.excerpts.clone(),
        exchange: judgement.exchange.clone(),
        stderr: Some(judgement.stderr.clone()).filter(|stderr| !stderr.is_empty()),
        ..Evidence::default()
    }
}

pub(super) fn small_input(input: &Blob) -> Option<String> {
    let text = (input.len() <= SMALL_INPUT_BYTES).then(|| input.to_vec().ok()).flatten().map(|bytes| lossless(&bytes));
    text.filter(|text| (1..=SMALL_INPUT_LINES).contains(&text.lines().count()))
}

/// Whether the excerpt leaves out part of the output.
pub(super) fn is_partly_shown(judgement: &Judgement) -> bool {
    let shown = judgement.excerpts.as_ref().map(|excerpts| &excerpts.actual);
    shown.is_some_and(|shown| shown.more || shown.first_line > 1 || shown.lines.iter().any(|line| line.contains("...")))
}

/// Writes a file to `.judge/SUBMISSION/` in the current folder, and returns its path.
/// Inside a Kattis package, where nothing is written, the cache takes that folder's place.
pub(super) fn keep(submission: &str, name: &str, contents: &Blob) -> Result<String> {
    let own = if submission.starts_with("cmd:") {
        PathBuf::from("command")
    } else {
        Path::new(submission).with_extension("")
    };
    // Named after the file alone when it was reached from outside the current folder.
    let own = if own.is_absolute() || own.starts_with("..") { own.file_name().unwrap_or_default().into() } else { own };
    let root = match kattis::enclosing(Path::new(".")) {
        Some(_) => cache::root()?.join("kept"),
        None => PathBuf::from(".judge"),
    };
    let path = root.join(plain_name(&own.to_string_lossy())).join(plain_name(name));
    // Renaming over a file makes ext4 write the new one out at once, which for a large one is slow.
    files::remove(&path)?;
    files::write(&path, contents)?;
    let ignore = &root.join(".gitignore");
    if !ignore.exists() {
        files::write(ignore, &"*\n".into())?;
    }
    Ok(shown(&path))
}

/// Adds a case to found/, unless a case has that input already. Returns the input's path, or
/// nothing for a task with no answer.
pub(super) fn save(problem: &Problem, label: Option<&str>, task: &Task) -> Result<Option<String>> {
    let Some(answer) = &task.answer else { return Ok(None) };
    let digest = task.input.digest().or_fault("read an input")?;
    let own = problem.cases.as_ref().filter(|_| problem.owns_cases());
    let folder = own.cloned().unwrap_or_default().join("found");
    let neighbours =
        Problem { cases: Some(own.unwrap_or(&folder).clone()), package: None, ..problem.clone() }.stored_inputs()?;
    let is_same = |case: &&Case| {
        problem.load_input(&case.input).is_ok_and(|stored| stored.input.digest().is_ok_and(|own| own == digest))
    };
    if let Some(stored) = neighbours.iter().filter(|case| case.has_answer).find(is_same) {
        return Ok(Some(shown(&stored.input)));
    }
    let name = label.map(plain_name).into_iter().chain([digest.to_hex()[..8].to_owned()]).collect::<Vec<_>>().join("-");
    Ok(Some(shown(&snapshot::write_pair(&folder, &name, &task.input, answer)?)))
}

/// A name that is one short, visible component of a path.
pub(super) fn plain_name(name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "-");
    Some(clip(plain.trim_start_matches(['.', '-']), 60))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "unnamed".into())
}
