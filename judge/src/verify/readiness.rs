//! The check that a problem is ready for a contest: it has secret cases, and its validators and checker do their jobs.

use super::Verifier;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::check::{OutputChecker, Validators};
use crate::model::{Case, CaseData, Damage, Finding, Unready};

/// Validators and checkers are tried on so many cases.
const CASES: usize = 4;
/// A larger input is not worth damaging.
const LARGEST: u64 = 4 << 20;

impl Damage {
    const ALL: [Self; 7] = [
        Self::Empty,
        Self::Binary,
        Self::TwoSpaces,
        Self::BlankLine,
        Self::LeadingZero,
        Self::HugeNumber,
        Self::MoreWords,
    ];

    /// `input` with this damage, if it has a place for it.
    fn done_to(self, input: &str) -> Option<Vec<u8>> {
        let first = input.split_whitespace().next().filter(|word| word.parse::<i64>().is_ok_and(|number| number >= 0));
        let text = match self {
            Self::Empty => String::new(),
            Self::Binary => return Some(b"\xff\x00\x1b\x80\xfe\n\x07".to_vec()),
            Self::TwoSpaces => input.replace(' ', "  "),
            Self::BlankLine => input.replacen('\n', "\n\n", 1),
            Self::LeadingZero => input.replacen(first?, &format!("0{}", first?), 1),
            Self::HugeNumber => input.replacen(first?, &format!("-{}", "9".repeat(60)), 1),
            Self::MoreWords => format!("{input}and ?! more\n"),
        };
        (text != input).then(|| text.into_bytes())
    }
}

impl Verifier<'_> {
    pub(super) fn check_readiness(&mut self) -> Result<()> {
        let (problem, cases) = (self.tools.problem, &self.suite.cases);
        let mut faults = Vec::new();
        faults.extend(cases.iter().all(Case::is_sample).then_some(Unready::NoSecretCases));
        let small = cases.iter().filter(|case| case.input.metadata().is_ok_and(|file| file.len() <= LARGEST));
        let small: Vec<&Case> = small.collect();
        let spread = small.iter().step_by(small.len().div_ceil(CASES).max(1));
        let tried: Vec<CaseData> = spread.map(|case| Ok(problem.load_case(case)?.0)).collect::<Result<_>>()?;
        // A description is strict by itself.
        if problem.has_validators() && problem.description.is_none() {
            let accepted = self.accepted_damage(&tried);
            faults.extend((!accepted.is_empty()).then_some(Unready::AcceptsDamage(accepted)));
        }
        if problem.checker.is_some() && problem.interactor.is_none() && problem.passes.is_none() {
            faults.extend(self.ignores_answers(&tried)?.then_some(Unready::IgnoresAnswers));
        }
        self.tools.context.cancel.check()?;
        self.report(Finding::Ready { faults });
        Ok(())
    }

    /// The kinds of damage that pass in every input that they can be done to. A validator that crashes has not passed it.
    fn accepted_damage(&self, tried: &[CaseData]) -> Vec<Damage> {
        let mut validators = Validators::new(self.tools);
        let mut passes = |damage: Damage| {
            let damaged = |data: &CaseData| {
                let input = damage.done_to(str::from_utf8(&data.input.to_vec().ok()?).ok()?)?;
                Some(CaseData { input: input.into(), ..data.clone() })
            };
            let mut inputs = tried.iter().filter_map(damaged).peekable();
            inputs.peek().is_some() && inputs.all(|data| matches!(validators.objection_to(&data), Ok(None)))
        };
        Damage::ALL.into_iter().filter(|damage| passes(*damage)).collect()
    }

    /// Whether the checker takes the answers of other cases for right, wherever that is tried.
    fn ignores_answers(&self, tried: &[CaseData]) -> Result<bool> {
        let (mut checker, mut is_tried) = (OutputChecker::new(self.tools), false);
        for data in tried {
            let is_other = |answer: &&Blob| data.answer.as_ref().is_some_and(|own| !own.is_same_as(answer));
            for answer in tried.iter().filter_map(|other| other.answer.as_ref()).filter(is_other) {
                if !checker.check(data, answer)?.verdict.is_accepted() {
                    return Ok(false);
                }
                is_tried = true;
            }
        }
        Ok(is_tried)
    }
}
