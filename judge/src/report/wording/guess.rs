//! What a description was guessed from, and what is in doubt about it.

use std::fmt::{self, Display, Formatter};

use gavel_generator::{AnswerRule, AnswerRuleKind};

use crate::base::files::shown;
use crate::base::text::{clip, count};
use crate::model::{Guessed, Stated, StatementSource};

impl Display for StatementSource {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&shown(path)),
            Self::Part(path, label) => write!(f, "problem {label} of {}", shown(path)),
            Self::Pasted => f.write_str("the pasted text"),
        }
    }
}

impl Guessed {
    /// Such as "statement.md and 2 samples".
    pub fn sources(&self) -> String {
        let samples = match self.guess.samples() {
            0 => "the failing input".to_owned(),
            samples => count(samples, "sample"),
        };
        self.statement.as_ref().map_or(samples.clone(), |statement| format!("{statement} and {samples}"))
    }
}

/// How a statement has changed the judging of answers, if it has.
pub(super) fn rules_in_force(Stated { source, rules, .. }: &Stated) -> Option<String> {
    let rule = |rule: &AnswerRule| match rule.kind {
        AnswerRuleKind::Tolerance(bound) => format!("numbers may differ by {bound:e}"),
        AnswerRuleKind::AnyCase => "the case of letters is ignored".to_owned(),
        AnswerRuleKind::AnyAnswer => "several answers are right".to_owned(),
    };
    let source =
        if matches!(source, StatementSource::Part(..)) { "its statement".to_owned() } else { source.to_string() };
    (!rules.is_empty()).then(|| format!("by {source} {}", rules.iter().map(rule).collect::<Vec<_>>().join(" and ")))
}

/// What a statement says of its answers, for a description, which cannot say that.
pub(crate) fn answer_rule_in_a_file(AnswerRule { kind, quote, .. }: &AnswerRule) -> String {
    let flag = match kind {
        AnswerRuleKind::Tolerance(bound) => format!("--tolerance {bound:e}"),
        AnswerRuleKind::AnyCase => "--ignore-case".to_owned(),
        AnswerRuleKind::AnyAnswer => "a --checker".to_owned(),
    };
    format!("answers need {flag}: \"{}\"", clip(quote, 160))
}
