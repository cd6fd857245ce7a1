//! What there is to say of a search besides its verdict: what it left out, and how much a pass means.

use super::{Inconclusive, NothingCompared, SearchNote, SearchPlan, Stress};
use crate::check::empty_answers;
use crate::event::Warning;
use crate::search::{Goal, InputSource, SearchStats};

/// A pass on fewer inputs is inconclusive. Someone who gave a count has said what is enough, within reason.
const ENOUGH_IN_TIME: u64 = 100;
const ENOUGH_BY_COUNT: u64 = 30;

impl Stress<'_> {
    /// Says where the search covered less than its count suggests.
    pub(super) fn note_gaps(&mut self, source: &InputSource, stats: &SearchStats) {
        let (distinct, runs) = (stats.distinct(), stats.tried);
        if let InputSource::Generator(generator, _) = source
            && runs >= 3
            && (distinct == 1 || distinct * 20 <= runs)
        {
            self.events.warn(Warning::GeneratorRepeats { generator: generator.name().to_owned(), distinct, runs });
        }
        stats.shortfall.iter().for_each(|shortfall| self.events.warn(Warning::Shortfall(shortfall.clone())));
        let counted = |inputs: u64, note: fn(u64) -> SearchNote| (inputs > 0).then(|| note(inputs));
        let gaps = [
            counted(stats.too_slow, SearchNote::Uncompared).filter(|_| !self.search.is_own_reference()),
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

    /// Says what makes a pass worth less than it seems.
    pub(super) fn note_doubts(&mut self, plan: &SearchPlan, stats: &SearchStats) {
        if plan.goal == Goal::Slowest {
            return;
        }
        let is_all_empty = stats.compared > 0 && !stats.has_answers && !self.search.is_own_reference();
        let empty = is_all_empty.then(|| empty_answers(self.search.tools.problem)).flatten();
        let doubts = [
            empty
                .map(SearchNote::EmptyAnswers)
                .or_else(|| self.inconclusive(plan, stats).map(SearchNote::Inconclusive)),
            stats.doubt.clone().map(SearchNote::OnPass),
            (!stats.unreached_bounds.is_empty()).then(|| SearchNote::UnreachedBounds(stats.unreached_bounds.clone())),
            stats.unreached_lines.clone().map(|(file, lines)| SearchNote::UnreachedLines(file, lines)),
        ];
        self.result.notes.extend(doubts.into_iter().flatten());
        self.result.notes.extend(self.search.ran_cold().into_iter().map(SearchNote::RanCold));
    }

    fn inconclusive(&self, plan: &SearchPlan, stats: &SearchStats) -> Option<Inconclusive> {
        let enough = if plan.budget.count.is_some() { ENOUGH_BY_COUNT } else { ENOUGH_IN_TIME };
        match &stats.only_answer {
            _ if self.search.is_own_reference() => Some(Inconclusive::NoReference),
            _ if plan.budget.index.is_some() => None,
            _ if stats.compared < enough => Some(Inconclusive::FewCompared(stats.compared)),
            Some(answer) if self.search.reference.is_some() && stats.distinct() > 1 => {
                Some(Inconclusive::OneAnswer(answer.clone()))
            }
            _ => stats
                .excused
                .as_ref()
                .filter(|(inputs, _)| *inputs >= stats.compared)
                .map(|_| Inconclusive::MostlyExcused),
        }
    }
}

/// Why a search without a failure proves nothing, if it does.
pub(super) fn nothing_compared(stats: &SearchStats) -> Option<NothingCompared> {
    match stats {
        SearchStats { compared: 1.., .. } => None,
        SearchStats { too_slow: 1.., .. } | SearchStats { unproven: 1.., .. } => Some(NothingCompared::NoAnswerInTime),
        SearchStats { discarded: Some((_, clause)), .. } => Some(NothingCompared::AllDiscarded(clause.clone())),
        SearchStats { untrusted: 1.., .. } => Some(NothingCompared::NoTrustedInput),
        SearchStats { invalid, .. } => (*invalid > 0).then_some(NothingCompared::NoValidInput),
    }
}
