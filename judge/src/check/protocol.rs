//! The testlib, Kattis and CMS conventions: how a checker or interactor is called, and what it said.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Judgement, Verdict};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::base::{files, text};
use crate::problem::Protocol;
use crate::program::Program;
use crate::run::{Ending, Limits, Outcome, Runner};

pub(super) const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// An uncaught exception exits with 1, which is also testlib's "wrong answer".
const UNCAUGHT: &[&str] =
    &["Traceback (most recent call last)", "Exception in thread \"main\"", "\nNode.js v", "can't open file"];

/// A CMS manager talks through two named pipes, reads the input on stdin, and prints the score.
const AS_CMS_MANAGER: &str = r#"exec "$@" /dev/fd/3 /dev/fd/4 3<&0 4>&1 <input.txt >result"#;

/// A checker or an interactor, with the files that it is given.
pub(super) struct Referee {
    pub runner: Runner,
    protocol: Protocol,
    role: &'static str,
}

impl Referee {
    pub(super) fn checker(program: &Program, protocol: Protocol) -> Self {
        Self { runner: program.runner(Limits::HELPER), protocol, role: "checker" }
    }

    /// An interactor outlasts any submission that keeps to `limits`.
    pub(super) fn interactor(program: &Program, protocol: Protocol, limits: Limits) -> Self {
        let limits = Limits { time: Limits::HELPER.time + limits.time * 2, ..Limits::HELPER };
        let mut launch = program.launch(limits);
        if protocol == Protocol::Cms {
            launch.argv.splice(..0, ["/bin/sh", "-c", AS_CMS_MANAGER, "sh"].map(OsString::from));
            launch.folder = None;
        }
        Self { runner: Runner::new(launch, limits), protocol, role: "interactor" }
    }

    /// Asks a checker about `output`.
    pub(super) fn check(&mut self, input: &Blob, answer: &Blob, output: &Blob) -> Result<Judgement> {
        let (input, answer) = (self.runner.place("input.txt", input)?, self.runner.place("answer.txt", answer)?);
        let (args, stdin) = match self.protocol {
            Protocol::Testlib => ([input, self.runner.place("output.txt", output)?, answer], &Blob::default()),
            Protocol::Cms => ([input, answer, self.runner.place("output.txt", output)?], &Blob::default()),
            Protocol::Kattis => ([input, answer, self.fresh_feedback_folder()?], output),
        };
        let outcome = self.runner.run(args.map(OsString::from).to_vec(), stdin)?;
        self.ruling(&outcome)
    }

    /// Lays out an interactor's files, and returns its arguments.
    pub(super) fn brief(&mut self, input: &Blob, answer: &Blob) -> Result<Vec<OsString>> {
        let (input, answer) = (self.runner.place("input.txt", input)?, self.runner.place("answer.txt", answer)?);
        let result = self.runner.place("result", &Blob::default())?;
        let args = match self.protocol {
            Protocol::Testlib => vec![input, result, answer],
            Protocol::Kattis => vec![input, answer, self.fresh_feedback_folder()?],
            Protocol::Cms => Vec::new(),
        };
        Ok(args.into_iter().map(OsString::from).collect())
    }

    /// What an interactor wrote to its result file.
    pub(super) fn result(&mut self) -> Result<Blob> {
        let path = self.runner.scratch_path("result")?;
        std::fs::read(&path).map(Blob::from).cannot("read", &path)
    }

    fn fresh_feedback_folder(&mut self) -> Result<PathBuf> {
        // The specification wants the closing slash.
        let folder = self.runner.scratch_path("feedback/")?;
        let _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir(&folder).cannot("create", &folder)?;
        Ok(folder)
    }

    fn feedback(&mut self, name: &str) -> Result<String> {
        let file = files::open(&self.runner.scratch_path("feedback")?.join(name), Limits::HELPER.output).ok();
        let start = file.and_then(|file| Blob::of_file(file).and_then(|blob| blob.slice(0, 4096)).ok());
        Ok(text::escaped(start.unwrap_or_default().trim_ascii()))
    }

    /// Whether an interactor that ended like this may still accept the submission.
    pub(super) fn may_accept(&self) -> impl Fn(&Outcome) -> bool + use<> {
        let code = if self.protocol == Protocol::Kattis { KATTIS_ACCEPTS } else { 0 };
        move |outcome| outcome.ending == Ending::Exited(code)
    }

    /// What the referee's way of ending means.
    pub(super) fn ruling(&mut self, outcome: &Outcome) -> Result<Judgement> {
        let said = outcome.stderr.trim();
        let ruling = match (self.protocol, outcome.ending) {
            (Protocol::Testlib, Ending::Exited(code)) => testlib(code, said),
            (Protocol::Kattis, Ending::Exited(code @ (KATTIS_ACCEPTS | KATTIS_REJECTS))) => {
                let verdict = if code == KATTIS_ACCEPTS { Verdict::Accepted } else { Verdict::WrongAnswer };
                let messages = [self.feedback("judgemessage.txt")?, self.feedback("teammessage.txt")?, said.to_owned()];
                let message = messages.into_iter().find(|message| !message.is_empty()).unwrap_or_default();
                let (score, share) =
                    (self.feedback("score.txt")?.parse().ok(), self.feedback("score_multiplier.txt")?.parse().ok());
                let verdict = if share.is_some_and(|share: f64| share < 1.0) { Verdict::WrongAnswer } else { verdict };
                Some(Judgement { score: score.or(share), ..Judgement::new(verdict, message) })
            }
            (Protocol::Cms, Ending::Exited(0)) => {
                let printed = if self.role == "checker" { outcome.output.clone() } else { self.result()? };
                cms(&text::escaped(&printed.slice(0, 256).unwrap_or_default()), said)
            }
            _ => None,
        };
        let mut ruling = ruling.unwrap_or_else(|| self.breakdown(outcome));
        ruling.message = ruling.message.map(|message| text::head(&message, 14));
        ruling.score = ruling.score.filter(|score| score.is_finite());
        if ruling.verdict == Verdict::WrongAnswer {
            ruling.message.get_or_insert_with(|| format!("the {} rejected it", self.role));
        }
        Ok(ruling)
    }

    fn breakdown(&self, outcome: &Outcome) -> Judgement {
        let mut failure =
            Judgement::new(Verdict::JuryError, outcome.complaint(&format!("the {} {}", self.role, self.runner.name())));
        let expected = match (self.protocol, outcome.ending) {
            (Protocol::Testlib | Protocol::Cms, Ending::Exited(KATTIS_ACCEPTS | KATTIS_REJECTS)) => {
                "that is a Kattis verdict; pass --protocol kattis"
            }
            (Protocol::Kattis, Ending::Exited(_)) => "in the Kattis convention it must exit with 42 or 43",
            (Protocol::Cms, Ending::Exited(0)) => "in the CMS convention it must print a score from 0 to 1",
            _ => return failure,
        };
        failure.notes.push(expected.to_owned());
        failure
    }
}

fn testlib(code: i32, said: &str) -> Option<Judgement> {
    let number_after = |words: &str| {
        let rest = said.lines().find_map(|line| line.strip_prefix(words))?;
        rest.split([' ', ')']).next()?.parse().ok()
    };
    // `_pc(n)` exits with n, which could be any of the other codes.
    let score = number_after("partially correct (").or_else(|| number_after("points ").filter(|_| code == 7));
    let verdict = match code {
        _ if score.is_some() => Verdict::WrongAnswer,
        0 => Verdict::Accepted,
        1 | 2 if UNCAUGHT.iter().any(|words| said.contains(words)) => return None,
        // Wrong answer, wrong format, something after the answer, the output ended early, points.
        1 | 2 | 4 | 8 | 7 => Verdict::WrongAnswer,
        _ => return None,
    };
    Some(Judgement { score, ..Judgement::new(verdict, said) })
}

fn cms(printed: &str, said: &str) -> Option<Judgement> {
    let score =
        printed.split_whitespace().next()?.parse().ok().filter(|score: &f64| score.is_finite() && *score >= 0.0)?;
    let message = match said {
        "translate:success" => "the output is correct",
        "translate:wrong" => "the output is not correct",
        "translate:partial" => "the output is partially correct",
        said => said,
    };
    let verdict = if score >= 1.0 { Verdict::Accepted } else { Verdict::WrongAnswer };
    Some(Judgement { score: Some(score), ..Judgement::new(verdict, message) })
}
