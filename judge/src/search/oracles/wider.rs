//! A twin with wider numbers. A program whose numbers are wide enough prints the same.

use super::trial::{Trial, text};
use super::twin::Twin;
use super::{Oracle, Prepared, REFERENCE};
use crate::build::Program;
use crate::explain::edit::twins::{self, Task};
use crate::problem::formats::has_fraction;
use crate::search::Search;

pub(crate) const WIDER: Oracle = Oracle { name: "wider", share: 20, long_every: 2, prepare, ..REFERENCE };

/// On so many of the tiniest inputs, and on the samples, a twin has to behave as the program does.
const TINY_INPUTS: usize = 40;
/// An output with a larger number may hold an infinity, which the twin has changed on purpose.
const LARGE: f64 = 1e4;

fn prepare(search: &Search<'_>) -> Option<Prepared> {
    let (problem, tree) = (search.tools.problem, search.builds?.tree().filter(|_| search.compares_outputs())?);
    let has_tolerance = problem.comparison.tolerance.is_some();
    let task = Task {
        numbers: problem.stated.as_ref().map(|stated| stated.statement.task_numbers()).unwrap_or_default(),
        is_real: has_tolerance || problem.sample_answers().ok()?.iter().any(|answer| has_fraction(answer.as_bytes())),
        has_tolerance,
    };
    let sites = twins::sites(&tree, twins::WIDER, &task);
    let mut twin =
        Twin { tree, sites, labels: ["wider", "as it is"], is_right: true, in_general: "its numbers are wider" };
    let build = |twin: &Twin| twin.build(search, &twin.sites).filter(|program| is_faithful(search, program));
    let program = build(&twin).or_else(|| {
        let before = twin.sites.len();
        twin.sites.retain(|site| !site.changes_types());
        (twin.sites.len() < before).then(|| build(&twin))?
    })?;
    Some(Prepared { twin: Some(program), ..Prepared::with(twin) })
}

/// Whether it prints what the program does where all numbers are small. If not, widening has broken it.
fn is_faithful(search: &Search<'_>, twin: &Program) -> bool {
    let server = search.builds.and_then(|builds| builds.server(twin));
    let (mut own, mut wider) = (Trial::new(search), Trial::of(search, twin, server));
    let samples = own.samples();
    let tiny = search.tools.problem.description.iter().flat_map(|own| own.tiny_inputs().take(TINY_INPUTS));
    let is_excused = |output: &str| {
        output
            .split_whitespace()
            .any(|word| word.parse().is_ok_and(|number: f64| number.abs() >= LARGE || word.contains('.')))
    };
    samples.into_iter().all(|(input, answer)| wider.output(input).is_some_and(|output| !wider.differ(&answer, &output)))
        && tiny.into_iter().all(|input| match (own.output(input.text()), wider.output(input.text())) {
            (Some(output), Some(other)) => !own.differ(&output, &other) || is_excused(&text(&output)),
            _ => true,
        })
}
