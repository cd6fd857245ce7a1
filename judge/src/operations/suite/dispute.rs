//! Several submissions that agree against a stored answer.

use super::Suite;
use crate::model::{Behaviour, Behaviours, Problem, RunResult, Side, Split, Standing, Verdict, dissent, sides};

/// The one on the shortest input. Those that dissent have to pass at least half of the cases.
pub(super) fn among(runs: &[RunResult], problem: &Problem, suite: &Suite) -> Option<Split> {
    if runs.len() < 2 || runs.iter().any(|run| run.expected.is_some()) || problem.interactor.is_some() {
        return None;
    }
    let mut cases = Vec::from_iter(&suite.cases);
    cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
    let by_name = Vec::from_iter(runs.iter().map(|run| {
        std::collections::HashMap::<_, _>::from_iter(run.cases.iter().map(|result| (&result.name, result)))
    }));
    let did = |run: usize, case: usize| {
        let result = by_name[run].get(&cases[case].name)?;
        Some(match (&result.wrong_output, result.verdict) {
            (Some((digest, _)), _) => Behaviour::Prints(*digest),
            (None, Verdict::Accepted) => Behaviour::Right,
            (None, verdict) => Behaviour::Ends(verdict),
        })
    };
    let all = Vec::from_iter((0..runs.len()).filter(|&run| !runs[run].cases.is_empty()));
    let table: Vec<Behaviours> =
        (0..cases.len()).map(|case| (0..runs.len()).map(|run| did(run, case)).collect()).collect();
    let inputs = Vec::from_iter(table.iter().zip(&cases).map(|(behaviours, case)| (behaviours, case.is_sample())));
    let passes_half =
        |&run: &usize| 2 * runs[run].cases.iter().filter(|own| own.verdict.is_accepted()).count() >= cases.len();
    let (cluster, at) = dissent(all.clone(), &inputs, |cluster| cluster.iter().all(passes_half))?;

    let (case, (data, _)) = (cases[at], problem.load_case(cases[at]).ok()?);
    let side = |(did, members): (Behaviour, Vec<usize>)| Side {
        output: match (did, &by_name[members[0]][&case.name].wrong_output) {
            (Behaviour::Ends(verdict), _) => Err(verdict),
            (_, Some((_, beginning))) => Ok(beginning.clone()),
            (_, None) => data.answer.clone().ok_or(Verdict::Accepted),
        },
        is_cut: did != Behaviour::Right,
        submissions: members.into_iter().map(|run| runs[run].submission.clone()).collect(),
    };
    Some(Split {
        problem: problem.name.clone(),
        sides: sides(&all, |run| table[at][run]).into_iter().map(side).collect(),
        pattern: None,
        case: Some(case.name.clone()),
        standing: Standing::Disputed(cluster.len()),
        input: data.input,
        answer: data.answer,
    })
}
