//! Finds which fields are sizes, which are parameters and which are plain values.

use crate::lang::{Description, Expr, Field, FieldId, Kind, Role};

pub(super) fn assign(description: &mut Description) {
    let Description { fields, body, .. } = description;
    let mut sizes: Vec<(FieldId, bool)> = Vec::new();
    for (id, field) in fields.iter().enumerate() {
        let varying_rows = field
            .within
            .iter()
            .filter(|&&rows| varies(&fields[rows]))
            .map(|&rows| &fields[rows].range);
        let varying_dims = field
            .dims
            .iter()
            .filter(|dim| !matches!(dim.hi, Expr::Int(_)) || !dim.exact);
        let counts: Vec<_> = varying_rows
            .chain(varying_dims)
            .chain(varies(field).then_some(&field.range))
            .collect();
        let nested = counts.len() > 1;
        sizes.extend(
            counts
                .iter()
                .flat_map(|count| count.reads())
                .map(|size| (size, nested)),
        );
        if varies(field) {
            sizes.push((id, nested));
        }
    }
    body.visit_repeats(&mut |repeat| {
        sizes.extend(
            repeat
                .graph
                .iter()
                .flat_map(|graph| graph.vertices.reads())
                .map(|size| (size, false)),
        );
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
    let is_beside_size = || {
        fields
            .iter()
            .any(|other| other.plan.role == Role::Size && other.within == field.within)
    };
    field.kind == Kind::Plain
        && !field.is_array()
        && !field.is_text()
        && (field.within.is_empty() || is_beside_size())
}
