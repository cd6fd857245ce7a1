//! One row per submission, for a spreadsheet.

use std::io;

use super::json::{Report, millis};
use gavel_judge::base::text::one_line;

pub(super) const BEGINNING: &str = "submission,problem,verdict,passed,total,worst_cpu_ms,";

pub(super) fn render(report: &Report) -> io::Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record([
        "submission",
        "problem",
        "verdict",
        "passed",
        "total",
        "worst_cpu_ms",
        "worst_memory_kib",
        "first_failure",
    ])?;
    for run in &report.runs {
        sheet.write_record([
            inert(&run.submission),
            inert(&run.problem),
            run.conclusion.verdict.map_or_else(|| "not judged".to_owned(), |verdict| verdict.to_string()),
            run.passed.to_string(),
            run.total.to_string(),
            run.worst_time().map(|time| millis(time).to_string()).unwrap_or_default(),
            run.worst_memory().map(|memory| memory.in_kib().to_string()).unwrap_or_default(),
            run.failures().next().map(|case| inert(&case.name)).unwrap_or_default(),
        ])?;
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
