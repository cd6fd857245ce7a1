//! Sentences about the mutants of a right solution, and about programs that are not edited.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use crate::base::files::shown;
use crate::base::text::{clip, count};
use crate::model::{Hole, MutantTally, Remedy, Uneditable};

impl Display for Uneditable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const LANGUAGES: &str = "only sources in C, C++, Java and Python are edited";
        match self {
            Self::NoSource => write!(f, "it is not a source file, and {LANGUAGES}"),
            Self::Joined => f.write_str("it is built together with the problem's own files"),
            Self::Language(title) => write!(f, "it is in {title}, and {LANGUAGES}"),
            Self::TooLong => f.write_str("its source is longer than 256 KiB"),
            Self::NoAnswers => f.write_str("there is no reference and no stored case to try an edit on"),
            Self::OutOfTime => {
                f.write_str("each edit would need a build of its own, which takes `judge fix` or a longer --fix-for")
            }
            Self::Unstable => f.write_str("it does not behave in the same way when it is built and run again"),
        }
    }
}

pub(super) fn summary(solution: &str, tally: &MutantTally, holes: usize, remedy: Remedy) -> String {
    let MutantTally { rejected, alike, unfinished, closed, new_cases } = *tally;
    let wrong = count(rejected + closed + holes, "wrong edit");
    let remedy = match remedy {
        Remedy::Strengthen => "--strengthen adds cases for the rest",
        Remedy::Stress | Remedy::Exhausted => "the rest need cases like these",
    };
    let parts = [
        (true, format!("the cases reject {rejected} of {wrong} of {solution}")),
        (closed > 0, format!("the other {closed} took {}", count(new_cases, "new case"))),
        (holes > 0, remedy.to_owned()),
        (alike > 0, format!("{alike} more could not be told from it")),
        (unfinished > 0, format!("time ran out for {unfinished}")),
    ];
    parts.into_iter().filter(|(applies, _)| *applies).map(|(_, part)| part).collect::<Vec<_>>().join("; ")
}

/// The likeliest hole of each line, in the order of the source.
pub(super) fn by_line(holes: &[Hole]) -> Vec<String> {
    let mut lines: BTreeMap<usize, Vec<&Hole>> = BTreeMap::new();
    holes.iter().for_each(|hole| lines.entry(hole.patch.line).or_default().push(hole));
    let describe = |holes: Vec<&Hole>| {
        let Hole { patch, shown_by } = holes[0];
        let more = if holes.len() > 1 { format!(" (and {} more here)", holes.len() - 1) } else { String::new() };
        let only_in = |mark: char, own: &str, other: &str| {
            let mut others: Vec<&str> = other.lines().collect();
            let is_new =
                |line: &&str| others.iter().position(|other| other == line).map(|at| others.remove(at)).is_none();
            own.lines()
                .filter(is_new)
                .take(3)
                .map(|line| format!("\n  {mark} {}", clip(line.trim(), 120)))
                .collect::<String>()
        };
        let (old, new) = (only_in('-', &patch.before, &patch.after), only_in('+', &patch.after, &patch.before));
        let diff =
            if old.is_empty() && new.is_empty() { "\n  with this statement moved".to_owned() } else { old + &new };
        format!("{}:{}: passes every case, but is wrong on {shown_by}{more}{diff}", shown(&patch.file), patch.line)
    };
    lines.into_values().map(describe).collect()
}
