//! Explanations and pictures.

use gavel_solver::{Problem, Task};

use crate::support::{SAMPLE_1, SAMPLE_2, attempt, journey, solver, stored_cases};

fn explain(problem: &str, input: &str) -> String {
    attempt(problem, &Task::Explain(None), input).unwrap()
}

fn turret_case(name: &str) -> String {
    stored_cases("turret")
        .into_iter()
        .find(|case| case.name == name)
        .unwrap()
        .input
}

#[test]
fn turret_is_explained() {
    let edges = [
        "all-equal-pair",
        "shell-hits-attacker",
        "last-turret",
        "sentinel-5000",
        "smallest-all-ones",
    ]
    .map(turret_case);
    let lone = "4 4 1\n0 0 0 0\n0 7 0 0\n0 0 0 0\n0 0 0 0\n";
    let inputs = [SAMPLE_1, SAMPLE_2, lone]
        .into_iter()
        .chain(edges.iter().map(String::as_str));
    insta::assert_snapshot!(
        inputs
            .map(|input| format!("{input}{}\n", explain("turret", input)))
            .collect::<String>()
    );
}

#[test]
fn a_game_is_narrowed_to_a_range_of_turns() {
    for (range, expected) in [
        ("2", "2"),
        ("1..2", "12"),
        ("2..=3", "23"),
        ("2..", "23"),
        ("..1", "1"),
        ("4..9", ""),
    ] {
        let (_, story, _) = solver(&["--explain", "--turns", range], SAMPLE_2);
        let turns: String = story
            .lines()
            .filter_map(|line| Some(&line.strip_prefix("turn ")?[..1]))
            .collect();
        assert_eq!(turns, expected, "{range}");
        assert!(story.ends_with("The greatest power is 12.\n"));
    }
}

#[test]
fn hanoi_is_explained() {
    let cases = [
        ("hanoi-count", "10"),
        ("hanoi-moves", "2"),
        ("hanoi-disk", "10 8"),
        ("hanoi-adjacent", "2"),
        ("hanoi-pegs", "100 6"),
        ("hanoi-pegs", "2 5"),
        ("hanoi-distance", &journey("AAB", "BBA")),
        ("hanoi-distance", &journey(&"A".repeat(17), &"C".repeat(17))),
        ("hanoi-path", &journey("AC", "BC")),
        ("hanoi-path", &journey("AB", "AB")),
    ];
    let stories =
        cases.map(|(problem, input)| format!("# {problem} {input:?}\n{}", explain(problem, input)));
    insta::assert_snapshot!(stories.join("\n"));
}

#[test]
fn every_explanation_of_a_number_arrives_at_the_answer() {
    for problem in Problem::all()
        .iter()
        .map(Problem::name)
        .filter(|name| !["hanoi-moves", "hanoi-path"].contains(name))
    {
        for case in stored_cases(problem) {
            let story = attempt(
                problem,
                &Task::Explain((problem == "turret").then_some(1..=1)),
                &case.input,
            )
            .unwrap();
            assert!(
                story
                    .split([' ', '.', '\n'])
                    .any(|word| word == case.answer),
                "{problem} {}",
                case.name
            );
        }
    }
}

#[test]
fn turret_is_drawn() {
    insta::assert_snapshot!(solver(&["--svg", "--turns", "1..2"], SAMPLE_2).1);
}

#[test]
fn hanoi_path_is_drawn() {
    insta::assert_snapshot!(solver(&["hanoi-path", "--svg", "--from", "AA", "--to", "BC"], "").1);
}

#[test]
fn the_largest_pictures_stay_small() {
    let game = attempt(
        "turret",
        &Task::Draw(None),
        turret_case("largest-no-wrecks"),
    )
    .unwrap();
    assert!(
        game.contains("Turn 7:") && game.contains("--turns 8..996") && game.contains("Turn 1000:")
    );
    let graph = attempt(
        "hanoi-path",
        &Task::Draw(None),
        journey("AAAAAAA", "CCCCCCC"),
    )
    .unwrap();
    assert!(graph.contains("127 moves"));
    assert!(game.len() < 300 << 10 && graph.len() < 100 << 10);
}
