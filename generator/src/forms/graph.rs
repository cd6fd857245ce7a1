//! Builds graphs that satisfy their flags: a tree first, then the other edges, then the labels.

use foldhash::HashSet;

use super::tree::{self, TreeShape};
use crate::bounds::Bounds;
use crate::rng::Rng;
use crate::syntax::{Direction, Flags};

type Edge = (usize, usize);

pub(crate) struct Wanted {
    pub(crate) flags: Flags,
    pub(crate) vertices: i64,
    pub(crate) edges: usize,
    pub(crate) has_loops: bool,
    /// How the labels of each edge run.
    pub(crate) order: Option<Direction>,
    /// The label that the tree grows from.
    pub(crate) root: Option<i64>,
    pub(crate) reach: Reach,
}

/// What the root has a path to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Anything,
    All,
    Vertex(i64),
}

impl Wanted {
    /// Labelled edges, or none if there is no such graph.
    pub(crate) fn draw(&self, rng: &mut Rng, shape: TreeShape) -> Option<Vec<[i64; 2]>> {
        // Vertices beyond these could not all have an edge, and cost nothing however many there are.
        let used = self.vertices.clamp(0, 2 * self.edges as i64 + 1) as usize;
        if self.edges as u64 > self.capacity(used) || self.spans() && self.vertices > self.edges as i64 + 1 {
            return None;
        }
        if self.edges == 0 {
            return Some(Vec::new());
        }
        let mut edges = self.backbone(rng, shape, used);
        self.add_others(rng, shape, used, &mut edges);
        Some(self.labelled(rng, used, edges))
    }

    fn spans(&self) -> bool {
        self.flags.connected || self.reach == Reach::All
    }

    fn has_both_ways(&self) -> bool {
        self.flags.has_both_ways() && self.order.is_none()
    }

    fn capacity(&self, vertices: usize) -> u64 {
        let (all, others) = (vertices as u64, vertices.saturating_sub(1) as u64);
        let different = all * others / if self.has_both_ways() { 1 } else { 2 } + if self.has_loops { all } else { 0 };
        match different {
            _ if self.flags.is_forest() => others,
            1.. if self.flags.allows_repeats() => u64::MAX,
            _ => different,
        }
    }

    /// A tree from vertex 0, or as much of one as is wanted. Where one vertex is to be reached, it is the last.
    fn backbone(&self, rng: &mut Rng, shape: TreeShape, vertices: usize) -> Vec<Edge> {
        let is_needed = self.spans() || self.flags.is_forest();
        let most = vertices.min(self.edges + 1);
        let size = match (self.reach, shape) {
            (Reach::Vertex(_), TreeShape::Sparse | TreeShape::Dense) if !is_needed => {
                most.min(2 + rng.any_scale(most as u64) as usize)
            }
            (Reach::Vertex(_), _) => most,
            (_, TreeShape::Sparse | TreeShape::Dense) if !is_needed => return Vec::new(),
            _ if rng.percent(50) => most,
            _ => vertices,
        };
        let mut members = rng.permutation(vertices.saturating_sub(2));
        members.truncate(size.saturating_sub(2));
        members.sort_unstable();
        let members: Vec<_> =
            [0].into_iter().chain(members.iter().map(|inner| inner + 1)).chain([vertices - 1]).collect();
        let mut edges: Vec<_> =
            tree::parents(rng, shape, size).into_iter().zip(1..).map(|(u, v)| (members[u], members[v])).collect();
        if edges.len() > self.edges {
            rng.shuffle(&mut edges);
            edges.truncate(self.edges);
        }
        if self.flags.directed && !self.flags.tree && self.root.is_none() && shape != TreeShape::Path && rng.percent(40)
        {
            // Otherwise every edge would lead away from one vertex.
            let mixed = rng.permutation(vertices);
            edges.iter_mut().for_each(|(u, v)| (*u, *v) = (mixed[*u].min(mixed[*v]), mixed[*u].max(mixed[*v])));
        }
        edges
    }

    fn add_others(&self, rng: &mut Rng, shape: TreeShape, vertices: usize, edges: &mut Vec<Edge>) {
        if edges.len() == self.edges {
            return;
        }
        let is_unique = !self.flags.allows_repeats();
        let crowd = if shape == TreeShape::Dense { vertices.min((2 * self.edges).isqrt() + 2) } else { vertices };
        let mut seen: HashSet<Edge> = edges.iter().copied().filter(|_| is_unique).collect();
        let may_be = |(u, v): Edge| u < v || u > v && self.has_both_ways() || u == v && self.has_loops;
        if is_unique && self.capacity(crowd) / 4 <= self.edges as u64 {
            let pairs = (0..crowd).flat_map(|u| (0..crowd).map(move |v| (u, v)));
            let mut free: Vec<_> = pairs.filter(|&edge| may_be(edge) && !seen.contains(&edge)).collect();
            rng.shuffle(&mut free);
            free.sort_by_key(|(u, v)| shape == TreeShape::Bipartite && (u + v) % 2 == 0);
            return edges.extend(free.into_iter().take(self.edges - edges.len()));
        }
        let (skips_loops, keeps_long) = (crowd > 1 && rng.percent(40), rng.percent(50));
        let mut misses = 0;
        while edges.len() < self.edges {
            // The shape gives way once the edges that suit it have run out.
            let (u, anywhere) = (rng.index(crowd), rng.index(crowd));
            let v = match shape {
                _ if misses > 30 => anywhere,
                TreeShape::Path | TreeShape::Deep if keeps_long => u + rng.index(4),
                TreeShape::Lattice => u + crowd.isqrt(),
                TreeShape::Bipartite => anywhere / 2 * 2 + (u + 1) % 2,
                _ => anywhere,
            };
            let edge = if !self.has_both_ways() {
                (u.min(v), u.max(v))
            } else if rng.percent(50) {
                (v, u)
            } else {
                (u, v)
            };
            let is_new = v < crowd && may_be(edge) && !(skips_loops && u == v) && (!is_unique || seen.insert(edge));
            edges.extend(is_new.then_some(edge));
            misses = if is_new && misses <= 30 { 0 } else { misses + 1 };
        }
    }

    /// Some graphs keep the order in which they were built, and many keep the first label on the root.
    fn labelled(&self, rng: &mut Rng, used: usize, mut edges: Vec<Edge>) -> Vec<[i64; 2]> {
        let first = self.flags.first_vertex();
        let mut labels = rng.distinct(Bounds { lo: first, hi: self.vertices - 1 + first }, used);
        let (is_tidy, forced) = (rng.percent(20), self.order.filter(|_| self.flags.directed));
        if is_tidy || forced.is_some() {
            labels.sort_unstable_by_key(|&label| if forced == Some(Direction::Down) { -label } else { label });
        }
        let root = self.root.or((forced.is_none() && rng.percent(40)).then_some(first));
        let goal = if let Reach::Vertex(goal) = self.reach { Some(goal).filter(|_| Some(goal) != root) } else { None };
        for (at, label) in [(0, root), (used - 1, goal)] {
            match label.map(|label| (label, labels.iter().position(|&own| own == label))) {
                Some((_, Some(holder))) => labels.swap(at, holder),
                Some((label, None)) if (0..self.vertices).contains(&label.saturating_sub(first)) => labels[at] = label,
                _ => {}
            }
        }
        if !is_tidy {
            rng.shuffle(&mut edges);
        }
        let label = |(u, v): Edge| {
            let turns = match self.order {
                _ if self.flags.directed => false,
                Some(direction) => (labels[u] < labels[v]) != (direction == Direction::Up),
                None => !is_tidy && rng.percent(50),
            };
            if turns { [labels[v], labels[u]] } else { [labels[u], labels[v]] }
        };
        edges.into_iter().map(label).collect()
    }
}
