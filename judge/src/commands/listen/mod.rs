//! `judge listen`: problems from the Competitive Companion browser extension.

mod parcel;
mod request;
mod server;
mod store;

use std::time::Duration;

use self::parcel::Parcel;
use self::request::Code;
use self::server::Server;
use super::Common;
use super::init::project::Project;
use crate::base::error::Result;
use crate::base::text::one_line;
use crate::report::Reporter;
use crate::run::interrupt;

/// The extension posts every problem to all of these.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub port: Option<u16>,
    pub count: Option<u64>,
}

pub(crate) fn run(common: &Common, options: Options, reporter: &mut Reporter) -> Result<()> {
    // A fault in judge.toml shows now, not when a contest has begun.
    Project::open(common)?;
    let server = Server::start(if options.port.is_some() { options.port.as_slice() } else { &PORTS })?;
    reporter.say(format!("Listening on http://{} for Competitive Companion; Ctrl-C stops.", server.address));
    if !PORTS.contains(&server.address.port()) {
        reporter.say(format!("Add {} to the custom ports in the extension's options.", server.address.port()));
    }
    let mut taken = 0;
    while options.count.is_none_or(|count| taken < count) {
        interrupt::check()?;
        match server.next(TICK) {
            None => {}
            Some(Err(refusal)) => reporter.warn(format!("refused a request: {}", refusal.reason)),
            Some(Ok(post)) => match Parcel::read(&post.body) {
                Err(reason) => {
                    reporter.warn(format!("refused a request: {}", one_line(&reason)));
                    post.answer(Code::BAD_REQUEST, &reason);
                }
                Ok(parcel) => match store::keep(common, &parcel, reporter) {
                    Ok(()) => {
                        taken += 1;
                        post.answer(Code::OK, "saved");
                    }
                    Err(error) => {
                        reporter.warn(format!("{} was not saved: {error}", parcel.title()));
                        post.answer(Code::SERVER_ERROR, "it was not saved; the terminal says why");
                    }
                },
            },
        }
    }
    Ok(())
}
