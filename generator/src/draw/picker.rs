//! Draws values among those that a field allows.

use std::collections::HashSet;

use crate::draw::distribution::Distribution;
use crate::model::Field;
use crate::rng::Rng;
use crate::walk::{Allowed, Bounds, Env, Request};

/// A set of up to so many values is drawn from by place, so that its gaps favour none.
const FEW: i128 = 1_000;

#[derive(Clone, Copy)]
pub(super) struct Picker {
    pub(super) distribution: Distribution,
    /// Reals are multiples of this many of their last place, so that round ones and ties occur.
    grain: i64,
    /// How often a part of a set is taken whatever its width, so that the -1 of `{-1, 1..1e9}` occurs.
    percent_by_part: u64,
}

impl Picker {
    pub(super) fn plain(distribution: Distribution) -> Picker {
        Picker { distribution, grain: 1, percent_by_part: 0 }
    }

    pub(super) fn new(rng: &mut Rng, distribution: Distribution, field: &Field) -> Picker {
        let decimals = field.decimals.most;
        let grain = 10_i64.pow(rng.pick(&[0, 0, decimals, decimals.saturating_sub(1)]));
        Picker { distribution, grain, percent_by_part: rng.pick(&[0, 10, 40, 100]) }
    }

    pub(super) fn pick(&self, rng: &mut Rng, request: &Request, env: &Env) -> i64 {
        match &request.allowed {
            Allowed::All => return self.within(rng, request.range),
            Allowed::Parts(parts) if !parts.is_empty() && rng.percent(self.percent_by_part) => {
                let part = rng.pick(parts);
                return self.within(rng, part);
            }
            Allowed::Parts(_) if request.choices(env) > FEW => {}
            _ => {
                if let Some(value) = request.nth(env, self.distribution.draw(rng, places(request, env)) as u64) {
                    return value;
                }
            }
        }
        request.nearest(env, self.within(rng, request.range))
    }

    fn within(&self, rng: &mut Rng, range: Bounds) -> i64 {
        if self.grain == 1 {
            return self.distribution.draw(rng, range);
        }
        let has_remainder = range.lo.rem_euclid(self.grain) > 0;
        let coarse = Bounds {
            lo: range.lo.div_euclid(self.grain) + i64::from(has_remainder),
            hi: range.hi.div_euclid(self.grain),
        };
        if coarse.lo < coarse.hi {
            self.distribution.draw(rng, coarse) * self.grain
        } else {
            self.distribution.draw(rng, range)
        }
    }

    /// `count` different values in random order. There are fewer only where large primes run out.
    pub(super) fn distinct(&self, rng: &mut Rng, request: &Request, env: &Env, count: usize) -> Vec<i64> {
        let spread = count.saturating_sub(1) as u64;
        if request.allowed == Allowed::All {
            return rng.distinct(self.distribution.window(request.range, spread), count);
        }
        if request.nth(env, 0).is_some() {
            let chosen = rng.distinct(self.distribution.window(places(request, env), spread), count);
            return chosen.into_iter().filter_map(|place| request.nth(env, place as u64)).collect();
        }
        // One number in 44 or more is prime.
        let (window, mut seen) = (self.distribution.window(request.range, 200 * count as u64), HashSet::new());
        let drawn = (0..4 * count + 100).map(|_| request.nearest(env, rng.within(window)));
        drawn.filter(|&prime| seen.insert(prime)).take(count).collect()
    }
}

fn places(request: &Request, env: &Env) -> Bounds {
    Bounds { lo: 0, hi: (request.choices(env) - 1).clamp(0, i64::MAX.into()) as i64 }
}
