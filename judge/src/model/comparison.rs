//! The ways in which an output can be asked to match an answer.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Option<Tolerance>,
    /// ASCII letters match in either case.
    pub ignore_case: bool,
    /// The tolerance does not apply where both numbers are written as integers.
    pub exact_integers: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The same words, however they are spaced.
    #[default]
    Tokens,
    /// The same lines, but for white space at their ends and blank lines after the last.
    Lines,
    /// The same bytes.
    Exact,
    /// The same lines in any order, each with the same words. Blank lines do not count.
    Unordered,
    /// The same words on the same lines, as Polygon's `lcmp` wants.
    #[serde(skip)]
    LineWords,
    /// The same lines to their last space, but for blank lines after the last, as Polygon's `fcmp` wants.
    #[serde(skip)]
    WholeLines,
}

/// Two numbers match if either error is within its bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a share of the expected number.
    pub relative: f64,
}

/// What a comparison could also allow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leniency {
    pub any_case: bool,
    pub tolerance: Option<f64>,
    pub any_order: bool,
}
