//! Makes sure that a description can generate: that its inputs are not too large, and its conditions can be met.

use super::bounds::Side;
use super::rule::{Rule, Source, last_field};
use super::{Draft, Kind};
use crate::guess::layout::{Count, Expr, Field, Ref};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;
use crate::{Options, Scale, Spec};

/// An input that could have more values than this gets a cap.
const MOST_VALUES: f64 = 2e7;
const CAP: i128 = 1_000_000;

impl Draft<'_> {
    /// Whether its first few small inputs can be drawn.
    pub(super) fn generates(&self) -> bool {
        let options = Options { growing: true, ..Options::default() };
        let mut small = (0..).filter(|&index| Scale::of(index) == Scale::Small).take(3);
        self.spec().is_some_and(|spec| small.all(|index| spec.generate(&options, 0, index).is_ok()))
    }

    /// Caps the sizes, and gives up the rules that keep it from generating. Returns those of the statement, in words.
    /// Each comes with the description that still had it.
    pub(in crate::guess) fn make_usable(&mut self) -> Vec<(String, Option<Spec>)> {
        let layout = self.layout;
        for field in &layout.fields {
            self.cap(field);
        }
        let mut given_up = Vec::new();
        // What the samples suggested goes first, and bounds go last.
        let is_bound =
            |draft: &Draft, rule: &Rule| matches!(rule, Rule::Compare(a, op, b) if draft.is_bound(a, *op, b));
        for _ in 0..8 {
            if self.generates() {
                break;
            }
            let mut order: Vec<_> = (0..self.facts.len()).rev().collect();
            order.sort_by_key(|&at| (self.facts[at].source == Source::Statement, is_bound(self, &self.facts[at].rule)));
            let without = |at: usize| {
                let mut draft = self.clone();
                draft.facts.remove(at);
                draft
            };
            let culprit = order.iter().copied().take(12).find(|&at| without(at).generates());
            let Some(at) = culprit.or_else(|| order.iter().copied().find(|&at| without(at).spec().is_some())) else {
                break;
            };
            let (before, strict) = (self.parts(Source::Statement), self.spec());
            self.facts.remove(at);
            let after = self.parts(Source::Statement);
            given_up.extend(before.into_iter().filter(|part| !after.contains(part)).map(|part| (part, strict.clone())));
        }
        given_up
    }

    /// Bounds the total of a field's sizes, if that can be far more than any judge has.
    fn cap(&mut self, field: &Field) {
        let counts = field.blocks.iter().map(|block| &block.count).chain(&field.list);
        let mut sizes: Vec<Expr> =
            counts.filter_map(Count::given).filter(|size| !size.leaves().contains(&&Ref::Index)).cloned().collect();
        if self.kind(field.id) == Kind::Text {
            let [least, most] = [Side::Low, Side::High].map(|side| self.bound(&Ref::Length(field.id), side).term);
            sizes.push(if least == most { most } else { field.id.length() });
        }
        let largest: Vec<f64> = sizes.iter().map(|size| self.range(size, 3).high).collect();
        if largest.iter().product::<f64>() <= MOST_VALUES || self.generates() {
            return;
        }
        // A size that is read inside a repeat is summed over it, and one that is read before is multiplied.
        let depth = |size: &Expr| last_field(self.layout, size).map_or(0, |field| field.blocks.len());
        let deepest = sizes.iter().map(depth).max().unwrap_or(0);
        let product = sizes
            .iter()
            .skip(deepest)
            .filter(|size| !size.is_constant())
            .cloned()
            .reduce(|a, b| Term::binary(Op::Mul, a, b));
        let total = product.map(|product| if deepest > 0 { Term::Call(Function::Sum, vec![product]) } else { product });
        let cap = (largest.iter().copied().fold(0.0, f64::max) as i128).clamp(CAP / 5, CAP);
        let rule =
            total.map(|total| Rule::Require { condition: Term::binary(Op::Le, total, Term::Int(cap)), depth: 0 });
        self.try_all(rule, Source::Limits);
    }
}
