//! One row per submission, for a spreadsheet.

use std::io;

use gavel_judge::report::all_groups;
use gavel_judge::report::text::one_line;
use gavel_judge::report::{Report, millis};

const TITLES: &str = "submission,problem,verdict,passed,total,worst_cpu_ms,worst_memory_kib,first_failure";

pub(super) fn render(report: &Report) -> io::Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    // A report with no scores has no columns for them.
    let (groups, is_scored) =
        (all_groups(&report.runs), report.runs.iter().any(|run| run.conclusion.scores.score.is_some()));
    let titles = TITLES.split(',').chain(["score", "max_score"].into_iter().filter(|_| is_scored)).map(str::to_owned);
    sheet.write_record(titles.chain(groups.iter().map(|group| inert(&format!("score_{}", group.name)))))?;
    for run in &report.runs {
        let scores = &run.conclusion.scores;
        let by_group = groups.iter().map(|group| scores.group(&group.name).map(|own| own.score));
        let numbers = [scores.score, scores.max_score].into_iter().filter(|_| is_scored).chain(by_group);
        let cells = [
            inert(&run.submission),
            inert(&run.problem),
            run.conclusion.verdict.map_or_else(|| "not judged".to_owned(), |verdict| verdict.to_string()),
            run.passed.to_string(),
            run.total.to_string(),
            run.worst_time().map(|time| millis(time).to_string()).unwrap_or_default(),
            run.worst_memory().map(|memory| memory.in_kib().to_string()).unwrap_or_default(),
            run.failures().next().map(|case| inert(&case.name)).unwrap_or_default(),
        ];
        sheet.write_record(
            cells.into_iter().chain(numbers.map(|number| number.map(|own| own.to_string()).unwrap_or_default())),
        )?;
    }
    let bytes = sheet.into_inner().map_err(|error| error.into_error())?;
    // Without a byte order mark, Excel garbles names that are not ASCII.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

/// Keeps a spreadsheet from taking a name for a formula, even one that splits cells at `;`.
fn inert(name: &str) -> String {
    let guard = |part: &str| {
        if part.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.to_owned() }
    };
    one_line(name).split(';').map(guard).collect::<Vec<_>>().join(";")
}
