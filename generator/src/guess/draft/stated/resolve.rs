//! Finds the fields that the names in a claim stand for.

use crate::guess::claims::{Claims, Name, is_running, topics};
use crate::guess::draft::{Draft, Kind};
use crate::guess::layout::{Count, Expr, Field, FieldId, Ref};
use crate::guess::naming::Naming;
use crate::guess::statement::{Formula, Section, Symbol};
use crate::guess::term::{Function, Term};
use crate::syntax::Op;

pub(super) struct Resolver<'a> {
    pub(super) claims: &'a Claims<'a>,
    pub(super) naming: &'a Naming<'a>,
    /// Names that are not in the input, and stand for the length of a string.
    pub(super) lengths: Vec<(String, FieldId)>,
}

/// Which of several fields with one name a claim is taken to be about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// The one that its sentence speaks of.
    Nearest,
    All,
}

impl Resolver<'_> {
    /// The sentence at which the statement comes to a field.
    pub(super) fn position(&self, id: FieldId) -> usize {
        let named = self.naming.named.iter().rfind(|(named, _)| *named <= id);
        named.map_or(0, |(_, mention)| mention.sentence)
    }

    pub(super) fn is_length(&self, symbol: &Symbol) -> bool {
        symbol.indices.is_empty() && self.lengths.iter().any(|(alias, _)| *alias == symbol.name)
    }

    pub(super) fn fields(&self, symbol: &Symbol) -> Vec<FieldId> {
        let name = Name::of(symbol);

        // In `1 ≤ i ≤ N`, a field called I is not meant.
        let is_index = is_running(&Term::Leaf(symbol.clone()))
            && self.naming.named.iter().all(|(_, named)| named.name.base != name.base);
        if self.is_length(symbol) || is_index { Vec::new() } else { self.naming.fields(&name) }
    }

    /// A claim is read once for each of these fields, with its other names as near to that one as they can be.
    pub(super) fn anchors(&self, symbols: &[&Symbol], sentence: usize, reach: Reach) -> Vec<Option<FieldId>> {
        let mut fields = symbols.iter().map(|symbol| self.fields(symbol)).max_by_key(Vec::len).unwrap_or_default();
        let name = |id: &FieldId| self.naming.mention(*id).map(|mention| &mention.name);
        if reach == Reach::Nearest && fields.windows(2).any(|pair| name(&pair[0]) == name(&pair[1])) {
            let said = &self.claims.sentences[sentence];
            if let Some(form) = topics::form_number(said).filter(|form| fields.iter().any(|id| id.form == *form)) {
                fields.retain(|id| id.form == form);
            } else if said.section == Section::Input {
                let distance = |id: &FieldId| (self.position(*id) > sentence, self.position(*id).abs_diff(sentence));
                let nearest = fields.iter().map(distance).min();
                fields.retain(|id| Some(distance(id)) == nearest);
            }
        }
        if fields.is_empty() { vec![None] } else { fields.into_iter().map(Some).collect() }
    }

    pub(super) fn field(&self, symbol: &Symbol, anchor: Option<FieldId>) -> Option<FieldId> {
        let fields = self.fields(symbol).into_iter();
        let Some(anchor) = anchor else { return fields.into_iter().next() };
        let fields = fields.filter(|id| id.line != anchor.line || id.form == anchor.form);
        fields.min_by_key(|id| (*id != anchor, id.line > anchor.line, id.line.abs_diff(anchor.line)))
    }

    pub(super) fn expr(&self, draft: &Draft, formula: &Formula, anchor: Option<FieldId>) -> Option<Expr> {
        let inner = |term| self.expr(draft, term, anchor);
        Some(match formula {
            Term::Leaf(symbol) => self.symbol(draft, symbol, anchor)?,
            Term::Binary(op, left, right) => Term::binary(*op, inner(left)?, inner(right)?),
            Term::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(inner).collect::<Option<_>>()?;
                let field = arguments[0].leaf().filter(|leaf| matches!(leaf, Ref::Value(_))).and_then(Ref::field);
                let field = field.map(|id| draft.layout.field(id));
                let text = field.filter(|field| draft.kind(field.id) == Kind::Text);
                match (function, text, field.and_then(|field| field.list.as_ref())) {
                    (Function::Abs | Function::Length, Some(text), _) => text.id.length(),
                    (Function::Sum, Some(text), _) => Term::Call(Function::Sum, vec![text.id.length()]),
                    (Function::Length, _, Some(Count::Rest)) => field?.id.length(),
                    // The length of a road is its value.
                    (Function::Length, ..) => arguments.into_iter().next()?,
                    (Function::Min | Function::Max | Function::Gcd, ..) if arguments.len() > 2 => {
                        arguments.into_iter().reduce(|a, b| Term::Call(*function, vec![a, b]))?
                    }
                    _ => Term::Call(*function, arguments),
                }
            }
            constant => constant.replace(&mut |_| None)?,
        })
    }

    fn symbol(&self, draft: &Draft, symbol: &Symbol, anchor: Option<FieldId>) -> Option<Expr> {
        let first_index = |id: FieldId| self.naming.mention(id).map_or(1, |mention| mention.first_index);
        let Some(id) = self.field(symbol, anchor) else {
            let length = self.lengths.iter().find(|(alias, _)| *alias == symbol.name).map(|(_, id)| id.length());
            let index =
                anchor.filter(|_| symbol.name == "i").map(|id| Term::Leaf(Ref::Index).plus(first_index(id) - 1));
            return length.or(index).or_else(|| self.product(symbol, anchor));
        };
        let has_label = self.naming.mention(id).is_some_and(|mention| !mention.name.label.is_empty());
        let has_elements = draft.layout.field(id).is_many() || draft.kind(id) == Kind::Text;
        if has_label
            || !has_elements
            || symbol.indices.is_empty()
            || symbol.indices.iter().any(|index| self.runs(index))
        {
            let is_partly_fixed = !has_label && symbol.indices.iter().any(Term::is_constant) && has_elements;
            return (!is_partly_fixed).then(|| id.value());
        }
        let indices =
            symbol.indices.iter().map(|index| Some(self.expr(draft, index, anchor)?.plus(1 - first_index(id))));
        Some(Term::Leaf(Ref::Element(id, indices.collect::<Option<_>>()?)))
    }

    /// Whether a subscript stands for any place.
    fn runs(&self, index: &Formula) -> bool {
        is_running(index)
            || index.leaves().iter().any(|symbol| {
                self.naming.named.iter().all(|(_, named)| named.name.base != symbol.name) && !self.is_length(symbol)
            })
    }

    /// `NM` is a product, if both are names.
    fn product(&self, symbol: &Symbol, anchor: Option<FieldId>) -> Option<Expr> {
        let factors = symbol
            .name
            .chars()
            .map(|letter| self.field(&Symbol::bare(&letter.to_string()), anchor).map(FieldId::value));
        let factors: Vec<_> = factors.collect::<Option<_>>().filter(|_| symbol.name.len() > 1)?;
        factors.into_iter().reduce(|a, b| Term::binary(Op::Mul, a, b))
    }

    /// The fields that a sentence without names may be about, the likeliest first.
    pub(super) fn nearby<'l>(&self, draft: &Draft<'l>, sentence: usize) -> Vec<&'l Field> {
        let is_in_order = self.claims.sentences[sentence].section == Section::Input;
        // "The next n lines have the times in order" comes before the sentence that names them.
        let announces_rows = self.claims.sentences[sentence].text.contains(" lines ");
        let mut fields: Vec<_> = draft
            .layout
            .fields
            .iter()
            .filter(|field| !is_in_order || self.position(field.id) <= sentence + usize::from(announces_rows))
            .collect();
        let line_position = |field: &Field| draft.layout.beside(field.id).map(|other| self.position(other.id)).max();
        fields.sort_by_key(|field| std::cmp::Reverse(line_position(field)));
        fields
    }
}
