//! Shows that generating and validating take time linear in the input, and what a small case costs.
//!
//! `cargo bench -p gavel-generator --bench scaling`

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gavel_generator::{Options, Spec};

const TREE_QUERIES: &str = include_str!("../tests/generator/specs/tree-queries.spec");
const TURRET: &str = include_str!("../../cases/turret/input.spec");

/// The best of several runs, which is the one least disturbed.
fn best_time<T, E>(mut run: impl FnMut() -> Result<T, E>) -> Result<Duration, E> {
    (0..7).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        black_box(run()?);
        Ok(best.min(start.elapsed()))
    })
}

fn tree_times(size: u32) -> Result<[Duration; 2], Box<dyn Error>> {
    let spec = Spec::parse("tree", TREE_QUERIES)?.narrowed(&format!("N={size}"))?.narrowed(&format!("Q={size}"))?;
    let mut options = Options::default();
    options.style = Some("uniform".parse()?);
    let input = spec.generate(&options, 1, 0)?;
    Ok([best_time(|| spec.generate(&options, 1, 0))?, best_time(|| spec.validate(input.text()))?])
}

fn main() -> Result<(), Box<dyn Error>> {
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!("A tree with as many queries as nodes; linear is a ratio of 10.");
    let (small, large) = (tree_times(20_000)?, tree_times(200_000)?);
    for ((name, small), large) in ["generate", "validate"].into_iter().zip(small).zip(large) {
        println!("  {name}  2e4: {small:>7.1?}  2e5: {large:>7.1?}  ratio {:.1}", large.div_duration_f64(small));
    }

    const CASES: u32 = 2_000;
    println!("The mean over the first {CASES} cases of the stress schedule, and the cost of case 0.");
    let mut options = Options::default();
    options.growing = true;
    for (name, text) in [("turret", TURRET), ("tree", TREE_QUERIES)] {
        let spec = Spec::parse(name, text)?;
        let generate = |index: u32| spec.generate(&options, 1, index.into()).map(drop);
        let all = best_time(|| (0..CASES).try_for_each(generate))? / CASES;
        let small = best_time(|| (0..CASES).try_for_each(|_| generate(0)))? / CASES;
        println!("  {name:8}  all: {all:>7.1?}  case 0: {small:>7.1?}");
    }
    Ok(())
}
