//! The kinds of edit. Each operator looks at one node, and proposes what a person may have meant.
//!
//! The weights follow how often each kind mends real wrong programs, for the number of edits that
//! it makes. They only set the order in which edits are tried and preferred.

mod calls;
mod conditions;
mod loops;
mod modulus;
mod moves;
mod numbers;
mod outputs;
mod repeats;
mod signs;
mod statements;
mod terms;
mod texts;
mod types;
mod variables;
mod wraps;

#[cfg(test)]
mod tests;

use super::change::Edit;
use super::editor::Editor;
use super::hints::Hints;
use super::kind::Kind;
use super::names::Names;
use super::node::Node;
use super::reach::Reach;
use super::syntax::Tree;

type Operator = for<'t> fn(&mut Editor<'t>, Node<'t>);

const OPERATORS: &[Operator] = &[
    numbers::nearby,
    numbers::larger,
    numbers::known,
    numbers::off_by_one,
    signs::other_sign,
    signs::other_assignment,
    signs::other_unary,
    variables::other_variable,
    variables::variable_for_number,
    variables::other_term,
    variables::other_element,
    terms::drop_part,
    terms::swap_parts,
    terms::regroup,
    terms::add_term,
    texts::other_text,
    texts::other_letter,
    texts::other_format,
    texts::drop_format,
    calls::other_function,
    calls::drop_call,
    calls::other_arguments,
    calls::add_address,
    wraps::wrap_number,
    wraps::compare_sizes,
    wraps::wrap_collection,
    wraps::keep_best,
    modulus::reduce,
    conditions::negate,
    conditions::add_condition,
    conditions::narrow_else,
    conditions::guard_statement,
    conditions::leave_early,
    conditions::guard_index,
    conditions::special_case,
    loops::other_keyword,
    loops::other_range,
    statements::delete,
    statements::other_jump,
    statements::add_jump,
    statements::add_reset,
    statements::add_sort,
    statements::add_return,
    statements::drop_semicolon,
    outputs::add_output,
    moves::move_statement,
    moves::repeat_after_loop,
    types::widen,
    types::narrow,
    types::widen_arithmetic,
    types::initialise,
];

/// The edits of the parts of a source that are in use, the likeliest first.
pub(crate) fn propose(tree: &Tree, hints: &Hints) -> Vec<Edit> {
    let names = Names::of(tree);
    let reach = Reach::of(tree);
    let mut editor = Editor::new(tree, &names, hints);
    for node in tree.root().walk().filter(|node| !node.is(Kind::Token) && reach.includes(*node)) {
        editor.scale = chance_of_fault(node);
        OPERATORS.iter().for_each(|operator| operator(&mut editor, node));
    }
    editor.scale = 1.0;
    types::widen_all(&mut editor);
    statements::delete_debugging(&mut editor);
    repeats::in_every_place(&mut editor);

    let mut edits = editor.edits;
    edits.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    edits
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
