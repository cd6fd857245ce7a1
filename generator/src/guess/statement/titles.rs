//! Where each problem begins on a page that shows a whole round.

use super::markup::Block;
use crate::guess::pattern::Pattern;

static TITLE: Pattern = Pattern::new(r"^\s*(?:Problem |Task )?([A-Z]\d?|Ex)(?:\.| -| –|:)\s+\S");
static TIME_LIMIT: Pattern = Pattern::new(r"(?i:time limit)|実行時間制限|ограничение по времени");

/// The limits follow a title within so many blocks.
const REACH: usize = 3;

/// The place of each title, and its label, such as `C1`.
pub(super) fn titles(blocks: &[Block]) -> Vec<(usize, String)> {
    let title = |(place, block): (usize, &Block)| {
        let label = TITLE.regex(0)?.captures(block.text())?[1].to_owned();
        let has_limits = blocks[place + 1..].iter().take(REACH).any(|next| TIME_LIMIT.is_in(next.text()));
        (has_limits || matches!(block, Block::Heading(_))).then_some((place, label))
    };
    let mut all: Vec<_> = blocks.iter().enumerate().filter_map(title).collect();
    // A list of the problems may stand right before the first.
    all.reverse();
    all.dedup_by(|earlier, later| later.0 - earlier.0 <= REACH);
    all.reverse();
    all
}
