//! How far a search goes, and the mistakes that it can name.

use std::time::Duration;

use super::Shard;

/// Which fresh cases a search tries, and for how long.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchBudget {
    pub seed: u64,
    /// Only this case, for whose answer the search waits however slow the reference is.
    pub index: Option<u64>,
    /// Whether the user has said which edition that case is of.
    pub names_edition: bool,
    /// Only the indices below this.
    pub count: Option<u64>,
    pub time: Option<Duration>,
    /// Whether that is only the default, which grows with the number of programs.
    pub is_usual_time: bool,
    pub shard: Option<Shard>,
}

impl SearchBudget {
    /// The time, if nothing else ends the search or picks its cases.
    pub(crate) fn only_time(&self) -> Option<Duration> {
        self.time.filter(|_| self.index.is_none() && self.count.is_none() && self.shard.is_none())
    }

    pub(crate) fn indices(&self) -> Box<dyn Iterator<Item = u64> + Send> {
        let count = self.count.unwrap_or(u64::MAX);
        match self.index {
            Some(index) => Box::new([index].into_iter()),
            None => Box::new(self.shard.unwrap_or(Shard::WHOLE).positions().take_while(move |index| *index < count)),
        }
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct KnownMistake {
    pub name: String,
    pub description: String,
}
