//! `judge listen`: problems from the Competitive Companion browser extension.

mod companion;
mod request;
mod server;
mod solution;
mod store;

use std::time::Duration;

use self::companion::CompanionProblem;
use self::request::Code;
use self::server::Server;
use crate::project::Project;
use crate::report::Reporter;
use gavel_judge::base::cancel::CancelToken;
use gavel_judge::base::error::Result;
use gavel_judge::base::text::one_line;
use gavel_judge::formats::Selection;

/// The extension posts every problem to all of these.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub port: Option<u16>,
    pub count: Option<u64>,
}

pub(crate) fn run(
    selection: &Selection,
    options: Options,
    cancel: &CancelToken,
    reporter: &mut Reporter,
) -> Result<()> {
    // A fault in judge.toml or a template shows now, not when a contest has begun.
    Project::open(selection)?.templates.iter().try_for_each(|template| solution::read_template(template).map(drop))?;
    let server = Server::start(if options.port.is_some() { options.port.as_slice() } else { &PORTS })?;
    reporter.say(format!("Listening on http://{} for Competitive Companion; Ctrl-C stops.", server.address));
    if !PORTS.contains(&server.address.port()) {
        reporter.say(format!("Add {} to the custom ports in the extension's options.", server.address.port()));
    }
    let mut taken = 0;
    while options.count.is_none_or(|count| taken < count) {
        cancel.check()?;
        match server.next(TICK) {
            None => {}
            Some(Err(refusal)) => reporter.warning(format!("refused a request: {}", refusal.reason)),
            Some(Ok(post)) => match CompanionProblem::read(&post.body) {
                Err(reason) => {
                    reporter.warning(format!("refused a request: {}", one_line(&reason)));
                    post.answer(Code::BAD_REQUEST, &reason);
                }
                Ok(problem) => match store::keep(selection, &problem, reporter) {
                    Ok(()) => {
                        taken += 1;
                        post.answer(Code::OK, "saved");
                    }
                    Err(error) => {
                        reporter.warning(format!("{} was not saved: {error}", problem.title()));
                        post.answer(Code::SERVER_ERROR, "it was not saved; the terminal says why");
                    }
                },
            },
        }
    }
    Ok(())
}
