//! Guesses which lines are the edges of a graph, and deletes vertices from it.

use std::ops::Range;

use super::tokenized::{Splice, Tokenized};
use super::{HEADER, Shrinker, count_at};
use crate::model::Flags;
use crate::mutate::Removal;

/// A guess at a graph: the tokens that count its vertices and its edges, and its first line.
#[derive(Clone, Copy)]
struct Guess {
    vertices: usize,
    /// None for a tree.
    edges: Option<usize>,
    first_line: usize,
}

pub(super) fn cut_vertices(shrinker: &mut Shrinker) {
    shrinker.sweep(2, |shrinker, line| {
        let header: Vec<_> =
            shrinker.tokenized.lines.get(line).filter(|_| line < 3)?.tokens.clone().take(HEADER).collect();
        let vertices = header.first().copied().unwrap_or(0);
        for edges in header.iter().skip(1).copied().map(Some).chain([None]) {
            for first_line in line + 1..=line + 2 {
                let guess = Guess { vertices, edges, first_line };
                if guess.edges(&shrinker.tokenized).is_some() {
                    shrinker.cut_count(vertices, |tokenized, indices| guess.splices(tokenized, indices));
                }
            }
        }
        Some(())
    });
}

impl Guess {
    /// The number of the first vertex and the edges counted from 0, if the lines can be edges.
    fn edges(&self, tokenized: &Tokenized) -> Option<(i64, Vec<[usize; 2]>)> {
        let vertices = count_at(tokenized, self.vertices)?;
        let count = self.edges.map_or(Some(vertices - 1), |token| count_at(tokenized, token))?;
        let lines = tokenized.lines.get(self.first_line..self.first_line + count)?;
        let ends = |tokens: &Range<usize>| {
            ((2..=3).contains(&tokens.len()) && tokens.len() == lines[0].tokens.len()).then_some(())?;
            Some([tokenized.number(tokens.start)?, tokenized.number(tokens.start + 1)?])
        };
        let labels: Vec<_> = lines.iter().map(|line| ends(&line.tokens)).collect::<Option<_>>()?;
        let first = i64::from(!labels.as_flattened().contains(&0));
        let place = |label: i64| usize::try_from(label.checked_sub(first)?).ok().filter(|&place| place < vertices);
        Some((first, labels.iter().map(|&[u, v]| Some([place(u)?, place(v)?])).collect::<Option<_>>()?))
    }

    fn splices(&self, tokenized: &Tokenized, indices: Range<usize>) -> Option<Vec<Splice>> {
        let (first, edges) = self.edges(tokenized)?;
        let vertices = tokenized.number(self.vertices)?;
        let mut splices = tokenized.with_number(self.vertices, vertices - indices.len() as i64);
        let mut removal = Removal::new(indices.clone());
        let kept = removal.surviving_edges(&edges, Flags { simple: true, ..Flags::default() }, true);
        if let Some(token) = self.edges {
            splices.extend(tokenized.with_number(token, kept.iter().filter(|&&is_kept| is_kept).count() as i64));
        }
        let moved = |label| removal.moved(label, first);
        for (line, is_kept) in (self.first_line..).zip(kept) {
            let start = tokenized.lines[line].tokens.start;
            splices.extend(if is_kept {
                tokenized.with_numbers(start..start + 2, moved)
            } else {
                vec![tokenized.without_lines(line..line + 1)?]
            });
        }
        // A line between the counts and the edges may hold a value for each vertex.
        if tokenized.lines[self.first_line - 1].tokens.len() as i64 == vertices
            && tokenized.lines[self.first_line - 1].tokens.start > self.vertices
        {
            splices.extend(tokenized.without_tokens(self.first_line - 1, indices.clone()));
        }
        let after =
            tokenized.lines.get(self.first_line + edges.len()).map_or(tokenized.tokens.len(), |line| line.tokens.start);
        // Later numbers may be the ends of ranges, so they keep their order and follow no merge.
        let shift = Removal::new(indices);
        let shifted = |number| {
            if number <= vertices { shift.moved(number, first) } else { number }
        };
        splices.extend(tokenized.with_numbers(after..tokenized.tokens.len(), shifted));
        Some(splices)
    }
}
