//! The table of figures, and the right programs that were blamed.

use std::collections::BTreeSet;

use crate::conditions::Held;
use crate::lab::median;
use crate::search::{Outcome, Search};
use crate::{Measured, Record};

/// In bytes: a counterexample that can be followed by hand.
const SMALL: usize = 100;
/// How much of a text is listed, in characters.
const LISTED: usize = 200;

pub(crate) fn print(records: &[Record<'_>]) {
    let groups: BTreeSet<&str> = records.iter().map(|record| record.group).filter(|group| !group.is_empty()).collect();
    let oracles: BTreeSet<&str> = records.iter().filter_map(oracle_of_wrong).collect();
    let of_group = |group: &&str| rows(records.iter().filter(|record| record.group == *group), &oracles);
    let columns: Vec<_> = groups.iter().map(of_group).chain([rows(records.iter(), &oracles)]).collect();
    println!("{:40}{}", "", groups.iter().chain([&"total"]).map(|name| format!("{name:>20}")).collect::<String>());
    for (row, (label, _)) in columns[groups.len()].iter().enumerate().filter(|(_, (_, total))| total.is_some()) {
        let cells = columns.iter().map(|column| format!("{:>20}", column[row].1.as_deref().unwrap_or("-")));
        println!("{label:40}{}", cells.collect::<String>());
    }

    for Record { problem, measured, .. } in records {
        if let Measured::Right(Search {
            program, reference, outcome: Outcome::Fails | Outcome::FailsSample, run, ..
        }) = measured
        {
            let [verdict, oracle] = [&run["verdict"], &run["counterexample"]["oracle"]];
            println!("\n{problem}: {program} gets {verdict} from {oracle}; the first right program is {reference}");
            for field in ["input", "expected", "actual"] {
                let text = run["counterexample"][field].as_str().unwrap_or_default();
                println!("  {field:10}{:?}", text.chars().take(LISTED).collect::<String>());
            }
        }
    }
}

fn oracle_of_wrong<'a>(record: &'a Record<'_>) -> Option<&'a str> {
    if let Measured::Wrong(search) = &record.measured { search.oracle() } else { None }
}

/// Each label with its figure, where there is anything to count.
fn rows<'a>(records: impl Iterator<Item = &'a Record<'a>>, oracles: &BTreeSet<&str>) -> Vec<(String, Option<String>)> {
    let (mut guesses, mut right, mut wrong) = (Vec::new(), Vec::new(), Vec::new());
    let mut classes = Vec::new();
    for record in records {
        match &record.measured {
            Measured::Class(class) => classes.push(class),
            Measured::Guess(guess) => guesses.push(guess),
            Measured::Right(search) => right.push(search),
            Measured::Wrong(search) => wrong.push(search),
        }
    }
    let with = |searches: &[&Search], outcome| share(searches.iter().map(|search| search.outcome == outcome));
    let hidden: Vec<&Search> = wrong.iter().copied().filter(|search| search.outcome != Outcome::FailsSample).collect();
    let found = || hidden.iter().filter(|search| search.outcome == Outcome::Fails);
    let edited = |outcome| share(wrong.iter().filter_map(|search| search.edited).map(|own| own == outcome));
    let firm = right.iter().chain(&wrong).filter(|search| search.outcome == Outcome::Fails);
    let is_confirmed = |search: &&Search| search.outcome == Outcome::Fails && search.is_confirmed == Some(true);
    let is_shown = |search: &&Search| is_confirmed(search) || search.is_shown_by_hand == Some(true);
    let has_lists = hidden.iter().any(|search| search.is_shown_by_hand.is_some());
    let is_asked =
        |search: &&Search| search.outcome == Outcome::Unsure && matches!(search.oracle(), Some("symmetry" | "alone"));
    let by_oracle = oracles.iter().map(|&oracle| {
        let count =
            |outcome| hidden.iter().filter(|own| own.outcome == outcome && own.oracle() == Some(oracle)).count();
        (
            format!("{oracle}: failures, questions"),
            Some(format!("{}, {}", count(Outcome::Fails), count(Outcome::Unsure))),
        )
    });
    let failed = wrong.iter().filter(|search| matches!(search.outcome, Outcome::Fails | Outcome::FailsSample));
    let held = || wrong.iter().filter_map(|search| search.held.as_ref());
    let is_good = |search: &&Search| search.held.as_ref().is_some_and(Held::is_good);
    let all = [
        ("wrong programs that a sample exposes", with(&wrong, Outcome::FailsSample)),
        ("the others: a failure", with(&hidden, Outcome::Fails)),
        ("  one that the right program confirms", share(hidden.iter().map(is_confirmed)).filter(|_| has_lists)),
        ("  that, or one to check by hand", share(hidden.iter().map(is_shown)).filter(|_| has_lists)),
        ("  UNSURE", with(&hidden, Outcome::Unsure)),
        ("  a pass", with(&hidden, Outcome::Passes)),
        ("  not judged", with(&hidden, Outcome::NotJudged)),
        ("  median seconds to a failure", middle(found().map(|search| search.seconds), 2)),
        ("right programs: a pass", with(&right, Outcome::Passes)),
        ("  UNSURE", with(&right, Outcome::Unsure)),
        ("  a question about symmetry", share(right.iter().map(is_asked))),
        ("  a failure on a sample", with(&right, Outcome::FailsSample)),
        ("  a failure on another input", with(&right, Outcome::Fails)),
        ("  not judged", with(&right, Outcome::NotJudged)),
        ("  median seconds", middle(right.iter().map(|search| search.seconds), 2)),
        ("shrinking: median bytes", middle(found().filter_map(|search| search.bytes).map(|bytes| bytes as f64), 0)),
        ("  at most 100 bytes", share(found().filter_map(|search| search.bytes).map(|bytes| bytes <= SMALL))),
        ("guessing: guessed at all", share(guesses.iter().map(|guess| guess.text.is_some()))),
        ("  sound", share(guesses.iter().filter_map(|guess| guess.is_sound))),
        ("  exact", share(guesses.iter().filter_map(|guess| guess.is_exact))),
        ("  median seconds", middle(guesses.iter().map(|guess| guess.seconds), 3)),
        ("counterexamples that are valid", share(firm.filter_map(|search| search.is_valid))),
        ("a good condition, or a true \"most\"", share(failed.map(is_good)).filter(|_| held().next().is_some())),
        ("  conditions that hold for under 90%", share(held().filter_map(|own| own.holds_for).map(|own| own < 0.9))),
        ("  \"most\" that is true", share(held().filter_map(|own| own.is_most))),
        (
            "  of those, said only of larger inputs",
            share(held().filter(|own| own.is_most == Some(true)).map(|own| own.is_of_larger)),
        ),
        (
            "edits: offered",
            share(wrong.iter().filter(|own| own.edit_seconds.is_some()).map(|own| own.edited.is_some())),
        ),
        ("  of those, right", edited(Outcome::Passes)),
        ("  of those, UNSURE", edited(Outcome::Unsure)),
        ("  median seconds", middle(wrong.iter().filter_map(|search| search.edit_seconds), 2)),
        ("classes: wrong programs set apart", share(classes.iter().flat_map(|class| class.apart.clone()))),
        ("  right programs that get WA or RE", share(classes.iter().flat_map(|class| class.blamed.clone()))),
        ("  no split left open", share(classes.iter().map(|class| class.is_settled))),
        ("  median rulings", middle(classes.iter().map(|class| class.rulings as f64), 0)),
        ("  median seconds", middle(classes.iter().map(|class| class.seconds), 1)),
    ];
    all.into_iter().map(|(label, figure)| (label.to_owned(), figure)).chain(by_oracle).collect()
}

fn share(answers: impl Iterator<Item = bool>) -> Option<String> {
    let (yes, all) = answers.fold((0, 0), |(yes, all), answer| (yes + u32::from(answer), all + 1));
    (all > 0).then(|| format!("{yes}/{all} {:5.1}%", 100.0 * f64::from(yes) / f64::from(all)))
}

fn middle(values: impl Iterator<Item = f64>, decimals: usize) -> Option<String> {
    let values: Vec<f64> = values.collect();
    (!values.is_empty()).then(|| format!("{:.decimals$}", median(values)))
}
