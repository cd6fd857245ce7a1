//! Whether a field is an integer, a real number or a text. Digits alone may be any of them.

use crate::guess::claims::{Claims, Measure, Name, Says};
use crate::guess::layout::{Field, Layout};
use crate::guess::naming::Naming;
use crate::guess::statement::{Formula, Section};
use crate::guess::term::{Function, Range, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Integer,
    Real,
    Text,
}

pub(super) fn of(layout: &Layout, field: &Field, naming: &Naming, claims: &Claims) -> Kind {
    let is_digits = field.words().all(|word| word.text.bytes().all(|byte| byte.is_ascii_digit()));
    let has_leading_zero =
        field.words().any(|word| word.text.starts_with('0') && word.integer.is_none() && !word.text.starts_with("0."));
    if !field.is_number() || has_leading_zero {
        Kind::Text
    } else if field.words().any(|word| word.text.contains('.')) {
        Kind::Real
    } else if is_digits
        && !layout.is_count(field.id)
        && field.list.is_none()
        && is_digit_string(layout, field, naming, claims)
    {
        Kind::Text
    } else {
        Kind::Integer
    }
}

fn is_digit_string(layout: &Layout, field: &Field, naming: &Naming, claims: &Claims) -> bool {
    let longest = field.words().map(|word| word.length()).max().unwrap_or(0);
    let counts_digits = |other: &Field| field.sees(other) && field.has_length(&other.id.value());
    let is_counted =
        layout.fields.iter().any(counts_digits) && (longest > 2 || longest == 2 && field.words().count() > 3);
    let is_binary = field.words().all(|word| word.text.bytes().all(|byte| b"01".contains(&byte)));
    let is_odd_number = field.words().any(|word| word.integer.is_none_or(|value| value > i64::MAX.into()))
        || is_binary && field.words().any(|word| word.text.matches('1').count() > 2);
    let about_input = claims.claims.iter().filter(|claim| claims.section(claim) != Section::Legend);
    let Some(mention) = naming.mention(field.id) else {
        let spells_digits =
            |says: &Says| matches!(says, Says::Spelling(spelling) if spelling.is_of_text && spelling.names.is_empty());
        let bounds_digits = |says: &Says| layout.fields.len() == 1 && matches!(says, Says::Unnamed(Measure::Length, _));
        let spells_digits = |says: &Says| spells_digits(says) || bounds_digits(says);
        let is_only_text =
            layout.fields.iter().all(Field::is_number) && layout.fields.last().is_some_and(|last| last.id == field.id);
        return is_counted
            || is_odd_number
            || is_only_text && longest > 1 && about_input.into_iter().any(|claim| spells_digits(&claim.says));
    };
    let is_own = |term: &Formula| term.leaf().is_some_and(|symbol| mention.name.fit(&Name::of(symbol)) > 6);
    let says_text = |says: &Says| match says {
        // A magnitude has no lower bound.
        Says::Chain(chain) => chain.sides[1..].iter().flatten().any(|term| {
            matches!(term, Term::Call(Function::Abs, inner) if is_own(&inner[0])) && chain.sides[0][0] != Term::Int(0)
        }),
        Says::Spelling(spelling) => {
            spelling.is_of_text && spelling.names.first().is_some_and(|symbol| is_own(&Term::Leaf(symbol.clone())))
        }
        _ => false,
    };
    let is_row_of_cells = !mention.extents.is_empty() && field.blocks.len() < mention.extents.len();
    let is_said = mention.is_text || about_input.into_iter().any(|claim| says_text(&claim.says));
    is_row_of_cells && longest > 1
        || mention.limits == Range::ANY && (is_said || is_counted || is_odd_number)
        || is_counted && longest > 2 && mention.limits.high < 10.0
}

/// The same for all small letters, for all capitals, and for all digits.
pub(super) fn class(letter: char) -> char {
    match letter {
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        '0'..='9' => '0',
        other => other,
    }
}
