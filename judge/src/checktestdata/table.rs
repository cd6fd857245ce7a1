//! The values of one variable, by their indices.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::value::Value;

/// The usual ones need no allocation.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Indices {
    None,
    One(i64),
    Two(i32, i32),
    Other(Rc<Vec<Value>>),
}

impl From<Vec<Value>> for Indices {
    fn from(indices: Vec<Value>) -> Self {
        match indices[..] {
            [] => Self::None,
            [Value::Small(only)] => Self::One(only),
            [Value::Small(row), Value::Small(column)]
                if [row, column].iter().all(|own| i32::try_from(*own).is_ok()) =>
            {
                Self::Two(row as i32, column as i32)
            }
            _ => Self::Other(indices.into()),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Table {
    values: BTreeMap<Indices, Value>,
    /// How often each value stands in it, once that has been asked.
    copies: OnceCell<HashMap<Value, usize>>,
}

impl Table {
    pub(super) fn get(&self, indices: &Indices) -> Option<&Value> {
        self.values.get(indices)
    }

    pub(super) fn set(&mut self, indices: Indices, value: Value) {
        let old = self.values.insert(indices, value.clone());
        if let Some(copies) = self.copies.get_mut() {
            *copies.entry(value.canonical()).or_default() += 1;
            old.into_iter().for_each(|old| *copies.entry(old.canonical()).or_default() -= 1);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(super) fn contains(&self, value: &Value) -> bool {
        let copies = self.copies.get_or_init(|| {
            let mut copies = HashMap::new();
            self.values.values().for_each(|value| *copies.entry(value.canonical()).or_default() += 1);
            copies
        });
        copies.get(&value.canonical()) > Some(&0)
    }
}

/// Whether the tables have the same indices, and at no two the same values.
pub(super) fn are_unique(tables: &[&Table]) -> bool {
    let first = &tables[0].values;
    if !tables.iter().all(|table| table.values.keys().eq(first.keys())) {
        return false;
    }
    let cells: Vec<Value> =
        first.keys().flat_map(|indices| tables.iter().map(|table| table.values[indices].canonical())).collect();
    let mut rows: Vec<&[Value]> = cells.chunks(tables.len()).collect();
    rows.sort_unstable();
    rows.windows(2).all(|pair| pair[0] != pair[1])
}
