//! Mistakes about which route the laser takes, and who on it is hit.

use super::Table;
use crate::puzzle::mistake;
use crate::turret::board::{Board, Cell, DOWN, Grid, LEFT, RIGHT, Step, UP};
use crate::turret::rules::{self, LASER_STEPS, Rules, STATEMENT, Shot, shortest_route, standing_at};

pub(super) const MISTAKES: Table = &[
    mistake(
        "laser-horizontal-first",
        "picks among equally short routes in the order right, left, down, up",
        routed(|board, shot| stepping(board, shot, &[RIGHT, LEFT, DOWN, UP])),
    ),
    mistake(
        "laser-direction-order",
        "picks among equally short routes in the order down, right, up, left",
        routed(|board, shot| stepping(board, shot, &[DOWN, RIGHT, UP, LEFT])),
    ),
    mistake(
        "laser-down-before-right",
        "picks among equally short routes in the order down, right, left, up",
        routed(|board, shot| stepping(board, shot, &[DOWN, RIGHT, LEFT, UP])),
    ),
    mistake(
        "laser-up-for-down",
        "picks among equally short routes in the order right, up, left, down",
        routed(|board, shot| stepping(board, shot, &[RIGHT, UP, LEFT, DOWN])),
    ),
    mistake(
        "laser-up-before-left",
        "picks among equally short routes in the order right, down, up, left",
        routed(|board, shot| stepping(board, shot, &[RIGHT, DOWN, UP, LEFT])),
    ),
    mistake(
        "laser-clockwise-from-up",
        "picks among equally short routes in the order up, right, down, left",
        routed(|board, shot| stepping(board, shot, &[UP, RIGHT, DOWN, LEFT])),
    ),
    mistake(
        "laser-vertical-first",
        "picks among equally short routes in the order up, down, left, right",
        routed(|board, shot| stepping(board, shot, &[UP, DOWN, LEFT, RIGHT])),
    ),
    mistake(
        "laser-last-route-wins",
        "keeps the last of the equally short routes, not the first",
        routed(|board, shot| stepping(board, shot, &[UP, LEFT, DOWN, RIGHT])),
    ),
    mistake(
        "laser-searched-backwards",
        "prefers right, down, left, up on the way from the target to the attacker",
        routed(|board, shot| rules::route(board, Shot { attacker: shot.target, target: shot.attacker })),
    ),
    mistake(
        "laser-depth-first",
        "takes the first route that a depth-first search finds, however long",
        routed(depth_first),
    ),
    mistake(
        "laser-steps-diagonally",
        "lets the laser step diagonally",
        routed(|board, shot| stepping(board, shot, &[RIGHT, DOWN, LEFT, UP, (1, 1), (1, -1), (-1, -1), (-1, 1)])),
    ),
    mistake(
        "laser-crosses-wrecks",
        "lets the laser pass over wrecks, and so never fires a shell",
        routed(|board, shot| shortest_route(shot, &LASER_STEPS, |cell, step| Some(board.step(cell, step)))),
    ),
    mistake(
        "laser-crosses-new-wrecks",
        "lets the laser pass over turrets that were destroyed during play",
        routed(|board, shot| {
            shortest_route(shot, &LASER_STEPS, |cell, step| {
                Some(board.step(cell, step)).filter(|&next| board[next].stands() || board[next].last_involved > 0)
            })
        }),
    ),
    mistake(
        "long-path-cap",
        "gives up on routes of more than 20 steps and fires a shell",
        routed(|board, shot| rules::route(board, shot).filter(|between| between.len() < 20)),
    ),
    mistake(
        "adjacent-target-shelled",
        "takes a route with no turret in between for no route, and fires a shell",
        routed(|board, shot| rules::route(board, shot).filter(|between| !between.is_empty())),
    ),
    mistake(
        "laser-hits-attacker",
        "counts the attacker among the turrets on its laser's route",
        routed(|board, shot| route_and(board, shot, shot.attacker)),
    ),
    mistake(
        "laser-target-hit-twice",
        "counts the target among the turrets on the route, so it loses half as much again",
        routed(|board, shot| route_and(board, shot, shot.target)),
    ),
    mistake(
        "laser-skips-first-turret",
        "spares the first turret on the laser's route",
        routed(|board, shot| Some(rules::route(board, shot)?.into_iter().skip(1).collect())),
    ),
    mistake(
        "laser-walk-back-stops-early",
        "walks the route back from the target only until it meets the attacker's row or column",
        routed(|board, shot| {
            let way_back = rules::route(board, shot)?.into_iter().rev();
            Some(
                way_back
                    .take_while(|cell| cell.row != shot.attacker.row && cell.column != shot.attacker.column)
                    .collect(),
            )
        }),
    ),
];

const fn routed(route: fn(&Board, Shot) -> Option<Vec<Cell>>) -> Rules {
    Rules { route, ..STATEMENT }
}

fn stepping(board: &Board, shot: Shot, steps: &[Step]) -> Option<Vec<Cell>> {
    shortest_route(shot, steps, |cell, step| standing_at(board, board.step(cell, step)))
}

fn route_and(board: &Board, shot: Shot, extra: Cell) -> Option<Vec<Cell>> {
    let mut cells = rules::route(board, shot)?;
    cells.push(extra);
    Some(cells)
}

fn depth_first(board: &Board, shot: Shot) -> Option<Vec<Cell>> {
    let mut seen = Grid::<bool>::default();
    let mut trail = vec![shot.attacker];
    loop {
        let cell = *trail.last()?;
        seen[cell] = true;
        let mut neighbours = LASER_STEPS.into_iter().map(|step| board.step(cell, step));
        match neighbours.find(|&next| board[next].stands() && !seen[next]) {
            Some(next) if next == shot.target => return Some(trail.split_off(1)),
            Some(next) => trail.push(next),
            None => trail.truncate(trail.len() - 1),
        }
    }
}
