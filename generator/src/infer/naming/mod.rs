//! Chooses among the layouts by how well the statement's names fit each, and names its fields.

mod align;
mod defaults;

pub(super) use defaults::identifiers;

use super::claims::{Claims, Mention, Name};
use super::layout::{FieldId, Layout};

/// The mention that each field has its name from. Some have none.
#[derive(Clone, Default)]
pub(super) struct Naming<'a> {
    pub(super) named: Vec<(FieldId, &'a Mention)>,
    /// The greater, the better the statement fits the layout.
    score: f32,
}

impl<'a> Naming<'a> {
    pub(super) fn mention(&self, id: FieldId) -> Option<&'a Mention> {
        self.named.iter().find(|(named, _)| *named == id).map(|(_, mention)| *mention)
    }

    /// Whether the statement seems to be that of another problem. `broken` is how many of its bounds the samples break.
    pub(super) fn is_mismatch(&self, layout: &Layout, claims: &Claims, broken: usize) -> bool {
        let missing = align::missing(self, claims).len();
        let unnamed = layout.fields.len() - self.named.len();
        missing + 2 * broken > self.named.len() && (broken > 1 || missing > 0 && unnamed + broken > 0 || missing > 2)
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
    if std::env::var_os("DBG").is_some() {
        for (l, n) in ranked.iter().take(5) {
            eprintln!(
                "R {:.1} {:.1} {:?} {}",
                l.cost,
                n.score,
                l.fields
                    .iter()
                    .map(|f| format!(
                        "{}{}{}{}",
                        "(".repeat(f.blocks.len()),
                        f.id.line,
                        n.mention(f.id).map_or("_".into(), |m| m.name.spelled()),
                        if f.list.is_some() { "[]" } else { "" }
                    ))
                    .collect::<Vec<_>>()
                    .join(" "),
                ranked.len()
            );
        }
    } // DEBUG
    ranked
}
