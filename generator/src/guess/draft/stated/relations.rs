//! Makes rules of a statement's comparisons.

use super::resolve::Resolver;
use crate::guess::claims::{is_running, topics};
use crate::guess::draft::rule::{Domain, Mark, Rule, Shape, Source, last_field};
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::{Expr, FieldId, Ref};
use crate::guess::statement::{Chain, Formula, Symbol};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

pub(super) type Comparison = (Formula, Op, Formula);

/// Those of a chain. In `0 < a_1 < … < a_n ≤ 9`, the bounds are on every value.
pub(super) fn comparisons(chain: &Chain) -> Vec<Comparison> {
    let mut found = Vec::new();
    for (left, op, right) in chain.comparisons() {
        let at = |symbol: &Symbol, offset| {
            Term::Leaf(Symbol { indices: vec![symbol.any().indices[0].plus(offset)], ..symbol.clone() })
        };
        let any = |term: &Formula| {
            term.leaf().filter(|symbol| chain.has_dots && !symbol.indices.is_empty()).map(|symbol| at(symbol, 0))
        };
        let comparison = match (left.leaf(), right.leaf(), any(left), any(right)) {
            (Some(a), Some(b), Some(first), Some(_)) if a.name == b.name => (first, op, at(b, 1)),
            // As in `l_1 < r_1 < l_2 < …`.
            (Some(a), Some(b), Some(first), Some(_)) if a.indices != b.indices => {
                if b.indices[0].is_constant() {
                    (first, op, at(b, 1))
                } else {
                    continue;
                }
            }
            (.., first, second) => (first.unwrap_or_else(|| left.clone()), op, second.unwrap_or_else(|| right.clone())),
        };
        if !found.contains(&comparison) {
            found.push(comparison);
        }
    }
    found
}

/// One reading of a claim: the sentence that it is in, and the field that its names are taken to be near.
pub(super) struct Context<'c> {
    pub(super) resolver: &'c Resolver<'c>,
    pub(super) sentence: usize,
    pub(super) anchor: Option<FieldId>,
}

impl Context<'_> {
    /// Rules that together say what the comparison does. Nothing, if it has a name that is not known.
    pub(super) fn rules(&self, draft: &Draft, (left, op, right): &Comparison) -> Option<Vec<Rule>> {
        let symbols = [left.leaves(), right.leaves()].concat();
        let running = || symbols.iter().flat_map(|symbol| &symbol.indices).filter(|index| is_running(index));
        if let Some(rule) = self.of_matrix(draft, left, *op, right) {
            return Some(vec![rule]);
        }
        if running().any(|index| index.split_offset().1 != 0) {
            return self.of_neighbours(draft, &Term::binary(*op, left.clone(), right.clone()));
        }
        let (a, b) = (self.resolver.expr(draft, left, self.anchor)?, self.resolver.expr(draft, right, self.anchor)?);
        if a == b {
            return of_any_two(draft, &a, *op);
        }
        // `A_i ≠ B_j` is about all pairs.
        let letters: Vec<_> =
            symbols.iter().filter(|symbol| symbol.indices.len() == 1 && is_running(&symbol.indices[0])).collect();
        if letters.windows(2).any(|pair| pair[0].indices != pair[1].indices)
            && a.leaves().len() + b.leaves().len() > 1
            && *op == Op::Ne
        {
            return None;
        }
        match (&a, op) {
            (_, Op::Ge | Op::Gt) => self.of_terms(draft, b, op.mirrored(), a),
            _ => self.of_terms(draft, a, *op, b),
        }
    }

    fn of_terms(&self, draft: &Draft, a: Expr, op: Op, b: Expr) -> Option<Vec<Rule>> {
        let layout = draft.layout;
        let text = |term: &Expr| {
            term.leaf().and_then(Ref::field).filter(|id| draft.kind(*id) == Kind::Text && *term == id.value())
        };
        let whole = Term::binary(op, a.clone(), b.clone());
        let last = last_field(layout, &whole)?;
        Some(match (&a, op, &b) {
            (Term::Call(Function::Tuple, xs), Op::Ne, Term::Call(Function::Tuple, ys)) if xs.len() == ys.len() => {
                let differs = xs.iter().zip(ys).map(|(x, y)| Term::binary(Op::Ne, x.clone(), y.clone()));
                vec![Rule::on_each(layout, differs.reduce(|a, b| Term::binary(Op::Or, a, b))?)?]
            }
            (Term::Leaf(Ref::Value(id)), Op::Eq, Term::Call(Function::Set, values)) => {
                vec![one_of(draft, *id, values)?]
            }
            _ if whole.calls(Function::Tuple) || whole.calls(Function::Set) => return None,
            _ if whole.calls(Function::Sum) => {
                let is_over_tests = topics::is_about_all_tests(&self.resolver.claims.sentences[self.sentence]);
                let summed = last_field(layout, if a.calls(Function::Sum) { &a } else { &b })?;
                let is_own_list =
                    summed.list.is_some() && (summed.rows().is_none() || summed.id.place > 0 && !b.is_constant());
                let depth =
                    if is_over_tests { 0 } else { summed.blocks.len().checked_sub(usize::from(!is_own_list))? };
                vec![Rule::Require {
                    condition: whole,
                    depth: if summed.id == last.id { depth } else { last.blocks.len() },
                }]
            }
            (Term::Call(Function::Abs, inner), Op::Le | Op::Lt, _) if inner[0].leaf().is_some() => {
                vec![Rule::Compare(b.clone().negated(), op, inner[0].clone()), Rule::Compare(inner[0].clone(), op, b)]
            }
            (Term::Int(0), Op::Le, Term::Call(Function::Abs, _)) => Vec::new(),
            _ if text(&a).is_some() && text(&b).is_some() && last.words().any(|word| word.length() > 1) => {
                let [a, b] = [a, b].map(|term| Term::Call(Function::Word, vec![term]));
                vec![Rule::on_each(layout, Term::binary(op, a, b))?]
            }
            // Bounds on a cell of a grid of digits.
            (Term::Int(digit @ 0..10), _, cell) | (cell, _, Term::Int(digit @ 0..10)) if text(cell).is_some() => {
                let is_kept = |other: &i128| {
                    op.apply(*digit, *other) == Ok(1) && a.is_constant()
                        || op.apply(*other, *digit) == Ok(1) && b.is_constant()
                };
                let known = |letter: &char| {
                    draft
                        .domain(last)
                        .is_none_or(|(domain, _)| matches!(domain, Domain::Alphabet(all) if all.contains(letter)))
                };
                let letters =
                    (0..10).filter(is_kept).filter_map(|digit| char::from_digit(digit as u32, 10)).filter(known);
                vec![Rule::Domain(last.id, Domain::Alphabet(letters.collect()))]
            }
            _ if last.list.is_some() && whole.leaves().contains(&&Ref::Index) && !draft.is_bound(&a, op, &b) => {
                let condition = whole.replace(&mut |leaf| match leaf {
                    Ref::Value(id) if layout.field(*id).list.is_some() => {
                        Some(Term::Leaf(Ref::Element(*id, vec![Term::Leaf(Ref::Index)])))
                    }
                    other => Some(Term::Leaf(other.clone())),
                })?;
                vec![Rule::ForEach { count: last.extent()?.given()?.clone(), condition }]
            }
            _ => vec![Rule::Compare(a, op, b)],
        })
    }

    /// `A_{i,j} = A_{j,i}`, and `A_{i,i} = 0`.
    fn of_matrix(&self, draft: &Draft, left: &Formula, op: Op, right: &Formula) -> Option<Rule> {
        let cell = left
            .leaf()
            .filter(|cell| op == Op::Eq && cell.indices.len() == 2 && cell.indices.iter().all(is_running))?;
        let id = self.resolver.field(cell, self.anchor)?;
        if cell.indices[0] == cell.indices[1] {
            let value = self.resolver.expr(draft, right, self.anchor)?;
            let is_digit = draft.kind(id) == Kind::Text && matches!(value, Term::Int(_));
            return Some(Rule::Diagonal(id, if is_digit { Term::Text(draft.show(&value)) } else { value }));
        }
        right
            .leaf()
            .filter(|other| other.name == cell.name && other.indices.iter().rev().eq(&cell.indices))
            .map(|_| Rule::Symmetric(id))
    }

    /// A condition with `A_i` and `A_{i+1}`.
    fn of_neighbours(&self, draft: &Draft, condition: &Formula) -> Option<Vec<Rule>> {
        let offset = |symbol: &Symbol| match symbol.indices.as_slice() {
            [index] if is_running(index) => Some(index.split_offset().1),
            _ => None,
        };
        let offsets = || condition.leaves().into_iter().filter_map(offset);
        let (least, most) = (offsets().min()?, offsets().max()?);
        let condition = condition.replace(&mut |symbol| match offset(symbol) {
            Some(own) => {
                let index = Term::Leaf(Ref::Index).plus(own.checked_sub(least)?);
                Some(Term::Leaf(Ref::Element(self.resolver.field(symbol, self.anchor)?, vec![index])))
            }
            None => {
                self.resolver.expr(draft, &Term::Leaf(symbol.clone()), self.anchor).filter(|_| symbol.indices.len() < 2)
            }
        })?;
        let field = last_field(draft.layout, &condition)?;
        if let Term::Binary(op @ (Op::Lt | Op::Le | Op::Gt | Op::Ge), a, b) = &condition
            && let (Some(Ref::Element(x, first)), Some(Ref::Element(y, _))) = (a.leaf(), b.leaf())
            && x == y
            && most.checked_sub(least) == Some(1)
        {
            return of_any_two(draft, &x.value(), if first[0].leaf().is_some() { *op } else { op.mirrored() });
        }
        let is_string = draft.kind(field.id) == Kind::Text && !field.is_many();
        let length = if is_string { field.id.length() } else { field.extent()?.given()?.clone() };
        Some(vec![Rule::ForEach { count: length.plus(least.checked_sub(most)?), condition }])
    }

    fn all_rules(&self, draft: &Draft, chain: &Chain) -> Option<Vec<Rule>> {
        let each =
            comparisons(chain).iter().map(|comparison| self.rules(draft, comparison)).collect::<Option<Vec<_>>>();
        each.map(|rules| rules.concat())
    }

    /// A whole chain as one condition, if it has only plain comparisons.
    fn condition(&self, draft: &Draft, chain: &Chain) -> Option<Expr> {
        let conditions = self.all_rules(draft, chain)?.into_iter().map(|rule| match rule {
            Rule::Compare(a, op, b) => Some(Term::binary(op, a, b)),
            _ => None,
        });
        conditions.reduce(|a, b| Some(Term::binary(Op::And, a?, b?)))?
    }

    /// `A_i = -1 or 1 ≤ A_i ≤ N`, or any other choice of two chains.
    pub(super) fn either(&self, draft: &Draft, first: &Chain, second: &Chain) -> Option<Vec<Rule>> {
        // `x_i ≠ x_j or y_i ≠ y_j`.
        if let ([(x, Op::Ne, other_x)], [(y, Op::Ne, other_y)]) = (&comparisons(first)[..], &comparisons(second)[..]) {
            let [a, b] =
                [[x, y], [other_x, other_y]].map(|pair| Term::Call(Function::Tuple, pair.map(Clone::clone).into()));
            if let Some(rules) = self.rules(draft, &(a, Op::Ne, b)) {
                return Some(rules);
            }
        }
        let rules = [self.all_rules(draft, first)?, self.all_rules(draft, second)?];
        if let ([(a, Op::Eq, x)], [(b, Op::Eq, y)]) = (&comparisons(first)[..], &comparisons(second)[..])
            && a == b
            && let Some(id) = a.leaf().and_then(|name| self.resolver.field(name, self.anchor))
            && draft.kind(id) == Kind::Text
        {
            return Some(vec![one_of(draft, id, &[x.replace(&mut |_| None)?, y.replace(&mut |_| None)?])?]);
        }
        let single = |rules: &[Rule]| match rules {
            [Rule::Compare(Term::Leaf(Ref::Value(id)), Op::Eq, value)] if value.is_constant() => {
                Some((*id, value.clone()))
            }
            _ => None,
        };
        let is_on = |id: FieldId, rules: &[Rule]| {
            rules.iter().all(
                |rule| matches!(rule, Rule::Compare(a, Op::Le | Op::Lt, b) if *a == id.value() || *b == id.value()),
            )
        };
        let with = |rules: &[Rule], rule| rules.iter().cloned().chain([rule]).collect();
        Some(match (single(&rules[0]), single(&rules[1])) {
            (Some((id, a)), Some((other, b))) if id == other => vec![one_of(draft, id, &[a, b])?],
            (Some((id, Term::Int(value))), None) if is_on(id, &rules[1]) => with(&rules[1], Rule::Also(id, value)),
            (None, Some((id, Term::Int(value)))) if is_on(id, &rules[0]) => with(&rules[0], Rule::Also(id, value)),
            _ => vec![Rule::on_each(
                draft.layout,
                Term::binary(Op::Or, self.condition(draft, first)?, self.condition(draft, second)?),
            )?],
        })
    }

    /// "If `t_i = 2`, then `a_i ≤ b_i`".
    pub(super) fn provided(&self, draft: &Draft, condition: &Chain, chain: &Chain) -> Option<Vec<Rule>> {
        let Term::Binary(op, a, b) = self.condition(draft, condition)? else { return None };
        let opposites = [(Op::Eq, Op::Ne), (Op::Ne, Op::Eq), (Op::Lt, Op::Ge), (Op::Le, Op::Gt)];
        let unless = Term::Binary(opposites.iter().find(|pair| pair.0 == op)?.1, a, b);
        // Bounds that hold for every row in the samples are simpler, and only narrower, without their condition.
        let is_bounds = chain.ops.len() > 1 && draft.clone().try_all(self.all_rules(draft, chain)?, Source::Statement);
        let rule = Rule::on_each(draft.layout, Term::binary(Op::Or, unless, self.condition(draft, chain)?));
        rule.filter(|_| !is_bounds).map(|rule| vec![rule])
    }

    /// "There is an i such that `A_i > 0`".
    pub(super) fn for_some(&self, draft: &Draft, chain: &Chain, op: Op, amount: &Formula) -> Option<Vec<Rule>> {
        let amount = self.resolver.expr(draft, amount, self.anchor)?;
        let condition = self.condition(draft, chain)?;
        last_field(draft.layout, &condition).filter(|field| field.is_many() || draft.kind(field.id) == Kind::Text)?;
        let count = Term::Call(Function::Count, vec![condition]);
        Some(vec![Rule::on_whole(draft.layout, Term::binary(op, count, amount))?])
    }

    /// `A_i ≠ B_j` or `(A_i, B_i) ≠ (C_j, D_j)`: no value of the one is among those of the other.
    pub(super) fn apart(&self, draft: &Draft, (left, op, right): &Comparison) -> Option<Vec<Rule>> {
        const LONGEST: i128 = 1000;
        let fields = |side: &Formula| -> Option<Vec<FieldId>> {
            let terms =
                if let Term::Call(Function::Tuple, terms) = side { &terms[..] } else { std::slice::from_ref(side) };
            terms.iter().map(|term| self.resolver.field(term.leaf()?, self.anchor)).collect()
        };
        let mut sides = [fields(left)?, fields(right)?];
        sides.sort();
        let [earlier, later] = sides;
        let differs = earlier
            .iter()
            .zip(&later)
            .map(|(a, b)| Term::binary(Op::Ne, a.value(), Term::Leaf(Ref::Element(*b, vec![Term::Leaf(Ref::Index)]))));
        let condition = differs.reduce(|a, b| Term::binary(Op::Or, a, b)).filter(|_| *op == Op::Ne)?;
        let count = draft.layout.field(later[0]).extent()?.given()?.clone();
        Some(vec![Rule::Compare(count.clone(), Op::Le, Term::Int(LONGEST)), Rule::ForEach { count, condition }])
    }
}

/// `A_i ≠ A_j`, `A_i < A_j` and `(x_i, y_i) ≠ (x_j, y_j)`.
fn of_any_two(draft: &Draft, what: &Expr, op: Op) -> Option<Vec<Rule>> {
    let ids: Vec<_> = what.leaves().into_iter().filter_map(Ref::field).collect();
    if op == Op::Ne && matches!(what, Term::Call(Function::Set, _)) {
        let edges = draft.edge_lists().into_iter().find(|edges| edges.ends[..] == ids)?;
        return Some(vec![Rule::Graph(edges, Shape::NoRepeatedEdges)]);
    }
    if op == Op::Ne && (what.leaf().is_some() || matches!(what, Term::Call(Function::Tuple, _))) {
        return draft.all_differ(&ids).map(|rule| vec![rule]);
    }
    let marks: &[Mark] = match op {
        Op::Lt => &[Mark::Sorted, Mark::Distinct],
        Op::Le => &[Mark::Sorted],
        Op::Gt => &[Mark::Decreasing, Mark::Distinct],
        Op::Ge => &[Mark::Decreasing],
        _ => return None,
    };
    let id = what.leaf()?.field()?;
    Some(marks.iter().map(|&mark| Rule::Marked(id, mark)).collect())
}

pub(super) fn one_of(draft: &Draft, id: FieldId, values: &[Expr]) -> Option<Rule> {
    if draft.kind(id) != Kind::Text {
        let numbers = values
            .iter()
            .map(|value| if let Term::Text(text) = value { Term::number(text) } else { Some(value.clone()) });
        return Some(Rule::Domain(id, Domain::Numbers(numbers.collect::<Option<_>>()?)));
    }
    let words = values.iter().map(|value| if let Term::Text(text) = value { text.clone() } else { draft.show(value) });
    let letters: Option<_> = words.clone().map(|word| word.parse().ok()).collect();
    Some(Rule::Domain(id, letters.map_or_else(|| Domain::Words(words.collect()), Domain::Alphabet)))
}
