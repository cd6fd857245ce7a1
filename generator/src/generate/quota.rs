//! Shares out bounds such as `sum(N) <= 2e5` among the rows that add up to them.

use super::Dice;
use crate::lang::{Description, FieldId, Interval, MAX_DEPTH, Op};
use crate::walk::Env;

#[derive(Clone, Copy)]
struct Account {
    /// What the rows still to come must add up to.
    left: Interval,
    /// What this row may add.
    allowance: Interval,
    /// Whether rows take what they like while it lasts, which makes one large test and many small.
    greedy: bool,
}

/// An account for each level of each quota.
pub(super) struct Ledger(Vec<[Account; MAX_DEPTH]>);

impl Ledger {
    pub(super) fn new(description: &Description) -> Ledger {
        let open = Account { left: Interval::ANY, allowance: Interval::ANY, greedy: false };
        Ledger(vec![[open; MAX_DEPTH]; description.quotas.len()])
    }

    pub(super) fn allowance(&self, (quota, level): (usize, usize)) -> Interval {
        self.0[quota][level].allowance
    }

    /// Opens the accounts of the rows, or the `oneof`, that `owner` counts.
    pub(super) fn open(&mut self, dice: &mut Dice, owner: FieldId, env: &Env) {
        for (at, level) in levels_of(env.description, owner) {
            let quota = &env.description.quotas[at];
            let left = match level {
                0 => env.number(&quota.limit).map_or(Interval::ANY, |limit| Interval::satisfying(quota.op, limit)),
                _ => self.0[at][level - 1].allowance,
            };
            self.0[at][level] = Account { left, allowance: left, greedy: dice.percent(30) };
        }
    }

    /// Charges the row that has just ended.
    pub(super) fn charge(&mut self, owner: FieldId, env: &Env) {
        for (at, level) in levels_of(env.description, owner) {
            let cost = env.number(&env.description.quotas[at].levels[level].1).unwrap_or(0);
            let account = &mut self.0[at][level];
            account.left = account.left.apply(Op::Sub, Interval::point(cost));
        }
    }

    /// Sets the allowance of the next row, keeping enough for the `later` rows after it.
    pub(super) fn allow(&mut self, dice: &mut Dice, owner: FieldId, later: i64, description: &Description) {
        for (at, level) in levels_of(description, owner) {
            let each = description.estimates.of(&description.fields, &description.quotas[at].levels[level].1);
            let account = &mut self.0[at][level];
            let mut allowance = account.left.apply(Op::Sub, each.apply(Op::Mul, Interval::point(later.into())));
            let spare = allowance.hi.saturating_sub(each.lo);
            if later > 0 && !account.greedy && spare > 0 {
                let twice_fair = u64::try_from(spare / i128::from(later + 1) * 2).unwrap_or(u64::MAX);
                let share = dice.up_to(twice_fair.saturating_add(1));
                allowance.hi = each.lo.saturating_add(share.into()).min(allowance.hi).max(allowance.lo);
            }
            account.allowance = allowance;
        }
    }
}

fn levels_of(description: &Description, owner: FieldId) -> impl Iterator<Item = (usize, usize)> {
    let quotas = description.quotas.iter().enumerate();
    quotas.filter_map(move |(at, quota)| Some((at, quota.levels.iter().position(|(rows, _)| *rows == owner)?)))
}
