//! A page for each student: their own runs and their own counterexample, with nothing of a secret case but its verdict.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::Verdict;
use crate::base::text::plain_name;

use super::Edits;
use super::model::{CaseResult, Conclusion, Counterexample, Evidence, Report, Run};

/// Each submission's report, with the file in `folder` that it goes to.
pub fn feedback_pages(report: &Report, folder: &Path, shows_edits: bool) -> Vec<(PathBuf, Report)> {
    let (mut pages, mut taken): (Vec<(PathBuf, Report)>, _) = (Vec::new(), HashSet::new());
    for run in report.runs.iter().filter(|run| run.expected.is_none()) {
        let mut own = redacted(run);
        let found =
            run.conclusion.counterexample.as_deref().filter(|own| own.public && own.result.verdict.is_failure());
        own.conclusion.counterexample = found.map(|found| Box::new(for_its_author(found, shows_edits)));
        // One shard's cases are not all that the student has to pass.
        if report.shard.is_some_and(|shard| shard.count > 1) && own.conclusion.verdict == Some(Verdict::Accepted) {
            own.conclusion.verdict = Some(Verdict::Unsure);
        }
        match pages.iter_mut().find(|(_, page)| page.runs[0].submission == run.submission) {
            Some((_, page)) => page.runs.push(own),
            None => {
                let name = plain_name(&run.submission);
                let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
                // Some file systems take names in either case for one.
                let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or(name);
                pages.push((folder.join(format!("{name}.html")), Report { runs: vec![own], ..Report::default() }));
            }
        }
    }
    pages.iter_mut().for_each(|(_, page)| page.exit_code = page.status() as u8);
    pages
}

/// With none of the teacher's files, and no known mistake, whose words would give the solution away.
fn for_its_author(found: &Counterexample, shows_edits: bool) -> Counterexample {
    let evidence = found.result.evidence.as_deref().map(without_files);
    // These tell of the case that it was shrunk from.
    let (case, index, shrunk, test, notes) = Default::default();
    let (replay, diagnosis, candidates, saved_as) = Default::default();
    let edits = if shows_edits { found.edits.clone() } else { Edits::default() };
    let result = CaseResult { evidence, test, notes, ..found.result.clone() };
    Counterexample { case, index, shrunk, replay, diagnosis, candidates, saved_as, edits, result, ..found.clone() }
}

fn without_files(evidence: &Evidence) -> Box<Evidence> {
    Box::new(Evidence { input_file: None, output_file: None, stderr_file: None, ..evidence.clone() })
}

/// Of a secret case, only its verdict, its score and what it used are kept.
fn redacted(run: &Run) -> Run {
    let Conclusion { verdict, message, scores, .. } = run.conclusion.clone();
    let message = match verdict {
        Some(Verdict::CompileError) => message,
        Some(Verdict::Unsure) => Some("Nothing failed, but not every case could be judged.".to_owned()),
        _ => None,
    };
    let mut secrets = 0;
    let case = |case: &CaseResult| {
        let bare =
            CaseResult { message: None, place: None, notes: Vec::new(), evidence: None, test: None, ..case.clone() };
        if case.sample && case.verdict != Verdict::JuryError {
            let evidence = case.evidence.as_deref().map(without_files);
            return CaseResult { message: case.message.clone(), evidence, test: case.test.clone(), ..bare };
        }
        secrets += usize::from(!case.sample);
        // A case's own name often tells what it tests. Its group's name is on the page anyway.
        let group = scores.groups.iter().find(|group| Path::new(&case.name).starts_with(&group.name));
        let name = format!("{}/{secrets}", group.map_or("secret", |group| &group.name));
        CaseResult { name: if case.sample { case.name.clone() } else { name }, ..bare }
    };
    Run {
        problem: run.problem.clone(),
        submission: run.submission.clone(),
        cases: run.cases.iter().map(case).collect(),
        conclusion: Conclusion { verdict, message, scores, ..Conclusion::default() },
        passed: run.passed,
        total: run.total,
        time_limit_ms: run.time_limit_ms,
        memory_limit_kib: run.memory_limit_kib,
        ..Run::default()
    }
}
