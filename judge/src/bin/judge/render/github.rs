//! Under GitHub Actions: annotations, the step's summary, and a log in which nobody's text is a command.

use gavel_judge::session::Real;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

use gavel_judge::Result;
use gavel_judge::report::text::{clip, head, one_line, printable};
use gavel_judge::report::{Destination, Report};

use super::findings::{Finding, findings};
use super::markdown;

/// GitHub shows no more of each kind for a step.
const MOST_ANNOTATIONS: usize = 10;

pub(super) fn is_running() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// The runner obeys a line that begins with `::`, however far it is indented, and `##[` anywhere.
pub(super) fn inert(text: &str) -> Cow<'_, str> {
    if !text.contains("::") && !text.contains("##[") {
        return text.into();
    }
    let line = |line: &str| match anstream::adapter::strip_str(line).to_string().trim_start().starts_with("::") {
        true => line.replacen(':', "\\x3a", 1),
        false => line.to_owned(),
    };
    Vec::from_iter(text.split('\n').map(line)).join("\n").replace("##[", "#\\x23[").into()
}

pub(super) fn write_summary(report: &Report) -> Result<()> {
    let file = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|file| !file.is_empty());
    let summary = markdown::render(report).unwrap_or_default();
    file.map_or(Ok(()), |file| Destination::append(Path::new(&file), &[&summary[..], b"\n"].concat()))
}

pub(super) fn annotations(report: &Report) -> Vec<String> {
    let (unsure, failed): (Vec<_>, Vec<_>) = findings(report).into_iter().partition(|finding| finding.is_unsure);
    [failed, unsure].iter().flat_map(|all| all.iter().take(MOST_ANNOTATIONS)).map(annotation).collect()
}

fn annotation(finding: &Finding) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = finding.place.as_ref().map(|(file, line)| {
        format!(
            "file={},line={},",
            property(&from_workspace(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")),
            line.unwrap_or(1)
        )
    });
    let title = property(&clip(&one_line(&format!("{} {}", finding.label, finding.name)), 200));
    let details = Some(head(&finding.details, 20)).filter(|own| *own != finding.summary);
    let message = printable(&Vec::from_iter([finding.summary.clone()].into_iter().chain(details)).join("\n"));
    let kind = if finding.is_unsure { "warning" } else { "error" };
    format!("::{kind} {}title={title}::{}", place.unwrap_or_default(), data(&clip(&message, 3000)))
}

/// An annotation names its file from the top of the checkout.
fn from_workspace(file: &str) -> PathBuf {
    let top = std::env::var_os("GITHUB_WORKSPACE").map_or_else(|| PathBuf::from("."), PathBuf::from).real();
    let inside = || Some(Path::new(file).real().ok()?.strip_prefix(top.ok()?).ok()?.to_owned());
    inside().unwrap_or_else(|| file.into())
}
