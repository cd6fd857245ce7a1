//! The batches of cases under a problem's `generate`.

use gavel_generator::{Edition, Options};

use super::schema::{BatchTable, Lines};
use crate::base::files;
use crate::base::text::plain_name;
use crate::build::ProgramSpec;
use crate::model::{Batch, BatchInputs};
use crate::problem::formats::check_file_name;

const LARGEST_BATCH: usize = 1_000_000;

/// `generator` is the batch's own, or else the problem's.
pub(super) fn read(table: &BatchTable, generator: Option<ProgramSpec>, earlier: &[Batch]) -> Result<Batch, String> {
    let group = check_file_name(&table.group)?;
    if ["sample", "found", "submissions"].contains(&group.as_str()) || group.starts_with('.') {
        return Err(format!("`{group}` cannot hold generated cases; choose another group, such as `random`"));
    }
    let neighbours = || earlier.iter().filter(|batch| batch.group == group);
    let (label, inputs) = match &table.args {
        None => seeded(table)?,
        Some(lines) => {
            if table.seed.is_some()
                || table.count.is_some()
                || table.edition.is_some()
                || table.style.is_some()
                || !table.set.is_empty()
            {
                return Err("a batch with `args` takes only `group` and `generator` besides".into());
            }
            let generator = generator.ok_or("`args` needs a `generator`, here or in the problem's table")?;
            let label = plain_name(&generator.path().map_or_else(|| "generated".into(), files::stem));
            let first = 1 + neighbours().filter(|batch| batch.label == label).map(Batch::count).sum::<usize>();
            (label, BatchInputs::Calls { generator: Box::new(generator), calls: calls(lines)?, first })
        }
    };
    if table.args.is_none() && neighbours().any(|batch| batch.label == label) {
        return Err(format!("another batch of `{group}` has the same seed and style; give this one its own seed"));
    }
    Ok(Batch { group: group.clone(), label, inputs })
}

fn seeded(table: &BatchTable) -> Result<(String, BatchInputs), String> {
    if table.generator.is_some() {
        return Err("a batch's own `generator` needs `args`, such as [\"-n 10 1\", \"-n 10 2\"]".into());
    }
    let (seed, count) = (table.seed.ok_or("missing key `seed`")?, table.count.ok_or("missing key `count`")?);
    if !(1..=LARGEST_BATCH).contains(&count) {
        return Err(format!("count must be from 1 to {LARGEST_BATCH}"));
    }
    let mut options = Options::default();
    // It says which edition drew the cases, and those stay as they are.
    if let Some(edition) = table.edition.filter(|edition| !(1..=Edition::NEWEST.number()).contains(edition)) {
        return Err(format!("this Gavel knows no edition {edition}; its own is {}", Edition::NEWEST.number()));
    }
    options.style = table.style.as_deref().map(str::parse).transpose().map_err(|error| format!("{error}"))?;
    let label = table.style.iter().cloned().chain([seed.to_string()]).collect::<Vec<_>>().join("-");
    Ok((label, BatchInputs::Seeded { seed, count, options, set: table.set.clone() }))
}

/// Each line is split as a shell would. A word such as `{1..5}` makes a call for each of those numbers.
fn calls(lines: &Lines) -> Result<Vec<Vec<String>>, String> {
    let lines: Vec<&str> = match lines {
        Lines::List(lines) => lines.iter().map(String::as_str).collect(),
        Lines::Text(text) => {
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
        }
    };
    let mut all = Vec::new();
    for line in lines {
        let mut calls = vec![Vec::new()];
        for word in shlex::split(line).ok_or_else(|| format!("`{line}` has a quote that is not closed"))? {
            let choices: Vec<String> = match range_in(&word) {
                Some((first, last)) => {
                    (first..=last).take(LARGEST_BATCH + 1).map(|number| number.to_string()).collect()
                }
                None => vec![word],
            };
            if choices.is_empty() || all.len() + calls.len().saturating_mul(choices.len()) > LARGEST_BATCH {
                return Err(format!("`{line}` must make from 1 to {LARGEST_BATCH} cases"));
            }
            let longer = |call: &Vec<String>| {
                choices.iter().map(|word| [&call[..], std::slice::from_ref(word)].concat()).collect::<Vec<_>>()
            };
            calls = calls.iter().flat_map(longer).collect();
        }
        all.extend(calls);
    }
    if all.is_empty() { Err("`args` has no lines".into()) } else { Ok(all) }
}

fn range_in(word: &str) -> Option<(i64, i64)> {
    let (first, last) = word.strip_prefix('{')?.strip_suffix('}')?.split_once("..")?;
    first.parse().ok().zip(last.parse().ok())
}
