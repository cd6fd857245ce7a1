//! Checks that edges make the tree or graph that their flags promise.

use foldhash::{HashSet, HashSetExt};

use super::{Env, Violation, Walked, bound};
use crate::model::{Flags, Graph};
use crate::syntax::Span;

/// Disjoint sets of vertices.
pub(crate) struct Components(Vec<usize>);

impl Components {
    pub(crate) fn new(vertices: usize) -> Self {
        Components((0..vertices).collect())
    }

    pub(crate) fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Joins two sets under the lesser root; false if they were one already.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// Checks the latest edges, which were read at `positions`.
pub(super) fn check(env: &Env, graph: &Graph, span: Span, positions: &[usize]) -> Walked {
    let flags = graph.flags;
    let vertices = bound(env, &graph.vertices, span)?;
    let [from, to] = graph.ends.map(|id| &env.column(id).values).map(|ends| &ends[ends.len() - positions.len()..]);
    if flags.connected && vertices > positions.len() as i64 + 1 {
        let message =
            format!("the graph must be connected, but {} edges cannot connect {vertices} vertices", positions.len());
        return Err(Violation::new(span, message));
    }
    let named: Vec<i64> = graph.reach.iter().map(|vertex| bound(env, vertex, span)).collect::<Walked<_>>()?;
    if let Some(stray) =
        named.iter().find(|&&vertex| !(0..vertices).contains(&vertex.saturating_sub(flags.first_vertex())))
    {
        return Err(Violation::new(span, format!("`reach` names {stray}, which is no vertex")));
    }
    let labels = Labels::new([from, to, &named], vertices, flags);
    let edges: Vec<_> = from.iter().zip(to).map(|(&u, &v)| (labels.place(u), labels.place(v))).collect();
    let used = labels.count;
    if let Some((at, message)) = first_bad_edge(used, &edges, flags) {
        let message = format!("the edge {} {} {message}", from[at], to[at]);
        return Err(Violation { position: Some(positions[at]), ..Violation::new(span, message) });
    }
    if flags.connected && !flags.tree {
        let mut components = Components::new(used);
        edges.iter().for_each(|&(u, v)| _ = components.join(u, v));
        if let Some(apart) = (0..used).find(|&vertex| components.root(vertex) != 0) {
            let first = flags.first_vertex();
            let message = format!("the graph must be connected, but nothing joins {first} to {}", apart as i64 + first);
            return Err(Violation::new(span, message));
        }
    }
    let Some(&start) = named.first() else { return Ok(()) };
    let is_reached = reached(used, &edges, flags, labels.place(start));
    let is_missed = |&vertex: &i64| !labels.has(vertex) || !is_reached[labels.place(vertex)];
    let missed = match named.get(1) {
        Some(goal) => Some(*goal).filter(is_missed),
        None => (0..vertices).map(|vertex| vertex + flags.first_vertex()).find(is_missed),
    };
    missed.map_or(Ok(()), |vertex| Err(Violation::new(span, format!("no path leads from {start} to {vertex}"))))
}

/// Numbers vertices from 0. Where most have no edge, those are left out.
struct Labels {
    first: i64,
    count: usize,
    kept: Option<Vec<i64>>,
}

impl Labels {
    fn new(mentioned: [&[i64]; 3], vertices: i64, flags: Flags) -> Labels {
        let first = flags.first_vertex();
        if vertices <= 2 * mentioned[0].len() as i64 + 1 {
            return Labels { first, count: vertices.max(0) as usize, kept: None };
        }
        let mut kept = mentioned.concat();
        kept.sort_unstable();
        Labels { first, count: kept.len(), kept: Some(kept) }
    }

    fn has(&self, label: i64) -> bool {
        self.kept.as_ref().is_none_or(|kept| kept.binary_search(&label).is_ok())
    }

    fn place(&self, label: i64) -> usize {
        self.kept.as_ref().map_or((label - self.first) as usize, |kept| kept.partition_point(|&other| other < label))
    }
}

fn reached(vertices: usize, edges: &[(usize, usize)], flags: Flags, start: usize) -> Vec<bool> {
    let mut leaving = vec![Vec::new(); vertices];
    for &(u, v) in edges {
        leaving[u].push(v);
        leaving[v].extend((!flags.directed).then_some(u));
    }
    let (mut is_reached, mut pending) = (vec![false; vertices], vec![start]);
    while let Some(vertex) = pending.pop() {
        is_reached[vertex] = true;
        pending.append(&mut leaving[vertex]);
    }
    is_reached
}

fn first_bad_edge(vertices: usize, edges: &[(usize, usize)], flags: Flags) -> Option<(usize, &'static str)> {
    let find = |message, is_bad: &mut dyn FnMut(usize, usize) -> bool| {
        edges.iter().position(|&(u, v)| is_bad(u, v)).map(|at| (at, message))
    };
    let mut found = Vec::new();
    if !flags.allows_loops() {
        found.extend(find("joins a vertex to itself", &mut |u, v| u == v));
    }
    if flags.is_forest() {
        let mut components = Components::new(vertices);
        found.extend(find("closes a cycle", &mut |u, v| !components.join(u, v)));
    } else if !flags.allows_repeats() {
        let mut seen = HashSet::with_capacity(edges.len());
        let key = |u: usize, v: usize| {
            if flags.directed { (u, v) } else { (u.min(v), u.max(v)) }
        };
        let message = match flags.simple {
            true => "repeats an earlier one, but the graph must be simple",
            false => "repeats an earlier one, but the edges must be distinct",
        };
        found.extend(find(message, &mut |u, v| !seen.insert(key(u, v))));
    }
    if flags.tree && flags.directed {
        let mut has_parent = vec![false; vertices];
        found.extend(find("gives a vertex a second parent", &mut |_, v| std::mem::replace(&mut has_parent[v], true)));
    } else if flags.acyclic && flags.directed {
        found.extend(edge_on_cycle(vertices, edges).map(|at| (at, "lies on a cycle, but the graph must be acyclic")));
    }
    found.into_iter().min_by_key(|&(at, _)| at)
}

/// Strips vertices that no edge enters; going backward through what is left must end in a cycle.
fn edge_on_cycle(vertices: usize, edges: &[(usize, usize)]) -> Option<usize> {
    let mut leaving = vec![Vec::new(); vertices];
    let mut entering = vec![0_usize; vertices];
    for &(u, v) in edges {
        leaving[u].push(v);
        entering[v] += 1;
    }
    let mut free: Vec<_> = (0..vertices).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(u) = free.pop() {
        for &v in &leaving[u] {
            entering[v] -= 1;
            free.extend((entering[v] == 0).then_some(v));
        }
    }
    let mut edge_into = vec![None; vertices];
    for (at, &(_, v)) in edges.iter().enumerate().filter(|(_, (u, _))| entering[*u] > 0) {
        edge_into[v] = Some(at);
    }
    let start = edge_into.iter().copied().flatten().next()?;
    (0..vertices).try_fold(start, |at, _| edge_into[edges[at].0])
}
