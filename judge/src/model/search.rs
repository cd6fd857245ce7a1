//! How far a search goes, and the mistakes that it can name.

use std::time::Duration;

use super::Shard;

/// Which fresh cases a search tries, and for how long.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchBudget {
    pub seed: u64,
    /// Only this case, for whose answer the search waits however slow the reference is.
    pub index: Option<u64>,
    /// Only the indices below this.
    pub count: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Option<Shard>,
}

impl SearchBudget {
    pub(crate) fn indices(&self) -> Box<dyn Iterator<Item = u64> + Send> {
        let count = self.count.unwrap_or(u64::MAX);
        match self.index {
            Some(index) => Box::new([index].into_iter()),
            None => Box::new(self.shard.unwrap_or(Shard::WHOLE).positions().take_while(move |index| *index < count)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct KnownMistake {
    pub name: String,
    pub description: String,
}
