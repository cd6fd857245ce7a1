//! Running one program on an input, and giving the verdict.

use std::ffi::OsString;
use std::time::Duration;

use super::protocol::CheckerProcess;
use super::{OutputChecker, ProblemTools, Validators, crash, hints};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::build::context::StderrShown;
use crate::build::{Profile, Program};
use crate::model::{
    Case, CaseData, CaseOptions, Crash, HelperFault, Hint, InvalidInput, Judgement, Note, Reason, Verdict,
};
use crate::problem::store::{BlankLines, tidied};
use crate::sandbox::{Console, Ending, Interaction, Limits, Outcome, Runner, Usage, interact};

/// One thread's way to judge one program.
pub(crate) struct CaseRunner<'a> {
    tools: &'a ProblemTools<'a>,
    program: &'a Program,
    runner: Runner,
    output_checker: OutputChecker<'a>,
    interactor: Option<CheckerProcess>,
    validators: Validators<'a>,
}

impl<'a> CaseRunner<'a> {
    pub(crate) fn new(tools: &'a ProblemTools<'a>, program: &'a Program) -> Self {
        Self::with_limits(tools, program, tools.limits_for(program))
    }

    pub(crate) fn with_limits(tools: &'a ProblemTools<'a>, program: &'a Program, limits: Limits) -> Self {
        Self {
            tools,
            program,
            runner: tools.context.runner(program, limits).keeping_stderr(),
            output_checker: OutputChecker::new(tools),
            interactor: tools
                .interactor
                .as_ref()
                .map(|interactor| CheckerProcess::interactor(tools, interactor, limits)),
            validators: Validators::new(tools),
        }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.runner.limits()
    }

    pub(crate) fn set_time(&mut self, time: Duration) {
        self.runner.set_time(time);
    }

    /// Judges a stored case, without blaming the program for the state of the case's files.
    pub(crate) fn judge_stored(&mut self, case: &Case) -> Result<(CaseData, Judgement)> {
        let problem = self.tools.problem;
        let (data, invalid) = problem.load_case(case)?;
        let mut judgement = self.judge(&data)?;
        if !judgement.verdict.is_failure() {
            judgement.notes.extend(invalid.map(Note::InvalidInput));
            return Ok((data, judgement));
        }
        let may_be_untidy = (problem.description.is_none() || problem.guessed.is_some()) && problem.has_typed_cases();
        if may_be_untidy
            && matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::JuryError)
            && let Some(excused) = self.judge_tidied(case, &data)?
        {
            return Ok((data, excused));
        }
        let refused =
            self.validators.objection_to(&data)?.map(|objection| InvalidInput { path: case.input.clone(), objection });
        if let Some(invalid) = invalid.or(refused) {
            let (usage, notes) = (judgement.usage, vec![Note::VerdictOnInvalidInput(judgement.verdict)]);
            judgement = Judgement { usage, notes, ..Judgement::new(Verdict::JuryError, Reason::InvalidInput(invalid)) };
        }
        Ok((data, judgement))
    }

    /// The verdict on a failed case that passes without its stray white space, if it does.
    fn judge_tidied(&mut self, case: &Case, data: &CaseData) -> Result<Option<Judgement>> {
        let mut passes_on = |input| {
            let judgement = Option::map(input, |input| self.judge(&CaseData { input, ..data.clone() })).transpose();
            judgement.map(|judgement| judgement.filter(|judgement| judgement.verdict.is_accepted()))
        };
        let tidy = tidied(&data.input, BlankLines::Keep);
        if let Some(mut pass) = passes_on(tidy.clone())? {
            pass.notes.push(Note::StrayWhitespace(case.input.clone()));
            return Ok(Some(pass));
        }
        // Many formats have blank lines on purpose, so here the judge cannot know who is at fault.
        let dense =
            tidied(&data.input, BlankLines::Remove).filter(|dense| tidy.is_none_or(|tidy| tidy.len() != dense.len()));
        let undecided = Judgement::new(Verdict::JuryError, Reason::BlankLines(case.input.clone()));
        Ok(passes_on(dense)?.map(|pass| Judgement { usage: pass.usage, ..undecided }))
    }

    /// Judges one run; a second one, alone on the machine, if the first ended near the time limit.
    pub(crate) fn judge(&mut self, data: &CaseData) -> Result<Judgement> {
        let first = self.judge_once(data)?;
        if !first.borderline || self.tools.context.runs_alone {
            return Ok(first);
        }
        let _alone = self.tools.context.take_machine();
        Ok(Judgement { borderline: true, ..self.attempt(data)? })
    }

    pub(crate) fn judge_once(&mut self, data: &CaseData) -> Result<Judgement> {
        let _share = self.tools.context.share_machine();
        self.attempt(data)
    }

    /// Runs the program as often as the checker or the interactor asks. It is charged for its costliest pass.
    fn attempt(&mut self, data: &CaseData) -> Result<Judgement> {
        let Some(most) = self.tools.problem.passes else { return self.one_pass(data) };
        let (mut data, mut usage, mut borderline, mut passes) = (data.clone(), Usage::default(), false, 0);
        loop {
            let mut judgement = self.one_pass(&data)?;
            let Some(judge) = self.interactor.as_mut().or(self.output_checker.checker.as_mut()) else {
                return Ok(judgement);
            };
            let Usage { cpu, wall, memory } = judgement.usage;
            usage = Usage { cpu: usage.cpu.max(cpu), wall: usage.wall.max(wall), memory: usage.memory.max(memory) };
            (borderline, passes, judge.is_later_pass) = (borderline || judgement.borderline, passes + 1, false);
            match (judge.take_next_input()?, judgement.verdict) {
                (Some(_), Verdict::Accepted) if passes == most => {
                    judgement = judge.fault(HelperFault::TooManyPasses(most))
                }
                (Some(input), Verdict::Accepted) => {
                    (data.input, judge.is_later_pass) = (input, true);
                    continue;
                }
                (Some(_), Verdict::WrongAnswer) => judgement = judge.fault(HelperFault::NextPassAfterRejection),
                _ => {}
            }
            return Ok(Judgement { usage, borderline, ..judgement });
        }
    }

    fn one_pass(&mut self, data: &CaseData) -> Result<Judgement> {
        let options = data.options.as_ref().unwrap_or(&self.tools.problem.options);
        let args = options.args.iter().map(OsString::from).collect();
        let (outcome, judgement) = match self.interactor.take() {
            Some(mut interactor) => {
                let result = self.interact(&mut interactor, data, args, options);
                self.interactor = Some(interactor);
                result?
            }
            None => {
                let outcome = self.runner.run(args, &data.input)?;
                let judgement = self.bad_ending(&outcome).map_or_else(|| self.check(data, &outcome.output), Ok)?;
                (outcome, judgement)
            }
        };
        Ok(self.complete(self.what_counts(judgement), outcome))
    }

    /// The verdict on the output of a run that ended well.
    pub(crate) fn check(&mut self, data: &CaseData, output: &Blob) -> Result<Judgement> {
        match self.program.profile {
            Profile::Checked => Ok(Judgement::new(Verdict::Accepted, None)),
            _ => self.output_checker.check_warily(data, output),
        }
    }

    /// A checked build is slower and larger than the real one, so it is blamed only for what its checks find.
    fn what_counts(&self, judgement: Judgement) -> Judgement {
        match judgement.crash() {
            _ if self.program.profile != Profile::Checked => judgement,
            Some(crash) if crash::shows_undefined_behaviour(crash) => Judgement::new(
                Verdict::RuntimeError,
                Reason::Crash(Crash { is_undefined_behaviour: true, ..crash.clone() }),
            ),
            _ => Judgement::new(Verdict::Accepted, None),
        }
    }

    /// Runs the program on what a person types, and holds it only to its limits. Also returns that input.
    pub(crate) fn judge_live(&mut self, console: Console<'_>) -> Result<(Blob, Judgement)> {
        let args = self.tools.problem.options.args.iter().map(OsString::from).collect();
        let (input, outcome) = self.runner.run_live(args, console)?;
        let judgement = self.bad_ending(&outcome).unwrap_or(Judgement::new(Verdict::Accepted, None));
        Ok((input, self.complete(judgement, outcome)))
    }

    /// Adds what was measured and printed, and any hints.
    fn complete(&self, mut judgement: Judgement, outcome: Outcome) -> Judgement {
        let has_failed = judgement.verdict.is_failure() && judgement.verdict != Verdict::JuryError;
        if has_failed && self.program.profile != Profile::Checked {
            judgement
                .notes
                .extend(hints::notes(self.tools.problem, self.program, &outcome).into_iter().map(Note::Hint));
        }
        if has_failed || self.tools.context.stderr != StderrShown::OfFailures {
            let is_told = judgement.crash().is_some_and(|crash| crash.is_finding);
            (judgement.stderr, judgement.is_stderr_cut) =
                crash::shown_part(&outcome, self.tools.context.stderr, is_told);
        }
        let Outcome { usage, output, whole_stderr, .. } = outcome;
        let borderline = self.runner.limits().is_borderline(usage.cpu) && self.program.profile != Profile::Checked;
        Judgement { usage, borderline, output, whole_stderr, ..judgement }
    }

    /// The verdict on a run that did not end well.
    fn bad_ending(&self, outcome: &Outcome) -> Option<Judgement> {
        let limits = self.runner.limits();
        let says_out_of_memory = || self.program.out_of_memory.iter().any(|words| outcome.stderr.contains(words));
        let (verdict, reason) = match outcome.ending {
            Ending::Exited(0) => return None,
            Ending::OutOfTime => (Verdict::TimeLimit, Reason::OutOfTime(limits.time)),
            Ending::Idle => (Verdict::TimeLimit, Reason::Idle(limits.wall())),
            Ending::TooMuchOutput => (Verdict::OutputLimit, Reason::TooMuchOutput(limits.output)),
            ending if ending == Ending::OutOfMemory || says_out_of_memory() => {
                (Verdict::MemoryLimit, Reason::OutOfMemory(limits.memory))
            }
            _ => (Verdict::RuntimeError, Reason::Crash(crash::of(outcome, &self.program.files))),
        };
        let note = (outcome.ending == Ending::Idle && self.tools.interactor.is_some())
            .then_some(Note::Hint(Hint::MayNotFlush));
        Some(Judgement { notes: note.into_iter().collect(), ..Judgement::new(verdict, reason) })
    }

    /// The order of precedence is that of docs/checkers.md.
    fn interact(
        &mut self,
        interactor: &mut CheckerProcess,
        data: &CaseData,
        args: Vec<OsString>,
        options: &CaseOptions,
    ) -> Result<(Outcome, Judgement)> {
        let interactor_args = interactor.prepare(&data.input, &data.answer.clone().unwrap_or_default(), options)?;
        let may_accept = interactor.may_accept();
        let Interaction { submission, interactor: ended, interactor_decided_alone, exchange } =
            interact((&mut self.runner, args), (&mut interactor.runner, interactor_args), may_accept)?;
        let theirs = interactor.interpret(&ended, options)?;
        let is_stuck = matches!(ended.ending, Ending::OutOfTime | Ending::Idle | Ending::OutOfMemory);
        let has_points = theirs.verdict.is_accepted() || theirs.score.is_some_and(|score| score > 0.0);
        let mut judgement = match self.bad_ending(&submission) {
            Some(own) if !is_stuck && (has_points || !interactor_decided_alone) => own,
            None if theirs.verdict.is_accepted() && self.tools.checker.is_some() => {
                self.output_checker.check(data, &interactor.result()?)?
            }
            _ => theirs,
        };
        judgement.exchange = Some(exchange).filter(|exchange| !exchange.is_empty());
        Ok((submission, judgement))
    }
}
