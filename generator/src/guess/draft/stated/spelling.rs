//! The characters, or the words, of each text.

use std::collections::BTreeSet;

use super::resolve::Resolver;
use crate::guess::claims::{Says, Spelling};
use crate::guess::draft::kinds::class;
use crate::guess::draft::rule::{Domain, Rule};
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::Field;
use crate::guess::statement::Section;

impl Draft<'_> {
    /// Gives each text the alphabet or the words that the statement has for it. Returns the sentences that did.
    pub(super) fn spell(&mut self, resolver: &Resolver) -> Vec<usize> {
        let claims = resolver.claims;
        let spellings = claims.claims.iter().filter_map(|claim| match &claim.says {
            Says::Spelling(spelling) => Some((claim.sentence, spelling)),
            _ => None,
        });
        let spellings: Vec<_> = spellings.collect();
        let mut used = Vec::new();
        for field in &self.layout.fields {
            if self.kind(field.id) != Kind::Text || self.domain(field).is_some() {
                continue;
            }
            let names = |spelling: &Spelling| -> Vec<_> {
                let ids = spelling.names.iter().flat_map(|name| resolver.fields(name));
                ids.filter(|id| self.kind(*id) == Kind::Text).collect()
            };
            let (legend, mut own): (Vec<_>, Vec<_>) =
                spellings.iter().partition(|(at, _)| claims.sentences[*at].section == Section::Legend);
            own.retain(|(_, spelling)| names(spelling).is_empty() || names(spelling).contains(&field.id));
            let position = resolver.position(field.id);
            own.sort_by_key(|(at, spelling)| (names(spelling).is_empty(), *at < position, at.abs_diff(position)));
            // Of the sentences that fit by themselves, the one that allows the least is the most exact.
            let size = |spelling: &Spelling| match domain(field, &[spelling]) {
                Some(Domain::Alphabet(letters)) if spelling.is_of_text || !spelling.classes.is_empty() => {
                    letters.len() / 10
                }
                Some(Domain::Words(_)) => 0,
                _ => usize::MAX,
            };
            own.sort_by_key(|(_, spelling)| size(spelling));
            let alone = own.iter().map(|one| vec![*one]);
            let groups: Vec<_> = alone
                .chain([own.clone()])
                .chain(legend.iter().map(|one| vec![*one]))
                .chain([[own.clone(), legend.clone()].concat()])
                .collect();
            let found = groups.into_iter().find(|group| {
                let group: Vec<_> = group.iter().map(|(_, spelling)| *spelling).collect();
                domain(field, &group).is_some_and(|domain| self.state(Rule::Domain(field.id, domain)))
            });
            used.extend(found.into_iter().flatten().map(|(at, _)| at));
        }
        used
    }
}

/// What these sentences together allow, if that covers the samples.
fn domain(field: &Field, spellings: &[&Spelling]) -> Option<Domain> {
    let quoted = || spellings.iter().flat_map(|spelling| &spelling.quoted);
    let is_long = |text: &str| text.chars().count() > 1;
    if field.words().any(|word| is_long(&word.text))
        && field.words().all(|word| quoted().any(|text| *text == word.text))
    {
        // Beside words of digits, a word of letters only says what one of them means.
        let is_alike = |text: &str| !field.is_number() || !text.contains(char::is_alphabetic);
        let words: BTreeSet<_> = quoted()
            .filter(|text| {
                is_long(text) && !text.contains(' ') && is_alike(text) || field.words().any(|word| word.text == **text)
            })
            .collect();
        let has_alphabet = spellings.iter().any(|spelling| !spelling.classes.is_empty());
        if !has_alphabet && words.len() > 1 {
            return Some(Domain::Words(words.into_iter().cloned().collect()));
        }
    }
    let seen = field.letters();
    // Of several classes, as in "n digits and then lowercase letters", only those that the samples have are meant.
    let is_seen = |letter: &char| {
        seen.iter().any(|other| class(*other) == class(*letter) || letter.is_alphabetic() && other.is_alphabetic())
    };
    let mut classes: BTreeSet<char> =
        spellings.iter().flat_map(|spelling| &spelling.classes).copied().filter(is_seen).collect();
    if spellings.iter().any(|spelling| spelling.has_letters) {
        classes.extend(
            ('a'..='z').chain('A'..='Z').filter(|letter| seen.iter().any(|other| class(*other) == class(*letter))),
        );
    }
    let single: BTreeSet<char> =
        quoted().filter_map(|text| text.parse().ok()).filter(|letter: &char| !letter.is_whitespace()).collect();
    let has_digits = seen.iter().any(char::is_ascii_digit);
    let mut letters: BTreeSet<char> =
        single.into_iter().filter(|letter| has_digits || !letter.is_ascii_digit()).collect();
    if classes.is_superset(&seen) && !spellings.iter().any(|spelling| spelling.is_of_text) {
        letters.clear();
    }
    letters.extend(classes);
    letters.is_superset(&seen).then(|| Domain::Alphabet(letters.into_iter().collect()))
}
