//! Shrinking is thorough, frugal, repeatable, and stops when told.

use gavel_generator::{Probe, shrink_text};

use crate::{
    MAZE, SEVERAL_TESTS, TREE_QUERIES, TURRET, WEIGHTED_GRAPH, case, numbers, probe, rows, shrunk, spec, styled,
};

fn smallest(description: &str, text: &str, fails: impl Fn(&str) -> bool) -> String {
    let spec = spec(description);
    shrunk(&spec, &spec.read(text).unwrap(), fails).0
}

#[test]
fn one_element_among_many_is_found_with_linear_work() {
    let spec = spec("N: 1..2e5; A[N]: 0..1e9");
    let values: Vec<_> = (0..50_000).map(|at| if at == 31_415 { "777777" } else { "123" }).collect();
    let input = spec.read(&format!("50000 {}", values.join(" "))).unwrap();
    let (mut probes, mut bytes) = (0, 0);
    let smallest = spec.shrink(&input, &mut |candidate| {
        // Fresh small cases come first, and are quick to run.
        probes += usize::from(candidate.text().len() > 150);
        bytes += candidate.text().len();
        probe(candidate.text().contains("777777"))
    });
    assert_eq!(smallest.text(), "1\n777777\n");
    assert!(probes < 120 && bytes < 4 * input.text().len(), "{probes} probes of {bytes} bytes");
}

#[test]
fn a_failure_that_needs_a_long_input_gets_near_its_length_in_few_probes() {
    let spec = spec("N: 1..3000; A[N]: 0..1e9");
    let mut probes = 0;
    let smallest = spec.shrink(&case(&spec, &styled("greatest"), 0, 0), &mut |candidate| {
        let length = numbers(candidate.text())[0];
        // Short pieces are quick to run.
        probes += usize::from(length > 40);
        if probes > 31 { Probe::Stop } else { probe(length >= 700) }
    });
    assert!((700..=800).contains(&numbers(smallest.text())[0]), "{}", smallest.summary());
}

#[test]
fn the_first_probes_of_a_large_input_are_tiny() {
    let spec = spec(TREE_QUERIES).narrowed("N=2..2000").unwrap().narrowed("Q=1..2000").unwrap();
    let mut first = String::new();
    spec.shrink(&case(&spec, &styled("large"), 0, 0), &mut |candidate| {
        first = candidate.summary();
        Probe::Stop
    });
    assert_eq!(first, "N=3, Q=3");
}

#[test]
fn a_permutation_is_ranked_afresh() {
    let has_descent = |text: &str| {
        rows(text)[1..].chunks(3).any(|test| test[1].windows(3).any(|run| run[0] > run[1] && run[1] > run[2]))
    };
    let input = "2  2 1 1 2 50  7 3 1 7 4 2 3 5 6 10 20 30";
    assert_eq!(smallest(SEVERAL_TESTS, input, has_descent), "1\n3 1\n3 2 1\n1\n");
}

#[test]
fn queries_follow_their_places() {
    let updates_a_negative = |text: &str| {
        let lines = rows(text);
        lines.iter().skip(2).any(|query| query.len() == 3 && query[0] == 1 && lines[1][query[1] as usize - 1] == -42)
    };
    let input = "6 3  5 6 7 8 -42 9  1 2 2 3 3 4 4 5 5 6  2 1 6  1 5 99  1 2 3";
    assert_eq!(numbers(&smallest(TREE_QUERIES, input, updates_a_negative)).len(), 9);
}

#[test]
fn edges_are_contracted_around_a_cycle() {
    let has_cycle = |text: &str| rows(text)[0][1] >= rows(text)[0][0];
    let ring: String = (1..=40).map(|vertex| format!("{vertex} {} 500 ", vertex % 40 + 1)).collect();
    assert!(smallest(WEIGHTED_GRAPH, &format!("40 40 {ring} 7 30"), has_cycle).starts_with("3 3\n"));
}

#[test]
fn a_maze_keeps_its_one_start() {
    let text = smallest(MAZE, "3 4 .#.. ##S. ...# UDLLRU", |text| text.contains("#S") && text.contains("LR"));
    assert!(["2 2\n#S\n..\nLR\n", "2 2\n..\n#S\nLR\n"].contains(&text.as_str()), "{text}");
}

#[test]
fn equal_and_neighbouring_values_fall_together() {
    let pair = |text: &str| numbers(text)[1..].to_vec();
    let description = "N: 2..9; A[N]: 0..1e9";
    assert_eq!(
        smallest(description, "2 987654321 987654321", |text| pair(text)[0] == pair(text)[1] && pair(text)[0] >= 1234),
        "2\n1234 1234\n"
    );
    assert_eq!(smallest(description, "2 987654321 987654328", |text| pair(text)[1] - pair(text)[0] == 7), "2\n0 7\n");
}

#[test]
fn a_count_that_fails_only_here_and_there_is_scanned() {
    assert_eq!(smallest("K: 1..1000", "997", |text| [997, 5].contains(&numbers(text)[0])), "5\n");
}

#[test]
fn a_stop_ends_the_search_at_once() {
    let spec = spec(TURRET);
    let input = case(&spec, &styled("greatest"), 0, 0);
    for last in [1, 2, 5] {
        let (mut probes, mut best) = (0, input.text().to_owned());
        let smallest = spec.shrink(&input, &mut |candidate| {
            probes += 1;
            if probes == last {
                return Probe::Stop;
            }
            candidate.text().clone_into(&mut best);
            Probe::Fails
        });
        assert_eq!((probes, smallest.text()), (last, best.as_str()));
    }
    let mut probes = 0;
    let unchanged = shrink_text(input.text(), &mut |_| {
        probes += 1;
        Probe::Stop
    });
    assert_eq!((probes, unchanged.as_str()), (1, input.text()));
}

#[test]
fn the_same_search_runs_every_time_and_gives_up_in_good_time() {
    let spec = spec(TURRET);
    let input = case(&spec, &styled("uniform"), 0, 0);
    let search = || {
        let mut tried = Vec::new();
        let smallest = spec.shrink(&input, &mut |candidate| {
            tried.push(candidate.text().to_owned());
            Probe::Passes
        });
        assert_eq!(smallest.text(), input.text());
        tried
    };
    let tried = search();
    assert!(tried.len() <= 3_000 && tried == search());
}

#[test]
fn an_input_of_another_description_comes_back_unchanged() {
    let input = spec("x: 1..9").read("5").unwrap();
    assert_eq!(spec(TURRET).shrink(&input, &mut |_| Probe::Fails).text(), "5\n");
}

#[test]
fn plain_text_is_shrunk_under_a_validator() {
    let tall_tests = "T: 1..9; repeat T { N: 1..9; repeat N { x: 0..99, y: 0..99 } }";
    for (description, text, least) in [
        ("N: 1..9; A[N]: 0..99; B[N]: 0..99", "5 1 2 3 4 5 6 7 77 9 10", "1\n0\n77\n"),
        ("N: 1..9, M: 1..9; G[N][M]: 0..99", "3 4 1 2 3 4 5 6 77 8 9 1 2 3", "1 1\n77\n"),
        ("N: 1..9; G[N][N]: 0..99", "3 1 2 3 4 77 6 7 8 9", "1\n77\n"),
        ("N: 1..9; S[N]: \"a-z7\"", "8 abc77xyz", "2\n77\n"),
        (TREE_QUERIES, "5 2  1 2 77 4 5  1 5 5 2 2 3 3 4  2 2 5  1 4 9", "2 1\n0 77\n1 2\n1 1 0\n"),
        (tall_tests, "3 2 1 2 3 4 3 5 6 77 8 9 1 1 2 3", "1\n1\n77 0\n"),
    ] {
        let spec = spec(description);
        let smallest = shrink_text(spec.read(text).unwrap().text(), &mut |text| {
            probe(spec.validate(text).is_ok() && text.contains("77"))
        });
        assert_eq!(smallest.len(), least.len(), "{smallest}");
    }
}
