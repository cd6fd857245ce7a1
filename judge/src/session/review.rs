//! `judge review`: step through the answers that the reference has proposed.

use super::{CancelToken, Session, Setup};
use crate::base::error::{Result, ResultExt, refuse};
use crate::base::files::{self, shown};
use crate::base::text::count;
use crate::check::excerpt;
use crate::model::{Case, Evidence, Problem};
use crate::operations::review;
use crate::problem::store::read_raw;
use crate::report::{self, Recorder, SessionEvent};

/// What becomes of a proposed answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// It becomes the answer.
    Accept,
    /// It is removed.
    Reject,
    /// It stays a proposal.
    Skip,
}

impl Session<'_> {
    /// `judge review`. With no decision `for_all`, the observer is asked about each proposed answer.
    pub fn review(&mut self, setup: &Setup, for_all: Option<Decision>) -> Result<()> {
        let recorder = &mut self.recorder;
        let (catalog, context) = setup.open(None)?;
        let mut decisions = Vec::new();
        let mut has_quit = false;
        for problem in catalog.problems()? {
            let _lock = problem.cases.as_deref().filter(|_| for_all.is_some()).and_then(files::lock_folder);
            let mut proposed = review::proposed(&problem, recorder)?;
            if for_all != Some(Decision::Reject) {
                proposed = review::confirmed(&context, &problem, proposed, recorder)?;
            }
            if !proposed.is_empty() && !has_quit {
                recorder.announce(&problem, &count(proposed.len(), "proposed answer"));
            }
            for case in proposed {
                let decision = match for_all {
                    None if !has_quit => ask(&problem, &case, decisions.is_empty(), (recorder, &setup.cancel))?,
                    for_all => for_all,
                };
                has_quit |= decision.is_none();
                match decision {
                    Some(Decision::Accept) => case.accept_proposal()?,
                    Some(Decision::Reject) => case.reject_proposal()?,
                    Some(Decision::Skip) | None => {}
                }
                decisions.push(decision.unwrap_or(Decision::Skip));
            }
        }
        let [accepted, rejected, left] = [Decision::Accept, Decision::Reject, Decision::Skip]
            .map(|kind| decisions.iter().filter(|&&made| made == kind).count());
        recorder.say(match decisions.len() {
            0 => "No answers are proposed. `judge test` proposes one where the reference disagrees with a snapshot."
                .to_owned(),
            _ => format!("{accepted} accepted, {rejected} rejected, {left} left for later"),
        });
        Ok(())
    }
}

/// `None` means that the user has quit.
fn ask(
    problem: &Problem,
    case: &Case,
    is_first: bool,
    (recorder, cancel): (&mut Recorder<'_>, &CancelToken),
) -> Result<Option<Decision>> {
    let (accepted, proposed) = (problem.load_answer(case)?, read_raw(&case.proposal())?);
    let excerpts = excerpt::between(&accepted, &proposed).context("compare two answers")?;
    let input = Evidence::small_input(&problem.load_input(&case.input)?.input).unwrap_or_else(|| shown(&case.input));
    let evidence = &report::Evidence { input: Some(input), excerpts, ..Default::default() };
    recorder.tell(SessionEvent::Proposal { case: &case.name, evidence });
    loop {
        let reply = recorder.observer.ask("accept, reject, skip or quit? [a/r/s/q]", cancel)?;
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
