//! What an input so far has left in bags, in variables and among the keys of distinct rows.

use std::cell::{Ref, RefCell};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::bag::{Bag, Member};
use super::env::Evaluated;
use super::{Env, Violation, Walked, bound};
use crate::model::{Change, ChangeOp, Description, Expr, FieldId, Key, Kind, Members, NewValue, Source, Undefined};
use crate::syntax::clip;

pub(super) struct State {
    /// By field.
    bags: Vec<Bag>,
    /// For each key, where in the input each row with it began.
    seen: Vec<IndexMap<Member, usize, RandomState>>,
    /// By slot, with the time at which each was gathered.
    gathered: Vec<RefCell<(u64, Bag)>>,
    /// How to take back each change, since a row that fails is forgotten.
    journal: Vec<Undo>,
}

enum Undo {
    Variable(FieldId, Option<i64>),
    Bag(FieldId, Box<Bag>),
    Added(FieldId, Member),
    Removed(FieldId, Member),
    Seen(usize),
}

impl State {
    pub(super) fn new(description: &Description, slots: usize) -> State {
        let bags = description.fields.iter().rposition(|field| field.kind == Kind::Bag).map_or(0, |last| last + 1);
        State {
            bags: vec![Bag::default(); bags],
            seen: vec![IndexMap::default(); description.keys.len()],
            gathered: vec![RefCell::default(); slots],
            journal: Vec::new(),
        }
    }

    pub(super) fn bag(&self, id: FieldId) -> &Bag {
        &self.bags[id]
    }

    /// A point to [rewind](Env::rewind) to.
    pub(super) fn now(&self) -> usize {
        self.journal.len()
    }
}

impl Env<'_> {
    pub(super) fn rewind(&mut self, to: usize) {
        for undo in self.state.journal.split_off(to).into_iter().rev() {
            match undo {
                Undo::Variable(id, old) => self.column_mut(id).values = old.into_iter().collect(),
                Undo::Bag(id, old) => *self.bag_mut(id) = *old,
                Undo::Added(id, member) => _ = self.bag_mut(id).remove(&member),
                Undo::Removed(id, member) => self.bag_mut(id).add(member),
                Undo::Seen(key) => _ = self.state.seen[key].pop(),
            }
        }
    }

    fn bag_mut(&mut self, id: FieldId) -> &mut Bag {
        self.column_mut(id);
        &mut self.state.bags[id]
    }

    pub(super) fn change(&mut self, &Change { target, ref value, span }: &Change) -> Walked {
        let (op, members) = match value {
            NewValue::Members(op, members) => (*op, members),
            NewValue::Number(expr) => {
                let value = bound(self, expr, span)?;
                let old = self.column_mut(target).values.pop();
                self.column_mut(target).values.push(value);
                self.state.journal.push(Undo::Variable(target, old));
                return Ok(());
            }
        };
        let members = self.members(members).map_err(|cause| Violation::undefined(self, span, cause))?;
        if op == ChangeOp::Set {
            let old = std::mem::take(self.bag_mut(target));
            self.state.journal.push(Undo::Bag(target, Box::new(old)));
        }
        for member in members {
            if op != ChangeOp::Remove {
                self.bag_mut(target).add(member.clone());
                self.state.journal.push(Undo::Added(target, member));
            } else if self.bag_mut(target).remove(&member) {
                self.state.journal.push(Undo::Removed(target, member));
            } else {
                let (clause, name) = (self.description.source.quote(span), &self.description.fields[target].name);
                return Err(Violation::new(span, format!("`{clause}` takes out what is not in {}", clip(name))));
            }
        }
        Ok(())
    }

    fn members(&self, members: &Members) -> Evaluated<Vec<Member>> {
        /// A member costs as much as several steps of arithmetic.
        const WORK: u64 = 8;
        let mut all = Vec::new();
        match members {
            Members::Word(word) => all.push(self.elements(word)?),
            Members::Numbers(numbers) => all.extend(self.elements(numbers)?.into_iter().map(|number| vec![number])),
            Members::Words(name) => {
                for (&id, shapes) in name.fields.iter().zip(self.shapes(name)) {
                    all.extend(
                        shapes.iter().map(|shape| self.meanings(id, &self.column(id).values[shape.cells()]).collect()),
                    );
                }
            }
            Members::Ranges(ranges) => {
                for range in ranges {
                    let (lo, hi) = (self.elements(&range.lo)?[0], self.elements(&range.hi)?[0]);
                    self.spend(if lo <= hi { hi.abs_diff(lo).saturating_mul(WORK) } else { 0 })?;
                    all.extend((lo..=hi).map(|number| vec![number]));
                }
            }
        }
        self.spend(all.iter().map(|member| WORK + member.len() as u64).sum()).map(|()| all)
    }

    pub(super) fn elements(&self, expr: &Expr) -> Evaluated<Member> {
        let length = self.length(expr)?.unwrap_or(1);
        self.spend(length as u64)?;
        (0..length).map(|index| i64::try_from(self.at(expr, index)?).map_err(|_| Undefined::Overflow)).collect()
    }

    pub(super) fn meanings(&self, id: FieldId, held: &[i64]) -> impl Iterator<Item = i64> {
        held.iter().map(move |&held| self.description.fields[id].meaning(held) as i64)
    }

    /// What `look` makes of the members of `source`.
    pub(crate) fn look_in<T>(&self, source: &Source, look: impl FnOnce(&Bag) -> T) -> Evaluated<T> {
        match source {
            Source::Bag(id) => Ok(look(self.state.bag(*id))),
            Source::Earlier { members, slot, reads } => Ok(look(&self.gathered(members, *slot, reads)?.1)),
        }
    }

    fn gathered(&self, members: &Members, slot: usize, reads: &[FieldId]) -> Evaluated<Ref<'_, (u64, Bag)>> {
        let slot = &self.state.gathered[slot];
        let when = slot.borrow().0;
        if !self.is_unchanged_since(when, reads) {
            let mut bag = Bag::default();
            self.members(members)?.into_iter().for_each(|member| bag.add(member));
            slot.replace((self.clock(), bag));
        }
        Ok(slot.borrow())
    }

    /// What the row so far holds in the fields of a key, after the number of the block that the row is in.
    fn key_of_row(&self, Key { fields, scope, rows, .. }: &Key) -> Member {
        let depth = self.description.fields[*rows].within.len() + 1;
        let mut key = Vec::with_capacity(1 + fields.len());
        key.push(self.column(*scope).values.len() as i64);
        for &id in fields {
            let (values, shapes) = self.since(id, depth);
            key.extend(shapes.iter().map(|shape| shape.cells().len() as i64));
            key.extend(self.meanings(id, values));
        }
        key
    }

    /// Whether an earlier row had what this one has now.
    pub(crate) fn repeats(&self, key: usize) -> bool {
        self.state.seen[key].contains_key(&self.key_of_row(&self.description.keys[key]))
    }

    /// Notes the key of the row at `position`, or returns where an earlier row has it.
    pub(super) fn note_key(&mut self, key: usize, position: usize) -> Option<usize> {
        // An alternative without the key's fields has no key.
        let row = Some(self.key_of_row(&self.description.keys[key])).filter(|row| row.len() > 1)?;
        match self.state.seen[key].entry(row) {
            Entry::Occupied(earlier) => return Some(*earlier.get()),
            Entry::Vacant(place) => place.insert(position),
        };
        self.state.journal.push(Undo::Seen(key));
        None
    }
}
