//! The testlib, Kattis and CMS conventions: how a checker or interactor is called, and what it said.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Judgement, Verdict};
use crate::base::blob::Blob;
use crate::base::error::{Context, Result};
use crate::base::{files, text};
use crate::problem::{Problem, Protocol, ROUNDING, Terms};
use crate::program::Program;
use crate::run::{Ending, Limits, Outcome, Runner};

pub(super) const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// An uncaught exception exits with 1 or 2, which are also testlib's ways to reject.
const UNCAUGHT: &[&str] = &[
    "Traceback (most recent call last)",
    "Exception in thread \"main\"",
    "\nNode.js v",
    "can't open file",
    "SyntaxError: ",
    "IndentationError: ",
    "\ngoroutine ",
];

/// A CMS manager talks through two named pipes, reads the input on stdin, and prints the score.
const AS_CMS_MANAGER: &str = r#"exec "$@" /dev/fd/3 /dev/fd/4 3<&0 4>&1 <input.txt >result"#;

/// A checker or an interactor, with the files that it is given.
pub(super) struct Referee {
    pub runner: Runner,
    protocol: Protocol,
    role: &'static str,
}

impl Referee {
    pub(super) fn checker(program: &Program, problem: &Problem) -> Self {
        Self { runner: program.runner(problem.limits.of_referees()), protocol: problem.protocol, role: "checker" }
    }

    /// An interactor outlasts any submission that keeps to `limits`.
    pub(super) fn interactor(program: &Program, problem: &Problem, limits: Limits) -> Self {
        let (protocol, own) = (problem.protocol, problem.limits.of_referees());
        let limits = Limits { time: own.time + limits.time * 2, ..own };
        let mut launch = program.launch(limits);
        if protocol == Protocol::Cms {
            launch.argv.splice(..0, ["/bin/sh", "-c", AS_CMS_MANAGER, "sh"].map(OsString::from));
            launch.folder = None;
        }
        Self { runner: Runner::new(launch, limits), protocol, role: "interactor" }
    }

    /// Asks a checker about `output`.
    pub(super) fn check(&mut self, input: &Blob, answer: &Blob, output: &Blob, terms: &Terms) -> Result<Judgement> {
        let (input, answer) = (self.runner.place("input.txt", input)?, self.runner.place("answer.txt", answer)?);
        let (args, stdin) = match self.protocol {
            Protocol::Testlib => ([input, self.runner.place("output.txt", output)?, answer], &Blob::default()),
            Protocol::Cms => ([input, answer, self.runner.place("output.txt", output)?], &Blob::default()),
            Protocol::Kattis => ([input, answer, self.fresh_feedback_folder()?], output),
        };
        let outcome = self.runner.run(self.with_flags(args.into(), terms), stdin)?;
        self.ruling(&outcome, terms)
    }

    /// Lays out an interactor's files, and returns its arguments.
    pub(super) fn brief(&mut self, input: &Blob, answer: &Blob, terms: &Terms) -> Result<Vec<OsString>> {
        let (input, answer) = (self.runner.place("input.txt", input)?, self.runner.place("answer.txt", answer)?);
        let result = self.runner.place("result", &Blob::default())?;
        let args = match self.protocol {
            Protocol::Testlib => vec![input, result, answer],
            Protocol::Kattis => vec![input, answer, self.fresh_feedback_folder()?],
            Protocol::Cms => Vec::new(),
        };
        Ok(self.with_flags(args, terms))
    }

    /// Only the Kattis convention has room for flags after the files.
    fn with_flags(&self, files: Vec<PathBuf>, terms: &Terms) -> Vec<OsString> {
        let flags = terms.checker_args.iter().filter(|_| self.protocol == Protocol::Kattis);
        files.into_iter().map(OsString::from).chain(flags.map(OsString::from)).collect()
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

    /// Whether an interactor that ended like this may still give the submission some score.
    pub(super) fn may_accept(&self) -> impl Fn(&Outcome) -> bool + use<> {
        let protocol = self.protocol;
        move |outcome| match (protocol, outcome.ending) {
            (Protocol::Testlib, Ending::Exited(code)) => {
                code == 0 || testlib(code, outcome.stderr.trim()).is_some_and(|ruling| ruling.score > Some(0.0))
            }
            (Protocol::Kattis, ending) => ending == Ending::Exited(KATTIS_ACCEPTS),
            (_, ending) => ending == Ending::Exited(0),
        }
    }

    /// What the referee's way of ending means.
    pub(super) fn ruling(&mut self, outcome: &Outcome, terms: &Terms) -> Result<Judgement> {
        let said = outcome.stderr.trim();
        let ruling = match (self.protocol, outcome.ending) {
            (Protocol::Testlib, Ending::Exited(code)) => testlib(code, said),
            (Protocol::Kattis, Ending::Exited(KATTIS_ACCEPTS)) => Some(self.kattis_acceptance(said, terms.worth)?),
            (Protocol::Kattis, Ending::Exited(KATTIS_REJECTS)) => {
                Some(Judgement::new(Verdict::WrongAnswer, self.kattis_message(said)?))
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
            let what = if ruling.score > Some(0.0) { "gave it part of the score" } else { "rejected it" };
            ruling.message.get_or_insert_with(|| format!("the {} {what}", self.role));
        }
        Ok(ruling)
    }

    /// The first of a Kattis validator's messages that says anything.
    fn kattis_message(&mut self, said: &str) -> Result<String> {
        let messages = [self.feedback("judgemessage.txt")?, self.feedback("teammessage.txt")?, said.to_owned()];
        Ok(messages.into_iter().find(|message| !message.is_empty()).unwrap_or_default())
    }

    /// The ruling of a Kattis validator that exited with 42, on a case that may be `worth` a known score.
    fn kattis_acceptance(&mut self, said: &str, worth: Option<f64>) -> Result<Judgement> {
        let (points, share) = (self.feedback("score.txt")?, self.feedback("score_multiplier.txt")?);
        let message = self.kattis_message(said)?;
        let (score, most) = match (points.as_str(), share.as_str()) {
            ("", "") => return Ok(Judgement::new(Verdict::Accepted, message)),
            (points, "") => (points.parse::<f64>().ok(), worth),
            ("", share) => (share.parse().ok().map(|share: f64| share * worth.unwrap_or(1.0)), worth.or(Some(1.0))),
            _ => return Ok(self.fault("wrote both score.txt and score_multiplier.txt")),
        };
        let is_sound =
            |score: &f64| score.is_finite() && most.is_none_or(|most| (0.0..=most + ROUNDING).contains(score));
        let Some(score) = score.filter(is_sound) else {
            let written = text::clip(&text::one_line(&(points + &share)), 40);
            return Ok(self.fault(&format!("gave `{written}`, which is no score that the case can have")));
        };
        let is_partial = most.is_some_and(|most| score < most - ROUNDING);
        let verdict = if is_partial { Verdict::WrongAnswer } else { Verdict::Accepted };
        Ok(Judgement { score: Some(score), ..Judgement::new(verdict, message) })
    }

    fn who(&self) -> String {
        format!("the {} {}", self.role, self.runner.name())
    }

    fn fault(&self, what: &str) -> Judgement {
        Judgement::new(Verdict::JuryError, format!("{} {what}", self.who()))
    }

    fn breakdown(&self, outcome: &Outcome) -> Judgement {
        let mut failure = Judgement::new(Verdict::JuryError, outcome.complaint(&self.who()));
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
    let score = printed.split_whitespace().next()?.parse().ok().filter(|score| (0.0..=1.0).contains(score))?;
    // Any lines after the first are for the contest's admins.
    let (first, rest) = said.split_at(said.find('\n').unwrap_or(said.len()));
    let first = match first {
        "translate:success" => "the output is correct",
        "translate:wrong" => "the output is not correct",
        "translate:partial" => "the output is partially correct",
        other => other,
    };
    let verdict = if score == 1.0 { Verdict::Accepted } else { Verdict::WrongAnswer };
    Some(Judgement { score: Some(score), ..Judgement::new(verdict, format!("{first}{rest}")) })
}
