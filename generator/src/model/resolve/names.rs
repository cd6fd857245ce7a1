//! Declares fields, and finds what a name stands for where it is used.

use super::{MAX_FIELDS, Resolved, Resolver, Typed};
use crate::model::{AllRows, Expr, Field, FieldId, Interval, Kind};
use crate::suggest::did_you_mean;
use crate::syntax::{self, Span, clip, instead_of};

pub(super) struct Declaration {
    field: FieldId,
    /// How many of the blocks around the field are still open.
    open_depth: usize,
}

/// What `let` names, if no statement changes it.
pub(super) struct Alias {
    pub(super) name: String,
    pub(super) value: Typed,
    /// How many blocks were open.
    pub(super) depth: usize,
}

impl Resolver<'_> {
    pub(super) fn estimate(&self, expr: &Expr) -> Interval {
        self.made.estimates.of(&self.fields, expr)
    }

    pub(super) fn check_name_is_free(&self, name: &str, span: Span) -> Resolved<()> {
        if ["and", "or", "not"].contains(&name) {
            return Err(span.error(format!("`{name}` is an operator; choose another name")));
        }
        if self.named(name).any(|name| self.is_open(name)) || self.aliases.iter().any(|alias| alias.name == name) {
            return Err(span.error(format!("`{}` is already declared; choose another name", clip(name))));
        }
        Ok(())
    }

    pub(super) fn declare(&mut self, mut field: Field) -> Resolved<FieldId> {
        if self.fields.len() == MAX_FIELDS {
            return Err(field.span.error(format!("a description has at most {MAX_FIELDS} fields and blocks")));
        }
        let id = self.fields.len();
        if !matches!(field.kind, Kind::RowCount | Kind::Choice) {
            self.check_name_is_free(&field.name, field.span)?;
            self.declarations.push(Declaration { field: id, open_depth: self.within.len() });
        }
        field.within.clone_from(&self.within);
        self.fields.push(field);
        self.made.estimates.extend(&self.fields);
        Ok(id)
    }

    /// Leaves the innermost block, after which its names stand for all their values.
    pub(super) fn close_block(&mut self) {
        self.within.pop();
        self.aliases.retain(|alias| alias.depth <= self.within.len());
        for name in &mut self.declarations {
            name.open_depth = name.open_depth.min(self.within.len());
        }
    }

    /// Forgets the fields from `first` on.
    pub(super) fn forget_fields(&mut self, first: FieldId) {
        self.fields.truncate(first);
        self.made.estimates.values.truncate(first);
        self.made.estimates.lengths.truncate(first);
        self.declarations.retain(|name| name.field < first);
    }

    /// The variable or the bag of this name, if there is one here.
    pub(super) fn state_named(&self, text: &str) -> Option<FieldId> {
        let name = self.named(text).next().filter(|name| self.is_open(name))?;
        self.fields[name.field].is_state().then_some(name.field)
    }

    pub(super) fn look_up(&self, used: &syntax::Name) -> Resolved<Typed> {
        if let Some(alias) = self.aliases.iter().find(|alias| alias.name == used.text) {
            return Ok(alias.value.clone());
        }
        let expr = self.look_up_field(used)?;
        let decimals: Vec<_> = expr.reads().into_iter().map(|id| self.fields[id].decimals.most).collect();
        if decimals.iter().any(|own| *own != decimals[0]) {
            return Err(used.span.error(format!("`{}` has other decimals in each alternative", clip(&used.text))));
        }
        Ok(Typed::real(expr, decimals[0]))
    }

    fn look_up_field(&self, used: &syntax::Name) -> Resolved<Expr> {
        let shown = clip(&used.text);
        let Some(name) = self.named(&used.text).next() else {
            let known = self.declarations.iter().map(|name| self.fields[name.field].name.as_str());
            let mut advice = did_you_mean(&used.text, known) + &instead_of(&used.text);
            if advice.is_empty() && used.text == "i" {
                advice.push_str("; declare the place first, as in `repeat N as i` or `P[N] as i: 1..i`");
            } else if advice.is_empty() {
                advice.push_str("; a name must be declared before it is used");
            }
            return Err(used.span.error(format!("unknown name `{shown}`{advice}")));
        };
        let field = &self.fields[name.field];
        if field.is_state() && !self.is_open(name) {
            return Err(used.span.error(format!("`{shown}` has ended with its block; put its `let` before the block")));
        }
        if field.kind == Kind::Bag {
            return Err(used
                .span
                .error(format!("`{shown}` is a set; use `len({shown})`, `x in {shown}` or `x: from {shown}`")));
        }
        if self.is_open(name) {
            return Ok(if field.is_array() { Expr::Array(name.field) } else { Expr::Scalar(name.field) });
        }
        if field.within.last() == self.within.last() {
            return Err(used.span.error(format!("`{shown}` belongs to another alternative")));
        }
        let alike = |&id: &FieldId| self.fields[id].within == field.within && !self.fields[id].is_state();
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
