//! A text with the places of its lines and tokens, and edits to it.

use std::ops::Range;

/// Bytes to replace, and what with.
pub(super) type Splice = (Range<usize>, String);

pub(super) struct Tokenized {
    pub(super) text: String,
    pub(super) lines: Vec<Line>,
    pub(super) tokens: Vec<Range<usize>>,
}

pub(super) struct Line {
    bytes: Range<usize>,
    /// Places in [`Tokenized::tokens`].
    pub(super) tokens: Range<usize>,
}

impl Tokenized {
    pub(super) fn new(text: String) -> Tokenized {
        let (mut lines, mut tokens) = (Vec::new(), Vec::new());
        let mut next = 0;
        for line in text.split_inclusive('\n') {
            let (bytes, first) = (next..next + line.len(), tokens.len());
            for piece in line.split_inclusive(|letter: char| letter.is_ascii_whitespace()) {
                let length = piece.trim_ascii_end().len();
                tokens.extend((length > 0).then_some(next..next + length));
                next += piece.len();
            }
            lines.push(Line { bytes, tokens: first..tokens.len() });
        }
        Tokenized { text, lines, tokens }
    }

    pub(super) fn token(&self, token: usize) -> Option<&str> {
        self.text.get(self.tokens.get(token)?.clone())
    }

    /// The token as a number. With a leading zero it is more likely a string of digits.
    pub(super) fn number(&self, token: usize) -> Option<i64> {
        self.token(token).filter(|text| text.len() == 1 || !text.starts_with('0'))?.parse().ok()
    }

    pub(super) fn without_lines(&self, lines: Range<usize>) -> Option<Splice> {
        let lines = self.lines.get(lines)?;
        Some((lines.first()?.bytes.start..lines.last()?.bytes.end, String::new()))
    }

    /// Deletes some of a line's tokens, with the spaces on one side of them.
    pub(super) fn without_tokens(&self, line: usize, deleted: Range<usize>) -> Option<Splice> {
        let tokens = &self.tokens[self.lines.get(line)?.tokens.clone()];
        let (first, last) = (tokens.get(deleted.start)?, tokens.get(deleted.end.checked_sub(1)?)?);
        let bytes = match (tokens[..deleted.start].last(), tokens.get(deleted.end)) {
            (Some(before), _) => before.end..last.end,
            (None, Some(after)) => first.start..after.start,
            (None, None) => first.start..last.end,
        };
        Some((bytes, String::new()))
    }

    pub(super) fn without_letters(&self, token: usize, letters: Range<usize>) -> Option<Splice> {
        self.token(token)?.get(letters.clone())?;
        let start = self.tokens[token].start;
        Some((start + letters.start..start + letters.end, String::new()))
    }

    pub(super) fn with_number(&self, token: usize, number: i64) -> Vec<Splice> {
        self.with_numbers(token..token + 1, |_| number)
    }

    pub(super) fn with_numbers(&self, tokens: Range<usize>, map: impl Fn(i64) -> i64) -> Vec<Splice> {
        let changed = |token| {
            let number = self.number(token)?;
            (map(number) != number).then(|| (self.tokens[token].clone(), map(number).to_string()))
        };
        tokens.filter_map(changed).collect()
    }

    /// The text after `splices`. One that lies inside another is dropped.
    pub(super) fn spliced(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(bytes, _)| (bytes.start, std::cmp::Reverse(bytes.end)));
        let mut text = String::with_capacity(self.text.len());
        let mut next = 0;
        for (bytes, replacement) in splices {
            if bytes.start >= next {
                text.push_str(&self.text[next..bytes.start]);
                text.push_str(&replacement);
                next = bytes.end;
            }
        }
        text + &self.text[next..]
    }
}
