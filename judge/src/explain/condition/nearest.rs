//! The passing input that differs least from the counterexample.

use gavel_generator::Input;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::draw::{Drawer, Origin};
use super::survey::Survey;
use crate::base::error::Result;
use crate::search::{LONGEST_READABLE, Printed};

const RANDOM_CHANGES: usize = 40;
const MOST_TRIED: usize = 60;
/// They are run in turns of so many, the nearest first.
const TURN: usize = 6;

pub(super) fn pass(survey: &mut Survey<'_>, drawer: &mut Drawer<'_>) -> Result<Option<Printed>> {
    let is_readable = |input: &Input| input.text().len() as u64 <= LONGEST_READABLE;
    let Some(example) = drawer.example.typed.clone().filter(|own| is_readable(own)) else { return Ok(None) };
    let text = example.text();
    let mut inputs: Vec<_> = single_changes(text).iter().filter_map(|changed| drawer.read(changed)).collect();
    inputs.extend((0..RANDOM_CHANGES).filter_map(|_| drawer.mutant(&example)));
    inputs.retain(is_readable);
    inputs.sort_by_cached_key(|own| (distance(text, own.text()), own.text().len()));
    inputs.truncate(MOST_TRIED);
    for turn in inputs.chunks(TURN) {
        let before = survey.runs.len();
        let valid = turn.iter().filter_map(|input| drawer.valid(Some(input.clone())).transpose());
        survey.run(valid.map(|fresh| Ok((Origin::Picked, fresh?))))?;
        if let Some(run) = survey.runs[before..].iter().find(|run| !run.fails) {
            return survey.confirmed_pass(&run.fresh.input);
        }
    }
    Ok(None)
}

/// With one number changed by one, or one letter made the one beside it. Many are not valid.
fn single_changes(text: &str) -> Vec<String> {
    let mut changed = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive([' ', '\n']) {
        let word = piece.trim_end();
        let numbers =
            word.parse::<i128>().into_iter().flat_map(|number| [number.saturating_sub(1), number.saturating_add(1)]);
        changed.extend(numbers.map(|number| format!("{}{number}{}", &text[..start], &text[start + word.len()..])));
        for (at, letter) in word.char_indices().filter(|_| word.parse::<i128>().is_err()) {
            let others =
                [u32::from(letter).saturating_sub(1), u32::from(letter) + 1].into_iter().filter_map(char::from_u32);
            let (before, after) = (&text[..start + at], &text[start + at + letter.len_utf8()..]);
            changed.extend(others.map(|other| format!("{before}{other}{after}")));
        }
        start += piece.len();
    }
    changed
}

/// How many words differ, and then how much those in the same places do.
fn distance(one: &str, other: &str) -> (usize, u128) {
    let [one, other] = [one, other].map(|text| Vec::from_iter(text.split_whitespace()));
    let changes = capture_diff_slices(Algorithm::Myers, &one, &other);
    let unequal = changes.iter().filter(|change| !matches!(change, DiffOp::Equal { .. }));
    let apart = |(one, other): (&&str, &&str)| match (one.parse::<i128>(), other.parse::<i128>()) {
        (Ok(one), Ok(other)) => one.abs_diff(other),
        _ => (one.chars().zip(other.chars()).filter(|(a, b)| a != b).count() + one.len().abs_diff(other.len())) as u128,
    };
    (
        unequal.map(|change| change.old_range().len().max(change.new_range().len())).sum(),
        one.iter().zip(&other).map(apart).fold(0, u128::saturating_add),
    )
}
