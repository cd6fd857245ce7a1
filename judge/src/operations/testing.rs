//! Real programs, on a clock that only the test moves. What such a test sees does not depend on the machine's speed.

use std::sync::Arc;
use std::time::Duration;

use gavel_generator::Spec;
use tempfile::TempDir;

use crate::base::cancel::CancelToken;
use crate::base::clock::ManualClock;
use crate::build::context::{Context, RunOptions};
use crate::build::{Languages, ProgramSpec};
use crate::model::event::{Activity, Event};
use crate::model::{Problem, SearchBudget};
use crate::operations::stress::{SearchPlan, Start, StressOptions, StressResult, stress};
use crate::search::{Goal, search_options};

pub(super) struct Lab {
    pub clock: Arc<ManualClock>,
    pub context: Context,
    pub problem: Problem,
    pub submission: ProgramSpec,
    pub options: StressOptions,
    _folder: TempDir,
}

impl Lab {
    /// The problem is to print `N`, and the submission is in Python. There is no lab without that.
    pub(super) fn new(source: &str) -> Option<Self> {
        if which::which("python3").is_err() {
            assert!(std::env::var_os("CI").is_none(), "python3 is missing, and CI skips nothing");
            std::io::Write::write_all(&mut std::io::stderr(), b"skipped a test: python3 is not installed\n").unwrap();
            return None;
        }
        let (folder, clock) = (tempfile::tempdir().unwrap(), Arc::new(ManualClock::new()));
        std::fs::write(folder.path().join("mine.py"), source).unwrap();
        let running = RunOptions { jobs: 1, ..RunOptions::default() };
        let mut context =
            Context::with_clock(Languages::built_in(), running, CancelToken::new().unwrap(), clock.clone());
        context.builder = context.builder.with_cache_in(folder.path().join("cache"));
        std::fs::create_dir(folder.path().join("cache")).unwrap();
        let problem = Problem {
            description: Spec::parse("test", "N: 1..1e6").ok(),
            reference: ProgramSpec::typed("cmd:cat".as_ref()).ok(),
            ..Problem::default()
        };
        let budget = SearchBudget { seed: 1, time: Some(Duration::from_secs(10)), ..SearchBudget::default() };
        let (generating, set) = (search_options(), Vec::new());
        let plan =
            SearchPlan { stored: None, budget, generating, set, goal: Goal::Failures, may_be_stored_only: false };
        let start = Start::Search(plan.into());
        let options = StressOptions {
            start,
            shrink: true,
            save: false,
            cold: false,
            draw: false,
            ask: false,
            is_for_students: false,
            reference_up_to: Vec::new(),
        };
        let submission = ProgramSpec::typed(folder.path().join("mine.py").as_os_str()).unwrap();
        Some(Self { clock, context, problem, submission, options, _folder: folder })
    }

    /// Its time is up as soon as so many inputs have run.
    pub(super) fn stress_until(&mut self, inputs: u64) -> StressResult {
        let mut events = |event: Event<'_>| {
            if matches!(event, Event::Activity(Activity::Searching { passed, .. }) if passed >= inputs) {
                self.clock.advance(Duration::from_secs(10));
            }
        };
        stress(&self.context, &mut self.problem, self.submission.clone(), &self.options, &mut events).unwrap()
    }
}
