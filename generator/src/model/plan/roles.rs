//! Finds which fields are sizes, which are parameters and which are plain values.

use crate::model::{Description, Expr, Field, FieldId, Kind, Role};

pub(super) fn assign(description: &mut Description) {
    let mut sizes: Vec<FieldId> = (0..description.fields.len()).flat_map(|id| description.sizes_of(id).0).collect();
    description.body.visit_repeats(&mut |repeat| {
        sizes.extend(repeat.graph.iter().flat_map(|graph| graph.vertices.reads()));
    });
    let fields = &mut description.fields;
    sizes.into_iter().for_each(|id| fields[id].role = Role::Size);
    for id in 0..fields.len() {
        if fields[id].role == Role::Value && is_parameter(fields, id) {
            fields[id].role = Role::Parameter;
        }
    }
}

/// Whether this is a number of rows that differs between inputs.
fn varies(field: &Field) -> bool {
    field.kind == Kind::RowCount && !(field.range.exact && matches!(field.range.hi, Expr::Int(_)))
}

/// A parameter stands at the top, or beside a size in one test of several.
fn is_parameter(fields: &[Field], id: FieldId) -> bool {
    let field = &fields[id];
    let is_beside_size = || fields.iter().any(|other| other.role == Role::Size && other.within == field.within);
    let is_number = field.kind == Kind::Plain && !field.is_array() && !field.is_text() && field.words.is_empty();
    is_number && (field.within.is_empty() || is_beside_size())
}

impl Description {
    /// The fields that decide how many values field `id` has, and how many varying counts they make.
    pub(crate) fn sizes_of(&self, id: FieldId) -> (Vec<FieldId>, usize) {
        let field = &self.fields[id];
        let rows = field.within.iter().map(|&rows| &self.fields[rows]).chain([field]).filter(|rows| varies(rows));
        let dims = field.dims.iter().filter(|dim| !matches!(dim.hi, Expr::Int(_)) || !dim.exact);
        let counts: Vec<_> = rows.map(|rows| &rows.range).chain(dims).collect();
        let sizes = counts.iter().flat_map(|count| count.reads()).chain(varies(field).then_some(id));
        (sizes.collect(), counts.len())
    }

    pub(crate) fn has_sizes(&self) -> bool {
        self.fields.iter().any(|field| field.role == Role::Size || field.free_length().is_some())
    }

    pub(crate) fn counts_edges(&self, id: FieldId) -> bool {
        let mut found = false;
        self.body.visit_repeats(&mut |repeat| {
            let is_graph = repeat.graph.as_ref().is_some_and(|graph| !graph.vertices.reads().contains(&id));
            found |= is_graph && self.fields[repeat.row_count].range.reads().contains(&id);
        });
        found
    }
}
