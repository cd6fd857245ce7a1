//! Resolves one line of fields, and lays out those that take rows of their own.

use super::rows::Row;
use super::{Resolved, Resolver, big};
use crate::model::{Expr, Field, FieldId, Form, Item, Key, Kind, Range, Statement};
use crate::syntax::{self, Domain, ExprKind};

impl Resolver<'_> {
    /// A line that begins with `items`, or the lines of an array with several dimensions.
    pub(super) fn line(&mut self, mut items: Vec<Item>, written: &[syntax::Item]) -> Resolved<Vec<Statement>> {
        let is_alone = items.is_empty() && written.len() == 1;
        let mut statements = Vec::new();
        for item in written {
            self.line_is_full.take().map_or(Ok(()), Err)?;
            let written = match item {
                syntax::Item::Words(text) => {
                    items.extend(text.split_whitespace().map(|word| Item::Word(word.into())));
                    continue;
                }
                syntax::Item::Field(field) => field,
            };
            let is_grid = written.dims.len() > 1;
            if is_grid && !is_alone && !self.is_inline {
                let advice = "end the line before and after it with `;`, or put all on one line with `line { ... }`";
                return Err(written.span.error(format!("a grid takes lines of its own; {advice}")));
            }
            let rows = match self.as_rows(written)? {
                Some(rows) => self.inline_if(!is_grid, |resolver| resolver.repeat(&rows))?,
                None if is_grid => self.field(written).and_then(|field| self.grid(field))?,
                None => {
                    items.push(Item::Field(self.field(written).and_then(|field| self.place(field))?));
                    continue;
                }
            };
            if is_grid && !self.is_inline {
                return Ok(rows);
            }
            statements.push(Statement::Part(std::mem::take(&mut items)));
            statements.extend(rows);
        }
        statements.push(self.end_line(items));
        Ok(statements)
    }

    pub(super) fn end_line(&mut self, items: Vec<Item>) -> Statement {
        if self.is_inline {
            return Statement::Part(items);
        }
        self.line_is_full = None;
        Statement::Line(items)
    }

    pub(super) fn inline_if<T>(&mut self, condition: bool, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_inline;
        self.is_inline |= condition;
        let resolved = resolve(self);
        self.is_inline = outer;
        resolved
    }

    /// Declares a field that stays on its line, and notes whether a reader could tell where it ends.
    fn place(&mut self, mut field: Field) -> Resolved<FieldId> {
        let is_column = !field.is_array() || field.is_whole_word();
        let (is_key, rows) = (is_column && field.distinct, self.open_rows());
        if is_column && rows.is_none() && (is_key || field.order.or(field.word_order).is_some()) {
            let word = field.order.or(field.word_order).map_or("distinct", |order| order.word());
            return Err(field
                .span
                .error(format!("`{word}` needs an array, or rows to run through: `repeat N {{ ... }}`")));
        }
        field.distinct &= !field.is_whole_word();
        let id = self.declare(field)?;
        if let Some(scope) = rows.filter(|_| is_key) {
            self.add_key_of(id, scope);
        }
        let field = &self.fields[id];
        let cause = match field.free_length() {
            _ if field.has_spaces() => Some("a string with spaces must end its line"),
            Some(_) if !field.is_text() => Some("numbers whose count is not printed must end their line"),
            Some(_) if self.made.estimates.lengths[id].lo == 0 => Some("a string that can be empty must end its line"),
            _ => None,
        };
        self.line_is_full = cause.map(|cause| field.span.error(cause));
        Ok(id)
    }

    /// The row count of the innermost open rows.
    fn open_rows(&self) -> Option<FieldId> {
        self.within.iter().copied().rfind(|&block| self.fields[block].kind == Kind::RowCount)
    }

    fn add_key_of(&mut self, id: FieldId, scope: FieldId) {
        let Field { name, span, within, .. } = &self.fields[id];
        let key =
            Key { fields: vec![id], scope, rows: within[within.len() - 1], name: Some(name.clone()), span: *span };
        self.made.keys.push(key);
    }

    /// The `repeat` that an array amounts to, if its elements have bounds or lengths of their own.
    fn as_rows(&mut self, written: &syntax::Field) -> Resolved<Option<syntax::Repeat>> {
        let Some((count, rest)) = written.dims.split_first() else { return Ok(None) };
        let is_of_strings = match &written.domain {
            Domain::Range(range) => big::range(range).is_some(),
            Domain::From(source) => self.source(source)?.1.is_some_and(|kind| kind.lengths.is_some()),
            _ => false,
        };
        if !is_of_strings && written.place.is_none() {
            return Ok(None);
        }
        let mut element = syntax::Field { dims: rest.to_vec(), place: None, ..written.clone() };
        if let [syntax::Range { lo: syntax::Expr { kind: ExprKind::Int(1, _), .. }, hi: None }] = rest {
            element.dims.clear();
        }
        let has_glued_elements =
            matches!(written.domain, Domain::Alphabet(..) | Domain::Brackets(..) | Domain::Pattern(..));
        if has_glued_elements && rest.is_empty()
            || matches!(written.domain, Domain::Permutation(_) | Domain::Parents(..))
        {
            return Err(written.span.error("`as` is for bounds that depend on the place, as in `P[N] as i: 1..i`"));
        }
        if !element.dims.is_empty() && (written.distinct || written.order.is_some()) {
            return Err(written
                .span
                .error("this grid cannot be distinct or in order; for each row alone, use `repeat`"));
        }
        let body = vec![syntax::Statement::Line(vec![syntax::Item::Field(Box::new(element))])];
        let (count, counter) = (count.clone(), written.place.clone());
        Ok(Some(syntax::Repeat { count, counter, keys: Vec::new(), body, until: None, header: written.span }))
    }

    /// A grid is rows if they have lengths or forms of their own, or share a line.
    fn grid(&mut self, mut field: Field) -> Resolved<Vec<Statement>> {
        if field.dims.iter().all(|dim| dim.exact) && !field.is_whole_word() && !self.is_inline {
            return Ok(vec![Statement::Line(vec![Item::Field(self.declare(field)?)])]);
        }
        let has_distinct_words = field.is_text() && std::mem::take(&mut field.distinct);
        if field.is_text() && field.dims.len() == 2 && field.order.is_some() {
            field.word_order = field.order.take();
        }
        if field.distinct || field.order.is_some() || matches!(field.form, Form::Parents(_)) {
            let advice = "for each row alone use `repeat`, and for rows that differ `repeat N distinct`";
            return Err(field
                .span
                .error(format!("to be distinct or in order, a grid of numbers needs an exact size; {advice}")));
        }
        let (scope, count) = (self.fields.len(), field.dims.remove(0));
        let rows = self.rows(count, field.span, None, |resolver| {
            if field.dims.len() > 1 {
                return resolver.grid(field).map(Row::of);
            }
            let row = vec![Item::Field(resolver.place(field)?)];
            Ok(Row::of(vec![resolver.end_line(row)]))
        })?;
        if has_distinct_words {
            let word = self.fields.len() - 1;
            if self.fields[word].dims.len() > 1 {
                return Err(self.fields[word].span.error("for grids that differ, write `repeat N distinct { ... }`"));
            }
            self.add_key_of(word, scope);
        }
        Ok(rows)
    }

    fn field(&mut self, written: &syntax::Field) -> Resolved<Field> {
        let mut field =
            Field::new(&written.name.text, written.span, Kind::Plain, Range::new(Expr::Int(0), Expr::Int(0)));
        field.dims = written.dims.iter().map(|dim| self.count(dim)).collect::<Resolved<_>>()?;
        (field.distinct, field.order) = (written.distinct, written.order);
        self.domain(&mut field, written)?;
        self.narrow(&mut field)?;
        Ok(field)
    }

    /// A length or a number of rows.
    pub(super) fn count(&mut self, written: &syntax::Range) -> Resolved<Range> {
        let count = self.range(written)?;
        if self.estimate(&count.hi).hi < 0 {
            return Err(written.span().error("a count cannot be negative"));
        }
        Ok(count)
    }
}
