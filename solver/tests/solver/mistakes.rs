//! The known mistakes, and the samples and edge cases that reject them.

use std::collections::{BTreeMap, BTreeSet};

use gavel_solver::{Check, Problem, check_hanoi_path};

use crate::support::{Case, answer, mistaken, stored_cases};

fn names(problem: &Problem) -> Vec<&'static str> {
    problem
        .mistakes()
        .iter()
        .map(|mistake| mistake.name)
        .collect()
}

fn rejects(problem: &str, case: &Case, output: &str) -> bool {
    if problem != "hanoi-path" {
        return output != case.answer;
    }
    let check = check_hanoi_path(
        case.input.as_bytes(),
        output.as_bytes(),
        case.answer.as_bytes(),
    );
    matches!(check, Check::Wrong(_) | Check::Malformed(_))
}

#[test]
fn the_stored_cases_differ_and_get_their_answers() {
    for problem in Problem::all().iter().map(Problem::name) {
        let mut inputs = BTreeSet::new();
        for case in stored_cases(problem) {
            assert_eq!(
                answer(problem, &case.input),
                case.answer,
                "{problem} {}",
                case.name
            );
            assert!(
                inputs.insert(case.input),
                "{problem} {} is a duplicate",
                case.name
            );
        }
    }
}

#[test]
fn the_stored_cases_reject_every_mistake_and_those_of_turret_three_times() {
    for problem in Problem::all() {
        let (mistakes, problem) = (names(problem), problem.name());
        let (least_mistakes, wanted) = if problem == "turret" { (50, 3) } else { (5, 1) };
        assert!(mistakes.len() >= least_mistakes);
        let cases = stored_cases(problem);
        for name in mistakes {
            let rejecting = cases
                .iter()
                .filter(|case| rejects(problem, case, &mistaken(problem, name, &case.input)));
            assert_eq!(rejecting.take(wanted).count(), wanted, "{problem} {name}");
        }
    }
}

#[test]
fn no_two_mistakes_behave_alike() {
    for problem in Problem::all() {
        let mut alike = vec![names(problem)];
        for case in stored_cases(problem.name()) {
            let mut by_answer = BTreeMap::<_, Vec<_>>::new();
            for (index, group) in alike.into_iter().enumerate() {
                for name in group {
                    by_answer
                        .entry((index, mistaken(problem.name(), name, &case.input)))
                        .or_default()
                        .push(name);
                }
            }
            alike = by_answer
                .into_values()
                .filter(|group| group.len() > 1)
                .collect();
        }
        assert!(alike.is_empty(), "{}: {alike:?}", problem.name());
    }
}

#[test]
fn names_and_descriptions_have_the_promised_form() {
    for mistake in Problem::all().iter().flat_map(Problem::mistakes) {
        let (name, description) = (mistake.name, mistake.description);
        assert!(
            name.bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')),
            "{name}"
        );
        assert!(description.starts_with(char::is_lowercase), "{name}");
        assert!(
            !description.ends_with('.') && !description.contains(['\t', '\n']),
            "{name}"
        );
    }
}

/// What real submissions with each mistake printed for the edge case of the same name.
#[test]
fn the_common_turret_mistakes_print_what_real_programs_did() {
    let cases = stored_cases("turret");
    for (name, right, wrong) in [
        ("last-turret", "11", "19"),
        ("shell-hits-attacker", "9", "5"),
        ("sentinel-5000", "5010", "5003"),
        ("laser-direction-order", "10", "11"),
        ("column-tiebreak", "11", "9"),
        ("repair-heals-damaged", "9", "11"),
        ("recency-not-a-timestamp", "9", "11"),
        ("negative-power-standing", "11", "12"),
        ("shell-centred-on-attacker", "10", "9"),
        ("repair-stale-marks", "18", "17"),
        ("shell-corner-wrap", "9", "14"),
        ("diagonal-tiebreak", "10", "11"),
        ("shell-target-hit-twice", "10", "9"),
        ("long-path-cap", "185", "188"),
        ("attacker-targets-itself", "9", "2"),
        ("all-equal-pair", "9", "1"),
    ] {
        let input = &cases.iter().find(|case| case.name == name).unwrap().input;
        assert_eq!(
            [answer("turret", input), mistaken("turret", name, input)],
            [right, wrong],
            "{name}"
        );
    }
}
