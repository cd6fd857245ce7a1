//! Answers many cases in one process.
//!
//! A request is the input's length in bytes, a line feed, and those bytes. The reply is
//! `ok LENGTH` or `error LENGTH`, a line feed, and the answer or the message.

use std::io::{self, BufRead, Read, Write};

use gavel_solver::{Error, INPUT_LIMIT, Problem, Task};

/// Room for any 64-bit length and its line end.
const LONGEST_HEADER: u64 = 32;

/// Replies to each request until the requests end.
pub(crate) fn serve(
    problem: &Problem,
    task: &Task,
    requests: &mut impl BufRead,
    replies: &mut impl Write,
) -> Result<(), Error> {
    let unreadable = |error| Error::Refused(format!("cannot read a request: {error}"));
    while let Some(input) = read_request(requests).map_err(unreadable)? {
        let mut answer = Vec::new();
        let (status, body) = match problem.run(task, &input, &mut answer) {
            Ok(()) => ("ok", answer),
            Err(error) => ("error", error.to_string().into_bytes()),
        };
        writeln!(replies, "{status} {}", body.len())?;
        replies.write_all(&body)?;
        replies.flush()?;
    }
    Ok(())
}

/// The next input. Of an oversized one, only enough is kept to have it refused.
fn read_request(requests: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut header = String::new();
    if requests.take(LONGEST_HEADER).read_line(&mut header)? == 0 {
        return Ok(None);
    }
    let length = header.strip_suffix('\n').and_then(|digits| digits.trim().parse().ok());
    let length: u64 =
        length.ok_or_else(|| io::Error::other(format!("expected its length in bytes on a line, found {header:?}")))?;

    let mut body = requests.take(length);
    let mut input = Vec::new();
    body.by_ref().take(INPUT_LIMIT as u64 + 1).read_to_end(&mut input)?;
    io::copy(&mut body, &mut io::sink())?;
    match body.limit() {
        0 => Ok(Some(input)),
        missing => Err(io::Error::other(format!("it ends after {} of its {length} bytes", length - missing))),
    }
}
