//! Hanoi positions as people write them.

use gavel_solver::Problem;

use crate::support::{journey, solver};

fn case(from: &str, to: &str) -> Result<String, String> {
    Problem::named("hanoi-path")
        .unwrap()
        .case_between(from, to)
        .map_err(|error| error.to_string())
}

#[test]
fn every_notation_names_the_same_position() {
    for from in [
        "AACBCB",
        " aaCbcb ",
        "a a c b c b",
        "1,2 // 4,6 // 3,5",
        "1,2//4,6//3,5",
        "2 1 / 6 4 / 5 3",
        "1,\u{a0}2 // 4, 6 // 3, 5",
        "{{1,2},{4,6},{3,5}}",
        "{ {1, 2}, {4, 6}, {3, 5} }",
        "[[2,1],[6,4],[5,3]]",
    ] {
        assert_eq!(
            case(from, "2,6 // 3,5 // 1,4"),
            Ok(journey("AACBCB", "CABCBA")),
            "{from}"
        );
    }
}

#[test]
fn a_peg_may_be_empty() {
    for from in [
        "x // 1,2 // X",
        "// 1,2 //",
        "{{},{1,2},{}}",
        "{{x},{1,2},{ }}",
    ] {
        assert_eq!(case(from, "cc"), Ok(journey("BB", "CC")), "{from}");
    }
}

#[test]
fn the_binary_solves_a_puzzle_as_it_is_printed() {
    for (from, to, distance) in [
        ("1,6 // 2,4 // 3,5", "x // x // 1,2,3,4,5,6", "58\n"),
        ("4,5 // 2,3 // 1,6", "1,2,3,4,5,6 // x // x", "57\n"),
        ("1,3 // 4,6 // 2,5", "x // 1,2,3,4,5,6 // x", "30\n"),
    ] {
        assert_eq!(
            solver(&["hanoi-distance", "--from", from, "--to", to], ""),
            (0, distance.into(), "".into())
        );
    }
}

#[test]
fn errors_name_the_disk() {
    let errors = [
        ("1,3 // x // 4", "AAAA"),
        ("ABC", "1 // 2 // x"),
        ("1,2 // 2 // 3", "AAA"),
        ("0 // 1 // 2", "AAA"),
        ("1 // 2 // 17", "AAA"),
        ("1 // 2 // 99999999999999999999999", "AAA"),
        ("1 // two // 3", "AAA"),
        ("1,2 // 3", "AAA"),
        ("{{1},{2},{3},{}}", "AAA"),
        ("{{1},{2},{3}", "AAA"),
        ("{1,2,3}", "AAA"),
        ("ABD", "AAA"),
        ("AAAAAAAAAAAAAAAAA", "A"),
        ("x // x // x", "A"),
        ("A", ""),
    ];
    insta::assert_snapshot!(
        errors
            .map(|(from, to)| case(from, to).unwrap_err())
            .join("\n")
    );
}
