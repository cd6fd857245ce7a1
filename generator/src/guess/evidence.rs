//! The samples that a guess is made from.

use super::claims::Claims;
use super::layout::{self, Layout, Sample};
use super::naming::{self, Naming};
use crate::{GuessError, Statement};

/// The smallest samples are used: at most so many, and after the first, up to so many bytes in all.
const MOST_SAMPLES: usize = 8;
const ENOUGH_BYTES: usize = 4000;
const LARGEST_SAMPLE: usize = 64 << 10;

const MOST_MISFIT: f32 = 0.4;

pub(super) struct Evidence<'a> {
    texts: Vec<&'a str>,
    /// So many of them, from the first, are small enough to search layouts with.
    small: usize,
    /// So many are samples. After them may come an input that is to be shrunk.
    samples: usize,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(samples: &'a [impl AsRef<str>]) -> Result<Self, GuessError> {
        let mut texts: Vec<_> = samples.iter().map(AsRef::as_ref).filter(|text| !text.trim().is_empty()).collect();
        texts.sort_by_key(|text| text.len());
        if texts.first().ok_or(GuessError::NoSamples)?.len() > LARGEST_SAMPLE {
            return Err(GuessError::TooLarge);
        }
        let mut total = 0;
        let fitting = texts.iter().take(MOST_SAMPLES).take_while(|text| {
            total += text.len();
            total <= ENOUGH_BYTES
        });
        texts.truncate(fitting.count().max(1));
        Ok(Evidence { small: texts.len(), samples: texts.len(), texts })
    }

    pub(super) fn including(input: &'a str, samples: &'a [impl AsRef<str>]) -> Result<Self, GuessError> {
        let mut evidence = Evidence::new(samples).unwrap_or(Evidence { texts: Vec::new(), small: 0, samples: 0 });
        evidence.texts.extend(Some(input).filter(|input| !input.trim().is_empty()));
        if evidence.small == 0 || input.len() <= ENOUGH_BYTES {
            evidence.small = evidence.texts.len();
        }
        if evidence.texts.is_empty() { Err(GuessError::NoSamples) } else { Ok(evidence) }
    }

    pub(super) fn samples(&self) -> usize {
        self.samples
    }

    pub(super) fn texts(&self) -> &[&'a str] {
        &self.texts
    }

    /// The layout that reads all the samples and fits the statement best, with its names.
    pub(super) fn layout<'c>(&self, claims: &'c Claims) -> Option<(Layout, Naming<'c>)> {
        let samples: Vec<_> = self.texts.iter().map(|text| Sample::new(text)).collect();
        let (small, templates) = (&samples[..self.small], claims.templates());
        let best = |layouts| {
            let ranked = naming::rank(layouts, claims).into_iter();
            let mut fitting = ranked.filter_map(|(layout, naming)| Some((layout.reading(&samples)?, naming)));
            fitting.next().filter(|(layout, _)| !layout.is_shapeless())
        };
        let found = best(layout::layouts(small, &templates));
        if claims.starts_with_tests
            && !found.as_ref().is_some_and(|(layout, _)| layout.is_file_of_tests() && layout.has_counts_of(&templates))
        {
            return best(layout::layouts_of_tests(small, &templates)).or(found);
        }
        found
    }

    /// Whether a statement seems to be that of another problem. One that shows one of the samples is not.
    pub(super) fn is_foreign(&self, statement: &Statement, layout: &Layout, misfit: f32) -> bool {
        let is_known =
            |shown: &String| self.texts.iter().any(|text| text.split_whitespace().eq(shown.split_whitespace()));
        let is_read = |shown: &String| layout.reads(&Sample::new(shown));
        match statement.samples() {
            shown if shown.iter().any(is_known) => false,
            [] => misfit > MOST_MISFIT,
            shown => misfit > MOST_MISFIT / 2.0 || !shown.iter().any(is_read),
        }
    }
}
