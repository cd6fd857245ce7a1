//! The kinds of edit. Each operator looks at one node, and proposes what a person may have meant.
//!
//! The weights follow how often each kind mends real wrong programs, for the number of edits that
//! it makes. They only set the order in which edits are tried and preferred. An operator's weight is in the table
//! below, and multiplies the shares that it gives to its own edits.

mod repeats;
#[cfg(test)]
mod tests;

pub(super) use self::texts::conversions;
pub(super) use self::types::along_with;
use super::change::Edit;
use super::editor::Editor;
use super::hints::Hints;
use super::kind::Kind;
use super::languages::{C, CPP, JAVA, PYTHON, Syntax};
use super::names::Names;
use super::node::Node;
use super::reach::Reach;
use super::tree::Tree;

struct Operator {
    name: &'static str,
    weight: f32,
    /// With none, it is for all.
    languages: &'static [&'static Syntax],
    propose: for<'t> fn(&mut Editor<'t>, Node<'t>),
}

/// Declares each module, and lists its operators with their weights and their languages.
macro_rules! operators {
    ($($module:ident { $($name:ident: $weight:literal $(in [$($language:ident),*])?),* $(,)? })*) => {
        $(mod $module;)*
        const OPERATORS: &[Operator] = &[$($(Operator {
            name: concat!(stringify!($module), "/", stringify!($name)),
            weight: $weight,
            languages: &[$($(&$language),*)?],
            propose: $module::$name,
        }),*),*];
    };
}

operators! {
    numbers { nearby: 1.0, larger: 1.0, known: 1.0, off_by_one: 1.0 }
    signs { other_sign: 1.0, other_assignment: 1.0, other_unary: 1.0 }
    variables { other_variable: 1.0, variable_for_number: 1.0, other_term: 1.0, other_element: 1.0 }
    terms { drop_part: 1.0, swap_parts: 1.0, regroup: 1.0, add_term: 1.0 }
    texts { other_text: 1.0, other_letter: 1.0, other_format: 1.0, drop_format: 0.5 in [PYTHON] }
    calls { other_function: 1.0, drop_call: 1.0, other_arguments: 1.0 in [PYTHON], add_address: 5.0 in [C, CPP] }
    library {
        widen_start: 4.0 in [CPP], exact_power: 2.0 in [C, CPP], other_container: 1.5 in [CPP], other_lookup: 1.0 in [CPP],
    }
    wraps { wrap_number: 1.0, compare_sizes: 0.12, wrap_collection: 1.0 in [PYTHON], keep_best: 0.4 }
    modulus { reduce: 1.0 }
    conditions {
        negate: 0.3, add_condition: 0.1, narrow_else: 0.4, guard_statement: 0.02, leave_early: 0.025,
        guard_index: 1.0, special_case: 0.04,
    }
    loops { other_keyword: 1.0, other_range: 1.0 }
    statements {
        delete: 1.0, delete_debugging: 0.5, other_jump: 0.8, add_jump: 1.0, add_reset: 0.5, add_sort: 0.5,
        add_return: 2.0 in [C, CPP], drop_semicolon: 3.0,
    }
    outputs { add_output: 2.0 }
    moves { move_statement: 1.0, repeat_after_loop: 0.35 }
    types {
        widen: 1.0 in [C, CPP, JAVA], widen_all: 1.1 in [C, CPP, JAVA], widen_arithmetic: 1.0 in [C, CPP, JAVA],
        narrow: 2.0 in [C, CPP], initialise: 1.0 in [C, CPP],
    }
}

/// The edits of the parts of a source that are in use, the likeliest first.
pub(crate) fn propose(tree: &Tree, hints: &Hints) -> Vec<Edit> {
    let names = Names::of(tree);
    let reach = Reach::of(tree);
    let mut editor = Editor::new(tree, &names, hints);
    for node in tree.root().walk().filter(|node| !node.is(Kind::Token) && reach.includes(*node)) {
        let chance = chance_of_fault(node) * steering(hints, node);
        for operator in OPERATORS.iter().filter(|own| own.languages.is_empty() || own.languages.contains(&tree.syntax))
        {
            (editor.operator, editor.scale) = (operator.name, operator.weight * chance);
            (operator.propose)(&mut editor, node);
        }
    }
    (editor.operator, editor.scale) = ("repeats/in_every_place", 1.0);
    repeats::in_every_place(&mut editor);

    let mut edits = editor.edits;
    edits.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    edits
}

/// A program that fails from some size on has that size in it, and one that forgets a case has a test on the same names.
fn steering(hints: &Hints, node: Node<'_>) -> f32 {
    let is_near =
        |value: i128| hints.thresholds.iter().any(|&own| (own / 4..=own.saturating_mul(4)).contains(&value.abs()));
    let is_named =
        |part: Node<'_>| part.is(Kind::Name) && hints.names.iter().any(|own| own.eq_ignore_ascii_case(part.text()));
    match () {
        () if numbers::constant(node).is_some_and(is_near) => 4.0,
        () if node.tested_by().is_some() && node.walk().any(is_named) => 1.5,
        () => 1.0,
    }
}

/// People seldom go wrong in reading the input, or in the helpers that they paste into every program.
fn chance_of_fault(node: Node<'_>) -> f32 {
    let is_simple = |statement: &Node<'_>| matches!(statement.kind(), Kind::Simple | Kind::Declaration);
    let reads = node.statement().filter(is_simple).is_some_and(|statement| statement.walk().any(Node::is_reading));
    let is_plumbing = node.function().and_then(Node::defined_name).is_some_and(|name| {
        let starts = ["next", "read", "hasNext", "skip", "isPrintable", "isSpace", "print", "write", "flush", "input"];
        starts.iter().any(|start| name.text().starts_with(start))
    });
    let is_helper = node.enclosing(Kind::Class).is_some_and(|class| {
        !class.children().flat_map(Node::children).filter_map(Node::defined_name).any(|name| name.text() == "main")
    });
    let is_shorthand = node.enclosing(Kind::Macro).is_some_and(|own| own.children().count() > 2);
    let factors = [(reads, 0.4), (is_plumbing, 0.03), (is_helper, 0.2), (is_shorthand, 0.2)];
    factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product()
}
