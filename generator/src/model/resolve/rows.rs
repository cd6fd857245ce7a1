//! Resolves blocks of rows: `repeat`, `tree`, `graph` and `polygon`.

use super::{MAX_CHECKS, Resolved, Resolver};
use crate::forms::polygon::MAX_COORDINATE;
use crate::model::{Expr, Field, FieldId, Form, Graph, Item, Key, Kind, Polygon, Range, Repeat, Statement};
use crate::suggest::did_you_mean;
use crate::syntax::{self, Name, Span, clip};

/// What each row of a block consists of, and what the rows make together.
pub(super) struct Row {
    statements: Vec<Statement>,
    counter: Option<FieldId>,
    graph: Option<Graph>,
    polygon: Option<Polygon>,
}

impl Row {
    pub(super) fn of(statements: Vec<Statement>) -> Row {
        Row { statements, counter: None, graph: None, polygon: None }
    }
}

impl Resolver<'_> {
    pub(super) fn repeat(&mut self, written: &syntax::Repeat) -> Resolved<Vec<Statement>> {
        let (count, scope) = (self.count(&written.count)?, self.fields.len());
        let counted = Range::new(Expr::Int(1), count.hi.clone());
        let rows = self.rows(count, written.header, written.until.as_ref(), |resolver| {
            let declare = |name: &Name| resolver.declare(Field::new(&name.text, name.span, Kind::Counter, counted));
            let counter = written.counter.as_ref().map(declare).transpose()?;
            Ok(Row { counter, ..Row::of(resolver.statements(&written.body)?) })
        })?;
        for key in &written.keys {
            if self.made.keys.len() >= MAX_CHECKS {
                return Err(key.span.error(format!("a description has at most {MAX_CHECKS} conditions")));
            }
            self.made.keys.push(self.key(key, scope)?);
        }
        Ok(rows)
    }

    /// The rows, and after them their terminator if they have one.
    pub(super) fn rows(
        &mut self,
        count: Range,
        span: Span,
        terminator: Option<&(String, Span)>,
        row: impl FnOnce(&mut Self) -> Resolved<Row>,
    ) -> Resolved<Vec<Statement>> {
        let until: Vec<String> =
            terminator.iter().flat_map(|(text, _)| text.split_whitespace()).map(Into::into).collect();
        if let Some((_, span)) = terminator.filter(|_| until.is_empty()) {
            return Err(span.error("a terminator needs at least one word"));
        }
        let (is_open_ended, is_inline) = (!count.exact && until.is_empty(), self.is_inline);
        if is_open_ended && !is_inline && !self.within.is_empty() {
            let advice = "unless a line ends them, as in `until \"0\"`";
            return Err(span.error(format!("rows whose number is not printed cannot stand inside a block, {advice}")));
        }
        let row_count = self.declare(Field::new("", span, Kind::RowCount, count))?;
        let mut body = self.open_block(row_count)?;
        let Row { statements, counter, graph, polygon } = row(self)?;
        self.finish_block(&mut body, statements);
        if !body.only_checks() {
            self.line_is_full.take().map_or(Ok(()), Err)?;
        } else if terminator.is_some() {
            return Err(span.error("rows that print nothing cannot have a terminator"));
        }
        if is_open_ended {
            // Blank rows at the end could not be counted.
            self.made.ambiguous = Some(span);
            match is_inline {
                true => self.line_is_full = Some(span.error("rows whose number is not printed must end their line")),
                false => self.open_ended = Some(span),
            }
        }
        let last_line = terminator.map(|_| self.end_line(until.iter().cloned().map(Item::Word).collect()));
        let rows = Repeat { row_count, counter, body, graph, polygon, until, is_inline };
        Ok([Statement::Repeat(Box::new(rows))].into_iter().chain(last_line).collect())
    }

    /// The rows that `scope` counts have just ended.
    fn key(&self, &syntax::Key { ref names, span }: &syntax::Key, scope: FieldId) -> Resolved<Key> {
        let inside = (scope + 1..self.fields.len()).map(|id| (id, &self.fields[id]));
        let printed = inside.clone().filter(|(_, field)| field.is_printed());
        if names.is_empty() {
            let content = inside.filter(|(_, field)| field.kind != Kind::Counter && !field.is_state());
            return match printed.count() {
                0 => Err(span.error("these rows have no field to differ in")),
                _ => Ok(Key { fields: content.map(|(id, _)| id).collect(), scope, rows: scope, name: None, span }),
            };
        }
        let mut fields: Vec<FieldId> = Vec::new();
        for name in names {
            let (shown, before) = (clip(&name.text), fields.len());
            fields.extend(printed.clone().filter(|(_, field)| field.name == name.text).map(|(id, _)| id));
            if fields.len() == before {
                let advice = did_you_mean(&name.text, printed.clone().map(|(_, field)| field.name.as_str()));
                return Err(name.span.error(format!("these rows have no field `{shown}`{advice}")));
            }
            if fields.iter().any(|&id| self.fields[id].within != self.fields[fields[0]].within) {
                return Err(name.span.error("the fields of one `distinct` must stand in the same block"));
            }
        }
        fields.sort_unstable();
        fields.dedup();
        let (rows, names) = (&self.fields[fields[0]].within, names.iter().map(|name| name.text.as_str()));
        Ok(Key { scope, rows: rows[rows.len() - 1], name: Some(Vec::from_iter(names).join(", ")), span, fields })
    }

    pub(super) fn graph(&mut self, written: &syntax::Graph) -> Resolved<Vec<Statement>> {
        let (vertices, flags) = (self.bound(&written.vertices)?, written.flags);
        let edges = written.edges.as_ref().map_or_else(|| Ok(vertices.clone().plus(-1)), |edges| self.bound(edges))?;
        let reach = written.reach.iter().map(|vertex| self.bound(vertex)).collect::<Resolved<_>>()?;
        let first = i128::from(flags.first_vertex());
        let labels = Range::new(Expr::Int(first), vertices.clone().plus(first - 1));
        self.rows(Range::new(edges.clone(), edges), written.header, None, |resolver| {
            resolver.line_is_full.take().map_or(Ok(()), Err)?;
            let mut declare =
                |end: &Name| resolver.declare(Field::new(&end.text, end.span, Kind::Vertex, labels.clone()));
            let ends = [declare(&written.ends[0])?, declare(&written.ends[1])?];
            let line = resolver.line(ends.map(Item::Field).into(), &written.rest)?;
            Ok(Row { graph: Some(Graph { vertices, ends, flags, reach }), ..Row::of(line) })
        })
    }

    pub(super) fn polygon(&mut self, written: &syntax::Polygon) -> Resolved<Vec<Statement>> {
        let (vertices, flags, header) = (self.bound(&written.vertices)?, written.flags, written.header);
        if flags.clockwise && flags.counterclockwise {
            return Err(header.error("a polygon runs one way; for either, name neither"));
        }
        self.rows(Range::new(vertices.clone(), vertices), header, None, |resolver| {
            let (first, line) = (resolver.fields.len(), resolver.line(Vec::new(), &written.line)?);
            let coordinates = [first, first + 1];
            let is_coordinate = |id: FieldId| {
                resolver.fields.get(id).is_some_and(|field| {
                    let is_number = field.kind == Kind::Plain && !field.is_text() && field.words.is_empty();
                    is_number
                        && !field.is_array()
                        && matches!(field.form, Form::Any)
                        && field.range.reads().iter().all(|&other| other < first)
                        && resolver.made.estimates.values[id].magnitude().hi <= MAX_COORDINATE
                })
            };
            if !coordinates.into_iter().all(is_coordinate) {
                let example = "as in `{ x: -1e9..1e9, y: -1e9..1e9 }`";
                return Err(
                    header.error(format!("a vertex starts with two numbers, each in a range within 2^61, {example}"))
                );
            }
            Ok(Row { polygon: Some(Polygon { coordinates, flags }), ..Row::of(line) })
        })
    }
}
