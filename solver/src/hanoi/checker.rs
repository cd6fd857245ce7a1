//! The checker of hanoi-path, which accepts every shortest route.

use num_bigint::BigUint;

use super::position::{Move, Peg};
use super::problems::Path;
use super::route::Journey;
use crate::input::decode;
use crate::puzzle::Puzzle;
use crate::words::{counted, quoted};

/// What the checker makes of an output, with a message of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// The output is a shortest route.
    Accepted(String),
    /// A move is illegal, the goal is missed, or the route is longer than need be.
    Wrong(String),
    /// The output is not a number followed by moves.
    Malformed(String),
    /// The input or the stored answer is at fault, so the output cannot be judged.
    Failed(String),
}

impl Check {
    /// The greatest size of an output, in bytes. The longest route takes under 512 KiB.
    pub const OUTPUT_LIMIT: usize = 16 << 20;
}

/// Replays `output` on the hanoi-path case `input`. Of the stored `answer`, only the number of
/// moves is read, and it must be right.
pub fn check_hanoi_path(input: &[u8], output: &[u8], answer: &[u8]) -> Check {
    match check(input, output, answer) {
        Ok(moves) => Check::Accepted(format!("a shortest route, of {}", counted(moves, "move"))),
        Err(rejection) => rejection,
    }
}

fn check(input: &[u8], output: &[u8], answer: &[u8]) -> Result<usize, Check> {
    let Path(journey) = Path::parse(input).map_err(|error| Check::Failed(format!("the input is invalid: {error}")))?;
    let distance = journey.distance();
    check_stored(answer, &distance).map_err(Check::Failed)?;

    if output.len() > Check::OUTPUT_LIMIT {
        let limit = Check::OUTPUT_LIMIT >> 20;
        return Err(Check::Malformed(format!("the output is over {limit} MiB, far longer than any shortest route")));
    }
    let output = String::from_utf8_lossy(output);
    let mut words = output.split_ascii_whitespace();
    let announced = read_count(words.next()).map_err(Check::Malformed)?;
    let made = replay(&journey, words)?;
    if made != announced {
        let announced = counted(announced, "move");
        Err(Check::Wrong(format!("the output announces {announced}, but lists {made}")))
    } else if BigUint::from(made) != distance {
        let made = counted(made, "move");
        Err(Check::Wrong(format!("the route is longer than need be: {made}, where the shortest has {distance}")))
    } else {
        Ok(made)
    }
}

fn check_stored(answer: &[u8], distance: &BigUint) -> Result<(), String> {
    let answer = decode(answer).map_err(|error| format!("the stored answer is invalid: {error}"))?;
    match answer.split_whitespace().next() {
        Some(stored) if stored == distance.to_string() => Ok(()),
        Some(stored) => Err(format!("the stored answer opens with {}, but the distance is {distance}", quoted(stored))),
        None => Err("the stored answer is empty".to_owned()),
    }
}

fn read_count(word: Option<&str>) -> Result<usize, String> {
    let word = word.ok_or("the output is empty; it should open with the number of moves")?;
    read_number(word).ok_or_else(|| format!("the output opens with {}, not with the number of moves", quoted(word)))
}

/// Makes the moves, and counts them if they reach the goal.
fn replay<'a>(journey: &Journey, words: impl Iterator<Item = &'a str>) -> Result<usize, Check> {
    let mut position = journey.start.clone();
    let mut made = 0;
    for word in words {
        made += 1;
        let step = read_move(word).ok_or_else(|| {
            Check::Malformed(format!("move {made} is {}, but a move is written like `1:A->C`", quoted(word)))
        })?;
        position
            .allows(step)
            .map_err(|why| Check::Wrong(format!("move {made}, {step}, is illegal in {position}: {why}")))?;
        position.make(step);
    }
    if position != journey.goal {
        return Err(Check::Wrong(format!(
            "the goal is missed: after {} the position is {position}, not {}",
            counted(made, "move"),
            journey.goal
        )));
    }
    Ok(made)
}

fn read_move(word: &str) -> Option<Move> {
    let (disk, pegs) = word.split_once(':')?;
    let &[from, b'-', b'>', to] = pegs.as_bytes() else {
        return None;
    };
    Some(Move { disk: read_number(disk)?, from: Peg::named(from.into())?, to: Peg::named(to.into())? })
}

/// A number as programs print it: no sign and no leading zero.
fn read_number(word: &str) -> Option<usize> {
    word.parse().ok().filter(|_| word == "0" || !word.starts_with(['+', '0']))
}
