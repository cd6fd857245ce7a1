//! The same slip in several places, as comes of copying a line.

use std::collections::BTreeMap;

use crate::explain::edit::change::Change;
use crate::explain::edit::editor::Editor;
use crate::explain::edit::node::Node;

/// In how many places at most one edit is made.
const MOST: usize = 8;
/// Rare edits are not repeated.
const LEAST_WEIGHT: f32 = 0.1;

/// What the changes of one slip have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness<'t> {
    /// The old text and the new.
    Change(&'t str, String),
    /// The text around it too.
    Setting(&'t str, String, &'t str),
    /// Whether a `<` or a `>` comes to allow equality, or stops to.
    Strictness(bool),
}

pub(super) fn in_every_place(editor: &mut Editor<'_>) {
    let (source, root) = (editor.tree.text(), editor.tree.root());
    let mut groups: BTreeMap<Likeness<'_>, Vec<(Change, f32)>> = BTreeMap::new();
    for edit in editor.edits.iter().filter(|edit| edit.weight >= LEAST_WEIGHT) {
        let [change] = &edit.changes[..] else { continue };
        if change.range.is_empty() {
            continue;
        }
        let (old, new) = (&source[change.range.clone()], change.text.as_str());
        let around = root.covering(&change.range).parent().map(Node::text);
        let is_strictness = matches!((old, new), ("<", "<=") | (">", ">=") | ("<=", "<") | (">=", ">"));
        let likenesses = [
            Some(Likeness::Change(old, new.to_owned())),
            around.map(|around| Likeness::Setting(old, new.to_owned(), around)),
            is_strictness.then_some(Likeness::Strictness(new.ends_with('='))),
        ];
        for likeness in likenesses.into_iter().flatten() {
            groups.entry(likeness).or_default().push((change.clone(), edit.weight));
        }
    }

    for (likeness, mut group) in groups {
        group.sort_by_key(|(change, _)| change.range.start);
        let line = |change: &Change| editor.tree.line_at(change.range.start);
        let on_one_line = group.chunk_by(|(one, _), (other, _)| line(one) == line(other));
        let is_distinct = match likeness {
            Likeness::Change(old, _) => old.len() > 2,
            Likeness::Setting(..) => true,
            Likeness::Strictness(_) => false,
        };
        let mut sets: Vec<(&[(Change, f32)], f32)> = vec![(&group, if is_distinct { 0.6 } else { 0.3 })];
        sets.extend(on_one_line.map(|set| (set, 0.4)));
        sets.extend(group.windows(2).filter(|pair| line(&pair[1].0) - line(&pair[0].0) <= 4).map(|pair| (pair, 0.12)));
        for (set, share) in sets.into_iter().filter(|(set, _)| (2..=MOST).contains(&set.len())) {
            let weight = set.iter().map(|(_, weight)| weight).sum::<f32>() / set.len() as f32;
            let changes = set.iter().map(|(change, _)| change.clone()).collect();
            editor.propose(root.covering(&set[0].0.range), changes, weight * share);
        }
    }
}
