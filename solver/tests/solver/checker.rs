//! The checker of hanoi-path.

use std::fs;

use gavel_solver::{Check, check_hanoi_path};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::search::{Graph, printed};
use crate::support::{answer, journey, solver};

const INPUT: &str = "2\nAB\nBA\n";
const ROUTES: [&str; 2] = ["3\n1:A->C\n2:B->A\n1:C->B", "3\n2:B->C\n1:A->B\n2:C->A"];

fn check(output: impl AsRef<[u8]>) -> Check {
    check_hanoi_path(INPUT.as_bytes(), output.as_ref(), ROUTES[0].as_bytes())
}

#[test]
fn accepts_every_shortest_route_of_four_disks() {
    let graph = Graph::classic(4);
    let words = graph.words();
    let mut checked = 0;
    for (index, goal) in words.iter().enumerate() {
        let distances = graph.distances(index);
        for (index, start) in words.iter().enumerate() {
            for route in graph.shortest_routes(index, &distances) {
                let [input, output, stored] = [
                    journey(start, goal),
                    printed(&route),
                    route.len().to_string(),
                ];
                let check =
                    check_hanoi_path(input.as_bytes(), output.as_bytes(), stored.as_bytes());
                assert!(
                    matches!(check, Check::Accepted(_)),
                    "{start} to {goal}: {check:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > words.len().pow(2), "some pairs have two routes");
}

#[test]
fn accepts_the_longest_route() {
    let input = journey(&"A".repeat(16), &"B".repeat(16));
    let route = answer("hanoi-path", &input);
    let check = check_hanoi_path(input.as_bytes(), route.as_bytes(), route.as_bytes());
    assert_eq!(
        check,
        Check::Accepted("a shortest route, of 65535 moves".to_owned())
    );
}

#[test]
fn says_what_is_wrong() {
    let outputs: [&[u8]; 17] = [
        b"3\r\n1:A->C 2:B->A\t1:C->B\r\n\r\n",
        b"",
        b"1:A->C",
        b"-3",
        b"99999999999999999999999999999999",
        b"3 1:A->C 2 B A",
        b"3 1:A->D",
        b"3 01:A->C",
        b"3 \xff\x1b[2J",
        b"3 0:A->C",
        b"3 1:B->C",
        b"3 1:A->A",
        b"3 1:A->B 2:B->A",
        b"3 2:B->A",
        b"1 1:A->C",
        b"2 1:A->C 2:B->A 1:C->B",
        b"4 1:A->B 1:B->C 2:B->A 1:C->B",
    ];
    let lines =
        outputs.map(|output| format!("\"{}\"\n  {:?}", output.escape_ascii(), check(output)));
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn refuses_an_oversized_output() {
    let padded = ROUTES[0].to_owned() + &" ".repeat(Check::OUTPUT_LIMIT);
    assert!(matches!(check(padded), Check::Malformed(message) if message.contains("16 MiB")));
}

#[test]
fn the_binary_follows_testlib() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["입력 file", "output", "answer"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let run = || {
        solver(
            &["hanoi-path", "--check", &paths[0], &paths[1], &paths[2]],
            "",
        )
    };
    assert_eq!(run().0, 3, "the files are missing");
    for (files, expected) in [
        ([INPUT, ROUTES[1], ROUTES[0]], 0),
        (["\u{feff}2\r\nAB\r\nBA", ROUTES[0], "\u{feff}3\r\n"], 0),
        ([INPUT, "0", ROUTES[0]], 1),
        ([INPUT, "three", ROUTES[0]], 2),
        ([INPUT, ROUTES[0], "4"], 3),
        ([INPUT, ROUTES[0], ""], 3),
        (["2\nAB\n", ROUTES[0], ROUTES[0]], 3),
    ] {
        paths
            .iter()
            .zip(files)
            .for_each(|(path, text)| fs::write(path, text).unwrap());
        let (code, stdout, stderr) = run();
        assert_eq!(
            (code, stdout.as_str(), stderr.lines().count()),
            (expected, "", 1),
            "{files:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_changed_byte_is_accepted_only_if_the_words_stay(route in 0..2usize, place in 0..22usize, byte: u8) {
        let mut output = ROUTES[route].as_bytes().to_vec();
        let harmless = output[place] == byte || (output[place] == b'\n' && byte.is_ascii_whitespace());
        output[place] = byte;
        prop_assert_eq!(matches!(check(output), Check::Accepted(_)), harmless);
    }
}
