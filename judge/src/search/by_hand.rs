//! Where nothing can judge an answer: a few tiny inputs for the user to judge, of which one is likely to be wrong.

use std::collections::BTreeMap;
use std::time::Duration;

use super::warm::WarmRunner;
use super::{FreshInput, Search};
use crate::base::blob::Blob;
use crate::sandbox::Limits;

pub(crate) const MOST_SHOWN: usize = 8;
/// In bytes, for an input and for its output.
const LONGEST: u64 = 60;
const MOST_OF_A_KIND: usize = 40;
const TRACING_TIME: Duration = Duration::from_millis(500);

/// An input, and what the program printed.
#[derive(Clone, Debug)]
pub(crate) struct Printed {
    pub input: Blob,
    pub output: Blob,
}

impl Printed {
    pub(crate) fn is_tiny(&self) -> bool {
        self.input.len().max(self.output.len()) <= LONGEST
    }
}

/// The tiny inputs that have run.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    /// By the length of the input and the start of the output, and then by digest, which makes a fair sample.
    kinds: BTreeMap<(u64, Vec<u8>), BTreeMap<u64, Printed>>,
}

impl Candidates {
    pub(super) fn add(&mut self, fresh: &FreshInput, output: &Blob) {
        if fresh.input.len().max(output.len()) <= LONGEST {
            let kind = self.kinds.entry((fresh.input.len() / 2, output.slice(0, 1).unwrap_or_default())).or_default();
            kind.insert(fresh.digest, Printed { input: fresh.input.clone(), output: output.clone() });
            if kind.len() > MOST_OF_A_KIND {
                kind.pop_last();
            }
        }
    }
}

impl Search<'_> {
    pub(crate) fn to_check_by_hand(&self, candidates: &Candidates) -> Vec<Printed> {
        let context = self.tools.context;
        let traced = self.builds.and_then(|builds| builds.traced()[0]);
        let mut tracer = WarmRunner::new(context, traced, Limits::HELPER, None);
        let text = |blob: &Blob| String::from_utf8_lossy(&blob.to_vec().unwrap()).into_owned();
        let samples: Vec<Printed> = self.tools.problem.samples().unwrap().iter().filter_map(|c| self.tools.problem.load_case(c).ok()).map(|(d, _)| Printed { input: d.input, output: d.answer.unwrap_or_default() }).collect();
        let started = context.clock.now();
        let mut rows = Vec::new();
        let ranked = (0..MOST_OF_A_KIND).flat_map(|rank| candidates.kinds.values().filter_map(move |kind| kind.values().nth(rank)));
        for (at, own) in samples.iter().chain(ranked).enumerate().take(700) {
            if context.clock.since(started) > TRACING_TIME * 3 { break; }
            let trace = tracer.ask(&own.input, TRACING_TIME).ok().flatten().map(|_| tracer.trace().to_vec()).unwrap_or_default();
            let numbers: Vec<i64> = trace.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes)).collect();
            rows.push(serde_json::json!({"sample": at < samples.len(), "input": text(&own.input), "output": text(&own.output), "trace": numbers, "q": self.question_about(&own.input).is_some(), "ms": context.clock.since(started).as_millis()}));
        }
        if let Ok(folder) = std::env::var("DUMP") {
            let key = Blob::from(self.submission.source_text()).digest().unwrap().to_hex();
            std::fs::write(format!("{folder}/{key}.json"), serde_json::json!({"source": self.submission.source_text(), "spec": self.tools.problem.description.as_ref().map(|d| d.to_string()), "rows": rows}).to_string()).unwrap();
        }
        candidates.kinds.values().flat_map(|kind| kind.values()).take(MOST_SHOWN).cloned().collect()
    }
}
