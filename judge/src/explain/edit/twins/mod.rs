//! Twins: copies of a program that print what it prints, unless it has a fault of one kind.
//!
//! A twin differs from its source at some sites. With fewer of them changed, it tells which one matters.

mod digits;
mod exact;
mod formats;
mod infinity;
mod java_integers;
mod native_types;
mod unset;

pub(crate) use self::infinity::has_infinity;
use super::change::{Change, Edit, apply};
use super::editor::Editor;
use super::hints::Hints;
use super::languages::Syntax;
use super::names::Names;
use super::node::Node;
use super::reach::Reach;
use super::tree::Tree;

/// Wider integers and reals, larger infinities, and more digits.
pub(crate) const WIDER: &[&Difference] = &[
    &native_types::TYPE,
    &native_types::TOTAL,
    &formats::FORMAT,
    &java_integers::VARIABLE,
    &java_integers::ARITHMETIC,
    &infinity::INFINITY,
    &exact::NATIVE_POWER,
    &exact::JAVA_POWER,
    &exact::PYTHON_POWER,
    &exact::QUOTIENT,
    &digits::DIGITS,
];
/// Rubbish in the variables that are declared with no value.
pub(crate) const UNSET: &[&Difference] = &[&unset::UNSET];

/// What changes at a site. It is also given the nodes of all the sites that change.
type Changes = for<'t> fn(&Editor<'t>, Node<'t>, &[Node<'t>]) -> Vec<Change>;

/// One way in which a twin differs.
pub(crate) struct Difference {
    languages: &'static [&'static Syntax],
    /// If the node is a site, what is different there, in words that can follow "when".
    site: for<'t> fn(&Editor<'t>, Node<'t>, &Task) -> Option<String>,
    changes: Changes,
    /// What its author should write. With none, the search for an edit has to find that.
    remedy: Option<Changes>,
    /// What the changes need, once, wherever it goes.
    prelude: fn(&Tree) -> Option<Change>,
    /// Whether it changes types, or counts on that. Such a twin may not compile.
    changes_types: bool,
}

/// What a twin has to know of the problem.
#[derive(Default)]
pub(crate) struct Task {
    /// Those that the statement gives a meaning to, and that are therefore no infinity.
    pub numbers: Vec<f64>,
    /// Whether answers have fractions.
    pub is_real: bool,
    pub has_tolerance: bool,
}

#[derive(Clone)]
pub(crate) struct Site {
    difference: &'static Difference,
    node: usize,
    pub line: usize,
    /// Such as "`sum` on line 11 is 64-bit".
    pub words: String,
}

impl Site {
    pub(crate) fn changes_types(&self) -> bool {
        self.difference.changes_types
    }
}

fn with_editor<T>(tree: &Tree, work: impl for<'t> FnOnce(&Editor<'t>) -> T) -> T {
    work(&Editor::new(tree, &Names::of(tree), &Hints::default()))
}

/// The sites of a source, in the order of its text.
pub(crate) fn sites(tree: &Tree, differences: &[&'static Difference], task: &Task) -> Vec<Site> {
    let differences = || differences.iter().filter(|own| own.languages.contains(&tree.syntax));
    with_editor(tree, |editor| {
        let (reach, mut sites) = (Reach::of(editor.tree), Vec::new());
        for node in editor.tree.root().walk() {
            for &difference in differences() {
                let words = (difference.site)(editor, node, task).filter(|_| reach.includes(node));
                sites.extend(words.map(|words| Site { difference, node: node.index, line: node.line(), words }));
            }
        }
        sites
    })
}

/// The changes at `sites`, with the remedies in their place at those that are `mended`.
fn changes(tree: &Tree, sites: &[Site], mended: &[Site]) -> Vec<Change> {
    let mut all = with_editor(tree, |editor| {
        let nodes: Vec<_> = sites.iter().map(|site| Node::new(editor.tree, site.node)).collect();
        let at = |(site, &node): (&Site, _)| {
            let remedy = site
                .difference
                .remedy
                .filter(|_| mended.iter().any(|own| own.node == site.node && own.words == site.words));
            remedy.unwrap_or(site.difference.changes)(editor, node, &nodes)
        };
        sites.iter().zip(&nodes).flat_map(at).collect::<Vec<_>>()
    });
    all.sort_by_key(|change| (change.range.start, change.range.end));
    all.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    all
}

/// The source with these sites changed. Those that are `mended` have their remedies.
pub(crate) fn twin(tree: &Tree, sites: &[Site], mended: &[Site]) -> String {
    let mut all = changes(tree, sites, mended);
    for prelude in sites.iter().filter_map(|site| (site.difference.prelude)(tree)) {
        if !all.contains(&prelude) {
            all.insert(all.partition_point(|change| change.range.start < prelude.range.start), prelude);
        }
    }
    apply(tree.text(), 0..tree.text().len(), &all)
}

/// The edit that mends these sites, if each has a remedy.
pub(crate) fn remedy(tree: &Tree, sites: &[Site]) -> Option<Edit> {
    let line = sites.first().filter(|_| sites.iter().all(|site| site.difference.remedy.is_some()))?.line;
    let changes = Some(changes(tree, sites, sites)).filter(|changes| !changes.is_empty())?;
    Some(Edit { changes, line, operator: "twins/remedy", weight: 1.0, moves_flow: false })
}

fn insertion(at: usize, text: impl Into<String>) -> Change {
    Change::new(at..at, text)
}

/// Puts a node between two texts, and leaves room for changes inside it.
fn wrapped(node: Node<'_>, before: &str, after: &str) -> Vec<Change> {
    vec![insertion(node.start(), before), insertion(node.end(), after)]
}

/// Such as "`a * b` on line 7".
fn named(node: Node<'_>, text: &str) -> String {
    let text = crate::base::text::clip(&text.split_whitespace().collect::<Vec<_>>().join(" "), 40);
    format!("`{text}` on line {}", node.line())
}

#[cfg(test)]
mod tests;
