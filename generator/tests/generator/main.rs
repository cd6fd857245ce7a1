//! Tests of the library's public face, and of the command.

mod classics;
mod command;
mod conditions;
mod contest;
mod documentation;
mod errors;
mod forms;
mod guessing;
mod laws;
mod mutating;
mod oracles;
mod printing;
mod python;
mod reading;
mod separating;
mod shrinking;
mod sizes;
mod streams;
mod stubs;
mod styles;
mod text;

use gavel_generator::{Input, Options, Probe, Scale, Spec};

const TURRET: &str = include_str!("../../../cases/turret/input.spec");
const SEVERAL_TESTS: &str = include_str!("specs/several-tests.spec");
const TREE_QUERIES: &str = include_str!("specs/tree-queries.spec");
const WEIGHTED_GRAPH: &str = include_str!("specs/weighted-graph.spec");
const MAZE: &str = include_str!("specs/maze.spec");
/// One description a line, in the shapes that contests use.
const VARIED: &str = include_str!("specs/varied.txt");
/// One description a line, with the rarer forms and the conditions that are hardest to meet.
const FORMS: &str = include_str!("specs/forms.txt");

fn spec(text: &str) -> Spec {
    Spec::parse("--spec", text).unwrap_or_else(|error| panic!("{error}"))
}

fn growing() -> Options {
    let mut options = Options::default();
    options.growing = true;
    options
}

fn styled(name: &str) -> Options {
    let mut options = Options::default();
    options.style = Some(name.parse().unwrap());
    options
}

fn case(spec: &Spec, options: &Options, seed: u64, index: u64) -> Input {
    spec.generate(options, seed, index).unwrap_or_else(|error| panic!("seed {seed}, index {index}: {error}"))
}

/// The first small cases of the stress schedule, over as many seeds as it takes.
fn small_cases(spec: &Spec) -> impl Iterator<Item = Input> {
    let indices = || (0..).filter(|&index| Scale::of(index) == Scale::Small).take(15);
    (0..).flat_map(move |seed| indices().map(move |index| case(spec, &growing(), seed, index)))
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn rows(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(numbers).collect()
}

fn probe(fails: bool) -> Probe {
    if fails { Probe::Fails } else { Probe::Passes }
}

/// The shrunk input and the number of probes, each of which must be a valid input.
fn shrunk(spec: &Spec, input: &Input, fails: impl Fn(&str) -> bool) -> (String, usize) {
    let mut probes = 0;
    let smallest = spec.shrink(input, &mut |candidate| {
        probes += 1;
        spec.validate(candidate.text()).unwrap_or_else(|error| panic!("{error} in\n{}", candidate.text()));
        probe(fails(candidate.text()))
    });
    (smallest.into_text(), probes)
}
