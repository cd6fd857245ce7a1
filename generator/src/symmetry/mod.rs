//! Inputs whose answers follow from each other in many problems: the same things in another order, and a part alone.

mod reorder;
mod rows;

use std::fmt;
use std::sync::Arc;

use self::reorder::{Order, Reorder};
pub use self::rows::Rows;
pub(crate) use self::rows::last_repeat;
use crate::model::{Description, Expr, Field, FieldId, Kind, Role};
use crate::mutate::{checked, widest};
use crate::value::{Column, Data};
use crate::{Input, read};

/// A change to inputs that leaves the answer as it is, if the problem has that symmetry.
///
/// It displays as what is done, to follow "when": `A is reversed`.
///
/// ```
/// let spec = gavel_generator::Spec::parse("--spec", "N: 1..9; A[N]: 0..9; B[N]: 10..99")?;
/// let reversal = spec.symmetries().into_iter().find(|own| own.to_string() == "A and B are reversed").unwrap();
/// let image = reversal.apply(&spec.read("3  1 2 3  10 20 30")?, 0).unwrap();
/// assert_eq!(image.text(), "3\n3 2 1\n30 20 10\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Symmetry {
    description: Arc<Description>,
    change: Change,
    words: String,
}

#[derive(Clone)]
enum Change {
    Reorder(Reorder),
    /// Two fields trade their values.
    Swap(FieldId, FieldId),
    /// A grid, with the sizes of its two sides.
    Transpose(FieldId, [FieldId; 2]),
    /// All values of these fields grow by one amount.
    Shift(Vec<FieldId>),
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.words)
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Symmetry").field(&self.words).finish()
    }
}

impl Symmetry {
    /// What `input` becomes, if that is valid and another input. The seed picks an order, where there is a choice.
    pub fn apply(&self, input: &Input, seed: u64) -> Option<Input> {
        let data = read::data_of(&self.description, input)?;
        let changed = match &self.change {
            Change::Reorder(reorder) => reorder.apply(&self.description, &data, seed),
            &Change::Swap(one, other) => {
                let mut data = data.into_owned();
                data.swap(one, other);
                data
            }
            &Change::Transpose(grid, [height, width]) => {
                let mut data = data.into_owned();
                data[grid] = transposed(&data[grid]);
                data.swap(height, width);
                data
            }
            Change::Shift(fields) => shifted(&self.description, data.into_owned(), fields)?,
        };
        checked(&self.description, changed).filter(|image| image.text() != input.text())
    }
}

fn transposed(grids: &Column) -> Column {
    let mut all = Column::default();
    for shape in &grids.shapes {
        let ([_, height, width], cells) = (shape.dims, &grids.values[shape.cells()]);
        all.push_array([1, width, height], (0..cells.len()).map(|at| cells[at % height * width + at / height]));
    }
    all
}

/// They go far, if there is room: a small step leaves most answers as they are in any problem.
fn shifted(description: &Description, mut data: Data, fields: &[FieldId]) -> Option<Data> {
    let greatest = *fields.iter().flat_map(|&id| &data[id].values).max()?;
    let room = widest(description, *fields.first()?).hi.checked_sub(greatest)?;
    let amount = room.min(greatest.saturating_abs().saturating_mul(2).saturating_add(7));
    for &id in fields {
        data[id].values.iter_mut().for_each(|value| *value += amount);
    }
    Some(data)
}

/// Such as `A is` or `u, v and w are`.
fn subject(description: &Description, fields: &[FieldId]) -> String {
    let names: Vec<&str> = fields.iter().map(|&id| description.fields[id].name.as_str()).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last} are", others.join(", ")),
        _ => format!("{} is", names.concat()),
    }
}

/// All that the form of the input allows. Few of them hold in any one problem.
pub(crate) fn symmetries(description: &Arc<Description>) -> Vec<Symmetry> {
    let all = [reorderings(description), swaps(description), transpositions(description), shifts(description)];
    let symmetry = |(change, words)| Symmetry { description: Arc::clone(description), change, words };
    all.into_iter().flatten().map(symmetry).collect()
}

fn reorderings(description: &Description) -> Vec<(Change, String)> {
    let mut all = Vec::new();
    for count in reorder::counts(description) {
        let (moved, places) = (reorder::moved(description, count), reorder::places(description, count));
        let mut add = |order, words| all.push((Change::Reorder(Reorder { count: count.clone(), order }), words));
        if !moved.is_empty() {
            add(Order::Shuffled, format!("{} in another order", subject(description, &moved)));
            add(Order::Reversed, format!("{} reversed", subject(description, &moved)));
        }
        if !places.is_empty() {
            add(Order::Renamed, format!("{} numbered in another way", subject(description, &places)));
        }
    }
    all
}

fn holds_values(field: &Field) -> bool {
    field.is_printed() && field.role != Role::Size
}

fn has_same_range(one: &Field, other: &Field) -> bool {
    let kind = |field: &Field| (field.range.lo.clone(), field.range.hi.clone(), field.decimals.most);
    kind(one) == kind(other) && one.alphabet == other.alphabet && one.words == other.words
}

fn swaps(description: &Description) -> Vec<(Change, String)> {
    let fields = &description.fields;
    let pairs = (0..fields.len()).flat_map(|one| (one + 1..fields.len().min(one + 3)).map(move |other| (one, other)));
    let are_alike = |&(one, other): &(FieldId, FieldId)| {
        let (one, other) = (&fields[one], &fields[other]);
        let is_in_same_place = one.within == other.within && one.dims.len() == other.dims.len();
        holds_values(one) && holds_values(other) && is_in_same_place && has_same_range(one, other)
    };
    let swap = |(one, other)| (Change::Swap(one, other), format!("{} swapped", subject(description, &[one, other])));
    pairs.filter(are_alike).map(swap).collect()
}

fn transpositions(description: &Description) -> Vec<(Change, String)> {
    let transposition = |(id, field): (FieldId, &Field)| match &field.dims[..] {
        [height, width] if field.is_printed() => match (&height.hi, &width.hi) {
            (&Expr::Scalar(height), &Expr::Scalar(width)) => {
                Some((Change::Transpose(id, [height, width]), format!("{} is transposed", field.name)))
            }
            _ => None,
        },
        _ => None,
    };
    description.fields.iter().enumerate().filter_map(transposition).collect()
}

/// Coordinates, times and heights: the fields of one range that hold many numbers.
fn shifts(description: &Description) -> Vec<(Change, String)> {
    let fields = &description.fields;
    let is_many = |&id: &FieldId| {
        let field = &fields[id];
        let is_amount = holds_values(field) && field.kind == Kind::Plain && field.is_integer();
        is_amount && field.range.hi.reads().is_empty() && (field.is_array() || !field.within.is_empty())
    };
    let ids: Vec<FieldId> = (0..fields.len()).filter(is_many).collect();
    let shift = |ids: &[FieldId]| (Change::Shift(ids.to_vec()), format!("{} shifted", subject(description, ids)));
    ids.chunk_by(|&one, &other| has_same_range(&fields[one], &fields[other])).map(shift).collect()
}

#[cfg(test)]
mod tests {
    use crate::Spec;

    fn image(spec: &str, words: &str, input: &str) -> Option<String> {
        let spec = Spec::parse("--spec", spec).unwrap();
        let all = spec.symmetries();
        let symmetry = all.iter().find(|own| own.to_string() == words).unwrap_or_else(|| panic!("{all:?}"));
        symmetry.apply(&spec.read(input).unwrap(), 1).map(|image| image.text().trim().replace('\n', " / "))
    }

    #[test]
    fn each_kind_of_change_is_made() {
        let grid = r#"H: 1..9, W: 1..9; G[H][W]: "a-z""#;
        for (spec, words, input, wanted) in [
            (grid, "G is transposed", "2 3 abc def", "3 2 / ad / be / cf"),
            (grid, "G is reversed", "2 3 abc def", "2 3 / def / abc"),
            (r#"S[1..9]: "a-z""#, "S is reversed", "abc", "cba"),
            ("a: 1..9, b: 1..9", "a and b are swapped", "1 2", "2 1"),
            ("N: 1..9; repeat N { x: 0..9, y: 0..9 }", "x and y are shifted", "2 0 1 5 3", "2 / 4 5 / 9 7"),
            ("N: 1..9; repeat N { k: 1..3; A[k]: 0..9 }", "k and A are reversed", "2 1 7 2 8 9", "2 / 2 / 8 9 / 1 / 7"),
        ] {
            assert_eq!(image(spec, words, input).as_deref(), Some(wanted), "{words}");
        }
    }

    #[test]
    fn vertices_take_their_values_along_and_the_first_and_last_stay() {
        let spec = "N: 1..9; A[N]: 10..99; repeat N - 1 { u: 1..N, v: 1..N }";
        let renamed = image(spec, "u and v are numbered in another way", "4 10 20 30 40 1 2 2 3 2 4");
        assert_eq!(renamed.as_deref(), Some("4 / 10 30 20 40 / 1 3 / 3 2 / 3 4"));
    }

    #[test]
    fn there_is_no_image_that_is_invalid_or_the_same() {
        assert_eq!(image("N: 1..9; A[N]: 0..9 sorted", "A is reversed", "2 1 2"), None);
        assert_eq!(image("N: 1..9; A[N]: 0..9", "A is reversed", "3 1 2 1"), None);
    }
}
