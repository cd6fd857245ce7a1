//! Guesses which numbers are counts, and lowers each together with what it counts.

use std::ops::Range;

use super::page::{Page, Splice};
use super::{HEADER, Search, count_at};
use crate::shrink::removal::Removal;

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

pub(super) fn cut_counted(search: &mut Search) {
    // Guessing looks through the whole text, so only the lines near its top get a turn.
    const MOST_LINES: usize = 200;
    search.sweep(6, |search, line| {
        for token in search.page.lines.get(line).filter(|_| line < MOST_LINES)?.tokens.clone().take(HEADER) {
            let mut guesses = guesses(&search.page, line, token).into_iter();
            guesses.any(|guess| search.cut_count(token, |page, indices| guess.splices(page, indices)));
        }
        Some(())
    });
}

/// For tests of different heights: keeps only one, or deletes one, and lowers the first number.
pub(super) fn cut_tests(search: &mut Search) {
    const NEAREST: usize = 8;
    search.sweep(10, |search, from| {
        let page = &search.page;
        count_at(page, 0).filter(|_| page.lines[0].tokens.len() == 1)?;
        let (width, total) = (page.lines.get(1)?.tokens.len(), page.lines.len());
        if page.lines.get(from)?.tokens.len() != width || from == 0 {
            return Some(());
        }
        let ends: Vec<_> = (from + 1..total)
            .filter(|&line| page.lines[line].tokens.len() == width)
            .take(NEAREST)
            .chain([total])
            .collect();
        let keep_only = |search: &mut Search, end| {
            search.try_splices(|page| {
                let others = [1..from, end..total].into_iter().filter_map(|lines| page.without_lines(lines));
                Some(others.chain(page.with_number(0, 1)).collect())
            })
        };
        let delete = |search: &mut Search, end| {
            search.try_splices(|page| {
                Some([vec![page.without_lines(from..end)?], page.with_numbers(0..1, |tests| tests - 1)].concat())
            })
        };
        _ = ends.iter().any(|&end| keep_only(search, end)) || ends.iter().any(|&end| delete(search, end));
        Some(())
    });
}

/// The likeliest guesses come first.
fn guesses(page: &Page, line: usize, token: usize) -> Vec<Guess> {
    let Some(count) = count_at(page, token) else {
        return Vec::new();
    };
    let total = page.lines.len();
    let width = |line: usize| page.lines[line].tokens.len();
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
    let acrosses = match Guess::spanned(page, line, token, count).take(2).count() {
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
    fn spanned(page: &Page, header: usize, token: usize, count: usize) -> impl Iterator<Item = Spanned> {
        page.lines.iter().enumerate().skip(header).filter_map(move |(line, found)| {
            let first = found.tokens.start.max(token + 1);
            if found.tokens.end.saturating_sub(first) == count {
                Some(Spanned::Tokens { line, skipped: first - found.tokens.start })
            } else {
                let last =
                    found.tokens.clone().next_back().filter(|&last| last >= first && found.tokens.end - first == 1)?;
                (page.tokens[last].len() == count).then_some(Spanned::Letters { token: last })
            }
        })
    }

    fn splices(&self, page: &Page, indices: Range<usize>) -> Option<Vec<Splice>> {
        let count = count_at(page, self.token)?;
        let lost = indices.len();
        let mut splices = page.with_number(self.token, count.checked_sub(lost)? as i64);
        let wanted = match self.across {
            Across::None => 0,
            Across::First => 1,
            Across::All => usize::MAX,
        };
        for spanned in Guess::spanned(page, self.line, self.token, count).take(wanted) {
            splices.extend(match spanned {
                Spanned::Tokens { line, skipped } => {
                    page.without_tokens(line, skipped + indices.start..skipped + indices.end)
                }
                Spanned::Letters { token } => page.without_letters(token, indices.clone()),
            });
        }
        if let Some(Down { first, height, fewer }) = self.down {
            let from = first + indices.start.saturating_sub(fewer) * height;
            splices.push(page.without_lines(from..from + lost * height)?);
        }
        if self.renumber {
            let removal = Removal::new(indices);
            let moved = |place| {
                if place <= count as i64 { removal.moved(place, 1) } else { place }
            };
            splices.extend(page.with_numbers(page.lines[self.line].tokens.end..page.tokens.len(), moved));
        }
        Some(splices)
    }
}
