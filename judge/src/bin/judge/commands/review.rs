//! `judge review`: step through the answers that the reference has proposed.

use std::io::BufRead;

use super::Common;
use crate::report::Reporter;
use gavel_judge::base::error::{Result, ResultExt, refuse};
use gavel_judge::base::files::{self, shown};
use gavel_judge::base::text::count;
use gavel_judge::check::excerpt;
use gavel_judge::model::{Case, Evidence, Problem};
use gavel_judge::review;
use gavel_judge::store::read_raw;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Accept,
    Reject,
    Skip,
}

/// With no decision `for_all`, each is asked for on stdin.
pub(crate) fn run(common: &Common, for_all: Option<Decision>, reporter: &mut Reporter) -> Result<()> {
    let (catalog, context) = common.open(None)?;
    let mut decisions = Vec::new();
    let mut has_quit = false;
    for problem in catalog.problems()? {
        let _lock = problem.cases.as_deref().filter(|_| for_all.is_some()).and_then(files::lock_folder);
        let mut proposed = review::proposed(&problem, reporter)?;
        if for_all != Some(Decision::Reject) {
            proposed = review::confirmed(&context, &problem, proposed, reporter)?;
        }
        if !proposed.is_empty() && !has_quit {
            reporter.announce(&problem, &count(proposed.len(), "proposed answer"));
        }
        for case in proposed {
            let decision = match for_all {
                None if !has_quit => ask(&problem, &case, decisions.is_empty(), reporter)?,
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
    reporter.say(match decisions.len() {
        0 => "No answers are proposed. `judge test` proposes one where the reference disagrees with a snapshot."
            .to_owned(),
        _ => format!("{accepted} accepted, {rejected} rejected, {left} left for later"),
    });
    Ok(())
}

/// `None` means that the user has quit.
fn ask(problem: &Problem, case: &Case, is_first: bool, reporter: &mut Reporter) -> Result<Option<Decision>> {
    let (accepted, proposed) = (problem.load_answer(case)?, read_raw(&case.proposal())?);
    let excerpts = excerpt::between(&accepted, &proposed).context("compare two answers")?;
    let input = Evidence::small_input(&problem.load_input(&case.input)?.input).unwrap_or_else(|| shown(&case.input));
    reporter.show_proposal(&case.name, input, excerpts.as_ref());
    loop {
        reporter.say("accept, reject, skip or quit? [a/r/s/q]");
        let reply = std::io::stdin().lock().lines().next().transpose().context("read a reply")?;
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
