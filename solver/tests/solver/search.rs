//! The Tower of Hanoi by brute force: the real graph of positions, searched breadth first.

use std::collections::VecDeque;

/// A position is a number whose digits, from the lowest, are the pegs of the disks.
pub(crate) struct Graph {
    disks: u32,
    pegs: usize,
    /// From each position: each legal move as it is written, and where it leads.
    moves: Vec<Vec<(String, usize)>>,
}

impl Graph {
    pub(crate) fn classic(disks: u32) -> Self {
        Self::new(disks, 3, |_, _| true)
    }

    /// The graph in which disks go only between the pegs that `joined` accepts.
    pub(crate) fn new(disks: u32, pegs: usize, joined: fn(usize, usize) -> bool) -> Self {
        let mut graph = Self {
            disks,
            pegs,
            moves: Vec::new(),
        };
        graph.moves = (0..pegs.pow(disks))
            .map(|position| graph.legal_moves(position, joined))
            .collect();
        graph
    }

    fn legal_moves(
        &self,
        position: usize,
        joined: fn(usize, usize) -> bool,
    ) -> Vec<(String, usize)> {
        let mut free: Vec<_> = (0..self.pegs).collect();
        let mut moves = Vec::new();
        for disk in 0..self.disks {
            let (from, weight) = (self.peg(position, disk), self.pegs.pow(disk));
            if free.contains(&from) {
                free.retain(|&peg| peg != from);
                for &to in free.iter().filter(|&&to| joined(from, to)) {
                    let written = format!("{}:{}->{}", disk + 1, letter(from), letter(to));
                    moves.push((written, position + to * weight - from * weight));
                }
            }
        }
        moves
    }

    fn peg(&self, position: usize, disk: u32) -> usize {
        position / self.pegs.pow(disk) % self.pegs
    }

    /// Each position as a word of letters.
    pub(crate) fn words(&self) -> Vec<String> {
        let word = |position| {
            (0..self.disks)
                .map(|disk| letter(self.peg(position, disk)))
                .collect()
        };
        (0..self.moves.len()).map(word).collect()
    }

    /// The distance of each position from `goal`.
    pub(crate) fn distances(&self, goal: usize) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.moves.len()];
        distances[goal] = 0;
        let mut queue = VecDeque::from([goal]);
        while let Some(position) = queue.pop_front() {
            for &(_, next) in &self.moves[position] {
                if distances[next] == usize::MAX {
                    distances[next] = distances[position] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// The distances from the tower on the last peg. The tower on the first is position 0.
    pub(crate) fn distances_from_last_tower(&self) -> Vec<usize> {
        self.distances(self.moves.len() - 1)
    }

    /// Every shortest route from `start` to the goal that `distances` were measured from.
    pub(crate) fn shortest_routes(&self, start: usize, distances: &[usize]) -> Vec<Vec<&str>> {
        if distances[start] == 0 {
            return vec![Vec::new()];
        }
        let mut routes = Vec::new();
        for (written, next) in self.moves[start]
            .iter()
            .filter(|(_, next)| distances[*next] < distances[start])
        {
            for mut route in self.shortest_routes(*next, distances) {
                route.insert(0, written);
                routes.push(route);
            }
        }
        routes
    }
}

fn letter(peg: usize) -> char {
    char::from(b'A' + peg as u8)
}

/// A route as hanoi-path prints it, without the last line end.
pub(crate) fn printed(route: &[&str]) -> String {
    [&[route.len().to_string().as_str()], route]
        .concat()
        .join("\n")
}
