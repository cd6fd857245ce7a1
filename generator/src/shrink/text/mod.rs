//! Shrinks an input that has no description, by its lines, tokens and numbers alone.

mod counts;
mod graphs;
mod tokenized;

use std::collections::BTreeSet;
use std::ops::Range;

use self::tokenized::{Splice, Tokenized};
use super::Probe;
use super::probes::{ProbeLog, Rounds};
use super::steps::{drop_chunks, lower};

/// Counts stand among the first few tokens of a line.
const HEADER: usize = 4;

/// The simplest text found that still fails, given one that does.
///
/// Deletes lines and tokens, and lowers numbers, a count together with what it counts. Many
/// candidates are not valid inputs, so `probe` must check that first and answer
/// [`Probe::Passes`] for them.
pub fn shrink_text(text: &str, probe: &mut dyn FnMut(&str) -> Probe) -> String {
    let mut shrinker = Shrinker { tokenized: Tokenized::new(text.to_owned()), log: ProbeLog::new(text), probe };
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
    while settled != Some(shrinker.log.successes) && rounds.allow_another(shrinker.tokenized.tokens.len() as u64) {
        settled = Some(shrinker.log.successes);
        for pass in passes {
            shrinker.log.begin_pass();
            pass(&mut shrinker);
        }
    }
    shrinker.tokenized.text
}

struct Shrinker<'s> {
    tokenized: Tokenized,
    log: ProbeLog,
    probe: &'s mut dyn FnMut(&str) -> Probe,
}

impl Shrinker<'_> {
    /// Tries the text with the splices that `edit` finds, if that is shorter or sorts earlier.
    fn try_splices(&mut self, edit: impl FnOnce(&Tokenized) -> Option<Vec<Splice>>) -> bool {
        if self.log.is_over() {
            return false;
        }
        let Some(splices) = edit(&self.tokenized).filter(|splices| !splices.is_empty()) else {
            return false;
        };
        self.log.charge(self.tokenized.text.len() as u64 / 8);
        let text = self.tokenized.spliced(splices);
        let is_simpler = (text.len(), &text) < (self.tokenized.text.len(), &self.tokenized.text);
        let fails = is_simpler && self.log.fails(&text, || (self.probe)(&text));
        if fails {
            self.tokenized = Tokenized::new(text);
        }
        fails
    }

    /// Lowers the count at `token` by the cuts that `splices` makes, and says whether any worked.
    /// The cuts rest on a guess, which is dropped when the first few all miss.
    fn cut_count(&mut self, token: usize, splices: impl Fn(&Tokenized, Range<usize>) -> Option<Vec<Splice>>) -> bool {
        const TRIES: usize = 24;
        let (mut tries, mut confirmed) = (0, false);
        drop_chunks(count_at(&self.tokenized, token).unwrap_or(0), 1, |indices| {
            let is_cut = (confirmed || tries < TRIES) && self.try_splices(|tokenized| splices(tokenized, indices));
            (tries, confirmed) = (tries + 1, confirmed || is_cut);
            is_cut
        });
        confirmed
    }

    /// Runs `pass` at 0, 1, 2, ... until it has nothing there, or has long been of no help.
    fn sweep(&mut self, most_misses: usize, mut pass: impl FnMut(&mut Self, usize) -> Option<()>) {
        let mut misses = 0;
        for at in 0.. {
            let (probes, successes) = (self.log.probes, self.log.successes);
            if misses == most_misses || self.log.is_over() || pass(self, at).is_none() {
                return;
            }
            misses = if self.log.successes > successes { 0 } else { misses + usize::from(self.log.probes > probes) };
        }
    }
}

/// The number at `token`, if it could count something in the text and has room to fall.
fn count_at(tokenized: &Tokenized, token: usize) -> Option<usize> {
    usize::try_from(tokenized.number(token)?).ok().filter(|count| (2..=tokenized.text.len()).contains(count))
}

fn drop_lines(shrinker: &mut Shrinker) {
    drop_chunks(shrinker.tokenized.lines.len(), 1, |lines| {
        shrinker.try_splices(|tokenized| Some(vec![tokenized.without_lines(lines)?]))
    });
}

fn drop_tokens(shrinker: &mut Shrinker) {
    shrinker.sweep(4, |shrinker, line| {
        let length = shrinker.tokenized.lines.get(line)?.tokens.len();
        drop_chunks(length, 1, |tokens| {
            shrinker.try_splices(|tokenized| Some(vec![tokenized.without_tokens(line, tokens)?]))
        });
        Some(())
    });
}

fn drop_letters(shrinker: &mut Shrinker) {
    shrinker.sweep(4, |shrinker, token| {
        let word = shrinker.tokenized.token(token)?;
        if word.is_ascii() && shrinker.tokenized.number(token).is_none() {
            drop_chunks(word.len(), 1, |letters| {
                shrinker.try_splices(|tokenized| Some(vec![tokenized.without_letters(token, letters)?]))
            });
        }
        Some(())
    });
}

fn lower_numbers(shrinker: &mut Shrinker) {
    const MOST_VALUES: usize = 30;
    shrinker.sweep(4, |shrinker, line| {
        let tokens = shrinker.tokenized.lines.get(line)?.tokens.clone();
        for plain in [0, 1].into_iter().filter(|_| tokens.len() > 2) {
            shrinker.try_splices(|tokenized| {
                Some(tokenized.with_numbers(tokens.clone(), |number| number.min(plain).max(-plain)))
            });
        }
        Some(())
    });
    let numbers: BTreeSet<_> =
        (0..shrinker.tokenized.tokens.len()).filter_map(|token| shrinker.tokenized.number(token)).collect();
    for mut equal in numbers.into_iter().rev().take(MOST_VALUES) {
        let sign = equal.signum();
        lower(equal.unsigned_abs(), 2, |less| {
            let less = sign * less as i64;
            let lowered = shrinker.try_splices(|tokenized| {
                Some(
                    tokenized
                        .with_numbers(0..tokenized.tokens.len(), |number| if number == equal { less } else { number }),
                )
            });
            equal = if lowered { less } else { equal };
            lowered
        });
    }
    shrinker.sweep(30, |shrinker, token| {
        shrinker.tokenized.token(token)?;
        let number = shrinker.tokenized.number(token).unwrap_or(0);
        lower(number.unsigned_abs(), 3, |less| {
            shrinker.try_splices(|tokenized| Some(tokenized.with_number(token, number.signum() * less as i64)))
        });
        Some(())
    });
}
