//! What a session has found, in words and cut to size. It is the JSON report, whose fields docs/judging.md
//! describes, and every other report is a function of it.

mod convert;
mod destination;
mod edits;
mod feedback;
mod files;
mod merge;
mod model;
mod patch;
mod recorder;
mod scores;
mod search;
mod splits;
mod status;
mod when;
pub(crate) mod wording;

pub use self::destination::Destination;
pub use self::edits::{EditSearch, Edits, Fix, LONGEST_LINE};
pub use self::feedback::feedback_pages;
pub(crate) use self::merge::read_and_merge;
pub use self::model::*;
pub use self::patch::{Block, blocks};
pub(crate) use self::recorder::Recorder;
pub use self::recorder::{Observer, SessionEvent};
pub use self::scores::{GroupScore, Scores, all_groups, points};
pub use self::splits::{Side, Split, by_cluster};
pub use self::status::Status;
pub use self::when::{Survey, When};
pub use crate::explain::condition::Tally;
pub use crate::model::{Excerpt, Excerpts, KnownMistake, Shard};
pub use crate::operations::stress::Shrinking;

/// What a report in Markdown begins with.
pub const MARKDOWN_MARK: &str = "<!-- Gavel report -->";

/// For showing other people's text safely.
pub mod text {
    pub use crate::base::text::{clip, count, head, indent, lossless, natural_order, one_line, printable, shell_word};
    pub use crate::base::units::{ByteSize, show_duration};
}
