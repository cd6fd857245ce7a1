//! Which clause to blame when attempts at a case fail.

use crate::syntax::Diagnostic;
use crate::walk::Violation;

/// A failure of the clause that failed most often.
pub(crate) fn commonest(violations: &[Violation]) -> Option<&Violation> {
    violations.iter().max_by_key(|violation| violations.iter().filter(|other| other.span == violation.span).count())
}

/// The error for when every attempt has failed.
pub(crate) fn likeliest_cause(violations: &[Violation]) -> Diagnostic {
    let (span, example) = commonest(violations).map(|worst| (worst.span, &*worst.message)).unwrap_or_default();
    span.error(format!("found no input that satisfies this in {} attempts; in one, {example}", violations.len()))
}
