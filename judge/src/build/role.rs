//! What a program is for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Submission,
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
    /// Gives a group of cases its score. Kattis calls it a custom grader.
    Scorer,
    /// Makes each of a problem's known mistakes on request.
    Mistakes,
    /// Says how the answer to an input comes about.
    Explanation,
    /// Draws an input.
    Picture,
}
