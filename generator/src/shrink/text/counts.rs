//! Guesses which numbers are counts, and lowers each together with what it counts.

use std::ops::Range;

use super::tokenized::{Splice, Tokenized};
use super::{HEADER, Shrinker, count_at};
use crate::mutate::Removal;

/// A guess at what one number counts.
#[derive(Clone, Copy)]
struct Guess {
    line: usize,
    token: usize,
    across: Across,
    down: Option<Down>,
    /// Whether later numbers up to the count name places, and move with them.
    renumber: bool,
}

/// Which lines have that many tokens, or a word of that length.
#[derive(Clone, Copy, PartialEq)]
enum Across {
    None,
    First,
    All,
}

/// Rows from line `first`, each `height` lines tall, `fewer` than the count.
#[derive(Clone, Copy, PartialEq)]
struct Down {
    first: usize,
    height: usize,
    fewer: usize,
}

pub(super) fn cut_counted(shrinker: &mut Shrinker) {
    // Guessing looks through the whole text, so only the lines near its top get a turn.
    const MOST_LINES: usize = 200;
    shrinker.sweep(6, |shrinker, line| {
        for token in shrinker.tokenized.lines.get(line).filter(|_| line < MOST_LINES)?.tokens.clone().take(HEADER) {
            let mut guesses = guesses(&shrinker.tokenized, line, token).into_iter();
            guesses.any(|guess| shrinker.cut_count(token, |tokenized, indices| guess.splices(tokenized, indices)));
        }
        Some(())
    });
}

/// For tests of different heights: keeps only one, or deletes one, and lowers the first number.
pub(super) fn cut_tests(shrinker: &mut Shrinker) {
    const NEAREST: usize = 8;
    shrinker.sweep(10, |shrinker, from| {
        let tokenized = &shrinker.tokenized;
        count_at(tokenized, 0).filter(|_| tokenized.lines[0].tokens.len() == 1)?;
        let (width, total) = (tokenized.lines.get(1)?.tokens.len(), tokenized.lines.len());
        if tokenized.lines.get(from)?.tokens.len() != width || from == 0 {
            return Some(());
        }
        let ends: Vec<_> = (from + 1..total)
            .filter(|&line| tokenized.lines[line].tokens.len() == width)
            .take(NEAREST)
            .chain([total])
            .collect();
        let keep_only = |shrinker: &mut Shrinker, end| {
            shrinker.try_splices(|tokenized| {
                let others = [1..from, end..total].into_iter().filter_map(|lines| tokenized.without_lines(lines));
                Some(others.chain(tokenized.with_number(0, 1)).collect())
            })
        };
        let delete = |shrinker: &mut Shrinker, end| {
            shrinker.try_splices(|tokenized| {
                Some(
                    [vec![tokenized.without_lines(from..end)?], tokenized.with_numbers(0..1, |tests| tests - 1)]
                        .concat(),
                )
            })
        };
        _ = ends.iter().any(|&end| keep_only(shrinker, end)) || ends.iter().any(|&end| delete(shrinker, end));
        Some(())
    });
}

/// The likeliest guesses come first.
fn guesses(tokenized: &Tokenized, line: usize, token: usize) -> Vec<Guess> {
    let Some(count) = count_at(tokenized, token) else {
        return Vec::new();
    };
    let total = tokenized.lines.len();
    let width = |line: usize| tokenized.lines[line].tokens.len();
    let rows = |first: usize, fewer| {
        let is_uniform =
            first + count - fewer <= total && (first..first + count - fewer).all(|row| width(row) == width(first));
        (first > line && (is_uniform || first + count - fewer == total)).then_some(Down { first, height: 1, fewer })
    };
    let mut downs = Vec::new();
    for fewer in [0, 1] {
        for down in
            (line + 1..=line + 3).chain((total + fewer).checked_sub(count)).filter_map(|first| rows(first, fewer))
        {
            if !downs.contains(&down)
                && (down.first == line + 1
                    || width(down.first - 1) != width(down.first)
                    || down.first + count - fewer == total)
            {
                downs.push(down);
            }
        }
    }
    let below = total - line - 1;
    if below > count && below.is_multiple_of(count) {
        downs.push(Down { first: line + 1, height: below / count, fewer: 0 });
    }
    let acrosses = match Guess::spanned(tokenized, line, token, count).take(2).count() {
        0 => &[Across::None][..],
        1 => &[Across::All, Across::None],
        _ => &[Across::All, Across::First, Across::None],
    };
    let downs: Vec<_> = downs.into_iter().map(Some).chain([None]).collect();
    let shapes = acrosses.iter().flat_map(|&across| downs.iter().map(move |&down| (across, down)));
    let shapes: Vec<_> = shapes.filter(|&shape| shape != (Across::None, None)).collect();
    let guess = |renumber| shapes.iter().map(move |&(across, down)| Guess { line, token, across, down, renumber });
    guess(false).chain(guess(true)).collect()
}

/// Things in a row that a count could count.
enum Spanned {
    Tokens { line: usize, skipped: usize },
    Letters { token: usize },
}

impl Guess {
    fn spanned(tokenized: &Tokenized, header: usize, token: usize, count: usize) -> impl Iterator<Item = Spanned> {
        tokenized.lines.iter().enumerate().skip(header).filter_map(move |(line, found)| {
            let first = found.tokens.start.max(token + 1);
            if found.tokens.end.saturating_sub(first) == count {
                Some(Spanned::Tokens { line, skipped: first - found.tokens.start })
            } else {
                let last =
                    found.tokens.clone().next_back().filter(|&last| last >= first && found.tokens.end - first == 1)?;
                (tokenized.tokens[last].len() == count).then_some(Spanned::Letters { token: last })
            }
        })
    }

    fn splices(&self, tokenized: &Tokenized, indices: Range<usize>) -> Option<Vec<Splice>> {
        let count = count_at(tokenized, self.token)?;
        let lost = indices.len();
        let mut splices = tokenized.with_number(self.token, count.checked_sub(lost)? as i64);
        let wanted = match self.across {
            Across::None => 0,
            Across::First => 1,
            Across::All => usize::MAX,
        };
        for spanned in Guess::spanned(tokenized, self.line, self.token, count).take(wanted) {
            splices.extend(match spanned {
                Spanned::Tokens { line, skipped } => {
                    tokenized.without_tokens(line, skipped + indices.start..skipped + indices.end)
                }
                Spanned::Letters { token } => tokenized.without_letters(token, indices.clone()),
            });
        }
        if let Some(Down { first, height, fewer }) = self.down {
            let from = first + indices.start.saturating_sub(fewer) * height;
            splices.push(tokenized.without_lines(from..from + lost * height)?);
        }
        if self.renumber {
            let removal = Removal::new(indices);
            let moved = |place| {
                if place <= count as i64 { removal.moved(place, 1) } else { place }
            };
            splices
                .extend(tokenized.with_numbers(tokenized.lines[self.line].tokens.end..tokenized.tokens.len(), moved));
        }
        Some(splices)
    }
}
