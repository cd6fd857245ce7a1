//! The edit that a twin suggests. It needs no search, and is attacked like any other.

use std::time::Instant;

use super::attack::{Attack, Outcome, Tally};
use super::pool::{Inputs, Pool};
use crate::base::error::Result;
use crate::explain::mutants::{Behaviour, Subject};
use crate::model::Fix;
use crate::model::event::{Activity, EventSink};
use crate::operations::stress::FailureReport;
use crate::search::{Counterexample, Probe, Tester};

pub(super) fn tried(
    inputs: &Inputs<'_>,
    subject: &Subject<'_>,
    FailureReport { counterexample, cause, .. }: &FailureReport,
    deadline: Instant,
    events: &mut dyn EventSink,
) -> Result<Option<Fix>> {
    let Some(edit) = cause.as_ref().and_then(|cause| cause.remedy.as_ref()) else { return Ok(None) };
    events.activity(Activity::TryingEdit);
    let data = Tester::new(inputs.search).with_answer(counterexample.data.input.clone(), None)?;
    let original = vec![Behaviour::Wrong(counterexample.judgement.output.clone())];
    let pool = &Pool { probes: vec![Probe::untimed(data.clone())], original };
    let (counterexample, patch) = (&Counterexample { data, ..counterexample.clone() }, subject.patch(edit));
    let attack = Attack { inputs, pool, counterexample, time: subject.tree.syntax.pace.attack, seed: 2, deadline };
    Ok(match attack.on(subject, &patch.after)? {
        Outcome::Survives(Tally { passed, full_size, still, .. }) => Some(Fix { patch, passed, full_size, still }),
        Outcome::Refuted(_) | Outcome::HardlyTried | Outcome::DoesNotCompile => None,
    })
}
