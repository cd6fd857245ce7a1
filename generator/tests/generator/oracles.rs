//! What each form accepts is held against a known count or a brute force, over every tiny input.

use std::collections::BTreeSet;

use crate::{case, growing, spec};

/// Every way to put one of `symbols` in each `_` of `layout`.
fn all_inputs(layout: &str, symbols: &[&str]) -> Vec<String> {
    (0..layout.matches('_').count()).fold(vec![layout.replace('/', "\n")], |texts, _| {
        texts.iter().flat_map(|text| symbols.iter().map(|symbol| text.replacen('_', symbol, 1))).collect()
    })
}

fn accepted(description: &str, layout: &str, symbols: &[&str]) -> BTreeSet<String> {
    let spec = spec(description);
    all_inputs(layout, symbols).into_iter().filter(|text| spec.validate(text).is_ok()).collect()
}

#[test]
fn each_form_accepts_as_many_inputs_as_its_formula_gives_and_generates_them_all() {
    let (digits, signs) = (["1", "2", "3", "4"], ["+", "-"]);
    let stack = r#"let n = 0; repeat 6 { oneof { "+"; n += 1 | "-"; require n > 0; n -= 1 } }; require n == 0"#;
    let examples: [(&str, &str, &[&str], usize); 15] = [
        // Catalan numbers, and with two kinds of bracket 2^n times as many.
        (r#"S[8]: brackets "()""#, "________/", &["(", ")"], 14),
        (r#"S[4]: brackets "()[]""#, "____/", &["(", ")", "[", "]"], 8),
        (stack, "_/_/_/_/_/_/", &signs, 5),
        // Cayley: n^(n-2) trees, n^(n-1) rooted ones and (n+1)^(n-1) rooted forests.
        ("P[3]: parents", "_ _ _/", &digits, 16),
        ("P[3]: parents root 0", "_ _ _/", &["0", "1", "2", "3"], 9),
        ("P[3]: parents roots 0", "_ _ _/", &["0", "1", "2", "3"], 16),
        // Factorials, falling factorials and binomials.
        ("P[4] as i: 1..i", "_ _ _ _/", &digits, 24),
        ("repeat 3 distinct { a: 1..2, b: 1..2 }", "_ _/_ _/_ _/", &digits, 24),
        ("repeat 2 { x: 1..4 distinct sorted }", "_/_/", &digits, 6),
        (r#"W[2][1..2]: "ab" distinct sorted"#, "_/_/", &["a", "b", "aa", "ab", "ba", "bb"], 15),
        (
            r#"W[2][1..2]: "ba"; repeat 1 as i { require W[i] >= W[i+1] }"#,
            "_/_/",
            &["a", "b", "aa", "ab", "ba", "bb"],
            21,
        ),
        ("graph 2, 2 distinct directed { u, v }", "_ _/_ _/", &digits, 12),
        // There are 3 arrays of one value, and 6 of two with 4 ways to pick from each.
        ("A[2]: 1..3; X[2]: from A", "_ _/_ _/", &digits, 27),
        // Six straight trominoes, and four bent ones in each of four squares.
        (
            r##"G[3][3]: ".#"; require count(G == "#") == 3; require connected(G == "#")"##,
            "___/___/___/",
            &[".", "#"],
            22,
        ),
        // Fibonacci: strings with no `bb`.
        ("S[5]: /(a|ba)*b?/", "_____/", &["a", "b"], 13),
    ];
    for (description, layout, symbols, count) in examples {
        let valid = accepted(description, layout, symbols);
        assert_eq!(valid.len(), count, "{description}");
        let spec = spec(description);
        let drawn = (0..3_000).map(|index| case(&spec, &growing(), 1, index).into_text());
        assert_eq!(drawn.collect::<BTreeSet<_>>(), valid, "{description}");
    }
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// `description` accepts just those inputs on whose numbers `holds` does.
fn agrees(description: &str, layout: &str, symbols: &[&str], holds: impl Fn(&[i64]) -> bool) {
    let expected: BTreeSet<_> = all_inputs(layout, symbols).into_iter().filter(|text| holds(&numbers(text))).collect();
    let found = accepted(description, layout, symbols);
    assert_eq!(found.symmetric_difference(&expected).next(), None, "{description}");
    assert!(!expected.is_empty());
}

#[test]
fn a_loop_of_conditions_means_what_it_says_whether_or_not_it_is_shortened() {
    type Holds = fn(&[i64]) -> bool;
    let is_distinct: Holds = |a| BTreeSet::from_iter(a).len() == a.len();
    let examples: [(&str, Holds); 13] = [
        ("repeat N-1 as i { require A[i] < A[i+1] }", |a| a.is_sorted_by(|a, b| a < b)),
        ("repeat len(A)-1 as i { require A[i+1] <= A[i] }", |a| a.iter().rev().is_sorted()),
        ("repeat N as i { require i == 1 or A[i-1] <= A[i] }", |a| a.is_sorted()),
        ("repeat N as i { require i == N or A[i] <= A[i+1] }", |a| a.is_sorted()),
        ("repeat N as i { repeat i-1 as j { require A[i] != A[j] } }", is_distinct),
        ("repeat N as i { repeat N as j { require i >= j or A[i] != A[j] } }", is_distinct),
        ("repeat N-1 as i { repeat N-i as j { require A[i] != A[i+j] } }", is_distinct),
        ("repeat N-1 as i { repeat i as j { require A[i+1] != A[j] } }", is_distinct),
        // These leave some places out.
        ("repeat N-2 as i { require A[i] < A[i+1] }", |a| a[0] < a[1] && a[1] < a[2]),
        ("repeat N-2 as i { require A[i+1] < A[i+2] }", |a| a[1] < a[2] && a[2] < a[3]),
        ("repeat N-1 as i { require i == 1 or A[i] < A[i+1] }", |a| a[1] < a[2] && a[2] < a[3]),
        ("repeat N-1 as i { require A[i] < A[i+1] or A[i] == 4 }", |a| a.is_sorted_by(|a, b| a < b || *a == 4)),
        ("repeat N-1 as i { repeat i-1 as j { require A[i] != A[j] } }", |a| BTreeSet::from_iter(&a[..3]).len() == 3),
    ];
    for (condition, holds) in examples {
        for (array, layout) in
            [("A[N]: 1..4", "4/_ _ _ _/"), ("repeat N { A: 1..4 }", "4/_/_/_/_/"), ("A[N][1]: 1..4", "4/_/_/_/_/")]
        {
            let condition = if array.contains("[1]") { regrid(condition) } else { condition.to_owned() };
            agrees(&format!("N: 2..9; {array}; {condition}"), layout, &["1", "2", "3", "4"], |all| holds(&all[1..]));
        }
    }
    assert!(spec("N: 0..9; A[N]: 1..4; repeat N-1 as i { require A[i] < A[i+1] }").validate("0\n\n").is_err());
}

#[test]
fn distinct_and_sorted_are_conditions_too() {
    type Holds = fn(&[i64]) -> bool;
    let examples: [(&str, Holds); 4] = [
        ("not distinct(A)", |a| BTreeSet::from_iter(a).len() < a.len()),
        ("distinct(A % 4) or A[1] == 2", |a| BTreeSet::from_iter(a).len() == a.len() || a[0] == 2),
        ("not sorted(A)", |a| !a.is_sorted()),
        ("sorted(-A)", |a| a.iter().rev().is_sorted()),
    ];
    for (condition, holds) in examples {
        for (array, layout) in [("A[N]: 1..4", "4/_ _ _ _/"), ("repeat N { A: 1..4 }", "4/_/_/_/_/")] {
            let description = format!("N: 2..9; {array}; require {condition}");
            agrees(&description, layout, &["1", "2", "3", "4"], |all| holds(&all[1..]));
        }
    }
}

fn regrid(condition: &str) -> String {
    condition.replace(']', "][1]")
}

#[test]
fn reach_agrees_with_a_search() {
    for (flags, is_directed, goals) in
        [("directed reach(1, 4)", true, 4..=4), ("reach(1, 4)", false, 4..=4), ("directed reach(1)", true, 1..=4)]
    {
        agrees(&format!("graph 4, 3 {flags} {{ u, v }}"), "_ _/_ _/_ _/", &["1", "2", "3", "4"], |ends| {
            let mut reached = BTreeSet::from([1]);
            for edge in ends.chunks(2).cycle().take(9) {
                if reached.contains(&edge[0]) || !is_directed && reached.contains(&edge[1]) {
                    reached.extend(edge);
                }
            }
            goals.clone().all(|goal| reached.contains(&goal))
        });
    }
}

/// On a 3 by 3 grid, two sides can meet only at multiples of 1/120 along each.
fn is_simple(points: &[&[i64]]) -> bool {
    let count = points.len();
    let along = |side: usize| {
        let (a, b) = (points[side], points[(side + 1) % count]);
        (0..120).map(move |step| [0, 1].map(|axis| 120 * a[axis] + step * (b[axis] - a[axis])))
    };
    let mut all: Vec<_> = (0..count).flat_map(along).collect();
    all.sort_unstable();
    all.is_sorted_by(|a, b| a < b)
}

#[test]
fn polygons_agree_with_a_walk_around_them() {
    for (flags, layout) in [
        ("collinear", "0 _/_ _/_ _/_ _/_ 1/"),
        ("collinear", "1 1/_ _/2 _/_ _/_ 0/_ _/"),
        ("convex clockwise", "_ _/_ _/_ _/_ _/"),
    ] {
        let description = format!("polygon {} {flags} {{ x: 0..2, y: 0..2 }}", layout.matches('/').count());
        agrees(&description, layout, &["0", "1", "2"], |coordinates| {
            let points: Vec<_> = coordinates.chunks(2).collect();
            let turns_right = |at: usize| {
                let [a, b, c] = [0, 1, 2].map(|step| points[(at + step) % points.len()]);
                (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0])
            };
            BTreeSet::from_iter(&points).len() == points.len()
                && (flags == "collinear" || (0..4).all(turns_right))
                && is_simple(&points)
        });
    }
}
