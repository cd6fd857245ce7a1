//! What the judge says of when a program fails, held against inputs that it has not seen.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use gavel_generator::{Input, Options, Spec};
use serde::Serialize;
use serde_json::Value;

use crate::lab::Lab;

const SEED: u64 = 977;
const INPUTS: usize = 200;
const LONGEST: usize = 20_000;
/// With fewer failing ones than this, a search looks for one that does not meet the condition.
const ENOUGH_FAILING: usize = 10;

#[derive(Default, Serialize)]
pub(crate) struct Held {
    /// Of the fresh inputs that fail and that pass: how many meet the condition, and how many there are.
    pub failing: [usize; 2],
    pub passing: [usize; 2],
    /// The share of failing inputs that meet the condition, if one is shown.
    pub holds_for: Option<f64>,
    /// Whether it does fail on most, if the judge says so.
    pub is_most: Option<bool>,
    /// Whether it says that only of the larger inputs, which are then all that is counted.
    pub is_of_larger: bool,
}

impl Held {
    /// `mine` and `right` lie in `problem`, and `found` is the report's counterexample.
    pub(crate) fn of(
        lab: &Lab,
        problem: &Path,
        [mine, right]: [&Path; 2],
        truth: Option<&Spec>,
        found: &Value,
    ) -> Option<Self> {
        let says_most = found["survey"]["fails_on_most"] == true;
        if !says_most && !found["when"].is_string() {
            return None;
        }
        let judge = |line: &str, programs: &[&Path]| {
            lab.command(line).args(programs).current_dir(problem).stdout(Stdio::piped()).output().unwrap().stdout
        };
        let report = |line: &str, programs: &[&Path]| {
            serde_json::from_slice::<Value>(&judge(line, programs)).unwrap_or_default()
        };
        let guess = Spec::parse("the guess", &String::from_utf8_lossy(&judge("judge spec", &[]))).ok()?;
        let meeting = found["when"].as_str().map(|when| guess.requiring("when", when).unwrap());
        let mut inputs = fresh(truth.unwrap_or(&guess), found["survey"]["of_one_test"] == true);
        let least = found["survey"]["from_bytes"].as_u64();
        inputs.retain(|input| input.text().len() as u64 >= least.unwrap_or(0));
        fs::create_dir_all(problem.join("fresh")).unwrap();
        for (number, input) in inputs.iter().enumerate() {
            fs::write(problem.join(format!("fresh/{number}.in")), input.text()).unwrap();
        }
        judge("judge generate --reference", &[right]);
        let is_answered = |number: &usize| problem.join(format!("fresh/{number}.ans")).exists();
        (0..inputs.len())
            .filter(|own| !is_answered(own))
            .for_each(|own| fs::remove_file(problem.join(format!("fresh/{own}.in"))).unwrap());

        let mut held = Self { is_of_larger: least.is_some(), ..Self::default() };
        for case in
            report("judge test --filter fresh --time-limit 1s --json -", &[mine])["runs"][0]["cases"].as_array()?
        {
            let input = &inputs[case["name"].as_str()?.strip_prefix("fresh/")?.parse::<usize>().ok()?];
            let side = match case["verdict"].as_str()? {
                "AC" => &mut held.passing,
                "TLE" if found["result"]["verdict"] != "TLE" => continue,
                _ => &mut held.failing,
            };
            side[0] += usize::from(meeting.as_ref().is_some_and(|own| own.read(input.text()).is_ok()));
            side[1] += 1;
        }
        fs::remove_dir_all(problem.join("fresh")).unwrap();
        held.is_most = says_most.then_some(held.failing[1] > held.passing[1]);
        held.holds_for = found["when"].as_str().map(|when| {
            let [meet, all] = held.failing;
            let outside = || {
                fs::write(problem.join("outside.txt"), format!("{guess:#}\nrequire not ({when})\n")).unwrap();
                let line = "judge stress --fresh --no-shrink --no-fix --for 2s --spec outside.txt --json - --reference";
                usize::from(report(line, &[right, mine])["runs"][0]["verdict"] == found["result"]["verdict"])
            };
            // The counterexample meets it, and a failure that the search finds does not.
            if all < ENOUGH_FAILING {
                (meet + 1) as f64 / (all + 1 + outside()) as f64
            } else {
                meet as f64 / all as f64
            }
        });
        Some(held)
    }

    /// Whether nearly all failing inputs and at most half of the others meet the condition, or most inputs do fail.
    pub(crate) fn is_good(&self) -> bool {
        self.is_most == Some(true) || (self.holds_for >= Some(0.95) && 2 * self.passing[0] <= self.passing[1])
    }
}

/// The cases of another seed, less the large ones.
fn fresh(description: &Spec, is_of_one_test: bool) -> Vec<Input> {
    let mut options = Options::default();
    options.growing = true;
    let drawn = (0..2 * INPUTS as u64).filter_map(|index| description.generate(&options, SEED, index).ok());
    let tests = description.last_rows().filter(|_| is_of_one_test);
    let cut = drawn.filter_map(|input| tests.as_ref().map_or(Some(input.clone()), |tests| tests.only(&input, 0..1)));
    cut.filter(|input| input.text().len() <= LONGEST).take(INPUTS).collect()
}
