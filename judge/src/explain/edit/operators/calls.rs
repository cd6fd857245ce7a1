//! A call of the wrong function, a call too many, and wrong arguments.

use super::variables::near;
use crate::explain::edit::change::Change;
use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::languages;
use crate::explain::edit::macros::words;
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

/// Functions that are taken for each other.
const ALIKE: [&[&str]; 31] = [
    &["min", "max"],
    &["fmin", "fmax"],
    &["MIN", "MAX"],
    &["chmin", "chmax"],
    &["min_element", "max_element"],
    &["floor", "ceil", "round"],
    &["lower_bound", "upper_bound"],
    &["bisect_left", "bisect_right"],
    &["find", "rfind"],
    &["indexOf", "lastIndexOf"],
    &["any", "all"],
    &["pop", "popleft"],
    &["append", "appendleft"],
    &["front", "back"],
    &["push_back", "push_front"],
    &["pop_back", "pop_front"],
    &["pollFirst", "pollLast", "poll"],
    &["peekFirst", "peekLast", "peek"],
    &["addFirst", "addLast", "add"],
    &["first", "last"],
    &["higher", "ceiling"],
    &["lower", "floor", "upper"],
    &["floorKey", "lowerKey", "ceilingKey", "higherKey"],
    &["isupper", "islower"],
    &["toupper", "tolower"],
    &["toUpperCase", "toLowerCase"],
    &["startswith", "endswith"],
    &["startsWith", "endsWith", "contains"],
    &["strip", "lstrip", "rstrip"],
    &["permutations", "combinations", "combinations_with_replacement"],
    &["keys", "values"],
];

/// A function, and one that may have been meant, but not the other way round.
const BETTER: [(&str, &str); 15] = [
    ("add", "contains"),
    ("print", "println"),
    ("println", "print"),
    ("nextInt", "nextLong"),
    ("next", "nextLine"),
    ("nextLine", "next"),
    ("abs", "llabs"),
    ("abs", "fabs"),
    ("sqrt", "isqrt"),
    ("sqrt", "sqrtl"),
    ("bisect", "bisect_left"),
    ("remove", "discard"),
    ("int", "round"),
    ("set", "list"),
    ("list", "sorted"),
];

/// Words that are changed wherever they stand, as when an import names them too.
const EVERYWHERE: [(&str, &str); 6] = [
    ("HashSet", "TreeSet"),
    ("HashMap", "TreeMap"),
    ("HashMap", "LinkedHashMap"),
    ("set", "multiset"),
    ("unordered_map", "map"),
    ("greater", "less"),
];

pub(super) fn other_function<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if matches!(node.kind(), Kind::Type) {
        for (old, new) in EVERYWHERE.iter().filter(|(old, _)| *old == node.text()) {
            let places = words(editor.tree.text()).filter(|(_, word)| word == old);
            editor.propose(node, places.map(|(at, _)| Change::new(at..at + old.len(), *new)).collect(), 0.5);
        }
    }
    if node.role() == Role::Name && node.parent_is(Kind::Member) {
        let pairs = [("first", "second"), ("x", "y"), ("fi", "se"), ("l", "r"), ("MAX_VALUE", "MIN_VALUE")];
        for (one, other) in pairs.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]) {
            if node.text() == one {
                editor.rewrite(node, other, 0.6);
            }
        }
    }
    let Some(name) = node.callee() else { return };
    let alike = ALIKE.iter().filter(|family| family.contains(&name.text())).flat_map(|family| family.iter().copied());
    let better = BETTER.iter().filter(|(old, _)| *old == name.text()).map(|(_, new)| *new);
    let functions = || editor.tree.root().walk().filter(|function| function.is(Kind::Function));
    let named = |function: &Node<'t>| function.defined_name().map_or("", Node::text);
    let own = functions().find(|function| named(function) == name.text());
    for other in alike.chain(better) {
        let is_missing = match other {
            _ if own.is_some() && editor.syntax.needs_headers => editor.tree.named(other).next().is_none(),
            "contains" if !node.is_value() => true,
            _ if editor.words.own_functions.contains(&other) => false,
            _ => languages::ALL.iter().any(|syntax| syntax.words.own_functions.contains(&other)),
        };
        if !is_missing {
            editor.rewrite(name, other, 0.9);
        }
    }
    // Another of the program's own functions, with as many parameters.
    let parameters = |function: Node<'t>| {
        let head = function.walk().take_while(|part| part.role() != Role::Body);
        head.filter(|part| part.is(Kind::Name)).count()
    };
    if let Some(own) = own {
        let others: Vec<Node<'t>> = functions().filter(|other| parameters(*other) == parameters(own)).take(6).collect();
        for other in others.iter().map(named).filter(|other| *other != "main" && !other.starts_with("__")) {
            editor.rewrite(name, other, 0.1);
        }
    }
}

pub(super) fn drop_call<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if !node.is(Kind::Call) || !node.is_value() || node.is_reading() || node.is_printing() {
        return;
    }
    let keeps_sort = node.calls(&["min", "max", "abs", "sorted", "reversed", "set", "int", "round", "floor", "ceil"]);
    for argument in node.arguments().into_iter().take(3).filter(|argument| argument.is_value()) {
        if keeps_sort || editor.sort(argument).goes_with(editor.sort(node)) {
            editor.replace(node, argument, if keeps_sort { 0.6 } else { 0.1 });
        }
    }
    if let Some(receiver) = node.receiver().filter(|receiver| editor.sort(*receiver) == editor.sort(node)) {
        editor.replace(node, receiver, 0.3);
    }
}

pub(super) fn other_arguments<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let arguments = node.arguments();
    if !node.is(Kind::Call) {
        return;
    }
    let close = node.end() - 1..node.end();
    let is_short = editor.hints.printed.len() < editor.hints.expected.len();
    let missing = if is_short { editor.hints.missing_numbers() } else { Vec::new() };
    if let Some(first) = arguments.first().filter(|_| node.calls(&["print"])) {
        missing.iter().for_each(|number| editor.rewrite(*first, format!("{number}, {}", first.text()), 0.15));
    }
    let mut add = |argument: &str, weight: f32| {
        let comma = if arguments.is_empty() { "" } else { ", " };
        editor.propose(node, vec![Change::new(close.clone(), format!("{comma}{argument})"))], weight);
    };
    if node.calls(&["sort", "sorted"]) && !node.text().contains("reverse") {
        add("reverse=True", 0.8);
    }
    if node.calls(&["print"]) {
        add("sep=\"\"", 0.3);
        add("end=\"\"", 0.1);
        // A value that the answer has, and the output lacks.
        for number in missing.iter().filter(|_| !node.text().contains('=')) {
            add(&number.to_string(), 0.15);
        }
    }
    if node.calls(&["min", "max"]) && arguments.len() == 1 {
        add("default=0", 0.15);
    }
    if node.calls(&["min", "max"]) && arguments.len() > 1 {
        add("0", 0.2);
        for other in near(editor, node, Sort::may_be_number).into_iter().take(6) {
            editor.propose(node, vec![Change::new(close.clone(), format!(", {})", other.name.text()))], 0.15);
        }
    }
    for (at, argument) in arguments.iter().enumerate() {
        let is_optional = argument.is(Kind::Other) || node.calls(&["print", "range", "min", "max", "pop", "split"]);
        let range = match (at.checked_sub(1), arguments.get(at + 1)) {
            (Some(before), _) => arguments[before].end()..argument.end(),
            (None, Some(next)) => argument.start()..next.start(),
            (None, None) => argument.range(),
        };
        if is_optional && !argument.is(Kind::Comprehension) {
            editor.propose(node, vec![Change::new(range, "")], 0.4);
        }
    }
    if node.calls(&["pop"]) && arguments.is_empty() {
        editor.replace(node, Code::atom(format!("{}0)", &node.text()[..node.text().len() - 1])), 0.4);
    }
}

/// `scanf("%d", n)`, with no `&`.
pub(super) fn add_address<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_read = node.call_around().is_some_and(|call| call.calls(&["scanf"]));
    if is_read && matches!(editor.sort(node), Sort::Integer | Sort::Real) {
        editor.rewrite(node, format!("&{}", node.text()), 1.0);
    }
}
