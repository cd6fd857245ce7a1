//! Writes cases to stdout or to a folder.

use std::hash::{BuildHasher, RandomState};

use gavel_generator::{Options, Spec};

use crate::args::Args;
use crate::{Failure, files, print, report};

pub(crate) fn run(spec: &Spec, args: &Args) -> Result<(), Failure> {
    if args.count > 1 && args.out.is_none() {
        return Err(format!(
            "--count {} needs --out DIR; for one case on stdout, choose it with --index",
            args.count
        )
        .into());
    }
    let last = args
        .index
        .checked_add(args.count - 1)
        .ok_or("--index and --count together pass the last case")?;
    let mut options = Options::default();
    (options.edition, options.style, options.growing) =
        (args.edition, args.style.clone(), args.growing);
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    for index in args.index..=last {
        let input = spec.generate(&options, seed, index)?;
        if args.seed.is_none() && index == args.index {
            report(&format!("using --seed {seed}"));
        }
        match &args.out {
            Some(folder) => files::write(folder, &file_name(index, last), input.text())?,
            None => print(input.text())?,
        }
    }
    Ok(())
}

/// Names of one length, so that they sort in the order of their indices.
fn file_name(index: u64, last: u64) -> String {
    let width = last.to_string().len().max(3);
    format!("{index:0width$}.in")
}
