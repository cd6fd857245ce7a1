use std::time::Duration;

use super::{Effort, FixOptions, FixResult, fix};
use crate::base::blob::Blob;
use crate::build::{Build, Profile};
use crate::check::ProblemTools;
use crate::explain::edit::{Hints, propose};
use crate::explain::mutants::{Behaviour, MutantRunner, Subject, Way};
use crate::model::CaseData;
use crate::model::event::{Activity, Event};
use crate::operations::testing::Lab;
use crate::search::Probe;

/// A brief search for an edit, in which each edit takes `each` to try.
fn search(source: &str, each: Duration) -> Option<FixResult> {
    let mut lab = Lab::new(source)?;
    let failure = &lab.stress_until(40).failures[0];
    let mut events = |event: Event<'_>| {
        if let Event::Activity(Activity::Editing { tried: 1.. }) = event {
            lab.clock.advance(each);
        }
    };
    let options = FixOptions { time: None, effort: Effort::Brief };
    Some(fix(&lab.context, (&lab.problem, lab.submission.clone()), (failure, &lab.options), options, &mut events))
}

const HOPELESS: &str = "n = int(input())\nm = n * n % 7\nk = m * 3 + n % 11\nprint(m * k + k % 5)\n";

#[test]
fn a_search_for_an_edit_keeps_to_its_time() {
    let Some(result) = search(HOPELESS, Duration::from_secs(1)) else { return };
    assert!(result.fix.is_none() && (4..12).contains(&result.tried), "{result:?}");
}

#[test]
fn a_mutant_is_told_from_the_original_in_one_build() {
    let Some(lab) = Lab::new("n = int(input())\nprint(n + 1)\n") else { return };
    let (tools, secrets) = (ProblemTools::build(&lab.context, &lab.problem).unwrap(), lab.problem.secrets(&[]));
    let build = lab.context.builder.submission(&lab.submission, &lab.context.variant, &secrets, &lab.problem.files);
    let Ok(Build::Ready(program)) = build else { panic!("it builds") };
    let subject = Subject::of(&tools, (&lab.submission, &secrets), &program).unwrap().unwrap();
    let mut edits = propose(&subject.tree, &Hints::default());
    let wave = subject.wave(&mut edits, 250, Way::Schema(Profile::Mutants)).unwrap();
    let probe = Probe { data: CaseData::fresh("7\n".into(), Some(Blob::from("7\n"))), time: Duration::from_secs(9) };
    let mut runner = MutantRunner::new(&subject, &wave);
    let mut run = |line: &str| {
        let place = wave.edits.iter().position(|edit| subject.patch(edit).after.contains(line));
        runner.run_for(place, &probe, probe.time).map(|(behaviour, took)| (place.is_some(), behaviour, took)).unwrap()
    };
    assert!(matches!(run("print(n)"), (true, Behaviour::Passes, Duration::ZERO)));
    assert!(matches!(run("print(n - 1)"), (true, Behaviour::Wrong(output), _) if output.is_same_as(&"6\n".into())));
    assert!(matches!(run("the original"), (false, Behaviour::Wrong(output), _) if output.is_same_as(&"8\n".into())));
}
