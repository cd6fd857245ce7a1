//! The plain simulation: one turn, and one function for each rule of the statement.
//!
//! A turn reaches the rules through a table, so that a known mistake is the same table with
//! an entry replaced. [`STATEMENT`] is the true one.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::board::{AROUND, Board, Cell, DOWN, Grid, LEFT, RIGHT, Step, UP};

/// The rules of the game, in the order in which a turn uses them.
pub(crate) struct Rules {
    pub(super) plays_on: fn(&Board, u16) -> bool,
    pub(super) attacker: fn(&Board) -> Option<Cell>,
    pub(super) boost: fn(&mut Board, Cell) -> i32,
    pub(super) note_attack: fn(&mut Board, Cell),
    pub(super) target: fn(&Board, Cell) -> Option<Cell>,
    pub(super) route: fn(&Board, Shot) -> Option<Vec<Cell>>,
    pub(super) splash: fn(&Board, Shot) -> Vec<Cell>,
    pub(super) hit_target: fn(&mut Board, Cell, &Attack),
    pub(super) hit_bystander: fn(&mut Board, Cell, &Attack),
    pub(super) is_repaired: fn(&Board, Cell, &Attack) -> bool,
}

/// The rules as the statement gives them.
pub(super) const STATEMENT: Rules =
    Rules { plays_on, attacker, boost, note_attack, target, route, splash, hit_target, hit_bystander, is_repaired };

/// Who fires at whom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub(super) attacker: Cell,
    pub(super) target: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weapon {
    Laser,
    Shell,
}

/// What happened on a turn.
#[derive(Clone, Debug)]
pub(super) struct Attack {
    pub(super) shot: Shot,
    /// The attacker's power after its boost.
    pub(super) power: i32,
    pub(super) weapon: Weapon,
    /// The turrets along the laser's route, in order, or under the shell's splash.
    pub(super) bystanders: Vec<Cell>,
}

impl Attack {
    /// A laser's whole route, from the attacker to the target.
    pub(super) fn route(&self) -> Vec<Cell> {
        [&[self.shot.attacker][..], &self.bystanders, &[self.shot.target]].concat()
    }
}

impl Rules {
    /// Plays the next of `turns` turns, unless play is over.
    pub(super) fn play_turn(&self, board: &mut Board, turns: u16) -> Option<Attack> {
        if !(self.plays_on)(board, turns) {
            return None;
        }
        board.turn += 1;

        let attacker = (self.attacker)(board)?;
        let power = (self.boost)(board, attacker);
        (self.note_attack)(board, attacker);
        let target = (self.target)(board, attacker)?;

        let shot = Shot { attacker, target };
        let (weapon, bystanders) = match (self.route)(board, shot) {
            Some(between) => (Weapon::Laser, between),
            None => (Weapon::Shell, (self.splash)(board, shot)),
        };
        let attack = Attack { shot, power, weapon, bystanders };
        (self.hit_target)(board, target, &attack);
        for &cell in &attack.bystanders {
            (self.hit_bystander)(board, cell, &attack);
        }

        for &cell in attack.bystanders.iter().chain([&attacker, &target]) {
            board[cell].last_involved = board.turn;
        }
        for cell in board.cells() {
            if (self.is_repaired)(board, cell, &attack) {
                board[cell].power += 1;
            }
        }
        Some(attack)
    }
}

/// Play lasts for K turns, and stops early once fewer than two turrets stand.
pub(super) fn plays_on(board: &Board, turns: u16) -> bool {
    board.turn < turns && board.standing().nth(1).is_some()
}

/// A turret's place in the order from weakest to strongest: lower power first, then the more
/// recent attacker, then the greater row + column, then the greater column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strength {
    pub(super) power: i32,
    pub(super) last_attack: Reverse<u16>,
    pub(super) diagonal: Reverse<usize>,
    pub(super) column: Reverse<usize>,
}

pub(super) fn strength(board: &Board, cell: Cell) -> Strength {
    Strength {
        power: board[cell].power,
        last_attack: Reverse(board[cell].last_attack),
        diagonal: Reverse(cell.row + cell.column),
        column: Reverse(cell.column),
    }
}

/// The weakest turret attacks.
pub(super) fn attacker(board: &Board) -> Option<Cell> {
    board.standing().min_by_key(|&cell| strength(board, cell))
}

/// The attacker gains N + M for good, and fires with its new power.
pub(super) fn boost(board: &mut Board, attacker: Cell) -> i32 {
    board[attacker].power += board.boost();
    board[attacker].power
}

/// The attacker has now attacked on this turn.
pub(super) fn note_attack(board: &mut Board, attacker: Cell) {
    board[attacker].last_attack = board.turn;
}

/// The strongest of the other turrets is the target.
pub(super) fn target(board: &Board, attacker: Cell) -> Option<Cell> {
    let others = board.standing().filter(|&cell| cell != attacker);
    others.max_by_key(|&cell| strength(board, cell))
}

/// The laser's steps, from the most preferred.
pub(super) const LASER_STEPS: [Step; 4] = [RIGHT, DOWN, LEFT, UP];

/// The laser takes a shortest route through standing turrets, if there is one.
pub(super) fn route(board: &Board, shot: Shot) -> Option<Vec<Cell>> {
    shortest_route(shot, &LASER_STEPS, |cell, step| standing_at(board, board.step(cell, step)))
}

/// A shell splashes the target's eight neighbours, except the attacker.
pub(super) fn splash(board: &Board, shot: Shot) -> Vec<Cell> {
    let neighbours = AROUND.into_iter().map(|step| board.step(shot.target, step));
    neighbours.filter(|&cell| board[cell].stands() && cell != shot.attacker).collect()
}

/// The target loses the attacker's power.
pub(super) fn hit_target(board: &mut Board, cell: Cell, attack: &Attack) {
    damage(board, cell, attack.power);
}

/// A turret on the route or under the splash loses half of it, rounded down.
pub(super) fn hit_bystander(board: &mut Board, cell: Cell, attack: &Attack) {
    damage(board, cell, attack.power / 2);
}

/// A turret at 0 or below is a wreck.
pub(super) fn damage(board: &mut Board, cell: Cell, amount: i32) {
    board[cell].power = (board[cell].power - amount).max(0);
}

/// Each standing turret that neither attacked nor was hit on this turn gains 1.
pub(super) fn is_repaired(board: &Board, cell: Cell, _: &Attack) -> bool {
    board[cell].stands() && board[cell].last_involved != board.turn
}

/// `cell`, unless it holds a wreck.
pub(super) fn standing_at(board: &Board, cell: Cell) -> Option<Cell> {
    board[cell].stands().then_some(cell)
}

/// The cells strictly between attacker and target on a shortest route, where `take` says where
/// a step leads, if anywhere.
///
/// A queue meets routes of equal length in the order of their first differing step, so the first
/// to reach a cell is the preferred one.
pub(super) fn shortest_route(
    Shot { attacker, target }: Shot,
    steps: &[Step],
    take: impl Fn(Cell, Step) -> Option<Cell>,
) -> Option<Vec<Cell>> {
    let mut came_from = Grid::<Option<Cell>>::default();
    came_from[attacker] = Some(attacker);
    let mut queue = VecDeque::from([attacker]);
    while came_from[target].is_none() {
        let cell = queue.pop_front()?;
        for next in steps.iter().filter_map(|&step| take(cell, step)) {
            if came_from[next].is_none() {
                came_from[next] = Some(cell);
                queue.push_back(next);
            }
        }
    }
    let way_back = std::iter::successors(came_from[target], |&cell| came_from[cell]);
    let mut between: Vec<_> = way_back.take_while(|&cell| cell != attacker).collect();
    between.reverse();
    Some(between)
}
