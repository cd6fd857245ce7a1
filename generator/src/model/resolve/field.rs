//! Resolves one line of fields.

use super::alphabet::{alphabet, set_alphabet};
use super::statement::Row;
use super::{Resolved, Resolver};
use crate::model::{Expr, Field, FieldId, Item, Kind, Range, Statement};
use crate::syntax::{self, Domain, ExprKind, clip};

impl Resolver<'_> {
    /// A line that begins with `items`, or the lines of an array with several dimensions.
    pub(super) fn line(&mut self, mut items: Vec<Item>, written: &[syntax::Item]) -> Resolved<Statement> {
        let is_alone = items.is_empty() && written.len() == 1;
        for item in written {
            if let Some(&Item::Field(previous)) = items.last() {
                self.check_end_is_known(previous)?;
            }
            match item {
                syntax::Item::Words(text) => items.extend(text.split_whitespace().map(|word| Item::Word(word.into()))),
                syntax::Item::Field(field) => match self.field(field)? {
                    field if field.dims.len() <= 1 => items.push(Item::Field(self.declare(field)?)),
                    grid if is_alone => return self.grid(grid),
                    grid => {
                        let message = "a grid takes lines of its own; end the line before and after it with `;`";
                        return Err(grid.span.error(message));
                    }
                },
            }
        }
        Ok(Statement::Line(items))
    }

    /// Makes sure that a reader can tell where a field ends when more follows on its line.
    fn check_end_is_known(&self, id: FieldId) -> Resolved<()> {
        let field = &self.fields[id];
        if field.free_length().is_none() {
            return Ok(());
        }
        if !field.is_text() {
            return Err(field.span.error("numbers whose count is not printed must end their line"));
        }
        if self.estimates.lengths[id].lo == 0 {
            return Err(field.span.error("a string that can be empty must end its line"));
        }
        Ok(())
    }

    /// A grid with a range for a dimension is rows, each with a length of its own.
    fn grid(&mut self, mut field: Field) -> Resolved<Statement> {
        if field.dims.len() == 1 || field.dims.iter().all(|dim| dim.exact) {
            return Ok(Statement::Line(vec![Item::Field(self.declare(field)?)]));
        }
        if field.distinct || field.sorted {
            return Err(field
                .span
                .error("`distinct` and `sorted` need a grid of exact size; for each row alone, use `repeat`"));
        }
        let count = field.dims.remove(0);
        self.rows(count, field.span, |resolver| Ok(Row::of(vec![resolver.grid(field)?])))
    }

    fn field(&mut self, written: &syntax::Field) -> Resolved<Field> {
        let mut field =
            Field::new(&written.name.text, written.span, Kind::Plain, Range::new(Expr::Int(0), Expr::Int(0)));
        field.dims = written.dims.iter().map(|dim| self.count(dim)).collect::<Resolved<_>>()?;
        (field.distinct, field.sorted) = (written.distinct, written.sorted);
        match &written.domain {
            Domain::Range(range) => field.range = self.value_range(range)?,
            Domain::Alphabet(letters, span) => set_alphabet(&mut field, alphabet(letters, *span)?),
            Domain::Permutation(span) => {
                if !field.is_array() || !field.dims.iter().all(|dim| dim.exact) {
                    return Err(span.error("`perm` needs an array of exact length, as in `P[N]: perm`"));
                }
                field.range = Range::new(Expr::Int(1), field.cells(|dim| &dim.hi));
                (field.kind, field.distinct) = (Kind::Permutation, true);
            }
        }
        self.narrow(&mut field)?;
        Ok(field)
    }

    /// A length or a number of rows.
    pub(super) fn count(&mut self, written: &syntax::Range) -> Resolved<Range> {
        let count = self.range(written)?;
        if self.estimates.of(&self.fields, &count.hi).hi < 0 {
            return Err(written.span().error("a count cannot be negative"));
        }
        Ok(count)
    }

    /// The range after a field's colon, where `permutation` and `1-10` are common slips.
    fn value_range(&mut self, written: &syntax::Range) -> Resolved<Range> {
        let first = &written.lo.leftmost().kind;
        if let ExprKind::Name(name, _) = first
            && name.text.starts_with("perm")
            && self.look_up(name).is_err()
        {
            return Err(name.span.error(format!("unknown name `{}`; did you mean `perm`?", clip(&name.text))));
        }
        let range = self.range(written)?;
        let is_dashed = range.written[0].contains('-') && matches!(first, ExprKind::Int(..));
        if range.exact && is_dashed && self.estimates.of(&self.fields, &range.hi).hi <= 0 {
            return Err(written.span().error("write a range with two dots, as in `1..10`"));
        }
        Ok(range)
    }
}
