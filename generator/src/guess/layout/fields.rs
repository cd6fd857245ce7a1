//! A finished layout, with its fields and all the values that the samples have for them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::oddness::oddness;
use super::read::{Cursor, Sample, Scope, Word};
use super::{Count, Counted, Expr, FieldId, Node, Ref};
use crate::guess::term::Term;

/// A repeat, by its first line and the number of repeats around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::guess) struct BlockId {
    pub(in crate::guess) line: usize,
    pub(in crate::guess) depth: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::guess) struct Block {
    pub(in crate::guess) id: BlockId,
    pub(in crate::guess) count: Count,
    pub(in crate::guess) is_one_line: bool,
}

/// One place in a sample at which a line was read.
#[derive(Clone, Debug)]
struct Visit {
    sample: usize,
    scope: Rc<Scope>,
}

#[derive(Clone, Debug)]
pub(in crate::guess) struct Field {
    pub(in crate::guess) id: FieldId,
    /// The repeats around it, the outermost first.
    pub(in crate::guess) blocks: Vec<Block>,
    pub(in crate::guess) list: Option<Count>,
    /// The first word of its line, if that tells the form.
    pub(in crate::guess) tag: Option<String>,
    visits: Vec<Visit>,
}

impl Field {
    /// Its words at each place where it was read, with what was known there.
    pub(in crate::guess) fn seen(&self) -> impl Iterator<Item = (&[Word], &Scope)> {
        self.visits.iter().map(|visit| {
            let words = &visit.scope.latest[self.id.line].words[self.id.place..];
            (if self.list.is_some() { words } else { &words[..1] }, &*visit.scope)
        })
    }

    pub(in crate::guess) fn words(&self) -> impl Iterator<Item = &Word> {
        self.seen().flat_map(|(words, _)| words)
    }

    /// Its words by list, or by run of the innermost repeat.
    pub(in crate::guess) fn groups(&self) -> Vec<(Vec<&Word>, &Scope)> {
        let mut groups: Vec<(Vec<&Word>, &Scope)> = Vec::new();
        let mut before = None;
        for ((words, scope), visit) in self.seen().zip(&self.visits) {
            let goes_on = before.is_some_and(|(sample, row)| sample == visit.sample && row < scope.row);
            match groups.last_mut() {
                Some((group, _)) if goes_on && self.list.is_none() => group.extend(words),
                _ => groups.push((words.iter().collect(), scope)),
            }
            before = Some((visit.sample, scope.row));
        }
        groups
    }

    pub(in crate::guess) fn letters(&self) -> BTreeSet<char> {
        self.words().flat_map(|word| word.text.chars()).collect()
    }

    pub(in crate::guess) fn is_integer(&self) -> bool {
        self.words().all(|word| word.integer.is_some())
    }

    pub(in crate::guess) fn is_number(&self) -> bool {
        self.words().all(|word| word.number().is_some())
    }

    /// Whether it has a value for each place of a list or each row of a repeat of one line.
    pub(in crate::guess) fn is_many(&self) -> bool {
        self.list.is_some() || self.rows().is_some()
    }

    /// The repeat that has only its line.
    pub(in crate::guess) fn rows(&self) -> Option<&Block> {
        self.blocks.last().filter(|block| block.is_one_line)
    }

    /// How many values its list has, or else its column.
    pub(in crate::guess) fn extent(&self) -> Option<&Count> {
        self.list.as_ref().or_else(|| Some(&self.blocks.last()?.count))
    }

    /// Whether `other` is known, as a single value, where this is read.
    pub(in crate::guess) fn sees(&self, other: &Field) -> bool {
        let is_same_form = other.id.form == 0 || (other.id.line, other.id.form) == (self.id.line, self.id.form);
        other.id < self.id && other.list.is_none() && self.blocks.starts_with(&other.blocks) && is_same_form
    }

    /// Whether each of its words has this length.
    pub(in crate::guess) fn has_length(&self, length: &Expr) -> bool {
        self.seen().all(|(words, scope)| words.iter().all(|word| scope.count(length) == Some(word.length())))
    }

    pub(in crate::guess) fn always_follows_blank(&self) -> bool {
        self.id.place == 0 && self.seen().all(|(_, scope)| scope.latest[self.id.line].follows_blank)
    }
}

#[derive(Clone, Debug)]
pub(in crate::guess) struct Layout {
    pub(in crate::guess) nodes: Vec<Node>,
    /// In order. The tag of a tagged line is none of them.
    pub(in crate::guess) fields: Vec<Field>,
    /// The line and the tag of each form of a tagged line, in order.
    pub(in crate::guess) forms: Vec<(usize, String)>,
    /// The fields that count something.
    counters: Vec<FieldId>,
    /// The lower, the more likely it is what was meant.
    pub(in crate::guess) cost: f32,
}

impl Layout {
    const MOST_FORMS: usize = 10;

    /// Nothing, if it does not read the samples, or if the lines that share a tag differ in form.
    pub(super) fn new(nodes: Vec<Node>, cost: f32, samples: &[Sample]) -> Option<Layout> {
        let mut visits: Vec<Vec<Visit>> = Vec::new();
        for (number, sample) in samples.iter().enumerate() {
            let mut cursor = Cursor::new(sample);
            let mut observe = |line: usize, scope: &Scope| {
                visits.resize(visits.len().max(line + 1), Vec::new());
                visits[line].push(Visit { sample: number, scope: Rc::new(scope.clone()) });
            };
            nodes.iter().try_for_each(|node| cursor.read(node, &mut observe)).filter(|()| cursor.rest.is_empty())?;
        }
        let mut layout =
            Layout { nodes: Vec::new(), fields: Vec::new(), forms: Vec::new(), counters: Vec::new(), cost };
        layout.add_fields(&nodes, &[], &visits)?;
        layout.cost += layout.fields.iter().map(oddness).sum::<f32>();
        let counts = layout.counts().into_iter().filter_map(|(count, _)| count.given());
        let counters = counts.flat_map(Term::leaves).filter_map(Ref::field).collect();
        Some(Layout { nodes, counters, ..layout })
    }

    /// Whether it is one line, and then rows that this counts.
    pub(in crate::guess) fn is_file_of_tests(&self) -> bool {
        matches!(self.nodes[..], [Node::Line { .. }, Node::Repeat { .. } | Node::Tagged { .. }])
    }

    /// Whether it works out a count from two fields only if a statement does too.
    pub(in crate::guess) fn has_counts_of(&self, stated: &[super::Template]) -> bool {
        let mut counts = self.counts().into_iter().filter_map(|(count, _)| count.given());
        stated.iter().any(|count| count.leaves().contains(&&1)) || counts.all(|count| count.leaves().len() < 2)
    }

    /// The layout with the values of these samples, if it reads each to its end and has the same fields then.
    pub(in crate::guess) fn reading(&self, samples: &[Sample]) -> Option<Layout> {
        Layout::new(self.nodes.clone(), self.cost, samples).filter(|layout| layout.forms == self.forms)
    }

    /// Whether it reads a sample to its end.
    pub(in crate::guess) fn reads(&self, sample: &Sample) -> bool {
        let mut cursor = Cursor::new(sample);
        self.nodes.iter().all(|node| cursor.read(node, &mut |_, _| {}).is_some()) && cursor.rest.is_empty()
    }

    fn add_fields(&mut self, nodes: &[Node], blocks: &[Block], visits: &[Vec<Visit>]) -> Option<()> {
        for node in nodes {
            match node {
                Node::Line { line, values, list } => {
                    for place in 0..values + usize::from(list.is_some()) {
                        let (id, list) =
                            (FieldId { line: *line, form: 0, place }, list.clone().filter(|_| place == *values));
                        let visits = visits.get(*line)?.clone();
                        self.fields.push(Field { id, blocks: blocks.to_vec(), list, tag: None, visits });
                    }
                }
                Node::Tagged { line } => self.add_forms(*line, blocks, visits.get(*line)?)?,
                Node::Repeat { count, body } => {
                    let id = BlockId { line: node.first_line(), depth: blocks.len() };
                    let block = Block { id, count: count.clone(), is_one_line: body.len() == 1 };
                    self.add_fields(body, &[blocks, &[block]].concat(), visits)?;
                }
            }
        }
        Some(())
    }

    fn add_forms(&mut self, line: usize, blocks: &[Block], visits: &[Visit]) -> Option<()> {
        let words = |visit: &Visit| Rc::clone(&visit.scope.latest[line].words);
        let mut forms: Vec<_> = visits.iter().map(|visit| (words(visit)[0].text.clone(), words(visit).len())).collect();
        forms.sort();
        forms.dedup();
        let is_consistent = forms.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let widest = forms.iter().map(|(_, width)| *width).max()?;
        if !is_consistent || !(2..=Self::MOST_FORMS).contains(&forms.len()) || !(2..=8).contains(&widest) {
            return None;
        }
        // Lines that are all alike are read more simply without tags.
        let is_uniform = forms.iter().all(|(_, width)| *width == widest);
        self.cost += if is_uniform { 0.6 * widest as f32 } else { 0.0 } + 0.2 * forms.len() as f32;
        // Kinds of query are numbered from 0 or 1 without gaps, or else all have names.
        let numbers: Vec<usize> = forms.iter().filter_map(|(tag, _)| tag.parse().ok()).collect();
        let gaps = numbers.last().map_or(0, |last| last.saturating_sub(numbers.len()));
        if !numbers.is_empty() && numbers.len() < forms.len() || gaps > 1 || is_uniform && numbers.len() > 4 {
            return None;
        }
        self.cost += 2.0 * gaps as f32;
        for ((tag, width), form) in forms.into_iter().zip(1..) {
            let visits: Vec<_> = visits.iter().filter(|visit| words(visit)[0].text == tag).cloned().collect();
            self.fields.extend((1..width).map(|place| Field {
                id: FieldId { line, form, place },
                blocks: blocks.to_vec(),
                list: None,
                tag: Some(tag.clone()),
                visits: visits.clone(),
            }));
            self.forms.push((line, tag));
        }
        Some(())
    }

    pub(in crate::guess) fn field(&self, id: FieldId) -> &Field {
        &self.fields[self.fields.binary_search_by_key(&id, |field| field.id).expect("the field is of this layout")]
    }

    /// The fields on a line, or in a form of it.
    pub(in crate::guess) fn beside(&self, id: FieldId) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| (field.id.line, field.id.form) == (id.line, id.form))
    }

    /// The counts of all lists and repeats, in order.
    pub(in crate::guess) fn counts(&self) -> Vec<(&Count, Counted)> {
        let mut counts = Vec::new();
        let mut passed = Vec::new();
        for field in &self.fields {
            for block in &field.blocks {
                if !passed.contains(&block.id) {
                    passed.push(block.id);
                    counts.push((&block.count, Counted::Lines));
                }
            }
            counts.extend(field.list.iter().map(|count| (count, Counted::Values)));
        }
        counts
    }

    /// Whether it only says that there are lines with words on them.
    pub(in crate::guess) fn is_shapeless(&self) -> bool {
        let is_free = |field: &Field| {
            field.list == Some(Count::Rest) && field.blocks.iter().any(|block| block.count == Count::Rest)
        };
        self.fields
            .iter()
            .any(|field| is_free(field) && field.words().any(|word| word.number().is_some()) && self.fields.len() > 1)
            || self.fields.iter().any(|field| is_free(field) && field.is_number())
    }

    /// How many words each line has that has no list.
    pub(in crate::guess) fn widths(&self) -> impl Iterator<Item = usize> {
        let lines = self.fields.chunk_by(|a, b| (a.id.line, a.id.form) == (b.id.line, b.id.form));
        lines.filter_map(|line| line.last().filter(|last| last.list.is_none()).map(|last| last.id.place + 1))
    }

    pub(in crate::guess) fn is_count(&self, id: FieldId) -> bool {
        self.counters.contains(&id)
    }
}
