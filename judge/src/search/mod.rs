//! The search for a small failing input. Techniques make inputs, a tester runs them, and oracles say what is wrong.

mod attempt;
mod builds;
mod by_hand;
mod counterexample;
mod crashes;
mod extent;
mod fresh;
mod guided;
mod inputs;
pub(crate) mod oracles;
mod recheck;
mod shared;
mod shrink;
mod stats;
mod stream;
pub(crate) mod techniques;
mod tester;
mod throttle;
mod trace;
mod warm;

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use gavel_generator::Spec;

pub(crate) use self::builds::OtherBuilds;
pub(crate) use self::by_hand::{MOST_SHOWN, Printed};
pub(crate) use self::counterexample::{Counterexample, Instability, LONGEST_READABLE};
pub use self::guided::Goal;
pub use self::inputs::search_options;
pub(crate) use self::inputs::{FreshInput, InputMaker, InputSource};
use self::oracles::{AGAIN, Cause, Oracle, REFERENCE, Rule, SameOutput};
pub(crate) use self::recheck::Passed;
pub(crate) use self::shared::SharedInputs;
pub(crate) use self::shrink::{SHRINKING_TIME, Shrunk};
pub(crate) use self::stats::{SearchStats, Slowest};
pub(crate) use self::stream::{Mix, Probe, ProbeMaker};
pub(crate) use self::tester::{NoAnswer, Tester};
pub(crate) use self::warm::WarmPrograms;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::build::Program;
use crate::check::{CaseRunner, ProblemTools};
use crate::model::{CaseData, Crash};

/// One program, and what it is compared with.
#[derive(Clone)]
pub(crate) struct Search<'a> {
    pub tools: &'a ProblemTools<'a>,
    pub submission: &'a Program,
    /// With none, a checker or an interactor judges by itself, if there is one.
    pub reference: Option<&'a Program>,
    oracle: &'static Oracle,
    /// Set where the answers are that oracle's, and not the problem's.
    rule: Option<&'a dyn Rule>,
    /// Only limits and crashes count.
    pub ignores_answers: bool,
    /// The inputs that the reference may be asked about, if not all.
    trusted: Option<&'a Spec>,
    /// The short digests of inputs that are not to be shown.
    secrets: Option<&'a HashSet<u64>>,
    builds: Option<&'a OtherBuilds<'a>>,
    warm: WarmPrograms,
    learnt: Arc<Learnt>,
}

/// What any thread finds out for all.
#[derive(Default)]
struct Learnt {
    /// A warm run has differed from a cold one.
    is_cold: AtomicBool,
    /// How many verdicts have rested on a warm runner.
    warm_verdicts: AtomicU64,
    /// The reference has had undefined behaviour.
    doubts_reference: AtomicBool,
    /// The programs whose warm runners never worked.
    ran_cold: Mutex<BTreeSet<String>>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        tools: &'a ProblemTools<'a>,
        submission: &'a Program,
        reference: Option<&'a Program>,
        mut warm: WarmPrograms,
    ) -> Self {
        warm.submission.take_if(|_| tools.problem.interactor.is_some());
        Self {
            tools,
            submission,
            reference,
            oracle: &REFERENCE,
            rule: None,
            ignores_answers: false,
            trusted: None,
            secrets: None,
            builds: None,
            warm,
            learnt: Arc::default(),
        }
    }

    pub(crate) fn trusting(self, trusted: Option<&'a Spec>) -> Self {
        Self { trusted, ..self }
    }

    pub(crate) fn avoiding(self, secrets: Option<&'a HashSet<u64>>) -> Self {
        Self { secrets, ..self }
    }

    /// The same search, with the submission of `other` as its reference.
    pub(crate) fn against_rival(&self, other: &Self) -> Self {
        let warm = WarmPrograms { reference: other.warm.submission.clone(), ..self.warm.clone() };
        Self { reference: Some(other.submission), trusted: None, warm, learnt: Arc::default(), ..self.clone() }
    }

    pub(crate) fn with_builds(self, builds: &'a OtherBuilds<'a>) -> Self {
        Self { builds: Some(builds), ..self }
    }

    pub(crate) fn with_tools(&self, tools: &'a ProblemTools<'a>) -> Self {
        Self { tools, ..self.clone() }
    }

    /// The same search on an edited submission, which has no other builds.
    pub(crate) fn on(&self, submission: &'a Program) -> Result<Self> {
        let server = if self.warm.submission.is_some() { self.tools.context.builder.reused(submission)? } else { None };
        let warm = WarmPrograms { submission: server, ..self.warm.clone() };
        Ok(Self { submission, warm, builds: None, learnt: Arc::default(), ..self.clone() })
    }

    /// The same search under another oracle, if that applies. This may have to wait for the compiler.
    pub(crate) fn under(&self, oracle: &'static Oracle) -> Option<Self> {
        let (prepared, warm) = self.builds?.of(self, oracle)?;
        let mut search = match (&prepared.rule, &prepared.twin) {
            (Some(_), Some(twin)) => self.against(twin, warm.reference.clone()),
            (Some(_), None) => self.against(self.submission, self.warm.submission.clone()),
            (None, _) => Self { learnt: Arc::default(), ..self.clone() },
        };
        if let Some(submission) = &prepared.submission {
            (search.submission, search.warm.submission) = (submission, warm.submission.clone());
        }
        Some(Self { oracle, rule: prepared.rule.as_deref(), ..search })
    }

    /// The same search, in which the submission has to print what `twin` does.
    pub(crate) fn against(&self, twin: &'a Program, server: Option<Program>) -> Self {
        let warm = WarmPrograms { reference: server, ..self.warm.clone() };
        let (reference, rule, learnt) = (Some(twin), Some(&SameOutput as &dyn Rule), Arc::default());
        Self { reference, oracle: &AGAIN, rule, trusted: None, warm, learnt, ..self.clone() }
    }

    /// Whether nothing can say that an answer is right, so that the program is only checked against itself.
    pub(crate) fn is_on_its_own(&self) -> bool {
        self.reference.is_none() && !self.tools.problem.can_judge_answers()
    }

    /// Whether its answers come from other runs of the submission.
    pub(crate) fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// Whether two outputs can be held against each other. Under a checker, both may be right.
    fn compares_outputs(&self) -> bool {
        let problem = self.tools.problem;
        problem.checker.is_none() && problem.interactor.is_none() && !self.ignores_answers
    }

    /// Why an output that breaks this search's rule is wrong. One that `is_unstable` needs no other cause.
    pub(crate) fn cause(&self, found: &Counterexample, is_unstable: bool) -> Result<Option<Cause>> {
        self.rule.map(|rule| if is_unstable { &SameOutput } else { rule }.cause(self, found)).transpose()
    }

    /// What has to be settled before an input of a guessed description is taken for valid.
    pub(crate) fn question_about(&self, input: &Blob) -> Option<String> {
        let guess = &self.tools.problem.guessed.as_ref()?.guess;
        guess.question_about(&String::from_utf8_lossy(&input.to_vec().ok()?))
    }

    /// Whether `input` may be shown beside or in place of another. If that one `is_sure`, there may be no question about it.
    pub(crate) fn may_show(&self, input: &Blob, is_sure: bool) -> bool {
        (!is_sure || self.question_about(input).is_none())
            && !self.secrets.is_some_and(|secrets| secrets.contains(&input.short_digest()))
    }

    /// What the reference's checked build finds on `input`, if it has one.
    pub(crate) fn reference_fault(&self, input: &Blob) -> Result<Option<Crash>> {
        self.builds
            .filter(|_| !self.has_rule())
            .and_then(OtherBuilds::checked_reference)
            .map_or(Ok(None), |checked| self.finding(checked, input))
    }

    fn finding(&self, checked: &Program, input: &Blob) -> Result<Option<Crash>> {
        let judgement = CaseRunner::new(self.tools, checked).judge_once(&CaseData::fresh(input.clone(), None))?;
        Ok(judgement.crash().cloned())
    }

    /// From now on, no answer convicts before the reference's checked build has passed its input.
    pub(crate) fn doubt_reference(&self) {
        self.learnt.doubts_reference.store(true, Ordering::Relaxed);
    }

    pub(crate) fn doubts_reference(&self) -> bool {
        self.learnt.doubts_reference.load(Ordering::Relaxed)
    }

    /// The programs whose warm runners never worked.
    pub(crate) fn ran_cold(&self) -> BTreeSet<String> {
        lock(&self.learnt.ran_cold).clone()
    }

    pub(crate) fn is_warm(&self) -> bool {
        (self.warm.submission.is_some() || self.warm.reference.is_some())
            && !self.learnt.is_cold.load(Ordering::Relaxed)
    }

    /// Whether a fresh process of the submission costs as much as a hundred warm runs.
    pub(crate) fn starts_slowly(&self) -> bool {
        self.submission.language.as_deref() == Some("java")
    }

    /// Counts a warm verdict, and says whether it is one of those that are re-checked cold.
    fn is_recheck_due(&self) -> bool {
        let count = self.learnt.warm_verdicts.fetch_add(1, Ordering::Relaxed) + 1;
        let base: u64 = if self.starts_slowly() { 4 } else { 2 };
        base.pow(count.ilog(base)) == count || count.is_multiple_of(1024)
    }

    /// From now on, every thread starts a process for each input.
    pub(crate) fn go_cold(&self) {
        self.learnt.is_cold.store(true, Ordering::Relaxed);
    }
}
