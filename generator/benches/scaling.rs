//! Shows that generating and validating take time linear in the input, and what a small case costs.
//!
//! `cargo bench -p gavel-generator --bench scaling`

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gavel_generator::{Options, Spec};

const TREE_QUERIES: &str = include_str!("../tests/generator/specs/tree-queries.spec");
const FORMS: &str = include_str!("../tests/generator/specs/forms.txt");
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

/// Every form at full size, against a plain description whose cost for each byte is known to be linear.
fn full_size_forms() -> Result<(), Box<dyn Error>> {
    let mut options = Options::default();
    options.style = Some("large".parse()?);
    let per_value = |text: &str| -> Result<Option<[f64; 2]>, Box<dyn Error>> {
        let (spec, start) = (Spec::parse("form", text)?, Instant::now());
        let input = spec.generate(&options, 1, 0)?;
        let (generated, start) = (start.elapsed(), Instant::now());
        spec.validate(input.text())?;
        let weight = |token: &str| if token.parse::<f64>().is_ok() && token.len() < 20 { 1 } else { token.len() };
        let (validated, values) = (start.elapsed(), input.text().split_whitespace().map(weight).sum::<usize>());
        Ok((values >= 100_000).then(|| [generated, validated].map(|time| time.as_secs_f64() * 1e6 / values as f64)))
    };
    let plain = per_value(TREE_QUERIES)?.ok_or("the tree is too small")?;
    let mut all = Vec::new();
    for text in FORMS.lines() {
        all.extend(per_value(text)?.map(|seconds| (seconds, text)));
    }
    println!("Seconds for a million values, over the {} forms that have 100,000. Target: under 1.", all.len());
    for (at, name) in ["generate", "validate"].into_iter().enumerate() {
        all.sort_by(|a, b| a.0[at].total_cmp(&b.0[at]));
        let (median, (worst, text)) = (all[all.len() / 2].0[at], all[all.len() - 1]);
        println!(
            "  {name}  tree {:.2}  median {median:.2}  worst {:.2}, {:.1} times the tree: {text}",
            plain[at],
            worst[at],
            worst[at] / plain[at]
        );
    }
    Ok(())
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

    full_size_forms()?;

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
