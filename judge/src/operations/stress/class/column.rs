//! One input, and what each program did on it.

use std::sync::{Arc, Mutex};

use gavel_generator::Input;

use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::check::OutputChecker;
use crate::model::{Behaviour, Behaviours, Case, CaseData, Judgement, Problem, Verdict};
use crate::search::FreshInput;

/// In bytes. A longer input may take a program its whole limit.
const SMALL: u64 = 4096;
/// A longer stored input is read again whenever it is run.
const LARGEST_HELD: u64 = 64 << 10;
/// So many outputs are kept whole. Of the others, only so many bytes are.
const KEPT: (usize, u64) = (3, 2048);

pub(super) struct Column {
    /// There is none for a large stored case.
    data: Option<CaseData>,
    pub case: Option<Case>,
    pub bytes: u64,
    pub digest: u64,
    pub typed: Option<Arc<Input>>,
    pub summary: String,
    /// Whether it is where a shrinker has ended.
    pub is_shrunk: bool,
    pub cells: Behaviours,
    outputs: Mutex<Vec<Output>>,
}

/// What the programs of one side print.
struct Output {
    /// The first is the side's number.
    digests: Vec<u64>,
    text: Blob,
    is_whole: bool,
}

impl Column {
    pub(super) fn stored(problem: &Problem, case: &Case, members: usize) -> Result<Self> {
        let bytes = case.input.metadata().map_or(0, |file| file.len());
        let data = (bytes <= LARGEST_HELD).then(|| problem.load_case(case)).transpose()?.map(|(data, _)| data);
        let input = FreshInput::plain(data.as_ref().map(|data| data.input.clone()).unwrap_or_default());
        Ok(Self { data, case: Some(case.clone()), bytes, ..Self::fresh(input, None, members) })
    }

    pub(super) fn fresh(fresh: FreshInput, answer: Option<Blob>, members: usize) -> Self {
        let FreshInput { input, typed, summary, digest, .. } = fresh;
        let (bytes, cells, outputs) = (input.len(), vec![None; members], Mutex::default());
        let (data, typed) = (Some(CaseData::fresh(input, answer)), typed.filter(|_| bytes <= SMALL));
        Self { data, case: None, bytes, digest, typed, summary, is_shrunk: false, cells, outputs }
    }

    pub(super) fn data(&self, problem: &Problem) -> Result<CaseData> {
        match (&self.data, &self.case) {
            (None, Some(case)) => Ok(problem.load_case(case)?.0),
            (data, _) => Ok(data.clone().unwrap_or_else(|| CaseData::fresh(Blob::default(), None))),
        }
    }

    /// There is none for a case that has to run in a process of its own.
    pub(super) fn for_warm_run(&self) -> Option<&CaseData> {
        self.data.as_ref().filter(|data| data.options.as_ref().is_none_or(|own| own.args.is_empty()))
    }

    pub(super) fn is_judged(&self) -> bool {
        self.data.as_ref().is_none_or(|data| data.answer.is_some())
    }

    pub(super) fn is_large(&self) -> bool {
        self.bytes > SMALL
    }

    /// Whether two programs have differed on it, or one has failed.
    pub(super) fn tells_anything(&self) -> bool {
        let mut known = self.cells.iter().flatten();
        known.next().is_some_and(|first| {
            let has_failed = if self.is_judged() { *first != Behaviour::Right } else { !first.is_output() };
            has_failed || known.any(|other| other != first)
        })
    }

    /// Outputs that nothing judges are on one side if the problem's comparison cannot tell them apart for certain.
    pub(super) fn behaviour(&self, judgement: &Judgement, checker: &mut OutputChecker<'_>) -> Result<Behaviour> {
        let output = &judgement.output;
        let (digest, unjudged) = match judgement.verdict {
            Verdict::Accepted if self.is_judged() => return Ok(Behaviour::Right),
            Verdict::Accepted => (output.short_digest(), self.data.as_ref()),
            Verdict::WrongAnswer => (output.digest_of_words(), None),
            verdict => return Ok(Behaviour::Ends(verdict)),
        };
        let mut outputs = lock(&self.outputs);
        if let Some(side) = outputs.iter().find(|side| side.digests.contains(&digest)) {
            return Ok(Behaviour::Prints(side.digests[0]));
        }
        for (side, data) in outputs.iter_mut().filter(|side| side.is_whole).filter_map(|side| Some((side, unjudged?))) {
            if !checker
                .check(&CaseData { answer: Some(side.text.clone()), ..data.clone() }, output)?
                .verdict
                .is_failure()
            {
                side.digests.push(digest);
                return Ok(Behaviour::Prints(side.digests[0]));
            }
        }
        let is_whole = outputs.len() < KEPT.0 || output.len() <= KEPT.1;
        let start = || [output.slice(0, KEPT.1 as usize).unwrap_or_default(), b"...".to_vec()].concat().into();
        outputs.push(Output { digests: vec![digest], text: if is_whole { output.clone() } else { start() }, is_whole });
        Ok(Behaviour::Prints(digest))
    }

    /// What was printed on that side, or how it ended.
    pub(super) fn output(&self, behaviour: Behaviour, answer: Option<&Blob>) -> std::result::Result<Blob, Verdict> {
        match behaviour {
            Behaviour::Right => answer.filter(|answer| !answer.is_empty()).cloned().ok_or(Verdict::Accepted),
            Behaviour::Prints(number) => {
                let outputs = lock(&self.outputs);
                Ok(outputs
                    .iter()
                    .find(|side| side.digests[0] == number)
                    .map(|side| side.text.clone())
                    .unwrap_or_default())
            }
            Behaviour::Ends(verdict) => Err(verdict),
        }
    }

    pub(super) fn is_cut(&self, behaviour: Behaviour) -> bool {
        lock(&self.outputs).iter().any(|side| !side.is_whole && behaviour == Behaviour::Prints(side.digests[0]))
    }

    pub(super) fn first_output(&self) -> Option<Blob> {
        lock(&self.outputs).first().map(|side| side.text.clone())
    }
}
