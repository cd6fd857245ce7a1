//! Gives the names of a statement to the fields of a layout, keeping the order of both.

use std::collections::BTreeSet;

use super::Naming;
use crate::guess::claims::{Claims, Mention, Name, Strength};
use crate::guess::layout::{Count, Counted, Expr, Field, FieldId, Layout, Ref};
use crate::guess::statement::{Formula, Section, Sentence};
use crate::guess::term::{Range, Term};

/// So many namings go on for each place in the statement that one may have come to, and so many in all.
const RIVALS: usize = 2;
const BEAM: usize = 16;

pub(super) fn align<'a>(layout: &Layout, claims: &'a Claims) -> Naming<'a> {
    let by_form = name_forms(layout, claims);
    // Each with the first mention that it has not passed.
    let mut beam = vec![(Naming::default(), 0)];
    for field in layout.fields.iter().filter(|field| by_form.mention(field.id).is_none()) {
        let values = Values::of(field);
        let mut longer = Vec::new();
        for (naming, next) in &beam {
            let mut passed = 0.0;
            longer.push((naming.score, naming, *next, None));
            for (at, mention) in claims.mentions.iter().enumerate().skip(*next) {
                if let Some(score) = score(layout, naming, field, &values, mention) {
                    longer.push((naming.score + score - passed, naming, at + 1, Some(mention)));
                }
                passed += if is_missing(naming, mention) { 1.0 } else { 0.001 };
            }
        }
        longer.sort_by(|a, b| b.0.total_cmp(&a.0));
        let extend = |&(score, naming, next, mention): &(f32, &Naming<'a>, usize, Option<&'a Mention>)| {
            let named = naming.named.iter().copied().chain(mention.map(|mention| (field.id, mention))).collect();
            let is_fault = mention.is_some_and(|mention| {
                mention.strength > Strength::Passing
                    && score - naming.score < 1.5
                    && naming.fields(&mention.name).is_empty()
            });
            (Naming { named, score, faults: naming.faults + usize::from(is_fault) }, next)
        };
        let mut rivals = vec![0; claims.mentions.len() + 1];
        longer.retain(|&(_, _, next, _)| {
            rivals[next] += 1;
            rivals[next] <= RIVALS
        });
        beam = longer.iter().take(BEAM).map(extend).collect();
    }
    let finished = beam.into_iter().map(|(mut naming, next)| {
        naming.named.extend(&by_form.named);
        naming.score -= claims.mentions[next..].iter().filter(|mention| is_missing(&naming, mention)).count() as f32;
        naming.score += by_form.score + counts_score(layout, &naming, claims) + open_score(layout, claims);
        name_the_rest(layout, &mut naming, claims);
        naming.score -= 1.0 * missing(&naming, claims).len() as f32;
        naming.named.sort_by_key(|(id, _)| *id);
        naming
    });
    finished.reduce(|best, next| if next.score > best.score { next } else { best }).unwrap_or_default()
}

fn is_missing(naming: &Naming, mention: &Mention) -> bool {
    mention.strength > Strength::Passing && naming.named.iter().all(|(_, named)| named.name.fit(&mention.name) < 7)
}

/// The names that are said to be in the input, but that no field has.
pub(super) fn missing<'a>(naming: &Naming, claims: &'a Claims) -> Vec<&'a Mention> {
    let mut names: Vec<&Mention> = Vec::new();
    for mention in claims.mentions.iter().filter(|mention| is_missing(naming, mention)) {
        names.extend(Some(mention).filter(|_| names.iter().all(|known| known.name != mention.name)));
    }
    names
}

/// What the samples have for a field.
struct Values {
    /// Nothing if they are not all numbers.
    numbers: Option<Range>,
}

impl Values {
    fn of(field: &Field) -> Values {
        let widen = |range: Range, value: f64| Range { low: range.low.min(value), high: range.high.max(value) };
        let none = Range { low: f64::INFINITY, high: f64::NEG_INFINITY };
        Values { numbers: field.words().try_fold(none, |range, word| Some(widen(range, word.number()?))) }
    }

    /// How well they agree with what is said of a name.
    fn score(&self, mention: &Mention) -> f32 {
        match self.numbers {
            Some(seen) if seen.low < mention.limits.low || seen.high > mention.limits.high => -2.8,
            Some(_) if mention.limits != Range::ANY => 0.3,
            None if mention.limits != Range::ANY => -5.0,
            None if mention.is_text => 1.0,
            _ => 0.0,
        }
    }
}

/// What speaks for this name for this field. Nothing, if it cannot have it.
fn score(layout: &Layout, naming: &Naming, field: &Field, values: &Values, mention: &Mention) -> Option<f32> {
    let same = naming.named.iter().filter(|(_, named)| named.name.fit(&mention.name) >= 9);
    let (mut score, mut is_new) = (values.score(mention), true);
    for (id, named) in same {
        let is_other_kind = named.name.is_indexed != mention.name.is_indexed;
        let other = layout.field(*id);
        let is_in_scope =
            field.blocks.starts_with(&other.blocks) && (other.id.form == 0 || other.id.form == field.id.form);
        if mention.strength == Strength::Passing || is_in_scope && !is_other_kind && mention.extents.is_empty() {
            return None;
        }
        is_new = false;
    }
    let is_drawn = mention.strength == Strength::Drawn;
    score += match mention.strength {
        Strength::Passing if ["i", "j"].contains(&mention.name.base.as_str()) => return None,
        Strength::Passing => 0.2,
        Strength::Introduced | Strength::Drawn if is_new => 3.0,
        Strength::Introduced | Strength::Drawn => 0.3,
    };
    score += place_score(naming, field, mention);
    // All else being equal, a name is that of the first field that it fits.
    score += if layout.is_count(field.id) { 0.05 } else { 0.0 } - 0.001 * (field.id.line + field.id.place) as f32;
    score += match (mention.name.is_indexed, field.list.is_some()) {
        (true, false) if field.blocks.is_empty() && values.numbers.is_some() => -2.5,
        (true, _) if field.is_many() => 0.2,
        (false, true) if is_drawn => -3.5,
        (false, true) => -1.2,
        _ => 0.0,
    };
    if is_drawn && mention.starts_line != (field.id.place == 0) {
        score -= 2.0;
    }
    let block_before = naming.named.last().and_then(|(id, _)| layout.field(*id).blocks.last());
    if mention.follows_rows && block_before.is_some_and(|block| field.blocks.contains(block)) {
        score -= 2.0;
    }
    let counts: Vec<_> = field.blocks.iter().map(|block| &block.count).chain(&field.list).collect();
    for (from_end, extent) in mention.extents.iter().rev().enumerate() {
        let Some(extent) = resolve(extent, naming) else { continue };
        let is_length = from_end == 0 && field.list.is_none() && field.has_length(&extent);
        let is_count = match counts.len().checked_sub(from_end + 1) {
            Some(at) if field.list.is_some() => is_same(&extent, counts[at]),
            _ => counts.last().is_some_and(|count| is_same(&extent, count)),
        };
        score += if is_length || is_count { 1.0 } else { -2.5 };
    }
    Some(score)
}

/// How well the field's line agrees with the line that the statement's prose has come to.
fn place_score(naming: &Naming, field: &Field, mention: &Mention) -> f32 {
    let Some(line) = &mention.line else { return 0.0 };
    let is_beside = |(id, before): &(FieldId, &Mention)| {
        Some((id.line == field.id.line, before.line.as_ref()?.number == line.number))
    };
    let beside = match naming.named.last().and_then(is_beside) {
        Some((false, true)) => -1.5,
        Some((true, false)) => -0.8,
        _ => 0.0,
    };
    let rows = line.rows.as_ref().and_then(|rows| resolve(rows, naming)).filter(|rows| !rows.is_constant());
    let is_among = |rows: Expr| field.blocks.iter().any(|block| is_same(&rows, &block.count));
    let is_grid = field.list.is_some() && field.rows().is_some() && field.id.place == 0;
    beside
        + rows.map_or(if is_grid && mention.name.is_indexed { -1.0 } else { 0.0 }, |rows| {
            if is_among(rows) { 0.1 } else { -2.0 }
        })
}

fn resolve(count: &Formula, naming: &Naming) -> Option<Expr> {
    count.replace(&mut |symbol| naming.fields(&Name::of(symbol)).last().map(|id| id.value()))
}

/// Whether two counts are equal for values that have nothing to do with each other.
fn is_same(a: &Expr, b: &Count) -> bool {
    let any = |leaf: &Ref| Some(leaf.field().map_or(3, |id| (11 + 13 * id.line + 3 * id.place) as i128));
    b.given().is_some_and(|b| a == b || a.value(&any).is_some_and(|a| Some(a) == b.value(&any)))
}

/// Rewards the counts that the statement has, in its order.
fn counts_score(layout: &Layout, naming: &Naming, claims: &Claims) -> f32 {
    let counts = layout.counts();
    let mut is_used = vec![false; counts.len()];
    let (mut next, mut score, mut widths) = (0, 0.0, layout.widths().collect::<Vec<_>>());
    for (stated, of) in claims.counts.iter().filter_map(|(count, of)| Some((resolve(count, naming)?, *of))) {
        if let (Term::Int(width @ 2..), Counted::Values) = (&stated, of)
            && let Some(at) = widths.iter().position(|&known| known as i128 == *width)
        {
            widths.remove(at);
            score += 1.2;
            continue;
        }
        let fits = |at: &usize| {
            !is_used[*at] && is_same(&stated, counts[*at].0) && (of == Counted::Values || counts[*at].1 == of)
        };
        let in_order = (next..counts.len()).filter(fits).min_by_key(|at| counts[*at].1 != of);
        let worth = if matches!(stated, Term::Int(_)) { 1.2 } else { 2.0 };
        if let Some(at) = in_order.or_else(|| (0..next).find(fits)) {
            score += if in_order.is_some() { worth } else { worth / 2.0 };
            is_used[at] = true;
            next = next.max(at + 1);
        }
    }
    score
}

/// Rewards rows and texts that nothing counts, where the statement speaks of such.
fn open_score(layout: &Layout, claims: &Claims) -> f32 {
    let has_open_end =
        layout.fields.last().and_then(|last| last.blocks.first()).is_some_and(|rows| rows.count.given().is_none());
    let is_whole = layout.fields.iter().all(|field| !field.blocks.is_empty());
    let has_spaces = layout.fields.iter().any(|field| field.list == Some(Count::Rest) && !field.is_number());
    let ends = if is_whole { 6.0 } else { 3.0 };
    ends * f32::from(claims.has_open_end && has_open_end) + 5.0 * f32::from(claims.has_spaces && has_spaces)
}

/// Names the fields of the last tagged line by the forms that the statement shows, wherever it does.
fn name_forms<'a>(layout: &Layout, claims: &'a Claims) -> Naming<'a> {
    let mut naming = Naming::default();
    let line = layout.forms.last().map(|(line, _)| *line);
    for first in layout.fields.iter().filter(|field| field.id.place == 1 && Some(field.id.line) == line) {
        let Some(tag) = first.tag.as_ref().map(|tag| tag.to_lowercase()) else { continue };
        let fields: Vec<_> = layout.beside(first.id).collect();
        let fitting = claims.forms.iter().filter(|form| form.tag == tag && form.parts.len() == fields.len());
        if let Some(form) =
            fitting.max_by_key(|form| claims.sentences[form.parts[0].sentence].section != Section::Legend)
        {
            naming.named.extend(fields.iter().map(|field| field.id).zip(&form.parts));
            naming.score += 3.5 + 3.0 * fields.len() as f32;
        }
    }
    // One number before one name may be anything, such as a time limit.
    let forms = |ids: Vec<FieldId>| ids.iter().map(|id| (id.line, id.form)).collect::<BTreeSet<_>>().len();
    let tagged = layout.fields.iter().filter(|field| field.tag.is_some()).map(|field| field.id);
    if forms(naming.named.iter().map(|(id, _)| *id).collect()) < forms(tagged.collect()).min(2) {
        naming = Naming::default();
    }
    // A statement shows its forms, or at least speaks of kinds.
    let has_kinds =
        !naming.named.is_empty() || claims.mentions.is_empty() || claims.sentences.iter().any(speaks_of_kinds);
    let tagged_lines = layout.forms.chunk_by(|a, b| a.0 == b.0).count();
    naming.score -= 3.0 * tagged_lines.saturating_sub(usize::from(has_kinds)) as f32;
    naming
}

fn speaks_of_kinds(sentence: &Sentence) -> bool {
    let words = ["type", "kind", "quer", "operation", "command", "event", "either", "쿼리", "명령", "연산", "종류"];
    sentence.section == Section::Input && words.iter().any(|word| sentence.text.contains(word))
}

/// Gives the names that only the constraints have to the fields that have none.
fn name_the_rest<'a>(layout: &Layout, naming: &mut Naming<'a>, claims: &'a Claims) {
    for field in &layout.fields {
        let values = Values::of(field);
        let is_free = |mention: &&Mention| {
            naming.fields(&mention.name).is_empty() && (field.is_many() || !mention.name.is_indexed)
        };
        let found = claims.bounded.iter().filter(is_free).find(|mention| values.score(mention) > 0.0);
        if let Some(mention) = found.filter(|_| naming.mention(field.id).is_none() && field.is_integer()) {
            naming.named.push((field.id, mention));
            naming.score += 0.5;
        }
    }
}
