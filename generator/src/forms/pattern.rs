//! A pattern as an automaton that checks a string, and mends one of a given length, in linear time.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::Flaw;
use crate::syntax::Op;

const MAX_LETTERS: usize = 256;
const MAX_STATES: usize = 2_500;
const MAX_WORK: usize = 20_000_000;
const TOO_COMPLEX: &str = "this pattern is too complex; put a long length in brackets, as in `S[1..1e5]: /[a-z]+/`";

/// A letter is its place in `alphabet`. State 0 is the start.
#[derive(Debug)]
pub(crate) struct Automaton {
    pub(crate) alphabet: Vec<char>,
    /// For each state and letter.
    next: Vec<Vec<Option<u16>>>,
    /// For each number of letters, the states that accept after exactly so many. From `cycle_start` on, these repeat.
    finishing: Vec<Vec<bool>>,
    cycle_start: usize,
}

impl Automaton {
    pub(crate) fn new(pattern: &str) -> Result<Automaton, String> {
        // The library's own classes would need its Unicode tables.
        let spelled = pattern.split(r"\\").map(|part| part.replace(r"\d", "[0-9]").replace(r"\w", "[0-9A-Za-z_]"));
        let hir = regex_syntax::parse(&spelled.collect::<Vec<_>>().join(r"\\")).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => format!("in this pattern: {}", error.kind()),
            _ => "in this pattern, list the characters, as in `[a-z]`".to_owned(),
        })?;
        let mut nfa = Nfa { nodes: vec![Node::Accept], work: 0 };
        let start = nfa.add(&hir, 0)?;
        let alphabet = nfa.alphabet()?;
        let mut states = IndexSet::from([nfa.closure(vec![start])?]);
        let mut next = Vec::new();
        while let Some(nodes) = states.get_index(next.len()).cloned() {
            let mut row = Vec::new();
            for &letter in &alphabet {
                let reached = nfa.step(&nodes, letter)?;
                row.push((!reached.is_empty()).then(|| states.insert_full(reached).0 as u16));
            }
            next.push(row);
            if states.len() > MAX_STATES {
                return Err(TOO_COMPLEX.into());
            }
        }
        let (finishing, cycle_start) = finishing(&next, states.iter().map(|nodes| nodes.contains(&0)).collect())?;
        Ok(Automaton { alphabet, next, finishing, cycle_start })
    }

    fn finishes(&self, state: usize, letters: usize) -> bool {
        let period = self.finishing.len() - self.cycle_start;
        let at = letters.checked_sub(self.cycle_start).map_or(letters, |beyond| self.cycle_start + beyond % period);
        self.finishing[at][state]
    }

    pub(crate) fn transitions(&self) -> &[Vec<Option<u16>>] {
        &self.next
    }

    pub(crate) fn accepting_states(&self) -> impl Iterator<Item = usize> {
        (0..self.next.len()).filter(|&state| self.finishes(state, 0))
    }

    /// The length of the shortest string, and of the longest if there is one.
    pub(crate) fn lengths(&self) -> Option<(usize, Option<usize>)> {
        let is_possible = |&length: &usize| self.finishes(0, length);
        let longest = (0..self.finishing.len()).rfind(is_possible)?;
        Some(((0..=longest).find(is_possible)?, (longest < self.cycle_start).then_some(longest)))
    }

    /// The greatest number that divides the difference of any two strings' lengths.
    pub(crate) fn stride(&self) -> i128 {
        let mut lengths = (0..2 * self.finishing.len()).filter(|&length| self.finishes(0, length));
        let shortest = lengths.next().unwrap_or(0);
        lengths.fold(0, |stride, length| Op::Gcd.apply(stride, (length - shortest) as i128).unwrap_or(1))
    }

    /// The length of some string, within `lo..=hi`: `wanted`, or the nearest below it, or else above.
    pub(crate) fn length_near(&self, wanted: usize, lo: usize, hi: usize) -> Option<usize> {
        let reach = self.finishing.len();
        let shorter = (lo..=wanted).rev().take(reach).chain((lo..=wanted.min(self.cycle_start)).rev());
        shorter.chain((wanted..=hi).take(reach)).find(|&length| self.finishes(0, length))
    }

    pub(crate) fn flaw(&self, held: &[i64]) -> Option<Flaw> {
        let mut state = 0;
        for (at, &letter) in held.iter().enumerate() {
            match self.next[state][letter as usize] {
                Some(next) => state = next.into(),
                None => {
                    return Some((at, format!("is `{}`, which cannot stand there", self.alphabet[letter as usize])));
                }
            }
        }
        (!self.finishes(state, 0)).then(|| (held.len(), "is missing: the string cannot end there".into()))
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        let held = text.chars().map(|letter| Some(self.alphabet.iter().position(|&known| known == letter)? as i64));
        held.collect::<Option<Vec<_>>>().is_some_and(|held| self.flaw(&held).is_none())
    }

    /// Changes the letters that must change. Some string has this length.
    pub(crate) fn mend(&self, held: &mut [i64]) {
        let (mut state, mut choices) = (0, Vec::new());
        for (left, letter) in (0..held.len()).rev().zip(held) {
            let fits = |&letter: &usize| self.next[state][letter].is_some_and(|next| self.finishes(next.into(), left));
            if !fits(&(*letter as usize)) {
                choices.clear();
                choices.extend((0..self.alphabet.len()).filter(fits));
                *letter = choices[*letter as usize % choices.len()] as i64;
            }
            state = self.next[state][*letter as usize].map_or(state, usize::from);
        }
    }
}

fn finishing(next: &[Vec<Option<u16>>], accepting: Vec<bool>) -> Result<(Vec<Vec<bool>>, usize), String> {
    let successors: Vec<BTreeSet<u16>> = next.iter().map(|row| row.iter().flatten().copied().collect()).collect();
    let most = MAX_WORK / successors.iter().map(|states| 1 + states.len()).sum::<usize>();
    let (mut seen, mut latest) = (IndexSet::new(), accepting);
    while seen.len() <= most.min(2 * MAX_STATES) {
        let earlier = successors.iter().map(|states| states.iter().any(|&state| latest[usize::from(state)])).collect();
        if let (cycle_start, false) = seen.insert_full(std::mem::replace(&mut latest, earlier)) {
            return Ok((seen.into_iter().collect(), cycle_start));
        }
    }
    Err(TOO_COMPLEX.into())
}

enum Node {
    Accept,
    /// One of these letters, which are sorted, and then that node.
    Letter(Vec<char>, usize),
    Any(Vec<usize>),
}

/// Thompson's automaton. Node 0 accepts.
struct Nfa {
    nodes: Vec<Node>,
    work: usize,
}

impl Nfa {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work += work;
        if self.work > MAX_WORK { Err(TOO_COMPLEX.into()) } else { Ok(()) }
    }

    fn push(&mut self, node: Node) -> Result<usize, String> {
        self.nodes.push(node);
        self.spend(MAX_WORK / MAX_STATES / 8).map(|()| self.nodes.len() - 1)
    }

    /// The node that matches `hir` and then goes on to `then`.
    fn add(&mut self, hir: &Hir, then: usize) -> Result<usize, String> {
        self.spend(10)?;
        match hir.kind() {
            HirKind::Empty => Ok(then),
            HirKind::Look(_) => Err("a pattern matches the whole field, and needs no `^` or `$`".into()),
            HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0)
                .chars()
                .try_rfold(then, |then, letter| self.push(Node::Letter(vec![letter], then))),
            HirKind::Class(class) => self.push(Node::Letter(letters_of(class), then)),
            HirKind::Capture(group) => self.add(&group.sub, then),
            HirKind::Concat(parts) => parts.iter().try_rfold(then, |then, part| self.add(part, then)),
            HirKind::Alternation(choices) => {
                let starts = choices.iter().map(|choice| self.add(choice, then)).collect::<Result<_, _>>()?;
                self.push(Node::Any(starts))
            }
            HirKind::Repetition(repeated) => {
                let optional = match repeated.max {
                    Some(most) => (repeated.min..most).try_fold(then, |more, _| {
                        let once = self.add(&repeated.sub, more)?;
                        self.push(Node::Any(vec![once, then]))
                    })?,
                    None => {
                        let again = self.push(Node::Any(Vec::new()))?;
                        self.nodes[again] = Node::Any(vec![self.add(&repeated.sub, again)?, then]);
                        again
                    }
                };
                (0..repeated.min).try_fold(optional, |then, _| self.add(&repeated.sub, then))
            }
        }
    }

    /// With the plainest letters first, since shrinking moves toward the first.
    fn alphabet(&self) -> Result<Vec<char>, String> {
        let mut ranks = HashMap::new();
        for node in &self.nodes {
            if let Node::Letter(letters, _) = node {
                ranks.extend(letters.iter().map(|&c| (c, (!c.is_lowercase(), !c.is_alphanumeric(), c == ' ', c))));
            }
        }
        if ranks
            .keys()
            .any(|&letter| letter.is_control() || letter.is_whitespace() && letter != ' ' || letter == '\u{feff}')
        {
            return Err("a pattern can match plain spaces, but no other white space".into());
        }
        if !(1..=MAX_LETTERS).contains(&ranks.len()) {
            return Err(format!("a pattern matches from 1 to {MAX_LETTERS} different characters"));
        }
        let mut letters: Vec<_> = ranks.keys().copied().collect();
        letters.sort_by_key(|letter| ranks[letter]);
        Ok(letters)
    }

    fn step(&mut self, nodes: &BTreeSet<usize>, letter: char) -> Result<BTreeSet<usize>, String> {
        self.spend(nodes.len())?;
        let after = nodes.iter().filter_map(|&node| match &self.nodes[node] {
            Node::Letter(letters, then) if letters.binary_search(&letter).is_ok() => Some(*then),
            _ => None,
        });
        self.closure(after.collect())
    }

    fn closure(&mut self, mut pending: Vec<usize>) -> Result<BTreeSet<usize>, String> {
        let mut reached = BTreeSet::new();
        while let Some(node) = pending.pop() {
            self.spend(4)?;
            if let (true, Node::Any(choices)) = (reached.insert(node), &self.nodes[node]) {
                pending.extend(choices);
            }
        }
        reached.retain(|&node| !matches!(self.nodes[node], Node::Any(_)));
        Ok(reached)
    }
}

/// A class as wide as `.` or `[^,]` stands for its printable ASCII characters.
fn letters_of(class: &Class) -> Vec<char> {
    let ranges: Vec<(char, char)> = match class {
        Class::Unicode(class) => class.iter().map(|range| (range.start(), range.end())).collect(),
        Class::Bytes(class) => class.iter().map(|range| (range.start().into(), range.end().into())).collect(),
    };
    let is_wide = ranges.last().is_some_and(|&(_, last)| last == char::MAX);
    let letters = ranges.into_iter().flat_map(|(first, last)| first..=last).take(MAX_LETTERS + 1);
    letters.filter(|letter| !is_wide || (' '..='~').contains(letter)).collect()
}
