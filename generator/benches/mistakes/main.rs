//! How soon fresh cases expose each known turret mistake, and how small the finds shrink.
//!
//! `cargo bench -p gavel-generator --bench mistakes [-- FIRST_SEED MISTAKE...]`
//!
//! The whole takes minutes, most of them on mistakes that uniform cases never expose.

mod solver;

use std::env;
use std::error::Error;

use gavel_generator::{Input, Options, Probe, Spec};

use self::solver::Server;

const SEEDS: u64 = 20;
const MOST_CASES: u64 = 2_000;

/// The kinds seen in public submissions that give a wrong answer.
const SEEN_KINDS: [&str; 17] = [
    "last-turret",
    "shell-hits-attacker",
    "sentinel-5000",
    "rows-columns-mixed",
    "laser-direction-order",
    "column-tiebreak",
    "repair-heals-damaged",
    "recency-not-a-timestamp",
    "negative-power-standing",
    "shell-centred-on-attacker",
    "repair-stale-marks",
    "shell-corner-wrap",
    "diagonal-tiebreak",
    "shell-target-hit-twice",
    "long-path-cap",
    "attacker-targets-itself",
    "all-equal-pair",
];

/// The right solver and a mistaken one.
struct Duel<'s> {
    spec: &'s Spec,
    right: &'s mut Server,
    wrong: Server,
}

impl Duel<'_> {
    fn differs(&mut self, input: &Input) -> bool {
        self.right.answer(input.text()) != self.wrong.answer(input.text())
    }

    /// The first case that exposes the mistake, and how many it took.
    fn find(&mut self, options: &Options, seed: u64) -> Option<(u64, Input)> {
        let spec = self.spec;
        let mut cases = (0..MOST_CASES)
            .map(|index| (index + 1, spec.generate(options, seed, index).expect("turret can be generated")));
        cases.find(|(_, input)| self.differs(input))
    }

    /// The cells, turrets and turns of the shrunk input, and the probes that it took.
    fn shrink(&mut self, input: &Input) -> [u64; 4] {
        let mut probes = 0;
        let shrunk = self.spec.shrink(input, &mut |candidate| {
            probes += 1;
            if self.differs(candidate) { Probe::Fails } else { Probe::Passes }
        });
        let numbers: Vec<u64> = shrunk.text().split_whitespace().flat_map(str::parse).collect();
        let turrets = numbers[3..].iter().filter(|&&power| power > 0).count();
        [numbers[0] * numbers[1], turrets as u64, numbers[2], probes]
    }
}

/// The upper median.
fn median(values: impl IntoIterator<Item = u64>) -> u64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

fn cases_taken(finds: &[Option<(u64, Input)>]) -> Vec<u64> {
    finds.iter().map(|find| find.as_ref().map_or(u64::MAX, |find| find.0)).collect()
}

fn shown(cases: u64) -> String {
    if cases > MOST_CASES { format!(">{MOST_CASES}") } else { cases.to_string() }
}

fn main() -> Result<(), Box<dyn Error>> {
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let first_seed = env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let spec = Spec::parse("turret", include_str!("../../../cases/turret/input.spec"))?;
    let (mut swarm, mut uniform) = (Options::default(), Options::default());
    (swarm.growing, uniform.style) = (true, Some("uniform".parse()?));
    let solver = solver::build()?;
    let mut right = Server::start(&solver, None)?;

    println!("Over {SEEDS} seeds; * marks the kinds seen in public submissions.\n");
    println!("{:33}{:>14}{:>16}{:>30}", "", "swarm cases", "uniform cases", "median shrunk find");
    println!("{:33} median  worst  median   worst   cells turrets     K  probes", "mistake");
    let mut rows = Vec::new();
    let mut mistakes = solver::mistakes(&solver)?;
    let is_named = |mistake: &String| env::args().any(|argument| argument == *mistake);
    if mistakes.iter().any(is_named) {
        mistakes.retain(is_named);
    }
    for mistake in mistakes {
        let mut duel = Duel { spec: &spec, right: &mut right, wrong: Server::start(&solver, Some(&mistake))? };
        let finds = [&swarm, &uniform]
            .map(|options| (first_seed..first_seed + SEEDS).map(|seed| duel.find(options, seed)).collect::<Vec<_>>());
        let shrunk: Vec<_> = finds[0].iter().flatten().map(|(_, input)| duel.shrink(input)).collect();
        let [cells, turrets, turns, probes] =
            [0, 1, 2, 3].map(|part| median(shrunk.iter().map(|measures| measures[part])));
        let taken = finds.map(|finds| cases_taken(&finds));
        let [usual, plain_usual] = taken.clone().map(|cases| shown(median(cases)));
        let [worst, plain_worst] = taken.clone().map(|cases| shown(cases.into_iter().max().unwrap_or(0)));
        let is_seen = SEEN_KINDS.contains(&mistake.as_str());
        let mark = if is_seen { '*' } else { ' ' };
        println!(
            "{mark} {mistake:31}{usual:>7}{worst:>7}{plain_usual:>8}{plain_worst:>8}{cells:>8}{turrets:>8}{turns:>6}{probes:>8}"
        );
        rows.push((is_seen, taken));
    }
    println!();
    for (column, name) in ["swarm", "uniform"].into_iter().enumerate() {
        let always = rows.iter().filter(|(_, taken)| taken[column].iter().all(|&cases| cases <= MOST_CASES)).count();
        let usual = median(rows.iter().filter(|row| row.0).map(|(_, taken)| median(taken[column].clone())));
        println!(
            "{name}: {always} of {} found with every seed; the median * kind takes {} cases",
            rows.len(),
            shown(usual)
        );
    }
    Ok(())
}
