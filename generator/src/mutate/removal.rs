//! Where places and vertices end up when a stretch of them is deleted.

use std::collections::HashSet;
use std::ops::Range;

use crate::forms::parents::Forest;
use crate::model::Flags;
use crate::walk::Components;

pub(crate) struct Removal {
    /// Counted from 0.
    deleted: Range<usize>,
    /// The surviving vertex that each deleted one has merged into.
    homes: Vec<Option<usize>>,
}

impl Removal {
    pub(crate) fn new(deleted: Range<usize>) -> Removal {
        Removal { deleted, homes: Vec::new() }
    }

    /// Each deleted vertex merges into its nearest ancestor that stays.
    pub(crate) fn into_ancestors(deleted: Range<usize>, forest: &Forest) -> Removal {
        let mut homes: Vec<_> = deleted.clone().map(|vertex| forest.get(vertex).copied().flatten()).collect();
        // Each round doubles how far a home has climbed.
        for _ in 0..=deleted.len().max(1).ilog2() {
            let climb = |home: &Option<usize>| {
                home.and_then(|home| if deleted.contains(&home) { homes[home - deleted.start] } else { Some(home) })
            };
            homes = homes.iter().map(climb).collect();
        }
        Removal { homes: homes.into_iter().map(|home| home.filter(|home| !deleted.contains(home))).collect(), deleted }
    }

    /// The new number of a place, where places count from `first`. A deleted place gives way to
    /// the vertex that it merged into, or else to a neighbour.
    pub(crate) fn moved(&self, place: i64, first: i64) -> i64 {
        let Range { start, end } = self.deleted;
        let Ok(mut index) = usize::try_from(place.saturating_sub(first)) else {
            return place;
        };
        if self.deleted.contains(&index) {
            index = self.home(index).unwrap_or(start.checked_sub(1).unwrap_or(end));
        }
        first + if index >= end { index - self.deleted.len() } else { index } as i64
    }

    fn home(&self, vertex: usize) -> Option<usize> {
        if self.deleted.contains(&vertex) { *self.homes.get(vertex - self.deleted.start)? } else { Some(vertex) }
    }

    /// Which edges stay. Each deleted vertex either `merges` into a neighbour, or takes its edges along.
    pub(crate) fn surviving_edges(&mut self, edges: &[[usize; 2]], flags: Flags, merges: bool) -> Vec<bool> {
        // Among far more vertices than edges, there is nothing worth merging.
        let mut kept = if merges && self.deleted.len() <= 2 * edges.len() {
            self.contract(edges)
        } else {
            vec![true; edges.len()]
        };
        let mut seen = HashSet::new();
        for (is_kept, &[from, to]) in kept.iter_mut().zip(edges).filter(|(is_kept, _)| **is_kept) {
            *is_kept = self.home(from).zip(self.home(to)).is_some_and(|(u, v)| {
                let key = if flags.directed { (u, v) } else { (u.min(v), u.max(v)) };
                (u != v || from == to) && (!flags.simple && !flags.distinct || seen.insert(key))
            });
        }
        kept
    }

    /// Contracts edges until each group of deleted vertices has joined one survivor, if it can
    /// reach any, and says which edges are left.
    fn contract(&mut self, edges: &[[usize; 2]]) -> Vec<bool> {
        let start = self.deleted.start;
        let mut groups = Components::new(self.deleted.len());
        self.homes = vec![None; self.deleted.len()];
        let mut is_left = |edge: &[usize; 2]| {
            let [u, v] =
                edge.map(
                    |vertex| {
                        if self.deleted.contains(&vertex) { start + groups.root(vertex - start) } else { vertex }
                    },
                );
            if u == v || self.home(u).is_some() && self.home(v).is_some() {
                return true;
            }
            let home = self.home(u).or(self.home(v));
            let merged: Vec<_> = [u, v].into_iter().filter(|vertex| self.deleted.contains(vertex)).collect();
            for vertex in &merged {
                self.homes[vertex - start] = home;
                groups.join(merged[0] - start, vertex - start);
            }
            false
        };
        let kept = edges.iter().map(&mut is_left).collect();
        self.homes = (0..self.deleted.len()).map(|vertex| self.homes[groups.root(vertex)]).collect();
        kept
    }
}
