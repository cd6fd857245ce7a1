//! Reads samples by a layout, or by the start of one.

use std::rc::Rc;

use super::{Count, Expr, FieldId, Node, Ref};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Word {
    pub(in crate::guess) text: String,
    /// Its value, if it is written as an integer is.
    pub(in crate::guess) integer: Option<i128>,
}

impl Word {
    fn new(text: &str) -> Word {
        Word { text: text.to_owned(), integer: text.parse::<i128>().ok().filter(|value| value.to_string() == text) }
    }

    pub(in crate::guess) fn length(&self) -> usize {
        self.text.chars().count()
    }

    /// Its value, if it is written as an integer or a decimal is.
    pub(in crate::guess) fn number(&self) -> Option<f64> {
        let is_plain = self.text.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
        self.text.parse().ok().filter(|_| is_plain && !self.text.starts_with('.') && !self.text.ends_with('.'))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) words: Rc<[Word]>,
    pub(super) follows_blank: bool,
}

impl Line {
    pub(super) fn text(&self) -> String {
        self.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// A sample's lines, without the blank ones.
pub(in crate::guess) struct Sample {
    pub(super) lines: Vec<Line>,
}

impl Sample {
    pub(in crate::guess) fn new(text: &str) -> Sample {
        let mut lines = Vec::new();
        let mut follows_blank = false;
        for line in text.lines() {
            let words: Rc<[Word]> = line.split_whitespace().map(Word::new).collect();
            let is_blank = words.is_empty();
            lines.extend((!is_blank).then_some(Line { words, follows_blank }));
            follows_blank = is_blank;
        }
        Sample { lines }
    }
}

/// What is known at some point of a sample: the line that each line of the layout last read.
#[derive(Clone, Debug, Default)]
pub(in crate::guess) struct Scope {
    pub(super) latest: Vec<Line>,
    /// The number of the row of the innermost repeat.
    pub(in crate::guess) row: i128,
}

impl Scope {
    pub(in crate::guess) fn word(&self, id: FieldId) -> Option<&Word> {
        self.latest.get(id.line)?.words.get(id.place)
    }

    pub(in crate::guess) fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|leaf| match leaf {
            Ref::Value(id) => self.word(*id)?.integer,
            Ref::Length(id) => Some(self.word(*id)?.length() as i128),
            Ref::Index => Some(self.row),
            Ref::Element(..) => None,
        })
    }

    pub(super) fn count(&self, expr: &Expr) -> Option<usize> {
        self.value(expr)?.try_into().ok()
    }

    pub(super) fn set(&mut self, number: usize, line: Line) {
        self.latest.resize(self.latest.len().max(number + 1), Line::default());
        self.latest[number] = line;
    }
}

/// Is told of each line that is read: which line of the layout it is, and the scope just after it.
pub(super) type Observer<'o> = &'o mut dyn FnMut(usize, &Scope);

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) rest: &'a [Line],
    pub(super) scope: Scope,
    /// One more than the sample has, which no count exceeds.
    pub(super) words: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(sample: &'a Sample) -> Self {
        let words = sample.lines.iter().map(|line| line.words.len()).sum::<usize>() + 1;
        Cursor { rest: &sample.lines, scope: Scope::default(), words }
    }

    pub(super) fn read(&mut self, node: &Node, observe: Observer) -> Option<()> {
        match node {
            Node::Line { line, values: 0, list: Some(Count::Given(count)) } if self.scope.count(count) == Some(0) => {
                self.scope.set(*line, Line::default());
                observe(*line, &self.scope);
            }
            Node::Line { line, values, list } => {
                let width = self.take(*line)?;
                let listed = match list {
                    None => 0,
                    Some(Count::Given(count)) => self.scope.count(count)?,
                    Some(_) => width.checked_sub(*values)?,
                };
                (width.checked_sub(listed) == Some(*values)).then(|| observe(*line, &self.scope))?;
            }
            Node::Tagged { line } => {
                self.take(*line).filter(|_| is_tag(&self.scope.latest[*line].words[0]))?;
                observe(*line, &self.scope);
            }
            Node::Repeat { count, body } => self.rows(count, body, 1, observe)?,
        }
        Some(())
    }

    /// Moves past a line, and gives the number of its words.
    fn take(&mut self, number: usize) -> Option<usize> {
        let (line, rest) = self.rest.split_first()?;
        self.rest = rest;
        self.scope.set(number, line.clone());
        Some(line.words.len())
    }

    /// Reads the rows of a repeat, from that with the number `first`.
    pub(super) fn rows(&mut self, count: &Count, body: &[Node], first: usize, observe: Observer) -> Option<()> {
        let outer = self.scope.row;
        let most = first + self.rest.len();
        let given = match count {
            Count::Given(count) => Some(self.scope.count(count).filter(|&rows| rows <= most)?),
            _ => None,
        };
        for row in first..=given.unwrap_or(most) {
            match count {
                Count::Rest if self.rest.is_empty() => break,
                Count::Until(end) if self.rest.first()?.text() == *end => {
                    self.rest = &self.rest[1..];
                    break;
                }
                _ => {}
            }
            self.scope.row = row as i128;
            body.iter().try_for_each(|node| self.read(node, observe))?;
        }
        self.scope.row = outer;
        Some(())
    }
}

pub(super) fn is_tag(word: &Word) -> bool {
    word.integer.map_or(word.number().is_none() && word.length() <= 16, |value| (0..10).contains(&value))
}
