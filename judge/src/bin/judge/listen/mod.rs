//! `judge listen`: problems from the Competitive Companion browser extension.

mod request;
mod server;

use std::time::Duration;

use gavel_judge::Result;
use gavel_judge::report::SessionEvent::{Listening, Text, Warning};
use gavel_judge::report::text::one_line;
use gavel_judge::session::{NotReceived, Session, Setup};

use self::request::Code;
use self::server::Server;

/// The extension posts every problem to all of these.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(50);

/// Ends after `count` problems.
pub(crate) fn run(session: &mut Session<'_>, setup: &Setup, port: Option<u16>, count: Option<u64>) -> Result<()> {
    session.prepare_to_receive(setup)?;
    let server = Server::start(if port.is_some() { port.as_slice() } else { &PORTS })?;
    let (address, observer) = (server.address, session.observer());
    observer.observe(Listening(address));
    if !PORTS.contains(&address.port()) {
        observer.observe(Text(&format!("Add {} to the custom ports in the extension's options.", address.port())));
    }
    observer.observe(Text(
        "It sends no statements, so also save the round's page in this folder: \
         \"Complete problemset\" on Codeforces, or \"Tasks for printing\" on AtCoder.",
    ));
    let mut taken = 0;
    while count.is_none_or(|count| taken < count) {
        setup.cancel.check()?;
        match server.next(TICK) {
            None => {}
            Some(Err(refusal)) => {
                session.observer().observe(Warning(&format!("refused a request: {}", refusal.reason)))
            }
            Some(Ok(post)) => match session.receive(setup, &post.body) {
                Ok(()) => {
                    taken += 1;
                    post.answer(Code::OK, "saved");
                }
                Err(NotReceived::Unreadable(reason)) => {
                    session.observer().observe(Warning(&format!("refused a request: {}", one_line(&reason))));
                    post.answer(Code::BAD_REQUEST, &reason);
                }
                Err(NotReceived::NotSaved(reason)) => {
                    session.observer().observe(Warning(&reason));
                    post.answer(Code::SERVER_ERROR, "it was not saved; the terminal says why");
                }
            },
        }
    }
    Ok(())
}
