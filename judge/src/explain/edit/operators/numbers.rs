//! A wrong constant, and a value that is off by one.

use crate::explain::edit::editor::{Code, Editor};
use crate::explain::edit::expression::{ATOM, COMPARISONS, UNARY};
use crate::explain::edit::hints::Symptom;
use crate::explain::edit::kind::{Kind, Role};
use crate::explain::edit::names::Sort;
use crate::explain::edit::node::Node;

pub(super) const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];

/// A whole number as the source's language writes it.
pub(super) fn number(editor: &Editor<'_>, value: i128) -> Code {
    let suffix = if i32::try_from(value).is_ok() { "" } else { editor.words.long.1 };
    Code { text: format!("{value}{suffix}"), precedence: if value < 0 { UNARY } else { ATOM } }
}

/// The value of an expression that is made of numbers alone, such as `10 ** 9 + 7` or `1e9`.
pub(super) fn constant(node: Node<'_>) -> Option<i128> {
    let value = match node.kind() {
        Kind::Number => node.integer().or_else(|| {
            let real: f64 = node.text().parse().ok()?;
            (real.fract() == 0.0 && real.abs() < 1e30).then_some(real as i128)
        })?,
        Kind::Parens | Kind::Cast => constant(node.children().last()?)?,
        Kind::Unary if node.sign() == "-" => -constant(node.children().last()?)?,
        Kind::Member | Kind::Name => match node.text() {
            "Integer.MAX_VALUE" | "INT_MAX" => i32::MAX.into(),
            "Integer.MIN_VALUE" | "INT_MIN" => i32::MIN.into(),
            _ => return None,
        },
        _ => {
            let (left, right) = node.sides().filter(|_| node.is(Kind::Binary))?;
            let (left, right) = (constant(left)?, constant(right)?);
            match node.sign() {
                "+" => left.checked_add(right)?,
                "-" => left.checked_sub(right)?,
                "*" => left.checked_mul(right)?,
                "**" => left.checked_pow(right.try_into().ok()?)?,
                "<<" => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?)?,
                _ => return None,
            }
        }
    };
    Some(value).filter(|value| value.abs() < 10_i128.pow(30))
}

/// The value of a constant expression that is not a part of a longer one.
fn whole_constant(node: Node<'_>) -> Option<i128> {
    let is_part = node.parent().is_some_and(|parent| constant(parent).is_some());
    constant(node).filter(|_| !is_part && node.is_value())
}

/// Whether it is how many elements an array is made with.
pub(super) fn is_size(node: Node<'_>) -> bool {
    let repeats_list = |product: Node<'_>| product.sign() == "*" && product.children().any(|side| side.is(Kind::List));
    let outer = node.parent().filter(|parent| parent.is(Kind::Parens)).unwrap_or(node);
    node.role() == Role::Size
        || node.parent_is(Kind::Size)
        || node
            .call_around()
            .is_some_and(|owner| owner.is(Kind::Declarator) && owner.arguments().first() == Some(&node))
        || outer.parent().is_some_and(repeats_list)
}

/// A number that is a little off.
pub(super) fn nearby<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    if node.is(Kind::Boolean) {
        let is_true = node.text().eq_ignore_ascii_case("true");
        let (yes, no) = (editor.words.yes, editor.words.no);
        editor.replace(node, if is_true { no } else { yes }, 0.8);
    }
    let Some(value) = node.integer() else { return };
    let suffix = &node.text()[node.text().trim_end_matches(['l', 'L', 'u', 'U']).len()..];
    let mut others = vec![(value + 1, 1.2), (value - 1, 1.2), (value + 2, 0.25), (0, 0.4), (1, 0.3)];
    others.extend([(value - 2, 0.15)].iter().filter(|_| value > 1));
    others.extend([(value * 2, 0.2), (value * 10, 0.2), (value / 2, 0.1)].iter().filter(|_| value > 2));
    others.extend([(value / 10, 0.3)].iter().filter(|_| value > 10 && value % 10 == 0));
    // Nobody means `11 ** 9`, `2 << 60` or 179 degrees.
    let is_base = node.parent().is_some_and(|power| power.is_binary(&["**", "<<"]) && power.start() == node.start());
    // In C, a size costs a build of its own, and one that is a little off nearly always crashes.
    let is_spare = node.role() == Role::Size && editor.hints.symptom == Symptom::WrongOutput;
    let scale = if is_base || is_spare {
        0.1
    } else if [180, 360].contains(&value) || MODULI.contains(&value) {
        0.02
    } else {
        1.0
    };
    for (other, weight) in others {
        let mut code = number(editor, other);
        if !suffix.is_empty() {
            code.text = format!("{other}{suffix}");
        }
        let is_pointless = (other < 0 && (is_size(node) || node.parent_is(Kind::Binary) && node.room() > 11))
            || (other < value && node.role() == Role::Size && editor.hints.symptom != Symptom::None);
        if !is_pointless {
            editor.replace(node, code, weight * scale);
        }
    }
}

/// A size, a bound or an "infinity" that is too small.
pub(super) fn larger<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let crashes = if editor.hints.symptom == Symptom::Crash { 3.0 } else { 1.0 };
    let whole = whole_constant(node);
    if is_size(node) && whole.is_none() && node.is_value() {
        editor.replace(node, editor.binary(node, "+", "1"), 0.6 * crashes);
        editor.replace(node, editor.binary("2", "*", node), 0.2 * crashes);
    }
    let Some(value) = whole else { return };
    let is_scientific = node.is(Kind::Number) && node.text().contains('e');
    let ([huge, most], precedence) = editor.words.huge;
    let huge = Code { text: if is_scientific { "1e18" } else { huge }.to_owned(), precedence };
    let starts_variable = matches!(node.role(), Role::Value | Role::Right) && !node.parent_is(Kind::Binary);
    if is_size(node) || (5..100_000_000).contains(&value) {
        let bounds = editor.hints.bounds.iter().filter(|&&bound| value <= bound + 1 && bound <= 10_000_000);
        let weight = if is_size(node) { crashes } else { 0.15 };
        for (rank, bound) in bounds.take(3).enumerate() {
            editor.replace(node, number(editor, bound + 5), weight * 1.5 / (1.0 + rank as f32));
        }
        for (factor, share) in [(2, 0.5), (10, 0.7), (100, 0.3)] {
            editor.replace(node, number(editor, value * factor), weight * share);
        }
    }
    let name = editor.tree.text()[..node.start()].trim_end_matches([' ', '\t', '=']).split_whitespace().next_back();
    let is_infinity = value.abs() >= 99 || name.is_some_and(|name| name.to_lowercase().ends_with("inf"));
    if MODULI.contains(&value) || is_size(node) || (!is_infinity && !starts_variable) {
        return;
    }
    // The start of a search for the least or the greatest.
    let weight = if is_infinity { 1.3 } else { 0.15 };
    let signs: &[i128] = if is_infinity && value != 0 { &[value.signum()] } else { &[1, -1] };
    for &sign in signs {
        let signed = |code: &Code| match sign {
            1 => code.clone(),
            _ => Code { text: format!("-{}", code.text), precedence: UNARY },
        };
        if value.abs() < 2_000_000_000 && editor.syntax.is_typed {
            editor.replace(node, signed(&Code::atom("2000000000")), weight);
        }
        if value.abs() < 10_i128.pow(18) {
            editor.replace(node, signed(&huge), weight * 0.9);
        }
        if value.abs() >= 10_i128.pow(15) {
            editor.replace(node, signed(&Code { text: most.to_owned(), ..huge.clone() }), weight * 0.9);
        }
    }
}

/// A number that the problem suggests: a bound, a modulus, or the answer itself.
pub(super) fn known<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let Some(value) = whole_constant(node) else { return };
    if value > 1_000_000 {
        let is_modulus = value % 10 != 0 && value % 2 != 0;
        for modulus in MODULI.into_iter().filter(|_| is_modulus) {
            editor.replace(node, number(editor, modulus), 2.0);
        }
    }
    if value > 2 && !is_size(node) {
        for &bound in editor.hints.bounds.iter().filter(|&&bound| bound > 2) {
            editor.replace(node, number(editor, bound), 0.3);
            editor.replace(node, number(editor, bound + 1), 0.25);
        }
        let others = editor.tree.root().walk().filter_map(Node::integer).filter(|&other| other > 2);
        for other in others.filter(|other| (value / 10..=value * 10).contains(other)).take(12) {
            editor.replace(node, number(editor, other), 0.15);
        }
    }
    if (3..=130).contains(&value) {
        // Days, hours, digits and letters.
        for usual in [7, 9, 10, 12, 24, 26, 30, 31, 32, 60, 64, 100] {
            editor.replace(node, number(editor, usual), 0.04);
        }
    }
    let is_result = node.is_printed() || node.parent_is(Kind::Return) || node.parent_is(Kind::Assign);
    for answer in editor.hints.missing_numbers() {
        editor.replace(node, number(editor, answer), if is_result { 0.8 } else { 0.05 });
    }
}

/// A value that wants a `+ 1` or a `- 1`.
pub(super) fn off_by_one<'t>(editor: &mut Editor<'t>, node: Node<'t>) {
    let is_number = matches!(editor.sort(node), Sort::Integer | Sort::Unknown);
    if !node.is_value() || !is_number || constant(node).is_some() || node.role() == Role::Operand && node.room() == ATOM
    {
        return;
    }
    let Some(parent) = node.parent() else { return };
    if parent.is_binary(&["+", "-"]) || node.is(Kind::Parens) || node.tested_by().is_some() {
        return;
    }
    if node.is_binary(&["+", "-"]) && node.sides().is_some_and(|(_, right)| right.integer().is_some()) {
        return;
    }
    let is_bound = node.call_around().is_some_and(|call| call.calls(&["range"])) || parent.is(Kind::Slice);
    let weight = match parent.kind() {
        _ if is_bound => 1.3,
        Kind::Binary if parent.is_binary(&COMPARISONS) => 0.4,
        Kind::Binary if !parent.is_stream() => 0.3,
        _ => 0.6,
    };
    for sign in ["+", "-"] {
        editor.replace(node, editor.binary(node, sign, "1"), weight);
    }
}
