//! A folder that holds a whole round: a.cpp and b.py, with a1.in and b1.in.
//!
//! A case belongs to the program that it is named after. A program runs its own cases, and those that are nobody's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::files;
use crate::base::text::plain_name;
use crate::build::Languages;
use crate::model::RoundPart;
use crate::problem::store::{CASE_FOLDERS, case_names, has_case_extension};

/// These are problems even before they have a program. Later letters are also the names of sizes, as in `n100.in`.
const LETTERS: std::ops::RangeInclusive<char> = 'a'..='j';

/// Programs and cases of a single problem have such names.
#[rustfmt::skip]
const NO_PROBLEMS: &[&str] = &[
    "brute", "check", "checker", "gen", "generator", "in", "input", "main", "naive", "random", "ref", "sample", "slow",
    "sol", "solution", "stress", "test", "tests",
];

/// Whether a folder of this name, in lower case, is there to hold cases.
pub(super) fn is_for_cases(name: &str) -> bool {
    CASE_FOLDERS.iter().chain(&["cases", "found", "secret"]).any(|own| *own == name)
}

pub(super) struct Round {
    /// The names of the programs, in lower case.
    programs: BTreeSet<String>,
    cases: Vec<String>,
}

impl Round {
    /// It looks for cases only in the subfolders that a round would have, since `folder` may be a whole home folder.
    pub(super) fn read(folder: &Path, languages: &Languages) -> Self {
        let is_source = |path: &PathBuf| !has_case_extension(path) && languages.of(path).is_some();
        let (sources, others): (Vec<_>, Vec<_>) = files::entries(folder).into_iter().partition(is_source);
        let programs: BTreeSet<String> = sources.iter().map(|path| files::stem(path).to_lowercase()).collect();
        let may_hold_cases = |subfolder: &Path| {
            let name = files::stem(subfolder).to_lowercase();
            is_for_cases(&name) || programs.contains(&name) || letter_of(&name).is_some()
        };
        let mut round = Self::new(programs.clone(), Vec::new());
        // Most folders are no round, and are spared a second search for their cases.
        if others.iter().any(|path| may_hold_cases(path) || round.owner(&files::stem(path), true).is_some()) {
            round.cases = case_names(folder, &may_hold_cases).unwrap_or_default();
        }
        round
    }

    fn new(all: BTreeSet<String>, cases: Vec<String>) -> Self {
        // Beside a.cpp, a2.cpp and a-slow.py are further programs for A. 1.cpp is as likely an attempt as a problem.
        let is_variant = |name: &str| {
            name.char_indices().any(|(end, _)| all.contains(&name[..end]) && is_named_after(name, &name[..end]))
        };
        let is_problem = |name: &&String| {
            !is_variant(name)
                && !NO_PROBLEMS.contains(&name.as_str())
                && !name.parse::<u8>().is_ok_and(|number| number < 100)
        };
        Self { programs: all.iter().filter(is_problem).cloned().collect(), cases }
    }

    /// The problem of the program of this name, and its cases. `None` where all the cases are its own.
    pub(super) fn part_of(&self, program: &str) -> Option<(String, Arc<RoundPart>)> {
        let (program, letter) = (program.to_lowercase(), letter_of(program));
        let owners: Vec<Option<String>> = self.cases.iter().map(|case| self.owner(case, letter.is_some())).collect();
        let is_own = |owner: &String| is_named_after(&program, owner);
        let name = match owners.iter().flatten().find(|owner| is_own(owner)) {
            Some(owner) => owner.clone(),
            // With no cases yet, it is a new problem only where the folder is plainly a round.
            None => {
                let with_cases: BTreeSet<_> =
                    owners.iter().flatten().filter(|owner| self.programs.contains(*owner)).collect();
                letter.filter(|_| with_cases.len() > 1)?
            }
        };
        let part = self.part(&program, false);
        (!part.others.is_empty()).then_some((name, part))
    }

    /// The cases of a program that is known to be one of a round. If the part `is_closed`, those that are nobody's are left out.
    pub(super) fn part(&self, program: &str, is_closed: bool) -> Arc<RoundPart> {
        let (program, saved) = (program.to_lowercase(), format!("found/{}-", plain_name(program).to_lowercase()));
        let is_own = |case: &String| match self.owner(case, letter_of(&program).is_some()) {
            _ if case.to_lowercase().starts_with(&saved) => true,
            Some(owner) => is_named_after(&program, &owner),
            None => !is_closed,
        };
        let (own, others): (Vec<_>, Vec<_>) = self.cases.iter().cloned().partition(is_own);
        Arc::new(RoundPart { own, others: others.into_iter().collect(), is_closed })
    }

    /// The longest program's name that a case, or a folder that it lies in, is named after.
    fn owner(&self, case: &str, with_letters: bool) -> Option<String> {
        case.to_lowercase().split('/').find_map(|part| {
            let starts = part.char_indices().rev().map(|(at, last)| &part[..at + last.len_utf8()]);
            let is_letter =
                |start: &str| with_letters && start.len() == 1 && start.starts_with(|c| LETTERS.contains(&c));
            // A saved case is named by a digest, which can look like `b1234567`.
            let mut starts = starts.filter(|start| self.programs.contains(*start) || is_letter(start));
            starts.find(|start| is_named_after(part, start) && !is_digest(part)).map(str::to_owned)
        })
    }
}

/// The `a` of `A`, `a2` or `a-slow`, which begins the name of a problem or of its program.
pub(crate) fn letter_of(name: &str) -> Option<String> {
    let (name, letter) = (name.to_lowercase(), name.get(..1)?.to_lowercase());
    (letter.starts_with(char::is_alphabetic) && is_named_after(&name, &letter)).then_some(letter)
}

/// Whether `name` is `start`, perhaps with a number, and perhaps with more after a separator.
pub(super) fn is_named_after(name: &str, start: &str) -> bool {
    let Some(rest) = name.strip_prefix(start) else { return false };
    // 1000 is no case of 100.
    let rest = if start.parse::<u64>().is_ok() { rest } else { rest.trim_start_matches(|c: char| c.is_ascii_digit()) };
    !start.is_empty() && (rest.is_empty() || rest.starts_with(['-', '_', '.', ' ']))
}

fn is_digest(name: &str) -> bool {
    name.split('-').next().is_some_and(|first| first.len() == 8 && first.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_program_gets_its_own_cases_and_nobodys() {
        for (programs, cases, program, own) in [
            ("a b", "a1 a2 b1 c1", "a", Some("a1 a2")),
            ("a b", "A-1 tests/b_1 b/1 both", "B", Some("tests/b_1 b/1 both")),
            (
                "a a2 a_brute",
                "a1 a2 b1 found/a-12345678 found/b1234567",
                "a_brute",
                Some("a1 a2 found/a-12345678 found/b1234567"),
            ),
            ("c1 c2", "c1-1 c11 c2-1", "c1", Some("c1-1 c11")),
            ("cow barn", "cow barn1 cows", "cow", Some("cow cows")),
            ("100 1000", "100 1000-1", "100", Some("100")),
            ("a b c", "a1 b1", "c", Some("")),
            // One problem each.
            ("a", "a1 a2 n100 big", "a", None),
            ("a", "b1 c1", "a", None),
            ("a b", "a1", "b", None),
            ("sum gen brute", "sum1 gen1 brute1", "sum", None),
            ("1 2", "1 2", "1", None),
            ("a b mine", "a1 b1", "mine", None),
        ] {
            let round =
                Round::new(programs.split(' ').map(Into::into).collect(), cases.split(' ').map(Into::into).collect());
            assert_eq!(
                round.part_of(program).map(|(_, part)| part.own.join(" ")).as_deref(),
                own,
                "{program} in {cases}"
            );
        }
    }
}
