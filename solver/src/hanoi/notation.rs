//! Positions as people write them: `aacbcb`, `1,2 // 4,6 // 3,5` or `{{1,2},{4,6},{3,5}}`.

use std::collections::BTreeMap;

use super::position::{Peg, Position};
use crate::Error;
use crate::words::{counted, quoted};

/// The peg of each disk that a text names.
type Placement = BTreeMap<usize, Peg>;

/// The text of the case that goes from one written position to another.
pub(crate) fn case_between(from: &str, to: &str, max_disks: u16) -> Result<String, Error> {
    let refuse = |flag, text, cause| Error::Refused(format!("{flag} {}: {cause}", quoted(text)));
    let start = place(from, max_disks.into()).map_err(|cause| refuse("--from", from, cause))?;
    let goal = place(to, max_disks.into()).map_err(|cause| refuse("--to", to, cause))?;

    let disks = start.keys().chain(goal.keys()).copied().max().unwrap_or(0);
    let start = complete(&start, disks).map_err(|cause| refuse("--from", from, cause))?;
    let goal = complete(&goal, disks).map_err(|cause| refuse("--to", to, cause))?;
    Ok(format!("{disks}\n{start}\n{goal}\n"))
}

fn place(text: &str, max_disks: usize) -> Result<Placement, String> {
    let text = text.trim();
    let disks = if text.starts_with(['{', '[']) {
        on_stacks(&bracketed(text)?)?
    } else if text.contains(|character: char| character == '/' || character.is_ascii_digit()) {
        let separator = if text.contains("//") { "//" } else { "/" };
        on_stacks(&text.split(separator).collect::<Vec<_>>())?
    } else {
        by_letter(text)?
    };

    let mut placement = Placement::new();
    for (disk, peg) in disks {
        if !(1..=max_disks).contains(&disk) {
            return Err(format!("it has a disk {disk}, but this problem's disks run from 1 to {max_disks}"));
        }
        if placement.insert(disk, peg).is_some() {
            return Err(format!("disk {disk} appears twice"));
        }
    }
    if placement.is_empty() {
        return Err("it has no disks".to_owned());
    }
    Ok(placement)
}

fn complete(placement: &Placement, disks: usize) -> Result<Position, String> {
    let pegs = (1..=disks).map(|disk| {
        let missing = || format!("disk {disk} is missing; both positions need disks 1 to {disks}");
        placement.get(&disk).copied().ok_or_else(missing)
    });
    pegs.collect::<Result<_, _>>().map(Position)
}

fn by_letter(text: &str) -> Result<Vec<(usize, Peg)>, String> {
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    let disks = (1..).zip(letters).map(|(disk, letter)| match Peg::named(letter.to_ascii_uppercase()) {
        Some(peg) => Ok((disk, peg)),
        None => Err(format!("it has {} for disk {disk}, but the pegs are A, B and C", quoted(&letter.to_string()))),
    });
    disks.collect()
}

/// The insides of the inner pairs of `{{1,2},{},{3}}` or `[[1,2],[],[3]]`.
fn bracketed(text: &str) -> Result<Vec<&str>, String> {
    const OPEN: [char; 2] = ['{', '['];
    const CLOSE: [char; 2] = ['}', ']'];
    let malformed = || "its brackets should read like {{1,2},{},{3}}".to_owned();

    let inside = text.strip_prefix(OPEN).and_then(|text| text.strip_suffix(CLOSE));
    let mut rest = inside.ok_or_else(malformed)?.trim();
    let mut stacks = Vec::new();
    while !rest.is_empty() {
        let pair = rest.strip_prefix(OPEN).and_then(|rest| rest.split_once(CLOSE));
        let (stack, after) = pair.ok_or_else(malformed)?;
        stacks.push(stack);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(stacks)
}

/// The disks of three stacks. A set of disks stacks in only one way, so their order is free.
fn on_stacks(stacks: &[&str]) -> Result<Vec<(usize, Peg)>, String> {
    if stacks.len() != Peg::ALL.len() {
        let pegs = counted(stacks.len(), "peg");
        return Err(format!("it has {pegs}, not 3; write x for an empty one, as in `1,2 // x // 3`"));
    }
    let mut disks = Vec::new();
    for (stack, peg) in stacks.iter().zip(Peg::ALL) {
        if stack.trim().eq_ignore_ascii_case("x") {
            continue;
        }
        for word in stack.split(is_separator).filter(|word| !word.is_empty()) {
            let disk = word.parse().map_err(|_| format!("{} on peg {peg} is not a disk's number", quoted(word)))?;
            disks.push((disk, peg));
        }
    }
    Ok(disks)
}

fn is_separator(character: char) -> bool {
    character == ',' || character.is_whitespace()
}
