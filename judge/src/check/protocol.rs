//! The testlib, Kattis and CMS conventions: how a checker or interactor is called, and what it said.

use std::ffi::OsString;
use std::path::PathBuf;

use super::ProblemTools;
use crate::base::blob::Blob;
use crate::base::error::{Result, ResultExt};
use crate::base::{files, text};
use crate::build::{Program, Role};
use crate::model::{CaseOptions, HelperFailure, HelperFault, Judgement, Note, Protocol, ROUNDING, Reason, Verdict};
use crate::sandbox::{Ending, Limits, Outcome, Runner};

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
const AS_CMS_MANAGER: &str = r#"exec "$@" /dev/fd/3 "$PWD/to-submission" 3<&0 <input.txt >result"#;

/// A checker or an interactor, with the files that it is given.
pub(super) struct CheckerProcess {
    pub runner: Runner,
    protocol: Protocol,
    role: Role,
    /// Whether its feedback folder is to stay as the last run left it.
    pub is_later_pass: bool,
}

impl CheckerProcess {
    pub(super) fn checker(&ProblemTools { context, problem, .. }: &ProblemTools<'_>, program: &Program) -> Self {
        Self {
            runner: context.runner(program, problem.limits.of_checker()),
            protocol: problem.protocol,
            role: Role::Checker,
            is_later_pass: false,
        }
    }

    /// An interactor outlasts any submission that keeps to `limits`.
    pub(super) fn interactor(
        &ProblemTools { context, problem, .. }: &ProblemTools<'_>,
        program: &Program,
        limits: Limits,
    ) -> Self {
        let (protocol, own) = (problem.protocol, problem.limits.of_checker());
        let limits = Limits { time: own.time + limits.time * 2, ..own };
        let mut launch = program.launch(limits);
        if protocol == Protocol::Cms {
            launch.named_pipe = Some("to-submission");
            launch.argv.splice(..0, ["/bin/sh", "-c", AS_CMS_MANAGER, "sh"].map(OsString::from));
            launch.folder = None;
        }
        Self {
            runner: Runner::new(launch, limits, &context.cancel),
            protocol,
            role: Role::Interactor,
            is_later_pass: false,
        }
    }

    /// Asks a checker about `output`.
    pub(super) fn check(
        &mut self,
        input: &Blob,
        answer: &Blob,
        output: &Blob,
        options: &CaseOptions,
    ) -> Result<Judgement> {
        let (input, answer) = (self.runner.place("input.txt", input)?, self.runner.place("answer.txt", answer)?);
        let (args, stdin) = match self.protocol {
            Protocol::Testlib => ([input, self.runner.place("output.txt", output)?, answer], &Blob::default()),
            Protocol::Cms => ([input, answer, self.runner.place("output.txt", output)?], &Blob::default()),
            Protocol::Kattis => ([input, answer, self.feedback_folder()?], output),
        };
        let outcome = self.runner.run(self.with_flags(args.into(), options), stdin)?;
        self.interpret(&outcome, options)
    }

    /// Lays out an interactor's files, and returns its arguments.
    pub(super) fn prepare(&mut self, input: &Blob, answer: &Blob, options: &CaseOptions) -> Result<Vec<OsString>> {
        let (input, answer) = (self.runner.place("input.txt", input)?, self.runner.place("answer.txt", answer)?);
        let result = self.runner.place("result", &Blob::default())?;
        let args = match self.protocol {
            Protocol::Testlib => vec![input, result, answer],
            Protocol::Kattis => vec![input, answer, self.feedback_folder()?],
            Protocol::Cms => Vec::new(),
        };
        Ok(self.with_flags(args, options))
    }

    /// Only the Kattis convention has room for flags after the files.
    fn with_flags(&self, files: Vec<PathBuf>, options: &CaseOptions) -> Vec<OsString> {
        let flags = options.checker_args.iter().filter(|_| self.protocol == Protocol::Kattis);
        files.into_iter().map(OsString::from).chain(flags.map(OsString::from)).collect()
    }

    /// What an interactor wrote to its result file.
    pub(super) fn result(&mut self) -> Result<Blob> {
        let path = self.runner.scratch_path("result")?;
        std::fs::read(&path).map(Blob::from).cannot("read", &path)
    }

    fn feedback_folder(&mut self) -> Result<PathBuf> {
        // The specification wants the closing slash.
        let folder = self.runner.scratch_path("feedback/")?;
        if !self.is_later_pass {
            let _ = std::fs::remove_dir_all(&folder);
            std::fs::create_dir(&folder).cannot("create", &folder)?;
        }
        Ok(folder)
    }

    /// The input for another pass, if it has asked for one. The file goes, so that it can ask again.
    pub(super) fn take_next_input(&mut self) -> Result<Option<Blob>> {
        let path = self.runner.scratch_path("feedback")?.join("nextpass.in");
        let input = path.exists().then(|| files::read(&path, Limits::HELPER.output)).transpose()?;
        files::remove(&path).map(|()| input.map(Blob::from))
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
                code == 0
                    || testlib(code, outcome.stderr.trim(), None).is_some_and(|judgement| judgement.score > Some(0.0))
            }
            (Protocol::Kattis, ending) => ending == Ending::Exited(KATTIS_ACCEPTS),
            (_, ending) => ending == Ending::Exited(0),
        }
    }

    /// What the program's way of ending means.
    pub(super) fn interpret(&mut self, outcome: &Outcome, options: &CaseOptions) -> Result<Judgement> {
        let said = outcome.stderr.trim();
        let judgement = match (self.protocol, outcome.ending) {
            (Protocol::Testlib, Ending::Exited(code)) => testlib(code, said, options.full_points),
            (Protocol::Kattis, Ending::Exited(KATTIS_ACCEPTS)) => {
                Some(self.kattis_acceptance(said, options.max_score.or(options.full_points))?)
            }
            (Protocol::Kattis, Ending::Exited(KATTIS_REJECTS)) => {
                Some(with_message(Verdict::WrongAnswer, &self.kattis_message(said)?))
            }
            (Protocol::Cms, Ending::Exited(0)) => {
                let printed = if self.role == Role::Checker { outcome.output.clone() } else { self.result()? };
                let judgement = cms(&text::escaped(&printed.slice(0, 256).unwrap_or_default()), said);
                judgement.map(|own| Judgement {
                    score: own.score.map(|share| share * options.full_points.unwrap_or(1.0)),
                    ..own
                })
            }
            _ => None,
        };
        let mut judgement = judgement.unwrap_or_else(|| self.failure(outcome));
        judgement.score = judgement.score.filter(|score| score.is_finite());
        if let Some((points, full)) = judgement.score.zip(options.full_points) {
            judgement = self.with_share(judgement, points, full);
        }
        if judgement.verdict == Verdict::WrongAnswer {
            let silent = if judgement.score > Some(0.0) { Reason::PartlyScored } else { Reason::Rejected };
            judgement.reason.get_or_insert(silent(self.role));
        }
        Ok(judgement)
    }

    /// Where the full score is known, it is AC, and none of it is a plain WA.
    fn with_share(&self, judgement: Judgement, points: f64, full: f64) -> Judgement {
        match points / full {
            share if !(0.0..=1.0 + ROUNDING).contains(&share) => {
                self.fault(HelperFault::OutsideFullPoints(points, full))
            }
            share if share >= 1.0 - ROUNDING => Judgement { verdict: Verdict::Accepted, score: None, ..judgement },
            share => Judgement { verdict: Verdict::WrongAnswer, score: (share > 0.0).then_some(share), ..judgement },
        }
    }

    /// The first of a Kattis validator's messages that says anything.
    fn kattis_message(&mut self, said: &str) -> Result<String> {
        let messages = [self.feedback("judgemessage.txt")?, self.feedback("teammessage.txt")?, said.to_owned()];
        Ok(messages.into_iter().find(|message| !message.is_empty()).unwrap_or_default())
    }

    /// The judgement of a Kattis validator that exited with 42, on a case that may be `worth` a known score.
    fn kattis_acceptance(&mut self, said: &str, worth: Option<f64>) -> Result<Judgement> {
        let (points, share) = (self.feedback("score.txt")?, self.feedback("score_multiplier.txt")?);
        let message = self.kattis_message(said)?;
        let (score, most) = match (points.as_str(), share.as_str()) {
            ("", "") => return Ok(with_message(Verdict::Accepted, &message)),
            (points, "") => (points.parse::<f64>().ok(), worth),
            ("", share) => (share.parse().ok().map(|share: f64| share * worth.unwrap_or(1.0)), worth.or(Some(1.0))),
            _ => return Ok(self.fault(HelperFault::TwoScores)),
        };
        let is_sound =
            |score: &f64| score.is_finite() && most.is_none_or(|most| (0.0..=most + ROUNDING).contains(score));
        let Some(score) = score.filter(is_sound) else {
            let written = text::clip(&text::one_line(&(points + &share)), 40);
            return Ok(self.fault(HelperFault::ImpossibleScore(written)));
        };
        let is_partial = most.is_some_and(|most| score < most - ROUNDING);
        let verdict = if is_partial { Verdict::WrongAnswer } else { Verdict::Accepted };
        Ok(Judgement { score: Some(score), ..with_message(verdict, &message) })
    }

    pub(super) fn fault(&self, fault: HelperFault) -> Judgement {
        Judgement::new(Verdict::JuryError, Reason::Helper(HelperFailure::new(self.role, self.runner.name(), fault)))
    }

    /// For an ending that means nothing in the protocol.
    fn failure(&self, outcome: &Outcome) -> Judgement {
        let note = match (self.protocol, outcome.ending) {
            (Protocol::Testlib | Protocol::Cms, Ending::Exited(KATTIS_ACCEPTS | KATTIS_REJECTS)) => {
                Some(Note::KattisVerdict)
            }
            (Protocol::Kattis, Ending::Exited(_)) => Some(Note::KattisExitCodes),
            (Protocol::Cms, Ending::Exited(0)) => Some(Note::CmsScore),
            _ => None,
        };
        Judgement { notes: note.into_iter().collect(), ..self.fault(HelperFault::Ended(outcome.failure())) }
    }
}

fn with_message(verdict: Verdict, message: &str) -> Judgement {
    Judgement::new(verdict, (!message.is_empty()).then(|| Reason::Message(text::head(message, 14))))
}

/// Where `full_points` are known, `_pc(n)` is n percent of them.
fn testlib(code: i32, said: &str, full_points: Option<f64>) -> Option<Judgement> {
    let number_after = |words: &str| {
        let rest = said.lines().find_map(|line| line.strip_prefix(words))?;
        rest.split([' ', ')']).next()?.parse().ok()
    };
    // `_pc(n)` exits with n, which could be any of the other codes.
    let percent = number_after("partially correct (")
        .map(|percent: f64| full_points.map_or(percent, |full| percent / 100.0 * full));
    let score = percent.or_else(|| number_after("points ").filter(|_| code == 7));
    let verdict = match code {
        _ if score.is_some() => Verdict::WrongAnswer,
        0 => Verdict::Accepted,
        1 | 2 if UNCAUGHT.iter().any(|words| said.contains(words)) => return None,
        // Wrong answer, wrong format, something after the answer, the output ended early, points.
        1 | 2 | 4 | 8 | 7 => Verdict::WrongAnswer,
        _ => return None,
    };
    Some(Judgement { score, ..with_message(verdict, said) })
}

fn cms(printed: &str, said: &str) -> Option<Judgement> {
    let score =
        printed.split_whitespace().next()?.parse().ok().filter(|score| f64::is_finite(*score) && *score >= 0.0)?;
    // Any lines after the first are for the contest's admins.
    let (first, rest) = said.split_at(said.find('\n').unwrap_or(said.len()));
    let first = match first {
        "translate:success" => "the output is correct",
        "translate:wrong" => "the output is not correct",
        "translate:partial" => "the output is partially correct",
        other => other,
    };
    let verdict = if score >= 1.0 { Verdict::Accepted } else { Verdict::WrongAnswer };
    Some(Judgement { score: Some(score), ..with_message(verdict, &format!("{first}{rest}")) })
}
