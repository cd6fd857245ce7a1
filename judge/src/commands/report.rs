//! `judge report`: merge JSON reports, and play them to the reporters again.

use std::path::PathBuf;

use crate::base::error::Result;
use crate::base::text::count;
use crate::report::{Event, Reporter, Run, merge};

pub(crate) fn run(paths: &[PathBuf], reporter: &mut Reporter) -> Result<()> {
    let whole = merge(paths)?;
    for runs in whole.runs.chunk_by(|a, b| a.problem == b.problem) {
        let origin = count(paths.len(), "report");
        reporter.emit(Event::Problem {
            name: runs[0].problem.clone(),
            origin,
            work: count(runs[0].total, "stored case"),
        });
        reporter.emit(Event::Plan { runs: runs.len(), cases: runs.iter().map(|run| run.cases.len()).sum() });
        for run in runs {
            reporter.emit(Event::RunStarted(Box::new(Run { cases: Vec::new(), passed: 0, ..run.clone() })));
            run.cases.iter().for_each(|case| reporter.emit(Event::Case(case.clone())));
            reporter.emit(Event::RunFinished(run.conclusion.clone()));
        }
        reporter.emit(Event::RunsFinished);
    }
    whole.checks.into_iter().for_each(|check| reporter.emit(Event::Check(check)));
    Ok(())
}
