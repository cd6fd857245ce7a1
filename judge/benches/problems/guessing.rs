//! A problem's guessed description, held against its true one.

use std::process::Stdio;
use std::time::Instant;

use gavel_generator::{Options, Spec};
use serde::Serialize;

use crate::lab::Lab;
use crate::problem::Problem;

const TINY_INPUTS: usize = 200;
/// These grow up to full size.
const DRAWN_INPUTS: u64 = 130;

#[derive(Serialize)]
pub(crate) struct Guess {
    pub text: Option<String>,
    /// Whether the truth, if there is one, accepts all that the guess generates.
    pub is_sound: Option<bool>,
    /// Whether the reverse holds too.
    pub is_exact: Option<bool>,
    pub seconds: f64,
}

impl Guess {
    pub(crate) fn of(lab: &Lab, problem: &Problem) -> Self {
        let (copy, started) = (problem.copy(lab), Instant::now());
        let output = lab.command("judge spec").current_dir(&copy).stdout(Stdio::piped()).output().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        let text = output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned());
        let guess = text.as_ref().and_then(|text| Spec::parse("the guess", text).ok());
        let truth = problem.truth.as_ref();
        let is_sound = truth.map(|truth| guess.as_ref().is_some_and(|guess| accepts(truth, guess)));
        let is_exact = truth.map(|truth| is_sound == Some(true) && guess.is_some_and(|guess| accepts(&guess, truth)));
        Self { text, is_sound, is_exact, seconds }
    }
}

/// Whether `maker` makes some inputs, and `reader` accepts them all.
fn accepts(reader: &Spec, maker: &Spec) -> bool {
    let mut options = Options::default();
    options.growing = true;
    let drawn = (0..DRAWN_INPUTS).filter_map(|index| maker.generate(&options, 1, index).ok());
    let mut inputs = maker.tiny_inputs().take(TINY_INPUTS).chain(drawn).peekable();
    inputs.peek().is_some() && inputs.all(|input| reader.read(input.text()).is_ok())
}
