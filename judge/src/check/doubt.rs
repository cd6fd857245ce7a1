//! An output that is not the answer, where the comparison alone cannot say whether it is right.

use std::io;

use crate::base::blob::Blob;
use crate::model::{Judgement, Leniency, Note, Problem, Reason, SeveralAnswers, Unsure, Verdict};
use crate::problem::formats::has_fraction;

/// Only this much of an answer is searched for a fraction.
const BEGINNING: usize = 64 << 10;

/// The judgement of a comparison, or UNSURE if what is known of the problem casts doubt on it.
pub(super) fn weigh(
    problem: &Problem,
    answer: &Blob,
    output: &Blob,
    mut judgement: Judgement,
) -> io::Result<Judgement> {
    let is_open = !problem.comparison_is_fixed && !problem.is_package();
    let has_statement = problem.stated.is_some() || problem.guessed.is_some();
    let doubt = match (&judgement.notes[..], &problem.several_answers) {
        (&[Note::CloseIntegers { line }], _)
            if problem.doubts_close_integers && !has_fraction(&answer.slice(0, BEGINNING)?) =>
        {
            judgement.notes.clear();
            judgement.excerpts = super::excerpt::between(answer, output)?;
            Unsure::CloseIntegers { line }
        }
        _ if judgement.verdict.is_accepted() => return Ok(judgement),
        (_, Some(several)) if !differs_in_what_is_fixed(several, answer, output)? => {
            Unsure::SeveralAnswers(several.quote.clone())
        }
        (&[Note::WouldPass(Leniency { tolerance: Some(bound), any_case: false, any_order: false })], _)
            if is_open && has_statement =>
        {
            judgement.notes.clear();
            Unsure::Precision(bound)
        }
        _ => return Ok(judgement),
    };
    Ok(Judgement { verdict: Verdict::Unsure, reason: Some(Reason::Unsure(doubt)), ..judgement })
}

/// Whether an output lacks something that all right ones share.
fn differs_in_what_is_fixed(several: &SeveralAnswers, answer: &Blob, output: &Blob) -> io::Result<bool> {
    if output.is_blank() {
        return Ok(true);
    }
    let fixed = |text: &Blob| {
        let text = String::from_utf8_lossy(&text.to_vec()?).to_lowercase();
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        let optimum = text.split_whitespace().next().filter(|_| several.has_optimum_first);
        // A decision is a line, but a right program may go on after YES in the same one.
        let decision = |line: &str| {
            let first = line.split_whitespace().next().filter(|word| word.starts_with(char::is_alphabetic));
            several
                .decisions
                .iter()
                .position(|own| *own == line)
                .or(several.decisions.iter().position(|own| Some(*own) == first))
        };
        let optimum = optimum.and_then(|word| word.parse::<i128>().ok());
        Ok::<_, io::Error>((optimum, lines().filter_map(decision).collect::<Vec<_>>()))
    };
    Ok(fixed(answer)? != fixed(output)?)
}
