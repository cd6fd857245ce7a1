//! The conditions on sizes that a description has without stating them.

use crate::forms::primes;
use crate::model::{
    Check, Description, Expr, Field, FieldId, FoldOp, Form, Graph, Key, Kind, Members, Op, Polygon, Range, Source,
};
use crate::syntax::Span;

/// More values than any input holds.
const PLENTY: i128 = 1 << 40;

/// Each implied condition, with what to say if it cannot hold.
pub(super) fn implied_checks(description: &Description) -> Vec<(Check, &'static str)> {
    let mut implied = Implied { description, checks: Vec::new() };
    description.fields.iter().for_each(|field| implied.field(field));
    description.body.visit_repeats(&mut |repeat| {
        let rows = &description.fields[repeat.row_count];
        repeat.graph.iter().for_each(|graph| implied.graph(graph, rows));
        repeat.polygon.iter().for_each(|polygon| implied.polygon(polygon, rows));
    });
    description.keys.iter().for_each(|key| _ = implied.key(key));
    implied.checks
}

struct Implied<'d> {
    description: &'d Description,
    checks: Vec<(Check, &'static str)>,
}

impl Implied<'_> {
    fn add(&mut self, place: &Field, span: Span, condition: Expr, message: &'static str) {
        self.checks.push((Check { condition, span, within: place.within.clone(), earliest: 0 }, message));
    }

    fn at_most(&mut self, field: &Field, small: Expr, large: Expr, message: &'static str) {
        self.add(field, field.span, Expr::binary(Op::Le, small, large), message);
    }

    fn multiple(&mut self, field: &Field, count: Expr, of: i128, message: &'static str) {
        let condition = Expr::binary(Op::Eq, Expr::binary(Op::Rem, count, Expr::Int(of)), Expr::Int(0));
        self.add(field, field.span, condition, message);
    }

    fn field(&mut self, field: &Field) {
        for count in field.dims.iter().chain((field.kind == Kind::RowCount).then_some(&field.range)) {
            self.at_most(field, Expr::Int(0), count.hi.clone(), "this count is always negative");
        }
        if field.kind != Kind::Plain {
            return;
        }
        let cells = field.cells(|dim| &dim.lo);
        match &field.form {
            Form::Brackets if field.free_length().is_none() => {
                self.multiple(field, cells.clone(), 2, "brackets come in pairs")
            }
            Form::Pattern(pattern) => {
                let (shortest, longest) = pattern.lengths().unwrap_or_default();
                let message = "the pattern matches nothing of this length";
                if pattern.stride() > 1 && field.free_length().is_none() {
                    self.multiple(field, cells.clone().plus(-(shortest as i128)), pattern.stride(), message);
                }
                self.at_most(field, Expr::Int(shortest as i128), field.cells(|dim| &dim.hi), message);
                longest
                    .into_iter()
                    .for_each(|most| self.at_most(field, cells.clone(), Expr::Int(most as i128), message));
            }
            Form::Any
            | Form::Set(_)
            | Form::Prime
            | Form::From(_)
            | Form::Parents(_)
            | Form::Brackets
            | Form::Big(_) => {}
        }
        let needed = if field.distinct { cells } else { Expr::binary(Op::Min, cells, Expr::Int(1)) };
        self.at_most(field, needed, self.choices(field, &field.range), "the range has too few values for this");
    }

    /// At least as many values as `field` can take within `range`.
    fn choices(&self, field: &Field, range: &Range) -> Expr {
        let Description { fields, estimates, .. } = self.description;
        let width = |range: &Range| {
            Expr::binary(Op::Max, Expr::binary(Op::Sub, range.hi.clone(), range.lo.clone()).plus(1), Expr::Int(0))
        };
        let fewer = match &field.form {
            Form::Set(parts) if parts.len() <= 100 && *range == field.range => {
                parts.iter().map(width).reduce(|sum, more| Expr::binary(Op::Add, sum, more))
            }
            Form::Prime => {
                let [lo, hi] = [estimates.of(fields, &range.lo).lo, estimates.of(fields, &range.hi).hi];
                primes::between(lo.clamp(0, PLENTY) as i64, hi.clamp(0, PLENTY) as i64)
                    .map(|all| Expr::Int(all.len() as i128))
            }
            Form::From(Source::Earlier { members, .. }) if !field.is_whole_word() => match &**members {
                Members::Numbers(all) => Some(Expr::fold(FoldOp::Len, all.clone(), None)),
                _ => None,
            },
            _ => None,
        };
        fewer.into_iter().fold(width(range), |width, fewer| Expr::binary(Op::Min, width, fewer))
    }

    fn graph(&mut self, Graph { vertices, flags, reach, .. }: &Graph, rows: &Field) {
        if flags.tree {
            return;
        }
        let (edges, others) = (&rows.range.hi, Expr::binary(Op::Max, vertices.clone().plus(-1), Expr::Int(0)));
        if flags.connected || reach.len() == 1 {
            self.at_most(
                rows,
                vertices.clone().plus(-1),
                edges.clone(),
                "there are too few edges to connect this graph",
            );
        }
        if !flags.allows_repeats() {
            let ways = if flags.has_both_ways() { 1 } else { 2 };
            let pairs = Expr::binary(Op::Div, Expr::binary(Op::Mul, vertices.clone(), others.clone()), Expr::Int(ways));
            let most = match flags.allows_loops() {
                _ if flags.is_forest() => others,
                true => Expr::binary(Op::Add, pairs, vertices.clone()),
                false => pairs,
            };
            self.at_most(rows, edges.clone(), most, "there are too many edges for such a graph");
        }
    }

    fn polygon(&mut self, Polygon { flags, .. }: &Polygon, rows: &Field) {
        let (vertices, least) = (&rows.range.hi, if flags.rectilinear { 4 } else { 3 });
        self.at_most(rows, Expr::Int(least), vertices.clone(), "there are too few vertices for such a polygon");
        if flags.rectilinear && !flags.collinear {
            self.multiple(rows, vertices.clone(), 2, "a rectilinear polygon has an even number of vertices");
        }
    }

    /// There are no more rows than keys, where both can be counted before the rows begin.
    fn key(&mut self, key: &Key) -> Option<()> {
        let fields = &self.description.fields;
        let times = |product, factor| Expr::binary(Op::Mul, product, Expr::binary(Op::Min, factor, Expr::Int(PLENTY)));
        let (scope, blocks) = (&fields[key.scope], &fields[key.rows].within);
        let mut rows = Expr::Int(1);
        for block in blocks[scope.within.len()..].iter().chain([&key.rows]).map(|&block| &fields[block]) {
            rows = times(rows, Some(block.range.lo.clone()).filter(|_| block.kind == Kind::RowCount)?);
        }
        let mut keys = Expr::Int(1);
        for field in key.fields.iter().map(|&id| &fields[id]) {
            let range = Range::new(
                widest(fields, &field.range.lo, key.scope, |range| &range.lo)?,
                widest(fields, &field.range.hi, key.scope, |range| &range.hi)?,
            );
            let range =
                if (&range.lo, &range.hi) == (&field.range.lo, &field.range.hi) { &field.range } else { &range };
            let choices = match field.is_printed() && field.within.last() == Some(&key.rows) {
                true if field.is_array() => self.arrays(field),
                true => self.choices(field, range),
                false => return None,
            };
            keys = times(Expr::binary(Op::Min, keys, Expr::Int(PLENTY)), choices);
        }
        let condition = Expr::binary(Op::Le, rows, keys);
        let is_known = condition.reads().iter().all(|&id| id < key.scope && !fields[id].is_state());
        is_known.then(|| self.add(scope, key.span, condition, "there are too few different rows for this"))
    }

    /// At least as many arrays as `field` can be.
    fn arrays(&self, field: &Field) -> Expr {
        let Description { fields, estimates, .. } = self.description;
        let letters = estimates.of(fields, &self.choices(field, &field.range)).hi.clamp(0, PLENTY);
        let shortest = estimates.of(fields, &field.cells(|dim| &dim.lo)).lo.max(0);
        let longest = estimates.of(fields, &field.cells(|dim| &dim.hi)).hi;
        if longest > 40 {
            return Expr::Int(PLENTY);
        }
        Expr::Int((shortest..=longest).map(|length| letters.saturating_pow(length as u32).min(PLENTY)).sum())
    }
}

/// One `end` of a range, with each field of the rows after `scope` put at that end of its own.
fn widest(fields: &[Field], bound: &Expr, scope: FieldId, end: fn(&Range) -> &Expr) -> Option<Expr> {
    if bound.reads().iter().all(|&id| id < scope) {
        return Some(bound.clone());
    }
    let bound = bound.linear().filter(|bound| bound.scale == 1 && !fields[bound.field].is_text())?;
    Some(widest(fields, end(&fields[bound.field].range), scope, end)?.plus(bound.offset.into()))
}
