//! Joining the JSON reports of shards into the report that one machine would have made.

use std::path::{Path, PathBuf};

use super::{Conclusion, Report, Run, Shard, Status, VERSION};
use crate::base::error::{Error, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::units::ByteSize;
use crate::check::Verdict;

const LARGEST_REPORT: ByteSize = ByteSize::mib(1024);

/// Refuses anything but every shard of one suite, each once and each complete.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Report> {
    let mut parts = paths.iter().map(|path| Ok((path, read(path)?))).collect::<Result<Vec<_>>>()?;
    let shard = |report: &Report| report.shard.unwrap_or(Shard::WHOLE);
    parts.sort_by_key(|(_, report)| shard(report).index);
    let Some((first_path, first)) = parts.first() else { refuse!("name at least one JSON report") };

    let count = shard(first).count;
    let mut seen = Vec::new();
    for (path, part) in &parts {
        if shard(part).count != count || identity(part) != identity(first) {
            refuse!(
                "{} and {} are not shards of one run: their number of shards, submissions, cases or seed differ",
                shown(first_path),
                shown(path)
            );
        }
        if seen.contains(&shard(part).index) {
            refuse!("shard {} is given twice; {} is the second", shard(part), shown(path));
        }
        seen.push(shard(part).index);
    }
    let missing = (1..=count).filter(|index| !seen.contains(index)).take(10);
    let missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        refuse!("the set is incomplete: no report is given for shard {}", missing.join(", "));
    }
    let whole = |number: usize| joined(&parts.iter().map(|(_, part)| &part.runs[number]).collect::<Vec<_>>());
    Ok(Report { runs: (0..first.runs.len()).map(whole).collect(), ..first.clone() })
}

/// What all shards of one run have in common.
fn identity(report: &Report) -> Vec<impl PartialEq> {
    report.runs.iter().map(|run| (&run.problem, &run.submission, &run.suite, run.conclusion.seed)).collect()
}

fn read(path: &Path) -> Result<Report> {
    let text = files::read_text(path, LARGEST_REPORT)?;
    let report: Report = match serde_json::from_str(&text) {
        Ok(report) => report,
        Err(cause) => refuse!("{} is not a JSON report of the judge: {cause}", shown(path)),
    };
    if report.version != VERSION {
        refuse!("{} is a report of version {}; this Gavel reads version {VERSION}", shown(path), report.version);
    }
    if !report.complete || (report.runs.is_empty() && report.checks.is_empty()) {
        let cause = report.error.as_deref().unwrap_or("it was interrupted");
        let error = format!("{} is incomplete, so run it again: {cause}", shown(path));
        return Err(if report.exit_code == Status::JuryError as u8 { Error::Jury(error) } else { Error::Setup(error) });
    }
    Ok(report)
}

/// One submission's run, from its shards in their order.
fn joined(shards: &[&Run]) -> Run {
    let rows = shards.iter().map(|shard| shard.cases.len()).max().unwrap_or(0);
    let cases =
        (0..rows).flat_map(|row| shards.iter().filter_map(move |shard| shard.cases.get(row))).cloned().collect();
    let total = shards.iter().map(|shard| shard.total).fold(0, usize::saturating_add);
    let mut run = Run { cases, total, ..shards[0].clone() };
    shards[1..].iter().for_each(|shard| absorb(&mut run, shard.conclusion.clone()));
    run
}

fn absorb(run: &mut Run, theirs: Conclusion) {
    let ours = run.conclusion.clone();
    let tried = ours.tried.zip(theirs.tried).map(|(ours, theirs)| ours.saturating_add(theirs));
    let first_failure = run.failures().next().map(|case| case.name.clone());
    // What one machine would have met first comes first.
    let precedence = |conclusion: &Conclusion| {
        let find = conclusion.counterexample.as_ref();
        let rank = match conclusion.verdict {
            Some(Verdict::JuryError) => 0,
            None => 1,
            Some(Verdict::Accepted) => 4,
            Some(_) if find.is_some_and(|find| find.case == first_failure) => 2,
            Some(_) => 3,
        };
        (rank, find.and_then(|find| find.index))
    };
    run.conclusion = if precedence(&theirs) < precedence(&ours) { theirs } else { ours };
    // Shards can have tried the same input, so their distinct ones do not add up.
    (run.conclusion.tried, run.conclusion.distinct, run.conclusion.largest) = (tried, None, None);
    if run.conclusion.message.is_none() && first_failure.is_some() {
        run.conclusion.verdict = Some(Verdict::of_run(run.cases.iter().map(|case| case.verdict)));
    }
}
