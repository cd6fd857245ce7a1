//! The inputs on which a submission is compared with known mistakes: the same ones every time.

use std::collections::HashSet;

use super::eliminate::STEP;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::model::{Case, CaseData};
use crate::search::techniques::{MEDIUM, SMALL};
use crate::search::{Counterexample, InputSource, Mix, ProbeMaker, Search};

const MIX: &Mix = &[(7, &SMALL), (1, &MEDIUM)];
const SEED: u64 = 0;
/// At most so many stored cases, and so many fresh ones.
const MOST_OF_EACH: usize = 300;
const LARGEST_INPUT: u64 = 16 * 1024;

/// The inputs that the user has asked for. On others, the submission may well be wrong in other ways.
pub(crate) struct AllowedInputs<'a> {
    pub stored: &'a [Case],
    pub options: &'a gavel_generator::Options,
    pub set: &'a [String],
}

/// Small valid inputs with small answers, all different from each other and from `known`.
pub(super) fn gather(
    search: &Search<'_>,
    allowed: &AllowedInputs<'_>,
    known: &[&Counterexample],
) -> Result<Vec<CaseData>> {
    let (tools, clock) = (search.tools, &search.tools.context.clock);
    let mut seen = known.iter().map(|found| found.data.input.digest()).collect::<Result<HashSet<_>>>()?;
    let mut is_useful =
        |input: &Blob| -> Result<bool> { Ok(input.len() <= LARGEST_INPUT && seen.insert(input.digest()?)) };
    let mut pool = Vec::new();
    let source = InputSource::of(tools, allowed.options, allowed.set)?;
    let fits = |input: &Blob| match &source {
        Some(InputSource::Description(narrowed, _)) if !allowed.set.is_empty() => {
            input.to_vec().is_ok_and(|bytes| narrowed.read(&String::from_utf8_lossy(&bytes)).is_ok())
        }
        _ => true,
    };
    // No stored case can be known to be of a style.
    for case in
        allowed.stored.iter().filter(|case| case.has_answer && allowed.options.style.is_none()).take(MOST_OF_EACH)
    {
        let (data, invalid) = tools.problem.load_case(case)?;
        if invalid.is_none() && is_useful(&data.input)? && fits(&data.input) {
            pool.push(data);
        }
    }
    if let Some(source) = &source {
        let (mut maker, started) = (ProbeMaker::new(search, source, SEED), clock.now());
        maker.largest = LARGEST_INPUT;
        for _ in (0..MOST_OF_EACH).take_while(|_| clock.since(started) < STEP) {
            if let Some(probe) = maker.next(MIX)?
                && is_useful(&probe.data.input)?
            {
                pool.push(probe.data);
            }
        }
    }
    pool.retain(|data| data.answer.as_ref().is_some_and(|answer| answer.len() <= 4 * LARGEST_INPUT));
    Ok(pool)
}
