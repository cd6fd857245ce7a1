//! A picture of the input, which has a row of names for each line and dots for what it leaves out.

use super::mentions::{Mention, Strength};
use crate::guess::statement::{Formula, Piece, Sentence, Symbol};
use crate::guess::term::Term;

struct Cell<'a> {
    first: &'a Symbol,
    last: Option<&'a Symbol>,
    sentence: usize,
    starts_line: bool,
    /// How many dots come before it.
    dots: usize,
}

impl Cell<'_> {
    /// In rows such as `x_{1,1} x_{1,2}` each column is a field of its own.
    fn column(&self) -> Option<&Formula> {
        match self.first.indices.as_slice() {
            [_, column @ Term::Int(_)] if self.last.is_none() => Some(column),
            _ => None,
        }
    }
}

/// The mentions in the rows, each given with the number of its sentence, and the counts that the dots stand for.
pub(super) fn read(rows: &[(usize, &Sentence)]) -> (Vec<Mention>, Vec<Formula>) {
    let mut cells = Vec::new();
    let mut dots = 0;
    for &(sentence, row) in rows {
        let is_tagged = matches!(row.pieces.first(), Some(Piece::Term(Term::Int(_)) | Piece::Literal(_)));
        for (at, piece) in row.pieces.iter().enumerate().filter(|_| !is_tagged) {
            match piece {
                // `s_1 s_2 s_3 s_4 s_5` is a run, although nothing is left out.
                Piece::Name { first, last: None }
                    if at >= 4 && row.pieces[at - 4..at].iter().all(|other| is_cell_of(other, first)) =>
                {
                    dots += 1;
                    cells.push(Cell { first, last: None, sentence, starts_line: false, dots });
                }
                Piece::Name { first, last } => {
                    cells.push(Cell { first, last: last.as_ref(), sentence, starts_line: at == 0, dots })
                }
                Piece::Sign('…' | ':' | '.') => dots += 1,
                _ => {}
            }
        }
    }
    let (mut mentions, mut counts) = (Vec::new(), Vec::new());
    let mut rows_end = None;
    let mut is_taken = vec![false; cells.len()];
    for (at, cell) in cells.iter().enumerate() {
        if is_taken[at] {
            continue;
        }
        let is_same = |other: &Cell| other.first.name == cell.first.name && !other.first.indices.is_empty();
        let is_numbered = cell.first.indices.first().is_some_and(Term::is_constant);
        let has_run = cells.iter().any(|other| is_same(other) && other.last.is_some());
        let is_kin = |other: &Cell| is_same(other) && (has_run || other.column() == cell.column());
        let end = (at..cells.len()).rfind(|&end| is_kin(&cells[end]) && cells[end].dots > cell.dots && is_numbered);
        (at..=end.unwrap_or(at)).filter(|&member| is_kin(&cells[member])).for_each(|member| is_taken[member] = true);
        let last = end.map_or(cell.last, |end| cells[end].last.or(Some(cells[end].first)));
        let mention = Mention {
            starts_line: cell.starts_line,
            follows_rows: at > 0 && rows_end == Some(at - 1),
            ..Mention::new(cell.first, last, cell.sentence, Strength::Drawn)
        };
        rows_end = end.filter(|&end| cells[end].sentence > cell.sentence).max(rows_end);
        if stands_for_lines(&cell.first.name) {
            counts.extend(mention.extents);
        } else {
            mentions.push(mention);
        }
    }
    (mentions, counts)
}

fn is_cell_of(piece: &Piece, symbol: &Symbol) -> bool {
    matches!(piece, Piece::Name { first, last: None } if first.name == symbol.name && first.indices.len() == 1)
}

/// Whether a name such as `query_i` stands for lines that are drawn afterwards.
fn stands_for_lines(name: &str) -> bool {
    ["query", "case", "test", "testcase", "op", "operation", "event", "queries"].contains(&name.to_lowercase().as_str())
}
