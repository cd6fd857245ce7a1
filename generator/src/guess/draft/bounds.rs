//! Turns comparisons into the bounds of each field. A bound may only use what comes before its field, so one by a
//! later field is replaced by that field's own.

use super::rule::{Rule, Source, last_field};
use super::{Draft, Kind};
use crate::guess::layout::{Count, Expr, Field, FieldId, Ref};
use crate::guess::term::{Function, Range, Term};
use crate::syntax::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Low,
    High,
}

#[derive(Clone, Debug)]
pub(super) struct Bound {
    pub(super) term: Expr,
    pub(super) source: Source,
}

/// How many comparisons a bound may pass through.
const LONGEST_CHAIN: usize = 4;

impl Draft<'_> {
    /// The bounds on a value or a length that follow from the facts.
    pub(super) fn stated(&self, what: &Ref, side: Side) -> Vec<Bound> {
        let Some(field) = what.field().map(|id| self.layout.field(id)) else { return Vec::new() };
        let mut bounds = Vec::new();
        self.collect(what, side, field, &mut vec![what.clone()], &mut bounds);
        // A vertex has its own bound, and the constant was that of something else.
        let is_size = |bound: &Bound| bound.term.split_offset().0.is_some_and(|size| size.leaf().is_some());
        if side == Side::High && self.loosely_bounded.contains(&field.id) && bounds.iter().any(is_size) {
            bounds.retain(|bound| !bound.term.is_constant());
        }
        if bounds.is_empty() && side == Side::High {
            bounds.extend(self.by_total(what, field));
        }
        bounds
    }

    pub(super) fn is_stated(&self, what: &Ref, side: Side) -> bool {
        self.stated(what, side).iter().any(|bound| bound.source == Source::Statement)
    }

    fn collect(&self, what: &Ref, side: Side, field: &Field, passed: &mut Vec<Ref>, bounds: &mut Vec<Bound>) {
        for fact in &self.facts {
            let Some((limit, is_strict)) = limit_of(&fact.rule, what, side) else { continue };
            let tighten = |term: &Expr| if is_strict { self.step(field, term, side) } else { term.clone() };
            let (rest, offset) = limit.split_offset();
            if self.can_bound(field, limit) && (passed.len() == 1 || !limit.leaves().contains(&&Ref::Index)) {
                bounds.push(Bound { term: tighten(limit), source: fact.source });
            } else if let Some(next) =
                rest.and_then(Term::leaf).filter(|next| !passed.contains(next) && passed.len() < LONGEST_CHAIN)
            {
                let mut further = Vec::new();
                passed.push(next.clone());
                self.collect(next, side, field, passed, &mut further);
                passed.pop();
                // What the samples say of two fields is no reason to leave the first one's own values.
                let further = further
                    .into_iter()
                    .filter(|_| fact.source == Source::Statement && !self.may_be_absent(next, field));
                bounds.extend(further.map(|bound| Bound { term: tighten(&bound.term.plus(offset)), ..bound }));
            }
        }
    }

    /// Whether it is in rows of which there may be none, as there are no edges when the `size` of a tree is 1.
    fn may_be_absent(&self, what: &Ref, size: &Field) -> bool {
        let extent = what.field().and_then(|id| self.layout.field(id).extent());
        let Some(rows) = extent.and_then(Count::given) else { return false };
        let may_be_none = self.rules().any(|rule| *rule == Rule::Compare(Term::Int(0), Op::Le, rows.clone()));
        may_be_none || *rows == size.id.value().plus(-1)
    }

    /// A bound on a sum or a product is also one on its parts, and on their number.
    fn by_total(&self, what: &Ref, field: &Field) -> Option<Bound> {
        self.facts.iter().find_map(|fact| {
            let (total, limit) = match &fact.rule {
                Rule::Compare(total, Op::Le | Op::Lt, limit) => (total, limit),
                Rule::Require { condition: Term::Binary(Op::Le | Op::Lt, total, limit), .. } => (&**total, &**limit),
                _ => return None,
            };
            let summed = last_field(self.layout, total).filter(|_| total.calls(Function::Sum));
            let counts_it = summed.is_some_and(|summed| {
                summed.blocks.iter().any(|block| block.count.given().and_then(Term::leaf) == Some(what))
            });
            ((grows_with(total, what) || counts_it) && self.can_bound(field, limit))
                .then(|| Bound { term: limit.clone(), source: fact.source })
        })
    }

    /// Whether all that a term uses is known where the field is read.
    pub(super) fn can_bound(&self, field: &Field, term: &Expr) -> bool {
        let is_known = |leaf: &&Ref| match leaf {
            Ref::Value(id) => field.sees(self.layout.field(*id)) && self.kind(*id) != Kind::Text && !self.is_big(*id),
            Ref::Length(id) => field.sees(self.layout.field(*id)),
            Ref::Index => field.is_many(),
            Ref::Element(..) => false,
        };
        term.leaves().iter().all(is_known) && !term.calls(Function::Sum) && !matches!(term, Term::Text(_))
    }

    /// Whether it goes beyond 64 bits, so that it can only be compared.
    fn is_big(&self, id: FieldId) -> bool {
        let limits = self.facts.iter().filter_map(|fact| limit_of(&fact.rule, &Ref::Value(id), Side::High));
        let mut constants = limits.filter(|(limit, _)| limit.is_constant()).peekable();
        constants.peek().is_some() && constants.all(|(limit, _)| limit.range(&|_| Range::ANY).low > 9.3e18)
    }

    /// The next value that a field can have beyond a strict bound.
    fn step(&self, field: &Field, limit: &Expr, side: Side) -> Expr {
        let sign = if side == Side::Low { 1 } else { -1 };
        let decimals = self.decimals(field).1;
        let unit = 10_i128.pow(decimals);
        match *limit {
            _ if self.kind(field.id) != Kind::Real => limit.plus(sign),
            Term::Int(whole) => Term::real(whole.saturating_mul(unit).saturating_add(sign), decimals),
            _ => Term::binary(if sign > 0 { Op::Add } else { Op::Sub }, limit.clone(), Term::Real(1, decimals)),
        }
    }

    /// The fewest and the most decimals of a real number.
    pub(super) fn decimals(&self, field: &Field) -> (u32, u32) {
        let seen = || {
            field.words().map(|word| word.text.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(18) as u32))
        };
        let stated = self.rules().find_map(|rule| match *rule {
            Rule::Decimals(id, most) if id == field.id => Some(most),
            _ => None,
        });
        stated.map_or((seen().min().unwrap_or(0), seen().max().unwrap_or(0)), |most| (0, most.min(18)))
    }

    /// The bound that the description has.
    pub(super) fn bound(&self, what: &Ref, side: Side) -> Bound {
        let mut bounds = self.stated(what, side);
        // The last of equal bounds is kept, and that should be the statement's.
        bounds.sort_by_key(|bound| bound.source == Source::Statement);
        let mut at = 0;
        while at < bounds.len() {
            let is_tighter =
                |(other, bound): (usize, &Bound)| other != at && self.implies(&bound.term, &bounds[at].term, side, 2);
            if bounds.iter().enumerate().any(is_tighter) { _ = bounds.remove(at) } else { at += 1 }
        }
        let source = bounds
            .iter()
            .map(|bound| bound.source)
            .find(|source| *source != Source::Statement)
            .unwrap_or(Source::Statement);
        let function = if side == Side::Low { Function::Max } else { Function::Min };
        let terms = bounds.into_iter().map(|bound| bound.term);
        match terms.reduce(|a, b| Term::Call(function, vec![a, b])) {
            Some(term) => Bound { term, source },
            None => Bound { term: self.near_samples(what, side), source: Source::Samples },
        }
    }

    /// Whether a value that keeps to the first bound always keeps to the second.
    pub(super) fn implies(&self, tight: &Expr, loose: &Expr, side: Side, depth: usize) -> bool {
        let is_within = |a: f64, b: f64| if side == Side::Low { a >= b } else { a <= b };
        let ((rest, offset), (other_rest, other_offset)) = (tight.split_offset(), loose.split_offset());
        if rest == other_rest {
            return offset == other_offset || (offset > other_offset) == (side == Side::Low);
        }
        let (a, b) = (self.range(tight, depth), self.range(loose, depth));
        let by_range = if side == Side::Low { is_within(a.low, b.high) } else { is_within(a.high, b.low) };
        let own =
            rest.and_then(Term::leaf).filter(|_| depth > 0).map(|leaf| self.stated(leaf, side)).unwrap_or_default();
        by_range || own.iter().any(|bound| self.implies(&bound.term.plus(offset), loose, side, depth - 1))
    }

    pub(super) fn range(&self, term: &Expr, depth: usize) -> Range {
        term.range(&|leaf| {
            if leaf.field().is_none() || depth == 0 {
                return Range { low: if *leaf == Ref::Index { 1.0 } else { Range::ANY.low }, ..Range::ANY };
            }
            let ranges = |side| {
                let stated = self.stated(leaf, side).into_iter().map(|bound| bound.term);
                let terms = Some(stated.collect::<Vec<_>>()).filter(|terms| !terms.is_empty());
                terms
                    .unwrap_or_else(|| vec![self.near_samples(leaf, side)])
                    .into_iter()
                    .map(|term| self.range(&term, depth - 1))
            };
            Range {
                low: ranges(Side::Low).map(|range| range.low).fold(Range::ANY.low, f64::max),
                high: ranges(Side::High).map(|range| range.high).fold(Range::ANY.high, f64::min),
            }
        })
    }

    /// The least or the greatest that the samples have.
    pub(super) fn seen(&self, what: &Ref, side: Side) -> Option<Expr> {
        let extremes = &self.extremes[&what.field()?];
        let [low, high] = if matches!(what, Ref::Length(_)) { &extremes.lengths } else { &extremes.values }.as_ref()?;
        Some(if side == Side::Low { low } else { high }.clone())
    }

    /// The bound where nothing says one. It is that of the samples, but for lower bounds that are almost always 1.
    fn near_samples(&self, what: &Ref, side: Side) -> Expr {
        let seen = self.seen(what, side).unwrap_or(Term::Int(1));
        let (Some(field), Side::Low, &Term::Int(least @ 2..)) =
            (what.field().map(|id| self.layout.field(id)), side, &seen)
        else {
            return seen;
        };
        let is_fixed = self.seen(what, Side::High) == Some(Term::Int(least))
            && field.words().take(3).count() > 1 + usize::from(matches!(what, Ref::Value(_)));
        Term::Int(match what {
            _ if self.is_stated(what, Side::High) || !self.has_samples => 1,
            _ if self.stated(what, Side::High).iter().any(|bound| !bound.term.is_constant()) && field.is_many() => 1,
            _ if is_fixed => least,
            // Few problems need more than three of anything.
            Ref::Value(id) if self.layout.is_count(*id) => (least - i128::from(field.words().nth(1).is_none())).min(3),
            Ref::Length(_) if field.words().nth(1).is_none() => least.min(3),
            _ => least,
        })
    }

    /// Whether a comparison has become a bound of the later of its sides.
    pub(super) fn is_bound(&self, left: &Expr, op: Op, right: &Expr) -> bool {
        let bounds = |what: &Expr, limit: &Expr| match what.leaf() {
            Some(Ref::Value(id)) if self.kind(*id) == Kind::Text => false,
            Some(Ref::Value(id) | Ref::Length(id)) => self.can_bound(self.layout.field(*id), limit),
            _ => false,
        };
        op != Op::Ne && (bounds(left, right) || bounds(right, left))
    }
}

/// What a rule puts on this side of something, and whether that itself is ruled out.
fn limit_of<'r>(rule: &'r Rule, what: &Ref, side: Side) -> Option<(&'r Expr, bool)> {
    let Rule::Compare(left, op, right) = rule else { return None };
    let (op, limit) = match (left.leaf(), right.leaf()) {
        (Some(leaf), _) if leaf == what => (*op, right),
        (_, Some(leaf)) if leaf == what => (op.mirrored(), left),
        _ => return None,
    };
    let fits = matches!((side, op), (_, Op::Eq) | (Side::Low, Op::Ge | Op::Gt) | (Side::High, Op::Le | Op::Lt));
    fits.then_some((limit, matches!(op, Op::Gt | Op::Lt)))
}

fn grows_with(total: &Expr, part: &Ref) -> bool {
    match total {
        Term::Leaf(leaf) => leaf == part,
        Term::Binary(Op::Add | Op::Mul, left, right) => grows_with(left, part) || grows_with(right, part),
        Term::Call(Function::Sum | Function::Max, terms) => terms.iter().any(|term| grows_with(term, part)),
        _ => false,
    }
}
