//! Styles and the stress schedule do what their names say.

use std::collections::BTreeSet;

use gavel_generator::Options;

use crate::{TURRET, case, growing, numbers, rows, small_cases, spec, styled};

fn samples(description: &str, style: &str, count: u64) -> Vec<Vec<Vec<i64>>> {
    let spec = spec(description);
    (0..count).map(|index| rows(case(&spec, &styled(style), 5, index).text())).collect()
}

fn degrees(edges: &[Vec<i64>]) -> Vec<usize> {
    (1..=edges.len() as i64 + 1).map(|vertex| edges.iter().filter(|edge| edge.contains(&vertex)).count()).collect()
}

#[test]
fn least_and_greatest_take_the_bounds() {
    let description = "N: 2..3, K: -7..9; A[N]: -1..5; P[N]: perm";
    assert_eq!(samples(description, "least", 1)[0], [vec![2, -7], vec![-1, -1], vec![1, 2]]);
    assert_eq!(samples(description, "greatest", 1)[0], [vec![3, 9], vec![5, 5, 5], vec![3, 2, 1]]);
}

#[test]
fn uniform_passes_a_chi_squared_test() {
    let mut counts = [0.0; 10];
    for value in samples("x: 0..9, A[9]: 0..9", "uniform", 1_000).concat().concat() {
        counts[value as usize] += 1.0;
    }
    let statistic: f64 = counts.iter().map(|count| (count - 1_000.0) * (count - 1_000.0) / 1_000.0).sum();
    // The 99.9th percentile for nine degrees of freedom.
    assert!(statistic < 27.88, "{counts:?}");
}

#[test]
fn trees_have_their_shapes() {
    for (style, greatest_degree) in [("path", 2), ("star", 14), ("binary", 3)] {
        for tree in samples("tree 15 { u, v }", style, 10) {
            assert_eq!(degrees(&tree).into_iter().max(), Some(greatest_degree), "{style}");
        }
    }
}

#[test]
fn the_swarm_reaches_every_labelled_tree_and_permutation() {
    let sorted = |mut edges: Vec<Vec<i64>>| {
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
        edges.into_iter().collect::<BTreeSet<_>>()
    };
    // Cayley's formula gives 4^2 trees.
    assert_eq!(samples("tree 4 { u, v }", "swarm", 300).into_iter().map(sorted).collect::<BTreeSet<_>>().len(), 16);
    assert_eq!(BTreeSet::from_iter(samples("P[4]: perm", "swarm", 400)).len(), 24);
}

#[test]
fn a_checkerboard_has_no_two_neighbours() {
    for grid in samples("G[5][6]: 0..5000", "checkerboard", 20) {
        let colour = |parity| {
            (0..30).filter(|at| (at / 6 + at % 6) % 2 == parity).map(|at| grid[at / 6][at % 6]).collect::<BTreeSet<_>>()
        };
        assert!(colour(0).len() == 1 || colour(1).len() == 1, "{grid:?}");
    }
}

#[test]
fn one_kind_keeps_to_one_alternative() {
    let kinds = |queries: Vec<Vec<i64>>| BTreeSet::from_iter(queries.concat());
    let seen: BTreeSet<_> =
        samples(r#"repeat 20 { oneof { "1" | "2" } }"#, "one-kind", 20).into_iter().map(kinds).collect();
    assert_eq!(seen, [[1].into(), [2].into()].into());
}

#[test]
fn the_schedule_is_mostly_small_with_early_cases_at_full_size() {
    let spec = spec("N: 1..2e5, K: 1..1e18; repeat N { \"\" }").narrowed("N=1..5000").unwrap();
    let heads: Vec<_> = (0..200).map(|index| numbers(case(&spec, &growing(), 1, index).text())).collect();
    assert!(heads.iter().filter(|head| head[0] <= 10).count() >= 160);
    assert!((6..=12).contains(&heads.iter().filter(|head| head[0] == 5_000).count()));
    assert!(heads.contains(&vec![5_000, 1_000_000_000_000_000_000]));
}

#[test]
fn a_bound_on_an_area_gives_thin_and_square_grids() {
    let spec = spec("N: 1..400, M: 1..400; G[N][M]: 0..1; require N * M <= 400");
    let summaries: Vec<_> = (0..200).map(|index| case(&spec, &growing(), 1, index).summary()).collect();
    assert!(summaries.contains(&"N=400, M=1".to_owned()) && summaries.contains(&"N=20, M=20".to_owned()));
}

#[test]
fn conditions_on_single_elements_leave_the_rest_varied() {
    let symmetric = spec("G[6][6]: 0..99; repeat 6 as i { repeat 6 as j { require G[i][j] == G[j][i] } }");
    let variety = |text: &str| BTreeSet::from_iter(numbers(text)).len();
    assert!(small_cases(&symmetric).take(30).any(|input| variety(input.text()) > 10));
    assert_eq!(BTreeSet::from_iter(samples("P[4]: perm; require P[1] == 2", "uniform", 100)).len(), 6);
}

#[test]
fn settings_narrow_and_may_use_earlier_names() {
    let turret = spec(TURRET).narrowed("K=1..10").unwrap().narrowed("M=N").unwrap().narrowed("G=0..3").unwrap();
    let dependent = spec(r#"N: 1..1e5, K: 1..N; S[1..N]: "a-z""#);
    let dependent =
        ["K=500", "S=\"xy\"", "len(S)=2"].iter().fold(dependent, |spec, setting| spec.narrowed(setting).unwrap());
    for index in 0..30 {
        let values = numbers(case(&turret, &Options::default(), 1, index).text());
        assert!(values[0] == values[1] && values[2] <= 10 && values[3..].iter().all(|&power| power <= 3));
        let text = case(&dependent, &growing(), 1, index).into_text();
        assert!(text.replace('y', "x").ends_with(" 500\nxx\n"), "{text}");
    }
}
