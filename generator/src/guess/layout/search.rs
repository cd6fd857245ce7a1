//! A beam search for the simplest layouts that read every sample to its end.
//!
//! A layout grows by a line or a repeat at a time, the cheapest start first. Of the starts that have read as many
//! lines, only the cheapest few go on. The body of a repeat of several lines is built on its first row, and tried on
//! the others when the repeat is closed.

use std::collections::BTreeMap;

use super::counts::{Counter, Counts, Template};
use super::read::{Cursor, Sample};
use super::{Count, Expr, FieldId, Layout, Node, Ref, shapes};
use crate::guess::term::Term;

const BEAM: usize = 30;
/// Where a sample's numbers happen to be equal, many layouts differ only in their counts. They must leave room for others.
const ALIKE: usize = 8;
/// How many layouts are kept.
const KEPT: usize = 100;
/// A layout that costs so much more than the best is of no use.
const MARGIN: f32 = 7.0;
const DEEPEST: usize = 2;
/// How many lines are read in all before the search settles for what it has.
const EFFORT: usize = 260_000;

/// The layouts that fit, the simplest first. `stated` are the counts that a statement has.
pub(in crate::guess) fn layouts(samples: &[Sample], stated: &[Template]) -> Vec<Layout> {
    let search = |widening| search(samples, Counts::new(stated), widening, false);
    let found = search(1);
    // A first test that is tiny can be read in very many ways, of which one fits the others.
    if found.first().is_none_or(Layout::is_shapeless) { search(8) } else { found }
}

/// Those that are a count and then so many tests. With only the plainest counts, the beam has room for all that a tiny
/// first test allows.
pub(in crate::guess) fn layouts_of_tests(samples: &[Sample], stated: &[Template]) -> Vec<Layout> {
    search(samples, Counts::new(stated).plainest(), 16, true).into_iter().filter(Layout::is_file_of_tests).collect()
}

/// `widening` multiplies the beam.
fn search(samples: &[Sample], counts: Counts, widening: usize, has_tests: bool) -> Vec<Layout> {
    let start = Start { cursors: samples.iter().map(Cursor::new).collect(), ..Start::default() };
    let waiting = BTreeMap::from([((0, 0), start)]);
    let mut search = Search { samples, counts, waiting, found: Vec::new(), limit: 45.0, effort: 0 };
    let most_effort = widening.min(2) * EFFORT + 40 * samples.iter().map(|sample| sample.lines.len()).sum::<usize>();
    let (mut outlines, mut places) = (BTreeMap::new(), BTreeMap::new());
    while let Some((_, start)) = search.waiting.pop_first().filter(|(_, start)| start.cost < search.limit) {
        let outline = start.open.iter().map(|open| Node::outline(&open.before) + "(").collect::<String>()
            + &Node::outline(&start.nodes);
        let place = (start.read, start.open.len());
        let outside = start.open.first().map_or(&start.nodes, |tests| &tests.before);
        if (!has_tests || outside.len() <= 1)
            && is_among_first(widening * ALIKE, &mut outlines, (place, outline))
            && is_among_first(widening * BEAM, &mut places, place)
            && search.effort < most_effort
        {
            search.extend(&start);
        }
    }
    search.found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut outlines = BTreeMap::new();
    search.found.retain(|layout| is_among_first(ALIKE, &mut outlines, Node::outline(&layout.nodes)));
    search.found.truncate(KEPT);
    search.found
}

/// Counts one more with this key, and says whether there are still at most so many.
fn is_among_first<K: Ord>(most: usize, counted: &mut BTreeMap<K, usize>, key: K) -> bool {
    let count = counted.entry(key).or_default();
    *count += 1;
    *count <= most
}

/// The start of a layout, and how far it has read each sample.
#[derive(Clone, Default)]
struct Start<'a> {
    /// Those of the innermost open repeat, or else of the whole.
    nodes: Vec<Node>,
    open: Vec<Open>,
    cursors: Vec<Cursor<'a>>,
    counters: Vec<Counter>,
    lines: usize,
    read: usize,
    cost: f32,
}

#[derive(Clone)]
struct Open {
    count: Count,
    before: Vec<Node>,
    counters: usize,
}

impl Start<'_> {
    /// It is more likely that another field counts the next thing.
    fn use_up(&mut self, count: Option<&Count>) {
        let used = count.and_then(Count::given).map(Expr::leaves).unwrap_or_default();
        let is_used = |counter: &&mut Counter| used.contains(&&Ref::Value(counter.id));
        self.counters.iter_mut().filter(is_used).for_each(|counter| counter.cost = 0.35);
    }

    fn add(&mut self, node: Node) {
        match &node {
            Node::Line { line, values, list } => {
                for place in 0..(*values).min(8) {
                    let id = FieldId { line: *line, form: 0, place };
                    if self
                        .cursors
                        .iter()
                        .all(|cursor| cursor.scope.count(&id.value()).is_some_and(|count| count <= cursor.words))
                    {
                        self.counters.push(Counter { id, cost: 0.05 * place as f32 });
                    }
                }
                self.use_up(list.as_ref());
            }
            Node::Repeat { count, body } => {
                self.use_up(Some(count));
                if let [Node::Line { list, .. }] = body.as_slice() {
                    self.use_up(list.as_ref());
                }
            }
            Node::Tagged { .. } => {}
        }
        self.lines += 1;
        self.nodes.push(node);
    }
}

struct Search<'a> {
    samples: &'a [Sample],
    counts: Counts,
    /// By their cost in hundredths, and then by their age.
    waiting: BTreeMap<(usize, usize), Start<'a>>,
    found: Vec<Layout>,
    limit: f32,
    effort: usize,
}

impl<'a> Search<'a> {
    fn extend(&mut self, start: &Start<'a>) {
        let mut counters = start.counters.clone();
        if counters.len() > 8 {
            counters.drain(4..counters.len() - 4);
        }
        let known = likeliest(start, self.counts.over(&counters));
        self.effort += known.len() * start.cursors.len();
        let shapes = shapes::of_next_line(&start.cursors, start.lines, &self.counts, &known);
        for (shape, cost) in &shapes {
            self.try_node(start, shape.clone(), *cost);
        }
        for (count, cost) in row_counts(start, known) {
            let mut bodies = shapes.clone();
            bodies.extend(shapes::tagged(&start.cursors, start.lines));
            bodies.extend(count.given().into_iter().flat_map(Counts::of_triangle).map(|(width, cost)| {
                (Node::Line { line: start.lines, values: 0, list: Some(Count::Given(width)) }, 1.3 + cost)
            }));
            for (shape, more) in bodies {
                // Where two numbers fit, one is the height and the other the width.
                let is_square = matches!(&shape, Node::Line { list: Some(width), .. } if *width == count);
                let cost = 0.6 + cost + more + if is_square { 0.1 } else { 0.0 };
                self.try_node(start, Node::Repeat { count: count.clone(), body: vec![shape] }, cost);
            }
            if let Some(inside) = open(start, count, cost) {
                shapes.iter().for_each(|(shape, cost)| self.try_node(&inside, shape.clone(), *cost));
            }
        }
    }

    /// The cursors after `read` has moved each, and how many lines that took in all.
    fn advance(
        &mut self,
        start: &Start<'a>,
        read: impl Fn(&mut Cursor<'a>) -> Option<()>,
    ) -> Option<(Vec<Cursor<'a>>, usize)> {
        let mut lines = 0;
        let moved = start.cursors.iter().map(|before| {
            let mut cursor = before.clone();
            let outcome = read(&mut cursor);
            lines += before.rest.len() - cursor.rest.len();
            outcome.map(|()| cursor)
        });
        let cursors: Option<Vec<_>> = moved.collect();
        self.effort += lines + 2;
        Some((cursors?, lines))
    }

    fn try_node(&mut self, start: &Start<'a>, node: Node, cost: f32) {
        if start.cost + cost > self.limit {
            return;
        }
        let Some((cursors, lines @ 1..)) = self.advance(start, |cursor| cursor.read(&node, &mut |_, _| {})) else {
            return;
        };
        let mut next = Start { cursors, read: start.read + lines, cost: start.cost + cost, ..start.clone() };
        next.add(node);
        self.keep(next);
    }

    fn keep(&mut self, start: Start<'a>) {
        if let Some(closed) = self.close(&start) {
            self.keep(closed);
        }
        if start.cursors.iter().any(|cursor| !cursor.rest.is_empty()) {
            self.effort += 5;
            self.waiting.insert(((100.0 * start.cost) as usize, self.effort), start);
        } else if start.open.is_empty()
            && let Some(layout) = Layout::new(start.nodes, start.cost, self.samples)
        {
            self.effort += 10 * start.read;
            self.limit = self.limit.min(layout.cost + MARGIN);
            self.found.push(layout);
        }
    }

    fn close(&mut self, start: &Start<'a>) -> Option<Start<'a>> {
        let Open { count, before, counters } = start.open.last().filter(|_| start.nodes.len() > 1)?;
        let (cursors, lines) = self.advance(start, |cursor| cursor.rows(count, &start.nodes, 2, &mut |_, _| {}))?;
        let mut closed = Start { cursors, read: start.read + lines, nodes: before.clone(), ..start.clone() };
        closed.nodes.push(Node::Repeat { count: count.clone(), body: start.nodes.clone() });
        closed.open.pop();
        closed.counters.truncate(*counters);
        Some(closed)
    }
}

/// Of the counts that have one value in every sample, the few cheapest. Those that no sample has room for are left out.
fn likeliest(start: &Start, mut counts: Vec<(Expr, f32)>) -> Vec<(Expr, f32)> {
    // In the first row of a repeat, the later rows may yet tell them apart.
    let (most, margin) = if start.open.is_empty() { (4, 1.15) } else { (6, 1.9) };
    let mut cheapest: BTreeMap<Vec<usize>, (f32, usize)> = BTreeMap::new();
    counts.sort_by(|a, b| a.1.total_cmp(&b.1));
    counts.retain(|(count, cost)| {
        let value = |cursor: &Cursor| cursor.scope.count(count).filter(|&value| value <= cursor.words);
        let Some(values) = start.cursors.iter().map(value).collect() else { return false };
        let (least, kept) = cheapest.entry(values).or_insert((*cost, 0));
        *kept += 1;
        *kept <= most && *cost <= *least + margin
    });
    counts
}

/// What may count the rows that come next.
fn row_counts(start: &Start, known: Vec<(Expr, f32)>) -> Vec<(Count, f32)> {
    const LAST_LINES: [&str; 8] = ["0", "-1", "#", "*", ".", "END", "end", "EOF"];
    let fits = |count: &Expr| {
        start.cursors.iter().all(|cursor| cursor.scope.count(count).is_some_and(|rows| rows <= cursor.rest.len()))
    };
    let mut counts: Vec<_> =
        known.into_iter().filter(|(count, _)| fits(count)).map(|(count, cost)| (Count::Given(count), cost)).collect();
    let Some(rest) = start.cursors.first().map(|cursor| cursor.rest).filter(|rest| !rest.is_empty()) else {
        return counts;
    };
    let alike = rest.iter().take_while(|line| line.words.len() == rest[0].words.len()).count();
    let fixed = Count::Given(Term::Int(alike as i128));
    if alike > 2 && counts.iter().all(|(count, _)| *count != fixed) {
        counts.push((fixed, 3.2));
    }
    if start.open.is_empty() {
        counts.push((Count::Rest, 4.0));
        let last = &rest[rest.len() - 1];
        if last.words.iter().all(|word| LAST_LINES.contains(&word.text.as_str()) && *word == last.words[0]) {
            counts.push((Count::Until(last.text()), 2.4));
        }
    }
    counts
}

/// The start with a repeat of several lines begun.
fn open<'a>(start: &Start<'a>, count: Count, cost: f32) -> Option<Start<'a>> {
    let has_a_row = |cursor: &Cursor| {
        count.given().is_none_or(|count| {
            cursor.scope.count(count).is_some_and(|rows| (1..=cursor.rest.len() / 2).contains(&rows))
        })
    };
    // Such a repeat is almost always counted by a plain number.
    let is_plain = count.given().is_none_or(|count| count.leaf().is_some() || cost < 1.0);
    if start.open.len() == DEEPEST || !is_plain || !start.cursors.iter().all(has_a_row) {
        return None;
    }
    let mut inside = start.clone();
    inside.use_up(Some(&count));
    inside.cost += 1.0 + cost + start.open.len() as f32;
    // What counts the tests counts nothing in them.
    let counter = count.given().and_then(Expr::leaf).and_then(Ref::field);
    inside.counters.iter_mut().filter(|known| Some(known.id) == counter).for_each(|known| known.cost = 1.5);
    inside.open.push(Open { count, before: std::mem::take(&mut inside.nodes), counters: start.counters.len() });
    Some(inside)
}
