//! Declares fields, and finds what a name stands for where it is used.

use super::{MAX_FIELDS, Parsed, Parser};
use crate::lang::lexer::Token;
use crate::lang::{Expr, Field, FieldId, Gathered, Kind, clip};
use crate::suggest::did_you_mean;

pub(super) struct Name {
    field: FieldId,
    /// How many of the blocks around the field are still open.
    open_depth: usize,
}

impl Parser {
    pub(super) fn declare(&mut self, mut field: Field) -> Parsed<FieldId> {
        if self.fields.len() == MAX_FIELDS {
            return Err(field.span.mistake(format!("a description has at most {MAX_FIELDS} fields and blocks")));
        }
        if ["and", "or", "not"].contains(&field.name.as_str()) {
            return Err(field.span.mistake(format!("`{}` is an operator; choose another name", field.name)));
        }
        let id = self.fields.len();
        if !matches!(field.kind, Kind::Tally | Kind::Choice) {
            if self.named(&field.name).any(|name| self.is_open(name)) {
                return Err(field
                    .span
                    .mistake(format!("`{}` is already declared; choose another name", clip(&field.name))));
            }
            self.names.push(Name { field: id, open_depth: self.within.len() });
        }
        field.within.clone_from(&self.within);
        self.fields.push(field);
        self.estimates.extend(&self.fields);
        Ok(id)
    }

    /// Leaves the innermost block, after which its names stand for all their values.
    pub(super) fn close_block(&mut self) {
        self.within.pop();
        for name in &mut self.names {
            name.open_depth = name.open_depth.min(self.within.len());
        }
    }

    pub(super) fn resolve(&self, token: &Token) -> Parsed<Expr> {
        let Some(name) = self.named(&token.text).next() else {
            let known = self.names.iter().map(|name| self.fields[name.field].name.as_str());
            let mut advice = did_you_mean(&token.text, known);
            if advice.is_empty() {
                advice.push_str("; a name must be declared before it is used");
            }
            return Err(token.span.mistake(format!("unknown name `{}`{advice}", clip(&token.text))));
        };
        let field = &self.fields[name.field];
        if self.is_open(name) {
            return Ok(if field.is_array() { Expr::Array(name.field) } else { Expr::Scalar(name.field) });
        }
        if field.within.last() == self.within.last() {
            return Err(token.span.mistake(format!("`{}` belongs to another alternative", clip(&token.text))));
        }
        let alike = |&id: &FieldId| self.fields[id].within == field.within;
        let mut fields: Vec<_> = self.named(&token.text).map(|name| name.field).filter(alike).collect();
        fields.reverse();
        Ok(Expr::Values(Gathered { fields, depth: name.open_depth }))
    }

    /// The declarations of a name, latest first.
    fn named(&self, text: &str) -> impl Iterator<Item = &Name> {
        self.names.iter().rev().filter(move |name| self.fields[name.field].name == text)
    }

    fn is_open(&self, name: &Name) -> bool {
        name.open_depth == self.fields[name.field].within.len()
    }
}
