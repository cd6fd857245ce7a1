//! Checks the rules on fields and on rows, and says what broke them.

use super::{Allowed, Env, Request, Violation, Walked};
use crate::forms::{Flaw, big, polygon};
use crate::model::{Check, Direction, Expr, Field, FieldId, Form, Item, MAX_RANK, Polygon, Repeat};
use crate::syntax::{Span, clip};
use crate::value::Dims;

pub(super) fn check(env: &Env, id: usize) -> Walked {
    let Check { condition, span, .. } = &env.description.checks[id];
    let Some(index) = env.first_false(condition).map_err(|cause| Violation::undefined(env, *span, cause))? else {
        return Ok(());
    };
    let mut message = format!("`{}` does not hold", env.description.source.quote(*span));
    if let Some(connected) = condition.as_connected()
        && let (Some(id), Ok(Some([first, apart]))) = (connected.of.first_array(), env.cells_apart(connected))
    {
        let (first, name) = (latest_name(env, id, first), latest_name(env, id, apart));
        message += &format!(": nothing joins {name} to {first}");
        return Err(Violation { element: Some((id, apart)), ..Violation::new(*span, message) });
    }
    if condition.is_collection() {
        message += &format!(" for element {}", index + 1);
    }
    if let Expr::Binary(op, left, right) = condition
        && op.is_comparison()
        && !matches!(**left, Expr::Order(..) | Expr::In(..) | Expr::WordIn(..))
        && compares_integers(env, condition)
        && let (Ok(left), Ok(right)) = (env.at(left, index), env.at(right, index))
    {
        message += &format!(": here it is {left} {} {right}", op.sign());
    }
    Err(Violation::new(*span, message))
}

fn compares_integers(env: &Env, condition: &Expr) -> bool {
    let fields = &env.description.fields;
    let named = condition.operands().into_iter().filter(|operand| !matches!(operand, Expr::Fold(_) | Expr::Lengths(_)));
    named.flat_map(Expr::reads).all(|id| fields[id].is_integer())
        && condition.reads().into_iter().all(|id| fields[id].decimals.most == 0)
}

/// Checks what a field's latest value or array must be, beyond its range.
pub(super) fn field(env: &Env, request: &Request) -> Walked {
    let (id, field) = (request.id, &env.description.fields[request.id]);
    if matches!(field.form, Form::Any) && !field.distinct && field.order.or(field.word_order).is_none() {
        return Ok(());
    }
    let values = env.column(id).latest();
    let broken = |at: usize, message| Violation { element: Some((id, at)), ..Violation::new(field.span, message) };
    if let Some(cause) = flaw_of_word(env, id, values).or_else(|| order_of_words(env, id)) {
        return Err(broken(0, format!("{} is `{}`, {cause}", field.name, clip(&field.spell(values)))));
    }
    if let Some((at, flaw)) = flaw(env, request, values) {
        return Err(broken(at, format!("{} {flaw}", latest_name(env, id, at))));
    }
    match field.is_array() {
        true => order(env, id, values).map_or(Ok(()), |(at, message)| Err(broken(at, message))),
        false => order_of_column(field, env.column_so_far(id)).map_or(Ok(()), |message| Err(broken(0, message))),
    }
}

fn flaw_of_word(env: &Env, id: FieldId, values: &[i64]) -> Option<String> {
    let field = &env.description.fields[id];
    match &field.form {
        Form::Big(range) => match big::spelled(values) {
            number if big::tidied(&number) != number => Some("which is not an integer without leading zeros".into()),
            number => (!range.contains(&number)).then(|| format!("outside {}", field.range.written.join(".."))),
        },
        Form::From(source) if field.is_whole_word() => {
            let word: Vec<_> = env.meanings(id, values).collect();
            (env.look_in(source, |bag| bag.contains(&word)) != Ok(true)).then(|| not_allowed(env, field))
        }
        Form::Any
        | Form::Set(_)
        | Form::Prime
        | Form::From(_)
        | Form::Parents(_)
        | Form::Brackets
        | Form::Pattern(_) => None,
    }
}

fn order_of_words(env: &Env, id: FieldId) -> Option<String> {
    let (fields, values) = (&env.description.fields, &env.column(id).values);
    let (field, direction) = (&fields[id], fields[id].word_order?);
    let [before, after] =
        env.since(id, fields[field.rows(fields)?].within.len()).1.last_chunk()?.map(|shape| &values[shape.cells()]);
    is_against(direction, &[field.compare_words(before, after) as i64, 0])
        .then(|| format!("after `{}`, but must be {}", clip(&field.spell(before)), direction.word()))
}

fn flaw(env: &Env, request: &Request, values: &[i64]) -> Option<Flaw> {
    let field = &env.description.fields[request.id];
    if request.allowed == Allowed::All {
        return field.form.flaw(values);
    }
    let at = values.iter().position(|&value| !request.allows(env, value))?;
    let cause = if request.allowed == Allowed::Primes { "which is not prime".into() } else { not_allowed(env, field) };
    Some((at, format!("is {}, {cause}", field.show(values[at]))))
}

fn not_allowed(env: &Env, field: &Field) -> String {
    format!("which `{}` does not allow here", env.description.source.quote(field.span))
}

/// The element that breaks `sorted`, `decreasing` or `distinct` in an array, and a whole message.
fn order(env: &Env, id: FieldId, values: &[i64]) -> Option<(usize, String)> {
    let (field, name) = (&env.description.fields[id], |at| latest_name(env, id, at));
    if let Some(direction) = field.order
        && let Some(at) = values.windows(2).position(|pair| is_against(direction, pair))
    {
        let (word, before, after) = (direction.word(), field.show(values[at]), field.show(values[at + 1]));
        return Some((
            at + 1,
            format!("{} must be {word}, but {} is {after}, after {before}", field.name, name(at + 1)),
        ));
    }
    let mut sorted = if field.distinct { values.to_vec() } else { return None };
    sorted.sort_unstable();
    let twice = sorted.windows(2).find(|pair| pair[0] == pair[1])?[0];
    let places: Vec<_> = (0..values.len()).filter(|&at| values[at] == twice).take(2).collect();
    let (first, second, value) = (name(places[0]), name(places[1]), field.show(twice));
    Some((places[1], format!("{} must be distinct, but {first} and {second} are both {value}", field.name)))
}

fn order_of_column(field: &Field, column: &[i64]) -> Option<String> {
    let (direction, pair) = (field.order?, column.last_chunk::<2>()?);
    let [before, after] = is_against(direction, pair).then(|| pair.map(|value| field.show(value)))?;
    Some(format!("{} must be {}, but it is {after}, after {before}", field.name, direction.word()))
}

fn is_against(direction: Direction, pair: &[i64]) -> bool {
    if direction == Direction::Up { pair[0] > pair[1] } else { pair[0] < pair[1] }
}

/// Notes the keys of a pass through the block that `owner` counts, unless an earlier pass had one of them.
pub(super) fn keys(env: &mut Env, owner: FieldId, position: usize) -> Walked {
    for (id, key) in env.description.keys.iter().enumerate().filter(|(_, key)| key.rows == owner) {
        if let Some(earlier) = env.note_key(id, position) {
            let message = match &key.name {
                Some(name) => format!("{name} must be distinct, but this repeats an earlier row"),
                None => "the rows must be distinct, but this repeats an earlier one".to_owned(),
            };
            return Err(Violation { repeats: Some((id, earlier)), ..Violation::new(key.span, message) });
        }
    }
    Ok(())
}

/// Checks that a reader would not take the latest row for the terminator.
pub(super) fn not_last(env: &Env, repeat: &Repeat) -> Walked {
    let Some(first) = repeat.until.first() else { return Ok(()) };
    // Most rows start with another integer, and need not be printed.
    if let Some(&Item::Field(id)) = repeat.body.first_item()
        && let (field, &[value]) = (&env.description.fields[id], env.column(id).latest())
        && field.is_integer()
        && first.parse() != Ok(value)
    {
        return Ok(());
    }
    let text = env.text_of_pass(&repeat.body);
    let mut words = text.lines().find(|line| !line.is_empty()).unwrap_or_default().split(' ');
    let is_alike = repeat.until.iter().map_while(|word| Some(words.next()? == word)).collect::<Vec<_>>();
    let is_whole = is_alike.len() == repeat.until.len() && words.next().is_none();
    if is_alike.contains(&false) || !is_whole && !repeat.is_inline {
        return Ok(());
    }
    let message = format!("`{}` ends the rows, and comes too soon here", clip(&repeat.until.join(" ")));
    Err(Violation::new(env.description.fields[repeat.row_count].span, message))
}

/// Checks the latest vertices, which were read at `positions`.
pub(super) fn polygon(env: &Env, Polygon { coordinates, flags }: &Polygon, span: Span, positions: &[usize]) -> Walked {
    if positions.len() < 3 {
        return Err(Violation::new(span, format!("a polygon has at least 3 vertices, not {}", positions.len())));
    }
    let [xs, ys] = coordinates.map(|id| env.column(id).values.rchunks(positions.len()).next().unwrap_or_default());
    let points: Vec<_> = xs.iter().zip(ys).map(|(&x, &y)| [x, y]).collect();
    let Some((at, flaw)) = polygon::flaw(&points, *flags) else { return Ok(()) };
    Err(Violation { position: Some(positions[at]), ..Violation::new(span, format!("vertex {} {flaw}", at + 1)) })
}

fn latest_name(env: &Env, id: FieldId, index: usize) -> String {
    element_name(
        &env.description.fields[id],
        env.column(id).shapes.last().map_or([1; MAX_RANK], |shape| shape.dims),
        index,
    )
}

/// `G[2][3]` for the element at `index`, or `N` for a field without brackets.
pub(crate) fn element_name(field: &Field, dims: Dims, index: usize) -> String {
    let [_, rows, length] = dims.map(|dim| dim.max(1));
    let place = if field.dims.len() == 1 {
        [0, 0, index]
    } else {
        [index / length / rows, index / length % rows, index % length]
    };
    let brackets = place[MAX_RANK - field.dims.len()..].iter().map(|at| format!("[{}]", at + 1));
    field.name.clone() + &brackets.collect::<String>()
}
