//! POSIX's extended regular expressions, in which the longest match wins.

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::{Anchored, Input, MatchKind};

/// A count such as `{1,100000}` takes a state for each repetition.
const CACHE_BYTES: usize = 64 << 20;

pub(super) struct Pattern {
    automaton: DFA,
    cache: Cache,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Result<Self, String> {
        let config =
            DFA::config().match_kind(MatchKind::All).cache_capacity(CACHE_BYTES).skip_cache_capacity_check(true);
        let limit = regex_automata::nfa::thompson::Config::new().nfa_size_limit(Some(4 * CACHE_BYTES));
        let automaton =
            translated(text).and_then(|text| DFA::builder().configure(config).thompson(limit).build(&text).ok());
        let automaton = automaton.ok_or("a pattern is no extended regular expression, or is too large")?;
        Ok(Self { cache: automaton.create_cache(), automaton })
    }

    /// The length of the longest match at the start of `text`.
    pub(super) fn longest(&mut self, text: &str) -> Result<Option<usize>, String> {
        let found = self.automaton.try_search_fwd(&mut self.cache, &Input::new(text).anchored(Anchored::Yes));
        found.map(|found| found.map(|end| end.offset())).map_err(|cause| cause.to_string())
    }
}

/// The same in Rust's syntax. In POSIX's, a backslash only makes a letter plain, and in brackets not even that.
fn translated(text: &str) -> Option<String> {
    let plain = |letter: char| format!("\\x{{{:x}}}", u32::from(letter));
    let (mut rust, mut letters) = ("(?s)".to_owned(), text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => rust += &plain(letters.next()?),
            '?' if rust.ends_with('(') => return None,
            // It makes the repetition before it optional, and not lazy.
            '?' if text[..text.len() - letters.as_str().len() - 1].ends_with(['+', '*', '?', '}']) => rust += "{0,1}",
            '[' => {
                let after = letters.as_str();
                let mut rest = after.strip_prefix('^').unwrap_or(after);
                rust += if rest.len() < after.len() { "[^" } else { "[" };
                loop {
                    let mut next = rest.chars();
                    rest = match (next.next()?, next.clone().next(), next.clone().nth(1)) {
                        ('[', Some(':'), _) => {
                            let (class, later) = rest.split_at(rest.find(":]")? + 2);
                            rust += class;
                            later
                        }
                        (first, Some('-'), Some(last)) if last != ']' => {
                            rust += &format!("{}-{}", plain(first), plain(last));
                            &next.as_str()[1 + last.len_utf8()..]
                        }
                        (only, ..) => {
                            rust += &plain(only);
                            next.as_str()
                        }
                    };
                    if let Some(later) = rest.strip_prefix(']') {
                        rust.push(']');
                        letters = later.chars();
                        break;
                    }
                }
            }
            _ => rust.push(letter),
        }
    }
    Some(rust)
}
