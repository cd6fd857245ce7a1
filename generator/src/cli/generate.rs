//! Writes cases to stdout or to a folder.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use gavel_generator::{Options, Spec};

use crate::args::Args;
use crate::{Failure, files, print, report};

pub(crate) fn run(spec: &Spec, args: &Args) -> Result<(), Failure> {
    if args.count > 1 && args.out.is_none() {
        return Err(
            format!("--count {} needs --out DIR; for one case on stdout, choose it with --index", args.count).into()
        );
    }
    let last = args.index.checked_add(args.count - 1).ok_or("--index and --count together pass the last case")?;
    let mut options = Options::default();
    (options.style, options.growing) = (args.style.clone(), args.growing);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let mut has_warned = false;
    for index in args.index..=last {
        let input = spec.generate(&options, seed, index)?;
        if args.seed.is_none() && index == args.index {
            report(&format!("using --seed {seed}"));
        }
        if let Some(shortfall) = input.shortfall().filter(|_| !has_warned) {
            report(&format!("warning: {shortfall}"));
            has_warned = true;
        }
        match &args.out {
            Some(folder) => save(folder, &file_name(index, last), input.text())?,
            None => print(input.text())?,
        }
    }
    Ok(())
}

/// Replaces an old input, unless that would leave it beside an answer to something else.
fn save(folder: &Path, name: &str, text: &str) -> Result<(), Failure> {
    let path = folder.join(name);
    if path.is_file() && path.with_extension("ans").exists() && fs::read(&path).is_ok_and(|old| old != text.as_bytes())
    {
        let advice = "its answer would no longer fit; delete the pair or choose another folder";
        return Err(format!("not replacing {}: {advice}", path.display()).into());
    }
    files::write(folder, name, text)
}

/// Names of one length, so that they sort in the order of their indices.
fn file_name(index: u64, last: u64) -> String {
    let width = last.to_string().len().max(3);
    format!("{index:0width$}.in")
}
