//! What the oracles with a twin share: building it, and finding the sites at which its difference lies.

use std::time::Duration;

use super::trial::{Trial, text};
use super::{Cause, Rule};
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::build::Program;
use crate::explain::edit::Tree;
use crate::explain::edit::twins::{self, Site};
use crate::search::{Counterexample, Search};

/// No further build is begun after this.
const TIME_TO_NARROW: Duration = Duration::from_secs(8);

pub(super) struct Twin {
    pub tree: Tree,
    pub sites: Vec<Site>,
    /// What to call its output, and the program's.
    pub labels: [&'static str; 2],
    /// Whether its output is likely to be the right one.
    pub is_right: bool,
    /// What to say where no site is known to matter.
    pub in_general: &'static str,
}

impl Twin {
    pub(super) fn build(&self, search: &Search<'_>, sites: &[Site]) -> Option<Program> {
        Some(sites).filter(|sites| !sites.is_empty()).and_then(|sites| {
            search.builds?.edited(&twins::twin(&self.tree, sites, &[]), search.tools.context.variant.profile)
        })
    }

    /// Few sites that give `answer` by themselves, the surest first. There are none if time runs out before the first.
    fn narrowed(&self, search: &Search<'_>, input: &Blob, answer: &Blob) -> (Vec<Site>, bool) {
        let context = search.tools.context;
        let deadline = context.clock.now() + TIME_TO_NARROW;
        let is_enough = |sites: Vec<Site>| {
            (context.clock.now() < deadline && !context.cancel.is_cancelled()).then_some(())?;
            Some(self.build(search, &sites).is_some_and(|twin| {
                let mut trial = Trial::of(search, &twin, None);
                trial.output(input.clone()).is_some_and(|output| !trial.differ(answer, &output))
            }))
        };
        // The shortest beginning of the rest that is enough ends with a site that is needed.
        let (mut needed, mut rest) = (Vec::new(), &self.sites[..]);
        while !rest.is_empty() {
            let (mut short, mut long) = (0, rest.len());
            while short + 1 < long {
                let middle = (short + long) / 2;
                let Some(enough) = is_enough([&rest[..middle], &needed].concat()) else { return (needed, false) };
                *(if enough { &mut long } else { &mut short }) = middle;
            }
            needed.insert(0, rest[short].clone());
            rest = &rest[..short];
            if !rest.is_empty() && is_enough(needed.clone()) == Some(true) {
                break;
            }
        }
        (needed, true)
    }
}

impl Rule for Twin {
    fn cause(&self, search: &Search<'_>, found: &Counterexample) -> Result<Cause> {
        let answer = found.data.answer.clone().unwrap_or_default();
        let (needed, is_whole) = self.narrowed(search, &found.data.input, &answer);
        let words = match &needed[..] {
            [] => self.in_general.to_owned(),
            [one, other] if is_whole => format!("{} and {}", one.words, other.words),
            [.., last] if needed.len() == 1 && is_whole => last.words.clone(),
            [.., last] => format!("{}, along with others", last.words),
        };
        let has_infinity = self.is_right && twins::has_infinity(&text(&answer));
        let is_right = self.is_right && !has_infinity;
        let mended = if is_whole && !has_infinity { &needed[..] } else { &[] };
        Ok(Cause {
            words: format!(
                "{}the answer changes when {words}",
                if has_infinity { "it prints an infinity: " } else { "" }
            ),
            labels: Some(self.labels),
            line: needed.last().map(|site| site.line),
            is_answer_right: is_right,
            twin: Some(twins::twin(&self.tree, &self.sites, mended)),
            remedy: twins::remedy(&self.tree, mended),
            other_input: None,
        })
    }
}
