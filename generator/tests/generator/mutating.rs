//! Tiny inputs in order, mutations, and patterns.

use std::collections::BTreeSet;

use gavel_generator::{Constants, Input, Mutation, Spec};

use crate::{FORMS, VARIED, case, growing, numbers, rows, spec, styled};

fn constants(numbers: &[i64], words: &[&str]) -> Constants {
    let mut constants = Constants::default();
    (constants.numbers, constants.words) = (numbers.to_vec(), words.iter().map(|&word| word.into()).collect());
    constants
}

/// Mutants of small cases.
fn mutants<'a>(spec: &'a Spec, mutation: Mutation<'a>) -> impl Iterator<Item = Input> {
    (0..3000).filter_map(move |seed| spec.mutate(&case(spec, &growing(), seed, 2), mutation, seed))
}

#[test]
fn every_mutant_and_every_tiny_input_is_valid() {
    let constants = constants(&[0, 7, 1000, 1_000_000_007, i64::MAX, i64::MIN], &["ab", "(", "#"]);
    let pairs = [[1, 5], [3, i64::MAX], [i64::MIN, 97]];
    let kinds = [
        Mutation::Random,
        Mutation::Constants(&constants),
        Mutation::Number(7),
        Mutation::Derived,
        Mutation::Comparisons(&pairs),
        Mutation::Sweeping,
        Mutation::Funnel,
    ];
    for description in FORMS.lines().chain(VARIED.lines()) {
        let spec = spec(description);
        let mut made: Vec<_> = spec.tiny_inputs().take(10).collect();
        for seed in 0..4 {
            let mut input = case(&spec, &growing(), seed, 2 * seed);
            for kind in kinds {
                input = spec.mutate(&input, kind, seed).inspect(|mutant| made.push(mutant.clone())).unwrap_or(input);
            }
        }
        made.extend(spec.mutate(&case(&spec, &growing(), 0, 0), Mutation::Copies, 1));
        assert!(!made.is_empty(), "{description}");
        made.iter().for_each(|input| drop(spec.validate(input.text()).expect(description)));
    }
}

#[test]
fn tiny_inputs_are_all_there_are_where_those_are_few() {
    // 3 + 9 + 27 arrays; 1! + ... + 4! permutations; the Catalan numbers; Cayley's 3 trees, in 2 orders and 4 directions.
    for (description, count) in [
        ("N: 1..3; A[N]: -1..1", 39),
        ("N: 1..4; P[N]: perm", 33),
        (r#"N: 1..4; S[2*N]: brackets "()""#, 1 + 2 + 5 + 14),
        ("N: 3; tree N { u, v }", 24),
        ("A: 1..30, B: 1..30; require A < B", 435),
    ] {
        let all: Vec<_> = spec(description).tiny_inputs().map(Input::into_text).collect();
        assert_eq!((all.len(), BTreeSet::from_iter(&all).len()), (count, count), "{description}");
    }
}

#[test]
fn tiny_inputs_reach_short_strings_and_negative_values_early() {
    for (description, wanted) in [
        (r#"S[1..1e5]: "a-z()""#, "(a())a\n"),
        (r#"S[1..1e5]: "a-z""#, "aabaaabab\n"),
        ("N: 1..1e5; A[N]: -1e9..1e9", "3\n-2 1 -1\n"),
    ] {
        assert!(spec(description).tiny_inputs().take(4000).any(|input| input.text() == wanted), "{description}");
    }
}

#[test]
fn constants_become_values_sums_and_colliding_keys() {
    let (constants, spec) = (constants(&[123_457], &[]), spec("N: 2..99; repeat N { x: 0..1e9, y: 0..1e9 }"));
    let all: Vec<_> =
        mutants(&spec, Mutation::Constants(&constants)).map(|input| rows(input.text()).split_off(1)).collect();
    let collides = |a: &Vec<i64>, b: &Vec<i64>| a != b && a[0] * 123_457 + a[1] == b[0] * 123_457 + b[1];
    assert!(all.iter().any(|rows| rows.iter().any(|row| row[1] == 123_457)));
    assert!(all.iter().any(|rows| rows.len() > 3 && rows.iter().map(|row| row[0]).sum::<i64>() == 123_457));
    assert!(all.iter().any(|rows| rows.iter().any(|a| rows.iter().any(|b| collides(a, b)))));
}

#[test]
fn a_word_of_the_source_is_planted() {
    let (constants, spec) = (constants(&[], &["gavel", "NOT IN THE ALPHABET"]), spec(r#"S[1..99]: "a-z""#));
    assert!(mutants(&spec, Mutation::Constants(&constants)).any(|input| input.text().contains("gavelgavel")));
}

#[test]
fn derived_values_meet_exactly_and_far_from_zero() {
    let spec = spec("N: 3..99, K: 1..1e18; A[N]: 1..1e9");
    let all: Vec<_> = mutants(&spec, Mutation::Derived).map(|input| numbers(input.text())).collect();
    assert!(all.iter().any(|all| all[1] > 1 << 30 && all[1] == all[2..].iter().sum::<i64>()));
    assert!(all.iter().any(|all| all[1] > 1 << 53 && (all[1] + 1).isqrt().pow(2) == all[1] + 1));
}

#[test]
fn a_comparison_is_made_equal_through_a_value_or_through_a_sum() {
    let spec = spec("N: 1..99; A[N]: 1..1e9");
    let input = spec.read("3  10 20 30").unwrap();
    let all =
        |pair| (0..50).filter_map(|seed| spec.mutate(&input, Mutation::Comparisons(&[pair]), seed)).collect::<Vec<_>>();
    assert!(all([20, 987_654]).iter().any(|mutant| mutant.text() == "3\n10 987654 30\n"));
    assert!(all([60, 987_654]).iter().any(|mutant| numbers(mutant.text())[1..].iter().sum::<i64>() == 987_654));
}

#[test]
fn a_size_grows_to_a_constant_and_a_tree_stays_a_tree() {
    let (constants, spec) = (constants(&[777], &[]), spec("N: 2..2000; A[N]: 1..9; tree N { u, v, w: 1..9 }"));
    let sizes: BTreeSet<_> =
        mutants(&spec, Mutation::Enlarged(&constants)).take(40).map(|input| numbers(input.text())[0]).collect();
    assert!(sizes.contains(&777) && sizes.contains(&2000), "{sizes:?}");
}

#[test]
fn a_small_input_is_stretched_into_long_runs() {
    let (constants, spec) = (constants(&[], &[]), spec(r#"N: 1..6; S[N]: "abc"; repeat N { x: 1..9 }"#));
    let input = spec.read("3 abc 7 8 9").unwrap();
    let mut all = (0..40).filter_map(|seed| spec.mutate(&input, Mutation::Enlarged(&constants), seed));
    assert!(all.any(|mutant| mutant.text() == "6\naabbcc\n7\n7\n8\n8\n9\n9\n"));
}

#[test]
fn copies_have_places_and_vertices_of_their_own() {
    for (description, text, copied) in [
        ("N: 1..4; A[N]: 1..N; B[N]: 1..9", "2  1 2  7 8", "4  1 2 3 4  7 8 7 8"),
        (
            "N: 1..6, M: 0..5; graph N, M simple { u, v, w: 1..9 }",
            "3 2  1 2 9  2 3 8",
            "6 4  1 2 9  2 3 8  4 5 9  5 6 8",
        ),
        ("T: 1..2; repeat T { N: 1..3; A[N]: 1..N }", "1  2 2 1", "2  2 2 1  2 2 1"),
    ] {
        let spec = spec(description);
        assert_eq!(
            numbers(spec.mutate(&spec.read(text).unwrap(), Mutation::Copies, 0).unwrap().text()),
            numbers(copied)
        );
    }
}

#[test]
fn a_word_is_spelt_along_every_path_of_a_grid() {
    let (constants, spec) = (constants(&[], &["g", "a", "v", "e", "l"]), spec(r#"S[3][3]: "a-z""#));
    assert!(mutants(&spec, Mutation::Constants(&constants)).any(|input| input.text() == "gav\nave\nvel\n"));
}

#[test]
fn the_funnel_makes_dijkstra_without_the_stale_check_quadratic() {
    let spec = spec("N: 2..900, M: N-1..900; graph N, M simple connected { u, v, w: 1..1e9 }");
    let full = case(&spec, &styled("large"), 1, 0);
    let funnel = rows(spec.mutate(&full, Mutation::Funnel, 0).unwrap().text());
    let (mut distances, mut heap, mut looked_at) = (vec![i64::MAX; 901], BTreeSet::from([(0, 1)]), 0);
    distances[1] = 0;
    while let Some((_, vertex)) = heap.pop_first() {
        for edge in funnel[1..].iter().filter(|edge| edge[0] == vertex) {
            looked_at += 1;
            let through = distances[vertex as usize] + edge[2];
            if through < distances[edge[1] as usize] {
                distances[edge[1] as usize] = through;
                heap.insert((through, edge[1]));
            }
        }
    }
    assert!(looked_at >= 300 * 300, "{looked_at}");
}

#[test]
fn a_pattern_says_what_a_long_input_holds() {
    let path: String = (1..9).map(|vertex| format!("{} {vertex} ", vertex + 1)).collect();
    for (description, text, pattern) in [
        ("A[9]: 0..9", "1 2 1 2 1 2 1 2 1", "A repeats 1 2"),
        ("A[9]: 0..9", "0 0 0 0 0 0 0 0 7", "A = 0 (8 times) then 7"),
        ("A[9]: 0..99", "1 2 4 8 9 10 20 30 99", "A rises from 1 to 99"),
        ("A[9]: 0..99", "5 2 4 8 9 10 20 30 9", "A in 2..30"),
        (r#"S[1..99]: "ab""#, &("a".repeat(40) + "b"), r#"S = "a" * 40 + "b""#),
        (r#"S[1..99]: "ab""#, &"aab".repeat(20), r#"S repeats "aab" for 60 letters"#),
        (r##"G[2][3]: ".#""##, "... ...", r#"every letter of G is ".""#),
        ("N: 9; tree N { u, v }", &format!("9 {path}"), "N = 9, the edges form a path"),
        ("tree 4 { u, v }", "1 2 2 3 4 2", "the edges form a star around 2"),
        ("graph 5, 4 { u, v }", "1 2 2 3 3 1 4 5", "vertex 3 has the most edges, 2"),
    ] {
        assert_eq!(spec(description).read(text).unwrap().pattern(), pattern);
    }
}

#[test]
fn a_description_up_to_a_size_takes_only_inputs_within_it() {
    let whole = spec(r#"N: 3..99; A[N]: -1e9..1e9; S[1..99]: "ab""#);
    for (cap, within, beyond) in [
        ("N=4", "4 0 0 0 0 a", "5 0 0 0 0 0 a"),
        ("A=1e3", "3 -1000 0 1000 a", "3 0 -1001 0 a"),
        ("A=0..5", "3 0 5 5 a", "3 0 -1 0 a"),
        ("len(S)=2", "3 0 0 0 ab", "3 0 0 0 aba"),
    ] {
        let capped = whole.up_to(cap).unwrap();
        assert!(capped.read(within).is_ok() && capped.read(beyond).is_err() && whole.read(beyond).is_ok(), "{cap}");
    }
    assert!(whole.up_to("N=2").unwrap_err().to_string().starts_with("--reference-up-to:1:3: N is within 3..99"));
}

#[test]
fn magnitudes_give_the_count_the_greatest_and_the_sum_of_each_field() {
    let input = spec(r#"N: 1..9; A[N]: -9..9; S[1..9]: "ab""#).read("3  1 -7 2  abba").unwrap();
    assert_eq!(input.magnitudes(), [1, 3, 3, 3, 7, 10, 4, 0, 0]);
}
