//! Draws a game as a row of boards: the start, then the board after each turn.

use std::io::{self, Write};

use super::board::{AROUND, Board, Cell};
use super::history::{History, Played};
use super::rules::{LASER_STEPS, Weapon};
use crate::svg::{BLUE, INK, MUTED, PALE, Point, RED, Svg, Text};

/// Of a longer series of turns, the first few and the last few are drawn.
const FIRST_TURNS: usize = 7;
const LAST_TURNS: usize = 4;

const CELL: f64 = 40.0;
const MARGIN: f64 = 24.0;
const HEADER: f64 = 84.0;
const CAPTION: f64 = 42.0;
const LEAST_WIDTH: f64 = 720.0;
const MOST_WIDTH: f64 = 960.0;

const WRECK: &str = "#f8f9fa";
const ROUTE: &str = "#ffe27a";
const SPLASH: &str = "#ffb98f";
const EMPTY_SPLASH: &str = "#ffefe4";

pub(super) fn draw(history: &History, out: &mut dyn Write) -> io::Result<()> {
    let all = &history.shown;
    let left_out = FIRST_TURNS..all.len().saturating_sub(LAST_TURNS);
    let drawn: Vec<_> = (0..all.len())
        .filter(|index| !left_out.contains(index))
        .map(|index| &all[index])
        .collect();
    let layout = Layout::new(&history.end, drawn.len() + 1);

    let outcome = history.outcome();
    let mut svg = Svg::open(out, layout.size(), &outcome)?;
    svg.text((MARGIN, 28.0), Text::new(15.0, INK).bold(), &outcome)?;
    draw_legend(&mut svg)?;
    let mut note = "Cells are (row,column), and show the power after the turn.".to_owned();
    if !left_out.is_empty() {
        let (first, last) = (all[left_out.start].number(), all[left_out.end - 1].number());
        note += &format!(" Not drawn: --turns {first}..{last}");
    }
    svg.text((MARGIN, 74.0), Text::new(12.0, MUTED), &note)?;

    draw_opening(
        &mut svg,
        layout.panel(0),
        all.first().map_or(&history.end, |played| &played.before),
    )?;
    for (index, played) in (1..).zip(drawn) {
        draw_turn(&mut svg, layout.panel(index), played)?;
    }
    svg.close()
}

/// Equal panels, in rows.
struct Layout {
    pitch: Point,
    per_row: usize,
    panels: usize,
}

impl Layout {
    fn new(board: &Board, panels: usize) -> Self {
        let pitch = (
            board.columns as f64 * CELL + 1.5 * MARGIN,
            board.rows as f64 * CELL + CAPTION + MARGIN,
        );
        Self {
            pitch,
            per_row: panels.min((MOST_WIDTH / pitch.0) as usize),
            panels,
        }
    }

    fn size(&self) -> Point {
        let width = MARGIN + self.per_row as f64 * self.pitch.0;
        (
            width.max(LEAST_WIDTH),
            HEADER + self.panels.div_ceil(self.per_row) as f64 * self.pitch.1 + MARGIN / 2.0,
        )
    }

    fn panel(&self, index: usize) -> Panel {
        let (row, column) = ((index / self.per_row) as f64, (index % self.per_row) as f64);
        Panel {
            x: MARGIN + column * self.pitch.0,
            y: HEADER + CAPTION + MARGIN / 2.0 + row * self.pitch.1,
        }
    }
}

/// The top left corner of one board.
#[derive(Clone, Copy)]
struct Panel {
    x: f64,
    y: f64,
}

impl Panel {
    fn centre(self, cell: Cell) -> Point {
        (
            self.x + (cell.column as f64 + 0.5) * CELL,
            self.y + (cell.row as f64 + 0.5) * CELL,
        )
    }

    fn caption(self, svg: &mut Svg, heading: &str, detail: &str) -> io::Result<()> {
        svg.text(
            (self.x, self.y - 26.0),
            Text::new(14.0, INK).bold(),
            heading,
        )?;
        svg.text((self.x, self.y - 10.0), Text::new(12.0, MUTED), detail)
    }

    /// A cell with its power and, under that, what the turn did to it.
    fn cell(
        self,
        svg: &mut Svg,
        cell: Cell,
        fill: &str,
        power: i32,
        change: i32,
    ) -> io::Result<()> {
        let (x, y) = self.centre(cell);
        svg.rectangle(
            (x - CELL / 2.0 + 1.0, y - CELL / 2.0 + 1.0),
            (CELL - 2.0, CELL - 2.0),
            fill,
        )?;
        let ink = if [BLUE, RED].contains(&fill) {
            "white"
        } else {
            INK
        };
        let large = Text::new(12.0, ink).centred();
        match (power, change) {
            (0, 0) => Ok(()),
            (_, 0) => svg.text((x, y + 4.0), large, &power.to_string()),
            _ => {
                svg.text((x, y - 1.0), large, &power.to_string())?;
                svg.text(
                    (x, y + 11.0),
                    Text::new(9.0, ink).centred(),
                    &format!("{change:+}"),
                )
            }
        }
    }
}

fn draw_legend(svg: &mut Svg) -> io::Result<()> {
    let entries = [
        (BLUE, "attacker"),
        (RED, "target"),
        (ROUTE, "laser route"),
        (SPLASH, "splash"),
        (PALE, "not involved"),
    ];
    for (index, (colour, name)) in (0..).zip(entries) {
        let x = MARGIN + f64::from(index) * 110.0;
        svg.rectangle((x, 41.0), (14.0, 14.0), colour)?;
        svg.text((x + 20.0, 53.0), Text::new(12.0, INK), name)?;
    }
    Ok(())
}

fn draw_opening(svg: &mut Svg, panel: Panel, board: &Board) -> io::Result<()> {
    let heading = match board.turn {
        0 => "Start".to_owned(),
        turn => format!("After turn {turn}"),
    };
    panel.caption(
        svg,
        &heading,
        &format!("an attacker gains {}", board.boost()),
    )?;
    board.cells().try_for_each(|cell| {
        panel.cell(
            svg,
            cell,
            if board[cell].stands() { PALE } else { WRECK },
            board[cell].power,
            0,
        )
    })
}

fn draw_turn(svg: &mut Svg, panel: Panel, played: &Played) -> io::Result<()> {
    let Played {
        before,
        attack,
        after,
    } = played;
    let weapon = if attack.weapon == Weapon::Laser {
        "laser"
    } else {
        "shell"
    };
    let detail = format!(
        "{} hits {} for {}",
        attack.shot.attacker, attack.shot.target, attack.power
    );
    panel.caption(svg, &format!("Turn {}: {weapon}", played.number()), &detail)?;
    for cell in after.cells() {
        let (fill, change) = part_played(played, cell);
        panel.cell(svg, cell, fill, after[cell].power, change)?;
    }
    if attack.weapon == Weapon::Laser {
        svg.lines(arrows(panel, before, &attack.route()), INK, 2.0)?;
    }
    Ok(())
}

/// A cell's colour, and what it gained or was dealt.
fn part_played(played: &Played, cell: Cell) -> (&'static str, i32) {
    let Played { before, attack, .. } = played;
    let is_shell = attack.weapon == Weapon::Shell;
    if cell == attack.shot.attacker {
        (BLUE, before.boost())
    } else if cell == attack.shot.target {
        (RED, -attack.power)
    } else if attack.bystanders.contains(&cell) {
        (if is_shell { SPLASH } else { ROUTE }, -(attack.power / 2))
    } else if played.repaired(cell) {
        (PALE, 1)
    } else if is_shell
        && AROUND
            .iter()
            .any(|&step| before.step(attack.shot.target, step) == cell)
    {
        (EMPTY_SPLASH, 0)
    } else {
        (WRECK, 0)
    }
}

/// An arrowhead on each border that the laser crosses: at both edges, where it wraps.
fn arrows(panel: Panel, board: &Board, route: &[Cell]) -> Vec<Vec<Point>> {
    let mut arrows = Vec::new();
    for pair in route.windows(2) {
        for step in LASER_STEPS
            .into_iter()
            .filter(|&step| board.step(pair[0], step) == pair[1])
        {
            let (across, down) = (step.1 as f64, step.0 as f64);
            for (cell, side) in [(pair[0], CELL / 2.0), (pair[1], -CELL / 2.0)] {
                let (x, y) = panel.centre(cell);
                let at = |ahead: f64, aside: f64| {
                    (
                        x + across * (side + ahead) + down * aside,
                        y + down * (side + ahead) + across * aside,
                    )
                };
                arrows.push(vec![at(-2.5, -5.0), at(2.5, 0.0), at(-2.5, 5.0)]);
            }
        }
    }
    arrows.dedup();
    arrows
}
