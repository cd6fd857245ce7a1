//! Naming the mistake. A wrong name is worse than none, so a mistake is named only if the
//! submission goes wrong exactly where it does, in exactly its way, and nowhere else.

mod eliminate;
pub(crate) mod mistakes;
mod pool;

use self::eliminate::{Behaviour, Candidate, LEAST_COMPARED, STEP, eliminate};
use self::mistakes::WrongProgram;
pub(crate) use self::pool::AllowedInputs;
use crate::base::error::Result;
use crate::base::parallel;
use crate::check::{Answer, OutputChecker, ReferenceRunner};
use crate::model::{CaseData, KnownMistake, Verdict};
use crate::search::{Counterexample, Search, Tester};

#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnosis {
    /// Every known mistake that the submission behaves like.
    pub candidates: Vec<KnownMistake>,
    /// On how many inputs it was compared with those.
    pub compared: usize,
}

impl Diagnosis {
    /// The mistake, if there is exactly one candidate.
    pub(crate) fn name(&self) -> Option<&str> {
        match &self.candidates[..] {
            [only] => Some(&only.name),
            _ => None,
        }
    }
}

/// `original` is what `shrunk` was before shrinking.
pub(crate) fn diagnose(
    search: &Search<'_>,
    allowed: &AllowedInputs<'_>,
    shrunk: &Counterexample,
    original: &Counterexample,
) -> Result<Diagnosis> {
    if shrunk.judgement.verdict != Verdict::WrongAnswer || search.reference.is_none() {
        return Ok(Diagnosis::default());
    }
    let mut failures = vec![shrunk, original];
    failures.dedup_by(|a, b| a.data.input.is_same_as(&b.data.input));
    let diagnosis = among(mistakes::listed(search.tools)?, search, allowed, &failures)?;
    // Wrong submissions have to be compiled, and mostly repeat the listed mistakes.
    if diagnosis.candidates.is_empty() {
        among(mistakes::submitted(search.tools)?, search, allowed, &failures)
    } else {
        Ok(diagnosis)
    }
}

fn among(
    known: Vec<WrongProgram>,
    search: &Search<'_>,
    allowed: &AllowedInputs<'_>,
    failures: &[&Counterexample],
) -> Result<Diagnosis> {
    let alike = alike_on(failures, known, search)?;
    if alike.is_empty() {
        return Ok(Diagnosis::default());
    }
    let pool = pool::gather(search, allowed, failures)?;
    let candidates = run_on_pool(&alike, &pool, search)?;
    let mut tester = Tester::new(search);
    let submission = |input: usize| Ok(Behaviour::of(&tester.judge_quickly(&pool[input])?));
    let (candidates, asked) =
        eliminate(candidates, search.tools.problem.comparison, &*search.tools.context.clock, submission)?;
    Ok(Diagnosis { candidates, compared: failures.len() + asked })
}

/// The known mistakes that print what the submission printed on its failures.
fn alike_on(failures: &[&Counterexample], known: Vec<WrongProgram>, search: &Search<'_>) -> Result<Vec<WrongProgram>> {
    let tools = search.tools;
    let worker = || (OutputChecker::new(tools), None);
    let alike = parallel::map(tools.context.jobs, known.into_iter(), worker, |(checker, shared_runner), known| {
        // One runner serves all the listed mistakes, since starting one costs as much as several runs.
        let runner = match &known.shared {
            Some(program) => {
                let runner: &mut ReferenceRunner<'_> =
                    shared_runner.get_or_insert_with(|| ReferenceRunner::cold(tools, program));
                runner.set_args(WrongProgram::args(&known.mistake.name));
                runner
            }
            None => &mut ReferenceRunner::cold(tools, &known.program),
        };
        for Counterexample { data, judgement, .. } in failures {
            if !behaviour(runner, checker, data)?.is_like(&Behaviour::of(judgement), tools.problem.comparison) {
                return Ok(None);
            }
        }
        Ok(Some(known))
    })?;
    Ok(alike.into_iter().flatten().collect())
}

/// Runs each mistake on as much of the pool as there is time for.
fn run_on_pool(known: &[WrongProgram], pool: &[CaseData], search: &Search<'_>) -> Result<Vec<Candidate>> {
    let (tools, jobs, clock) = (search.tools, search.tools.context.jobs, &search.tools.context.clock);
    let deadline = clock.now() + STEP * known.len().div_ceil(jobs).min(3) as u32;
    parallel::map(
        jobs,
        known.iter(),
        || OutputChecker::new(tools),
        |checker, known| {
            let mut runner = ReferenceRunner::new(tools, &known.program);
            let deadline = deadline.max(clock.now() + STEP / 4);
            let in_time =
                pool.iter().enumerate().take_while(|(done, _)| *done < LEAST_COMPARED || clock.now() < deadline);
            let behaviours = in_time.map(|(_, data)| behaviour(&mut runner, checker, data)).collect::<Result<_>>()?;
            Ok(Candidate { mistake: known.mistake.clone(), behaviours })
        },
    )
}

fn behaviour(runner: &mut ReferenceRunner<'_>, checker: &mut OutputChecker<'_>, data: &CaseData) -> Result<Behaviour> {
    Ok(match runner.answer_within(&data.input, STEP)? {
        Answer::Given(output) => Behaviour::of(&checker.check(data, &output)?),
        Answer::TooHard(_) | Answer::Crashed(_) => Behaviour::NoAnswer,
    })
}
