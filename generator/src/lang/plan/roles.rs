//! Finds which fields are sizes, which are parameters and which are plain values.

use crate::lang::{Description, Expr, Field, FieldId, Kind, Role};

pub(super) fn assign(description: &mut Description) {
    let Description { fields, body, .. } = description;
    let mut sizes: Vec<(FieldId, bool)> = Vec::new();
    for (id, field) in fields.iter().enumerate() {
        let varying_rows = field.within.iter().filter(|&&rows| varies(&fields[rows])).map(|&rows| &fields[rows].range);
        let varying_dims = field.dims.iter().filter(|dim| !matches!(dim.hi, Expr::Int(_)) || !dim.exact);
        let counts: Vec<_> = varying_rows.chain(varying_dims).chain(varies(field).then_some(&field.range)).collect();
        let nested = counts.len() > 1;
        sizes.extend(counts.iter().flat_map(|count| count.reads()).map(|size| (size, nested)));
        if varies(field) {
            sizes.push((id, nested));
        }
    }
    body.visit_repeats(&mut |repeat| {
        sizes.extend(repeat.graph.iter().flat_map(|graph| graph.vertices.reads()).map(|size| (size, false)));
    });
    for (id, nested) in sizes {
        fields[id].plan.role = Role::Size;
        fields[id].plan.nested |= nested;
    }
    for id in 0..fields.len() {
        if fields[id].plan.role == Role::Value && is_parameter(fields, id) {
            fields[id].plan.role = Role::Parameter;
        }
        fields[id].plan.model = (0..id).rfind(|&earlier| is_model(&fields[earlier], &fields[id]));
    }
}

fn is_model(earlier: &Field, field: &Field) -> bool {
    let same_range = (&earlier.range.lo, &earlier.range.hi, &earlier.alphabet)
        == (&field.range.lo, &field.range.hi, &field.alphabet);
    same_range && earlier.kind == Kind::Plain && earlier.plan.role == Role::Value
}

/// Whether this is a number of rows that differs between inputs.
fn varies(field: &Field) -> bool {
    field.kind == Kind::Tally && !(field.range.exact && matches!(field.range.hi, Expr::Int(_)))
}

/// A parameter stands at the top, or beside a size in one test of several.
fn is_parameter(fields: &[Field], id: FieldId) -> bool {
    let field = &fields[id];
    let is_beside_size = || fields.iter().any(|other| other.plan.role == Role::Size && other.within == field.within);
    field.kind == Kind::Plain && !field.is_array() && !field.is_text() && (field.within.is_empty() || is_beside_size())
}

impl Description {
    pub(crate) fn has_sizes(&self) -> bool {
        self.fields.iter().any(|field| field.plan.role == Role::Size || field.free_length().is_some())
    }

    /// Whether a size counts tests that share a bound on their own sizes.
    pub(crate) fn counts_tests(&self, id: FieldId) -> bool {
        let is_sized = |id: &FieldId| self.fields[*id].plan.role == Role::Size || self.fields[*id].is_array();
        let is_repeat = |(rows, _): &(FieldId, Expr)| self.fields[*rows].kind == Kind::Tally;
        self.quotas.iter().any(|quota| {
            let (rows, cost) = &quota.levels[0];
            self.fields[*rows].range.reads().contains(&id)
                && cost.reads().iter().any(is_sized)
                && quota.levels.iter().all(is_repeat)
        })
    }

    pub(crate) fn counts_edges(&self, id: FieldId) -> bool {
        let mut found = false;
        self.body.visit_repeats(&mut |repeat| {
            let is_graph = repeat.graph.as_ref().is_some_and(|graph| !graph.vertices.reads().contains(&id));
            found |= is_graph && self.fields[repeat.tally].range.reads().contains(&id);
        });
        found
    }

    /// Whether the room of a later size depends on this one, as under `require N * M <= 1e6`.
    pub(crate) fn has_rival(&self, id: FieldId) -> bool {
        let mut later = self.fields.iter().enumerate().skip(id + 1);
        later.any(|(other, field)| {
            let is_tied = self.fields[id].plan.cone.contains(&other)
                || field.range.reads().contains(&id) && field.range.hi.linear().is_none();
            field.kind == Kind::Plain && field.plan.role == Role::Size && is_tied
        })
    }
}
