//! Many copies of an input side by side, each with places and vertices of its own.

use super::draft::Draft;
use super::{extent, targets};
use crate::model::{FieldId, Kind};
use crate::value::Column;

/// Inner sizes are not multiplied, but their values are.
const MOST_VALUES: usize = 2_000_000;
/// A count of pairs among so many overflows 32 bits, and a run is still quick.
const ENOUGH_VALUES: usize = 150_000;

impl Draft<'_> {
    /// A triangle becomes many triangles, and a fixed point the identity.
    pub(super) fn copy(&mut self) -> Option<()> {
        let (description, fields) = (self.description, &self.description.fields);
        let outermost = targets(description).into_iter().filter(|&id| fields[id].within.is_empty());
        let sizes: Vec<_> = outermost.filter_map(|id| Some((id, extent(description, &self.data, id, 0)?.0))).collect();
        let most = sizes.iter().filter_map(|&(id, length)| self.greatest(id).checked_div(length)).min()?;
        let values: usize = self.data.iter().map(|column| column.values.len()).sum();
        let most = most.min(MOST_VALUES / values.max(1));
        let fewer = 2 + self.rng.any_scale(most.checked_sub(2)? as u64) as usize;
        let enough = (ENOUGH_VALUES / values.max(1)).clamp(2, most);
        let copies = self.rng.pick(&[most, enough, enough, fewer]);
        let length_of = |size: FieldId| sizes.iter().find(|&&(id, _)| id == size).map(|&(_, length)| length as i64);
        for (id, (field, column)) in fields.iter().zip(&mut self.data).enumerate() {
            let names_places = field.range.hi.linear().filter(|bound| bound.scale == 1 && field.is_printed());
            let shift = names_places.and_then(|bound| length_of(bound.field)).unwrap_or(0);
            let is_sized = length_of(id).is_some();
            match &field.dims[..] {
                _ if !field.within.is_empty() => *column = repeated(column, copies, shift),
                [] if is_sized || field.kind == Kind::RowCount => {
                    column.values.iter_mut().for_each(|size| *size = size.saturating_mul(copies as i64));
                }
                [dim] if is_sized || dim.hi.reads().into_iter().any(|size| length_of(size).is_some()) => {
                    let values = repeated(column, copies, shift).values;
                    if !column.shapes.is_empty() {
                        column.replace(0, values);
                    }
                }
                _ => {}
            }
        }
        Some(())
    }
}

/// The values of each copy lie `shift` above those of the one before.
fn repeated(column: &Column, copies: usize, shift: i64) -> Column {
    let mut all = Column::default();
    for copy in 0..copies as i64 {
        let shifted = |value: &i64| value.saturating_add(copy * shift);
        if column.shapes.is_empty() {
            all.values.extend(column.values.iter().map(shifted));
        }
        for shape in &column.shapes {
            all.push_array(shape.dims, column.values[shape.cells()].iter().map(shifted));
        }
    }
    all
}
