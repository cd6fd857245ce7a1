//! A set that can hold a member several times, and can hand out its members by place.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

/// A number as a list of one, or the character codes of a word.
pub(crate) type Member = Vec<i64>;

#[derive(Clone, Default)]
pub(crate) struct Bag {
    copies: IndexMap<Member, usize, RandomState>,
    size: usize,
}

impl Bag {
    /// With every copy counted.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn different(&self) -> usize {
        self.copies.len()
    }

    pub(crate) fn contains(&self, member: &[i64]) -> bool {
        self.copies.contains_key(member)
    }

    /// The newest members tend to be last.
    pub(crate) fn member(&self, place: usize) -> Option<&[i64]> {
        self.copies.get_index(place).map(|(member, _)| &member[..])
    }

    pub(super) fn add(&mut self, member: Member) {
        *self.copies.entry(member).or_default() += 1;
        self.size += 1;
    }

    /// Takes out one copy, if there is one.
    pub(super) fn remove(&mut self, member: &[i64]) -> bool {
        match self.copies.get_mut(member) {
            None => return false,
            Some(1) => _ = self.copies.swap_remove(member),
            Some(copies) => *copies -= 1,
        }
        self.size -= 1;
        true
    }
}
