//! Deletes a stretch of indices from everything that one name sizes, and lowers that name.

use std::ops::Range;

use super::removal::Removal;
use crate::model::{
    Block, Description, Expr, Field, FieldId, Form, Graph, Item, Kind, MAX_RANK, Repeat, Role, Statement,
};
use crate::value::{Column, Cursor, Data};

#[derive(Clone)]
pub(crate) struct Cut {
    /// A size, an array whose length is not printed, or the count of rows whose number is not.
    pub(crate) target: FieldId,
    /// Which of the target's values, where it lies inside a `repeat`.
    pub(crate) instance: usize,
    /// Counted from 0.
    pub(crate) indices: Range<usize>,
    /// Whether values that name places follow their places, and deleted vertices merge into a
    /// neighbour. Otherwise such values stay as they are, and such vertices take their edges along.
    pub(crate) follow: bool,
}

impl Cut {
    /// A draft, which may still need repairing.
    pub(crate) fn apply(&self, description: &Description, data: &Data) -> Data {
        let draft = vec![Column::default(); data.len()];
        let mut cutter = Cutter {
            fields: &description.fields,
            cut: self,
            data,
            cursor: Cursor::new(data),
            draft,
            met: 0,
            removal: Removal::new(self.indices.clone()),
        };
        cutter.block(&description.body);
        cutter.draft
    }
}

struct Cutter<'c> {
    fields: &'c [Field],
    cut: &'c Cut,
    data: &'c Data,
    cursor: Cursor<'c>,
    draft: Data,
    /// How many values of the target have gone by.
    met: usize,
    removal: Removal,
}

impl Cutter<'_> {
    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) | Statement::Part(items) => {
                    for item in items {
                        if let Item::Field(id) = item {
                            self.field(*id);
                        }
                    }
                }
                Statement::Require(_) | Statement::Change(_) => {}
                Statement::Repeat(repeat) => self.repeat(repeat),
                Statement::OneOf(one_of) => {
                    let chosen = self.cursor.next_count(one_of.choice);
                    self.draft[one_of.choice].values.push(chosen as i64);
                    self.block(&one_of.alternatives[chosen]);
                }
            }
        }
    }

    fn is_active(&self) -> bool {
        self.met == self.cut.instance + 1
    }

    /// Counts a value of field `id` going by, and says whether it is the one being cut.
    fn meet(&mut self, id: FieldId) -> bool {
        self.met += usize::from(id == self.cut.target);
        id == self.cut.target && self.is_active()
    }

    /// The indices to delete from `length` things that `count` counts.
    fn deleted(&self, count: &Expr, length: usize) -> Range<usize> {
        let Some(count) = count.linear().filter(|count| count.field == self.cut.target && self.is_active()) else {
            return 0..0;
        };
        let scaled = |index: usize| (index as i64).saturating_mul(count.scale);
        let number = (scaled(self.cut.indices.len()) as u64).min(length as u64) as usize;
        // With N - 1 rows, the first row belongs to the second index.
        let start = scaled(self.cut.indices.start)
            .saturating_add(count.offset.min(0))
            .clamp(0, (length - number) as i64) as usize;
        start..start + number
    }

    fn field(&mut self, id: FieldId) {
        let field = &self.fields[id];
        let (dims, values) = self.cursor.next(id);
        let is_target = self.meet(id);
        let first_place = self.first_place(field);
        let start = self.draft[id].values.len();
        if let (Form::Parents(parents), Some(_)) = (&field.form, first_place) {
            self.removal = Removal::into_ancestors(self.cut.indices.clone(), &parents.forest(values));
        }
        if field.is_array() {
            let mut deleted = [0..0, 0..0, 0..0];
            for (axis, dim) in (MAX_RANK - field.dims.len()..).zip(&field.dims) {
                deleted[axis] = if is_target { self.cut.indices.clone() } else { self.deleted(&dim.hi, dims[axis]) };
            }
            let is_kept = |at: usize| {
                let place = [at / dims[2] / dims[1], at / dims[2] % dims[1], at % dims[2]];
                deleted.iter().zip(place).all(|(deleted, index)| !deleted.contains(&index))
            };
            let kept = values.iter().enumerate().filter(|&(at, _)| is_kept(at)).map(|(_, &value)| value);
            self.draft[id].push_array([0, 1, 2].map(|axis| dims[axis] - deleted[axis].len()), kept);
        } else {
            self.draft[id].values.push(values[0] - if is_target { self.cut.indices.len() as i64 } else { 0 });
        }
        if let Some(first) = first_place {
            for place in &mut self.draft[id].values[start..] {
                *place = self.removal.moved(*place, first);
            }
        }
    }

    /// The number of the first place, if the field names places among what is being cut.
    fn first_place(&self, field: &Field) -> Option<i64> {
        let is_vertex = field.kind == Kind::Vertex || matches!(field.form, Form::Parents(_));
        if !self.is_active() || !is_vertex && (!self.cut.follow || field.distinct || field.role == Role::Size) {
            return None;
        }
        let mut bound = field.range.hi.linear()?;
        let offset = bound.offset;
        if self.fields[bound.field].kind == Kind::Counter {
            bound = self.fields[bound.field].range.hi.linear()?;
        }
        (bound.field == self.cut.target && bound.scale == 1)
            .then_some(i64::from(offset >= 0 || field.range.lo == Expr::Int(1)))
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let rows = self.cursor.next_count(repeat.row_count);
        let count = &self.fields[repeat.row_count].range.hi;
        let loses_vertices =
            |vertices: &Expr| vertices.linear().is_some_and(|vertices| vertices.field == self.cut.target);
        let kept: Vec<bool> = match &repeat.graph {
            Some(graph) if self.is_active() && loses_vertices(&graph.vertices) => {
                let kept = self.surviving_edges(graph, rows);
                if let Some(count) = count.linear().filter(|count| count.field != self.cut.target && count.scale == 1) {
                    let lost = kept.iter().filter(|&&is_kept| !is_kept).count();
                    self.draft[count.field]
                        .latest_mut()
                        .iter_mut()
                        .for_each(|edges| *edges = edges.saturating_sub(lost as i64));
                }
                kept
            }
            _ => {
                let deleted =
                    if self.meet(repeat.row_count) { self.cut.indices.clone() } else { self.deleted(count, rows) };
                (0..rows).map(|row| !deleted.contains(&row)).collect()
            }
        };
        self.draft[repeat.row_count].values.push(kept.iter().filter(|&&is_kept| is_kept).count() as i64);
        for is_kept in kept {
            if is_kept { self.block(&repeat.body) } else { self.cursor.skip(&repeat.body) }
        }
    }

    /// Which of the next `rows` edges outlive the cut of their vertices.
    fn surviving_edges(&mut self, graph: &Graph, rows: usize) -> Vec<bool> {
        let [from, to] = graph.ends.map(|id| &self.data[id].values[self.cursor.taken(id)..][..rows]);
        let first = graph.flags.first_vertex();
        let edges: Vec<_> =
            from.iter().zip(to).map(|(u, v)| [u, v].map(|label| label.abs_diff(first) as usize)).collect();
        self.removal = Removal::new(self.cut.indices.clone());
        self.removal.surviving_edges(&edges, graph.flags, self.cut.follow || graph.flags.tree)
    }
}
