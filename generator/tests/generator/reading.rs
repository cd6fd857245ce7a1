//! The meaning of descriptions, lenient reading, summaries and unreached bounds.

use crate::{MAZE, SEVERAL_TESTS, TREE_QUERIES, TURRET, rows, small_cases, spec};

fn holds(condition: &str) -> bool {
    let description =
        format!("x: -9..9; A[3]: -9..9; G[2][2]: \"a-z\"; repeat 2 {{ n: 0..9, B[n]: 0..9 }}; require {condition}");
    gavel_generator::Spec::parse("--spec", &description).unwrap().read("-7  1 0 4  ab cd  1 5  2 6 7").is_ok()
}

#[test]
fn expressions_mean_what_the_reference_says() {
    for condition in [
        "x / 2 == -4 and x % 2 == 1 and x / -2 == 3 and x % -2 == -1",
        "x + 2 * 3 == -1 and -x^2 == -49 and abs(x) == 7",
        "x < 2.5e1 - 1_000 + 969",
        "-8 < x <= -7",
        "not x > 0",
        "min(A) == 0 and max(A) == 4 and sum(A) == 5 and count(A) == 2 and len(A) == x + 10",
        "min(x, 3, A[1]) == x and sum(max(A, 2)) == 8",
        "A >= 0 and sum(A * A) == 17 and count(A == 0 or A == 4) == 2",
        "G[2][1] == \"c\" and count(G > \"a\") == 3",
        "sum(n) == 3 and n[2] == 2 and sum(B) == 18 and len(B) == n and sum(len(B)) == 3",
        "x < 0 or A[x] == 0",
        "x * 1e18 * 1e18 < 0",
    ] {
        assert!(holds(condition), "{condition}");
    }
    for condition in ["A > 0", "A != 4", "-7 < x < 0", "n == 1", "G != \"d\"", "A[x + 11] == 0", "A < B + x * 0 - 3"] {
        assert!(!holds(condition), "{condition}");
    }
}

#[test]
fn quotes_hold_what_they_show() {
    let spec = spec(r#"S[1..9]: "+-*#;0-2\"" # a comment"#);
    assert!(spec.validate("+-*#;012\"\n").is_ok());
    assert!(spec.validate(",\n").is_err() && spec.validate("3\n").is_err());
}

#[test]
fn a_name_outside_its_rows_covers_only_the_current_test() {
    let spec = spec("repeat 2 { repeat 2 { x: 0..9 }; require sum(x) == 5 }");
    assert!(spec.read("1 4 2 3").is_ok());
    assert_eq!(
        spec.read("1 4 0 0").unwrap_err().to_string(),
        "line 1: `require sum(x) == 5` does not hold: here it is 0 == 5"
    );
}

#[test]
fn any_layout_is_read_into_the_canonical_one() {
    for (description, untidy, canonical) in [
        (MAZE, "\u{feff}\n 2\t2 \r\n\r\n. S\n# #\n\nUD", "2 2\n.S\n##\nUD\n"),
        (TREE_QUERIES, "2 2 +5 -007 1 2 1 2 9 2 1 2", "2 2\n5 -7\n1 2\n1 2 9\n2 1 2\n"),
        ("N: 0..3; A[N]: 1..9; K: 1..9", "0\n5", "0\n\n5\n"),
        ("repeat 2 { oneof { \"1\", x: 1..9 | \"1\", x: 1..9, y: 1..9 } }", "1 1  1 \n1 2", "1 1 1\n1 2\n"),
        ("repeat 1..9 { A[1..3]: 1..9 }", "1  2\n\n3\n\n", "1 2\n3\n"),
    ] {
        assert_eq!(spec(description).read(untidy).unwrap().text(), canonical);
        assert!(spec(description).validate(untidy).is_err());
    }
}

/// Whether `vertices` are all reachable from 1, and whether some directed walk never ends.
fn connected_and_cyclic(vertices: i64, edges: &[Vec<i64>]) -> (bool, bool) {
    let (mut reached, mut walking): (_, Vec<_>) = (vec![1], (1..=vertices).collect());
    for _ in 0..vertices {
        reached.extend(
            edges
                .iter()
                .filter(|edge| edge.iter().any(|end| reached.contains(end)))
                .flatten()
                .copied()
                .collect::<Vec<_>>(),
        );
        walking = edges.iter().filter(|edge| walking.contains(&edge[0])).map(|edge| edge[1]).collect();
    }
    ((1..=vertices).all(|vertex| reached.contains(&vertex)), !walking.is_empty())
}

#[test]
fn graph_flags_agree_with_a_brute_force() {
    let with = |flags| spec(&format!("N: 1..5, M: 0..6; graph N, M directed {flags} {{ u, v }}"));
    let (any, connected, acyclic, simple) = (with(""), with("connected"), with("acyclic"), with("simple"));
    for input in small_cases(&any).take(300) {
        let (text, lines) = (input.text(), rows(input.text()));
        let edges = &lines[1..];
        let (is_connected, is_cyclic) = connected_and_cyclic(lines[0][0], edges);
        let is_simple = edges.iter().enumerate().all(|(at, edge)| edge[0] != edge[1] && !edges[..at].contains(edge));
        let verdicts = [&connected, &acyclic, &simple].map(|spec| spec.validate(text).is_ok());
        assert_eq!(verdicts, [is_connected, !is_cyclic, is_simple], "{text}");
    }
}

#[test]
fn summaries_name_the_sizes() {
    let summary = |description, text: &str| spec(description).read(text).unwrap().summary();
    assert_eq!(summary(TURRET, &format!("4 4 640 {}", "1 ".repeat(16))), "N=4, M=4, K=640");
    assert_eq!(summary(SEVERAL_TESTS, "2  1 1 1 9  2 1 2 1 9"), "T=2, N<=2, K<=1");
    assert_eq!(summary(MAZE, "2 2 .S ## UDU"), "H=2, W=2, len(C)=3");
    assert_eq!(summary("A[2]: 1..9", "1 2"), "");
}

#[test]
fn unreached_bounds_are_listed() {
    let spec = spec(r#"N: 1..3, K: 1..N; A[N]: -5..1e3; S[1..4]: "ab""#);
    let unreached = |texts: &[&str]| spec.unreached_bounds(&mut texts.iter().map(|text| spec.read(text).unwrap()));
    assert_eq!(unreached(&["2 1 -5 0 a"]), ["N = 1", "N = 3", "K = N", "A = 1000", "len(S) = 4"]);
    assert_eq!(unreached(&["1 1 -5 a", "3 2 0 1000 0 abab"]), [""; 0]);
}

#[test]
fn an_input_gives_its_values_with_their_types_and_in_order() {
    use gavel_generator::Value::{Int, List, Text};

    let spec = spec(r##"N: 0..2; G[2][N]: -9..9; M[2][2]: ".#"; repeat 3 { oneof { "a", x: 1..9 | "b", x: "yz" } }"##);
    let input = spec.read("1\n-4\n5\n.#\n#.\na 7\nb z\na 8\n").unwrap();
    assert_eq!(input.values("G"), [List(vec![List(vec![Int(-4)]), List(vec![Int(5)])])]);
    assert_eq!(input.values("M"), [List(vec![Text(".#".into()), Text("#.".into())])]);
    assert_eq!(input.values("x"), [Int(7), Text("z".into()), Int(8)]);
    assert_eq!(input.values("y"), []);
    let empty = spec.read("0\n\n\n..\n..\na 1\na 1\na 1\n").unwrap();
    assert_eq!(empty.values("G"), [List(vec![List(vec![]), List(vec![])])]);
}
