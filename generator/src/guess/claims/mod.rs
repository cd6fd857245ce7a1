//! What a statement says about the input, in its own names. Nothing here knows the samples.

mod answers;
mod bounds;
mod chains;
mod idioms;
mod mentions;
mod name;
mod outputs;
mod phrase;
mod picture;
mod promises;
pub(super) mod topics;
mod values;

pub use answers::{AnswerRule, AnswerRuleKind};
pub(super) use idioms::{Extent, Fit, Idiom};
use mentions::Line;
pub(super) use mentions::{LineForm, Mention, Strength};
pub(super) use name::{Name, is_running};
pub(super) use promises::Promise;
pub(super) use values::Spelling;

use super::layout::{Counted, Template};
use super::statement::{Chain, Formula, Piece, Section, Sentence, Symbol};
use super::term::{Function, Range, Term};
use crate::syntax::Op;

/// What of a field a bound is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Value,
    /// The value of something that counts.
    Count,
    Magnitude,
    Length,
    Total,
    TotalLength,
}

impl Measure {
    /// As a statement writes it, with the same bars for a length as for a magnitude.
    fn of(self, term: Formula) -> Formula {
        match self {
            Measure::Value | Measure::Count => term,
            Measure::Magnitude => Term::Call(Function::Abs, vec![term]),
            Measure::Length => Term::Call(Function::Length, vec![term]),
            Measure::Total => Term::Call(Function::Sum, vec![term]),
            Measure::TotalLength => Measure::Total.of(Measure::Length.of(term)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Says {
    Chain(Chain),
    /// One of two chains holds.
    Either(Chain, Chain),
    /// The second holds where the first does.
    Provided(Chain, Chain),
    /// It holds for so many values.
    ForSome(Chain, Op, Formula),
    Idiom(Idiom),
    /// There is a line of the form with this number.
    HasForm(usize),
    /// Divided by the second, the first leaves this.
    Remainder(Formula, Formula, i128),
    InWords(Formula, Op, Formula),
    /// Bounds on something that has no name.
    Unnamed(Measure, Vec<(Op, Formula)>),
    OneOf(Vec<Symbol>, Vec<Formula>),
    Promise(Promise, Vec<Symbol>),
    Spelling(Spelling),
    Occurs(char, Op, Formula),
    Decimals(u32),
}

#[derive(Debug)]
pub(super) struct Claim {
    pub(super) sentence: usize,
    pub(super) says: Says,
}

#[derive(Default)]
pub(super) struct Claims<'a> {
    pub(super) sentences: &'a [Sentence],
    /// Those of the section on the input.
    pub(super) mentions: Vec<Mention>,
    /// Names that have bounds, but only elsewhere.
    pub(super) bounded: Vec<Mention>,
    pub(super) forms: Vec<LineForm>,
    /// What is said to count lines and values, in order.
    pub(super) counts: Vec<(Formula, Counted)>,
    pub(super) claims: Vec<Claim>,
    /// Whether nothing counts the outermost rows.
    pub(super) has_open_end: bool,
    /// Whether an input begins with the number of its tests.
    pub(super) starts_with_tests: bool,
    /// Whether some text has spaces in it.
    pub(super) has_spaces: bool,
}

impl<'a> Claims<'a> {
    const MOST_MENTIONS: usize = 40;
    const MOST_CLAIMS: usize = 200;

    pub(super) fn new(sentences: &'a [Sentence]) -> Claims<'a> {
        let has_open_end = sentences.iter().any(topics::is_about_open_end);
        let has_spaces = sentences.iter().any(topics::is_about_spaces);
        let mut found = Claims { sentences, has_open_end, has_spaces, ..Claims::default() };
        let relevant = sentences.iter().enumerate();
        let relevant: Vec<_> = relevant
            .filter(|(_, s)| matches!(s.section, Section::Legend | Section::Input | Section::Constraints))
            .collect();
        let (mut line, mut drawn_rows) = (None, None);
        for group in relevant.chunk_by(|a, b| a.1.is_format() && b.1.is_format()) {
            let (number, sentence) = group[0];
            found.forms.extend(group.iter().flat_map(|&(number, sentence)| mentions::forms(sentence, number)));
            if sentence.is_format() {
                let (mentions, counts) = picture::read(&group[..group.len().min(60)]);
                // What is drawn after `query_1 … query_Q` is in each of those.
                let within = |mention: Mention| {
                    let line = drawn_rows.clone().map(|rows| Line { number: mention.sentence, rows: Some(rows) });
                    Mention { line, ..mention }
                };
                found.mentions.extend(mentions.into_iter().map(within));
                drawn_rows = counts.last().cloned().or(drawn_rows);
                found.counts.extend(counts.into_iter().map(|count| (count, Counted::Lines)));
                continue;
            }
            if sentence.section == Section::Input {
                if let Some(tests) = mentions::tests(sentence).filter(|_| found.mentions.is_empty()) {
                    found.starts_with_tests = true;
                    let is_named =
                        sentence.pieces.iter().any(|piece| matches!(piece, Piece::Name { .. } | Piece::Chain(_)));
                    found
                        .mentions
                        .extend((!is_named).then(|| Mention::new(&tests, None, number, Strength::Introduced)));
                    found.counts.push((Term::Leaf(tests), Counted::Lines));
                }
                found.mentions.extend(mentions::in_prose(sentence, number, &mut line));
                found.counts.extend(mentions::counts(sentence));
            }
            found.claims.extend(says(sentence).into_iter().map(|says| Claim { sentence: number, says }));
        }
        found.claims.sort_by_key(|claim| sentences[claim.sentence].section == Section::Legend);
        found.claims.truncate(Self::MOST_CLAIMS);
        found.drop_echoes();
        found.mentions.truncate(Self::MOST_MENTIONS);
        found.add_limits();
        found.split_products();
        found
    }

    /// Whether a sentence promises something, so that the guess is in doubt if nothing of it is read.
    pub(super) fn is_a_promise(&self, number: usize) -> bool {
        let sentence = &self.sentences[number];
        let is_promise = match sentence.section {
            Section::Constraints => sentence.quote.contains(char::is_alphanumeric),
            Section::Input => topics::is_a_promise(sentence),
            Section::Legend | Section::Output => {
                topics::is_an_explicit_guarantee(sentence) && !self.is_a_remark(sentence)
            }
            _ => false,
        };
        is_promise && !topics::is_only_about_types(sentence)
    }

    /// Whether a guarantee that stands apart from the input only repeats the constraints, or follows from them.
    fn is_a_remark(&self, sentence: &Sentence) -> bool {
        if self.is_formal() {
            return !topics::is_about_queries(sentence);
        }
        topics::is_about_existence(sentence) && sentence.text.contains("always")
    }

    /// Whether it draws the input and lists its constraints. Such a list leaves nothing out.
    pub(super) fn is_formal(&self) -> bool {
        self.mentions.iter().any(|mention| mention.strength == Strength::Drawn)
            && self.sentences.iter().any(|sentence| sentence.section == Section::Constraints)
    }

    /// In a count, `NK` is a product if both are names and it is none.
    fn split_products(&mut self) {
        let known: Vec<_> = self.mentions.iter().map(|mention| mention.name.base.clone()).collect();
        let mut split = |symbol: &Symbol| {
            let letters: Vec<_> = symbol.name.chars().map(String::from).collect();
            let factor = |name: &String| Term::Leaf(Symbol::bare(name));
            Some(match letters.as_slice() {
                [a, b] if known.contains(a) && known.contains(b) && !known.contains(&symbol.name) => {
                    Term::binary(Op::Mul, factor(a), factor(b))
                }
                _ => Term::Leaf(symbol.clone()),
            })
        };
        let extents = self.mentions.iter_mut().flat_map(|mention| &mut mention.extents);
        for count in extents.chain(self.counts.iter_mut().map(|(count, _)| count)) {
            *count = count.replace(&mut split).unwrap_or_else(|| count.clone());
        }
    }

    pub(super) fn section(&self, claim: &Claim) -> Section {
        self.sentences[claim.sentence].section
    }

    /// Keeps a passing mention only if it is the first of a name that is never introduced, and any other once a line.
    fn drop_echoes(&mut self) {
        let all = std::mem::take(&mut self.mentions);
        let line = |mention: &Mention| mention.line.as_ref().map(|line| line.number);
        for mention in &all {
            let is_same = |other: &&Mention| other.name == mention.name;
            let is_echo = match mention.strength {
                Strength::Passing => {
                    all.iter().filter(is_same).any(|other| other.strength > Strength::Passing)
                        || self.mentions.iter().any(|other| is_same(&other))
                }
                Strength::Introduced => self.mentions.iter().filter(is_same).any(|other| line(other) == line(mention)),
                Strength::Drawn => false,
            };
            self.mentions.extend((!is_echo).then(|| mention.clone()));
        }
    }

    /// Tells each mention the constants that bound its name.
    fn add_limits(&mut self) {
        let mut limits: Vec<(&Symbol, &Claim, Range)> = Vec::new();
        for claim in &self.claims {
            limits.extend(constant_limits(&claim.says).into_iter().map(|(symbol, range)| (symbol, claim, range)));
        }
        let mut bounded: Vec<Mention> = Vec::new();
        for (symbol, claim, _) in limits.iter().filter(|(_, claim, _)| self.section(claim) == Section::Constraints) {
            let mention = Mention::new(symbol, None, claim.sentence, Strength::Passing);
            if self.mentions.iter().chain(&bounded).all(|known| known.name.fit(&mention.name) < 9)
                && !is_running(&Term::Leaf((*symbol).clone()))
            {
                bounded.push(mention);
            }
        }
        let in_legend = |claim: &Claim| self.sentences[claim.sentence].section == Section::Legend;
        for mention in self.mentions.iter_mut().chain(&mut bounded) {
            let own = limits
                .iter()
                .filter(|(symbol, claim, _)| mention.name.fit(&Name::of(symbol)) >= 8 && !in_legend(claim));
            // A name may be used for several fields, so its widest bounds count.
            let low = own.clone().map(|(.., range)| range.low).filter(|low| low.is_finite()).reduce(f64::min);
            let high = own.map(|(.., range)| range.high).filter(|high| high.is_finite()).reduce(f64::max);
            mention.limits = Range { low: low.unwrap_or(Range::ANY.low), high: high.unwrap_or(Range::ANY.high) };
        }
        self.bounded = bounded;
    }

    /// Each count that it has, with holes for its names.
    pub(super) fn templates(&self) -> Vec<Template> {
        let mut templates = Vec::new();
        for count in
            self.mentions.iter().flat_map(|mention| &mention.extents).chain(self.counts.iter().map(|(count, _)| count))
        {
            let mut names: Vec<&str> = Vec::new();
            count
                .leaves()
                .into_iter()
                .for_each(|symbol| names.extend(Some(symbol.name.as_str()).filter(|name| !names.contains(name))));
            let template =
                count.replace(&mut |symbol| names.iter().position(|name| *name == symbol.name).map(Term::Leaf));
            let is_useful =
                |template: &Template| names.len() <= 2 && *template != Term::Int(1) && !templates.contains(template);
            templates.extend(template.filter(is_useful));
        }
        templates
    }
}

fn says(sentence: &Sentence) -> Vec<Says> {
    let mut said = chains::chains(sentence);
    said.extend(bounds::in_words(sentence));
    said.extend(promises::promises(sentence));
    said.extend(values::spelling(sentence));
    said.extend(promises::occurrences(sentence));
    if sentence.section != Section::Legend || topics::is_an_explicit_guarantee(sentence) {
        said.extend(idioms::idioms(sentence));
        said.extend(bounds::on_total(sentence));
        said.extend(values::choices(sentence));
        said.extend(values::decimals(sentence));
        said.extend(values::remainders(sentence));
        said.extend(topics::demanded_form(sentence).map(Says::HasForm));
    }
    said
}

/// The constants that a claim puts on either side of plain names.
fn constant_limits(says: &Says) -> Vec<(&Symbol, Range)> {
    let between = |low: Option<f64>, high: Option<f64>| Range {
        low: low.unwrap_or(Range::ANY.low),
        high: high.unwrap_or(Range::ANY.high),
    };
    match says {
        Says::Chain(chain) if chain.ops.iter().all(|op| matches!(op, Op::Le | Op::Lt)) => {
            let constant = |side: Option<&Vec<Formula>>| side?[0].constant();
            let range = between(constant(chain.sides.first()), constant(chain.sides.last()));
            chain
                .sides
                .iter()
                .flatten()
                .filter_map(Term::leaf)
                .map(|symbol| (symbol, range))
                .filter(|_| range != Range::ANY)
                .collect()
        }
        Says::InWords(Term::Leaf(symbol), Op::Le | Op::Lt, limit) => vec![(symbol, between(None, limit.constant()))],
        _ => Vec::new(),
    }
}
