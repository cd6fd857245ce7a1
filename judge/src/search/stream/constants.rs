//! The literals of a source, in any language whose literals look like C's or Python's.

use std::collections::HashSet;

use gavel_generator::Constants;

/// What types can hold, which sources seldom spell out.
const LIMITS: [i64; 6] = [0, 1 << 15, 1 << 31, 1 << 32, 1 << 53, i64::MAX];
const LONGEST_WORD: usize = 40;

pub(super) fn constants<'a>(sources: impl IntoIterator<Item = &'a str>) -> Constants {
    let mut all = Constants::default();
    all.numbers.extend(LIMITS);
    for line in sources.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("#include")) {
        scan(line, &mut all);
    }
    all.numbers.sort_unstable();
    all.numbers.dedup();
    // The letters of a word are often written one by one, so the order is kept.
    let mut seen = HashSet::new();
    all.words.retain(|word| seen.insert(word.clone()));
    all
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn scan(mut rest: &str, all: &mut Constants) {
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        rest = if let Some((value, after)) = number(rest) {
            all.numbers.extend(worked_out(value, after));
            after
        } else if let Some((word, after)) = matches!(first, '"' | '\'').then(|| after_first.split_once(first)).flatten()
        {
            all.words.extend((1..=LONGEST_WORD).contains(&word.len()).then(|| word.to_owned()));
            all.numbers.extend(word.parse::<i64>());
            after
        } else if is_in_name(first) {
            rest.trim_start_matches(is_in_name)
        } else {
            after_first
        };
    }
}

/// A number, and each step of what follows it if that is like `10**9 + 7`, `1 << 30` or `2 * 10**5`.
fn worked_out(first: i64, rest: &str) -> Vec<i64> {
    type Operation = fn(i64, i64) -> Option<i64>;
    const OPERATIONS: [(&str, Operation); 5] = [
        ("**", |a, b| a.checked_pow(b.try_into().ok()?)),
        ("<<", |a, b| a.checked_mul(2_i64.checked_pow(b.try_into().ok()?)?)),
        ("*", i64::checked_mul),
        ("+", i64::checked_add),
        ("-", i64::checked_sub),
    ];
    fn step<'a>(value: i64, rest: &'a str, operations: &[(&str, Operation)]) -> Option<(i64, &'a str)> {
        let rest = rest.trim_start_matches([' ', ')']);
        let (after, operation) =
            operations.iter().find_map(|(sign, operation)| Some((rest.strip_prefix(sign)?, operation)))?;
        let (operand, after) = number(after.trim_start_matches([' ', '(']))?;
        let power = operations.len().gt(&1).then(|| step(operand, after, &OPERATIONS[..1])).flatten();
        let (operand, after) = power.unwrap_or((operand, after));
        Some((operation(value, operand)?, after))
    }
    let steps = std::iter::successors(Some((first, rest)), |&(value, rest)| step(value, rest, &OPERATIONS));
    steps.map(|(value, _)| value).take(4).collect()
}

/// The number that `text` begins with, and what follows it. A real is cut to an integer.
fn number(text: &str) -> Option<(i64, &str)> {
    text.starts_with(|letter: char| letter.is_ascii_digit()).then_some(())?;
    let is_inside = |(at, letter): &(usize, char)| {
        let is_before_digit = || text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        is_in_name(*letter) || (matches!(letter, '.' | '\'') && is_before_digit())
    };
    let (literal, rest) =
        text.split_at(text.char_indices().find(|own| !is_inside(own)).map_or(text.len(), |(at, _)| at));
    let literal = literal.to_lowercase().replace(['_', '\''], "");
    let digits = literal.split(['l', 'u', 'i', 'n']).next()?;
    let value = match digits.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok().or_else(|| Some(digits.trim_end_matches(['f', 'd']).parse::<f64>().ok()? as i64)),
    };
    Some((value?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_however_they_are_spelt() {
        for (source, wanted) in [
            ("MOD = 10**9 + 7", 1_000_000_007),
            ("const int M = 1e9+7;", 1_000_000_007),
            ("INF = (1LL << 60) - 1", (1 << 60) - 1),
            ("n = 2 * 10 ** 5", 200_000),
            ("int a[0x3f3f3f3f], b;", 0x3f3f_3f3f),
            ("x = 998'244'353;", 998_244_353),
            ("for i in 0..998_244_353u64 {", 998_244_353),
            ("if (s.equals(\"12345\"))", 12_345),
        ] {
            assert!(constants([source]).numbers.contains(&wanted), "{source}");
        }
    }

    #[test]
    fn names_are_no_numbers_and_quotes_give_words() {
        let found = constants(["#include \"own77.h\"\nint64_t x99 = f('é', \"ab\"); // don't"]);
        assert_eq!((found.numbers, found.words), (LIMITS.to_vec(), vec!["é".to_owned(), "ab".to_owned()]));
    }
}
