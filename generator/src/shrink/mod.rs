//! Makes a failing input as simple as it can: small passes, repeated until none helps.

mod explore;
mod pieces;
mod probes;
mod shrinker;
mod sizes;
mod steps;
mod text;
mod values;

pub use text::shrink_text;

use std::sync::Arc;

use self::probes::Rounds;
use self::shrinker::Shrinker;
use crate::Input;
use crate::draw::Plan;
use crate::model::Description;
use crate::read;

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

type Pass = fn(&mut Shrinker);

const COARSE: [Pass; 4] = [sizes::cut_all, values::lower_parameters, values::flatten, values::clear_chunks];
const FINE: [Pass; 4] = [values::round_reals, values::close_gaps, values::lower_each, sizes::merge_neighbours];

pub(crate) fn described(
    description: &Arc<Description>,
    plan: &Plan,
    input: &Input,
    probe: &mut dyn FnMut(&Input) -> Probe,
) -> Input {
    let Some(data) = read::data_of(description, input) else {
        return input.clone();
    };
    let start = Input::as_written(description, data.into_owned(), input.text().to_owned());
    let mut shrinker = Shrinker::new(description, start, probe);
    let mut explorer = explore::Explorer::new(plan);
    if shrinker.size() > sizes::LARGE {
        shrinker.improves(pieces::try_pieces);
    }
    sizes::cap_together(&mut shrinker);
    if shrinker.size() > sizes::LARGE {
        shrinker.improves(|shrinker| explorer.try_small_cases(shrinker));
    }
    let mut rounds = Rounds::default();
    // Each pass runs only when the cheaper ones before it have stopped helping.
    loop {
        let may_polish = rounds.allow_another(shrinker.size());
        let has_improved = may_polish && (run_all(&mut shrinker, &COARSE) || run_all(&mut shrinker, &FINE));
        if !has_improved && !shrinker.improves(|shrinker| explorer.run(shrinker)) {
            break;
        }
        if !has_improved {
            rounds = Rounds::default();
        }
    }
    shrinker.finish()
}

/// Runs every one of `passes`, and says whether any helped.
fn run_all(shrinker: &mut Shrinker, passes: &[Pass]) -> bool {
    passes.iter().filter(|&pass| shrinker.improves(pass)).count() > 0
}
