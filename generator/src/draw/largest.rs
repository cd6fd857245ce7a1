//! Works out how large the sizes can be together.
//!
//! Under `require N * M <= 1e6` or `require sum(N) <= 2e5` they cannot all be at their greatest, so
//! each takes a turn: it is made as large as it can be, and the others as large as is then left.

use std::cmp::Reverse;

use crate::model::{Check, Description, Field, FieldId, Interval, Kind, Role, with_dependencies};

/// For each field that is a size, the value or the length to aim at. With none, it takes all that it can.
pub(super) type Targets = Vec<Option<i64>>;

/// The sizes of one full-size case.
pub(super) struct Turn {
    pub(super) targets: Targets,
    /// Whether its values are to be the greatest too.
    pub(super) is_greatest: bool,
}

/// Beyond so many sizes, the rest get no turn of their own.
const MOST_TURNS: usize = 8;

/// At least one. In the first, the innermost sizes are the greatest: one large test, not many small ones.
pub(super) fn largest(description: &Description) -> Vec<Turn> {
    let fields = &description.fields;
    let implied = description.implied_checks();
    let checks = description.checks.iter().chain(&implied).filter(|check| !description.can_be_vacuous(check));
    let solver = Solver { description, checks: checks.collect() };
    let mut sizes = sizes(description);
    sizes.sort_by_key(|&id| Reverse(fields[id].within.len()));
    sizes.truncate(3 * MOST_TURNS);
    let mut turns: Vec<(Targets, Vec<FieldId>)> = Vec::new();
    for &first in sizes.iter().take(MOST_TURNS) {
        let targets = solver.in_order([first].iter().chain(sizes.iter().filter(|&&id| id != first)));
        match turns.iter_mut().find(|(earlier, _)| *earlier == targets) {
            Some((_, leaders)) => leaders.push(first),
            None => turns.push((targets, vec![first])),
        }
    }
    let balanced =
        turns.get(..2).map(|two| two[0].0.iter().zip(&two[1].0).map(|(&a, &b)| geometric_mean(a?, b?)).collect());
    // A target holds for every row, but one row may have more if the others have less.
    let unleashed = turns.into_iter().map(|(mut targets, leaders)| {
        leaders.into_iter().for_each(|id| targets[id] = None);
        targets
    });
    let mut all: Vec<_> = unleashed.chain(balanced).map(|targets| Turn { targets, is_greatest: false }).collect();
    if all.is_empty() {
        all.push(Turn { targets: vec![None; fields.len()], is_greatest: false });
    }
    all[0].is_greatest = true;
    // The N of tests that are no more than N is no size, but it competes with the number of tests as if it were.
    let summed = description
        .checks
        .iter()
        .flat_map(|check| check.condition.bounds_on_sums())
        .flat_map(|(term, ..)| term.reads());
    for id in summed.filter(|id| !sizes.contains(id) && !fields[*id].is_array() && fields[*id].is_integer()).take(2) {
        all.push(Turn { targets: solver.in_order([id].iter().chain(&sizes)), is_greatest: true });
    }
    all
}

fn geometric_mean(a: i64, b: i64) -> Option<i64> {
    i64::try_from((i128::from(a) * i128::from(b)).checked_isqrt()?).ok()
}

/// The sizes, the free lengths, and the lone numbers that bound them or bound other values.
pub(super) fn sizes(description: &Description) -> Vec<FieldId> {
    let fields = &description.fields;
    let own = (0..fields.len()).filter(|&id| fields[id].role == Role::Size || fields[id].free_length().is_some());
    let lengths = own.clone().filter_map(|id| fields[id].free_length()).flat_map(|length| length.reads());
    let bounding = with_dependencies(fields, own.clone().filter(|&id| !fields[id].is_array()).chain(lengths));
    let bounds_values = |id: FieldId| {
        let is_bounded = |field: &Field| field.role == Role::Value && field.range.hi.reads().contains(&id);
        fields[id].role == Role::Parameter && fields.iter().any(is_bounded)
    };
    let is_size = |&id: &FieldId| match fields[id].kind {
        Kind::Plain if fields[id].is_array() => fields[id].free_length().is_some(),
        Kind::Plain => fields[id].is_integer() && (bounding.contains(&id) || bounds_values(id)),
        Kind::RowCount => !fields[id].range.exact,
        _ => false,
    };
    (0..fields.len()).filter(is_size).collect()
}

struct Solver<'d> {
    description: &'d Description,
    checks: Vec<&'d Check>,
}

impl Solver<'_> {
    fn in_order<'i>(&self, sizes: impl Iterator<Item = &'i FieldId>) -> Targets {
        let estimates = &self.description.estimates;
        let mut pins = vec![None; estimates.values.len()];
        for &id in sizes {
            let whole =
                if self.description.fields[id].is_array() { estimates.lengths[id] } else { estimates.values[id] };
            // The greatest value from which on something is possible.
            let (mut lo, mut hi, mut tried) = (whole.lo, whole.hi, whole.hi);
            while lo < hi {
                pins[id] = Some(Interval { lo: tried, hi: whole.hi });
                if self.is_possible(&pins) {
                    lo = tried
                } else {
                    hi = tried - 1
                }
                tried = lo + (hi - lo + 1) / 2;
            }
            pins[id] = Some(Interval::point(lo));
        }
        pins.into_iter().map(|pin| i64::try_from(pin?.lo).ok()).collect()
    }

    /// Whether interval arithmetic leaves room for an input with each size within its pin.
    fn is_possible(&self, pins: &[Option<Interval>]) -> bool {
        let Description { fields, estimates, .. } = self.description;
        let mut estimates = estimates.clone();
        for (id, pin) in pins.iter().enumerate() {
            estimates.update(fields, id);
            let own = if fields[id].is_array() { &mut estimates.lengths[id] } else { &mut estimates.values[id] };
            match pin {
                Some(pin) if pin.gap(*own) != 0 => return false,
                Some(pin) => *own = Interval { lo: own.lo.max(pin.lo), hi: own.hi.min(pin.hi) },
                None => {}
            }
        }
        let is_reached = |check: &Check| check.within.iter().all(|&rows| estimates.values[rows].lo > 0);
        !self.checks.iter().any(|check| is_reached(check) && estimates.of(fields, &check.condition).is_false())
    }
}
