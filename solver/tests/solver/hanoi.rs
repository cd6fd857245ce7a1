//! The Hanoi answers, against brute force, the stated recurrence and published values.

use num_bigint::BigUint;

use crate::search::{Graph, printed};
use crate::support::{answer, journey, mistaken};

#[test]
fn count_moves_and_disk_match_the_search() {
    for disks in 1..=7 {
        let graph = Graph::classic(disks);
        let routes = graph.shortest_routes(0, &graph.distances_from_last_tower());
        let [route] = routes.as_slice() else {
            panic!("the shortest route is not unique")
        };
        assert_eq!(
            answer("hanoi-count", &disks.to_string()),
            route.len().to_string()
        );
        assert_eq!(answer("hanoi-moves", &disks.to_string()), route.join("\n"));
        for disk in 1..=disks {
            let moves = route
                .iter()
                .filter(|step| step.starts_with(&format!("{disk}:")))
                .count();
            assert_eq!(
                answer("hanoi-disk", &format!("{disks} {disk}")),
                moves.to_string()
            );
        }
    }
}

#[test]
fn adjacent_matches_the_search() {
    for disks in 1..=7 {
        let distance =
            Graph::new(disks, 3, |from, to| from == 1 || to == 1).distances_from_last_tower()[0];
        assert_eq!(
            answer("hanoi-adjacent", &disks.to_string()),
            distance.to_string()
        );
    }
}

#[test]
fn pegs_matches_the_search() {
    for (pegs, most_disks) in [(3, 6), (4, 7), (5, 6)] {
        for disks in 1..=most_disks {
            let distance = Graph::new(disks, pegs, |_, _| true).distances_from_last_tower()[0];
            assert_eq!(
                answer("hanoi-pegs", &format!("{disks} {pegs}")),
                distance.to_string()
            );
        }
    }
}

#[test]
fn pegs_matches_the_recurrence() {
    let mut fewer: Vec<u128> = (0..=1000)
        .map(|disks: u32| (1 << disks.min(100)) - 1)
        .collect();
    for pegs in 4..=20 {
        let mut best = vec![0, 1];
        for disks in 2..=1000 {
            best.push(
                (1..disks)
                    .map(|parked| 2 * best[parked] + fewer[disks - parked])
                    .min()
                    .unwrap(),
            );
        }
        for disks in (1..=60).chain((100..=1000).step_by(25)) {
            assert_eq!(
                answer("hanoi-pegs", &format!("{disks} {pegs}")),
                best[disks].to_string()
            );
        }
        fewer = best;
    }
}

#[test]
fn pegs_gives_the_published_values() {
    let four_pegs = (1..)
        .zip([1, 3, 5, 9, 13, 17, 25, 33])
        .map(|(disks, moves)| (disks, 4, moves));
    for (disks, pegs, moves) in four_pegs.chain([(64, 4, 18433), (20, 5, 111), (100, 6, 1729)]) {
        assert_eq!(
            answer("hanoi-pegs", &format!("{disks} {pegs}")),
            moves.to_string()
        );
    }
}

#[test]
fn the_largest_answers_are_exact() {
    let ones = BigUint::parse_bytes(&[b'1'; 1000], 2).unwrap().to_string();
    assert_eq!(answer("hanoi-count", "1000"), ones);
    assert_eq!(answer("hanoi-pegs", "1000 3"), ones);
    assert_eq!(
        answer(
            "hanoi-distance",
            &journey(&"B".repeat(1000), &"A".repeat(1000))
        ),
        ones
    );
    let twos = BigUint::parse_bytes(&[b'2'; 1000], 3).unwrap().to_string();
    assert_eq!(answer("hanoi-adjacent", "1000"), twos);
}

#[test]
fn twenty_disks_take_a_million_moves() {
    let moves = answer("hanoi-moves", "20");
    assert_eq!(moves.lines().count(), 1_048_575);
    assert_eq!(moves.lines().nth(524_287), Some("20:A->C"));
}

#[test]
fn distance_matches_the_search_for_every_pair_of_up_to_six_disks() {
    for disks in 1..=6 {
        let graph = Graph::classic(disks);
        let words = graph.words();
        for (index, goal) in words.iter().enumerate() {
            for (start, distance) in words.iter().zip(graph.distances(index)) {
                assert_eq!(
                    answer("hanoi-distance", &journey(start, goal)).parse(),
                    Ok(distance),
                    "{start} to {goal}"
                );
            }
        }
    }
}

#[test]
fn path_is_a_shortest_route_for_every_pair_of_up_to_four_disks() {
    for disks in 1..=4 {
        let graph = Graph::classic(disks);
        let words = graph.words();
        for (index, goal) in words.iter().enumerate() {
            let distances = graph.distances(index);
            for (index, start) in words.iter().enumerate() {
                let path = answer("hanoi-path", &journey(start, goal));
                let routes = graph.shortest_routes(index, &distances);
                assert!(
                    routes.iter().any(|route| printed(route) == path),
                    "{start} to {goal}"
                );
            }
        }
    }
}

#[test]
fn distance_gives_the_published_values() {
    for (start, goal, distance) in [
        ("ABC", "AAA", "5"),
        ("AAC", "BBB", "4"),
        ("AACBCB", "CABCBA", "42"),
    ] {
        assert_eq!(answer("hanoi-distance", &journey(start, goal)), distance);
    }
    let puzzle = [
        ("ABCBCA", "CCCCCC"),
        ("CBBAAC", "AAAAAA"),
        ("ACABCB", "BBBBBB"),
    ];
    let [a, b, c]: [u32; 3] = puzzle.map(|(start, goal)| {
        answer("hanoi-distance", &journey(start, goal))
            .parse()
            .unwrap()
    });
    assert_eq!([a, b, c, a * b + c], [58, 57, 30, 3336]);
}

#[test]
fn plausible_beliefs_first_fail_where_they_are_known_to() {
    for (problem, mistake, rest_of_line, first_failure) in [
        ("hanoi-pegs", "fixed-split", " 4", 6),
        ("hanoi-pegs", "extra-pegs-ignored", " 4", 3),
        ("hanoi-pegs", "floating-point", " 3", 54),
        ("hanoi-pegs", "unsigned-64-bit", " 3", 65),
        ("hanoi-count", "signed-32-bit", "", 32),
        ("hanoi-count", "floating-point", "", 54),
        ("hanoi-count", "signed-64-bit", "", 64),
        ("hanoi-count", "unsigned-64-bit", "", 65),
        ("hanoi-adjacent", "floating-point", "", 35),
        ("hanoi-adjacent", "signed-64-bit", "", 40),
        ("hanoi-adjacent", "unsigned-64-bit", "", 41),
    ] {
        let fails = |disks: &u32| {
            let input = format!("{disks}{rest_of_line}");
            mistaken(problem, mistake, &input) != answer(problem, &input)
        };
        assert_eq!(
            (1..=100).find(fails),
            Some(first_failure),
            "{problem} {mistake}"
        );
    }
    assert_eq!(mistaken("hanoi-pegs", "fixed-split", "6 4"), "21");
    assert_eq!(mistaken("hanoi-pegs", "extra-pegs-ignored", "3 4"), "7");
    assert_eq!(
        mistaken(
            "hanoi-distance",
            "largest-moves-once",
            &journey("AAB", "BBA")
        ),
        "7"
    );
}

#[test]
fn moving_the_largest_disk_once_is_wrong_on_one_six_disk_pair_in_sixteen() {
    let graph = Graph::classic(6);
    let words = graph.words();
    // Renaming the pegs changes nothing, so goals that open with AA or AB stand for all the rest.
    let (mut wrong, mut pairs) = (0, 0);
    for (index, goal) in words.iter().enumerate() {
        let weight = match &goal[..2] {
            "AA" => 1,
            "AB" => 2,
            _ => continue,
        };
        for (start, distance) in words.iter().zip(graph.distances(index)) {
            let once = mistaken(
                "hanoi-distance",
                "largest-moves-once",
                &journey(start, goal),
            );
            wrong += if once.parse() == Ok(distance) {
                0
            } else {
                weight
            };
            pairs += weight;
        }
    }
    assert_eq!(
        format!("{:.1}%", 100.0 * f64::from(wrong) / f64::from(pairs)),
        "6.4%"
    );
}
