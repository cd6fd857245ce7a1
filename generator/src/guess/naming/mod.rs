//! Chooses among the layouts by how well the statement's names fit each, and names its fields.

mod align;
mod defaults;

pub(super) use defaults::identifiers;

use super::claims::{Claims, Mention, Name, Strength, topics};
use super::layout::{FieldId, Layout};
use super::term::Range;

/// The mention that each field has its name from. Some have none.
#[derive(Clone, Default)]
pub(super) struct Naming<'a> {
    pub(super) named: Vec<(FieldId, &'a Mention)>,
    /// The greater, the better the statement fits the layout.
    score: f32,
    /// How many of the names fit their fields badly.
    faults: usize,
}

impl<'a> Naming<'a> {
    pub(super) fn mention(&self, id: FieldId) -> Option<&'a Mention> {
        self.named.iter().find(|(named, _)| *named == id).map(|(_, mention)| *mention)
    }

    /// How much of what the statement says of the layout is untrue, from 0 for nothing to 1 or more for all.
    /// `broken` is how many of its sentences have bounds that the samples break.
    pub(super) fn misfit(&self, layout: &Layout, claims: &Claims, broken: usize) -> f32 {
        let is_sure = |mention: &&Mention| mention.strength == Strength::Drawn || mention.limits != Range::ANY;
        let missing = align::missing(self, claims).into_iter().filter(is_sure).count();
        let is_drawn = claims.mentions.iter().any(|mention| mention.strength == Strength::Drawn);
        let unnamed =
            layout.fields.iter().filter(|field| is_drawn && field.tag.is_none() && self.mention(field.id).is_none());
        let has_text = layout.fields.iter().any(|field| field.words().any(|word| word.number().is_none()));
        let is_text_foreign = has_text && !self.named.is_empty() && !claims.sentences.iter().any(topics::is_about_text);
        (missing + unnamed.count() + broken + self.faults + usize::from(is_text_foreign)) as f32
            / (self.named.len() + 1) as f32
    }

    /// The fields that a name, as it is used somewhere, fits best.
    pub(super) fn fields(&self, used: &Name) -> Vec<FieldId> {
        let best = self.named.iter().map(|(_, mention)| mention.name.fit(used)).max().filter(|&fit| fit > 0);
        self.named.iter().filter(|(_, mention)| Some(mention.name.fit(used)) == best).map(|(id, _)| *id).collect()
    }
}

/// Each layout with its names, and first the one that the statement most likely means.
pub(super) fn rank<'a>(layouts: Vec<Layout>, claims: &'a Claims) -> Vec<(Layout, Naming<'a>)> {
    let worth = |(layout, naming): &(Layout, Naming)| naming.score - layout.cost;
    let named = layouts.into_iter().map(|layout| {
        let naming = align::align(&layout, claims);
        (layout, naming)
    });
    let mut ranked: Vec<_> = named.collect();
    ranked.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    ranked
}
