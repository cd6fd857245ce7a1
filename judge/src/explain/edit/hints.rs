//! What is known besides the source, and makes some edits likelier than others.

/// How the program fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symptom {
    /// It is right, and its edits are to be wrong.
    #[default]
    None,
    /// Its output is wrong.
    WrongOutput,
    /// It ends with an error.
    Crash,
    /// It does not end in time.
    Hang,
}

/// What the edits can draw on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// How the program fails.
    pub symptom: Symptom,
    /// Whether a checked build saw a number overflow, or it fails only on large ones.
    pub overflows: bool,
    /// The names in the condition under which it fails, and the large numbers there.
    pub names: Vec<String>,
    pub thresholds: Vec<i128>,
    /// The first words of the right answer to the input that it fails on.
    pub expected: Vec<String>,
    /// The first words that it printed there.
    pub printed: Vec<String>,
    /// The words other than numbers that right answers are made of.
    pub words: Vec<String>,
    /// The bounds in the description of the input.
    pub bounds: Vec<i128>,
    /// The letters and signs in the input that it fails on.
    pub letters: Vec<char>,
}

impl Hints {
    /// The numbers in the right answer that the program did not print.
    pub(super) fn missing_numbers(&self) -> Vec<i128> {
        let missing = self.expected.iter().filter(|word| !self.printed.contains(word));
        missing.filter_map(|word| word.parse().ok()).take(2).collect()
    }

    /// Whether a number on either side is so large that it hints at an overflow or a modulus.
    pub(super) fn has_large_numbers(&self) -> bool {
        let mut numbers = self.expected.iter().chain(&self.printed).filter_map(|word| word.parse::<f64>().ok());
        numbers.any(|number| number.abs() > 1e8)
    }
}
