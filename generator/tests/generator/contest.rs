//! Descriptions of the kind that contestants type, one a line in `specs/contest.txt`.

use gavel_generator::Options;

use crate::{
    MAZE, SEVERAL_TESTS, TREE_QUERIES, TURRET, WEIGHTED_GRAPH, case, numbers, rows, shrunk, small_cases, spec,
};

fn descriptions() -> impl Iterator<Item = &'static str> {
    include_str!("specs/contest.txt").lines().chain([TURRET, SEVERAL_TESTS, TREE_QUERIES, WEIGHTED_GRAPH, MAZE])
}

#[test]
fn each_generates_varied_inputs_that_validate_and_read_back() {
    for description in descriptions() {
        let spec = spec(description);
        let mut texts = std::collections::BTreeSet::new();
        for input in small_cases(&spec).take(45) {
            let text = input.text();
            let untidy = text.replace(' ', " \t").replace('\n', " \r\n");
            for again in [spec.validate(text), spec.read(&untidy)] {
                assert_eq!(again.unwrap_or_else(|error| panic!("{description}\n{text}{error}")).text(), text);
            }
            texts.insert(input.into_text());
        }
        assert!(texts.len() >= 5, "{description} gives only {texts:?}");
    }
}

#[test]
fn each_shrinks_to_one_short_input_when_everything_fails() {
    for description in descriptions() {
        let spec = spec(description);
        for input in small_cases(&spec).take(2) {
            let (smallest, _) = shrunk(&spec, &input, |_| true);
            let allowed = if description.contains("N: 100..") { 102 } else { 20 };
            assert!(smallest.split_whitespace().count() <= allowed, "{description} stops at\n{smallest}");
        }
    }
}

#[test]
fn sums_over_tests_hold_and_are_used_up() {
    let spec = spec("T: 1..50; repeat T { N: 1..40, M: 1..40 }; require sum(N*M) <= 600");
    let total = |index| {
        rows(case(&spec, &Options::default(), 3, index).text())[1..].iter().map(|test| test[0] * test[1]).sum::<i64>()
    };
    assert_eq!((0..200).map(total).max(), Some(600));
}

#[test]
fn an_exact_sum_is_shared_among_the_elements() {
    let spec = spec("A[50]: 1..1e9 distinct; require sum(A) == 1e6");
    let mut most_large = 0;
    for input in small_cases(&spec).take(100) {
        let values = numbers(input.text());
        assert_eq!(values.iter().sum::<i64>(), 1_000_000);
        most_large = most_large.max(values.iter().filter(|&&value| value > 10_000).count());
    }
    assert!(most_large > 25);
}
