//! The larger shapes that fields may make: graphs, trees, grids with a diagonal, rows that all differ.

use super::bounds::Side;
use super::rule::{Domain, Edges, Mark, Rule, Shape, Source};
use super::{Draft, Kind};
use crate::guess::layout::{BlockId, Count, Expr, Field, FieldId, Ref};
use crate::guess::term::Term;
use crate::syntax::Op;

impl Draft<'_> {
    pub(super) fn edge_lists(&self) -> Vec<Edges> {
        let firsts = self.layout.fields.iter().filter(|field| field.id.place == 0);
        firsts.filter_map(|first| self.edges_from(first)).collect()
    }

    fn edges_from(&self, u: &Field) -> Option<Edges> {
        let rows = u.rows()?;
        let v = self.layout.beside(u.id).nth(1)?;
        if self.layout.beside(u.id).any(|field| field.list.is_some())
            || [u, v].iter().any(|end| self.kind(end.id) != Kind::Integer)
        {
            return None;
        }
        let base = i128::from([u, v].iter().flat_map(|end| end.words()).all(|word| word.integer != Some(0)));
        let holds_all = |size: &Expr| {
            let mut seen = u.seen().chain(v.seen());
            seen.all(|(words, scope)| {
                let end = scope.value(&size.plus(base));
                end.zip(words[0].integer).is_some_and(|(end, vertex)| (base..end).contains(&vertex))
            })
        };
        let stated = self.stated(&Ref::Value(u.id), Side::High);
        let is_sure = !self.loosely_bounded.contains(&u.id);
        let stated: Vec<_> = stated.iter().filter(|bound| is_sure && bound.source == Source::Statement).collect();
        // The number of vertices may be a product, as in "a tree of 2n vertices".
        let terms = stated.iter().map(|bound| &bound.term).chain(rows.count.given());
        let products = terms.filter_map(|term| term.split_offset().0);
        let products = products.filter(|term| matches!(term, Term::Binary(Op::Mul, ..))).cloned();
        let fields = self.layout.fields.iter().filter(|size| u.sees(size) && self.kind(size.id) == Kind::Integer);
        let sizes: Vec<_> = fields.map(|size| size.id.value()).chain(products).filter(holds_all).collect();
        let is_stated = |size: &&Expr| stated.iter().any(|bound| bound.term.leaves() == size.leaves());
        let is_for_a_tree = |size: &&Expr| rows.count == Count::Given(size.plus(-1));
        let is_field = |size: &&Expr| size.leaf().is_some();
        let is_no_count = |size: &&Expr| u.blocks.iter().all(|block| block.count.given() != Some(size));
        let mut fields = sizes.iter().filter(is_field);
        let size = match stated.is_empty() {
            true => sizes.iter().find(is_for_a_tree).or(fields.clone().find(is_no_count)).or(fields.next()),
            false => sizes.iter().rfind(|size| !is_field(size) && is_stated(size)).or(fields.find(is_stated)),
        };
        Some(Edges { block: rows.id, ends: [u.id, v.id], vertices: size?.clone(), base })
    }

    /// Whether there is one edge less than there are vertices.
    pub(super) fn has_tree_size(&self, edges: &Edges) -> bool {
        self.layout.field(edges.ends[0]).rows().is_some_and(|rows| rows.count == Count::Given(edges.vertices.plus(-1)))
    }

    pub(super) fn has(&self, block: BlockId, shape: Shape) -> bool {
        self.rules().any(|rule| match rule {
            Rule::Graph(edges, has) => edges.block == block && *has == shape,
            Rule::DistinctRows(of, ids) => {
                *of == block && shape == Shape::NoRepeatedEdges && ids.iter().map(|id| id.place).eq([0, 1])
            }
            _ => false,
        })
    }

    /// The flags of a repeat that is written as a polygon.
    pub(super) fn polygon(&self, block: BlockId) -> Option<&'static str> {
        let flags = self.rules().filter_map(|rule| match *rule {
            Rule::Polygon(of, flags) if of == block => Some(flags),
            _ => None,
        });
        flags.last()
    }

    /// Whether the language has a place for a rule. A graph has none for marks on its vertices, or on its rows.
    pub(super) fn can_write(&self, rule: &Rule) -> bool {
        match rule {
            Rule::Marked(id, _) | Rule::Domain(id, _) => self
                .layout
                .field(*id)
                .rows()
                .and_then(|rows| self.graph(rows.id))
                .is_none_or(|edges| !edges.ends.contains(id)),
            Rule::DistinctRows(block, ids) => self.graph(*block).is_none_or(|edges| {
                ids.starts_with(&edges.ends)
                    && (self.has(*block, Shape::NoRepeatedEdges) || self.has(*block, Shape::Tree))
            }),
            _ => true,
        }
    }

    /// The edges of a repeat that is written as a tree or a graph.
    pub(super) fn graph(&self, block: BlockId) -> Option<&Edges> {
        self.rules().find_map(|rule| match rule {
            Rule::Graph(edges, shape) if edges.block == block && !matches!(shape, Shape::Directed | Shape::NoLoops) => {
                Some(edges)
            }
            _ => None,
        })
    }

    /// Takes a list or a column for the parents of a tree's vertices, if it can be that.
    pub(super) fn try_parents(&mut self, field: &Field, source: Source) -> bool {
        let Some(size) = field.list.as_ref().and_then(|count| count.given()) else { return false };
        let high = self.stated(&Ref::Value(field.id), Side::High);
        if high.iter().any(|bound| bound.term.leaves().contains(&&Ref::Index)) {
            return true;
        }
        let kinds: &[&str] = match size.split_offset().1 {
            _ if high.iter().any(|bound| bound.term.is_constant() && bound.source == Source::Statement) => &[],
            -1 => &["", "base0"],
            _ => &["root 0", "root -1", "base0 root -1"],
        };
        kinds.iter().any(|more| self.try_all([Rule::Domain(field.id, Domain::Parents((*more).to_owned()))], source))
    }

    /// The rule that a grid's diagonal has only what the samples have in the first corner.
    pub(super) fn diagonal(&self, field: &Field) -> Option<Rule> {
        let first = field.words().next()?;
        let corner = match self.kind(field.id) {
            Kind::Text => Term::Text(first.text.chars().next()?.into()),
            _ => Term::Int(first.integer?),
        };
        Some(Rule::Diagonal(field.id, corner))
    }

    /// The rules for a permutation from 1, and for one from 0, if the field can be one.
    pub(super) fn permutations(&self, field: &Field) -> Vec<Vec<Rule>> {
        let Some(size) = field.extent().and_then(Count::given).filter(|_| field.is_many()) else { return Vec::new() };
        let is_vertex = self.edge_lists().iter().any(|edges| edges.ends.contains(&field.id) && edges.vertices != *size);
        let high = self.stated(&Ref::Value(field.id), Side::High);
        let has_other_bound =
            field.list.is_none() && !high.is_empty() && high.iter().all(|bound| bound.term.leaves() != size.leaves());
        let from = |first: i128| {
            let (id, last) = (field.id, size.plus(first - 1));
            vec![
                Rule::Compare(Term::Int(first), Op::Le, id.value()),
                Rule::Compare(id.value(), Op::Le, last),
                Rule::Marked(id, Mark::Distinct),
            ]
        };
        if is_vertex || has_other_bound { Vec::new() } else { vec![from(1), from(0)] }
    }

    /// The rule that a list of N numbers up to N has none in its own place.
    pub(super) fn no_fixed_point(&self, field: &Field) -> Option<Rule> {
        let count = field.list.as_ref()?.given()?.clone();
        let own = Term::Leaf(Ref::Element(field.id, vec![Term::Leaf(Ref::Index)]));
        let is_mapping = field.rows().is_none() && self.bound(&Ref::Value(field.id), Side::High).term == count;
        is_mapping.then(|| Rule::ForEach { count, condition: Term::binary(Op::Ne, own, Term::Leaf(Ref::Index)) })
    }

    /// Each grid of the samples, as its rows of cells.
    pub(super) fn grids(&self, field: &Field) -> Vec<Vec<Vec<Expr>>> {
        let mut grids: Vec<Vec<Vec<Expr>>> = Vec::new();
        for (words, scope) in field.seen().filter(|_| field.rows().is_some() && field.id.place == 0) {
            let cells = match (&field.list, self.kind(field.id)) {
                (None, Kind::Text) => words[0].text.chars().map(|letter| Term::Text(letter.into())).collect(),
                (Some(_), Kind::Integer) => words.iter().filter_map(|word| word.integer).map(Term::Int).collect(),
                _ => return Vec::new(),
            };
            grids.extend((scope.row == 1).then(Vec::new));
            grids.last_mut().into_iter().zip([cells]).for_each(|(grid, row)| grid.push(row));
        }
        grids
    }

    /// The height and the width of a grid.
    pub(super) fn dimensions(&self, field: &Field) -> Option<[Expr; 2]> {
        let width = match &field.list {
            Some(count) => count.given()?.clone(),
            None => self.bound(&Ref::Length(field.id), Side::High).term,
        };
        Some([field.rows()?.count.given()?.clone(), width])
    }

    /// That the corners where a walk starts and ends have what they have in all the samples.
    pub(super) fn corners(&self, field: &Field) -> Vec<Rule> {
        let (grids, Some([height, width])) = (self.grids(field), self.dimensions(field)) else { return Vec::new() };
        let first = grids.iter().map(|grid| grid.first().and_then(|row| row.first())).collect();
        let last = grids.iter().map(|grid| grid.last().and_then(|row| row.last())).collect();
        let corner = |(mut cells, place): (Vec<Option<&Expr>>, [Expr; 2])| {
            cells.dedup();
            let [Some(cell)] = cells[..] else { return None };
            Rule::on_whole(
                self.layout,
                Term::binary(Op::Eq, Term::Leaf(Ref::Element(field.id, place.to_vec())), cell.clone()),
            )
        };
        [(first, [Term::Int(1), Term::Int(1)]), (last, [height, width])].into_iter().filter_map(corner).collect()
    }

    /// The rule that no two rows, or values, are the same in these fields.
    pub(super) fn all_differ(&self, ids: &[FieldId]) -> Option<Rule> {
        let field = self.layout.field(*ids.first()?);
        let is_string = self.kind(field.id) == Kind::Text && field.words().any(|word| word.length() > 1);
        let edges = self.edge_lists().into_iter().find(|edges| edges.ends == ids);
        match (ids, edges) {
            ([id], _)
                if field.list.is_some() && (field.rows().is_none() || id.place > 0)
                    || field.list.is_none() && !is_string =>
            {
                Some(Rule::Marked(*id, Mark::Distinct)).filter(|_| field.is_many() || !field.blocks.is_empty())
            }
            ([id], _) if field.blocks.is_empty() => Some(Rule::Marked(*id, Mark::Distinct)),
            (_, Some(edges)) if self.graph(edges.block).is_some() => Some(Rule::Graph(edges, Shape::NoRepeatedEdges)),
            _ => Some(Rule::DistinctRows(field.blocks.last()?.id, ids.to_vec())),
        }
    }
}

/// That a string is balanced, if it has nothing but brackets.
pub(super) fn brackets(field: &Field) -> Option<Rule> {
    let seen = field.letters();
    let pairs: String =
        ["()", "[]", "{}", "<>"].into_iter().filter(|pair| pair.chars().any(|letter| seen.contains(&letter))).collect();
    (!pairs.is_empty()).then_some(Rule::Domain(field.id, Domain::Brackets(pairs)))
}
