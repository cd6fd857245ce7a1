//! Finds the bounds of a description that a set of inputs never reaches.

use std::sync::Arc;

use crate::Input;
use crate::model::{Description, Expr, Field, Form, Kind, Range};
use crate::read::{self, Layout};
use crate::walk::Bounds;

/// Whether the lower and the upper end were reached.
type Ends = [bool; 2];

#[derive(Clone, Copy, Default)]
struct Reached {
    values: Ends,
    lengths: Ends,
}

/// Which bounds of a description the inputs so far have reached. See [`Spec::bounds`](crate::Spec::bounds).
pub struct BoundsReached {
    description: Arc<Description>,
    fields: Vec<Reached>,
}

impl BoundsReached {
    pub(crate) fn new(description: &Arc<Description>) -> Self {
        Self { description: Arc::clone(description), fields: vec![Reached::default(); description.fields.len()] }
    }

    /// Counts an input, if it is valid.
    pub fn add(&mut self, input: &Input) {
        let mut with_input = self.fields.clone();
        let read = read::watch(&self.description, input.text(), Layout::Strict, |request, values| {
            let field = &mut with_input[request.id];
            note(&mut field.values, request.range, values);
            note(&mut field.lengths, request.length, &[values.len() as i64]);
        });
        if read.is_ok() {
            self.fields = with_input;
        }
    }

    /// Counts all that `other` has counted.
    pub fn merge(&mut self, other: &Self) {
        let either = |a: Ends, b: Ends| [a[0] || b[0], a[1] || b[1]];
        for (own, other) in self.fields.iter_mut().zip(&other.fields) {
            *own = Reached { values: either(own.values, other.values), lengths: either(own.lengths, other.lengths) };
        }
    }

    /// Whether every bound has been reached.
    pub fn is_complete(&self) -> bool {
        self.description.fields.iter().zip(&self.fields).all(|(field, reached)| missed_by(field, *reached).is_empty())
    }

    /// The bounds that no input has reached, such as `K = 1000`.
    pub fn missed(&self) -> Vec<String> {
        let mut missed = Vec::new();
        for bound in
            self.description.fields.iter().zip(&self.fields).flat_map(|(field, reached)| missed_by(field, *reached))
        {
            if !missed.contains(&bound) {
                missed.push(bound);
            }
        }
        missed
    }
}

fn note(ends: &mut Ends, Bounds { lo, hi }: Bounds, values: &[i64]) {
    *ends = [ends[0] || values.contains(&lo), ends[1] || values.contains(&hi)];
}

fn missed_by(field: &Field, reached: Reached) -> Vec<String> {
    let mut missed = Vec::new();
    // The other forms need not have a value at the very end of their range.
    if !matches!(field.form, Form::Any) {
        return missed;
    }
    let mut add = |name: &str, range: &Range, ends: Ends| {
        for ((end, written), _) in
            [&range.lo, &range.hi].into_iter().zip(&range.written).zip(ends).filter(|(_, hit)| !hit)
        {
            missed.push(match end {
                Expr::Int(value) if written.is_empty() || field.decimals.most == 0 => format!("{name} = {value}"),
                _ => format!("{name} = {written}"),
            });
        }
    };
    if let Some(length) = field.free_length() {
        add(&format!("len({})", field.name), length, reached.lengths);
    }
    if field.kind == Kind::Plain && !field.is_text() && field.words.is_empty() {
        add(&field.name, &field.range, reached.values);
    }
    missed
}
