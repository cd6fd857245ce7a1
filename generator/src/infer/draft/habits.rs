//! What all the samples have in common, although nothing was read that demands it.
//!
//! A habit has a weight: about how many tosses of a coin it would take to hit on it by chance. One that is heavy
//! enough goes into the description. A lighter one is only kept in mind, to tell a safe counterexample from a
//! doubtful one.

use std::collections::BTreeSet;

use super::bounds::Side;
use super::field::seen_letters;
use super::promises::brackets;
use super::rule::{Domain, Edges, Mark, Rule, Shape, Source};
use super::spelling::class;
use super::{Draft, Kind};
use crate::Spec;
use crate::infer::layout::{Count, Expr, Field, FieldId, Ref, Word};
use crate::infer::term::Term;
use crate::syntax::Op;

/// Something that all the samples keep to, and the description does not demand.
#[derive(Clone, Debug)]
pub(in crate::infer) struct Habit {
    pub(in crate::infer) in_words: String,
    /// The description with the habit.
    pub(in crate::infer) spec: Spec,
    rules: Vec<Rule>,
}

/// From this weight on, a habit is assumed where there is no statement.
const WITHOUT_STATEMENT: f32 = 1.0;
/// And from this, of a field that the statement does not bound. Of one that it does, the statement has the last word.
const WITHOUT_BOUNDS: f32 = 12.0;
/// A lighter habit of a bounded field is forgotten, unless the statement was not wholly understood.
const NOTABLE: f32 = 5.0;
const ALWAYS: f32 = f32::INFINITY;

struct Observer<'d, 'a> {
    draft: &'d mut Draft<'a>,
    /// The fields that the statement does not bound.
    open: BTreeSet<FieldId>,
    notable: f32,
    kept_in_mind: Vec<(String, Vec<Rule>)>,
}

impl<'a> Draft<'a> {
    /// Adds the habits that are assumed, and returns the others.
    pub(in crate::infer) fn observe(&mut self, is_in_doubt: bool) -> Vec<(String, Vec<Rule>)> {
        let layout = self.layout;
        let is_open = |field: &&Field| match self.kind(field.id) {
            Kind::Text => self.domain(field).is_none(),
            _ => self.domain(field).is_none() && !self.is_stated(&Ref::Value(field.id), Side::High),
        };
        let open = layout.fields.iter().filter(is_open).map(|field| field.id).collect();
        let mut observer = Observer {
            draft: self,
            open,

            notable: if is_in_doubt { WITHOUT_STATEMENT } else { NOTABLE },
            kept_in_mind: Vec::new(),
        };
        observer.graphs();
        for field in layout.fields.iter().take(24) {
            let is_vertex = field
                .rows()
                .and_then(|rows| observer.draft.graph(rows.id))
                .is_some_and(|edges| edges.ends.contains(&field.id));
            match observer.draft.kind(field.id) {
                Kind::Text => observer.text(field),
                _ if is_vertex || observer.draft.domain(field).is_some() => {}
                _ => observer.numbers(field),
            }
            observer.grid(field);
        }
        observer.kept_in_mind
    }

    /// Those of the habits that the finished description can have and lacks.
    pub(in crate::infer) fn habits(&self, kept_in_mind: Vec<(String, Vec<Rule>)>) -> Vec<Habit> {
        let own = self.spec().map(|spec| spec.to_string());
        let habit = |(in_words, rules): (String, Vec<Rule>)| {
            let mut with = self.clone();
            let spec = with.try_all(rules.clone(), Source::Samples).then(|| with.spec())??;
            (Some(spec.to_string()) != own).then_some(Habit { in_words, spec, rules })
        };
        kept_in_mind.into_iter().filter_map(habit).take(12).collect()
    }

    /// The description with as many of these habits as leave it able to generate.
    pub(in crate::infer) fn with_habits(&self, habits: &[Habit]) -> Option<Spec> {
        let mut cautious = self.clone();
        for habit in habits {
            let mut more = cautious.clone();
            if more.try_all(habit.rules.clone(), Source::Samples) && more.generates() {
                cautious = more;
            }
        }
        cautious.spec().filter(|_| cautious.facts.len() > self.facts.len())
    }
}

impl Observer<'_, '_> {
    /// Tells whether the samples have the habit.
    fn note(&mut self, field: &Field, weight: f32, in_words: String, rules: Vec<Rule>) -> bool {
        let needed = match self.open.contains(&field.id) {
            _ if !self.draft.has_statement() => WITHOUT_STATEMENT,
            true => WITHOUT_BOUNDS,
            false => ALWAYS,
        };
        let notable = if self.open.contains(&field.id) { WITHOUT_STATEMENT } else { self.notable };
        if weight >= needed {
            return self.draft.try_all(rules, Source::Samples);
        }
        let holds = weight >= notable && self.draft.clone().try_all(rules.clone(), Source::Samples);
        self.kept_in_mind.extend(holds.then_some((in_words, rules)));
        holds
    }

    fn note_rule(&mut self, field: &Field, weight: f32, rule: Option<Rule>) -> bool {
        let words = |rule: &Rule| match rule {
            Rule::Compare(a, op, b) => Some(self.draft.show(&Term::binary(*op, a.clone(), b.clone()))),
            Rule::Require { condition, .. } => Some(self.draft.show(condition)),
            Rule::Marked(id, mark) => Some(format!("{} is {}", self.draft.names[id], mark.word())),
            _ => None,
        };
        let in_words = rule.as_ref().and_then(words);
        rule.zip(in_words).is_some_and(|(rule, in_words)| self.note(field, weight, in_words, vec![rule]))
    }

    fn graphs(&mut self) {
        for edges in self.draft.edge_lists() {
            let [u, v] = edges.ends.map(|id| self.draft.layout.field(id));
            let rows = u.words().count() as f32;
            let is_interval = u.words().zip(v.words()).all(|(a, b)| a.integer <= b.integer)
                && u.words().zip(v.words()).any(|(a, b)| a == b);
            let has_own_size = u.rows().is_some_and(|rows| rows.count != Count::Given(edges.vertices.value()));
            if !self.draft.has_statement() && !is_interval {
                self.note_rule(u, rows, Some(Rule::Compare(u.id.value(), Op::Lt, v.id.value())));
            }
            if self.draft.has(edges.block, Shape::Tree)
                || self.draft.has_tree_size(&edges)
                    && self.draft.try_all([Rule::Graph(edges.clone(), Shape::Tree)], Source::Samples)
            {
                continue;
            }
            // A first column of only 1 and 2 tells the kind of a query.
            let is_kind = rows >= 5.0 && u.words().all(|word| word.integer <= Some(2));
            if has_own_size && !is_interval && !is_kind {
                for (kind, weight) in [
                    (Shape::NoLoops, rows / 3.0),
                    (Shape::NoRepeatedEdges, rows / 3.0),
                    (Shape::Connected, u.groups().len() as f32),
                ] {
                    let in_words =
                        format!("{} and {} make {}", self.draft.names[&u.id], self.draft.names[&v.id], kind.in_words());
                    // A statement that gives the bounds of a graph would also say if it were simple.
                    let weight =
                        if self.open.contains(&u.id) { weight } else { weight.clamp(WITHOUT_STATEMENT, NOTABLE) };
                    self.note(u, weight, in_words, vec![Rule::Graph(edges.clone(), kind)]);
                }
            }
        }
    }

    fn numbers(&mut self, field: &Field) {
        let name = self.draft.names[&field.id].clone();
        let count = field.words().count() as f32;
        let sizes: Vec<f32> =
            field.groups().iter().filter(|_| field.is_many()).map(|(group, _)| group.len() as f32).collect();
        // Of n values, about one order in n! is sorted, and one choice in e^n a permutation.
        let orders: f32 =
            sizes.iter().map(|&size| (2..=size as u32).map(|factor| (factor as f32).log2()).sum::<f32>()).sum();
        let steps: f32 = sizes.iter().map(|size| (size - 1.0).max(0.0)).sum();
        let is_open = self.open.contains(&field.id);
        let is_varied = field.words().any(|word| Some(word) != field.words().next());
        if field.is_many() && field.is_integer() && is_varied {
            let is_vertex =
                self.draft.stated(&Ref::Value(field.id), Side::High).iter().all(|bound| !bound.term.is_constant());
            let mut permutations =
                [1, 0].into_iter().filter(|_| is_vertex).filter_map(|first| Rule::permutation(field, first));
            let is_permutation = permutations
                .any(|rules| self.note(field, 3.0 * steps - 5.0, format!("{name} is a permutation"), rules));
            let parents = vec![
                Rule::Compare(field.id.value(), Op::Le, Term::Leaf(Ref::Index)),
                Rule::Compare(Term::Int(1), Op::Le, field.id.value()),
            ];
            let has_tree_size = field.extent().and_then(Count::given).is_some_and(|size| size.split_offset().1 == -1);
            if is_permutation
                || is_open
                    && has_tree_size
                    && (self.draft.try_all(parents, Source::Samples) || self.draft.try_parents(field, Source::Samples))
            {
                return;
            }
        }
        if field.is_many() && is_varied {
            _ = self.note_rule(field, orders - 3.0, Some(Rule::Marked(field.id, Mark::Sorted)))
                || self.note_rule(field, orders - 3.0, Some(Rule::Marked(field.id, Mark::Decreasing)));
            self.note_rule(
                field,
                (steps / 2.0).min(NOTABLE),
                self.draft.all_differ(&[field.id]).filter(|rule| matches!(rule, Rule::Marked(..))),
            );
        }
        self.comparisons(field, count);
        if field.list.is_some() && field.rows().is_none() && field.words().any(|word| word.integer > Some(2)) {
            self.note_rule(
                field,
                steps - 4.0,
                Some(Rule::Compare(field.id.value(), Op::Le, Term::Leaf(Ref::Index))).filter(|_| is_open),
            );
        }
        let row: Vec<_> = self.draft.layout.beside(field.id).map(|other| other.id).take(2).collect();
        let has_distinct =
            row.iter().any(|id| self.draft.marks(self.draft.layout.field(*id)).contains(&Mark::Distinct));
        if let (Some(_), &[first, second], None, false) = (field.rows(), row.as_slice(), &field.list, has_distinct)
            && second == field.id
        {
            let in_words = format!("no pair of {} and {name} comes twice", self.draft.names[&first]);
            self.note(
                field,
                (steps / 2.0).min(NOTABLE - 1.0),
                in_words,
                self.draft.all_differ(&row).into_iter().collect(),
            );
        }
        let values: BTreeSet<_> = field.words().filter_map(|word| word.integer).collect();
        if let Some(parity) =
            values.first().map(|value| value & 1).filter(|parity| values.iter().all(|value| value & 1 == *parity))
        {
            // Round numbers are even, whatever the statement says.
            let telling = values.iter().filter(|value| *value % 10 != 0).count() as f32;
            self.note_rule(field, telling - 2.5, Rule::parity(self.draft.layout, field.id.value(), parity));
        }
        let what = Ref::Value(field.id);
        if let Some(least) = self.draft.seen(&what, Side::Low).filter(|_| !self.draft.is_stated(&what, Side::Low)) {
            let in_words = format!("{name} >= {}", self.draft.show(&least));
            self.kept_in_mind.push((in_words, vec![Rule::Compare(least, Op::Le, field.id.value())]));
        }
    }

    /// How a field compares with those before it.
    fn comparisons(&mut self, field: &Field, count: f32) {
        let layout = self.draft.layout;
        let is_open = self.open.contains(&field.id);
        let earlier: Vec<_> = layout
            .fields
            .iter()
            .filter(|other| field.sees(other) && self.draft.kind(other.id) == Kind::Integer)
            .collect();
        let holds = |op: Op, limit: &Expr| {
            field.seen().all(|(words, scope)| {
                words
                    .iter()
                    .all(|word| word.integer.zip(scope.value(limit)).is_some_and(|(a, b)| op.apply(a, b) == Ok(1)))
            })
        };
        let is_reached = |limit: &Expr| {
            field.seen().any(|(words, scope)| words.iter().any(|word| word.integer == scope.value(limit)))
        };
        let (beside, above): (Vec<&Field>, Vec<&Field>) =
            earlier.iter().partition(|other| other.id.line == field.id.line);
        let sizes =
            above.iter().map(|size| size.id.value()).filter(|size| holds(Op::Le, size) && holds(Op::Ge, &Term::Int(0)));
        let is_vertex = |edges: &Edges| {
            let is_after = field.blocks.len() == edges.block.depth && field.id > edges.ends[1] && field.list.is_none();
            edges.ends.contains(&field.id)
                || is_after && !layout.is_count(field.id) && holds(Op::Le, &edges.vertices.value())
        };
        let edges = self.draft.edge_lists().into_iter().find(is_vertex);
        let size =
            edges.as_ref().map(|edges| edges.vertices.value()).or_else(|| sizes.min_by_key(|size| !is_reached(size)));
        if let Some(size) = size.filter(|_| !layout.is_count(field.id) || field.rows().is_some()) {
            let what = Ref::Value(field.id);
            let from_zero = edges
                .as_ref()
                .map_or_else(|| !holds(Op::Ge, &Term::Int(1)) && !is_reached(&size), |edges| edges.base == 0);
            let last = size.plus(-i128::from(from_zero));
            let most = self.draft.seen(&what, Side::High).unwrap_or(Term::Int(1));
            // A few small values, such as the kinds of cell in a grid, are below any size too.
            let is_kind = matches!(most, Term::Int(most) if most < 2 || most < 10 && count >= 3.0 * (most + 1) as f32)
                && edges.is_none();
            let is_index = edges.is_some() || is_reached(&last) && !is_kind;
            let is_loose =
                self.draft.loosely_bounded.contains(&field.id) && self.draft.range(&field.id.value(), 2).low >= 0.0;
            let mut rules = vec![Rule::Compare(field.id.value(), Op::Le, last)];
            rules.extend(
                (!is_index && !self.draft.has_statement()).then(|| Rule::Compare(field.id.value(), Op::Le, most)),
            );
            rules.extend(edges.as_ref().map(|edges| Rule::Compare(Term::Int(edges.base), Op::Le, field.id.value())));
            if is_open && !is_kind || is_loose && is_index && (count >= 3.0 || edges.is_some()) {
                self.draft.try_all(rules, Source::Samples);
            }
        }
        for other in beside.iter().rev().take(2).filter(|_| field.list.is_none()) {
            let limit = other.id.value();
            let is_pair = is_open && self.draft.edge_lists().iter().any(|edges| edges.ends == [other.id, field.id]);
            let weight = if is_open { count } else { count.min(2.0 * NOTABLE) };
            let ops = [Op::Gt, Op::Lt, Op::Ge, Op::Le, Op::Ne].into_iter().filter(|&op| holds(op, &limit));
            let is_strict_shown =
                |op: &Op| !matches!(op, Op::Gt | Op::Lt | Op::Ne) || is_open || count >= 2.0 * NOTABLE;
            if let Some(op) = ops.into_iter().find(is_strict_shown).filter(|&op| op != Op::Ne || is_pair) {
                let mut rules = vec![Rule::Compare(field.id.value(), op, limit.clone())];
                // Both bounds stay near the samples.
                for (side, op) in [(Side::Low, Op::Ge), (Side::High, Op::Le)] {
                    let is_unbounded = self.draft.stated(&Ref::Value(field.id), side).is_empty();
                    let bound = self.draft.bound(&Ref::Value(field.id), side).term;
                    rules.extend(is_unbounded.then(|| Rule::Compare(field.id.value(), op, bound)));
                }
                let in_words = self.draft.show(&Term::binary(op, field.id.value(), limit));
                self.note(field, weight, in_words, rules);
            }
        }
    }

    fn text(&mut self, field: &Field) {
        let layout = self.draft.layout;
        let words: Vec<&Word> = field.words().collect();
        let different: BTreeSet<_> = words.iter().map(|word| word.text.clone()).collect();
        let letters: usize = words.iter().map(|word| word.length()).sum();
        let is_plain = field.list != Some(Count::Rest) && words.iter().any(|word| word.length() > 1);
        let is_counted =
            self.draft.stated(&Ref::Length(field.id), Side::High).iter().any(|bound| !bound.term.is_constant());
        if is_plain && !is_counted {
            let is_vocabulary = different.len() <= 6
                && words.len() >= 2 * different.len()
                && !field.is_number()
                && self.open.contains(&field.id);
            let domain = if is_vocabulary {
                Some(Domain::Words(different.iter().cloned().collect()))
            } else {
                pattern(&words).map(Domain::Pattern)
            };
            if domain.is_some_and(|domain| self.draft.try_all([Rule::Domain(field.id, domain)], Source::Samples)) {
                return;
            }
        }
        let name = self.draft.names[&field.id].clone();
        if let Some(rule) = brackets(field) {
            self.note(field, letters as f32 / 2.0, format!("{name} is balanced"), vec![rule]);
        }
        let seen = seen_letters(field);
        let has_all_digits = matches!(self.draft.domain(field), Some((Domain::Alphabet(all), _)) if all.len() == 10);
        if has_all_digits && seen.len() == 2 && letters >= 10 {
            // Long strings of two digits are not written by chance.
            self.draft
                .try_all([Rule::Domain(field.id, Domain::Alphabet(seen.iter().copied().collect()))], Source::Samples);
        }
        if field.is_number() && seen.contains(&'0') && is_plain && field.rows().is_none() {
            self.note_rule(field, (words.len() as f32).min(NOTABLE), Rule::no_leading_zero(layout, field.id));
        }
        // A start and a goal are marked once in every maze.
        let wholes = if field.rows().is_some() { field.groups().len() } else { words.len() };
        for letter in seen.iter().filter(|_| is_plain && seen.len() <= 6 && letters >= 6 * wholes) {
            let times = words.iter().map(|word| word.text.matches(*letter).count()).sum::<usize>();
            if times == wholes || times == 2 * wholes && wholes > 1 && letter.is_alphabetic() {
                let is_marker = field.rows().is_some()
                    && seen.iter().any(|other| !other.is_alphanumeric())
                    && !"#.".contains(*letter);
                let rule = Rule::occurs(layout, field.id, *letter, Op::Eq, Term::Int((times / wholes) as i128));
                self.note_rule(field, if is_marker { ALWAYS } else { 2.0 * (wholes - 1) as f32 }, rule);
            }
        }
        if field.rows().is_some() && is_plain && !is_counted && different.len() > 2 {
            let rule = self.draft.all_differ(&[field.id]);
            self.note(
                field,
                (words.len() as f32 / 3.0).min(NOTABLE),
                format!("no {name} comes twice"),
                rule.into_iter().collect(),
            );
        }
    }

    fn grid(&mut self, field: &Field) {
        let Some(size) = field.rows().and_then(|rows| rows.count.given()) else { return };
        let is_square = field.list.as_ref().map_or_else(|| field.has_length(size), |width| width.given() == Some(size));
        if !is_square || field.id.place > 0 {
            return;
        }
        let cells = if field.list.is_some() { field.words().count() } else { field.words().map(Word::length).sum() };
        let (name, rows) = (self.draft.names[&field.id].clone(), field.seen().count());
        self.note(
            field,
            (cells.saturating_sub(rows) / 2) as f32 - 3.0,
            format!("{name} is symmetric"),
            vec![Rule::Symmetric(field.id)],
        );
        let diagonal = self.draft.diagonal(field);
        self.note(
            field,
            rows as f32 - 3.0,
            format!("{name} has one value on its diagonal"),
            diagonal.into_iter().collect(),
        );
    }
}

/// A pattern for words such as `12:30` or `e4`, which have the same kind of character in each place.
fn pattern(words: &[&Word]) -> Option<String> {
    let shape = |word: &Word| word.text.chars().map(class).collect::<Vec<_>>();
    let common = shape(words.first()?);
    let is_mixed = common.contains(&'0') && common.iter().any(|&class| class != '0');
    if !is_mixed
        || common.len() > 20
        || words.iter().any(|word| shape(word) != common)
        || words.len() < 2 && common.len() > 10
    {
        return None;
    }
    let place = |at: usize| {
        let letters = || words.iter().filter_map(|word| word.text.chars().nth(at));
        Some(match (letters().min()?, letters().max()?) {
            (least, most) if least < most => format!("[{least}-{most}]"),
            (only, _) if only.is_ascii_punctuation() && !":,<>".contains(only) => format!("\\{only}"),
            (only, _) => only.to_string(),
        })
    };
    (0..common.len()).map(place).collect()
}
