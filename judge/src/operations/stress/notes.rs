//! What there is to say of a search besides its verdict: what it left out, and how much a pass means.

use gavel_generator::Stub;

use super::{SearchNote, SearchPlan, Stress};
use crate::build::{ProgramSpec, text_of};
use crate::check::empty_answers;
use crate::model::event::Warning;
use crate::model::{Shard, Unsure};
use crate::search::{Goal, InputSource, Search, SearchStats};

/// A pass on fewer inputs is UNSURE. The second is for a count of which some could not be compared.
const ENOUGH_IN_TIME: u64 = 100;
const ENOUGH_BY_COUNT: u64 = 30;

impl Stress<'_> {
    /// Says where the search covered less than its count suggests.
    pub(super) fn note_gaps(&mut self, source: &InputSource, stats: &SearchStats) {
        let (distinct, runs) = (stats.distinct(), stats.tried);
        if let InputSource::Generator(generator, _) = source
            && (2..=runs / 20).contains(&distinct)
        {
            self.events.warn(Warning::GeneratorRepeats { generator: generator.name().to_owned(), distinct, runs });
        }
        stats.shortfall.iter().for_each(|shortfall| self.events.warn(Warning::Shortfall(shortfall.clone())));
        // What was left out matters no more once something has failed.
        if self.result.failures.iter().any(|own| own.doubt.is_none()) && stats.excused.is_none() {
            return;
        }
        let counted = |inputs: u64, note: fn(u64) -> SearchNote| (inputs > 0).then(|| note(inputs));
        let gaps = [
            counted(stats.too_slow, SearchNote::Uncompared).filter(|_| !self.search.is_on_its_own()),
            counted(stats.untrusted, SearchNote::Untrusted),
            stats.crashes.shortest().map(|crash| SearchNote::ReferenceCrashed {
                inputs: stats.crashes.count,
                summary: crash.summary.clone(),
                failure: crash.failure.clone(),
            }),
            stats.rejected.as_ref().map(|(inputs, crash)| SearchNote::Rejected {
                inputs: *inputs,
                summary: crash.summary.clone(),
                failure: crash.failure.clone(),
            }),
            stats.excused.clone().map(|(inputs, crash)| SearchNote::ReferenceUndefined { inputs, crash }),
            counted(stats.unproven, SearchNote::Unproven),
            stats.discarded.clone().map(|(inputs, clause)| SearchNote::Discarded { inputs, clause }),
            counted(stats.invalid, SearchNote::Refused),
        ];
        self.result.notes.splice(..0, gaps.into_iter().flatten());
    }

    /// Says what a search that met no failure did not reach.
    pub(super) fn note_limits(&mut self, stats: &SearchStats) {
        let guessed = self.search.tools.problem.guessed.as_ref();
        let near_samples = guessed.map(|guessed| guessed.guess.from_samples().to_vec()).filter(|own| !own.is_empty());
        let limits = [
            stats.doubt.clone().map(SearchNote::OnPass),
            (!stats.unreached_bounds.is_empty()).then(|| SearchNote::UnreachedBounds(stats.unreached_bounds.clone())),
            stats.unreached_lines.clone().map(|(file, lines)| SearchNote::UnreachedLines(file, lines)),
            near_samples.filter(|_| self.result.run.obstacle.is_none()).map(SearchNote::NearSamples),
        ];
        self.result.notes.extend(limits.into_iter().flatten());
        self.result.notes.extend(self.search.ran_cold().into_iter().map(SearchNote::RanCold));
    }
}

/// Why a search that met no failure is no pass, if it is none.
pub(super) fn too_little(
    search: &Search<'_>,
    plan: &SearchPlan,
    source: &InputSource,
    stats: &SearchStats,
) -> Option<Unsure> {
    let (problem, budget) = (search.tools.problem, &plan.budget);
    let asked_for = budget.count.map(|count| budget.shard.unwrap_or(Shard::WHOLE).share_of(count));
    let asked_for = budget.index.map(|_| 1).or(asked_for);
    let skipped = stats.invalid + stats.discarded.as_ref().map_or(0, |(inputs, _)| *inputs);
    let enough = if budget.count.is_some() { ENOUGH_BY_COUNT } else { ENOUGH_IN_TIME };
    match (source, stats) {
        _ if plan.goal == Goal::Slowest && stats.tried > 0 => None,
        _ if search.is_on_its_own() => Some(Unsure::NoReference),
        _ if asked_for == Some(0) => None,
        _ if search.reference.is_none() && problem.checker.as_ref().is_some_and(reads_answer) => {
            Some(Unsure::CheckerLacksAnswer)
        }
        (InputSource::Description(..), _) if budget.index.is_some() && !budget.names_edition => {
            Some(Unsure::OtherEdition)
        }
        (_, SearchStats { compared: 0, .. }) => Some(nothing_compared(stats)),
        (_, SearchStats { has_answers: false, .. }) if empty_answers(problem).is_some() => {
            empty_answers(problem).map(Unsure::EmptyAnswers)
        }
        (InputSource::Generator(generator, _), SearchStats { tried: 3.., .. }) if stats.distinct() == 1 => {
            Some(Unsure::OneInput(generator.name().to_owned()))
        }
        _ if asked_for == Some(stats.compared + skipped) => None,
        (_, SearchStats { excused: Some((inputs, crash)), .. }) if *inputs >= stats.compared => {
            Some(Unsure::ReferenceUndefined(crash.clone().into()))
        }
        _ if stats.compared < enough => Some(Unsure::FewCompared(stats.compared)),
        (_, SearchStats { only_answer: Some(answer), .. }) if search.reference.is_some() && stats.distinct() > 1 => {
            Some(Unsure::OneAnswer(answer.clone()))
        }
        _ => problem.guessed.as_ref().filter(|own| !own.guess.uses_statement()).map(|_| Unsure::NearSamples),
    }
}

fn reads_answer(checker: &ProgramSpec) -> bool {
    checker.path().is_some_and(|path| Stub::reads_answer(&text_of(path)))
}

fn nothing_compared(stats: &SearchStats) -> Unsure {
    match stats {
        SearchStats { excused: Some((_, crash)), .. } => Unsure::ReferenceUndefined(crash.clone().into()),
        SearchStats { too_slow: 1.., .. } | SearchStats { unproven: 1.., .. } => Unsure::NoAnswerInTime,
        SearchStats { discarded: Some((_, clause)), .. } => Unsure::AllDiscarded(clause.clone()),
        SearchStats { untrusted: 1.., .. } => Unsure::NoTrustedInput,
        SearchStats { invalid: 1.., .. } => Unsure::NoValidInput,
        SearchStats { .. } => Unsure::FewCompared(0),
    }
}
