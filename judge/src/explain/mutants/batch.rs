//! Building many edits: as many as can be in one schema, and the others each by itself.

use super::Subject;
use crate::base::error::Result;
use crate::base::{files, parallel, text};
use crate::build::{Build, Profile, Program};
use crate::explain::edit::{Edit, Schema, cost_in_schema};
use crate::model::Verdict;

/// A compiler reports some kinds of error only when the others are gone.
const MOST_ROUNDS: usize = 5;
/// The bytes of schema and the own builds of one wave under the sanitizers, which make a build several times as slow.
const CHECKED_ROOM: (usize, usize) = (50_000, 3);

/// How mutants are built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// As many as can be in one program.
    Schema(Profile),
    /// Each by itself.
    Apart(Profile),
}

impl Way {
    pub(crate) fn profile(self) -> Profile {
        let (Self::Schema(profile) | Self::Apart(profile)) = self;
        profile
    }
}

/// One build, with the mutants that are in it.
pub(crate) struct Batch {
    pub(super) program: Program,
    pub(super) server: Option<Program>,
    /// Whether it is a schema, and so reads a switch.
    pub(super) has_switch: bool,
    /// The place of each mutant's edit in the wave, in the order of the switch.
    pub(super) edits: Vec<usize>,
}

/// Edits that are built and run together.
pub(crate) struct Wave {
    pub edits: Vec<Edit>,
    /// An edit that does not compile is in none.
    pub(super) batches: Vec<Batch>,
}

impl Subject<'_> {
    /// Whether a failure of this kind may show only in a build with run-time checks.
    pub(crate) fn needs_checks(&self, verdict: Verdict) -> bool {
        self.tree.syntax.is_native && verdict == Verdict::RuntimeError
    }

    /// Takes up to `most` of the first edits in `queue`, and builds them.
    pub(crate) fn wave(&self, queue: &mut Vec<Edit>, most: usize, way: Way) -> Result<Wave> {
        self.wave_above(queue, most, way, 0.0)
    }

    /// An edit that needs a build of its own is taken only if it has at least the weight `least`.
    fn wave_above(&self, queue: &mut Vec<Edit>, most: usize, way: Way, least: f32) -> Result<Wave> {
        let (profile, schema) = (way.profile(), matches!(way, Way::Schema(_)));
        let (pace, is_checked) = (&self.tree.syntax.pace, profile == Profile::Checked);
        let (mut bytes, own_builds) = if is_checked { CHECKED_ROOM } else { (pace.schema_bytes, pace.own_builds) };
        let dearest = bytes / 8;
        let (mut shared, mut alone, mut is_full) = (Vec::new(), Vec::new(), false);
        let takes = |edit: &mut Edit| {
            let place = shared.len() + alone.len();
            match cost_in_schema(&self.tree, edit).filter(|&cost| schema && cost < dearest) {
                _ if is_full || place == most => return false,
                Some(cost) if cost <= bytes => {
                    bytes -= cost;
                    shared.push(place);
                }
                None if alone.len() < own_builds && edit.weight >= least => alone.push(place),
                cost => {
                    is_full = cost.is_some();
                    return false;
                }
            }
            true
        };
        let edits: Vec<Edit> = queue.extract_if(.., takes).collect();

        let jobs = schema.then_some(None).into_iter().chain(alone.into_iter().map(Some));
        let build = |(): &mut (), own: Option<usize>| match own {
            Some(place) => self.batch_of(&edits[place].apply(self.tree.text()), vec![place], profile),
            None => self.schema(&edits, shared.clone(), profile),
        };
        let batches = parallel::map(self.tools.context.jobs, jobs, || (), build)?.into_iter().flatten().collect();
        Ok(Wave { edits, batches })
    }

    /// A wave that can also run the program with no edit, to compare its mutants with.
    pub(crate) fn first_wave(&self, queue: &mut Vec<Edit>, most: usize, way: Way) -> Result<Wave> {
        let Way::Apart(profile) = way else {
            return self.wave_above(queue, most, way, self.tree.syntax.pace.worth_a_build);
        };
        let batches = self.batch_of(self.tree.text(), Vec::new(), profile)?.into_iter().collect();
        Ok(Wave { edits: Vec::new(), batches })
    }

    fn batch_of(&self, text: &str, edits: Vec<usize>, profile: Profile) -> Result<Option<Batch>> {
        let Build::Ready(program) = self.build(text, profile)? else { return Ok(None) };
        Ok(Some(Batch { server: self.server(&program)?, program: *program, has_switch: false, edits }))
    }

    fn server(&self, program: &Program) -> Result<Option<Program>> {
        if self.tools.problem.interactor.is_some() { Ok(None) } else { self.tools.context.builder.reused(program) }
    }

    /// Builds a schema, and again without the edits that the compiler objects to.
    fn schema(&self, edits: &[Edit], mut places: Vec<usize>, profile: Profile) -> Result<Option<Batch>> {
        places.sort_by_key(|&place| edits[place].start());
        for _ in 0..MOST_ROUNDS {
            let schema = Schema::new(&self.tree, &places.iter().map(|&place| &edits[place]).collect::<Vec<_>>());
            let messages = match self.build(&schema.text, profile)? {
                Build::Failed(messages) => messages,
                Build::Ready(program) => {
                    let server = self.server(&program)?.map(|server| server.with_variable("GAVEL_SWITCHED", "1"));
                    let can_run = server.is_some() || (self.tree.syntax.is_native && !cfg!(target_os = "linux"));
                    return Ok(can_run.then_some(Batch { program: *program, server, has_switch: true, edits: places }));
                }
            };
            let (blamed, before) = (schema.blamed(&messages, &text::one_line(&files::shown(self.path))), places.len());
            let middle = places.iter().max().map_or(0, |last| last / 2);
            let is_too_large = messages.contains("code too large");
            let keeps = |&(switch, &place): &(usize, &usize)| match blamed.is_empty() {
                _ if is_too_large => place < middle,
                true => !edits[place].moves_flow,
                false => !blamed.contains(&switch),
            };
            places = places.iter().enumerate().filter(keeps).map(|(_, &place)| place).collect();
            if places.len() == before {
                break;
            }
        }
        Ok(None)
    }
}

impl Wave {
    /// The places of the edits that compiled, the likeliest first.
    pub(crate) fn built(&self) -> Vec<usize> {
        let mut places: Vec<usize> = self.batches.iter().flat_map(|batch| batch.edits.clone()).collect();
        places.sort_unstable();
        places
    }

    /// Whether it can run the program with no edit.
    pub(crate) fn has_original(&self) -> bool {
        self.batches.iter().any(Batch::has_original)
    }
}

impl Batch {
    pub(super) fn has_original(&self) -> bool {
        self.has_switch || self.edits.is_empty()
    }
}
