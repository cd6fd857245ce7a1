//! `judge review`: step through the answers that the reference has proposed.

use std::io::BufRead;

use super::{Common, Session, announce, evidence};
use crate::base::error::{Context, Result, refuse};
use crate::base::files::{self, shown};
use crate::base::text::count;
use crate::check::Excerpts;
use crate::problem::{Case, Problem, read_case_file};
use crate::report::{Event, Reporter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Accept,
    Reject,
    Skip,
}

/// With no `blanket` decision, each is asked for on stdin.
pub(crate) fn run(common: &Common, blanket: Option<Decision>, reporter: &mut Reporter) -> Result<()> {
    let session = Session::open(common, None)?;
    let mut decisions = Vec::new();
    let mut has_quit = false;
    for problem in session.catalog.problems()? {
        let _claim = problem.cases.as_deref().filter(|_| blanket.is_some()).and_then(files::claim);
        let proposed = pending(&problem, reporter)?;
        if !proposed.is_empty() && !has_quit {
            announce(&problem, count(proposed.len(), "proposed answer"), reporter);
        }
        for case in proposed {
            let decision = match blanket {
                None if !has_quit => ask(&problem, &case, decisions.is_empty(), reporter)?,
                blanket => blanket,
            };
            has_quit |= decision.is_none();
            match decision {
                Some(Decision::Accept) => case.accept_proposal()?,
                Some(Decision::Reject) => files::remove(&case.proposal())?,
                Some(Decision::Skip) | None => {}
            }
            decisions.push(decision.unwrap_or(Decision::Skip));
        }
    }
    let [accepted, rejected, left] = [Decision::Accept, Decision::Reject, Decision::Skip]
        .map(|kind| decisions.iter().filter(|&&made| made == kind).count());
    reporter.say(match decisions.len() {
        0 => "No answers are proposed. `judge test` proposes one where the reference disagrees with a snapshot."
            .to_owned(),
        _ => format!("{accepted} accepted, {rejected} rejected, {left} left for later"),
    });
    Ok(())
}

/// The cases with a proposal that still applies. The other proposals are removed.
fn pending(problem: &Problem, reporter: &mut Reporter) -> Result<Vec<Case>> {
    let mut pending = Vec::new();
    for case in problem.stored_inputs()?.into_iter().filter(|case| case.proposal().exists()) {
        if case.is_sample() {
            reporter
                .warn(format!("{} is left alone: a sample's answer comes from the statement", shown(&case.proposal())));
        } else if case.proposal_is_stale() {
            reporter.warn(format!("{} is older than its case, and was removed", shown(&case.proposal())));
            files::remove(&case.proposal())?;
        } else {
            pending.push(case);
        }
    }
    Ok(pending)
}

/// `None` is the wish to stop.
fn ask(problem: &Problem, case: &Case, is_first: bool, reporter: &mut Reporter) -> Result<Option<Decision>> {
    let (accepted, proposed) = (problem.load_answer(case)?, read_case_file(&case.proposal(), true)?);
    let excerpts = Excerpts::between(&accepted, &proposed).or_fault("compare two answers")?;
    let input = evidence::small_input(&problem.load_input(&case.input)?.input).or_else(|| Some(shown(&case.input)));
    reporter.emit(Event::Proposal { name: case.name.clone(), input, excerpts });
    loop {
        reporter.say("accept, reject, skip or quit? [a/r/s/q]");
        let reply = std::io::stdin().lock().lines().next().transpose().or_fault("read a reply")?;
        return Ok(match reply.map(|reply| reply.trim().to_lowercase()).as_deref() {
            Some("a" | "accept" | "y" | "yes") => Some(Decision::Accept),
            Some("r" | "reject" | "n" | "no") => Some(Decision::Reject),
            Some("s" | "skip") => Some(Decision::Skip),
            None if is_first => {
                refuse!("there is nobody to ask on stdin; pass --accept or --reject to decide them all")
            }
            Some("q" | "quit") | None => None,
            Some(_) => continue,
        });
    }
}
