//! The check that a problem is ready for a contest: it has secret cases that no constant passes, and its validators and
//! checker do their jobs.

use std::collections::HashSet;

use super::Verifier;
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::text::{clip, lossless, one_line};
use crate::check::{OutputChecker, Validators};
use crate::model::{Case, CaseData, Damage, Example, ExpectedVerdict, Finding, TestGroup, Unready};

/// Validators and checkers are tried on so many cases.
const CASES: usize = 4;
/// A larger input is not worth damaging.
const LARGEST: u64 = 4 << 20;
/// The outputs that a contestant with no solution tries first.
const GUESSES: [&str; 4] = ["-1\n", "0\n", "YES\n", "NO\n"];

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
    pub(super) fn check_readiness(&mut self, examples: &[Example]) -> Result<()> {
        let (problem, cases) = (self.tools.problem, &self.suite.cases);
        let mut faults = Vec::new();
        faults.extend(cases.iter().all(Case::is_sample).then_some(Unready::NoSecretCases));
        let is_solved = problem.reference.is_some()
            || examples.iter().any(|example| example.expected() == [ExpectedVerdict::Accepted]);
        faults.extend((!is_solved).then_some(Unready::NoSolution));
        let small = cases.iter().filter(|case| case.input.metadata().is_ok_and(|file| file.len() <= LARGEST));
        let small: Vec<&Case> = small.collect();
        let spread = small.iter().step_by(small.len().div_ceil(CASES).max(1));
        let tried: Vec<CaseData> = spread.map(|case| Ok(problem.load_case(case)?.0)).collect::<Result<_>>()?;
        // A description is strict by itself.
        if problem.has_validators() && problem.description.is_none() {
            let accepted = self.accepted_damage(&tried);
            faults.extend((!accepted.is_empty()).then_some(Unready::AcceptsDamage(accepted)));
        }
        if self.has_plain_outputs() {
            faults.extend(self.constant_answers()?);
        }
        if self.has_plain_checker() {
            faults.extend(self.ignores_answers(&tried)?.then_some(Unready::IgnoresAnswers));
        }
        self.tools.context.cancel.check()?;
        self.report(Finding::Ready { faults });
        Ok(())
    }

    /// The subtasks that one output wins. A problem that is not scored counts as one.
    fn constant_answers(&self) -> Result<Vec<Unready>> {
        let cases = &self.suite.cases;
        let prizes: Vec<(Option<String>, Vec<&Case>)> = match &self.tools.problem.groups {
            None => vec![(None, cases.iter().collect())],
            Some(root) => {
                let prize = |group: &TestGroup| {
                    let names: HashSet<&str> = group.cases_to_pass().collect();
                    (Some(group.name.clone()), cases.iter().filter(|case| names.contains(&*case.name)).collect())
                };
                root.subtasks().into_iter().filter(|group| group.gives_points()).map(prize).collect()
            }
        };
        let mut faults = Vec::new();
        for (subtask, own) in prizes.into_iter().filter(|(_, own)| !own.iter().all(|case| case.is_sample())) {
            if let Some(output) = self.output_that_passes(&own)? {
                let output = clip(&one_line(lossless(&output.slice(0, 200).context("read an answer")?).trim()), 40);
                faults.push(Unready::ConstantAnswer { subtask, output });
            }
        }
        Ok(faults)
    }

    /// A lone case has one answer in any event, so there it takes an output that can be guessed.
    fn output_that_passes(&self, cases: &[&Case]) -> Result<Option<Blob>> {
        let (problem, mut checker) = (self.tools.problem, OutputChecker::new(self.tools));
        let samples = self.suite.cases.iter().filter(|case| case.is_sample()).take(CASES);
        let sources = cases.iter().copied().filter(|_| cases.len() > 1).take(CASES).chain(samples);
        let mut outputs: Vec<Blob> = sources.map(|case| problem.load_answer(case)).collect::<Result<_>>()?;
        outputs.extend(GUESSES.map(Blob::from));
        for case in cases {
            if outputs.is_empty() {
                break;
            }
            let (data, _) = problem.load_case(case)?;
            outputs.retain(|output| checker.check(&data, output).is_ok_and(|own| own.verdict.is_accepted()));
        }
        Ok(outputs.into_iter().next())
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
