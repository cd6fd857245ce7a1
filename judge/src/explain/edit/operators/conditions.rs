//! A condition that is too weak, too strong, or not there.

use super::texts::is_plain;
use super::variables::{near, terms_near};
use crate::explain::edit::change::{Change, apply};
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::expression::{COMPARISONS, LOGICAL};
use crate::explain::edit::hints::Symptom;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

fn is_tested(node: Node<'_>) -> bool {
    node.tested_by().is_some() && !node.is(Kind::Boolean)
}

pub(super) fn negate<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_part = node.parent().is_some_and(|parent| parent.is_binary(&LOGICAL));
    if (is_tested(node) || is_part) && !node.is_binary(&COMPARISONS) && !node.is(Kind::Unary) {
        editor.replace(node, editor.not(&node.into()), 1.0);
    }
}

/// Simple tests of the variables around `place`, each with how often it is the missing one.
fn simple_tests<'t>(editor: &Editor<'t>, place: Node<'t>) -> Vec<(Code, f32)> {
    let numbers = near(editor, place, |sort| matches!(sort, Sort::Integer | Sort::Unknown));
    let mut values: Vec<Node<'t>> = numbers.iter().map(|variable| variable.name).take(6).collect();
    values.extend(terms_near(editor, place).into_iter().take(3));

    let mut tests = Vec::new();
    for (rank, &value) in values.iter().enumerate() {
        let weight = 1.0 / (1.0 + 0.25 * rank as f32);
        let fixed = [("==", "0", 0.8), ("!=", "0", 0.8), (">", "0", 1.0), ("==", "1", 0.7), (">", "1", 0.7)];
        for (sign, number, share) in fixed.into_iter().chain([(">=", "0", 0.4), ("<", "0", 0.3)]) {
            tests.push((editor.binary(value, sign, number), weight * share));
        }
        for &other in values.iter().take(5).skip(rank + 1) {
            for sign in COMPARISONS {
                tests.push((editor.binary(value, sign, other), weight * 0.35));
            }
        }
    }
    for flag in near(editor, place, |sort| sort == Sort::Boolean).into_iter().take(3) {
        tests.extend([(flag.name.into(), 1.0), (editor.not(&flag.name.into()), 1.0)]);
    }
    for list in near(editor, place, |sort| sort == Sort::Collection && !editor.syntax.is_typed).into_iter().take(3) {
        tests.extend([(list.name.into(), 0.7), (editor.not(&list.name.into()), 0.5)]);
    }
    tests
}

/// The comparisons in a condition, each with one variable or constant changed: the case that was forgotten.
fn variations<'t>(editor: &Editor<'t>, condition: Node<'t>) -> Vec<Code> {
    let mut found = Vec::new();
    for test in condition.walk().filter(|test| test.is_binary(&COMPARISONS)).take(4) {
        let mut changes: Vec<Vec<Change>> = Vec::new();
        let names: Vec<Node<'t>> = test.walk().filter(|name| name.is(Kind::Name) && name.is_value()).collect();
        for &name in names.iter().take(3) {
            let sort = editor.sort(name);
            let others = near(editor, name, |other| other == sort && sort != Sort::Object).into_iter().take(3);
            changes.extend(others.map(|other| vec![Change::new(name.range(), other.name.text())]));
        }
        changes.extend(for_other_lists(editor, &names));
        if let [one, other] = names[..] {
            changes.push(vec![Change::new(one.range(), other.text()), Change::new(other.range(), one.text())]);
        }
        for literal in test.walk().filter(|literal| literal.kind().is_literal()).take(2) {
            let others: Vec<String> = match literal.integer() {
                Some(value) => vec![(value + 1).to_string(), (value - 1).to_string()],
                None if literal.text().len() == 3 && !literal.is(Kind::Number) => {
                    let letters = editor.hints.letters.iter().map(char::to_string).filter(|letter| is_plain(letter));
                    letters.take(6).map(|letter| format!("{0}{letter}{0}", &literal.text()[..1])).collect()
                }
                None => Vec::new(),
            };
            changes.extend(others.into_iter().map(|other| vec![Change::new(literal.range(), other)]));
        }
        let varied = |changes: &Vec<Change>| apply(editor.tree.text(), test.range(), changes);
        found.extend(changes.iter().map(|changes| Code { text: varied(changes), precedence: test.precedence() }));
        found.extend(ties(editor, test));
    }
    found
}

/// What turns `a[i] == a[j]` into `b[i] == b[j]`, where `names` are those in it.
fn for_other_lists<'t>(editor: &Editor<'t>, names: &[Node<'t>]) -> Vec<Vec<Change>> {
    let Some(&list) = names.iter().find(|name| editor.sort(**name) == Sort::Collection) else { return Vec::new() };
    let places = || names.iter().filter(|name| name.text() == list.text());
    let others = near(editor, list, |sort| sort == Sort::Collection).into_iter().take(3);
    others.map(|other| places().map(|name| Change::new(name.range(), other.name.text())).collect()).collect()
}

/// For `2 * a[i] > a[j]`, the tests of `a[i]` against `a[j]`. For `c >= 'A'`, the other end of the range.
fn ties<'t>(editor: &Editor<'t>, test: Node<'t>) -> Vec<Code> {
    let Some((left, right)) = test.sides() else { return Vec::new() };
    let term = |side: Node<'t>| side.walk().find(|part| matches!(part.kind(), Kind::Index | Kind::Name));
    let ends = [("A", "Z"), ("a", "z"), ("0", "9")].into_iter().filter(|_| right.text().len() == 3);
    let ends = ends.flat_map(|(low, high)| [(low, "<=", high), (high, ">=", low)]);
    let ends = ends.filter(|(end, ..)| right.kind().is_literal() && right.text().contains(end));
    let mut tests: Vec<Code> = ends
        .map(|(end, sign, other)| editor.binary(left, sign, Code::atom(right.text().replace(end, other))))
        .collect();
    if let Some((one, other)) = term(left).zip(term(right)).filter(|terms| *terms != (left, right)) {
        tests.extend(["!=", "=="].map(|sign| editor.binary(one, sign, other)));
    }
    tests
}

/// An `else` that should leave out the case where the two sides are equal.
pub(super) fn narrow_else<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some((left, right)) = node.condition().filter(|test| test.is_binary(&["<", ">"])).and_then(Node::sides) else {
        return;
    };
    let owner = if node.is(Kind::ElseIf) { node.next_sibling() } else { node.child(Role::Alternative) };
    let keyword = node.parts().chain(owner.into_iter().flat_map(Node::parts)).find(|word| word.text() == "else");
    if let Some((keyword, test)) = keyword.zip(node.condition()).filter(|_| !node.is(Kind::Choice)) {
        let test = editor.binary(left, if test.sign() == "<" { ">" } else { "<" }, right).text;
        editor.rewrite(keyword, (editor.words.head)(editor.words.else_if, &test).trim_end_matches(':'), 1.0);
    }
}

pub(super) fn add_condition<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some(owner) = node.tested_by().filter(|_| is_tested(node) && !node.is(Kind::Declaration)) else { return };
    let (and, or) = (editor.words.and, editor.words.or);
    let scale = if owner.is(Kind::For) { 0.15 } else { 1.0 };
    let varied = variations(editor, node).into_iter().map(|test| (test, 0.8));
    for (test, weight) in simple_tests(editor, node).into_iter().chain(varied) {
        let both = match editor.hints.symptom {
            Symptom::Crash => editor.binary(&test, and, node),
            _ => editor.binary(node, and, &test),
        };
        editor.replace(node, both, weight * scale);
        if !owner.is(Kind::For) {
            editor.replace(node, editor.binary(node, or, &test), 0.7 * weight);
        }
    }
}

/// A statement that should not always run.
pub(super) fn guard_statement<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_plain = node.is(Kind::Simple) && node.is_in_sequence() && !node.walk().any(Node::is_reading);
    let first_sets = |name: Node<'t>| editor.names.lookup(name).is_some_and(|variable| variable.name == name);
    if !is_plain
        || (editor.syntax.is_indented && !node.starts_line())
        || node.walk().filter(|name| name.is_target()).any(first_sets)
    {
        return;
    }
    for (test, weight) in simple_tests(editor, node) {
        editor.rewrite(node, editor.branch(&test, node.text()), weight);
    }
}

/// A round of a loop that should be skipped, or a call that should end at once.
pub(super) fn leave_early<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let reads = |statement: Node<'t>| statement.walk().any(Node::is_reading);
    let mut earlier = std::iter::successors(node.previous_sibling(), |other| other.previous_sibling());
    let opens_block = node.is_in_sequence() && node.starts_line() && !reads(node) && earlier.all(reads);
    let Some(owner) = node.parent().and_then(Node::parent).filter(|_| opens_block) else { return };
    let gives_value = || owner.walk().any(|inner| inner.is(Kind::Return) && inner.children().next().is_some());
    let is_main = owner.defined_name().is_some_and(|name| name.text() == "main");
    let jumps: &[&str] = match owner.kind() {
        kind if kind.is_loop() => &["continue", "break"],
        Kind::Function if is_main => &[],
        Kind::Function if gives_value() => &["return 0"],
        Kind::Function => &["return"],
        _ => &[],
    };
    let tests = if jumps.is_empty() { Vec::new() } else { simple_tests(editor, node) };
    for jump in jumps {
        for (test, weight) in tests.iter().cloned() {
            let statement = editor.branch(&test, &editor.statement(jump));
            editor.propose(node, vec![editor.before(node, &statement)], weight);
        }
    }
}

/// An index that is not checked before it is used.
pub(super) fn guard_index<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some(index) = node.child(Role::Index).filter(|index| !index.is(Kind::Slice) && !index.is(Kind::Number)) else {
        return;
    };
    let Some(condition) = node.upwards().find(|outer| is_tested(*outer)) else { return };
    let mut guards = vec![editor.binary(index, ">=", "0")];
    let list = node.child(Role::Operand).map_or("", Node::text);
    let size = (editor.words.size_of)(list);
    let sizes = near(editor, node, Sort::may_be_number).into_iter().take(5).map(|size| size.name.text().to_owned());
    guards.extend(size.into_iter().chain(sizes).map(|size| editor.binary(index, "<", Code::atom(size))));
    let weight = if editor.hints.symptom == Symptom::Crash { 0.8 } else { 0.1 };
    for (rank, guard) in guards.iter().enumerate() {
        let both = editor.binary(guard, editor.words.and, condition);
        editor.replace(condition, both, if rank < 2 { weight } else { weight / 2.0 });
    }
}

/// An answer of its own for the least input, such as `n == 1`.
pub(super) fn special_case<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let [answer] = &editor.hints.expected[..] else { return };
    let is_small = answer.parse::<i64>().is_ok_and(|answer| (-1..=2).contains(&answer));
    if !node.is_value() || !node.is_printed() || !is_small || !editor.sort(node).may_be_number() {
        return;
    }
    for variable in near(editor, node, Sort::may_be_number).into_iter().map(|variable| variable.name).chain([node]) {
        for least in ["0", "1"] {
            editor.replace(node, editor.choice(&editor.binary(variable, "==", least), answer, node.text()), 1.0);
        }
    }
}
