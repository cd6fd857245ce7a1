//! The laws of the language, over random descriptions.

use std::collections::HashSet;

use gavel_generator::{Input, Options, Probe, Spec, shrink_text};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{growing, probe, styled};

/// Statements that may use the sizes N and M. Each `@` becomes a suffix that keeps names apart.
fn simple_statement() -> impl Strategy<Value = String> {
    let count = || select(&["N", "M", "N-1", "N+1", "2*M", "3", "min(N, M)", "N*M"][..]);
    let range =
        || select(&["0..1", "-5..5", "1..N", "M..N+M", "0..N-1", "-1e18..1e18", "7", "1..1e9", "-2^63..2^63-1"][..]);
    let domain = || prop_oneof![3 => range(), 1 => select(&["\"ab\"", "\".#S\"", "\"a-z\"", "\"가-갛\""][..])];
    let order = select(&["", "", "sorted", "distinct", "distinct sorted"][..]);
    let on_array = select(
        &[
            "",
            "",
            "; require A@ != 1",
            "; require count(A@ > 0) <= 2",
            "; require sum(A@) <= 30",
            "; require A@[1] != 0",
            "; require A@ != 0; repeat len(A@) as j@ { require abs(A@[j@] - j@) <= 2 }",
            "; require A@ != 1; require A@[1] <= 2",
        ][..],
    );
    let flags = prop::sample::subsequence(&["simple", "connected", "directed", "acyclic", "base0"][..], 0..=5)
        .prop_map(|flags| flags.join(" "));
    prop_oneof![
        (domain(), domain()).prop_map(|(a, b)| format!("x@: {a}, \"and\", y@: {b}")),
        range().prop_map(|range| format!("x@: {range}, y@: {range}; require x@ <= y@")),
        (count(), range(), order, on_array)
            .prop_map(|(count, range, order, then)| format!("A@[{count}]: {range} {order}{then}")),
        (count(), domain()).prop_map(|(count, domain)| format!("k@: 0..3, S@[{count}]: {domain}, B@[k@]: 1..3")),
        (count(), count(), domain()).prop_map(|(rows, columns, domain)| format!("G@[{rows}][{columns}]: {domain}")),
        domain().prop_map(|domain| format!("W@[M][0..4]: {domain}")),
        domain().prop_map(|domain| format!("F@[0..N]: {domain}")),
        count().prop_map(|count| format!("P@[{count}]: perm")),
        (select(&["tree N", "graph N, M", "graph N+M, N"][..]), flags)
            .prop_map(|(graph, flags)| format!("{graph} {flags} {{ u@, v@, w@: 1..9 }}")),
        (domain(), range()).prop_map(|(a, b)| format!("oneof {{ \"1\", a@: {a} | \"2\", l@: {b}, r@: {b} | \"1\" }}")),
        (range(), range()).prop_map(|(a, b)| format!("oneof {{ a@: {a} | a@: {b}, b@: 0..1 }}")),
    ]
}

/// Statements in the rarer forms.
fn rarer_statement() -> impl Strategy<Value = String> {
    let count = || select(&["N", "M", "N+1", "2*M", "3"][..]);
    let number = || {
        select(
            &["1..9", "{-1, 1..N, 7}", "2..99 prime", "-1.0..1.0", "0..N decimals 0..2", "{\"a\", \"bc\", \"d\"}"][..],
        )
    };
    let word = || select(&["/[ab]{1,3}c?/", "/(x|yz){1,2}/", "-10^20..10^30"][..]);
    let value = || prop_oneof![2 => number(), 1 => word()];
    let order = || select(&["", "distinct", "sorted", "distinct decreasing"][..]);
    let fixed = select(
        &[
            "P@[N]: parents",
            "P@[M][1]: parents base0 roots -1",
            "S@[2*N]: brackets \"()[]\"",
            "S@[0..7]: brackets \"()\"",
            "S@[1..9]: \"ab \"",
            "W@[M][1..3]: \"ab\" distinct",
            "P@[N] as j@: 0..j@",
            "graph N, M distinct directed { u@, v@ }",
            "graph N+1, M directed reach(1, N+1) { u@, v@ }",
            "G@[N][M]: \".#\"; require connected(G@ == \"#\")",
            "polygon N+3 { x@: -9..9, y@: 0..20 }",
            "polygon N+3 convex collinear clockwise { x@: -9..9, y@: 0..20 }",
            "polygon 2*N+4 rectilinear { x@: -9..9, y@: 0..20 }",
            "let n@ = 0; repeat N { oneof { \"+\"; n@ += 1 | \"-\", k@: 1..n@; n@ -= 1 } }",
        ][..],
    );
    prop_oneof![
        6 => fixed.prop_map(str::to_owned),
        1 => (count(), number(), order()).prop_map(|(count, number, order)| format!("A@[{count}]: {number} {order}")),
        1 => (count(), number(), order()).prop_map(|(count, number, order)| format!("repeat {count} {{ c@: {number} {order} }}")),
        1 => (count(), value(), value()).prop_map(|(count, a, b)| format!("repeat {count} distinct {{ a@: {a}, b@: {b} }}")),
        1 => (count(), value()).prop_map(|(count, a)| format!("line {{ repeat {count} {{ a@: {a} }} }}; B@[M]: from a@")),
        1 => value().prop_map(|a| format!("repeat 0..N {{ a@: {a} }} until \"1\"")),
        1 => value().prop_map(|a| format!("let S@ = {{}}; repeat M {{ oneof {{ \"in\", a@: {a}; S@ += a@ | \"out\", b@: from S@; S@ -= b@ }} }}")),
    ]
}

fn description() -> impl Strategy<Value = String> {
    let repeat = (select(&["N", "M", "N-1", "2"][..]), prop_oneof![simple_statement(), rarer_statement()]);
    let statement = prop_oneof![
        3 => simple_statement(),
        2 => rarer_statement(),
        1 => repeat.prop_map(|(count, body)| format!("repeat {count} as i@ {{ p@: 0..i@; {body} }}")),
    ];
    (0..3, 0..3, prop::collection::vec(statement, 1..4), any::<bool>()).prop_map(|(n, m, statements, has_tests)| {
        let lines: Vec<_> =
            statements.iter().enumerate().map(|(at, text)| text.replace('@', &at.to_string())).collect();
        let body = format!("N: {n}..6, M: {m}..5\n{}", lines.join("\n"));
        if has_tests { format!("T: 1..3\nrepeat T {{\n{body}\n}}\nrequire sum(N) <= 9") } else { body }
    })
}

/// A description and one of its cases. A few random descriptions cannot be satisfied.
fn example() -> impl Strategy<Value = (String, Spec, Input)> {
    let options = prop_oneof![
        Just(Options::default()),
        Just(growing()),
        select(&["uniform", "least", "greatest", "dense", "corridor", "round"][..]).prop_map(styled),
    ];
    (description(), options, any::<u64>(), 0..200_u64).prop_filter_map(
        "unsatisfiable",
        |(text, options, seed, index)| {
            let spec = Spec::parse("random", &text).ok()?;
            let input = spec.generate(&options, seed, index).ok()?;
            Some((text, spec, input))
        },
    )
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_local_rejects: cases / 2,
        ..ProptestConfig::default()
    }
}

/// Fails on about one input in `odds`, with no pattern for a shrinker to follow.
fn fails_by_chance(text: &str, odds: u32) -> bool {
    text.bytes().fold(0_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619).rotate_left(5)) % odds == 0
}

/// A measure that no accepted shrink may raise: tokens, the letters of words, and lines.
fn bulk(text: &str) -> usize {
    let weight = |token: &str| {
        if token.parse::<i64>().is_ok() { 1 } else { token.chars().count() }
    };
    text.split_whitespace().map(weight).sum()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn what_is_generated_validates_and_reads_back((_, spec, input) in example()) {
        let text = input.text();
        prop_assert!(!text.contains(" \n") && !text.contains("  ") && text.ends_with('\n'));
        prop_assert_eq!(spec.validate(text)?.into_text(), text);
        prop_assert_eq!(spec.read(text)?.into_text(), text);
        prop_assert_eq!(spec.read(&text.replace(' ', "\t ").replace('\n', "  \r\n"))?.into_text(), text);
    }

    #[test]
    fn a_printed_description_gives_the_same_cases((_, spec, _) in example(), seed: u64) {
        let generate = |spec: &Spec| spec.generate(&growing(), seed, 3).ok().map(Input::into_text);
        for printed in [spec.to_string(), format!("{spec:#}")] {
            prop_assert_eq!(generate(&Spec::parse("printed", &printed)?), generate(&spec));
        }
    }

    #[test]
    fn what_a_narrowed_description_generates_is_valid_under_the_original((_, spec, _) in example(), seed: u64) {
        if let Ok(narrowed) = spec.narrowed("N=2..3")
            && let Ok(input) = narrowed.generate(&Options::default(), seed, 0)
        {
            spec.validate(input.text())?;
        }
    }

    #[test]
    fn a_damaged_input_is_refused_or_read_into_a_valid_one(
        (_, spec, input) in example(), at: prop::sample::Index, letter in select(&["", " ", "\n", "-", "0", "9", "a", "é"][..]),
    ) {
        let mut text = input.into_text();
        let (start, old) = text.char_indices().nth(at.index(text.chars().count())).unwrap();
        text.replace_range(start..start + old.len_utf8(), letter);
        if let Ok(valid) = spec.validate(&text) {
            prop_assert_eq!(valid.text(), &text);
        }
        if let Ok(read) = spec.read(&text) {
            spec.validate(read.text())?;
        }
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_shrink_validates_and_is_new_and_no_larger((description, spec, input) in example(), odds in 1..5_u32) {
        let mut best = input.text().to_owned();
        let mut seen = HashSet::from([best.clone()]);
        // Fixed words and rows weigh differently here than in the shrinker's own order.
        let is_comparable = ["oneof", "\"and\"", "{\"a\"", "decimals", "1.0", "10^"].iter().all(|part| !description.contains(part));
        let shrunk = spec.shrink(&input, &mut |candidate| {
            let text = candidate.text();
            assert!(spec.validate(text).is_ok() && seen.insert(text.to_owned()), "{text}");
            assert!(!is_comparable || bulk(text) <= bulk(&best) + best.lines().count(), "{best}grew into\n{text}");
            if seen.len() > 150 {
                return Probe::Stop;
            }
            if fails_by_chance(text, odds) {
                text.clone_into(&mut best);
            }
            probe(best == text)
        });
        prop_assert_eq!(shrunk.text(), best);
    }

    #[test]
    fn every_shrink_of_plain_text_is_no_longer((_, _, input) in example(), odds in 1..5_u32) {
        let mut best = input.text().to_owned();
        let shrunk = shrink_text(input.text(), &mut |text| {
            assert!(text.len() <= best.len() && text != best);
            if fails_by_chance(text, odds) {
                text.clone_into(&mut best);
            }
            probe(best == text)
        });
        prop_assert_eq!(shrunk, best);
    }
}
