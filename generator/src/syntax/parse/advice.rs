//! The forms that people are after when they write a word that the language does not have.

/// Words from statements and from other languages, and how to say the same here.
const INSTEAD: [(&[&str], &str); 13] = [
    (&["prime", "primes", "isprime", "is_prime"], "write `P: 2..1e9 prime`"),
    (&["distinct", "unique", "different"], "write `A[N]: 1..9 distinct`, or `repeat N distinct(a, b) { ... }`"),
    (&["sorted", "increasing", "ascending", "is_sorted"], "write `A[N]: 1..9 sorted`, and add `distinct` for `<`"),
    (&["descending", "reversed", "nonincreasing"], "write `A[N]: 1..9 decreasing`"),
    (&["real", "float", "double", "decimal"], "show the decimals in the bounds, as in `x: 0.00..1.00`"),
    (&["balanced", "brackets", "parentheses"], "write `S[2*N]: brackets \"()\"`"),
    (&["parent", "tree"], "write `P[N-1]: parents`, or `tree N { u, v }` for edges"),
    (&["while", "until", "end"], "write `repeat 1..50 { ... } until \"0 0\"`"),
    (&["if", "switch", "case"], "write `oneof { require t == 1; ... | require t == 2; ... }`"),
    (&["reach", "reachable", "path"], "write `graph N, M reach(1, N) { u, v }`"),
    (&["answer", "output"], "write `discard if answer == \"-1\"`"),
    (&["in", "oneof", "choice", "pick"], "write a set, as in `x: {1, 2, 4}`, or `x: from A`"),
    (&["bigint", "digits"], "write the bound as it is, as in `X: 1..10^1000`"),
];

/// "; " and how to say what `word` is meant to, or nothing.
pub(crate) fn instead_of(word: &str) -> String {
    let found = INSTEAD.iter().find(|(words, _)| words.iter().any(|known| known.eq_ignore_ascii_case(word)));
    found.map(|(_, advice)| format!("; {advice}")).unwrap_or_default()
}
