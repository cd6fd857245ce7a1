//! Joining the JSON reports of shards into the report that one machine would have made.

use std::path::{Path, PathBuf};

use super::Status;
use super::model::{Conclusion, Report, Run, VERSION};
use crate::Verdict;
use crate::base::error::{Error, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::natural_order;
use crate::base::units::ByteSize;
use crate::model::{ScoringError, Shard};

const LARGEST_REPORT: ByteSize = ByteSize::mib(1024);

pub(crate) fn read_and_merge(paths: &[PathBuf]) -> Result<Report> {
    merge(paths.iter().map(|path| Ok((path.as_path(), read(path)?))).collect::<Result<_>>()?)
}

/// Refuses anything but every shard of one suite, each once.
fn merge(mut parts: Vec<(&Path, Report)>) -> Result<Report> {
    let shard = |report: &Report| report.shard.unwrap_or(Shard::WHOLE);
    parts.sort_by_key(|(_, report)| shard(report).index);
    let Some((first_path, first)) = parts.first() else { refuse!("name at least one JSON report") };

    let count = shard(first).count;
    let mut seen = Vec::new();
    for (path, part) in &parts {
        if shard(part).count != count
            || part.suite != first.suite
            || (part.suite.is_none() && identity(part) != identity(first))
        {
            refuse!(
                "{} and {} are not shards of one run: their number of shards, submissions, sources, \
                 cases, limits, comparison or seed differ",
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
    if first.suite.is_some() {
        let mut whole = first.clone();
        for (_, part) in parts.into_iter().skip(1) {
            whole.runs.extend(part.runs);
            whole.checks.extend(part.checks);
            whole.without_cases.extend(part.without_cases);
        }
        whole.without_cases.sort_by(|one, other| natural_order(one, other));
        whole.without_cases.dedup();
        whole.runs.sort_by(|one, other| {
            if whole.is_of_repository {
                natural_order(&one.submission, &other.submission)
            } else {
                std::cmp::Ordering::Equal
            }
        });
        return Ok(whole);
    }
    let splits = parts.iter().flat_map(|(_, part)| part.splits.clone()).collect();
    let whole = |number: usize| joined(&parts.iter().map(|(_, part)| &part.runs[number]).collect::<Vec<_>>());
    Ok(Report { runs: (0..first.runs.len()).map(whole).collect(), splits, ..first.clone() })
}

/// What all shards of one run have in setup.
fn identity(report: &Report) -> Vec<impl PartialEq> {
    let limits = |run: &Run| (run.time_limit_ms, run.memory_limit_kib);
    report
        .runs
        .iter()
        .map(|run| (&run.problem, &run.submission, &run.suite, run.conclusion.seed, limits(run)))
        .collect()
}

fn read(path: &Path) -> Result<Report> {
    let text = files::read_text(path, LARGEST_REPORT)?;
    let mut report: Report = match serde_json::from_str(&text) {
        Ok(report) => report,
        Err(cause) => refuse!("{} is not a JSON report of the judge: {cause}", shown(path)),
    };
    if report.version != VERSION {
        refuse!("{} is a report of version {}; this Gavel reads version {VERSION}", shown(path), report.version);
    }
    if !report.complete || (report.runs.is_empty() && report.checks.is_empty() && report.suite.is_none()) {
        let cause = report.error.as_deref().unwrap_or("it was interrupted");
        let error = format!("{} is incomplete, so run it again: {cause}", shown(path));
        return Err(if report.exit_code == Status::JuryError as u8 { Error::jury(error) } else { Error::usage(error) });
    }
    // A report of the first release calls a search that compared too little AC.
    for own in report.runs.iter_mut().map(|run| &mut run.conclusion).filter(|own| own.inconclusive) {
        own.verdict = Some(Verdict::Unsure);
        own.message.get_or_insert_with(|| "the search compared too little".to_owned());
    }
    // The file has no field for this.
    let conclusions = report.runs.iter_mut().map(|run| &mut run.conclusion);
    for found in
        conclusions.flat_map(|own| own.counterexample.as_deref_mut().into_iter().chain(&mut own.other_counterexamples))
    {
        found.result.mismatch = found.result.message.as_ref().is_some_and(|message| message.starts_with("line "));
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
    if let Some(root) = run.scoring.take().filter(|_| {
        shards.len() > 1 && run.cases.iter().all(|case| !matches!(case.verdict, Verdict::JuryError | Verdict::Unsure))
    }) {
        let outcomes = run.cases.iter().map(|case| (case.name.as_str(), (case.verdict, case.score))).collect();
        // A report is data, so no program that it names is run.
        let scores = root.scores(&outcomes, &mut |_, _| Err(ScoringError::Scorer(String::new())));
        match scores {
            _ if run.conclusion.message.is_some() || run.conclusion.tried.is_some() => {}
            Ok(scores) => run.conclusion = run.conclusion.clone().with_scores(scores.as_ref()),
            Err(ScoringError::Scorer(_)) => {
                run.conclusion.notes =
                    vec!["only the problem's own grader can give the score, so judge it without shards".into()]
            }
            Err(error) => {
                (run.conclusion.verdict, run.conclusion.message) = (Some(Verdict::JuryError), Some(error.to_string()))
            }
        }
    }
    run
}

fn absorb(run: &mut Run, theirs: Conclusion) {
    let ours = run.conclusion.clone();
    let tried = ours.tried.zip(theirs.tried).map(|(ours, theirs)| ours.saturating_add(theirs));
    let first_failure = run.failures().find(|case| case.verdict.is_failure()).map(|case| case.name.clone());
    // What one machine would have met first comes first.
    let precedence = |conclusion: &Conclusion| {
        let found = conclusion.counterexample.as_ref();
        let rank = match conclusion.verdict {
            Some(Verdict::JuryError) => 0,
            None => 1,
            Some(Verdict::Unsure) => 4,
            Some(Verdict::Accepted) => 5,
            Some(_) if found.is_some_and(|found| found.case == first_failure) => 2,
            Some(_) => 3,
        };
        (rank, found.and_then(|found| found.index))
    };
    run.conclusion = if precedence(&theirs) < precedence(&ours) { theirs } else { ours };
    // Shards can have tried the same input, so their distinct ones do not add up.
    (run.conclusion.tried, run.conclusion.distinct, run.conclusion.largest) = (tried, None, None);
    if run.conclusion.message.is_none() && first_failure.is_some() {
        run.conclusion.verdict = Some(Verdict::of_run(run.cases.iter().map(|case| case.verdict)));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// A report whose one run has these cases, each as `NAME:VERDICT`, and these further fields.
    fn shard(index: u64, count: u64, cases: &[&str], fields: Value) -> Report {
        let case = |case: &&str| {
            let (name, verdict) = case.split_once(':').unwrap();
            json!({"name": name, "verdict": verdict, "cpu_ms": 1, "wall_ms": 1, "memory_kib": 1})
        };
        let cases: Vec<Value> = cases.iter().map(case).collect();
        let verdict = cases.iter().map(|case| &case["verdict"]).find(|verdict| *verdict != "AC").cloned();
        let mut run = json!({
            "problem": "p", "submission": "s.py", "suite": "digest", "verdict": verdict.unwrap_or(json!("AC")),
            "passed": 0, "total": cases.len(), "cases": cases,
        });
        run.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let report = json!({"version": 1, "complete": true, "shard": {"index": index, "count": count}, "runs": [run]});
        serde_json::from_value(report).unwrap()
    }

    /// The fields of a search that failed on a fresh case, or on a stored one.
    fn failed_on(origin: Value) -> Value {
        let mut counterexample = json!({
            "input": "1\n", "expected": "", "actual": "", "replay": "", "candidates": [], "compared": 0, "unstable": false,
            "result": {"name": "counterexample", "verdict": "WA", "cpu_ms": 1, "wall_ms": 1, "memory_kib": 1},
        });
        counterexample[if origin.is_number() { "index" } else { "case" }] = origin.clone();
        json!({"verdict": "WA", "seed": 1, "tried": 10, "counterexample": counterexample})
    }

    fn merged<const N: usize>(shards: [Report; N]) -> Result<Run> {
        merge(shards.map(|report| (Path::new("shard.json"), report)).into()).map(|mut report| report.runs.remove(0))
    }

    #[test]
    fn cases_come_back_in_the_order_that_they_were_dealt() {
        let shards = [
            shard(3, 3, &["c:AC"], json!({})),
            shard(1, 3, &["a:AC", "d:AC"], json!({})),
            shard(2, 3, &["b:AC", "e:AC"], json!({})),
        ];
        let run = merged(shards).unwrap();
        assert_eq!(run.cases.iter().map(|case| case.name.as_str()).collect::<String>(), "abcde");
        assert_eq!((run.total, run.conclusion.verdict), (5, Some(Verdict::Accepted)));
    }

    #[test]
    fn the_verdict_is_that_of_the_first_failure_in_any_shard() {
        let run = merged([shard(1, 2, &["a:AC", "c:WA"], json!({})), shard(2, 2, &["b:TLE"], json!({}))]).unwrap();
        assert_eq!(run.conclusion.verdict, Some(Verdict::TimeLimit));
    }

    #[test]
    fn a_jury_error_outranks_an_earlier_failure() {
        let run = merged([shard(1, 2, &["a:WA"], json!({})), shard(2, 2, &["b:JE"], json!({}))]).unwrap();
        assert_eq!(run.conclusion.verdict, Some(Verdict::JuryError));
    }

    #[test]
    fn the_lowest_fresh_index_wins_and_the_counts_add_up() {
        let passed = json!({"seed": 1, "tried": 100, "distinct": 90});
        let shards =
            [shard(1, 3, &[], failed_on(json!(30))), shard(2, 3, &[], passed), shard(3, 3, &[], failed_on(json!(8)))];
        let Conclusion { counterexample, tried, distinct, .. } = merged(shards).unwrap().conclusion;
        assert_eq!((counterexample.unwrap().index, tried, distinct), (Some(8), Some(120), None));
    }

    #[test]
    fn the_first_stored_failure_outranks_any_other() {
        let shards = [
            shard(1, 3, &["a:AC", "d:WA"], failed_on(json!("d"))),
            shard(2, 3, &["b:AC"], failed_on(json!(1))),
            shard(3, 3, &["c:WA"], failed_on(json!("c"))),
        ];
        assert_eq!(merged(shards).unwrap().conclusion.counterexample.unwrap().case.as_deref(), Some("c"));
    }

    #[test]
    fn anything_but_each_shard_of_one_run_is_refused() {
        let plain = |index, count| shard(index, count, &[], json!({}));
        for (shards, words) in [
            ([plain(1, 2), plain(1, 2)], "shard 1/2 is given twice"),
            ([plain(1, 3), plain(3, 3)], "no report is given for shard 2/3"),
            ([plain(1, 2), plain(2, 3)], "not shards of one run"),
            ([plain(1, 2), shard(2, 2, &[], json!({"suite": "other"}))], "not shards of one run"),
            ([plain(1, 2), shard(2, 2, &[], json!({"seed": 5}))], "not shards of one run"),
            ([plain(1, 2), shard(2, 2, &[], json!({"submission": "t.py"}))], "not shards of one run"),
        ] {
            let error = merged(shards).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }
}
