//! Declares fields, and finds what a name stands for where it is used.

use super::{MAX_FIELDS, Resolved, Resolver};
use crate::model::{AllRows, Expr, Field, FieldId, Kind};
use crate::suggest::did_you_mean;
use crate::syntax::{self, clip};

pub(super) struct Declaration {
    field: FieldId,
    /// How many of the blocks around the field are still open.
    open_depth: usize,
}

impl Resolver<'_> {
    pub(super) fn declare(&mut self, mut field: Field) -> Resolved<FieldId> {
        if self.fields.len() == MAX_FIELDS {
            return Err(field.span.error(format!("a description has at most {MAX_FIELDS} fields and blocks")));
        }
        if ["and", "or", "not"].contains(&field.name.as_str()) {
            return Err(field.span.error(format!("`{}` is an operator; choose another name", field.name)));
        }
        let id = self.fields.len();
        if !matches!(field.kind, Kind::RowCount | Kind::Choice) {
            if self.named(&field.name).any(|name| self.is_open(name)) {
                return Err(field
                    .span
                    .error(format!("`{}` is already declared; choose another name", clip(&field.name))));
            }
            self.declarations.push(Declaration { field: id, open_depth: self.within.len() });
        }
        field.within.clone_from(&self.within);
        self.fields.push(field);
        self.estimates.extend(&self.fields);
        Ok(id)
    }

    /// Leaves the innermost block, after which its names stand for all their values.
    pub(super) fn close_block(&mut self) {
        self.within.pop();
        for name in &mut self.declarations {
            name.open_depth = name.open_depth.min(self.within.len());
        }
    }

    pub(super) fn look_up(&self, used: &syntax::Name) -> Resolved<Expr> {
        let Some(name) = self.named(&used.text).next() else {
            let known = self.declarations.iter().map(|name| self.fields[name.field].name.as_str());
            let mut advice = did_you_mean(&used.text, known);
            if advice.is_empty() {
                advice.push_str("; a name must be declared before it is used");
            }
            return Err(used.span.error(format!("unknown name `{}`{advice}", clip(&used.text))));
        };
        let field = &self.fields[name.field];
        if self.is_open(name) {
            return Ok(if field.is_array() { Expr::Array(name.field) } else { Expr::Scalar(name.field) });
        }
        if field.within.last() == self.within.last() {
            return Err(used.span.error(format!("`{}` belongs to another alternative", clip(&used.text))));
        }
        let alike = |&id: &FieldId| self.fields[id].within == field.within;
        let mut fields: Vec<_> = self.named(&used.text).map(|name| name.field).filter(alike).collect();
        fields.reverse();
        Ok(Expr::Values(AllRows { fields, depth: name.open_depth }))
    }

    /// The declarations of a name, latest first.
    fn named(&self, text: &str) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().rev().filter(move |name| self.fields[name.field].name == text)
    }

    fn is_open(&self, name: &Declaration) -> bool {
        name.open_depth == self.fields[name.field].within.len()
    }
}
