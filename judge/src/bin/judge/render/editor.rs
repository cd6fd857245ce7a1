//! `--editor`: the events that an editor acts on, as lines of JSON. The words for people go to stderr.

use std::io::{self, Write};

use gavel_judge::report::{Observer, Report, SessionEvent};
use serde_json::{Value, json};

use super::terminal::Terminal;

/// It asks nothing, since stdin only says when to stop.
pub(super) struct Editor<'a>(pub &'a mut Terminal);

impl Observer for Editor<'_> {
    fn observe(&mut self, event: SessionEvent<'_>) {
        match event {
            SessionEvent::Activity(text) => send(&json!({ "activity": text })),
            SessionEvent::Case(_, case) => send(&json!({ "case": case })),
            SessionEvent::ToEdit { file, line } => {
                send(&json!({ "edit": { "file": file.to_string_lossy(), "line": line } }))
            }
            SessionEvent::Listening(address) => send(&json!({ "listening": address })),
            SessionEvent::Cases(cases) => return send(&json!({ "cases": cases })),
            SessionEvent::Built { language, command } => {
                send(&json!({ "built": { "language": language, "command": command } }))
            }
            _ => {}
        }
        self.0.observe(event);
    }
}

pub(super) fn finish(report: &Report) {
    send(&json!({ "report": report }));
}

/// An editor that has gone has closed stdin too.
fn send(message: &Value) {
    let _ = io::stdout().write_all(format!("{message}\n").as_bytes());
}
