//! Shrinks an input that has no description, by its lines, tokens and numbers alone.

mod counts;
mod graphs;
mod page;

use std::collections::BTreeSet;
use std::ops::Range;

use self::page::{Page, Splice};
use super::Probe;
use super::steps::{drop_chunks, lower};
use super::trials::{Rounds, Trials};

/// Counts stand among the first few tokens of a line.
const HEADER: usize = 4;

/// The simplest text found that still fails, given one that does.
///
/// Deletes lines and tokens, and lowers numbers, a count together with what it counts. Many
/// candidates are not valid inputs, so `probe` must check that first and answer
/// [`Probe::Passes`] for them.
pub fn shrink_text(text: &str, probe: &mut dyn FnMut(&str) -> Probe) -> String {
    let mut search = Search { page: Page::new(text.to_owned()), trials: Trials::new(text), probe };
    let passes = [
        graphs::cut_vertices,
        counts::cut_counted,
        counts::cut_tests,
        drop_lines,
        drop_tokens,
        lower_numbers,
        drop_letters,
    ];
    let (mut settled, mut rounds) = (None, Rounds::default());
    while settled != Some(search.trials.successes) && rounds.allow_another(search.page.tokens.len() as u64) {
        settled = Some(search.trials.successes);
        for pass in passes {
            search.trials.begin_pass();
            pass(&mut search);
        }
    }
    search.page.text
}

struct Search<'s> {
    page: Page,
    trials: Trials,
    probe: &'s mut dyn FnMut(&str) -> Probe,
}

impl Search<'_> {
    /// Tries the text with the splices that `edit` finds, if that is shorter or sorts earlier.
    fn try_splices(&mut self, edit: impl FnOnce(&Page) -> Option<Vec<Splice>>) -> bool {
        if self.trials.is_over() {
            return false;
        }
        let Some(splices) = edit(&self.page).filter(|splices| !splices.is_empty()) else {
            return false;
        };
        self.trials.charge(self.page.text.len() as u64 / 8);
        let text = self.page.spliced(splices);
        let is_simpler = (text.len(), &text) < (self.page.text.len(), &self.page.text);
        let fails = is_simpler && self.trials.fails(&text, || (self.probe)(&text));
        if fails {
            self.page = Page::new(text);
        }
        fails
    }

    /// Lowers the count at `token` by the cuts that `splices` makes, and says whether any worked.
    /// The cuts rest on a guess, which is dropped when the first few all miss.
    fn cut_count(&mut self, token: usize, splices: impl Fn(&Page, Range<usize>) -> Option<Vec<Splice>>) -> bool {
        const TRIES: usize = 24;
        let (mut tries, mut confirmed) = (0, false);
        drop_chunks(count_at(&self.page, token).unwrap_or(0), 1, |indices| {
            let is_cut = (confirmed || tries < TRIES) && self.try_splices(|page| splices(page, indices));
            (tries, confirmed) = (tries + 1, confirmed || is_cut);
            is_cut
        });
        confirmed
    }

    /// Runs `pass` at 0, 1, 2, ... until it has nothing there, or has long been of no help.
    fn sweep(&mut self, patience: usize, mut pass: impl FnMut(&mut Self, usize) -> Option<()>) {
        let mut misses = 0;
        for at in 0.. {
            let (probes, successes) = (self.trials.probes, self.trials.successes);
            if misses == patience || self.trials.is_over() || pass(self, at).is_none() {
                return;
            }
            misses =
                if self.trials.successes > successes { 0 } else { misses + usize::from(self.trials.probes > probes) };
        }
    }
}

/// The number at `token`, if it could count something in the text and has room to fall.
fn count_at(page: &Page, token: usize) -> Option<usize> {
    usize::try_from(page.number(token)?).ok().filter(|count| (2..=page.text.len()).contains(count))
}

fn drop_lines(search: &mut Search) {
    drop_chunks(search.page.lines.len(), 1, |lines| search.try_splices(|page| Some(vec![page.without_lines(lines)?])));
}

fn drop_tokens(search: &mut Search) {
    search.sweep(4, |search, line| {
        let length = search.page.lines.get(line)?.tokens.len();
        drop_chunks(length, 1, |tokens| search.try_splices(|page| Some(vec![page.without_tokens(line, tokens)?])));
        Some(())
    });
}

fn drop_letters(search: &mut Search) {
    search.sweep(4, |search, token| {
        let word = search.page.token(token)?;
        if word.is_ascii() && search.page.number(token).is_none() {
            drop_chunks(word.len(), 1, |letters| {
                search.try_splices(|page| Some(vec![page.without_letters(token, letters)?]))
            });
        }
        Some(())
    });
}

fn lower_numbers(search: &mut Search) {
    const MOST_VALUES: usize = 30;
    search.sweep(4, |search, line| {
        let tokens = search.page.lines.get(line)?.tokens.clone();
        for plain in [0, 1].into_iter().filter(|_| tokens.len() > 2) {
            search.try_splices(|page| Some(page.with_numbers(tokens.clone(), |number| number.min(plain).max(-plain))));
        }
        Some(())
    });
    let numbers: BTreeSet<_> = (0..search.page.tokens.len()).filter_map(|token| search.page.number(token)).collect();
    for mut equal in numbers.into_iter().rev().take(MOST_VALUES) {
        let sign = equal.signum();
        lower(equal.unsigned_abs(), 2, |less| {
            let less = sign * less as i64;
            let lowered = search.try_splices(|page| {
                Some(page.with_numbers(0..page.tokens.len(), |number| if number == equal { less } else { number }))
            });
            equal = if lowered { less } else { equal };
            lowered
        });
    }
    search.sweep(30, |search, token| {
        search.page.token(token)?;
        let number = search.page.number(token).unwrap_or(0);
        lower(number.unsigned_abs(), 3, |less| {
            search.try_splices(|page| Some(page.with_number(token, number.signum() * less as i64)))
        });
        Some(())
    });
}
