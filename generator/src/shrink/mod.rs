//! Makes a failing input as simple as it can: small passes, repeated until none helps.

mod cut;
mod explore;
mod removal;
mod replay;
mod search;
mod sizes;
mod steps;
mod text;
mod trials;
mod values;

pub use text::shrink_text;

use self::search::Search;
use self::trials::Rounds;
use crate::Input;
use crate::lang::Description;
use crate::read::{self, Layout};

/// What running a candidate showed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Probe {
    /// It fails in the same way as the input being shrunk.
    Fails,
    /// It does not.
    Passes,
    /// Stop at once, and return the best so far.
    Stop,
}

type Pass = fn(&mut Search);

const COARSE: [Pass; 4] = [sizes::cut_all, values::lower_parameters, values::flatten, values::clear_chunks];
const FINE: [Pass; 3] = [values::close_gaps, values::lower_each, sizes::merge_neighbours];

pub(crate) fn described(description: &Description, input: &Input, probe: &mut dyn FnMut(&Input) -> Probe) -> Input {
    let Ok(data) = read::parse(description, input.text(), Layout::Strict) else {
        return input.clone();
    };
    let mut search = Search::new(description, data, probe);
    sizes::cap_together(&mut search);
    let mut explorer = explore::Explorer::new();
    let mut rounds = Rounds::default();
    // Each pass runs only when the cheaper ones before it have stopped helping.
    loop {
        let may_polish = rounds.allow_another(search.size());
        let has_improved = may_polish && (run_all(&mut search, &COARSE) || run_all(&mut search, &FINE));
        if !has_improved && !search.improves(|search| explorer.run(search)) {
            break;
        }
        if !has_improved {
            rounds = Rounds::default();
        }
    }
    search.finish()
}

/// Runs every one of `passes`, and says whether any helped.
fn run_all(search: &mut Search, passes: &[Pass]) -> bool {
    passes.iter().filter(|&pass| search.improves(pass)).count() > 0
}
