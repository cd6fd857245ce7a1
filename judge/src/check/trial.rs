//! Running one program on an input, and giving the verdict.

use std::ffi::OsString;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};
use std::time::Duration;

use super::protocol::Referee;
use super::{Assessor, Judgement, Jury, Validators, Verdict, hints};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::files::shown;
use crate::base::units::show_duration;
use crate::problem::{Case, Loaded, Terms, tidied};
use crate::program::Program;
use crate::run::{Dialogue, Ending, Limits, Outcome, Runner, converse};

/// Every run holds a share of this, so that one run can have it all.
static MACHINE: RwLock<()> = RwLock::new(());

pub(super) fn share_the_machine() -> RwLockReadGuard<'static, ()> {
    MACHINE.read().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub input: Blob,
    /// With none, the program is only held to its limits and to ending well.
    pub answer: Option<Blob>,
    /// With none, the problem's hold.
    pub terms: Option<Arc<Terms>>,
}

/// One thread's way to judge one program.
pub(crate) struct Trial<'a> {
    jury: &'a Jury<'a>,
    program: &'a Program,
    runner: Runner,
    pub assessor: Assessor,
    interactor: Option<Referee>,
    validators: Validators,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(jury: &'a Jury<'a>, program: &'a Program) -> Self {
        Self::with_limits(jury, program, jury.limits_for(program))
    }

    pub(crate) fn with_limits(jury: &'a Jury<'a>, program: &'a Program, limits: Limits) -> Self {
        Self {
            jury,
            program,
            runner: program.runner(limits),
            assessor: jury.assessor(),
            interactor: jury
                .interactor
                .as_ref()
                .map(|interactor| Referee::interactor(interactor, jury.problem, limits)),
            validators: jury.validators(),
        }
    }

    pub(crate) fn set_time(&mut self, time: Duration) {
        self.runner.set_time(time);
    }

    /// Judges a stored case, without blaming the program for the state of the case's files.
    pub(crate) fn judge_stored(&mut self, case: &Case) -> Result<(Task, Judgement)> {
        let problem = self.jury.problem;
        let Loaded { input, flaw } = problem.load_input(&case.input)?;
        let task = Task { input, answer: Some(problem.load_answer(case)?), terms: problem.terms_of(case) };
        let mut judgement = self.judge(&task)?;
        if judgement.verdict.is_accepted() {
            judgement.notes.extend(flaw);
            return Ok((task, judgement));
        }
        let may_be_untidy = problem.spec.is_none() && !problem.raw;
        if may_be_untidy
            && matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::JuryError)
            && let Some(excused) = self.judge_tidied(case, &task)?
        {
            return Ok((task, excused));
        }
        let objection =
            self.validators.objection_to(&task)?.map(|objection| format!("{}: {objection}", shown(&case.input)));
        if let Some(flaw) = flaw.or(objection) {
            let note =
                format!("the submission got {} on it, which says nothing about the submission", judgement.verdict);
            judgement =
                Judgement { usage: judgement.usage, notes: vec![note], ..Judgement::new(Verdict::JuryError, flaw) };
        }
        Ok((task, judgement))
    }

    /// The verdict on a failed case that passes without its stray white space, if it does.
    fn judge_tidied(&mut self, case: &Case, task: &Task) -> Result<Option<Judgement>> {
        const ADVICE: &str = "if they are part of the case, pass --raw";
        let mut passes = |blank_lines| match tidied(&task.input, blank_lines) {
            Some(input) => {
                self.judge(&Task { input, ..task.clone() }).map(|run| Some(run).filter(|run| run.verdict.is_accepted()))
            }
            None => Ok(None),
        };
        let file = shown(&case.input);
        if let Some(mut pass) = passes(false)? {
            pass.notes
                .push(format!("{file} has stray tabs or trailing white space, and passes only without them; {ADVICE}"));
            return Ok(Some(pass));
        }
        // Many formats have blank lines on purpose, so here the judge cannot know who is at fault.
        let has_blank_lines =
            tidied(&task.input, true).map(|input| input.len()) != tidied(&task.input, false).map(|input| input.len());
        let pass = if has_blank_lines { passes(true)? } else { None };
        let doubt = format!("{file} has blank lines, and passes only without them. Remove them; or, {ADVICE}");
        Ok(pass.map(|pass| Judgement { usage: pass.usage, ..Judgement::new(Verdict::JuryError, doubt) }))
    }

    /// Judges one run; a second one, alone on the machine, if the first ended near the time limit.
    pub(crate) fn judge(&mut self, task: &Task) -> Result<Judgement> {
        let first = self.judge_once(task)?;
        if !first.borderline || !self.jury.crowded {
            return Ok(first);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        Ok(Judgement { borderline: true, ..self.attempt(task)? })
    }

    pub(crate) fn judge_once(&mut self, task: &Task) -> Result<Judgement> {
        let _share = share_the_machine();
        self.attempt(task)
    }

    fn attempt(&mut self, task: &Task) -> Result<Judgement> {
        let terms = task.terms.as_ref().unwrap_or(&self.jury.problem.terms);
        let args = terms.args.iter().map(OsString::from).collect();
        let (outcome, mut judgement) = match self.interactor.take() {
            Some(mut interactor) => {
                let result = self.interact(&mut interactor, task, args, terms);
                self.interactor = Some(interactor);
                result?
            }
            None => {
                let outcome = self.runner.run(args, &task.input)?;
                let judgement =
                    self.misbehaviour(&outcome).map_or_else(|| self.assessor.assess(task, &outcome.output), Ok)?;
                (outcome, judgement)
            }
        };
        if !matches!(judgement.verdict, Verdict::Accepted | Verdict::JuryError) {
            let files = &self.jury.problem.files;
            judgement.notes.extend(hints::notes(
                self.program,
                &outcome,
                files.input.is_some() || files.output.is_some(),
            ));
            judgement.notes.extend(
                files
                    .output
                    .iter()
                    .filter(|_| outcome.output.is_empty())
                    .map(|name| format!("the answer belongs in {name}")),
            );
            judgement.stderr = hints::telling_part(&outcome.stderr);
        }
        let borderline = self.runner.limits().is_borderline(outcome.usage.cpu);
        Ok(Judgement { usage: outcome.usage, borderline, output: outcome.output, ..judgement })
    }

    /// The verdict on a run that did not end well.
    fn misbehaviour(&self, outcome: &Outcome) -> Option<Judgement> {
        let limits = self.runner.limits();
        let out_of_memory =
            || Judgement::new(Verdict::MemoryLimit, format!("needed more than {} of memory", limits.memory));
        Some(match outcome.ending {
            Ending::Exited(0) => return None,
            Ending::OutOfTime => {
                Judgement::new(Verdict::TimeLimit, format!("used more than {} of CPU time", show_duration(limits.time)))
            }
            Ending::Idle => {
                let message = format!("idle: still asleep or waiting after {}", show_duration(limits.wall()));
                let notes = self
                    .jury
                    .interactor
                    .iter()
                    .map(|_| "does it flush its output after each line?".to_owned())
                    .collect();
                Judgement { idle: true, notes, ..Judgement::new(Verdict::TimeLimit, message) }
            }
            Ending::OutOfMemory => out_of_memory(),
            Ending::TooMuchOutput => {
                Judgement::new(Verdict::OutputLimit, format!("printed more than {}", limits.output))
            }
            _ if self.program.out_of_memory.iter().any(|words| outcome.stderr.contains(words)) => out_of_memory(),
            ending => {
                let cause = hints::cause(&outcome.stderr).map(|cause| format!(": {cause}")).unwrap_or_default();
                Judgement::new(Verdict::RuntimeError, format!("{ending}{cause}"))
            }
        })
    }

    /// The order of precedence is that of docs/checkers.md.
    fn interact(
        &mut self,
        interactor: &mut Referee,
        task: &Task,
        args: Vec<OsString>,
        terms: &Terms,
    ) -> Result<(Outcome, Judgement)> {
        let brief = interactor.brief(&task.input, &task.answer.clone().unwrap_or_default(), terms)?;
        let may_accept = interactor.may_accept();
        let Dialogue { submission, interactor: referee, interactor_decided_alone, exchange } =
            converse((&mut self.runner, args), (&mut interactor.runner, brief), may_accept)?;
        let ruling = interactor.ruling(&referee, terms)?;
        let is_stuck = matches!(referee.ending, Ending::OutOfTime | Ending::Idle | Ending::OutOfMemory);
        let has_merit = ruling.verdict.is_accepted() || ruling.score.is_some_and(|score| score > 0.0);
        let mut judgement = match self.misbehaviour(&submission) {
            Some(own) if !is_stuck && (has_merit || !interactor_decided_alone) => own,
            None if ruling.verdict.is_accepted() && self.jury.checker.is_some() => {
                self.assessor.assess(task, &interactor.result()?)?
            }
            _ => ruling,
        };
        judgement.exchange = Some(exchange).filter(|exchange| !judgement.verdict.is_accepted() && !exchange.is_empty());
        Ok((submission, judgement))
    }
}
