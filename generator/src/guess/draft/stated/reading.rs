//! How the sentences of a statement fared, and which of them the description lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::guess::claims::topics::{self, Topic};
use crate::guess::claims::{Claims, Says};
use crate::guess::draft::rule::Rule;
use crate::guess::statement::Section;

/// Sentences are known by their numbers.
#[derive(Default)]
pub(in crate::guess) struct Reading {
    /// Those of which anything was read.
    pub(super) used: BTreeSet<usize>,
    /// What was read of each, besides bounds and alphabets.
    pub(super) topics: BTreeSet<(usize, Topic)>,
    /// The words that were read as idioms.
    pub(super) idioms: Vec<(usize, Range<usize>)>,
    /// Those with a formula that could not be used.
    pub(super) unknown: BTreeSet<usize>,
    /// Those with a bound that a sample breaks.
    pub(in crate::guess) broken: BTreeSet<usize>,
    /// Rules that the description lacks, and under which a sentence is sure to hold.
    pub(in crate::guess) guards: BTreeMap<usize, Vec<Rule>>,
}

impl Reading {
    pub(super) fn keep(&mut self, sentence: usize, topic: Topic) {
        self.used.insert(sentence);
        self.topics.insert((sentence, topic));
    }

    pub(super) fn guard(&mut self, sentence: usize, rules: Vec<Rule>) {
        self.used.insert(sentence);
        self.guards.entry(sentence).or_default().extend(rules);
    }

    /// The sentences that constrain the input in a way that neither the description nor a guard has.
    pub(in crate::guess) fn missed(&self, claims: &Claims) -> Vec<usize> {
        let is_missed = |&number: &usize| {
            let sentence = &claims.sentences[number];
            let is_promise = claims.is_a_promise(number);
            let is_about_input = is_promise || matches!(sentence.section, Section::Input | Section::Constraints);
            let is_unread = self.unknown.contains(&number)
                || is_promise && !self.used.contains(&number)
                || is_about_input && self.is_half_read(claims, number, is_promise)
                || self.lacks_structure(claims, number);
            is_unread && !self.broken.contains(&number) && !topics::demands_nothing(sentence)
        };
        (0..claims.sentences.len()).filter(is_missed).collect()
    }

    /// Whether it has words that always promise something, and nothing of their kind was read.
    fn is_half_read(&self, claims: &Claims, number: usize, is_promise: bool) -> bool {
        let is_in_idiom = |words: &Range<usize>| {
            self.idioms.iter().any(|(of, idiom)| *of == number && idiom.start < words.end && words.start < idiom.end)
        };
        let signs = topics::signs(&claims.sentences[number], is_promise);
        signs.iter().any(|(topic, words)| !self.topics.contains(&(number, *topic)) && !is_in_idiom(words))
    }

    /// Whether it says that the input is something, such as a tree, that no sentence was able to make it.
    fn lacks_structure(&self, claims: &Claims, number: usize) -> bool {
        let sentence = &claims.sentences[number];
        let is_lacking = |topic: Topic| match topic {
            _ if self.topics.contains(&(number, topic)) || self.idioms.iter().any(|idiom| idiom.0 == number) => false,
            Topic::Amount | Topic::Other => false,
            _ if claims.is_a_promise(number) => true,
            _ => self.topics.iter().all(|kept| kept.1 != topic) && topics::gives(sentence, topic),
        };
        let own = claims.claims.iter().filter(|claim| claim.sentence == number);
        own.into_iter().any(|claim| matches!(claim.says, Says::Promise(promise, _) if is_lacking(promise.topic())))
    }
}
