//! A tree or a forest that is written as the parent of each vertex.

use super::Flaw;
use super::tree::{TreeShape, parents};
use crate::rng::Rng;
use crate::syntax::{Parents, Roots};

/// The parent of each vertex, all counted from 0.
pub(crate) type Forest = Vec<Option<usize>>;

impl Parents {
    /// How many vertices have no place in the array.
    pub(crate) fn left_out(self) -> usize {
        usize::from(self.roots == Roots::First)
    }

    /// What stands in place of a root's parent.
    pub(crate) fn mark(self) -> Option<i64> {
        match self.roots {
            Roots::First => None,
            Roots::One(mark) | Roots::Many(mark) => Some(mark),
        }
    }

    /// Whatever names no vertex counts as no parent.
    pub(crate) fn forest(self, held: &[i64]) -> Forest {
        let vertices = held.len() + self.left_out();
        let parent = |held: &i64| usize::try_from(held.saturating_sub(self.first)).ok().filter(|&at| at < vertices);
        std::iter::repeat_n(None, self.left_out()).chain(held.iter().map(parent)).collect()
    }

    pub(crate) fn held(self, forest: &Forest) -> Vec<i64> {
        let value =
            |parent: &Option<usize>| parent.map_or(self.mark().unwrap_or(self.first), |at| at as i64 + self.first);
        forest[self.left_out()..].iter().map(value).collect()
    }

    pub(crate) fn flaw(self, held: &[i64]) -> Option<Flaw> {
        let mut roots = held.iter().enumerate().filter(|&(_, &parent)| parent < self.first);
        if let Some((at, parent)) = roots.clone().find(|&(_, &parent)| Some(parent) != self.mark()) {
            return Some((at, format!("is {parent}, which is no vertex")));
        }
        if let (Roots::One(_), Some((at, _))) = (self.roots, roots.nth(1)) {
            return Some((at, "makes a second root".into()));
        }
        let vertex = *on_cycles(&self.forest(held)).first()?;
        Some((vertex - self.left_out(), format!("makes vertex {} its own ancestor", vertex as i64 + self.first)))
    }

    /// Cuts every cycle open, and where there may be only one root, hangs the others from it.
    pub(crate) fn mend(self, held: &mut [i64]) {
        let mut forest = self.forest(held);
        on_cycles(&forest).into_iter().for_each(|vertex| forest[vertex] = None);
        if let Some(root) = forest.iter().position(Option::is_none)
            && !matches!(self.roots, Roots::Many(_))
        {
            forest[root + 1..].iter_mut().for_each(|parent| *parent = parent.or(Some(root)));
        }
        held.copy_from_slice(&self.held(&forest));
    }
}

/// One vertex of each cycle.
fn on_cycles(forest: &Forest) -> Vec<usize> {
    let mut reached_from = vec![None; forest.len()];
    let climb = |start: usize| {
        let mut vertex = start;
        while reached_from[vertex].is_none() {
            reached_from[vertex] = Some(start);
            vertex = forest[vertex]?;
        }
        (reached_from[vertex] == Some(start)).then_some(vertex)
    };
    (0..forest.len()).filter_map(climb).collect()
}

/// An array of `length` parents, whose vertices are numbered from the root down or in any way.
pub(crate) fn draw(rng: &mut Rng, shape: TreeShape, written: Parents, length: usize) -> Vec<i64> {
    let vertices = length + written.left_out();
    let mut labels: Vec<_> = (0..vertices).collect();
    if rng.percent(65) {
        rng.shuffle(&mut labels[written.left_out()..]);
    }
    let may_cut = matches!(written.roots, Roots::Many(_)) && shape != TreeShape::Path;
    let percent_cut = if may_cut { rng.pick(&[0, 10, 40, 90]) } else { 0 };
    let mut forest: Forest = vec![None; vertices];
    for (child, parent) in (1..).zip(parents(rng, shape, vertices)) {
        forest[labels[child]] = (!rng.percent(percent_cut)).then_some(labels[parent]);
    }
    written.held(&forest)
}
